//! `Unknown` is the controller's word for a silent node. `False` is the kubelet's own.

use super::{clue_of, tell_stretches, warnings_of};
use crate::cluster::ObjectId;
use crate::k8s::Kind;
use crate::model::{Condition, Confidence, Status};
use crate::rules::symptom::error_if;
use crate::rules::wording::{brief, for_length, times, who};
use crate::rules::{Command, Course, Role, Rule, Symptom, Symptoms};
use crate::timeline::Timelines;

pub(super) static RULE: Rule = Rule {
    name: "node-not-ready",
    label: "Node not ready",
    means: "A node's Ready condition went False, or Unknown because its kubelet fell silent. This is reported after a recovery too.",
    role: Role::Surroundings,
    check,
};

fn check(timelines: &Timelines, symptoms: &mut Symptoms) {
    for &node in timelines
        .conditions
        .keys()
        .filter(|&&id| timelines.cluster[id].is(&Kind::Node))
    {
        if let Some(symptom) = check_node(node, timelines) {
            symptoms.add(symptom);
        }
    }
}

fn check_node(node: ObjectId, timelines: &Timelines) -> Option<Symptom> {
    let ready = timelines.condition(node, "Ready")?;
    let bad: Vec<&Condition> = ready.bad_stretches().collect();
    let last = bad.last()?;
    let happened = match (bad.len() as u64).max(ready.recoveries.into()) {
        _ if ready.is_bad_now() => "is not ready".to_owned(),
        1 => format!("was not ready{}", for_length(&last.span)),
        count => format!("was not ready {}", times(count)),
    };
    let headline = format!("{} {happened}", who(node, timelines));
    let mut symptom = RULE.finds(error_if(ready.is_bad_now()), Confidence::Certain, headline);
    symptom.course = Course::lasts_if(ready.is_bad_now());
    symptom.about(node, timelines);
    tell_stretches(&mut symptom, &bad);
    let advice = if last.status == Status::Unknown {
        symptom.detail = Some("its kubelet stopped reporting".to_owned());
        "Check that the machine is up, that its kubelet runs, and that it reaches the API server."
    } else if let Some(message) = &last.message {
        symptom.detail = Some(brief(message));
        symptom.clues.extend(clue_of(last));
        "Read the kubelet's and the runtime's journal on that node."
    } else {
        "The node's conditions give the reason."
    };
    symptom.clues.extend(warnings_of(node, timelines));
    let journal = || {
        Some(Command::new(&[
            "journalctl",
            "-u",
            "kubelet",
            "-n",
            "100",
            "--no-pager",
        ]))
    };
    symptom.next(advice, Command::describe(node, timelines).or_else(journal));
    Some(symptom)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::*;

    #[test]
    fn a_heartbeat_shows_that_a_bare_condition_is_a_nodes() {
        let condition = |key: &str| {
            format!(r#"[{{"{key}": "2024-03-01T10:00:00Z", "status": "False", "type": "Ready"}}]"#)
        };
        assert_fires(
            &RULE,
            &condition("lastHeartbeatTime"),
            "error certain: The node is not ready",
        );
        assert_silent(&RULE, &condition("lastUpdateTime"));
    }

    #[test]
    fn a_cordoned_node_is_ready() {
        let node =
            |status: &str| format!("NAME STATUS ROLES AGE VERSION\nw1 {status} <none> 9d v1.30.1");
        assert_fires(
            &RULE,
            &node("NotReady"),
            "error certain: Node w1 is not ready",
        );
        assert_silent(&RULE, &node("Ready,SchedulingDisabled"));
    }
}
