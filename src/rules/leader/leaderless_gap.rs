//! A known stretch in which nobody held the lock.

use super::{advice, cluster_words, lock_words_first, show_lock};
use crate::model::{Elector, LockTrouble, LockTroubleKind, Micros, elapsed, spell_duration};
use crate::rules::symptom::{certain_if, error_if};
use crate::rules::wording::times;
use crate::rules::{Command, Course, Role, Rule, Symptom};
use crate::timeline::{Lock, Timelines};

pub(super) static RULE: Rule = Rule {
    name: "leaderless-gap",
    label: "No leader",
    means: "Nobody led for ten seconds or more after a loss or a dead holder's last renewal, or for twice the lease duration after an orderly stop.",
    role: Role::Effect,
    check: |timelines, symptoms| symptoms.check_each_lock(timelines, check),
};

/// How many gaps are told step by step.
const TOLD: usize = 5;

fn seen_length(gap: &LockTrouble) -> Micros {
    elapsed(gap.span.earliest(), gap.span.latest()).unwrap_or(0)
}

fn is_open(gap: &LockTrouble) -> bool {
    gap.span.end.is_none()
}

/// The length of all `gaps`, which is a lower bound if one of them goes on.
fn total(gaps: &[&LockTrouble]) -> String {
    let length = spell_duration(gaps.iter().map(|gap| seen_length(gap)).sum());
    if gaps.iter().any(|gap| is_open(gap)) {
        format!("at least {length}")
    } else {
        length
    }
}

fn headline(lock: &Lock, gaps: &[&LockTrouble]) -> String {
    let subject = match lock.elector {
        Elector::Patroni => lock.elector.program().to_owned(),
        _ if lock.is_of_members() => cluster_words(lock),
        _ => lock_words_first(lock),
    };
    let leader = lock.elector.leader_word();
    match gaps {
        [.., last] if is_open(last) => {
            format!("{subject} has had no {leader} for {}", total(&[last]))
        }
        [_] => format!("{subject} had no {leader} for {}", total(gaps)),
        _ => format!(
            "{subject} had no {leader} {}, for {} in all",
            times(gaps.len() as u64),
            total(gaps)
        ),
    }
}

fn check(lock: &Lock, timelines: &Timelines) -> Option<Symptom> {
    let is_counted = |trouble: &&LockTrouble| match trouble.kind {
        LockTroubleKind::Gap => true,
        // It is no finding by itself, but counts towards the total once it is over.
        LockTroubleKind::BriefGap => !is_open(trouble),
        LockTroubleKind::Overlap => false,
    };
    let gaps: Vec<&LockTrouble> = lock.troubles.iter().filter(is_counted).collect();
    let longest = gaps
        .iter()
        .filter(|gap| gap.kind == LockTroubleKind::Gap)
        .max_by_key(|gap| seen_length(gap))?;
    let open = gaps.last().filter(|gap| is_open(gap));
    // With a lease's logs alone, a replica whose log was not given may have led.
    let duration = lock.tenures.iter().find_map(|tenure| tenure.lease_duration);
    let is_stated = lock.is_of_members() || duration.is_some() || open.is_some();
    let mut symptom = RULE.finds(
        error_if(open.is_some()),
        certain_if(is_stated),
        headline(lock, &gaps),
    );
    symptom.course = Course::lasts_if(open.is_some());
    symptom.about_lock(lock, timelines);
    symptom.during(open.unwrap_or(longest).span);
    let mut told = gaps.clone();
    told.sort_by_key(|gap| (!is_open(gap), -seen_length(gap)));
    told.truncate(TOLD);
    told.sort_by_key(|gap| gap.span.earliest());
    for gap in told {
        symptom.step(
            format!("No {} for {}", lock.elector.leader_word(), total(&[gap])),
            &gap.evidence,
        );
    }
    symptom.fact("Lease duration", duration.map(spell_duration));
    let advice = if open.is_some() {
        advice::during_gap(lock)
    } else {
        advice::after_gap(lock)
    };
    symptom.next(advice, show_lock(lock, timelines));
    symptom.confirm(Command::events(lock.id, timelines));
    Some(symptom)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::*;

    #[test]
    fn the_total_counts_brief_gaps_too() {
        let (wins, loses) = (
            "successfully acquired lease a/op",
            "failed to renew lease a/op: EOF",
        );
        let text = log("op-0", &[&format!("I 10:00:00 {loses}")])
            + &log(
                "op-1",
                &[
                    &format!("I 10:00:22 {wins}"),
                    &format!("I 10:01:00 {loses}"),
                ],
            )
            + &log("op-2", &[&format!("I 10:01:06 {wins}")]);
        assert_fires(
            &RULE,
            &text,
            "warning likely: The lease a/op had no leader twice, for 28 s in all",
        );
    }

    #[test]
    fn a_gap_at_the_end_needs_a_line_that_says_there_is_no_leader() {
        let vacant = [
            "I 10:00:00 Lock owner: None; I am db-1",
            "I 10:00:40 Lock owner: None; I am db-1",
        ];
        assert_fires(
            &RULE,
            &log("db-1", &vacant),
            "error certain: Patroni has had no leader for at least 40 s",
        );
        assert_silent(
            &RULE,
            &log(
                "db-1",
                &[
                    vacant[0],
                    vacant[1],
                    "I 10:00:50 Lock owner: db-0; I am db-1",
                ],
            ),
        );
        assert_silent(
            &RULE,
            &log(
                "op-0",
                &[
                    "I 10:00:00 failed to renew lease a/op: EOF",
                    "I 10:00:40 stopping",
                ],
            ),
        );
    }

    #[test]
    fn needs_ten_seconds() {
        let takes_over = |line: &str| {
            log("op-0", &["I 10:00:00 failed to renew lease a/op: EOF"]) + &log("op-1", &[line])
        };
        assert_fires(
            &RULE,
            &takes_over("I 10:00:22 successfully acquired lease a/op"),
            "warning likely: The lease a/op had no leader for 22 s",
        );
        assert_silent(
            &RULE,
            &takes_over("I 10:00:06 successfully acquired lease a/op"),
        );
    }
}
