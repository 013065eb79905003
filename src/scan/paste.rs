//! Decides how much of a line to repair. Markdown and HTML are undone only where a person may have written them.
//!
//! In `Reason: **OOMKilled**` someone points at a value. In a log line, `**/*.yaml` and `&amp;` are the program's own.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::keywords::Keywords;
use super::quiet;
use crate::read::{line, repair};
use crate::source::decode;

/// Whose the backticks at a line's ends are.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Backticks {
    /// The program's, as in ``unexpected token ` ``.
    Text,
    /// A person's, who marked the line as code.
    Markup,
}

impl Backticks {
    /// Takes off what stands around a line.
    pub fn strip_margins(self, line: &str) -> &str {
        match self {
            Self::Text => repair::strip_frame(line),
            Self::Markup => repair::strip_margins(line),
        }
    }
}

pub(super) struct RepairedLine<'a> {
    /// Still with its margins, by which a terminal's edge is measured.
    pub text: Cow<'a, str>,
    pub backticks: Backticks,
}

impl<'a> RepairedLine<'a> {
    pub fn undamaged(text: &'a str) -> Self {
        Self {
            text: text.into(),
            backticks: Backticks::Text,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct PasteRepair {
    /// Whether someone opened a span of code that a later log line may close. It is never reset, because the
    /// parallel pass may leave the closing line out.
    has_opened_code: bool,
}

impl PasteRepair {
    /// `is_in_log` says that a line with no header would be a program's here.
    pub fn repair<'a>(
        &mut self,
        bytes: &'a [u8],
        is_in_log: bool,
        keywords: &Keywords,
    ) -> RepairedLine<'a> {
        let text = plain_text(bytes, keywords);
        if !repair::may_have_markup(&text) || repair::is_fence(repair::strip_frame(&text)) {
            return RepairedLine {
                text,
                backticks: Backticks::Text,
            };
        }
        let written = repair::strip_frame(&text);
        let has_header = is_log_line(written);
        let unmarked = if has_header {
            String::new()
        } else {
            repair::without_markup(&text)
        };
        let inside = repair::strip_margins(&unmarked);
        let has_marked_up_header = !has_header && inside != written && is_log_line(inside);
        let is_json = written.trim_start().starts_with('"');
        let is_programs = has_header || (is_in_log || is_json) && !has_marked_up_header;

        let has_odd_backticks = written.matches('`').count() % 2 == 1;
        if has_odd_backticks && (!is_programs || repair::opens_code(written)) {
            self.has_opened_code = true;
        }
        if !is_programs {
            return RepairedLine {
                text: unmarked.into(),
                backticks: Backticks::Markup,
            };
        }
        let backticks = if self.has_opened_code || written.ends_with("```") {
            Backticks::Markup
        } else {
            Backticks::Text
        };
        RepairedLine { text, backticks }
    }
}

fn is_log_line(text: &str) -> bool {
    line::head(text.trim_start().as_bytes()).is_some()
}

/// A line without colour codes and odd characters.
pub(super) fn plain_text<'a>(bytes: &'a [u8], keywords: &Keywords) -> Cow<'a, str> {
    let plain = repair::plain_characters(decode(bytes));
    // The parallel pass does not look for colour codes that are spelt out, as `^[[1m` is. A keyword that one of
    // them hides has to stay hidden, or it would be found only at a chunk's edge.
    if plain.len() == bytes.len() || !quiet::is_quiet(bytes, keywords) {
        return plain;
    }
    let reveals_more = !quiet::is_quiet(plain.as_bytes(), keywords)
        || keywords.greatest_in(plain.as_bytes()) > keywords.greatest_in(bytes);
    if reveals_more { decode(bytes) } else { plain }
}
