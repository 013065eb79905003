//! Turns the text of one block into its hits, as a count or as rows.

use std::ops::Range;

use memchr::memchr;

use super::corpus::{Origin, PlacedBlock};
use super::entries::{Entries, Entry, is_blank, line_end};
use super::patterns::TemplateReader;
use super::query::{Candidate, Matcher, Query};
use super::row::{Clip, Cursor, LogRow, Role, offset_of_column, starts_character};
use super::view::{Filter, Purpose, Reveal, Scope, Why, overlap};
use crate::model::{Level, Micros, Stamp};
use crate::read::simd::{self, Lanes};
use crate::read::{line, repair};
use crate::source::decode;

/// A row keeps this much of an entry.
const LONGEST_TEXT: usize = 32 * 1024;
/// And this much before the cited column or first hit.
const LEAD_IN: usize = 2 * 1024;
const ESCAPE: u8 = 0x1B;
/// Two entries whose lengths differ by more than this differ in more than their stamps.
const MOST_STAMP_DIFFERENCE: usize = 16;

pub(super) struct Selection<'a> {
    pub text: &'a [u8],
    pub placed: &'a PlacedBlock,
    pub origin: &'a Origin,
    pub query: &'a Query,
    pub filter: &'a Filter,
    pub reveals: &'a [Reveal],
}

/// An entry that is to be shown.
struct Chosen {
    entry: Entry,
    time: Option<Micros>,
    /// Its own time, or the one that it takes from the lines before it.
    sorts_at: Micros,
    role: Role,
}

/// Whether to settle the time of each chosen entry, which a count does not need.
#[derive(Clone, Copy, PartialEq)]
enum Times {
    Wanted,
    /// The times of a chosen entry may then mean nothing.
    Unwanted,
}

impl Selection<'_> {
    pub fn count(&self) -> u32 {
        let mut hits = 0;
        self.choose(Times::Unwanted, |chosen| {
            hits += u32::from(chosen.role == Role::Hit)
        });
        hits
    }

    /// Gives `take` each hit, with its own time or the one that it takes from the lines before it.
    pub fn for_each_hit(&self, take: &mut dyn FnMut(&Entry, Option<Micros>)) {
        self.choose(Times::Wanted, |chosen| {
            let has_time = chosen.sorts_at != Cursor::UNTIMED;
            take(&chosen.entry, has_time.then_some(chosen.sorts_at));
        });
    }

    /// In the order of their lines.
    pub fn rows(&self, purpose: Purpose) -> Vec<LogRow> {
        let mut rows: Vec<LogRow> = Vec::new();
        // The bytes of the last row's entry, if further entries may be folded into that row.
        let mut last_entry: Option<Range<usize>> = None;
        self.choose(Times::Wanted, |chosen| {
            let entry = &chosen.entry;
            if self.is_unfolded(entry) {
                self.unfold(&chosen, purpose, &mut rows);
                last_entry = None;
            } else if purpose == Purpose::Display
                && entry.follows_on
                && let (Some(row), Some(bytes)) = (rows.last_mut(), last_entry.clone())
                && row.role == chosen.role
                && says_the_same(&self.text[bytes], &self.text[entry.bytes.clone()])
            {
                row.lines.end = entry.lines.end;
                row.until = chosen.time;
                row.repeats += 1;
            } else {
                rows.push(self.row(&chosen, purpose));
                last_entry = Some(entry.bytes.clone());
            }
        });
        if !self.filter.narrows() {
            let (before, after) = self.placed.left_out;
            if let Some(first) = rows.first_mut() {
                first.left_out.0 = before;
            }
            if let Some(last) = rows.last_mut() {
                last.left_out.1 = after;
            }
        }
        rows
    }

    /// Whether the user opened the entry's trace, or a finding cites a line of it.
    fn is_unfolded(&self, entry: &Entry) -> bool {
        let trace = entry.lines.start + 1..entry.lines.end;
        self.is_revealed(&entry.lines, Why::Unfolded)
            || (!trace.is_empty() && self.is_revealed(&trace, Why::Cited))
    }

    /// Gives `take` each entry that is a hit, or was asked for.
    fn choose(&self, times: Times, mut take: impl FnMut(Chosen)) {
        let matcher = self.query.matcher(self.origin, &self.placed.block);
        let text = SearchedText::new(self.text, matcher.as_ref());
        // Leaping from clue to clue would miss a word that a colour code splits, and revealed lines.
        let clues = match &matcher {
            Some(matcher) if text.noise != Noise::Colours && self.reveals.is_empty() => {
                matcher.clues()
            }
            _ => &[],
        };
        let (earliest, latest) = self.placed.bounds;
        let cuts_block = |&(start, end): &(Micros, Micros)| earliest < start || end < latest;
        let range = self.filter.range_for(self.origin).filter(cuts_block);
        let needs_times = times == Times::Wanted || range.is_some();
        let mut clock = CarriedTime {
            before: 0,
            time: self.placed.span.0,
        };
        let mut was_last_chosen = true;
        let mut templates = TemplateReader::default();

        for mut entry in Entries::new(
            self.text,
            self.placed.block.first_line,
            &text.lowered,
            clues,
        ) {
            let matches = matcher
                .as_ref()
                .is_some_and(|matcher| text.matches(matcher, &entry))
                && self.is_within(&entry)
                && self.has_pattern(&entry, &mut templates);
            let is_asked_for = self.is_revealed(&entry.lines, Why::Context)
                || self.is_revealed(&entry.lines, Why::Cited);
            let mut time = None;
            let mut sorts_at = earliest;
            if needs_times && (matches || is_asked_for) {
                time = self.settle(entry.lines.start, entry.stamp);
                sorts_at = clock.at(self, &entry, time).clamp(earliest, latest);
            }
            let is_in_range = range.is_none_or(|(start, end)| (start..=end).contains(&sorts_at));
            let role = if matches && is_in_range {
                Role::Hit
            } else if is_asked_for {
                Role::Context
            } else {
                was_last_chosen = false;
                continue;
            };
            entry.follows_on &= was_last_chosen;
            was_last_chosen = true;
            take(Chosen {
                entry,
                time,
                sorts_at,
                role,
            });
        }
    }

    fn is_within(&self, entry: &Entry) -> bool {
        let text = &self.text[entry.bytes.clone()];
        self.filter.within.as_ref().is_none_or(|within| {
            within.holds(self.origin, &self.placed.block, entry.lines.start, text)
        })
    }

    fn has_pattern(&self, entry: &Entry, templates: &mut TemplateReader) -> bool {
        let Some(patterns) = &self.filter.patterns else {
            return true;
        };
        let text = &self.text[entry.bytes.clone()];
        patterns.passes(templates.read(&text[..line_end(text, 0)], self.origin.is_log))
    }

    pub fn settle(&self, line: u32, stamp: Option<Stamp>) -> Option<Micros> {
        Some(self.origin.clock.settle(line, stamp?)?.micros)
    }

    fn is_revealed(&self, lines: &Range<u32>, why: Why) -> bool {
        self.reveals
            .iter()
            .any(|reveal| reveal.why == why && overlap(&reveal.lines, lines))
    }

    fn unfold(&self, chosen: &Chosen, purpose: Purpose, rows: &mut Vec<LogRow>) {
        let mut start = chosen.entry.bytes.start;
        for line in chosen.entry.lines.clone() {
            let end = line_end(&self.text[..chosen.entry.bytes.end], start);
            let entry = Entry {
                bytes: start..end,
                lines: line..line + 1,
                ..chosen.entry
            };
            if line == chosen.entry.lines.start {
                rows.push(self.row(&Chosen { entry, ..*chosen }, purpose));
            } else if !is_blank(&self.text[start..end]) {
                let trace_line = Chosen {
                    entry: Entry {
                        level: Level::None,
                        ..entry
                    },
                    time: None,
                    sorts_at: chosen.sorts_at,
                    role: match chosen.role {
                        Role::Hit => Role::Trace,
                        _ => Role::Context,
                    },
                };
                rows.push(self.row(&trace_line, purpose));
            }
            start = end + 1;
        }
    }

    fn row(&self, chosen: &Chosen, purpose: Purpose) -> LogRow {
        let Entry { bytes, lines, .. } = &chosen.entry;
        let whole = &self.text[bytes.clone()];
        let (text, clip) = if whole.len() > LONGEST_TEXT && purpose == Purpose::Display {
            let start = self.clip_start(&whole[..line_end(whole, 0)], lines.start);
            let columns_before = whole[..start]
                .iter()
                .filter(|byte| starts_character(**byte))
                .count() as u32;
            let end = character_start(whole, start + LONGEST_TEXT);
            (
                &whole[start..end],
                Some(Clip {
                    columns_before,
                    whole_bytes: whole.len() as u64,
                }),
            )
        } else {
            (whole, None)
        };
        let time = if self.filter.scope == Scope::Merged {
            chosen.sorts_at
        } else {
            Cursor::UNTIMED
        };
        LogRow {
            cursor: Cursor {
                time,
                source: self.placed.source,
                line: lines.start,
            },
            lines: lines.clone(),
            time: chosen.time,
            level: chosen.entry.level,
            text: text.to_vec(),
            clip,
            trace_lines: lines.end - lines.start - 1,
            repeats: 1,
            until: None,
            role: chosen.role,
            left_out: (0, 0),
        }
    }

    fn clip_start(&self, text: &[u8], line: u32) -> usize {
        let cited = self.reveals.iter().find_map(|reveal| match reveal.why {
            Why::Column(column) if reveal.lines.contains(&line) => {
                Some(offset_of_column(text, column))
            }
            _ => None,
        });
        let hit = || {
            self.query
                .hits_in(&decode(text))
                .iter()
                .map(|hit| hit.start)
                .min()
        };
        character_start(
            text,
            cited.or_else(hit).unwrap_or(0).saturating_sub(LEAD_IN),
        )
    }
}

/// A block's text, prepared for matching.
struct SearchedText<'a> {
    text: &'a [u8],
    /// Empty if the query looks at no text.
    lowered: Vec<u8>,
    noise: Noise,
}

/// What a block may hold that is not shown, and so must not be matched.
#[derive(Clone, Copy, PartialEq)]
enum Noise {
    None,
    /// Frames such as `│`, which can only be in entries that are not ASCII.
    NonAscii,
    Colours,
}

impl<'a> SearchedText<'a> {
    fn new(text: &'a [u8], matcher: Option<&Matcher>) -> Self {
        if !matcher.is_some_and(Matcher::reads_text) {
            return Self {
                text,
                lowered: Vec::new(),
                noise: Noise::None,
            };
        }
        let is_odd = |bytes: Lanes| bytes.are(ESCAPE) | bytes.are_not_ascii();
        let noise = if simd::find(text, 0, is_odd) >= text.len() {
            Noise::None
        } else if memchr(ESCAPE, text).is_some() {
            Noise::Colours
        } else {
            Noise::NonAscii
        };
        Self {
            text,
            lowered: simd::lowered(text),
            noise,
        }
    }

    fn matches(&self, matcher: &Matcher, entry: &Entry) -> bool {
        let matches = |text: &[u8], lowered: &[u8]| {
            matcher.matches(&Candidate {
                line: entry.lines.start,
                level: entry.level,
                text,
                lowered,
            })
        };
        let text = &self.text[entry.bytes.clone()];
        let needs_cleaning = match self.noise {
            Noise::None => false,
            Noise::NonAscii => !text.is_ascii(),
            Noise::Colours => true,
        };
        if needs_cleaning {
            let text = cleaned(text).into_bytes();
            matches(&text, &text.to_ascii_lowercase())
        } else {
            matches(
                text,
                self.lowered.get(entry.bytes.clone()).unwrap_or_default(),
            )
        }
    }
}

/// Finds the time of the last stamped line before an entry, and never looks at a line twice.
struct CarriedTime {
    /// `time` holds for the text that ends here.
    before: usize,
    time: Micros,
}

impl CarriedTime {
    fn at(&mut self, selection: &Selection<'_>, entry: &Entry, own: Option<Micros>) -> Micros {
        let earlier = || {
            let gap = &selection.text[self.before..entry.bytes.start];
            let numbered = gap
                .rsplit(|&byte| byte == b'\n')
                .zip((0..=entry.lines.start).rev());
            numbered.skip(1).find_map(|(text, line)| {
                selection.settle(line, line::with_head(text, |head| head.stamp)?)
            })
        };
        let has_stamps = !selection.placed.block.extremes.is_empty();
        if let Some(own) = own {
            self.time = own;
        } else if has_stamps && let Some(earlier) = earlier() {
            self.time = earlier;
        }
        self.before = entry.bytes.start;
        self.time
    }
}

/// An entry as it is shown: without colour codes, frames and quote marks.
pub(super) fn cleaned(entry: &[u8]) -> String {
    entry
        .split(|&byte| byte == b'\n')
        .map(repair::clean)
        .collect::<Vec<_>>()
        .join("\n")
}

fn character_start(text: &[u8], offset: usize) -> usize {
    (0..=offset.min(text.len()))
        .rev()
        .find(|&at| text.get(at).is_none_or(|&byte| starts_character(byte)))
        .unwrap_or(0)
}

/// Whether two entries differ in nothing but their times.
fn says_the_same(a: &[u8], b: &[u8]) -> bool {
    let letters = |text| {
        <[u8]>::iter(text)
            .rev()
            .filter(|byte| !byte.is_ascii_digit())
    };
    if a.len().abs_diff(b.len()) > MOST_STAMP_DIFFERENCE
        || a.len() > LONGEST_TEXT
        || !letters(a).eq(letters(b))
    {
        return false;
    }
    let (a, a_trace) = a.split_at(line_end(a, 0));
    let (b, b_trace) = b.split_at(line_end(b, 0));
    let (a, b) = (repair::clean(a), repair::clean(b));
    let alike = |(a, b): (line::Entry<'_>, line::Entry<'_>)| {
        (a.level, a.message, a.fields, a.pod, a.container, a.node)
            == (b.level, b.message, b.fields, b.pod, b.container, b.node)
    };
    a_trace == b_trace
        && (a == b
            || line::parse(a.trim_start())
                .zip(line::parse(b.trim_start()))
                .is_some_and(alike))
}
