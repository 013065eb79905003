//! Decides what the workers do next, for both the page and the command. It reads nothing and starts no thread.
//!
//! | task | does | gives back to |
//! |---|---|---|
//! | [`Opening`] | reads small files, or unpacks an archive and hands its texts to [`Scheduler::unpacked`] | [`Scheduler::end_task`] |
//! | [`Batch`] | takes several unpacked texts through both passes | [`Scheduler::end_task`] |
//! | [`Segment`] | takes a part of a long text through the parallel pass, and the items of a list through both | [`Scheduler::sifted`] |
//! | [`Folding`] | folds the next segment of a long text | [`Scheduler::folded`] |
//!
//! `I` is an input and `T` a readable text, each as the caller holds it.

mod long_text;
mod opening;
mod piece;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

use serde::{Deserialize, Serialize};

pub(crate) use long_text::{Folding, Segment, SegmentId, SiftedSegment};
pub(crate) use opening::{Batch, Contents, KeptText, Opener, Outlet};
pub(crate) use piece::SegmentSifter;

use super::memory::Allowance;
use super::scan_options::ScanOptions;
use crate::scan::Scanned;
use crate::source::Text;
use long_text::LongText;

/// What opening a file costs, as bytes read.
const FILE_COST: u64 = 32 << 10;

/// With this many segments waiting, no worker runs dry while one is folded.
const SPARE_SEGMENTS: usize = 2;

/// One text of an input. Sources are listed in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct TextId {
    /// The position of the input.
    pub input: usize,
    pub member: usize,
}

impl TextId {
    /// The only text of a plain file.
    pub fn first_of(input: usize) -> Self {
        Self { input, member: 0 }
    }
}

/// How the caller wants its work cut.
#[derive(Clone, Copy)]
pub(crate) struct Capacity {
    /// How many tasks it runs at once.
    pub tasks: usize,
    /// How much of a long text, or of many short ones, makes one task.
    pub segment_bytes: usize,
    /// The same for a file whose segments have proved to be a log's, and so leave little to fold.
    pub log_segment_bytes: usize,
}

/// Inputs for one worker to open, each with its position.
pub(crate) type Opening<I> = Vec<(usize, I)>;

pub(crate) type Sources = Vec<(TextId, Scanned)>;

pub(crate) struct Scheduler<I, T> {
    options: ScanOptions,
    capacity: Capacity,
    openings: VecDeque<Opening<I>>,
    /// How many more bytes the last of `openings` takes.
    room_in_opening: u64,
    batches: VecDeque<(Batch, T)>,
    /// Plain files that are worth splitting, and have not been begun.
    long_files: VecDeque<(TextId, LongText<T>)>,
    long_texts: BTreeMap<TextId, LongText<T>>,
    /// How many openings and batches are under way.
    running: usize,
    allowance: Allowance<TextId>,
}

impl<I, T: Clone> Scheduler<I, T> {
    /// The sources will hold at most `observations` together.
    pub fn new(options: &ScanOptions, capacity: Capacity, observations: usize) -> Self {
        Self {
            options: options.clone(),
            capacity,
            openings: VecDeque::new(),
            room_in_opening: 0,
            batches: VecDeque::new(),
            long_files: VecDeque::new(),
            long_texts: BTreeMap::new(),
            running: 0,
            allowance: Allowance::new(observations),
        }
    }

    /// Adds an input that one worker must open. Small ones share a task. A stream has no `size`.
    pub fn add_input(&mut self, position: usize, input: I, size: Option<u64>) {
        let cost = size.map_or(u64::MAX, |size| size + FILE_COST);
        match self.openings.back_mut() {
            Some(opening) if cost <= self.room_in_opening => opening.push((position, input)),
            _ => {
                self.openings.push_back(vec![(position, input)]);
                self.room_in_opening = self.capacity.segment_bytes as u64;
            }
        }
        self.room_in_opening = self.room_in_opening.saturating_sub(cost);
    }

    /// Adds a file that all workers can read their own parts of. Returns whether it is one: long, and plain text.
    ///
    /// `bytes` is the same file. Only its size and its start are looked at.
    pub fn add_if_long_file(
        &mut self,
        position: usize,
        name: &str,
        text: &T,
        bytes: &dyn Text,
    ) -> bool {
        if bytes.size() <= self.capacity.segment_bytes as u64 {
            return false;
        }
        let Some(file) = LongText::of_plain_file(name, text, bytes) else {
            return false;
        };
        self.long_files
            .push_back((TextId::first_of(position), file));
        true
    }

    /// Comes first, since it makes room for other segments.
    pub fn next_folding(&mut self) -> Option<Folding<T>> {
        let mut texts = self.long_texts.iter_mut();
        texts.find_map(|(&id, text)| text.next_folding(id, &self.options))
    }

    /// Few segments are sifted ahead of their fold, so that their digests do not fill the memory.
    pub fn next_segment(&mut self) -> Option<Segment<T>> {
        let most_of_one = self.capacity.tasks + SPARE_SEGMENTS;
        let unfolded: usize = self.long_texts.values().map(LongText::unfolded).sum();
        if unfolded >= 2 * most_of_one {
            return None;
        }
        for (&id, text) in &mut self.long_texts {
            if text.unfolded() < most_of_one
                && let Some(segment) = text.next_segment(id, self.capacity)
            {
                return Some(segment);
            }
        }
        let (id, file) = self.long_files.pop_front()?;
        let text = self.long_texts.entry(id).or_insert(file);
        text.next_segment(id, self.capacity)
    }

    pub fn next_batch(&mut self) -> Option<(Batch, T)> {
        let batch = self.batches.pop_front()?;
        self.running += 1;
        Some(batch)
    }

    /// Comes last, since it makes more work. It can take minutes, so nothing should queue behind it.
    pub fn next_opening(&mut self) -> Option<Opening<I>> {
        let opening = self.openings.pop_front()?;
        self.running += 1;
        Some(opening)
    }

    pub fn unpacked(&mut self, contents: Contents, text: T) {
        match contents {
            Contents::Batch(batch) => self.batches.push_back((batch, text)),
            Contents::Part(part) => {
                let long_text = self.long_texts.entry(part.id);
                long_text
                    .or_insert_with(|| LongText::new(&part.name))
                    .extend(text, part.length as u64, part.end);
            }
        }
    }

    /// Takes what an opening or a batch has scanned.
    pub fn end_task(&mut self, sources: Sources) {
        self.running -= 1;
        for (id, scanned) in sources {
            self.allowance.add(id, scanned);
        }
    }

    pub fn sifted(&mut self, id: SegmentId, pieces: SiftedSegment) {
        if let Some(text) = self.long_texts.get_mut(&id.text) {
            text.sifted(id.number, pieces, &self.options);
        }
    }

    pub fn folded(&mut self, folding: Folding<T>) {
        let id = folding.id;
        let Some(text) = self.long_texts.get_mut(&id) else {
            return;
        };
        if let Some(scanned) = text.folded(folding) {
            self.long_texts.remove(&id);
            self.allowance.add(id, scanned);
        }
    }

    /// How many deliveries of unpacked text wait for a worker.
    pub fn backlog(&self) -> usize {
        let parts: usize = self.long_texts.values().map(LongText::backlog).sum();
        self.batches.len() + parts
    }

    pub fn is_done(&self) -> bool {
        self.running == 0
            && self.openings.is_empty()
            && self.batches.is_empty()
            && self.long_files.is_empty()
            && self.long_texts.is_empty()
    }

    /// The sources, in order.
    pub fn finish(self) -> Sources {
        self.allowance.finish()
    }
}

/// The length of a range of bytes that is known to fit in memory.
pub(crate) fn length_of(bytes: &Range<u64>) -> usize {
    (bytes.end - bytes.start) as usize
}
