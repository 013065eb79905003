//! Begins and ends in the middle of a list's `items`, so that several readers can share one list.

use super::{Frame, Scalar, YamlReader};
use crate::read::tree::{ObjectSink, Tree};

impl YamlReader {
    /// One that has read a list up to its next item.
    pub fn inside_list(item_kind: Option<&str>) -> Self {
        let (tree, node) = Tree::of_list(item_kind);
        let items = Frame {
            node,
            indent: 0,
            is_item: false,
            shape: "items",
            children: 0,
        };
        Self {
            tree,
            stack: vec![items],
            ..Self::new(0)
        }
    }

    /// The document so far, if it is a list as kubectl indents one and its `items` are open.
    pub fn open_list(&self) -> Option<&Tree> {
        let list = self.stack.first()?;
        let is_items = list.shape == "items" && list.indent == 0 && !list.is_item;
        (is_items && !self.is_flat && !self.is_log_entry()).then_some(&self.tree)
    }

    /// The next line has a dash at the margin. Hands over the item above it, unless the line may be a part of that.
    pub fn end_item(&mut self, sink: &mut impl ObjectSink) -> bool {
        let is_in_quotes = matches!(self.scalar, Some((Scalar::Quoted(_), _)));
        if self.open_list().is_none() || is_in_quotes || self.tree.is_full() {
            return false;
        }
        self.scalar = None;
        self.close_to(1, sink);
        true
    }
}
