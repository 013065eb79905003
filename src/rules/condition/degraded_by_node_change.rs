//! Only a nearness in time, so never certain.

use super::{state, tell_stretches};
use crate::cluster::ObjectId;
use crate::k8s::Kind;
use crate::model::{
    Condition, Confidence, Event, EventKind, Health, MINUTE, Micros, Moment, NodeChange, SECOND,
    Severity, Status, elapsed, spell_duration,
};
use crate::rules::wording::{named, quoted, who};
use crate::rules::{Command, Course, Role, Rule, Symptom, Symptoms};
use crate::timeline::{Seen, Series, Timelines};

pub(super) static RULE: Rule = Rule {
    name: "degraded-by-node-change",
    label: "Degraded by a change of nodes",
    means: "A condition went bad within two minutes of a node joining, leaving or waiting for its network.",
    role: Role::Cause,
    check,
};

/// An object gets its first status by this time after it is made.
const FIRST_STATUS_WITHIN: Micros = 10 * MINUTE;

const WITHIN: Micros = 2 * MINUTE;

/// An event is written a little after the change that it tells of.
const EVENT_DELAY: Micros = 5 * SECOND;

struct Change<'t> {
    at: Moment,
    node: ObjectId,
    happened: &'static str,
    event: &'t Seen<'t, Event>,
}

/// `all` are the node's events.
fn what_happened(event: &Seen<Event>, all: &[Seen<Event>]) -> Option<&'static str> {
    let is_start_beside = |other: &Seen<Event>| {
        other.kind == EventKind::NodeChange(NodeChange::KubeletStarted)
            && elapsed(other.at, event.at).is_some_and(|gap| gap.abs() < WITHIN)
    };
    match event.kind {
        // A newly leading controller manager registers every old node too. Only a new node's kubelet starts at that time.
        EventKind::NodeChange(NodeChange::Registered) if all.iter().any(is_start_beside) => {
            Some("joined")
        }
        EventKind::NodeChange(NodeChange::Rebooted) => Some("rebooted"),
        EventKind::NodeChange(NodeChange::Removed) => Some("left"),
        _ => None,
    }
}

/// In time order.
fn changes<'t>(timelines: &'t Timelines) -> Vec<Change<'t>> {
    let mut changes = Vec::new();
    for pod in timelines.pods.iter() {
        for event in pod
            .events
            .iter()
            .filter(|event| event.kind == EventKind::NetworkNotReady)
        {
            if let (Some(at), Some(node)) = (event.at, timelines.cluster.node_of(pod.id)) {
                changes.push(Change {
                    at,
                    node,
                    happened: "waited for its network",
                    event,
                });
            }
        }
    }
    for (&node, events) in timelines
        .events
        .iter()
        .filter(|(id, _)| timelines.cluster[**id].name().is_some())
    {
        for event in events {
            if let (Some(at), Some(happened)) = (event.at, what_happened(event, events)) {
                changes.push(Change {
                    at,
                    node,
                    happened,
                    event,
                });
            }
        }
    }
    changes.sort_by_key(|change| change.at);
    changes
}

/// The first change within two minutes before a stretch began, and how long before.
fn change_before<'c, 't>(
    stretch: &Condition,
    changes: &'c [Change<'t>],
) -> Option<(&'c Change<'t>, Micros)> {
    let start = stretch.span.start?;
    let change =
        changes.get(changes.partition_point(|change| change.at.micros < start.micros - WITHIN))?;
    let after = start.since(change.at)?;
    if after >= -EVENT_DELAY {
        Some((change, after.max(0)))
    } else {
        None
    }
}

fn check(timelines: &Timelines, symptoms: &mut Symptoms) {
    let changes = changes(timelines);
    for (&id, series) in &timelines.conditions {
        if !matches!(
            timelines.cluster[id].reference.kind,
            Some(Kind::Node | Kind::Pod)
        ) && let Some(symptom) = check_object(id, series, &changes, timelines)
        {
            symptoms.add(symptom);
        }
    }
}

/// The bad stretches that are not an object's first status. An operator starts out unavailable.
fn degradations<'s>(
    id: ObjectId,
    series: &'s Series,
    timelines: &Timelines,
) -> impl Iterator<Item = &'s Condition> + use<'s> {
    let first = &series.stretches[0];
    let created = timelines.cluster[id].latest(|snapshot| snapshot.created);
    let created =
        created.and_then(|(citation, stamp)| timelines.clocks.moment(citation, Some(stamp)));
    let is_new = first.status == Status::Unknown
        || elapsed(created, first.span.start).is_some_and(|age| age <= FIRST_STATUS_WITHIN);
    let stretches = series.stretches.iter();
    stretches
        .skip_while(move |stretch| is_new && stretch.health != Health::Good)
        .filter(|stretch| stretch.health == Health::Bad)
}

fn check_object(
    id: ObjectId,
    series: &[Series],
    changes: &[Change],
    timelines: &Timelines,
) -> Option<Symptom> {
    let mut bad = series
        .iter()
        .flat_map(|series| degradations(id, series, timelines));
    let (stretch, (change, after)) =
        bad.find_map(|stretch| Some((stretch, change_before(stretch, changes)?)))?;
    let headline = format!(
        "{} went {} {} after {} {}",
        who(id, timelines),
        state(stretch),
        spell_duration(after),
        named(change.node, timelines),
        change.happened
    );
    let mut symptom = RULE.finds(Severity::Warning, Confidence::Likely, headline);
    symptom.course = Course::lasts_if(
        series
            .iter()
            .any(|it| it.is_bad_now() && std::ptr::eq(it.last(), stretch)),
    );
    symptom.about(id, timelines);
    symptom.mention(change.node, timelines);
    symptom.step(quoted(&change.event.message), &change.event.evidence());
    tell_stretches(&mut symptom, &[stretch]);
    symptom.next("If it recovers once the node is ready, the operator only lacks a grace period for node changes.", None);
    symptom.confirm(Command::events(change.node, timelines));
    Some(symptom)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::*;

    #[test]
    fn needs_the_change_within_two_minutes() {
        let degrades = |time: &str| {
            format!(
                "Mar 01 10:00:00.000 W node/w1 deleted\nMar 01 {time}.000 E clusteroperator/dns changed Degraded to True"
            )
        };
        assert_fires(
            &RULE,
            &degrades("10:00:40"),
            "warning likely: clusteroperator/dns went Degraded=True 40 s after node w1 left",
        );
        assert_silent(&RULE, &degrades("10:03:00"));
    }
}
