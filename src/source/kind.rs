//! What a stream is, by its first bytes.

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE};

/// How many bytes decide it.
pub(crate) const HEAD: usize = 8 << 10;

pub(super) const TAR_BLOCK: usize = 512;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FileType {
    /// Text that the fold takes as it is.
    Plain,
    Utf16(&'static Encoding),
    /// Text whose lines end in a carriage return alone.
    CarriageReturns,
    Gzip,
    Zstd,
    Zip,
    Tar,
    /// A saved case with attached text.
    Attachment,
    /// Holds what it is, and what to do about it.
    Unsupported(&'static str),
}

const BINARY: FileType = FileType::Unsupported("a binary file, not text");
const UTF_32: FileType =
    FileType::Unsupported("UTF-32 text, which is not read: convert it to UTF-8");

/// The first match wins.
const SIGNATURES: &[(&[u8], FileType)] = &[
    (b"\x1f\x8b\x08", FileType::Gzip),
    (b"\x28\xb5\x2f\xfd", FileType::Zstd),
    (b"\x50\x2a\x4d\x18", FileType::Zstd),
    (super::attachment::START.as_bytes(), FileType::Attachment),
    (b"PK\x03\x04", FileType::Zip),
    (b"PK\x05\x06", FileType::Zip),
    (b"\xff\xfe\0\0", UTF_32),
    (b"\0\0\xfe\xff", UTF_32),
    (
        b"\xfd7zXZ\0",
        FileType::Unsupported("an xz file, which is not read: unpack it first"),
    ),
    (
        b"BZh91AY&SY",
        FileType::Unsupported("a bzip2 file, which is not read: unpack it first"),
    ),
    (
        b"\x04\x22\x4d\x18",
        FileType::Unsupported("an LZ4 file, which is not read: unpack it first"),
    ),
    (
        b"7z\xbc\xaf\x27\x1c",
        FileType::Unsupported("a 7z archive, which is not read: unpack it first"),
    ),
    (
        b"Rar!\x1a\x07",
        FileType::Unsupported("a RAR archive, which is not read: unpack it first"),
    ),
    (
        b"LPKSHHRH",
        FileType::Unsupported("a binary systemd journal: print it with journalctl --file first"),
    ),
    (
        b"k8s\0",
        FileType::Unsupported("a binary Kubernetes protobuf object: get it as JSON or YAML"),
    ),
    (
        b"%PDF-",
        FileType::Unsupported("a binary PDF document, not text"),
    ),
    (
        b"\x89PNG",
        FileType::Unsupported("a binary PNG image, not text"),
    ),
    (
        b"\xff\xd8\xff",
        FileType::Unsupported("a binary JPEG image, not text"),
    ),
    (
        b"GIF89a",
        FileType::Unsupported("a binary GIF image, not text"),
    ),
    (
        b"\x7fELF",
        FileType::Unsupported("a binary program or core dump, not text"),
    ),
    (
        b"SQLite format 3\0",
        FileType::Unsupported("a binary SQLite database, not text"),
    ),
];

impl FileType {
    /// `head` is the first [`HEAD`] bytes, or all of a shorter stream.
    pub fn of(head: &[u8]) -> Self {
        if is_tar_header(head) {
            return Self::Tar;
        }
        for &(signature, kind) in SIGNATURES {
            if head.starts_with(signature) {
                return kind;
            }
        }
        if let Some(encoding) = utf16_of(head) {
            return Self::Utf16(encoding);
        }
        if is_binary(head) {
            return BINARY;
        }
        let text = head.trim_ascii_end();
        if text.contains(&b'\r') && !text.contains(&b'\n') {
            return Self::CarriageReturns;
        }
        Self::Plain
    }
}

/// Whether a stream that begins with `head` is its own text, byte for byte.
pub(crate) fn is_plain_text(head: &[u8]) -> bool {
    FileType::of(head) == FileType::Plain
}

/// Goes by the checksum, since the oldest tar format has no signature.
pub(super) fn is_tar_header(head: &[u8]) -> bool {
    let Some(block) = head.first_chunk::<TAR_BLOCK>() else {
        return false;
    };
    let mut header = tar::Header::from_byte_slice(block).clone();
    let Ok(stated) = header.cksum() else {
        return false;
    };
    header.set_cksum();
    block.contains(&0) && header.cksum().is_ok_and(|computed| computed == stated)
}

/// UTF-16 is known by its byte order mark, or else by most of its units being ASCII, as in any log.
fn utf16_of(head: &[u8]) -> Option<&'static Encoding> {
    if !head.contains(&0) && !matches!(head, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) {
        return None;
    }
    let (pairs, _) = head.as_chunks::<2>();
    let is_read_by = |unit: fn([u8; 2]) -> u16| {
        let has_mark = pairs.first().is_some_and(|&pair| unit(pair) == 0xfeff);
        let ascii = pairs
            .iter()
            .filter(|&&pair| matches!(unit(pair), 0x09..=0x7e))
            .count();
        has_mark || ascii >= 2 && ascii * 3 >= pairs.len() * 2
    };
    if is_read_by(u16::from_le_bytes) {
        Some(UTF_16LE)
    } else if is_read_by(u16::from_be_bytes) {
        Some(UTF_16BE)
    } else {
        None
    }
}

/// Those that no terminal's output has.
fn is_control(byte: u8) -> bool {
    (byte <= 6) | (0x0e..=0x1f).contains(&byte) & (byte != 0x1b) | (byte == 0x7f)
}

/// One random byte in ten is a control character. A crash can leave a run of zeros in a log, so a run counts once.
fn is_binary(head: &[u8]) -> bool {
    // Without a branch, the compiler can test many bytes at once.
    if !head
        .iter()
        .fold(false, |has_any, &byte| has_any | is_control(byte))
    {
        return false;
    }
    let (mut controls, mut others, mut previous) = (0, 0, b'\n');
    for &byte in head {
        match byte {
            0 if previous == 0 => {}
            _ if is_control(byte) => controls += 1,
            _ => others += 1,
        }
        previous = byte;
    }
    controls * 25 > others
}
