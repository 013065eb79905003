//! One row of the report, and how it looks and reads wherever it is shown.

use serde::{Deserialize, Serialize};

use super::time::spell_length;
use crate::k8s::{HolderIdentity, Kind, Phase, PodStatus, Reason};
use crate::model::{
    EndedBy, Evidence, Health, LockTroubleKind, MarkKind, Name, Role, Span, counted,
};
use crate::report::Tables;

/// A position in one of the report's tables. `Stop` and `BackOff` are parts of a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Fact {
    Leader(usize),
    LockTrouble(usize),
    Run(usize),
    Stop(usize),
    BackOff(usize),
    Probe(usize),
    Pod(usize),
    Condition(usize),
    Mark(usize),
}

/// What a colour says, least pressing first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) enum Tone {
    #[default]
    Calm,
    Good,
    Lead,
    Warn,
    Bad,
}

impl Tone {
    pub const ALL: [Self; 5] = [Self::Calm, Self::Good, Self::Lead, Self::Warn, Self::Bad];

    pub fn is_trouble(self) -> bool {
        self >= Self::Warn
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Shape {
    Block,
    /// A block that ended badly.
    Failed,
    /// A thin line: waiting for a lock, or backing off.
    Wait,
    /// Hatching over other bars: no leader, or two.
    Hazard,
    Event,
}

impl Fact {
    pub fn span(self, tables: &Tables) -> Span {
        match self {
            Self::Leader(row) => tables.leaders[row].span,
            Self::LockTrouble(row) => tables.lock_troubles[row].span,
            Self::Run(row) => tables.runs[row].span,
            Self::Stop(row) => Span {
                start: tables.runs[row].stop_requested,
                first_seen: None,
                ..tables.runs[row].span
            },
            Self::BackOff(row) => tables.runs[row].back_off.unwrap_or_default(),
            Self::Probe(row) => tables.probes[row].span,
            Self::Pod(_) => Span::default(),
            Self::Condition(row) => tables.conditions[row].span,
            Self::Mark(row) => tables.marks[row].span,
        }
    }

    pub fn evidence(self, tables: &Tables) -> &Evidence {
        match self {
            Self::Leader(row) => &tables.leaders[row].evidence,
            Self::LockTrouble(row) => &tables.lock_troubles[row].evidence,
            Self::Run(row) | Self::Stop(row) | Self::BackOff(row) => &tables.runs[row].evidence,
            Self::Probe(row) => &tables.probes[row].evidence,
            Self::Pod(row) => &tables.pods[row].evidence,
            Self::Condition(row) => &tables.conditions[row].evidence,
            Self::Mark(row) => &tables.marks[row].evidence,
        }
    }

    /// The position of the object that it is about. A lock is none.
    pub fn object(self, tables: &Tables) -> Option<usize> {
        // A log with no pod's name is listed under its own, and has no kind.
        let pod = |namespace: &Option<Name>, name: &str| {
            let find = |kind| tables.find_object(namespace.as_deref(), kind, name);
            find(Kind::Pod.name()).or_else(|| find(""))
        };
        match self {
            Self::Leader(_) | Self::LockTrouble(_) => None,
            Self::Run(row) | Self::Stop(row) | Self::BackOff(row) => {
                pod(&tables.runs[row].namespace, &tables.runs[row].owner)
            }
            Self::Probe(row) => pod(
                &tables.probes[row].namespace,
                tables.probes[row].pod.as_ref()?,
            ),
            Self::Pod(row) => pod(&tables.pods[row].namespace, &tables.pods[row].name),
            Self::Condition(row) => tables.object_of(&tables.conditions[row].object),
            Self::Mark(row) => tables.object_of(&tables.marks[row].object),
        }
    }

    /// Whether all of it is trouble, and not only its end, as with a run that crashed.
    pub fn is_trouble_throughout(self, tables: &Tables) -> bool {
        self.look(tables).1.is_trouble()
    }

    pub(super) fn look(self, tables: &Tables) -> (Shape, Tone) {
        match self {
            Self::Leader(row) => match &tables.leaders[row] {
                row if row.role == Role::Candidate => (
                    Shape::Wait,
                    if row.troubled { Tone::Warn } else { Tone::Calm },
                ),
                row if row.troubled && row.ended_by.is_some() => (Shape::Failed, Tone::Lead),
                row => (
                    Shape::Block,
                    if row.troubled { Tone::Bad } else { Tone::Lead },
                ),
            },
            Self::LockTrouble(_) => (Shape::Hazard, Tone::Bad),
            Self::Run(row) => (
                if tables.runs[row].failed {
                    Shape::Failed
                } else {
                    Shape::Block
                },
                Tone::Calm,
            ),
            Self::Stop(row) => (
                if tables.runs[row].failed {
                    Shape::Failed
                } else {
                    Shape::Block
                },
                Tone::Warn,
            ),
            Self::BackOff(_) => (Shape::Wait, Tone::Warn),
            Self::Probe(_) => (Shape::Event, Tone::Warn),
            Self::Pod(row) => (Shape::Block, status_tone(tables.pods[row].status.as_ref())),
            Self::Condition(row) => match tables.conditions[row].health {
                Health::Good => (Shape::Block, Tone::Good),
                Health::Neutral => (Shape::Block, Tone::Calm),
                Health::Bad => (Shape::Block, Tone::Bad),
            },
            Self::Mark(row) if tables.marks[row].kind == MarkKind::Normal => {
                (Shape::Event, Tone::Calm)
            }
            Self::Mark(_) => (Shape::Event, Tone::Warn),
        }
    }

    /// The tone that stands for the fact where there is no room for its shape.
    pub fn tone(self, tables: &Tables) -> Tone {
        match self.look(tables) {
            (Shape::Failed, _) => Tone::Bad,
            (_, tone) => tone,
        }
    }

    pub fn is_event(self) -> bool {
        matches!(self, Self::Mark(_) | Self::Probe(_))
    }

    /// The number that a ranked bar shows for a fact with no times.
    pub(super) fn tally(self, tables: &Tables) -> u64 {
        match self {
            Self::Probe(row) => tables.probes[row].failures,
            Self::Pod(row) => tables.pods[row].restarts.unwrap_or(0).into(),
            _ => 0,
        }
    }

    /// What it is, in a few words.
    pub fn what(self, tables: &Tables) -> String {
        match self {
            Self::Leader(row) => match &tables.leaders[row] {
                row if row.role == Role::Leader => format!("{} leads", row.identity),
                row => format!("{} waits", row.identity),
            },
            Self::LockTrouble(row) if tables.lock_troubles[row].kind == LockTroubleKind::Gap => {
                "no leader".to_owned()
            }
            Self::LockTrouble(_) => "two leaders".to_owned(),
            Self::Run(row) => tables.runs[row]
                .ending
                .as_ref()
                .map_or("run".to_owned(), |ending| format!("run, {ending}")),
            Self::Stop(_) => "stopping".to_owned(),
            Self::BackOff(_) => "back-off".to_owned(),
            Self::Probe(row) => {
                let probe = &tables.probes[row];
                let kind = probe.kind.as_str();
                counted(
                    probe.failures,
                    &format!("{kind} failure"),
                    &format!("{kind} failures"),
                )
            }
            Self::Pod(row) => {
                let restarts = Some(self.tally(tables))
                    .filter(|&count| count > 0)
                    .map(|count| counted(count, "restart", "restarts"));
                let status = tables.pods[row].status.as_ref().map(PodStatus::to_string);
                let what = joined([status.as_deref(), restarts.as_deref()]);
                if what.is_empty() {
                    "pod".to_owned()
                } else {
                    what
                }
            }
            Self::Condition(row) => {
                let condition = &tables.conditions[row];
                format!("{}={}", condition.type_name, condition.status.as_str())
            }
            Self::Mark(row) => match &tables.marks[row] {
                mark if mark.count > 1 => format!("{} ×{}", mark.reason, mark.count),
                mark => mark.reason.to_string(),
            },
        }
    }

    /// Why it began or ended. May be empty.
    pub fn why(self, tables: &Tables) -> String {
        match self {
            Self::Leader(row) => {
                let leader = &tables.leaders[row];
                joined([
                    leader.remark.as_deref(),
                    leader.ended_by.map(EndedBy::as_str),
                ])
            }
            Self::Run(row) | Self::Stop(row) => {
                let run = &tables.runs[row];
                let code = run.exit_code.map(|code| format!("exit code {code}"));
                joined([
                    run.reason.as_ref().map(Reason::as_str),
                    code.as_deref(),
                    run.inferred.then_some("inferred, not from a status"),
                ])
            }
            Self::Pod(row) => tables.pods[row]
                .node
                .as_ref()
                .map(|node| format!("on {node}"))
                .unwrap_or_default(),
            Self::Condition(row) => joined([
                tables.conditions[row].reason.as_ref().map(Reason::as_str),
                tables.conditions[row].message.as_deref(),
            ]),
            Self::Mark(row) => tables.marks[row].message.to_string(),
            Self::LockTrouble(_) | Self::BackOff(_) | Self::Probe(_) => String::new(),
        }
    }

    /// As [`Self::captions`], for a lock's own lane. There a leader is told by its identity.
    pub(super) fn captions_on_lock(self, tables: &Tables) -> Vec<String> {
        let Self::Leader(row) = self else {
            return self.captions(tables);
        };
        let leader = &tables.leaders[row];
        let name = HolderIdentity::host_in(&leader.identity);
        let mut captions = vec![
            joined([Some(name), leader.remark.as_deref()]),
            name.to_owned(),
        ];
        if let Some((dash, _)) = name.rmatch_indices('-').nth(1) {
            captions.push(format!("…{}", &name[dash + 1..]));
        }
        captions
    }

    /// Words for its bar, fullest first.
    pub(super) fn captions(self, tables: &Tables) -> Vec<String> {
        let length = spell_length(&self.span(tables));
        let lasting = |what: &str| {
            length
                .as_ref()
                .map_or(what.to_owned(), |length| format!("{what} {length}"))
        };
        let noted = |caption: &str, note: Option<&str>| joined([Some(caption), note]);
        match self {
            Self::Leader(row) => {
                let leader = &tables.leaders[row];
                let verb = match leader.role {
                    Role::Leader if leader.troubled && leader.ended_by.is_none() => {
                        "holds the lock"
                    }
                    Role::Leader => "leads",
                    Role::Candidate => "waits",
                };
                let ending = leader
                    .ended_by
                    .filter(|&by| by != EndedBy::Acquired)
                    .map(EndedBy::as_str);
                let note = leader.remark.as_deref().or(ending);
                vec![
                    noted(&lasting(verb), note),
                    note.map_or(lasting(verb), str::to_owned),
                    verb.to_owned(),
                ]
            }
            Self::Run(row) => match (&tables.runs[row].ending, &length) {
                _ if tables.runs[row].stop_requested.is_some() => {
                    let until_stop = spell_length(&Span {
                        end: tables.runs[row].stop_requested,
                        ..tables.runs[row].span
                    });
                    until_stop.map_or(vec!["ran".to_owned()], |length| {
                        vec![format!("ran {length}"), length]
                    })
                }
                (Some(ending), Some(length)) => {
                    vec![format!("{ending} after {length}"), ending.to_string()]
                }
                (Some(ending), None) => vec![ending.to_string()],
                (None, _) if tables.runs[row].span.end.is_some() => vec![lasting("ran")],
                (None, _) => vec![lasting("running"), "running".to_owned()],
            },
            Self::Stop(row) => {
                let ending = tables.runs[row].ending.as_deref();
                vec![
                    joined([ending, Some(&lasting("stopping"))]),
                    ending.unwrap_or("stopping").to_owned(),
                ]
            }
            Self::Condition(row) => {
                let condition = &tables.conditions[row];
                let status = lasting(condition.status.as_str());
                let shortest = match &length {
                    Some(length) if condition.health == Health::Bad => length.clone(),
                    _ => condition.status.as_str().to_owned(),
                };
                vec![
                    noted(&status, condition.reason.as_ref().map(Reason::as_str)),
                    status,
                    shortest,
                ]
            }
            Self::LockTrouble(_) | Self::BackOff(_) => {
                vec![lasting(&self.what(tables)), self.what(tables)]
            }
            Self::Probe(_) | Self::Pod(_) | Self::Mark(_) => vec![self.what(tables)],
        }
    }
}

/// Joins the parts that are there, leaving out one that repeats the one before.
pub(crate) fn joined<'a>(parts: impl IntoIterator<Item = Option<&'a str>>) -> String {
    let mut parts: Vec<_> = parts
        .into_iter()
        .flatten()
        .filter(|part| !part.is_empty())
        .collect();
    parts.dedup();
    parts.join(" · ")
}

fn status_tone(status: Option<&PodStatus>) -> Tone {
    match status {
        Some(PodStatus::Phase(Phase::Running)) => Tone::Good,
        None
        | Some(
            PodStatus::Phase(Phase::Pending | Phase::Succeeded)
            | PodStatus::Reason(
                Reason::Completed | Reason::ContainerCreating | Reason::PodInitializing,
            )
            | PodStatus::Initializing { .. }
            | PodStatus::Terminating,
        ) => Tone::Calm,
        Some(_) => Tone::Bad,
    }
}
