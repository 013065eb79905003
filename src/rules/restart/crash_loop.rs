//! A crash loop shows `Running`, `Error` and `CrashLoopBackOff` by turns. The count on `BackOff` is of sync passes, not restarts.

use super::{
    STABLE_AFTER, add_run_facts, age, clues_at_end, failing_container, is_stable, latest_log,
};
use crate::k8s::{Phase, PodStatus, Reason};
use crate::model::{Citation, Event, EventKind, Evidence, Moment, Name, Span, counted, elapsed};
use crate::rules::command::has_failure_log;
use crate::rules::symptom::{certain_if, error_if};
use crate::rules::wording::who;
use crate::rules::{Command, Course, Role, Rule, Symptom, Symptoms};
use crate::timeline::{ContainerRun, PodHistory, Seen, Timelines, evidence_of};

pub(in crate::rules) static RULE: Rule = Rule {
    name: "crash-loop",
    label: "Crash loop",
    means: "A container sits in back-off, or restarts three times in ten minutes. One restart is no loop, nor are old ones on a pod that is now stable.",
    role: Role::Pattern,
    check: |timelines, symptoms| symptoms.check_each_pod(timelines, check),
};

/// This many restarts within [`STABLE_AFTER`] are a loop.
const RESTARTS: u32 = 3;

fn is_soon(earlier: Option<Moment>, later: Option<Moment>) -> bool {
    elapsed(earlier, later).is_some_and(|gap| gap <= STABLE_AFTER)
}

fn rapid_runs(pod: &PodHistory) -> Option<Evidence> {
    let is_burst = |runs: &&[ContainerRun]| {
        let start = |run: Option<&ContainerRun>| run?.row.span.earliest();
        runs.iter().all(|run| run.is_restart) && is_soon(start(runs.first()), start(runs.last()))
    };
    let burst = pod.runs.windows(RESTARTS as usize).rfind(is_burst)?;
    Some(burst.iter().map(|run| &run.row.evidence).collect())
}

/// `Started (x4 over 3m)`. With no container's name, the starts may be those of several containers.
fn rapid_starts(pod: &PodHistory, timelines: &Timelines) -> Option<Evidence> {
    let is_rapid = |event: &&Seen<Event>| {
        event.kind == EventKind::Started
            && event.container.is_some()
            && event.tally.count > RESTARTS
            && is_soon(
                timelines.clocks.moment(event.citation, event.first),
                event.at,
            )
    };
    pod.events.iter().find(is_rapid).map(Seen::evidence)
}

/// A count of restarts that is high for the pod's age.
fn rapid_count(pod: &PodHistory, timelines: &Timelines) -> Option<Evidence> {
    let (snapshot, restarts) = pod.latest_seen(|snapshot| snapshot.restarts)?;
    // The count is the sum of all containers'.
    if restarts < RESTARTS || snapshot.containers.len() > 1 || pod.has_status(&PodStatus::COMPLETED)
    {
        return None;
    }
    let age = age(pod, timelines)?;
    let keeps_pace = age / i64::from(restarts) <= STABLE_AFTER / i64::from(RESTARTS);
    // In an older pod they may all have come at its start, unless the table dates the last.
    let is_recent = age <= STABLE_AFTER || snapshot.last_end.is_some();
    if keeps_pace && is_recent {
        Some(snapshot.evidence())
    } else {
        None
    }
}

/// The lines on which a status says `CrashLoopBackOff`.
fn back_off_statuses(pod: &PodHistory) -> Evidence {
    let mut evidence = Evidence::default();
    for snapshot in &pod.snapshots {
        let mut states = snapshot
            .containers
            .iter()
            .filter_map(|container| container.state.as_ref());
        if let Some(state) = states.find(|state| state.reason == Some(Reason::CrashLoopBackOff)) {
            evidence.push(Citation {
                place: state.place,
                ..snapshot.citation
            });
        } else if snapshot.has_status_reason(&Reason::CrashLoopBackOff) {
            evidence.push(snapshot.citation);
        }
    }
    evidence
}

/// For a moment after each end, the status shows that end and not the back-off.
fn is_between_tries(pod: &PodHistory, timelines: &Timelines) -> bool {
    pod.row.restarts >= Some(RESTARTS)
        && pod.phase() != Some(Phase::Failed)
        && matches!(
            pod.status_reason(),
            Some(Reason::Error | Reason::OOMKilled | Reason::RunContainerError)
        )
        && pod.quiet_for(&timelines.clocks) < Some(STABLE_AFTER)
}

fn has_recovered(pod: &PodHistory, timelines: &Timelines) -> bool {
    match (pod.shown_status(), pod.last_event(EventKind::BackOff)) {
        (Some(PodStatus::Terminating), _) => true,
        (Some(status), _) => *status == PodStatus::RUNNING && pod.is_ready() != Some(false),
        (None, Some(back_off)) => {
            let has_started_since = pod.status().is_none();
            has_started_since
                || back_off
                    .at
                    .is_some_and(|at| timelines.clocks.age(at) > STABLE_AFTER)
        }
        (None, None) => false,
    }
}

fn headline(
    pod: &PodHistory,
    last: Option<&ContainerRun>,
    is: &str,
    timelines: &Timelines,
) -> String {
    let mut headline = format!("{} {is} in a crash loop", who(pod.id, timelines));
    if pod.status().is_some_and(PodStatus::is_in_init) {
        headline += " of its init container";
    }
    let restarts = pod
        .row
        .restarts
        .map(|restarts| counted(restarts.into(), "restart", "restarts"));
    let ending = last
        .and_then(|run| run.row.ending.as_ref())
        .map(|ending| format!("last end: {ending}"));
    let details: Vec<String> = restarts.into_iter().chain(ending).collect();
    if !details.is_empty() {
        headline += &format!(" ({})", details.join("; "));
    }
    headline
}

fn advice(
    pod: &PodHistory,
    container: Option<&Name>,
    last: Option<&ContainerRun>,
    has_cause: bool,
) -> &'static str {
    match last.and_then(|run| run.row.exit_code) {
        _ if has_cause => {
            "Fix the cause above. The kubelet then starts it again within five minutes, or at once in a new pod."
        }
        Some(126) => {
            "126 is the shell's code for a command that cannot be executed. Check the file's mode and its first line."
        }
        Some(127) => {
            "127 is the shell's code for a command or a library that is not found. Check the container's command against its image."
        }
        _ if has_failure_log(pod, container) => {
            "Its log does not end on a reason. Check how the run ended, and whether the program writes its errors to a file."
        }
        _ => "The log of the last run ends with the reason.",
    }
}

fn check(pod: &PodHistory, timelines: &Timelines, symptoms: &Symptoms) -> Option<Symptom> {
    let statuses = back_off_statuses(pod);
    let events = pod.events_of(|kind| kind == EventKind::BackOff);
    let rapid = rapid_runs(pod)
        .or_else(|| rapid_starts(pod, timelines))
        .or_else(|| rapid_count(pod, timelines));
    let is_stated = statuses.count() > 0 || !events.is_empty() || rapid.is_some();
    let has_finished = pod.has_status(&PodStatus::COMPLETED)
        && statuses.count() == 0
        && pod.row.restarts < Some(RESTARTS);
    if !(is_stated || is_between_tries(pod, timelines)) || has_finished || is_stable(pod, timelines)
    {
        return None;
    }
    let container = failing_container(pod);
    let last = pod
        .runs
        .iter()
        .rfind(|run| run.container() == container && run.has_ending());
    let has_recovered = has_recovered(pod, timelines);
    let mut symptom = RULE.finds(
        error_if(!has_recovered),
        certain_if(is_stated),
        headline(pod, last, "is", timelines),
    );
    symptom.course = Course::lasts_if(!has_recovered);
    symptom.once_ended(headline(pod, last, "was", timelines));
    symptom.about_pod(pod, container, timelines);
    symptom.step(
        "It restarts three times or more within ten minutes",
        &rapid.unwrap_or_default(),
    );
    symptom.step(
        "The kubelet waits longer before each restart",
        &evidence_of(&events),
    );
    symptom.step("Its status is CrashLoopBackOff", &statuses);
    if !is_stated {
        symptom.step(
            "It has restarted, and has just failed again",
            &pod.row.evidence,
        );
    }
    symptom.during(timelines.clocks.span_of_events(&events));
    // A status has only the last run. With no events, the time since it was last ready reaches further back.
    if let Some(ready) = timelines.condition(pod.id, "Ready")
        && ready.is_bad_now()
        && events.is_empty()
    {
        symptom.during(Span::seen_at(ready.last().span.start));
    }
    for run in pod.runs.iter().filter(|run| run.container() == container) {
        // A run that lasted days before the first crash is no part of the loop.
        symptom.during(Span::seen_at(run.row.span.end));
    }
    add_run_facts(&mut symptom, pod, last, timelines);
    let has_cause = symptoms.has_cause(pod.id);
    if !has_cause {
        symptom.clues = clues_at_end(latest_log(pod, container), timelines);
    }
    let command = Command::failure_log(pod, container, timelines)
        .or_else(|| Command::describe(pod.id, timelines));
    symptom.next(
        advice(pod, container, last, has_cause),
        if has_cause { None } else { command },
    );
    symptom.confirm(Command::describe(pod.id, timelines));
    Some(symptom)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::*;

    #[test]
    fn the_log_of_an_init_container_with_no_name_is_asked_for_with_all_others() {
        assert_command(
            &RULE,
            &pods(&["api-0 0/1 Init:CrashLoopBackOff 7 (2m ago) 1h"]),
            Some("kubectl logs api-0 --all-containers --prefix --ignore-errors --previous"),
        );
    }

    #[test]
    fn old_restarts_on_a_stable_pod_are_no_loop() {
        let back_off =
            events(&["50m Warning BackOff pod/api-0 Back-off restarting failed container"]);
        assert_fires(
            &RULE,
            &pods(&["api-0 0/1 CrashLoopBackOff 7 (2m ago) 1h"]),
            "error certain: api-0 is in a crash loop (7 restarts)",
        );
        assert_fires(
            &RULE,
            &pods(&["api-0 1/1 Running 4 (20s ago) 5m"]),
            "warning certain: api-0 was in a crash loop (4 restarts)",
        );
        assert_silent(
            &RULE,
            &(pods(&["api-0 1/1 Running 7 (49m ago) 70m"]) + &back_off),
        );
    }
}
