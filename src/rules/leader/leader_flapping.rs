//! Rollouts and planned hand-overs change the leader too, so only the ends that are not shown to be orderly count.

use super::{advice, claimant, claimant_first, involve_claimant, lock_words_first, show_lock};
use crate::model::{EndedBy, HOUR, Moment, Span, spell_duration};
use crate::rules::symptom::{certain_if, error_if};
use crate::rules::wording::times;
use crate::rules::{Command, Course, Role, Rule, Symptom};
use crate::timeline::{Claim, Lock, Timelines};

pub(super) static RULE: Rule = Rule {
    name: "leader-flapping",
    label: "Leader keeps changing",
    means: "One lock changed hands, or was lost, three times or more within an hour. Hand-overs shown to be orderly do not count.",
    role: Role::Pattern,
    check: |timelines, symptoms| symptoms.check_each_lock(timelines, check),
};

const FEWEST_CHANGES: usize = 3;

/// How many changes are told step by step.
const TOLD: usize = 6;

struct Change<'l> {
    at: Moment,
    ended: &'l Claim,
    next: Option<&'l Claim>,
}

/// In time order.
fn unplanned_changes(lock: &Lock) -> Vec<Change<'_>> {
    let mut changes = Vec::new();
    for (position, ended) in lock.tenures.iter().enumerate() {
        let next = lock.tenures.get(position + 1);
        if !ended.is_orderly
            && matches!(ended.ended_by, Some(EndedBy::Lost | EndedBy::Replaced))
            && let Some(at) = ended.span.end.or_else(|| next?.span.earliest())
        {
            changes.push(Change { at, ended, next });
        }
    }
    changes.sort_by_key(|change| change.at);
    changes
}

fn worst_hour<'c, 'l>(changes: &'c [Change<'l>]) -> &'c [Change<'l>] {
    let hour_from = |first: usize| {
        let end =
            changes.partition_point(|change| change.at.micros <= changes[first].at.micros + HOUR);
        &changes[first..end]
    };
    (0..changes.len())
        .map(hour_from)
        .max_by_key(|hour| hour.len())
        .unwrap_or_default()
}

fn check(lock: &Lock, timelines: &Timelines) -> Option<Symptom> {
    let changes = unplanned_changes(lock);
    let worst = worst_hour(&changes);
    if worst.len() < FEWEST_CHANGES {
        return None;
    }
    let span = Span {
        start: Some(worst.first()?.at),
        end: Some(worst.last()?.at),
        ..Span::default()
    };
    let length = spell_duration(span.length().unwrap_or(0));
    let headline = format!(
        "{} changed hands {} in {length}",
        lock_words_first(lock),
        times(worst.len() as u64)
    );
    let has_losses = worst.iter().any(|change| change.ended.loss.is_some());
    let mut symptom = RULE.finds(
        error_if(lock.is_leaderless()),
        certain_if(has_losses),
        headline,
    );
    symptom.course = if lock.is_leaderless() {
        Course::Lasts
    } else {
        Course::Momentary
    };
    symptom.about_lock(lock, timelines);
    symptom.during(span);
    for Change { ended, next, .. } in worst.iter().take(TOLD) {
        involve_claimant(&mut symptom, ended, timelines);
        let stops = format!("{} stops leading", claimant_first(ended, timelines));
        match next {
            Some(next) => symptom.step(
                format!("{stops}, then {} leads", claimant(next, timelines)),
                &next.evidence,
            ),
            None => symptom.step(stops, &ended.evidence),
        }
    }
    if changes.len() > worst.len() {
        symptom.fact("Changes in all", Some(changes.len()));
    }
    let last_pod = worst.iter().rev().find_map(|change| change.ended.pod);
    let log = last_pod.and_then(|pod| Command::failure_log(&timelines.pods[pod], None, timelines));
    symptom.next(
        advice::when_flapping(lock),
        log.or_else(|| show_lock(lock, timelines)),
    );
    Some(symptom)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::*;

    #[test]
    fn needs_three_changes_within_an_hour() {
        let hand_overs = |ages: [u32; 4]| {
            let rows = ages.map(|age| {
                format!("{age}m Normal LeaderElection lease/op host_{age} became leader")
            });
            events(&rows.each_ref().map(String::as_str))
        };
        assert_fires(
            &RULE,
            &hand_overs([9, 7, 5, 3]),
            "warning likely: The lease op changed hands 3 times in 4 m",
        );
        assert_silent(&RULE, &hand_overs([170, 120, 70, 20]));
    }
}
