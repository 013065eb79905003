//! A variable can be left over from a feature that is switched off, so by itself it is only noted.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{add_failed_calls, all_of, is_typo_of};
use crate::cluster::{ObjectId, may_share_namespace};
use crate::k8s::{Kind, ServiceName};
use crate::model::{Citation, Confidence, Evidence, Name, Severity};
use crate::rules::restart::{crash_loop, stuck_in_init};
use crate::rules::symptom::certain_if;
use crate::rules::wording::{listed, named, who};
use crate::rules::{Command, Course, Role, Rule, Symptom, Symptoms};
use crate::timeline::{ConfiguredCall, FailedCall, Timelines};

pub(super) static RULE: Rule = Rule {
    name: "wrong-address",
    label: "Wrong address",
    means: "An address in a pod's environment names no Service in a namespace that is listed in full, or a port that the Service does not have.",
    role: Role::Cause,
    check,
};

type ServicesByNamespace<'t> = FxHashMap<Option<&'t Name>, Vec<ObjectId>>;

fn check(timelines: &Timelines, symptoms: &mut Symptoms) {
    let cluster = &timelines.cluster;
    let mut services = ServicesByNamespace::default();
    for id in all_of(Kind::Service, timelines) {
        services
            .entry(cluster[id].namespace())
            .or_default()
            .push(id);
    }
    let mut checked = FxHashSet::default();
    for call in &timelines.calls.configured {
        // One replica speaks for all.
        if !checked.insert((cluster.workload(call.pod), &call.env.address)) {
            continue;
        }
        let symptom = match call.service {
            Some(service) => check_port(call, service, timelines),
            None => check_host(call, &services, timelines, symptoms),
        };
        if let Some(symptom) = symptom {
            symptoms.add(symptom);
        }
    }
}

/// The ports that a Service passes on. `None` if its callers choose the port, or the input does not show them.
fn ports_of(service: ObjectId, timelines: &Timelines) -> Option<(Citation, Vec<u16>)> {
    let (citation, spec) = timelines.cluster[service].service(Some)?;
    spec.cluster_ips.first()?;
    let line = citation.at(spec.ports.first()?.place);
    Some((line, spec.ports.iter().map(|port| port.number).collect()))
}

fn begin(
    call: &ConfiguredCall,
    severity: Severity,
    confidence: Confidence,
    fault: &str,
    timelines: &Timelines,
) -> Symptom {
    let (variable, address) = (&call.env.variable, &call.env.address);
    let headline = format!(
        "{} has {address} in {variable}, and {fault}",
        who(call.pod, timelines)
    );
    let mut symptom = RULE.finds(severity, confidence, headline);
    symptom.course = Course::Configured;
    symptom.about_pod(&timelines.pods[call.pod], None, timelines);
    symptom.step(
        format!("Its {variable} names {address}"),
        &Evidence::of(call.citation),
    );
    symptom.confirm(Command::present_log(
        &timelines.pods[call.pod],
        None,
        timelines,
    ));
    symptom
}

fn check_port(call: &ConfiguredCall, service: ObjectId, timelines: &Timelines) -> Option<Symptom> {
    let port = call.env.address.port?;
    let (line, ports) = ports_of(service, timelines)?;
    if ports.contains(&port) {
        return None;
    }
    let failed = timelines.calls.failed_to(service).iter();
    let failed: Vec<&FailedCall> = failed.filter(|it| it.port == Some(port)).collect();
    let confidence = certain_if(!failed.is_empty());
    let fault = format!("{} has no port {port}", named(service, timelines));
    let mut symptom = begin(call, Severity::Error, confidence, &fault, timelines);
    symptom.mention(service, timelines);
    let ports: Vec<String> = ports.iter().map(u16::to_string).collect();
    symptom.step(
        format!("The Service listens on {}", listed(&ports)),
        &Evidence::of(line),
    );
    add_failed_calls(&mut symptom, &failed, timelines);
    symptom.next("Give the Service's port in the variable, not the container's, or add this port to the Service.", None);
    Some(symptom)
}

/// The Service that was probably meant: its name is nearly the same, and it has the port.
fn meant(
    call: &ConfiguredCall,
    name: &str,
    services: &[ObjectId],
    timelines: &Timelines,
) -> Option<ObjectId> {
    let extends = |long: &str, short: &str| {
        long.strip_prefix(short)
            .is_some_and(|rest| rest.starts_with('-'))
    };
    services.iter().copied().find(|&id| {
        let own = &timelines.cluster[id].label;
        let ports = ports_of(id, timelines).map(|(_, ports)| ports);
        match call.env.address.port.zip(ports) {
            Some((port, ports)) if ports.contains(&port) => {
                is_typo_of(name, own) || extends(name, own) || extends(own, name)
            }
            Some(_) => false,
            None => is_typo_of(name, own),
        }
    })
}

fn check_host(
    call: &ConfiguredCall,
    services: &ServicesByNamespace,
    timelines: &Timelines,
    symptoms: &Symptoms,
) -> Option<Symptom> {
    let cluster = &timelines.cluster;
    let ServiceName { name, namespace } = call.env.address.service_name()?;
    let stated: Option<Name> = namespace.map(Name::from);
    let namespace = stated.as_ref().or(cluster[call.pod].namespace());
    let listing = cluster.full_listing(Kind::Service, namespace)?;
    let (_, spec) = cluster.spec_of(call.pod)?;
    let is_other_host = [Kind::Pod, Kind::Node]
        .iter()
        .any(|kind| cluster.named(kind, namespace, name).is_some());
    let workload = cluster.known_workload(namespace, name, listing.source);
    // A pod often has its own name in a variable.
    let is_own_name = workload == Some(cluster.workload(call.pod));
    if spec.has_own_dns || is_other_host || is_own_name {
        return None;
    }

    let is_near = |failure: &&FailedCall| {
        may_share_namespace(
            cluster[failure.pod].namespace(),
            cluster[call.pod].namespace(),
        )
    };
    let failed = timelines
        .calls
        .failed_to_host(&call.env.address.host)
        .iter();
    let failed: Vec<&FailedCall> = failed.filter(is_near).collect();
    let meant = meant(call, name, services.get(&namespace)?, timelines);
    let (severity, confidence) = if !failed.is_empty() || meant.is_some() || workload.is_some() {
        (Severity::Error, Confidence::Likely)
    } else if is_unwell_for_no_known_reason(call.pod, symptoms) {
        (Severity::Warning, Confidence::Possible)
    } else {
        (Severity::Info, Confidence::Likely)
    };
    let fault = format!("there is no Service {name}");
    let mut symptom = begin(call, severity, confidence, &fault, timelines);
    symptom.step(
        format!("The Services of the namespace are listed, and {name} is not among them"),
        &Evidence::of(listing),
    );
    add_failed_calls(&mut symptom, &failed, timelines);
    let advice = match (meant, workload) {
        (_, Some(workload)) => format!("Create a Service in front of {}, which has that name.", named(workload, timelines)),
        (Some(meant), None) => format!("Correct the variable. It may mean {}.", named(meant, timelines)),
        (None, None) => "If the pod uses this address, correct it or create the Service. One in another namespace is called NAME.NAMESPACE.".to_owned(),
    };
    symptom.next(advice, None);
    Some(symptom)
}

fn is_unwell_for_no_known_reason(pod: ObjectId, symptoms: &Symptoms) -> bool {
    symptoms.has_any(pod, &[&crash_loop::RULE, &stuck_in_init::RULE]) && !symptoms.has_cause(pod)
}

#[cfg(test)]
mod tests {
    use super::super::testing::*;
    use super::*;
    use crate::rules::testing::*;

    fn calling(address: &str) -> String {
        services(&[("ledger", "80/TCP", "app=ledger")])
            + &caller(&format!("BOOKS_ADDR:  {address}"))
    }

    #[test]
    fn a_missing_service_needs_a_full_listing() {
        let title = "error likely: web-0 has ledgr:80 in BOOKS_ADDR, and there is no Service ledgr";
        assert_fires(&RULE, &calling("ledgr:80"), title);
        assert_silent(
            &RULE,
            &calling("ledgr:80").replace("svc -o", "svc ledger -o"),
        );
        for address in ["ledger:80", "ledgr.bank:80", "example.com:443"] {
            assert_silent(&RULE, &calling(address));
        }
    }

    #[test]
    fn an_address_that_nothing_shows_to_be_used_is_only_noted() {
        let title = "likely: web-0 has books:80 in BOOKS_ADDR, and there is no Service books";
        assert_fires(&RULE, &calling("books:80"), &format!("info {title}"));
        let failed = callers_log("dial tcp: lookup books on 10.96.0.10:53: no such host");
        assert_fires(
            &RULE,
            &(calling("books:80") + &failed),
            &format!("error {title}"),
        );
    }

    #[test]
    fn a_headless_service_takes_any_port() {
        let title =
            "error likely: web-0 has ledger:81 in BOOKS_ADDR, and service/ledger has no port 81";
        assert_fires(&RULE, &calling("ledger:81"), title);
        assert_silent(&RULE, &calling("ledger:81").replace("10.96.0.0", "None"));
    }
}
