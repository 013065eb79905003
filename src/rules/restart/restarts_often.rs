//! A container that fails a few times an hour is mostly `Running` when someone looks.

use super::{add_run_facts, age, crash_loop, failing_container};
use crate::model::{Confidence, HOUR, Micros, Severity, spell_duration};
use crate::rules::wording::who;
use crate::rules::{Command, Role, Rule, Symptom, Symptoms};
use crate::timeline::{PodHistory, Timelines};

pub(super) static RULE: Rule = Rule {
    name: "restarts-often",
    label: "Frequent restarts",
    means: "The pod has restarted ten times or more, about once an hour or oftener, and nothing shows that this has stopped.",
    role: Role::Pattern,
    check: |timelines, symptoms| symptoms.check_each_pod(timelines, check),
};

/// A pod that starts before what it depends on restarts a few times, and then runs.
const FEWEST_RESTARTS: u32 = 10;

/// The longest time between two restarts, on average and since the last.
const LONGEST_PAUSE: Micros = 2 * HOUR;

fn check(pod: &PodHistory, timelines: &Timelines, symptoms: &Symptoms) -> Option<Symptom> {
    let (snapshot, restarts) = pod.latest_seen(|snapshot| snapshot.restarts)?;
    let age = age(pod, timelines).filter(|age| *age > 0)?;
    if restarts < FEWEST_RESTARTS
        || symptoms.has_any(pod.id, &[&crash_loop::RULE])
        || symptoms.has_cause(pod.id)
    {
        return None;
    }
    let pause = age / i64::from(restarts);
    // Several pauses in a row with no restart show that it has stopped.
    let has_stopped = pod
        .quiet_for(&timelines.clocks)
        .is_some_and(|quiet| quiet > 3 * pause);
    if pause > LONGEST_PAUSE || has_stopped {
        return None;
    }
    let headline = format!(
        "{} has restarted {restarts} times in {}",
        who(pod.id, timelines),
        spell_duration(age)
    );
    let mut symptom = RULE.finds(Severity::Warning, Confidence::Certain, headline);
    let container = failing_container(pod);
    symptom.about_pod(pod, container, timelines);
    symptom.step(
        format!("That is once every {} on average", spell_duration(pause)),
        &snapshot.evidence(),
    );
    add_run_facts(&mut symptom, pod, None, timelines);
    symptom.next(
        "Its Last State tells an OOM kill, a failed liveness probe and an exit of its own apart. The log of the last run has the rest.",
        Command::describe(pod.id, timelines).or_else(|| Command::failure_log(pod, container, timelines)),
    );
    Some(symptom)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::*;

    #[test]
    fn many_restarts_count_until_they_stop() {
        assert_fires(
            &RULE,
            &pods(&["api-0 1/1 Running 628 6d"]),
            "warning certain: api-0 has restarted 628 times in 6 d",
        );
        assert_silent(
            &RULE,
            &pods(&[
                "api-0 1/1 Running 628 (2d ago) 6d",
                "api-1 1/1 Running 12 200d",
            ]),
        );
    }
}
