//! Many containers answer probes on a port that they do not declare, so the probe must be seen to fail.

use super::declared_numbers;
use crate::k8s::Port;
use crate::model::{Confidence, Event, Evidence, PodSpec, ProbePort, Severity};
use crate::rules::restart::{PROBE_KEEPS_FAILING, not_ready, probe_kill};
use crate::rules::wording::{named, reported};
use crate::rules::{Command, Course, Role, Rule, Symptom, Symptoms};
use crate::timeline::{PodHistory, Seen, Timelines, evidence_of, total_count};

pub(super) static RULE: Rule = Rule {
    name: "probe-wrong-port",
    label: "Probe on the wrong port",
    means: "A probe finds nobody listening, on a port that no container of the pod declares.",
    role: Role::Cause,
    check: |timelines, symptoms| symptoms.check_each_pod(timelines, check),
};

/// How the kubelet says that nothing listens, or that a port's name is unknown.
const NO_LISTENER: [&str; 4] = [
    "connection refused",
    "failed to connect service",
    "strconv.Atoi",
    "not found",
];

fn is_undeclared(port: &Port, spec: &PodSpec) -> bool {
    if spec.declared(port).is_some() {
        return false;
    }
    match port {
        Port::Named(_) => spec.shows_port_names,
        Port::Number(number) => spec.ports().next().is_some() && !spec.configures(*number),
    }
}

fn failures<'a>(probe: &ProbePort, pod: &PodHistory<'a>) -> Vec<Seen<'a, Event>> {
    let mut events = pod.events_of(|kind| kind.unsuccessful_probe() == Some(probe.kind));
    let port = probe.port.to_string();
    events.retain(|event| event.message.contains(&port));
    events
}

fn check(pod: &PodHistory, timelines: &Timelines, symptoms: &Symptoms) -> Option<Symptom> {
    if !symptoms.has_any(pod.id, &[&probe_kill::RULE, &not_ready::RULE]) {
        return None;
    }
    let (citation, spec) = timelines.cluster.spec_of(pod.id)?;
    let finds_nobody = |event: &Seen<Event>| {
        NO_LISTENER
            .iter()
            .any(|words| event.message.contains(words))
    };
    // Any other answer shows that something listens there after all.
    let is_never_answered = |port: &Port| {
        let mut on_port = spec.probes().filter(|probe| probe.port == *port);
        on_port.all(|probe| failures(probe, pod).iter().all(finds_nobody))
    };
    let (container, probe) = spec.containers.iter().find_map(|container| {
        let probe = container.probes.iter().find(|probe| {
            is_undeclared(&probe.port, spec)
                && !failures(probe, pod).is_empty()
                && is_never_answered(&probe.port)
        })?;
        Some((container, probe))
    })?;

    // A program that is slow to start refuses every probe, on whatever port.
    let is_passing = |other: &ProbePort| {
        spec.declared(&other.port).is_some()
            && total_count(&failures(other, pod)) < PROBE_KEEPS_FAILING
    };
    let confidence = match probe.port {
        Port::Named(_) => Confidence::Certain,
        Port::Number(_) if container.probes.iter().any(is_passing) => Confidence::Likely,
        Port::Number(_) => Confidence::Possible,
    };
    let (kind, port) = (probe.kind.as_str(), &probe.port);
    let headline = format!(
        "The {kind} probe of {} goes to port {port}, which the pod does not declare",
        named(pod.id, timelines)
    );
    let mut symptom = RULE.finds(Severity::Error, confidence, headline);
    symptom.course = Course::Configured;
    symptom.about_pod(pod, container.name.as_ref(), timelines);
    symptom.step(
        format!("The {kind} probe is set to port {port}"),
        &Evidence::of(citation.at(probe.place)),
    );
    let lines = spec.ports().map(|port| citation.at(port.place));
    symptom.step(
        format!("The pod declares {}", declared_numbers(spec)),
        &lines.collect(),
    );
    let events = failures(probe, pod);
    symptom.step(
        reported(&events.last()?.message, total_count(&events)),
        &evidence_of(&events),
    );
    symptom.during(timelines.clocks.span_of_events(&events));
    symptom.next(
        "Point the probe at the port that the container listens on.",
        None,
    );
    symptom.confirm(Command::present_log(
        pod,
        container.name.as_ref(),
        timelines,
    ));
    Some(symptom)
}

#[cfg(test)]
mod tests {
    use super::super::testing::*;
    use super::*;
    use crate::rules::testing::*;

    #[test]
    fn needs_a_probe_that_nobody_answers() {
        let killed = |answer: &str| {
            let container = "    Port:  8080/TCP
    Liveness:   http-get http://:8081/ delay=0s
    Readiness:  http-get http://:8080/ delay=0s
Events:
  Type     Reason     Age                From     Message
  Normal   Killing    10s (x3 over 2m)   kubelet  Container app failed liveness probe, will be restarted
  Warning  Unhealthy  10s (x9 over 3m)   kubelet  Liveness probe failed: Get \"http://10.4.0.1:8081/\": ";
            described_pod(POD, &format!("{container}{answer}"))
        };
        let refused = killed("connect: connection refused");
        let title = format!(
            "error likely: The liveness probe of {POD} goes to port 8081, which the pod does not declare"
        );
        assert_fires(&RULE, &refused, &title);
        assert_silent(&RULE, &refused.replace("8080/TCP", "8080/TCP, 8081/TCP"));
        assert_silent(&RULE, &killed("EOF"));
    }
}
