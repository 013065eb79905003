//! How two objects differ, field by field.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::ObjectText;
use super::outline::outline;

/// Keys that are the API server's own bookkeeping, or that repeat the object.
const NOISE: [&str; 6] = [
    "managedFields",
    "Managed Fields",
    "resourceVersion",
    "selfLink",
    "uid",
    "kubectl.kubernetes.io/last-applied-configuration",
];

/// Keys whose values differ between any two replicas or snapshots, with all that is below them.
const ROUTINE: [&str; 29] = [
    "AGE",
    "Container ID",
    "Controlled By",
    "CreationTimestamp",
    "Events",
    "IP",
    "IPs",
    "NAME",
    "containerID",
    "controller-revision-hash",
    "creationTimestamp",
    "finishedAt",
    "generateName",
    "generation",
    "hostIP",
    "hostIPs",
    "k8s.ovn.org/pod-networks",
    "k8s.v1.cni.cncf.io/network-status",
    "lastHeartbeatTime",
    "lastProbeTime",
    "lastTransitionTime",
    "lastUpdateTime",
    "observedGeneration",
    "ownerReferences",
    "pod-template-hash",
    "podIP",
    "podIPs",
    "startTime",
    "startedAt",
];
const ROUTINE_PATHS: [&str; 3] = ["metadata.name", "Name", "Start Time"];

/// The members that tell the items of a list apart, best first.
const ITEM_KEYS: [&str; 4] = ["mountPath", "name", "type", "key"];

/// Each pod's token volume has such a name, and five random characters.
const TOKEN_VOLUME: &str = "kube-api-access-";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Difference {
    /// `spec.containers[app].args`
    pub path: String,
    /// `None` where it is not set. Of a text with several lines, only those that the other side lacks.
    pub before: Option<String>,
    pub after: Option<String>,
    /// Whether any two replicas or snapshots differ in it.
    pub is_routine: bool,
}

struct Leaf {
    text: String,
    is_routine: bool,
}

/// What was asked for comes first, then what became of it, then the labels and annotations.
pub(crate) fn diff(before: &ObjectText, after: &ObjectText) -> Result<Vec<Difference>, String> {
    let before = leaves(&outline(before)?);
    let after = leaves(&outline(after)?);
    let only_after = after.iter().filter(|(path, _)| !before.contains_key(*path));
    let mut differences = Vec::new();
    for (path, leaf) in before.iter().chain(only_after) {
        let old = before.get(path).map(|leaf| leaf.text.as_str());
        let new = after.get(path).map(|leaf| leaf.text.as_str());
        if old != new {
            differences.push(Difference {
                path: path.clone(),
                before: old.map(|old| lines_lacking(old, new)),
                after: new.map(|new| lines_lacking(new, old)),
                is_routine: leaf.is_routine || ROUTINE_PATHS.contains(&path.as_str()),
            });
        }
    }
    let rank = |path: &str| match path.split(['.', '[']).next() {
        Some("metadata" | "Labels" | "Annotations") => 2,
        Some("status" | "Status" | "Conditions") => 1,
        _ => 0,
    };
    differences.sort_unstable_by(|a, b| (rank(&a.path), &a.path).cmp(&(rank(&b.path), &b.path)));
    Ok(differences)
}

/// The lines of `text` that `other` lacks. All of them, if only their order differs.
fn lines_lacking(text: &str, other: Option<&str>) -> String {
    let own: rustc_hash::FxHashSet<&str> = text.lines().collect();
    let others: rustc_hash::FxHashSet<&str> = other.unwrap_or_default().lines().collect();
    if own == others {
        return text.to_owned();
    }
    let lacking: Vec<&str> = text.lines().filter(|it| !others.contains(it)).collect();
    lacking.join("\n")
}

fn leaves(root: &Value) -> BTreeMap<String, Leaf> {
    let mut leaves = BTreeMap::new();
    gather(root, "", false, &mut leaves);
    leaves
}

fn gather(value: &Value, path: &str, is_routine: bool, leaves: &mut BTreeMap<String, Leaf>) {
    let is_plain = |item: &Value| !item.is_object() && !item.is_array();
    let text = match value {
        Value::Object(members) => {
            for (key, member) in members {
                if !NOISE.contains(&key.as_str()) {
                    let dot = if path.is_empty() { "" } else { "." };
                    let is_routine = is_routine || ROUTINE.contains(&key.as_str());
                    gather(member, &format!("{path}{dot}{key}"), is_routine, leaves);
                }
            }
            return;
        }
        Value::Array(items) if items.iter().all(is_plain) => {
            let lines: Vec<String> = items.iter().map(plain_text).collect();
            lines.join("\n")
        }
        Value::Array(items) => {
            for (item, name) in items.iter().zip(item_names(items)) {
                gather(item, &format!("{path}[{name}]"), is_routine, leaves);
            }
            return;
        }
        plain => plain_text(plain),
    };
    // YAML writes these out where JSON's tree has nothing.
    if !matches!(text.as_str(), "" | "null" | "{}" | "[]") {
        let text = without_token_suffix(&text);
        leaves.insert(without_token_suffix(path), Leaf { text, is_routine });
    }
}

fn plain_text(value: &Value) -> String {
    match value {
        Value::String(text) => {
            let lines: Vec<&str> = text.lines().map(str::trim).collect();
            lines.join("\n")
        }
        other => other.to_string(),
    }
}

/// Items go by name where they have one, so that a new one does not make all after it differ.
fn item_names(items: &[Value]) -> Vec<String> {
    for key in ITEM_KEYS {
        let names: Vec<&str> = items.iter().filter_map(|it| it[key].as_str()).collect();
        let distinct: rustc_hash::FxHashSet<&str> = names.iter().copied().collect();
        if distinct.len() == items.len() {
            return names.into_iter().map(str::to_owned).collect();
        }
    }
    (0..items.len()).map(|index| index.to_string()).collect()
}

fn without_token_suffix(text: &str) -> String {
    let mut parts = text.split(TOKEN_VOLUME);
    let mut kept = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let rest = part.trim_start_matches(|letter: char| letter.is_ascii_alphanumeric());
        kept.extend([TOKEN_VOLUME, "*", rest]);
    }
    kept
}
