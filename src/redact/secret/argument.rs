//! Steps from one argument of a command to the next: in a shell, in a list of YAML, JSON or Go, or in `describe`.

use std::ops::Range;

use super::value;

/// Blank lines and comments that may stand between two arguments.
const MOST_SKIPPED_LINES: usize = 4;

#[derive(Clone)]
pub(super) struct Argument {
    /// Without its quotes.
    pub range: Range<usize>,
    /// After its closing quote.
    end: usize,
    /// Where its line's first argument stands, if the line has nothing else.
    column: Option<usize>,
}

impl Argument {
    /// The argument that is just `word`, such as a flag.
    pub fn of(text: &str, word: Range<usize>) -> Self {
        let opened = text[..word.start].trim_end_matches(['"', '\'', '\\']);
        let end = if opened.len() < word.start {
            after_quote(text, word.end)
        } else {
            word.end
        };
        let margin = opened.trim_end_matches(value::MARGIN);
        let margin = margin.strip_suffix('-').unwrap_or(margin);
        let before = margin.trim_end_matches(value::MARGIN);
        let is_first = before.is_empty() || before.ends_with('\n');
        Self {
            range: word,
            end,
            column: is_first.then_some(opened.len() - before.len()),
        }
    }

    /// The quoted string or the word that begins at `start`.
    pub fn at(text: &str, start: usize) -> Option<Self> {
        Self::ending_with(text, start, " \t\"'\\")
    }

    /// The first item of the list that follows a key's colon, between brackets or on the lines below.
    pub fn first_item(text: &str, after_colon: usize) -> Option<Self> {
        let rest = text[after_colon..].trim_start_matches(' ');
        let inside = rest.strip_prefix('[').map(|it| it.trim_start_matches(' '));
        let start = text.len() - inside.unwrap_or(rest).len();
        if ends_line(&text[start..]) {
            return Self::below(text, start, None, inside.is_some());
        }
        inside?;
        Self::ending_with(text, start, " \t\"'\\,")
    }

    /// `None` where the command or the list ends.
    pub fn next(&self, text: &str) -> Option<Self> {
        let rest = text[self.end..].trim_start_matches([' ', '\t']);
        let has_comma = rest.starts_with(',');
        let rest = rest[usize::from(has_comma)..].trim_start_matches([' ', '\t']);
        let start = text.len() - rest.len();
        if has_comma && ends_line(rest) || rest.strip_prefix('\\').is_some_and(ends_line) {
            return Self::below(text, start, None, true);
        }
        if ends_line(rest) {
            return Self::below(text, start, Some(self.column?), false);
        }
        if start == self.end {
            return None;
        }
        let next = if has_comma {
            Self::ending_with(text, start, " \t\"'\\,")?
        } else {
            Self::at(text, start)?
        };
        let is_operator = matches!(&text[next.range.clone()], "|" | "||" | "&&" | "&");
        (!is_operator).then_some(Self {
            column: self.column,
            ..next
        })
    }

    /// This argument and those after it.
    pub fn and_following(self, text: &str) -> impl Iterator<Item = Self> {
        /// Few commands have more, and prose that names a program goes on for ever.
        const MOST_ARGUMENTS: usize = 60;
        std::iter::successors(Some(self), |last| last.next(text)).take(MOST_ARGUMENTS)
    }

    fn ending_with(text: &str, start: usize, stops: &str) -> Option<Self> {
        if let Some(inside) = value::quoted(text, start) {
            return Some(Self {
                end: after_quote(text, inside.end),
                range: inside,
                column: None,
            });
        }
        let word = text[value::until(text, start, stops)].trim_end_matches(value::CLOSERS);
        let end = start + word.len();
        (start < end).then_some(Self {
            range: start..end,
            end,
            column: None,
        })
    }

    /// The argument on the line after `at`. Unless that line `has_several`, all of it is one argument.
    fn below(text: &str, at: usize, column: Option<usize>, has_several: bool) -> Option<Self> {
        let mut lines = value::lines_after(text, at).take(MOST_SKIPPED_LINES + 1);
        let (offset, line) = lines.find(|(_, line)| !value::is_blank_or_comment(line))?;
        let item = line.trim_start_matches(value::MARGIN);
        let item = item.strip_prefix("- ").unwrap_or(item);
        let own_column = line.len() - item.len();
        let is_key = item.split(' ').next().is_some_and(|it| it.ends_with(':'));
        if is_key || column.is_some_and(|column| column != own_column) {
            return None;
        }
        let start = offset + own_column;
        let argument = if has_several || item.starts_with('-') {
            Self::at(text, start)?
        } else {
            Self::ending_with(text, start, "")?
        };
        Some(Self {
            column: Some(own_column),
            ..argument
        })
    }
}

fn ends_line(rest: &str) -> bool {
    rest.starts_with(['\r', '\n']) || rest.starts_with("# ")
}

/// The end of the quote at `at`, which may be escaped. `at` itself if there is none.
fn after_quote(text: &str, at: usize) -> usize {
    let rest = text[at..].trim_start_matches('\\');
    rest.strip_prefix(['"', '\''])
        .map_or(at, |after| text.len() - after.len())
}
