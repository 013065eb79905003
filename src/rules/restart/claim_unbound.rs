//! A claim of a class that waits for its first consumer is Pending by design, until a pod uses it.

use std::collections::BTreeMap;

use crate::cluster::{ObjectId, Relation, may_share_namespace};
use crate::k8s::{Kind, Phase};
use crate::model::{Confidence, Event, EventKind, MINUTE, Micros, Name, SECOND, Severity, elapsed};
use crate::rules::clue::{Clue, Weight};
use crate::rules::wording::{brief, reported, who};
use crate::rules::{Command, Role, Rule, Symptom, Symptoms};
use crate::timeline::{PodHistory, Seen, Timelines, total_count};

pub(in crate::rules) static RULE: Rule = Rule {
    name: "claim-unbound",
    label: "Claim with no volume",
    means: "A PersistentVolumeClaim gets no volume: provisioning fails, no provisioner answers, or no volume fits.",
    role: Role::Surroundings,
    check,
};

/// A provisioner that works is done within this time.
const PROVISIONING_TAKES: Micros = MINUTE;

/// One that is at work may need this long even for a small volume.
const PROVISIONER_ANSWERS: Micros = 10 * SECOND;

fn check(timelines: &Timelines, symptoms: &mut Symptoms) {
    let mut waiting = Waiting::of(timelines);
    for (claim, _) in timelines
        .cluster
        .objects()
        .filter(|(_, object)| object.is(&Kind::PersistentVolumeClaim))
    {
        if let Some(symptom) = check_claim(claim, &mut waiting, timelines) {
            symptoms.add(symptom);
        }
    }
}

/// Whether the scheduler's last word on a pod is about a claim.
fn waits_for_a_claim(pod: &PodHistory) -> bool {
    let is_about_claims = |event: &Seen<Event>| {
        event
            .message
            .to_lowercase()
            .replace(' ', "")
            .contains("persistentvolume")
    };
    pod.row.node.is_none()
        && pod
            .last_event(EventKind::Unschedulable)
            .is_some_and(is_about_claims)
}

/// The pods that wait for some claim, by namespace, where the input does not show which.
struct Waiting<'t>(BTreeMap<Option<&'t Name>, Vec<ObjectId>>);

/// The pods that are shown to mount a claim, and wait for it.
fn consumers(claim: ObjectId, timelines: &Timelines) -> Vec<ObjectId> {
    let mut pods = timelines.cluster.origins(claim, Relation::Mounts).to_vec();
    pods.retain(|&pod| timelines.pods.get(pod).is_some_and(waits_for_a_claim));
    pods
}

impl<'t> Waiting<'t> {
    fn of(timelines: &'t Timelines) -> Self {
        let cluster = &timelines.cluster;
        let mut by_namespace: BTreeMap<_, Vec<ObjectId>> = BTreeMap::new();
        for pod in timelines.pods.iter().filter(|pod| waits_for_a_claim(pod)) {
            if cluster.targets(pod.id, Relation::Mounts).is_empty() {
                by_namespace
                    .entry(cluster[pod.id].namespace())
                    .or_default()
                    .push(pod.id);
            }
        }
        Self(by_namespace)
    }

    fn has_any_for(&self, claim: ObjectId, timelines: &Timelines) -> bool {
        let own = timelines.cluster[claim].namespace();
        !consumers(claim, timelines).is_empty()
            || self.0.keys().any(|&other| may_share_namespace(own, other))
    }

    /// The first claim in a namespace gets all of its pods. One of them is enough to bring a further claim into the same story.
    fn take_for(&mut self, claim: ObjectId, timelines: &Timelines) -> Vec<ObjectId> {
        let own = timelines.cluster[claim].namespace();
        let mut taken = consumers(claim, timelines);
        for (&namespace, pods) in &mut self.0 {
            if may_share_namespace(own, namespace) {
                taken.extend(&*pods);
                pods.truncate(1);
            }
        }
        taken
    }
}

fn just_asked(claim: ObjectId, events: &[Seen<Event>], timelines: &Timelines) -> Symptom {
    let headline = format!(
        "{} is Pending, and its provisioner has only just been asked",
        who(claim, timelines)
    );
    let mut symptom = RULE.finds(Severity::Warning, Confidence::Possible, headline);
    symptom.about(claim, timelines);
    for clue in Clue::of_events(events, None, Weight::Own) {
        symptom.step(reported(&clue.text, clue.count), &clue.evidence);
    }
    symptom.next(
        "Look again in a minute. If it is still Pending, check that the provisioner's controller runs, and read its log.",
        None,
    );
    symptom
}

fn check_claim(claim: ObjectId, waiting: &mut Waiting, timelines: &Timelines) -> Option<Symptom> {
    let status = timelines.cluster[claim].snapshots.last();
    let is_pending = status.is_some_and(|(_, snapshot)| snapshot.phase == Some(Phase::Pending));
    let all = timelines.events_of(claim);
    if status.is_some() && !is_pending
        || all
            .iter()
            .any(|event| event.kind == EventKind::ClaimProvisioned)
    {
        return None;
    }
    let events: Vec<Seen<Event>> = all
        .iter()
        .filter(|event| event.kind == EventKind::ClaimUnbound)
        .copied()
        .collect();
    let span = timelines.clocks.span_of_events(&events);
    let has_waited = elapsed(span.earliest(), span.latest()) > Some(PROVISIONING_TAKES);
    let is_stuck = has_waited
        || events.iter().any(|event| event.is_warning)
        || is_pending && waiting.has_any_for(claim, timelines)
        || is_pending && !events.is_empty();
    if !is_stuck {
        return None;
    }

    let is_just_asked = |event: &Seen<Event>| {
        let age = event.at.map(|at| timelines.clocks.age(at));
        !event.is_warning && age.is_some_and(|age| age < PROVISIONER_ANSWERS)
    };
    if !has_waited
        && !waiting.has_any_for(claim, timelines)
        && total_count(&events) <= 2
        && !events.is_empty()
        && events.iter().all(is_just_asked)
    {
        return Some(just_asked(claim, &events, timelines));
    }

    let headline = format!("{} does not bind", who(claim, timelines));
    let mut symptom = RULE.finds(Severity::Error, Confidence::Certain, headline);
    symptom.about(claim, timelines);
    symptom.ties.extend(waiting.take_for(claim, timelines));
    // A failure says more than the wait for the provisioner, which is repeated beside it.
    let warnings: Vec<Seen<Event>> = events
        .iter()
        .filter(|event| event.is_warning)
        .copied()
        .collect();
    symptom.clues = Clue::of_events(
        if warnings.is_empty() {
            &events
        } else {
            &warnings
        },
        None,
        Weight::Own,
    );
    if let Some(last) = symptom.clues.last().cloned() {
        symptom.detail = Some(brief(&last.text));
        symptom.step(reported(&last.text, last.count), &last.evidence);
    }
    if let Some((citation, _)) = status {
        symptom.step("The claim is Pending", &[*citation].into_iter().collect());
    }
    symptom.during(span);
    let classes = || Some(Command::kubectl(None, &["get", "storageclass"]));
    symptom.next(
        "Check that its storage class exists and that the class's provisioner runs, or that a volume of its size and access mode is Available.",
        if events.is_empty() { Command::describe(claim, timelines) } else { classes() },
    );
    Some(symptom)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::*;

    #[test]
    fn a_short_wait_for_the_provisioner_is_no_fault() {
        let waits = |age: &str| {
            format!("{age} Normal ExternalProvisioning persistentvolumeclaim/data still at it")
        };
        let title = "error certain: persistentvolumeclaim/data does not bind: still at it";
        assert_fires(&RULE, &events(&[&waits("5s (x40 over 9m)")]), title);
        assert_silent(&RULE, &events(&[&waits("5s (x2 over 9s)")]));
    }

    #[test]
    fn a_pending_claim_counts_once_a_pod_waits_for_it() {
        let claims = "$ kubectl get pvc\nNAME STATUS VOLUME CAPACITY STORAGECLASS AGE\ndata Pending fast 9m\n";
        let waits = events(&[
            "5m Warning FailedScheduling pod/db-0 0/3 nodes are available: pod has unbound immediate PersistentVolumeClaims.",
        ]);
        assert_fires(
            &RULE,
            &format!("{claims}{waits}"),
            "error certain: persistentvolumeclaim/data does not bind",
        );
        assert_silent(
            &RULE,
            &format!("{claims}{}", pods(&["db-0 1/1 Running 0 9m"])),
        );
    }
}
