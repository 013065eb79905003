//! Takes secrets and, on request, names out of text. No line is ever added or removed.

mod address;
mod domain;
mod edit;
mod mention;
mod names;
mod passage;
mod pseudonym;
mod random;
mod redactor;
mod secret;

use std::borrow::Cow;
use std::ops::Range;

use regex::{Captures, Regex};

pub(crate) use edit::{Marked, Reason};
pub(crate) use passage::Passage;
pub use redactor::Redaction;
pub(crate) use redactor::Redactor;

/// `text` with each secret replaced by `REDACTED`. Doing it twice changes nothing more.
///
/// Some secrets are known only by the lines around them, so give whole blocks and pick lines afterwards.
pub(crate) fn secrets(text: &str) -> Cow<'_, str> {
    match secret::find(text) {
        edits if edits.is_empty() => Cow::Borrowed(text),
        edits => Cow::Owned(edit::apply(text, &edits).text),
    }
}

/// As [`secrets`], and also tells where the bytes in `part` are afterwards.
pub(crate) fn secrets_around(text: &str, part: Range<usize>) -> (String, Range<usize>) {
    let edits = secret::find(text);
    let moved = |at: usize| {
        let before = &edits[..edits.partition_point(|edit| edit.range.start < at)];
        let end = before.last().map_or(at, |edit| edit.range.end.max(at));
        edit::apply(&text[..end], before).text.len()
    };
    let redacted = edit::apply(text, &edits).text;
    let [start, end] = [part.start, part.end].map(|at| redacted.floor_char_boundary(moved(at)));
    (redacted, start..end)
}

/// The first place from `at` on where `text` can be cut, so that no secret after the cut loses its key.
pub(crate) fn safe_cut(text: &str, at: usize) -> usize {
    /// A key, or a program with its flags, is seldom further from its secret.
    const REACH: usize = 200;
    let start = text.floor_char_boundary(at.saturating_sub(REACH));
    let around = &text[start..text.floor_char_boundary(at + 4 * REACH)];
    let secrets = secret::find(around);
    let mut near = secrets
        .iter()
        .filter(|it| start + it.range.start < at + REACH);
    near.next_back()
        .map_or(at, |last| at.max(start + last.range.end))
}

/// As [`secrets`] for a value that stands under `key` in a document, and may be a secret by that name alone.
pub(crate) fn secrets_in_member<'v>(key: &str, value: &'v str) -> Cow<'v, str> {
    // An annotation's key begins with a domain.
    let key = key.rsplit('/').next().unwrap_or(key);
    if secret::is_secret_by_name(key, value) {
        Cow::Borrowed(secret::PLACEHOLDER)
    } else {
        secrets(value)
    }
}

/// Whether `word` is in a list that has spaces between its words.
fn has_word(list: &str, word: &str) -> bool {
    list.split(' ').any(|entry| entry == word)
}

/// As `captures_iter`, which allocates room for the groups even where nothing matches, as in most texts.
fn all_captures<'t>(pattern: &Regex, text: &'t str) -> impl Iterator<Item = Captures<'t>> {
    let matches = pattern.is_match(text).then(|| pattern.captures_iter(text));
    matches.into_iter().flatten()
}

/// Compiles one of this module's own patterns, with `\b`, `\w`, `\d` and `\s` in their quick ASCII sense.
fn pattern(source: &str) -> Regex {
    let ascii = source
        .replace(r"\b", r"(?-u:\b)")
        .replace(r"\w", "[[:word:]]")
        .replace(r"\d", "[0-9]");
    Regex::new(&ascii.replace(r"\s", "[[:space:]]"))
        .expect("the patterns are constants that the tests compile")
}
