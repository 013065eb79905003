//! The namespaces, workloads and nodes that a scope can name, and finding a name by a part of it.

use std::collections::BTreeMap;

use crate::k8s::Kind;
use crate::model::{Health, ListedObject, ViewScope, in_namespace};
use crate::report::Tables;
use crate::web::words::Words;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Facet {
    Namespace,
    Workload,
    Node,
}

impl Facet {
    pub const ALL: [Self; 3] = [Self::Namespace, Self::Workload, Self::Node];

    pub fn word(self) -> &'static str {
        match self {
            Self::Namespace => "namespace",
            Self::Workload => "workload",
            Self::Node => "node",
        }
    }

    pub fn names(self, scope: &mut ViewScope) -> &mut Vec<String> {
        match self {
            Self::Namespace => &mut scope.namespaces,
            Self::Workload => &mut scope.workloads,
            Self::Node => &mut scope.nodes,
        }
    }

    /// The name of this facet that takes an object in.
    pub fn of(self, object: &ListedObject, tables: &Tables) -> Option<String> {
        let own_name = |kind| object.is(&kind).then_some(&object.name);
        let name = match self {
            Self::Namespace => object.namespace.as_ref().or(own_name(Kind::Namespace))?,
            Self::Node => {
                let node = object.node.map(|node| &tables.objects[node].name);
                node.or(own_name(Kind::Node))?
            }
            Self::Workload => {
                let workload = object.workload.as_deref()?;
                return Some(in_namespace(object.namespace.as_deref(), workload));
            }
        };
        Some(name.to_string())
    }

    pub fn added_to(self, scope: &ViewScope, name: &str) -> ViewScope {
        let mut scope = self.removed_from(scope, name);
        self.names(&mut scope).push(name.to_owned());
        scope
    }

    pub fn removed_from(self, scope: &ViewScope, name: &str) -> ViewScope {
        let mut scope = scope.clone();
        self.names(&mut scope).retain(|other| other != name);
        scope
    }
}

pub(super) struct Choice {
    pub facet: Facet,
    pub name: String,
    /// How many of its objects are unhealthy.
    pub unhealthy: u64,
}

/// Every name of a report, by facet.
pub(super) fn choices(tables: &Tables) -> Vec<Choice> {
    let mut counts: BTreeMap<(Facet, String), u64> = BTreeMap::new();
    for object in &tables.objects {
        for facet in Facet::ALL {
            if let Some(name) = facet.of(object, tables) {
                *counts.entry((facet, name)).or_default() +=
                    u64::from(object.health == Health::Bad);
            }
        }
    }
    let choice = |((facet, name), unhealthy)| Choice {
        facet,
        name,
        unhealthy,
    };
    counts.into_iter().map(choice).collect()
}

/// The choices that have the words, likeliest first.
pub(super) fn fitting_choices<'a>(choices: &'a [Choice], words: &Words) -> Vec<&'a Choice> {
    let fits = |choice: &&Choice| words.are_in(&[choice.facet.word(), &choice.name]);
    let mut fitting: Vec<&Choice> = choices.iter().filter(fits).collect();
    fitting.sort_by_key(|choice| {
        let name = choice.name.rsplit('/').next().unwrap_or_default();
        (words.distance_from(name), choice.unhealthy == 0)
    });
    fitting
}

/// The positions of the objects that have the words, likeliest first.
pub(super) fn fitting_objects(tables: &Tables, words: &Words) -> Vec<usize> {
    let fits = |&position: &usize| {
        let object = &tables.objects[position];
        let kind_and_name = format!("{}/{}", object.kind_name(), object.name);
        words.are_in(&[&kind_and_name, &object.full_name()])
    };
    let mut fitting: Vec<usize> = (0..tables.objects.len()).filter(fits).collect();
    fitting.sort_by_cached_key(|&position| {
        let object = &tables.objects[position];
        (
            // A part of a name is far more often typed for what is broken than for a namesake that is well.
            object.health != Health::Bad || words.distance_from(&object.name) > Words::AT_START,
            words.distance_from(&object.name),
            !object.is(&Kind::Pod),
            object.printings.is_empty(),
        )
    });
    fitting
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::tables;

    const PODS: &str = "$ kubectl get pods -A -o wide
NAMESPACE   NAME                    READY   STATUS    RESTARTS   AGE   IP         NODE
cart        till-0                  1/1     Running   0          9m    10.0.0.3   w1
shop        cart-6ddb6cf9cc-czthg   1/1     Running   0          9m    10.0.0.4   w1
shop        cart-6ddb6cf9cc-x2k4p   0/1     Error     3          9m    10.0.0.5   w2
";

    #[test]
    fn a_part_of_a_name_finds_the_broken_pod_first_and_a_kind_narrows_that() {
        let tables = tables(PODS);
        let first = |text| {
            let object = &tables.objects[fitting_objects(&tables, &Words::new(text))[0]];
            format!("{} {}", object.kind_name(), object.name)
        };
        assert_eq!(first("CART"), "pod cart-6ddb6cf9cc-x2k4p");
        assert_eq!(first("zth"), "pod cart-6ddb6cf9cc-czthg");
        assert_eq!(first("deploy cart"), "deployment cart");
        assert_eq!(first("node/w2"), "node w2");
    }

    #[test]
    fn offers_namespaces_workloads_and_nodes() {
        let choices = choices(&tables(PODS));
        let found = |text| {
            let fitting = fitting_choices(&choices, &Words::new(text)).into_iter();
            Vec::from_iter(fitting.map(|it| (it.facet, &*it.name, it.unhealthy)))
        };
        assert_eq!(
            found("cart")[..2],
            [
                (Facet::Workload, "shop/cart", 1),
                (Facet::Namespace, "cart", 0)
            ]
        );
        assert_eq!(
            found("node"),
            [(Facet::Node, "w2", 1), (Facet::Node, "w1", 0)]
        );
    }
}
