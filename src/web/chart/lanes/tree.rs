//! Puts lanes in order: trouble first, alike lanes grouped, healthy ones folded away.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::super::fact::{Fact, Tone};
use super::{Lane, LaneKind, Timeline};
use crate::model::{Name, Severity, grouped};
use crate::report::Tables;

/// Healthy lanes stay in view if they are no more than this, beside trouble and by themselves.
const HEALTHY_SHOWN_BESIDE_TROUBLE: usize = 2;
const HEALTHY_SHOWN_ALONE: usize = 12;

/// For each name, the first finding that faults it.
pub(super) struct Blame<'a>(FxHashMap<&'a str, (usize, Tone)>);

impl<'a> Blame<'a> {
    pub fn new(tables: &'a Tables) -> Self {
        let mut blame = FxHashMap::default();
        let in_story_order = tables.stories.iter().flat_map(|story| &story.findings);
        for (rank, finding) in in_story_order
            .filter_map(|&row| tables.findings.get(row))
            .enumerate()
        {
            let tone = match finding.severity {
                Severity::Error => Tone::Bad,
                Severity::Warning => Tone::Warn,
                Severity::Info => continue,
            };
            for subject in &finding.subjects {
                blame.entry(&**subject).or_insert((rank, tone));
            }
        }
        Self(blame)
    }

    fn of(&self, subjects: &[Name]) -> (usize, Tone) {
        let first = subjects.iter().filter_map(|name| self.0.get(&**name)).min();
        first.copied().unwrap_or((usize::MAX, Tone::Calm))
    }
}

pub(super) struct Node {
    pub lane: Lane,
    pub children: Vec<Node>,
    /// The place of its first finding, so that lanes come in the order of the findings beside them.
    rank: usize,
    /// Whether one of its own bars is bad.
    has_failure: bool,
}

impl Node {
    /// A lane whose tone comes from its own facts alone.
    pub fn new(lane: Lane, blame: &Blame) -> Self {
        let has_failure = lane.timed().any(|bar| bar.urgency() == Tone::Bad);
        Self {
            rank: blame.of(&lane.subjects).0,
            has_failure,
            lane,
            children: Vec::new(),
        }
    }

    /// A lane that is also in trouble if a finding faults it.
    pub fn blamed(mut lane: Lane, blame: &Blame) -> Self {
        lane.tone = lane.tone.max(blame.of(&lane.subjects).1);
        Self::new(lane, blame)
    }

    pub fn group(kind: LaneKind, label: &str, children: Vec<Self>) -> Self {
        let tone = children
            .iter()
            .map(|child| child.lane.tone)
            .max()
            .unwrap_or_default();
        let rank = children
            .iter()
            .map(|child| child.rank)
            .min()
            .unwrap_or(usize::MAX);
        let lane = Lane {
            kind,
            key: label.into(),
            label: label.into(),
            tone,
            starts_open: true,
            ..Lane::default()
        };
        Self {
            lane,
            has_failure: children.iter().any(|child| child.has_failure),
            children,
            rank,
        }
    }

    pub fn flatten(self, timeline: Timeline, depth: usize, lanes: &mut Vec<Lane>) {
        let index = lanes.len();
        lanes.push(Lane {
            timeline,
            depth,
            ..self.lane
        });
        self.children
            .into_iter()
            .for_each(|child| child.flatten(timeline, depth + 1, lanes));
        lanes[index].end = lanes.len();
    }
}

/// A lane, and the groups that it belongs in.
pub(super) struct Leaf {
    pub outer: Option<String>,
    pub inner: Option<String>,
    /// Its label if it is alone in its inner group, which then gets no heading.
    pub label_alone: Option<String>,
    pub node: Node,
}

/// Events on an inner group's own object, by outer and inner group.
pub(super) type GroupEvents = FxHashMap<(Option<String>, String), Vec<Fact>>;

pub(super) fn arrange(leaves: Vec<Leaf>, mut events: GroupEvents, tables: &Tables) -> Vec<Node> {
    let (troubled, healthy): (Vec<_>, Vec<_>) = leaves
        .into_iter()
        .partition(|leaf| leaf.node.lane.is_in_trouble());
    let shown = if troubled.is_empty() {
        HEALTHY_SHOWN_ALONE
    } else {
        HEALTHY_SHOWN_BESIDE_TROUBLE
    };
    if healthy.len() <= shown {
        return nest(troubled.into_iter().chain(healthy), &mut events, tables);
    }
    let mut nodes = nest(troubled, &mut events, tables);
    let label = format!("{} healthy", grouped(healthy.len() as u64));
    let mut folded = Node::group(LaneKind::Group, &label, nest(healthy, &mut events, tables));
    folded.lane.starts_open = false;
    nodes.push(folded);
    nodes
}

fn nest(
    leaves: impl IntoIterator<Item = Leaf>,
    events: &mut GroupEvents,
    tables: &Tables,
) -> Vec<Node> {
    let mut groups: BTreeMap<_, BTreeMap<_, Vec<_>>> = BTreeMap::new();
    for leaf in leaves {
        groups
            .entry(leaf.outer)
            .or_default()
            .entry(leaf.inner)
            .or_default()
            .push((leaf.node, leaf.label_alone));
    }
    let mut top = Vec::new();
    for (outer, inner_groups) in groups {
        let mut nodes = Vec::new();
        for (inner, members) in inner_groups {
            let Some(inner) = inner else {
                nodes.extend(members.into_iter().map(|(node, _)| node));
                continue;
            };
            let mut node = inner_group(&inner, members);
            if let Some(events) = events.remove(&(outer.clone(), inner)) {
                node.lane.add(events, tables);
            }
            nodes.push(node);
        }
        match outer {
            Some(outer) => top.push(Node::group(LaneKind::Group, &outer, sorted(nodes))),
            None => top.extend(nodes),
        }
    }
    sorted(top)
}

fn inner_group(label: &str, members: Vec<(Node, Option<String>)>) -> Node {
    match <[_; 1]>::try_from(members) {
        Ok([(mut node, label_alone)]) => {
            node.lane.label = label_alone.unwrap_or(node.lane.label);
            node
        }
        Err(members) => Node::group(
            LaneKind::Group,
            label,
            sorted(members.into_iter().map(|(node, _)| node).collect()),
        ),
    }
}

fn sorted(mut nodes: Vec<Node>) -> Vec<Node> {
    let order = |node: &Node| {
        (
            !node.lane.is_in_trouble(),
            node.rank,
            Reverse(node.lane.tone.max(Tone::Lead)),
            // A finding faults all the containers of its pod, and the one that failed goes first.
            !node.has_failure,
        )
    };
    nodes.sort_by(|a, b| {
        order(a)
            .cmp(&order(b))
            .then_with(|| a.lane.key.cmp(&b.lane.key))
    });
    nodes
}
