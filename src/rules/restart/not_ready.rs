//! Every pod is not ready while it starts, so this needs time to have passed, or a probe that keeps failing.

use super::{
    PROBE_KEEPS_FAILING, add_run_facts, age, clues_at_end, clues_behind_probe, latest_log,
    services_of, tell_probe_failures,
};
use crate::k8s::{Kind, PodStatus};
use crate::knowledge::During;
use crate::model::{
    Confidence, ContainerRole, Event, EventKind, MINUTE, Micros, ProbeKind, Severity,
};
use crate::rules::clue::{Clue, Weight};
use crate::rules::wording::who;
use crate::rules::{Command, Role, Rule, Symptom, Symptoms};
use crate::timeline::{PodHistory, Seen, Timelines, total_count};

pub(in crate::rules) static RULE: Rule = Rule {
    name: "not-ready",
    label: "Not ready",
    means: "The pod runs and is not ready, so it gets no traffic. Its readiness or startup probe keeps failing.",
    role: Role::Effect,
    check: |timelines, symptoms| symptoms.check_each_pod(timelines, check),
};

/// Most programs are ready this soon after their start.
const START_UP: Micros = 2 * MINUTE;

/// The kubelet repeats a failing probe's event at least this often, however it is rate-limited.
const EVENT_PAUSE: Micros = 6 * MINUTE;

/// Whether anything shows that the pod is still within its start-up. A description has no time of its
/// own, so its latest time is the start itself.
fn has_just_started(pod: &PodHistory, timelines: &Timelines) -> bool {
    let running_for = pod.quiet_for(&timelines.clocks).or(age(pod, timelines));
    running_for.is_some_and(|length| length < START_UP && (length > 0 || !pod.events.is_empty()))
}

fn confidence(
    pod: &PodHistory,
    failures: &[Seen<Event>],
    timelines: &Timelines,
) -> Option<Confidence> {
    let keeps_failing = total_count(failures) >= PROBE_KEEPS_FAILING;
    match pod.shown_status() {
        Some(status) => {
            let is_unready = pod.is_ready() == Some(false)
                && (*status == PodStatus::RUNNING || *status == PodStatus::NotReady);
            if is_unready && (keeps_failing || !has_just_started(pod, timelines)) {
                Some(Confidence::Certain)
            } else {
                None
            }
        }
        // No event tells that a pod became ready, so failures count only while they are the last that is heard.
        None => {
            let last = failures.last()?;
            let is_recent = last
                .at
                .is_none_or(|at| timelines.clocks.age(at) <= EVENT_PAUSE);
            if keeps_failing && is_recent && !pod.is_deleted {
                Some(Confidence::Likely)
            } else {
                None
            }
        }
    }
}

fn check(pod: &PodHistory, timelines: &Timelines, symptoms: &Symptoms) -> Option<Symptom> {
    let is_part_of_storm = symptoms.is_in_probe_storm(pod.id) && pod.shown_status().is_none();
    if is_part_of_storm
        || symptoms
            .of(pod.id)
            .any(|other| other.severity == Severity::Error)
    {
        return None;
    }
    let gates_readiness = |kind: EventKind| {
        matches!(
            kind.unsuccessful_probe(),
            Some(ProbeKind::Readiness | ProbeKind::Startup)
        )
    };
    let failures = pod.events_of(gates_readiness);
    let confidence = confidence(pod, &failures, timelines)?;
    let unready = pod
        .containers()
        .iter()
        .find(|one| one.ready == Some(false) && one.role != ContainerRole::Init);
    let named = failures
        .iter()
        .rev()
        .find_map(|event| event.fact.container.as_ref());
    let container = unready.and_then(|one| one.name.as_ref()).or(named);

    let severity = if confidence == Confidence::Certain {
        Severity::Error
    } else {
        Severity::Warning
    };
    let mut symptom = RULE.finds(
        severity,
        confidence,
        format!("{} runs and is not ready", who(pod.id, timelines)),
    );
    symptom.once_ended(format!("{} ran and was not ready", who(pod.id, timelines)));
    symptom.about_pod(pod, container, timelines);
    let log = latest_log(pod, container);
    // The first answers are mostly those of a program that is not listening yet.
    match Clue::of_events(&failures, Some(During::Probe), Weight::Own).pop() {
        Some(clue) => {
            let is_startup = clue.text.starts_with("Startup probe");
            let probe = if is_startup {
                "Its startup probe"
            } else {
                "Its readiness probe"
            };
            tell_probe_failures(&mut symptom, probe, &clue);
            symptom.clues = clues_behind_probe(&clue.text, log, timelines);
            symptom.clues.push(clue);
        }
        None => symptom.clues = clues_at_end(log, timelines),
    }
    if confidence == Confidence::Certain {
        symptom.step("Its status shows that it is not ready", &pod.row.evidence);
    }
    if let Some(ready) = timelines.condition(pod.id, "Ready") {
        symptom.during(ready.last().span);
    }
    symptom.during(timelines.clocks.span_of_events(&failures));
    symptom.fact(
        "Probe",
        pod.container(container)
            .and_then(|one| one.probe_settings(ProbeKind::Readiness)),
    );
    symptom.fact("Gets no traffic from", services_of(pod, timelines));
    add_run_facts(&mut symptom, pod, None, timelines);
    let read_log = Command::present_log(pod, container, timelines);
    let mut owners = timelines.cluster.lineage(pod.id);
    let is_jobs = owners.any(|owner| timelines.cluster[owner].is(&Kind::Job));
    if failures.is_empty() && (is_jobs || pod.has_status(&PodStatus::NotReady)) {
        symptom.next(
            "See whether its main container has ended while a sidecar, such as a mesh's proxy, runs on. That keeps a Job from completing: turn injection off for it, or use a native sidecar.",
            Command::describe(pod.id, timelines).or(read_log),
        );
    } else if failures.is_empty() {
        let advice = "Its events give the answer that its readiness probe gets, and its log what it is waiting for.";
        symptom.next(advice, Command::describe(pod.id, timelines).or(read_log));
    } else {
        symptom.next("Check that the probe's port and path are right, then what the app's log says it is waiting for.", read_log);
    }
    Some(symptom)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::*;

    #[test]
    fn a_pod_that_has_just_started_need_not_be_ready() {
        assert_fires(
            &RULE,
            &pods(&["api-0 0/1 Running 0 9m"]),
            "error certain: api-0 runs and is not ready",
        );
        assert_silent(&RULE, &pods(&["api-0 0/1 Running 0 20s"]));
    }

    #[test]
    fn events_alone_need_a_probe_that_keeps_failing() {
        let fails = |age: &str| {
            events(&[&format!(
                "{age} Warning Unhealthy pod/api-0 Readiness probe failed: odd"
            )])
        };
        assert_fires(
            &RULE,
            &fails("4s (x40 over 6m)"),
            "warning likely: api-0 runs and is not ready: odd",
        );
        assert_silent(&RULE, &fails("4s (x2 over 14s)"));
    }
}
