//! Finds the moment that a source's ages count back from: an age beside a clock time of the same thing.

use rustc_hash::{FxHashMap, FxHashSet};

use super::{AS_SENT, SourceClock, assume, cite, pinned_clock};
use crate::k8s::HolderIdentity;
use crate::model::{
    Assumption, AssumptionKind, EventKind, Fact, LeadStep, Micros, Name, ObjectRef, Observation,
    PodSnapshot, Stamp, spell_instant,
};
use crate::scan::Scanned;

/// A coarser age would put every other one off by as much.
const COARSEST_S: u32 = 60;

/// Something that one form dates and another gives the age of.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Happening<'a> {
    Created {
        pod: &'a str,
    },
    /// With the restart count, since a later capture has a later last end.
    LastEnded {
        pod: &'a str,
        restarts: Option<u32>,
    },
    Acquired(&'a HolderIdentity),
}

struct Sighting<'a> {
    happening: Happening<'a>,
    namespace: Option<&'a Name>,
    stamp: Stamp,
}

fn last_end(pod: &PodSnapshot) -> Option<Stamp> {
    let ends = pod
        .containers
        .iter()
        .filter_map(|container| container.last_state.as_ref()?.finished);
    let latest = ends.max_by_key(|stamp| match stamp {
        Stamp::Exact(micros) => *micros,
        _ => 0,
    });
    pod.last_end.or(latest)
}

/// `waited` are the pods that the scheduler had no node for at first.
fn sightings<'a>(observation: &'a Observation, waited: &FxHashSet<&str>) -> Vec<Sighting<'a>> {
    let mut sightings = Vec::new();
    let mut add = |happening, object: Option<&'a ObjectRef>, stamp: Option<Stamp>| {
        let namespace = object.and_then(|object| object.namespace.as_ref());
        sightings.extend(stamp.map(|stamp| Sighting {
            happening,
            namespace,
            stamp,
        }));
    };
    match &observation.fact {
        Fact::Pod(snapshot) if let Some(pod) = &snapshot.object.name => {
            let object = Some(&*snapshot.object);
            add(Happening::Created { pod }, object, snapshot.created);
            add(
                Happening::LastEnded {
                    pod,
                    restarts: snapshot.restarts,
                },
                object,
                last_end(snapshot),
            );
        }
        // A pod that did not wait was scheduled as it was made.
        Fact::Event(event) if event.kind == EventKind::Scheduled => {
            if let (Some(pod), Some(Stamp::Age { .. })) = (&event.object.name, observation.stamp)
                && !waited.contains(&**pod)
            {
                add(
                    Happening::Created { pod },
                    Some(&event.object),
                    observation.stamp,
                );
            }
        }
        Fact::Lead(lead)
            if let Some(identity) = &lead.identity
                && identity.is_one_process() =>
        {
            match lead.step {
                LeadStep::Acquires => add(Happening::Acquired(identity), None, observation.stamp),
                LeadStep::Record { acquired, .. } => {
                    add(Happening::Acquired(identity), None, acquired)
                }
                _ => {}
            }
        }
        _ => {}
    }
    sightings
}

/// When each thing happened, in each namespace in which it did.
#[derive(Default)]
struct Dates<'a>(FxHashMap<Happening<'a>, FxHashMap<Option<&'a Name>, Micros>>);

impl<'a> Dates<'a> {
    /// The clocks are needed before the cluster's objects can be told apart, so this has to rule out a
    /// namesake in another namespace by itself.
    fn of(&self, sighting: &Sighting<'a>) -> Option<Micros> {
        let dates = self.0.get(&sighting.happening)?;
        if let Some(date) = dates.get(&sighting.namespace).or(dates.get(&None)) {
            return Some(*date);
        }
        let mut all = dates.values();
        match (sighting.namespace, all.next()) {
            (None, Some(first)) if all.all(|date| date == first) => Some(*first),
            _ => None,
        }
    }
}

/// For each source, the moment that its ages count back from, if anything shows it.
pub(super) fn settle(
    sources: &[&Scanned],
    clocks: &[SourceClock],
    assumptions: &mut Vec<Assumption>,
) -> Vec<Option<Micros>> {
    let mut waited: FxHashSet<&str> = FxHashSet::default();
    for observation in sources.iter().flat_map(|scanned| &scanned.observations) {
        if let Fact::Event(event) = &observation.fact
            && event.kind == EventKind::Unschedulable
        {
            waited.extend(event.object.name.as_deref());
        }
    }

    let mut dates = Dates::default();
    let mut ages: Vec<Vec<(u32, Sighting)>> = Vec::new();
    for (scanned, clock) in sources.iter().zip(clocks) {
        let mut of_source = Vec::new();
        for observation in &scanned.observations {
            let line = observation.place.line;
            for sighting in sightings(observation, &waited) {
                if matches!(sighting.stamp, Stamp::Age { .. }) {
                    of_source.push((line, sighting));
                } else if let Some(moment) = clock.settle(line, sighting.stamp) {
                    dates
                        .0
                        .entry(sighting.happening)
                        .or_default()
                        .insert(sighting.namespace, moment.micros);
                }
            }
        }
        ages.push(of_source);
    }

    let mut captures = Vec::new();
    for (index, ages) in ages.iter().enumerate() {
        if let Some(capture) = pinned_clock(sources[index]).captured_at {
            let line = sources[index].index.first().map_or(1, |it| it.first_line);
            assume(
                assumptions,
                AssumptionKind::Capture,
                spell_instant(capture + clocks[index].shift),
                AS_SENT,
                cite(index, line),
            );
            captures.push(Some(capture));
            continue;
        }
        let anchored = ages
            .iter()
            .filter_map(|(line, sighting)| match sighting.stamp {
                Stamp::Age { ago, precision_s } if precision_s <= COARSEST_S => {
                    Some((precision_s, *line, dates.of(sighting)? + ago))
                }
                _ => None,
            });
        let finest = anchored.min();
        if let Some((_, line, capture)) = finest {
            let why = "Worked out from an age beside a clock time of the same object.";
            assume(
                assumptions,
                AssumptionKind::Capture,
                spell_instant(capture),
                why,
                cite(index, line),
            );
        }
        captures.push(finest.map(|(.., capture)| capture - clocks[index].shift));
    }
    captures
}
