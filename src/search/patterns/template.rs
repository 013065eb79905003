//! The template of one line, and the filter that goes by it.

use std::hash::{DefaultHasher, Hasher};

use memchr::memmem;
use serde::{Deserialize, Serialize};

use crate::read::command;
use crate::read::line::{Head, with_head};
use crate::scan::{AlikeMessages, MaskedMessage};
use crate::source::decode;

/// More of a message than this cannot change its template.
const LONGEST_MESSAGE: usize = 2048;

/// Stands for a level and a masked message.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct TemplateId(u64);

/// Reads one line after another into the same buffers.
#[derive(Default)]
pub(in crate::search) struct TemplateReader {
    message: Vec<u8>,
    masked: MaskedMessage,
}

impl TemplateReader {
    /// A line with no header has a template only in a log. Elsewhere it is YAML, a table or prose.
    pub fn read(&mut self, line: &[u8], is_in_log: bool) -> Option<TemplateId> {
        match with_head(line, |head| self.read_head(head)) {
            None if is_in_log && !is_command(line) => {
                Some(self.read_head(&Head::bare(line.trim_ascii())))
            }
            id => id,
        }
    }

    fn read_head(&mut self, head: &Head) -> TemplateId {
        let (message, error) = head.gist();
        self.message.clear();
        self.message
            .extend(&message[..message.len().min(LONGEST_MESSAGE)]);
        if !error.is_empty() {
            self.message.extend(b": ");
            self.message
                .extend(&error[..error.len().min(LONGEST_MESSAGE)]);
        }
        self.masked.fill(&self.message);
        let mut hasher = DefaultHasher::new();
        hasher.write(&self.masked.text);
        hasher.write_u8(head.level as u8);
        TemplateId(hasher.finish())
    }

    /// The message that was read last.
    pub(super) fn message(&self) -> AlikeMessages {
        AlikeMessages::of_masked(&self.masked, &self.message)
    }

    /// Takes the message that was read last into others of its template.
    pub(super) fn add_to(&self, others: &mut AlikeMessages) {
        others.add(&self.masked, &self.message);
    }
}

/// A pasted log often has its command above it.
fn is_command(line: &[u8]) -> bool {
    memmem::find(line, b" logs ").is_some() && command::read(&decode(line)).is_some()
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PatternFilter {
    /// Both are sorted. With nothing in `only`, all that is not hidden passes.
    only: Vec<TemplateId>,
    hidden: Vec<TemplateId>,
}

impl PatternFilter {
    pub fn new(mut only: Vec<TemplateId>, mut hidden: Vec<TemplateId>) -> Self {
        only.sort_unstable();
        hidden.sort_unstable();
        Self { only, hidden }
    }

    pub(in crate::search) fn passes(&self, template: Option<TemplateId>) -> bool {
        let is_in = |ids: &[TemplateId]| template.is_some_and(|id| ids.binary_search(&id).is_ok());
        (self.only.is_empty() || is_in(&self.only)) && !is_in(&self.hidden)
    }
}
