//! `BackOff` is the reason for pulls as well as for restarts. The message tells them apart.

use super::blockage::{Blockage, WORTH_TELLING};
use crate::model::{Confidence, EventKind};
use crate::rules::symptom::error_if;
use crate::rules::wording::who;
use crate::rules::{Command, Role, Rule, Symptom, Symptoms};
use crate::timeline::{PodHistory, Timelines};

pub(super) static RULE: Rule = Rule {
    name: "image-pull",
    label: "Image not pulled",
    means: "The container's image cannot be pulled: its name or tag is wrong, access is denied, or the registry does not answer.",
    role: Role::Cause,
    check: |timelines, symptoms| symptoms.check_each_pod(timelines, check),
};

fn quoted_image(message: &str) -> Option<&str> {
    message.split_once("image \"")?.1.split('"').next()
}

fn check(pod: &PodHistory, timelines: &Timelines, _: &Symptoms) -> Option<Symptom> {
    let blockage = Blockage::of(pod, EventKind::PullFailed, timelines)?;
    if !blockage.is_current && blockage.count() < WORTH_TELLING {
        return None;
    }
    let of_status = || pod.container(blockage.container.as_ref())?.image.as_deref();
    let image = blockage
        .texts()
        .find_map(quoted_image)
        .or_else(of_status)
        .map(str::to_owned);
    let cannot = if blockage.is_current {
        "cannot"
    } else {
        "at first could not"
    };
    let (name, pulled) = (
        who(pod.id, timelines),
        image.as_deref().unwrap_or("its image"),
    );
    let headline = format!("{name} {cannot} pull {pulled}");
    let mut symptom = RULE.finds(error_if(blockage.is_current), Confidence::Certain, headline);
    if blockage.is_current {
        symptom.once_ended(format!("{name} could not pull {pulled}"));
    }
    // A status or a back-off says nothing of the registry's answer.
    let has_answer =
        blockage.message().text.contains("\": ") || blockage.message().text.contains("desc = ");
    let advice = if has_answer {
        symptom.detail = Some(blockage.detail());
        "Pull the same image on the node with crictl, to see the registry's whole answer."
    } else {
        "Check the image's name and tag, and the pod's imagePullSecrets. The pod's first Failed event has the registry's answer."
    };
    blockage.tell(&mut symptom, pod, timelines);
    symptom.fact("Image", image.as_ref());
    symptom.image = image;
    symptom.next(advice, Command::describe(pod.id, timelines));
    Some(symptom)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::*;

    const FAILS: &str =
        r#"5m Warning Failed pod/api-0 Failed to pull image "app:9": manifest unknown"#;

    #[test]
    fn one_failed_try_before_a_good_one_is_no_fault() {
        assert_fires(
            &RULE,
            &events(&[FAILS]),
            "error certain: api-0 cannot pull app:9",
        );
        assert_silent(
            &RULE,
            &events(&[
                FAILS,
                r#"4m Normal Pulled pod/api-0 Successfully pulled image "app:9""#,
            ]),
        );
    }

    #[test]
    fn a_row_with_a_date_needs_no_header() {
        let row = r#"2024-03-01 10:00:00 +0000 UTC   Warning   Failed   pod/api-0   Failed to pull image "app:9": odd"#;
        assert_fires(
            &RULE,
            row,
            r#"error certain: api-0 cannot pull app:9: Failed to pull image "app:9": odd"#,
        );
    }

    #[test]
    fn each_message_has_its_own_count() {
        let text = events(&[
            &FAILS.replace("5m", "5m (x3 over 9m)"),
            r#"1m (x20 over 9m) Normal BackOff pod/api-0 Back-off pulling image "app:9""#,
        ]);
        let steps: Vec<_> = findings(&RULE, &text)
            .remove(0)
            .steps
            .into_iter()
            .map(|step| step.text)
            .collect();
        assert_eq!(
            steps,
            [
                r#"Failed to pull image "app:9": manifest unknown (reported 3 times)"#,
                r#"Back-off pulling image "app:9" (reported 20 times)"#
            ]
        );
    }
}
