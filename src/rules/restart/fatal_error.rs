//! An error line is rarely fatal. It counts only as the last line, and only with a reason to think that the run ended.

use std::cmp::Reverse;

use super::{add_run_facts, oom_killed, probe_kill};
use crate::cluster::Identity;
use crate::k8s::{PodStatus, Reason};
use crate::model::{Confidence, CrashKind, EventKind, Evidence, Level, Severity, spell_duration};
use crate::rules::clue::{Clue, Occurrences, REPEATED, advice_for, clues_in_log, is_harmless};
use crate::rules::wording::{brief, quoted, who};
use crate::rules::{Command, Role, Rule, Symptom, Symptoms};
use crate::timeline::{ContainerRun, PodHistory, Quote, RunLog, Start, Timelines};

pub(super) static RULE: Rule = Rule {
    name: "fatal-error",
    label: "Fatal error",
    means: "The process ended on its own panic or fatal error. A plain error counts only as the last line of a run that seems to have ended.",
    role: Role::Cause,
    check: |timelines, symptoms| symptoms.check_each_pod(timelines, check),
};

/// A whole log with no stamps that is this short is that of a program which failed to start.
const SHORT_LOG_LINES: u32 = 20;

/// How a pod fares, apart from what its logs say.
#[derive(Clone, Copy, PartialEq)]
enum Fate {
    /// The kernel or the kubelet ended it, so an error before that is a coincidence.
    Killed,
    /// Its log is that of its present run, unless it is known to be an earlier one's.
    RunsWell,
    Failing,
    Unknown,
}

impl Fate {
    fn of(pod: &PodHistory, symptoms: &Symptoms) -> Self {
        let has_failed = matches!(
            pod.status_reason(),
            Some(Reason::Error | Reason::CrashLoopBackOff)
        );
        if pod.is_evicted() || symptoms.has_any(pod.id, &[&oom_killed::RULE, &probe_kill::RULE]) {
            Self::Killed
        } else if pod.has_status(&PodStatus::RUNNING)
            && (pod.is_ready() != Some(false) || pod.row.restarts == Some(0))
        {
            Self::RunsWell
        } else if has_failed || pod.has_restarted() || pod.has_event(EventKind::BackOff) {
            Self::Failing
        } else {
            Self::Unknown
        }
    }
}

/// The words that a run ended on, and how sure that is.
struct Ending<'r> {
    run: &'r ContainerRun<'r>,
    words: &'r Quote,
    confidence: Confidence,
}

/// Whether its status says that it completed, or that something else ended it.
fn has_ended_otherwise(run: &ContainerRun) -> bool {
    matches!(run.row.exit_code, Some(0 | 137 | 143))
        || !matches!(run.row.reason, None | Some(Reason::Error))
}

/// The error that a log ends on: by its level, or because a known cause matches it.
fn closing_error<'l>(log: &'l RunLog, timelines: &Timelines) -> Option<&'l Quote> {
    if let Some(error) = log.last_error() {
        return if is_harmless(&error.text, timelines.knowledge) {
            None
        } else {
            Some(error)
        };
    }
    // The last line is then systemd's record of the exit, and none of the process's own.
    if log.has_exited {
        return None;
    }
    let known = log.known_lines.last()?;
    let is_last =
        known.quote.citation >= log.last.citation && log.shows_end && !log.tells_of_others;
    if is_last && known.level == Level::None && !is_harmless(&known.quote.text, timelines.knowledge)
    {
        Some(&known.quote)
    } else {
        None
    }
}

/// Whether a log is all that a program wrote before it gave up, and not one that keeps retrying.
fn is_failed_start(log: &RunLog, pod: &PodHistory, timelines: &Timelines) -> bool {
    let lines = log
        .last
        .citation
        .place
        .line
        .saturating_sub(log.first.citation.place.line);
    let is_short = log.length().is_none() && log.start >= Start::Likely && lines < SHORT_LOG_LINES;
    let retries = Occurrences::in_log(log, timelines.knowledge)
        .last()
        .is_some_and(|lines| lines.count() >= REPEATED);
    // One line with no pod to it was picked out of a log, and is not all of one.
    let is_one_line = log.first.citation == log.last.citation && !pod.is_named;
    (is_short || log.ends_soon_after_start()) && !retries && !is_one_line
}

/// Whether the input is about nothing but output with no stamps that ends on an exception, as a pasted trace is.
fn is_lone_exception(log: &RunLog, timelines: &Timelines) -> bool {
    log.crash.is_some() && log.last.at.is_none() && timelines.pods.iter().nth(1).is_none()
}

fn logged_ending<'r>(
    run: &'r ContainerRun,
    log: &'r RunLog,
    pod: &PodHistory,
    fate: Fate,
    timelines: &Timelines,
) -> Option<(&'r Quote, Confidence)> {
    if log.quit_leading || log.ends_in_cut_trace() {
        return None;
    }
    let has_exit_code = run.row.exit_code.is_some();
    let is_alive = run.is_running
        || fate == Fate::RunsWell && pod.row.restarts == Some(0) && !log.is_over && !has_exit_code;
    let is_excused = is_alive || has_ended_otherwise(run) || log.sigterm.is_some();
    match &log.crash {
        Some(crash) if crash.kind == CrashKind::Runtime => {
            return Some((&crash.quote, Confidence::Certain));
        }
        _ if is_excused => return None,
        Some(crash) if crash.kind == CrashKind::LastWords => {
            let is_stated = log.last_level == Level::Fatal || has_exit_code;
            return Some((
                &crash.quote,
                if is_stated {
                    Confidence::Certain
                } else {
                    Confidence::Likely
                },
            ));
        }
        _ => {}
    }
    let error = closing_error(log, timelines)?;
    match fate {
        Fate::Killed => None,
        _ if log.is_over || has_exit_code => Some((error, Confidence::Likely)),
        Fate::Failing => Some((error, Confidence::Likely)),
        Fate::Unknown
            if is_failed_start(log, pod, timelines) || is_lone_exception(log, timelines) =>
        {
            Some((error, Confidence::Possible))
        }
        Fate::Unknown | Fate::RunsWell => None,
    }
}

fn ending<'r>(
    run: &'r ContainerRun,
    pod: &PodHistory,
    fate: Fate,
    timelines: &Timelines,
) -> Option<Ending<'r>> {
    let (words, confidence) = match &run.log {
        Some(log) => logged_ending(run, log, pod, fate, timelines)?,
        None if fate == Fate::Killed || has_ended_otherwise(run) => return None,
        None => (run.termination_message.as_ref()?, Confidence::Likely),
    };
    Some(Ending {
        run,
        words,
        confidence,
    })
}

fn headline(pod: &PodHistory, ending: &Ending, timelines: &Timelines) -> String {
    let ends = match ending.confidence {
        Confidence::Certain => "died",
        Confidence::Likely => "ended on an error",
        Confidence::Possible => "may have ended on an error",
    };
    let mut headline = format!("{} {ends}", who(pod.id, timelines));
    if let Some(log) = &ending.run.log
        && log.ends_soon_after_start()
        && ending.run.has_real_start()
        && let Some(length @ 1..) = log.length()
    {
        headline += &format!(" {} after its start", spell_duration(length));
    }
    headline
}

fn check(pod: &PodHistory, timelines: &Timelines, symptoms: &Symptoms) -> Option<Symptom> {
    let fate = Fate::of(pod, symptoms);
    let endings: Vec<Ending> = pod
        .runs
        .iter()
        .filter_map(|run| ending(run, pod, fate, timelines))
        .collect();
    let ending = endings
        .iter()
        .max_by_key(|ending| (Reverse(ending.confidence), ending.run.row.span.latest()))?;
    let Ending {
        run,
        words,
        confidence,
    } = *ending;

    let mut symptom = RULE.finds(
        Severity::Error,
        confidence,
        headline(pod, ending, timelines),
    );
    symptom.about_pod(pod, run.container(), timelines);
    symptom.detail = Some(brief(&words.text));
    symptom.step(quoted(&words.text), &Evidence::of(words.citation));
    let others = endings
        .iter()
        .map(|other| other.words.citation)
        .filter(|&line| line != words.citation);
    symptom.step("Other runs end on an error too", &others.collect());
    if let Some(log) = &run.log {
        symptom.clues = clues_in_log(log, words, timelines.knowledge);
    }
    symptom.clues.push(Clue::own(
        words.text.clone(),
        None,
        Evidence::of(words.citation),
    ));
    symptom.happened_at(words.at.or(run.row.span.latest()));
    add_run_facts(&mut symptom, pod, Some(run), timelines);
    let advice = match (&timelines.cluster[pod.id].identity, &run.log) {
        (Identity::Unit { .. }, _) => {
            "Fix what the message names in the unit's flags or configuration on that node, then restart the unit.".to_owned()
        }
        (_, Some(_)) => advice_for(&words.text, timelines.knowledge),
        (_, None) => {
            "This is its termination message. The lines before it in the log lead to the cause.".to_owned()
        }
    };
    symptom.next(
        advice,
        Command::failure_log(pod, run.container(), timelines),
    );
    symptom.confirm(Command::describe(pod.id, timelines));
    Some(symptom)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::*;

    #[test]
    fn an_error_counts_only_as_the_last_line_of_a_run_that_ended() {
        let (starts, fails) = ("I 10:00:00 starting", "E 10:00:02 no database");
        assert_fires(
            &RULE,
            &log("api-0", &[starts, fails]),
            "warning possible: api-0 may have ended on an error 2 s after its start: no database",
        );
        assert_fires(
            &RULE,
            &log("api-0 -p", &[starts, "E 10:09:00 no database"]),
            "error likely: api-0 ended on an error: no database",
        );
        assert_silent(&RULE, &log("api-0", &[starts, "E 10:09:00 no database"]));
        assert_silent(
            &RULE,
            &log("api-0", &[starts, fails, "I 10:00:03 retrying"]),
        );
        assert_silent(
            &RULE,
            &log(
                "api-0",
                &[
                    starts,
                    "E 10:00:02 error retrieving resource lock a/op: forbidden",
                ],
            ),
        );
    }

    #[test]
    fn dying_of_a_lost_lease_is_left_to_that_rule() {
        let lost = "I 10:00:00 failed to renew lease a/op: timed out waiting for the condition";
        assert_silent(&RULE, &log("op-0", &[lost, "F 10:00:00 lost master"]));
        assert_fires(
            &RULE,
            &log("op-0", &[lost, "F 10:09:00 no disk"]),
            "error certain: op-0 died: no disk",
        );
    }

    #[test]
    fn a_stamped_line_with_no_level_can_be_an_error() {
        let text =
            "$ kubectl logs api-0 -p\n2024/03/01 10:00:00 run finished with error: bad key\n";
        assert_fires(
            &RULE,
            text,
            "error likely: api-0 ended on an error: run finished with error: bad key",
        );
    }

    #[test]
    fn a_trace_alone_may_be_how_a_process_ended() {
        let trace = "Error: no cart\n    at load (/app/a.js:3:9)\n";
        assert_fires(
            &RULE,
            trace,
            "warning possible: The process in paste.txt may have ended on an error: Error: no cart",
        );
        assert_silent(&RULE, &format!("{trace}Processing job 7\n"));
    }

    #[test]
    fn prose_after_a_banner_is_not_its_cause() {
        let text = log("api-0 -p", &["I 10:00:00 starting"])
            + "APPLICATION FAILED TO START\n\nany idea what is wrong\n";
        assert_fires(
            &RULE,
            &text,
            "error likely: api-0 ended on an error: APPLICATION FAILED TO START",
        );
    }

    #[test]
    fn a_panic_that_was_caught_is_not_fatal() {
        assert_fires(
            &RULE,
            "$ kubectl logs api-0\npanic: nil map [recovered]\n",
            "error certain: api-0 died: panic: nil map [recovered]",
        );
        assert_silent(
            &RULE,
            &log(
                "api-0",
                &["E 10:00:00 Observed a panic: nil map", "I 10:00:30 synced"],
            ),
        );
    }
}
