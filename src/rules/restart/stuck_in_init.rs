//! `Init:0/1` is also the status of a pod that waits for its volumes or its sandbox, which other rules tell.

use super::{add_run_facts, age, clues_at_end, latest_log};
use crate::k8s::PodStatus;
use crate::model::{Confidence, ContainerPhase, ContainerRole, MINUTE, Micros, Severity};
use crate::rules::clue::REPEATED;
use crate::rules::wording::who;
use crate::rules::{Command, Role, Rule, Symptom, Symptoms};
use crate::timeline::{PodHistory, Timelines};

pub(in crate::rules) static RULE: Rule = Rule {
    name: "stuck-in-init",
    label: "Stuck in an init container",
    means: "An init container does not finish, so the pod's other containers never start. As a rule it waits for something that it depends on.",
    role: Role::Cause,
    check: |timelines, symptoms| symptoms.check_each_pod(timelines, check),
};

/// Few init containers that work take longer.
const INIT_TAKES: Micros = 3 * MINUTE;

fn check(pod: &PodHistory, timelines: &Timelines, symptoms: &Symptoms) -> Option<Symptom> {
    let Some(status @ PodStatus::Initializing { .. }) = pod.shown_status() else {
        return None;
    };
    if symptoms.explains(pod.id) {
        return None;
    }
    let running = pod
        .containers()
        .iter()
        .find(|one| one.role == ContainerRole::Init && one.is(ContainerPhase::Running));
    let container = running.and_then(|one| one.name.as_ref());
    let clues = clues_at_end(latest_log(pod, container), timelines);
    let keeps_retrying = clues.iter().any(|clue| clue.count >= REPEATED);
    let oldest_event = pod
        .events
        .first()
        .and_then(|event| event.at)
        .map(|at| timelines.clocks.age(at));
    let has_waited = keeps_retrying || age(pod, timelines).max(oldest_event) >= Some(INIT_TAKES);
    // A description with no events has no time after its start.
    let may_have_waited = running.is_some() && pod.events.is_empty() && timelines.is_question();
    if !has_waited && !may_have_waited {
        return None;
    }
    // A table does not show whether the init container runs at all.
    let is_running = running.is_some() || pod.run_logs().next().is_some();
    let name = who(pod.id, timelines);
    let headline = match container {
        Some(container) => format!("{name} waits for its init container {container}"),
        None => format!("{name} is stuck at {status}"),
    };
    let confidence = if is_running && has_waited {
        Confidence::Likely
    } else {
        Confidence::Possible
    };
    let mut symptom = RULE.finds(Severity::Error, confidence, headline);
    symptom.about_pod(pod, container, timelines);
    symptom.step(format!("Its status is {status}"), &pod.row.evidence);
    symptom.clues = clues;
    add_run_facts(&mut symptom, pod, None, timelines);
    // `kubectl logs` with no container asks for the main one, which has not started.
    let command = match container {
        Some(_) => Command::present_log(pod, container, timelines),
        None => Command::describe(pod.id, timelines),
    };
    let advice = match running.and_then(|one| one.awaited.as_ref()) {
        Some(address) => format!(
            "Its command waits for {address}. Check that this Service exists and has ready endpoints, and fix that workload first."
        ),
        None => {
            "The init container's log says what it waits for. Check that this exists and is ready."
                .to_owned()
        }
    };
    symptom.next(advice, command);
    Some(symptom)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::*;

    #[test]
    fn needs_time_and_no_better_reason() {
        let stuck = pods(&["api-0 0/1 Init:0/1 0 40m"]);
        assert_fires(
            &RULE,
            &stuck,
            "warning possible: api-0 is stuck at Init:0/1",
        );
        assert_silent(&RULE, &pods(&["api-0 0/1 Init:0/1 0 20s"]));
        assert_silent(
            &RULE,
            &(stuck
                + &events(&["5m Warning FailedMount pod/api-0 Unable to attach or mount volumes"])),
        );
    }
}
