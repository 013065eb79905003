//! The report's rows, sorted into a tree of lanes.

mod conditions;
mod leaders;
mod restarts;
mod tree;

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::axis::{Axis, Gaps};
use super::fact::{Fact, Shape, Tone};
use super::track::{Bar, Track};
pub(crate) use crate::model::Grouping;
use crate::model::{Interval, Micros, Name, Target};
use crate::report::{Rewrite, Tables};
pub(crate) use conditions::spell_object;
use tree::{Blame, Node};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Timeline {
    #[default]
    Leader,
    Restarts,
    Conditions,
}

impl Timeline {
    pub const ALL: [Self; 3] = [Self::Leader, Self::Restarts, Self::Conditions];

    pub fn name(self) -> &'static str {
        match self {
            Self::Leader => "Leader",
            Self::Restarts => "Restarts",
            Self::Conditions => "Conditions",
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum LaneKind {
    /// The heading of a timeline.
    Section,
    Group,
    /// Who held a lock, drawn again from the lanes below it.
    Lock,
    /// A ranked bar, for counts with no times.
    Tally,
    #[default]
    Plain,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Lane {
    pub(super) kind: LaneKind,
    pub timeline: Timeline,
    pub(super) depth: usize,
    /// Its descendants are the lanes after it and before this one.
    pub end: usize,
    pub(super) starts_open: bool,
    /// Its name in full, which is the same in every grouping.
    pub key: String,
    pub(super) label: String,
    pub detail: String,
    /// The names by which a finding can be about it.
    pub(super) subjects: Vec<Name>,
    pub(super) tone: Tone,
    /// Restarts that the pod counts but that the input does not show.
    pub(super) unseen: u64,
    pub(super) bars: Track,
    pub(super) events: Track,
    pub(super) untimed: Vec<Fact>,
}

impl Lane {
    /// Adds facts to the tracks that they belong on.
    fn add(&mut self, facts: impl IntoIterator<Item = Fact>, tables: &Tables) {
        let (mut bars, mut events) = (self.bars.bars().to_vec(), self.events.bars().to_vec());
        for fact in facts {
            self.tone = self.tone.max(fact.tone(tables));
            match Bar::of(fact, tables) {
                Some(bar) if bar.shape == Shape::Event => events.push(bar),
                Some(bar) => bars.push(bar),
                None => self.untimed.push(fact),
            }
        }
        (self.bars, self.events) = (Track::new(bars), Track::new(events));
    }

    pub(super) fn timed(&self) -> impl Iterator<Item = &Bar> {
        self.bars.bars().iter().chain(self.events.bars())
    }

    pub fn is_in_trouble(&self) -> bool {
        self.tone.is_trouble()
    }

    /// Whether it has a line below its bars, for events and for the words about trouble too narrow to hold them.
    pub(super) fn has_two_lines(&self) -> bool {
        let is_packed = self.kind == LaneKind::Lock || self.timeline == Timeline::Conditions;
        let has_more = !self.events.bars().is_empty()
            || (is_packed && self.is_in_trouble() && self.bars.bars().len() > 2);
        has_more && !self.bars.bars().is_empty()
    }

    pub(super) fn has_times(&self) -> bool {
        self.timed().next().is_some()
    }

    pub fn facts(&self) -> impl Iterator<Item = Fact> {
        self.timed()
            .map(|bar| bar.fact)
            .chain(self.untimed.iter().copied())
    }

    pub(super) fn tally(&self, tables: &Tables) -> u64 {
        self.untimed.iter().map(|fact| fact.tally(tables)).sum()
    }
}

/// A fact on a lane.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Spot {
    pub lane: usize,
    pub fact: Fact,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Chart {
    pub tables: Rc<Tables>,
    /// Each lane comes before its descendants. A timeline with nothing in it has no lanes.
    pub lanes: Vec<Lane>,
    pub(super) greatest_tally: u64,
}

pub(crate) fn lanes_of(tables: &Tables, grouping: Grouping) -> Vec<Lane> {
    let blame = Blame::new(tables);
    // Each timeline takes the marks on its own objects, and the last takes what is left.
    let mut marks: Vec<usize> = (0..tables.marks.len()).collect();
    let trees = [
        leaders::build(tables, &blame, &mut marks),
        restarts::build(tables, &blame, &mut marks, grouping),
        conditions::build(tables, &blame, &marks),
    ];
    let mut lanes = Vec::new();
    for (timeline, children) in Timeline::ALL
        .into_iter()
        .zip(trees)
        .filter(|(_, tree)| !tree.is_empty())
    {
        Node::group(LaneKind::Section, timeline.name(), children).flatten(timeline, 0, &mut lanes);
    }
    lanes
}

/// An axis for all in `lanes` that has a time, and for `more_times`.
pub(crate) fn axis_of(lanes: &[Lane], more_times: &[Micros], gaps: Gaps) -> Option<Axis> {
    let bars = || lanes.iter().flat_map(Lane::timed);
    let times = bars()
        .flat_map(|bar| [bar.from, bar.to])
        .chain(more_times.iter().copied());
    let troubles = bars()
        .filter(|bar| bar.tone.is_trouble())
        .map(|bar| Interval {
            from: bar.from,
            to: bar.to,
        });
    Axis::new(times, &troubles.collect::<Vec<_>>(), gaps)
}

impl Chart {
    pub fn new(tables: Rc<Tables>, grouping: Grouping) -> Self {
        Self::with_lanes(lanes_of(&tables, grouping), tables)
    }

    pub fn with_lanes(lanes: Vec<Lane>, tables: Rc<Tables>) -> Self {
        let tallies = lanes
            .iter()
            .filter(|lane| lane.kind == LaneKind::Tally)
            .map(|lane| lane.tally(&tables));
        Self {
            greatest_tally: tallies.max().unwrap_or(0),
            tables,
            lanes,
        }
    }

    /// Visits every text that may be drawn and may come from the input, in the same order each time.
    pub fn rewrite_texts(&mut self, rewrite: Rewrite) {
        Rc::make_mut(&mut self.tables).rewrite_texts(rewrite);
        for lane in &mut self.lanes {
            for text in [&mut lane.label, &mut lane.detail] {
                if let Some(rewritten) = rewrite(text) {
                    *text = rewritten;
                }
            }
        }
    }

    pub fn axis(&self, more_times: &[Micros], gaps: Gaps) -> Option<Axis> {
        axis_of(&self.lanes, more_times, gaps)
    }

    pub fn has(&self, timeline: Timeline) -> bool {
        self.lanes.iter().any(|lane| lane.timeline == timeline)
    }

    pub fn has_children(&self, lane: usize) -> bool {
        self.lanes[lane].end > lane + 1
    }

    /// Every fact once: a leader is on its identity's lane, and not also on its lock's.
    pub fn spots(&self) -> impl Iterator<Item = Spot> {
        self.lanes.iter().enumerate().flat_map(|(index, lane)| {
            let own = move |fact: &Fact| {
                !(lane.kind == LaneKind::Lock && matches!(fact, Fact::Leader(_)))
            };
            lane.facts()
                .filter(own)
                .map(move |fact| Spot { lane: index, fact })
        })
    }

    /// For each lane, whether it is about one of `subjects`.
    pub fn lanes_about<'a>(&self, subjects: impl IntoIterator<Item = &'a Name>) -> Vec<bool> {
        let subjects: rustc_hash::FxHashSet<_> = subjects.into_iter().collect();
        self.lanes
            .iter()
            .map(|lane| lane.subjects.iter().any(|name| subjects.contains(name)))
            .collect()
    }

    pub fn target(&self, spot: Spot) -> Target {
        let (what, start) = (spot.fact.what(&self.tables), self.start(spot.fact));
        Target::Stretch {
            lane: self.lanes[spot.lane].key.clone(),
            what,
            start,
        }
    }

    /// The reverse of [`Self::target`].
    pub fn find(&self, target: &Target) -> Option<Spot> {
        let Target::Stretch {
            lane: key,
            what,
            start,
        } = target
        else {
            return None;
        };
        self.lanes
            .iter()
            .enumerate()
            .filter(|(_, lane)| lane.key == *key)
            .find_map(|(index, lane)| {
                let fact = lane
                    .facts()
                    .find(|&fact| self.start(fact) == *start && fact.what(&self.tables) == *what)?;
                Some(Spot { lane: index, fact })
            })
    }

    /// Whether two facts of one lane have the same target.
    pub fn are_twins(&self, a: Fact, b: Fact) -> bool {
        self.start(a) == self.start(b) && a.what(&self.tables) == b.what(&self.tables)
    }

    fn start(&self, fact: Fact) -> Option<Micros> {
        super::time::extent(&fact.span(&self.tables), self.tables.age_origin)
            .map(|extent| extent.from)
    }
}

#[cfg(test)]
mod tests;
