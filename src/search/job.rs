//! A worker's share of a search: some blocks, and what to find out about each.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::corpus::{Corpus, Origin, PlacedBlock};
use super::export;
use super::histogram::{self, Bin};
use super::patterns::{Counts, Frame};
use super::query::Query;
use super::row::{Cursor, LogRow};
use super::select::Selection;
use super::slice::Slice;
use super::view::{Filter, Purpose, Reveal};
use crate::model::SourceId;

/// Large enough for a read to reach its full speed, small enough to keep every worker busy.
const JOB_BYTES: u64 = 4 << 20;
const JOB_BLOCKS: usize = 256;
/// In a browser, reading through this much costs about as much as starting another read.
const WIDEST_GAP: u64 = 1 << 20;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Job {
    filter: Filter,
    want: Want,
    reads: Vec<Read>,
}

/// Blocks that lie close together in one source, and so are read at once.
#[derive(Debug, Serialize, Deserialize)]
struct Read {
    source: SourceId,
    bytes: Range<u64>,
    parts: Vec<BlockToSearch>,
}

#[derive(Debug, Serialize, Deserialize)]
struct BlockToSearch {
    /// The block's position in the corpus.
    id: usize,
    placed: PlacedBlock,
    /// The block's bytes, and for an export those around it.
    bytes: Range<u64>,
    origin: Origin,
    reveals: Vec<Reveal>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum Want {
    Count,
    Rows {
        around: Around,
        room: usize,
        purpose: Purpose,
    },
    Bins,
    Patterns(Frame),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) enum Around {
    Cursor(Cursor),
    Line(u32),
}

/// What was found in one block.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Answer {
    pub(super) id: usize,
    pub(super) found: Found,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) enum Found {
    Count(u32),
    Rows {
        hits: u32,
        /// From the block's first row to just after its last. `None` if it has no rows.
        extent: Option<Range<Cursor>>,
        slice: Slice,
        /// The line that was asked for, and the nearest row to it.
        landing: Option<(u32, Cursor)>,
    },
    Bins(Vec<Bin>),
    Patterns(Counts),
}

impl Job {
    /// Deals the blocks at `ids` out to jobs.
    pub(super) fn deal(
        corpus: &Corpus,
        mut ids: Vec<usize>,
        filter: &Filter,
        reveals: &[Reveal],
        want: Want,
    ) -> Vec<Self> {
        ids.sort();
        let margin = if want.removes_secrets() {
            export::MARGIN
        } else {
            0
        };
        let mut jobs: Vec<Self> = Vec::new();
        let mut bytes = 0;
        let mut blocks = 0;
        for id in ids {
            if jobs.is_empty() || bytes >= JOB_BYTES || blocks >= JOB_BLOCKS {
                jobs.push(Self {
                    filter: filter.clone(),
                    want,
                    reads: Vec::new(),
                });
                bytes = 0;
                blocks = 0;
            }
            let placed = &corpus.blocks[id];
            let reveals = reveals
                .iter()
                .filter(|reveal| placed.holds_any(reveal))
                .cloned()
                .collect();
            let origin = corpus.origin(placed).narrowed_to(&placed.block);
            let part = BlockToSearch {
                id,
                placed: placed.clone(),
                bytes: corpus.surroundings(placed, margin),
                origin,
                reveals,
            };
            bytes += jobs.last_mut().map_or(0, |job| job.add(part));
            blocks += 1;
        }
        jobs
    }

    /// Returns how many more bytes the job then reads.
    fn add(&mut self, part: BlockToSearch) -> u64 {
        let (source, bytes) = (part.placed.source, part.bytes.clone());
        match self
            .reads
            .last_mut()
            .filter(|read| read.source == source && read.bytes.end + WIDEST_GAP >= bytes.start)
        {
            Some(read) => {
                read.parts.push(part);
                let growth = bytes.end.saturating_sub(read.bytes.end);
                read.bytes.end = bytes.end;
                growth
            }
            None => {
                self.reads.push(Read {
                    source,
                    bytes: bytes.clone(),
                    parts: vec![part],
                });
                bytes.end - bytes.start
            }
        }
    }

    /// The text that the job needs.
    pub fn reads(&self) -> impl Iterator<Item = (SourceId, Range<u64>)> + '_ {
        self.reads
            .iter()
            .map(|read| (read.source, read.bytes.clone()))
    }

    /// Gives a function that takes the position of one of [`Job::reads`] with its text, and answers for those blocks.
    pub fn solver(&self) -> impl Fn(usize, &[u8]) -> Vec<Answer> + '_ {
        let query = Query::parse(&self.filter.query).unwrap_or_default();
        move |position, text| {
            let Some(read) = self.reads.get(position) else {
                return Vec::new();
            };
            let answer = |part| self.answer(part, &query, &|bytes| read.cut(text, bytes));
            let mut answers: Vec<Answer> = read.parts.iter().map(answer).collect();
            // Neighbouring blocks have much the same patterns, which need not each travel on their own.
            answers.dedup_by(|next, all| match (&mut all.found, &mut next.found) {
                (Found::Patterns(all), Found::Patterns(next)) => {
                    all.absorb(std::mem::take(next));
                    true
                }
                _ => false,
            });
            answers
        }
    }

    fn answer<'t>(
        &self,
        part: &BlockToSearch,
        query: &Query,
        text_of: &dyn Fn(Range<u64>) -> &'t [u8],
    ) -> Answer {
        let block = &part.placed.block;
        let mut found = self.want.find(&Selection {
            text: text_of(block.bytes.clone()),
            placed: &part.placed,
            origin: &part.origin,
            query,
            filter: &self.filter,
            reveals: &part.reveals,
        });
        if self.want.removes_secrets()
            && let Found::Rows { slice, .. } = &mut found
        {
            let with_margins = text_of(part.bytes.clone());
            let lead_in = text_of(part.bytes.start..block.bytes.start);
            export::redact(&mut slice.rows, with_margins, lead_in, block.first_line);
        }
        Answer { id: part.id, found }
    }
}

impl Read {
    /// The `bytes` of the source, out of the `text` that this read gave. That may have come short.
    fn cut<'t>(&self, text: &'t [u8], bytes: Range<u64>) -> &'t [u8] {
        let offset = |at: u64| (at - self.bytes.start).min(text.len() as u64) as usize;
        &text[offset(bytes.start)..offset(bytes.end)]
    }
}

impl Want {
    fn removes_secrets(self) -> bool {
        matches!(self, Self::Rows { purpose, .. } if purpose == Purpose::Export { keep_secrets: false })
    }

    fn find(self, selection: &Selection<'_>) -> Found {
        let (around, room, purpose) = match self {
            Self::Count => return Found::Count(selection.count()),
            Self::Patterns(frame) => return Found::Patterns(Counts::of(selection, frame)),
            Self::Bins => return Found::Bins(histogram::bins(selection)),
            Self::Rows {
                around,
                room,
                purpose,
            } => (around, room, purpose),
        };
        let rows = selection.rows(purpose);
        let (cursor, landing) = match around {
            Around::Cursor(cursor) => (cursor, None),
            Around::Line(line) => {
                let nearest = rows.iter().find(|row| row.lines.end > line).or(rows.last());
                let cursor = nearest.map_or(Cursor::START, |row| row.cursor);
                (cursor, nearest.map(|_| (line, cursor)))
            }
        };
        let hits = rows.iter().map(LogRow::hits).sum();
        let mut slice = Slice::whole(rows);
        let extent = slice
            .rows
            .first()
            .zip(slice.rows.last())
            .map(|(first, last)| first.cursor..last.cursor.next());
        slice.shrink(cursor, room);
        Found::Rows {
            hits,
            extent,
            slice,
            landing,
        }
    }
}
