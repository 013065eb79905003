//! Collects one source's observations, and holds the context that gives nameless output its subject.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::listing::Listing;
use crate::k8s::{HolderIdentity, Kind, Reason};
use crate::model::{
    Channel, ConditionSighting, Elector, Event, EventKind, Fact, Lead, LeadStep, LockRef, Name,
    ObjectRef, Observation, Onset, Place, Process, Stamp, Status, Tally, limits,
};

/// Sharing equal texts only saves memory. Past this many, they hardly repeat, and the set starts anew.
const MOST_SHARED_NAMES: usize = 50_000;

#[derive(Default)]
pub(crate) struct Observer {
    pub observations: Vec<Observation>,
    /// The first line whose observations went past the limit.
    pub overflowed_at: Option<u32>,
    /// The log that is being read, if one is.
    pub stream: Option<u32>,
    /// What the command above asked for, or the last object shown alone.
    pub subject: ObjectRef,
    pub(super) listing: Listing,
    pub(super) oom_report: OomReport,
    /// containerd names a container's pod only by its sandbox.
    pub(super) sandboxes: FxHashMap<Name, Arc<ObjectRef>>,
    /// Where each object's reconcile errors are in `observations`, the one that was logged last at the end.
    pub(super) reconcile_errors: FxHashMap<ObjectRef, Vec<usize>>,
    names: FxHashSet<Name>,
    /// Facts come in runs about one object, which then share one reference.
    last_object: Arc<ObjectRef>,
}

/// What the kernel has said so far of one kill, which it tells over several lines.
#[derive(Clone, Default)]
pub(super) struct OomReport {
    pub pod_uid: Option<Name>,
    pub container_id: Option<Name>,
    pub pid: Option<u64>,
    pub memory_limit: Option<Name>,
    /// Whether the processes that it names next die with the first, as one kill.
    pub kills_group: bool,
}

impl OomReport {
    /// Whether it has nothing to add to the next kill.
    pub fn is_blank(&self) -> bool {
        self.pod_uid.is_none()
            && self.container_id.is_none()
            && self.memory_limit.is_none()
            && !self.kills_group
    }
}

/// The parts of an [`ObjectRef`], as they stand in the input.
#[derive(Clone, Default)]
pub(super) struct Mention<'a> {
    pub kind: Option<Kind>,
    pub namespace: Option<&'a str>,
    pub name: Option<&'a str>,
    pub uid: Option<&'a str>,
}

impl<'a> Mention<'a> {
    pub fn new(kind: Kind, namespace: Option<&'a str>, name: Option<&'a str>) -> Self {
        Self {
            kind: Some(kind),
            namespace,
            name,
            uid: None,
        }
    }

    /// A pod as the kubelet writes it: `name_namespace(uid)` up to 1.20, then `namespace/name`.
    pub fn kubelet_pod(text: &'a str) -> Self {
        let text = text.trim_matches(['"', '\\', '[', ']', ',']);
        let (full_name, uid) = match text.split_once('(') {
            Some((full_name, rest)) => (full_name, rest.split(')').next()),
            None => (text, None),
        };
        let (namespace, name) = match full_name.split_once('_') {
            Some((name, namespace)) => (Some(namespace), name),
            None => crate::k8s::names::split_namespace(full_name),
        };
        Self {
            uid,
            ..Self::new(Kind::Pod, namespace, Some(name))
        }
    }
}

/// An FNV-1a hash. It is equal on every platform, so that the page and the command agree.
pub(super) fn key_of(parts: &[&str], number: i64) -> u64 {
    let text = parts.iter().flat_map(|part| part.bytes().chain([0]));
    text.chain(number.to_le_bytes())
        .fold(0xcbf2_9ce4_8422_2325, |hash: u64, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
        })
}

/// What tells two lines with the same words apart. An age does not: it differs between captures.
pub(super) fn stamp_number(stamp: Option<Stamp>) -> Option<i64> {
    match stamp? {
        Stamp::Exact(micros)
        | Stamp::Zoneless(micros)
        | Stamp::Yearless(micros)
        | Stamp::Uptime(micros) => Some(micros),
        Stamp::Age { .. } => None,
    }
}

pub(super) fn status_of(word: &str) -> Option<Status> {
    [Status::True, Status::False, Status::Unknown]
        .into_iter()
        .find(|status| status.as_str().eq_ignore_ascii_case(word))
}

impl Observer {
    pub fn name(&mut self, text: &str) -> Name {
        let text = &text[..text.floor_char_boundary(limits::MESSAGE_BYTES)];
        if let Some(known) = self.names.get(text) {
            return known.clone();
        }
        let name = Name::from(text);
        self.remember(&name);
        name
    }

    /// Swaps `name` for an equal one, if one is known.
    fn share(&mut self, name: &mut Name) {
        match self.names.get(name) {
            Some(known) => name.clone_from(known),
            None => self.remember(name),
        }
    }

    fn remember(&mut self, name: &Name) {
        if self.names.len() >= MOST_SHARED_NAMES {
            self.names.clear();
        }
        self.names.insert(name.clone());
    }

    pub fn maybe_name(&mut self, text: Option<&str>) -> Option<Name> {
        match text {
            None | Some("") => None,
            Some(text) => Some(self.name(text)),
        }
    }

    pub(super) fn reason(&mut self, word: Option<&str>) -> Option<Reason> {
        match Reason::known(word?) {
            Some(known) => Some(known),
            None => self.maybe_name(word).map(Reason::Other),
        }
    }

    /// A node or a cluster operator has no namespace, wherever its events are filed.
    pub(super) fn object(&mut self, mut mention: Mention) -> Arc<ObjectRef> {
        if mention.kind.as_ref().is_some_and(Kind::is_cluster_scoped) {
            mention.namespace = None;
        }
        let last = &self.last_object;
        let is_last = last.name.as_deref() == mention.name
            && last.uid.as_deref() == mention.uid
            && last.namespace.as_deref() == mention.namespace
            && last.kind == mention.kind;
        if !is_last {
            self.last_object = Arc::new(ObjectRef {
                kind: mention.kind,
                namespace: self.maybe_name(mention.namespace),
                name: self.maybe_name(mention.name),
                uid: self.maybe_name(mention.uid),
            });
        }
        self.last_object.clone()
    }

    /// Names an object in kubectl's output, taking what the output leaves out from the context.
    pub(super) fn object_in_context(&mut self, mention: Mention) -> Arc<ObjectRef> {
        if mention.kind.is_some() && mention.namespace.is_some() && mention.name.is_some() {
            return self.object(mention);
        }
        let subject = self.subject.clone();
        let is_subjects_kind = match (&mention.kind, &subject.kind) {
            (Some(kind), Some(known)) => kind.may_be(known),
            _ => true,
        };
        let mut whole = Mention {
            kind: mention.kind.or(subject.kind),
            namespace: mention.namespace.or(subject.namespace.as_deref()),
            ..mention
        };
        if whole.name.is_none() && is_subjects_kind {
            whole.name = subject.name.as_deref();
            whole.uid = whole.uid.or(subject.uid.as_deref());
        }
        self.object(whole)
    }

    pub fn push(&mut self, place: Place, stamp: Option<Stamp>, fact: Fact) {
        if self.observations.len() < limits::OBSERVATIONS {
            self.observations.push(Observation {
                place,
                stamp,
                stream: self.stream,
                fact,
            });
        } else {
            self.overflowed_at.get_or_insert(place.line);
        }
    }

    /// Takes what another observer made of an item of a list.
    pub fn adopt(&mut self, mut observation: Observation) {
        match &mut observation.fact {
            Fact::Object(snapshot) => self.note_listed(&snapshot.object, observation.place),
            // A message between workers has a copy of each name, and events are the most numerous by far.
            Fact::Event(event) => {
                if event.object != self.last_object {
                    let object = Arc::make_mut(&mut event.object);
                    for name in [&mut object.namespace, &mut object.name, &mut object.uid] {
                        name.iter_mut().for_each(|name| self.share(name));
                    }
                    self.last_object = Arc::clone(&event.object);
                }
                event.object = Arc::clone(&self.last_object);
                for name in event.container.iter_mut().chain(&mut event.node) {
                    self.share(name);
                }
                self.share(&mut event.message);
            }
            _ => {}
        }
        self.push(observation.place, observation.stamp, observation.fact);
    }

    pub fn process(&mut self, place: Place, stamp: Option<Stamp>, sign: Process) {
        self.push(place, stamp, Fact::Process(sign));
    }

    pub(super) fn lead(
        &mut self,
        place: Place,
        stamp: Option<Stamp>,
        lock: Option<LockRef>,
        identity: Option<&str>,
        step: LeadStep,
    ) {
        let lead = Lead {
            elector: Elector::Kubernetes,
            lock,
            identity: self.maybe_name(identity).map(HolderIdentity::new),
            step,
        };
        self.push(place, stamp, Fact::Lead(Box::new(lead)));
    }

    /// An event that happened once, with the rest left to fill in.
    pub(super) fn new_event(
        &mut self,
        kind: EventKind,
        object: Arc<ObjectRef>,
        reason: Option<Reason>,
        message: &str,
    ) -> Event {
        Event {
            kind,
            object,
            container: None,
            container_id: None,
            node: None,
            is_warning: false,
            reason,
            message: self.name(message),
            first: None,
            tally: Tally {
                channel: Channel::NodeLog,
                key: 0,
                count: 1,
            },
            oom_victim: None,
        }
    }

    /// A condition's status with no more known about it, with the rest left to fill in.
    pub(super) fn new_condition(
        &mut self,
        object: Arc<ObjectRef>,
        type_name: &str,
        status: Status,
        onset: Onset,
    ) -> ConditionSighting {
        ConditionSighting {
            object,
            type_name: self.name(type_name),
            status,
            is_vague: false,
            part: None,
            severity: None,
            observed_generation: None,
            reason: None,
            message: None,
            onset,
            previous: None,
            until: None,
            repeats: 1,
        }
    }
}
