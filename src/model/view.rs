//! What the user added to a case, and how they were looking at it.
//!
//! Everything is named by its content and not by its row number, so that it still points at the same thing
//! after the input has been analysed again, in whole or in part.

use serde::{Deserialize, Serialize};

use super::{Micros, Name};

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
    /// The range that the user measured on the axis. It also filters the lines.
    pub range: Option<Interval>,
    pub selection: Option<Target>,
    /// The IANA name of the zone that times are shown in. `None` is UTC.
    pub zone: Option<String>,
    /// The text of the lines' query box.
    pub query: String,
    /// Whether long empty gaps keep their true width.
    pub true_scale: bool,
}

/// Two instants, `from <= to`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Interval {
    pub from: Micros,
    pub to: Micros,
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
