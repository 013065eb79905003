//! Log lines grouped into patterns, counted on demand.
//!
//! A worker gives each line a *template*: its message with a mask for each word that holds a digit. That needs no
//! state, so a filter can tell a line's template again. Templates that differ only in names then make one pattern.

mod counts;
mod merge;
mod template;

use std::cmp::Reverse;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

pub(super) use self::counts::{Counts, Frame};
pub(super) use self::template::TemplateReader;
pub(crate) use self::template::{PatternFilter, TemplateId};
use super::corpus::{Corpus, PlacedBlock};
use super::job::{Answer, Found, Job, Want};
use super::row::Cursor;
use super::view::Filter;
use crate::model::{Citation, Level, Micros};

pub(crate) const SPARKLINE_BARS: usize = 24;

/// The most patterns that are listed of errors, of warnings, and of all other lines.
const MOST_OF_A_LEVEL: usize = 2000;
/// A round is short, so that progress shows and a count that is no longer wanted stops.
const ROUND_BYTES: u64 = 32 << 20;
/// A pattern has risen if its lines come this many times as often in the range as outside of it.
const RISE: f64 = 3.0;
/// With fewer lines in the range, a rise may be chance.
const FEWEST_TO_RISE: u64 = 5;
/// One in this many lines may lie before the sparkline's start, so that a few stray dates do not squeeze it.
const STRAY_LINES: u64 = 100;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LinePattern {
    /// A message, with a `*` for what varies.
    pub text: String,
    pub level: Level,
    pub count: u64,
    /// With no range, `count`.
    pub count_in_range: u64,
    /// The first and the last, unless no line has a time.
    pub times: Option<(Micros, Micros)>,
    pub sparkline: [u32; SPARKLINE_BARS],
    pub sample: Sample,
    pub templates: Vec<TemplateId>,
    pub trend: Trend,
}

/// The start of one real line, from within the range if there is one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sample {
    pub is_outside_range: bool,
    pub citation: Citation,
    pub text: String,
}

/// How a pattern's lines in the range stand to the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Trend {
    /// It has no line before the range.
    New,
    /// Its lines come this many times as often.
    Risen(u32),
    #[default]
    Steady,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Patterns {
    /// What is new or has risen comes first, then errors, then the commonest.
    pub listed: Vec<LinePattern>,
    /// Lines in the range whose patterns are too rare to be listed.
    pub lines_left_out: u64,
    /// Lines with no time, which may or may not lie in the range.
    pub undated_lines: u64,
    /// The time that the sparklines show.
    pub span: (Micros, Micros),
}

/// Counts the patterns of a corpus in rounds. As a [`Pager`](super::Pager), it does no reading itself.
pub(crate) struct PatternCounter {
    corpus: Rc<Corpus>,
    filter: Filter,
    frame: Frame,
    /// The blocks that are still to be read, last first.
    unread: Vec<usize>,
    blocks: usize,
    counts: Counts,
}

impl PatternCounter {
    /// Lines outside the filter's range are counted too, to compare with.
    pub fn new(corpus: Rc<Corpus>, filter: Filter) -> Self {
        let is_wanted = |placed: &PlacedBlock| {
            let origin = corpus.origin(placed);
            let has_headers = !placed.block.extremes.is_empty()
                || placed.block.levels[Level::None as usize + 1..]
                    .iter()
                    .any(|&n| n > 0);
            (origin.is_log || has_headers) && filter.may_hold(origin, &placed.block)
        };
        let ids = (0..corpus.blocks.len()).rev();
        let unread: Vec<usize> = ids.filter(|&id| is_wanted(&corpus.blocks[id])).collect();
        let frame = Frame {
            span: span_of(unread.iter().map(|&id| &corpus.blocks[id])),
            range: filter.range,
        };
        Self {
            corpus,
            filter,
            frame,
            blocks: unread.len(),
            unread,
            counts: Counts::default(),
        }
    }

    pub fn serves(&self, corpus: &Rc<Corpus>, filter: &Filter) -> bool {
        Rc::ptr_eq(&self.corpus, corpus) && self.filter == *filter
    }

    /// The next round's reads. Empty once all is read.
    pub fn plan(&mut self) -> Vec<Job> {
        let mut ids = Vec::new();
        let mut bytes = 0;
        while bytes < ROUND_BYTES
            && let Some(id) = self.unread.pop()
        {
            bytes += self.corpus.blocks[id].size();
            ids.push(id);
        }
        let at_any_time = Filter {
            range: None,
            ..self.filter.clone()
        };
        let want = Want::Patterns(self.frame);
        Job::deal(&self.corpus, ids, &at_any_time, &[], want)
    }

    pub fn learn(&mut self, answers: Vec<Answer>) {
        for answer in answers {
            if let Found::Patterns(counts) = answer.found {
                self.counts.absorb(counts);
            }
        }
    }

    /// In per cent. `None` once all is read.
    pub fn progress(&self) -> Option<usize> {
        if self.unread.is_empty() {
            return None;
        }
        Some(100 - (100 * self.unread.len()).div_ceil(self.blocks))
    }

    pub fn finish(self) -> Patterns {
        let mut lines_left_out = self.counts.lines_left_out;
        let mut listed = merge::merged(self.counts.into_patterns());
        let undated = listed.iter().filter(|pattern| pattern.times.is_none());
        let undated_lines = undated.map(|it| it.count - it.count_in_range).sum();
        listed.retain(|pattern| pattern.count_in_range > 0);
        if let Some(range) = self.frame.range {
            for pattern in &mut listed {
                pattern.trend = trend(pattern, range);
            }
        }
        let severity = |pattern: &LinePattern| pattern.level.clamp(Level::Info, Level::Error);
        listed.sort_unstable_by_key(|pattern| {
            (
                pattern.trend == Trend::Steady,
                Reverse(severity(pattern)),
                pattern.trend != Trend::New,
                Reverse(pattern.count_in_range),
                pattern.sample.citation,
            )
        });
        let mut of_level = [0; Level::COUNT];
        listed.retain(|pattern| {
            let count = &mut of_level[severity(pattern) as usize];
            *count += 1;
            if *count > MOST_OF_A_LEVEL {
                lines_left_out += pattern.count_in_range;
            }
            *count <= MOST_OF_A_LEVEL
        });
        Patterns {
            listed,
            lines_left_out,
            undated_lines,
            span: self.frame.span,
        }
    }
}

/// A pattern is compared with its own lifetime, since a bundle's logs begin at very different times.
fn trend(pattern: &LinePattern, (from, to): (Micros, Micros)) -> Trend {
    let Some((first, last)) = pattern.times else {
        let has_none_outside = pattern.count == pattern.count_in_range;
        return if has_none_outside {
            Trend::New
        } else {
            Trend::Steady
        };
    };
    if first >= from {
        return Trend::New;
    }
    let rate = |lines: u64, length: Micros| lines as f64 / length.max(1) as f64;
    let time_outside = from - first + (last - to).max(0);
    let outside = rate(pattern.count - pattern.count_in_range, time_outside);
    let rise = rate(pattern.count_in_range, to - from) / outside;
    if rise >= RISE && pattern.count_in_range >= FEWEST_TO_RISE {
        Trend::Risen(rise.round() as u32)
    } else {
        Trend::Steady
    }
}

fn span_of<'a>(blocks: impl Iterator<Item = &'a PlacedBlock>) -> (Micros, Micros) {
    let timed = blocks.filter(|placed| placed.span.0 != Cursor::UNTIMED);
    let mut timed: Vec<&PlacedBlock> = timed.collect();
    timed.sort_unstable_by_key(|placed| placed.span.0);
    let lines = |placed: &PlacedBlock| u64::from(placed.block.lines);
    let strays = timed.iter().map(|placed| lines(placed)).sum::<u64>() / STRAY_LINES;
    let mut passed = 0;
    let first = timed.iter().find(|placed| {
        passed += lines(placed);
        passed > strays
    });
    let last = timed.iter().map(|placed| placed.span.1).max();
    first
        .map(|placed| placed.span.0)
        .zip(last)
        .unwrap_or_default()
}
