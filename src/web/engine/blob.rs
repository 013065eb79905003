//! Text that stays with the browser, mostly in `Blob`s, and is read again when it is needed. Only for workers.

use std::io;
use std::ops::Range;
use std::rc::Rc;

use js_sys::Uint8Array;
use serde::{Deserialize, Serialize};

use super::stored::{Storage, StoredBytes};
use crate::analysis::schedule::length_of;
use crate::source::{Frames, Store, Text};

/// Reading through this much costs about as much as another read.
const WIDEST_GAP: u64 = 256 << 10;
const LONGEST_SHARED_READ: u64 = 4 << 20;

/// A source's text: the stored bytes themselves, or frames in them.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct BlobText {
    stored: StoredBytes,
    size: u64,
    frames: Option<Rc<Frames>>,
}

impl BlobText {
    pub(super) fn plain(stored: StoredBytes, size: u64) -> Self {
        Self {
            stored,
            size,
            frames: None,
        }
    }

    pub(super) fn packed(store: &StoredBytes, frames: Frames) -> Self {
        Self {
            stored: store.part(frames.stored()),
            size: frames.size(),
            frames: Some(Rc::new(frames)),
        }
    }

    /// A copy that is cheap to send, and can read only `range`. A task that needs no more must not get the whole,
    /// since that is copied where the text is in memory.
    pub fn part(&self, range: Range<u64>) -> Self {
        match &self.frames {
            Some(frames) => Self::packed(&self.stored, frames.part(range)),
            None => Self::plain(self.stored.part(range), self.size),
        }
    }

    /// Replaces the content of `out`. For megabytes, this is twice as fast as [`Text::read`].
    pub async fn read_into(&self, range: Range<u64>, out: &mut Vec<u8>) -> io::Result<()> {
        let range = range.start.min(self.size)..range.end.min(self.size);
        let length = |range: &Range<u64>| (range.end - range.start) as usize;
        out.truncate(length(&range));
        // `resize` would write its zeros one by one.
        out.append(&mut vec![0; length(&range) - out.len()]);
        let Some(frames) = &self.frames else {
            return self.fill(range, out).await;
        };
        let frames = frames.part(range.clone());
        let mut stored = vec![0; length(&frames.stored())];
        self.fill(frames.stored(), &mut stored).await?;
        frames.unpack(&stored, range.start, out)
    }

    /// Gives `take` each range with its key, in any order.
    ///
    /// The members of an archive lie together in its store, and share their reads: each costs a call to the browser.
    pub fn read_each(
        reads: Vec<(usize, Self, Range<u64>)>,
        mut take: impl FnMut(usize, &[u8]),
    ) -> io::Result<()> {
        let mut packed = Vec::new();
        for (key, text, range) in reads {
            let range = range.start.min(text.size)..range.end.min(text.size);
            match &text.frames {
                Some(frames) if !range.is_empty() => packed.push(PackedRead {
                    key,
                    frames: frames.part(range.clone()),
                    text,
                    range,
                }),
                _ => take(key, &text.read(range)?),
            }
        }
        packed.sort_by_key(|read| read.frames.stored().start);
        for reads in packed.chunk_by(PackedRead::is_near) {
            let start = reads[0].frames.stored().start;
            let ends = reads.iter().map(|read| read.frames.stored().end);
            let mut stored = vec![0; length_of(&(start..ends.max().unwrap_or(start)))];
            reads[0].text.read_stored(start, &mut stored)?;
            for read in reads {
                let own = &stored[length_of(&(start..read.frames.stored().start))..];
                let mut text = vec![0; length_of(&read.range)];
                read.frames.unpack(own, read.range.start, &mut text)?;
                take(read.key, &text);
            }
        }
        Ok(())
    }

    async fn fill(&self, range: Range<u64>, mut out: &mut [u8]) -> io::Result<()> {
        let copy = |piece: &Uint8Array| {
            if let Some(part) = out.split_off_mut(..piece.length() as usize) {
                piece.copy_to(part);
            }
        };
        self.stream(range, copy).await
    }

    /// Gives `take` the stored bytes in `range`, piece by piece.
    pub(super) async fn stream(
        &self,
        range: Range<u64>,
        take: impl FnMut(&Uint8Array),
    ) -> io::Result<()> {
        let read = self.stored.stream(range, take).await;
        read.map_err(|_| self.unreadable())
    }

    fn read_stored(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        let read = self.stored.read_at(offset, buffer);
        read.map_err(|_| self.unreadable())
    }

    fn unreadable(&self) -> io::Error {
        io::Error::other(match (&self.frames, Storage::of_this_worker()) {
            (Some(_), _) => {
                "The browser had no room to keep the unpacked text. Unpack the file and add it again."
            }
            (None, Storage::Blobs) => {
                "The file was changed, moved or deleted after it was chosen. Add it again, or a copy of it."
            }
            (None, Storage::Memory) => {
                "The file was changed, moved or deleted after it was chosen, or it does not fit in memory. \
                 This browser reads a file whole when kubewake is opened from disk; a hosted copy has no such limit."
            }
        })
    }
}

struct PackedRead {
    key: usize,
    text: BlobText,
    range: Range<u64>,
    /// Those that hold `range`.
    frames: Frames,
}

impl PackedRead {
    /// Whether one read should serve this and the one that is stored next.
    fn is_near(&self, next: &Self) -> bool {
        let (stored, next_stored) = (self.frames.stored(), next.frames.stored());
        self.text.stored.is_same_blob(&next.text.stored)
            && next_stored.start <= stored.end + WIDEST_GAP
            && next_stored.start / LONGEST_SHARED_READ == stored.start / LONGEST_SHARED_READ
    }
}

impl Text for BlobText {
    fn size(&self) -> u64 {
        self.size
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        match &self.frames {
            Some(frames) => frames.read_at(
                |start, stored| self.read_stored(start, stored),
                offset,
                buffer,
            ),
            None => self.read_stored(offset, buffer),
        }
    }
}

/// Hands frames to the browser, which can keep them on disk.
#[derive(Default)]
pub(super) struct BlobStore {
    parts: Vec<StoredBytes>,
    gathered: Vec<u8>,
    size: u64,
}

impl BlobStore {
    /// Gives the browser what was appended since the last part, and returns that.
    pub fn end_part(&mut self) -> StoredBytes {
        let part = StoredBytes::copy_of(&self.gathered);
        self.gathered.clear();
        self.parts.push(part.clone());
        part
    }

    pub fn finish(mut self) -> StoredBytes {
        self.end_part();
        StoredBytes::join(&self.parts)
    }
}

impl Store for BlobStore {
    fn append(&mut self, bytes: &[u8]) -> Range<u64> {
        self.gathered.extend_from_slice(bytes);

        let start = self.size;
        self.size += bytes.size();
        start..self.size
    }
}
