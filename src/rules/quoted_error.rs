//! The last resort. An error in a format that no reader knows, or one that a sentence quotes, is still what was asked about.

use std::cmp::Reverse;

use super::clue::{Clue, advice_for, cause_of};
use super::wording::{brief, quoted};
use super::{Role, Rule, Symptom, Symptoms};
use crate::knowledge::{During, Knowledge, Rank};
use crate::model::{Citation, Confidence, Evidence, Level, Place, Severity, SourceId};
use crate::read::frame::{self, Frame};
use crate::read::mention::Setting;
use crate::read::{failure, line, trace};
use crate::scan::{LooseLine, Surroundings};
use crate::timeline::Timelines;

pub(super) static RULE: Rule = Rule {
    name: "quoted-error",
    label: "Error in the paste",
    means: "A short paste holds what reads as a program's error or a part of a stack trace, in no known format, and nothing else says what is wrong.",
    role: Role::Cause,
    check,
};

/// More files than this are a dump, in which nobody has picked anything out.
const MOST_SOURCES: usize = 5;

/// A text whose sentences quote more errors than this is a guide.
const MOST_QUOTATIONS: usize = 3;

/// People use a cause's shorter patterns as its name: "connection refused".
const SHORTEST_QUOTED_MATCH: usize = 24;

/// One line can look like a frame by chance.
const FEWEST_FRAMES: usize = 2;

struct Candidate {
    clue: Clue,
    /// That of its known cause.
    rank: Option<Rank>,
    level: Level,
    is_in_sentence: bool,
}

fn evidence(source: SourceId, line: &LooseLine) -> Evidence {
    let place = Place::line(line.number);
    Evidence::of(Citation { source, place })
}

/// `None` if `text` is no error, or a harmless one.
fn judge(
    text: &str,
    surroundings: Surroundings,
    evidence: Evidence,
    knowledge: &Knowledge,
) -> Option<Candidate> {
    let setting = match surroundings {
        Surroundings::Text => Setting::Text,
        _ => Setting::Code,
    };
    let entry = line::parse(text);
    let level = entry.as_ref().map_or(Level::None, |entry| entry.level);
    let clue = match &entry {
        Some(entry) => Clue::own(&*entry.message_and_error(), None, evidence),
        None => Clue::own(text, None, evidence),
    };
    let found = cause_of(&clue, knowledge);
    let cause = found.as_ref().map(|found| knowledge.cause(found.cause));
    if cause.is_some_and(|cause| cause.is_harmless) {
        return None;
    }
    let is_known = found.is_some_and(|found| {
        let is_most_of_it = found.range.len() * 2 > text.len();
        let is_long = found.range.len() >= SHORTEST_QUOTED_MATCH;
        // A sentence has words of its own before what it quotes.
        let is_at_start = text
            .get(..found.range.start)
            .is_some_and(|before| !before.contains(char::is_alphanumeric));
        // `3 packets transmitted, …`
        let is_tally = text.starts_with(|first: char| first.is_ascii_digit());
        let is_output = is_tally
            || is_long && is_most_of_it
            || setting == Setting::Code
            || text.starts_with(['<', '{']);
        is_output && !failure::is_sentence(text)
            || is_long
                && is_at_start
                && (is_most_of_it || found.range.len() >= 2 * SHORTEST_QUOTED_MATCH)
                && !text.starts_with('#')
    });
    // A status speaks in whole sentences.
    let is_failed_status = surroundings == Surroundings::Field && failure::is_failure(text);
    let is_logged_so = level >= Level::Warning && surroundings != Surroundings::Log;
    if !is_known && !is_failed_status && !is_logged_so && !failure::is_error(text, setting) {
        return None;
    }
    Some(Candidate {
        clue,
        rank: cause.map(|cause| cause.rank),
        level,
        is_in_sentence: false,
    })
}

fn candidate(source: SourceId, line: &LooseLine, knowledge: &Knowledge) -> Option<Candidate> {
    let judge = |text| judge(text, line.surroundings, evidence(source, line), knowledge);
    let whole = judge(&line.text);
    if whole.is_some() || line.surroundings != Surroundings::Text {
        return whole;
    }
    let mut quotations = failure::quotations(&line.text).into_iter();
    let quotation = quotations.find_map(judge)?;
    Some(Candidate {
        is_in_sentence: true,
        ..quotation
    })
}

fn most_telling(timelines: &Timelines, symptoms: &Symptoms) -> Option<Candidate> {
    let mut candidates = Vec::new();
    for (source, loose) in (0..).map(SourceId).zip(&timelines.loose_lines) {
        for line in &loose.lines {
            let is_judged = matches!(line.surroundings, Surroundings::Log | Surroundings::Field);
            // Someone who looks for an object and does not find it goes on to the next command.
            let is_passing = line.text.starts_with("Error from server (NotFound)")
                && timelines
                    .pods
                    .iter()
                    .any(|pod| pod.shown_status().is_some());
            let is_status = line.text.starts_with("Last State:") && symptoms.has_fault();
            if (loose.is_question || !is_judged) && !is_passing && !is_status {
                candidates.extend(candidate(source, line, timelines.knowledge));
            }
        }
    }
    candidates.retain(|one| !symptoms.cites(&one.clue.evidence));
    let quotations = candidates.iter().filter(|one| one.is_in_sentence);
    if quotations.count() > MOST_QUOTATIONS {
        candidates.retain(|one| !one.is_in_sentence);
    }
    // Of equals, the first: what follows an error is often its effect.
    candidates
        .into_iter()
        .min_by_key(|one| (Reverse((one.rank, one.level)), one.is_in_sentence))
}

fn error(candidate: Candidate, timelines: &Timelines, symptoms: &Symptoms) -> Symptom {
    let mut clue = candidate.clue;
    if symptoms.has_bare_pull_failure() && clue.text.contains("image") {
        clue.during = Some(During::ImagePull);
    }
    let headline = if candidate.is_in_sentence {
        "The text quotes an error"
    } else {
        "The output has an error"
    };
    let mut symptom = RULE.finds(Severity::Warning, Confidence::Possible, headline.to_owned());
    symptom.detail = Some(brief(&clue.text));
    symptom.step(quoted(&clue.text), &clue.evidence);
    symptom.next(advice_for(&clue.text, timelines.knowledge), None);
    symptom.clues.push(clue);
    symptom
}

fn cut_trace(timelines: &Timelines) -> Option<Symptom> {
    let mut frames: Vec<(Frame, Evidence)> = Vec::new();
    for (source, loose) in (0..).map(SourceId).zip(&timelines.loose_lines) {
        for line in &loose.lines {
            if trace::names_exception(&line.text) {
                return None;
            }
            // A trace under an error belongs to it, and the other rules have judged that.
            if (loose.is_question || timelines.errors[source.0 as usize].is_empty())
                && let Some(frame) = frame::read(&line.text)
            {
                frames.push((frame, evidence(source, line)));
            }
        }
    }
    if frames.len() < FEWEST_FRAMES {
        return None;
    }
    let ((innermost, evidence), end) = if frames[0].0.is_pythons {
        (frames.last()?, "last line")
    } else {
        (frames.first()?, "first line, and any \"Caused by\"")
    };
    let headline = format!(
        "A stack trace is cut, and its error message is missing. The deepest call shown is {}",
        brief(innermost.place)
    );
    let mut symptom = RULE.finds(Severity::Warning, Confidence::Possible, headline);
    symptom.step("The trace passes through here", evidence);
    symptom.next(
        format!("Get the whole trace from the log, with --previous if the container has restarted. The error is in its {end}. Meanwhile check the settings of the part that this call belongs to."),
        None,
    );
    Some(symptom)
}

fn check(timelines: &Timelines, symptoms: &mut Symptoms) {
    if timelines.loose_lines.len() > MOST_SOURCES || symptoms.has_known_cause() {
        return;
    }
    match most_telling(timelines, symptoms) {
        Some(best) => {
            if best.rank > Some(Rank::Vague) || !symptoms.tells_why() {
                symptoms.add(error(best, timelines, symptoms));
            }
        }
        None if symptoms.tells_why() => {}
        None => {
            if let Some(symptom) = cut_trace(timelines) {
                symptoms.add(symptom);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::*;

    #[test]
    fn an_unknown_error_in_a_ticket_is_told() {
        assert_fires(
            &RULE,
            "It broke today.\n\nfailed to fold ledger: odd page\n\nAny idea?\n",
            "warning possible: The output has an error: failed to fold ledger: odd page",
        );
    }

    #[test]
    fn a_quotation_counts_and_a_mention_does_not() {
        let table = pods(&["api-0 1/1 Running 0 2d"]);
        let quoting = "We get `dial tcp 10.4.0.9:5432: connect: connection refused` daily.";
        let mentioning = "We get connection refused daily.";
        assert_causes(
            &RULE,
            &format!("{quoting}\n{table}"),
            &["connection-refused"],
        );
        assert_silent(&RULE, &format!("{mentioning}\n{table}"));
    }

    #[test]
    fn an_error_that_a_page_wrapped_is_read_whole() {
        let findings = tables(
            "Failed to pull image \"registry.example.com/shop/ledger:7\":\nfailed to resolve reference \"registry.example.com/shop/ledger:7\":\npull access denied, repository does not exist or may require authorization\n",
        )
        .findings;
        let causes: Vec<_> = findings
            .iter()
            .map(|finding| finding.cause.as_ref().map(|cause| &*cause.id))
            .collect();
        assert_eq!(causes, [Some("image-private-or-absent")]);
    }

    #[test]
    fn a_trace_with_no_message_is_told_as_cut() {
        assert_fires(
            &RULE,
            "See:\n\tat a.Cart.load(Cart.java:9)\n\tat a.B.c(B.java:1)\n\tat a.B.d(B.java:2)\n",
            "warning possible: A stack trace is cut, and its error message is missing. The deepest call shown is a.Cart.load(Cart.java:9)",
        );
    }
}
