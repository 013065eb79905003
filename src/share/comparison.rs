//! Compares the findings of what is shared with those of the whole input.

use rustc_hash::{FxHashMap, FxHashSet};

use super::bars::{Bars, Times};
use super::payload::Payload;
use crate::model::{
    Change, Citation, Confidence, Finding, Name, Severity, State, Step, Story, Withheld,
};
use crate::report::Tables;

/// What must be the same for two findings to count as one, whatever redaction has done to their words.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct FindingKey {
    rule: Name,
    severity: Severity,
    confidence: Confidence,
    state: State,
    cause: Option<Name>,
    /// Sorted.
    subjects: Vec<Name>,
}

impl FindingKey {
    pub fn of(finding: &Finding) -> Self {
        Self::renamed(finding, Name::clone)
    }

    /// The key that `finding` should have once its subjects, and the id of a user's cause, have aliases.
    pub fn renamed(finding: &Finding, mut rename: impl FnMut(&Name) -> Name) -> Self {
        let mut subjects: Vec<_> = finding.subjects.iter().map(&mut rename).collect();
        subjects.sort();
        let cause = finding.cause.as_ref().map(|cause| match cause.file {
            Some(_) => rename(&cause.id),
            None => cause.id.clone(),
        });
        Self {
            rule: finding.rule.clone(),
            severity: finding.severity,
            confidence: finding.confidence,
            state: finding.state,
            cause,
            subjects,
        }
    }
}

/// Something in the reader's report that is not to be shown.
#[derive(Clone, PartialEq)]
pub(super) struct Difference {
    /// The name of the source with its line.
    source: String,
    withheld: Withheld,
}

impl Difference {
    pub fn of_finding(finding: &Finding, tables: &Tables) -> Option<Self> {
        let line = Withheld::line_of_finding(finding)?;
        Some(Self::new(finding.rule.clone(), line, tables))
    }

    fn of_change(change: &Change, tables: &Tables) -> Option<Self> {
        let line = Withheld::line_of_change(change)?;
        Some(Self::new(Withheld::CHANGE.into(), line, tables))
    }

    fn new(rule: Name, line: Citation, tables: &Tables) -> Self {
        Self {
            source: tables.sources[line.source.0 as usize].label.name.clone(),
            withheld: Withheld {
                rule,
                line: line.place.line,
            },
        }
    }

    /// What is to be withheld in the source with this name, if anything.
    pub fn in_source(&self, name: &str) -> Option<&Withheld> {
        (self.source == name).then_some(&self.withheld)
    }

    pub fn withhold_in(&self, payload: &mut Payload) {
        for source in &mut payload.sources {
            if let Some(withheld) = self.in_source(&source.label().name) {
                source.withhold(withheld);
            }
        }
    }
}

/// A finding that the reader sees as the sender does.
#[derive(Clone, Copy)]
pub(super) struct Kept {
    /// How many differ of its facts, its steps and its last lines.
    pub changed_details: usize,
    /// Whether the reader's story that has it has the same title, and no fewer findings.
    pub has_same_story: bool,
}

#[derive(Clone, Default)]
pub(super) struct Comparison {
    /// By position in the sender's findings.
    pub kept: FxHashMap<usize, Kept>,
    /// The reader's other findings, and the changes that the sender does not have.
    pub differences: Vec<Difference>,
    /// How many of those are nothing like any of the sender's.
    pub invented: usize,
    /// Their subjects.
    pub falsely_blamed: Vec<Name>,
}

/// An object's name, a path in it, and a value.
type FieldValue<'c> = (&'c Option<Name>, &'c Name, &'c Option<Name>);

fn new_value(change: &Change) -> FieldValue<'_> {
    (&change.object.name, &change.path, &change.after)
}

fn old_value(change: &Change) -> FieldValue<'_> {
    (&change.object.name, &change.path, &change.before)
}

/// A report, ready to be compared.
struct Side<'t> {
    tables: &'t Tables,
    bars: Bars<'t>,
    /// For each finding.
    stories: Vec<Option<&'t Story>>,
}

impl<'t> Side<'t> {
    fn of(tables: &'t Tables) -> Self {
        let mut stories = vec![None; tables.findings.len()];
        for story in &tables.stories {
            for &position in &story.findings {
                stories[position] = Some(story);
            }
        }
        Self {
            tables,
            bars: Bars::of(tables),
            stories,
        }
    }
}

/// The report of the whole input.
pub(super) struct Expected<'a> {
    sender: Side<'a>,
    by_key: FxHashMap<FindingKey, Vec<usize>>,
    /// Each rule with each subject that it blames, and with none.
    blamed: FxHashSet<(&'a Name, Option<&'a Name>)>,
    muted: FxHashSet<(FindingKey, &'a str)>,
    /// An excerpt that lacks some of a list, or of an object, must not make a change of that.
    new_values: FxHashSet<FieldValue<'a>>,
    old_values: FxHashSet<FieldValue<'a>>,
    /// The lines that show a new value. A step that begins with one tells of that change.
    change_lines: FxHashSet<Citation>,
}

impl<'a> Expected<'a> {
    pub fn new(tables: &'a Tables) -> Self {
        let mut by_key = FxHashMap::<_, Vec<_>>::default();
        for (position, finding) in tables.findings.iter().enumerate() {
            let key = FindingKey::of(finding);
            by_key.entry(key).or_default().push(position);
        }
        let muted = tables.muted.iter().map(|muted| &muted.finding);
        let mut blamed = FxHashSet::default();
        for finding in tables.findings.iter().chain(muted.clone()) {
            blamed.insert((&finding.rule, None));
            blamed.extend(finding.subjects.iter().map(|it| (&finding.rule, Some(it))));
        }
        let changes = tables.changes.iter();
        Self {
            sender: Side::of(tables),
            by_key,
            blamed,
            muted: muted.map(|it| (FindingKey::of(it), &*it.title)).collect(),
            new_values: changes.clone().map(new_value).collect(),
            old_values: changes.clone().map(old_value).collect(),
            change_lines: changes.filter_map(Withheld::line_of_change).collect(),
        }
    }

    pub fn bars(&self) -> &Bars<'a> {
        &self.sender.bars
    }

    pub fn compare(&self, tables: &Tables) -> Comparison {
        let reader = Side::of(tables);
        let mut comparison = Comparison::default();
        let mut others = Vec::new();
        for (position, finding) in tables.findings.iter().enumerate() {
            let candidates = self.by_key.get(&FindingKey::of(finding));
            let same = candidates.into_iter().flatten().find(|&&sent| {
                !comparison.kept.contains_key(&sent) && self.is_same(sent, finding, &reader)
            });
            match same {
                Some(&sent) => {
                    let kept = self.kept(sent, position, &reader);
                    comparison.kept.insert(sent, kept);
                }
                None => others.push(finding),
            }
        }
        for finding in tables.muted.iter().map(|muted| &muted.finding) {
            if !self
                .muted
                .contains(&(FindingKey::of(finding), &finding.title))
            {
                others.push(finding);
            }
        }
        for finding in others {
            let difference = Difference::of_finding(finding, tables);
            comparison.differences.extend(difference);
            if self.is_invented(finding) {
                comparison.invented += 1;
                comparison
                    .falsely_blamed
                    .extend_from_slice(&finding.subjects);
            }
        }
        for change in &tables.changes {
            if !self.has_change(change) {
                let difference = Difference::of_change(change, tables);
                comparison.differences.extend(difference);
                comparison.invented += 1;
            }
        }
        comparison
    }

    /// For a finding of the reader's with the same key as the sender's at `position`.
    fn is_same(&self, position: usize, found: &Finding, reader: &Side) -> bool {
        let sender = &self.sender;
        let sent = &sender.tables.findings[position];
        let mut senders_bars = sender.bars.behind(sent);
        let mut readers_bars = reader.bars.behind(found);
        found.title == sent.title
            && Times::of(&found.span, reader.tables) == Times::of(&sent.span, sender.tables)
            && self.keeps_changes(sent, found)
            && senders_bars.all(|(bar, _)| reader.bars.contains(bar))
            && readers_bars.all(|(bar, _)| sender.bars.contains(bar))
    }

    /// Whether `found` has each step of `sent` that says what changed.
    fn keeps_changes(&self, sent: &Finding, found: &Finding) -> bool {
        let tells_of_change = |step: &&Step| {
            let first = step.evidence.citations().first();
            first.is_some_and(|line| self.change_lines.contains(line))
        };
        let mut changes = sent.steps.iter().filter(tells_of_change);
        changes.all(|step| found.steps.iter().any(|own| own.text == step.text))
    }

    fn kept(&self, sent_position: usize, found_position: usize, reader: &Side) -> Kept {
        let sent = &self.sender.tables.findings[sent_position];
        let found = &reader.tables.findings[found_position];
        let stories = self.sender.stories[sent_position].zip(reader.stories[found_position]);
        Kept {
            changed_details: usize::from(sent.facts != found.facts)
                + usize::from(!step_texts(sent).eq(step_texts(found)))
                + usize::from(!last_line_numbers(sent).eq(last_line_numbers(found))),
            has_same_story: stories.is_some_and(|(sent, found)| {
                sent.title == found.title && sent.findings.len() <= found.findings.len()
            }),
        }
    }

    fn is_invented(&self, finding: &Finding) -> bool {
        let is_blamed = |subject| self.blamed.contains(&(&finding.rule, subject));
        if finding.subjects.is_empty() {
            return !is_blamed(None);
        }
        !finding.subjects.iter().map(Some).any(is_blamed)
    }

    fn has_change(&self, change: &Change) -> bool {
        let is_known_before =
            change.before.is_none() || self.old_values.contains(&old_value(change));
        is_known_before && self.new_values.contains(&new_value(change))
    }
}

fn step_texts(finding: &Finding) -> impl Iterator<Item = &str> {
    finding.steps.iter().map(|step| step.text.as_str())
}

fn last_line_numbers(finding: &Finding) -> impl Iterator<Item = u32> {
    let lines = finding.last_lines.iter();
    lines.map(|line| line.citation.place.line)
}
