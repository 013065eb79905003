//! A full quota harms nothing until something more is asked for. A refused pod leaves an event, while a
//! refused Service leaves only the gap where it should be.

use super::{all_of, wrong_address};
use crate::cluster::{ObjectId, may_share_namespace};
use crate::k8s::{Kind, quantity};
use crate::model::{Confidence, QuotaUse, Severity};
use crate::rules::symptom::error_if;
use crate::rules::wording::{listed, who};
use crate::rules::{Role, Rule, Symptom, Symptoms};
use crate::timeline::Timelines;

pub(super) static RULE: Rule = Rule {
    name: "quota-used-up",
    label: "Quota used up",
    means: "A ResourceQuota has no room left for some resource, so the API server refuses more of it in that namespace.",
    role: Role::Surroundings,
    check,
};

fn check(timelines: &Timelines, symptoms: &mut Symptoms) {
    for quota in all_of(Kind::ResourceQuota, timelines) {
        if let Some(symptom) = check_quota(quota, timelines, symptoms) {
            symptoms.add(symptom);
        }
    }
}

/// A limit of zero is a ban, and is meant to be reached.
fn is_used_up(amounts: &QuotaUse) -> bool {
    match (quantity(&amounts.used), quantity(&amounts.hard)) {
        (Some(used), Some(hard)) => hard > 0.0 && used >= hard,
        _ => false,
    }
}

/// What the quota is shown, or likely, to have kept from being made.
fn victims(
    quota: ObjectId,
    full: &[&QuotaUse],
    timelines: &Timelines,
    symptoms: &Symptoms,
) -> Vec<ObjectId> {
    let cluster = &timelines.cluster;
    let has_no_room_for_services = full
        .iter()
        .any(|it| matches!(&*it.resource, "services" | "count/services"));
    let is_victim = |other: &&Symptom| {
        let refused_by = other
            .explanation
            .as_ref()
            .and_then(|it| it.found.capture("quota"));
        let lacks_service = *other.rule == wrong_address::RULE
            && other.severity == Severity::Error
            && !other.objects.iter().any(|object| object.is(&Kind::Service));
        refused_by == Some(&cluster[quota].label) || has_no_room_for_services && lacks_service
    };
    let subjects = symptoms
        .iter()
        .filter(is_victim)
        .filter_map(|other| other.subject);
    subjects
        .filter(|&id| may_share_namespace(cluster[id].namespace(), cluster[quota].namespace()))
        .collect()
}

fn check_quota(quota: ObjectId, timelines: &Timelines, symptoms: &Symptoms) -> Option<Symptom> {
    let (citation, all) = timelines.cluster[quota].quota()?;
    let full: Vec<&QuotaUse> = all.iter().filter(|amounts| is_used_up(amounts)).collect();
    if full.is_empty() {
        return None;
    }
    let victims = victims(quota, &full, timelines, symptoms);
    let headline = format!("{} is used up", who(quota, timelines));
    let mut symptom = RULE.finds(error_if(!victims.is_empty()), Confidence::Certain, headline);
    symptom.about(quota, timelines);
    symptom.ties.extend(victims);
    let spell = |it: &&QuotaUse| format!("{} at {} of {}", it.resource, it.used, it.hard);
    let amounts: Vec<String> = full.iter().map(spell).collect();
    symptom.detail = Some(listed(&amounts));
    let lines = full.iter().map(|amounts| citation.at(amounts.place));
    symptom.step(
        format!("The quota has {}", amounts.join(", ")),
        &lines.collect(),
    );
    symptom.next(
        "Raise the quota, or remove what is not needed. Controllers try again by themselves, and anything else that was refused must be applied again.",
        None,
    );
    Some(symptom)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::*;

    #[test]
    fn reads_a_table_and_a_description_alike() {
        let title =
            "warning certain: resourcequota/team is used up: limits.memory at 1024Mi of 1Gi";
        let table =
            "NAME AGE REQUEST LIMIT\nteam 9d pods: 3/9, secrets: 0/0 limits.memory: 1024Mi/1Gi\n";
        assert_fires(&RULE, table, title);
        assert_silent(&RULE, &table.replace("1024Mi", "1023Mi"));
        let description = "Name:  team\nResource  Used  Hard\n--------  ----  ----\nlimits.memory  1024Mi  1Gi\npods  3  9\n";
        assert_fires(&RULE, description, title);
    }

    #[test]
    fn is_the_root_of_what_it_refuses() {
        let text = "NAME AGE REQUEST LIMIT\nteam 9d pods: 9/9\n".to_owned()
            + &events(&[
                r#"5s Warning FailedCreate replicaset/api-6d5f7c9b84 Error creating: pods "a" is forbidden: exceeded quota: team, requested: pods=1, used: pods=9, limited: pods=9"#,
            ]);
        assert_fires(
            &RULE,
            &text,
            "error certain: resourcequota/team is used up: pods at 9 of 9",
        );
        assert_eq!(tables(&text).stories.len(), 1);
    }
}
