//! One app's probes fail for its own reasons. Those of several fail together for the node's or the network's.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::PROBE_KEEPS_FAILING;
use crate::cluster::ObjectId;
use crate::model::{
    Confidence, Event, EventKind, Evidence, MINUTE, Micros, Moment, Probe, ProbeKind, Severity,
    Span, counted, elapsed,
};
use crate::rules::wording::times;
use crate::rules::{Command, Course, Role, Rule, Symptom, Symptoms};
use crate::timeline::{PodHistory, Seen, Timelines};

pub(super) static RULE: Rule = Rule {
    name: "probe-storm",
    label: "Probes failing on many pods",
    means: "Probes fail on five or more pods of three or more workloads, within ten minutes where times are known. Look at nodes or the network, not at one app.",
    role: Role::Surroundings,
    check,
};

const FEWEST_PODS: usize = 5;
const FEWEST_WORKLOADS: usize = 3;
const WINDOW: Micros = 10 * MINUTE;

/// Most programs are ready this soon after their start.
const START_UP: Micros = 2 * MINUTE;

/// How many probes are told step by step.
const TOLD: usize = 3;

/// Whether a probe only failed because its container had just started.
fn is_start_up(failure: &Seen<Event>, starts: &[Moment]) -> bool {
    let waits_for_start = matches!(
        failure.kind,
        EventKind::ProbeFailed(ProbeKind::Readiness | ProbeKind::Startup)
    );
    if !waits_for_start || u64::from(failure.tally.count) >= PROBE_KEEPS_FAILING * 2 {
        return false;
    }
    let Some(at) = failure.at else {
        return false;
    };
    let earlier = &starts[..starts.partition_point(|&start| order(start) <= order(at))];
    elapsed(earlier.last().copied(), failure.at).is_some_and(|gap| gap <= START_UP)
}

/// Keeps ages apart from clock times, with which they cannot be compared.
fn order(moment: Moment) -> (bool, Micros) {
    (moment.is_clock_time(), moment.micros)
}

/// When the pod's containers started, by [`order`].
fn starts_of(pod: &PodHistory) -> Vec<Moment> {
    let started = pod.events.iter().filter(|it| it.kind == EventKind::Started);
    let of_runs = pod.runs.iter().map(|run| run.row.span.start);
    let mut starts: Vec<Moment> = of_runs.chain(started.map(|it| it.at)).flatten().collect();
    starts.sort_by_key(|&start| order(start));
    starts
}

/// How many failures each pod has in a stretch of time, and how many failing pods each workload.
#[derive(Default)]
struct Window {
    pods: FxHashMap<ObjectId, usize>,
    workloads: FxHashMap<ObjectId, usize>,
}

/// Returns whether that was the last.
fn count_down(counts: &mut FxHashMap<ObjectId, usize>, id: ObjectId) -> bool {
    match counts.get_mut(&id) {
        Some(count) if *count > 1 => {
            *count -= 1;
            false
        }
        _ => counts.remove(&id).is_some(),
    }
}

impl Window {
    fn add(&mut self, pod: ObjectId, timelines: &Timelines) {
        let failures = self.pods.entry(pod).or_default();
        *failures += 1;
        if *failures == 1 {
            let workload = timelines.cluster.workload(pod);
            *self.workloads.entry(workload).or_default() += 1;
        }
    }

    fn remove(&mut self, pod: ObjectId, timelines: &Timelines) {
        if count_down(&mut self.pods, pod) {
            count_down(&mut self.workloads, timelines.cluster.workload(pod));
        }
    }

    /// How many pods fail, if that is a storm.
    fn size(&self) -> Option<usize> {
        if self.pods.len() >= FEWEST_PODS && self.workloads.len() >= FEWEST_WORKLOADS {
            Some(self.pods.len())
        } else {
            None
        }
    }
}

/// The pods in the ten minutes that have the most, of those with enough, and when they fail. A failure with no time is in every window.
fn storm(timelines: &Timelines) -> Option<(BTreeSet<ObjectId>, Span)> {
    let mut timed: Vec<(Moment, ObjectId)> = Vec::new();
    let mut untimed: BTreeSet<ObjectId> = BTreeSet::new();
    let mut all_time = Window::default();
    for pod in timelines.pods.iter() {
        let starts = starts_of(pod);
        for event in pod.events.iter().filter(|event| {
            event.kind.unsuccessful_probe().is_some() && !is_start_up(event, &starts)
        }) {
            all_time.add(pod.id, timelines);
            let first = timelines.clocks.moment(event.citation, event.first);
            timed.extend(first.into_iter().chain(event.at).map(|at| (at, pod.id)));
            if event.at.is_none() {
                untimed.insert(pod.id);
            }
        }
    }
    all_time.size()?;
    timed.sort();
    let mut window = Window::default();
    for &pod in &untimed {
        window.add(pod, timelines);
    }
    let mut best = window.size().map(|size| (size, 0..0));
    let mut first = 0;
    for (last, &(at, pod)) in timed.iter().enumerate() {
        window.add(pod, timelines);
        while timed[first].0.micros < at.micros - WINDOW {
            window.remove(timed[first].1, timelines);
            first += 1;
        }
        if let Some(size) = window.size()
            && best.as_ref().is_none_or(|(most, _)| size >= *most)
        {
            best = Some((size, first..last + 1));
        }
    }
    let (_, range) = best?;
    let (mut pods, mut span) = (untimed, Span::default());
    for &(at, pod) in &timed[range] {
        pods.insert(pod);
        span.see(Some(at));
    }
    Some((pods, span))
}

fn check(timelines: &Timelines, symptoms: &mut Symptoms) {
    let Some((storm, span)) = storm(timelines) else {
        return;
    };
    for &pod in &storm {
        symptoms.add_to_probe_storm(pod);
    }
    symptoms.add(tell(&storm, span, timelines));
}

fn tell(storm: &BTreeSet<ObjectId>, span: Span, timelines: &Timelines) -> Symptom {
    let cluster = &timelines.cluster;
    let mut probes: Vec<&Probe> = storm
        .iter()
        .flat_map(|&pod| &timelines.pods[pod].probes)
        .collect();
    probes.sort_by_key(|probe| Reverse(probe.failures));
    let workloads: BTreeSet<_> = storm.iter().map(|&pod| cluster.workload(pod)).collect();
    let namespaces: BTreeSet<_> = storm
        .iter()
        .filter_map(|&pod| cluster[pod].namespace())
        .collect();
    let nodes: BTreeSet<_> = storm.iter().map(|&pod| cluster.node_of(pod)).collect();
    let only_node = if nodes.len() == 1 {
        nodes.first().copied().flatten()
    } else {
        None
    };

    let total = probes.iter().map(|probe| probe.failures).sum();
    let place = match only_node {
        Some(node) => format!(", all on {}", cluster[node].label),
        None => ": look at the nodes or the network".to_owned(),
    };
    let headline = format!(
        "Probes failed {} on {} pods of {} workloads{place}",
        times(total),
        storm.len(),
        workloads.len()
    );
    let mut symptom = RULE.finds(Severity::Warning, Confidence::Likely, headline);
    if namespaces.len() > 1 {
        symptom.fact("Namespaces", Some(namespaces.len()));
    }
    let mut command = Some(Command::kubectl(None, &["top", "nodes"]));
    if let Some(node) = only_node {
        symptom.involve(node, timelines);
        symptom.fact("Node", Some(&cluster[node].label));
        command = Command::describe(node, timelines).or(command);
    }
    for &pod in storm {
        symptom.mention(pod, timelines);
    }
    let (worst, others) = probes.split_at(probes.len().min(TOLD));
    for probe in worst {
        let pod = probe.pod.as_deref().unwrap_or("A pod");
        symptom.step(
            format!(
                "{pod} fails its {} probe {}",
                probe.kind.as_str(),
                times(probe.failures)
            ),
            &probe.evidence,
        );
    }
    let evidence: Evidence = others.iter().map(|probe| &probe.evidence).collect();
    symptom.step(
        format!(
            "{} fail too",
            counted(others.len() as u64, "other probe", "other probes")
        ),
        &evidence,
    );
    symptom.during(span);
    symptom.course = Course::Repeats;
    symptom.next(
        "See whether these pods share nodes, then check those nodes' load, runtime and network.",
        command,
    );
    if nodes.contains(&None) {
        symptom.confirm(Some(Command::kubectl(
            None,
            &["get", "pods", "-A", "-o", "wide"],
        )));
    }
    symptom
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::*;

    #[test]
    fn needs_several_workloads() {
        let failing = |pods: [&str; 5]| {
            events(
                &pods
                    .map(|pod| {
                        format!("5m Warning Unhealthy pod/{pod} Readiness probe failed: EOF")
                    })
                    .each_ref()
                    .map(String::as_str),
            )
        };
        let title = "warning likely: Probes failed 5 times on 5 pods of 3 workloads: look at the nodes or the network";
        assert_fires(&RULE, &failing(["a-0", "a-1", "b-0", "b-1", "c-0"]), title);
        assert_silent(&RULE, &failing(["a-0", "a-1", "a-2", "a-3", "b-0"]));
    }
}
