//! Every object of a case in one sorted list, with its status and its links.

use rustc_hash::FxHashMap;

use super::{PodHistory, Series, Timelines};
use crate::cluster::{Identity, Object, ObjectId, Relation};
use crate::k8s::Kind;
use crate::model::{Form, Health, ListedObject, LogEnd, Name, Printing, Shortfall, counted};

/// A watch can print one object thousands of times. This many are kept at each end.
const PRINTINGS_AT_EACH_END: usize = 25;

/// The conditions that sum an object up.
const SUMMING_TYPES: [&str; 4] = ["Ready", "Available", "Complete", "Established"];

/// Sorted by [`ListedObject::key`]. A pod that was replaced comes before the one that took its name.
pub(crate) fn inventory(timelines: &Timelines) -> Vec<ListedObject> {
    let cluster = &timelines.cluster;
    let mut ids: Vec<ObjectId> = cluster
        .objects()
        .filter(|(_, object)| object.identity != Identity::Lock)
        .map(|(id, _)| id)
        .collect();
    ids.sort_unstable_by_key(|&id| {
        let object = &cluster[id];
        let kind = object.reference.kind.as_ref().map_or("", Kind::name);
        (
            object.namespace(),
            kind,
            &object.label,
            !object.is_replaced,
            id,
        )
    });
    let positions: FxHashMap<ObjectId, usize> = ids.iter().copied().zip(0..).collect();
    let position = |id: ObjectId| positions.get(&id).copied();
    let listed = |&id: &ObjectId| {
        let object = &cluster[id];
        let pod = timelines.pods.get(id);
        let (status, health) = status(id, timelines);
        let created = object.latest(|snapshot| snapshot.created);
        let owners = cluster.targets(id, Relation::OwnedBy);
        ListedObject {
            namespace: object.namespace().cloned(),
            kind: object.reference.kind.clone(),
            name: object.label.clone(),
            status: status.into(),
            health,
            created: created.and_then(|(line, stamp)| timelines.clocks.moment(line, Some(stamp))),
            owner: owners.first().copied().and_then(position),
            node: cluster.node_of(id).and_then(position),
            workload: workload(id, timelines),
            printings: printings(id, timelines),
            log_ends: pod.map(log_ends).unwrap_or_default(),
        }
    };
    ids.iter().map(listed).collect()
}

fn workload(id: ObjectId, timelines: &Timelines) -> Option<Name> {
    if let Some(pod) = timelines.pods.get(id) {
        return Some(pod.row.workload.clone()).filter(|name| !name.is_empty());
    }
    let top = &timelines.cluster[timelines.cluster.workload(id)];
    let is_workload = match &top.reference.kind {
        Some(kind) => kind.is_workload(),
        None => top.identity == Identity::Inferred,
    };
    is_workload.then(|| top.label.clone())
}

fn status(id: ObjectId, timelines: &Timelines) -> (String, Health) {
    let object = &timelines.cluster[id];
    if object.is_replaced {
        return ("replaced".to_owned(), Health::Neutral);
    }
    if let Some(pod) = timelines.pods.get(id) {
        return status_of_pod(pod);
    }
    let all_series = timelines.conditions.get(&id).map_or(&[][..], Vec::as_slice);
    let is_summing = |series: &&Series| SUMMING_TYPES.iter().any(|name| series.is(name));
    let bad = all_series.iter().find(|series| series.is_bad_now());
    match bad.or_else(|| all_series.iter().find(is_summing)) {
        Some(series) => {
            let last = series.last();
            let words = format!("{}={}", last.type_name, last.status.as_str());
            (words, last.health)
        }
        None => status_without_conditions(object),
    }
}

fn status_of_pod(pod: &PodHistory) -> (String, Health) {
    if pod.is_gone {
        return ("gone".to_owned(), Health::Neutral);
    }
    let mut words: Vec<String> = pod.status().map(ToString::to_string).into_iter().collect();
    let health = if pod.is_well() {
        Health::Good
    } else if pod.is_evicted() || pod.is_live() && pod.is_ready() == Some(false) {
        Health::Bad
    } else {
        Health::Neutral
    };
    if health == Health::Bad && words == ["Running"] {
        words.push("not ready".to_owned());
    }
    if let Some(restarts @ 1..) = pod.row.restarts {
        words.push(counted(restarts.into(), "restart", "restarts"));
    }
    (words.join(", "), health)
}

fn status_without_conditions(object: &Object) -> (String, Health) {
    let Some((_, last)) = object.snapshots.last() else {
        return (String::new(), Health::Neutral);
    };
    let lack = match &last.shortfall {
        Some(Shortfall::Replicas { ready, wanted }) => format!("{ready} of {wanted} ready"),
        Some(Shortfall::Unfinished) => "unfinished".to_owned(),
        Some(Shortfall::NoAddress) => "no address".to_owned(),
        Some(Shortfall::NoEndpoints) => "no endpoints".to_owned(),
        Some(Shortfall::NoMetrics) => "no metrics".to_owned(),
        Some(Shortfall::State(state)) => state.to_string(),
        None if last.deletion.is_some() => return ("Terminating".to_owned(), Health::Neutral),
        None => {
            let phase = last.fields.iter().find(|it| &*it.path == "status.phase");
            let words = match (phase, last.phase) {
                (Some(field), _) => field.value.to_string(),
                (None, Some(phase)) => format!("{phase:?}"),
                (None, None) => String::new(),
            };
            return (words, Health::Neutral);
        }
    };
    (lack, Health::Bad)
}

fn printings(id: ObjectId, timelines: &Timelines) -> Vec<Printing> {
    let snapshots = timelines.cluster[id].snapshots.iter();
    let mut printings: Vec<Printing> = snapshots
        .map(|&(citation, snapshot)| Printing {
            citation,
            form: snapshot.form,
        })
        .collect();
    // The row of a pod or a node gives its state, and no snapshot of the object.
    if printings.is_empty() {
        let of_pod = timelines.pods.get(id).into_iter();
        let of_pod = of_pod.flat_map(|pod| pod.snapshots.iter().map(|seen| seen.citation));
        let ready = timelines.condition(id, "Ready").map(Series::last);
        let of_node = ready.and_then(|ready| ready.evidence.citations().last().copied());
        let mut rows: Vec<_> = of_pod.collect();
        if timelines.cluster[id].is(&Kind::Node) {
            rows.extend(of_node);
        }
        printings.extend(rows.into_iter().map(|citation| Printing {
            citation,
            form: Form::Row,
        }));
    }
    if printings.len() > 2 * PRINTINGS_AT_EACH_END {
        printings.drain(PRINTINGS_AT_EACH_END..printings.len() - PRINTINGS_AT_EACH_END);
    }
    printings
}

fn log_ends(pod: &PodHistory) -> Vec<LogEnd> {
    let of_runs = pod
        .runs
        .iter()
        .filter_map(|run| Some((run.row.container.clone(), run.log.as_ref()?)));
    let of_witnesses = pod.witness_logs.iter().map(|log| (None, log));
    of_runs
        .chain(of_witnesses)
        .filter(|(_, log)| !log.last_lines.is_empty())
        .map(|(container, log)| LogEnd {
            container,
            has_ended: log.has_ended(),
            lines: log.last_lines.clone(),
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use crate::model::Health;
    use crate::rules::testing::tables;

    #[test]
    fn lists_objects_by_namespace_and_kind_with_their_status_and_links() {
        let objects = tables(
            "$ kubectl get pods -n shop -o wide
NAME                    READY   STATUS             RESTARTS   AGE   IP         NODE
cart-6ddb6cf9cc-czthg   0/1     CrashLoopBackOff   7          9m    10.0.0.4   w1
cart-6ddb6cf9cc-x2k4p   1/1     Running            0          9m    10.0.0.5   w2
",
        )
        .objects;
        let names: Vec<_> = objects.iter().map(|it| it.key()).collect();
        assert_eq!(
            names,
            [
                (None, "node", "w1"),
                (None, "node", "w2"),
                (Some("shop"), "deployment", "cart"),
                (Some("shop"), "pod", "cart-6ddb6cf9cc-czthg"),
                (Some("shop"), "pod", "cart-6ddb6cf9cc-x2k4p"),
                (Some("shop"), "replicaset", "cart-6ddb6cf9cc"),
            ]
        );
        let (bad, good) = (&objects[3], &objects[4]);
        assert_eq!(
            (&*bad.status, bad.health, good.health),
            ("CrashLoopBackOff, 7 restarts", Health::Bad, Health::Good)
        );
        assert_eq!((bad.node, bad.owner), (Some(0), Some(5)));
        assert_eq!(objects[5].workload.as_deref(), Some("cart"));
        assert_eq!(bad.printings[0].citation.place.line, 3);
    }
}
