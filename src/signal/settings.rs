//! The fields of an object that are watched for changes, each as a path and a value on one line.

use std::borrow::Cow;

use super::observer::Observer;
use super::pod::{PROBES, probe_settings};
use super::pod_spec::{container_lists, pod_spec_node, template};
use crate::k8s::Kind;
use crate::model::{Coverage, Form, Name, Place, Setting, limits};
use crate::read::tree::Node;
use crate::redact::{secrets, secrets_around, secrets_in_member};

/// Settings that are kept of one object. Few but a schema or a dashboard have more.
pub(super) const MOST_SETTINGS: usize = 400;

/// A container's script can be this long, and a change near its end must still show.
const LONGEST_VALUE: usize = 16_000;

/// Levels that are read below a custom resource's `spec`.
const DEEPEST_SETTING: usize = 8;

/// Where a volume names what backs it.
const VOLUME_SOURCES: [&str; 4] = [
    "configMap.name",
    "secret.secretName",
    "persistentVolumeClaim.claimName",
    "hostPath.path",
];

/// Reads the settings of one snapshot.
pub(super) struct SettingsReader<'o> {
    pub observer: &'o mut Observer,
    pub form: Form,
    pub coverage: Coverage,
    pub settings: Vec<Setting>,
}

/// A list of words on one line, without secrets. They may be arguments of `program`, which is not among them.
fn command_line<'a>(program: &str, words: impl Iterator<Item = &'a str>) -> String {
    let mut line = String::new();
    let mut flag = "";
    for word in words {
        // On one line, nothing would show where a value with spaces ends.
        if flag.starts_with("--") && !flag.contains(['=', ' ']) && !word.starts_with('-') {
            line += &secrets_in_member(flag, word);
        } else if word.contains(char::is_whitespace) {
            line += &secrets(word);
        } else {
            line += word;
        }
        line.push(' ');
        flag = word;
    }
    if line.is_empty() {
        return line;
    }
    let with_program = format!("{program} {line}");
    let (redacted, words) = secrets_around(&with_program, program.len() + 1..with_program.len());
    redacted[words].to_owned()
}

/// What a variable is set to, as `describe` prints it. `None` for what the kubelet fills in.
fn variable_value(variable: Node<'_>) -> Option<(Cow<'_, str>, Place)> {
    if let Some(value) = variable.get("value") {
        let name = variable.text_at("name")?;
        return Some((secrets_in_member(name, value.text()), value.place()));
    }
    let source = variable.get("valueFrom")?;
    if let Some((described, _)) = source.text().split_once('>') {
        return Some((format!("{described}>").into(), source.place()));
    }
    let (reference, whose) = match source.get("secretKeyRef") {
        Some(secret) => (secret, "in secret"),
        None => (source.get("configMapKeyRef")?, "of config map"),
    };
    let (key, name) = (reference.text_at("key")?, reference.text_at("name")?);
    let text = format!("<set to the key '{key}' {whose} '{name}'>");
    Some((text.into(), reference.place()))
}

/// `app=web,tier=front`, in the order of the keys.
pub(super) fn sorted_pairs<'a>(pairs: impl Iterator<Item = (&'a str, &'a str)>) -> String {
    let mut pairs: Vec<String> = pairs.map(|(key, value)| format!("{key}={value}")).collect();
    pairs.sort();
    pairs.join(",")
}

/// The path of the pod's spec in an object of this kind.
pub(super) fn pod_spec_path(kind: &Kind) -> &'static str {
    match kind {
        Kind::Pod => "spec",
        Kind::CronJob => "spec.jobTemplate.spec.template.spec",
        _ => "spec.template.spec",
    }
}

impl SettingsReader<'_> {
    /// Adds a setting that every form spells alike.
    pub fn add(&mut self, path: &str, value: &str, place: Place) {
        if self.settings.len() == MOST_SETTINGS || value == "null" {
            return;
        }
        let value = &value[..value.floor_char_boundary(LONGEST_VALUE)];
        // `describe` indents the later lines of a value.
        let value: Cow<str> = if value.contains(char::is_whitespace) {
            Vec::from_iter(value.split_whitespace()).join(" ").into()
        } else {
            value.into()
        };
        let value = if value.len() > limits::MESSAGE_BYTES {
            Name::from(&*value)
        } else {
            self.observer.name(&value)
        };
        self.settings.push(Setting {
            path: self.observer.name(path),
            value,
            place,
            is_form_specific: false,
        });
    }

    fn add_form_specific(&mut self, path: &str, value: &str, place: Place) {
        let first_new = self.settings.len();
        self.add(path, value, place);
        for setting in &mut self.settings[first_new..] {
            setting.is_form_specific = true;
        }
    }

    fn add_plain(&mut self, root: Node, path: &str) {
        if let Some(node) = root.at(path) {
            self.add(path, node.text(), node.place());
        }
    }

    pub fn read(&mut self, root: Node, kind: &Kind) {
        match kind {
            Kind::Pod if is_replaced_to_change(root) => self.read_resizable(root),
            Kind::Pod => self.read_containers(root, kind),
            Kind::Service => self.read_service(root),
            Kind::Node => self.read_node(root),
            Kind::Custom(_) if holds_secrets_or_schemas(kind) => {}
            Kind::Custom(_)
            | Kind::HorizontalPodAutoscaler
            | Kind::MachineConfigPool
            | Kind::ResourceQuota => {
                if let Some(spec) = root.get("spec") {
                    self.read_tree("spec", "spec", spec, DEEPEST_SETTING);
                }
            }
            _ if kind.is_workload() || *kind == Kind::ControllerRevision => {
                self.add_plain(root, "spec.replicas");
                // A Scale leaves out a count of zero.
                if root.text_at("kind") == Some("Scale") && root.at("spec.replicas").is_none() {
                    self.add("spec.replicas", "0", root.place());
                }
                self.read_selector(root.at("spec.selector.matchLabels"));
                self.read_containers(root, kind);
                self.read_rest_of_template(root, kind);
            }
            _ => {}
        }
    }

    fn read_selector(&mut self, selector: Option<Node>) {
        let labels = || selector.into_iter().flat_map(Node::children);
        if self.coverage == Coverage::Patch {
            for label in labels() {
                self.add(
                    &format!("spec.selector.{}", label.key()),
                    label.text(),
                    label.place(),
                );
            }
        } else if let Some(first) = labels().next() {
            let pairs = sorted_pairs(labels().map(|label| (label.key(), label.text())));
            self.add("spec.selector", &pairs, first.place());
        }
    }

    fn read_service(&mut self, root: Node) {
        self.add_plain(root, "spec.type");
        self.read_selector(match self.form {
            Form::Description => root.at("spec.selector.matchLabels"),
            _ => root.at("spec.selector"),
        });
        for port in root.items_at("spec.ports") {
            if let (Some(number), Some(target)) = (port.text_at("port"), port.get("targetPort")) {
                let protocol = port.text_at("protocol").unwrap_or("TCP");
                let path = format!("spec.ports[{number}/{protocol}].targetPort");
                self.add(&path, target.text(), target.place());
            }
        }
    }

    fn read_node(&mut self, root: Node) {
        self.add_plain(root, "status.nodeInfo.kubeletVersion");
        let is_whole = self.coverage == Coverage::Whole;
        let Some(spec) = root.get("spec") else { return };
        // The API leaves out what is not set.
        let or_unset = |key: &str| match spec.get(key) {
            None if is_whole => Some(spec),
            found => found,
        };
        if let Some(node) = or_unset("unschedulable") {
            let is_cordoned = node.text() == "true";
            self.add("spec.unschedulable", &is_cordoned.to_string(), node.place());
        }
        if let Some(node) = or_unset("taints") {
            let mut taints: Vec<String> = root.items_at("spec.taints").filter_map(taint).collect();
            taints.sort();
            self.add("spec.taints", &taints.join(" "), node.place());
        }
    }

    /// Calls `read` with each container and its path.
    fn each_container(&mut self, root: Node, kind: &Kind, read: fn(&mut Self, &str, Node)) {
        let lists = container_lists(root, self.form);
        for (key, list) in ["initContainers", "containers"].into_iter().zip(lists) {
            for container in list.into_iter().flat_map(Node::children) {
                if let Some(name) = container.text_at("name") {
                    read(
                        self,
                        &format!("{}.{key}[{name}]", pod_spec_path(kind)),
                        container,
                    );
                }
            }
        }
    }

    fn read_resizable(&mut self, root: Node) {
        self.each_container(root, &Kind::Pod, Self::read_image_and_resources);
    }

    fn read_containers(&mut self, root: Node, kind: &Kind) {
        self.each_container(root, kind, |reader, path, container| {
            reader.read_image_and_resources(path, container);
            reader.read_process(path, container);
        });
    }

    fn read_image_and_resources(&mut self, path: &str, container: Node) {
        if let Some(image) = container.get("image") {
            self.add(&format!("{path}.image"), image.text(), image.place());
        }
        for list in container.items_at("resources") {
            for amount in list.children().filter(|amount| !amount.has_children()) {
                let path = format!("{path}.resources.{}.{}", list.key(), amount.key());
                self.add(&path, amount.text(), amount.place());
            }
        }
    }

    fn read_process(&mut self, path: &str, container: Node) {
        let program = container.items_at("command").next().map_or("", Node::text);
        for (key, program) in [("command", ""), ("args", program)] {
            if let Some(first) = container.items_at(key).next() {
                let line = command_line(program, container.items_at(key).map(Node::text));
                self.add(&format!("{path}.{key}"), &line, first.place());
            }
        }
        for variable in container.items_at("env") {
            if let Some(name) = variable.text_at("name")
                && let Some((value, place)) = variable_value(variable)
            {
                self.add(&format!("{path}.env[{name}]"), &value, place);
            }
        }
        // A patch has only some of a probe's settings, and the rest are not the defaults.
        if self.coverage == Coverage::Patch {
            return;
        }
        for (_, key) in PROBES {
            if let Some(probe) = container.get(key) {
                let exec = command_line("", probe.items_at("exec.command").map(Node::text));
                let settings = format!("{} {exec}", secrets(&probe_settings(probe)));
                self.add_form_specific(&format!("{path}.{key}"), &settings, probe.place());
            }
        }
    }

    /// What only a manifest shows of a template. Many rollouts differ in nothing but a checksum in an annotation.
    fn read_rest_of_template(&mut self, root: Node, kind: &Kind) {
        let (Form::Manifest, Some(template), Some(spec)) =
            (self.form, template(root), pod_spec_node(root))
        else {
            return;
        };
        let path = pod_spec_path(kind);
        for annotation in template.items_at("metadata.annotations") {
            let (template_path, key) = (path.trim_end_matches(".spec"), annotation.key());
            let path = format!("{template_path}.metadata.annotations[{key}]");
            self.add_form_specific(
                &path,
                &secrets_in_member(key, annotation.text()),
                annotation.place(),
            );
        }
        for volume in spec.items_at("volumes") {
            if let Some(name) = volume.text_at("name")
                && let Some(source) = VOLUME_SOURCES.iter().find_map(|path| volume.at(path))
            {
                self.add_form_specific(
                    &format!("{path}.volumes[{name}]"),
                    source.text(),
                    source.place(),
                );
            }
        }
        for key in [
            "serviceAccountName",
            "nodeSelector",
            "tolerations",
            "affinity",
        ] {
            if let Some(node) = spec.get(key) {
                self.read_tree(&format!("{path}.{key}"), key, node, DEEPEST_SETTING);
            }
        }
    }

    /// Reads any value. `key` is the word that says whether it is a secret.
    fn read_tree(&mut self, path: &str, key: &str, node: Node, depth: usize) {
        if self.settings.len() == MOST_SETTINGS {
            return;
        }
        let is_plain_item = |item: Node| item.key().is_empty() && !item.has_children();
        if node.children().all(is_plain_item) {
            let words = command_line("", node.children().map(Node::text)) + node.text();
            if !words.is_empty() {
                self.add_form_specific(path, &secrets_in_member(key, &words), node.place());
            }
            return;
        }
        if depth == 0 || node.text_at("kind") == Some("Secret") {
            return;
        }
        for (position, child) in node.children().enumerate() {
            match (child.key(), child.text_at("name")) {
                ("", Some(name)) => {
                    self.read_tree(&format!("{path}[{name}]"), name, child, depth - 1)
                }
                ("", None) => self.read_tree(&format!("{path}[{position}]"), key, child, depth - 1),
                // It is in the path already.
                ("name", _) if node.key().is_empty() => {}
                // `name: DB_PASSWORD`, and then `value: hunter2`
                ("value", _) => self.read_tree(&format!("{path}.value"), key, child, depth - 1),
                (own, _) => self.read_tree(&format!("{path}.{own}"), own, child, depth - 1),
            }
        }
    }
}

/// `dedicated=db:NoSchedule`
fn taint(taint: Node) -> Option<String> {
    let (key, effect) = (taint.text_at("key")?, taint.text_at("effect")?);
    Some(match taint.text_at("value") {
        Some(value) => format!("{key}={value}:{effect}"),
        None => format!("{key}:{effect}"),
    })
}

/// Whether a pod's controller makes one with a new name for any change but to its images and resources.
fn is_replaced_to_change(pod: Node) -> bool {
    let mut owners = pod.items_at("metadata.ownerReferences");
    owners.any(|owner| {
        matches!(
            owner.text_at("kind"),
            Some("ReplicaSet" | "DaemonSet" | "Job")
        )
    })
}

fn holds_secrets_or_schemas(kind: &Kind) -> bool {
    let name = kind.name();
    name == "customresourcedefinition" || name.ends_with("secret") || name.ends_with("token")
}
