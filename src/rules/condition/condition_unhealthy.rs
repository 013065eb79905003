//! The most general rule, so it gives way to every other.

use super::node_pressure::resource_of;
use super::{clue_of, controller_errors, state, tell_stretches, warnings_of, why};
use crate::cluster::{ObjectId, Relation};
use crate::k8s::{Kind, Reason};
use crate::knowledge::During;
use crate::model::{
    Citation, Condition, Confidence, Evidence, Field, MINUTE, Micros, Severity, Status,
};
use crate::rules::clue::{Clue, explain};
use crate::rules::restart::not_ready;
use crate::rules::wording::{brief, listed, quoted, reported, who};
use crate::rules::{Command, Role, Rule, Symptom, Symptoms};
use crate::timeline::{Series, Timelines, Verdict, latest_fields};

pub(super) static RULE: Rule = Rule {
    name: "condition-unhealthy",
    label: "Unhealthy condition",
    means: "A condition is at its bad status when last seen, or a custom resource's status says that it failed, and no more specific rule explains it.",
    role: Role::Pattern,
    check,
};

/// Even a cloud's database or control plane is made within this time. What takes longer is stuck.
const LONGEST_WAIT: Micros = 30 * MINUTE;

/// What is wrong with one object when it is last seen.
struct Trouble<'t> {
    id: ObjectId,
    conditions: Vec<&'t Series>,
    /// Such as `status.phase: Failed`.
    field: Option<BadField<'t>>,
    warnings: Vec<Clue>,
    controller_errors: Vec<Clue>,
}

struct BadField<'t> {
    field: &'t Field,
    citation: Citation,
    message: Option<Clue>,
}

fn check(timelines: &Timelines, symptoms: &mut Symptoms) {
    for (id, _) in timelines.cluster.objects() {
        let all = timelines.conditions.get(&id).into_iter().flatten();
        let is_fault =
            |series: &&Series| series.is_bad_now() && !is_expected(id, series, timelines, symptoms);
        let conditions: Vec<&Series> = all.filter(is_fault).collect();
        let field = bad_field(id, timelines);
        if conditions.is_empty() && field.is_none() {
            continue;
        }
        let since = conditions
            .iter()
            .map(|series| series.last().span.start)
            .min()
            .flatten();
        let trouble = Trouble {
            id,
            conditions,
            field,
            warnings: warnings_of(id, timelines),
            controller_errors: controller_errors(id, since, timelines),
        };
        symptoms.add(trouble.tell(timelines));
    }
}

fn is_rolling_out(series: &Series) -> bool {
    let is_under_way = matches!(
        series.last().reason,
        Some(Reason::ReplicaSetUpdated | Reason::NewReplicaSetCreated | Reason::FoundNewReplicaSet)
    );
    is_under_way && series.last().status == Status::True
}

/// Whether a bad status is part of an ordinary rollout, or is another rule's to tell.
fn is_expected(id: ObjectId, bad: &Series, timelines: &Timelines, symptoms: &Symptoms) -> bool {
    match timelines.cluster[id].reference.kind {
        Some(Kind::Pod) => {
            // `not-ready` knows whether a running pod is only starting, and the other rules know why one does not run.
            let mut found = symptoms.of(id).map(|symptom| symptom.rule);
            let is_only_unready = match found.next() {
                Some(first) => *first == not_ready::RULE && found.next().is_none(),
                None => timelines.pods[id].status().is_none(),
            };
            !(bad.is("Ready") && is_only_unready)
        }
        Some(Kind::Node) => bad.is("Ready") || resource_of(bad).is_some(),
        // An Argo Rollout gives the same reasons as a Deployment.
        _ => bad.is("Available") && timelines.conditions[&id].iter().any(is_rolling_out),
    }
}

fn bad_field<'t>(id: ObjectId, timelines: &'t Timelines) -> Option<BadField<'t>> {
    let object = &timelines.cluster[id];
    let fields = latest_fields(object);
    if fields.is_empty() {
        return None;
    }
    let meanings = timelines
        .knowledge
        .conditions_of(object.reference.kind.as_ref());
    // Its controller has stopped looking at it, so its phase is whatever it was then.
    if fields
        .iter()
        .any(|(_, field)| meanings.is_at_rest(&field.path, &field.value))
    {
        return None;
    }
    let &(citation, field) = fields
        .iter()
        .find(|(_, field)| meanings.is_bad_field(&field.path, &field.value))?;
    let message = Field::MESSAGE_KEYS.iter().find_map(|key| {
        let (citation, message) = fields
            .iter()
            .find(|(_, other)| other.is_beside(field, key))?;
        Some(Clue::own(
            message.value.clone(),
            Some(During::Condition),
            Evidence::of(*citation),
        ))
    });
    Some(BadField {
        field,
        citation,
        message,
    })
}

impl BadField<'_> {
    /// `status.phase=Failed`
    fn state(&self) -> String {
        format!("{}={}", self.field.path, self.field.value)
    }
}

impl Trouble<'_> {
    fn stretches(&self) -> Vec<&Condition> {
        self.conditions.iter().map(|series| series.last()).collect()
    }

    /// The condition that tells most: `Synced=False` with an error, and not `Ready=False` with `Creating`.
    fn worst(&self) -> Option<&Series> {
        self.conditions.iter().copied().max_by_key(|series| {
            let last = series.last();
            let is_failure = series.verdict == Verdict::Failed;
            (
                series.verdict != Verdict::Waiting,
                last.status != Status::Unknown,
                last.message.is_some(),
                is_failure,
            )
        })
    }

    /// Whether the controller says that it is still at work, and nothing shows that it is stuck.
    fn is_only_waiting(&self, timelines: &Timelines) -> bool {
        let is_short_wait = |series: &&Series| {
            let is_long = series
                .last()
                .span
                .start
                .is_some_and(|start| timelines.clocks.age(start) > LONGEST_WAIT);
            series.verdict == Verdict::Waiting && !is_long
        };
        let own_words = self.stretches().into_iter().filter_map(clue_of).collect();
        self.conditions.iter().all(is_short_wait)
            && self.field.is_none()
            && self.warnings.is_empty()
            && self.controller_errors.is_empty()
            && explain(own_words, timelines.knowledge).is_none()
    }

    /// The spec's generation and the earlier one that the conditions were written for, if they lag behind.
    fn lag(&self, timelines: &Timelines) -> Option<(u64, u64)> {
        let (_, generation) = timelines.cluster[self.id].latest(|snapshot| snapshot.generation)?;
        let observed = self.worst()?.observed_generation?;
        if observed < generation {
            Some((generation, observed))
        } else {
            None
        }
    }

    fn severity(&self, timelines: &Timelines) -> Severity {
        let is_stated = self
            .worst()
            .is_some_and(|worst| worst.last().status != Status::Unknown);
        if self.is_only_waiting(timelines) {
            Severity::Info
        } else if is_stated && self.lag(timelines).is_none() {
            Severity::Error
        } else {
            Severity::Warning
        }
    }

    fn advice(&self, severity: Severity, timelines: &Timelines) -> &'static str {
        if timelines.cluster[self.id].is(&Kind::Pod) {
            "It is left out of its Services' endpoints until all of its containers are ready."
        } else if severity == Severity::Info {
            "Its controller says that it is still at work. If this lasts, read that controller's log."
        } else if !self.controller_errors.is_empty() {
            "Fix what its controller's last error names."
        } else if !self.warnings.is_empty() {
            "Fix what its last Warning event names. The log of the controller that owns it has more."
        } else if self.lag(timelines).is_some() {
            "Its spec has changed since this was written. If the status stays behind, check that its controller runs."
        } else {
            "Read the object's events, then the log of the controller that owns it."
        }
    }

    /// The input's own words for why, the object's first.
    fn detail(&self) -> Option<&str> {
        let worst = self.worst().map(Series::last);
        let of_field = self.field.as_ref().and_then(|field| field.message.as_ref());
        let elsewhere = of_field
            .or(self.warnings.last())
            .or(self.controller_errors.last());
        let message = worst.and_then(|worst| worst.message.as_deref());
        message
            .or(elsewhere.map(|clue| &*clue.text))
            .or(worst.and_then(why))
    }

    fn tell(self, timelines: &Timelines) -> Symptom {
        let id = self.id;
        let mut states: Vec<String> = self.stretches().into_iter().map(state).collect();
        if states.is_empty() {
            states.extend(self.field.as_ref().map(BadField::state));
        }
        let severity = self.severity(timelines);
        let headline = format!("{} has {}", who(id, timelines), listed(&states));
        let mut symptom = RULE.finds(severity, Confidence::Certain, headline);
        symptom.once_ended(format!("{} had {}", who(id, timelines), listed(&states)));
        symptom.about(id, timelines);
        // A workload is unwell because its pods are.
        symptom
            .ties
            .extend(timelines.cluster.targets(id, Relation::Selects));
        symptom.detail = self.detail().map(brief);
        symptom.next(
            self.advice(severity, timelines),
            Command::describe(id, timelines),
        );

        if let Some(worst) = self.worst() {
            symptom.fact("Reason", worst.last().reason.as_ref());
            symptom.fact("Reported for", worst.part.as_ref());
        }
        if let Some((generation, observed)) = self.lag(timelines) {
            symptom.fact(
                "Written for",
                Some(format!(
                    "generation {observed}, and the spec is at {generation}"
                )),
            );
        }

        if let Some(error) = self.controller_errors.last() {
            symptom.step(
                format!("Its controller logs {}", reported(&error.text, error.count)),
                &error.evidence,
            );
        }
        if let Some(warning) = self.warnings.last() {
            symptom.step(reported(&warning.text, warning.count), &warning.evidence);
        }
        tell_stretches(&mut symptom, &self.stretches());
        symptom
            .clues
            .extend(self.stretches().into_iter().filter_map(clue_of));
        if let Some(field) = self.field {
            let mut step = field.state();
            let mut evidence = Evidence::of(field.citation);
            if let Some(message) = field.message {
                step += &format!(": {}", quoted(&message.text));
                evidence.append(&message.evidence);
                symptom.clues.push(message);
            }
            symptom.step(step, &evidence);
        }
        symptom.clues.extend(self.warnings);
        symptom.clues.extend(self.controller_errors);
        symptom
    }
}

#[cfg(test)]
mod tests;
