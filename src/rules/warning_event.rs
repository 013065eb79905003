//! As with a logged error, someone who pastes a Warning event asks about it. This rule speaks only
//! where no other has found a fault.

use super::clue::{Clue, REPEATED, Weight, advice_for, is_harmless};
use super::wording::{brief, reported, who};
use super::{Command, Course, Role, Rule, Symptom, Symptoms};
use crate::cluster::{Identity, ObjectId};
use crate::knowledge::During;
use crate::model::{Confidence, Event, EventKind, Severity};
use crate::timeline::{PodHistory, Seen, Timelines};

pub(super) static RULE: Rule = Rule {
    name: "warning-event",
    label: "Warning event",
    means: "The last that is heard of an object is a Warning event, and nothing else in the input is wrong.",
    role: Role::Cause,
    check,
};

/// In the events of more objects than this, nobody has picked out the warning.
const MOST_OBJECTS: usize = 10;

fn check_object(id: ObjectId, timelines: &Timelines) -> Option<Symptom> {
    let events = timelines.events_of(id);
    // Whoever asks has picked these events, and often not in the order of their times.
    let is_question = timelines.is_question();
    let last = events.iter().rfind(|event| {
        let is_bad = event.is_warning
            || event.kind == EventKind::ClaimUnbound
            || event.kind.unsuccessful_probe().is_some();
        event.kind != EventKind::Mention && (is_bad || !is_question)
    })?;
    let is_later_start =
        |event: &Seen<Event>| event.kind == EventKind::Started && event.at >= last.at;
    let has_started_since = events.iter().any(is_later_start);
    let during = match last.kind {
        EventKind::Other if last.is_warning => None,
        EventKind::ProbeFailed(_) | EventKind::ProbeErrored(_) => Some(During::Probe),
        // The other rules take these as over once the pod has moved on. It may still be what was asked about.
        EventKind::Unschedulable if is_question && !has_started_since => Some(During::Scheduling),
        EventKind::ClaimUnbound
            if is_question && events.last().is_some_and(|end| end.kind == last.kind) =>
        {
            None
        }
        EventKind::MountFailed if is_question && !has_started_since => Some(During::Mount),
        EventKind::SandboxFailed if is_question && !has_started_since => Some(During::Sandbox),
        _ => return None,
    };
    let clue = Clue::of_events(&[*last], during, Weight::Own).pop()?;
    // A probe fails now and then, and as a rule while its container starts. Nobody quotes that alone.
    let is_quoted_alone = timelines.cluster[id].identity == Identity::Unnamed && events.len() == 1;
    let is_routine = during.is_some() && clue.count < REPEATED && !is_quoted_alone && !is_question;
    if is_routine
        || is_harmless(&clue.text, timelines.knowledge)
        || timelines.pods.get(id).is_some_and(PodHistory::is_well)
    {
        return None;
    }
    let headline = match &last.fact.reason {
        Some(reason) if !last.is_warning && during.is_none() => {
            format!("{} waits, with the event {reason}", who(id, timelines))
        }
        Some(reason) => format!("{} has the warning {reason}", who(id, timelines)),
        None => format!("{} has a warning", who(id, timelines)),
    };
    let mut symptom = RULE.finds(Severity::Warning, Confidence::Certain, headline);
    symptom.course = Course::Repeats;
    symptom.once_ended(format!("{} had a warning", who(id, timelines)));
    symptom.about(id, timelines);
    symptom.detail = Some(brief(&clue.text));
    symptom.step(reported(&clue.text, clue.count), &clue.evidence);
    symptom.during(timelines.clocks.span_of_events(&[*last]));
    let mut advice = advice_for(&clue.text, timelines.knowledge);
    let mut command = Command::describe(id, timelines);
    if during.is_none() {
        advice += " The log of the controller that sent the event has more.";
    } else if during == Some(During::Probe)
        && let Some(pod) = timelines.pods.get(id)
    {
        command = Command::present_log(pod, last.container.as_ref(), timelines);
    }
    // The last may be cut off, or only sum up the ones before it.
    let mut earlier: Vec<Seen<Event>> = events.to_vec();
    earlier.retain(|event| event.is_warning && event.kind == last.kind);
    symptom.clues = Clue::of_events(&earlier, during, Weight::Adjacent);
    symptom.clues.push(clue);
    symptom.next(advice, command);
    Some(symptom)
}

fn check(timelines: &Timelines, symptoms: &mut Symptoms) {
    let objects = timelines.cluster.objects().map(|(id, _)| id);
    let with_events: Vec<ObjectId> = objects
        .filter(|&id| !timelines.events_of(id).is_empty())
        .collect();
    if symptoms.tells_why()
        || symptoms.has_fault() && !timelines.is_question()
        || with_events.len() > MOST_OBJECTS
    {
        return;
    }
    for symptom in with_events
        .into_iter()
        .filter_map(|id| check_object(id, timelines))
    {
        // A pod that fails for another reason fails its probes too.
        let is_told = symptom.subject.is_some_and(|id| symptoms.explains(id));
        if !is_told {
            symptoms.add(symptom);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::*;

    #[test]
    fn an_unknown_warning_counts_until_a_normal_event_follows() {
        let warns = "5m Warning Jammed widget/a the third cog is bent";
        assert_fires(
            &RULE,
            &events(&[warns]),
            "warning certain: widget/a has the warning Jammed: the third cog is bent",
        );
        assert_silent(
            &RULE,
            &events(&[warns, "4m Normal Synced widget/a All is well"]),
        );
    }
}
