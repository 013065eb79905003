//! Puts together log entries that were written as several lines: CRI's fragments and klog's multi-line values.

use super::streams::WriterKey;
use crate::model::{Place, limits};
use crate::read::cursor::as_text;
use crate::read::line::{Format, Head};

/// Ends a klog line whose last value follows on indented lines.
const VALUE_OPENER: &str = "=<";
/// Begins the line after such a value.
const VALUE_CLOSER: &str = " >";

#[derive(Clone, Copy, PartialEq)]
enum Parts {
    /// The runtime cut a long line, and tagged each piece but the last with `P`.
    Fragments,
    /// The lines of a klog value. They are rewritten as one quoted string.
    ValueLines,
}

/// What a line is to an unfinished entry.
pub(super) enum Fit {
    Part,
    LastPart,
    /// The entry was cut off, and the line is another's.
    NoPart,
}

/// An entry that is not whole yet.
pub(super) struct Assembly {
    /// The first line with its wrappers, and what has been added.
    pub text: String,
    pub place: Place,
    parts: Parts,
    writer: WriterKey,
    is_stderr: bool,
}

impl Assembly {
    /// `None` if the line is whole.
    pub fn begin(text: &str, head: &Head, place: Place) -> Option<Self> {
        let (parts, text) = if head.partial {
            (Parts::Fragments, text.trim_start().to_owned())
        } else if head.format == Format::Klog {
            let start = text.strip_suffix(VALUE_OPENER)?.trim_start();
            (Parts::ValueLines, format!("{start}=\""))
        } else {
            return None;
        };
        Some(Self {
            text,
            place,
            parts,
            writer: WriterKey::of(&head.writer),
            is_stderr: head.is_stderr,
        })
    }

    pub fn is_written_by(&self, writer: &WriterKey, is_stderr: bool) -> bool {
        self.writer == *writer && self.is_stderr == is_stderr
    }

    /// Adds the writer's next line, if it is a part.
    pub fn add(&mut self, head: &Head) -> Fit {
        let text = as_text(head.payload);
        match self.parts {
            Parts::Fragments => {
                self.push_within_limit(text);
                if head.partial {
                    Fit::Part
                } else {
                    Fit::LastPart
                }
            }
            Parts::ValueLines => self.add_value_line(text),
        }
    }

    fn add_value_line(&mut self, text: &str) -> Fit {
        if let Some(later_pairs) = text.strip_prefix(VALUE_CLOSER) {
            self.text.push('"');
            let Some(pairs) = later_pairs.strip_suffix(VALUE_OPENER) else {
                self.text.push_str(later_pairs);
                return Fit::LastPart;
            };
            self.text.extend([pairs, "=\""]);
            return Fit::Part;
        }
        if !text.is_empty() && !text.starts_with(['\t', ' ']) {
            return Fit::NoPart;
        }
        let escaped = text.trim_start().replace('\\', "\\\\").replace('"', "\\\"");
        self.push_within_limit(&(escaped + "\\n"));
        Fit::Part
    }

    fn push_within_limit(&mut self, text: &str) {
        if self.text.len() < limits::LINE_BYTES {
            self.text.push_str(text);
        }
    }
}
