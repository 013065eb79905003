//! The kubelet's `Killing` event can be dropped by its rate limit, so enough failures and a killed run also count.

use super::{
    add_run_facts, clues_behind_probe, evicted, latest_log, oom_killed, stuck_terminating,
    tell_probe_failures,
};
use crate::k8s::Reason;
use crate::knowledge::During;
use crate::model::{Event, EventKind, Micros, ProbeKind, SECOND, Severity, elapsed};
use crate::rules::clue::{Clue, Weight};
use crate::rules::symptom::certain_if;
use crate::rules::wording::{if_repeated, who};
use crate::rules::{Command, Role, Rule, Symptom, Symptoms};
use crate::timeline::{ContainerRun, PodHistory, Seen, Timelines, evidence_of, total_count};

pub(in crate::rules) static RULE: Rule = Rule {
    name: "probe-kill",
    label: "Killed for failing a probe",
    means: "The kubelet killed the container because its liveness or startup probe kept failing. A readiness probe never does that.",
    role: Role::Cause,
    check: |timelines, symptoms| symptoms.check_each_pod(timelines, check),
};

/// A probe's default `failureThreshold`.
const DEFAULT_THRESHOLD: u64 = 3;

/// The kubelet acts on a probe's result within this time.
const REACTION: Micros = 5 * SECOND;

fn was_signalled(run: &ContainerRun) -> bool {
    let has_signals_code = matches!(run.row.exit_code, Some(137 | 143))
        && matches!(run.row.reason, None | Some(Reason::Error));
    has_signals_code || run.log.as_ref().is_some_and(|log| log.sigterm.is_some())
}

/// The kubelet calls any container that is not running unhealthy. That is a kill only if a probe had
/// just failed, or if the kubelet goes on to stop the container.
fn leads_to_kill(lost: &Seen<Event>, pod: &PodHistory) -> bool {
    let around = pod
        .events
        .partition_point(|event| elapsed(event.at, lost.at).is_some_and(|gap| gap > REACTION));
    let mut near = pod.events[around..]
        .iter()
        .take_while(|event| elapsed(lost.at, event.at) <= Some(REACTION));
    near.any(|event| {
        matches!(
            event.kind,
            EventKind::Stopping | EventKind::ProbeFailed(ProbeKind::Liveness)
        )
    })
}

/// The stated kills, and the probe of the last.
fn kills<'a>(pod: &PodHistory<'a>) -> Option<(ProbeKind, Vec<Seen<'a, Event>>)> {
    let mut probe = None;
    let mut kills = Vec::new();
    for event in &pod.events {
        match event.kind {
            EventKind::ProbeKill(kind) => probe = Some(kind),
            EventKind::LivenessLost if leads_to_kill(event, pod) => {
                probe = Some(ProbeKind::Liveness)
            }
            _ => continue,
        }
        kills.push(*event);
    }
    Some((probe?, kills))
}

/// The kubelet logs one kill in two lines, and only one of them names the container.
fn kill_count(kills: &[Seen<Event>]) -> u64 {
    let (named, unnamed): (Vec<_>, Vec<_>) =
        kills.iter().partition(|kill| kill.container.is_some());
    total_count(named).max(total_count(unnamed))
}

fn check(pod: &PodHistory, timelines: &Timelines, symptoms: &Symptoms) -> Option<Symptom> {
    // Where the runtime cannot stop a container, each `Killing` event is only another try.
    if pod.has_event(EventKind::StopFailed) && symptoms.has_any(pod.id, &[&stuck_terminating::RULE])
    {
        return None;
    }
    let failures_of =
        |probe: ProbeKind| pod.events_of(|kind| kind == EventKind::ProbeFailed(probe));
    let killed = pod
        .runs
        .iter()
        .filter(|run| was_signalled(run))
        .max_by_key(|run| run.row.span.latest());
    let has_other_cause =
        pod.is_deleted || symptoms.has_any(pod.id, &[&evicted::RULE, &oom_killed::RULE]);
    let (probe, kills) = match kills(pod) {
        Some(stated) => stated,
        None if killed.is_none() || has_other_cause => return None,
        None => {
            let has_failed_enough =
                |probe: &ProbeKind| total_count(&failures_of(*probe)) >= DEFAULT_THRESHOLD;
            (
                [ProbeKind::Liveness, ProbeKind::Startup]
                    .into_iter()
                    .find(has_failed_enough)?,
                Vec::new(),
            )
        }
    };
    let failures = failures_of(probe);
    let named = kills
        .iter()
        .chain(&failures)
        .find_map(|event| event.fact.container.as_ref());
    let container = named.or(killed.and_then(ContainerRun::container));

    let headline = format!(
        "{} was killed{} for failing its {} probe",
        who(pod.id, timelines),
        if_repeated(kill_count(&kills)),
        probe.as_str()
    );
    let mut symptom = RULE.finds(Severity::Error, certain_if(!kills.is_empty()), headline);
    symptom.about_pod(pod, container, timelines);
    let answers = Clue::of_events(&failures, Some(During::Probe), Weight::Own);
    // The last answers are often those of a container that is already going down.
    if let Some(clue) = answers.into_iter().max_by_key(|clue| clue.count) {
        tell_probe_failures(
            &mut symptom,
            &format!("The {} probe", probe.as_str()),
            &clue,
        );
        let log = killed
            .and_then(|run| run.log.as_ref())
            .or(latest_log(pod, container));
        symptom.clues = clues_behind_probe(&clue.text, log, timelines);
        symptom.clues.push(clue);
    }
    symptom.step("The kubelet kills the container", &evidence_of(&kills));
    if let Some(run) = killed {
        symptom.step("The run ends by a signal", &run.row.evidence);
    }
    symptom.fact(
        "Probe",
        pod.container(container)
            .and_then(|container| container.probe_settings(probe)),
    );
    symptom.during(timelines.clocks.span_of_events(&failures));
    symptom.during(timelines.clocks.span_of_events(&kills));
    symptom.happened_at(killed.and_then(|run| run.row.span.end));
    add_run_facts(&mut symptom, pod, killed, timelines);
    let advice = match probe {
        ProbeKind::Startup => {
            "If the app only starts slowly, raise the probe's failureThreshold. Else its log shows where it stops."
        }
        _ => {
            "Check that the probe's port and path are right, and whether the app hung or was only slower than the timeout."
        }
    };
    symptom.next(advice, Command::failure_log(pod, container, timelines));
    symptom.confirm(Command::events(pod.id, timelines));
    Some(symptom)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::*;

    #[test]
    fn a_failed_probe_need_not_kill() {
        let fails = "5m Warning Unhealthy pod/api-0 Liveness probe failed: timeout";
        let kills =
            "4m Normal Killing pod/api-0 Container app failed liveness probe, will be restarted";
        assert_fires(
            &RULE,
            &events(&[fails, kills]),
            "error certain: api-0 was killed for failing its liveness probe: timeout",
        );
        assert_silent(&RULE, &events(&[fails, fails, fails]));
    }
}
