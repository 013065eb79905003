//! Someone who pastes a few lines with an error in them asks about that error, even if it has no known
//! cause and nothing restarted. This rule speaks only where no other has found a reason.

use std::cmp::Reverse;

use super::clue::{Clue, advice_for, is_harmless};
use super::restart::last_lines;
use super::wording::{brief, reported, who};
use super::{Command, Role, Rule, Symptom, Symptoms};
use crate::cluster::Identity;
use crate::model::{Citation, Confidence, Evidence, Level, Name, Place, Severity};
use crate::read::failure::{is_failure, is_logged_failure};
use crate::read::line;
use crate::read::trace::TRACEBACK;
use crate::scan::masked;
use crate::timeline::{PodHistory, RunLog, Timelines};

pub(super) static RULE: Rule = Rule {
    name: "logged-error",
    label: "Error in the log",
    means: "A short log ends on an error or is mostly errors, or someone asks about one that has an error, and nothing else says what is wrong. The most telling of them is quoted.",
    role: Role::Cause,
    check,
};

/// A longer log was not cut to the lines that matter, and any program logs an error now and then.
const EXCERPT_LINES: u32 = 200;

/// People seldom paste more lines than this after the error that they ask about.
const LINES_AFTER: u32 = 5;

/// More are mostly one fault.
const MOST_FINDINGS: usize = 3;

fn clue(text: &Name, count: u64, evidence: Evidence) -> Clue {
    Clue {
        count,
        ..Clue::own(text.clone(), None, evidence)
    }
}

/// .NET puts the message under a header such as `fail: Shop.Worker[0]`.
fn with_next_line(message: String, line: u32, log: &RunLog) -> String {
    let mut last_lines = log.last_lines.iter();
    match last_lines.find(|next| next.citation.place.line == line + 1) {
        Some(next) if message.ends_with(']') => format!("{message} {}", next.text),
        _ => message,
    }
}

/// The errors of a log that it has not moved on from, or all of them if someone asks about it.
fn errors_in(log: &RunLog, is_question: bool, timelines: &Timelines) -> Vec<Clue> {
    let source = log.last.citation.source;
    let (first, last) = (log.first.citation.place.line, log.last.citation.place.line);
    let length = last.saturating_sub(first) + 1;
    if length > EXCERPT_LINES || log.sigterm.is_some() {
        return Vec::new();
    }
    let all = timelines.errors[source.0 as usize].iter();
    let mut errors: Vec<_> = all
        .filter(|error| (first..=last).contains(&error.last_line))
        .collect();
    if errors.iter().any(|error| !error.is_warning) {
        errors.retain(|error| !error.is_warning);
    } else {
        errors.retain(|warning| is_failure(&warning.sample_message()));
    }
    let is_mostly_errors =
        errors.iter().map(|error| error.count).sum::<u64>() * 2 >= u64::from(length);
    let has_moved_on = matches!(log.last_level, Level::Debug | Level::Info) && !is_question;
    let mut clues = Vec::new();
    let outlived = log.outlived_crash.as_ref().filter(|_| is_question);
    if let Some(crash) = log.crash.as_ref().or(outlived) {
        clues.push(clue(
            &crash.quote.text,
            1,
            Evidence::of(crash.quote.citation),
        ));
    } else if log.last_level >= Level::Warning && is_failure(&log.last.text) {
        clues.push(clue(&log.last.text, 1, Evidence::of(log.last.citation)));
    }
    for error in errors {
        let is_at_end = last - error.last_line <= LINES_AFTER && (!has_moved_on || error.count > 1);
        let is_quoted = clues
            .iter()
            .any(|clue| clue.evidence.citations()[0].place.line == error.last_line);
        if (is_mostly_errors || is_at_end || !has_moved_on) && !is_quoted {
            let place = Place::line(error.first_line);
            clues.push(clue(
                &with_next_line(error.sample_message(), error.first_line, log).into(),
                error.count,
                Evidence::of(Citation { source, place }),
            ));
        }
    }
    if clues.is_empty() && is_question {
        // Many programs give no level, or log a failure as information.
        let known = log.known_lines.iter();
        for line in known.filter(|line| is_failure(&line.quote.text)) {
            clues.push(clue(&line.quote.text, 1, Evidence::of(line.quote.citation)));
        }
        if log
            .last_lines
            .iter()
            .all(|line| line.citation != log.first.citation)
            && is_logged_failure(&log.first.text)
        {
            clues.push(clue(&log.first.text, 1, Evidence::of(log.first.citation)));
        }
        let last = log.last_lines.iter();
        for line in last.filter(|line| is_logged_failure(&line.text)) {
            let message = line::parse(&line.text).map(|entry| entry.message_and_error().into());
            let message = message.as_ref().unwrap_or(&line.text);
            clues.push(clue(message, 1, Evidence::of(line.citation)));
        }
    }
    clues.retain(|clue| !is_harmless(&clue.text, timelines.knowledge));
    clues
}

fn check_pod(pod: &PodHistory, timelines: &Timelines) -> Option<Symptom> {
    let own_log = pod.run_logs().next_back();
    // A kubectl command that failed is no fault if the user went on, and saw the pods.
    let has_seen_pods = !timelines.is_question()
        && timelines
            .pods
            .iter()
            .any(|pod| pod.shown_status().is_some());
    let log = own_log.or(pod.witness_logs.last().filter(|_| !has_seen_pods))?;
    let clues = errors_in(log, timelines.is_question() && !pod.is_well(), timelines);
    // Of equals, the first: what follows an error is often its effect.
    let (_, error) = clues
        .iter()
        .enumerate()
        .max_by_key(|(position, clue)| (is_failure(&clue.text), clue.count, Reverse(*position)))?;
    let headline = if own_log.is_some() || timelines.cluster[pod.id].identity != Identity::Unnamed {
        format!("{} logs an error", who(pod.id, timelines))
    } else {
        "The output has an error".to_owned()
    };
    let mut symptom = RULE.finds(Severity::Warning, Confidence::Likely, headline);
    symptom.about_pod(pod, None, timelines);
    symptom.detail = Some(brief(&error.text));
    symptom.step(reported(&error.text, error.count), &error.evidence);
    symptom.last_lines = last_lines(pod, None);
    symptom.during(log.span());
    let mut advice = advice_for(&error.text, timelines.knowledge);
    if let Some(frame) = error.text.strip_prefix(TRACEBACK) {
        let place = frame.trim_start_matches([':', ' ']);
        symptom.detail = Some(
            format!(
                "a Python traceback that is cut off before its exception {}",
                brief(place)
            )
            .trim_end()
            .to_owned(),
        );
        "Get the end of the traceback from the log, with --previous if the container has restarted. Its last line names the error.".clone_into(&mut advice);
    }
    symptom.next(advice, Command::describe(pod.id, timelines));
    symptom.clues = clues;
    Some(symptom)
}

fn check(timelines: &Timelines, symptoms: &mut Symptoms) {
    if symptoms.tells_why() {
        return;
    }
    let mut told = Vec::new();
    for pod in timelines.pods.iter() {
        let is_asked_about = timelines.is_question()
            || !pod.is_well() && (symptoms.explains(pod.id) || !symptoms.has_fault());
        // A kubelet logs the faults of its pods, which are told already.
        let mut logs = pod.run_logs().chain(&pod.witness_logs);
        let is_echo = symptoms.has_fault() && logs.any(|log| log.tells_of_others);
        if !is_asked_about || is_echo || told.len() == MOST_FINDINGS {
            continue;
        }
        let Some(symptom) = check_pod(pod, timelines) else {
            continue;
        };
        let words = symptom.detail.as_deref().map(masked);
        if !told.contains(&words) {
            told.push(words);
            symptoms.add(symptom);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::*;

    #[test]
    fn an_error_that_someone_asks_about_counts_after_the_log_has_moved_on() {
        let text = "It broke.\nWhy is that?\n2024-03-01  8:02:11 0 [ERROR] cannot fold: odd page\n2024-03-01  8:02:12 0 [Note] idle\n";
        assert_eq!(findings(&RULE, text).len(), 1);
    }

    #[test]
    fn a_cut_traceback_is_told_as_cut_and_as_no_death() {
        let text = "Traceback (most recent call last):\n  File \"/app/cart.py\", line 7, in load\n";
        assert_fires(
            &RULE,
            text,
            "warning likely: The process in paste.txt logs an error: a Python traceback that is cut off before its exception at \"/app/cart.py\", line 7, in load",
        );
    }

    #[test]
    fn an_unknown_error_counts_until_the_log_moves_on() {
        let lines = [
            "I 10:00:00 working",
            "E 10:05:00 cannot fold the ledger: odd page",
            "E 10:05:00 page size: big",
        ];
        assert_fires(
            &RULE,
            &log("api-0", &lines),
            "warning likely: api-0 logs an error: cannot fold the ledger: odd page",
        );
        assert_silent(
            &RULE,
            &log("api-0", &[lines[0], lines[1], "I 10:05:01 folded"]),
        );
    }
}
