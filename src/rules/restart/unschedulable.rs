//! The scheduler's `preemption:` tail repeats its phrase and is not the cause.

use super::blockage::Blockage;
use super::claim_unbound;
use crate::k8s::Reason;
use crate::knowledge::During;
use crate::model::{Condition, Confidence, Event, EventKind, Severity};
use crate::rules::clue::{Clue, Weight};
use crate::rules::wording::{named, quoted, reported, shortened};
use crate::rules::{Command, Role, Rule, Symptom, Symptoms};
use crate::timeline::{PodHistory, Seen, Timelines};

pub(super) static RULE: Rule = Rule {
    name: "unschedulable",
    label: "No node fits",
    means: "No node fits the pod. The scheduler says why for each.",
    role: Role::Cause,
    check: |timelines, symptoms| symptoms.check_each_pod(timelines, check),
};

/// Room for the reasons of several kinds of node.
const REASONS_IN_TITLE: usize = 220;

/// `2 Insufficient cpu` from `0/2 nodes are available: 2 Insufficient cpu. preemption: …`.
fn reasons(message: &str) -> &str {
    let end = [" preemption:", " no new claims to deallocate"]
        .iter()
        .filter_map(|tail| message.find(tail))
        .min();
    let message = &message[..end.unwrap_or(message.len())];
    message
        .split_once("nodes are available: ")
        .map_or(message, |(_, reasons)| reasons)
}

fn refusal<'t>(pod: &PodHistory, timelines: &'t Timelines) -> Option<&'t Condition> {
    let series = timelines.condition(pod.id, "PodScheduled")?;
    if series.is_bad_now() && series.last().reason == Some(Reason::Unschedulable) {
        Some(series.last())
    } else {
        None
    }
}

/// An autoscaler says in events of its own why it adds no node.
fn add_autoscaler_steps(symptom: &mut Symptom, pod: &PodHistory, timelines: &Timelines) {
    let others: Vec<Seen<Event>> = pod.events_of(|kind| kind == EventKind::Other);
    for clue in Clue::of_events(&others, Some(During::Scheduling), Weight::Nearby) {
        if timelines.knowledge.find(&clue.text, clue.during).is_some() {
            symptom.step(reported(&clue.text, clue.count), &clue.evidence);
            symptom.clues.push(clue);
        }
    }
}

fn check(pod: &PodHistory, timelines: &Timelines, symptoms: &Symptoms) -> Option<Symptom> {
    let headline = format!("No node fits {}", named(pod.id, timelines));
    let mut symptom = RULE.finds(Severity::Error, Confidence::Certain, headline);
    symptom.once_ended(format!("No node fitted {}", named(pod.id, timelines)));
    match Blockage::of(pod, EventKind::Unschedulable, timelines) {
        Some(blockage) if blockage.is_current => blockage.tell(&mut symptom, pod, timelines),
        _ => {
            let refusal = refusal(pod, timelines)?;
            let message = refusal
                .message
                .clone()
                .unwrap_or_else(|| "no node fits".into());
            symptom.about_pod(pod, None, timelines);
            symptom.step(quoted(&message), &refusal.evidence);
            symptom.during(refusal.span);
            symptom.clues.push(Clue::own(
                message,
                Some(During::Scheduling),
                refusal.evidence.clone(),
            ));
        }
    }
    // Only the scheduler's last word holds.
    let mut last = symptom.clues.pop()?;
    last.text = reasons(&last.text).into();
    symptom.detail = Some(shortened(&last.text, REASONS_IN_TITLE));
    symptom.clues = vec![last];
    add_autoscaler_steps(&mut symptom, pod, timelines);
    for of_claim in symptoms
        .of(pod.id)
        .filter(|other| *other.rule == claim_unbound::RULE)
    {
        symptom.steps.extend(of_claim.steps.first().cloned());
    }
    symptom.next(
        "Compare the pod's needs with what the nodes offer.",
        Command::describe(pod.id, timelines),
    );
    Some(symptom)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::*;

    #[test]
    fn a_pod_that_found_a_node_later_is_well() {
        let fails = "5m Warning FailedScheduling pod/api-0 0/2 nodes are available: 2 Odd nodes. preemption: 0/2 nodes are available: 2 Insufficient cpu.";
        assert_fires(
            &RULE,
            &events(&[fails]),
            "error certain: No node fits api-0: 2 Odd nodes",
        );
        assert_silent(
            &RULE,
            &events(&[
                fails,
                "4m Normal Scheduled pod/api-0 Successfully assigned a/api-0 to w3",
            ]),
        );
    }
}
