//! What an object can be compared with: another replica, another revision, or itself at another time.

use std::cmp::Reverse;

use crate::model::{Form, Health, ListedObject, Printing};
use crate::report::Tables;

/// A list to choose from is no use beyond this.
const MOST_OTHERS: usize = 100;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Counterpart {
    /// `cart-6ddb6cf9cc-x2k4p (Running)`, or `its snapshot in pods.yaml, line 41`.
    pub label: String,
    pub theirs: Printing,
    pub own: Printing,
}

/// The fullest and, of those, the last.
pub(super) fn best_printing(object: &ListedObject) -> Option<Printing> {
    let printings = object.printings.iter().copied();
    printings.max_by_key(|printing| fullness(printing.form))
}

fn fullness(form: Form) -> u8 {
    match form {
        Form::Row => 0,
        Form::Description => 1,
        Form::Manifest => 2,
    }
}

/// The likeliest to tell what is wrong comes first.
pub(super) fn counterparts(position: usize, tables: &Tables) -> Vec<Counterpart> {
    let object = &tables.objects[position];
    let is_peer = |other: &&ListedObject| {
        other.kind == object.kind
            && other.namespace == object.namespace
            && !std::ptr::eq(*other, object)
    };
    let is_sibling =
        |other: &ListedObject| object.workload.is_some() && other.workload == object.workload;
    let mut peers: Vec<&ListedObject> = tables.objects.iter().filter(is_peer).collect();
    peers.sort_by_key(|other| {
        let is_contrast = (other.health == Health::Good) != (object.health == Health::Good);
        let is_later = other.created > object.created;
        (
            !is_sibling(other),
            !is_contrast,
            is_later,
            Reverse(other.created),
        )
    });
    let siblings = peers.iter().take_while(|other| is_sibling(other)).count();
    peers.truncate(MOST_OTHERS);
    let (siblings, strangers) = peers.split_at(siblings.min(peers.len()));
    let of_other = |other: &&ListedObject| with_other(object, other);
    let mut all: Vec<Counterpart> = siblings.iter().filter_map(of_other).collect();
    all.extend(snapshots(object, tables));
    all.extend(strangers.iter().filter_map(of_other));
    all
}

/// Two forms name the same field differently, so both sides are in one.
fn with_other(object: &ListedObject, other: &ListedObject) -> Option<Counterpart> {
    let last_in =
        |of: &ListedObject, form| of.printings.iter().rfind(|it| it.form == form).copied();
    let forms = [Form::Manifest, Form::Description, Form::Row];
    let (theirs, own) = forms
        .into_iter()
        .find_map(|form| last_in(other, form).zip(last_in(object, form)))?;
    let label = match &*other.status {
        "" => other.name.to_string(),
        status => format!("{} ({status})", other.name),
    };
    Some(Counterpart { label, theirs, own })
}

fn snapshots(object: &ListedObject, tables: &Tables) -> Vec<Counterpart> {
    let Some(own) = best_printing(object) else {
        return Vec::new();
    };
    let others = object
        .printings
        .iter()
        .rev()
        .filter(|it| it.form == own.form && **it != own);
    let counterpart = |&theirs: &Printing| {
        let source = &tables.sources[theirs.citation.source.0 as usize].label.name;
        let label = format!(
            "its snapshot in {source}, line {}",
            theirs.citation.place.line
        );
        Counterpart { label, theirs, own }
    };
    others.map(counterpart).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::tables;

    #[test]
    fn a_bad_pod_is_first_compared_with_a_good_replica_then_with_itself() {
        let tables = tables(
            "$ kubectl get pods -n shop
NAME                    READY   STATUS    RESTARTS   AGE
api-0                   1/1     Running   0          9m
cart-6ddb6cf9cc-bbbbb   0/1     Error     1          2m
cart-6ddb6cf9cc-czthg   0/1     Error     1          2m
cart-7b9c8d6f5d-x2k4p   1/1     Running   0          9m
$ kubectl get pods -n shop cart-6ddb6cf9cc-czthg
NAME                    READY   STATUS    RESTARTS   AGE
cart-6ddb6cf9cc-czthg   0/1     Error     2          3m
",
        );
        let bad = tables
            .find_object(Some("shop"), "pod", "cart-6ddb6cf9cc-czthg")
            .unwrap();
        let labels: Vec<_> = counterparts(bad, &tables)
            .into_iter()
            .map(|it| it.label)
            .collect();
        assert_eq!(
            labels,
            [
                "cart-7b9c8d6f5d-x2k4p (Running)",
                "cart-6ddb6cf9cc-bbbbb (Error, 1 restart)",
                "its snapshot in paste.txt, line 5",
                "api-0 (Running)"
            ]
        );
    }
}
