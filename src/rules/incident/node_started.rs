//! While a node comes up, its pods start before what they need, fail, and then run.

use std::collections::{BTreeMap, BTreeSet};

use crate::cluster::{ObjectId, Relation};
use crate::k8s::{Kind, Reason};
use crate::model::{
    Confidence, EventKind, Evidence, MINUTE, Micros, Moment, NodeChange, Severity, Span, State,
    counted, elapsed,
};
use crate::rules::symptom::certain_if;
use crate::rules::wording::{quoted, who};
use crate::rules::{Command, Course, Role, Rule, Symptom, Symptoms};
use crate::timeline::{ContainerRun, Timelines, evidence_of};

pub(crate) static RESTARTED: Rule = Rule {
    name: "node-restarted",
    label: "Node restarted",
    means: "A node rebooted, or the containers of several of its pods ended at once with the reason Unknown and code 255, as they do when the node or its runtime restarts.",
    role: Role::Surroundings,
    check: check_restarts,
};

pub(crate) static JOINED: Rule = Rule {
    name: "node-joined",
    label: "New node",
    means: "A node is new, and several of its pods failed in its first minutes and then got past it.",
    role: Role::Surroundings,
    check: check_joins,
};

/// A node has its network, its certificates and its images by this time after its start.
pub(crate) const START_UP: Micros = 10 * MINUTE;

/// A runtime marks all containers that it finds dead as it starts, and gives them this code.
const FOUND_DEAD: i32 = 255;

/// It does so within this time.
const AT_ONCE: Micros = MINUTE;

const FEWEST_RESTARTED_PODS: usize = 2;
const FEWEST_FAILING_PODS: usize = 3;

/// The runs that a runtime found dead, by node, each with its pod.
fn found_dead<'t>(
    timelines: &'t Timelines,
) -> BTreeMap<ObjectId, Vec<(ObjectId, &'t ContainerRun<'t>)>> {
    let mut by_node: BTreeMap<ObjectId, Vec<_>> = BTreeMap::new();
    for pod in timelines.pods.iter() {
        for run in &pod.runs {
            if run.row.reason == Some(Reason::Unknown)
                && run.row.exit_code == Some(FOUND_DEAD)
                && let Some(node) = timelines.cluster.node_of(pod.id)
            {
                by_node.entry(node).or_default().push((pod.id, run));
            }
        }
    }
    by_node
}

fn nodes<'t>(timelines: &'t Timelines) -> impl Iterator<Item = ObjectId> + 't {
    let objects = timelines.cluster.objects();
    objects
        .filter(|(_, object)| object.is(&Kind::Node))
        .map(|(id, _)| id)
}

fn check_restarts(timelines: &Timelines, symptoms: &mut Symptoms) {
    let mut dead = found_dead(timelines);
    for node in nodes(timelines) {
        let runs = dead.remove(&node).unwrap_or_default();
        if let Some(symptom) = last_restart(node, runs, timelines) {
            symptoms.add(symptom);
        }
    }
}

fn last_restart(
    node: ObjectId,
    mut runs: Vec<(ObjectId, &ContainerRun)>,
    timelines: &Timelines,
) -> Option<Symptom> {
    let last_end = runs.iter().filter_map(|(_, run)| run.row.span.end).max();
    runs.retain(|(_, run)| elapsed(run.row.span.end, last_end).is_some_and(|gap| gap <= AT_ONCE));
    let pods: BTreeSet<ObjectId> = runs.iter().map(|&(pod, _)| pod).collect();
    let rebooted = EventKind::NodeChange(NodeChange::Rebooted);
    let reboot = timelines
        .events_of(node)
        .iter()
        .rfind(|event| event.kind == rebooted);
    if reboot.is_none() && pods.len() < FEWEST_RESTARTED_PODS {
        return None;
    }

    let mut headline = format!("{} restarted", who(node, timelines));
    if !runs.is_empty() {
        let containers = counted(runs.len() as u64, "container", "containers");
        headline += &format!(", which ended {containers}");
    }
    let mut symptom = RESTARTED.finds(Severity::Warning, certain_if(reboot.is_some()), headline);
    symptom.course = Course::Over;
    symptom.about(node, timelines);
    if let Some(reboot) = reboot {
        symptom.step(quoted(&reboot.message), &evidence_of([reboot]));
        symptom.during(Span::seen_at(reboot.at));
    }
    let ends: Evidence = runs.iter().map(|(_, run)| &run.row.evidence).collect();
    symptom.step(
        "Its containers end together, with the reason Unknown and code 255",
        &ends,
    );
    symptom.during(Span::seen_at(last_end));
    for pod in pods {
        symptom.mention(pod, timelines);
    }
    symptom.next(
        "The workloads are not at fault. On the node, see whether the machine or only its runtime restarted, and how the journal of the boot before ends.",
        Some(Command::new(&["journalctl", "--list-boots"])),
    );
    Some(symptom)
}

/// The pods and units on a node that had a fault in its first minutes, and got past it.
fn early_failures<'s>(
    node: ObjectId,
    joined: Moment,
    timelines: &Timelines,
    symptoms: &'s Symptoms,
) -> Vec<(ObjectId, &'s Symptom)> {
    let is_early = |symptom: &&Symptom| {
        let after = elapsed(Some(joined), symptom.span.earliest());
        symptom.state == State::Ended && after.is_some_and(|after| after.abs() <= START_UP)
    };
    let pods = timelines.cluster.origins(node, Relation::RunsOn).iter();
    pods.filter_map(|&pod| Some((pod, symptoms.of(pod).find(is_early)?)))
        .collect()
}

fn check_joins(timelines: &Timelines, symptoms: &mut Symptoms) {
    for node in nodes(timelines) {
        if let Some(symptom) = join(node, timelines, symptoms) {
            symptoms.add(symptom);
        }
    }
}

fn join(node: ObjectId, timelines: &Timelines, symptoms: &Symptoms) -> Option<Symptom> {
    let (citation, created) = timelines.cluster[node].latest(|snapshot| snapshot.created)?;
    let joined = timelines.clocks.moment(citation, Some(created))?;
    let failures = early_failures(node, joined, timelines, symptoms);
    // An age such as `3d` is too coarse to say what came in the first minutes.
    if !joined.is_stated() || failures.len() < FEWEST_FAILING_PODS {
        return None;
    }
    let headline = format!(
        "{} joined, and its pods failed while it came up",
        who(node, timelines)
    );
    let mut symptom = JOINED.finds(Severity::Warning, Confidence::Likely, headline);
    symptom.course = Course::Over;
    symptom.about(node, timelines);
    symptom.during(Span::seen_at(Some(joined)));
    symptom.step("The node is made", &Evidence::of(citation));
    let steps = failures
        .iter()
        .filter_map(|(_, failure)| failure.steps.first());
    symptom.step(
        format!(
            "{} pods and units on it fail within ten minutes, and get past it",
            failures.len()
        ),
        &steps.map(|step| &step.evidence).collect(),
    );
    symptom.next(
        "Nothing to do if new nodes become useful soon enough. Pods start there before the node's network and certificates are ready.",
        None,
    );
    Some(symptom)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::*;

    fn restarted(pod: &str, end: &str, rest: &[&str]) -> String {
        let rest = rest.join("\n        ");
        format!(
            "---\nkind: Pod\nmetadata:\n  name: {pod}\nspec:\n  nodeName: w1\nstatus:\n  containerStatuses:\n  - lastState:\n      terminated:\n        finishedAt: '2024-03-01T{end}Z'\n        {rest}\n    name: app\n    ready: true\n    restartCount: 1\n    state:\n      running:\n        startedAt: '2024-03-01T10:09:00Z'\n  phase: Running\n"
        )
    }

    #[test]
    fn a_restart_needs_several_pods_that_are_found_dead_at_once() {
        let dead = |pod, end| restarted(pod, end, &["reason: Unknown", "exitCode: 255"]);
        let first = dead("cart-0", "10:08:00");
        assert_fires(
            &RESTARTED,
            &(first.clone() + &dead("till-0", "10:08:01")),
            "warning likely: Node w1 restarted, which ended 2 containers",
        );
        assert_silent(&RESTARTED, &(first + &dead("till-0", "09:00:00")));
    }

    #[test]
    fn a_join_is_told_only_if_several_pods_failed_just_after_it() {
        let node = |made: &str| {
            format!(
                "kind: Node\nmetadata:\n  name: w1\n  creationTimestamp: '2024-03-01T{made}Z'\n"
            )
        };
        let crash = [
            "reason: Error",
            "exitCode: 1",
            "message: 'open /etc/cni/net.d: no such file or directory'",
        ];
        let pods = ["cart-0", "till-0", "mail-0"]
            .map(|pod| restarted(pod, "10:08:00", &crash))
            .concat();
        assert_fires(
            &JOINED,
            &(node("10:06:00") + &pods),
            "warning likely: Node w1 joined, and its pods failed while it came up",
        );
        assert_silent(&JOINED, &(node("08:00:00") + &pods));
    }
}
