//! A candidate's requests for the lock fail. A leader's failures are part of `leader-lost`.

use std::collections::BTreeSet;

use super::{
    advice, claimant_first, involve_claimant, lock_words, request_clue, show_lock, without_request,
};

use crate::model::{Confidence, EndedBy, MINUTE, Micros, RequestErrorKind, elapsed};

use crate::rules::symptom::error_if;
use crate::rules::wording::{brief, listed, quoted, times};
use crate::rules::{Course, Role, Rule, Symptom};
use crate::timeline::{Claim, Failures, Lock, Timelines};

pub(super) static RULE: Rule = Rule {
    name: "lock-unreachable",
    label: "Lock out of reach",
    means: "A candidate cannot read or write the lock: it is forbidden, it is not found, or the API server does not answer.",
    role: Role::Surroundings,
    check: |timelines, symptoms| symptoms.check_each_lock(timelines, check),
};

/// A candidate tries every few seconds and logs each failure, so this long a silence is a recovery.
const QUIET: Micros = MINUTE;

/// How many candidates are told step by step.
const TOLD: usize = 8;

pub(super) fn is_still_failing(wait: &Claim, lock: &Lock) -> bool {
    let Some(failures) = &wait.failures else {
        return false;
    };
    let last_failure = failures.span.last_seen;
    let has_got_through = wait.ended_by == Some(EndedBy::Acquired) || wait.last_read > last_failure;
    let has_gone_quiet = elapsed(last_failure, wait.span.last_seen) > Some(QUIET);
    // Another's success shows that the API server is back, but not that this one's rights have changed.
    let is_back_for_others = failures.last_error.kind != RequestErrorKind::Forbidden
        && lock
            .tenures
            .last()
            .is_some_and(|tenure| tenure.span.start > last_failure);
    !has_got_through && !has_gone_quiet && !is_back_for_others
}

fn check(lock: &Lock, timelines: &Timelines) -> Option<Symptom> {
    let failing: Vec<(&Claim, &Failures)> = lock
        .waits
        .iter()
        .filter_map(|wait| Some((wait, wait.failures.as_ref()?)))
        .filter(|(wait, failures)| failures.count > 1 || is_still_failing(wait, lock))
        .collect();
    let stuck = failing
        .iter()
        .rfind(|(wait, _)| is_still_failing(wait, lock));
    let (_, latest) = stuck.or(failing.last())?;
    let error = &latest.last_error;
    let is_forbidden = error.kind == RequestErrorKind::Forbidden;

    let names: BTreeSet<String> = failing
        .iter()
        .map(|(wait, _)| claimant_first(wait, timelines))
        .collect();
    let (names, lock_words) = (listed(&Vec::from_iter(names)), lock_words(lock));
    let headline = format!("{names} cannot reach {lock_words}");
    let is_broken = stuck.is_some() && (is_forbidden || latest.count > 1);
    let mut symptom = RULE.finds(error_if(is_broken), Confidence::Certain, headline);
    symptom.course = Course::lasts_if(stuck.is_some());
    symptom.once_ended(format!("{names} could not reach {lock_words}"));
    symptom.about_lock(lock, timelines);
    symptom.detail = Some(brief(without_request(&error.message)));
    symptom.clues.extend(request_clue(latest, lock));
    for (wait, failures) in &failing[failing.len().saturating_sub(TOLD)..] {
        let answer = quoted(without_request(&failures.last_error.message));
        involve_claimant(&mut symptom, wait, timelines);
        symptom.step(
            format!(
                "{} fails {}: {answer}",
                claimant_first(wait, timelines),
                times(failures.count)
            ),
            &failures.evidence,
        );
        symptom.during(failures.span);
    }
    if is_forbidden {
        symptom.next(advice::when_forbidden(lock), show_lock(lock, timelines));
    } else {
        let (advice, command) = advice::when_unreachable(lock, timelines);
        symptom.next(advice, command);
    }
    Some(symptom)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::*;

    fn failing(line: &str) -> String {
        let campaigns = "I 10:00:00 attempting to acquire leader lease a/op...";
        log(
            "op-0",
            &[
                campaigns,
                &format!("E 10:00:01 {line}"),
                &format!("E 10:00:03 {line}"),
            ],
        )
    }

    #[test]
    fn a_lost_race_is_no_fault() {
        let forbidden = failing(r#"error retrieving resource lock a/op: leases "op" is forbidden"#);
        assert_fires(
            &RULE,
            &forbidden,
            "error certain: op-0 cannot reach the lease a/op",
        );
        assert_silent(
            &RULE,
            &failing(
                r#"error initially creating leader election record: leases "op" already exists"#,
            ),
        );
    }

    #[test]
    fn the_timeout_in_a_requests_address_is_not_the_cause() {
        for (error, words) in [
            (
                "x509: certificate has expired or is not yet valid",
                "certificate",
            ),
            (
                "dial tcp: lookup api on 10.0.0.2:53: no such host",
                "does not resolve",
            ),
            ("context deadline exceeded", "time out"),
        ] {
            let text = failing(&format!(
                r#"error retrieving resource lock a/op: Get "https://api/op?timeout=5s": {error}"#
            ));
            let title = &findings(&RULE, &text)[0].title;
            assert!(title.split(" (").next().unwrap().contains(words), "{title}");
        }
    }
}
