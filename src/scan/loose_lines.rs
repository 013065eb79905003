//! Keeps the lines of a short paste that have no header and gave no fact. They may still hold the error that was asked about.

use serde::{Deserialize, Serialize};

use crate::model::limits;
use crate::read::cursor::trim;
use crate::read::{command, failure, line};

/// A longer source was not cut to the lines that matter.
pub(super) const LONGEST_PASTE: u32 = 300;

/// The same in bytes. It is about what an issue tracker takes in one report.
const LARGEST_PASTE: u64 = 64 << 10;

/// A title and a question.
const FEWEST_LINES_OF_PROSE: u32 = 2;

/// Where a loose line stands.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Surroundings {
    /// Among a person's words, perhaps.
    Text,
    Fence,
    /// In a log, whose reader has judged it already.
    Log,
    /// It is a message in YAML, JSON or a description.
    Field,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LooseLine {
    pub number: u32,
    pub text: String,
    pub surroundings: Surroundings,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct LooseLines {
    pub lines: Vec<LooseLine>,
    /// Whether a person wrote around the output. They then picked it to ask about it.
    pub is_question: bool,
}

impl LooseLines {
    pub(super) fn add(&mut self, number: u32, text: &str, mut surroundings: Surroundings) {
        // At the margin, `error: ` is a program's label and no key.
        let is_field = surroundings == Surroundings::Field
            || text.starts_with([' ', '\t', '"', '{'])
            || text.starts_with("message: ");
        let mut text = trim(text);
        text = &text[..text.floor_char_boundary(2 * limits::MESSAGE_BYTES)];
        let message = failure::message_in_field(text);
        if message.is_none() && surroundings == Surroundings::Field
            || surroundings == Surroundings::Log && line::head(text.as_bytes()).is_some()
            || command::read(text).is_some_and(|command| !command.is_in_prose)
        {
            return;
        }
        if is_field && let Some(message) = message {
            text = message;
            surroundings = Surroundings::Field;
        }
        if let Some(last) = self.lines.last_mut()
            && last.number + 1 == number
            && is_cut_in_a_string(&last.text)
        {
            last.text.extend([" ", text]);
            return;
        }
        self.lines.push(LooseLine {
            number,
            text: text.to_owned(),
            surroundings,
        });
    }

    /// A few lines of an audit log can hold more than anyone reads.
    pub(super) fn dropped_if_large(self, source_bytes: u64) -> Self {
        if source_bytes > LARGEST_PASTE {
            Self::default()
        } else {
            self
        }
    }

    pub(super) fn finish(mut self, source_lines: u32) -> Self {
        if source_lines > LONGEST_PASTE {
            return Self::default();
        }
        let in_text = self.lines.iter().filter(|line| {
            line.surroundings == Surroundings::Text && line.text.contains(char::is_alphabetic)
        });
        self.is_question = in_text.count() >= FEWEST_LINES_OF_PROSE as usize;
        self
    }
}

/// Mail and YAML wrap a long value of JSON over several lines.
fn is_cut_in_a_string(text: &str) -> bool {
    text.contains("\":\"") && text.matches('"').count() % 2 == 1
}
