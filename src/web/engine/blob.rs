//! Text that stays with the browser, mostly in `Blob`s, and is read again when it is needed. Only for workers.

use std::io;
use std::ops::Range;
use std::rc::Rc;

use js_sys::Uint8Array;
use serde::{Deserialize, Serialize};

use super::stored::{Storage, StoredBytes};
use crate::source::{Frames, Store, Text};

/// Making a blob has a price, so frames are gathered first.
const STORE_PART: usize = 4 << 20;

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
    pub fn finish(mut self) -> StoredBytes {
        self.parts.push(StoredBytes::copy_of(&self.gathered));
        StoredBytes::join(&self.parts)
    }
}

impl Store for BlobStore {
    fn append(&mut self, bytes: &[u8]) -> Range<u64> {
        self.gathered.extend_from_slice(bytes);
        if self.gathered.len() >= STORE_PART {
            self.parts.push(StoredBytes::copy_of(&self.gathered));
            self.gathered.clear();
        }
        let start = self.size;
        self.size += bytes.size();
        start..self.size
    }
}
