//! Which lines show which object, so that `pod:cart` finds its description as well as its log.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::documents::Syntax;
use crate::k8s::Kind;
use crate::model::{Authorship, ObjectRef, Observation};
use crate::read::tree::Node;

#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct ObjectLines {
    all: Vec<Authorship>,
    /// How many lines below the last of them may hold nothing but closing brackets.
    closing_lines: u32,
}

impl ObjectLines {
    /// A document reaches from its start to its last value.
    pub fn add_document(&mut self, root: Node, object: &ObjectRef, syntax: Syntax) {
        let (mut last, mut depth) = (root, 0);
        while let Some(child) = last.last_child() {
            (last, depth) = (child, depth + 1);
        }
        let first_line = root.place().line;
        let last_line = last.place().line.max(first_line);
        self.add(first_line..last_line.saturating_add(1), object);
        if syntax == Syntax::Json && last_line > first_line {
            self.closing_lines = depth;
        }
    }

    /// Adds those of a text that stands below `line_above`, and whose lines are numbered from 1.
    pub fn append(&mut self, later: Self, line_above: u32) {
        if later.all.is_empty() {
            return;
        }
        for mut new in later.all {
            let moved = |line: u32| line.saturating_add(line_above);
            new.lines = moved(new.lines.start)..moved(new.lines.end);
            self.push(new);
        }
        self.closing_lines = later.closing_lines;
    }

    /// Lets the document that began at `lines.start` take in all of `lines`. A description keeps only some of its values.
    pub fn stretch_last(&mut self, lines: Range<u32>) {
        if let Some(last) = self.all.last_mut()
            && last.lines.start == lines.start
        {
            last.lines.end = last.lines.end.max(lines.end);
        }
    }

    /// Takes what the rows of a table gave. Each row is about one object.
    pub fn add_rows(&mut self, observations: &[Observation]) {
        for observation in observations {
            if let Some(object) = observation.fact.object() {
                let line = observation.place.line;
                self.add(line..line.saturating_add(1), object);
            }
        }
    }

    fn add(&mut self, lines: Range<u32>, object: &ObjectRef) {
        let mut new = Authorship {
            lines,
            namespace: object.namespace.clone(),
            ..Authorship::default()
        };
        match object.kind {
            Some(Kind::Pod) => new.pod.clone_from(&object.name),
            Some(Kind::Node) => new.node.clone_from(&object.name),
            _ => {}
        }
        self.push(new);
    }

    /// The events of one pod follow each other in a list, and then share one entry.
    fn push(&mut self, new: Authorship) {
        let closing_lines = std::mem::take(&mut self.closing_lines);
        let Some(last) = self.all.last_mut() else {
            return self.all.push(new);
        };
        let is_same =
            (&last.namespace, &last.pod, &last.node) == (&new.namespace, &new.pod, &new.node);
        let is_apart = if is_same {
            new.lines.start > last.lines.end.saturating_add(closing_lines)
        } else {
            new.lines.start >= last.lines.end
        };
        if is_apart {
            return self.all.push(new);
        }
        // Objects that share a line, as in a minified list, leave it only what they have in common.
        last.lines.end = last.lines.end.max(new.lines.end);
        last.namespace
            .take_if(|it| Some(&*it) != new.namespace.as_ref());
        last.pod.take_if(|it| Some(&*it) != new.pod.as_ref());
        last.node.take_if(|it| Some(&*it) != new.node.as_ref());
    }

    /// In the order of their lines, with no overlap.
    pub fn finish(mut self) -> Vec<Authorship> {
        self.all
            .retain(|it| it.namespace.is_some() || it.pod.is_some() || it.node.is_some());
        self.all
    }
}

#[cfg(test)]
mod tests {
    use crate::analysis::scan_text;
    use crate::model::Label;

    /// Each range of lines, with its pod.
    fn pods_in(text: &str) -> Vec<String> {
        let scanned = scan_text(Label::named("a"), text.as_bytes());
        let all = scanned.object_lines.iter();
        all.filter_map(|it| Some(format!("{:?} {}", it.lines, it.pod.as_ref()?)))
            .collect()
    }

    #[test]
    fn a_description_and_its_events_are_their_pods() {
        let describe = |name| {
            format!(
                "Name:  {name}\nNamespace:  shop\nStatus:  Running\nQoS Class:  Burstable\nNode-Selectors:  <none>\nEvents:\n  \
                 Type     Reason   Age  From     Message\n  Warning  BackOff  5s   kubelet  Back-off restarting failed container\n\n"
            )
        };
        let text = describe("cart") + &describe("web");
        assert_eq!(
            pods_in(&text),
            ["1..6 cart", "8..9 cart", "10..15 web", "17..18 web"]
        );
    }

    #[test]
    fn so_are_manifests_and_rows_but_not_a_line_with_several_pods() {
        let item = |name| {
            format!("- kind: Pod\n  metadata:\n    name: {name}\n  status:\n    phase: Running\n")
        };
        let list = format!(
            "apiVersion: v1\nitems:\n{}{}kind: List\n",
            item("cart"),
            item("web")
        );
        assert_eq!(pods_in(&list), ["3..8 cart", "8..13 web"]);
        let table =
            "NAME   READY   STATUS    RESTARTS   AGE\ncart   1/1     Running   0          5m\n";
        assert_eq!(pods_in(table), ["2..3 cart"]);
        let minified = r#"{"kind":"PodList","items":[{"metadata":{"name":"cart"}},{"metadata":{"name":"web"}}]}"#;
        assert_eq!(pods_in(minified), [""; 0]);
    }

    #[test]
    fn the_events_of_one_pod_in_a_json_list_are_one_stretch() {
        let event = |pod| {
            format!("{{\n\"involvedObject\": {{\n\"kind\": \"Pod\",\n\"name\": \"{pod}\"\n}}\n}}")
        };
        let events = ["cart", "cart", "web"].map(event).join(",\n");
        let list = format!("{{\n\"items\": [\n{events}\n]\n}}\n");
        assert_eq!(pods_in(&list), ["3..13 cart", "15..19 web"]);
    }
}
