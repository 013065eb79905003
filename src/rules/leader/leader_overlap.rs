//! A killed leader logs no end, so only a loss that is logged after the successor's start shows an overlap.

use super::{claimant, claimant_first, involve_claimant, lock_words, show_lock};
use crate::model::{Confidence, LockTroubleKind, Severity, spell_duration};
use crate::rules::{Course, Role, Rule, Symptom};
use crate::timeline::{Lock, Timelines};

pub(super) static RULE: Rule = Rule {
    name: "leader-overlap",
    label: "Two leaders at once",
    means: "Two identities each believed that they held one lock. The old leader was frozen or cut off, and noticed late.",
    role: Role::Effect,
    check: |timelines, symptoms| symptoms.check_each_lock(timelines, check),
};

fn check(lock: &Lock, timelines: &Timelines) -> Option<Symptom> {
    let overlaps = lock
        .troubles
        .iter()
        .filter(|trouble| trouble.kind == LockTroubleKind::Overlap);
    let overlap = overlaps.max_by_key(|overlap| overlap.span.length())?;
    let [old, new] = lock
        .tenures
        .array_windows()
        .find(|[_, new]| new.span.start == overlap.span.start)?;
    let (old_name, new_name) = (claimant(old, timelines), claimant(new, timelines));
    let headline = format!(
        "{} and {new_name} both believed that they held {} for {}",
        claimant_first(old, timelines),
        lock_words(lock),
        spell_duration(overlap.span.length()?)
    );
    // The two logs may come from clocks that disagree.
    let mut symptom = RULE.finds(Severity::Warning, Confidence::Likely, headline);
    symptom.course = Course::Over;
    symptom.about_lock(lock, timelines);
    involve_claimant(&mut symptom, old, timelines);
    involve_claimant(&mut symptom, new, timelines);
    let step = format!(
        "{} takes the lock, and {old_name} gives it up only later",
        claimant_first(new, timelines)
    );
    symptom.step(step, &overlap.evidence);
    symptom.during(overlap.span);
    let advice = format!(
        "Check what {old_name} wrote in that stretch, and why it stalled: CPU throttling, a paused VM or a frozen disk."
    );
    symptom.next(advice, None);
    symptom.confirm(show_lock(lock, timelines));
    Some(symptom)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::*;

    #[test]
    fn an_open_stretch_and_a_later_acquire_are_no_overlap() {
        let (leads, takes_over) = (
            "I 10:00:00 successfully acquired lease a/op",
            log("op-1", &["I 10:05:00 successfully acquired lease a/op"]),
        );
        let frozen = log(
            "op-0",
            &[leads, "I 10:05:20 failed to renew lease a/op: EOF"],
        );
        assert_fires(
            &RULE,
            &(frozen + &takes_over),
            "warning likely: op-0 and op-1 both believed that they held the lease a/op for 20 s",
        );
        assert_silent(&RULE, &(log("op-0", &[leads]) + &takes_over));
    }
}
