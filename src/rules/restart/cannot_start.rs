//! A mount that fails and then works is routine, so only a container that is still stuck counts.

use super::blockage::Blockage;
use crate::knowledge::During;
use crate::model::{Citation, Confidence, EventKind, Evidence, Severity};
use crate::rules::clue::Clue;
use crate::rules::wording::{quoted, who};
use crate::rules::{Command, Role, Rule, Symptom, Symptoms};
use crate::timeline::{PodHistory, Timelines};

pub(super) static RULE: Rule = Rule {
    name: "cannot-start",
    label: "Cannot start",
    means: "The container never ran: its command is bad, a ConfigMap, Secret or volume is missing, or the node refused the pod.",
    role: Role::Cause,
    check: |timelines, symptoms| symptoms.check_each_pod(timelines, check),
};

fn check(pod: &PodHistory, timelines: &Timelines, _: &Symptoms) -> Option<Symptom> {
    blocked(pod, EventKind::StartFailed, timelines)
        .or_else(|| blocked(pod, EventKind::MountFailed, timelines))
        .or_else(|| refused(pod, timelines))
}

fn blocked(pod: &PodHistory, kind: EventKind, timelines: &Timelines) -> Option<Symptom> {
    let blockage = Blockage::of(pod, kind, timelines)?;
    if !blockage.is_current {
        return None;
    }
    let headline = format!("{} cannot start", who(pod.id, timelines));
    let mut symptom = RULE.finds(Severity::Error, Confidence::Certain, headline);
    symptom.once_ended(format!("{} could not start", who(pod.id, timelines)));
    symptom.detail = Some(blockage.detail());
    let image = pod
        .container(blockage.container.as_ref())
        .and_then(|container| container.image.as_ref());
    blockage.tell(&mut symptom, pod, timelines);
    symptom.fact("Image", image);
    let command = Command::describe(pod.id, timelines);
    let advice = match kind {
        EventKind::MountFailed => {
            "Check the volume's claim, its attachment and the storage driver on this node."
        }
        _ if pod.has_event(kind) => {
            "Correct what the message names in the pod's spec. The kubelet keeps trying."
        }
        _ => "The pod's events give the full reason.",
    };
    symptom.next(advice, command);
    Some(symptom)
}

fn refused(pod: &PodHistory, timelines: &Timelines) -> Option<Symptom> {
    let own = pod.latest_seen(|snapshot| snapshot.reason.as_ref());
    let event = pod.events.iter().rfind(|event| {
        event
            .reason
            .as_ref()
            .is_some_and(|reason| reason.is_admission_refusal())
    });
    let (reason, message, evidence) = match (own, pod.status_reason(), event) {
        (Some((snapshot, own)), ..) if own.reason.is_admission_refusal() => (
            &own.reason,
            own.message.as_ref(),
            Evidence::of(Citation {
                place: own.place,
                ..snapshot.citation
            }),
        ),
        (_, _, Some(event)) if pod.runs.is_empty() => (
            event.reason.as_ref()?,
            Some(&event.message),
            event.evidence(),
        ),
        (_, Some(reason), _) if reason.is_admission_refusal() => {
            (reason, None, pod.row.evidence.clone())
        }
        _ => return None,
    };
    let headline = format!(
        "{} never ran, as its node refused it",
        who(pod.id, timelines)
    );
    let mut symptom = RULE.finds(Severity::Error, Confidence::Certain, headline);
    symptom.about_pod(pod, None, timelines);
    symptom.happened_at(event.map_or(pod.created(&timelines.clocks), |event| event.at));
    symptom.detail = Some(reason.to_string());
    symptom.step(
        message.map_or_else(
            || format!("Its status is {reason}"),
            |message| quoted(message),
        ),
        &evidence,
    );
    let text = message.map_or_else(
        || reason.to_string(),
        |message| format!("{reason}: {message}"),
    );
    symptom
        .clues
        .push(Clue::own(text, Some(During::ContainerStart), evidence));
    symptom.next(
        "The node was not as the scheduler thought. Delete the pod, and check what else runs there.",
        Command::describe(pod.id, timelines),
    );
    Some(symptom)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::*;

    #[test]
    fn a_mount_that_works_later_is_routine() {
        let fails = r#"5m Warning FailedMount pod/api-0 MountVolume.SetUp failed for volume "c" : secret "c" not found"#;
        assert_fires(
            &RULE,
            &events(&[fails]),
            "error certain: api-0 cannot start",
        );
        assert_silent(
            &RULE,
            &events(&[fails, "4m Normal Started pod/api-0 Started container app"]),
        );
    }

    #[test]
    fn a_description_that_was_pasted_is_not_asked_for() {
        let waits = "State: Waiting\nReason: CreateContainerConfigError\n";
        assert_command(
            &RULE,
            &pods(&["api-0 0/1 RunContainerError 0 5m"]),
            Some("kubectl describe pod api-0"),
        );
        assert_command(
            &RULE,
            &format!("Name: api-0\n{waits}").replace("CreateContainerConfig", "RunContainer"),
            None,
        );
    }
}
