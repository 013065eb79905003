//! What the user added to a case, and how they were looking at it.
//!
//! Everything is named by its content and not by its row number, so that it still points at the same thing
//! after the input has been analysed again, in whole or in part.

use serde::{Deserialize, Serialize};

use super::{Micros, Name, SECOND};

/// The moment of capture on the time axis, for ages with no anchor. It lies far beyond any date.
pub(crate) const CAPTURE: Micros = 1 << 60;

pub(crate) fn is_age(time: Micros) -> bool {
    time > CAPTURE / 2
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct View {
    pub title: String,
    pub notes: Vec<Note>,
    /// The part of the time axis on screen. `None` fits everything.
    pub zoom: Option<Interval>,
    /// The range that the user measured on the axis, or typed. With `scope`, it narrows every pane.
    pub range: Option<Interval>,
    pub scope: ViewScope,
    pub grouping: Grouping,
    pub selection: Option<Target>,
    /// The IANA name of the zone that times are shown in. `None` is UTC.
    pub zone: Option<String>,
    /// The text of the lines' query box.
    pub query: String,
    /// Whether long empty gaps keep their true width.
    pub true_scale: bool,
}

/// The names and the text that the panes are narrowed to. A thing is inside if it fits one name of each list that has any.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ViewScope {
    pub namespaces: Vec<String>,
    /// `shop/cart`, or only the name where the input shows no namespace.
    pub workloads: Vec<String>,
    pub nodes: Vec<String>,
    /// Matched anywhere in a name or a message, in any case.
    pub text: String,
}

impl ViewScope {
    pub fn has_names(&self) -> bool {
        !(self.namespaces.is_empty() && self.workloads.is_empty() && self.nodes.is_empty())
    }

    pub fn is_everything(&self) -> bool {
        !self.has_names() && self.text.is_empty()
    }
}

/// How the containers' lanes are grouped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Grouping {
    #[default]
    Workload,
    Node,
}

/// Two instants, `from <= to`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Interval {
    pub from: Micros,
    pub to: Micros,
}

impl Interval {
    /// A status gives whole seconds, so a run that finished at 10:00:04 may have logged at 10:00:04.9.
    pub fn with_whole_last_second(mut self) -> Self {
        if self.to % SECOND == 0 {
            self.to += SECOND - 1;
        }
        self
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Note {
    /// `None` for a note on the whole case.
    pub on: Option<Target>,
    pub text: String,
}

/// Something that can be selected or carry a note.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Target {
    /// The story that holds this finding.
    Story {
        rule: Name,
        subjects: Vec<Name>,
    },
    Finding {
        rule: Name,
        subjects: Vec<Name>,
    },
    /// A bar or mark of a timeline. `lane` reads as a label: `shop / checkout-77bb / app`.
    Stretch {
        lane: String,
        what: String,
        start: Option<Micros>,
    },
    Line {
        source: String,
        line: u32,
    },
}
