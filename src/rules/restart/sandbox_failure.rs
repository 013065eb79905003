//! A new node has no network for its first moments, so `NetworkNotReady` counts only when it lasts.

use super::blockage::{Blockage, WORTH_TELLING};
use crate::model::{Confidence, EventKind};
use crate::rules::symptom::error_if;
use crate::rules::wording::{if_repeated, who};
use crate::rules::{Command, Role, Rule, Symptom, Symptoms};
use crate::timeline::{PodHistory, Timelines};

pub(super) static RULE: Rule = Rule {
    name: "sandbox-failure",
    label: "Pod sandbox failed",
    means: "The pod's sandbox was lost or could not be made. The fault is in the node's runtime or network plugin.",
    role: Role::Cause,
    check: |timelines, symptoms| symptoms.check_each_pod(timelines, check),
};

/// The kubelet says every two seconds that the network is not ready, so this is a minute.
const NETWORK_STAYS_DOWN: u64 = 30;

fn failure(pod: &PodHistory, timelines: &Timelines) -> Option<Blockage> {
    if let Some(failed) = Blockage::of(pod, EventKind::SandboxFailed, timelines)
        && (failed.is_current || failed.count() >= WORTH_TELLING)
    {
        return Some(failed);
    }
    let waiting = Blockage::of(pod, EventKind::NetworkNotReady, timelines)?;
    if waiting.is_current && waiting.count() >= NETWORK_STAYS_DOWN {
        Some(waiting)
    } else {
        None
    }
}

fn check(pod: &PodHistory, timelines: &Timelines, _: &Symptoms) -> Option<Symptom> {
    let name = who(pod.id, timelines);
    let (headline, detail, blockage) = if let Some(failed) = failure(pod, timelines) {
        let cannot = if failed.is_current {
            "cannot"
        } else {
            "at first could not"
        };
        (
            format!("{name} {cannot} get a sandbox"),
            Some(failed.detail()),
            failed,
        )
    } else {
        let lost = Blockage::of(pod, EventKind::SandboxChanged, timelines)?;
        let has_run =
            pod.has_restarted() || !pod.runs.is_empty() || pod.has_event(EventKind::BackOff);
        // A sandbox that was made again before any container ran cost nothing.
        if !has_run && !lost.is_current {
            return None;
        }
        let effect = if has_run {
            ", which restarts all its containers"
        } else {
            ""
        };
        (
            format!(
                "{name} lost its sandbox{}{effect}",
                if_repeated(lost.count())
            ),
            None,
            lost,
        )
    };
    let mut symptom = RULE.finds(error_if(blockage.is_current), Confidence::Certain, headline);
    if blockage.is_current && detail.is_some() {
        symptom.once_ended(format!("{name} could not get a sandbox"));
    }
    symptom.detail = detail;
    blockage.tell(&mut symptom, pod, timelines);
    let on_node = |node| {
        Command::kubectl(
            None,
            &[
                "get",
                "pods",
                "-A",
                "-o",
                "wide",
                "--field-selector",
                &format!("spec.nodeName={node}"),
            ],
        )
    };
    symptom.next(
        "Check the network plugin's pods on this node, and the logs of its kubelet and runtime for a restart or an OOM kill at that time.",
        pod.row.node.as_ref().map(on_node),
    );
    Some(symptom)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::*;

    #[test]
    fn a_new_nodes_wait_for_its_network_is_no_fault() {
        let fails = events(&[
            "5m Warning FailedCreatePodSandBox pod/api-0 Failed to create pod sandbox: code = Unknown desc = no free IP",
        ]);
        assert_fires(
            &RULE,
            &fails,
            "error certain: api-0 cannot get a sandbox: no free IP",
        );
        assert_silent(
            &RULE,
            &events(&[
                "5s Warning NetworkNotReady pod/api-0 network is not ready: NetworkReady=false",
            ]),
        );
    }
}
