//! A table or a description that is cut short shows a status and not its reason. The finding says
//! what that status means, and where the reason is.

use super::{add_run_facts, age, clues_at_end, failing_container, labels_of, latest_log};
use crate::cluster::Relation;
use crate::k8s::{Kind, Phase, PodStatus, Reason};
use crate::model::{Confidence, MINUTE, Micros, Severity, Span, spell_duration};
use crate::rules::wording::who;
use crate::rules::{Command, Role, Rule, Symptom, Symptoms};
use crate::timeline::{PodHistory, Timelines};

pub(super) static RULE: Rule = Rule {
    name: "not-running",
    label: "Not running",
    means: "The pod has waited for minutes to start, or has failed, and the input does not show why.",
    role: Role::Effect,
    check: |timelines, symptoms| symptoms.check_each_pod(timelines, check),
};

/// Few pods take longer to get a node, their volumes and their images.
const START_TAKES: Micros = 3 * MINUTE;

/// What a status leaves open.
#[derive(Clone, Copy, PartialEq)]
enum Trouble {
    WaitsForNode,
    WaitsOnNode,
    Failed,
    /// The kubelet does not report on it.
    Lost,
}

impl Trouble {
    fn of(pod: &PodHistory, status: &PodStatus) -> Option<Self> {
        match status {
            PodStatus::Phase(Phase::Pending) if pod.row.node.is_none() => Some(Self::WaitsForNode),
            PodStatus::Phase(Phase::Pending)
            | PodStatus::Reason(Reason::ContainerCreating | Reason::PodInitializing) => {
                Some(Self::WaitsOnNode)
            }
            PodStatus::Phase(Phase::Failed)
            | PodStatus::Reason(Reason::Error)
            | PodStatus::InitReason(Reason::Error) => Some(Self::Failed),
            PodStatus::Phase(Phase::Unknown)
            | PodStatus::Reason(Reason::ContainerStatusUnknown | Reason::NodeLost) => {
                Some(Self::Lost)
            }
            _ => None,
        }
    }

    fn advice(self) -> &'static str {
        match self {
            Self::WaitsForNode => {
                "A pod is Pending until a node fits it. Its FailedScheduling event says what each node lacks: CPU, memory, a toleration or a volume."
            }
            Self::WaitsOnNode => {
                "The kubelet has yet to mount its volumes, set up its network or pull its image. Its events say which: FailedMount, FailedCreatePodSandBox or Pulling."
            }
            Self::Failed => "A container ended with an error. Its log ends with the reason.",
            Self::Lost => {
                "The kubelet has lost track of its containers, as a rule because the node went down or restarted. Check the node."
            }
        }
    }
}

/// How long it has waited. A description with no events has no time after its start, and so no length.
fn waited(pod: &PodHistory, timelines: &Timelines) -> Option<Micros> {
    let oldest_event = pod.events.first().and_then(|event| event.at);
    let since_event = oldest_event.map(|at| timelines.clocks.age(at));
    let length = age(pod, timelines).max(since_event)?;
    let is_known = length > 0 || !pod.events.is_empty() || pod.containers().is_empty();
    is_known.then_some(length)
}

fn check(pod: &PodHistory, timelines: &Timelines, symptoms: &Symptoms) -> Option<Symptom> {
    let status = pod.shown_status()?;
    let trouble = Trouble::of(pod, status)?;
    if symptoms.explains(pod.id) || pod.is_deleted || pod.is_replaced {
        return None;
    }
    let name = who(pod.id, timelines);
    let (headline, confidence) = match (trouble, waited(pod, timelines)) {
        (Trouble::Failed, _) => (
            format!("{name} has failed, with the status {status}"),
            Confidence::Certain,
        ),
        (Trouble::Lost, _) => (
            format!("{name} has the status {status}"),
            Confidence::Certain,
        ),
        (_, Some(length)) if length >= START_TAKES => (
            format!("{name} is still {status} after {}", spell_duration(length)),
            Confidence::Certain,
        ),
        (_, Some(_)) => return None,
        (_, None) => (
            format!("{name} is {status}, and has not started"),
            Confidence::Possible,
        ),
    };
    let mut symptom = RULE.finds(Severity::Warning, confidence, headline);
    let container = failing_container(pod);
    symptom.about_pod(pod, container, timelines);
    symptom.step(format!("Its status is {status}"), &pod.row.evidence);
    let mut command =
        Command::describe(pod.id, timelines).or_else(|| Command::events(pod.id, timelines));
    if trouble == Trouble::Failed {
        symptom.happened_at(pod.runs.iter().filter_map(|run| run.row.span.end).max());
        symptom.clues = clues_at_end(latest_log(pod, container), timelines);
        add_run_facts(&mut symptom, pod, pod.runs.last(), timelines);
        command = Command::failure_log(pod, container, timelines).or(command);
    } else {
        if trouble != Trouble::Lost {
            symptom.during(Span::seen_at(pod.created(&timelines.clocks)));
        }
        let mounted = timelines
            .cluster
            .targets(pod.id, Relation::Mounts)
            .iter()
            .copied();
        let claims = mounted.filter(|&id| timelines.cluster[id].is(&Kind::PersistentVolumeClaim));
        symptom.fact("Mounts the claim", labels_of(claims, timelines));
    }
    symptom.next(trouble.advice(), command);
    Some(symptom)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::*;

    #[test]
    fn a_pod_that_waits_for_minutes_is_stuck_and_a_new_one_is_not() {
        assert_fires(
            &RULE,
            &pods(&["api-0 0/1 ContainerCreating 0 12m"]),
            "warning certain: api-0 is still ContainerCreating after 12 m",
        );
        assert_silent(
            &RULE,
            &pods(&[
                "api-0 0/1 ContainerCreating 0 20s",
                "api-1 0/1 Pending 0 0s",
            ]),
        );
    }

    #[test]
    fn a_failed_pod_is_sent_to_its_log() {
        assert_command(
            &RULE,
            &pods(&["load-x2k4p 0/1 Error 0 12m"]),
            Some("kubectl logs load-x2k4p"),
        );
        assert_silent(&RULE, &pods(&["load-x2k4p 0/1 Completed 0 12m"]));
    }
}
