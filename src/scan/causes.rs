//! Looks up the known causes of log lines, and remembers the answer for each shape of message.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::shape::Shapes;
use crate::knowledge::{CauseId, Knowledge};
use crate::model::limits;
use crate::redact;

/// Past this many bytes of shapes, they hardly repeat, and the memory starts anew.
const MOST_REMEMBERED_BYTES: usize = 4 << 20;

pub(super) struct CauseFinder {
    knowledge: Knowledge,
    shapes: Arc<Shapes>,
    by_shape: FxHashMap<Vec<u8>, Option<CauseId>>,
    remembered_bytes: usize,
    /// The shape being looked up. Reused, so that a known one allocates nothing.
    shape: Vec<u8>,
}

impl CauseFinder {
    pub fn new(knowledge: &Knowledge, shapes: &Arc<Shapes>) -> Self {
        Self {
            knowledge: knowledge.clone(),
            shapes: Arc::clone(shapes),
            by_shape: FxHashMap::default(),
            remembered_bytes: 0,
            shape: Vec::new(),
        }
    }

    pub fn cause_of(&mut self, message: &str) -> Option<CauseId> {
        self.shape.clear();
        self.shapes.append(&mut self.shape, message.as_bytes());
        if let Some(&cause) = self.by_shape.get(&self.shape) {
            return cause;
        }
        if self.remembered_bytes > MOST_REMEMBERED_BYTES {
            self.by_shape.clear();
            self.remembered_bytes = 0;
        }
        let cause = self.knowledge.cause_of_line(message);
        self.remembered_bytes += self.shape.len();
        self.by_shape.insert(self.shape.clone(), cause);
        cause
    }

    /// The bytes of `message` that a cause matches.
    pub fn matched_part(&mut self, message: &str) -> Option<Range<usize>> {
        self.cause_of(message)?;
        Some(self.knowledge.find(message, None)?.range)
    }

    /// As much of a long message as an observation keeps, or more if less would not show the same cause.
    pub fn window<'a>(&self, message: &'a str) -> &'a str {
        if message.len() <= limits::MESSAGE_BYTES {
            return message;
        }
        let Some(found) = self.knowledge.find(message, None) else {
            return &message[..message.floor_char_boundary(limits::MESSAGE_BYTES)];
        };
        let mut length = limits::MESSAGE_BYTES.max(found.range.len());
        loop {
            let window = &message[around(message, &found.range, length)];
            if length >= message.len() || self.knowledge.cause_of_line(window) == Some(found.cause)
            {
                return window;
            }
            length *= 2;
        }
    }
}

/// About `length` bytes of `text` that hold `part`, from the start if that is near enough. It is cut between words.
fn around(text: &str, part: &Range<usize>, length: usize) -> Range<usize> {
    let mut start = 0;
    if part.end > length {
        let margin = (length - part.len()) / 2;
        start = text.ceil_char_boundary(part.start.saturating_sub(margin));
        start = redact::safe_cut(text, start).min(part.start);
        start += text[start..part.start]
            .find(' ')
            .map_or(0, |space| space + 1);
    }
    let mut end = text.floor_char_boundary(start + length).max(part.end);
    if end < text.len() {
        end = text[part.end..end]
            .rfind(' ')
            .map_or(end, |space| part.end + space);
    }
    start..end
}
