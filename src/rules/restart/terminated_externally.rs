//! A probe kill and an eviction are SIGTERMs too, and displace this.

use std::cmp::Reverse;

use super::{add_run_facts, evicted, fatal_error, probe_kill, rollouts};
use crate::model::{Confidence, EventKind, Evidence, Severity, elapsed, spell_duration};
use crate::rules::wording::who;
use crate::rules::{Command, Course, Role, Rule, Symptom, Symptoms};
use crate::timeline::{ContainerRun, PodHistory, Quote, Timelines, evidence_of};

pub(super) static RULE: Rule = Rule {
    name: "terminated-externally",
    label: "Stopped from outside",
    means: "The process got SIGTERM and shut down in order, so the cause is outside it. That is healthy where a delete or a rollout is shown.",
    role: Role::Cause,
    check: |timelines, symptoms| symptoms.check_each_pod(timelines, check),
};

/// 128 plus the number of SIGTERM.
const SIGTERM_EXIT_CODE: i32 = 143;

fn how_sure(run: &ContainerRun) -> Option<Confidence> {
    match &run.log {
        Some(log) if log.sigterm.is_some() => Some(Confidence::Certain),
        _ if run.row.exit_code == Some(SIGTERM_EXIT_CODE) => Some(Confidence::Likely),
        Some(log) if log.wind_down.is_some() && log.crash.is_none() && !log.quit_leading => {
            Some(Confidence::Possible)
        }
        _ => None,
    }
}

/// The line on which a run begins to shut down.
fn first_sign<'r>(run: &'r ContainerRun) -> Option<&'r Quote> {
    let log = run.log.as_ref()?;
    log.sigterm.as_ref().or(log.wind_down.as_ref())
}

/// Whether no error in a run's log can be why it stops.
fn stops_unasked(run: &ContainerRun, timelines: &Timelines) -> bool {
    let Some(log) = &run.log else { return false };
    let errors = timelines.errors[log.last.citation.source.0 as usize];
    let lines = log.first.citation.place.line..=log.last.citation.place.line;
    let mut own = errors
        .iter()
        .filter(|error| lines.contains(&error.last_line));
    log.outlived_crash.is_none() && own.all(|error| error.is_warning)
}

fn after_start(run: &ContainerRun) -> String {
    match elapsed(run.row.span.start, first_sign(run).and_then(|sign| sign.at)) {
        Some(length @ 1..) if run.has_real_start() => {
            format!(" {} after its start", spell_duration(length))
        }
        _ => String::new(),
    }
}

fn tell_shutdown(symptom: &mut Symptom, run: &ContainerRun) {
    let (Some(sign), Some(log)) = (first_sign(run), &run.log) else {
        return symptom.step(
            "The run ends with 143, the code of SIGTERM",
            &run.row.evidence,
        );
    };
    symptom.step("It is told to stop", &Evidence::of(sign.citation));
    if sign.citation != log.last.citation {
        let later = elapsed(sign.at, log.last.at).map_or_else(
            || "later".to_owned(),
            |length| format!("{} later", spell_duration(length)),
        );
        symptom.step(
            format!("Its last line comes {later}"),
            &Evidence::of(log.last.citation),
        );
    }
}

fn check(pod: &PodHistory, timelines: &Timelines, symptoms: &Symptoms) -> Option<Symptom> {
    if symptoms.has_any(
        pod.id,
        &[&probe_kill::RULE, &evicted::RULE, &fatal_error::RULE],
    ) {
        return None;
    }
    let stopped = pod
        .runs
        .iter()
        .filter_map(|run| Some((how_sure(run)?, run)));
    let (confidence, run) =
        stopped.min_by_key(|(confidence, run)| (*confidence, Reverse(run.row.span.latest())))?;
    // A rollout replaces a pod, and never restarts a container in it.
    let is_asked_for =
        pod.is_deleted || rollouts(pod, timelines).next().is_some() && !pod.has_restarted();
    let name = who(pod.id, timelines);
    let (severity, headline) = if is_asked_for {
        (
            Severity::Info,
            format!("{name} was deleted or replaced, and shut down in order"),
        )
    } else if confidence == Confidence::Possible
        && timelines.is_question()
        && stops_unasked(run, timelines)
    {
        (
            Severity::Warning,
            format!(
                "{name} shut down in order and with no error, as it does when it is stopped from outside"
            ),
        )
    } else if confidence == Confidence::Possible {
        (
            Severity::Info,
            format!("{name} shut down in order, as it does when it is told to stop"),
        )
    } else {
        (
            Severity::Warning,
            format!(
                "{name} got SIGTERM{} and shut down: the cause is outside it",
                after_start(run)
            ),
        )
    };
    let mut symptom = RULE.finds(severity, confidence, headline);
    symptom.about_pod(pod, run.container(), timelines);
    let requests = pod.events_of(|kind| matches!(kind, EventKind::Deleted | EventKind::Stopping));
    symptom.step("The pod is asked to go", &evidence_of(&requests));
    tell_shutdown(&mut symptom, run);
    symptom.happened_at(first_sign(run).and_then(|sign| sign.at));
    symptom.happened_at(run.row.span.latest());
    // A log ends at every shutdown, and does not show whether another run followed.
    if pod.status().is_none() {
        symptom.course = Course::Passed;
    }
    add_run_facts(&mut symptom, pod, Some(run), timelines);
    if is_asked_for {
        symptom.next("Nothing to do.", None);
        symptom.last_lines.clear();
    } else {
        symptom.next(
            "Find who sent it: a failed liveness probe, a delete, a rollout, a drain or a node's shutdown. The pod's events say.",
            Command::events(pod.id, timelines),
        );
    }
    Some(symptom)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::*;

    #[test]
    fn a_managers_shutdown_is_no_sigterm_wherever_its_line_is_cut() {
        let lost = |last: &str| {
            log(
                "api-0",
                &[
                    "E 10:00:30 leader election lost",
                    &format!("I 10:00:30 {last}"),
                ],
            )
        };
        for end in ["", " wai", " waiting for all workers to finish"] {
            assert_silent(&RULE, &lost(&format!("Shutdown signal received,{end}")));
        }
        let told = "warning certain: api-0 got SIGTERM and shut down: the cause is outside it";
        assert_fires(
            &RULE,
            &log("api-0", &["I 10:00:30 Shutdown signal received, draining"]),
            told,
        );
    }

    #[test]
    fn gives_way_to_a_probe_kill() {
        let stops = log(
            "api-0",
            &["I 10:00:00 starting", "I 10:00:30 Received SIGTERM"],
        );
        assert_fires(
            &RULE,
            &stops,
            "warning certain: api-0 got SIGTERM 30 s after its start and shut down: the cause is outside it",
        );
        assert_silent(
            &RULE,
            &(stops
                + &events(&["4m Normal Killing pod/api-0 Container app failed liveness probe"])),
        );
    }
}
