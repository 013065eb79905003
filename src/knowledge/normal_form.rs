//! Takes out the differences that patterns ignore: case, the kind of quote mark, and the length of blanks.
//!
//! `User  \"Bob\"` and `user 'bob'` both become `user "bob"`. Patterns and messages are compared in this form.

use std::ops::Range;

/// Only this many bytes of a message are looked at. A kubelet's longest chains of errors have a few thousand.
pub(super) const LONGEST_MESSAGE: usize = 16 << 10;

const QUOTE_MARKS: [char; 7] = ['"', '\'', '`', '‘', '’', '“', '”'];

pub(super) fn normalise(text: &str) -> String {
    normalise_with(text, |_, _| {})
}

/// Whether only its case can change. Most of a message is runs of such bytes.
fn is_plain(byte: u8) -> bool {
    byte.is_ascii_graphic() && !matches!(byte, b'"' | b'\'' | b'`' | b'\\')
}

/// How many bytes at the start of `text` are plain, or a single space between two that are.
fn plain_length(text: &[u8]) -> usize {
    let mut length = 0;
    loop {
        match text[length..] {
            [byte, ..] if is_plain(byte) => length += 1,
            [b' ', next, ..] if length > 0 && is_plain(next) => length += 2,
            _ => return length,
        }
    }
}

/// After each step, tells `on_step` how long the normal form now is and at which byte of `text` the step began.
fn normalise_with(text: &str, mut on_step: impl FnMut(usize, usize)) -> String {
    let mut normal = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(character) = rest.chars().next() {
        let start = text.len() - rest.len();
        let plain_length = plain_length(rest.as_bytes());
        if plain_length > 0 {
            let first_new = normal.len();
            normal.push_str(&rest[..plain_length]);
            normal[first_new..].make_ascii_lowercase();
            for nth in 0..plain_length {
                on_step(first_new + nth + 1, start + nth);
            }
            rest = &rest[plain_length..];
            continue;
        }
        rest = &rest[character.len_utf8()..];
        if character.is_whitespace() {
            rest = rest.trim_start();
            normal.push(' ');
        } else if QUOTE_MARKS.contains(&character) {
            normal.push('"');
        } else if character == '\\'
            && !normal.ends_with('\\')
            && let Some(after_quote) = rest.trim_start_matches('\\').strip_prefix(QUOTE_MARKS)
        {
            rest = after_quote;
            normal.push('"');
        } else {
            normal.extend(character.to_lowercase());
        }
        on_step(normal.len(), start);
    }
    normal
}

/// A message as it was given, and in normal form.
pub(super) struct Message<'a> {
    pub original: &'a str,
    pub normal: String,
    /// Whether `original` is only the start of the message.
    pub is_cut: bool,
}

impl<'a> Message<'a> {
    pub fn new(whole: &'a str) -> Self {
        let original = &whole[..whole.floor_char_boundary(LONGEST_MESSAGE)];
        Self {
            original,
            normal: normalise(original),
            is_cut: original.len() < whole.len(),
        }
    }

    /// Few messages match, so this is worked out only for those that do.
    pub fn offsets(&self) -> Offsets {
        let mut offsets = Vec::with_capacity(self.normal.len() + 1);
        normalise_with(self.original, |length, start| offsets.resize(length, start));
        offsets.push(self.original.len());
        Offsets(offsets)
    }
}

/// For each byte of a message's normal form, where its character starts in the original.
pub(super) struct Offsets(Vec<usize>);

impl Offsets {
    pub fn in_original(&self, in_normal: Range<usize>) -> Range<usize> {
        self.0[in_normal.start]..self.0[in_normal.end]
    }
}
