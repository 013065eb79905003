//! The scheduler's tasks as a worker of the pool runs them.

use std::cell::Cell;
use std::io;
use std::ops::Range;

use js_sys::Uint8Array;
use serde::{Deserialize, Serialize};

use super::blob::{BlobStore, BlobText};
use super::input::SentInput;
use super::job::Task;
use super::news::tell_read;
use super::peer::tell_caller;
use super::stored::StoredBytes;
use crate::analysis::ScanOptions;
use crate::analysis::schedule::{
    Batch, Contents, KeptText, Opener, Opening, Outlet, SegmentSifter, SiftedSegment, Sources,
};
use crate::scan::OpenList;
use crate::source::{Frames, Origin, Store, Text};

/// How much of a file, or of many small ones, makes one task.
pub(super) const SEGMENT: usize = 4 << 20;
/// The page is told of progress once for so many bytes.
const PROGRESS_STEP: u64 = 256 << 10;

#[derive(Serialize, Deserialize)]
pub(super) struct SiftSegment {
    pub text: BlobText,
    pub bytes: Range<u64>,
    pub is_of_file: bool,
    pub list: Option<OpenList>,
    pub options: ScanOptions,
}

impl Task for SiftSegment {
    type Output = SiftedSegment;

    async fn run(self) -> SiftedSegment {
        let mut sifter = SegmentSifter::new(self.bytes.start, self.list.as_ref(), &self.options);
        let read = if self.is_of_file {
            self.sift_stream(&mut sifter).await
        } else {
            self.sift_unpacked(&mut sifter).await
        };
        read.map_err(|error| error.to_string())?;
        Ok(sifter.finish())
    }
}

impl SiftSegment {
    async fn sift_unpacked(&self, sifter: &mut SegmentSifter<'_>) -> io::Result<()> {
        let mut text = Vec::new();
        self.text.read_into(self.bytes.clone(), &mut text).await?;
        for chunk in text.chunks(self.options.chunk_size()) {
            sifter.push(chunk);
        }
        Ok(())
    }

    /// Sifts each chunk as soon as it has come, while it is still in the cache.
    async fn sift_stream(&self, sifter: &mut SegmentSifter<'_>) -> io::Result<()> {
        let mut chunk = vec![0; self.options.chunk_size()];
        let mut filled = 0;
        let take = |piece: &Uint8Array| {
            let mut rest = piece.clone();
            while rest.length() > 0 {
                let room = &mut chunk[filled..];
                let length = room.len().min(rest.length() as usize);
                rest.subarray(0, length as u32).copy_to(&mut room[..length]);
                rest = rest.subarray(length as u32, rest.length());
                filled += length;
                if filled == chunk.len() {
                    sifter.push(&chunk);
                    filled = 0;
                }
            }
        };
        self.text.stream(self.bytes.clone(), take).await?;
        if filled > 0 {
            sifter.push(&chunk[..filled]);
        }
        tell_read(self.bytes.end - self.bytes.start);
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct ScanBatch {
    pub batch: Batch,
    pub text: BlobText,
    pub options: ScanOptions,
}

impl Task for ScanBatch {
    type Output = Sources;

    async fn run(self) -> Sources {
        let mut text = Vec::new();
        let read = self.text.read_into(0..self.text.size(), &mut text).await;
        self.batch.scan(read.map(|()| &*text), &self.options)
    }
}

/// While it runs, its caller is told of each [`Unpacked`].
#[derive(Serialize, Deserialize)]
pub(super) struct OpenInputs {
    pub inputs: Opening<SentInput>,
    pub options: ScanOptions,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Unpacked {
    pub contents: Contents,
    pub text: BlobText,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Opened {
    pub sources: Sources,
    pub kept: Vec<KeptText>,
    pub store: StoredBytes,
}

impl Task for OpenInputs {
    type Output = Opened;

    async fn run(self) -> Opened {
        let untold = Cell::new(0);
        let progress = |bytes| {
            untold.update(|untold| untold + bytes);
            if untold.get() >= PROGRESS_STEP {
                tell_read(untold.take());
            }
        };
        let mut outlet = BlobOutlet(BlobStore::default());
        let mut opener = Opener::new(&self.options, SEGMENT, &mut outlet);
        for (position, SentInput { name, bytes }) in self.inputs {
            opener.open(position, &name, Origin::Stored(&bytes), &progress);
        }
        let (sources, kept) = opener.finish();
        tell_read(untold.get());
        Opened {
            sources,
            kept,
            store: outlet.0.finish(),
        }
    }
}

/// Hands over the frames, and not the text. A worker that unpacks cannot be told to wait, and frames are kept anyway.
struct BlobOutlet(BlobStore);

impl Store for BlobOutlet {
    fn append(&mut self, bytes: &[u8]) -> Range<u64> {
        self.0.append(bytes)
    }
}

impl Outlet for BlobOutlet {
    fn hand_over(&mut self, contents: Contents, _: Vec<u8>, frames: Frames) {
        let text = BlobText::packed(&self.0.end_part(), frames.stored_alone());
        tell_caller(&Unpacked { contents, text });
    }
}
