//! Mostly this is what a fault in the pods adds up to, and then it joins their story.

use super::{
    add_callers, all_of, live_pods, scaled_to_zero, service_selects_nothing, service_wrong_port,
    severity_if_idle,
};
use crate::cluster::{ObjectId, Relation};
use crate::k8s::Kind;
use crate::model::{Confidence, Evidence, ObjectRef, Severity};
use crate::rules::wording::{named, who};
use crate::rules::{Command, Role, Rule, Symptom, Symptoms};
use crate::timeline::Timelines;

pub(super) static RULE: Rule = Rule {
    name: "service-no-endpoints",
    label: "Service with no endpoints",
    means: "A Service has no ready endpoint, so calls to it fail. Its pods are not ready, or it has none.",
    role: Role::Pattern,
    check,
};

/// Before Leases, these kept their lock in an Endpoints object with no addresses.
const OLD_LOCKS: [&str; 3] = [
    "kube-controller-manager",
    "kube-scheduler",
    "cloud-controller-manager",
];

fn check(timelines: &Timelines, symptoms: &mut Symptoms) {
    let alone = all_of(Kind::Endpoints, timelines).filter(|&id| stands_for_service(id, timelines));
    for service in all_of(Kind::Service, timelines).chain(alone) {
        if let Some(symptom) = check_service(service, timelines, symptoms) {
            symptoms.add(symptom);
        }
    }
}

/// Whether an Endpoints object is all that the input shows of a Service.
fn stands_for_service(endpoints: ObjectId, timelines: &Timelines) -> bool {
    let cluster = &timelines.cluster;
    let (name, namespace) = (&cluster[endpoints].label, cluster[endpoints].namespace());
    // A Service's name has no dot, while a provisioner's lock has: `k8s.io-minikube-hostpath`.
    let is_lock = name.contains('.') || OLD_LOCKS.contains(&&**name);
    !is_lock
        && cluster.named(&Kind::Service, namespace, name).is_none()
        && cluster.full_listing(Kind::Service, namespace).is_none()
}

fn check_service(service: ObjectId, timelines: &Timelines, symptoms: &Symptoms) -> Option<Symptom> {
    let cluster = &timelines.cluster;
    let (line, false) = cluster.endpoints(service)? else {
        return None;
    };
    let causes = [
        &service_selects_nothing::RULE,
        &service_wrong_port::RULE,
        &scaled_to_zero::RULE,
    ];
    let lacks_selector = cluster[service].service(|spec| Some(spec.lacks_selector));
    if symptoms.has_any(service, &causes) || matches!(lacks_selector, Some((_, true))) {
        return None;
    }
    let (workloads, behind) = if cluster[service].is(&Kind::Service) {
        let workloads = cluster.targets(service, Relation::LeadsTo);
        (workloads.to_vec(), cluster.pods_behind(service))
    } else {
        let namesake = cluster.namesake_workload(service);
        let pods = namesake.map(|workload| cluster.pods_of(workload));
        (Vec::from_iter(namesake), pods.unwrap_or_default())
    };
    let pods = live_pods(&behind, timelines);
    let controllers = workloads.iter().flat_map(|&workload| {
        let replica_sets = cluster.origins(workload, Relation::OwnedBy).iter();
        replica_sets.copied().chain([workload])
    });
    let is_broken = |id: &ObjectId| symptoms.of(*id).any(|it| it.severity == Severity::Error);
    let broken: Vec<ObjectId> = pods
        .iter()
        .map(|pod| pod.id)
        .chain(controllers)
        .filter(is_broken)
        .collect();
    let ready = pods.iter().find(|pod| pod.is_ready() == Some(true));
    // Its pods are starting, or were seen at another moment than its endpoints.
    let is_selected = |pod: ObjectId| cluster.targets(service, Relation::Selects).contains(&pod);
    match ready {
        Some(pod) if is_selected(pod.id) => return None,
        None if !pods.is_empty() && broken.is_empty() => return None,
        _ => {}
    }

    let severity = if broken.is_empty() {
        severity_if_idle(service, timelines)
    } else {
        Severity::Error
    };
    let headline = format!("service/{} has no endpoints", cluster[service].label);
    let mut symptom = RULE.finds(severity, Confidence::Certain, headline);
    symptom.about(service, timelines);
    symptom.step("No address is ready for its traffic", &Evidence::of(line));
    let mut advice = "Check that pods with the labels of its selector exist and are ready, and that they have its target port.";
    let mut command = match cluster[service].selector() {
        Some(_) => Some(Command::kubectl(
            cluster[service].namespace(),
            &["get", "pods", "--show-labels"],
        )),
        None => Command::on(
            "describe",
            &ObjectRef {
                kind: Some(Kind::Service),
                ..cluster[service].without_uid()
            },
        ),
    };
    if let Some(pod) = ready {
        symptom.detail = Some(format!(
            "{} is ready, and is not among them",
            named(pod.id, timelines)
        ));
        symptom.step(
            format!("{} is ready", who(pod.id, timelines)),
            &pod.row.evidence,
        );
    } else if !pods.is_empty() {
        symptom.detail = Some(match pods.len() {
            1 => "its pod is not ready".to_owned(),
            count => format!("none of its {count} pods is ready"),
        });
    }
    if !broken.is_empty() {
        advice = "Fix what is wrong with its pods. Each becomes an endpoint once it is ready.";
        command = None;
    }
    symptom.ties.extend(broken);
    add_callers(&mut symptom, service, timelines);
    symptom.next(advice, command);
    Some(symptom)
}

#[cfg(test)]
mod tests {
    use super::super::testing::*;
    use super::*;
    use crate::rules::testing::*;

    #[test]
    fn an_old_lock_and_a_service_with_no_selector_need_none() {
        let title = "warning certain: service/till has no endpoints";
        assert_fires(&RULE, &endpoints("till", "<none>"), title);
        assert_silent(
            &RULE,
            &endpoints("till", "10.4.0.1:80,10.4.0.2:80 + 2 more..."),
        );
        assert_silent(&RULE, &endpoints("kube-scheduler", "<none>"));
        let by_hand = services(&[("till", "80/TCP", "<none>")]);
        assert_silent(&RULE, &(by_hand + &endpoints("till", "<none>")));
    }

    #[test]
    fn joins_the_story_of_its_broken_pod_and_waits_for_one_that_starts() {
        let with_pod = |row: &str| {
            services(&[("till", "80/TCP", "app=till")])
                + &endpoints("till", "<none>")
                + &pods(&[&format!("{POD} {row}")]).replace("get pods", "-n shop get pods")
        };
        let crashing = with_pod("0/1 CrashLoopBackOff 7 13m");
        let title = "error certain: service/till has no endpoints: its pod is not ready";
        assert_fires(&RULE, &crashing, title);
        assert_eq!(tables(&crashing).stories.len(), 1);
        assert_silent(&RULE, &with_pod("0/1 Running 0 5s"));
    }
}
