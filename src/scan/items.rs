//! Spreads the items of a long list over the workers.
//!
//! A fold that is inside a list says so with an [`OpenList`]. Any worker can then take the whole items in a later chunk
//! through a fold of its own, which starts in that state and must end in it. The source's fold adopts what that one
//! observed, if it too is still in that state when it comes to them. If not, the items are read again as text.

use std::ops::Range;

use memchr::memmem;
use serde::{Deserialize, Serialize};

use super::documents::Syntax;
use super::object_lines::ObjectLines;
use super::paste::PasteRepair;
use crate::model::{Block, ObjectRef, Observation};

/// How jq and kubectl indent the items of a list. In kubectl's JSON no object opens as far left as jq's items.
const JSON_ITEM_STARTS: [&[u8]; 2] = [b"\n    {", b"\n        {"];
const YAML_ITEM_START: &[u8] = b"\n- ";

/// All that the next item of a list depends on, beside its own text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct OpenList {
    pub(super) syntax: Syntax,
    /// `Pod` in a `PodList` that states its kind first.
    pub(super) item_kind: Option<String>,
    /// What the command above asked for.
    pub(super) subject: ObjectRef,
    pub(super) paste: PasteRepair,
}

/// What some items hold. Their lines are numbered from 1, and their bytes from 0.
#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Items {
    /// The state that they were read in.
    pub(super) list: OpenList,
    pub(super) blocks: Vec<Block>,
    pub(super) contents: ItemContents,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct ItemContents {
    pub observations: Vec<Observation>,
    pub object_lines: ObjectLines,
    /// Whether any item was an object that the readers know.
    pub is_known: bool,
}

impl OpenList {
    /// The lines of `chunk` from the start of its first item to the start of its last, which may be cut off.
    pub fn whole_items_in(&self, chunk: &[u8]) -> Option<Range<usize>> {
        if self.syntax == Syntax::Yaml {
            return between_first_and_last(chunk, YAML_ITEM_START, |rest| {
                rest.first().is_some_and(u8::is_ascii_lowercase)
            });
        }
        let ends_line = |rest: &[u8]| matches!(rest, [b'\n', ..] | [b'\r', b'\n', ..]);
        JSON_ITEM_STARTS
            .iter()
            .find_map(|start| between_first_and_last(chunk, start, ends_line))
    }
}

/// `start` begins with the newline before an item, and counts where `fits` what follows it.
fn between_first_and_last(
    chunk: &[u8],
    start: &[u8],
    fits: impl Fn(&[u8]) -> bool,
) -> Option<Range<usize>> {
    let is_item = |at: &usize| fits(&chunk[at + start.len()..]);
    let first = memmem::find_iter(chunk, start).find(is_item)?;
    let last = memmem::rfind_iter(chunk, start).find(is_item)?;
    (first < last).then_some(first + 1..last + 1)
}
