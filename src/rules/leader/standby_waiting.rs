//! A healthy standby prints one line and then nothing, for days. People often take that for a hang.

use super::lock_held_by_dead_pod::blocker;
use super::lock_unreachable::is_still_failing;
use super::{claimant, claimant_first, involve_claimant, lock_words, show_lock};
use crate::model::Severity;
use crate::rules::symptom::certain_if;
use crate::rules::wording::{for_length, listed};
use crate::rules::{Role, Rule, Symptom};
use crate::timeline::{Claim, Lock, Timelines};

pub(super) static RULE: Rule = Rule {
    name: "standby-waiting",
    label: "Waiting as a standby",
    means: "A candidate waits, and nothing shows the holder to be dead. This is healthy.",
    role: Role::Pattern,
    check: |timelines, symptoms| symptoms.check_each_lock(timelines, check),
};

/// How many standbys are told step by step.
const TOLD: usize = 8;

fn check(lock: &Lock, timelines: &Timelines) -> Option<Symptom> {
    let is_standby = |wait: &&Claim| {
        wait.is_open()
            && wait.vacancy.is_none()
            && !is_still_failing(wait, lock)
            && blocker(lock, wait).is_none()
    };
    let waits: Vec<&Claim> = lock.waits.iter().filter(is_standby).collect();
    // A member that campaigns has no leader, which is not healthy.
    if waits.is_empty() || lock.is_of_members() {
        return None;
    }
    let names: Vec<String> = waits
        .iter()
        .map(|wait| claimant_first(wait, timelines))
        .collect();
    let holder = lock.tenures.last().filter(|tenure| tenure.is_open());
    let stand = if names.len() == 1 { "stands" } else { "stand" };
    let mut headline = format!("{} {stand} by for {}", listed(&names), lock_words(lock));
    if let Some(holder) = holder {
        headline += &format!(", which {} holds", claimant(holder, timelines));
    }
    let mut symptom = RULE.finds(Severity::Info, certain_if(holder.is_some()), headline);
    symptom.about_lock(lock, timelines);
    if let Some(holder) = holder {
        symptom.step(
            format!("{} leads", claimant_first(holder, timelines)),
            &holder.evidence,
        );
    }
    for (wait, name) in waits.iter().zip(&names).take(TOLD) {
        involve_claimant(&mut symptom, wait, timelines);
        symptom.step(
            format!("{name} waits{}", for_length(&wait.span)),
            &wait.evidence,
        );
        symptom.during(wait.span);
    }
    symptom.next(
        "Nothing to do. The work, and its log, are with the leader.",
        None,
    );
    symptom.confirm(show_lock(lock, timelines));
    Some(symptom)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::*;

    #[test]
    fn a_candidate_that_won_is_no_standby() {
        let campaigns = "I 10:00:00 attempting to acquire leader lease a/op...";
        assert_fires(
            &RULE,
            &log("op-0", &[campaigns]),
            "info likely: op-0 stands by for the lease a/op",
        );
        assert_silent(
            &RULE,
            &log(
                "op-0",
                &[campaigns, "I 10:00:16 successfully acquired lease a/op"],
            ),
        );
    }
}
