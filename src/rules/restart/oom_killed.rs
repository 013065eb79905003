//! Any SIGKILL gives exit code 137, so that is no proof.

use super::add_run_facts;
use crate::cluster::ObjectId;
use crate::k8s::Reason;
use crate::model::{Confidence, Event, EventKind, Evidence, Name, OomVictim, Severity};
use crate::rules::wording::{if_repeated, quoted, who};
use crate::rules::{Command, Role, Rule, Symptom, Symptoms};
use crate::timeline::{
    ContainerRun, PodHistory, Seen, Timelines, evidence_of, span_of, total_count,
};

pub(super) static RULE: Rule = Rule {
    name: "oom-killed",
    label: "Out of memory",
    means: "The kernel killed a process because its container, or the whole node, ran out of memory. Exit code 137 alone is not proof.",
    role: Role::Cause,
    check,
};

/// The reports of the OOM killer's work on one object.
struct Kills<'a>(Vec<Seen<'a, Event>>);

impl<'a> Kills<'a> {
    fn among(events: &[Seen<'a, Event>]) -> Self {
        Self(
            events
                .iter()
                .filter(|event| matches!(event.kind, EventKind::OomKill { .. }))
                .copied()
                .collect(),
        )
    }

    /// A part of what the latest report that has it says about its victim.
    fn victim(&self, part: impl Fn(&'a OomVictim) -> &'a Option<Name>) -> Option<&'a Name> {
        self.0
            .iter()
            .rev()
            .find_map(|kill| part(kill.fact.oom_victim.as_ref()?).as_ref())
    }

    /// The kubelet and the node problem detector each report the same kill, under reasons of their own.
    fn count(&self) -> u64 {
        let (of_kubelet, others): (Vec<_>, Vec<_>) = self
            .0
            .iter()
            .partition(|kill| kill.has_reason(&Reason::SystemOOM));
        total_count(of_kubelet).max(total_count(others))
    }

    /// The end of the headline, and the advice.
    fn why(&self, limit: Option<&Name>) -> (String, &'static str) {
        if self
            .0
            .iter()
            .any(|kill| kill.kind == EventKind::OomKill { node_ran_out: true })
        {
            let advice =
                "Give the node's pods memory requests and limits that add up to less than it has.";
            return ("when its node ran out of memory".to_owned(), advice);
        }
        match limit {
            Some(limit) => (
                format!("for memory, at its limit of {limit}"),
                "Raise the memory limit, or find what grows. A sudden burst does not show on graphs.",
            ),
            None => (
                "for memory".to_owned(),
                "Compare the container's memory limit with its use just before the end, and raise the limit or find what grows.",
            ),
        }
    }
}

fn check(timelines: &Timelines, symptoms: &mut Symptoms) {
    symptoms.check_each_pod(timelines, check_pod);
    for (&node, events) in &timelines.events {
        if let Some(symptom) = check_node(node, Kills::among(events), timelines) {
            symptoms.add(symptom);
        }
    }
}

fn check_node(node: ObjectId, kills: Kills, timelines: &Timelines) -> Option<Symptom> {
    let last = kills.0.last()?;
    let (why, advice) = kills.why(None);
    let process = kills
        .victim(|victim| &victim.process)
        .map_or("A process", |name| name);
    let place = timelines.cluster[node]
        .name()
        .map_or_else(String::new, |node| format!(" on {node}"));
    let headline = format!(
        "{process}{place} was killed{} {why}",
        if_repeated(kills.count())
    );
    let mut symptom = RULE.finds(Severity::Error, Confidence::Certain, headline);
    symptom.about(node, timelines);
    symptom.step(quoted(&last.message), &evidence_of(&kills.0));
    for kill in &kills.0 {
        symptom.happened_at(kill.at);
    }
    symptom.next(advice, Command::describe(node, timelines));
    Some(symptom)
}

fn check_pod(pod: &PodHistory, timelines: &Timelines, _: &Symptoms) -> Option<Symptom> {
    let killed: Vec<&ContainerRun> = pod
        .runs
        .iter()
        .filter(|run| run.row.reason == Some(Reason::OOMKilled))
        .collect();
    let kills = Kills::among(&pod.events);
    let statuses = evidence_of(
        pod.snapshots
            .iter()
            .filter(|snapshot| snapshot.has_status_reason(&Reason::OOMKilled)),
    );
    if killed.is_empty() && kills.0.is_empty() && statuses.count() == 0 {
        return None;
    }
    let last = killed
        .iter()
        .copied()
        .max_by_key(|run| run.row.span.latest());
    let container = last.and_then(ContainerRun::container);
    let of_spec = pod
        .container(container)
        .and_then(|container| container.memory_limit.as_ref());
    let limit = of_spec.or(kills.victim(|victim| &victim.memory_limit));
    let process = kills.victim(|victim| &victim.process);
    let victim = match process {
        Some(process) if !pod.is_named => format!("The process {process}"),
        _ => who(pod.id, timelines),
    };
    let count = if killed.is_empty() {
        kills.count()
    } else {
        killed.len() as u64
    };
    let (why, advice) = kills.why(limit);
    let headline = format!("{victim} was killed{} {why}", if_repeated(count));
    let mut symptom = RULE.finds(Severity::Error, Confidence::Certain, headline);
    symptom.about_pod(pod, container, timelines);
    symptom.step(
        "The kernel's OOM killer ends the process",
        &evidence_of(&kills.0),
    );
    if killed.is_empty() {
        symptom.step("Its status is OOMKilled", &statuses);
    }
    symptom.step(
        "The run ends as OOMKilled",
        &killed
            .iter()
            .map(|run| &run.row.evidence)
            .collect::<Evidence>(),
    );
    symptom.fact("Memory limit", limit);
    symptom.fact("Process", process);
    symptom.during(span_of(&kills.0));
    symptom.happened_at(last.and_then(|run| run.row.span.latest()));
    add_run_facts(&mut symptom, pod, last, timelines);
    let reference = &timelines.cluster[pod.id].reference;
    let command = match Command::on("top", reference) {
        // A pod that is not running has no metrics.
        Some(top) if pod.status().is_none_or(|status| status.is_well()) => {
            Some(top.with(&["--containers"]))
        }
        _ => Command::failure_log(pod, container, timelines),
    };
    symptom.next(advice, command);
    Some(symptom)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::*;

    #[test]
    fn needs_the_reason_and_not_just_the_exit_code() {
        assert_fires(
            &RULE,
            &last_state("OOMKilled", 137, 1),
            "error certain: api-0 was killed for memory",
        );
        assert_silent(&RULE, &last_state("Error", 137, 1));
    }

    #[test]
    fn a_kill_with_two_reporters_counts_once() {
        let reports = events(&[
            "9m Warning SystemOOM node/w1 System OOM encountered, victim process: java, pid: 42",
            "9m Warning OOMKilling node/w1 Out of memory: Killed process 42 (java) total-vm:1kB",
        ]);
        assert_fires(
            &RULE,
            &reports,
            "error certain: java on w1 was killed when its node ran out of memory",
        );
    }
}
