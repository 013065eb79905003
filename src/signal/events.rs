//! An event, in whatever form, becomes observations.

use super::messages::EVENTS;
use super::observer::{Mention, Observer, key_of, stamp_number};
use super::sighting::{Sighting, first_match};
use crate::k8s::names::is_name;
use crate::k8s::{Kind, Reason};
use crate::model::{Channel, Event, EventKind, Fact, ObjectRef, Place, Tally};
use crate::read::event::EventRecord;
use crate::read::simd;

/// A shorter pattern, such as `Pulling image`, could as well be the start of a sentence.
const SHORTEST_BARE_PATTERN: usize = 16;

/// What a reason means where the message is unknown, cut off or dropped.
fn kind_by_reason(reason: &Reason, has_message: bool) -> EventKind {
    match reason {
        Reason::Scheduled => EventKind::Scheduled,
        Reason::FailedScheduling | Reason::Unschedulable => EventKind::Unschedulable,
        Reason::FailedCreatePodSandBox => EventKind::SandboxFailed,
        Reason::SandboxChanged => EventKind::SandboxChanged,
        Reason::NetworkNotReady => EventKind::NetworkNotReady,
        Reason::FailedMount | Reason::FailedAttachVolume | Reason::FailedMapVolume => {
            EventKind::MountFailed
        }
        Reason::FailedPostStartHook => EventKind::StartFailed,
        Reason::Evicted | Reason::Preempted | Reason::Preempting => EventKind::Evicted,
        Reason::GracefulDelete | Reason::ForceDelete | Reason::Deleted => EventKind::Deleted,
        Reason::Killing => EventKind::Stopping,
        Reason::FailedKillPod => EventKind::StopFailed,
        Reason::ContainerStart => EventKind::Started,
        Reason::Started if !has_message => EventKind::Started,
        Reason::FailedCreate => EventKind::PodCreationFailed,
        Reason::BackoffLimitExceeded => EventKind::JobFailed,
        Reason::ProvisioningFailed | Reason::ExternalProvisioning | Reason::FailedBinding => {
            EventKind::ClaimUnbound
        }
        Reason::ProvisioningSucceeded => EventKind::ClaimProvisioned,
        _ => EventKind::Other,
    }
}

/// The one kind of object to which this can happen, if there is only one.
fn subject_kind(kind: EventKind) -> Option<Kind> {
    match kind {
        EventKind::JobFailed => Some(Kind::Job),
        EventKind::ClaimUnbound | EventKind::ClaimProvisioned => Some(Kind::PersistentVolumeClaim),
        _ if kind.is_about_pod() => Some(Kind::Pod),
        _ => None,
    }
}

/// Gives an event's object the kind that the event implies. An object that is known to be of another
/// kind takes the meaning away instead, since controllers copy their pods' messages to their own events.
fn reconcile_with_object(event: &mut Event) {
    let Some(implied) = subject_kind(event.kind) else {
        return;
    };
    match &event.object.kind {
        Some(kind) if *kind == implied => {}
        Some(_) => event.kind = EventKind::Other,
        None => {
            event.object = ObjectRef {
                kind: Some(implied),
                ..ObjectRef::clone(&event.object)
            }
            .into();
        }
    }
}

/// Prose can begin as a known message does, but it does not go on in the kubelet's punctuation.
fn is_whole_message(text: &str) -> bool {
    let is_machine_made = simd::holds(text, ": ")
        || text.contains('"')
        || simd::holds(text, " in pod ")
        || text.ends_with("be restarted")
        || text.ends_with("killed and re-created.")
        || text.trim_end_matches('.') == "Back-off restarting failed container";
    is_machine_made
        && first_match(&EVENTS, text)
            .is_some_and(|(known, _)| known.pattern.len() >= SHORTEST_BARE_PATTERN)
}

/// Whether the word after `Warning` is an event's reason, and not the first of a sentence.
fn is_reason(word: &str, message: &str) -> bool {
    let is_camel_case = word.starts_with(char::is_uppercase)
        && word.chars().all(|letter| letter.is_ascii_alphanumeric())
        && word.contains(char::is_lowercase)
        && word.chars().skip(1).any(char::is_uppercase);
    (is_camel_case || Reason::known(word).is_some()) && message.contains(' ')
}

/// `ledger-controller Odd page` gives `Odd page`.
fn without_sender(message: &str) -> &str {
    let Some((first_word, rest)) = message.split_once(' ') else {
        return message;
    };
    let is_sender = first_word == "kubelet" || first_word.contains('-') && is_name(first_word);
    if is_sender {
        rest.trim_start()
    } else {
        message
    }
}

impl Observer {
    /// `repeat` counts the earlier rows of the same table that say the same.
    pub fn event(&mut self, record: &EventRecord, repeat: u32) {
        let mention = Mention {
            kind: record.kind.map(|kind| match record.api_version {
                Some(version) => Kind::of_object(kind, Some(version)),
                None => Kind::printed(kind),
            }),
            namespace: record.namespace,
            name: record.name,
            uid: record.uid,
        };
        // The command above a log says nothing about the objects that its lines name.
        let object = match self.stream {
            Some(_) => self.object(mention),
            None => self.object_in_context(mention),
        };
        let reason = self.reason(Some(record.reason));
        let kind = match &reason {
            Some(reason) => kind_by_reason(reason, !record.message.is_empty()),
            None => EventKind::Other,
        };
        let mut event = self.new_event(kind, object, reason, record.message);
        event.container = self.maybe_name(record.container);
        if record.sender.is_none_or(|sender| sender == "kubelet") {
            event.node = self.maybe_name(record.host);
        }
        event.is_warning = record.is_warning;
        event.first = record.first;
        event.tally = self.tally(record, repeat);
        if let Some((known, captures)) = first_match(&EVENTS, record.message) {
            (known.meaning)(&mut Sighting {
                observer: self,
                pattern: known.pattern,
                text: record.message,
                captures,
                entry: None,
                event: Some(&mut event),
                sender: record.sender,
                place: record.place,
                stamp: record.last,
            });
        }
        reconcile_with_object(&mut event);
        self.push(record.place, record.last, Fact::Event(Box::new(event)));
    }

    fn tally(&self, record: &EventRecord, repeat: u32) -> Tally {
        // Forms differ in how they show a message's later lines.
        let first_line = record.message.lines().next().unwrap_or_default();
        let message = first_line.trim_end_matches(['.', ' ']);
        let time = stamp_number(record.last);
        let (channel, key) = if let Some(id) = record.id {
            (Channel::Named, key_of(&[id], 0))
        } else if record.count.is_some() {
            let container = record.container.unwrap_or_default();
            (Channel::Totals, key_of(&[message, container], 0))
        } else if self.stream.is_some() {
            let occurrence = time.unwrap_or(record.place.line.into());
            (Channel::Logged, key_of(&[message], occurrence))
        } else {
            let occurrence = time.unwrap_or(repeat.into());
            (Channel::Rows, key_of(&[message], occurrence))
        };
        Tally {
            channel,
            key,
            count: record.count.unwrap_or(1).max(1),
        }
    }

    /// Observes a line that is nothing but a known event's message, perhaps after its type or reason.
    /// Returns whether it was one.
    pub fn bare_event(&mut self, text: &str, place: Place) -> bool {
        let is_warning = text.starts_with("Warning ");
        let text = text.trim_start_matches("Warning ").trim_start();
        let mut record = EventRecord {
            message: text,
            is_warning,
            count: Some(1),
            place,
            ..EventRecord::default()
        };
        if !is_whole_message(text) {
            let Some((reason, message)) = text.split_once(' ') else {
                return false;
            };
            record.reason = reason.trim_end_matches(':');
            record.message = message.trim_start();
            let is_warning_row = is_warning && is_reason(record.reason, record.message);
            if is_warning_row && !is_whole_message(record.message) {
                record.message = without_sender(record.message);
            }
            let has_meaning = Reason::known(record.reason)
                .is_some_and(|reason| kind_by_reason(&reason, true) != EventKind::Other);
            let is_known = (is_warning || has_meaning) && is_whole_message(record.message);
            if !is_warning_row && !is_known {
                return false;
            }
        }
        self.event(&record, 0);
        true
    }
}
