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

use crate::model::{
    self, Assumption, Authorship, Change, Condition, KnowledgeSource, Leader, Leftover,
    LockTrouble, Mark, Micros, Muted, Pod, Probe, Run, Source,
};
use crate::redact::{Redaction, Redactor};
use crate::timeline::SourceClock;

pub(crate) use self::csv::CsvTable;
pub(crate) use markdown::markdown;
pub(crate) use texts::Rewrite;
pub use typed::{Finding, Story};
pub(crate) use verdict::in_utc;
pub(crate) use words::{credit_for_advice, facts_of};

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
