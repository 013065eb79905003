//! The messages beside a symptom, and the known cause that explains it best.

use crate::knowledge::{Alone, CauseId, During, Knowledge, Match, Rank};
use crate::model::{Event, Evidence, Level, MINUTE, Micros, Name, SECOND, elapsed};
use crate::scan::{group_alike, masked};
use crate::timeline::{KnownLine, Quote, RunLog, Seen, evidence_of, total_count};

/// An error this close to a process's last words is part of the same failure.
const ADJACENT: Micros = 5 * SECOND;

/// The same, in a log with no stamps. A trace can be this long.
const ADJACENT_LINES: u32 = 100;

/// A program that retries does so at least this often, so an error that has not come for longer has stopped.
const RETRY_PAUSE: Micros = 2 * MINUTE;

/// One failure can be logged twice, by the callee and by its caller. Three times is a pattern.
pub(super) const REPEATED: u64 = 3;

/// How closely a message belongs to a symptom, least first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Weight {
    /// It is about the same object, and was still going on.
    Nearby,
    /// It was logged just before or just after.
    Adjacent,
    /// It is the symptom's own message.
    Own,
    /// It is why the symptom's own message came about, as an app's error is for its probe's answer.
    Underlying,
}

#[derive(Clone, Debug)]
pub(crate) struct Clue {
    pub text: Name,
    pub during: Option<During>,
    pub weight: Weight,
    /// How often this very message was given.
    pub count: u64,
    pub evidence: Evidence,
}

/// A known cause, and the message that shows it.
#[derive(Clone, Debug)]
pub(crate) struct Explanation {
    pub clue: Clue,
    pub found: Match,
}

impl Clue {
    pub(super) fn own(text: impl Into<Name>, during: Option<During>, evidence: Evidence) -> Self {
        Self {
            text: text.into(),
            during,
            weight: Weight::Own,
            count: 1,
            evidence,
        }
    }

    pub fn is_probes_answer(&self) -> bool {
        self.during == Some(During::Probe)
    }

    /// One clue for each distinct message among `events`, in the order in which they were last seen.
    pub(super) fn of_events(
        events: &[Seen<Event>],
        during: Option<During>,
        weight: Weight,
    ) -> Vec<Self> {
        let mut groups = group_alike(events.iter().copied(), |event| &event.fact.message);
        if let Some(position) = position_of_cut_off(&groups) {
            groups.remove(position);
        }
        groups.sort_by_key(|group| group.last().map(Seen::order));
        let clue_of = |group: Vec<Seen<Event>>| {
            let text = group.last()?.message.clone();
            Some(Self {
                text,
                during,
                weight,
                count: total_count(&group).max(1),
                evidence: evidence_of(&group),
            })
        };
        groups.into_iter().filter_map(clue_of).collect()
    }
}

/// A paste may end in the middle of an event. If that repeats an earlier one, the earlier one has the whole message.
fn position_of_cut_off(groups: &[Vec<Seen<Event>>]) -> Option<usize> {
    let last_line = groups.iter().flatten().map(|event| event.citation).max()?;
    let position = groups
        .iter()
        .position(|group| matches!(group[..], [only] if only.citation == last_line))?;
    let start = &*groups[position][0].message;
    let masked_start = masked(start);
    // One that stops where a word ends may be whole: "Insufficient cpu" after "Insufficient cpu, Insufficient memory".
    let is_inside_word = |rest: &str| rest.starts_with(|next| !" \n,;.:".contains(next));
    let is_continued_by = |whole: &str| {
        whole.strip_prefix(start).is_some_and(is_inside_word)
            || masked(whole)
                .strip_prefix(&masked_start)
                .is_some_and(is_inside_word)
    };
    let is_cut_off = groups
        .iter()
        .any(|group| is_continued_by(&group[0].message));
    is_cut_off.then_some(position)
}

/// The lines of a log that one cause matches.
pub(super) struct Occurrences<'l> {
    pub lines: Vec<&'l KnownLine>,
    /// Of the last of them.
    pub found: Match,
}

impl<'l> Occurrences<'l> {
    /// One entry for each cause in a log, in the order in which they were last seen.
    pub fn in_log(log: &'l RunLog, knowledge: &Knowledge) -> Vec<Self> {
        let mut by_cause: Vec<(CauseId, Vec<&KnownLine>)> = Vec::new();
        for line in &log.known_lines {
            let Some(cause) = knowledge.cause_of_line(&line.quote.text) else {
                continue;
            };
            let known = by_cause.iter().position(|(known, _)| *known == cause);
            let mut lines = known
                .map(|position| by_cause.remove(position).1)
                .unwrap_or_default();
            lines.push(line);
            by_cause.push((cause, lines));
        }
        let with_captures = |(_, lines): (CauseId, Vec<&'l KnownLine>)| {
            let found = knowledge.find(&lines.last()?.quote.text, None)?;
            Some(Self { lines, found })
        };
        by_cause.into_iter().filter_map(with_captures).collect()
    }

    pub fn last(&self) -> &'l KnownLine {
        self.lines[self.lines.len() - 1]
    }

    pub fn count(&self) -> u64 {
        self.lines.iter().map(|line| u64::from(line.count)).sum()
    }

    /// Whether the program itself takes it for routine.
    pub fn is_informational(&self) -> bool {
        matches!(self.last().level, Level::Debug | Level::Info)
    }

    /// Whether it was still coming when `end` was written.
    pub fn lasts_until(&self, end: &Quote) -> bool {
        is_within(&self.last().quote, end, RETRY_PAUSE)
    }

    pub fn clue(&self, weight: Weight) -> Clue {
        Clue {
            text: self.last().quote.text.clone(),
            during: None,
            weight,
            count: self.count(),
            evidence: self.lines.iter().map(|line| line.quote.citation).collect(),
        }
    }
}

fn is_within(one: &Quote, other: &Quote, length: Micros) -> bool {
    match elapsed(one.at, other.at) {
        Some(gap) => gap.abs() <= length,
        None => {
            one.citation.source == other.citation.source
                && one.citation.place.line.abs_diff(other.citation.place.line) <= ADJACENT_LINES
        }
    }
}

/// What a log says around `end`, the line that a symptom rests on.
pub(super) fn clues_in_log(log: &RunLog, end: &Quote, knowledge: &Knowledge) -> Vec<Clue> {
    let mut clues = Vec::new();
    for occurrences in Occurrences::in_log(log, knowledge) {
        let is_adjacent = occurrences
            .lines
            .iter()
            .any(|line| is_within(&line.quote, end, ADJACENT));
        if is_adjacent && !occurrences.is_informational() {
            clues.push(occurrences.clue(Weight::Adjacent));
        } else if is_adjacent || occurrences.lasts_until(end) {
            clues.push(occurrences.clue(Weight::Nearby));
        }
    }
    clues
}

/// Whether a message looks bad and is known not to be.
pub(super) fn is_harmless(message: &str, knowledge: &Knowledge) -> bool {
    knowledge
        .find(message, None)
        .is_some_and(|found| knowledge.cause(found.cause).is_harmless)
}

/// The cause that a clue shows. One with no symptom of its own may name a symptom, or be an error with only a short pattern.
pub(super) fn cause_of(clue: &Clue, knowledge: &Knowledge) -> Option<Match> {
    let during = clue.during.or_else(|| During::named_in(&clue.text));
    let tells_cause = |found: &Match| knowledge.cause(found.cause).rank > Rank::Vague;
    let found = knowledge.find(&clue.text, during);
    if found.as_ref().is_some_and(tells_cause) {
        return found;
    }
    match knowledge.find(&clue.text, Some(During::UnknownError)) {
        Some(better) if tells_cause(&better) && clue.weight >= Weight::Own => Some(better),
        _ => found,
    }
}

fn advice_during(during: During) -> Option<&'static str> {
    Some(match during {
        During::Probe => {
            "Request the probe's path and port by hand, and read the container's log for why it does not answer well. If it only starts slowly, give it a startup probe."
        }
        During::Scheduling => {
            "No node fits the pod. Compare what the message says is lacking with the pod's requests, selectors and tolerations, and with Allocatable on the nodes."
        }
        During::Mount => {
            "Check that the claim is Bound, then read the storage driver's pod on that node and its controller."
        }
        During::Sandbox => {
            "Check the network plugin's pod on that node, and the journals of its kubelet and runtime."
        }
        During::ImagePull => {
            "Check the image's name and tag and the pod's imagePullSecrets, and try the pull on the node."
        }
        During::ContainerStart => {
            "Check the container's command, mounts and securityContext against its image."
        }
        _ => return None,
    })
}

/// What to do about an error with no known cause, by the kind of failure that its words tell of.
pub(super) fn advice_for(error: &str, knowledge: &Knowledge) -> String {
    const FOR_ANY: &str = "Check what the message names, and what changed just before it first came. Then read the log's lines before it, at a higher log level if need be, and search the program's issues for these words.";
    if let Some(advice) = During::named_in(error).and_then(advice_during) {
        return advice.to_owned();
    }
    let found = knowledge.find(error, Some(During::UnknownError));
    let advice = found.and_then(|found| {
        let next = knowledge.cause(found.cause).next.as_ref()?;
        Some(next.fill(&|name| found.capture(name)))
    });
    advice.unwrap_or_else(|| FOR_ANY.to_owned())
}

/// The cause that tells most. Of equals, the one that was seen last.
pub(super) fn explain(clues: Vec<Clue>, knowledge: &Knowledge) -> Option<Explanation> {
    let has_own_words = clues.iter().any(|clue| clue.weight == Weight::Own);
    let explanations: Vec<Explanation> = clues
        .into_iter()
        .filter_map(|clue| {
            Some(Explanation {
                found: cause_of(&clue, knowledge)?,
                clue,
            })
        })
        .filter(|explanation| !knowledge.cause(explanation.found.cause).is_harmless)
        .collect();
    let cause = |explanation: &Explanation| knowledge.cause(explanation.found.cause);
    let is_only_summed_up = explanations
        .iter()
        .any(|one| one.clue.weight == Weight::Own && cause(one).rank == Rank::Vague);
    // A symptom's own words, where they are unknown, may well be the cause. Only a serious or a
    // repeated error elsewhere is taken over them.
    let is_admissible = |explanation: &Explanation| {
        let is_weighty =
            cause(explanation).alone == Alone::Always || explanation.clue.count >= REPEATED;
        explanation.clue.weight > Weight::Nearby
            || is_weighty
            || is_only_summed_up
            || !has_own_words
    };
    explanations
        .into_iter()
        .filter(is_admissible)
        .max_by_key(|explanation| {
            let (rank, weight) = (cause(explanation).rank, explanation.clue.weight);
            let tells_cause = rank > Rank::Vague;
            (
                tells_cause,
                weight == Weight::Underlying,
                weight > Weight::Nearby,
                rank,
                weight,
                explanation.found.strength,
            )
        })
}
