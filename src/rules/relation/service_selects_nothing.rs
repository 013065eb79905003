//! The proof is an empty list of endpoints, or the labels of every pod in the namespace.

use rustc_hash::FxHashMap;

use super::{add_callers, all_of, is_typo_of, live_pods, severity_if_idle};
use crate::cluster::{ObjectId, Relation, may_share_namespace};
use crate::k8s::Kind;
use crate::model::{Citation, Evidence, Labels, Name, Severity};
use crate::rules::symptom::certain_if;
use crate::rules::wording::{named, who};
use crate::rules::{Command, Role, Rule, Symptom, Symptoms};
use crate::timeline::Timelines;

pub(super) static RULE: Rule = Rule {
    name: "service-selects-nothing",
    label: "Service that selects no pod",
    means: "No pod has the labels that a Service's selector asks for, so the Service leads nowhere.",
    role: Role::Cause,
    check,
};

#[derive(Clone, Copy)]
struct LabelledPod<'t> {
    id: ObjectId,
    /// Its own, else those that its controller gives it or asks of it.
    labels: Option<(Citation, &'t Labels)>,
    /// Only its own show what was added while it ran, such as `role=primary`.
    shows_own: bool,
}

fn check(timelines: &Timelines, symptoms: &mut Symptoms) {
    let cluster = &timelines.cluster;
    let mut by_namespace: FxHashMap<Option<&Name>, Vec<LabelledPod>> = FxHashMap::default();
    for pod in timelines.pods.iter().filter(|pod| pod.is_live()) {
        let mut lineage = cluster.lineage(pod.id).map(|id| &cluster[id]);
        let labelled = LabelledPod {
            id: pod.id,
            labels: lineage.find_map(|object| object.pod_labels().or(object.selector())),
            shows_own: cluster[pod.id].pod_labels().is_some(),
        };
        let namespace = pod.row.namespace.as_ref();
        by_namespace.entry(namespace).or_default().push(labelled);
    }
    for service in all_of(Kind::Service, timelines).filter(|&id| leads_nowhere(id, timelines)) {
        let mut pods: Vec<LabelledPod> = Vec::new();
        for (namespace, members) in &by_namespace {
            if may_share_namespace(*namespace, cluster[service].namespace()) {
                pods.extend(members);
            }
        }
        pods.sort_by_key(|pod| pod.id);
        if let Some(symptom) = check_service(service, &pods, timelines) {
            symptoms.add(symptom);
        }
    }
}

fn leads_nowhere(service: ObjectId, timelines: &Timelines) -> bool {
    let cluster = &timelines.cluster;
    cluster.targets(service, Relation::LeadsTo).is_empty()
        && live_pods(cluster.targets(service, Relation::Selects), timelines).is_empty()
        && !matches!(cluster.endpoints(service), Some((_, true)))
}

/// Whether each label of the selector is there, or nearly.
fn nearly_match(labels: &Labels, selector: &Labels) -> bool {
    selector.pairs.iter().all(|(key, value)| {
        labels.pairs.iter().any(|(own_key, own_value)| {
            own_key == key && (own_value == value || is_typo_of(value, own_value))
                || own_value == value && is_typo_of(key, own_key)
        })
    })
}

/// The pod that the Service is evidently meant for.
fn intended<'t>(
    service: ObjectId,
    selector: &Labels,
    pods: &[LabelledPod<'t>],
    timelines: &Timelines,
) -> Option<(ObjectId, Citation, &'t Labels)> {
    let cluster = &timelines.cluster;
    pods.iter().find_map(|pod| {
        let (citation, labels) = pod.labels?;
        let is_namesake = cluster[cluster.workload(pod.id)].name() == cluster[service].name();
        let mut selectors = cluster.origins(pod.id, Relation::Selects).iter();
        let has_service = selectors.any(|&id| cluster[id].is(&Kind::Service));
        if is_namesake || !has_service && nearly_match(labels, selector) {
            Some((pod.id, citation, labels))
        } else {
            None
        }
    })
}

/// `app=till`, or `no label tier`: what a pod has in place of the first label that it lacks.
fn in_place_of(selector: &Labels, labels: &Labels) -> Option<String> {
    let mut wanted = selector.pairs.iter();
    let (key, _) = wanted.find(|pair| !labels.pairs.contains(pair))?;
    Some(match labels.get(key) {
        Some(value) => format!("{key}={value}"),
        None => format!("no label {key}"),
    })
}

fn check_service(
    service: ObjectId,
    pods: &[LabelledPod],
    timelines: &Timelines,
) -> Option<Symptom> {
    let cluster = &timelines.cluster;
    let (selector_line, selector) = cluster[service].selector()?;
    let mut shown = pods.iter().filter_map(|pod| pod.labels);
    if shown.any(|(_, labels)| labels.match_all_of(selector)) {
        return None;
    }
    let namespace = cluster[service].namespace();
    let listing = cluster.full_listing(Kind::Pod, namespace);
    let shows_all_labels = listing.is_some() && pods.iter().all(|pod| pod.shows_own);
    let endpoints = cluster.endpoints(service);
    let intended = intended(service, selector, pods, timelines);
    let is_proven = shows_all_labels || endpoints.is_some() && intended.is_some();
    if !is_proven {
        return None;
    }

    let severity = match intended {
        Some(_) => Severity::Error,
        None => severity_if_idle(service, timelines),
    };
    let confidence = certain_if(shows_all_labels && endpoints.is_some());
    let headline = format!("{} selects no pod", who(service, timelines));
    let mut symptom = RULE.finds(severity, confidence, headline);
    symptom.about(service, timelines);
    symptom.step(
        format!("Its selector is {selector}"),
        &Evidence::of(selector_line),
    );
    let mut detail = format!("its selector is {selector}");
    if let Some((pod, line, labels)) = intended {
        symptom.mention(pod, timelines);
        let pod = named(pod, timelines);
        symptom.step(
            format!("The labels of {pod} are {labels}"),
            &Evidence::of(line),
        );
        detail += &format!(", and {pod} has {}", in_place_of(selector, labels)?);
    } else if let Some(listing) = listing {
        symptom.step(
            "No pod in its namespace has those labels",
            &Evidence::of(listing),
        );
    }
    symptom.detail = Some(detail);
    if let Some((line, _)) = endpoints {
        symptom.step("It has no endpoints", &Evidence::of(line));
    }
    add_callers(&mut symptom, service, timelines);
    symptom.next(
        "Make the selector match the labels in the pod template, or deploy the pods that it is meant for.",
        None,
    );
    let by_selector = format!("--selector={selector}");
    symptom.confirm(Some(Command::kubectl(
        namespace,
        &["get", "pods", &by_selector],
    )));
    Some(symptom)
}

#[cfg(test)]
mod tests {
    use super::super::testing::*;
    use super::*;
    use crate::rules::testing::*;

    #[test]
    fn needs_every_pods_labels_or_empty_endpoints() {
        let service = services(&[("till", "80/TCP", "app=til")]);
        let listed = |flags: &str| {
            format!(
                "{service}$ kubectl -n shop get pods --show-labels {flags}\n\
                 NAME READY STATUS RESTARTS AGE LABELS\n{POD} 1/1 Running 0 2d app=till\n"
            )
        };
        let title = format!(
            "error likely: service/till selects no pod: its selector is app=til, and {POD} has app=till"
        );
        assert_fires(&RULE, &listed(""), &title);
        assert_silent(&RULE, &listed("-l app=till"));
        assert_silent(&RULE, &listed("").replace("app=til\n", "app=till\n"));

        let one_pod = service.clone() + &described_pod(POD, "");
        assert_silent(&RULE, &one_pod);
        assert_fires(&RULE, &(one_pod + &endpoints("till", "<none>")), &title);
    }
}
