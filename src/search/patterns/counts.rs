//! The lines of each template, counted in a worker and added up in any order.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::template::{TemplateId, TemplateReader};
use super::{LinePattern, SPARKLINE_BARS, Sample, Trend};
use crate::model::{Citation, Micros, Place};
use crate::read::{quoted, repair};
use crate::scan::AlikeMessages;
use crate::search::corpus::Origin;
use crate::search::entries::line_end;
use crate::search::select::Selection;

/// Text with random words has as many templates as lines. Further ones are only counted.
const MOST_TEMPLATES: usize = 200_000;
const SAMPLE_BYTES: usize = 320;

/// The times that lines are counted against.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(in crate::search) struct Frame {
    /// Of the sparklines. An earlier line is in the first bar.
    pub span: (Micros, Micros),
    pub range: Option<(Micros, Micros)>,
}

impl Frame {
    fn bar_of(&self, time: Micros) -> usize {
        let (first, last) = self.span;
        let share = time.saturating_sub(first) as f64 / last.saturating_sub(first).max(1) as f64;
        ((share * SPARKLINE_BARS as f64) as usize).min(SPARKLINE_BARS - 1)
    }

    fn has_in_range(&self, time: Option<Micros>, origin: &Origin) -> bool {
        let holds = |(from, to)| time.is_some_and(|time| (from..=to).contains(&time));
        self.range
            .is_none_or(|range| holds(range) || origin.is_undated_within(range))
    }
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub(in crate::search) struct Counts {
    /// A pattern here has no text and no templates yet.
    templates: FxHashMap<TemplateId, (AlikeMessages, LinePattern)>,
    pub(super) lines_left_out: u64,
}

impl Counts {
    pub fn of(selection: &Selection, frame: Frame) -> Self {
        let mut counts = Self::default();
        let mut reader = TemplateReader::default();
        selection.for_each_hit(&mut |entry, time| {
            let text = &selection.text[entry.bytes.clone()];
            let line = &text[..line_end(text, 0)];
            let Some(id) = reader.read(line, selection.origin.is_log) else {
                return;
            };
            let is_in_range = frame.has_in_range(time, selection.origin);
            let sample = || Sample {
                is_outside_range: !is_in_range,
                citation: Citation {
                    source: selection.placed.source,
                    place: Place::line(entry.lines.start),
                },
                text: start_of(line),
            };
            let (messages, pattern) = counts.templates.entry(id).or_insert_with(|| {
                let pattern = LinePattern {
                    text: String::new(),
                    level: entry.level,
                    count: 0,
                    count_in_range: 0,
                    times: None,
                    sparkline: Default::default(),
                    sample: sample(),
                    templates: Vec::new(),
                    trend: Trend::default(),
                };
                (reader.message(), pattern)
            });
            reader.add_to(messages);
            if is_in_range && pattern.sample.is_outside_range {
                pattern.sample = sample();
            }
            pattern.count += 1;
            pattern.count_in_range += u64::from(is_in_range);
            if let Some(time) = time {
                pattern.see(time);
                pattern.sparkline[frame.bar_of(time)] += 1;
            }
        });
        counts
    }

    pub fn absorb(&mut self, other: Self) {
        self.lines_left_out += other.lines_left_out;
        for (id, (messages, pattern)) in other.templates {
            let is_full = self.templates.len() >= MOST_TEMPLATES;
            match self.templates.entry(id) {
                Entry::Occupied(mut known) => {
                    known.get_mut().0.merge(&messages);
                    known.get_mut().1.absorb(pattern);
                }
                Entry::Vacant(_) if is_full => self.lines_left_out += pattern.count_in_range,
                Entry::Vacant(place) => drop(place.insert((messages, pattern))),
            }
        }
    }

    /// One for each template.
    pub(super) fn into_patterns(self) -> Vec<LinePattern> {
        let named = |(id, (messages, pattern)): (_, (AlikeMessages, _))| LinePattern {
            text: quoted::unescape(&messages.to_string()).replace(['\n', '\t'], " "),
            templates: vec![id],
            ..pattern
        };
        self.templates.into_iter().map(named).collect()
    }
}

impl LinePattern {
    fn see(&mut self, time: Micros) {
        let (first, last) = self.times.unwrap_or((time, time));
        self.times = Some((first.min(time), last.max(time)));
    }

    /// Takes in the lines of another, and keeps its own text.
    pub(super) fn absorb(&mut self, other: Self) {
        self.count += other.count;
        self.count_in_range += other.count_in_range;
        if let Some((first, last)) = other.times {
            self.see(first);
            self.see(last);
        }
        for (bar, lines) in self.sparkline.iter_mut().zip(other.sparkline) {
            *bar += lines;
        }
        let order = |sample: &Sample| (sample.is_outside_range, sample.citation);
        if order(&other.sample) < order(&self.sample) {
            self.sample = other.sample;
        }
        self.templates.extend(other.templates);
    }
}

/// No word is cut, since redaction would not know a secret by its half.
fn start_of(line: &[u8]) -> String {
    if line.len() <= SAMPLE_BYTES {
        return repair::clean(line).trim().to_owned();
    }
    let is_gap = |byte: &u8| matches!(byte, b' ' | b',' | b'\t');
    let end = line[..SAMPLE_BYTES].iter().rposition(is_gap).unwrap_or(0);
    format!("{}…", repair::clean(&line[..end]).trim())
}
