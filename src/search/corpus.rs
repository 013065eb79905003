//! Every source's blocks in one list, with their times settled.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::row::Cursor;
use super::undated;
use super::view::{Reveal, overlap};
use crate::model::{Authorship, Block, DAY, Micros, Source, SourceId, Stamp};
use crate::read::line;
use crate::report::Tables;
use crate::timeline::SourceClock;

/// Only a block that is one enormous line, such as a minified document, is longer. Its end is not read.
pub(crate) const MOST_BYTES_READ: u64 = 128 << 20;
const HALF_A_YEAR: Micros = 183 * DAY;

/// All that a search knows before it reads.
#[derive(Debug, Default)]
pub(crate) struct Corpus {
    pub(super) origins: Vec<Origin>,
    /// By source, then by line.
    pub(super) blocks: Vec<PlacedBlock>,
}

/// What a worker must know about a source to read its blocks.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Origin {
    pub name: String,
    pub clock: SourceClock,
    /// Whether it holds nothing but a log, so that a line with no header is a log line too.
    pub is_log: bool,
    /// For a log with no stamps, two times that all its lines lie between.
    lifetime: Option<(Micros, Micros)>,
    authors: Vec<Authorship>,
    unread: Vec<Range<u32>>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct PlacedBlock {
    pub source: SourceId,
    pub block: Block,
    /// Its first and last time. A block with no stamp sits at the end of the one before it.
    pub span: (Micros, Micros),
    /// No time in the block lies outside of these.
    pub bounds: (Micros, Micros),
    /// Lines that an excerpt does not hold: before the block, and after it if it is the last.
    pub left_out: (u32, u32),
}

impl Corpus {
    /// `indexes` follows the order of `tables.sources`.
    pub fn new<'a>(tables: &Tables, indexes: impl IntoIterator<Item = &'a [Block]>) -> Self {
        let mut corpus = Self::default();
        let mut lifetimes = undated::lifetimes(tables);
        let sources = tables
            .sources
            .iter()
            .zip(&tables.clocks)
            .zip(&tables.authors)
            .zip(indexes);
        for (id, (((source, clock), authors), index)) in (0..).zip(sources) {
            let index = with_first_line_joined(index);
            let spans: Vec<_> = index
                .iter()
                .map(|block| settled_span(block, clock))
                .collect();
            let mut carried = spans
                .iter()
                .flatten()
                .next()
                .map_or(Cursor::UNTIMED, |span| span.0);
            let mut next_line = 1;
            for (block, span) in index.iter().zip(spans).filter(|(block, _)| block.lines > 0) {
                let span = span.unwrap_or((carried, carried));
                carried = span.1;
                let slack = if may_cross_new_year(block) {
                    HALF_A_YEAR
                } else {
                    0
                };
                let bounds = (span.0.saturating_sub(slack), span.1.saturating_add(slack));
                let left_out = (block.first_line.saturating_sub(next_line), 0);
                next_line = lines_of(block).end;
                let bytes =
                    block.bytes.start..block.bytes.end.min(block.bytes.start + MOST_BYTES_READ);
                let block = Block {
                    bytes,
                    ..block.clone()
                };
                corpus.blocks.push(PlacedBlock {
                    source: SourceId(id),
                    block,
                    span,
                    bounds,
                    left_out,
                });
            }
            if let Some(last) = corpus.blocks.last_mut().filter(|last| last.source.0 == id) {
                last.left_out.1 = source.lines.saturating_sub(next_line - 1);
            }
            corpus.origins.push(Origin {
                name: source.label.name.clone(),
                clock: clock.clone(),
                is_log: is_log(source, authors),
                lifetime: lifetimes
                    .remove(&SourceId(id))
                    .filter(|_| carried == Cursor::UNTIMED),
                authors: authors.clone(),
                unread: source.unread.clone(),
            });
        }
        corpus
    }

    /// The bytes of a block, and up to `margin` more on each side.
    pub(super) fn surroundings(&self, placed: &PlacedBlock, margin: u64) -> Range<u64> {
        let last = self.blocks[..self.blocks.partition_point(|it| it.source <= placed.source)]
            .last()
            .unwrap_or(placed);
        placed.block.bytes.start.saturating_sub(margin)
            ..last.block.bytes.end.min(placed.block.bytes.end + margin)
    }

    pub fn source_name(&self, source: SourceId) -> &str {
        self.origins
            .get(source.0 as usize)
            .map_or("", |origin| &origin.name)
    }

    pub(super) fn origin(&self, placed: &PlacedBlock) -> &Origin {
        &self.origins[placed.source.0 as usize]
    }

    /// The positions of the blocks that hold any of these lines.
    pub(super) fn blocks_of(&self, source: SourceId, lines: &Range<u32>) -> Range<usize> {
        let start = self
            .blocks
            .partition_point(|it| (it.source, lines_of(&it.block).end) <= (source, lines.start));
        let end = self
            .blocks
            .partition_point(|it| (it.source, it.block.first_line) < (source, lines.end));
        start..end.max(start)
    }
}

impl PlacedBlock {
    pub fn size(&self) -> u64 {
        self.block.bytes.end - self.block.bytes.start
    }

    pub fn holds_any(&self, reveal: &Reveal) -> bool {
        self.source == reveal.source && overlap(&lines_of(&self.block), &reveal.lines)
    }
}

impl Origin {
    /// Whether it is a log with no stamps that was written wholly in the range.
    pub fn is_undated_within(&self, (start, end): (Micros, Micros)) -> bool {
        self.lifetime
            .is_some_and(|(from, to)| start <= from && to <= end)
    }

    pub fn authors_in(&self, block: &Block) -> &[Authorship] {
        within(&self.authors, |author| &author.lines, block)
    }

    pub fn unread_in(&self, block: &Block) -> &[Range<u32>] {
        within(&self.unread, |lines| lines, block)
    }

    /// A copy that serves only this block, and is cheap to send.
    pub(super) fn narrowed_to(&self, block: &Block) -> Self {
        let (authors, unread) = (
            self.authors_in(block).to_vec(),
            self.unread_in(block).to_vec(),
        );
        Self {
            name: self.name.clone(),
            clock: self.clock.clone(),
            is_log: self.is_log,
            lifetime: self.lifetime,
            authors,
            unread,
        }
    }
}

/// A scan gives a source's first line a block of its own. In a bundle, a search by time would read thousands of those
/// before it came to any other line.
fn with_first_line_joined(index: &[Block]) -> Vec<Block> {
    let mut blocks = index.to_vec();
    if let [first, second, ..] = &mut blocks[..]
        && first.lines == 1
        && second.lines > 1
        && lines_of(first).end == second.first_line
    {
        first.bytes.end = second.bytes.end;
        first.lines += second.lines;
        first.extremes.append(&mut second.extremes);
        for (lines, more) in first.levels.iter_mut().zip(second.levels) {
            *lines += more;
        }
        blocks.remove(1);
    }
    blocks
}

fn is_log(source: &Source, authors: &[Authorship]) -> bool {
    let has_only_lines = source.formats.iter().all(|it| line::is_format_name(it));
    has_only_lines && !(source.formats.is_empty() && authors.is_empty())
}

pub(super) fn lines_of(block: &Block) -> Range<u32> {
    block.first_line..block.first_line.saturating_add(block.lines)
}

/// The items, which are in line order, that touch the block.
fn within<'a, T>(items: &'a [T], lines: impl Fn(&T) -> &Range<u32>, block: &Block) -> &'a [T] {
    let wanted = lines_of(block);
    let rest = &items[items.partition_point(|item| lines(item).end <= wanted.start)..];
    &rest[..rest.partition_point(|item| lines(item).start < wanted.end)]
}

/// The index does not say on which line an extreme lies, and the clock may differ between the block's ends.
fn settled_span(block: &Block, clock: &SourceClock) -> Option<(Micros, Micros)> {
    let ends = [block.first_line, lines_of(block).end.saturating_sub(1)];
    let times = block
        .extremes
        .iter()
        .flat_map(|&stamp| ends.map(|line| clock.settle(line, stamp)))
        .flatten();
    times
        .map(|moment| (moment.micros, moment.micros))
        .reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
}

/// Across New Year the least and greatest yearless stamps are neighbours in time, not the block's ends.
fn may_cross_new_year(block: &Block) -> bool {
    let yearless = block.extremes.iter().filter_map(|stamp| match stamp {
        Stamp::Yearless(micros) => Some(micros),
        _ => None,
    });
    yearless
        .clone()
        .max()
        .zip(yearless.min())
        .is_some_and(|(latest, earliest)| latest - earliest > HALF_A_YEAR)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::scan_text;
    use crate::model::{Label, Level};

    #[test]
    fn a_short_log_is_one_block() {
        let log = "E0301 10:00:00.000000       1 main.go:1] it failed\n".repeat(5);
        let index = scan_text(Label::named("a"), log.as_bytes()).index;
        let mut blocks = with_first_line_joined(&index);
        blocks.retain(|block| block.lines > 0);
        assert_eq!(
            (blocks.len(), &blocks[0].bytes),
            (1, &(0..log.len() as u64))
        );
        assert_eq!(
            (blocks[0].lines, blocks[0].levels[Level::Error as usize]),
            (5, 5)
        );
    }
}
