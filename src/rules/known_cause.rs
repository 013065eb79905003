//! People often paste only a log, or one event. A known cause then has no symptom to explain, and
//! stands alone if it is serious or goes on.

use rustc_hash::FxHashSet;

use super::clue::{Clue, Occurrences, REPEATED, Weight};
use super::restart::last_lines;
use super::state::LONG_SILENCE;
use super::symptom::error_if;
use super::wording::{reported, who};
use super::{Command, Course, Role, Rule, Symptom, Symptoms};
use crate::cluster::{Identity, ObjectId};
use crate::knowledge::{Alone, CauseId, During, Match, Rank};
use crate::model::{
    Citation, Confidence, Event, EventKind, Health, Level, Micros, Name, SECOND, Severity, Span,
    elapsed,
};
use crate::timeline::{PodHistory, RunLog, Seen, Timelines};

pub(super) static RULE: Rule = Rule {
    name: "known-cause",
    label: "Known error",
    means: "A message has a known cause, and no other finding accounts for it. It is serious by itself, or it keeps coming, or the log ends on it.",
    role: Role::Cause,
    check,
};

/// More causes than this on one object are mostly one fault, seen from several sides.
const MOST_FOR_ONE_OBJECT: usize = 3;

/// People paste the lines around the error that they ask about, and seldom more than this many after it.
const EXCERPT_LINES: u32 = 10;

/// Other errors that come within this time of one are taken to follow from it.
const SAME_FAILURE: Micros = 30 * SECOND;

/// A known cause that could stand alone.
struct Candidate {
    clue: Clue,
    found: Match,
    container: Option<Name>,
    /// Whether it goes on when its object is last seen.
    is_ongoing: bool,
    /// Whether its sender calls it an error, or gives no level.
    is_error: bool,
    span: Span,
}

/// What the other rules have found, on any object.
#[derive(Default)]
struct Told {
    causes: FxHashSet<CauseId>,
    lines: FxHashSet<Citation>,
}

impl Told {
    fn of(symptoms: &Symptoms) -> Self {
        let mut told = Self::default();
        for symptom in symptoms
            .iter()
            .filter(|symptom| symptom.severity != Severity::Info)
        {
            let explanation = symptom.explanation.as_ref();
            told.causes
                .extend(explanation.map(|explanation| explanation.found.cause));
            told.lines.extend(
                symptom
                    .steps
                    .iter()
                    .flat_map(|step| step.evidence.citations()),
            );
        }
        told
    }

    /// Whether a finding has this cause and cites its last line, as an object's cites its controller's error.
    fn has_explained(&self, occurrences: &Occurrences) -> bool {
        self.causes.contains(&occurrences.found.cause)
            && self.lines.contains(&occurrences.last().quote.citation)
    }

    /// Whether a message adds nothing. This is asked of mere warnings, and of errors that are another's, as a kubelet's
    /// are its pods'. Among those there are always a few that any program can give.
    fn covers(&self, occurrences: &Occurrences, timelines: &Timelines) -> bool {
        let cause = occurrences.found.cause;
        let is_cited = occurrences
            .lines
            .iter()
            .any(|line| self.lines.contains(&line.quote.citation));
        let is_general = timelines.knowledge.cause(cause).rank < Rank::Specific;
        self.causes.contains(&cause) || is_cited || is_general && !self.lines.is_empty()
    }
}

fn check(timelines: &Timelines, symptoms: &mut Symptoms) {
    let told = Told::of(symptoms);
    let mut told_of_nameless = FxHashSet::default();
    for (id, _) in timelines.cluster.objects() {
        let mut candidates = in_events(id, timelines, symptoms);
        candidates.extend(in_conditions(id, timelines));
        // The script that collects a bundle asks for much that a cluster may not have, and logs each refusal.
        if let Some(pod) = timelines.pods.get(id)
            && !timelines.is_nameless_in_bundle(id)
        {
            candidates.extend(in_logs(pod, timelines, &told));
        }
        for candidate in most_telling(candidates, id, timelines, symptoms) {
            // People quote an error, and then paste the log that it is from.
            let is_nameless = timelines.cluster[id].identity == Identity::Unnamed;
            let cause = (candidate.found.cause, candidate.found.captures.clone());
            if is_nameless && timelines.is_question() && !told_of_nameless.insert(cause) {
                continue;
            }
            symptoms.add(symptom(candidate, id, timelines));
        }
    }
}

/// Whether a log ends on a message, or so soon after it that nothing shows a recovery.
fn ends_on(log: &RunLog, occurrences: &Occurrences) -> bool {
    let last = &occurrences.last().quote;
    let lines_after = log
        .last
        .citation
        .place
        .line
        .saturating_sub(last.citation.place.line);
    let has_moved_on = matches!(log.last_level, Level::Debug | Level::Info)
        && log.sigterm.is_none()
        && !log.has_ended();
    // The crash is how it ends. An error next to that is a clue of the crash.
    if log.has_crashed() && !log.ends_in_cut_trace() && lines_after > 0 {
        return false;
    }
    // A log viewer can list the newest line first.
    let is_last = lines_after == 0 && elapsed(last.at, log.last.at) <= Some(0);
    is_last
        || occurrences.lasts_until(&log.last)
            && !has_moved_on
            && (lines_after <= EXCERPT_LINES
                || log.last_level >= Level::Warning
                    && elapsed(last.at, log.last.at) <= Some(SAME_FAILURE)
                || last.at == log.last.at)
}

/// Whether a message repeats up to the end of a log. A burst of a moment, with routine lines after it, has passed.
fn keeps_coming(log: &RunLog, occurrences: &Occurrences) -> bool {
    let (first, last) = (&occurrences.lines[0].quote, &occurrences.last().quote);
    let is_burst = elapsed(first.at, last.at).is_some_and(|length| length < SECOND);
    let has_moved_on = matches!(log.last_level, Level::Debug | Level::Info)
        && elapsed(last.at, log.last.at) >= Some(SECOND);
    occurrences.count() >= REPEATED
        && occurrences.lasts_until(&log.last)
        && !(is_burst && has_moved_on)
}

/// Whether the source goes on for long after a message last came. Its clock is then its own, so no zone can mislead.
fn is_left_behind(occurrences: &Occurrences, timelines: &Timelines) -> bool {
    let last = &occurrences.last().quote;
    elapsed(last.at, timelines.clocks.end_of(last.citation.source)) > Some(LONG_SILENCE)
}

/// A process that shuts down loses its connections.
fn begins_after_sigterm(log: &RunLog, occurrences: &Occurrences) -> bool {
    let first = &occurrences.lines[0].quote;
    let sigterm = log.sigterm.as_ref();
    sigterm.is_some_and(|sigterm| (sigterm.at, sigterm.citation) < (first.at, first.citation))
}

fn in_logs(pod: &PodHistory, timelines: &Timelines, told: &Told) -> Vec<Candidate> {
    let lanes = pod.runs.chunk_by(|a, b| a.container() == b.container());
    let latest = lanes.filter_map(|lane| {
        lane.iter()
            .rev()
            .find_map(|run| Some((run.container(), run.log.as_ref()?)))
    });
    let witnesses = pod.witness_logs.iter().map(|log| (None, log));
    let is_systemds = match &timelines.cluster[pod.id].identity {
        Identity::Unit { name, .. } => &**name == "systemd",
        _ => false,
    };
    let mut candidates = Vec::new();
    for (container, log) in latest.chain(witnesses) {
        let has_others_errors = log.tells_of_others || log.quit_leading || is_systemds;
        for occurrences in Occurrences::in_log(log, timelines.knowledge) {
            let is_ongoing =
                keeps_coming(log, &occurrences) || ends_on(log, &occurrences) && !pod.is_well();
            let is_over_for_good = pod.is_well() && !occurrences.lasts_until(&log.last)
                || is_left_behind(&occurrences, timelines);
            let is_anothers = has_others_errors || log.is_electors(&occurrences.last().quote);
            let is_minor =
                occurrences.is_informational() || occurrences.last().level == Level::Warning;
            let is_echo = (is_anothers || is_minor) && told.covers(&occurrences, timelines)
                || told.has_explained(&occurrences);
            if is_over_for_good || is_echo || begins_after_sigterm(log, &occurrences) {
                continue;
            }
            let mut span = Span::seen_at(occurrences.lines[0].quote.at);
            span.see(occurrences.last().quote.at);
            let level = occurrences.last().level;
            candidates.push(Candidate {
                clue: occurrences.clue(Weight::Own),
                container: container.cloned(),
                is_ongoing,
                is_error: (level == Level::None || level >= Level::Error) && !pod.is_well(),
                span,
                found: occurrences.found,
            });
        }
    }
    candidates
}

/// The symptom whose words an event has, if it is one that no rule has taken.
fn untaken(event: &Event, id: ObjectId, symptoms: &Symptoms) -> Option<Option<During>> {
    match event.kind {
        EventKind::Other if event.is_warning => Some(None),
        EventKind::ProbeFailed(_) | EventKind::ProbeErrored(_) => {
            let is_taken = symptoms.explains(id) || symptoms.is_in_probe_storm(id);
            if is_taken {
                None
            } else {
                Some(Some(During::Probe))
            }
        }
        _ => None,
    }
}

fn in_events(id: ObjectId, timelines: &Timelines, symptoms: &Symptoms) -> Vec<Candidate> {
    let all = timelines.events_of(id);
    let is_well = timelines.pods.get(id).is_some_and(PodHistory::is_well);
    let mut candidates = Vec::new();
    let is_deleted = timelines.pods.get(id).is_some_and(|pod| pod.is_deleted);
    for during in [None, Some(During::Probe)] {
        // A program that shuts down fails its probes on purpose.
        if is_deleted && during.is_some() {
            continue;
        }
        let events: Vec<Seen<Event>> = all
            .iter()
            .filter(|event| untaken(event, id, symptoms) == Some(during))
            .copied()
            .collect();
        for clue in Clue::of_events(&events, during, Weight::Own) {
            let Some(found) = timelines.knowledge.find(&clue.text, during) else {
                continue;
            };
            let Some(last) = events.iter().rfind(|event| event.message == clue.text) else {
                continue;
            };
            let is_recent = last
                .at
                .is_none_or(|at| timelines.clocks.age(at) <= LONG_SILENCE)
                || last.at.is_some_and(|at| !at.is_clock_time());
            let is_overtaken = all.iter().any(|later| {
                !later.is_warning && later.kind != EventKind::Mention && later.at > last.at
            });
            // A probe fails now and then, and as a rule while its container starts.
            let is_enough = during.is_none() || clue.count >= super::restart::PROBE_KEEPS_FAILING;
            let is_ongoing = is_recent && is_enough && !is_overtaken && !is_well;
            if is_ongoing || is_recent && during.is_none() && !is_well {
                let span = timelines.clocks.span_of_events(&[*last]);
                candidates.push(Candidate {
                    clue,
                    found,
                    container: last.container.clone(),
                    is_ongoing,
                    is_error: during.is_none(),
                    span,
                });
            }
        }
    }
    candidates
}

/// A condition that is neither good nor bad by its type can still have a message that says what is wrong.
fn in_conditions(id: ObjectId, timelines: &Timelines) -> Vec<Candidate> {
    let latest = timelines
        .conditions
        .get(&id)
        .into_iter()
        .flatten()
        .map(|series| series.last());
    let candidate = |stretch: &crate::model::Condition| {
        let clue = Clue::own(
            stretch.message.clone()?,
            Some(During::Condition),
            stretch.evidence.clone(),
        );
        let found = timelines.knowledge.find(&clue.text, clue.during)?;
        Some(Candidate {
            clue,
            found,
            container: None,
            is_ongoing: false,
            is_error: false,
            span: stretch.span,
        })
    };
    latest
        .filter(|stretch| stretch.health == Health::Neutral && stretch.span.end.is_none())
        .filter_map(candidate)
        .collect()
}

/// Those that may stand alone and say more than what has been found on the object already.
fn most_telling(
    mut candidates: Vec<Candidate>,
    id: ObjectId,
    timelines: &Timelines,
    symptoms: &Symptoms,
) -> Vec<Candidate> {
    let knowledge = timelines.knowledge;
    let rank = |found: &Match| knowledge.cause(found.cause).rank;
    let told: Vec<&Match> = symptoms
        .of(id)
        .filter_map(|symptom| Some(&symptom.explanation.as_ref()?.found))
        .collect();
    let is_cited = |clue: &Clue| {
        let mut steps = symptoms.of(id).flat_map(|symptom| &symptom.steps);
        steps.any(|step| {
            clue.evidence
                .citations()
                .last()
                .is_some_and(|line| step.evidence.citations().contains(line))
        })
    };
    candidates.retain(|candidate| {
        let may_stand_alone = match knowledge.cause(candidate.found.cause).alone {
            Alone::Always => true,
            Alone::WhenItPersists => candidate.is_ongoing,
            Alone::Never => false,
        };
        let is_told = told
            .iter()
            .any(|told| told.cause == candidate.found.cause || rank(told) > rank(&candidate.found));
        let is_only_a_summary = rank(&candidate.found) == Rank::Vague && symptoms.explains(id);
        may_stand_alone && !is_told && !is_only_a_summary && !is_cited(&candidate.clue)
    });
    candidates.sort_by_key(|candidate| {
        std::cmp::Reverse((
            rank(&candidate.found),
            candidate.is_ongoing,
            candidate.clue.count,
        ))
    });
    let best = candidates
        .iter()
        .filter(|candidate| candidate.is_ongoing)
        .map(|candidate| rank(&candidate.found))
        .max();
    let mut kept: Vec<Candidate> = Vec::new();
    for candidate in candidates {
        let is_new = kept
            .iter()
            .all(|known| known.found.cause != candidate.found.cause);
        if is_new && Some(rank(&candidate.found)) >= best && kept.len() < MOST_FOR_ONE_OBJECT {
            kept.push(candidate);
        }
    }
    kept
}

fn symptom(candidate: Candidate, id: ObjectId, timelines: &Timelines) -> Symptom {
    let is_anonymous =
        timelines.cluster[id].identity == Identity::Unnamed && timelines.cluster.workload(id) == id;
    let headline = if is_anonymous {
        String::new()
    } else {
        who(id, timelines)
    };
    let severity = error_if(candidate.is_ongoing && candidate.is_error);
    let mut symptom = RULE.finds(severity, Confidence::Likely, headline);
    symptom.course = if candidate.is_ongoing {
        Course::Repeats
    } else {
        Course::Passed
    };
    if !is_anonymous {
        symptom.once_ended(format!("{} had an error", who(id, timelines)));
    }
    match timelines.pods.get(id) {
        Some(pod) => {
            symptom.about_pod(pod, candidate.container.as_ref(), timelines);
            if severity == Severity::Error && pod.is_named {
                symptom.last_lines = last_lines(pod, candidate.container.as_ref());
            }
        }
        None => symptom.about(id, timelines),
    }
    symptom.step(
        reported(&candidate.clue.text, candidate.clue.count),
        &candidate.clue.evidence,
    );
    symptom.during(candidate.span);
    symptom.next(
        "Fix what the message names.",
        Command::describe(id, timelines),
    );
    symptom.clues.push(candidate.clue);
    symptom
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::*;

    const REFUSED: &str = "dial tcp 10.4.0.9:5432: connect: connection refused";

    #[test]
    fn an_error_that_keeps_coming_stands_alone_and_one_that_passed_does_not() {
        let failing = |time: &str| format!("E 10:{time} {REFUSED}");
        let lines = ["05:00", "05:10", "05:20"].map(failing);
        let [first, second, third] = lines.each_ref().map(String::as_str);
        let starts = "I 10:00:00 starting";
        assert_causes(
            &RULE,
            &log(
                "api-0",
                &[starts, first, second, third, "I 10:05:21 retrying"],
            ),
            &["connection-refused"],
        );
        assert_silent(
            &RULE,
            &log("api-0", &[starts, first, "I 10:05:01 connected"]),
        );
        assert_silent(
            &RULE,
            &log(
                "api-0",
                &[starts, first, second, third, "I 10:30:00 synced"],
            ),
        );
    }

    #[test]
    fn an_error_that_begins_after_sigterm_is_part_of_the_shutdown() {
        let fails = format!("E 10:05:01 {REFUSED}");
        let lines = ["I 10:00:00 starting", "I 10:05:00 got SIGTERM", &fails];
        assert_silent(&RULE, &log("api-0", &lines));
    }

    #[test]
    fn a_harmless_message_raises_nothing_however_often_it_comes() {
        let conflict = r#"E 10:05:00 Operation cannot be fulfilled on pods "a": the object has been modified; please apply your changes to the latest version and try again"#;
        let later = [":10 ", ":20 "].map(|second| conflict.replace(":00 ", second));
        assert_silent(&RULE, &log("api-0", &[conflict, &later[0], &later[1]]));
    }

    #[test]
    fn a_warning_event_stands_alone_until_a_normal_one_follows() {
        let fails = format!("5m Warning SyncFailed widget/a {REFUSED}");
        assert_causes(&RULE, &events(&[&fails]), &["connection-refused"]);
        assert_silent(
            &RULE,
            &events(&[&fails, "4m Normal Synced widget/a All is well"]),
        );
    }
}
