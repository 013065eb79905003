//! A knowledge file that a user gives: telling it from other input, and checking it against its own samples.

use super::catalogue::CauseMatcher;
use super::cause::Cause;
use super::condition_entry::ConditionEntry;
use super::file::{self, Entry, Fault};
use super::mute::Mute;
use super::normal_form::Message;
use super::written::{self, Written};
use crate::model::KnowledgeSource;
use crate::source::decode;

/// In one analysis. With the limits on each file, this bounds what a stranger's link can cost.
pub(crate) const MOST_FILES: usize = 16;

/// A user's file that has no fault.
#[derive(Clone, Debug)]
pub(crate) struct KnowledgeFile {
    name: String,
    text: String,
    causes: Vec<Cause>,
    conditions: Vec<ConditionEntry>,
    mutes: Vec<Mute>,
    from_sender: bool,
}

impl KnowledgeFile {
    /// Of several faults, gives the first.
    pub fn parse(name: &str, text: &str) -> Result<Self, Fault> {
        let contents = file::read(text, Some(name));
        let mut faults = contents.faults;
        if faults.is_empty() {
            faults.extend(contents.entries.iter().flat_map(sample_faults));
        }
        if let Some(first) = faults.into_iter().min_by_key(|fault| fault.line) {
            return Err(first);
        }
        Ok(Self {
            name: name.to_owned(),
            text: text.to_owned(),
            causes: contents
                .entries
                .into_iter()
                .map(|entry| entry.cause)
                .collect(),
            conditions: contents.conditions,
            mutes: contents.mutes,
            from_sender: false,
        })
    }

    /// Marks it as having come in a link or a saved case.
    pub fn received(self) -> Self {
        Self {
            from_sender: true,
            ..self
        }
    }

    pub fn is_from_sender(&self) -> bool {
        self.from_sender
    }

    pub fn rename(&mut self, name: String) {
        for cause in &mut self.causes {
            cause.file = Some(name.clone());
        }
        for mute in &mut self.mutes {
            mute.file.clone_from(&name);
        }
        self.name = name;
    }

    /// Its row in a report.
    pub fn source(&self) -> KnowledgeSource {
        KnowledgeSource {
            name: self.name.clone(),
            from_sender: self.from_sender,
            causes: self.causes.len() as u32,
            conditions: self.conditions.len() as u32,
            mutes: self.mutes.len() as u32,
        }
    }

    pub fn written(&self) -> Written {
        written::read(&self.text).expect("the same text was read without a fault before")
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    /// As it was given, for a link or a worker to parse again.
    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn causes(&self) -> &[Cause] {
        &self.causes
    }

    pub(super) fn conditions(&self) -> &[ConditionEntry] {
        &self.conditions
    }

    pub fn mutes(&self) -> &[Mute] {
        &self.mutes
    }
}

/// The hits that a cause does not match, and the near misses that it does.
pub(super) fn sample_faults(entry: &Entry) -> Vec<Fault> {
    let id = &entry.cause.id;
    let matcher = CauseMatcher::new(&entry.cause);
    let matches = |text| {
        let pattern = matcher.first_fitting(&entry.cause, &Message::new(text));
        pattern.is_some()
    };
    let mut faults = Vec::new();
    for hit in &entry.hits {
        if !matches(&hit.text) {
            faults.push(Fault::new(
                hit.line,
                format!("{id} does not match this hit."),
            ));
        }
    }
    for near_miss in &entry.near_misses {
        if matches(&near_miss.text) {
            faults.push(Fault::new(
                near_miss.line,
                format!("{id} matches this near miss."),
            ));
        }
    }
    faults
}

/// Whether a text that starts with `head`, in UTF-8, is meant as a knowledge file. It may still have faults.
///
/// A log that quotes such a file is not one, nor is a ConfigMap that holds one.
pub(crate) fn is_knowledge_file(head: &[u8]) -> bool {
    let head = decode(head);
    if !head.contains("kubewake") && !head.contains("Knowledge") {
        return false;
    }
    let fields = top_level_fields(head.trim_start_matches('\u{feff}'));
    let Some(("apiVersion" | "kind" | "causes" | "conditions" | "mute", _)) = fields.first() else {
        return false;
    };
    let first_value = |wanted| {
        let field = fields.iter().find(|(key, _)| *key == wanted);
        field.map_or("", |(_, value)| value)
    };
    let api_version = first_value("apiVersion");
    // A cluster can have a kind of the same name, but its API group has a dot.
    api_version.starts_with("kubewake")
        || (first_value("kind") == "Knowledge" && !api_version.contains('.'))
}

/// The keys and values on the least indented lines. This is no parser: `text` can be cut off, or have faults.
fn top_level_fields(text: &str) -> Vec<(&str, &str)> {
    let mut fields = Vec::new();
    let mut top_indent = None;
    for line in text.lines() {
        let (code, _comment) = line.split_once('#').unwrap_or((line, ""));
        if unquoted(code).is_empty() || code.starts_with('%') || code.starts_with("---") {
            continue;
        }
        let indent = code.len() - code.trim_start().len();
        if indent > *top_indent.get_or_insert(indent) {
            continue;
        }
        // JSON is YAML too, and has its fields between commas.
        for field in code.split(',') {
            let (key, value) = field.split_once(':').unwrap_or((field, ""));
            fields.push((unquoted(key), unquoted(value)));
        }
    }
    fields
}

fn unquoted(text: &str) -> &str {
    text.trim_matches([' ', '\t', '{', '}', '"', '\''])
}
