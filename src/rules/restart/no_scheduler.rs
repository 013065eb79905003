//! A scheduler that finds no node says so in a condition. A pod with no condition at all has not been looked at.

use super::age;
use crate::k8s::PodStatus;
use crate::model::{Confidence, Micros, SECOND, Severity};
use crate::rules::wording::who;
use crate::rules::{Command, Role, Rule, Symptom, Symptoms};
use crate::timeline::{PodHistory, Timelines};

pub(super) static RULE: Rule = Rule {
    name: "no-scheduler",
    label: "No scheduler",
    means: "The pod is Pending with no node, and no scheduler has said anything about it. None is at work, or the pod asks for one that does not exist.",
    role: Role::Cause,
    check: |timelines, symptoms| symptoms.check_each_pod(timelines, check),
};

/// A scheduler answers within seconds.
const SCHEDULER_ANSWERS: Micros = 30 * SECOND;

fn check(pod: &PodHistory, timelines: &Timelines, _: &Symptoms) -> Option<Symptom> {
    let snapshot = pod.snapshots.iter().rfind(|snapshot| snapshot.is_whole)?;
    let is_untouched = pod.has_status(&PodStatus::PENDING)
        && snapshot.is_unassigned
        && pod.row.node.is_none()
        && pod.events.is_empty()
        && !timelines.conditions.contains_key(&pod.id);
    // An age of nothing only means that the input has no later time.
    let is_new = age(pod, timelines).is_some_and(|age| (1..SCHEDULER_ANSWERS).contains(&age));
    if !is_untouched || is_new {
        return None;
    }
    let headline = format!(
        "{} is Pending, and no scheduler has looked at it",
        who(pod.id, timelines)
    );
    let mut symptom = RULE.finds(Severity::Error, Confidence::Likely, headline);
    symptom.about_pod(pod, None, timelines);
    symptom.step(
        "It has no node, no PodScheduled condition and no event",
        &snapshot.evidence(),
    );
    symptom.next(
        "Check that kube-scheduler runs and holds its lease, and that the pod's schedulerName is that of a scheduler which exists.",
        Some(Command::kubectl(Some(&"kube-system".into()), &["get", "lease", "kube-scheduler", "-o", "yaml"])),
    );
    Some(symptom)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::*;

    #[test]
    fn needs_the_whole_description() {
        let cut =
            "Name: api-0\nNode: <none>\nStatus: Pending\nContainers:\n  app:\n    Image: app:1\n";
        let whole = format!("{cut}QoS Class: BestEffort\nEvents: <none>\n");
        assert_fires(
            &RULE,
            &whole,
            "error likely: api-0 is Pending, and no scheduler has looked at it",
        );
        assert_silent(&RULE, cut);
        assert_silent(
            &RULE,
            &whole.replace(
                "QoS",
                "Conditions:\n  Type Status\n  PodScheduled False\nQoS",
            ),
        );
    }
}
