//! Finds secrets: by their shape, by the name that they are given, and by their place in a command or a Secret.

mod argument;
mod assigned;
mod client;
mod data;
mod decoded;
mod named;
mod output;
mod owner;
mod repeated;
mod shape;
mod value;
mod vendor;
mod vocabulary;

use std::ops::Range;

use super::edit::{self, Edit, Reason};
use decoded::Decoded;
pub(super) use named::is_secret_by_name;

/// A plain word, so that it is a valid value in YAML, logfmt, a URL and a quoted string alike.
pub(super) const PLACEHOLDER: &str = "REDACTED";

/// A shorter word is a secret only by what stands around it. Most values in a manifest are such words.
const SHORTEST_LONE_SECRET: usize = 11;

/// Strings inside strings: a file, in a ConfigMap's annotation, in a JSON log.
const DEEPEST_STRING: usize = 3;

/// The secrets in `text`, in order.
pub(super) fn find(text: &str) -> Vec<Edit> {
    let is_in_word = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'.');
    if text.len() < SHORTEST_LONE_SECRET && text.bytes().all(is_in_word) {
        return Vec::new();
    }
    match Decoded::without_colours(text) {
        Some(plain) => plain.restore(find_in_plain(&plain.text)),
        None => find_in_plain(text),
    }
}

fn find_in_plain(text: &str) -> Vec<Edit> {
    let mut found = find_with_strings(text, DEEPEST_STRING);
    edit::settle(&mut found.edits);
    shape::find_wrapped_ends(&mut found);
    repeated::find(&mut found);
    edit::settle(&mut found.edits);
    found.edits
}

/// Also reads each escaped or encoded part as a text of its own, down to `depth` levels.
fn find_with_strings(text: &str, depth: usize) -> Found<'_> {
    let mut found = Found {
        text,
        edits: Vec::new(),
    };
    shape::find(&mut found);
    vendor::find(&mut found);
    named::find(&mut found);
    client::find(&mut found);
    data::find(&mut found);
    output::find(&mut found);
    if depth > 0 {
        for string in Decoded::strings_in(text).chain(Decoded::encoded_lines_in(text)) {
            let edits = find_with_strings(&string.text, depth - 1).edits;
            found.edits.extend(string.restore(edits));
        }
    }
    found
}

struct Found<'a> {
    text: &'a str,
    edits: Vec<Edit>,
}

impl Found<'_> {
    /// Hides a part of one line.
    fn hide(&mut self, range: Range<usize>) {
        self.replace(range, PLACEHOLDER);
    }

    /// Returns where the value ends.
    fn hide_unless_harmless(&mut self, value: Range<usize>) -> usize {
        if !value::is_harmless(&self.text[value.clone()]) {
            self.hide(value.clone());
        }
        value.end
    }

    fn replace(&mut self, range: Range<usize>, with: &'static str) {
        if self
            .text
            .get(range.clone())
            .is_some_and(|secret| !secret.is_empty() && secret != with)
        {
            self.edits.push(Edit {
                range,
                with: with.into(),
                reason: Reason::Secret,
            });
        }
    }
}

#[cfg(test)]
mod tests;
