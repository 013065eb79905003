//! Observations in, stretches out. A timeline knows leaders, runs and conditions, and nothing about syntax.

mod calls;
mod changes;
mod clock;
mod conditions;
mod filing;
mod fitting;
mod gone;
mod health;
mod inventory;
mod locks;
mod logs;
mod marks;
mod pods;
mod runs;
mod seen;

use std::collections::{BTreeMap, BTreeSet};

pub(crate) use calls::{Calls, ConfiguredCall, FailedCall};
pub(crate) use clock::{Clocks, SourceClock};
pub(crate) use conditions::Series;
pub(crate) use health::{Verdict, latest_fields};
pub(crate) use inventory::inventory;
pub(crate) use locks::{Claim, Election, Failures, Lock, Outcome, SilentPeer};
pub(crate) use logs::{KnownLine, Quote, RunLog, Start};
pub(crate) use marks::marks;
pub(crate) use pods::{PodHistory, Pods};
pub(crate) use runs::ContainerRun;
pub(crate) use seen::{Seen, evidence_of, span_of, total_count};

use crate::cluster::{Cluster, Identity, ObjectId};
use crate::knowledge::Knowledge;
use crate::model::{Change, Event, ReconcileError, Sent, Settings, SourceId};
use crate::scan::{ErrorCount, LooseLines, Scanned};

/// Everything that the rules look at.
pub(crate) struct Timelines<'a> {
    pub knowledge: &'a Knowledge,
    pub clocks: Clocks,
    pub cluster: Cluster<'a>,
    pub pods: Pods<'a>,
    pub has_well_pods: bool,
    pub calls: Calls<'a>,
    pub locks: Vec<Lock>,
    lock_positions: BTreeMap<ObjectId, usize>,
    bundled: BTreeSet<SourceId>,
    /// One series for each type of condition that an object has.
    pub conditions: BTreeMap<ObjectId, Vec<Series>>,
    /// What changed on each object, in time order.
    pub changes: BTreeMap<ObjectId, Vec<Change>>,
    /// What controllers logged about each object, in time order.
    pub reconcile_errors: BTreeMap<ObjectId, Vec<Seen<'a, ReconcileError>>>,
    /// The events of every object but the pods, in time order.
    pub events: BTreeMap<ObjectId, Vec<Seen<'a, Event>>>,
    /// The error messages that each source logged.
    pub errors: Vec<&'a [ErrorCount]>,
    /// One for each source.
    pub loose_lines: Vec<&'a LooseLines>,
    /// For each source, what the link or saved case that it came in says about it.
    pub sent: Vec<Option<&'a Sent>>,
}

impl<'a> Timelines<'a> {
    /// A source's position in `sources` is its ID in the evidence.
    pub fn of(sources: &[&'a Scanned], settings: &Settings, knowledge: &'a Knowledge) -> Self {
        let clocks = Clocks::settle(sources, settings);
        let mut cluster = Cluster::of(sources, &|citation, stamp| clocks.moment(citation, stamp));
        let mut filed = filing::file(sources, &mut cluster, &clocks);
        for pod in filed.pods.iter_mut() {
            pod.finish(&mut cluster, &clocks);
        }
        gone::mark(&mut filed.pods, sources, &cluster, &clocks);
        let bundled = bundled(sources);
        let locks = locks::build(&filed.pods, &filed.leads, &mut cluster, &clocks);
        let mut conditions = BTreeMap::new();
        for (id, sightings) in filed.conditions {
            conditions.insert(
                id,
                conditions::build(&cluster[id], &sightings, &clocks, knowledge),
            );
        }
        let changes = changes::build(&filed.configurations, &filed.events, &cluster, &clocks);
        Self {
            knowledge,
            clocks,
            calls: Calls::of(&filed.pods, &cluster),
            cluster,
            has_well_pods: filed.pods.iter().any(PodHistory::is_well),
            pods: filed.pods,
            lock_positions: locks.iter().map(|lock| lock.id).zip(0..).collect(),
            locks,
            bundled,
            conditions,
            changes,
            reconcile_errors: filed.reconcile_errors,
            events: filed.events,
            loose_lines: sources.iter().map(|scanned| &scanned.loose_lines).collect(),
            sent: sources.iter().map(|it| it.sent.as_deref()).collect(),
            errors: sources
                .iter()
                .map(|scanned| scanned.errors.as_slice())
                .collect(),
        }
    }

    pub fn lock(&self, id: ObjectId) -> Option<&Lock> {
        Some(&self.locks[*self.lock_positions.get(&id)?])
    }

    /// Whether an object has no name, and only a folder or an archive that a script collected tells of it.
    pub fn is_nameless_in_bundle(&self, id: ObjectId) -> bool {
        let Some(pod) = self.pods.get(id) else {
            return false;
        };
        self.cluster[id].identity == Identity::Unnamed
            && pod
                .first_line()
                .is_some_and(|line| self.bundled.contains(&line.source))
    }

    /// Whether the input is output that someone picked and wrote around, as in a ticket.
    pub fn is_question(&self) -> bool {
        self.loose_lines.iter().all(|loose| loose.is_question)
    }

    /// The events of an object of any kind.
    pub fn events_of(&self, id: ObjectId) -> &[Seen<'a, Event>] {
        match self.pods.get(id) {
            Some(pod) => &pod.events,
            None => self.events.get(&id).map_or(&[], Vec::as_slice),
        }
    }

    /// One of an object's conditions.
    pub fn condition(&self, id: ObjectId, type_name: &str) -> Option<&Series> {
        self.conditions
            .get(&id)?
            .iter()
            .find(|series| series.is(type_name))
    }
}

/// A bundle has a file for each kind in each namespace, and one for each log. Nobody gathers this many by hand.
const FILES_IN_BUNDLE: usize = 200;

fn bundled(sources: &[&Scanned]) -> BTreeSet<SourceId> {
    let mut by_folder: BTreeMap<&str, Vec<SourceId>> = BTreeMap::new();
    for (scanned, id) in sources.iter().zip(0..) {
        if let Some((folder, _)) = scanned.source.label.name.split_once('/') {
            by_folder.entry(folder).or_default().push(SourceId(id));
        }
    }
    let bundles = by_folder
        .into_values()
        .filter(|files| files.len() >= FILES_IN_BUNDLE);
    bundles.flatten().collect()
}

#[cfg(test)]
mod tests;
