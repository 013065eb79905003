//! Peels an input layer by layer, down to its texts.

use std::io::{BufReader, Read};

use flate2::bufread::MultiGzDecoder;

use super::decode::{LineFeeds, transcode};
use super::fault::Fault;
use super::kind::{FileType, HEAD};
use super::limits::{MAX_LAYERS, Meter, Raw, Unpacked};
use super::names::printable;
use super::peek::Peek;
use super::text::{Text, TextReader};
use super::zstd::Zstd;

/// Each read of a file has a price, above all in a browser.
const READ_AHEAD: u64 = 256 << 10;
/// A decoder takes less at once, as what it has taken counts towards the size that it may unpack to.
const DECODER_BUFFER: usize = 32 << 10;

/// Where an input's bytes come from.
pub(crate) enum Origin<'a> {
    Stored(&'a dyn Text),
    Stream(&'a mut dyn Read),
}

/// One text of an input.
pub(crate) struct Member<'a> {
    pub name: &'a str,
    /// Whatever keeps the text from being read, wholly or in part, is an error here: see [`super::problem`].
    pub text: &'a mut dyn Read,
    /// Whether the text is the stored input itself, so that it need not be kept.
    pub verbatim: bool,
}

/// Gives each text in an input to `visit`, and tells `progress` of each further byte of the input that was read.
pub(crate) fn unpack(
    name: &str,
    origin: Origin<'_>,
    progress: &dyn Fn(u64),
    visit: &mut dyn FnMut(Member<'_>),
) {
    let name = printable(name);
    match origin {
        Origin::Stored(text) => {
            let meter = &Meter::new(text.size(), progress);
            let stream = BufReader::with_capacity(
                text.size().min(READ_AHEAD) as usize,
                TextReader::new(text),
            );
            Walk {
                meter,
                visit,
                layers: 0,
            }
            .open(&name, &mut Raw(stream, meter), Some(text));
            meter.count_read(text.size());
        }
        Origin::Stream(stream) => {
            let meter = &Meter::new(u64::MAX, progress);
            Walk {
                meter,
                visit,
                layers: 0,
            }
            .open(&name, &mut Raw(stream, meter), None);
        }
    }
}

pub(super) struct Walk<'a> {
    pub meter: &'a Meter<'a>,
    pub visit: &'a mut dyn FnMut(Member<'_>),
    layers: usize,
}

impl Walk<'_> {
    /// `stored` is the same bytes as `stream`, where they have random access.
    pub fn open(&mut self, name: &str, stream: &mut dyn Read, stored: Option<&dyn Text>) {
        let stream = &mut Peek::new(stream);
        let kind = FileType::of(stream.peek(HEAD));
        let buffered = |stream| BufReader::with_capacity(DECODER_BUFFER, stream);
        self.layers += 1;
        match kind {
            FileType::Plain => (self.visit)(Member {
                name,
                text: stream,
                verbatim: stored.is_some(),
            }),
            FileType::Unsupported(what) => {
                self.refuse(name, Fault::unsupported(format!("is {what}")))
            }
            _ if self.layers > MAX_LAYERS => {
                self.refuse(
                    name,
                    Fault::limit(format!("is nested past the limit of {MAX_LAYERS} layers")),
                );
            }
            FileType::Utf16(encoding) => self.open(name, &mut transcode(stream, encoding), None),
            FileType::CarriageReturns => self.open(name, &mut LineFeeds::new(stream), None),
            FileType::Gzip => self.decode(name, MultiGzDecoder::new(buffered(stream)), "gzip"),
            FileType::Zstd => self.decode(name, Zstd::new(buffered(stream)), "zstd"),
            FileType::Tar => self.tar(name, &mut buffered(stream)),
            FileType::Attachment => self.attachment(name, stream),
            FileType::Zip => self.zip(name, stream, stored),
        }
        self.layers -= 1;
    }

    pub fn decode(&mut self, name: &str, decoder: impl Read, format: &'static str) {
        self.open(name, &mut Unpacked::new(decoder, format, self.meter), None);
    }

    /// Lists a source that has a problem and no text.
    pub fn refuse(&mut self, name: &str, mut fault: Fault) {
        (self.visit)(Member {
            name,
            text: &mut fault,
            verbatim: false,
        });
    }
}
