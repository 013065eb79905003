//! Keeps a text that cannot be read again from its input, as LZ4 frames that each stand alone.

use std::io;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::text::Text;

/// The most text in one frame: what it costs to read one line.
const FRAME: usize = 256 << 10;

/// Where frames go. Many texts can share one.
pub(crate) trait Store {
    /// Whether it takes any more. Once `false`, always `false`.
    fn has_room(&self) -> bool {
        true
    }

    /// Returns where the bytes now lie.
    fn append(&mut self, bytes: &[u8]) -> Range<u64>;
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Frame {
    text: Range<u64>,
    stored: Range<u64>,
}

/// Where a text lies in its store. Frames follow each other without a gap, in both.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Frames {
    frames: Vec<Frame>,
    size: u64,
}

impl Frames {
    /// Puts a whole text into `store`.
    pub fn of(text: &[u8], store: &mut dyn Store) -> Self {
        let mut frames = Self::default();
        frames.push(text, store);
        frames
    }

    /// Adds a text that follows this one in the store.
    pub fn append(&mut self, next: &Self) {
        self.frames.extend(next.frames.iter().map(|frame| Frame {
            text: self.size + frame.text.start..self.size + frame.text.end,
            stored: frame.stored.clone(),
        }));
        self.size += next.size;
    }

    /// The same frames in a store that holds nothing else.
    pub fn stored_alone(mut self) -> Self {
        let start = self.stored().start;
        for Frame { stored, .. } in &mut self.frames {
            *stored = stored.start - start..stored.end - start;
        }
        self
    }

    /// Adds to the end of the text.
    pub fn push(&mut self, text: &[u8], store: &mut dyn Store) {
        for piece in text.chunks(FRAME) {
            let text = self.size..self.size + piece.len() as u64;
            self.size = text.end;
            if store.has_room() {
                self.frames.push(Frame {
                    text,
                    stored: store.append(&lz4_flex::block::compress(piece)),
                });
            }
        }
    }

    pub fn size(&self) -> u64 {
        self.size
    }

    /// Only the frames that hold some of `range`.
    pub fn part(&self, range: Range<u64>) -> Self {
        let later = &self.frames[self
            .frames
            .partition_point(|frame| frame.text.end <= range.start)..];
        let frames = later[..later.partition_point(|frame| frame.text.start < range.end)].to_vec();
        Self {
            frames,
            size: self.size,
        }
    }

    /// The stretch of the store that holds the frames.
    pub fn stored(&self) -> Range<u64> {
        self.frames
            .first()
            .zip(self.frames.last())
            .map_or(0..0, |(first, last)| first.stored.start..last.stored.end)
    }

    /// Fills `buffer` with the text from `offset` on. `self` is the [`Self::part`] for it, and `stored` its bytes.
    pub fn unpack(
        &self,
        mut stored: &[u8],
        mut offset: u64,
        mut buffer: &mut [u8],
    ) -> io::Result<()> {
        let length = |range: &Range<u64>| (range.end - range.start) as usize;
        let not_kept = || io::Error::other("This part of the text was not kept.");
        for frame in &self.frames {
            let packed = stored
                .split_off(..length(&frame.stored))
                .ok_or_else(not_kept)?;
            let skip = offset.checked_sub(frame.text.start).ok_or_else(not_kept)? as usize;
            let wanted = buffer
                .split_off_mut(..buffer.len().min(length(&frame.text) - skip))
                .ok_or_else(not_kept)?;
            if wanted.len() == length(&frame.text) {
                lz4_flex::block::decompress_into(packed, wanted).map_err(io::Error::other)?;
            } else {
                let whole = lz4_flex::block::decompress(packed, length(&frame.text))
                    .map_err(io::Error::other)?;
                whole.read_at(skip as u64, wanted)?;
            }
            offset = frame.text.end;
        }
        if buffer.is_empty() {
            Ok(())
        } else {
            Err(not_kept())
        }
    }

    /// As [`Text::read_at`], given the same for the store.
    pub fn read_at(
        &self,
        read_store: impl Fn(u64, &mut [u8]) -> io::Result<()>,
        offset: u64,
        buffer: &mut [u8],
    ) -> io::Result<()> {
        let part = self.part(offset..offset + buffer.len() as u64);
        let Range { start, end } = part.stored();
        let mut stored = vec![0; (end - start) as usize];
        read_store(start, &mut stored)?;
        part.unpack(&stored, offset, buffer)
    }
}

/// A text whose store is in memory.
pub(crate) struct Packed {
    pub frames: Frames,
    pub store: std::sync::Arc<Vec<u8>>,
}

impl Text for Packed {
    fn size(&self) -> u64 {
        self.frames.size()
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        self.frames.read_at(
            |start, stored| self.store.read_at(start, stored),
            offset,
            buffer,
        )
    }
}
