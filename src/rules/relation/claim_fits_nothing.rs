//! A claim's events last an hour and are often not pasted, while the lists of classes and volumes show the same.

use super::all_of;
use crate::cluster::{Object, ObjectId, Relation};
use crate::k8s::{Kind, quantity};
use crate::model::{Confidence, Evidence, Name, Severity, StorageSpec};
use crate::rules::restart::claim_unbound;
use crate::rules::wording::{named, who};
use crate::rules::{Command, Role, Rule, Symptom, Symptoms};
use crate::timeline::Timelines;

pub(super) static RULE: Rule = Rule {
    name: "claim-fits-nothing",
    label: "Claim that no volume fits",
    means: "A Pending claim names a storage class or a volume that does not exist, or the volumes of its class are taken, too small or of another access mode.",
    role: Role::Surroundings,
    check,
};

/// A finding says what is wrong with this many of the volumes.
const VOLUMES_TOLD: usize = 3;

fn check(timelines: &Timelines, symptoms: &mut Symptoms) {
    let volumes: Vec<ObjectId> = all_of(Kind::PersistentVolume, timelines).collect();
    for claim in all_of(Kind::PersistentVolumeClaim, timelines) {
        if let Some(mut symptom) = check_claim(claim, &volumes, timelines, symptoms) {
            symptom.about(claim, timelines);
            symptom
                .ties
                .extend(timelines.cluster.origins(claim, Relation::Mounts));
            symptoms.add(symptom);
        }
    }
}

/// What all the forms of a claim or a volume show together.
fn storage(object: &Object) -> StorageSpec {
    fn part<T>(object: &Object, read: fn(&StorageSpec) -> Option<T>) -> Option<T> {
        object.storage(read).map(|(_, part)| part)
    }
    let modes = |spec: &StorageSpec| spec.access_modes.first().map(|_| spec.access_modes.clone());
    StorageSpec {
        class: part(object, |spec| spec.class.clone()),
        size: part(object, |spec| spec.size.clone()),
        access_modes: part(object, modes).unwrap_or_default(),
        phase: part(object, |spec| spec.phase.clone()),
        bound_to: part(object, |spec| spec.bound_to.clone()),
    }
}

/// The empty name for no class. A table leaves that cell blank.
fn class_of(storage: &StorageSpec) -> &str {
    storage.class.as_ref().map_or("", |(class, _)| class)
}

/// Why a volume of the right class is of no use to a claim, as the end of a sentence about the volume.
fn misfit(volume: &StorageSpec, claim: &StorageSpec, claim_name: &Name) -> Option<String> {
    match (volume.phase.as_deref(), &volume.bound_to) {
        (Some("Released"), _) => {
            return Some("is Released, and still refers to its former claim".to_owned());
        }
        (_, Some(other)) if other != claim_name => {
            return Some(format!("belongs to the claim {other}"));
        }
        _ => {}
    }
    if let (Some(has), Some(wanted)) = (&volume.size, &claim.size)
        && quantity(has)? < quantity(wanted)?
    {
        return Some(format!("has {has}, and the claim asks for {wanted}"));
    }
    volume.access_modes.first()?;
    let mut wanted = claim.access_modes.iter();
    let lacking = wanted.find(|mode| !volume.access_modes.contains(mode))?;
    Some(format!("lacks the access mode {lacking:?}"))
}

fn check_claim(
    claim: ObjectId,
    volumes: &[ObjectId],
    timelines: &Timelines,
    symptoms: &Symptoms,
) -> Option<Symptom> {
    let cluster = &timelines.cluster;
    let wanted = storage(&cluster[claim]);
    if wanted.phase.as_deref() != Some("Pending") {
        return None;
    }
    let (line, class) = cluster[claim]
        .storage(|spec| spec.class.as_ref())
        .map(|(citation, (class, place))| (citation.at(*place), class))?;
    let volume_listing = cluster.full_listing(Kind::PersistentVolume, None);
    let subject = who(claim, timelines);

    let is_candidate = |id: &ObjectId| match &wanted.bound_to {
        Some(name) => cluster[*id].label == *name,
        None => class_of(&storage(&cluster[*id])) == &**class,
    };
    let candidates: Vec<ObjectId> = volumes.iter().copied().filter(is_candidate).collect();
    if let Some(name) = &wanted.bound_to
        && candidates.is_empty()
    {
        let headline = format!("{subject} names the volume {name}, which does not exist");
        let mut symptom = RULE.finds(Severity::Error, Confidence::Likely, headline);
        symptom.step(
            format!("The claim is Pending, and names {name}"),
            &Evidence::of(line),
        );
        symptom.step(
            "It is not among the volumes",
            &Evidence::of(volume_listing?),
        );
        symptom.next(
            "Create that volume, or make the claim again without its volumeName.",
            None,
        );
        return Some(symptom);
    }

    // A class that does not exist can still serve as a label on volumes that are made by hand.
    let class_listing = cluster.full_listing(Kind::StorageClass, None);
    let lacks_class = !class.is_empty()
        && class_listing.is_some()
        && cluster.named(&Kind::StorageClass, None, class).is_none();
    if lacks_class && candidates.is_empty() {
        let is_told =
            |other: &Symptom| *other.rule == claim_unbound::RULE && other.explanation.is_some();
        if symptoms.of(claim).any(is_told) {
            return None;
        }
        let headline =
            format!("{subject} asks for the storage class {class}, which does not exist");
        let mut symptom = RULE.finds(Severity::Error, Confidence::Likely, headline);
        symptom.step(
            format!("The claim is Pending, and its class is {class}"),
            &Evidence::of(line),
        );
        symptom.step(
            "It is not among the storage classes",
            &Evidence::of(class_listing?),
        );
        symptom.next("Create that class, or make the claim again with one that exists. A claim's class cannot be changed.", None);
        return Some(symptom);
    }

    // Otherwise a provisioner may yet make a new volume.
    let needs_existing_volume = lacks_class || class.is_empty() || wanted.bound_to.is_some();
    if !needs_existing_volume || volume_listing.is_none() && wanted.bound_to.is_none() {
        return None;
    }
    let mut misfits = Vec::new();
    for volume in candidates {
        misfits.push((
            volume,
            misfit(&storage(&cluster[volume]), &wanted, &cluster[claim].label)?,
        ));
    }
    // One that is free says more than those that are taken.
    misfits.sort_by_key(|(volume, _)| storage(&cluster[*volume]).bound_to.is_some());
    let (first, why) = misfits.first()?;
    let headline = format!("No volume fits {}", named(claim, timelines));
    let mut symptom = RULE.finds(Severity::Error, Confidence::Likely, headline);
    symptom.detail = Some(format!("{} {why}", named(*first, timelines)));
    symptom.step(
        "The claim is Pending, and no provisioner makes a volume for it",
        &Evidence::of(line),
    );
    for (volume, why) in misfits.iter().take(VOLUMES_TOLD) {
        let (line, _) = cluster[*volume].storage(Some)?;
        symptom.mention(*volume, timelines);
        symptom.step(
            format!("{} {why}", who(*volume, timelines)),
            &Evidence::of(line),
        );
    }
    symptom.next(
        "Add a volume that fits, or make the claim again to fit one. A Released volume is free once its claimRef is removed, and still has its data.",
        Command::describe(claim, timelines),
    );
    Some(symptom)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::*;

    fn claim(class: &str) -> String {
        format!(
            "apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: data
spec:
  accessModes:
  - ReadWriteOnce
  resources:
    requests:
      storage: 2Gi
  storageClassName: \"{class}\"
status:
  phase: Pending
"
        )
    }

    #[test]
    fn a_class_is_missing_only_from_a_full_listing() {
        let classes = "$ kubectl get sc\nNAME PROVISIONER RECLAIMPOLICY VOLUMEBINDINGMODE ALLOWVOLUMEEXPANSION AGE\nfast (default) ebs.csi.aws.com Delete Immediate true 9d\n";
        let title = "error likely: persistentvolumeclaim/data asks for the storage class quick, which does not exist";
        assert_fires(&RULE, &(claim("quick") + classes), title);
        assert_silent(&RULE, &(claim("fast") + classes));
        assert_silent(
            &RULE,
            &(claim("quick") + &classes.replace("sc\n", "sc fast\n")),
        );
    }

    #[test]
    fn says_why_a_volume_does_not_fit() {
        let with_volume = |size: &str| {
            claim("")
                + "$ kubectl get pv\nNAME   CAPACITY   ACCESS MODES   RECLAIM POLICY   STATUS      CLAIM   STORAGECLASS   REASON   AGE\n"
                + &format!(
                    "disk   {size}        RWO            Retain           Available                                   9d\n"
                )
        };
        let title = "error likely: No volume fits persistentvolumeclaim/data: persistentvolume/disk has 1Gi, and the claim asks for 2Gi";
        assert_fires(&RULE, &with_volume("1Gi"), title);
        assert_silent(&RULE, &with_volume("2Gi"));
    }
}
