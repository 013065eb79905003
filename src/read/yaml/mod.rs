//! YAML as kubectl prints it, fed line by line. It may be a fragment, be cut off, or have lost its indentation.
//!
//! A full parser stops at the first such fault. Aliases are left as text, so they cannot multiply.

mod flat;
mod list;
mod schema;

use super::cursor::trim;
use super::json::JsonReader;
use super::quoted::{closing_quote, unescape};
use super::simd::{self, Lanes};
use super::tree::{Flaw, Node, NodeId, ObjectSink, ROOT, Tree};
use crate::model::{Place, limits};

/// An open mapping or list.
struct Frame {
    node: NodeId,
    /// Of its key or, for a list item, of its dash.
    indent: usize,
    is_item: bool,
    /// Its key or, for a list item, its list's. Empty unless the schema knows it.
    shape: &'static str,
    children: usize,
}

/// A scalar that the next line may continue.
#[derive(Clone, Copy, PartialEq)]
enum Scalar {
    Plain { is_message: bool },
    Quoted(u8),
    Block,
}

pub(crate) struct YamlReader {
    tree: Tree,
    stack: Vec<Frame>,
    /// With the indentation of its key.
    scalar: Option<(Scalar, usize)>,
    /// Whether its last line ended in a backslash, as Python's YAML folds a string.
    has_escaped_line_break: bool,
    /// Whether the indentation is gone, so that the schema has to place each key.
    is_flat: bool,
    pub flaws: Vec<(Flaw, u32)>,
}

struct YamlLine<'a> {
    indent: usize,
    has_dash: bool,
    key: Option<&'a str>,
    value: &'a str,
}

impl<'a> YamlLine<'a> {
    fn read(line: &'a str) -> Self {
        let indent = simd::find(line.as_bytes(), 0, |bytes| !bytes.are_blanks());
        let text = &line[indent..];
        let undashed = text
            .strip_prefix('-')
            .filter(|rest| rest.is_empty() || rest.starts_with([' ', '\t']));
        let text = undashed.map_or(text, str::trim_start);
        let word_end = simd::find(text.as_bytes(), 0, Lanes::are_blanks);
        let key = text[..word_end]
            .strip_suffix(':')
            .map(unquoted_key)
            .filter(|key| !key.is_empty() && !key.starts_with('{'));
        let value = if key.is_some() {
            trim(&text[word_end..])
        } else {
            text
        };
        Self {
            indent,
            has_dash: undashed.is_some(),
            key,
            value,
        }
    }

    /// `Note: it restarts` looks like a pair, but no key at the top of an object is a capitalised word.
    fn is_prose(&self) -> bool {
        let is_word =
            |key: &str| key.starts_with(char::is_uppercase) && !key.contains(['_', '.', '/']);
        self.indent == 0 && self.key.is_some_and(is_word)
    }
}

fn unquoted_key(key: &str) -> &str {
    match key.as_bytes() {
        [b'"' | b'\'', ..] | [.., b'"' | b'\''] => key.trim_matches(['"', '\'']),
        _ => key,
    }
}

/// Whether a Kubernetes object, or a telling part of one, starts on this line.
pub(crate) fn opens(line: &str) -> bool {
    let parsed = YamlLine::read(line);
    parsed
        .key
        .is_some_and(|key| schema::opens(key, parsed.value))
}

/// Whether a line is indented and has a key as kubectl prints them: `    name: api`, `  - f:spec: {}`.
pub(crate) fn is_indented_member(line: &str) -> bool {
    let line = line.as_bytes();
    let indent = simd::find(line, 0, |bytes| !bytes.are(b' '));
    let text = line[indent..]
        .strip_prefix(b"- ")
        .unwrap_or(&line[indent..]);
    let key = &text[..simd::find(text, 0, Lanes::are_blanks)];
    indent > 0 && matches!(key, [b'a'..=b'z' | b'.', .., b':'])
}

impl YamlReader {
    pub fn new(line: u32) -> Self {
        Self {
            tree: Tree::new(Place::line(line)),
            stack: Vec::new(),
            scalar: None,
            has_escaped_line_break: false,
            is_flat: false,
            flaws: Vec::new(),
        }
    }

    /// Whether a line is a value or a part of one, even if it has a log line in it.
    pub fn is_inside_value(&self, line: &str) -> bool {
        let is_in_text = matches!(self.scalar, Some((Scalar::Block | Scalar::Quoted(_), _)));
        // A termination message is the end of a log: `message: "E0301 10:00:04.120000 1 main.go:41] …`.
        let is_message = !self.stack.is_empty() && line.trim_ascii_start().starts_with("message: ");
        (is_in_text || is_message) && line.starts_with(' ')
            || self.is_log_entry()
                && (line.starts_with([' ', '\t']) || line.starts_with("textPayload:"))
    }

    /// Whether the document is an entry of `gcloud logging read`.
    fn is_log_entry(&self) -> bool {
        self.tree.node(ROOT).get("insertId").is_some()
    }

    /// Lines were cut out here, so a key with nothing under it may have had something.
    pub fn skip_lines(&mut self) {
        self.scalar = None;
        if let Some(top) = self.stack.last_mut() {
            top.children += 1;
        }
    }

    /// Reads a non-blank line, or refuses it as being no part of the document.
    pub fn feed(&mut self, line: &str, place: Place, sink: &mut impl ObjectSink) -> bool {
        let parsed = YamlLine::read(line);
        if self.continue_scalar(trim(&line[parsed.indent..]), &parsed) {
            return true;
        }
        self.scalar = None;
        self.has_escaped_line_break = false;
        if parsed.key.is_none() && !parsed.has_dash {
            return parsed.value.starts_with("# ") && parsed.indent > 0 || parsed.value == "#";
        }
        if parsed.is_prose() {
            return false;
        }
        if let Some(flaw) = self.limit_reached_by(&parsed) {
            if self.flaws.is_empty() {
                self.flaws.push((flaw, place.line));
            }
            return true;
        }
        // People cut out what is under `metadata:` or `spec:` without leaving a mark.
        if matches!((parsed.key, parsed.value), (Some("spec" | "status"), ""))
            && self.stack.len() == 1
        {
            self.skip_lines();
        }
        // A tab stands for an unknown number of spaces.
        self.is_flat |= self.has_lost_indentation(&parsed)
            || simd::find(line.as_bytes(), 0, |bytes| !bytes.are(b' ')) < parsed.indent;
        let depth = if self.is_flat {
            self.depth_by_schema(&parsed)
        } else {
            self.depth_by_indent(&parsed)
        };
        self.close_to(depth, sink);
        if self.begins_next_object(&parsed) {
            self.finish(sink);
            self.tree.begin_again(place);
        }
        self.add(&parsed, place);
        true
    }

    fn limit_reached_by(&self, parsed: &YamlLine) -> Option<Flaw> {
        let goes_deeper = self
            .stack
            .last()
            .is_some_and(|top| parsed.indent > top.indent);
        if self.tree.is_full() {
            Some(Flaw::TooLarge)
        } else if goes_deeper && self.stack.len() >= limits::DOCUMENT_DEPTH {
            Some(Flaw::TooDeep)
        } else {
            None
        }
    }

    /// kubectl never prints a key with nothing under it, so a line level with such a key was once indented.
    fn has_lost_indentation(&self, parsed: &YamlLine) -> bool {
        let Some(top) = self.stack.last() else {
            return false;
        };
        let is_unfilled = !top.is_item && top.children == 0 && !top.shape.is_empty();
        is_unfilled && top.indent == parsed.indent && !parsed.has_dash
    }

    /// Objects may follow each other with no `---`. A key that an object has only once then comes again.
    fn begins_next_object(&self, parsed: &YamlLine) -> bool {
        let Some(key @ ("apiVersion" | "kind" | "status" | "insertId")) = parsed.key else {
            return false;
        };
        self.stack.is_empty() && !parsed.has_dash && self.tree.node(ROOT).get(key).is_some()
    }

    fn continue_scalar(&mut self, text: &str, parsed: &YamlLine) -> bool {
        let Some((scalar, key_indent)) = self.scalar else {
            return false;
        };
        let is_deeper = parsed.indent > key_indent;
        let is_known_key = || parsed.key.is_some_and(schema::is_known);
        let continues = match scalar {
            Scalar::Quoted(quote) => {
                is_deeper
                    || !is_known_key()
                    || text.bytes().filter(|&byte| byte == quote).count() == 1
            }
            Scalar::Block => is_deeper || self.is_flat && !is_known_key(),
            Scalar::Plain { is_message } if self.is_flat => {
                is_message && !is_known_key() && !parsed.has_dash
            }
            Scalar::Plain { is_message } => {
                is_deeper && (is_message || parsed.key.is_none() && !parsed.has_dash)
            }
        };
        if continues && !self.tree.is_full() {
            if scalar == Scalar::Block {
                self.tree.extend_last("\n");
            } else if !self.has_escaped_line_break {
                self.tree.extend_last(" ");
            }
            // After an escaped line break, a space is escaped so as not to count as indentation.
            let text = if self.has_escaped_line_break && text.starts_with("\\ ") {
                &text[1..]
            } else {
                text
            };
            self.extend_scalar(text, scalar, key_indent);
        }
        continues
    }

    fn extend_scalar(&mut self, text: &str, scalar: Scalar, key_indent: usize) {
        self.scalar = Some((scalar, key_indent));
        self.has_escaped_line_break = scalar == Scalar::Quoted(b'"') && text.ends_with('\\');
        match scalar {
            Scalar::Quoted(b'"') => {
                let end = closing_quote(text.as_bytes());
                self.tree.extend_last(&unescape(
                    text[..end.unwrap_or(text.len())].trim_end_matches('\\'),
                ));
                if end.is_some() {
                    self.scalar = None;
                }
            }
            Scalar::Quoted(_) => {
                let is_closed = (text.len() - text.trim_end_matches('\'').len()) % 2 == 1;
                self.tree
                    .extend_last(&text[..text.len() - usize::from(is_closed)].replace("''", "'"));
                if is_closed {
                    self.scalar = None;
                }
            }
            _ => self.tree.extend_last(text),
        }
    }

    /// How many frames stay open above the line.
    fn depth_by_indent(&self, parsed: &YamlLine) -> usize {
        let holds = |frame: &Frame| {
            frame.indent < parsed.indent
                || frame.indent == parsed.indent && parsed.has_dash && !frame.is_item
        };
        self.stack
            .iter()
            .rposition(holds)
            .map_or(0, |index| index + 1)
    }

    fn add(&mut self, parsed: &YamlLine, place: Place) {
        let mut indent = parsed.indent;
        if parsed.has_dash && parsed.key.is_some() {
            let shape = self.stack.last().map_or("", |list| list.shape);
            let node = self.add_child("", place);
            self.stack.push(Frame {
                node,
                indent,
                is_item: true,
                shape,
                children: 0,
            });
            indent += 2;
        }
        let key = parsed.key.unwrap_or_default();
        let node = self.add_child(key, place);
        match parsed.value.as_bytes() {
            [] => self.stack.push(Frame {
                node,
                indent,
                is_item: false,
                shape: schema::shape_of(key),
                children: 0,
            }),
            b"{}" | b"[]" => {}
            [b'{', b'a'..=b'z' | b' ', .., b'}'] => {
                let mut sink =
                    |mapping: Node, _: Option<&str>| self.tree.adopt_children(node, mapping, place);
                JsonReader::new(place.line).feed(parsed.value, place.line, false, &mut sink);
            }
            [b'|' | b'>'] | [b'|' | b'>', b'-' | b'+' | b'0'..=b'9', ..] => {
                self.scalar = Some((Scalar::Block, indent))
            }
            &[quote @ (b'"' | b'\''), ..] => {
                self.extend_scalar(&parsed.value[1..], Scalar::Quoted(quote), indent)
            }
            _ => self.extend_scalar(
                parsed.value,
                Scalar::Plain {
                    is_message: matches!(key, "message" | "note" | "textPayload" | "MESSAGE"),
                },
                indent,
            ),
        }
    }

    fn add_child(&mut self, key: &str, place: Place) -> NodeId {
        let parent = self.stack.last_mut().map_or(ROOT, |frame| {
            frame.children += 1;
            frame.node
        });
        self.tree.add(parent, key, "", place)
    }

    fn close_to(&mut self, depth: usize, sink: &mut impl ObjectSink) {
        while self.stack.len() > depth {
            let closed = self.stack.pop().filter(|closed| closed.is_item);
            if let (Some(item), [list @ Frame { shape: "items", .. }]) =
                (closed, self.stack.as_slice())
            {
                sink(self.tree.node(item.node), self.tree.list_kind());
                self.tree.drop_children(list.node);
            }
        }
    }

    pub fn finish(&mut self, sink: &mut impl ObjectSink) {
        self.close_to(0, sink);
        sink(self.tree.node(ROOT), None);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn objects(text: &str) -> Vec<String> {
        let mut found = Vec::new();
        let mut sink = |node: Node, _: Option<&str>| found.push(node.to_json());
        let mut reader = YamlReader::new(1);
        for (line, number) in text.lines().zip(1..) {
            assert!(reader.feed(line, Place::line(number), &mut sink), "{line}");
        }
        reader.finish(&mut sink);
        found
    }

    const POD: &str = "\
kind: Pod
metadata:
  labels:
    app: api
  name: api-0
status:
  conditions:
  - message: 'it''s not
      ready: wait'
    status: \"False\"
    type: Ready
  - status: \"True\"
    type: PodScheduled
  message: low on
    memory
  phase: Failed";

    #[test]
    fn reads_nesting_and_folded_text() {
        let expected = concat!(
            r#"{"kind":"Pod","metadata":{"labels":{"app":"api"},"name":"api-0"},"status":{"conditions":["#,
            r#"{"message":"it's not ready: wait","status":"False","type":"Ready"},{"status":"True","type":"PodScheduled"}],"#,
            r#""message":"low on memory","phase":"Failed"}}"#,
        );
        assert_eq!(objects(POD), [expected]);
    }

    #[test]
    fn finds_the_same_nesting_without_indentation() {
        let flat: Vec<_> = POD.lines().map(str::trim_start).collect();
        assert_eq!(objects(&flat.join("\n")), objects(POD));
    }

    #[test]
    fn reads_a_mapping_on_one_line() {
        let found = objects(
            "metadata: {name: a, labels: {b: 'c'}}\nconditions:\n- {type: Ready, status: \"True\"}",
        );
        assert_eq!(
            found,
            [
                r#"{"metadata":{"name":"a","labels":{"b":"c"}},"conditions":[{"type":"Ready","status":"True"}]}"#
            ]
        );
    }

    #[test]
    fn hands_over_a_list_item_by_item() {
        assert_eq!(
            objects("items:\n- a: 1\n- a: 2\nkind: List")[..2],
            [r#"{"a":"1"}"#, r#"{"a":"2"}"#]
        );
    }
}
