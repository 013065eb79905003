//! Everything that happened, in one list: events, condition transitions, leader changes, run ends and changes.

use crate::k8s::{HolderIdentity, Kind};
use crate::model::{
    EndedBy, Evidence, Health, Interval, Mark, MarkKind, Micros, Moment, ObjectRef, Role, Span,
    in_namespace,
};
use crate::report::Tables;
use crate::web::chart::{Fact, extent, joined, place, spell_length, spell_object};
use crate::web::scope::Inside;
use crate::web::words::Words;

/// A position in one of the report's tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Happening {
    Change(usize),
    /// A mark, or one of its parts.
    Event(usize, Option<usize>),
    RunEnd(usize),
    TermEnd(usize),
    TermStart(usize),
    Transition(usize),
}

/// A happening in words.
pub(crate) struct Told {
    pub object: String,
    pub reason: String,
    pub message: String,
    pub is_trouble: bool,
}

/// In time order. Those with no time come last.
pub(crate) fn sorted(tables: &Tables, is_wanted: impl Fn(&Happening) -> bool) -> Vec<Happening> {
    let mut all: Vec<_> = (0..tables.changes.len()).map(Happening::Change).collect();
    for (row, mark) in tables.marks.iter().enumerate() {
        match mark.parts.len() {
            0 => all.push(Happening::Event(row, None)),
            parts => all.extend((0..parts).map(|part| Happening::Event(row, Some(part)))),
        }
    }
    for (row, run) in tables.runs.iter().enumerate() {
        if run.span.end.is_some() || run.ending.is_some() {
            all.push(Happening::RunEnd(row));
        }
    }
    let terms = || {
        tables
            .leaders
            .iter()
            .enumerate()
            .filter(|(_, it)| it.role == Role::Leader)
    };
    let has_ended = terms().filter(|(_, term)| term.span.end.is_some());
    all.extend(has_ended.map(|(row, _)| Happening::TermEnd(row)));
    let has_begun = terms().filter(|(_, term)| term.span.start.is_some());
    all.extend(has_begun.map(|(row, _)| Happening::TermStart(row)));
    for (row, condition) in tables.conditions.iter().enumerate() {
        if condition.span.start.is_some() || status_before(row, tables).is_some() {
            all.push(Happening::Transition(row));
        }
    }
    all.retain(is_wanted);
    // Stamps are whole seconds, and within one the input's order is the best guess. A change comes before what it causes.
    all.sort_by_cached_key(|it| {
        let is_change = matches!(it, Happening::Change(_));
        (
            it.place(tables),
            !is_change,
            it.evidence(tables).citations().first().copied(),
        )
    });
    all
}

fn status_before(row: usize, tables: &Tables) -> Option<&'static str> {
    let (before, own) = (
        &tables.conditions[row.checked_sub(1)?],
        &tables.conditions[row],
    );
    let is_same_series = before.object == own.object && before.type_name == own.type_name;
    (is_same_series && before.status != own.status).then(|| before.status.as_str())
}

fn mark(row: usize, part: Option<usize>, tables: &Tables) -> &Mark {
    let mark = &tables.marks[row];
    part.map_or(mark, |part| &mark.parts[part])
}

impl Happening {
    pub fn sort(self) -> &'static str {
        match self {
            Self::Change(_) => "change",
            Self::Event(..) => "event",
            Self::RunEnd(_) => "run end",
            Self::TermEnd(_) | Self::TermStart(_) => "leader",
            Self::Transition(_) => "condition",
        }
    }

    /// When it happened or, for an event that repeats, first happened.
    pub fn moment(self, tables: &Tables) -> Option<Moment> {
        match self {
            Self::Change(row) => tables.changes[row].span.latest(),
            Self::Event(row, part) => mark(row, part, tables).span.earliest(),
            Self::RunEnd(row) => tables.runs[row].span.end,
            Self::TermEnd(row) => tables.leaders[row].span.end,
            Self::TermStart(row) => tables.leaders[row].span.start,
            Self::Transition(row) => tables.conditions[row].span.earliest(),
        }
    }

    /// Its place on the axis, which is after all others if it has no time.
    pub fn place(self, tables: &Tables) -> Micros {
        self.moment(tables)
            .map_or(Micros::MAX, |moment| place(moment, tables.age_origin))
    }

    /// How often an event happened, and when it last did.
    pub fn repeats(self, tables: &Tables) -> (u64, Option<Moment>) {
        match self {
            Self::Event(row, part) => {
                let mark = mark(row, part, tables);
                (mark.count, mark.span.latest())
            }
            _ => (1, self.moment(tables)),
        }
    }

    fn times(self, tables: &Tables) -> Option<Interval> {
        let span = match self {
            Self::Change(row) => tables.changes[row].span,
            Self::Event(row, part) => mark(row, part, tables).span,
            _ => Span::seen_at(self.moment(tables)),
        };
        extent(&span, tables.age_origin)
    }

    /// Its bar in the chart.
    pub fn fact(self) -> Option<Fact> {
        match self {
            Self::Change(_) => None,
            Self::Event(row, _) => Some(Fact::Mark(row)),
            Self::RunEnd(row) => Some(Fact::Run(row)),
            Self::TermEnd(row) | Self::TermStart(row) => Some(Fact::Leader(row)),
            Self::Transition(row) => Some(Fact::Condition(row)),
        }
    }

    /// Its object's position in the report.
    pub fn object(self, tables: &Tables) -> Option<usize> {
        match self {
            Self::Change(row) => tables.object_of(&tables.changes[row].object),
            _ => self.fact()?.object(tables),
        }
    }

    pub fn evidence(self, tables: &Tables) -> &Evidence {
        match self {
            Self::Change(row) => &tables.changes[row].evidence,
            Self::Event(row, part) => &mark(row, part, tables).evidence,
            Self::RunEnd(row) => &tables.runs[row].evidence,
            Self::TermEnd(row) | Self::TermStart(row) => &tables.leaders[row].evidence,
            Self::Transition(row) => &tables.conditions[row].evidence,
        }
    }

    pub fn is_trouble(self, tables: &Tables) -> bool {
        match self {
            Self::Change(_) | Self::TermStart(_) => false,
            Self::Event(row, part) => mark(row, part, tables).kind != MarkKind::Normal,
            Self::RunEnd(row) => tables.runs[row].failed,
            Self::TermEnd(row) => tables.leaders[row].troubled,
            Self::Transition(row) => tables.conditions[row].health == Health::Bad,
        }
    }

    pub fn is_shown(self, inside: &Inside, words: &Words, tables: &Tables) -> bool {
        let has_names = match self {
            Self::Change(row) => inside.has_reference(&tables.changes[row].object, tables),
            _ => self
                .fact()
                .is_some_and(|fact| inside.has_fact(fact, tables)),
        };
        if !has_names || !inside.has_times(self.times(tables)) {
            return false;
        }
        if words.is_empty() && inside.has_text(&[]) {
            return true;
        }
        let told = self.told(tables);
        let texts = [&*told.object, &told.reason, &told.message];
        inside.has_text(&texts) && words.are_in(&texts)
    }

    pub fn told(self, tables: &Tables) -> Told {
        let (object, reason, message) = match self {
            Self::Change(row) => {
                let change = &tables.changes[row];
                let container = change.container().map(|name| format!("container {name}"));
                let user = change.user.as_ref().map(|user| format!("by {user}"));
                let message = joined([
                    Some(&*change.summary()),
                    container.as_deref(),
                    user.as_deref(),
                ]);
                (spell_object(&change.object), "Changed".to_owned(), message)
            }
            Self::Event(row, part) => {
                let mark = mark(row, part, tables);
                (
                    spell_object(&mark.object),
                    mark.reason.to_string(),
                    mark.message.to_string(),
                )
            }
            Self::RunEnd(row) => run_end(row, tables),
            Self::TermEnd(row) | Self::TermStart(row) => self.of_term(row, tables),
            Self::Transition(row) => {
                let fact = Fact::Condition(row);
                let before = status_before(row, tables).map(|status| format!("was {status}"));
                let message = joined([Some(&*fact.why(tables)), before.as_deref()]);
                (
                    spell_object(&tables.conditions[row].object),
                    fact.what(tables),
                    message,
                )
            }
        };
        Told {
            object,
            reason,
            message,
            is_trouble: self.is_trouble(tables),
        }
    }

    fn of_term(self, row: usize, tables: &Tables) -> (String, String, String) {
        let term = &tables.leaders[row];
        let holder = HolderIdentity::host_in(&term.identity);
        let (reason, deed) = match (self, term.ended_by) {
            (Self::TermStart(_), _) => ("New leader", "began to lead"),
            (_, Some(EndedBy::Lost)) => ("Lost the lock", "lost the lock"),
            (_, Some(EndedBy::Released)) => ("Released the lock", "released the lock"),
            _ => ("Term ended", "stopped leading"),
        };
        let mut message = format!("{holder} {deed}");
        if self == Self::TermEnd(row) {
            message.extend(spell_length(&term.span).map(|length| format!(" after {length}")));
            message = joined([Some(&*message), term.remark.as_deref()]);
        }
        (
            format!("lock {}", term.lock_label),
            reason.to_owned(),
            message,
        )
    }
}

fn run_end(row: usize, tables: &Tables) -> (String, String, String) {
    let run = &tables.runs[row];
    let object = match &run.pod {
        Some(pod) => spell_object(&ObjectRef::new(
            Kind::Pod,
            run.namespace.clone(),
            pod.clone(),
        )),
        None => in_namespace(run.namespace.as_deref(), &run.owner),
    };
    let mut ended = match &run.container {
        Some(container) => format!("Container {container} ended"),
        None => "It ended".to_owned(),
    };
    ended.extend(spell_length(&run.span).map(|length| format!(" after {length}")));
    let message = joined([Some(&*ended), Some(&*Fact::Run(row).why(tables))]);
    let reason = run.ending.as_deref().unwrap_or("Ended");
    (object, reason.to_owned(), message)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::View;
    use crate::rules::testing::{events, tables};

    fn rows(input: &str, search: &str) -> Vec<String> {
        let tables = tables(input);
        let (inside, words) = (Inside::new(&View::default(), &tables), Words::new(search));
        let shown = sorted(&tables, |it| it.is_shown(&inside, &words, &tables)).into_iter();
        let spell = |it: Happening| {
            let told = it.told(&tables);
            format!(
                "{} | {} | {} | {}",
                it.sort(),
                told.object,
                told.reason,
                told.message
            )
        };
        shown.map(spell).collect()
    }

    #[test]
    fn events_that_share_a_mark_each_keep_their_message_and_their_place() {
        let input = events(&[
            "90s Normal ScalingReplicaSet deployment/cart Scaled up replica set cart-7b9c8d6f5d to 1",
            "60s Normal ScalingReplicaSet deployment/cart Scaled down replica set cart-6ddb6cf9cc to 0",
            "70s Warning Odd service/till It is odd",
        ]);
        let all = rows(&input, "-changed");
        let ends: Vec<_> = all.iter().map(|row| &row[row.len() - 4..]).collect();
        assert_eq!(ends, ["to 1", " odd", "to 0"]);
        assert_eq!(rows(&input, "cart scaled -up"), all[2..]);
    }

    #[test]
    fn a_log_gives_its_leader_changes_and_its_end() {
        let log = "$ kubectl logs -n shop billing-0
I0301 10:00:05.000000       1 leaderelection.go:260] successfully acquired lease shop/billing
I0301 10:04:00.000000       1 leaderelection.go:285] failed to renew lease shop/billing: timed out waiting for the condition
F0301 10:04:00.100000       1 main.go:90] leaderelection lost
";
        let all = rows(log, "");
        assert_eq!(
            all[0],
            "leader | lock shop/billing | New leader | billing-0 began to lead"
        );
        assert!(
            all[1].contains("Lost the lock | billing-0 lost the lock after 3 m 55 s"),
            "{all:?}"
        );
        assert!(
            all[2].starts_with("run end | pod shop/billing-0 |"),
            "{all:?}"
        );
    }
}
