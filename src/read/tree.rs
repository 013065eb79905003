//! The document tree that JSON, YAML and `describe` are all read into.
//!
//! It is an arena, so a list of a million items is read in the space of one.

use std::ops::Range;

use super::simd::same;
use super::stamp;
use crate::model::{Place, Stamp, limits};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct NodeId(u32);

/// The root is nobody's child, so its ID also stands for "no node" in links.
pub(crate) const ROOT: NodeId = NodeId(0);

#[derive(Clone, Debug, Default)]
struct Slot {
    key: Range<u32>,
    text: Range<u32>,
    place: Place,
    first_child: NodeId,
    last_child: NodeId,
    next: NodeId,
    /// The [`key_bits`] of each child, so that most searches for a key that is not there end at once.
    child_keys: u64,
}

#[inline(always)]
fn key_bits(key: &[u8]) -> u64 {
    let byte = |at: usize| usize::from(*key.get(at).unwrap_or(&0));
    let (first, middle, last) = (
        byte(0),
        byte(key.len() / 2),
        byte(key.len().wrapping_sub(1)),
    );
    1 << ((key.len() * 7 + first + last * 3) % 64)
        | 1 << ((key.len() + middle * 5 + first * 11) % 64)
}

/// A node has a key (empty in a list), and text or children.
#[derive(Clone, Debug)]
pub(crate) struct Tree {
    slots: Vec<Slot>,
    strings: String,
}

/// Takes each object as it is completed, with the kind of the list that it is in.
pub(crate) trait ObjectSink: FnMut(Node<'_>, Option<&str>) {}
impl<F: FnMut(Node<'_>, Option<&str>)> ObjectSink for F {}

impl Tree {
    /// No object comes near this, and it keeps offsets within 32 bits.
    const MOST_BYTES: usize = 1 << 28;

    pub fn new(place: Place) -> Self {
        Self {
            slots: vec![Slot {
                place,
                ..Slot::default()
            }],
            strings: String::new(),
        }
    }

    /// As [`Self::new`], in the memory that it has.
    pub fn begin_again(&mut self, place: Place) {
        self.strings.clear();
        self.slots.clear();
        self.slots.push(Slot {
            place,
            ..Slot::default()
        });
    }

    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.slots.len() >= limits::OBJECT_VALUES || self.strings.len() >= Self::MOST_BYTES
    }

    #[inline]
    fn store(&mut self, text: &str) -> Range<u32> {
        let start = self.strings.len() as u32;
        self.strings.push_str(text);
        start..self.strings.len() as u32
    }

    #[inline]
    pub fn add(&mut self, parent: NodeId, key: &str, text: &str, place: Place) -> NodeId {
        let bit = key_bits(key.as_bytes());
        let (key, text) = (self.store(key), self.store(text));
        self.link(
            parent,
            Slot {
                key,
                text,
                place,
                ..Slot::default()
            },
            bit,
        )
    }

    /// As [`Self::add`] for a key and the text after it, both given as start and end in `source`. It copies once.
    #[inline(always)]
    pub fn add_member(
        &mut self,
        parent: NodeId,
        source: &str,
        key: [usize; 2],
        text: [usize; 2],
        place: Place,
    ) {
        /// A copy of a fixed length needs no call.
        const USUAL: usize = 64;
        let start = self.strings.len();
        match source.get(key[0]..key[0] + USUAL) {
            Some(usual) if text[1] - key[0] <= USUAL => self.strings.push_str(usual),
            _ => self.strings.push_str(&source[key[0]..text[1]]),
        }
        self.strings.truncate(start + text[1] - key[0]);
        let stored =
            |[from, to]: [usize; 2]| (start + from - key[0]) as u32..(start + to - key[0]) as u32;
        let slot = Slot {
            key: stored(key),
            text: stored(text),
            place,
            ..Slot::default()
        };
        self.link(parent, slot, key_bits(&source.as_bytes()[key[0]..key[1]]));
    }

    #[inline(always)]
    fn link(&mut self, parent: NodeId, slot: Slot, key_bits: u64) -> NodeId {
        let id = NodeId(self.slots.len() as u32);
        self.slots.push(slot);
        self.slots[parent.0 as usize].child_keys |= key_bits;
        match std::mem::replace(&mut self.slots[parent.0 as usize].last_child, id) {
            ROOT => self.slots[parent.0 as usize].first_child = id,
            previous => self.slots[previous.0 as usize].next = id,
        }
        id
    }

    /// The descendant at `path`, made if it is not there.
    pub fn ensure(&mut self, parent: NodeId, path: &[&str], place: Place) -> NodeId {
        path.iter()
            .fold(parent, |parent, key| match self.node(parent).get(key) {
                Some(child) => child.id,
                None => self.add(parent, key, "", place),
            })
    }

    /// Copies a node of another tree under a new key. Each value keeps its place.
    pub fn copy(&mut self, parent: NodeId, key: &str, other: Node) {
        let copy = self.add(parent, key, other.text(), other.place());
        for child in other.children() {
            self.copy(copy, child.key(), child);
        }
    }

    /// Copies what lies below a node of another tree.
    pub fn adopt_children(&mut self, parent: NodeId, other: Node, place: Place) {
        for child in other.children() {
            let copy = self.add(parent, child.key(), child.text(), place);
            self.adopt_children(copy, child, place);
        }
    }

    /// Adds to the text of the node that was added last.
    #[inline]
    pub fn extend_last(&mut self, text: &str) {
        let end = self.store(text).end;
        if let Some(last) = self.slots.last_mut() {
            last.text.end = end;
        }
    }

    /// Makes the last node's part of its line reach to the end of `part`.
    #[inline]
    pub fn extend_last_place(&mut self, part: Place) {
        if let Some(Slot { place, .. }) = self
            .slots
            .last_mut()
            .filter(|last| last.place.line == part.line)
            && place.length > 0
            && part.length > 0
        {
            place.length = part
                .column
                .saturating_add(part.length)
                .saturating_sub(place.column);
        }
    }

    /// Forgets all children of `list`, which must be the nodes that were added last.
    pub fn drop_children(&mut self, list: NodeId) {
        let slot = &mut self.slots[list.0 as usize];
        let first = std::mem::take(&mut slot.first_child);
        slot.last_child = ROOT;
        if first != ROOT {
            self.strings
                .truncate(self.slots[first.0 as usize].key.start as usize);
            self.slots.truncate(first.0 as usize);
        }
    }

    pub fn node(&self, id: NodeId) -> Node<'_> {
        Node { tree: self, id }
    }

    /// The start of a list whose items are of this kind, and the node that they go under.
    pub fn of_list(item_kind: Option<&str>) -> (Self, NodeId) {
        let place = Place::default();
        let mut tree = Self::new(place);
        if let Some(kind) = item_kind {
            tree.add(ROOT, "kind", &format!("{kind}List"), place);
        }
        let items = tree.add(ROOT, "items", "", place);
        (tree, items)
    }

    /// `Pod` for the items of a `PodList`.
    pub fn list_kind(&self) -> Option<&str> {
        self.node(ROOT)
            .text_at("kind")?
            .strip_suffix("List")
            .filter(|kind| !kind.is_empty())
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    tree: &'a Tree,
    id: NodeId,
}

impl<'a> Node<'a> {
    #[inline]
    fn slot(self) -> &'a Slot {
        &self.tree.slots[self.id.0 as usize]
    }

    #[inline]
    fn string(self, range: &Range<u32>) -> &'a str {
        &self.tree.strings[range.start as usize..range.end as usize]
    }

    pub fn key(self) -> &'a str {
        self.string(&self.slot().key)
    }

    pub fn text(self) -> &'a str {
        self.string(&self.slot().text)
    }

    pub fn place(self) -> Place {
        self.slot().place
    }

    pub fn has_children(self) -> bool {
        self.slot().first_child != ROOT
    }

    pub fn children(self) -> impl Iterator<Item = Node<'a>> {
        let link = move |id: NodeId| {
            (id != ROOT).then_some(Node {
                tree: self.tree,
                id,
            })
        };
        std::iter::successors(link(self.slot().first_child), move |child| {
            link(child.slot().next)
        })
    }

    pub fn last_child(self) -> Option<Node<'a>> {
        self.has_children()
            .then(|| self.tree.node(self.slot().last_child))
    }

    #[inline]
    pub fn get(self, key: &str) -> Option<Node<'a>> {
        let Tree { slots, strings } = self.tree;
        let (key, parent) = (key.as_bytes(), self.slot());
        let mut id = if key_bits(key) & !parent.child_keys != 0 {
            ROOT
        } else {
            parent.first_child
        };
        while id != ROOT {
            let Slot {
                key: Range { start, end },
                next,
                ..
            } = slots[id.0 as usize];
            if (end - start) as usize == key.len()
                && same(&strings.as_bytes()[start as usize..end as usize], key)
            {
                return Some(self.tree.node(id));
            }
            id = next;
        }
        None
    }

    /// The descendant at a dotted path.
    pub fn at(self, path: &str) -> Option<Node<'a>> {
        match path.bytes().position(|byte| byte == b'.') {
            // Exports and labels have dots inside their keys.
            Some(dot) => self
                .get(&path[..dot])
                .and_then(|child| child.at(&path[dot + 1..]))
                .or_else(|| self.get(path)),
            None => self.get(path),
        }
    }

    /// The text at a dotted path, unless it is empty or stands for nothing.
    pub fn text_at(self, path: &str) -> Option<&'a str> {
        Some(self.at(path)?.text())
            .filter(|text| !matches!(*text, "" | "null" | "<none>" | "<nil>" | "<unset>"))
    }

    /// The text at the first of `paths` that has any.
    pub fn first_text(self, paths: &[&str]) -> Option<&'a str> {
        paths.iter().find_map(|path| self.text_at(path))
    }

    pub fn number_at<T: std::str::FromStr>(self, path: &str) -> Option<T> {
        whole_number(self.text_at(path)?)
    }

    pub fn stamp_at(self, path: &str) -> Option<Stamp> {
        stamp::parse(self.text_at(path)?)
    }

    pub fn items_at(self, path: &str) -> impl Iterator<Item = Node<'a>> + use<'a> {
        self.at(path).into_iter().flat_map(Node::children)
    }

    /// The node as one line of JSON, in which every scalar is a string.
    #[cfg(test)]
    pub fn to_json(self) -> String {
        let mut json = String::new();
        self.write_json(&mut json);
        json
    }

    #[cfg(test)]
    fn write_json(self, json: &mut String) {
        use std::fmt::Write;

        let Some(first) = self.children().next() else {
            let _ = write!(json, "{}", serde_json::Value::from(self.text()));
            return;
        };
        let is_list = first.key().is_empty();
        json.push(if is_list { '[' } else { '{' });
        for child in self.children() {
            if child.id != first.id {
                json.push(',');
            }
            if !is_list {
                let _ = write!(json, "{}:", serde_json::Value::from(child.key()));
            }
            child.write_json(json);
        }
        json.push(if is_list { ']' } else { '}' });
    }
}

/// An export that went through a spreadsheet or a float writes `137.0`.
pub(crate) fn whole_number<T: std::str::FromStr>(text: &str) -> Option<T> {
    text.strip_suffix(".0").unwrap_or(text).parse().ok()
}

/// Why a part of a document was left out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Flaw {
    CutOff,
    Broken,
    TooDeep,
    TooLarge,
}
