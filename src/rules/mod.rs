//! Stretches in, symptoms out. Each rule is one file, with what it means, a hit and a near miss.

mod clue;
mod command;
mod condition;
mod incident;
mod keeps_waiting;
mod known_cause;
mod leader;
mod logged_error;
mod quoted_error;
mod relation;
mod restart;
mod state;
mod symptom;
mod symptoms;
#[cfg(test)]
pub(crate) mod testing;
mod unsettled;
mod warning_event;
pub(crate) mod wording;

pub(crate) use clue::Explanation;
pub(crate) use command::Command;
pub(crate) use incident::api_server_outage::{is_control_plane_namespace, is_control_plane_pod};
pub(crate) use incident::node_started::START_UP as NODE_START_UP;
use symptom::Course;
pub(crate) use symptom::Symptom;
pub(crate) use symptoms::Symptoms;

use crate::timeline::Timelines;

pub(crate) struct Rule {
    pub name: &'static str,
    /// What it finds in a few plain words, for headings.
    pub label: &'static str,
    /// The text that the page and the docs show.
    pub means: &'static str,
    pub role: Role,
    check: fn(&Timelines, &mut Symptoms),
}

/// Where a rule's findings stand in a story, causes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    /// Something outside the workload: a node, a volume, the API server.
    Surroundings,
    /// What ended a process or kept it from starting.
    Cause,
    /// What that led to.
    Effect,
    /// What it adds up to.
    Pattern,
}

impl PartialEq for Rule {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Rule {
    /// Its place among the rules, which orders findings of one role.
    pub fn position(&self) -> Option<usize> {
        all().position(|rule| rule == self)
    }

    /// Whether a story with such a finding takes its title. A stuck lock is the outage, and what caused it is over.
    pub fn is_headline(&self) -> bool {
        *self == leader::lock_held_by_dead_pod::RULE
    }
}

/// In the order in which they run. A rule can give way to one before it.
fn all() -> impl Iterator<Item = &'static Rule> {
    let timelines = leader::RULES
        .into_iter()
        .chain(restart::RULES)
        .chain(relation::RULES)
        .chain(condition::RULES);
    timelines
        .chain([&known_cause::RULE])
        .chain(incident::RULES)
        .chain([
            &warning_event::RULE,
            &logged_error::RULE,
            &unsettled::RULE,
            &quoted_error::RULE,
            &keeps_waiting::RULE,
        ])
}

/// What a rule means, in a sentence or two.
pub(crate) fn explain(rule: &str) -> Option<&'static str> {
    all()
        .find(|known| known.name == rule)
        .map(|rule| rule.means)
}

/// A rule's words for a heading. A link's note may name a rule that is no more, which keeps its name.
pub(crate) fn label(rule: &str) -> &str {
    all()
        .find(|known| known.name == rule)
        .map_or(rule, |known| known.label)
}

pub(crate) fn check<'t>(timelines: &'t Timelines<'t>) -> Symptoms<'t> {
    let mut symptoms = Symptoms::new(timelines);
    for rule in all() {
        (rule.check)(timelines, &mut symptoms);
    }
    symptoms
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_docs_give_every_rule_and_no_other_in_the_words_that_the_page_shows() {
        const HEADER: &str = "| rule | meaning |\n|---|---|\n";
        let tables = include_str!("../../docs/rules.md").split(HEADER).skip(1);
        let documented: Vec<_> = tables
            .flat_map(|rest| rest.lines().take_while(|line| !line.is_empty()))
            .collect();
        let rows: Vec<_> = all()
            .map(|rule| format!("| `{}` | {} |", rule.name, rule.means))
            .collect();
        assert!(
            documented == rows,
            "docs/rules.md should list:\n{}",
            rows.join("\n")
        );
    }
}
