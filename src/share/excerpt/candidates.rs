//! Sets of lines that an excerpt may need. They can have repeats, and numbers that no line has.

use rustc_hash::FxHashSet;

use super::trial::Selection;
use crate::model::{Evidence, Finding, Name, SourceId, Story, Target};
use crate::report::Tables;
use crate::share::line_reader::LineId;
use crate::share::options::ShareOptions;
use crate::share::original::Original;

/// How many observed lines on each side of a line count as near it.
const NEAR: usize = 8;
/// How many lines stand for an input that has no findings.
const BEGINNING: u32 = 20;

pub(super) fn cited(evidence: &Evidence) -> impl Iterator<Item = LineId> {
    evidence.citations().iter().copied().map(LineId::from)
}

/// The lines behind what is selected or carries a note.
pub(super) fn in_view(tables: &Tables, options: &ShareOptions) -> Vec<LineId> {
    let mut citations = options.cited.clone();
    let noted = options
        .view
        .notes
        .iter()
        .filter_map(|note| note.on.as_ref());
    for target in noted.chain(&options.view.selection) {
        if let Target::Line { source, line } = target {
            citations.extend(tables.citation(source, *line));
        }
    }
    citations.into_iter().map(LineId::from).collect()
}

pub(super) fn of_finding(finding: &Finding) -> impl Iterator<Item = LineId> {
    let last_lines = finding.last_lines.iter();
    proof_of(finding).chain(last_lines.map(|line| LineId::from(line.citation)))
}

/// Without its log's last lines, which can be long, and which a link can do without.
pub(super) fn proof_of(finding: &Finding) -> impl Iterator<Item = LineId> {
    let of_steps = finding.steps.iter().flat_map(|step| cited(&step.evidence));
    of_steps.chain(cited(&finding.evidence))
}

/// The story that `target` is, or is a finding of.
pub(super) fn story_of<'t>(tables: &'t Tables, target: &Target) -> Option<&'t Story> {
    let (Target::Story { rule, subjects } | Target::Finding { rule, subjects }) = target else {
        return None;
    };
    let mut findings = tables.findings.iter();
    let position = findings.position(|it| it.rule == *rule && it.subjects == *subjects)?;
    let mut stories = tables.stories.iter();
    stories.find(|story| story.findings.contains(&position))
}

/// The first lines of the first source that was understood.
pub(super) fn beginning(original: &Original) -> Vec<LineId> {
    for source in original.ids() {
        let scanned = original.scanned(source);
        if let Some(block) = scanned.index.first()
            && !scanned.source.formats.is_empty()
        {
            let numbers = block.first_line..block.first_line + BEGINNING;
            return numbers.map(|number| LineId { source, number }).collect();
        }
    }
    Vec::new()
}

/// The evidence of every row and finding that names one of `subjects`.
pub(super) fn of_rows_about(tables: &Tables, subjects: &FxHashSet<Name>) -> Vec<LineId> {
    let mut lines = Vec::new();
    for (names, evidence) in rows(tables) {
        if names.into_iter().any(|name| subjects.contains(name)) {
            lines.extend(cited(evidence));
        }
    }
    lines
}

pub(super) fn of_all_rows(tables: &Tables) -> Vec<LineId> {
    let rows = rows(tables).into_iter();
    rows.flat_map(|(_, evidence)| cited(evidence)).collect()
}

/// For each row of the report, the names that it is about and its evidence.
fn rows(tables: &Tables) -> Vec<(Vec<&Name>, &Evidence)> {
    let mut rows = Vec::new();
    for leader in &tables.leaders {
        let mut names = vec![&leader.lock_label, &leader.identity];
        names.extend(&leader.pod);
        rows.push((names, &leader.evidence));
    }
    for pod in &tables.pods {
        rows.push((vec![&pod.name], &pod.evidence));
    }
    for run in &tables.runs {
        rows.push((vec![&run.owner], &run.evidence));
    }
    for probe in &tables.probes {
        rows.push((probe.pod.iter().collect(), &probe.evidence));
    }
    for condition in &tables.conditions {
        rows.push((condition.object.name.iter().collect(), &condition.evidence));
    }
    for mark in &tables.marks {
        rows.push((mark.object.name.iter().collect(), &mark.evidence));
    }
    let muted = tables.muted.iter().map(|muted| &muted.finding);
    for finding in tables.findings.iter().chain(muted) {
        rows.push((finding.subjects.iter().collect(), &finding.evidence));
    }
    for leftover in tables.other_warnings.iter().chain(&tables.common_errors) {
        rows.push((Vec::new(), &leftover.evidence));
    }
    rows
}

/// The landmark after each of `lines`.
pub(super) fn next_landmarks(original: &Original, lines: &[LineId]) -> Vec<LineId> {
    let next_landmark = |line: &LineId| {
        let landmarks = &original.scanned(line.source).landmarks;
        let next = landmarks.partition_point(|&landmark| landmark <= line.number);
        Some(line.with_number(*landmarks.get(next)?))
    };
    lines.iter().filter_map(next_landmark).collect()
}

pub(super) fn sources_of(selection: &Selection) -> Vec<SourceId> {
    let mut sources: Vec<_> = selection.iter().map(|line| line.source).collect();
    sources.dedup();
    sources
}

pub(super) fn observed_in(original: &Original, sources: &[SourceId]) -> Vec<LineId> {
    let sources = sources.iter();
    sources
        .flat_map(|&source| observed(original, source))
        .collect()
}

pub(super) fn observed_about(original: &Original, subjects: &FxHashSet<Name>) -> Vec<LineId> {
    let mut lines = Vec::new();
    for source in original.ids() {
        for observation in &original.scanned(source).observations {
            let name = observation.fact.object().and_then(|it| it.name.as_ref());
            if name.is_some_and(|name| subjects.contains(name)) {
                let number = observation.place.line;
                lines.push(LineId { source, number });
            }
        }
    }
    lines
}

pub(super) fn observed_near(original: &Original, selection: &Selection) -> Vec<LineId> {
    let mut lines = Vec::new();
    for source in sources_of(selection) {
        let observed = observed(original, source);
        let first = LineId { source, number: 0 };
        for line in selection.range(first..=first.with_number(u32::MAX)) {
            let position = observed.partition_point(|other| other < line);
            let end = observed.len().min(position + NEAR + 1);
            lines.extend(&observed[position.saturating_sub(NEAR)..end]);
        }
    }
    lines
}

/// The lines of `source` that the engine took anything from, in order.
fn observed(original: &Original, source: SourceId) -> Vec<LineId> {
    let scanned = original.scanned(source);
    let mut numbers: Vec<_> = scanned
        .observations
        .iter()
        .map(|it| it.place.line)
        .collect();
    numbers.extend(&scanned.landmarks);
    numbers.sort();
    numbers.dedup();
    numbers
        .into_iter()
        .map(|number| LineId { source, number })
        .collect()
}

/// Each selected line, with `reach` lines before it and after it.
pub(super) fn around(selection: &Selection, reach: u32) -> Vec<LineId> {
    let mut lines = Vec::new();
    for line in selection {
        let numbers = line.number.saturating_sub(reach)..=line.number + reach;
        lines.extend(numbers.map(|number| line.with_number(number)));
    }
    lines
}

/// None if `sources` have more than `most_bytes`.
pub(super) fn every_line(
    original: &Original,
    sources: &[SourceId],
    most_bytes: usize,
) -> Vec<LineId> {
    let bytes: u64 = sources.iter().map(|&source| original.size_of(source)).sum();
    if bytes > most_bytes as u64 {
        return Vec::new();
    }
    let mut lines = Vec::new();
    for &source in sources {
        for block in &original.scanned(source).index {
            let numbers = block.first_line..block.first_line + block.lines;
            lines.extend(numbers.map(|number| LineId { source, number }));
        }
    }
    lines
}
