//! A starting kubelet reports that it has no pressure. That does not imply that it had any.

use std::collections::BTreeSet;

use super::tell_stretches;
use crate::cluster::ObjectId;
use crate::k8s::Kind;
use crate::model::{Confidence, EventKind, NodeResource};
use crate::rules::symptom::error_if;
use crate::rules::wording::{if_repeated, listed, who};
use crate::rules::{Command, Course, Role, Rule, Symptom, Symptoms};
use crate::timeline::{Series, Timelines, evidence_of, span_of};

pub(super) static RULE: Rule = Rule {
    name: "node-pressure",
    label: "Node short of resources",
    means: "A node is short of memory, disk or process IDs, and evicts pods to get them back. This is reported after a recovery too.",
    role: Role::Surroundings,
    check,
};

/// The resource that a node's condition is about.
pub(super) fn resource_of(series: &Series) -> Option<NodeResource> {
    match &*series.last().type_name {
        "DiskPressure" | "OutOfDisk" => Some(NodeResource::Disk),
        "MemoryPressure" => Some(NodeResource::Memory),
        "PIDPressure" => Some(NodeResource::ProcessIds),
        _ => None,
    }
}

fn word(resource: NodeResource) -> &'static str {
    match resource {
        NodeResource::Disk => "disk",
        NodeResource::Memory => "memory",
        NodeResource::ProcessIds => "PID",
    }
}

fn check(timelines: &Timelines, symptoms: &mut Symptoms) {
    for (id, _) in timelines
        .cluster
        .objects()
        .filter(|(_, object)| object.is(&Kind::Node))
    {
        if let Some(symptom) = check_node(id, timelines) {
            symptoms.add(symptom);
        }
    }
}

fn check_node(node: ObjectId, timelines: &Timelines) -> Option<Symptom> {
    let mut resources = BTreeSet::new();
    let mut pressed: Vec<&Series> = Vec::new();
    for series in timelines.conditions.get(&node).into_iter().flatten() {
        if let (Some(resource), Some(_)) = (resource_of(series), series.bad_stretches().next()) {
            resources.insert(resource);
            pressed.push(series);
        }
    }
    let mut reclaims = Vec::new();
    for event in timelines.events_of(node) {
        if let EventKind::Reclaim(resource) = event.kind {
            resources.insert(resource);
            reclaims.push(*event);
        }
    }
    let advice = match resources.first()? {
        NodeResource::Disk => {
            "Free or grow the node's disk. Images, container logs and emptyDir volumes fill it."
        }
        _ => "Find the pods on this node that use much more than they request.",
    };

    let is_now = pressed.iter().any(|series| series.is_bad_now());
    let kinds = listed(&resources.into_iter().map(word).collect::<Vec<_>>());
    let headline = if is_now {
        format!("{} is under {kinds} pressure", who(node, timelines))
    } else {
        let count = pressed
            .iter()
            .map(|series| series.bad_stretches().count())
            .max()
            .unwrap_or(0);
        format!(
            "{} was under {kinds} pressure{}",
            who(node, timelines),
            if_repeated(count as u64)
        )
    };
    let mut symptom = RULE.finds(error_if(is_now), Confidence::Certain, headline);
    // With no condition, the input has only the kubelet's attempts to reclaim.
    symptom.course = if pressed.is_empty() {
        Course::Momentary
    } else {
        Course::lasts_if(is_now)
    };
    symptom.about(node, timelines);
    symptom.step(
        "The kubelet sets out to reclaim it",
        &evidence_of(&reclaims),
    );
    symptom.during(span_of(&reclaims));
    tell_stretches(
        &mut symptom,
        &pressed
            .iter()
            .flat_map(|series| series.bad_stretches())
            .collect::<Vec<_>>(),
    );
    symptom.next(advice, Command::describe(node, timelines));
    Some(symptom)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::*;

    #[test]
    fn a_starting_kubelets_all_clear_is_no_pressure() {
        let now = |reason: &str| {
            events(&[&format!(
                "5m Normal {reason} node/w1 Node w1 status is now: {reason}"
            )])
        };
        assert_fires(
            &RULE,
            &now("NodeHasDiskPressure"),
            "error certain: Node w1 is under disk pressure",
        );
        assert_silent(&RULE, &now("NodeHasNoDiskPressure"));
    }
}
