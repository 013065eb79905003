//! Scans inputs on the pool. A large plain file is split among the workers; everything else is dealt out whole.

use std::cell::Cell;
use std::ops::Range;
use std::{io, iter};

use futures_util::stream::{self, StreamExt};
use js_sys::Uint8Array;
use serde::{Deserialize, Serialize};

use super::blob::{BlobStore, BlobText};
use super::input::SentInput;
use super::job::Task;
use super::news::tell_read;
use super::peer::Gone;
use super::pool;
use super::stored::StoredBytes;
use crate::analysis::load::{LoadedSource, ToScan};
use crate::analysis::{ScanOptions, Scanner};
use crate::model::Label;
use crate::scan::{Digest, Scanned};
use crate::source::{self, Frames, HEAD, Origin, Text};

/// How much of a file, or of many small ones, makes one task.
const SEGMENT: u64 = 4 << 20;
/// Each stream has a price, so a log is read in longer ones. A document is not, since its digests hold all its text.
const LONG_SEGMENT: u64 = 16 << 20;
/// A file is taken for a log while its digests keep less than one byte in so many.
const LOG_REDUCTION: usize = 4;
/// What is left of a file makes at least so many segments, which keeps a full pool busy to the last.
const FEWEST_SEGMENTS_LEFT: u64 = 6;
/// What opening a file costs, as bytes read.
const FILE_COST: u64 = 32 << 10;
/// The page is told of progress once for so many bytes.
const PROGRESS_STEP: u64 = 256 << 10;

/// Gives each source with the position of its input.
pub(super) async fn scan_all(
    ToScan { inputs, options }: ToScan<SentInput>,
) -> Result<Vec<(usize, LoadedSource<BlobText>)>, Gone> {
    let (split, whole): (Vec<_>, Vec<_>) = inputs
        .into_iter()
        .partition(|(_, input)| is_worth_splitting(input));
    let mut sources = Vec::new();

    // One task for each worker, since an archive can take minutes and nothing should queue behind it.
    let mut replies = stream::iter(group_into_tasks(&whole, &options))
        .map(pool::run)
        .buffer_unordered(pool::size());
    while let Some(reply) = replies.next().await {
        let ScannedInputs { members, store } = reply?;
        for ScannedMember {
            input,
            scanned,
            frames,
        } in members
        {
            let (position, input) = &whole[input];
            let text = match frames {
                Some(frames) => BlobText::packed(&store, frames),
                None => input.bytes.clone(),
            };
            sources.push((*position, LoadedSource { scanned, text }));
        }
    }
    for (position, input) in split {
        let scanned = scan_in_segments(&input, &options).await?;
        let text = input.bytes;
        sources.push((position, LoadedSource { scanned, text }));
    }
    Ok(sources)
}

fn is_worth_splitting(input: &SentInput) -> bool {
    input.bytes.size() > SEGMENT
        && input
            .bytes
            .read(0..HEAD as u64)
            .is_ok_and(|head| source::is_plain_text(&head))
}

/// Small inputs share a task, up to the size of a segment.
fn group_into_tasks(inputs: &[(usize, SentInput)], options: &ScanOptions) -> Vec<ScanInputs> {
    let mut tasks: Vec<ScanInputs> = Vec::new();
    let mut room = 0;
    for (number, (_, input)) in inputs.iter().enumerate() {
        let cost = input.bytes.size() + FILE_COST;
        match tasks.last_mut() {
            Some(task) if cost <= room => task.inputs.push((number, input.clone())),
            _ => {
                tasks.push(ScanInputs {
                    inputs: vec![(number, input.clone())],
                    options: options.clone(),
                });
                room = SEGMENT;
            }
        }
        room = room.saturating_sub(cost);
    }
    tasks
}

/// The pool sifts the segments, and this worker folds them in order.
async fn scan_in_segments(input: &SentInput, options: &ScanOptions) -> Result<Scanned, Gone> {
    let name = source::printable(&input.name);
    let mut fold = options.start_fold(Label::named(&name));
    let longest = Cell::new(SEGMENT);
    let tasks = segments(input.bytes.size(), &longest).map(|range| SiftSegment {
        bytes: input.bytes.part(range.clone()),
        range,
        options: options.clone(),
    });
    let mut replies = pool::in_order(tasks);
    while let Some(reply) = replies.next().await {
        let digests = match reply? {
            Ok(digests) => digests,
            Err(cause) => {
                fold.note(source::problem(&name, &io::Error::other(cause)));
                break;
            }
        };
        let little = options.chunk_size() / LOG_REDUCTION;
        let is_log = digests.iter().all(|digest| digest.kept_bytes() < little);
        longest.set(if is_log { LONG_SEGMENT } else { SEGMENT });
        for digest in digests {
            fold.push(digest);
        }
    }
    Ok(fold.finish())
}

/// Cuts `size` bytes into ranges. `longest` may change between two of them.
fn segments(size: u64, longest: &Cell<u64>) -> impl Iterator<Item = Range<u64>> {
    let mut end = 0;
    iter::from_fn(move || {
        let start = end;
        let length = ((size - start) / FEWEST_SEGMENTS_LEFT).clamp(SEGMENT, longest.get());
        end = size.min(start + length);
        (start < end).then_some(start..end)
    })
}

#[derive(Serialize, Deserialize)]
pub(super) struct SiftSegment {
    bytes: BlobText,
    range: Range<u64>,
    options: ScanOptions,
}

impl Task for SiftSegment {
    type Output = Result<Vec<Digest>, String>;

    async fn run(self) -> Self::Output {
        let mut digests = Vec::new();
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
                    digests.push(self.options.sift(&chunk));
                    filled = 0;
                }
            }
        };
        let read = self.bytes.stream(self.range.clone(), take).await;
        read.map_err(|error| error.to_string())?;
        if filled > 0 {
            digests.push(self.options.sift(&chunk[..filled]));
        }
        tell_read(self.range.end - self.range.start);
        Ok(digests)
    }
}

/// Unpacks, sifts and folds whole inputs on one worker.
#[derive(Serialize, Deserialize)]
pub(super) struct ScanInputs {
    /// Each with the number by which the reply refers to it.
    inputs: Vec<(usize, SentInput)>,
    options: ScanOptions,
}

#[derive(Serialize, Deserialize)]
pub(super) struct ScannedInputs {
    members: Vec<ScannedMember>,
    store: StoredBytes,
}

#[derive(Serialize, Deserialize)]
struct ScannedMember {
    input: usize,
    scanned: Scanned,
    /// Where its text is in the store, unless the text is the input itself.
    frames: Option<Frames>,
}

impl Task for ScanInputs {
    type Output = ScannedInputs;

    async fn run(self) -> ScannedInputs {
        let untold = Cell::new(0);
        let progress = |bytes| {
            untold.update(|untold| untold + bytes);
            if untold.get() >= PROGRESS_STEP {
                tell_read(untold.take());
            }
        };
        let mut scanner = Scanner::new(&self.options);
        let mut store = BlobStore::default();
        let mut members = Vec::new();
        for (input, SentInput { name, bytes }) in self.inputs {
            for (scanned, frames) in
                scanner.scan(&name, Origin::Stored(&bytes), &mut store, &progress)
            {
                members.push(ScannedMember {
                    input,
                    scanned,
                    frames,
                });
            }
        }
        tell_read(untold.get());
        ScannedInputs {
            members,
            store: store.finish(),
        }
    }
}
