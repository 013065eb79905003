//! What no rule explains. No finding is not a clean bill of health.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use crate::k8s::{PodStatus, Reason};
use crate::knowledge::Knowledge;
use crate::model::{
    Citation, Event, EventKind, Evidence, Leftover, LeftoverCause, Name, Place, SourceId,
};
use crate::rules::Symptoms;
use crate::rules::wording::quoted;
use crate::scan::{AlikeMessages, ErrorCount, Scanned, group_alike, masked};
use crate::timeline::{PodHistory, Seen, Timelines, evidence_of, total_count};

const MOST_WARNING_EVENTS: usize = 50;
const MOST_LOGGED_ERRORS: usize = 20;
/// These have a limit of their own, so that they crowd out no error.
const MOST_LOGGED_WARNINGS: usize = 10;
const MOST_SUBJECTS: usize = 20;

/// One real message of a group, in which its cause is looked up.
enum Sample<'a> {
    Message(&'a str),
    LogLine(&'a ErrorCount),
    /// The message is kubewake's own.
    None,
}

/// Alike messages with one reason.
struct Group<'a> {
    reason: Option<Name>,
    messages: AlikeMessages,
    sample: Sample<'a>,
    subjects: Vec<Name>,
    count: u64,
    evidence: Evidence,
}

impl Group<'_> {
    fn merge(&mut self, other: Self) {
        self.messages.merge(&other.messages);
        self.count += other.count;
        self.evidence.append(&other.evidence);
        for subject in other.subjects {
            if self.subjects.len() < MOST_SUBJECTS && !self.subjects.contains(&subject) {
                self.subjects.push(subject);
            }
        }
    }

    fn into_leftover(self, knowledge: &Knowledge) -> Leftover {
        let mut message = self.messages.to_string();
        let cause = match self.sample {
            Sample::Message(sample) => cause_of(sample, knowledge),
            Sample::LogLine(error) => {
                // A log line was counted as it stands, with its escapes.
                message = message.replace("\\\"", "\"").replace("\\\\", "");
                cause_of(&error.sample_message(), knowledge)
            }
            Sample::None => None,
        };
        Leftover {
            reason: self.reason,
            message: quoted(&message),
            cause,
            subjects: self.subjects,
            count: self.count,
            evidence: self.evidence,
        }
    }
}

fn cause_of(message: &str, knowledge: &Knowledge) -> Option<LeftoverCause> {
    let found = knowledge.find(message, None)?;
    let cause = knowledge.cause(found.cause);
    Some(LeftoverCause {
        id: cause.id.as_str().into(),
        title: cause.title.fill(&|name| found.capture(name)),
        is_harmless: cause.is_harmless,
        file: cause.file.as_deref().map(Into::into),
    })
}

/// By reason, and by the key of their messages.
#[derive(Default)]
struct Groups<'a>(BTreeMap<(Option<Name>, Vec<u8>), Group<'a>>);

impl<'a> Groups<'a> {
    fn add(&mut self, group: Group<'a>) {
        let key = (group.reason.clone(), group.messages.key().to_vec());
        match self.0.entry(key) {
            Entry::Occupied(mut known) => known.get_mut().merge(group),
            Entry::Vacant(vacancy) => {
                vacancy.insert(group);
            }
        }
    }

    /// The events of one object. Alike ones are counted together, since two forms can show the same event.
    fn add_events(
        &mut self,
        subject: Option<&Name>,
        events: impl Iterator<Item = &'a Seen<'a, Event>>,
    ) {
        let mut by_reason: BTreeMap<&str, Vec<Seen<Event>>> = BTreeMap::new();
        for event in events {
            let reason = event.fact.reason.as_ref().map_or("Warning", Reason::as_str);
            by_reason.entry(reason).or_default().push(*event);
        }
        let alike = by_reason.into_iter().flat_map(|(reason, events)| {
            let groups = group_alike(events, |event| &event.fact.message);
            groups.into_iter().map(move |events| (reason, events))
        });
        for (reason, events) in alike {
            let sample = &events[0].fact.message;
            let others = events[1..].iter().map(|event| &*event.fact.message);
            let messages = AlikeMessages::of_all(sample, others);
            self.add(Group {
                reason: Some(reason.into()),
                messages,
                sample: Sample::Message(sample),
                subjects: subject.into_iter().cloned().collect(),
                count: total_count(&events),
                evidence: evidence_of(&events),
            });
        }
    }

    fn commonest(self, most: usize, knowledge: &Knowledge) -> Vec<Leftover> {
        let mut groups: Vec<_> = self.0.into_values().collect();
        groups.sort_by_key(|group| Reverse(group.count));
        let commonest = groups.into_iter().take(most);
        commonest
            .map(|group| group.into_leftover(knowledge))
            .collect()
    }
}

/// A status that is not well, where nothing says why.
fn unexplained_status(pod: &PodHistory) -> Option<&'static str> {
    let status = pod.status()?;
    if *status == PodStatus::RUNNING && pod.is_ready() == Some(false) {
        Some("The pod runs and is not ready")
    } else if *status == PodStatus::RUNNING && pod.has_restarted() {
        Some("The pod runs again after a restart, and nothing here says why it stopped")
    } else if status.is_well() || *status == PodStatus::Terminating {
        None
    } else {
        Some("Nothing here says why the pod has this status")
    }
}

pub(super) fn other_warnings(timelines: &Timelines, symptoms: &Symptoms) -> Vec<Leftover> {
    let mut groups = Groups::default();
    for (id, object) in timelines.cluster.objects() {
        let is_explained = symptoms.explains(id);
        let is_quoted = |event: &Seen<Event>| {
            let mut clues = symptoms
                .of(id)
                .filter_map(|symptom| Some(&symptom.explanation.as_ref()?.clue));
            clues.any(|clue| masked(&clue.text) == masked(&event.message))
        };
        let is_left = |event: &&Seen<Event>| {
            use EventKind::*;
            match event.kind {
                Other | NodeChange(_) => event.is_warning && !is_quoted(event),
                ProbeFailed(_) | ProbeErrored(_) => {
                    !is_explained && !symptoms.is_in_probe_storm(id)
                }
                ClaimUnbound => event.is_warning && !is_explained,
                MountFailed | NetworkNotReady | StartFailed | PullFailed | SandboxFailed
                | Unschedulable | StopFailed | PodCreationFailed => !is_explained,
                _ => false,
            }
        };
        groups.add_events(
            object.name(),
            timelines.events_of(id).iter().filter(is_left),
        );
        if !is_explained
            && let Some(pod) = timelines.pods.get(id)
            && let Some(message) = unexplained_status(pod)
        {
            groups.add(Group {
                reason: pod.status().map(|status| status.to_string().into()),
                messages: AlikeMessages::of(message),
                sample: Sample::None,
                subjects: pod.name().into_iter().cloned().collect(),
                count: 1,
                evidence: pod.row.evidence.clone(),
            });
        }
    }
    groups.commonest(MOST_WARNING_EVENTS, timelines.knowledge)
}

/// The commonest errors in the logs, and after them the commonest warnings.
pub(crate) fn common_errors(
    sources: &[(SourceId, &Scanned)],
    knowledge: &Knowledge,
) -> Vec<Leftover> {
    let mut errors = Groups::default();
    let mut warnings = Groups::default();
    for &(source, scanned) in sources {
        let cite = |line| Citation {
            source,
            place: Place::line(line),
        };
        for error in &scanned.errors {
            let mut group = Group {
                reason: None,
                messages: error.messages.clone(),
                sample: Sample::LogLine(error),
                subjects: Vec::new(),
                count: error.count,
                evidence: Evidence::from_iter([error.first_line, error.last_line].map(cite)),
            };
            if error.is_warning {
                group.reason = Some("Warning".into());
                warnings.add(group);
            } else {
                errors.add(group);
            }
        }
    }
    let mut leftovers = errors.commonest(MOST_LOGGED_ERRORS, knowledge);
    leftovers.extend(warnings.commonest(MOST_LOGGED_WARNINGS, knowledge));
    leftovers
}
