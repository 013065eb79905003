//! Replacements, and text that remembers where they were made.

use std::borrow::Cow;
use std::ops::Range;

use serde::{Deserialize, Serialize};

/// Why a piece of text was replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Reason {
    Secret,
    /// An address, or the name of a host, node, namespace or pod.
    Name,
    /// One of the user's own words.
    Word,
}

/// A replacement to make. Neither side holds a line break.
#[derive(Clone, Debug)]
pub(super) struct Edit {
    pub range: Range<usize>,
    pub with: Cow<'static, str>,
    pub reason: Reason,
}

/// Text after redaction.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Marked {
    pub text: String,
    /// Where the replacements stand in `text`, in order.
    pub marks: Vec<(Range<usize>, Reason)>,
}

impl Marked {
    /// Text in which nothing was replaced.
    pub fn plain(text: &str) -> Self {
        Self {
            text: text.to_owned(),
            marks: Vec::new(),
        }
    }

    pub fn append(&mut self, other: &Self) {
        let start = self.text.len();
        for (mark, reason) in &other.marks {
            self.marks
                .push((start + mark.start..start + mark.end, *reason));
        }
        self.text.push_str(&other.text);
    }

    /// Changes each replacement and each stretch between two, as escaping does, and moves the marks along.
    pub fn map_pieces(&self, change: impl Fn(&str) -> String) -> Self {
        let mut changed = Self::default();
        let mut copied = 0;
        for (mark, reason) in &self.marks {
            changed
                .text
                .push_str(&change(&self.text[copied..mark.start]));
            let start = changed.text.len();
            changed.text.push_str(&change(&self.text[mark.clone()]));
            changed.marks.push((start..changed.text.len(), *reason));
            copied = mark.end;
        }
        changed.text.push_str(&change(&self.text[copied..]));
        changed
    }

    /// Each line, without its end, with the marks in it.
    pub fn lines(&self) -> impl Iterator<Item = Self> {
        let (mut start, mut marks) = (0, self.marks.iter().peekable());
        self.text.split_inclusive('\n').map(move |line| {
            let (from, text) = (start, line.trim_end_matches(['\r', '\n']).to_owned());
            start += line.len();
            let here = std::iter::from_fn(|| marks.next_if(|(mark, _)| mark.start < start));
            Self {
                text,
                marks: here
                    .map(|(mark, reason)| (mark.start - from..mark.end - from, *reason))
                    .collect(),
            }
        })
    }
}

/// The least space that kubectl leaves between two columns.
const COLUMN_GAP: usize = 3;

/// Sorts `edits` and drops each that overlaps an earlier or longer one, which grows to cover it.
pub(super) fn settle(edits: &mut Vec<Edit>) {
    edits.sort_by_key(|edit| (edit.range.start, usize::MAX - edit.range.end));
    edits.dedup_by(|next, kept| {
        let overlaps = next.range.start < kept.range.end;
        if overlaps {
            kept.range.end = kept.range.end.max(next.range.end);
        }
        overlaps
    });
}

/// Makes settled `edits`. The gap after a table cell takes up a change of width, so that columns stay put.
pub(super) fn apply(text: &str, edits: &[Edit]) -> Marked {
    let mut out = Marked {
        text: String::with_capacity(text.len()),
        marks: Vec::with_capacity(edits.len()),
    };
    let (mut copied, mut growth) = (0, 0);
    for edit in edits {
        copy_realigned(&text[copied..edit.range.start], &mut growth, &mut out.text);
        out.marks.push((
            out.text.len()..out.text.len() + edit.with.len(),
            edit.reason,
        ));
        out.text.push_str(&edit.with);
        growth +=
            edit.with.chars().count() as isize - text[edit.range.clone()].chars().count() as isize;
        copied = edit.range.end;
    }
    copy_realigned(&text[copied..], &mut growth, &mut out.text);
    out
}

fn copy_realigned(text: &str, growth: &mut isize, out: &mut String) {
    // After an escaped line end, spaces are indentation.
    let Some(cell_end) = text.find([' ', '\t', '\n', '\\']) else {
        return out.push_str(text);
    };
    let rest = text[cell_end..].trim_start_matches(' ');
    let gap = text.len() - cell_end - rest.len();
    let new_gap = if gap >= COLUMN_GAP {
        gap.saturating_add_signed(-*growth).max(2)
    } else {
        gap
    };
    out.push_str(&text[..cell_end]);
    out.extend(std::iter::repeat_n(' ', new_gap));
    out.push_str(rest);
    *growth = 0;
}
