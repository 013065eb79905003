//! OpenShift's test monitor, its test summaries, and the tallies that people make of its lines.

use std::sync::Arc;

use super::messages::status_by_reason;
use super::observer::{Mention, Observer, key_of, status_of};
use super::template::matches;
use crate::k8s::names::{looks_like_pod, split_namespace};
use crate::k8s::{Kind, Reason};
use crate::model::{
    Channel, EventKind, Fact, NodeChange, ObjectRef, Onset, Place, ProbeKind, Status, Tally,
};
use crate::read::event::EventRecord;
use crate::read::monitor::Interval;
use crate::read::stamp;

/// The locator keys that name an object, the most specific first.
const KINDS: [&str; 11] = [
    "pod",
    "clusteroperator",
    "clusterversion",
    "deployment",
    "daemonset",
    "replicaset",
    "statefulset",
    "lease",
    "configmap",
    "endpoints",
    "node",
];

impl Observer {
    pub fn interval(&mut self, interval: &Interval) {
        let named = KINDS
            .into_iter()
            .find_map(|kind| Some((kind, interval.key(kind)?)));
        let Some((kind, name)) = named else {
            return;
        };
        if interval.key("constructed").is_some() {
            return;
        }
        let namespace = interval.key("ns").or(interval.key("namespace"));
        let object = self.object(Mention::new(Kind::printed(kind), namespace, Some(name)));
        if self.monitored_condition(interval, &object).is_some() {
            return;
        }
        let repeated = interval
            .message
            .strip_suffix(" times)")
            .and_then(|message| message.rsplit_once(" ("));
        let record = EventRecord {
            kind: Some(kind),
            namespace,
            name: Some(name),
            container: interval.key("container"),
            is_warning: interval.is_warning,
            reason: interval.key("reason").unwrap_or_default(),
            message: repeated.map_or(interval.message, |(message, _)| message),
            host: interval.key("node"),
            last: interval.from,
            count: repeated
                .map(|(_, count)| count)
                .or(interval.key("count"))
                .map_or(Some(1), |count| count.parse().ok()),
            place: interval.place,
            ..EventRecord::default()
        };
        self.event(&record.tidied(), 0);
        self.add_monitored_meaning(interval);
    }

    /// Gives the last event the meaning that the monitor's own words or keys have.
    fn add_monitored_meaning(&mut self, interval: &Interval) {
        let worded = matches(
            "<_*>container exited with code <code> (<cause>)",
            interval.message,
        );
        let part = |key: &str| {
            worded
                .and_then(|worded| worded.get(key))
                .or(interval.key(key))
        };
        let cause = self.reason(part("cause"));
        let Some(Fact::Event(event)) = self
            .observations
            .last_mut()
            .map(|observation| &mut observation.fact)
        else {
            return;
        };
        let is_exit = worded.is_some() || event.has_reason(&Reason::ContainerExit);
        let is_removal = interval.message == "deleted" || event.has_reason(&Reason::Deleted);
        match (&event.object.kind, part("code")) {
            (Some(Kind::Pod), Some(code)) if is_exit => {
                event.kind = EventKind::Exited(code.parse().ok());
                event.reason = cause.or(event.reason.take());
            }
            (Some(Kind::Pod), _) if event.has_reason(&Reason::ContainerWait) => {
                if let Some(kind) = cause.as_ref().and_then(EventKind::of_waiting) {
                    event.kind = kind;
                }
            }
            (Some(Kind::Node), _) if is_removal => {
                event.kind = EventKind::NodeChange(NodeChange::Removed)
            }
            _ => {}
        }
    }

    fn monitored_condition(&mut self, interval: &Interval, object: &Arc<ObjectRef>) -> Option<()> {
        let text = interval.message;
        let keyed = || {
            Some((
                interval.key("condition")?,
                status_of(interval.key("status")?)?,
                interval.key("reason"),
                text.trim_start_matches("changed:"),
            ))
        };
        let worded = || {
            let found = matches("changed <type> to <rest*>", text)?;
            let mut rest = found.get("rest")?.splitn(2, ": ");
            let status = status_of(rest.next()?.split(' ').next()?)?;
            let tail = rest.next().unwrap_or_default();
            let with_reason = tail
                .split_once(": ")
                .filter(|(reason, _)| !reason.contains(' '));
            Some((
                found.get("type")?,
                status,
                with_reason.map(|(reason, _)| reason),
                with_reason.map_or(tail, |(_, message)| message),
            ))
        };
        let of_node = || match text {
            _ if !object.is(&Kind::Node) => None,
            "node is ready" => Some(("Ready", Status::True, None, "")),
            "node is not ready" => Some(("Ready", Status::False, None, "")),
            _ if text.ends_with("changed") => {
                let (type_name, status, reason) = status_by_reason(interval.key("reason")?)?;
                Some((type_name, status, Some(reason), ""))
            }
            _ => None,
        };
        let (type_name, status, reason, message) = keyed().or_else(worded).or_else(of_node)?;
        // Where the first thing that it sees is the good status, the monitor invents a bad stretch before it.
        if interval.has_length && message == "Unknown" {
            return Some(());
        }
        let mut sighting = self.new_condition(object.clone(), type_name, status, Onset::Now);
        sighting.reason = self.reason(reason);
        sighting.message = self.maybe_name(Some(message.trim()));
        sighting.until = interval.to;
        sighting.is_vague = text == "node is not ready";
        self.push(
            interval.place,
            interval.from,
            Fact::Condition(Box::new(sighting)),
        );
        Some(())
    }

    /// Observes a line of a test's summary, or of `sort | uniq -c` over probe failures. Returns the name of its format.
    pub fn summary_line(&mut self, text: &str, place: Place) -> Option<&'static str> {
        self.test_summary(text, place)
            .map(|()| "openshift-monitor")
            .or_else(|| self.probe_tally(text, place).map(|()| "tally"))
    }

    fn test_summary(&mut self, text: &str, place: Place) -> Option<()> {
        if !text.contains(',') {
            return None;
        }
        let found = matches(
            "<name> was <_>, but became <type>=<status> at <rest*>",
            text,
        )?;
        let (status, rest) = (status_of(found.get("status")?)?, found.get("rest")?);
        let operator = self.object(Mention::new(Kind::ClusterOperator, None, found.get("name")));
        let mut sighting = self.new_condition(operator, found.get("type")?, status, Onset::Now);
        sighting.message = self.maybe_name(rest.split_once(" -- ").map(|(_, message)| message));
        self.push(
            place,
            Some(stamp::parse(rest)?),
            Fact::Condition(Box::new(sighting)),
        );
        Some(())
    }

    /// A count, then a probe, its outcome and a pod in any order: `3 Liveness failed shop/api-0`.
    fn probe_tally(&mut self, text: &str, place: Place) -> Option<()> {
        let mut words = text
            .split_ascii_whitespace()
            .map(|word| word.trim_end_matches(':'));
        let count = words.next()?.parse().ok()?;
        let words: Vec<&str> = words.take(5).collect();
        let kinds = [
            ProbeKind::Liveness,
            ProbeKind::Readiness,
            ProbeKind::Startup,
        ];
        let kind = kinds.into_iter().find(|kind| {
            words
                .iter()
                .any(|word| word.eq_ignore_ascii_case(kind.as_str()))
        })?;
        let outcome = words
            .iter()
            .find(|word| matches!(**word, "failed" | "errored"))?;
        let keyed = |key: &str| words.iter().find_map(|word| word.strip_prefix(key));
        let (namespace, name) = match keyed("pod/") {
            Some(name) => (keyed("ns/").or(keyed("namespace/")), name),
            None => split_namespace(
                words
                    .iter()
                    .find(|word| word.contains('/') || looks_like_pod(word))?,
            ),
        };
        let pod = self.object(Mention::new(Kind::Pod, namespace, Some(name)));
        let mut event = self.new_event(
            EventKind::ProbeFailed(kind),
            pod,
            Some(Reason::Unhealthy),
            &format!("{} probe {outcome}", kind.as_str()),
        );
        event.is_warning = true;
        event.tally = Tally {
            channel: Channel::Totals,
            key: key_of(&[outcome], 0),
            count,
        };
        self.push(place, None, Fact::Event(Box::new(event)));
        Some(())
    }
}
