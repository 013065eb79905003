//! When a log with no stamps was written, as far as the runs and the pods tell.

use rustc_hash::FxHashMap;

use crate::k8s::Kind;
use crate::model::{Micros, Moment, Run, SourceId};
use crate::report::Tables;

/// For each source that is a container's log, two times that all its lines lie between.
pub(super) fn lifetimes(tables: &Tables) -> FxHashMap<SourceId, (Micros, Micros)> {
    let mut lifetimes = FxHashMap::default();
    for run in &tables.runs {
        let life = life_of(run, tables).unwrap_or((Micros::MIN, Micros::MAX));
        for citation in run.evidence.citations() {
            // The source of a run's status has no author.
            if tables.authors[citation.source.0 as usize].len() == 1 {
                let (from, to) = lifetimes.entry(citation.source).or_insert(life);
                (*from, *to) = (life.0.min(*from), life.1.max(*to));
            }
        }
    }
    lifetimes
}

/// A run begins no earlier than its pod, and is seen no later than the capture.
fn life_of(run: &Run, tables: &Tables) -> Option<(Micros, Micros)> {
    let made = || {
        let pod = tables.find_object(run.namespace.as_deref(), Kind::Pod.name(), &run.owner)?;
        tables.objects[pod].created
    };
    let micros = |moment: Moment| moment.micros;
    let start = run.span.start.or_else(made)?;
    Some((start.micros, run.span.end.map_or(tables.age_origin, micros)))
}
