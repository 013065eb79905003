//! The rows of the three timelines.

use serde::{Deserialize, Serialize};

use super::{Evidence, Moment, Name, ObjectRef, Span};
use crate::k8s::{PodStatus, Reason};

/// Gives a fieldless enum its spelling in the report.
macro_rules! spelt {
    ($(#[$meta:meta])* $name:ident { $($(#[$variant_meta:meta])* $variant:ident = $text:literal),+ $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum $name { $($(#[$variant_meta])* $variant),+ }

        impl $name {
            /// As the report spells it.
            pub fn as_str(self) -> &'static str {
                match self { $(Self::$variant => $text),+ }
            }
        }
    };
}
pub(super) use spelt;

spelt!(Role { Leader = "leader", Candidate = "candidate" });
spelt!(EndedBy { Lost = "lost", Released = "released", Replaced = "replaced", Acquired = "acquired" });
spelt!(ProbeKind { Liveness = "liveness", Readiness = "readiness", Startup = "startup" });
spelt!(Status { True = "True", False = "False", Unknown = "Unknown" });
spelt!(
    /// What a status means for its kind and type of condition.
    Health { Good = "good", Neutral = "neutral", Bad = "bad" }
);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum LockTroubleKind {
    Gap,
    /// No longer than a hand-over takes. It is no fault, and counts only towards the total.
    BriefGap,
    Overlap,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) enum MarkKind {
    ProbeFailure,
    BackOff,
    Warning,
    Normal,
}

/// One identity holding, or waiting for, one lock.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Leader {
    pub lock: Option<Name>,
    /// The lock's name or, for an unnamed lock, its workload's. Equal for all rows of one lock.
    pub lock_label: Name,
    pub identity: Name,
    pub pod: Option<Name>,
    pub role: Role,
    pub span: Span,
    pub ended_by: Option<EndedBy>,
    /// A few words for the drawing: `evicted`, `lock unreachable`, `term 5`.
    pub remark: Option<Name>,
    /// Whether the remark, or the way that the stretch ended, is a fault.
    pub troubled: bool,
    pub evidence: Evidence,
}

/// A stretch in which a lock had no leader, or two.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LockTrouble {
    pub lock_label: Name,
    pub kind: LockTroubleKind,
    pub span: Span,
    pub evidence: Evidence,
}

/// A pod, as last seen.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pod {
    pub namespace: Option<Name>,
    pub name: Name,
    pub node: Option<Name>,
    pub workload: Name,
    pub status: Option<PodStatus>,
    /// May exceed the runs that were seen.
    pub restarts: Option<u32>,
    pub evidence: Evidence,
}

/// One life of a container or process.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Run {
    pub namespace: Option<Name>,
    pub pod: Option<Name>,
    pub container: Option<Name>,
    /// The pod's name or, failing that, the unit's or the log's. With `container`, it names the lane.
    pub owner: Name,
    pub span: Span,
    pub exit_code: Option<i32>,
    /// The kubelet's word: `OOMKilled`, `Error`, `Completed`.
    pub reason: Option<Reason>,
    /// How it ended, for the drawing: `OOMKilled`, `exit 1`, `SIGTERM`, `panic`.
    pub ending: Option<Name>,
    /// Whether it ended badly.
    pub failed: bool,
    /// When it was told to stop, where that is shown.
    pub stop_requested: Option<Moment>,
    /// The wait between its end and the next run. Open if the container is still in back-off.
    pub back_off: Option<Span>,
    /// Whether it is known only from log lines or events, and not from a status.
    pub inferred: bool,
    pub evidence: Evidence,
}

/// One kind of probe failing on one pod.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Probe {
    pub namespace: Option<Name>,
    pub pod: Option<Name>,
    pub container: Option<Name>,
    pub kind: ProbeKind,
    /// A lower bound.
    pub failures: u64,
    pub span: Span,
    pub evidence: Evidence,
}

/// One condition at one status. The rows of one object and type follow each other in time order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Condition {
    pub object: ObjectRef,
    pub type_name: Name,
    pub status: Status,
    pub health: Health,
    pub reason: Option<Reason>,
    pub message: Option<Name>,
    pub span: Span,
    pub evidence: Evidence,
}

/// An event on an object's lane. A repeated event is one mark: a range with a count.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Mark {
    pub object: ObjectRef,
    pub container: Option<Name>,
    pub kind: MarkKind,
    pub reason: Name,
    pub message: Name,
    pub count: u64,
    pub span: Span,
    pub evidence: Evidence,
    /// Where its events have different messages, one mark for each message.
    pub parts: Vec<Mark>,
}
