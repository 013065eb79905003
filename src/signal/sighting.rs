//! A known message that was found, and the ways in which its table can say what it means.

use std::sync::Arc;

use super::observer::{Mention, Observer, key_of, stamp_number, status_of};
use super::template::{self, Captures};
use crate::k8s::{HolderIdentity, Kind};
use crate::model::{
    ConditionSighting, CrashKind, Elector, Event, EventKind, Fact, Lead, LeadStep, LockRef,
    NodeChange, ObjectRef, Onset, Place, Process, Stamp, Status,
};
use crate::read::line::Entry;
use crate::read::simd;

/// One row of a table of known messages.
pub(super) struct KnownMessage {
    pub pattern: &'static str,
    /// A whole log line, or an event's reason and message, that this row is the first to match.
    #[cfg_attr(not(test), expect(dead_code, reason = "a test walks the samples"))]
    pub sample: &'static str,
    pub meaning: fn(&mut Sighting),
    /// See [`template::telling_word`].
    word: &'static [u8],
}

/// Messages that one upstream file or package prints.
pub(super) struct Family {
    #[cfg_attr(
        not(test),
        expect(dead_code, reason = "it tells maintainers where to look")
    )]
    pub origin: &'static str,
    pub rows: &'static [KnownMessage],
}

pub(super) const fn row(
    pattern: &'static str,
    sample: &'static str,
    meaning: fn(&mut Sighting),
) -> KnownMessage {
    KnownMessage {
        pattern,
        sample,
        meaning,
        word: template::telling_word(pattern),
    }
}

pub(super) fn first_match<'a>(
    families: &[&'static [Family]],
    text: &'a str,
) -> Option<(&'static KnownMessage, Captures<'a>)> {
    for family in families.iter().copied().flatten() {
        for row in family.rows {
            if template::could_match(row.pattern, text)
                && (row.word.is_empty() || simd::holds_word(text.as_bytes(), row.word))
                && let Some(captures) = template::matches(row.pattern, text)
            {
                return Some((row, captures));
            }
        }
    }
    None
}

pub(super) struct Sighting<'a, 'o> {
    pub observer: &'o mut Observer,
    pub pattern: &'static str,
    /// From the start of the match to the end of the message.
    pub text: &'a str,
    pub captures: Captures<'a>,
    /// The log line, if the message is not an event's.
    pub entry: Option<&'a Entry<'a>>,
    /// The event as far as its form gives it, if the message is an event's.
    pub event: Option<&'o mut Event>,
    /// The event's sender.
    pub sender: Option<&'a str>,
    pub place: Place,
    pub stamp: Option<Stamp>,
}

fn non_empty(text: &str) -> Option<&str> {
    if text.is_empty() { None } else { Some(text) }
}

/// Whether a message names the pod of its event more fully than the event's form does.
fn is_fuller(named: &Mention, known: &ObjectRef) -> bool {
    match known.name.as_deref() {
        None => named.name.is_some(),
        name => name == named.name && known.namespace.is_none(),
    }
}

impl<'a> Sighting<'a, '_> {
    /// A capture or, failing that, a field of the log line.
    pub fn get(&self, name: &str) -> Option<&'a str> {
        let captured = self.captures.get(name);
        non_empty(captured.or_else(|| self.entry?.field(name))?.trim())
    }

    pub fn first_of(&self, names: &[&str]) -> Option<&'a str> {
        names.iter().find_map(|name| self.get(name))
    }

    /// A capture or field that is a name, less the quotes and punctuation around it.
    pub fn word(&self, names: &[&str]) -> Option<&'a str> {
        const PUNCTUATION: [char; 10] = ['"', '\'', '[', ']', '(', ')', '.', ',', ':', ';'];
        non_empty(self.first_of(names)?.trim_matches(PUNCTUATION))
    }

    pub fn push(&mut self, fact: Fact) {
        self.observer.push(self.place, self.stamp, fact);
    }

    pub fn process(&mut self, sign: Process) {
        self.push(Fact::Process(sign));
    }

    pub fn starts(&mut self) {
        let banner = self.observer.name(self.pattern);
        self.process(Process::Starts(banner));
    }

    pub fn last_words(&mut self) {
        let message = self.observer.name(self.text);
        self.process(Process::Crashes {
            kind: CrashKind::LastWords,
            message,
        });
    }

    /// A lock from `namespace/name`, or from a bare name.
    pub fn lock(&mut self, full_name: &str) -> LockRef {
        let (namespace, name) = crate::k8s::names::split_namespace(full_name);
        LockRef {
            namespace: self.observer.maybe_name(namespace),
            name: self.observer.name(name),
            stored_in: None,
        }
    }

    /// A step in an election for a lease in the API server.
    pub fn lead(&mut self, lock: Option<LockRef>, identity: Option<&str>, step: LeadStep) {
        self.lead_of(Elector::Kubernetes, lock, identity, step);
    }

    pub fn lead_of(
        &mut self,
        elector: Elector,
        lock: Option<LockRef>,
        identity: Option<&str>,
        step: LeadStep,
    ) {
        let identity = self.observer.maybe_name(identity).map(HolderIdentity::new);
        self.push(Fact::Lead(Box::new(Lead {
            elector,
            lock,
            identity,
            step,
        })));
    }

    /// The pod that the message or its fields name, as far as they do.
    pub fn named_pod(&self) -> Mention<'a> {
        let mut pod = match self.get("pod") {
            Some(pod) => Mention::kubelet_pod(pod),
            None => Mention::new(Kind::Pod, None, None),
        };
        pod.uid = pod.uid.or(self.word(&["podUID", "podID"]));
        pod
    }

    /// Says what happened to the event's object or, in a log, to the pod that the line names.
    pub fn happened(&mut self, kind: EventKind) {
        self.happened_with(kind, |_, _| {});
    }

    pub fn happened_with(
        &mut self,
        kind: EventKind,
        amend: impl FnOnce(&mut Event, &mut Observer),
    ) {
        let pod = self.named_pod();
        match self.event.take() {
            Some(event) => {
                if is_fuller(&pod, &event.object) {
                    event.object = self.observer.object(pod);
                }
                event.kind = kind;
                self.add_details(event);
                amend(event, self.observer);
                self.event = Some(event);
            }
            None => {
                let pod = self.observer.object(pod);
                let mut event = self.observer.new_event(kind, pod, None, self.text);
                let occurrence = stamp_number(self.stamp).unwrap_or(self.place.line.into());
                event.tally.key = key_of(&[self.text], occurrence);
                self.add_details(&mut event);
                amend(&mut event, self.observer);
                self.push(Fact::Event(Box::new(event)));
            }
        }
    }

    /// Adds the container and the node that the message or its fields name.
    fn add_details(&mut self, event: &mut Event) {
        if event.container.is_none() {
            let container = self.word(&["container", "containerName"]);
            event.container = self.observer.maybe_name(container);
        }
        if let Some(node) = self.word(&["node"]).or_else(|| self.journal_host()) {
            event.node = Some(self.observer.name(node));
        }
        // `containerd://fa5a`
        let id = self.word(&["containerID"]);
        let id = id.and_then(|id| id.rsplit('/').next());
        event.container_id = self.observer.maybe_name(id);
    }

    fn journal_host(&self) -> Option<&'a str> {
        self.entry?.node.as_deref()
    }

    /// The node that the message is about: the one that it names, the event's, or the journal's.
    pub fn node(&mut self) -> Arc<ObjectRef> {
        let event = self.event.as_deref();
        let of_event = event.and_then(|event| event.object.name.clone());
        let name = self.word(&["node"]).or(of_event.as_deref());
        let name = name.or_else(|| self.journal_host());
        self.observer.object(Mention::new(Kind::Node, None, name))
    }

    pub fn happened_to_node(&mut self, kind: EventKind) {
        let node = self.node();
        self.happened_with(kind, |event, _| event.object = node);
    }

    pub fn node_changed(&mut self, change: NodeChange) {
        self.happened_to_node(EventKind::NodeChange(change));
    }

    /// A condition took this status now. A repeated event gives its first and its last time.
    pub fn transition(
        &mut self,
        object: Arc<ObjectRef>,
        type_name: &str,
        status: Status,
        amend: impl FnOnce(&mut ConditionSighting, &mut Observer),
    ) {
        let mut sighting = self
            .observer
            .new_condition(object, type_name, status, Onset::Now);
        amend(&mut sighting, self.observer);
        if let Some(event) = self.event.as_deref_mut() {
            event.kind = EventKind::Routine;
            sighting.repeats = event.tally.count;
            if event.first.is_some() && event.first != self.stamp {
                let first = Fact::Condition(Box::new(sighting.clone()));
                self.observer.push(self.place, event.first, first);
            }
        }
        self.push(Fact::Condition(Box::new(sighting)));
    }

    pub fn status(&self, names: &[&str]) -> Option<Status> {
        self.word(names).and_then(status_of)
    }
}
