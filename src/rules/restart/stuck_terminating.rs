//! `Terminating` is a step of every rollout. It is a fault once the grace period is long over, or stopping fails.

use crate::cluster::ObjectId;
use crate::k8s::{Kind, PodStatus};
use crate::knowledge::During;
use crate::model::{
    Citation, Condition, Confidence, Deletion, Event, EventKind, Evidence, Form, MINUTE, Micros,
    Moment, Severity, Span, Status, elapsed, spell_duration,
};
use crate::rules::clue::{Clue, REPEATED, Weight};
use crate::rules::wording::{brief, listed, quoted, reported, who};
use crate::rules::{Command, Role, Rule, Symptom, Symptoms};
use crate::timeline::{Seen, Timelines, total_count};

pub(super) static RULE: Rule = Rule {
    name: "stuck-terminating",
    label: "Stuck terminating",
    means: "An object was deleted and does not go: its node cannot stop it, or a finalizer is not removed.",
    role: Role::Cause,
    check,
};

/// Controllers that work have removed their finalizers by this time after the grace period.
const OVERDUE: Micros = 5 * MINUTE;

/// With this finalizer, the garbage collector deletes an object only after all that it owns.
const FOREGROUND_DELETION: &str = "foregroundDeletion";

fn check(timelines: &Timelines, symptoms: &mut Symptoms) {
    for (id, _) in timelines
        .cluster
        .objects()
        .filter(|(_, object)| !object.is_replaced)
    {
        if let Some(symptom) = cannot_be_stopped(id, timelines).or_else(|| overdue(id, timelines)) {
            symptoms.add(symptom);
        }
    }
}

fn begin(id: ObjectId, headline: String, timelines: &Timelines) -> Symptom {
    let mut symptom = RULE.finds(Severity::Error, Confidence::Certain, headline);
    match timelines.pods.get(id) {
        Some(pod) => symptom.about_pod(pod, None, timelines),
        None => symptom.about(id, timelines),
    }
    symptom
}

fn cannot_be_stopped(id: ObjectId, timelines: &Timelines) -> Option<Symptom> {
    let pod = timelines.pods.get(id)?;
    let failures: Vec<Seen<Event>> = pod.events_of(|kind| kind == EventKind::StopFailed);
    let is_stuck = match pod.shown_status() {
        Some(status) => *status == PodStatus::Terminating,
        None => total_count(&failures) >= REPEATED,
    };
    let last = Clue::of_events(&failures, None, Weight::Own).pop()?;
    if !is_stuck {
        return None;
    }
    let mut symptom = begin(
        id,
        format!("{} is stuck Terminating", who(id, timelines)),
        timelines,
    );
    symptom.detail = Some(brief(
        last.text.rsplit("desc = ").next().unwrap_or(&last.text),
    ));
    symptom.step(reported(&last.text, last.count), &last.evidence);
    symptom.clues.push(last);
    symptom.during(timelines.clocks.span_of_events(&failures));
    symptom.next(
        "Check the container runtime and the network plugin on its node. A forced delete only hides the pod, whose process may live on.",
        None,
    );
    Some(symptom)
}

fn waits_for_dependents(deletion: &Deletion) -> bool {
    matches!(&deletion.finalizers[..], [only] if &**only == FOREGROUND_DELETION)
}

/// The stretch in which an object has become ready since it was deleted, if it is ready still.
fn ready_since<'t>(
    id: ObjectId,
    due: Option<Moment>,
    timelines: &'t Timelines,
) -> Option<&'t Condition> {
    let ready = timelines.condition(id, "Ready")?.last();
    if ready.status == Status::True && elapsed(due, ready.span.start) > Some(0) {
        Some(ready)
    } else {
        None
    }
}

fn advice(id: ObjectId, deletion: &Deletion, timelines: &Timelines) -> &'static str {
    match (
        &timelines.cluster[id].reference.kind,
        deletion.finalizers.is_empty(),
    ) {
        (Some(Kind::Pod), true) => {
            "Only its kubelet can finish the deletion. Check that its node is Ready, and that its volumes can be unmounted."
        }
        (Some(Kind::PersistentVolumeClaim | Kind::PersistentVolume), _) => {
            "It is protected while it is in use. Find the pod that still mounts the claim, and delete that first."
        }
        (Some(Kind::Namespace), _) => {
            "Its conditions say what is left in it. Delete that, or mend the API service that does not answer."
        }
        _ if waits_for_dependents(deletion) => {
            "It goes when all that it owns is gone. Find the dependent that stays or that its controller makes again, or delete it once more with --cascade=background."
        }
        _ => {
            "Get the controller that owns the finalizer to run. Remove the finalizer by hand only if what it cleans up is gone."
        }
    }
}

fn overdue(id: ObjectId, timelines: &Timelines) -> Option<Symptom> {
    let (citation, snapshot) = *timelines.cluster[id]
        .snapshots
        .iter()
        .rfind(|(_, snapshot)| snapshot.form != Form::Row)?;
    let deletion = snapshot.deletion.as_ref()?;
    let due = timelines.clocks.moment(citation, deletion.due);
    let overdue_by = due
        .map(|due| timelines.clocks.age(due))
        .filter(|&length| length >= OVERDUE);
    // A namespace says in its conditions what it cannot get rid of.
    let conditions = timelines
        .conditions
        .get(&id)
        .into_iter()
        .flatten()
        .map(|series| series.last());
    let obstacles: Vec<_> = conditions
        .filter(|stretch| {
            stretch.status == Status::True && stretch.type_name.starts_with("Namespace")
        })
        .collect();
    if overdue_by.is_none() && obstacles.is_empty() {
        return None;
    }
    let length = overdue_by.map_or_else(String::new, |length| {
        format!(" for {}", spell_duration(length))
    });
    let mut symptom = begin(
        id,
        format!("{} has been Terminating{length}", who(id, timelines)),
        timelines,
    );
    if !deletion.finalizers.is_empty() {
        symptom.detail = Some(format!(
            "it waits for the finalizer {}",
            listed(&deletion.finalizers)
        ));
    }
    symptom.step(
        "It was deleted",
        &Evidence::of(Citation {
            place: deletion.place,
            ..citation
        }),
    );
    for (obstacle, message) in obstacles
        .iter()
        .filter_map(|stretch| Some((stretch, stretch.message.as_ref()?)))
    {
        symptom.step(quoted(message), &obstacle.evidence);
        symptom.clues.push(Clue::own(
            message.clone(),
            Some(During::Condition),
            obstacle.evidence.clone(),
        ));
    }
    // An operator that overlooks the deletion makes its pods again as they go. The object stays, and nothing is down.
    if waits_for_dependents(deletion)
        && let Some(ready) = ready_since(id, due, timelines)
    {
        symptom.severity = Severity::Info;
        symptom.detail = Some("its controller keeps it in service".to_owned());
        symptom.step("It has become ready since", &ready.evidence);
    }
    symptom.during(Span::seen_at(due));
    let node = timelines.cluster.node_of(id);
    let command = node.and_then(|node| Command::describe(node, timelines));
    symptom.next(
        advice(id, deletion, timelines),
        command.or_else(|| Command::describe(id, timelines)),
    );
    Some(symptom)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::*;

    #[test]
    fn needs_the_grace_period_to_be_long_over() {
        let lasting = |length: &str| {
            format!(
                "Name: api-0\nNode: w1/10.0.0.1\nStatus: Terminating (lasts {length})\nQoS Class: BestEffort\n"
            )
        };
        assert_fires(
            &RULE,
            &lasting("3h"),
            "error certain: api-0 has been Terminating for 3 h",
        );
        assert_silent(&RULE, &lasting("12s"));
        assert_silent(&RULE, &pods(&["api-0 1/1 Terminating 0 9h"]));
    }

    #[test]
    fn an_object_that_its_operator_keeps_in_service_is_only_a_note() {
        let widget = |finalizer: &str, ready: &str| {
            format!(
                "apiVersion: shop.example/v1\nkind: Widget\nmetadata:\n  name: a\n  deletionTimestamp: '2024-03-01T10:00:00Z'\n  \
                finalizers:\n  - {finalizer}\nstatus:\n  conditions:\n  - type: Ready\n    status: '{ready}'\n    \
                lastTransitionTime: '2024-03-01T13:00:00Z'\n"
            )
        };
        let headline = "widget/a has been Terminating for 3 h";
        assert_fires(
            &RULE,
            &widget("foregroundDeletion", "True"),
            &format!("info certain: {headline}: its controller keeps it in service"),
        );
        for (finalizer, ready) in [("foregroundDeletion", "False"), ("shop.example/a", "True")] {
            assert_fires(
                &RULE,
                &widget(finalizer, ready),
                &format!("error certain: {headline}: it waits for the finalizer {finalizer}"),
            );
        }
    }
}
