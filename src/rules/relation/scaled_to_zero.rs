//! Scaling to zero is routine, so this needs a caller.

use super::{add_callers, all_of, is_called, live_pods};
use crate::cluster::{ObjectId, Relation};
use crate::k8s::Kind;
use crate::model::{EventKind, Evidence, Span};
use crate::rules::symptom::{certain_if, error_if};
use crate::rules::wording::{named, quoted, who};
use crate::rules::{Command, Role, Rule, Symptom, Symptoms};
use crate::timeline::Timelines;

pub(super) static RULE: Rule = Rule {
    name: "scaled-to-zero",
    label: "Scaled to zero",
    means: "A workload is scaled to zero, while other pods call the Service in front of it.",
    role: Role::Cause,
    check,
};

fn check(timelines: &Timelines, symptoms: &mut Symptoms) {
    for service in all_of(Kind::Service, timelines) {
        if let Some(symptom) = check_service(service, timelines) {
            symptoms.add(symptom);
        }
    }
}

fn check_service(service: ObjectId, timelines: &Timelines) -> Option<Symptom> {
    let cluster = &timelines.cluster;
    let workloads = cluster.targets(service, Relation::LeadsTo);
    let is_at_zero = |&id: &ObjectId| matches!(cluster[id].replicas(), Some((_, 0)));
    let &workload = workloads.first()?;
    if !workloads.iter().all(is_at_zero)
        || !is_called(service, timelines)
        || matches!(cluster.endpoints(service), Some((_, true)))
        || !live_pods(&cluster.pods_behind(service), timelines).is_empty()
    {
        return None;
    }

    let calls_fail = !timelines.calls.failed_to(service).is_empty();
    let headline = format!(
        "{} is scaled to zero, and {} is still called",
        who(workload, timelines),
        named(service, timelines)
    );
    let mut symptom = RULE.finds(error_if(calls_fail), certain_if(calls_fail), headline);
    symptom.about(workload, timelines);
    symptom.involve(service, timelines);
    let mut events = timelines.events_of(workload).iter();
    if let Some(scaling) = events.rfind(|event| event.kind == EventKind::Rollout) {
        symptom.step(quoted(&scaling.message), &scaling.evidence());
        symptom.during(Span::seen_at(scaling.at));
    }
    let (line, _) = cluster[workload].replicas()?;
    symptom.step("It asks for 0 replicas", &Evidence::of(line));
    add_callers(&mut symptom, service, timelines);
    let scale = Command::on("scale", &cluster[workload].reference);
    symptom.next(
        "Scale it up again, or point its callers elsewhere. If an autoscaler manages it, check why that does not wake it.",
        scale.map(|command| command.with(&["--replicas=1"])),
    );
    Some(symptom)
}

#[cfg(test)]
mod tests {
    use super::super::testing::*;
    use super::*;
    use crate::rules::testing::*;

    #[test]
    fn needs_a_caller() {
        let idle = services(&[("till", "80/TCP", "app=till")])
            + "$ kubectl -n shop get deploy\nNAME READY UP-TO-DATE AVAILABLE AGE\ntill 0/0 0 0 2d\n";
        assert_silent(&RULE, &idle);
        let called = idle + &caller("TILL_URL:  http://till");
        let title = "deployment/till is scaled to zero, and service/till is still called";
        assert_fires(&RULE, &called, &format!("warning likely: {title}"));
        assert_silent(&RULE, &called.replace("0/0", "0/1"));
        let refused = callers_log("dial tcp 10.96.0.0:80: connect: connection refused");
        assert_fires(
            &RULE,
            &(called + &refused),
            &format!("error certain: {title}"),
        );
    }
}
