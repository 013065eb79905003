//! Drops the findings and changes that only the cutting of an excerpt has brought about.

use super::finding;
use crate::model::{Citation, Evidence, Withheld};
use crate::rules::Symptom;
use crate::timeline::Timelines;

/// This comes before stories are told, so that a withheld finding neither names a story nor joins two.
pub(super) fn drop_symptoms(symptoms: &mut Vec<Symptom>, timelines: &Timelines) {
    if !withholds_any(timelines) {
        return;
    }
    symptoms.retain(|symptom| {
        let finding = finding::write(symptom, timelines);
        let line = Withheld::line_of_finding(&finding);
        !is_withheld(&finding.rule, line, &finding.evidence, timelines)
    });
}

pub(crate) fn drop_withheld_changes(timelines: &mut Timelines) {
    if !withholds_any(timelines) {
        return;
    }
    let mut changes = std::mem::take(&mut timelines.changes);
    for of_object in changes.values_mut() {
        of_object.retain(|change| {
            let line = Withheld::line_of_change(change);
            !is_withheld(Withheld::CHANGE, line, &change.evidence, timelines)
        });
    }
    timelines.changes = changes;
}

fn withholds_any(timelines: &Timelines) -> bool {
    let mut sent = timelines.sent.iter().flatten();
    sent.any(|sent| !sent.withheld.is_empty())
}

/// What also cites the reader's own input is no longer the excerpt's doing, and is shown.
fn is_withheld(
    rule: &str,
    last_line: Option<Citation>,
    evidence: &Evidence,
    timelines: &Timelines,
) -> bool {
    let sent_with = |line: &Citation| timelines.sent[line.source.0 as usize];
    let Some(line) = last_line else {
        return false;
    };
    let Some(sent) = sent_with(&line) else {
        return false;
    };
    let is_named = |it: &Withheld| it.line == line.place.line && *it.rule == *rule;
    let mut cited = evidence.citations().iter();
    sent.withheld.iter().any(is_named) && cited.all(|line| sent_with(line).is_some())
}
