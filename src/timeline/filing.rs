//! Files each observation under the object that it is about.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::changes::Snapshots;
use super::logs::{CutLog, Log};
use super::{Clocks, Pods, Seen, fitting};
use crate::cluster::{Attributed, Cluster, Identity, ObjectId, Relation};
use crate::k8s::Kind;
use crate::k8s::names::looks_like_pod;
use crate::model::{
    Citation, ConditionSighting, Event, Fact, Lead, Name, ObjectRef, ReconcileError, SourceId,
    Stream,
};
use crate::scan::Scanned;

/// All observations, each with its subject.
#[derive(Default)]
pub(super) struct Filed<'a> {
    pub pods: Pods<'a>,
    /// Those that no log's writer made.
    pub leads: Vec<Seen<'a, Lead>>,
    pub conditions: BTreeMap<ObjectId, Vec<Seen<'a, ConditionSighting>>>,
    pub configurations: Snapshots<'a>,
    /// In time order.
    pub reconcile_errors: BTreeMap<ObjectId, Vec<Seen<'a, ReconcileError>>>,
    /// Events about anything but a pod, in time order.
    pub events: BTreeMap<ObjectId, Vec<Seen<'a, Event>>>,
}

/// What one source says without naming its subject.
#[derive(Default)]
struct Nameless<'a> {
    /// Pieces of kubectl's output, such as an Events section.
    facts: Vec<Seen<'a, Fact>>,
    /// The events of the same source that do name their pod, by line.
    named_events: FxHashMap<u32, ObjectId>,
    logs: Vec<BareLog<'a>>,
}

struct BareLog<'a> {
    log: CutLog<'a>,
    label: Name,
}

struct Filer<'f, 'a> {
    filed: Filed<'a>,
    cluster: &'f mut Cluster<'a>,
    clocks: &'f Clocks,
    /// Filled once all objects with a name are known.
    by_kind: fitting::ObjectsByKind,
}

fn unnamed_pod() -> ObjectRef {
    ObjectRef {
        kind: Some(Kind::Pod),
        ..ObjectRef::default()
    }
}

/// What a log goes by while its pod is not known. `count` is of the source's logs that go by its name.
fn label_of(log: &Attributed, source_name: &str, count: &mut u32) -> Name {
    if let Some(name) = log.stream.workload.as_ref().or(log.stream.file.as_ref()) {
        return name.clone();
    }
    *count += 1;
    match *count {
        1 if looks_like_pod(&log.stem) && !log.stem.starts_with("paste") => log.stem.clone(),
        1 => source_name.into(),
        count => format!("{source_name} (log {count})").into(),
    }
}

impl<'a> Filer<'_, 'a> {
    fn file(&mut self, id: ObjectId, seen: Seen<'a, Fact>) {
        let is_pod = self.cluster[id].is(&Kind::Pod);
        match seen.fact {
            Fact::Pod(snapshot) => self
                .filed
                .pods
                .entry(id, self.cluster)
                .snapshots
                .push(seen.with(snapshot)),
            Fact::Event(event) if is_pod => self
                .filed
                .pods
                .entry(id, self.cluster)
                .events
                .push(seen.with(event)),
            Fact::Event(event) => self
                .filed
                .events
                .entry(id)
                .or_default()
                .push(seen.with(event)),
            Fact::Condition(sighting) => {
                if is_pod {
                    self.filed.pods.entry(id, self.cluster);
                }
                self.filed
                    .conditions
                    .entry(id)
                    .or_default()
                    .push(seen.with(sighting));
            }
            Fact::Configuration(configuration) => {
                let own = self.filed.configurations.entry(id).or_default();
                own.push(seen.with(configuration));
            }
            // The cluster has taken those with a name.
            Fact::Object(snapshot) if snapshot.object.name.is_none() => {
                self.cluster.add_snapshot(id, seen.citation, snapshot);
            }
            Fact::Object(_)
            | Fact::ListedInFull(_)
            | Fact::ReconcileError(_)
            | Fact::Lead(_)
            | Fact::Process(_) => {}
        }
    }

    /// The object that a fact names, by its name, its UID or the ID of a container.
    fn subject_of(&self, seen: &Seen<Fact>) -> Option<ObjectId> {
        let object = seen.object()?;
        if object.name.is_none()
            && let Fact::Event(event) = seen.fact
            && let Some(pod) = event
                .container_id
                .as_ref()
                .and_then(|id| self.cluster.pod_of_container(id))
        {
            return Some(pod);
        }
        self.cluster.identify(object, seen.citation.source, seen.at)
    }

    /// The stand-in for an object that a source tells of and does not name.
    fn unnamed(&mut self, object: &ObjectRef, source: SourceId, source_name: &str) -> ObjectId {
        let (reference, label) = match (&object.kind, &object.uid) {
            (Some(Kind::Pod), Some(uid)) => (
                ObjectRef {
                    uid: Some(uid.clone()),
                    ..unnamed_pod()
                },
                format!("pod with UID {uid}").into(),
            ),
            // It is one with the source's bare log.
            (Some(Kind::Pod), None) => (unnamed_pod(), source_name.into()),
            _ => (object.clone(), source_name.into()),
        };
        let id = self.cluster.unnamed(reference, Identity::Unnamed, label);
        self.cluster.seen_in(id, source);
        id
    }

    /// Files all that names its subject, and returns the rest.
    fn file_named(&mut self, source: SourceId, scanned: &'a Scanned) -> Nameless<'a> {
        let mut nameless = Nameless::default();
        let mut logs = self.empty_logs(source, scanned);
        let mut events_by_line = Vec::new();
        for observation in &scanned.observations {
            let citation = Citation {
                source,
                place: observation.place,
            };
            let seen = Seen {
                fact: &observation.fact,
                at: self.clocks.moment(citation, observation.stamp),
                citation,
            };
            if let Fact::ReconcileError(error) = seen.fact {
                if let Some(id) = self.cluster.identify(&error.object, source, seen.at) {
                    self.filed
                        .reconcile_errors
                        .entry(id)
                        .or_default()
                        .push(seen.with(error));
                }
                continue;
            }
            let log = observation
                .stream
                .and_then(|stream| logs.get_mut(stream as usize));
            let Some(object) = seen.fact.object() else {
                match (log, seen.fact) {
                    (Some(log), _) => log.signs.push(seen),
                    (None, Fact::Lead(lead)) => self.filed.leads.push(seen.with(lead)),
                    (None, _) => {}
                }
                continue;
            };
            // A node's log is about all of its pods, so a line of it that names none fits any.
            let is_of_any_pod = log.is_some() && object.is(&Kind::Pod);
            if let Some(log) = log {
                log.tells_of_others = true;
            }
            let id = match self.subject_of(&seen) {
                Some(id) => id,
                None if is_of_any_pod || object.uid.is_some() => {
                    self.unnamed(object, source, &scanned.source.label.name)
                }
                None => {
                    nameless.facts.push(seen);
                    continue;
                }
            };
            if matches!(seen.fact, Fact::Event(_)) && observation.stream.is_none() {
                events_by_line.push((citation.place.line, id));
            }
            self.file(id, seen);
        }
        if !nameless.facts.is_empty() {
            nameless.named_events = events_by_line.into_iter().collect();
        }
        nameless.logs = self.file_logs(source, &scanned.source.label.name, logs);
        nameless
    }

    fn empty_logs(&self, source: SourceId, scanned: &Scanned) -> Vec<Log<'a>> {
        // The lines between a test monitor's are those of its CI job.
        let is_ci_log = scanned
            .source
            .formats
            .iter()
            .any(|format| format == "openshift-monitor");
        let log_of = |Attributed { stream, .. }: &Attributed| Log {
            stream: stream.clone(),
            signs: Vec::new(),
            tells_of_others: is_ci_log && stream.pod.is_none(),
        };
        self.cluster.streams(source).iter().map(log_of).collect()
    }

    /// Files the logs whose writer is known, and returns the others.
    fn file_logs(
        &mut self,
        source: SourceId,
        source_name: &str,
        logs: Vec<Log<'a>>,
    ) -> Vec<BareLog<'a>> {
        let mut bare = Vec::new();
        let mut labelled = 0;
        for (index, log) in logs.into_iter().enumerate() {
            let log = log.cut();
            let attributed = &self.cluster.streams(source)[index];
            let last_line_at = log.runs.last().and_then(|run| run.last.at);
            if let Some(pod) = self.cluster.writer(attributed, source, last_line_at) {
                let history = self.filed.pods.entry(pod, self.cluster);
                history.is_listed |= attributed.is_pod_certain;
                history.logs.push(log);
            } else if let Some(unit) = &log.stream.unit {
                let unit = self.unit(unit, &log.stream);
                self.filed.pods.entry(unit, self.cluster).logs.push(log);
            } else {
                bare.push(BareLog {
                    label: label_of(attributed, source_name, &mut labelled),
                    log,
                });
            }
        }
        bare
    }

    fn unit(&mut self, name: &Name, stream: &Stream) -> ObjectId {
        let label = match &stream.node {
            Some(node) => format!("{name} on {node}").into(),
            None => name.clone(),
        };
        let identity = Identity::Unit {
            name: name.clone(),
            node: stream.node.clone(),
        };
        self.cluster.unnamed(ObjectRef::default(), identity, label)
    }

    fn file_nameless_facts(
        &mut self,
        source: SourceId,
        source_name: &str,
        nameless: &Nameless<'a>,
    ) {
        let fits = fitting::fit_facts(
            &nameless.facts,
            &nameless.named_events,
            &mut self.by_kind,
            &self.filed,
            self.cluster,
        );
        for (section, fit) in fits {
            let id = match fit {
                fitting::Fit::Object(id) => id,
                fitting::Fit::Replica(workload) => {
                    let pod = self.unnamed(&unnamed_pod(), source, source_name);
                    self.cluster.relate(pod, Relation::OwnedBy, workload);
                    pod
                }
                fitting::Fit::Nothing => self.unnamed(&section.object, source, source_name),
            };
            for seen in section.facts {
                self.file(id, seen);
            }
        }
    }

    fn file_bare_logs(&mut self, logs: Vec<(SourceId, BareLog<'a>)>) {
        let borrowed: Vec<_> = logs
            .iter()
            .map(|(source, bare)| (*source, &bare.log))
            .collect();
        let fits = fitting::fit_logs(&borrowed, &self.filed.pods, self.cluster, self.clocks);
        for ((source, BareLog { log, label }), fit) in logs.into_iter().zip(fits) {
            let id = match fit {
                fitting::Fit::Object(id) => id,
                _ => {
                    // `kubectl -n shop logs deploy/api` gives a namespace.
                    let pod = ObjectRef {
                        namespace: log.stream.namespace.clone(),
                        ..unnamed_pod()
                    };
                    self.cluster.unnamed(pod, Identity::Unnamed, label)
                }
            };
            self.cluster.seen_in(id, source);
            let workload = match (fit, &log.stream.workload) {
                (fitting::Fit::Replica(workload), _) => Some(workload),
                (fitting::Fit::Nothing, Some(name)) => Some(self.cluster.workload_named(
                    log.stream.namespace.clone(),
                    name.clone(),
                    source,
                )),
                _ => None,
            };
            if let Some(workload) = workload {
                self.cluster.relate(id, Relation::OwnedBy, workload);
            }
            self.filed.pods.entry(id, self.cluster).logs.push(log);
        }
    }

    fn summarise_pods(&mut self) {
        for pod in self.filed.pods.iter_mut() {
            pod.summarise(self.clocks);
        }
    }
}

/// The sources that say something which no earlier one does. A copy of a bare log would stand for a
/// second writer of it.
fn originals<'a>(sources: &[&'a Scanned], cluster: &Cluster) -> Vec<(SourceId, &'a Scanned)> {
    let mut by_outline: FxHashMap<_, &Scanned> = FxHashMap::default();
    let mut originals = Vec::new();
    for (source, &scanned) in (0..).map(SourceId).zip(sources) {
        let mut streams = cluster.streams(source).iter().zip(&scanned.streams);
        let is_named_by_path = streams.any(|(attributed, own)| attributed.stream.pod != own.pod);
        if !is_named_by_path {
            let stamp = scanned
                .observations
                .iter()
                .find_map(|observation| observation.stamp);
            let outline = (
                scanned.observations.len(),
                scanned.source.lines,
                stamp,
                scanned.source.label.shift,
            );
            let first = *by_outline.entry(outline).or_insert(scanned);
            let is_copy = !std::ptr::eq(first, scanned)
                && first.observations == scanned.observations
                && first.streams == scanned.streams;
            if is_copy {
                continue;
            }
        }
        originals.push((source, scanned));
    }
    originals
}

/// What names its subject comes first, so that the rest can be fitted to the objects as they are known.
pub(super) fn file<'a>(
    sources: &[&'a Scanned],
    cluster: &mut Cluster<'a>,
    clocks: &Clocks,
) -> Filed<'a> {
    let sources = originals(sources, cluster);
    let mut filer = Filer {
        filed: Filed::default(),
        cluster,
        clocks,
        by_kind: fitting::ObjectsByKind::default(),
    };
    let nameless: Vec<Nameless> = sources
        .iter()
        .map(|&(source, scanned)| filer.file_named(source, scanned))
        .collect();

    if nameless.iter().any(|nameless| !nameless.facts.is_empty()) {
        filer.summarise_pods();
    }
    let mut bare_logs = Vec::new();
    for (&(source, scanned), nameless) in sources.iter().zip(nameless) {
        filer.file_nameless_facts(source, &scanned.source.label.name, &nameless);
        bare_logs.extend(nameless.logs.into_iter().map(|log| (source, log)));
    }
    if !bare_logs.is_empty() {
        filer.summarise_pods();
        filer.file_bare_logs(bare_logs);
    }

    for events in filer.filed.events.values_mut() {
        events.sort_by_key(Seen::order);
    }
    for errors in filer.filed.reconcile_errors.values_mut() {
        errors.sort_by_key(Seen::order);
    }
    filer.filed
}
