//! A Job's pods fail without restarting, and are often gone by the time that someone looks.

use crate::cluster::{ObjectId, Relation};
use crate::k8s::{Kind, Reason};
use crate::model::{Confidence, EventKind, Severity, Status, elapsed};
use crate::rules::clue::Clue;
use crate::rules::wording::{brief, quoted, who};
use crate::rules::{Command, Course, Role, Rule, Symptom, Symptoms};
use crate::timeline::{Timelines, span_of};

pub(super) static RULE: Rule = Rule {
    name: "job-failed",
    label: "Job failed",
    means: "A Job gave up: its pods failed more often than it allows, or it ran out of time.",
    role: Role::Effect,
    check,
};

fn check(timelines: &Timelines, symptoms: &mut Symptoms) {
    for (job, _) in timelines
        .cluster
        .objects()
        .filter(|(_, object)| object.is(&Kind::Job))
    {
        if let Some(symptom) = check_job(job, timelines) {
            symptoms.add(symptom);
        }
    }
}

/// Whether another Job of the same CronJob has completed since.
fn has_later_success(job: ObjectId, failure: &Symptom, timelines: &Timelines) -> bool {
    let cron_job = timelines.cluster.workload(job);
    let jobs = timelines
        .cluster
        .origins(cron_job, Relation::OwnedBy)
        .iter();
    let mut completions =
        jobs.filter_map(|&other| Some(timelines.condition(other, "Complete")?.last()));
    completions.any(|complete| {
        complete.status == Status::True
            && elapsed(failure.span.latest(), complete.span.start) > Some(0)
    })
}

fn check_job(job: ObjectId, timelines: &Timelines) -> Option<Symptom> {
    let headline = format!("{} failed", who(job, timelines));
    let mut symptom = RULE.finds(Severity::Error, Confidence::Certain, headline);
    let clue = if let Some(series) = timelines
        .condition(job, "Failed")
        .filter(|series| series.is_bad_now())
    {
        let failure = series.last();
        let why = failure
            .message
            .as_deref()
            .or(failure.reason.as_ref().map(Reason::as_str));
        symptom.during(failure.span);
        Clue::own(
            why.unwrap_or("Its Failed condition is True"),
            None,
            failure.evidence.clone(),
        )
    } else {
        let event = timelines
            .events_of(job)
            .iter()
            .rfind(|event| event.kind == EventKind::JobFailed)?;
        symptom.during(span_of([event]));
        Clue::own(event.message.clone(), None, event.evidence())
    };
    symptom.about(job, timelines);
    symptom.detail = Some(brief(&clue.text));
    symptom.step(quoted(&clue.text), &clue.evidence);
    symptom.clues.push(clue);

    if has_later_success(job, &symptom, timelines) {
        symptom.course = Course::Over;
    }

    let own = timelines.cluster.pods_of(job).into_iter();
    let mut pods = own.filter_map(|pod| timelines.pods.get(pod));
    let has_log = pods.any(|pod| pod.run_logs().next().is_some());
    let object = &timelines.cluster[job];
    let log = |name| Command::kubectl(object.namespace(), &["logs", &format!("job/{name}")]);
    symptom.next(
        "The log of its last pod has the reason. With restartPolicy: Never, failed pods are kept.",
        if has_log {
            None
        } else {
            object.name().map(log)
        },
    );
    Some(symptom)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::*;

    #[test]
    fn a_failure_has_ended_once_a_later_job_of_its_cron_job_completes() {
        let job = |number: u32, outcome: &str, time: &str| {
            format!(
                "---\nkind: Job\nmetadata:\n  name: backup-{number}\nstatus:\n  conditions:\n  - lastTransitionTime: '2024-03-01T{time}Z'\n    status: 'True'\n    type: {outcome}\n"
            )
        };
        let failed = job(28_488_120, "Failed", "10:00:00");
        let state = |time| {
            findings(
                &RULE,
                &(failed.clone() + &job(28_488_180, "Complete", time)),
            )[0]
            .state
        };
        assert_eq!(state("11:00:00"), crate::model::State::Ended);
        assert_eq!(state("09:00:00"), crate::model::State::Ongoing);
    }

    #[test]
    fn a_job_that_completes_is_well() {
        let gave_up = events(&[
            "5m Warning BackoffLimitExceeded job/sync Job has reached the specified backoff limit",
        ]);
        assert_fires(&RULE, &gave_up, "error certain: job/sync failed");
        assert_silent(
            &RULE,
            &events(&["5m Normal Completed job/sync Job completed"]),
        );
    }
}
