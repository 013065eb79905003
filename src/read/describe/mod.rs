//! `kubectl describe`, read into the shape that the API gives the same object.
//!
//! Keys decide where a line belongs. Indentation, where it survives, only shields free text from being read as keys.

mod conditions;
mod containers;
mod custom;
mod free_text;
mod spec;

use conditions::Conditions;
use containers::Containers;
use custom::CustomFields;
pub(crate) use free_text::REVISION_ANNOTATION;
use free_text::{FREE_TEXT, FreeText};

use super::tree::{NodeId, ObjectSink, ROOT, Tree};
use crate::model::Place;

const PHASES: [&str; 6] = [
    "Pending",
    "Running",
    "Succeeded",
    "Failed",
    "Unknown",
    "Terminating",
];
/// Those of claims and volumes. They open no description, as a pod's do.
const STORAGE_PHASES: [&str; 4] = ["Available", "Bound", "Released", "Lost"];

/// Keys that only one kind has.
const TELLING_KEYS: [(&str, &str); 14] = [
    ("Roles", "Node"),
    ("Taints", "Node"),
    ("Unschedulable", "Node"),
    ("Allocatable", "Node"),
    ("StrategyType", "Deployment"),
    ("NewReplicaSet", "Deployment"),
    ("Concurrency Policy", "CronJob"),
    ("Completions", "Job"),
    ("Update Strategy", "StatefulSet"),
    ("Session Affinity", "Service"),
    ("Max replicas", "HorizontalPodAutoscaler"),
    ("Desired Number of Nodes Scheduled", "DaemonSet"),
    ("IsDefaultClass", "StorageClass"),
    ("QoS Class", "Pod"),
];

enum Section {
    Head,
    Containers(Containers),
    Conditions(Conditions),
    /// A pod template, down to its containers.
    Template,
    Quota,
    /// A custom resource's spec, a pod's volumes: keys there can look like the head's.
    Nested,
}

pub(crate) struct DescribeReader {
    tree: Tree,
    section: Section,
    custom_fields: CustomFields,
    /// The least indentation so far, and whether any line had more than one space over it.
    margin: usize,
    is_indented: bool,
    /// The indentation of the key whose free text is being read, and what that text is.
    free_text: Option<(usize, FreeText)>,
    /// The port of a Service that was read last.
    service_port: Option<NodeId>,
}

struct DescribeLine<'a> {
    indent: usize,
    text: &'a str,
    key: &'a str,
    value: &'a str,
    place: Place,
}

impl<'a> DescribeLine<'a> {
    fn read(line: &'a str, place: Place) -> Self {
        let text = line.trim_start_matches([' ', '\t']);
        let is_key = |key: &str| {
            key.len() < 64
                && key.split(' ').count() <= 6
                && key
                    .bytes()
                    .all(|byte| byte.is_ascii_alphanumeric() || b" -_./()".contains(&byte))
        };
        let pair = text.split_once(':').filter(|(key, value)| {
            is_key(key) && (value.is_empty() || value.starts_with([' ', '\t']))
        });
        let (key, value) = pair.unwrap_or(("", text));
        Self {
            indent: line.len() - text.len(),
            text,
            key,
            value: value.trim(),
            place,
        }
    }

    fn is_list_item(&self) -> bool {
        self.text.starts_with(['-', '('])
    }

    /// Whether it is a key and its value, and not the start of YAML or a sentence with a colon in it.
    fn is_field(&self) -> bool {
        /// A key with lower-case words, such as `Number of Nodes Misscheduled`, has a short value.
        const LONGEST_VALUE_OF_PHRASE: usize = 23;
        let is_key = self.key.starts_with(char::is_uppercase)
            || !self.key.is_empty() && !super::yaml::opens(self.text);
        let is_phrase = self
            .key
            .split(' ')
            .skip(1)
            .any(|word| word.starts_with(char::is_lowercase));
        is_key && (!is_phrase || self.value.len() <= LONGEST_VALUE_OF_PHRASE)
    }
}

/// Whether a description, or a telling part of one, starts on this line.
pub(crate) fn opens(line: &str) -> bool {
    // Most lines begin in lower case, which no key below does.
    let text = line.trim_ascii_start();
    if text.starts_with(|first: char| first.is_ascii_lowercase()) && !text.starts_with("ame:") {
        return conditions::opens_table(text);
    }
    let line = DescribeLine::read(line, Place::default());
    let first_word = line.value.split([' ', '\t']).next().unwrap_or_default();
    match line.key {
        // A copy often starts one character late.
        "Name" | "ame" | "Namespace" => !line.value.is_empty() && first_word == line.value,
        "Containers" | "Init Containers" | "Conditions" => line.value.is_empty(),
        "Status" => line.value.is_empty() || PHASES.contains(&line.value),
        "State" | "Last State" => matches!(line.value, "Waiting" | "Running" | "Terminated"),
        "Reason" => matches!(line.value, "Evicted" | "OOMKilled" | "CrashLoopBackOff"),
        "Container ID"
        | "Restart Count"
        | "Start Time"
        | "Last Transition Time"
        | "Holder Identity"
        | "Acquire Time" => true,
        "" => conditions::opens_table(line.text),
        _ => false,
    }
}

/// Whether this is the `Events:` line, with which a description ends and a table begins.
pub(crate) fn is_events_heading(line: &str) -> bool {
    line.trim()
        .strip_prefix("Events:")
        .is_some_and(|rest| matches!(rest.trim(), "" | "<none>"))
}

impl DescribeReader {
    pub fn new(line: u32) -> Self {
        Self {
            tree: Tree::new(Place::line(line)),
            section: Section::Head,
            custom_fields: CustomFields::default(),
            margin: usize::MAX,
            is_indented: false,
            free_text: None,
            service_port: None,
        }
    }

    pub fn first_line(&self) -> u32 {
        self.tree.node(ROOT).place().line
    }

    pub fn is_in_text(&self) -> bool {
        self.free_text.is_some()
    }

    /// Reads a non-blank line, or refuses it as being no part of this object.
    pub fn feed(&mut self, line: &str, place: Place) -> bool {
        let line = DescribeLine::read(line, place);
        self.margin = self.margin.min(line.indent);
        self.is_indented |= line.indent > self.margin + 1;
        if self.tree.is_full() || self.read_free_text(&line) {
            return true;
        }
        self.free_text = None;
        let is_outermost = line.indent == self.margin;
        let is_next_object = line.key == "Name"
            && is_outermost
            && (self.is_indented || !matches!(self.section, Section::Nested | Section::Template));
        if is_next_object && self.tree.node(ROOT).has_children() {
            return false;
        }
        self.custom_fields.read(&line, self.margin, &mut self.tree);
        let is_kept = self.read_key(&line);
        if FREE_TEXT.contains(&line.key) {
            self.begin_free_text(&line, is_kept);
        }
        is_kept || !is_outermost || line.is_list_item() || line.is_field()
    }

    /// `app=web,tier=front`
    fn read_labels(&mut self, path: &[&str], text: &str, place: Place) {
        for (key, value) in text.split(',').filter_map(|label| label.split_once('=')) {
            self.set(path, key, value, place);
        }
    }

    /// Adds an item to a list, and returns it.
    fn add_item(&mut self, [parent, list]: [&str; 2], text: &str, place: Place) -> NodeId {
        let list = self.tree.ensure(ROOT, &[parent, list], place);
        self.tree.add(list, "", text, place)
    }

    /// Returns whether the line went into the tree.
    fn read_key(&mut self, line: &DescribeLine) -> bool {
        if let Some((_, kind)) = TELLING_KEYS.iter().find(|(key, _)| *key == line.key) {
            self.set(&[], "kind", kind, line.place);
        }
        match line.key {
            "Containers" | "Init Containers" => {
                self.section = Section::Containers(Containers::new(line.key != "Containers"))
            }
            "Conditions" => {
                let part = self.custom_fields.begin_part(line, &mut self.tree);
                self.section = Section::Conditions(Conditions::of(part));
            }
            "Ports" if line.value.is_empty() => self.read_subset("ports", line),
            "Pod Template" => {
                self.tree.ensure(ROOT, &["spec", "template"], line.place);
                self.section = Section::Template;
            }
            "Addresses" => {
                self.read_subset("addresses", line);
                self.section = Section::Nested;
            }
            "Volumes" => {
                self.tree.ensure(ROOT, &["spec", "volumes"], line.place);
                self.section = Section::Nested;
            }
            "Spec" | "Ephemeral Containers" | "Lease" => self.section = Section::Nested,
            "" if spec::is_quota_header(line.text) => self.section = Section::Quota,
            "Status" | "Metadata" if line.value.is_empty() => self.section = Section::Nested,
            _ if matches!(self.section, Section::Conditions(_)) && conditions::is_key(line.key) => {
            }
            "Last Transition Time" => self.section = Section::Conditions(Conditions::default()),
            "" if !matches!(self.section, Section::Conditions(_))
                && conditions::opens_table(line.text) =>
            {
                self.section = Section::Conditions(Conditions::default());
            }
            _ if !matches!(self.section, Section::Containers(_)) && containers::opens(line) => {
                self.section = Section::Containers(Containers::new(false));
            }
            _ => {}
        }
        let is_kept = match &mut self.section {
            Section::Head => self.read_head(line),
            Section::Containers(containers) => containers.read(line, &mut self.tree),
            Section::Conditions(conditions) => conditions.read(line, &mut self.tree),
            Section::Quota => self.read_quota_row(line),
            Section::Template | Section::Nested => false,
        };
        let (path, key) = match line.key {
            "Holder Identity" => ("spec", "holderIdentity"),
            "Acquire Time" => ("spec", "acquireTime"),
            "Renew Time" => ("spec", "renewTime"),
            "Lease Duration Seconds" => ("spec", "leaseDurationSeconds"),
            "Deletion Timestamp" => ("metadata", "deletionTimestamp"),
            "QoS Class" => ("status", "qosClass"),
            "Kubelet Version" => {
                return self.set(
                    &["status", "nodeInfo"],
                    "kubeletVersion",
                    line.value,
                    line.place,
                );
            }
            "ClaimName" => {
                let volume = self.add_item(["spec", "volumes"], "", line.place);
                let claim = self
                    .tree
                    .add(volume, "persistentVolumeClaim", "", line.place);
                self.tree.add(claim, "claimName", line.value, line.place);
                return true;
            }
            _ => return is_kept,
        };
        self.set(&[path], key, line.value, line.place)
    }

    fn read_head(&mut self, line: &DescribeLine) -> bool {
        let DescribeLine { value, place, .. } = *line;
        match line.key {
            "Name" | "ame" => self.set(&["metadata"], "name", value, place),
            "Namespace" => self.set(&["metadata"], "namespace", value, place),
            "Kind" => self.set(&[], "kind", value, place),
            "API Version" => self.set(&[], "apiVersion", value, place),
            "Labels" => true,
            // An expression such as `tier in (a, b)` narrows the selector, so its labels alone would select too much.
            "Selector" if !value.contains([' ', '!']) => {
                self.read_labels(&["spec", "selector", "matchLabels"], value, place);
                true
            }
            "Finalizers" => {
                for finalizer in value.trim_matches(['[', ']']).split_whitespace() {
                    self.add_item(["metadata", "finalizers"], finalizer, place);
                }
                true
            }
            "Node" => self.set(
                &["spec"],
                "nodeName",
                value.split('/').next().unwrap_or_default(),
                place,
            ),
            "Start Time" => self.set(&["status"], "startTime", value, place),
            "Status" if value.starts_with("Terminating") => {
                // `Terminating (lasts 3h)`
                let age = value
                    .split_once("(lasts ")
                    .map(|(_, age)| age.trim_end_matches(')'));
                self.set(
                    &["metadata"],
                    "deletionTimestamp",
                    age.unwrap_or(value),
                    place,
                ) && self.set(&["status"], "phase", "Running", place)
            }
            "Status" if PHASES.contains(&value) || STORAGE_PHASES.contains(&value) => {
                self.set(&["status"], "phase", value, place)
            }
            "Reason" => self.set(&["status"], "reason", value, place),
            "Message" => self.set(&["status"], "message", value, place),
            "Controlled By" => {
                let (kind, name) = value.split_once('/').unwrap_or((value, ""));
                let owner = self.add_item(["metadata", "ownerReferences"], "", place);
                self.tree.add(owner, "kind", kind, place);
                self.tree.add(owner, "name", name, place);
                true
            }
            _ => self.read_spec_key(line),
        }
    }

    /// The first value of a key stands. Returns whether this one was it.
    fn set(&mut self, path: &[&str], key: &str, value: &str, place: Place) -> bool {
        let parent = self.tree.ensure(ROOT, path, place);
        let is_first = self.tree.node(parent).get(key).is_none();
        if is_first {
            self.tree.add(parent, key, value, place);
        }
        is_first
    }

    pub fn finish(&mut self, sink: &mut impl ObjectSink) {
        sink(self.tree.node(ROOT), None);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::tree::Node;

    fn object(text: &str) -> String {
        let mut reader = DescribeReader::new(1);
        text.lines()
            .for_each(|line| assert!(reader.feed(line, Place::line(1)), "{line}"));
        let mut json = String::new();
        reader.finish(&mut |node: Node, _: Option<&str>| json = node.to_json());
        json
    }

    const POD: &str = "\
Name:  api-0
Containers:
  app:
    Image:  app:1
    Command:
      sh -c run
    Last State:  Terminated
      Reason:    Error
      Exit Code: 1
    Limits:
      memory:  64Mi
    Requests:
      memory:  32Mi
Conditions:
  Type   Status
  Ready  False
Volumes:
  config:
    Name:  settings";

    #[test]
    fn gives_the_apis_shape_with_or_without_indentation() {
        let expected = concat!(
            r#"{"metadata":{"name":"api-0"},"status":{"containerStatuses":[{"name":"app","image":"app:1","#,
            r#""command":["sh -c run"],"lastState":{"terminated":{"reason":"Error","exitCode":"1"}},"#,
            r#""resources":{"limits":{"memory":"64Mi"},"requests":{"memory":"32Mi"}}}],"#,
            r#""conditions":[{"type":"Ready","status":"False"}]},"spec":{"volumes":""}}"#,
        );
        assert_eq!(object(POD), expected);
        assert_eq!(
            object(
                &POD.lines()
                    .map(str::trim_start)
                    .collect::<Vec<_>>()
                    .join("\n")
            ),
            expected
        );
    }
}
