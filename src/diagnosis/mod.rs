//! Symptoms in, findings and stories out. Words and commands are written here, after all is decided.

mod changes;
mod finding;
mod leftovers;
mod links;
mod mutes;
mod narrowing;
mod stories;
mod withheld;

pub(crate) use leftovers::common_errors;
pub(crate) use mutes::drop_muted_leftovers;
pub(crate) use withheld::drop_withheld_changes;

use crate::model::{Finding, Leftover, Muted, Scope, Story};
use crate::rules::{self, Symptom};
use crate::timeline::Timelines;

pub(crate) struct Diagnosis {
    pub findings: Vec<Finding>,
    pub stories: Vec<Story>,
    pub muted: Vec<Muted>,
    pub other_warnings: Vec<Leftover>,
}

pub(crate) fn diagnose(timelines: &Timelines, scope: &Scope) -> Diagnosis {
    let symptoms = rules::check(timelines);
    let other_warnings = leftovers::other_warnings(timelines, &symptoms);
    let mut symptoms = without_echoes(symptoms.into_vec(), timelines);
    withheld::drop_symptoms(&mut symptoms, timelines);
    let muted = mutes::take_muted(&mut symptoms, timelines);
    let mut groups = links::stories(&symptoms, timelines);
    narrowing::narrow(&mut groups, &symptoms, scope, timelines);
    let (findings, stories) = stories::tell(&groups, &symptoms, timelines);
    Diagnosis {
        findings,
        stories,
        muted,
        other_warnings,
    }
}

/// People quote a message in their question, and then paste the output that it comes from. The quote
/// has no name, and adds nothing where the same is found for a named pod.
fn without_echoes(mut symptoms: Vec<Symptom>, timelines: &Timelines) -> Vec<Symptom> {
    let pod_of = |symptom: &Symptom| timelines.pods.get(symptom.subject?);
    let cause_of = |symptom: &Symptom| {
        symptom
            .explanation
            .as_ref()
            .map(|explanation| explanation.found.cause)
    };
    let mut of_named_pods = rustc_hash::FxHashSet::default();
    for symptom in symptoms
        .iter()
        .filter(|symptom| pod_of(symptom).is_some_and(|pod| pod.is_named))
    {
        of_named_pods.insert((symptom.rule.name, None));
        of_named_pods.insert((symptom.rule.name, cause_of(symptom)));
    }
    symptoms.retain(|symptom| {
        let is_quote =
            pod_of(symptom).is_some_and(|pod| !pod.is_named && pod.run_logs().next().is_none());
        !(is_quote && of_named_pods.contains(&(symptom.rule.name, cause_of(symptom))))
    });
    symptoms
}
