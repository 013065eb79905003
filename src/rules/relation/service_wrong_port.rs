//! A container can listen on a port that it does not declare, so a number that differs is only a
//! suspicion until something bears it out. A name that no port has is always a fault.

use super::{add_callers, all_of, declared_numbers, live_pods};
use crate::cluster::{ObjectId, Relation};
use crate::k8s::{Kind, Port, Protocol};
use crate::model::{
    Citation, Confidence, ContainerPort, Evidence, PodSpec, ServicePort, ServiceSpec, Severity,
};
use crate::rules::wording::{named, who};
use crate::rules::{Command, Role, Rule, Symptom, Symptoms};
use crate::timeline::{PodHistory, Timelines};

pub(super) static RULE: Rule = Rule {
    name: "service-wrong-port",
    label: "Service with the wrong port",
    means: "A Service sends its traffic to a target port, or by a protocol, that none of its pods' containers has.",
    role: Role::Cause,
    check,
};

/// A pod behind the Service or, where no pod is shown, a workload.
struct Backend<'t> {
    id: ObjectId,
    citation: Citation,
    spec: &'t PodSpec,
    is_ready: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Misfit {
    UnknownName,
    UndeclaredNumber,
    /// The port is declared for this protocol only.
    OtherProtocol(Protocol),
}

fn check(timelines: &Timelines, symptoms: &mut Symptoms) {
    for service in all_of(Kind::Service, timelines) {
        if let Some(symptom) = check_service(service, timelines) {
            symptoms.add(symptom);
        }
    }
}

/// The ready ones first.
fn backends<'t>(service: ObjectId, timelines: &'t Timelines) -> Vec<Backend<'t>> {
    let cluster = &timelines.cluster;
    let backend = |id: ObjectId| {
        let (citation, spec) = cluster.spec_of(id)?;
        let is_ready = timelines.pods.get(id).and_then(PodHistory::is_ready) == Some(true);
        Some(Backend {
            id,
            citation,
            spec,
            is_ready,
        })
    };
    let pods = live_pods(&cluster.pods_behind(service), timelines);
    let mut backends: Vec<Backend> = pods.iter().filter_map(|pod| backend(pod.id)).collect();
    if backends.is_empty() {
        let workloads = cluster.targets(service, Relation::LeadsTo).iter();
        backends.extend(workloads.filter_map(|&id| backend(id)));
    }
    backends.sort_by_key(|backend| !backend.is_ready);
    backends
}

/// `lacks_ready_pod` says that a pod is ready and yet is no endpoint.
fn misfit(port: &ServicePort, spec: &PodSpec, lacks_ready_pod: bool) -> Option<Misfit> {
    let target = port.target.as_ref()?;
    if spec
        .ports()
        .any(|own| own.is(target) && own.protocol == port.protocol)
    {
        return None;
    }
    if let Some(declared) = spec.declared(target) {
        return Some(Misfit::OtherProtocol(declared.protocol));
    }
    match target {
        // Where the names are not shown, a ready pod that is no endpoint gives it away.
        Port::Named(_) if spec.shows_port_names || lacks_ready_pod => Some(Misfit::UnknownName),
        Port::Named(_) => None,
        Port::Number(number) => {
            let is_used = spec.configures(*number) || spec.probes().any(|it| it.port == *target);
            if is_used || spec.ports().next().is_none() {
                None
            } else {
                Some(Misfit::UndeclaredNumber)
            }
        }
    }
}

/// Whether the pod declares one port, and a passing probe shows that it listens there.
fn listens_as_declared(backend: &Backend) -> bool {
    let spec = backend.spec;
    backend.is_ready
        && spec.ports().count() == 1
        && spec
            .probes()
            .any(|probe| spec.declared(&probe.port).is_some())
}

/// A table does not.
fn if_it_shows_targets(spec: &ServiceSpec) -> Option<&ServiceSpec> {
    if spec.ports.first()?.target.is_some() {
        Some(spec)
    } else {
        None
    }
}

fn check_service(service: ObjectId, timelines: &Timelines) -> Option<Symptom> {
    let cluster = &timelines.cluster;
    cluster[service].selector()?;
    let (citation, spec) = cluster[service].service(if_it_shows_targets)?;
    let backends = backends(service, timelines);
    let backend = backends.first()?;
    let has_endpoints = cluster.endpoints(service).map(|(_, has_ready)| has_ready);
    let lacks_ready_pod = backend.is_ready && has_endpoints == Some(false);
    let mut misfits = Vec::new();
    for port in &spec.ports {
        let each = backends
            .iter()
            .map(|backend| misfit(port, backend.spec, lacks_ready_pod));
        if let Some(each) = each.collect::<Option<Vec<Misfit>>>() {
            misfits.push((port, each[0]));
        }
    }

    let failed = timelines.calls.failed_to(service);
    let fails = |port: &ServicePort| failed.iter().any(|call| call.port == Some(port.number));
    let failing = misfits.iter().find(|(port, _)| fails(port));
    // Charts often leave in a port for metrics that are switched off.
    if failing.is_none() && misfits.len() < spec.ports.len() {
        return None;
    }
    let &(port, misfit) = failing.or(misfits.first())?;
    // A headless Service passes no traffic on, and its callers pick the port themselves.
    let is_needed =
        timelines.calls.configured_to(service).next().is_some() && !spec.cluster_ips.is_empty();
    let confidence = match misfit {
        Misfit::UnknownName if has_endpoints == Some(true) && failing.is_none() => return None,
        Misfit::UnknownName if has_endpoints == Some(false) && backend.spec.shows_port_names => {
            Confidence::Certain
        }
        Misfit::UnknownName => Confidence::Likely,
        _ if failing.is_some() || is_needed && listens_as_declared(backend) => Confidence::Likely,
        _ if cluster.spans_namespaces() => return None,
        _ => Confidence::Possible,
    };

    let target = port.target.as_ref()?;
    let headline = headline(service, port, misfit, backend, timelines)?;
    let mut symptom = RULE.finds(Severity::Error, confidence, headline);
    symptom.about(service, timelines);
    symptom.step(
        format!(
            "Its port {}/{} leads to the target port {target}",
            port.number, port.protocol
        ),
        &Evidence::of(citation.at(port.place)),
    );
    add_declared_ports(&mut symptom, backend, timelines);
    if let Some((line, false)) = cluster.endpoints(service) {
        symptom.step("It has no endpoints", &Evidence::of(line));
    }
    add_callers(&mut symptom, service, timelines);
    symptom.next(
        "Set the Service's targetPort and protocol to those that the container listens on.",
        None,
    );
    if misfit == Misfit::UnknownName && !backend.spec.shows_port_names {
        symptom.confirm(Command::manifest(&cluster[backend.id].reference));
    } else if let Some(pod) = timelines.pods.get(backend.id) {
        symptom.confirm(Command::present_log(pod, None, timelines));
    }
    Some(symptom)
}

fn headline(
    service: ObjectId,
    port: &ServicePort,
    misfit: Misfit,
    backend: &Backend,
    timelines: &Timelines,
) -> Option<String> {
    let (service, target) = (who(service, timelines), port.target.as_ref()?);
    let pod = named(backend.id, timelines);
    Some(match misfit {
        Misfit::UnknownName => {
            format!("{service} has the target port {target}, and {pod} has no port of that name")
        }
        Misfit::UndeclaredNumber => {
            let declared = declared_numbers(backend.spec);
            format!("{service} has the target port {target}, and {pod} declares only {declared}")
        }
        Misfit::OtherProtocol(declared) => format!(
            "{service} passes on {} to the target port {target}, and {pod} declares that port for {declared}",
            port.protocol
        ),
    })
}

fn add_declared_ports(symptom: &mut Symptom, backend: &Backend, timelines: &Timelines) {
    symptom.mention(backend.id, timelines);
    let spell = |port: &ContainerPort| match &port.name {
        Some(name) => format!("{}/{} ({name})", port.number, port.protocol),
        None => format!("{}/{}", port.number, port.protocol),
    };
    let ports: Vec<String> = backend.spec.ports().map(spell).collect();
    let pod = named(backend.id, timelines);
    if ports.is_empty() {
        symptom.step(
            format!("No port is declared in {pod}"),
            &Evidence::of(backend.citation),
        );
    } else {
        let lines = backend
            .spec
            .ports()
            .map(|port| backend.citation.at(port.place));
        symptom.step(
            format!("The ports of {pod} are {}", ports.join(", ")),
            &lines.collect(),
        );
    }
}

#[cfg(test)]
mod tests {
    use super::super::testing::*;
    use super::*;
    use crate::rules::testing::*;

    fn described(target: &str, endpoints: &str, container: &str) -> String {
        let protocol = &target[target.len() - 3..];
        let service = format!(
            "Name:  till\nNamespace:  shop\nSelector:  app=till\nType:  ClusterIP\nIP:  10.96.0.7\n\
             Port:  http  80/{protocol}\nTargetPort:  {target}\nEndpoints:  {endpoints}\n"
        );
        service + &described_pod(POD, &format!("    Port:  8080/TCP\n{container}"))
    }

    #[test]
    fn another_number_is_a_suspicion_until_a_call_fails() {
        let text = described("8081/TCP", "10.4.0.1:8081", "");
        let title = format!("service/till has the target port 8081, and {POD} declares only 8080");
        assert_fires(&RULE, &text, &format!("warning possible: {title}"));
        let refused = callers_log("dial tcp 10.96.0.7:80: connect: connection refused");
        assert_fires(&RULE, &(text + &refused), &format!("error likely: {title}"));
        assert_silent(&RULE, &described("8080/TCP", "10.4.0.1:8080", ""));
        let configured = "    Args:\n      --listen=:8081";
        assert_silent(&RULE, &described("8081/TCP", "10.4.0.1:8081", configured));
    }

    #[test]
    fn a_description_hides_names_so_the_endpoints_decide() {
        let title = format!(
            "error likely: service/till has the target port web, and {POD} has no port of that name"
        );
        assert_fires(&RULE, &described("web/TCP", "10.4.0.1", ""), &title);
        assert_silent(&RULE, &described("web/TCP", "10.4.0.1:8080", ""));
    }

    #[test]
    fn compares_a_service_with_a_template() {
        let manifests = |protocol: &str| {
            format!(
                "apiVersion: v1
kind: Service
metadata:
  name: till
spec:
  selector:
    app: till
  ports:
  - port: 8080
    protocol: {protocol}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: till
spec:
  template:
    metadata:
      labels:
        app: till
    spec:
      containers:
      - name: app
        ports:
        - containerPort: 8080
"
            )
        };
        let title = "warning possible: service/till passes on UDP to the target port 8080, and deployment/till declares that port for TCP";
        assert_fires(&RULE, &manifests("UDP"), title);
        assert_silent(&RULE, &manifests("TCP"));
    }
}
