//! Finds the one object that a fact or a log with no name fits, by state and by time.

mod facts;
mod logs;

pub(super) use facts::{ObjectsByKind, fit_facts};
pub(super) use logs::fit_logs;

use crate::cluster::{Cluster, ObjectId};
use crate::model::SourceId;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Fit {
    Object(ObjectId),
    /// Several pods fit, and all are replicas of this workload.
    Replica(ObjectId),
    Nothing,
}

impl Fit {
    /// Chooses among the pods that fit. Those that `source` names itself come before any others.
    fn among(mut pods: Vec<ObjectId>, source: SourceId, cluster: &Cluster) -> Self {
        if let Some(pod) = cluster.nearest(pods.clone(), source) {
            return Self::Object(pod);
        }
        if pods.iter().any(|&pod| cluster[pod].is_named_in(source)) {
            pods.retain(|&pod| cluster[pod].is_named_in(source));
        }
        let mut workloads = pods.iter().map(|&pod| cluster.workload(pod));
        match workloads.next() {
            Some(first) if workloads.all(|workload| workload == first) => Self::Replica(first),
            _ => Self::Nothing,
        }
    }
}
