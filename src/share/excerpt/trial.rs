//! Tries selections of lines: completes each with what it needs, analyses it and measures its link.

use std::collections::{BTreeMap, BTreeSet};
use std::io;

use rustc_hash::FxHashMap;

use super::candidates;
use super::outline::Outline;
use crate::model::Assumption;
use crate::redact::Passage;
use crate::report::Tables;
use crate::share::comparison::Expected;
use crate::share::draft::Draft;
use crate::share::line_reader::LineId;
use crate::share::original::{Clock, Original};
use crate::share::packer::Packer;

/// The effort of a trial with no text, as bytes analysed.
const EFFORT_PER_TRIAL: usize = 10_000;
/// The effort of making and comparing one finding.
const EFFORT_PER_FINDING: usize = 1_000;
/// The effort of redacting, reading and compiling one cause or mute of a user's.
const EFFORT_PER_ENTRY: usize = 2_000;

/// Shrinking can drop some of the evidence, so there is hope while that is within so many per cent of the limit.
const EVIDENCE_PERCENT: usize = 150;

/// The lines that were chosen. What they need, such as a table's header, is added in the draft.
pub(super) type Selection = BTreeSet<LineId>;

struct KnownLine {
    passage: Passage,
    /// Numbers of lines in the same source.
    needs: Vec<u32>,
}

pub(super) struct Trials<'a> {
    pub outline: Outline<'a>,
    pub original: &'a Original<'a>,
    pub packer: &'a Packer<'a>,
    pub expected: Expected<'a>,
    /// Each line that was read.
    known: FxHashMap<LineId, KnownLine>,
    /// The lines behind the selection and the notes. Every draft has them.
    in_view: Selection,
    effort: usize,
}

impl<'a> Trials<'a> {
    pub fn new(packer: &'a Packer<'a>) -> io::Result<Self> {
        let original = packer.original;
        let mut trials = Self {
            outline: Outline::new(original),
            original,
            packer,
            expected: Expected::new(original.tables),
            known: FxHashMap::default(),
            in_view: Selection::new(),
            effort: 0,
        };
        for line in candidates::in_view(original.tables, packer.options) {
            trials.read(line)?;
            trials.in_view.insert(line);
        }
        Ok(trials)
    }

    /// The lines that the sender's finding at `position` cites or quotes.
    pub fn cited_by(&self, position: usize) -> impl Iterator<Item = LineId> {
        candidates::of_finding(&self.original.tables.findings[position])
    }

    /// The same, and those of the bars behind it.
    pub fn evidence_of(&self, position: usize) -> Vec<LineId> {
        let finding = &self.original.tables.findings[position];
        let bars = self.expected.bars().behind(finding);
        let of_bars = bars.flat_map(|(_, evidence)| candidates::cited(evidence));
        self.cited_by(position).chain(of_bars).collect()
    }

    /// The work done so far, in bytes analysed. Unlike a time, it is the same on every machine.
    pub fn effort(&self) -> usize {
        self.effort
    }

    /// `selection` with those of `lines` that exist, unless they come to more than `most_bytes`.
    pub fn extended(
        &mut self,
        selection: &Selection,
        mut lines: Vec<LineId>,
        most_bytes: usize,
    ) -> io::Result<Option<Selection>> {
        lines.sort();
        lines.dedup();
        let mut selection = selection.clone();
        let mut bytes = self.size(&selection);
        for line in lines {
            self.read(line)?;
            if self.known.contains_key(&line) && selection.insert(line) {
                bytes += self.text(line).len();
            }
            if bytes > most_bytes {
                return Ok(None);
            }
        }
        Ok(Some(selection))
    }

    /// Reads `line`, what it needs, what that needs, and so on.
    fn read(&mut self, line: LineId) -> io::Result<()> {
        let mut pending = vec![line];
        while let Some(line) = pending.pop() {
            if !self.known.contains_key(&line)
                && let Some(passage) = self.outline.reader.passage(line)?
            {
                let needs = self.outline.needs(line)?;
                pending.extend(needs.iter().map(|&number| line.with_number(number)));
                self.known.insert(line, KnownLine { passage, needs });
            }
        }
        Ok(())
    }

    pub fn text(&self, line: LineId) -> &str {
        self.known.get(&line).map_or("", |line| line.passage.text())
    }

    /// In bytes.
    pub fn size<'l>(&self, lines: impl IntoIterator<Item = &'l LineId>) -> usize {
        lines.into_iter().map(|&line| self.text(line).len()).sum()
    }

    /// The selected lines, those in view and all that they need.
    pub fn draft(&self, selection: &Selection, clock: Clock) -> Draft {
        let mut lines = BTreeMap::new();
        let mut pending: Vec<_> = selection.union(&self.in_view).copied().collect();
        while let Some(line) = pending.pop() {
            if let Some(known) = self.known.get(&line)
                && lines.insert(line, &known.passage).is_none()
            {
                pending.extend(known.needs.iter().map(|&number| line.with_number(number)));
            }
        }
        let mut draft = Draft::new(clock);
        for (LineId { source, number }, passage) in lines {
            let room = draft.source(source).room_for(number..number + 1);
            room.extend(passage, 0..passage.text().len());
        }
        draft
    }

    /// The report that the reader of `draft` gets, if any.
    pub fn analyse(&mut self, draft: &Draft) -> Option<Tables> {
        self.effort +=
            EFFORT_PER_TRIAL + draft.size() + EFFORT_PER_ENTRY * self.packer.knowledge_entries();
        let tables = self.packer.analyse(draft)?;
        self.effort += EFFORT_PER_FINDING * tables.findings.len();
        Some(tables)
    }

    /// Of the fragment for `selection`, with no aliases, no pinned clock and nothing withheld.
    pub fn least_length(&self, selection: &Selection) -> usize {
        let draft = self.draft(selection, Clock::FromLines);
        self.packer.length_without_aliases(&draft)
    }

    /// Whether findings with this `evidence` leave hope of a fragment of at most `limit` characters.
    pub fn may_shrink_to(&self, evidence: &Selection, limit: usize) -> bool {
        self.least_length(evidence) <= limit * EVIDENCE_PERCENT / 100
    }

    /// Whether a reader's report assumes no year, zone or moment of capture that the sender's does not.
    pub fn has_senders_assumptions(&self, tables: &Tables) -> bool {
        let is_senders = |assumed: &Assumption| {
            let mut senders = self.original.tables.assumptions.iter();
            senders.any(|it| it.kind == assumed.kind && it.value == assumed.value)
        };
        tables.assumptions.iter().all(is_senders)
    }
}
