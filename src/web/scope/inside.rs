//! What lies inside the scope: objects, bars, lanes, stories and lines.
//!
//! A name takes in only what is shown to belong to it. A range leaves out only what is shown to lie outside.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::Facet;
use crate::k8s::Kind;
use crate::k8s::names::split_namespace;
use crate::model::{
    Finding, Interval, Leftover, ListedObject, Micros, Name, ObjectRef, Span, State, Story, View,
    ViewScope,
};
use crate::report::Tables;
use crate::search::LineScope;
use crate::web::chart::{Chart, Fact, Lane, extent, place};

/// The scope of a view, looked up in one report.
#[derive(Debug, Default)]
pub(crate) struct Inside {
    /// Its text is in lower case.
    scope: ViewScope,
    range: Option<Interval>,
    /// By object, whether the names take it in. Empty if there are none.
    objects: Vec<bool>,
    /// The bare names of those objects, and the labels of the locks that are theirs.
    names: FxHashSet<Name>,
    /// Positions among the report's stories.
    pub stories: Vec<usize>,
    pub lines: Option<Arc<LineScope>>,
}

impl Inside {
    pub fn new(view: &View, tables: &Tables) -> Self {
        let mut inside = Self {
            scope: ViewScope {
                text: view.scope.text.to_ascii_lowercase(),
                ..view.scope.clone()
            },
            range: view.range.map(Interval::with_whole_last_second),
            ..Self::default()
        };
        let mut pods = Vec::new();
        if view.scope.has_names() {
            for object in &tables.objects {
                let is_inside = fits(object, &view.scope, tables);
                inside.objects.push(is_inside);
                if is_inside {
                    inside.names.insert(object.name.clone());
                }
                if is_inside && object.is(&Kind::Pod) {
                    pods.push((object.name.clone(), object.namespace.clone()));
                }
            }
            inside.add_locks(tables);
        }
        if !view.scope.is_everything() {
            inside.lines = Some(Arc::new(LineScope::new(&view.scope, pods)));
        }
        let stories = 0..tables.stories.len();
        inside.stories = stories
            .filter(|&story| inside.has_story(&tables.stories[story], tables))
            .collect();
        inside
    }

    /// A lock is inside with its namespace, or with a pod that competes for it.
    fn add_locks(&mut self, tables: &Tables) {
        for leader in &tables.leaders {
            let has_pod = leader.pod.iter().any(|pod| self.names.contains(pod));
            if has_pod || self.has_whole_namespace(split_namespace(&leader.lock_label).0) {
                self.names.insert(leader.lock_label.clone());
            }
        }
    }

    fn has_whole_namespace(&self, namespace: Option<&str>) -> bool {
        let scope = &self.scope;
        scope.workloads.is_empty() && scope.nodes.is_empty() && lists(&scope.namespaces, namespace)
    }

    pub fn is_everything(&self) -> bool {
        self.range.is_none() && self.scope.is_everything()
    }

    /// Whether the names take in the object at this position.
    pub fn has_object(&self, position: usize) -> bool {
        self.objects.get(position).is_none_or(|&inside| inside)
    }

    pub fn has_reference(&self, object: &ObjectRef, tables: &Tables) -> bool {
        match tables.object_of(object) {
            Some(position) => self.has_object(position),
            None => self.has_whole_namespace(object.namespace.as_deref()),
        }
    }

    fn has_name(&self, name: &str) -> bool {
        !self.scope.has_names() || self.names.contains(name)
    }

    /// Whether the names take in what a bar is about.
    pub fn has_fact(&self, fact: Fact, tables: &Tables) -> bool {
        if !self.scope.has_names() {
            return true;
        }
        match (fact, fact.object(tables)) {
            (Fact::Leader(row), _) => self.has_name(&tables.leaders[row].lock_label),
            (Fact::LockTrouble(row), _) => self.has_name(&tables.lock_troubles[row].lock_label),
            (_, Some(position)) => self.has_object(position),
            (Fact::Mark(row), None) => self.has_reference(&tables.marks[row].object, tables),
            (_, None) => false,
        }
    }

    pub fn has_text(&self, texts: &[&str]) -> bool {
        let wanted = &self.scope.text;
        let has = |text: &&str| text.to_ascii_lowercase().contains(wanted);
        wanted.is_empty() || texts.iter().any(has)
    }

    /// Whether any of these times on the axis lies in the range. `None` is a time that the input does not show.
    pub fn has_times(&self, times: Option<Interval>) -> bool {
        match self.range.zip(times) {
            Some((range, times)) => range.from <= times.to && times.from <= range.to,
            None => true,
        }
    }

    /// An object is left out of a range only if it was made after it.
    pub fn has_listed(&self, position: usize, tables: &Tables) -> bool {
        let object = &tables.objects[position];
        let namespace = object.namespace.as_deref().unwrap_or_default();
        self.has_object(position)
            && self.has_times(life_of(object, tables))
            && self.has_text(&[&object.name, namespace, &object.status])
    }

    fn has_story(&self, story: &Story, tables: &Tables) -> bool {
        let mut findings = story.findings.iter().map(|&row| &tables.findings[row]);
        let times = lasting(&story.span, story.state != State::Ended, tables);
        let since_made = || {
            let object = tables.findings[story.headline].objects.first()?;
            life_of(&tables.objects[tables.object_of(object)?], tables)
        };
        self.has_times(times.or_else(since_made))
            && findings.any(|finding| self.has_finding(finding, tables))
    }

    /// By its names and its words. Its story's time is what counts.
    pub fn has_finding(&self, finding: &Finding, tables: &Tables) -> bool {
        let is_named = |subject: &Name| self.has_name(subject);
        let is_lock = |subject: &&Name| subject.contains('/');
        let has_names = if finding.objects.is_empty() {
            !self.scope.has_names() || finding.subjects.iter().any(is_named)
        } else {
            let mut objects = finding.objects.iter();
            objects.any(|object| self.has_reference(object, tables))
                || finding.subjects.iter().filter(is_lock).any(is_named)
        };
        let mut texts = vec![&*finding.title];
        texts.extend(finding.subjects.iter().map(|name| &**name));
        texts.extend(
            finding
                .objects
                .iter()
                .flat_map(|it| it.namespace.as_deref()),
        );
        texts.extend(finding.steps.iter().map(|step| &*step.text));
        has_names && self.has_text(&texts)
    }

    /// A leftover has no times.
    pub fn has_leftover(&self, leftover: &Leftover) -> bool {
        let mut texts = vec![&*leftover.message];
        texts.extend(leftover.reason.as_deref());
        texts.extend(leftover.subjects.iter().map(|name| &**name));
        let has_names =
            !self.scope.has_names() || leftover.subjects.iter().any(|name| self.has_name(name));
        has_names && self.has_text(&texts)
    }

    /// By lane, whether any of its own bars is inside.
    pub fn lanes(&self, chart: &Chart) -> Vec<bool> {
        let is_inside = |lane| self.has_lane(lane, &chart.tables);
        chart.lanes.iter().map(is_inside).collect()
    }

    fn has_lane(&self, lane: &Lane, tables: &Tables) -> bool {
        let is_named = self.has_text(&[&lane.key]);
        lane.facts().any(|fact| {
            self.tells_of_range(fact, tables)
                && self.has_fact(fact, tables)
                && (is_named || self.has_text(&[&fact.what(tables), &fact.why(tables)]))
        })
    }

    /// Nearly every lane has a bar through any range, so that bar must begin or end in it, or be a fault.
    fn tells_of_range(&self, fact: Fact, tables: &Tables) -> bool {
        let Some(range) = self.range else {
            return true;
        };
        let span = fact.span(tables);
        let lies_in_range =
            |edge| (range.from..=range.to).contains(&place(edge, tables.age_origin));
        let since_made = || life_of(&tables.objects[fact.object(tables)?], tables);
        let is_open = span.end.is_none() && !fact.is_event();
        let is_throughout = fact.is_event() || fact.is_trouble_throughout(tables);
        span.start.into_iter().chain(span.end).any(lies_in_range)
            || is_throughout && self.has_times(lasting(&span, is_open, tables).or_else(since_made))
    }
}

fn lasting(span: &Span, goes_on: bool, tables: &Tables) -> Option<Interval> {
    let times = extent(span, tables.age_origin)?;
    let to = if goes_on { Micros::MAX } else { times.to };
    Some(Interval { to, ..times })
}

fn life_of(object: &ListedObject, tables: &Tables) -> Option<Interval> {
    Some(Interval {
        from: place(object.created?, tables.age_origin),
        to: Micros::MAX,
    })
}

fn lists(chosen: &[String], name: Option<&str>) -> bool {
    chosen.is_empty() || chosen.iter().any(|one| Some(one.as_str()) == name)
}

fn fits(object: &ListedObject, scope: &ViewScope, tables: &Tables) -> bool {
    let chosen = [&scope.namespaces, &scope.workloads, &scope.nodes];
    let mut facets = Facet::ALL.into_iter().zip(chosen);
    facets.all(|(facet, names)| lists(names, facet.of(object, tables).as_deref()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{CAPTURE, MINUTE};
    use crate::rules::testing::tables;
    use crate::web::chart::sample::chart;

    const CLUSTER: &str = "$ kubectl get pods -A -o wide
NAMESPACE   NAME                    READY   STATUS             RESTARTS   AGE   IP         NODE
shop        cart-6ddb6cf9cc-czthg   0/1     ImagePullBackOff   0          9m    10.0.0.4   w1
shop        till-7b9c8d6f5d-x2k4p   1/1     Running            0          9m    10.0.0.5   w2
bank        cart-6ddb6cf9cc-czthg   0/1     OOMKilled          3          9m    10.0.0.6   w2
$ kubectl get events -A
NAMESPACE   LAST SEEN   TYPE     REASON         OBJECT    MESSAGE
default     50m         Normal   NodeNotReady   node/w2   Node w2 status is now: NodeNotReady
default     45m         Normal   NodeReady      node/w2   Node w2 status is now: NodeReady
";

    /// The first rule of each story that is inside, and the keys of the lanes.
    fn inside(view: View) -> (Vec<String>, Vec<String>) {
        let chart = chart(tables(CLUSTER));
        let (tables, inside) = (&chart.tables, Inside::new(&view, &chart.tables));
        let rule = |&story: &usize| {
            tables.findings[tables.stories[story].headline]
                .rule
                .to_string()
        };
        let mut rules: Vec<_> = inside.stories.iter().map(rule).collect();
        let lanes = chart.lanes.iter().zip(inside.lanes(&chart));
        let mut keys: Vec<_> = lanes.filter(|it| it.1).map(|it| it.0.key.clone()).collect();
        rules.sort();
        keys.sort();
        keys.dedup();
        (rules, keys)
    }

    fn within(change: impl FnOnce(&mut ViewScope)) -> (Vec<String>, Vec<String>) {
        let mut view = View::default();
        change(&mut view.scope);
        inside(view)
    }

    #[test]
    fn a_workload_leaves_out_its_namesake_in_another_namespace() {
        let (rules, lanes) = within(|scope| scope.workloads.push("shop/cart".into()));
        assert_eq!(rules, ["image-pull"]);
        assert_eq!(lanes, ["shop / cart-6ddb6cf9cc-czthg"]);
    }

    #[test]
    fn a_node_takes_in_its_pods_and_a_namespace_then_narrows_those() {
        let (rules, _) = within(|scope| scope.nodes.push("w2".into()));
        assert_eq!(rules, ["node-not-ready", "oom-killed"]);
        let (rules, lanes) = within(|scope| {
            scope.nodes.push("w2".into());
            scope.namespaces.push("shop".into());
        });
        assert_eq!(rules, [""; 0]);
        assert_eq!(lanes, ["shop / till-7b9c8d6f5d-x2k4p"]);
    }

    #[test]
    fn a_text_is_found_in_any_case() {
        let (_, lanes) = within(|scope| scope.text = "oomkilled".into());
        assert_eq!(lanes, ["bank / cart-6ddb6cf9cc-czthg"]);
    }

    #[test]
    fn a_range_keeps_what_goes_on_and_drops_what_ended_before_it() {
        let range = Interval {
            from: CAPTURE - 10 * MINUTE,
            to: CAPTURE,
        };
        let (rules, lanes) = inside(View {
            range: Some(range),
            ..View::default()
        });
        assert_eq!(rules, ["image-pull", "oom-killed"]);
        assert!(lanes.iter().all(|key| key.contains("cart")), "{lanes:?}");
    }
}
