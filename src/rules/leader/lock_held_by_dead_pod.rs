//! A dead pod cannot give its lock up. A lease runs out in time; a leader-for-life lock never does.

use super::{advice, claimant, claimant_first, involve_claimant, show_lock};
use crate::k8s::Kind;
use crate::model::{Death, MINUTE, Micros, ObjectRef, Protocol, elapsed, spell_duration};
use crate::rules::symptom::{certain_if, error_if};
use crate::rules::wording::for_length;
use crate::rules::{Command, Course, Role, Rule, Symptom};
use crate::timeline::{Claim, Lock, Timelines};

pub(in crate::rules) static RULE: Rule = Rule {
    name: "lock-held-by-dead-pod",
    label: "Lock held by a dead pod",
    means: "A candidate waits on a lock whose holder is evicted, failed or gone.",
    role: Role::Effect,
    check: |timelines, symptoms| symptoms.check_each_lock(timelines, check),
};

/// A holder that is only missing from a list may have been replaced a moment ago. After this long,
/// any lease would have run out.
const LONG_WAIT: Micros = 3 * MINUTE;

/// The dead holder that a candidate waits on, or waited on until it took over.
pub(super) fn blocker<'l>(lock: &'l Lock, wait: &Claim) -> Option<&'l Claim> {
    let holder = match (wait.is_open(), &lock.tenures[..]) {
        (true, [.., holder]) if holder.ended_by.is_none() => holder,
        (false, [.., holder, _successor]) => holder,
        _ => return None,
    };
    let (death, _) = holder.death.as_ref()?;
    let has_waited_long = elapsed(wait.span.earliest(), wait.span.latest()) > Some(LONG_WAIT);
    if holder.pod != wait.pod && (*death != Death::Gone || has_waited_long) {
        Some(holder)
    } else {
        None
    }
}

fn check(lock: &Lock, timelines: &Timelines) -> Option<Symptom> {
    let (wait, holder) = lock
        .waits
        .iter()
        .rev()
        .find_map(|wait| Some((wait, blocker(lock, wait)?)))?;
    let (death, proof) = holder.death.as_ref()?;
    let (waiter, dead) = (claimant_first(wait, timelines), claimant(holder, timelines));
    let has_died = match death {
        Death::Evicted | Death::Preempted | Death::Deleted => format!("was {}", death.as_str()),
        _ => format!("is {}", death.as_str()),
    };
    let headline = if wait.is_open() {
        format!("{waiter} cannot lead: the lock belongs to {dead}, which {has_died}")
    } else {
        format!(
            "{waiter} had to wait for a lock that belonged to {dead}, which was {}",
            death.as_str()
        )
    };
    let mut symptom = RULE.finds(
        error_if(wait.is_open()),
        certain_if(*death != Death::Gone),
        headline,
    );
    symptom.course = Course::lasts_if(wait.is_open());
    symptom.about_lock(lock, timelines);
    involve_claimant(&mut symptom, holder, timelines);
    involve_claimant(&mut symptom, wait, timelines);
    symptom.step(format!("{dead} {has_died}"), proof);
    symptom.step(format!("{dead} still holds the lock"), &holder.evidence);
    symptom.step(
        format!("{waiter} waits{}", for_length(&wait.span)),
        &wait.evidence,
    );
    symptom.fact("Lease duration", holder.lease_duration.map(spell_duration));
    symptom.during(wait.span);

    let namespace = holder
        .pod
        .or(wait.pod)
        .and_then(|pod| timelines.cluster[pod].namespace());
    let dead_pod = ObjectRef::new(Kind::Pod, namespace.cloned(), dead.as_str().into());
    match lock.protocol() {
        _ if !wait.is_open() => {
            symptom.next("Nothing is stuck now. Look into why the holder died.", None)
        }
        Protocol::LeaderForLife => {
            let advice = format!("Delete {dead}. A leader-for-life lock goes only with its pod.");
            symptom.next(advice, Command::on("delete", &dead_pod));
        }
        _ => symptom.next(
            advice::until_it_runs_out(lock, holder),
            show_lock(lock, timelines),
        ),
    }
    symptom.confirm(Command::on("get", &dead_pod));
    Some(symptom)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::*;

    #[test]
    fn needs_the_holder_to_be_dead() {
        let waits = log(
            "op-1",
            &[
                "I 10:00:00 Trying to become the leader.",
                r#"I 10:00:01 "Found existing lock" LockOwner="op-0""#,
            ],
        );
        let title = "error certain: op-1 cannot lead: the lock belongs to op-0, which was evicted";
        assert_fires(&RULE, &(pods(&["op-0 0/1 Evicted 0 9h"]) + &waits), title);
        assert_silent(&RULE, &(pods(&["op-0 1/1 Running 0 9h"]) + &waits));
    }
}
