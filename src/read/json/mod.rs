//! JSON documents, fed line by line. Fragments, cut-off documents and broken lines give what they hold.
//!
//! YAML's flow style, which `kubectl get -o kyaml` prints, is read too.
//!
//! A strict parser would give a whole document or nothing, and could not hand over a list item by item.

mod flow;
mod indented;

use super::quoted::{closing_quote, unescape};
use super::tree::{Flaw, NodeId, ObjectSink, ROOT, Tree};
use crate::model::{Place, limits};

/// Lists whose items are handed over one at a time.
const STREAMED_LISTS: [&str; 11] = [
    "items",
    "Items",
    "hits",
    "events",
    "result",
    "results",
    "entries",
    "data",
    "logs",
    "resourceLogs",
    "tables",
];

struct Open {
    node: NodeId,
    is_streamed_list: bool,
}

pub(crate) struct JsonReader {
    tree: Tree,
    /// The open containers. Empty between documents, and at the top of a fragment.
    stack: Vec<Open>,
    /// A key whose value has not been read yet. Its node is already in the tree.
    awaiting_value: Option<NodeId>,
    /// Open containers that are past a limit, and are only counted.
    skipped_depth: usize,
    is_fragment: bool,
    /// Whether the last line ended inside a string, with a backslash.
    is_in_folded_string: bool,
    /// The column at which the next text starts, when a long line comes in pieces.
    column: usize,
    pub flaws: Vec<(Flaw, u32)>,
}

/// Whether a document, or a fragment of one, starts on this line.
pub(crate) fn opens(line: &str) -> bool {
    let text = line.trim_start_matches([' ', '\t', '\'']);
    let inside = text.trim_start_matches(['{', '[', ' ']);
    let starts_with_key = inside.strip_prefix('"').is_some_and(|rest| {
        closing_quote(rest.as_bytes())
            .is_some_and(|end| rest[end + 1..].trim_start().starts_with(':'))
    });
    starts_with_key || inside.is_empty() && !text.is_empty()
}

/// Whether a line could stand inside a document.
#[inline]
pub(crate) fn continues(line: &[u8]) -> bool {
    match line.trim_ascii_start() {
        [b'"' | b'}' | b']' | b',', ..] | [b'{' | b'['] => true,
        [b'{' | b'[', rest @ ..] => matches!(
            rest.trim_ascii_start(),
            [] | [b'"' | b'{' | b'}' | b'[' | b']', ..]
        ),
        scalar => {
            let scalar = scalar.trim_ascii_end();
            let scalar = scalar.strip_suffix(b",").unwrap_or(scalar);
            matches!(scalar, b"true" | b"false" | b"null")
                || !scalar.is_empty() && scalar.iter().all(u8::is_ascii_digit)
        }
    }
}

impl JsonReader {
    pub fn new(line: u32) -> Self {
        Self {
            tree: Tree::new(Place::line(line)),
            stack: Vec::new(),
            awaiting_value: None,
            skipped_depth: 0,
            is_fragment: false,
            is_in_folded_string: false,
            column: 0,
            flaws: Vec::new(),
        }
    }

    pub fn is_open(&self) -> bool {
        !self.stack.is_empty() || self.is_fragment
    }

    /// One that has read a list up to its next item.
    pub fn inside_list(item_kind: Option<&str>) -> Self {
        let (tree, items) = Tree::of_list(item_kind);
        let open = |node| Open {
            node,
            is_streamed_list: node == items,
        };
        Self {
            tree,
            stack: vec![open(ROOT), open(items)],
            ..Self::new(0)
        }
    }

    /// The document so far, if it is a list and its `items` are open.
    pub fn open_list(&self) -> Option<&Tree> {
        let list = self.stack.get(1)?;
        let is_items = list.is_streamed_list && self.tree.node(list.node).key() == "items";
        (is_items && !self.is_fragment).then_some(&self.tree)
    }

    pub fn is_between_items(&self) -> bool {
        self.open_list().is_some()
            && self.stack.len() == 2
            && self.awaiting_value.is_none()
            && self.skipped_depth == 0
            && !self.is_in_folded_string
            && !self.tree.is_full()
    }

    /// Reads a line, or with `more_follows` a piece of one. Returns how many bytes it used: a piece may end mid-token.
    pub fn feed(
        &mut self,
        text: &str,
        line: u32,
        more_follows: bool,
        sink: &mut impl ObjectSink,
    ) -> usize {
        let bytes = text.as_bytes();
        let indent = bytes
            .iter()
            .position(|&byte| byte != b' ')
            .unwrap_or(bytes.len());
        // Columns are counted only where a line holds many values, and only up to each value in turn.
        let has_columns =
            self.column > 0 || bytes.len() > indent + 200 && matches!(bytes[indent], b'{' | b'[');
        let is_ascii = has_columns && text.is_ascii();
        let (mut at, mut counted) = (indent, 0);
        if self.is_in_folded_string {
            at += self.continue_folded_string(&text[indent..], line);
        }
        while let Some(&byte) = bytes.get(at) {
            if matches!(byte, b' ' | b',' | b':' | b'\t' | b'\r' | b'\'') {
                at += 1;
                continue;
            }
            let mut place = Place::line(line);
            if has_columns && text.is_char_boundary(at) {
                self.column += if is_ascii {
                    at - counted
                } else {
                    text[counted..at].chars().count()
                };
                (counted, place.column) = (at, u32::try_from(self.column + 1).unwrap_or(u32::MAX));
            }
            match byte {
                b'{' | b'[' => {
                    self.open(byte == b'[', place);
                    at += 1;
                }
                b'}' | b']' => {
                    self.close(sink);
                    at += 1;
                }
                b'"' => {
                    let end = closing_quote(&bytes[at + 1..]).map(|length| at + 1 + length);
                    let after =
                        end.and_then(|end| bytes[end + 1..].iter().find(|&&byte| byte != b' '));
                    if more_follows && after.is_none() {
                        break;
                    }
                    let string = match end {
                        Some(end) => &text[at + 1..end],
                        None => self.unclosed_string(&text[at + 1..], line),
                    };
                    place.length = if has_columns {
                        string.len() as u32 + 2
                    } else {
                        0
                    };
                    if after == Some(&b':') {
                        self.key(string, place)
                    } else {
                        self.scalar(&unescape(string), place)
                    }
                    at = end.map_or(bytes.len(), |end| end + 1);
                }
                _ => {
                    let length = bytes[at..]
                        .iter()
                        .position(|byte| b",]} \"\r".contains(byte));
                    if more_follows && length.is_none() {
                        break;
                    }
                    let end = length.map_or(bytes.len(), |length| at + length);
                    match text[at..end].strip_suffix(':') {
                        _ if !self.is_open() => {}
                        Some(key) => self.key(key, place),
                        None => self.scalar(text[at..end].trim_end_matches('\''), place),
                    }
                    at = end;
                }
            }
        }
        self.column = if more_follows {
            self.column + text[counted..at].chars().count()
        } else {
            0
        };
        at
    }

    fn flag(&mut self, flaw: Flaw, line: u32) {
        if self.flaws.len() < limits::PROBLEMS
            && self
                .flaws
                .last()
                .is_none_or(|&(last, _)| last != flaw || flaw == Flaw::Broken)
        {
            self.flaws.push((flaw, line));
        }
    }

    #[inline]
    fn add(&mut self, key: &str, text: &str, place: Place) -> Option<NodeId> {
        if self.skipped_depth > 0 {
            return None;
        }
        if self.tree.is_full() {
            self.flag(Flaw::TooLarge, place.line);
            return None;
        }
        Some(self.tree.add(
            self.stack.last().map_or(ROOT, |open| open.node),
            key,
            text,
            place,
        ))
    }

    #[inline]
    fn key(&mut self, key: &str, place: Place) {
        self.is_fragment |= self.stack.is_empty();
        // A list of items holds no keys, so the line that opened this item is missing.
        if self.stack.last().is_some_and(|open| open.is_streamed_list) {
            self.open(false, place);
        }
        self.awaiting_value = self.add(key, "", place);
    }

    #[inline]
    fn scalar(&mut self, text: &str, place: Place) {
        if self.awaiting_value.take().is_some() {
            self.tree.extend_last(text);
            self.tree.extend_last_place(place);
        } else if self.stack.last().is_some_and(|open| !open.is_streamed_list) {
            self.add("", text, place);
        }
    }

    fn open(&mut self, is_list: bool, place: Place) {
        let keyed = self.awaiting_value.take();
        let node = if self.stack.len() >= limits::DOCUMENT_DEPTH {
            self.flag(Flaw::TooDeep, place.line);
            None
        } else if keyed.is_none() && !self.is_open() {
            self.tree.begin_again(place);
            Some(ROOT)
        } else {
            keyed.or_else(|| self.add("", "", place))
        };
        let Some(node) = node else {
            self.skipped_depth += 1;
            return;
        };
        let is_streamed_list = is_list
            && self.stack.len() <= 2
            && self.stack.iter().all(|open| !open.is_streamed_list)
            && (node == ROOT || STREAMED_LISTS.contains(&self.tree.node(node).key()));
        self.stack.push(Open {
            node,
            is_streamed_list,
        });
    }

    fn close(&mut self, sink: &mut impl ObjectSink) {
        self.awaiting_value = None;
        if self.skipped_depth > 0 {
            self.skipped_depth -= 1;
            return;
        }
        let Some(closed) = self.stack.pop() else {
            return;
        };
        match self.stack.last() {
            Some(list) if list.is_streamed_list => {
                sink(self.tree.node(closed.node), self.tree.list_kind());
                self.tree.drop_children(list.node);
            }
            None if !self.is_fragment && !closed.is_streamed_list => {
                sink(self.tree.node(ROOT), None)
            }
            _ => {}
        }
    }

    /// Hands over whatever is still open, as if it had been closed on `line`.
    pub fn finish(&mut self, line: u32, sink: &mut impl ObjectSink) {
        if !self.stack.is_empty() && !self.is_fragment {
            self.flag(Flaw::CutOff, line);
        }
        self.skipped_depth = 0;
        while !self.stack.is_empty() {
            self.close(sink);
        }
        if std::mem::take(&mut self.is_fragment) {
            sink(self.tree.node(ROOT), None);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::tree::Node;

    fn objects(text: &str) -> (Vec<String>, Vec<(Flaw, u32)>) {
        let mut found = Vec::new();
        let mut sink = |node: Node, kind: Option<&str>| {
            found.push(format!("{}{}", kind.unwrap_or(""), node.to_json()))
        };
        let mut reader = JsonReader::new(1);
        for (line, number) in text.lines().zip(1..) {
            reader.feed(line, number, false, &mut sink);
        }
        reader.finish(9, &mut sink);
        (found, reader.flaws)
    }

    #[test]
    fn hands_over_a_list_item_by_item() {
        let (found, flaws) = objects(r#"{"kind":"PodList","items":[{"a":1},{"b":[2,"x\n"]}]}"#);
        assert_eq!(
            found,
            [
                r#"Pod{"a":"1"}"#,
                r#"Pod{"b":["2","x\n"]}"#,
                r#"{"kind":"PodList","items":""}"#
            ]
        );
        assert_eq!(flaws, []);
    }

    #[test]
    fn keeps_what_came_before_a_cut() {
        let (found, flaws) = objects("{\"a\": {\n\"b\": 1,\n\"c");
        assert_eq!(found, [r#"{"a":{"b":"1","":"c"}}"#]);
        assert_eq!(flaws, [(Flaw::Broken, 3), (Flaw::CutOff, 9)]);
    }

    #[test]
    fn a_member_of_a_long_line_is_cited_with_its_value() {
        let (line, mut cited) = (
            format!(r#"{{"pad":"{}","holder": "cp-1"}}"#, "x".repeat(300)),
            Place::default(),
        );
        JsonReader::new(1).feed(&line, 1, false, &mut |node: Node, _: Option<&str>| {
            cited = node.get("holder").unwrap().place()
        });
        assert_eq!(
            &line[cited.column as usize - 1..][..cited.length as usize],
            r#""holder": "cp-1""#
        );
    }

    #[test]
    fn reads_flow_style() {
        let (found, flaws) =
            objects("{\n  a: [{\n    b: \"\\\n     x\\n\\\n     y\\\n    \",\n  }],\n  c: 1,\n}");
        assert_eq!(found, [r#"{"a":[{"b":"x\ny"}],"c":"1"}"#]);
        assert_eq!(flaws, []);
    }

    #[test]
    fn reads_a_fragment() {
        assert_eq!(
            objects("\"status\": {\"a\": 1},\n\"b\": 2\n}\n}").0,
            [r#"{"status":{"a":"1"},"b":"2"}"#]
        );
    }

    #[test]
    fn leaves_out_what_nests_too_deep() {
        let (found, flaws) = objects(&format!(
            "{{\"deep\":{}{},\"b\":1}}",
            "[".repeat(100_000),
            "]".repeat(100_000)
        ));
        assert!(found[0].ends_with(r#""b":"1"}"#));
        assert_eq!(flaws, [(Flaw::TooDeep, 1)]);
    }
}
