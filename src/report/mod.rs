//! The result of an analysis, and its written forms.

mod csv;
mod json;
mod markdown;
mod narrowing;
mod text;
mod texts;
mod typed;
mod verdict;
mod words;

use serde::{Deserialize, Serialize};

use crate::k8s::Kind;
use crate::model::{
    self, Assumption, Authorship, Change, Condition, KnowledgeSource, Leader, Leftover,
    ListedObject, LockTrouble, Mark, Micros, Muted, ObjectRef, Omissions, Pod, Probe, Run, Source,
};
use crate::redact::{Redaction, Redactor};
use crate::timeline::SourceClock;

pub(crate) use self::csv::{CsvTable, list_as_csv};
pub(crate) use markdown::markdown;
pub(crate) use texts::Rewrite;
pub use typed::{Finding, Story};
pub(crate) use verdict::in_utc;
use words::facts_of;
pub(crate) use words::{credit_for_advice, spell_target};

/// Three timelines and a diagnosis.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report(pub(crate) Tables);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tables {
    /// Sorted by name. `clocks` and `authors` have one entry for each.
    pub sources: Vec<Source>,
    pub clocks: Vec<SourceClock>,
    pub authors: Vec<Vec<Authorship>>,
    /// The instant that moments with `Basis::Age` count back from: the latest clock time in the input, else 0.
    pub age_origin: Micros,
    /// The latest time that rests on no assumed zone. How long ago something was is counted from here.
    pub present: Micros,
    /// What is missing, if some of the input is an excerpt.
    pub excerpt: Option<Omissions>,
    /// Sorted by name.
    pub knowledge: Vec<KnowledgeSource>,
    pub assumptions: Vec<Assumption>,
    pub leaders: Vec<Leader>,
    pub lock_troubles: Vec<LockTrouble>,
    pub pods: Vec<Pod>,
    pub runs: Vec<Run>,
    pub probes: Vec<Probe>,
    pub conditions: Vec<Condition>,
    /// In time order. Those with no time come last.
    pub changes: Vec<Change>,
    pub marks: Vec<Mark>,
    /// Sorted by [`ListedObject::key`]. Only the page shows them.
    pub objects: Vec<ListedObject>,
    /// Worst first.
    pub findings: Vec<model::Finding>,
    /// Most pressing first.
    pub stories: Vec<model::Story>,
    /// These are in neither `findings` nor `stories`.
    pub muted: Vec<Muted>,
    /// Whether the user's namespaces or time left a part of the case out.
    pub is_narrowed: bool,
    pub other_warnings: Vec<Leftover>,
    pub common_errors: Vec<Leftover>,
}

impl Tables {
    /// The object's position in `objects`. Of several with one name, the one that is there now.
    pub fn find_object(&self, namespace: Option<&str>, kind: &str, name: &str) -> Option<usize> {
        let key = (namespace, kind, name);
        let end = self.objects.partition_point(|object| object.key() <= key);
        let last = end.checked_sub(1)?;
        (self.objects[last].key() == key).then_some(last)
    }

    pub fn object_of(&self, reference: &ObjectRef) -> Option<usize> {
        let kind = reference.kind.as_ref().map_or("", Kind::name);
        self.find_object(
            reference.namespace.as_deref(),
            kind,
            reference.name.as_deref()?,
        )
    }
}

impl Report {
    /// The report as JSON, without secrets.
    pub fn to_json(&self) -> String {
        json::write(&self.0.redacted(&mut Redactor::new(&Redaction::default())))
    }

    /// For a report that has been redacted.
    pub(crate) fn to_json_as_it_is(&self) -> String {
        json::write(&self.0)
    }
}
