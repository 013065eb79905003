//! Redacts a draft as the sender asked, and tells how long its link would be and what its reader would find.

use super::comparison::{Difference, FindingKey};
use super::draft::Draft;
use super::knowledge::{self, CarriedFile, Carry};
use super::link;
use super::options::ShareOptions;
use super::original::Original;
use super::payload::Payload;
use super::redacted::Redacted;
use crate::model::View;
use crate::redact::{Redaction, Redactor};
use crate::report::Tables;

/// Deflate packs logs and documents about tenfold. A draft that would need more than this is not tried.
const BEST_COMPRESSION_RATIO: usize = 100;
/// The characters kept free for the counts of what was left out, which are added last.
const ROOM_FOR_COUNTS: usize = 40;

/// Analyses a payload as its reader will. `None` if it gives no report.
pub(crate) type Analyser = fn(&Payload) -> Option<Tables>;

pub(super) struct Packer<'a> {
    pub original: &'a Original<'a>,
    pub options: &'a ShareOptions,
    pub analyser: Analyser,
    /// It goes with every draft.
    pub knowledge: Vec<CarriedFile<'a>>,
}

impl<'a> Packer<'a> {
    pub fn new(
        original: &'a Original<'a>,
        options: &'a ShareOptions,
        analyser: Analyser,
        carry: Carry,
    ) -> Self {
        Self {
            original,
            options,
            analyser,
            knowledge: knowledge::carried(original.knowledge.files(), original.tables, carry),
        }
    }

    pub fn knowledge_entries(&self) -> usize {
        self.knowledge.iter().map(CarriedFile::entries).sum()
    }

    /// The report of `draft` with nothing replaced, so that its words can be compared with the sender's.
    pub fn analyse(&self, draft: &Draft) -> Option<Tables> {
        (self.analyser)(&self.without_aliases(draft, &View::default(), true))
    }

    /// Whether the fragment for `draft` has at most `length` characters.
    pub fn fits(&self, draft: &Draft, length: usize) -> bool {
        // Aliases are slow to make, so most drafts are ruled out without them.
        draft.size() / BEST_COMPRESSION_RATIO <= length
            && self.length_without_aliases(draft) <= length
            && (!self.options.redaction.renames() || self.length(draft) <= length)
    }

    /// Of the fragment for `draft`, or a little more.
    pub fn length(&self, draft: &Draft) -> usize {
        length_of(&self.redact(draft, &[]).0.payload)
    }

    pub fn length_without_aliases(&self, draft: &Draft) -> usize {
        let ShareOptions {
            redaction, view, ..
        } = self.options;
        length_of(&self.without_aliases(draft, view, redaction.keep_secrets))
    }

    /// Redacts `draft`, whose report is `expected`. A finding that this changes is withheld, and counted as removed.
    /// Also gives a warning if that happens, or would have had every name got an alias.
    pub fn redact_checked(&self, draft: &Draft, expected: &Tables) -> (Redacted, Option<String>) {
        let (mut redacted, mut redactor) = self.redact(draft, &[]);
        let is_changed = self.options.redaction.renames()
            || redacted.payload.removed.secrets > 0
            || !self.knowledge.is_empty();
        if !is_changed || self.has_findings(&redacted.payload, expected, &mut redactor) {
            return (redacted, None);
        }
        // A namespace called `lease`, say, would take that word out of "failed to renew lease".
        let Some(spared) = self.words_to_spare(draft, expected, redactor.single_word_names())
        else {
            self.withhold_changed(&mut redacted.payload, expected, &mut redactor);
            let warning = "The replacements change the diagnosis: the findings that they change are left out.";
            return (redacted, Some(warning.to_owned()));
        };
        let warning = format!(
            "These names have no alias, since the diagnosis rests on the same words: {}.",
            spared.join(", ")
        );
        (self.redact(draft, &spared).0, Some(warning))
    }

    fn withhold_changed(&self, payload: &mut Payload, expected: &Tables, redactor: &mut Redactor) {
        let mut unmatched = renamed_keys(expected, redactor);
        if let Some(found) = (self.analyser)(payload) {
            for finding in &found.findings {
                match unmatched.binary_search(&FindingKey::of(finding)) {
                    Ok(position) => drop(unmatched.remove(position)),
                    Err(_) => {
                        if let Some(difference) = Difference::of_finding(finding, &found) {
                            difference.withhold_in(payload);
                        }
                    }
                }
            }
        }
        payload.removed.findings = unmatched.len() as u32;
    }

    fn without_aliases(&self, draft: &Draft, view: &View, keep_secrets: bool) -> Payload {
        let redaction = Redaction {
            keep_secrets,
            ..Redaction::default()
        };
        Redacted::new(
            draft,
            &self.knowledge,
            self.original,
            view,
            &mut Redactor::new(&redaction),
        )
        .payload
    }

    /// A redactor that knows the names in the report, in `draft` and in the knowledge files.
    pub fn redactor_for(&self, draft: &Draft) -> Redactor {
        let ShareOptions {
            redaction, view, ..
        } = self.options;
        let mut redactor = self.original.redactor(redaction, view);
        for passage in draft.passages() {
            redactor.learn_from(passage.text());
        }
        for file in &self.knowledge {
            file.teach_names(&mut redactor);
        }
        redactor
    }

    /// The `spared` words get no alias.
    fn redact(&self, draft: &Draft, spared: &[String]) -> (Redacted, Redactor) {
        let mut redactor = self.redactor_for(draft);
        for word in spared {
            redactor.spare(word);
        }
        let view = &self.options.view;
        let redacted = Redacted::new(draft, &self.knowledge, self.original, view, &mut redactor);
        (redacted, redactor)
    }

    /// Whether `payload` has the `expected` findings, under the aliases that `redactor` gave.
    fn has_findings(&self, payload: &Payload, expected: &Tables, redactor: &mut Redactor) -> bool {
        let Some(found) = (self.analyser)(payload) else {
            return false;
        };
        let mut shown: Vec<_> = found.findings.iter().map(FindingKey::of).collect();
        shown.sort();
        shown == renamed_keys(expected, redactor) && found.muted.len() == expected.muted.len()
    }

    /// Few of `words` that must go without an alias for the findings to stay. `None` if sparing all does not help.
    fn words_to_spare(
        &self,
        draft: &Draft,
        expected: &Tables,
        words: Vec<String>,
    ) -> Option<Vec<String>> {
        let keeps_findings = |spared: &[String]| {
            let (redacted, mut redactor) = self.redact(draft, spared);
            self.has_findings(&redacted.payload, expected, &mut redactor)
        };
        if words.is_empty() || !keeps_findings(&words) {
            return None;
        }
        // Tries to do without each half of the words, then each quarter, and so on.
        let mut spared = words;
        let mut batch_size = spared.len();
        while batch_size > 1 {
            batch_size = batch_size.div_ceil(2);
            for batch in spared.clone().chunks(batch_size) {
                let mut fewer = spared.clone();
                fewer.retain(|word| !batch.contains(word));
                if keeps_findings(&fewer) {
                    spared = fewer;
                }
            }
        }
        Some(spared)
    }
}

fn length_of(payload: &Payload) -> usize {
    link::encode(payload).map_or(usize::MAX, |fragment| fragment.len() + ROOM_FOR_COUNTS)
}

/// The keys of a report's findings under the aliases that `redactor` gave, sorted.
fn renamed_keys(tables: &Tables, redactor: &mut Redactor) -> Vec<FindingKey> {
    let mut keys = Vec::new();
    for finding in &tables.findings {
        keys.push(FindingKey::renamed(finding, |name| {
            redactor.text(name).text.into()
        }));
    }
    keys.sort();
    keys
}
