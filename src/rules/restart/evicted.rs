//! Container states hide `Evicted` from the STATUS column, so the pod's reason, its events and its conditions are all read.

use crate::k8s::Reason;
use crate::knowledge::During;
use crate::model::{Citation, Condition, Confidence, EventKind, Evidence, Name, Status};
use crate::rules::clue::Clue;
use crate::rules::symptom::error_if;
use crate::rules::wording::{quoted, who};
use crate::rules::{Command, Role, Rule, Symptom, Symptoms};
use crate::timeline::{PodHistory, Timelines, evidence_of};

pub(super) static RULE: Rule = Rule {
    name: "evicted",
    label: "Evicted",
    means: "The pod was evicted or preempted: its node ran short, it went over its own storage limit, or something asked for its place.",
    role: Role::Cause,
    check: |timelines, symptoms| symptoms.check_each_pod(timelines, check),
};

/// One statement that a pod was evicted.
struct Notice<'p> {
    reason: Option<&'p Reason>,
    message: Option<&'p Name>,
    evidence: Evidence,
}

impl Notice<'_> {
    fn is_preemption(&self) -> bool {
        matches!(
            self.reason,
            Some(
                Reason::Preempted
                    | Reason::Preempting
                    | Reason::PreemptionByScheduler
                    | Reason::PreemptionByKubeScheduler
            )
        )
    }

    /// Someone asked for it, as a drain does.
    fn is_requested(&self) -> bool {
        self.reason == Some(&Reason::EvictionByEvictionAPI)
    }

    /// The kubelet's words for a pod that went over a limit of its own do not mention the node.
    fn is_over_own_limit(&self) -> bool {
        self.message
            .is_some_and(|message| message.contains("exceed") && !message.contains("node"))
    }

    fn clue(&self) -> Clue {
        let parts: Vec<&str> = self
            .reason
            .map(Reason::as_str)
            .into_iter()
            .chain(self.message.map(|text| &**text))
            .collect();
        Clue::own(
            parts.join(": "),
            Some(During::Eviction),
            self.evidence.clone(),
        )
    }
}

/// A node's shutdown disrupts its pods too, and is no eviction.
fn disruption<'t>(pod: &PodHistory, timelines: &'t Timelines) -> Option<&'t Condition> {
    let condition = timelines.condition(pod.id, "DisruptionTarget")?.last();
    let is_eviction = match condition.reason.as_ref()? {
        Reason::TerminationByKubelet => condition
            .message
            .as_ref()
            .is_some_and(|message| !message.contains("shutdown")),
        reason => matches!(
            reason,
            Reason::PreemptionByScheduler
                | Reason::PreemptionByKubeScheduler
                | Reason::EvictionByEvictionAPI
                | Reason::DeletionByTaintManager
        ),
    };
    if is_eviction && condition.status == Status::True {
        Some(condition)
    } else {
        None
    }
}

/// The fullest first.
fn notices<'p>(pod: &'p PodHistory, timelines: &'p Timelines) -> Vec<Notice<'p>> {
    let mut notices = Vec::new();
    if let Some((snapshot, own)) = pod.latest_seen(|snapshot| snapshot.reason.as_ref())
        && matches!(own.reason, Reason::Evicted | Reason::Preempting)
    {
        let evidence = Evidence::of(Citation {
            place: own.place,
            ..snapshot.citation
        });
        notices.push(Notice {
            reason: Some(&own.reason),
            message: own.message.as_ref(),
            evidence,
        });
    }
    let events = pod.events_of(|kind| kind == EventKind::Evicted);
    // An event says why, where the kubelet's log line, which has no reason, only says that it is done.
    if let Some(event) = events.iter().max_by_key(|event| event.reason.is_some()) {
        notices.push(Notice {
            reason: event.fact.reason.as_ref(),
            message: Some(&event.fact.message),
            evidence: evidence_of(&events),
        });
    }
    if let Some(condition) = disruption(pod, timelines) {
        let evidence = condition.evidence.clone();
        notices.push(Notice {
            reason: condition.reason.as_ref(),
            message: condition.message.as_ref(),
            evidence,
        });
    }
    notices.sort_by_key(|notice| notice.message.is_none());
    notices
}

fn check(pod: &PodHistory, timelines: &Timelines, _: &Symptoms) -> Option<Symptom> {
    let notices = notices(pod, timelines);
    if notices.is_empty() && !pod.is_evicted() {
        return None;
    }
    let is_requested = notices.iter().any(Notice::is_requested);
    let is_for_node = !is_requested
        && !notices
            .iter()
            .any(|notice| notice.is_preemption() || notice.is_over_own_limit());
    let headline = format!("{} was evicted", who(pod.id, timelines));
    let mut symptom = RULE.finds(error_if(!is_requested), Confidence::Certain, headline);
    symptom.about_pod(pod, None, timelines);
    let evidence: Evidence = notices.iter().map(|notice| &notice.evidence).collect();
    match notices.first().and_then(|notice| notice.message) {
        Some(message) => symptom.step(quoted(message), &evidence),
        None => symptom.step("Its status is Evicted", &pod.row.evidence),
    }
    symptom.clues.extend(notices.iter().rev().map(Notice::clue));
    for event in pod.events_of(|kind| kind == EventKind::Evicted) {
        symptom.happened_at(event.at);
    }
    if symptom.span.latest().is_none() {
        let last_end = pod.runs.iter().filter_map(|run| run.row.span.end).max();
        let disrupted = disruption(pod, timelines).and_then(|condition| condition.span.start);
        symptom.happened_at(disrupted.or(last_end));
    }
    let mut command = Command::describe(pod.id, timelines);
    if is_for_node && let Some(node) = timelines.cluster.node_of(pod.id) {
        symptom.mention(node, timelines);
        command = command.or_else(|| Command::describe(node, timelines));
    }
    symptom.next(
        "The pod's status and its events say what it was evicted for.",
        command,
    );
    Some(symptom)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::*;

    #[test]
    fn a_cancelled_deletion_is_no_eviction() {
        let evicted =
            events(&["5m Warning Evicted pod/api-0 The node was low on resource: memory. "]);
        assert_fires(&RULE, &evicted, "error certain: api-0 was evicted");
        assert_silent(
            &RULE,
            &events(&[
                "5m Normal TaintManagerEviction pod/api-0 Cancelling deletion of Pod a/api-0",
            ]),
        );
    }
}
