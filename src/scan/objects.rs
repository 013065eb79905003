//! Where a finished object goes: to the logs if it carries log lines, else to the observer.

use super::documents::Syntax;
use super::logs::Logs;
use super::output::Output;
use crate::model::{Fact, Form, ObjectRef, Place};
use crate::read::export::{self, Carried};
use crate::read::go_fields;
use crate::read::json::{self, JsonReader};
use crate::read::line::{self, Format, Head};
use crate::read::tree::{Node, ObjectSink, ROOT};

/// An object with one of these keys is the cluster's own record, even if it has a `message` as a log export does.
const API_KEYS: [&str; 5] = [
    "metadata",
    "involvedObject",
    "protoPayload",
    "auditID",
    "locator",
];

/// A service's record may hold a collector's, and that one Docker's.
const DEEPEST_RECORD: usize = 3;

/// Takes the objects of a document as its reader finishes them.
pub(super) fn sink<'a>(
    out: &'a mut Output,
    logs: &'a mut Logs,
    syntax: Syntax,
) -> impl ObjectSink + 'a {
    let mut delivery = Delivery {
        out,
        logs,
        syntax,
        depth: 0,
    };
    move |node: Node, list_kind: Option<&str>| {
        delivery.deliver(node, list_kind, None);
    }
}

/// Reads a record that stands behind a prefix which names its writer. Returns whether it held anything known.
pub(super) fn read_behind_prefix(
    head: &Head,
    place: Place,
    out: &mut Output,
    logs: &mut Logs,
) -> bool {
    let mut delivery = Delivery {
        out,
        logs,
        syntax: Syntax::Json,
        depth: 0,
    };
    delivery.deliver_inner(&Carried::of_wrappers(head, place))
}

struct Delivery<'a> {
    out: &'a mut Output,
    logs: &'a mut Logs,
    syntax: Syntax,
    /// How many records hold the one being read.
    depth: usize,
}

impl Delivery<'_> {
    /// `outer` is the record whose text `node` was. Returns whether `node` held anything known.
    fn deliver(&mut self, node: Node, list_kind: Option<&str>, outer: Option<&Carried>) -> bool {
        let carried = export::carried_object(node);
        let node = carried.unwrap_or(node);
        if let Some(object) = go_fields::api_object(node) {
            return self.deliver_object(object.node(ROOT), None, outer);
        }
        if self.may_be_export(node) {
            let mut deliver_record = |record: Node| {
                self.deliver_record(record, outer);
            };
            let is_record = export::unpack(node, &mut deliver_record)
                || match carried {
                    Some(_) => self.deliver_record(node, outer),
                    None => self.deliver_flat_record(node, outer),
                };
            if is_record {
                return true;
            }
        }
        self.deliver_object(node, list_kind, outer)
    }

    fn may_be_export(&self, node: Node) -> bool {
        let has_syntax = match self.syntax {
            Syntax::Json | Syntax::Csv => true,
            Syntax::Yaml => node.get("insertId").is_some(),
            Syntax::Describe => false,
        };
        has_syntax && !API_KEYS.iter().any(|key| node.get(key).is_some())
    }

    /// Returns whether `record` holds an object or a log line.
    fn deliver_record(&mut self, record: Node, outer: Option<&Carried>) -> bool {
        match export::carried_object(record) {
            Some(object) => self.deliver_object(object, None, outer),
            None => self.deliver_flat_record(record, outer),
        }
    }

    /// As [`Self::deliver_record`], for one that holds no object.
    fn deliver_flat_record(&mut self, record: Node, outer: Option<&Carried>) -> bool {
        if let Some(event) = export::flat_event(record) {
            return self.deliver_object(event.node(ROOT), None, outer);
        }
        // A row of a CSV file is a line even if it lacks its time.
        let row = Carried::default();
        let around = if self.syntax == Syntax::Csv {
            outer.or(Some(&row))
        } else {
            outer
        };
        let Some(mut line) = export::carried_line(record, around) else {
            return false;
        };
        self.out.formats.insert("log-export");
        if let Some(outer) = outer {
            line.place = outer.place;
        }
        if !self.deliver_inner(&line) {
            self.logs.read_carried(&line, self.out);
        }
        true
    }

    /// A log service's record often holds a collector's record, an event or an audit event as its text.
    fn deliver_inner(&mut self, outer: &Carried) -> bool {
        let text = outer.text.as_ref();
        if self.depth == DEEPEST_RECORD || !json::opens(text) || is_json_log_line(text) {
            return false;
        }
        self.depth += 1;
        let mut is_known = false;
        let mut sink =
            |inner: Node, _: Option<&str>| is_known |= self.deliver(inner, None, Some(outer));
        JsonReader::new(outer.place.line).feed(text, outer.place.line, false, &mut sink);
        self.depth -= 1;
        is_known
    }

    fn deliver_object(
        &mut self,
        node: Node,
        list_kind: Option<&str>,
        outer: Option<&Carried>,
    ) -> bool {
        let observer = &mut self.out.observer;
        let first_new = observer.observations.len();
        let form = if self.syntax == Syntax::Describe {
            Form::Description
        } else {
            Form::Manifest
        };
        let object = observer.document(node, list_kind, form);
        if let Some(outer) = outer {
            for observation in &mut observer.observations[first_new..] {
                observation.place = outer.place;
            }
        }
        let is_list = node.get("items").is_some();
        self.out.has_objects |= node.get("items").is_none_or(Node::has_children);
        let is_audit = node.get("auditID").is_some();
        // An event is no object of its own here, and counts for the one that it is about.
        let first_fact = observer.observations.get(first_new).map(|it| &it.fact);
        if let Some(shown) = object.as_ref().or(first_fact.and_then(Fact::object))
            && outer.is_none()
            && !is_list
            && !is_audit
        {
            self.out.object_lines.add_document(node, shown, self.syntax);
        }
        // Its events follow a description with no name of their own.
        if self.syntax == Syntax::Describe
            && let Some(object) = &object
        {
            observer.subject = ObjectRef::clone(object);
        }
        let format = if is_audit {
            "audit"
        } else if object.is_some() || observer.observations.len() > first_new {
            self.syntax.name()
        } else {
            return false;
        };
        self.out.formats.insert(format);
        true
    }
}

fn is_json_log_line(text: &str) -> bool {
    line::head(text.as_bytes()).is_some_and(|head| head.format == Format::Json)
        && !export::is_carrier(text)
}
