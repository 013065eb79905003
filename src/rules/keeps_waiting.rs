//! A program that waits for something logs no error, only the same line again and again.

use super::clue::{Clue, REPEATED};
use super::wording::{brief, reported};
use super::{Role, Rule, Symptom, Symptoms};
use crate::model::{Citation, Confidence, Evidence, Place, Severity, SourceId};
use crate::scan::masked;
use crate::timeline::Timelines;

pub(super) static RULE: Rule = Rule {
    name: "keeps-waiting",
    label: "Keeps waiting",
    means: "A log that someone asks about says again and again that it waits for something, and nothing else says what is wrong.",
    role: Role::Cause,
    check,
};

const SIGNS: [&str; 6] = [
    "waiting for",
    "waiting on",
    "waiting to",
    "not ready",
    "not yet",
    "retrying",
];

/// The wait that a text ends on, if it has come often enough.
fn closing_wait(lines: &[(&str, Citation)]) -> Option<Clue> {
    let (last, _) = lines.last()?;
    let lower = last.to_lowercase();
    if !SIGNS.iter().any(|sign| lower.contains(sign)) {
        return None;
    }
    let shape = masked(last);
    let alike = lines.iter().filter(|(text, _)| masked(text) == shape);
    let evidence: Evidence = alike.clone().map(|(_, citation)| *citation).collect();
    let count = alike.count() as u64;
    if count < REPEATED {
        return None;
    }
    Some(Clue {
        count,
        ..Clue::own(*last, None, evidence)
    })
}

/// A paste may be cut in its last line, or go on with a question.
fn wait_near_end(lines: &[(&str, Citation)]) -> Option<Clue> {
    const LINES_AFTER: usize = 3;
    let mut ends = (0..=lines.len()).rev().take(LINES_AFTER);
    ends.find_map(|end| closing_wait(&lines[..end]))
}

fn wait(timelines: &Timelines) -> Option<Clue> {
    for log in timelines.pods.iter().flat_map(|pod| pod.run_logs()) {
        let lines = log.last_lines.iter();
        let lines: Vec<_> = lines.map(|line| (&*line.text, line.citation)).collect();
        if let Some(clue) = closing_wait(&lines) {
            return Some(clue);
        }
    }
    let mut sources = (0..).map(SourceId).zip(&timelines.loose_lines);
    sources.find_map(|(source, loose)| {
        let mut lines = Vec::new();
        for line in &loose.lines {
            let place = Place::line(line.number);
            lines.push((line.text.as_str(), Citation { source, place }));
        }
        wait_near_end(&lines)
    })
}

fn symptom(clue: &Clue) -> Symptom {
    let headline = "The program keeps waiting".to_owned();
    let mut symptom = RULE.finds(Severity::Warning, Confidence::Possible, headline);
    symptom.detail = Some(brief(&clue.text));
    symptom.step(reported(&clue.text, clue.count), &clue.evidence);
    symptom.next(
        "The fault is in what it waits for. Check that this exists, runs and is ready, read its log, and compare its address with the one that is configured here.",
        None,
    );
    symptom
}

fn check(timelines: &Timelines, symptoms: &mut Symptoms) {
    if timelines.is_question()
        && !symptoms.tells_why()
        && let Some(clue) = wait(timelines)
    {
        symptoms.add(symptom(&clue));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::*;

    #[test]
    fn a_wait_counts_until_it_is_over() {
        let waits = ["I 10:00:00 Waiting for the ledger"; 3];
        let asked = |lines: &[&str]| format!("It hangs.\nWhy is that?\n{}", log("api-0", lines));
        assert_fires(
            &RULE,
            &asked(&waits),
            "warning possible: The program keeps waiting: I0301 10:00:00.000000 1 a.go:1] Waiting for the ledger",
        );
        assert_silent(&RULE, &asked(&[&waits[..], &["I 10:00:09 up"]].concat()));
    }
}
