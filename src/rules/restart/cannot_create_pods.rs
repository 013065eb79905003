//! A pod that the API server refuses never exists, so only its controller's events tell of it.

use rustc_hash::FxHashSet;

use crate::cluster::ObjectId;
use crate::k8s::{Kind, Reason};
use crate::knowledge::During;
use crate::model::{Confidence, Event, EventKind, Severity};
use crate::rules::clue::{Clue, Weight};
use crate::rules::wording::{brief, reported, who};
use crate::rules::{Command, Course, Role, Rule, Symptom, Symptoms};
use crate::timeline::{Seen, Timelines};

pub(super) static RULE: Rule = Rule {
    name: "cannot-create-pods",
    label: "Pods cannot be created",
    means: "The API server refuses a controller's new pods: a quota is used up, admission denies them, or their service account is missing.",
    role: Role::Cause,
    check,
};

fn check(timelines: &Timelines, symptoms: &mut Symptoms) {
    let mut told = FxHashSet::default();
    for &id in timelines.events.keys() {
        if let Some(symptom) = by_events(id, timelines) {
            told.insert(timelines.cluster.workload(id));
            symptoms.add(symptom);
        }
    }
    // A Deployment copies its ReplicaSet's failure into a condition.
    for &id in timelines.conditions.keys() {
        if !told.contains(&timelines.cluster.workload(id))
            && let Some(symptom) = by_condition(id, timelines)
        {
            symptoms.add(symptom);
        }
    }
}

/// Whether a pod of the controller came about after its last failure, or the controller now says that it is well.
fn has_recovered(id: ObjectId, last_failure: &Seen<Event>, timelines: &Timelines) -> bool {
    let is_later = |at| at >= last_failure.at;
    let has_made_one = timelines
        .events_of(id)
        .iter()
        .any(|event| event.kind == EventKind::PodCreated && is_later(event.at));
    let own = timelines.cluster.pods_of(id).into_iter();
    let mut pods = own.filter_map(|pod| timelines.pods.get(pod));
    has_made_one
        || last_failure.at.is_some() && pods.any(|pod| is_later(pod.created(&timelines.clocks)))
}

fn by_events(id: ObjectId, timelines: &Timelines) -> Option<Symptom> {
    let kind = timelines.cluster[id].reference.kind.as_ref();
    let makes_pods = kind.is_none_or(Kind::is_workload);
    let all = timelines.events_of(id).iter();
    let failures: Vec<Seen<Event>> = all
        .filter(|event| event.kind == EventKind::PodCreationFailed)
        // Other controllers give the same reason when they cannot create a machine or a bucket.
        .filter(|event| makes_pods || event.message.to_lowercase().contains("pod"))
        .copied()
        .collect();
    if has_recovered(id, failures.last()?, timelines) {
        return None;
    }
    let clue = Clue::of_events(&failures, Some(During::PodCreation), Weight::Own).pop()?;
    let mut symptom = tell(id, clue, timelines);
    symptom.course = Course::Repeats;
    symptom.during(timelines.clocks.span_of_events(&failures));
    Some(symptom)
}

fn by_condition(id: ObjectId, timelines: &Timelines) -> Option<Symptom> {
    let series = timelines.condition(id, "ReplicaFailure")?;
    let failure = series.last();
    if !series.is_bad_now() || failure.reason != Some(Reason::FailedCreate) {
        return None;
    }
    let clue = Clue::own(
        failure
            .message
            .clone()
            .unwrap_or_else(|| "ReplicaFailure is True, with the reason FailedCreate".into()),
        Some(During::PodCreation),
        failure.evidence.clone(),
    );
    let mut symptom = tell(id, clue, timelines);
    symptom.during(failure.span);
    if failure.message.is_none() {
        symptom.next(
            "The API server refuses its pods. Its FailedCreate event says why: as a rule a quota, an admission webhook or a missing service account.",
            Command::events(id, timelines),
        );
    }
    Some(symptom)
}

fn tell(id: ObjectId, clue: Clue, timelines: &Timelines) -> Symptom {
    let headline = format!("{} cannot create its pods", who(id, timelines));
    let mut symptom = RULE.finds(Severity::Error, Confidence::Certain, headline);
    symptom.once_ended(format!("{} could not create its pods", who(id, timelines)));
    symptom.about(id, timelines);
    let refusal = clue
        .text
        .split_once(" is forbidden: ")
        .map_or(&*clue.text, |(_, why)| why);
    symptom.detail = Some(brief(refusal.trim_start_matches("Error creating:")));
    symptom.step(reported(&clue.text, clue.count), &clue.evidence);
    symptom.clues.push(clue);
    symptom.next(
        "Change the pod template or the policy that refuses it. If the message names none, create such a pod with --dry-run=server to see the refusal, and list the admission webhooks.",
        Command::describe(id, timelines),
    );
    symptom
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::*;

    #[test]
    fn a_last_row_that_is_cut_off_does_not_hide_the_whole_ones() {
        let whole = r#"5m Warning FailedCreate job/tidy Error creating: pods "tidy-x2k4p" is forbidden: odd policy"#;
        let next = whole.replace("5m", "4m").replace("x2k4p", "b7q9z");
        for rest in ["dy-b7q9z", "q9z", "bidden", "licy"] {
            let cut_off = &next[..next.rfind(rest).unwrap()];
            let title = "error certain: job/tidy cannot create its pods: odd policy";
            assert_fires(&RULE, &events(&[whole, cut_off]), title);
        }
        let other = next.replace("odd policy", "new rule");
        let title = "error certain: job/tidy cannot create its pods: new rule";
        assert_fires(&RULE, &events(&[whole, &other]), title);
        let longer = whole.replace("odd policy", "new rule, odd policy");
        assert_fires(&RULE, &events(&[&longer, &other]), title);
    }

    #[test]
    fn a_refusal_that_a_new_pod_follows_has_passed() {
        let refused = r#"5m Warning FailedCreate replicaset/api-6d5f7c9b84 Error creating: pods "api-6d5f7c9b84-" is forbidden: odd policy"#;
        let title = "error certain: replicaset/api-6d5f7c9b84 cannot create its pods: odd policy";
        assert_fires(&RULE, &events(&[refused]), title);
        assert_silent(
            &RULE,
            &events(&[
                refused,
                "4m Normal SuccessfulCreate replicaset/api-6d5f7c9b84 Created pod: api-6d5f7c9b84-x2k4p",
            ]),
        );
    }
}
