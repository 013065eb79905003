//! Electors ask the API server every few seconds, so their losses date an outage better than anything else.

use std::collections::BTreeSet;

use crate::cluster::{Object, ObjectId};
use crate::k8s::Kind;
use crate::model::{
    Confidence, Evidence, MINUTE, Micros, Moment, Name, RequestErrorKind, SECOND, Span, counted,
    elapsed, spell_duration,
};
use crate::rules::symptom::error_if;
use crate::rules::wording::quoted;
use crate::rules::{Command, Course, Role, Rule, Symptom, Symptoms};
use crate::timeline::{Claim, ContainerRun, Lock, Timelines};

pub(crate) static RULE: Rule = Rule {
    name: "api-server-outage",
    label: "API server outage",
    means: "Three workloads or more lost their leases within minutes of each other, because their requests failed. The API server or its etcd was down, slow or out of reach.",
    role: Role::Surroundings,
    check,
};

const FEWEST_WORKLOADS: usize = 3;

/// Renewal deadlines run from ten seconds to about two minutes, so one outage's losses lie this far apart.
const SAME_OUTAGE: Micros = 3 * MINUTE;

struct Loss<'t> {
    at: Moment,
    lock: &'t Lock,
    tenure: &'t Claim,
}

impl Loss<'_> {
    /// The workload that lost the lock, or else the lock itself.
    fn loser(&self, timelines: &Timelines) -> ObjectId {
        let pod = self.tenure.pod;
        pod.map_or(self.lock.id, |pod| timelines.cluster.workload(pod))
    }

    /// When its requests began to fail. Failures long before the loss were got over.
    fn first_failure(&self) -> Option<Moment> {
        let first = self.tenure.failures.as_ref()?.span.earliest();
        if elapsed(first, Some(self.at))? <= SAME_OUTAGE {
            first
        } else {
            None
        }
    }
}

/// In time order.
fn losses<'t>(timelines: &'t Timelines) -> Vec<Loss<'t>> {
    let mut losses = Vec::new();
    for lock in timelines
        .locks
        .iter()
        .filter(|lock| lock.protocol().is_in_api_server())
    {
        for tenure in lock.tenures.iter().filter(|tenure| tenure.loss.is_some()) {
            let last_error = tenure
                .failures
                .as_ref()
                .map(|failures| failures.last_error.kind);
            if let Some(at) = tenure.span.end
                && matches!(last_error, None | Some(RequestErrorKind::Other))
            {
                losses.push(Loss { at, lock, tenure });
            }
        }
    }
    losses.sort_by_key(|loss| loss.at);
    losses
}

fn check(timelines: &Timelines, symptoms: &mut Symptoms) {
    let losses = losses(timelines);
    for outage in losses.chunk_by(|a, b| b.at.since(a.at).is_some_and(|gap| gap <= SAME_OUTAGE)) {
        let losers: BTreeSet<ObjectId> = outage.iter().map(|loss| loss.loser(timelines)).collect();
        // Logs with no names cannot show that they are replicas, but replicas want one lease.
        let locks: BTreeSet<ObjectId> = outage.iter().map(|loss| loss.lock.id).collect();
        if losers.len().min(locks.len()) >= FEWEST_WORKLOADS {
            symptoms.add(tell(outage, timelines));
        }
    }
}

/// Whether a pod is one of the cluster's own API servers or etcd members.
pub(crate) fn is_control_plane_pod(pod: &Object) -> bool {
    let is_named = |start: &&str| pod.label.starts_with(start);
    pod.is(&Kind::Pod)
        && ["etcd-", "kube-apiserver-"].iter().any(is_named)
        && pod.namespace().is_none_or(is_control_plane_namespace)
}

pub(crate) fn is_control_plane_namespace(namespace: &Name) -> bool {
    matches!(
        &**namespace,
        "kube-system" | "openshift-etcd" | "openshift-kube-apiserver"
    )
}

/// Tells of the API servers and etcd members that died as the outage began.
fn add_control_plane_ends(symptom: &mut Symptom, outage: Span, timelines: &Timelines) {
    let is_at_start = |run: &&ContainerRun| {
        let before = elapsed(run.row.span.end, outage.earliest());
        run.row.failed && before.is_some_and(|before| (0..=SAME_OUTAGE).contains(&before))
    };
    let pods = timelines.pods.iter();
    let pods = pods.filter(|pod| is_control_plane_pod(&timelines.cluster[pod.id]));
    let mut ends: Vec<_> = pods
        .filter_map(|pod| Some((pod, pod.runs.iter().find(is_at_start)?)))
        .collect();
    ends.sort_by_key(|(_, run)| run.row.span.end);
    for (pod, run) in ends {
        let (name, ending) = (&pod.row.name, run.row.ending.as_deref().unwrap_or("failed"));
        symptom
            .detail
            .get_or_insert_with(|| format!("{name} had just ended ({ending})"));
        symptom.step(format!("{name} ends ({ending})"), &run.row.evidence);
        symptom.mention(pod.id, timelines);
    }
}

fn tell(outage: &[Loss], timelines: &Timelines) -> Symptom {
    let mut span = Span::default();
    for loss in outage {
        span.see(loss.first_failure());
        span.see(Some(loss.at));
    }
    let locks: BTreeSet<ObjectId> = outage.iter().map(|loss| loss.lock.id).collect();
    let leases = counted(locks.len() as u64, "lease", "leases");
    let length = match elapsed(span.earliest(), span.latest()) {
        Some(length) if length >= SECOND => format!(" for at least {}", spell_duration(length)),
        _ => String::new(),
    };
    let is_over = outage.iter().any(|loss| {
        let mut starts = loss.lock.tenures.iter().map(|tenure| tenure.span.start);
        starts.any(|start| start > span.latest())
    });
    let headline = format!("Requests to the API server failed{length}, and {leases} were lost");
    let mut symptom = RULE.finds(error_if(!is_over), Confidence::Likely, headline);
    symptom.course = if is_over {
        Course::Over
    } else {
        Course::Repeats
    };
    symptom.during(span);
    add_control_plane_ends(&mut symptom, span, timelines);

    let failures = outage
        .iter()
        .filter_map(|loss| loss.tenure.failures.as_ref());
    if let Some(first) = failures.clone().next() {
        let evidence: Evidence = failures.map(|failures| &failures.evidence).collect();
        let answer = quoted(&first.last_error.message);
        symptom.step(format!("Requests for the leases fail: {answer}"), &evidence);
    }
    let lines = outage
        .iter()
        .filter_map(|loss| Some(loss.tenure.loss.as_ref()?.citation));
    symptom.step(
        format!("The leaders of {leases} step down"),
        &lines.collect(),
    );
    for pod in outage.iter().filter_map(|loss| loss.tenure.pod) {
        symptom.mention(pod, timelines);
    }
    symptom.next(
        "The workloads are not at fault. Read what the API server and etcd logged at that time: look for restarts, slow disk writes and elections. If they were well, check the load balancer in front of them.",
        Some(Command::kubectl(None, &["get", "--raw", "/readyz?verbose"])),
    );
    symptom
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::*;

    fn loses(program: &str, time: &str) -> String {
        let lines = [
            format!("I 10:00:00 successfully acquired lease a/{program}"),
            format!(
                "E {time} error retrieving resource lock a/{program}: context deadline exceeded"
            ),
            format!(
                "I {time} failed to renew lease a/{program}: timed out waiting for the condition"
            ),
        ];
        log(
            &format!("{program}-0"),
            &lines.each_ref().map(String::as_str),
        )
    }

    #[test]
    fn needs_three_workloads_that_lose_their_leases_together() {
        let two = loses("cart", "10:17:00") + &loses("till", "10:17:20");
        assert_fires(
            &RULE,
            &(two.clone() + &loses("mail", "10:17:30")),
            "error likely: Requests to the API server failed for at least 30 s, and 3 leases were lost",
        );
        assert_silent(&RULE, &two);
        assert_silent(&RULE, &(two + &loses("mail", "10:40:00")));
    }
}
