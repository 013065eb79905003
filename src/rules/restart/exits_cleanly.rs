//! Jobs and init containers are meant to end with 0, and so does a program that was told to stop.

use super::{add_run_facts, is_stable, probe_kill, sandbox_failure, terminated_externally};
use crate::k8s::{PodStatus, Reason};
use crate::model::{Confidence, ContainerRole, EventKind, Evidence};
use crate::rules::symptom::error_if;
use crate::rules::wording::who;
use crate::rules::{Command, Role, Rule, Symptom, Symptoms};
use crate::timeline::{ContainerRun, PodHistory, Timelines};

pub(super) static RULE: Rule = Rule {
    name: "exits-cleanly",
    label: "Exits and is restarted",
    means: "The container ends with code 0 and is started again. Its command finishes, where the pod expects it to keep running.",
    role: Role::Cause,
    check: |timelines, symptoms| symptoms.check_each_pod(timelines, check),
};

fn is_clean(run: &ContainerRun) -> bool {
    run.row.exit_code == Some(0) && run.role != ContainerRole::Init
}

fn has_backed_off(pod: &PodHistory) -> bool {
    pod.is_backing_off(None)
        || pod.has_event(EventKind::BackOff)
        || pod
            .snapshots
            .iter()
            .any(|snapshot| snapshot.status == Some(PodStatus::Reason(Reason::CrashLoopBackOff)))
}

/// Whether a container's last end was clean, and it was started again.
fn is_restarted_after_clean_end(lane: &[ContainerRun], pod: &PodHistory) -> bool {
    if !lane
        .iter()
        .rfind(|run| run.row.exit_code.is_some())
        .is_some_and(is_clean)
    {
        return false;
    }
    match pod.container(lane[0].container()) {
        Some(container) => container
            .last_state
            .as_ref()
            .is_some_and(|state| state.exit_code == Some(0)),
        // Without a status, one clean end may be an init container's.
        None => {
            lane.iter().filter(|run| is_clean(run)).count() > 1
                && (has_backed_off(pod) || pod.has_restarted())
        }
    }
}

/// A Job's pod can show `Completed` after failed tries, but then it stays so.
fn is_restarted_in_table(pod: &PodHistory) -> bool {
    let mut rows = pod.snapshots.iter();
    let Some(completed) =
        rows.find(|row| row.containers.is_empty() && row.status == Some(PodStatus::COMPLETED))
    else {
        return false;
    };
    rows.any(|later| {
        later.restarts > completed.restarts || later.has_status_reason(&Reason::CrashLoopBackOff)
    })
}

fn check(pod: &PodHistory, timelines: &Timelines, symptoms: &Symptoms) -> Option<Symptom> {
    let better_causes = [
        &probe_kill::RULE,
        &terminated_externally::RULE,
        &sandbox_failure::RULE,
    ];
    if symptoms.has_any(pod.id, &better_causes)
        || pod.has_quit_leading()
        || is_stable(pod, timelines)
    {
        return None;
    }
    let mut lanes = pod.runs.chunk_by(|a, b| a.container() == b.container());
    let lane = lanes
        .find(|lane| is_restarted_after_clean_end(lane, pod))
        .unwrap_or_default();
    let clean: Vec<&ContainerRun> = lane.iter().filter(|run| is_clean(run)).collect();
    let last = clean.last().copied();
    let evidence: Evidence = match last {
        Some(_) => clean.iter().map(|run| &run.row.evidence).collect(),
        None if is_restarted_in_table(pod) => pod.row.evidence.clone(),
        None => return None,
    };
    let container = last.and_then(ContainerRun::container);
    let name = who(pod.id, timelines);
    let headline = format!("{name} ends with code 0 and is started again");
    let mut symptom = RULE.finds(error_if(has_backed_off(pod)), Confidence::Certain, headline);
    symptom.about_pod(pod, container, timelines);
    symptom.step("Its command finishes without an error", &evidence);
    symptom.happened_at(last.and_then(|run| run.row.span.latest()));
    symptom.once_ended(format!("{name} ended with code 0 and was started again"));
    add_run_facts(&mut symptom, pod, last, timelines);
    symptom.next(
        "Give the container a command that stays in the foreground, or run it as a Job.",
        Command::failure_log(pod, container, timelines),
    );
    Some(symptom)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::*;

    #[test]
    fn a_finished_job_is_well() {
        assert_fires(
            &RULE,
            &last_state("Completed", 0, 5),
            "error certain: api-0 ends with code 0 and is started again",
        );
        assert_silent(&RULE, &pods(&["sync-c8w4n 0/1 Completed 2 5m"]));
    }
}
