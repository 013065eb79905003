//! Events as marks on their object's lane. Alike events close together are one mark.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::{Clocks, Seen, Timelines, evidence_of, total_count};
use crate::k8s::{Kind, Reason};
use crate::model::{
    Channel, Event, EventKind, MINUTE, Mark, MarkKind, Micros, Name, NodeChange, ObjectRef, Span,
};

/// Alike events that lie further apart are separate marks.
const LONGEST_PAUSE: Micros = MINUTE;

/// In a case with more events, marks have no parts. Those would double the page's memory for a list that nobody reads through.
const MOST_EVENTS_WITH_PARTS: usize = 50_000;

/// Whether a mark keeps each of its messages, or only the last.
#[derive(Clone, Copy)]
enum Messages {
    Each,
    Last,
}

/// `None` for an event that gets no mark, since a run's bar shows it or it only ties names together.
fn mark_kind(event: &Event) -> Option<MarkKind> {
    use EventKind::*;
    Some(match event.kind {
        ProbeFailed(_) | ProbeErrored(_) => MarkKind::ProbeFailure,
        BackOff => MarkKind::BackOff,
        Mention | IsSandbox | Exited(_) | LivenessLost => return None,
        Started | Stopping | Routine if event.tally.channel == Channel::NodeLog => return None,
        Scheduled | Pulled | Started | Stopping | Deleted | Rollout | PodCreated
        | ClaimProvisioned | NodeChange(_) => MarkKind::Normal,
        Routine | ClaimUnbound | Other if !event.is_warning => MarkKind::Normal,
        _ => MarkKind::Warning,
    })
}

/// A log line has no reason, and gets the one that its event would have.
fn reason_of(event: &Event) -> Name {
    if let Some(reason) = &event.reason {
        return reason.as_str().into();
    }
    let reason = match event.kind {
        EventKind::ProbeFailed(_) | EventKind::ProbeErrored(_) => Reason::Unhealthy,
        EventKind::ProbeKill(_) => Reason::Killing,
        EventKind::OomKill { .. } => Reason::OOMKilling,
        EventKind::NodeChange(NodeChange::Removed) => return "RemovingNode".into(),
        kind => return format!("{kind:?}").into(),
    };
    reason.as_str().into()
}

/// `events` are one object's, in time order.
fn marks_of(
    object: &ObjectRef,
    events: &[Seen<Event>],
    clocks: &Clocks,
    messages: Messages,
) -> Vec<Mark> {
    let mut groups: Vec<(Span, Vec<Seen<Event>>)> = Vec::new();
    let mut latest_group: FxHashMap<_, usize> = FxHashMap::default();
    for event in events.iter().filter(|event| mark_kind(event).is_some()) {
        let first = clocks.moment(event.citation, event.first).or(event.at);
        let is_close = |span: &Span| {
            first
                .zip(span.last_seen)
                .is_none_or(|(first, last)| first.micros - last.micros <= LONGEST_PAUSE)
        };
        let key = (&event.fact.container, event.kind, &event.fact.reason);
        let position = match latest_group.get(&key) {
            Some(&position) if is_close(&groups[position].0) => position,
            _ => {
                latest_group.insert(key, groups.len());
                groups.push(Default::default());
                groups.len() - 1
            }
        };
        let (span, members) = &mut groups[position];
        span.see(first);
        span.see(event.at);
        members.push(*event);
    }
    let with_parts = |(span, members): (Span, Vec<Seen<Event>>)| {
        Some(Mark {
            parts: match messages {
                Messages::Each => parts_of(object, &members, clocks),
                Messages::Last => Vec::new(),
            },
            ..mark_of(object, span, &members)?
        })
    };
    groups.into_iter().filter_map(with_parts).collect()
}

/// Empty if all the events say the same.
fn parts_of(object: &ObjectRef, events: &[Seen<Event>], clocks: &Clocks) -> Vec<Mark> {
    if events.iter().all(|it| it.message == events[0].message) {
        return Vec::new();
    }
    let mut by_message: BTreeMap<&str, (Span, Vec<Seen<Event>>)> = BTreeMap::new();
    for event in events {
        let (span, members) = by_message.entry(&event.fact.message).or_default();
        span.see(clocks.moment(event.citation, event.first));
        span.see(event.at);
        members.push(*event);
    }
    let part = |(span, members): (Span, Vec<_>)| mark_of(object, span, &members);
    by_message.into_values().filter_map(part).collect()
}

fn mark_of(object: &ObjectRef, sightings: Span, events: &[Seen<Event>]) -> Option<Mark> {
    let last = events.last()?;
    Some(Mark {
        object: object.clone(),
        container: last.container.clone(),
        kind: mark_kind(last)?,
        reason: reason_of(last),
        message: last.message.clone(),
        count: total_count(events).max(1),
        span: Span {
            start: sightings.first_seen,
            end: sightings.last_seen,
            ..sightings
        },
        evidence: evidence_of(events),
        parts: Vec::new(),
    })
}

pub(crate) fn marks(timelines: &Timelines) -> Vec<Mark> {
    let of_pods = timelines.pods.iter().flat_map(|pod| &pod.events);
    let events = of_pods.chain(timelines.events.values().flatten());
    let marked = events.filter(|event| mark_kind(event).is_some()).count();
    let messages = if marked <= MOST_EVENTS_WITH_PARTS {
        Messages::Each
    } else {
        Messages::Last
    };
    let mut marks = Vec::new();
    for pod in timelines.pods.iter() {
        // A pod with no name has a lane under its label.
        let lane = ObjectRef::new(Kind::Pod, pod.row.namespace.clone(), pod.row.name.clone());
        marks.extend(marks_of(&lane, &pod.events, &timelines.clocks, messages));
    }
    for (&id, events) in &timelines.events {
        marks.extend(marks_of(
            &timelines.cluster[id].without_uid(),
            events,
            &timelines.clocks,
            messages,
        ));
    }
    marks
}
