//! What became of the input that was last added to an open case.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::case::{OpenSource, SourceKey};
use crate::model::{Source, counted};
use crate::source::{is_same_text, unnumbered};

/// A banner has room for no more. The list of sources has all.
const MOST_PROBLEMS_TOLD: usize = 3;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Addition {
    pub batch: u32,
    /// A sentence for each thing that did not go as the user meant. Empty if all was read.
    pub remarks: Vec<String>,
}

impl Addition {
    /// Takes out of `new` what is `open` already, under the same name and with the same bytes.
    pub(super) fn without_copies(
        batch: u32,
        new: &mut Vec<OpenSource>,
        open: &[OpenSource],
    ) -> Self {
        let mut namesakes: FxHashMap<&str, Vec<&OpenSource>> = FxHashMap::default();
        for source in open {
            namesakes
                .entry(unnumbered(source.name()))
                .or_default()
                .push(source);
        }
        let mut originals = Vec::new();
        new.retain(|source| {
            let mut candidates = namesakes
                .get(unnumbered(source.name()))
                .into_iter()
                .flatten();
            let original = candidates.find(|other| has_same_text(other, source));
            originals.extend(original.map(|it| it.name()));
            original.is_none()
        });
        let mut remarks = match originals[..] {
            [] => Vec::new(),
            [name] => vec![format!(
                "That is already open as {name}, and was not added again."
            )],
            _ => vec![format!(
                "{} were already open, and were not added again.",
                counted(originals.len() as u64, "source", "sources")
            )],
        };
        remarks.extend(remark_on_same_text(new, open));
        Self { batch, remarks }
    }

    /// Adds the problems that cost a whole source of this batch. `keys` has one for each of `sources`.
    pub(super) fn with_problems(mut self, sources: &[Source], keys: &[SourceKey]) -> Self {
        let added = sources
            .iter()
            .zip(keys)
            .filter(|(_, key)| key.batch == self.batch);
        let problems = added.flat_map(|(source, _)| &source.problems);
        let mut problems = problems.filter(|problem| problem.line.is_none());
        let told = problems.by_ref().take(MOST_PROBLEMS_TOLD);
        self.remarks
            .extend(told.map(|problem| problem.message.clone()));
        let untold = problems.count() as u64;
        if untold > 0 {
            let more = counted(untold, "more problem", "more problems");
            self.remarks
                .push(format!("The list of sources has {more}."));
        }
        self
    }
}

/// A file or paste with the text of an open source that has another name. It stays, since it may be another pod's.
fn remark_on_same_text(new: &[OpenSource], open: &[OpenSource]) -> Option<String> {
    let is_in_bundle = |source: &OpenSource| source.name().contains('/');
    for source in new {
        if is_in_bundle(source) || source.scanned.source.formats.is_empty() {
            continue;
        }
        if let Some(other) = open.iter().find(|other| has_same_text(other, source)) {
            return Some(format!(
                "{} has the same text as {}. Remove one of them in the list of sources, unless they are from different pods.",
                source.name(),
                other.name()
            ));
        }
    }
    None
}

/// The indexes tell most texts apart without reading them.
fn has_same_text(a: &OpenSource, b: &OpenSource) -> bool {
    a.scanned.index == b.scanned.index
        && a.scanned.source.problems == b.scanned.source.problems
        && is_same_text(&a.text, &b.text)
}
