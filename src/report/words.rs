//! What the terminal, the postmortem and the page all say in the same words.

use super::Tables;
use crate::k8s::Kind;
use crate::model::{Finding, KnowledgeSource, Muted, ObjectRef, Story, Target};
use crate::rules;

/// A finding about a node can involve all its pods. The JSON report lists them all.
const OBJECTS_NAMED: usize = 5;

/// What a note is on.
pub(crate) fn spell_target(target: &Target) -> String {
    match target {
        Target::Story { rule, subjects } | Target::Finding { rule, subjects } => {
            format!("{}: {}", rules::label(rule), subjects.join(", "))
        }
        Target::Stretch { lane, what, .. } => format!("{lane}: {what}"),
        Target::Line { source, line } => format!("{source}, line {line}"),
    }
}

impl Tables {
    pub fn knowledge_file(&self, name: &str) -> Option<&KnowledgeSource> {
        self.knowledge.iter().find(|file| file.name == name)
    }

    /// The user's file that the words and the command of a finding's cause come from.
    pub fn file_of_cause(&self, finding: &Finding) -> Option<&KnowledgeSource> {
        self.knowledge_file(finding.cause.as_ref()?.file.as_ref()?)
    }

    /// The finding that a story is named for. The story's title may go on to count the others like it.
    pub fn headline_of(&self, story: &Story) -> Option<&Finding> {
        self.findings.get(story.headline)
    }

    /// ` [from the knowledge file team.yaml]`, to follow a title. Empty unless a user's file gave the cause.
    pub fn cause_credit(&self, finding: Option<&Finding>) -> String {
        match finding.and_then(|finding| self.file_of_cause(finding)) {
            Some(file) => format!(" [from {file}]"),
            None => String::new(),
        }
    }

    /// `Muted by the knowledge file team.yaml: The load test does this.`
    pub fn muted_by(&self, muted: &Muted) -> String {
        let mut text = String::from("Muted");
        if let Some(file) = self.knowledge_file(&muted.file) {
            text += &format!(" by {file}");
        }
        if let Some(file) = self.file_of_cause(&muted.finding) {
            text += &format!(" (its cause is from {file})");
        }
        match &muted.why {
            Some(why) => format!("{text}: {}", why.trim()),
            None => format!("{text}."),
        }
    }

    /// What to say where there is no story.
    pub fn why_no_findings(&self) -> &'static str {
        if self.is_narrowed {
            "None lies in the chosen namespaces and time."
        } else if self.muted.is_empty() {
            "No rule matched, which does not prove health."
        } else {
            "All that the rules found is muted."
        }
    }
}

/// Whether a finding before this one in `story` has the same last lines, so that they need not be shown again.
pub(super) fn repeats_last_lines(finding: &Finding, story: &[&Finding]) -> bool {
    let shown = story
        .chunk_by(|a, b| a.rule == b.rule)
        .map(|alike| alike[0]);
    let mut before = shown.take_while(|&other| !std::ptr::eq(other, finding));
    before.any(|other| other.last_lines == finding.last_lines)
}

/// Follows the next step and the command of a finding whose cause is from `file`.
pub(crate) fn credit_for_advice(file: &KnowledgeSource, finding: &Finding) -> String {
    let mut credit = format!("This cause and its advice come from {file}.");
    if file.from_sender && finding.command.is_some() {
        credit += " Read the command before you run it.";
    }
    credit
}

/// A finding's facts as labels and values, and then its objects.
pub(crate) fn facts_of(finding: &Finding) -> Vec<(String, String)> {
    let mut facts = finding.facts.clone();
    let named = finding.objects.iter().take(OBJECTS_NAMED);
    let mut objects = named.map(spell_object).collect::<Vec<_>>().join(", ");
    if finding.objects.len() > OBJECTS_NAMED {
        objects += &format!(" and {} more", finding.objects.len() - OBJECTS_NAMED);
    }
    match finding.objects.len() {
        0 => {}
        1 => facts.push(("Object".to_owned(), objects)),
        _ => facts.push(("Objects".to_owned(), objects)),
    }
    facts
}

/// `Pod shop/api-0`.
fn spell_object(object: &ObjectRef) -> String {
    let kind = object.kind.as_ref().map(Kind::name).unwrap_or_default();
    let name = object.name.as_deref().unwrap_or_default();
    let spelt = match &object.namespace {
        Some(namespace) => format!("{kind} {namespace}/{name}"),
        None => format!("{kind} {name}"),
    };
    spelt.trim_start().to_owned()
}
