//! Places the keys of YAML that has lost its indentation, by what the schema allows.

use super::{Frame, YamlLine, YamlReader, schema};
use crate::model::limits;
use crate::read::tree::{Node, ROOT};

impl YamlReader {
    /// How many frames stay open above the line.
    pub(super) fn depth_by_schema(&self, parsed: &YamlLine) -> usize {
        let Some(top) = self.stack.last() else {
            return 0;
        };
        if top.children == 0 && !top.is_item {
            return self.stack.len();
        }
        let key = parsed.key.unwrap_or_default();
        if self.is_log_entry() && schema::LOG_ENTRY_KEYS.contains(&key) {
            return 0;
        }
        if parsed.has_dash {
            return self.depth_of_list(key);
        }
        let mappings = self.mappings_that_admit(key, parsed.value.is_empty());
        // kubectl sorts keys, which settles a key that several open mappings could have.
        for &(depth, mapping) in &mappings {
            if mapping.last_child().is_none_or(|last| last.key() < key) {
                return depth;
            }
        }
        // A mapping that the schema does not know, such as a pod's labels, can have any key.
        if let Some(&(depth, _)) = mappings.first()
            && !top.shape.is_empty()
        {
            return depth;
        }
        let is_next_object = key == "apiVersion" && self.stack[0].shape == "status";
        if is_next_object {
            0
        } else {
            self.stack.len().min(limits::DOCUMENT_DEPTH - 2)
        }
    }

    /// The depth of the list whose items begin with `first_key`, or else of the innermost list.
    fn depth_of_list(&self, first_key: &str) -> usize {
        let is_its_list =
            |frame: &Frame| !frame.is_item && schema::starts_item(frame.shape, first_key);
        let position = self
            .stack
            .iter()
            .rposition(is_its_list)
            .or_else(|| self.stack.iter().rposition(|frame| !frame.is_item));
        position.map_or(0, |position| position + 1)
    }

    /// The open mappings that may have `key` and do not yet, each with its depth. The innermost comes first.
    fn mappings_that_admit(&self, key: &str, opens_block: bool) -> Vec<(usize, Node<'_>)> {
        /// No mapping that the schema knows has more.
        const MOST_KEYS: usize = 64;
        let mut mappings = Vec::new();
        let mut consider = |depth, id, shape| {
            let node = self.tree.node(id);
            if schema::admits(shape, key, opens_block)
                && node
                    .children()
                    .take(MOST_KEYS)
                    .all(|child| child.key() != key)
            {
                mappings.push((depth, node));
            }
        };
        for (position, frame) in self.stack.iter().enumerate().rev() {
            if frame.is_item == schema::is_list(frame.shape) {
                consider(position + 1, frame.node, frame.shape);
            }
        }
        consider(0, ROOT, schema::OBJECT);
        mappings
    }
}
