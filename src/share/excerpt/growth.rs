//! The first stage of the search: adds lines around the findings that the reader does not yet see as the sender does.

use std::io;

use rustc_hash::FxHashSet;

use super::candidates;
use super::search::{Faults, Search, Tried};
use super::trial::{Selection, Trials};
use crate::model::Name;
use crate::share::comparison::Comparison;
use crate::share::line_reader::LineId;
use crate::share::original::Clock;

/// An excerpt that has all wanted findings grows only to this size to get the rest right too.
const MOST_BYTES_FOR_DETAILS: usize = 400 << 10;
/// Turns a limit in bytes into one in lines, before the lines are read.
const SHORT_LINE_BYTES: usize = 16;

/// A set of lines to add.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Addition {
    /// The landmark after each line of evidence: a log's last line shows that it went on.
    Ends,
    /// The rest of each object that one of the latest lines is part of.
    WholeObjects,
    /// The evidence of the report's rows about the subjects.
    SubjectsRows,
    /// Each line, in any source, that the engine took something about a subject from.
    SubjectsObserved,
    /// The lines that the engine took anything from, near the evidence.
    ObservedNearby,
    /// The same, in all of the evidence's sources.
    SourcesObserved,
    /// The lines that repeat a line of evidence, apart from their numbers. The engine only counts those.
    Repeats,
    WholeSources,
    AllRows,
    AllObserved,
    /// So many lines before and after each line of evidence.
    AroundEvidence(u32),
    Everything,
}

/// From the closest to the findings outwards. Objects are completed after each step that may have brought new ones.
const GROWTH: [Addition; 16] = [
    Addition::Ends,
    Addition::WholeObjects,
    Addition::SubjectsRows,
    Addition::WholeObjects,
    Addition::SubjectsObserved,
    Addition::WholeObjects,
    Addition::ObservedNearby,
    Addition::WholeObjects,
    Addition::Repeats,
    Addition::SourcesObserved,
    Addition::WholeObjects,
    Addition::WholeSources,
    Addition::AllRows,
    Addition::AllObserved,
    Addition::WholeObjects,
    Addition::Everything,
];

/// What lines are added around.
pub(super) struct Focus {
    evidence: Selection,
    subjects: FxHashSet<Name>,
    /// The lines that the step before brought.
    pub latest: Selection,
}

impl Focus {
    pub fn on(positions: &[usize], trials: &Trials) -> Self {
        let mut focus = Self {
            evidence: Selection::new(),
            subjects: FxHashSet::default(),
            latest: Selection::new(),
        };
        for &position in positions {
            focus.evidence.extend(trials.evidence_of(position));
            let finding = &trials.original.tables.findings[position];
            focus.subjects.extend(finding.subjects.iter().cloned());
        }
        focus
    }
}

impl Addition {
    /// None at all, where they would clearly come to more than `most_bytes`.
    pub fn lines(
        self,
        focus: &Focus,
        trials: &mut Trials,
        most_bytes: usize,
    ) -> io::Result<Vec<LineId>> {
        let original = trials.original;
        let tables = original.tables;
        let most_lines = most_bytes / SHORT_LINE_BYTES;
        let with_ends = |mut lines: Vec<LineId>| {
            lines.extend(candidates::next_landmarks(original, &lines));
            lines
        };
        let sources = candidates::sources_of(&focus.evidence);
        let all_sources = || original.ids().collect::<Vec<_>>();
        let is_small = original.size() <= most_bytes as u64 * Self::LARGEST_INPUT_FOR_ALL;
        Ok(match self {
            Self::Ends => with_ends(focus.evidence.iter().copied().collect()),
            Self::WholeObjects => {
                whole_objects(&(&focus.evidence | &focus.latest), trials, most_lines)?
            }
            Self::SubjectsRows => with_ends(candidates::of_rows_about(tables, &focus.subjects)),
            Self::SubjectsObserved => candidates::observed_about(original, &focus.subjects),
            Self::ObservedNearby => candidates::observed_near(original, &focus.evidence),
            Self::SourcesObserved => candidates::observed_in(original, &sources),
            Self::Repeats => trials.outline.repeats(&focus.evidence)?,
            Self::WholeSources => candidates::every_line(original, &sources, most_bytes),
            Self::AllRows if is_small => with_ends(candidates::of_all_rows(tables)),
            Self::AllObserved if is_small => candidates::observed_in(original, &all_sources()),
            Self::AllRows | Self::AllObserved => Vec::new(),
            Self::AroundEvidence(reach) => candidates::around(&focus.evidence, reach),
            Self::Everything => candidates::every_line(original, &all_sources(), most_bytes),
        })
    }

    /// Lines from all over an input are only looked for if it is at most so many times as large as the excerpt
    /// may be. Each line costs the reading of its whole block.
    const LARGEST_INPUT_FOR_ALL: u64 = 4;
}

fn whole_objects(
    around: &Selection,
    trials: &mut Trials,
    most_lines: usize,
) -> io::Result<Vec<LineId>> {
    let mut lines: Vec<LineId> = Vec::new();
    for &line in around {
        if lines.len() >= most_lines {
            return Ok(Vec::new());
        }
        let is_in_last_object = lines.last().is_some_and(|&last| line <= last);
        if !is_in_last_object {
            let object = trials.outline.object_around(line)?;
            lines.extend(object.map(|number| line.with_number(number)));
        }
    }
    Ok(lines)
}

impl<'s, 'a> Search<'s, 'a> {
    /// Adds lines until the `wanted` findings are the same in every detail, or no more can be added. Those that
    /// still differ are wanted no longer. `None` if no selection gave a report.
    pub fn grown(
        trials: &'s mut Trials<'a>,
        wanted: Vec<usize>,
        most_bytes: usize,
    ) -> io::Result<Option<Self>> {
        let mut focus = Focus::on(&wanted, trials);
        let mut first = Vec::from_iter(focus.evidence.iter().copied());
        if first.is_empty() {
            first = candidates::beginning(trials.original);
        }
        let mut lines = trials
            .extended(&Selection::new(), first, most_bytes)?
            .unwrap_or_default();
        let mut search = Self {
            trials,
            wanted,
            clock: Clock::Pinned,
            best: Tried {
                lines: Selection::new(),
                comparison: Comparison::default(),
            },
        };
        let mut least_faults = None;
        let mut additions = GROWTH.into_iter();
        loop {
            if let Some(tried) = search.try_lines(lines.clone()) {
                focus = Focus {
                    latest: focus.latest,
                    ..search.focus_on_faults(&tried.comparison)
                };
                let faults = search.faults(&tried.comparison);
                if least_faults.is_none_or(|least| faults < least) {
                    least_faults = Some(faults);
                    search.best = tried;
                }
            }
            let room = match least_faults {
                Some(faults) if faults == Faults::default() => break,
                Some(Faults { missing: 0, .. }) => most_bytes.min(MOST_BYTES_FOR_DETAILS),
                _ => most_bytes,
            };
            let Some(more) = next_growth(&mut additions, &lines, &mut focus, search.trials, room)?
            else {
                break;
            };
            lines = more;
        }
        if least_faults.is_none() {
            return Ok(None);
        }
        let kept = &search.best.comparison.kept;
        search.wanted.retain(|position| kept.contains_key(position));
        Ok(Some(search))
    }

    fn focus_on_faults(&self, comparison: &Comparison) -> Focus {
        let mut faulty = self.changed_stories(comparison).concat();
        for &position in &self.wanted {
            let kept = comparison.kept.get(&position);
            if kept.is_none_or(|kept| kept.changed_details > 0) {
                faulty.push(position);
            }
        }
        if comparison.invented > 0 && faulty.is_empty() {
            faulty.clone_from(&self.wanted);
        }
        let mut focus = Focus::on(&faulty, self.trials);
        // Their other rows may hold the recovery that was cut.
        focus
            .subjects
            .extend(comparison.falsely_blamed.iter().cloned());
        focus
    }
}

/// `lines` with the first of `additions` that brings more, and fits in `most_bytes`.
fn next_growth(
    additions: &mut dyn Iterator<Item = Addition>,
    lines: &Selection,
    focus: &mut Focus,
    trials: &mut Trials,
    most_bytes: usize,
) -> io::Result<Option<Selection>> {
    for addition in additions {
        let added = addition.lines(focus, trials, most_bytes)?;
        focus.latest.clear();
        if let Some(more) = trials.extended(lines, added.clone(), most_bytes)? {
            focus.latest.extend(added);
            if more.len() > lines.len() {
                return Ok(Some(more));
            }
        }
    }
    Ok(None)
}
