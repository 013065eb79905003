//! Which pod wrote a log, as far as the log's own source says.

use rustc_hash::FxHashMap;

use crate::k8s::Kind;
use crate::k8s::names::split_namespace;
use crate::model::{Authorship, Fact, Label, Name, ObjectRef, Stream};
use crate::read::path;
use crate::scan::Scanned;

/// A stream, with what its file's path and the user's label add to it.
pub(crate) struct Attributed {
    pub stream: Stream,
    /// Whether more than the look of a file's name says that the pod exists.
    pub is_pod_certain: bool,
    pub pod_uid: Option<Name>,
    /// The file's name less its extensions, which may be the name of a pod that is known otherwise.
    pub stem: Name,
}

impl Attributed {
    pub(super) fn new(stream: &Stream, label: &Label) -> Self {
        let origin = path::origin(stream.file.as_deref().unwrap_or(&label.name));
        let mut stream = stream.clone();
        stream.previous |= origin.previous;
        stream.tailed |= origin.tailed;
        stream.filtered |= origin.filtered;
        let mut is_pod_certain = true;
        let mut pod_uid = None;
        if stream.pod.is_none() && stream.unit.is_none() {
            let (namespace, pod) = match &label.pod {
                Some(given) => {
                    let (namespace, pod) = split_namespace(given);
                    (namespace.or(origin.namespace), Some(pod))
                }
                None => (origin.namespace, origin.pod),
            };
            is_pod_certain = label.pod.is_some() || origin.is_certain;
            pod_uid = origin.uid.map(Name::from);
            stream.pod = pod.map(Name::from);
            stream.namespace = stream.namespace.or(namespace.map(Name::from));
            stream.container = stream.container.or(origin.container.map(Name::from));
            stream.restarts = origin.restarts;
        }
        Self {
            stream,
            is_pod_certain,
            pod_uid,
            stem: origin.stem.into(),
        }
    }

    pub(super) fn pod(&self) -> Option<ObjectRef> {
        let name = self.stream.pod.clone()?;
        Some(ObjectRef {
            uid: self.pod_uid.clone(),
            ..ObjectRef::new(Kind::Pod, self.stream.namespace.clone(), name)
        })
    }
}

/// The one namespace in which a source's electors compete.
fn lock_namespace(scanned: &Scanned) -> Option<&Name> {
    let mut namespaces =
        scanned
            .observations
            .iter()
            .filter_map(|observation| match &observation.fact {
                Fact::Lead(lead) => lead.lock.as_ref()?.namespace.as_ref(),
                _ => None,
            });
    let first = namespaces.next()?;
    namespaces.all(|other| other == first).then_some(first)
}

/// `prod/op-0.log` and `staging/op-0.log` do not say where their pods are. If they compete for
/// locks in two namespaces, they are two pods, each in the namespace of its lock.
pub(super) fn tell_namesakes_apart(sources: &[&Scanned], streams: &mut [Vec<Attributed>]) {
    let mut namesakes: FxHashMap<Name, Vec<(&mut Stream, &Name)>> = FxHashMap::default();
    for (scanned, logs) in sources.iter().zip(streams) {
        let Some(namespace) = lock_namespace(scanned) else {
            continue;
        };
        for log in logs {
            if let (Some(pod), None) = (&log.stream.pod, &log.stream.namespace) {
                namesakes
                    .entry(pod.clone())
                    .or_default()
                    .push((&mut log.stream, namespace));
            }
        }
    }
    for logs in namesakes.into_values() {
        if logs.iter().any(|(_, namespace)| *namespace != logs[0].1) {
            for (stream, namespace) in logs {
                stream.namespace = Some(namespace.clone());
            }
        }
    }
}

/// Who wrote a source's lines: as its commands and markers say or, where it has none, as its name does.
/// Outside the logs, the lines that show an object count as that object's.
pub(crate) fn authors(scanned: &Scanned) -> Vec<Authorship> {
    let whole = Attributed::new(&Stream::default(), &scanned.source.label).stream;
    if !scanned.authors.is_empty() || whole.pod.is_none() {
        return with_object_lines(&scanned.authors, &scanned.object_lines);
    }
    vec![Authorship {
        lines: 1..scanned.source.lines.saturating_add(1),
        namespace: whole.namespace,
        pod: whole.pod,
        container: whole.container,
        node: None,
    }]
}

/// Each list is in the order of its lines and has no overlap, and so is the result.
fn with_object_lines(logs: &[Authorship], objects: &[Authorship]) -> Vec<Authorship> {
    let is_outside_logs = |object: &&Authorship| {
        let next = logs.partition_point(|log| log.lines.end <= object.lines.start);
        logs.get(next)
            .is_none_or(|log| log.lines.start >= object.lines.end)
    };
    let mut all = logs.to_vec();
    all.extend(objects.iter().filter(is_outside_logs).cloned());
    all.sort_by_key(|author| author.lines.start);
    all
}
