//! Text that knows its secrets, and still does once it is cut from the lines that gave them away.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::edit::Edit;
use super::{pattern, secret};

/// A capture such as `<port#>` or a name such as `{port}`, less any closing mark that was taken for punctuation.
static PLACEHOLDER: LazyLock<Regex> = LazyLock::new(|| pattern(r"^(?:<\w+[#*]?>?|\{\w+\}?)$"));

#[derive(Clone, Debug, Default)]
pub(crate) struct Passage {
    text: String,
    pub(super) secrets: Vec<Edit>,
}

impl Passage {
    pub fn new(text: String) -> Self {
        Self {
            secrets: secret::find(&text),
            text,
        }
    }

    /// Some bytes of `text`, with the secrets that the text around them shows.
    pub fn part_of(text: &str, bytes: Range<usize>) -> Self {
        /// Further from a secret than this, little gives it away. The text may be a whole document on one line.
        const MARGIN: usize = 8 << 10;
        let start = text.floor_char_boundary(bytes.start.saturating_sub(MARGIN));
        let end = text.ceil_char_boundary(bytes.end + MARGIN);
        let around = Self::new(text[start..end].to_owned());
        let mut part = Self::default();
        part.extend(&around, bytes.start - start..bytes.end - start);
        part
    }

    /// A text from a knowledge file. In `token=<id>` the value is a placeholder, and no secret.
    pub fn of_template(text: &str) -> Self {
        // In a log it follows a stamp. At the start of a line, `token: not found` would be taken for YAML.
        const BEFORE: &str = "log ";
        let mut line = Self::new(format!("{BEFORE}{text}"));
        line.secrets
            .retain(|secret| !PLACEHOLDER.is_match(&line.text[secret.range.clone()]));
        let mut passage = Self::default();
        passage.extend(&line, BEFORE.len()..line.text.len());
        passage
    }

    /// The text as it was given, secrets and all.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Appends some bytes of `other`.
    pub fn extend(&mut self, other: &Self, bytes: Range<usize>) {
        let moved = |at: usize| at.clamp(bytes.start, bytes.end) - bytes.start + self.text.len();
        let first = other
            .secrets
            .partition_point(|edit| edit.range.end <= bytes.start);
        let inside = other.secrets[first..]
            .iter()
            .take_while(|edit| edit.range.start < bytes.end);
        self.secrets.extend(inside.map(|edit| Edit {
            range: moved(edit.range.start)..moved(edit.range.end),
            ..edit.clone()
        }));
        self.text.push_str(&other.text[bytes]);
    }

    /// At most `count` characters, after the first `skipped`.
    pub fn chars(&self, skipped: usize, count: usize) -> Self {
        let offset = |chars| {
            self.text
                .char_indices()
                .nth(chars)
                .map_or(self.text.len(), |(offset, _)| offset)
        };
        let mut part = Self::default();
        part.extend(self, offset(skipped)..offset(skipped.saturating_add(count)));
        part
    }
}
