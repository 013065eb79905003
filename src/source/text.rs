//! Bytes that can be read again by offset.

use std::io::{self, Read, Seek, SeekFrom};
use std::ops::Range;

use crate::model::Block;

/// Bytes with random access, such as a file.
pub trait Text {
    /// The length in bytes. It must not change.
    fn size(&self) -> u64;

    /// Fills `buffer` from `offset` on. The text of an error is shown to the user.
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()>;

    /// The bytes in `range`, or as many of them as there are.
    fn read(&self, range: Range<u64>) -> io::Result<Vec<u8>> {
        let length = range.end.min(self.size()).saturating_sub(range.start);
        let mut bytes = vec![0; usize::try_from(length).map_err(io::Error::other)?];
        if !bytes.is_empty() {
            self.read_at(range.start, &mut bytes)?;
        }
        Ok(bytes)
    }
}

impl Text for [u8] {
    fn size(&self) -> u64 {
        self.len() as u64
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        let rest = usize::try_from(offset)
            .ok()
            .and_then(|offset| self.get(offset..));
        rest.unwrap_or_default().read_exact(buffer)
    }
}

impl Text for Vec<u8> {
    fn size(&self) -> u64 {
        self.as_slice().size()
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        self.as_slice().read_at(offset, buffer)
    }
}

/// Whether two texts have the same bytes. One that cannot be read is like no other.
pub(crate) fn is_same_text(a: &dyn Text, b: &dyn Text) -> bool {
    const PIECE: u64 = 4 << 20;
    let is_same_piece =
        |start: u64| match (a.read(start..start + PIECE), b.read(start..start + PIECE)) {
            (Ok(a), Ok(b)) => a == b,
            _ => false,
        };
    a.size() == b.size() && (0..a.size()).step_by(PIECE as usize).all(is_same_piece)
}

/// The `wanted` lines, which must ascend, without their line ends. Each block is read at most once.
pub(crate) fn read_lines(
    text: &dyn Text,
    index: &[Block],
    mut wanted: &[u32],
) -> io::Result<Vec<(u32, Vec<u8>)>> {
    let mut found = Vec::with_capacity(wanted.len());
    while let Some(&first) = wanted.first() {
        let Some(block) =
            index.get(index.partition_point(|block| block.first_line + block.lines <= first))
        else {
            break;
        };
        let (here, later) =
            wanted.split_at(wanted.partition_point(|&line| line < block.first_line + block.lines));
        wanted = later;
        let bytes = text.read(block.bytes.clone())?;
        let lines = (block.first_line..).zip(bytes.split(|&byte| byte == b'\n'));
        let hits = lines.filter(|(number, _)| here.binary_search(number).is_ok());
        found.extend(
            hits.map(|(number, line)| (number, line.strip_suffix(b"\r").unwrap_or(line).to_vec())),
        );
    }
    Ok(found)
}

/// Reads a [`Text`] as a stream that can seek.
pub(super) struct TextReader<'a> {
    text: &'a dyn Text,
    position: u64,
}

impl<'a> TextReader<'a> {
    pub fn new(text: &'a dyn Text) -> Self {
        Self { text, position: 0 }
    }
}

impl Read for TextReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self
            .text
            .size()
            .saturating_sub(self.position)
            .min(buffer.len() as u64) as usize;
        if length > 0 {
            self.text.read_at(self.position, &mut buffer[..length])?;
        }
        self.position += length as u64;
        Ok(length)
    }
}

impl Seek for TextReader<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        let position = match to {
            SeekFrom::Start(offset) => Some(offset),
            SeekFrom::End(offset) => self.text.size().checked_add_signed(offset),
            SeekFrom::Current(offset) => self.position.checked_add_signed(offset),
        };
        self.position = position.ok_or(io::ErrorKind::InvalidInput)?;
        Ok(self.position)
    }
}

/// Keeps the latest stretch of a [`Text`], for a reader that takes small steps and seeks between them.
pub(super) struct Cached<'a> {
    text: &'a dyn Text,
    window: std::cell::RefCell<(u64, Vec<u8>)>,
}

impl<'a> Cached<'a> {
    const WINDOW: u64 = 256 << 10;

    pub fn new(text: &'a dyn Text) -> Self {
        Self {
            text,
            window: Default::default(),
        }
    }
}

impl Text for Cached<'_> {
    fn size(&self) -> u64 {
        self.text.size()
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        let (start, bytes) = &mut *self.window.borrow_mut();
        if offset < *start || offset + buffer.len() as u64 > *start + bytes.size() {
            *bytes = self
                .text
                .read(offset..offset + Self::WINDOW.max(buffer.len() as u64))?;
            *start = offset;
        }
        bytes.read_at(offset - *start, buffer)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_lines_across_blocks_and_passes_over_those_in_a_gap() {
        let text = b"one\r\ntwo\nten\neleven".to_vec();
        let block = |bytes, first_line| Block {
            bytes,
            first_line,
            lines: 2,
            ..Block::default()
        };
        let lines =
            read_lines(&text, &[block(0..9, 1), block(9..19, 10)], &[1, 5, 11, 12]).unwrap();
        assert_eq!(lines, [(1, b"one".to_vec()), (11, b"eleven".to_vec())]);
    }
}
