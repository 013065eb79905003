//! Finds few lines that give the same findings as the whole input.
//!
//! Cutting can lose a finding, can change one, and can invent one by dropping a recovery. So no rule of thumb is
//! trusted, and each selection of lines is analysed afresh. The whole input never is. The search has four stages:
//!
//! 1. **Grow** from the wanted findings' evidence until the analysis agrees with that of the whole.
//! 2. **Shrink** until the link is short enough, for as long as it still agrees.
//! 3. **Add context** in what room is left.
//! 4. **Withhold** whatever else the lines give that the sender did not see so.

mod candidates;
mod growth;
mod outline;
mod search;
mod shrinking;
mod trial;

use std::io;

use self::search::Search;
use self::trial::{Selection, Trials};
use super::draft::Draft;
use super::options::{Budget, Pick, ShareOptions};
use super::packer::Packer;
use crate::model::Story;
use crate::report::Tables;

/// How many sets of a story's findings are tried for one that fits.
const ATTEMPTS_AT_STORY: usize = 4;

pub(super) struct Excerpt {
    pub draft: Draft,
    /// What its reader finds, before redaction.
    pub tables: Tables,
    /// The positions of the wanted findings that it has, the most important first.
    kept: Vec<usize>,
    /// The positions of the findings that were asked for, and that it lacks.
    pub lost: Vec<usize>,
    /// Of its fragment.
    length: usize,
}

/// Whether the evidence of all findings is too much to search an excerpt for.
pub(super) fn has_too_much_evidence(tables: &Tables, budget: Budget) -> bool {
    let mut lines = Selection::new();
    for finding in &tables.findings {
        lines.extend(candidates::of_finding(finding));
        if lines.len() > budget.evidence_lines {
            return true;
        }
    }
    false
}

/// Whether the sender is looking at a story that is not picked.
pub(super) fn is_other_story_selected(tables: &Tables, options: &ShareOptions) -> bool {
    let selection = options.view.selection.as_ref();
    let Some(selected) = selection.and_then(|target| candidates::story_of(tables, target)) else {
        return false;
    };
    match &options.picked {
        Pick::Everything => false,
        Pick::Story(position) => tables.stories.get(*position) != Some(selected),
        Pick::Findings(positions) => !selected.findings.iter().any(|it| positions.contains(it)),
    }
}

/// `None` if no lines that are few enough give a report.
pub(super) fn find(packer: &Packer, budget: Budget) -> io::Result<Option<Excerpt>> {
    let tables = packer.original.tables;
    let trials = &mut Trials::new(packer)?;
    let wanted = match &packer.options.picked {
        Pick::Story(position) => return of_story(trials, tables.stories.get(*position), budget),
        Pick::Findings(positions) => {
            let is_finding = |position: &usize| *position < tables.findings.len();
            positions.iter().copied().filter(is_finding).collect()
        }
        Pick::Everything if !has_too_much_evidence(tables, budget) => {
            (0..tables.findings.len()).collect()
        }
        Pick::Everything if budget.limit.is_some() => {
            let selected = packer.options.view.selection.as_ref();
            let story = selected.and_then(|target| candidates::story_of(tables, target));
            return of_story(trials, story.or(tables.stories.first()), budget);
        }
        Pick::Everything => most_pressing(tables, budget.evidence_lines),
    };
    of_findings(trials, wanted, budget)
}

fn of_findings(
    trials: &mut Trials,
    wanted: Vec<usize>,
    budget: Budget,
) -> io::Result<Option<Excerpt>> {
    let Some(mut search) = Search::grown(trials, wanted.clone(), budget.most_bytes)? else {
        return Ok(None);
    };
    search.shrink_within(budget)?;
    search.unpin_if_as_good();
    search.add_context(budget)?;
    Ok(search.finish(&wanted))
}

/// As many of a story's findings as fit in chat. It is longer only if none of them does.
fn of_story(
    trials: &mut Trials,
    story: Option<&Story>,
    budget: Budget,
) -> io::Result<Option<Excerpt>> {
    let all = story.map(headline_first).unwrap_or_default();
    let Some(limit) = budget.limit else {
        return of_findings(trials, all, budget);
    };
    let mut candidates = all.clone();
    let mut wanted = affordable(trials, &candidates, limit, budget)?;
    let mut best = None;
    for _ in 0..ATTEMPTS_AT_STORY {
        let excerpt = of_findings(trials, wanted.clone(), budget)?;
        let mut kept = excerpt
            .as_ref()
            .map(|it| it.kept.clone())
            .unwrap_or_default();
        let length = excerpt.as_ref().map_or(usize::MAX, |it| it.length);
        if !kept.is_empty() && length <= limit {
            best = excerpt;
            break;
        }
        if best
            .as_ref()
            .is_none_or(|best: &Excerpt| best.kept.is_empty())
        {
            best = excerpt.or(best);
        }
        if kept.len() > 1 {
            // Findings share lines, so the length falls more slowly than their number.
            kept.truncate((kept.len() * limit / length * 2 / 3).max(1));
            wanted = kept;
        } else {
            candidates.retain(|position| !wanted.contains(position));
            if candidates.is_empty() {
                break;
            }
            wanted = affordable(trials, &candidates, limit, budget)?;
        }
    }
    if let Some(excerpt) = &mut best {
        excerpt.lost = all;
        excerpt
            .lost
            .retain(|position| !excerpt.kept.contains(position));
    }
    Ok(best)
}

fn headline_first(story: &Story) -> Vec<usize> {
    let mut positions = story.findings.clone();
    positions.sort_by_key(|&position| position != story.headline);
    positions
}

/// Those of `candidates`, in order, whose evidence together leaves hope of a link within `limit`. At least one.
fn affordable(
    trials: &mut Trials,
    candidates: &[usize],
    limit: usize,
    budget: Budget,
) -> io::Result<Vec<usize>> {
    /// Each look reads lines. After so many findings in a row that do not fit, the link is taken to be full.
    const MOST_MISSES: usize = 8;
    let mut chosen = Vec::new();
    let mut lines = Selection::new();
    let mut misses = 0;
    for &position in candidates {
        let proof = candidates::proof_of(&trials.original.tables.findings[position]).collect();
        match trials.extended(&lines, proof, budget.most_bytes)? {
            Some(more) if trials.may_shrink_to(&more, limit) => {
                chosen.push(position);
                lines = more;
                misses = 0;
            }
            _ if misses == MOST_MISSES => break,
            _ => misses += 1,
        }
    }
    if chosen.is_empty() {
        chosen.extend(candidates.first());
    }
    Ok(chosen)
}

/// The findings of the first stories, up to `most_lines` of evidence.
fn most_pressing(tables: &Tables, most_lines: usize) -> Vec<usize> {
    let mut wanted = Vec::new();
    let mut lines = 0;
    for position in tables.stories.iter().flat_map(headline_first) {
        lines += candidates::of_finding(&tables.findings[position]).count();
        if lines > most_lines {
            break;
        }
        wanted.push(position);
    }
    wanted
}
