//! The "stopped leading" hook runs on every way out, so a loss needs a failed renewal or failed requests to be certain.

use super::{
    advice, claimant, claimant_first, cluster_words, involve_claimant, lock_words, request_clue,
    show_lock, without_request,
};
use crate::model::{Confidence, EndedBy, Evidence, Span};

use crate::rules::symptom::error_if;
use crate::rules::wording::{brief, if_repeated, quoted, times};
use crate::rules::{Command, Course, Role, Rule, Symptom};
use crate::timeline::{Claim, Lock, Timelines};

pub(super) static RULE: Rule = Rule {
    name: "leader-lost",
    label: "Leadership lost",
    means: "A leader failed to renew its lock and stepped down, or its cluster gave it up for lost. The error before it is the cause.",
    role: Role::Cause,
    check: |timelines, symptoms| symptoms.check_each_lock(timelines, check),
};

/// How many losses are told step by step.
const TOLD: usize = 3;

fn has_quit(tenure: &Claim, timelines: &Timelines) -> bool {
    tenure
        .pod
        .is_some_and(|pod| timelines.pods[pod].has_quit_leading())
}

fn headline(lock: &Lock, losses: &[&Claim], last: &Claim, timelines: &Timelines) -> String {
    let is_of_last = |loss: &&Claim| {
        loss.pod == last.pod && (last.pod.is_some() || loss.identity == last.identity)
    };
    let count = losses.len() as u64;
    let is_one_member = losses
        .iter()
        .all(|loss| loss.identity == last.identity && !loss.is_unnamed());
    if lock.is_of_members() && !is_one_member {
        format!(
            "{} lost its {}{}",
            cluster_words(lock),
            lock.elector.leader_word(),
            if_repeated(count)
        )
    } else if losses.iter().all(is_of_last) {
        format!(
            "{} lost {}{}",
            claimant_first(last, timelines),
            lock_words(lock),
            if_repeated(count)
        )
    } else {
        format!("Leaders lost {} {}", lock_words(lock), times(count))
    }
}

/// The failed requests tell why. The line of the loss itself mostly says only that time ran out.
fn add_reason(symptom: &mut Symptom, lock: &Lock, tenure: &Claim) {
    if let Some(failures) = &tenure.failures {
        let message = &failures.last_error.message;
        symptom.detail = Some(brief(without_request(message)));
        symptom.clues.extend(request_clue(failures, lock));
    } else if let Some(error) = tenure.loss.as_ref().and_then(|loss| loss.error.as_ref()) {
        let is_timeout = error.message.contains("deadline") || error.message.contains("timed out");
        symptom.detail = Some(if is_timeout {
            "it was not renewed in time".to_owned()
        } else {
            brief(&error.message)
        });
    }
}

fn tell_loss(symptom: &mut Symptom, lock: &Lock, tenure: &Claim, timelines: &Timelines) {
    if let Some(failures) = &tenure.failures {
        let answer = quoted(without_request(&failures.last_error.message));
        symptom.step(
            format!("Requests of {} fail: {answer}", claimant(tenure, timelines)),
            &failures.evidence,
        );
    }
    let ends = if lock.is_of_members() {
        "stops leading"
    } else if has_quit(tenure, timelines) {
        "gives up the lock and exits"
    } else {
        "gives up the lock"
    };
    let evidence = tenure.loss.as_ref().map_or_else(
        || tenure.evidence.clone(),
        |loss| Evidence::of(loss.citation),
    );
    symptom.step(
        format!("{} {ends}", claimant_first(tenure, timelines)),
        &evidence,
    );
}

fn check(lock: &Lock, timelines: &Timelines) -> Option<Symptom> {
    let is_loss = |tenure: &&Claim| {
        tenure.ended_by == Some(EndedBy::Lost)
            && (tenure.loss.is_some() || has_quit(tenure, timelines))
    };
    let losses: Vec<&Claim> = lock.tenures.iter().filter(is_loss).collect();
    let last = *losses
        .iter()
        .rfind(|tenure| tenure.loss.is_some())
        .or(losses.last())?;
    let is_broken = lock.is_leaderless() || losses.iter().any(|loss| has_quit(loss, timelines));
    let confidence = if last.loss.is_some() {
        Confidence::Certain
    } else {
        Confidence::Possible
    };
    let mut symptom = RULE.finds(
        error_if(is_broken),
        confidence,
        headline(lock, &losses, last, timelines),
    );
    symptom.course = if lock.is_leaderless() {
        Course::Lasts
    } else {
        Course::Momentary
    };
    symptom.about_lock(lock, timelines);
    add_reason(&mut symptom, lock, last);
    symptom.step(
        "The leader's heartbeats went out late, as they do with a slow disk or a starved CPU",
        &lock.late_heartbeats,
    );
    for loss in &losses {
        match loss.pod {
            // A member goes on running when it stops leading, so this must not pass for why its pod ended.
            Some(pod) if lock.is_of_members() && timelines.pods[pod].is_named => {
                symptom.mention(pod, timelines)
            }
            Some(_) if lock.is_of_members() => symptom.add_name(loss.identity.as_name()),
            _ => involve_claimant(&mut symptom, loss, timelines),
        }
        symptom.during(Span::seen_at(loss.span.end));
    }
    for loss in &losses[losses.len().saturating_sub(TOLD)..] {
        tell_loss(&mut symptom, lock, loss, timelines);
    }
    symptom.next(advice::after_loss(lock), show_lock(lock, timelines));
    symptom.confirm(last.pod.and_then(|pod| Command::events(pod, timelines)));
    Some(symptom)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::*;

    #[test]
    fn an_orderly_stop_runs_the_same_hook() {
        let ending = |line: &str| {
            log(
                "op-0",
                &[
                    "I 10:00:00 successfully acquired lease a/op",
                    line,
                    "E 10:05:01 leaderelection lost",
                ],
            )
        };
        let title = "error certain: op-0 lost the lease a/op: it was not renewed in time";
        assert_fires(
            &RULE,
            &ending("I 10:05:00 failed to renew lease a/op: context deadline exceeded"),
            title,
        );
        assert_silent(&RULE, &ending("I 10:05:00 Received SIGTERM"));
    }
}
