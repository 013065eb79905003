//! A lane per object and type of condition, and one for the events of any object that has no other lane.

use std::collections::BTreeMap;

use super::super::fact::{Fact, joined};
use super::super::time::spell_total;
use super::Lane;
use super::tree::{Blame, GroupEvents, Leaf, Node, arrange};
use crate::model::{Health, Name, ObjectRef, counted};
use crate::report::Tables;

#[derive(Default)]
struct Object<'a> {
    /// Rows of `conditions` by type.
    types: BTreeMap<&'a Name, Vec<usize>>,
    marks: Vec<Fact>,
}

pub(super) fn build(tables: &Tables, blame: &Blame, marks: &[usize]) -> Vec<Node> {
    let mut objects: BTreeMap<&ObjectRef, Object> = BTreeMap::new();
    let mut rows = 0..0;
    for lane in tables
        .conditions
        .chunk_by(|a, b| a.type_name == b.type_name && a.object == b.object)
    {
        rows = rows.end..rows.end + lane.len();
        objects
            .entry(&lane[0].object)
            .or_default()
            .types
            .entry(&lane[0].type_name)
            .or_default()
            .extend(rows.clone());
    }
    for &row in marks {
        objects
            .entry(&tables.marks[row].object)
            .or_default()
            .marks
            .push(Fact::Mark(row));
    }

    let (mut leaves, mut events) = (Vec::new(), GroupEvents::default());
    for (object, Object { types, marks }) in objects {
        let (name, subjects) = (spell_object(object), Vec::from_iter(object.name.clone()));
        let mut marks = Some(marks).filter(|marks| !marks.is_empty());
        // A warning must not be folded away with its object's healthy conditions.
        let has_warning = marks
            .iter()
            .flatten()
            .any(|mark| mark.tone(tables).is_trouble());
        if let Some(marks) = marks.take_if(|_| has_warning || types.is_empty()) {
            let (label, detail) = (
                "Events".to_owned(),
                counted(marks.len() as u64, "event", "events"),
            );
            let mut lane = Lane {
                key: name.clone(),
                label,
                detail,
                subjects: subjects.clone(),
                ..Lane::default()
            };
            lane.add(marks, tables);
            let node = Node::blamed(lane, blame);
            leaves.push(Leaf {
                outer: None,
                inner: Some(name.clone()),
                label_alone: Some(name.clone()),
                node,
            });
        }
        events.extend(marks.map(|marks| ((None, name.clone()), marks)));
        for (type_name, rows) in types {
            let key = format!("{name} · {type_name}");
            let (label, detail) = (type_name.to_string(), history(&rows, tables));
            let mut lane = Lane {
                key: key.clone(),
                label,
                detail,
                subjects: subjects.clone(),
                ..Lane::default()
            };
            lane.add(rows.into_iter().map(Fact::Condition), tables);
            leaves.push(Leaf {
                outer: None,
                inner: Some(name.clone()),
                label_alone: Some(key),
                node: Node::new(lane, blame),
            });
        }
    }
    arrange(leaves, events, tables)
}

/// `pod shop/cart-0`
pub(crate) fn spell_object(object: &ObjectRef) -> String {
    let name = object.name.as_deref().unwrap_or("unnamed");
    let name = object
        .namespace
        .as_ref()
        .map_or(name.to_owned(), |namespace| format!("{namespace}/{name}"));
    object
        .kind
        .as_ref()
        .map_or(name.clone(), |kind| format!("{} {name}", kind.name()))
}

/// How often one condition went bad and recovered, for how long, and how it was last seen.
fn history(rows: &[usize], tables: &Tables) -> String {
    let stretches = || rows.iter().map(|&row| &tables.conditions[row]);
    let is_bad = |row: usize| tables.conditions[row].health == Health::Bad;
    let spells = rows
        .chunk_by(|&a, &b| is_bad(a) == is_bad(b))
        .filter(|spell| is_bad(spell[0]))
        .count();
    let last = stretches().next_back();
    let still_bad = last.is_some_and(|last| last.health == Health::Bad && last.span.end.is_none());
    let flaps = (spells - usize::from(still_bad)) as u64;
    let bad_time = spell_total(
        stretches()
            .filter(|row| row.health == Health::Bad)
            .map(|row| &row.span),
    );
    joined([
        last.filter(|_| still_bad || flaps == 0)
            .map(|last| format!("last seen {}", last.status.as_str()))
            .as_deref(),
        (flaps > 0)
            .then(|| counted(flaps, "flap", "flaps"))
            .as_deref(),
        bad_time
            .map(|length| format!("bad for {length}"))
            .as_deref(),
    ])
}
