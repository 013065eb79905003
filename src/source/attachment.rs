//! The text that is attached to a large saved case: an archive that can be written and read as a stream.
//!
//! Each member is its name and a line feed, and then pieces: a length in digits, a line feed and so many bytes. A length
//! of 0 ends the member. (A tar header needs the whole length first, which redaction changes.) All members are gzipped
//! together, and the result stands in base64url in elements that a browser does not run, one on each line.

use std::io::{self, BufRead, BufReader, Cursor, Read, Write};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;

use super::decode::decode;
use super::fault::Fault;
use super::limits::Unpacked;
use super::names::printable;
use super::unpack::{Member, Walk};

/// How a saved case with attached text begins.
pub(crate) const START: &str =
    "<!doctype html><!-- kubewake saved case --><!-- with attached text -->";
const OPENING_TAG: &str = r#"<script class="case-text" type="application/octet-stream">"#;
const CLOSING_TAG: &str = "</script>";
/// A browser takes many small elements better than one long string.
const ELEMENT_BYTES: usize = 768 << 10;
/// Far more than an element or a name takes. Longer lines are the app's own, and are passed over in parts.
const LONGEST_LINE: u64 = 4 << 20;
/// Higher levels take twice the time for a tenth less.
const LEVEL: Compression = Compression::new(3);
const FORMAT: &str = "attached";

pub(crate) struct Writer {
    gzip: GzEncoder<Vec<u8>>,
    packed_bytes: u64,
}

impl Default for Writer {
    fn default() -> Self {
        Self {
            gzip: GzEncoder::new(Vec::new(), LEVEL),
            packed_bytes: 0,
        }
    }
}

impl Writer {
    pub fn begin_member(&mut self, name: &str) -> io::Result<()> {
        writeln!(self.gzip, "{}", printable(name))
    }

    pub fn write(&mut self, text: &str) -> io::Result<()> {
        if !text.is_empty() {
            writeln!(self.gzip, "{}", text.len())?;
            self.gzip.write_all(text.as_bytes())?;
        }
        Ok(())
    }

    pub fn end_member(&mut self) -> io::Result<()> {
        writeln!(self.gzip, "0")
    }

    /// After this, only [`Self::take_markup`] may be called.
    pub fn finish(&mut self) -> io::Result<()> {
        self.gzip.try_finish()
    }

    /// The elements for what has been packed since the last call.
    pub fn take_markup(&mut self) -> String {
        let packed = std::mem::take(self.gzip.get_mut());
        self.packed_bytes += packed.len() as u64;
        let mut markup = String::new();
        for bytes in packed.chunks(ELEMENT_BYTES) {
            markup.extend(["\n", OPENING_TAG]);
            URL_SAFE_NO_PAD.encode_string(bytes, &mut markup);
            markup += CLOSING_TAG;
        }
        markup
    }

    /// How many bytes of gzip have been taken.
    pub fn packed_bytes(&self) -> u64 {
        self.packed_bytes
    }
}

impl Walk<'_> {
    pub(super) fn attachment(&mut self, name: &str, file: &mut dyn Read) {
        let elements = Elements {
            file: BufReader::new(file),
            content: Cursor::default(),
        };
        let gzip = GzDecoder::new(BufReader::new(elements));
        let mut members = BufReader::new(Unpacked::new(gzip, FORMAT, self.meter));
        if let Err(error) = self.attached_members(&mut members) {
            self.refuse(name, Fault::decoding(FORMAT, &error));
        }
    }

    fn attached_members(&mut self, members: &mut dyn BufRead) -> io::Result<()> {
        while let Some(name) = next_line(members)? {
            self.meter.count_member()?;
            let mut text = Pieces {
                stream: members,
                left: Some(0),
            };
            (self.visit)(Member {
                name: &printable(decode(&name).trim_end_matches('\n')),
                text: &mut text,
                verbatim: false,
            });
            io::copy(&mut text, &mut io::sink())?;
        }
        Ok(())
    }
}

/// With its line feed. `None` at the end of the stream.
fn next_line(stream: &mut dyn BufRead) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    if stream.take(LONGEST_LINE).read_until(b'\n', &mut line)? == 0 {
        return Ok(None);
    }
    Ok(Some(line))
}

/// The bytes in a file's elements.
struct Elements<'a> {
    file: BufReader<&'a mut dyn Read>,
    content: Cursor<Vec<u8>>,
}

impl Read for Elements<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.content.fill_buf()?.is_empty() {
            let Some(line) = next_line(&mut self.file)? else {
                return Ok(0);
            };
            if let Some(rest) = line.strip_prefix(OPENING_TAG.as_bytes()) {
                let end = memchr::memchr(b'<', rest).ok_or(io::ErrorKind::UnexpectedEof)?;
                let content = URL_SAFE_NO_PAD.decode(&rest[..end]);
                self.content = Cursor::new(content.map_err(|_| io::Error::other("not base64url"))?);
            }
        }
        self.content.read(buffer)
    }
}

/// The text of one member.
struct Pieces<'a> {
    stream: &'a mut dyn BufRead,
    /// Of the current piece. `None` once the member has ended.
    left: Option<u64>,
}

impl Pieces<'_> {
    fn next_length(&mut self) -> io::Result<Option<u64>> {
        let line = next_line(self.stream)?.ok_or(io::ErrorKind::UnexpectedEof)?;
        match decode(&line).trim_end().parse() {
            Ok(0) => Ok(None),
            Ok(length) => Ok(Some(length)),
            Err(_) => Err(io::Error::other("a piece has no length")),
        }
    }
}

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.left == Some(0) {
            self.left = self.next_length()?;
        }
        let Some(left) = self.left else {
            return Ok(0);
        };
        let length = (&mut self.stream).take(left).read(buffer)?;
        if length == 0 && !buffer.is_empty() {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        self.left = Some(left - length as u64);
        Ok(length)
    }
}
