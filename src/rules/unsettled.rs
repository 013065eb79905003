//! A status that may pass by itself raises nothing in a cluster's dump. Someone who picks it out asks about it.

use super::wording::who;
use super::{Command, Role, Rule, Symptom, Symptoms};
use crate::cluster::ObjectId;
use crate::k8s::{Kind, Phase, PodStatus, Reason};
use crate::model::{Confidence, Evidence, HOUR, MINUTE, Micros, Severity, Shortfall, counted};
use crate::timeline::{PodHistory, Timelines};

pub(super) static RULE: Rule = Rule {
    name: "unsettled",
    label: "Unsettled status",
    means: "A short paste shows an object that is not as it should be, such as a Pending claim or a pod that has just restarted, and nothing says why.",
    role: Role::Effect,
    check,
};

/// Whatever is younger than this is just being made.
const SETTLES_IN: Micros = MINUTE;

/// A load balancer, a volume and the first metrics take longer.
const PROVISIONED_IN: Micros = 2 * MINUTE;

/// A restart is worth telling for this long.
const RECENT: Micros = HOUR;

/// A pod may restart once or twice until what it depends on is up.
const FEWEST_RESTARTS: u32 = 3;

/// Among more objects than this, nobody has picked one out.
const MOST_OBJECTS: usize = 60;

/// More are mostly one fault.
const MOST_FINDINGS: usize = 3;

/// What follows the object's name in the headline, and what to do.
type Words = (String, &'static str);

fn words_for(shortfall: &Shortfall, kind: Option<&Kind>) -> Words {
    match shortfall {
        Shortfall::Replicas { ready, wanted } => (
            format!("has {ready} of {wanted} pods ready"),
            "List its pods, and describe one that is not ready. If there are none, its FailedCreate event says why they are refused.",
        ),
        Shortfall::Unfinished => (
            "has not completed".to_owned(),
            "List its pods, and read the log of the last. If it has none, its events say whether they were refused or it gave up.",
        ),
        Shortfall::NoAddress => (
            "has no external address: nothing has made a load balancer for it".to_owned(),
            "In a cloud, its events give the provider's error. Elsewhere install a load balancer such as MetalLB, run minikube tunnel, or use its node port.",
        ),
        Shortfall::NoEndpoints => (
            "is empty: the Service has no ready pod behind it".to_owned(),
            "Compare the Service's selector with the pods' labels, and check that those pods are ready.",
        ),
        Shortfall::NoMetrics => (
            "gets no metrics, and so cannot scale".to_owned(),
            "Check that kubectl top pods works, and that each container has a request for the resource. Its conditions give the error.",
        ),
        Shortfall::State(state) => (
            format!("has the status {state}"),
            advice_for_state(state, kind),
        ),
    }
}

fn advice_for_state(state: &str, kind: Option<&Kind>) -> &'static str {
    match state {
        "Pending" if kind == Some(&Kind::PersistentVolumeClaim) => {
            "It has no volume. Its events say why: no such storage class or no default one, a provisioner that does not run, or a class that waits for a pod to use it."
        }
        "Terminating" => {
            "A finalizer holds it, or something inside it. Its conditions and metadata.finalizers say which. Repair the controller or API service that should remove it."
        }
        "failed" | "pending-install" | "pending-upgrade" => {
            "For a Helm release, helm history gives the error. Fix that, then roll back or upgrade again."
        }
        _ => {
            "Its status and events give the reason. After those, read the log of the controller that owns it."
        }
    }
}

fn symptom(id: ObjectId, words: Words, evidence: &Evidence, timelines: &Timelines) -> Symptom {
    let (state, advice) = words;
    let headline = format!("{} {state}", who(id, timelines));
    let mut symptom = RULE.finds(Severity::Warning, Confidence::Possible, headline);
    symptom.about(id, timelines);
    symptom.step("Its status shows this", evidence);
    let command = Command::describe(id, timelines).or_else(|| Command::events(id, timelines));
    symptom.next(advice, command);
    symptom
}

fn check_object(id: ObjectId, timelines: &Timelines, symptoms: &Symptoms) -> Option<Symptom> {
    let object = &timelines.cluster[id];
    let (citation, snapshot) = object.snapshots.last()?;
    let shortfall = snapshot.shortfall.as_ref()?;
    let created = timelines.clocks.moment(*citation, snapshot.created);
    let is_new = created.is_some_and(|at| timelines.clocks.age(at) < PROVISIONED_IN);
    // A workload lacks pods because of what is wrong with them.
    let is_effect = !matches!(shortfall, Shortfall::State(_)) && symptoms.has_fault();
    if is_new || is_effect || symptoms.explains(id) {
        return None;
    }
    let words = words_for(shortfall, object.reference.kind.as_ref());
    Some(symptom(id, words, &Evidence::of(*citation), timelines))
}

fn age(pod: &PodHistory, timelines: &Timelines) -> Option<Micros> {
    Some(timelines.clocks.age(pod.created(&timelines.clocks)?))
}

fn words_for_restarts(pod: &PodHistory, timelines: &Timelines) -> Option<Words> {
    let restarts = pod.row.restarts.filter(|&restarts| restarts > 0)?;
    let failed_run = pod.runs.iter().rfind(|run| run.row.failed);
    let ending = failed_run.and_then(|run| run.row.ending.as_ref());
    let quiet_for = pod.quiet_for(&timelines.clocks).or(age(pod, timelines));
    let is_recent = quiet_for.is_none_or(|quiet| quiet < RECENT);
    // Over days, a node's reboots add up to as many.
    let is_frequent = age(pod, timelines).is_none_or(|age| age / i64::from(restarts) < RECENT);
    let is_telling = restarts >= FEWEST_RESTARTS && is_frequent
        || ending.is_some()
        || pod.is_ready() == Some(false);
    if !is_recent || !is_telling {
        return None;
    }
    let mut state = format!(
        "has had {}",
        counted(restarts.into(), "restart", "restarts")
    );
    if let Some(ending) = ending {
        state += &format!(" (last end: {ending})");
    }
    let advice = match failed_run.and_then(|run| run.row.exit_code) {
        Some(137) => {
            "137 is SIGKILL. Look in its events for a failed liveness probe, and compare its memory use with its limit."
        }
        _ => {
            "Read the log of its last run, with --previous. Its events show whether a liveness probe ended it."
        }
    };
    Some((state, advice))
}

fn words_for_pod(pod: &PodHistory, timelines: &Timelines) -> Option<Words> {
    let Some(status) = pod.shown_status() else {
        // A description that was cut down to its Last State.
        let ending = pod
            .runs
            .iter()
            .rfind(|run| run.row.failed)?
            .row
            .ending
            .as_ref()?;
        return Some((
            format!("had a run that failed ({ending})"),
            "Read the whole log of that run, with --previous. Its events show whether a liveness probe ended it.",
        ));
    };
    let is_new = |pod: &PodHistory| age(pod, timelines).is_some_and(|age| age < SETTLES_IN);
    let advice = match status {
        PodStatus::Phase(Phase::Running) => match words_for_restarts(pod, timelines) {
            None if pod.is_ready() == Some(false) && !is_new(pod) => {
                return Some((
                    "runs and is not ready yet".to_owned(),
                    "Its events give the answer that its readiness probe gets, and its log what it is waiting for.",
                ));
            }
            words => return words,
        },
        // A Job's pod may restart a few times before it succeeds.
        PodStatus::Reason(Reason::Completed) if pod.row.restarts > Some(FEWEST_RESTARTS) => {
            return Some((
                "completes and is started again".to_owned(),
                "Its command finishes. Give it one that stays in the foreground, or run it as a Job. The log of its last run shows where it ends.",
            ));
        }
        // In a rollout, the old pods go as the new ones come.
        PodStatus::Terminating if !timelines.pods.iter().any(is_new) => {
            "If this outlasts its grace period, check that its node is Ready, and look for finalizers and a FailedKillPod event."
        }
        _ if is_new(pod) => return None,
        PodStatus::Phase(Phase::Pending) => {
            "Its FailedScheduling event says what each node lacks: CPU, memory, a toleration or a volume."
        }
        PodStatus::Reason(Reason::ContainerCreating) => {
            "Its events say whether it waits for a volume, its network or its image."
        }
        PodStatus::Initializing { .. } => {
            "Its events say whether the init container runs. If it does, its log says what it waits for."
        }
        _ => return None,
    };
    Some((format!("is still {status}"), advice))
}

fn check(timelines: &Timelines, symptoms: &mut Symptoms) {
    if timelines.cluster.objects().count() > MOST_OBJECTS {
        return;
    }
    let objects = timelines.cluster.objects();
    let mut found: Vec<Symptom> = objects
        .filter_map(|(id, _)| check_object(id, timelines, symptoms))
        .collect();
    if timelines.is_question() && !symptoms.has_fault() {
        for pod in timelines.pods.iter() {
            if let Some(words) = words_for_pod(pod, timelines) {
                let mut evidence = pod.row.evidence.clone();
                if let Some(run) = pod.runs.iter().rfind(|run| run.row.failed) {
                    evidence.append(&run.row.evidence);
                }
                found.push(symptom(pod.id, words, &evidence, timelines));
            }
        }
    }
    for symptom in found.into_iter().take(MOST_FINDINGS) {
        symptoms.add(symptom);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::*;

    #[test]
    fn a_row_that_falls_short_is_told_once_it_has_had_its_time() {
        let table = |row: &str| format!("NAME   READY   UP-TO-DATE   AVAILABLE   AGE\n{row}\n");
        assert_fires(
            &RULE,
            &table("web   0/2   2   0   14m"),
            "warning possible: deployment/web has 0 of 2 pods ready",
        );
        assert_silent(&RULE, &table("web   0/2   2   0   14s"));
        assert_silent(&RULE, &table("web   2/2   2   2   14m"));
    }

    #[test]
    fn a_young_pod_counts_only_where_someone_asks_about_it() {
        let table = pods(&["api-0 0/1 Pending 0 95s"]);
        assert_fires(
            &RULE,
            &format!("It hangs.\nWhy is that?\n{table}"),
            "warning possible: api-0 is still Pending",
        );
        assert_silent(&RULE, &table);
    }
}
