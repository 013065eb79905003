//! The bars of the three timelines, reduced to what a reader must see as the sender did.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::{Basis, Citation, Evidence, Finding, Moment, Name, Span};
use crate::report::Tables;

/// The start and the end of a span, and where its drawing begins and ends.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Times([Option<Moment>; 4]);

impl Times {
    pub fn of(span: &Span, tables: &Tables) -> Self {
        // An age with no anchor is only a distance from the report's stand-in for the capture.
        let comparable = |moment: Moment| match moment.basis {
            Basis::Age => Moment {
                micros: moment.micros - tables.age_origin,
                ..moment
            },
            Basis::Stated | Basis::Approximate => moment,
        };
        let moments = [span.start, span.end, span.earliest(), span.latest()];
        Self(moments.map(|moment| moment.map(comparable)))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Bar<'t> {
    /// Such as a pod and a container, or an object and a type of condition.
    lane: [Option<&'t Name>; 2],
    /// Such as `leader`, or a condition's status.
    what: &'static str,
    times: Times,
}

pub(super) struct Bars<'t> {
    all: FxHashSet<Bar<'t>>,
    by_line: FxHashMap<Citation, Vec<(Bar<'t>, &'t Evidence)>>,
}

impl<'t> Bars<'t> {
    pub fn of(tables: &'t Tables) -> Self {
        let mut bars = Self {
            all: FxHashSet::default(),
            by_line: FxHashMap::default(),
        };
        let mut add = |lane, what, span: &Span, evidence: &'t Evidence| {
            let times = Times::of(span, tables);
            let bar = Bar { lane, what, times };
            bars.all.insert(bar);
            for &line in evidence.citations() {
                bars.by_line.entry(line).or_default().push((bar, evidence));
            }
        };
        for row in &tables.leaders {
            let lane = [Some(&row.lock_label), Some(&row.identity)];
            add(lane, row.role.as_str(), &row.span, &row.evidence);
        }
        for row in &tables.lock_troubles {
            let lane = [Some(&row.lock_label), None];
            add(lane, "trouble", &row.span, &row.evidence);
        }
        for row in &tables.runs {
            let lane = [Some(&row.owner), row.container.as_ref()];
            add(lane, "run", &row.span, &row.evidence);
        }
        for row in &tables.probes {
            let lane = [row.pod.as_ref(), row.container.as_ref()];
            add(lane, row.kind.as_str(), &row.span, &row.evidence);
        }
        for row in &tables.conditions {
            let lane = [row.object.name.as_ref(), Some(&row.type_name)];
            add(lane, row.status.as_str(), &row.span, &row.evidence);
        }
        bars
    }

    /// The bars that share a line with `finding`, which must be of the same report. They can repeat.
    pub fn behind(&self, finding: &Finding) -> impl Iterator<Item = &(Bar<'t>, &'t Evidence)> {
        let lines = finding.evidence.citations().iter();
        lines.filter_map(|line| self.by_line.get(line)).flatten()
    }

    pub fn contains(&self, bar: &Bar<'t>) -> bool {
        self.all.contains(bar)
    }

    pub fn are_same(&self, other: &Self) -> bool {
        self.all == other.all
    }
}
