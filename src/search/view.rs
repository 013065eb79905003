//! What the user asked to see.

use std::ops::Range;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::corpus::Origin;
use super::patterns::PatternFilter;
use super::within::LineScope;
use crate::model::{Block, Micros, SourceId};

/// Which lines are hits, and in what order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Filter {
    pub query: String,
    /// Both ends are inside.
    pub range: Option<(Micros, Micros)>,
    pub scope: Scope,
    pub within: Option<Arc<LineScope>>,
    pub patterns: Option<Arc<PatternFilter>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Scope {
    /// Every source, merged by time.
    #[default]
    Merged,
    /// One source in its own order.
    Source(SourceId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Purpose {
    /// Repeats are folded and very long entries clipped.
    Display,
    /// Every entry is whole.
    Export { keep_secrets: bool },
}

/// Lines that are shown in a way that the filter alone would not give.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Reveal {
    pub source: SourceId,
    pub lines: Range<u32>,
    pub why: Why,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Why {
    /// Shown whether they pass or not.
    Context,
    /// Their traces and repeats get a row for each line.
    Unfolded,
    /// Shown whether they pass or not, and never hidden in a trace.
    Cited,
    /// If the line has to be clipped, the part at this column is kept.
    Column(u32),
}

impl Filter {
    /// Whether it hides any line of its scope.
    pub fn narrows(&self) -> bool {
        self.range.is_some()
            || !self.query.trim().is_empty()
            || self.within.is_some()
            || self.patterns.is_some()
    }

    /// The range, unless every line of this source is known to lie in it.
    pub(super) fn range_for(&self, origin: &Origin) -> Option<(Micros, Micros)> {
        self.range.filter(|&range| !origin.is_undated_within(range))
    }

    /// `false` if the block's writer lies outside of `within`.
    pub(super) fn may_hold(&self, origin: &Origin, block: &Block) -> bool {
        let within = self.within.as_ref();
        within.is_none_or(|within| within.may_hold(origin, block))
    }
}

impl Scope {
    /// A pasted ticket reads best in its own order.
    pub fn default_for(sources: usize) -> Self {
        if sources == 1 {
            Self::Source(SourceId(0))
        } else {
            Self::Merged
        }
    }

    pub fn takes_in(self, source: SourceId) -> bool {
        self == Self::Merged || self == Self::Source(source)
    }
}

pub(super) fn overlap(a: &Range<u32>, b: &Range<u32>) -> bool {
    a.start < b.end && b.start < a.end
}
