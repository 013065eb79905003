//! The state of a search for an excerpt, and its last stages.

use std::io;

use super::Excerpt;
use super::growth::{Addition, Focus};
use super::trial::{Selection, Trials};
use crate::share::bars::Bars;
use crate::share::comparison::Comparison;
use crate::share::draft::Draft;
use crate::share::options::Budget;
use crate::share::original::Clock;

/// Context is not tried if it has more bytes than this for each character of the link.
const CONTEXT_BYTES_PER_CHARACTER: usize = 20;
/// Withholding one finding can change another, by taking it out of a story. That soon comes to rest.
const ROUNDS_OF_WITHHOLDING: usize = 8;

/// What helps a reader most comes first.
const CONTEXT: [Addition; 7] = [
    Addition::AroundEvidence(1),
    Addition::SubjectsRows,
    Addition::AroundEvidence(3),
    Addition::AllRows,
    Addition::AllObserved,
    Addition::WholeObjects,
    Addition::AroundEvidence(30),
];

/// How far a selection of lines is from giving what is wanted. The gravest comes first, and less is better.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Faults {
    pub missing: usize,
    /// Of the stories that are wanted whole, those that are told otherwise.
    pub changed_stories: usize,
    pub invented: usize,
    pub changed_details: usize,
}

/// A selection that has been analysed.
#[derive(Clone)]
pub(super) struct Tried {
    pub lines: Selection,
    pub comparison: Comparison,
}

pub(super) struct Search<'s, 'a> {
    pub trials: &'s mut Trials<'a>,
    /// Positions in the sender's findings, the most important first.
    pub wanted: Vec<usize>,
    pub clock: Clock,
    pub best: Tried,
}

impl Search<'_, '_> {
    pub fn faults(&self, comparison: &Comparison) -> Faults {
        let mut faults = Faults {
            invented: comparison.invented,
            changed_stories: self.changed_stories(comparison).len(),
            ..Faults::default()
        };
        for position in &self.wanted {
            match comparison.kept.get(position) {
                Some(kept) => faults.changed_details += kept.changed_details,
                None => faults.missing += 1,
            }
        }
        faults
    }

    /// The findings of each story that is wanted whole, and that the reader is told otherwise.
    pub fn changed_stories(&self, comparison: &Comparison) -> Vec<&[usize]> {
        let mut changed = Vec::new();
        for story in &self.trials.original.tables.stories {
            let headline = comparison.kept.get(&story.headline);
            if headline.is_some_and(|kept| !kept.has_same_story)
                && story.findings.iter().all(|it| self.wanted.contains(it))
            {
                changed.push(story.findings.as_slice());
            }
        }
        changed
    }

    /// `None` if the lines give no report.
    pub fn try_lines(&mut self, lines: Selection) -> Option<Tried> {
        let tables = self
            .trials
            .analyse(&self.trials.draft(&lines, self.clock))?;
        let comparison = self.trials.expected.compare(&tables);
        Some(Tried { lines, comparison })
    }

    pub fn draft(&self, tried: &Tried) -> Draft {
        let mut draft = self.trials.draft(&tried.lines, self.clock);
        draft.withhold(&tried.comparison.differences, self.trials.original);
        draft
    }

    pub fn fits(&self, tried: &Tried, length: usize) -> bool {
        self.trials.packer.fits(&self.draft(tried), length)
    }

    /// Leaves the clock to the lines, if they settle it alike. The link is then shorter, and older copies open it.
    pub fn unpin_if_as_good(&mut self) {
        let mut analyse = |clock| {
            self.trials
                .analyse(&self.trials.draft(&self.best.lines, clock))
        };
        let (Some(pinned), Some(unpinned)) = (analyse(Clock::Pinned), analyse(Clock::FromLines))
        else {
            return;
        };
        let comparison = self.trials.expected.compare(&unpinned);
        if self.faults(&comparison) <= self.faults(&self.best.comparison)
            && Bars::of(&unpinned).are_same(&Bars::of(&pinned))
            && self.trials.has_senders_assumptions(&unpinned)
        {
            self.clock = Clock::FromLines;
            self.best.comparison = comparison;
        }
    }

    /// Adds what context fits in the length that the budget aims for.
    pub fn add_context(&mut self, budget: Budget) -> io::Result<()> {
        if !self.fits(&self.best, budget.aim) {
            return Ok(());
        }
        let most_bytes = budget
            .most_bytes
            .min(budget.aim * CONTEXT_BYTES_PER_CHARACTER);
        let mut focus = Focus::on(&self.wanted, self.trials);
        for addition in CONTEXT {
            focus.latest.clone_from(&self.best.lines);
            let added = addition.lines(&focus, self.trials, most_bytes)?;
            if let Some(lines) = self.trials.extended(&self.best.lines, added, most_bytes)?
                && lines.len() > self.best.lines.len()
                && self.trials.least_length(&lines) <= budget.aim
                && let Some(tried) = self.try_lines(lines)
                && self.faults(&tried.comparison) <= self.faults(&self.best.comparison)
                && self.fits(&tried, budget.aim)
            {
                self.best = tried;
            }
        }
        Ok(())
    }

    /// Withholds until the reader sees nothing that differs. `asked` are the findings that were wanted at first.
    pub fn finish(self, asked: &[usize]) -> Option<Excerpt> {
        let mut draft = self.draft(&self.best);
        for _ in 0..ROUNDS_OF_WITHHOLDING {
            let tables = self.trials.analyse(&draft)?;
            let comparison = self.trials.expected.compare(&tables);
            if comparison.differences.is_empty() {
                let is_kept = |position: &usize| comparison.kept.contains_key(position);
                let (kept, lost) = asked.iter().copied().partition(is_kept);
                return Some(Excerpt {
                    length: self.trials.packer.length(&draft),
                    draft,
                    tables,
                    kept,
                    lost,
                });
            }
            draft.withhold(&comparison.differences, self.trials.original);
        }
        None
    }
}
