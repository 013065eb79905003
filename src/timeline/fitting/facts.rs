//! A pasted Events section, or a part of a status, whose object is not named.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::Fit;
use crate::cluster::{Cluster, Identity, Object, ObjectId};
use crate::k8s::names::is_name_byte;
use crate::k8s::{Kind, Phase, PodStatus, Reason};
use crate::model::{Event, EventKind, Fact, Name, ObjectRef, PodSnapshot, SourceId};
use crate::timeline::filing::Filed;
use crate::timeline::{PodHistory, Seen};

/// The rows of one Events section lie this close, with wrapped messages and blank lines between them.
const ROW_GAP: u32 = 3;

/// Facts that are about one object.
pub(in crate::timeline) struct Section<'a> {
    /// As much as they say about it.
    pub object: ObjectRef,
    pub facts: Vec<Seen<'a, Fact>>,
}

impl<'a> Section<'a> {
    fn new(facts: Vec<Seen<'a, Fact>>) -> Self {
        let objects = || facts.iter().filter_map(|seen| seen.fact.object());
        let object = ObjectRef {
            kind: objects().find_map(|object| object.kind.clone()),
            namespace: objects().find_map(|object| object.namespace.clone()),
            ..ObjectRef::default()
        };
        Self { object, facts }
    }

    fn events(&self) -> impl Iterator<Item = &'a Event> {
        self.facts.iter().filter_map(|seen| match seen.fact {
            Fact::Event(event) => Some(&**event),
            _ => None,
        })
    }

    fn snapshots(&self) -> impl Iterator<Item = &'a PodSnapshot> {
        self.facts.iter().filter_map(|seen| match seen.fact {
            Fact::Pod(snapshot) => Some(&**snapshot),
            _ => None,
        })
    }

    fn source(&self) -> SourceId {
        self.facts[0].citation.source
    }

    /// Whether anything in it cannot be true of a pod.
    fn contradicts(&self, pod: &PodHistory) -> bool {
        let differ =
            |own: Option<&Name>, its: Option<&Name>| own.is_some() && its.is_some() && own != its;
        let containers = pod.containers();
        let lacks = |name: &Name| {
            !containers.is_empty()
                && containers
                    .iter()
                    .all(|one| differ(Some(name), one.name.as_ref()))
        };
        differ(self.object.namespace.as_ref(), pod.row.namespace.as_ref())
            || self
                .events()
                .filter_map(|event| event.container.as_ref())
                .any(lacks)
    }

    /// Whether a pod is in the trouble that this section ends with.
    fn tells_trouble_of(&self, pod: &PodHistory) -> bool {
        let mut statuses = self
            .snapshots()
            .filter_map(|snapshot| snapshot.status.as_ref());
        if statuses.any(|status| !status.is_well() && pod.has_status(status)) {
            return true;
        }
        let mut ends = self
            .snapshots()
            .flat_map(PodSnapshot::states)
            .filter_map(|state| state.exit_code);
        if ends.any(|code| code != 0) && is_failing(pod) {
            return true;
        }
        self.events().any(|event| leads_to_status(event.kind, pod))
    }
}

/// Whether a pod's containers end and are started again, as far as its status shows.
pub(super) fn is_failing(pod: &PodHistory) -> bool {
    let has_failed = matches!(
        pod.status_reason(),
        Some(Reason::CrashLoopBackOff | Reason::Error | Reason::OOMKilled)
    );
    has_failed
        || pod.phase() == Some(Phase::Failed) && !pod.is_evicted()
        || pod.has_restarted() && pod.is_ready() == Some(false)
}

/// Whether a pod has the status that such an event leaves it in.
fn leads_to_status(event: EventKind, pod: &PodHistory) -> bool {
    let Some(status) = pod.status() else {
        return false;
    };
    match event {
        EventKind::Unschedulable => *status == PodStatus::PENDING && pod.row.node.is_none(),
        EventKind::MountFailed | EventKind::SandboxFailed | EventKind::NetworkNotReady => {
            status.has_reason(&Reason::ContainerCreating)
                || matches!(status, PodStatus::Initializing { done: 0, .. })
        }
        EventKind::PullFailed | EventKind::StartFailed => {
            status.reason().and_then(EventKind::of_waiting) == Some(event)
        }
        EventKind::BackOff | EventKind::ProbeKill(_) => is_failing(pod),
        EventKind::ProbeFailed(_) => *status == PodStatus::RUNNING && pod.is_ready() == Some(false),
        EventKind::Evicted => {
            pod.is_evicted() || status.has_reason(&Reason::ContainerStatusUnknown)
        }
        EventKind::StopFailed => *status == PodStatus::Terminating,
        _ => false,
    }
}

fn fit_pod(section: &Section, filed: &Filed, cluster: &Cluster) -> Fit {
    let source = section.source();
    let named = filed
        .pods
        .iter()
        .filter(|pod| pod.is_named && !pod.is_replaced);
    let candidates: Vec<&PodHistory> = named.filter(|pod| !section.contradicts(pod)).collect();
    let in_trouble = candidates
        .iter()
        .filter(|pod| section.tells_trouble_of(pod));
    let in_trouble: Vec<ObjectId> = in_trouble.map(|pod| pod.id).collect();
    let is_beside = |id: &ObjectId| cluster[*id].is_named_in(source);
    let beside: Vec<&PodHistory> = candidates
        .into_iter()
        .filter(|pod| is_beside(&pod.id))
        .collect();
    if let [only] = beside[..] {
        return Fit::Object(only.id);
    }
    if !in_trouble.is_empty() {
        return Fit::among(in_trouble, source, cluster);
    }
    // A crash loop is `Running` between its back-offs.
    let is_unwell = |pod: &&PodHistory| {
        pod.has_restarted() || pod.status().is_some_and(|status| !status.is_well())
    };
    Fit::among(
        beside
            .into_iter()
            .filter(is_unwell)
            .map(|pod| pod.id)
            .collect(),
        source,
        cluster,
    )
}

/// Whether `name` stands in `message` as a name of its own, or as the last part of a dotted one.
fn mentions(message: &str, name: &str) -> bool {
    let words = message.split(|c: char| !c.is_ascii() || !is_name_byte(c as u8));
    words
        .map(|word| word.trim_end_matches('.'))
        .any(|word| word == name || word.rsplit('.').next() == Some(name))
}

/// The named objects that can be of each kind. A bundle asks about a few kinds in thousands of files.
#[derive(Default)]
pub(in crate::timeline) struct ObjectsByKind(BTreeMap<Option<Kind>, Vec<ObjectId>>);

impl ObjectsByKind {
    fn of(&mut self, wanted: &Option<Kind>, cluster: &Cluster) -> &[ObjectId] {
        let can_be = |object: &Object| match (wanted, &object.reference.kind) {
            (Some(wanted), Some(kind)) => wanted.may_be(kind),
            _ => true,
        };
        self.0.entry(wanted.clone()).or_insert_with(|| {
            let objects = cluster
                .objects()
                .filter(|(_, it)| it.identity == Identity::Named && can_be(it));
            objects.map(|(id, _)| id).collect()
        })
    }
}

fn fit_object(
    section: &Section,
    objects: &mut ObjectsByKind,
    filed: &Filed,
    cluster: &Cluster,
) -> Fit {
    let mut candidates = Vec::new();
    for &id in objects.of(&section.object.kind, cluster) {
        let object = &cluster[id];
        let fits = match (&section.object.kind, &object.reference.kind) {
            (Some(_), Some(_)) => true,
            (_, Some(Kind::Pod)) => false,
            _ => {
                filed.conditions.contains_key(&id)
                    && section
                        .events()
                        .any(|event| mentions(&event.message, &object.label))
            }
        };
        if fits {
            candidates.push(id);
        }
    }
    cluster
        .nearest(candidates, section.source())
        .map_or(Fit::Nothing, Fit::Object)
}

/// Splits at each gap between lines.
fn adjacent<'a>(facts: &[Seen<'a, Fact>]) -> Vec<Section<'a>> {
    let is_next = |a: &Seen<Fact>, b: &Seen<Fact>| {
        let are_events = matches!((a.fact, b.fact), (Fact::Event(_), Fact::Event(_)));
        let line = |seen: &Seen<Fact>| seen.citation.place.line;
        // An event's conditions are on its line, and an object's facts are observed together.
        match (a.fact.object(), b.fact.object()) {
            (Some(a), Some(b)) if a.kind.is_some() && b.kind.is_some() && a.kind != b.kind => false,
            (Some(a), Some(b)) if !are_events && a.kind == b.kind => true,
            _ => line(a).abs_diff(line(b)) <= ROW_GAP,
        }
    };
    facts
        .chunk_by(is_next)
        .map(|facts| Section::new(facts.to_vec()))
        .collect()
}

/// The object that another row of the same Events section names, as `Successfully assigned POD` does.
fn named_by_neighbour(
    section: &Section,
    named_events: &FxHashMap<u32, ObjectId>,
) -> Option<ObjectId> {
    let lines = section
        .facts
        .iter()
        .filter(|seen| matches!(seen.fact, Fact::Event(_)));
    let lines = lines.map(|seen| seen.citation.place.line);
    let around = lines.flat_map(|line| line.saturating_sub(ROW_GAP)..=line.saturating_add(ROW_GAP));
    let mut named = around.filter_map(|line| named_events.get(&line).copied());
    let first = named.next()?;
    if named.all(|other| other == first) {
        Some(first)
    } else {
        None
    }
}

/// `facts` are one source's, and `named_events` has the object of each line with an event that names one.
pub(in crate::timeline) fn fit_facts<'a>(
    facts: &[Seen<'a, Fact>],
    named_events: &FxHashMap<u32, ObjectId>,
    objects: &mut ObjectsByKind,
    filed: &Filed,
    cluster: &Cluster,
) -> Vec<(Section<'a>, Fit)> {
    let mut fits = Vec::new();
    // Sections with nothing to tell them apart get one answer, which saves a search for each of them.
    let mut by_kind: BTreeMap<Option<Kind>, Fit> = BTreeMap::new();
    for section in adjacent(facts) {
        let neighbour = named_by_neighbour(&section, named_events).filter(|&id| {
            let kind = cluster[id].reference.kind.as_ref();
            section.object.kind.is_none() || section.object.kind.as_ref() == kind
        });
        let fit = match (neighbour, &section.object.kind) {
            (Some(id), _) => Fit::Object(id),
            (None, Some(Kind::Pod)) => fit_pod(&section, filed, cluster),
            (None, None) => fit_object(&section, objects, filed, cluster),
            (None, kind) => *by_kind
                .entry(kind.clone())
                .or_insert_with(|| fit_object(&section, objects, filed, cluster)),
        };
        fits.push((section, fit));
    }
    fits
}
