//! The second stage of the search: drops lines, for as long as the wanted findings stay the same.

use std::cmp::Reverse;
use std::io;

use rustc_hash::FxHashMap;

use super::outline;
use super::search::{Faults, Search};
use super::trial::Selection;
use crate::share::line_reader::LineId;
use crate::share::options::Budget;

/// The bytes that each call of [`Search::shrink`] may analyse. This bounds how long the sender waits.
const SHRINKING_EFFORT: usize = 12 << 20;
/// Each round of shrinking tries batches of a third the size.
const BATCH_DIVISOR: usize = 3;

/// What may be given up for a shorter link. The wanted findings and their stories always stay as they are.
#[derive(Clone, Copy, PartialEq)]
enum MayLose {
    Nothing,
    /// A fact, a step or a last line. Findings that the cut invents are then withheld.
    Details,
    /// Also lines that the findings cite.
    DetailsAndEvidence,
}

impl MayLose {
    fn allows(self, before: Faults, after: Faults) -> bool {
        let keeps_details =
            after.invented <= before.invented && after.changed_details <= before.changed_details;
        after.missing == 0
            && after.changed_stories <= before.changed_stories
            && (keeps_details || self != Self::Nothing)
    }
}

/// Which lines are tried together.
#[derive(Clone, Copy)]
enum Grouping {
    BySource,
    /// Such as one item of a list. Growth brings in the neighbours of the objects that matter.
    ByObject,
    /// Such as all lines with the key `image`.
    ByShape,
    Singly,
}

/// When one call of [`Search::shrink`] is over.
#[derive(Clone, Copy)]
struct Goal {
    length: usize,
    effort: usize,
    may_lose: MayLose,
}

#[derive(PartialEq)]
enum Shrinking {
    /// The link fits, or the effort is spent.
    Over,
    GoesOn,
}

impl Search<'_, '_> {
    pub fn shrink_within(&mut self, budget: Budget) -> io::Result<()> {
        self.shrink(budget.aim, MayLose::Nothing)?;
        let Some(limit) = budget.limit else {
            return Ok(());
        };
        let in_every_detail = self.best.clone();
        self.shrink(limit, MayLose::Details)?;
        self.shrink(limit, MayLose::DetailsAndEvidence)?;
        // A link that is too long for chat either way may as well say everything.
        if !self.fits(&self.best, limit) {
            self.best = in_every_detail;
        }
        Ok(())
    }

    /// The lines that the wanted findings cite or quote.
    fn cited(&self) -> Selection {
        let wanted = self.wanted.iter();
        wanted.flat_map(|&it| self.trials.cited_by(it)).collect()
    }

    /// Drops lines until the fragment is no longer than `length`.
    fn shrink(&mut self, length: usize, may_lose: MayLose) -> io::Result<()> {
        if self.fits(&self.best, length) {
            return Ok(());
        }
        let goal = Goal {
            length,
            effort: self.trials.effort() + SHRINKING_EFFORT,
            may_lose,
        };
        let spared = match may_lose {
            MayLose::Nothing | MayLose::Details => self.cited(),
            MayLose::DetailsAndEvidence => Selection::new(),
        };
        for grouping in [
            Grouping::BySource,
            Grouping::ByObject,
            Grouping::ByShape,
            Grouping::Singly,
        ] {
            let lines = self.best.lines.difference(&spared).copied().collect();
            let groups = self.grouped(lines, grouping)?;
            if self.drop_groups(groups, goal) == Shrinking::Over {
                break;
            }
        }
        Ok(())
    }

    /// Tries to do without all `groups` at once, and then without ever smaller batches of those that are left.
    fn drop_groups(&mut self, mut groups: Vec<Vec<LineId>>, goal: Goal) -> Shrinking {
        let mut batch_size = groups.len();
        while !groups.is_empty() {
            let mut kept = Vec::new();
            for batch in groups.chunks(batch_size) {
                if self.trials.effort() > goal.effort {
                    return Shrinking::Over;
                }
                let mut fewer = self.best.lines.clone();
                for line in batch.iter().flatten() {
                    fewer.remove(line);
                }
                if !self.adopt_if_as_good(fewer, goal.may_lose) {
                    kept.extend_from_slice(batch);
                } else if self.fits(&self.best, goal.length) {
                    return Shrinking::Over;
                }
            }
            if batch_size == 1 {
                break;
            }
            groups = kept;
            batch_size = batch_size.div_ceil(BATCH_DIVISOR);
        }
        Shrinking::GoesOn
    }

    /// Single lines stay in order, so that a batch of them is mostly one object. Of other groups, the one with
    /// the most text comes first.
    fn grouped(&mut self, lines: Vec<LineId>, grouping: Grouping) -> io::Result<Vec<Vec<LineId>>> {
        let mut groups: Vec<Vec<LineId>> = match grouping {
            Grouping::Singly => return Ok(lines.into_iter().map(|line| vec![line]).collect()),
            Grouping::ByObject => self.objects_without_evidence(&lines)?,
            Grouping::BySource => {
                let sources = lines.chunk_by(|a, b| a.source == b.source);
                sources.map(<[_]>::to_vec).collect()
            }
            Grouping::ByShape => {
                let mut shapes = FxHashMap::<_, Vec<_>>::default();
                for line in lines {
                    let shape = outline::shape(self.trials.text(line));
                    shapes.entry(shape).or_default().push(line);
                }
                shapes.into_values().collect()
            }
        };
        groups.sort_by_cached_key(|group| (Reverse(self.trials.size(group)), group[0]));
        Ok(groups)
    }

    /// `lines` by object, but for those that are in none, or in one that has evidence of a wanted finding.
    fn objects_without_evidence(&mut self, mut lines: &[LineId]) -> io::Result<Vec<Vec<LineId>>> {
        let wanted = self.wanted.iter();
        let evidence: Selection = wanted.flat_map(|&it| self.trials.evidence_of(it)).collect();
        let mut objects = Vec::new();
        while let Some(&first) = lines.first() {
            let numbers = self.trials.outline.object_around(first)?;
            let end = first.with_number(numbers.end.max(first.number + 1));
            let (object, rest) = lines.split_at(lines.partition_point(|&line| line < end));
            let mut evidence_in_it = evidence.range(first.with_number(numbers.start)..end);
            if object.len() > 1 && evidence_in_it.next().is_none() {
                objects.push(object.to_vec());
            }
            lines = rest;
        }
        Ok(objects)
    }

    /// Returns whether `lines` took the place of the best so far.
    fn adopt_if_as_good(&mut self, lines: Selection, may_lose: MayLose) -> bool {
        let Some(tried) = self.try_lines(lines) else {
            return false;
        };
        let before = self.faults(&self.best.comparison);
        if !may_lose.allows(before, self.faults(&tried.comparison)) {
            return false;
        }
        self.best = tried;
        true
    }
}
