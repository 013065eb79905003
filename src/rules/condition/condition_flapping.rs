//! A pod's conditions are all bad while it starts, and a crash loop flaps them by its nature.

use super::{state, tell_stretches};
use crate::cluster::ObjectId;
use crate::k8s::Kind;
use crate::model::{Condition, Confidence, Health, Micros, spell_duration};
use crate::rules::symptom::error_if;
use crate::rules::wording::{times, who};
use crate::rules::{Command, Course, Role, Rule, Symptom, Symptoms};
use crate::timeline::{Series, Timelines};

pub(super) static RULE: Rule = Rule {
    name: "condition-flapping",
    label: "Condition keeps changing",
    means: "One condition went bad and recovered twice or more.",
    role: Role::Pattern,
    check,
};

const FEWEST_FLAPS: u32 = 2;

fn check(timelines: &Timelines, symptoms: &mut Symptoms) {
    for &id in timelines.conditions.keys() {
        let is_explained_pod = timelines.cluster[id].is(&Kind::Pod) && symptoms.explains(id);
        if !is_explained_pod && let Some(symptom) = check_object(id, timelines) {
            symptoms.add(symptom);
        }
    }
}

fn check_object(id: ObjectId, timelines: &Timelines) -> Option<Symptom> {
    let flaps = |series: &Series| {
        let begins_with_start_up =
            timelines.cluster[id].is(&Kind::Pod) && series.stretches[0].health == Health::Bad;
        series
            .recoveries
            .saturating_sub(begins_with_start_up.into())
    };
    let worst = timelines.conditions[&id]
        .iter()
        .max_by_key(|series| flaps(series))?;
    if flaps(worst) < FEWEST_FLAPS {
        return None;
    }
    let bad: Vec<&Condition> = worst.bad_stretches().collect();
    let lengths: Vec<Micros> = bad
        .iter()
        .filter_map(|stretch| stretch.span.length())
        .collect();
    let mut headline = format!(
        "{} went {} and recovered {}",
        who(id, timelines),
        state(bad.last()?),
        times(flaps(worst).into())
    );
    let [least, most] = [lengths.iter().min(), lengths.iter().max()]
        .map(|length| length.copied().map(spell_duration));
    if let (Some(least), Some(most)) = (least, most)
        && least != most
    {
        headline += &format!(", for {least} to {most} each time");
    }
    let mut symptom = RULE.finds(error_if(worst.is_bad_now()), Confidence::Certain, headline);
    symptom.course = Course::lasts_if(worst.is_bad_now());
    symptom.about(id, timelines);
    tell_stretches(&mut symptom, &bad);
    if !lengths.is_empty() {
        symptom.fact("Bad in all", Some(spell_duration(lengths.iter().sum())));
    }
    let advice =
        "Look at what else happened at the start of each stretch. The cause comes and goes.";
    symptom.next(advice, Command::describe(id, timelines));
    Some(symptom)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::*;

    #[test]
    fn needs_two_recoveries() {
        let flap = |minute: u32| {
            format!(
                "Mar 01 10:0{minute}:00.000 - 20s E clusteroperator/dns condition/Degraded status/True reason/down\n"
            )
        };
        assert_fires(
            &RULE,
            &(flap(1) + &flap(5)),
            "warning certain: clusteroperator/dns went Degraded=True and recovered twice",
        );
        assert_silent(&RULE, &(flap(1) + &flap(1)));
    }
}
