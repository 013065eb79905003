//! Text as a person would see it, without colour codes or escapes, and the way back to the text as it was written.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::redact::edit::Edit;
use crate::redact::pattern;

/// The escape character may itself be escaped, as in a JSON log or in the journal.
static COLOUR: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?:\x1b|\\+(?:u001[bB]|x1[bB]|033|e)|#033|\^\[)\[[0-9;]*[mK]"));

/// A quote, or the `:` or `=` after a key.
static ENCODED_SIGN: LazyLock<Regex> = LazyLock::new(|| pattern("%3[ADad]|&quot;|&#3[49];"));
static ENCODED: LazyLock<Regex> =
    LazyLock::new(|| pattern("%[2-7][[:xdigit:]]|&(?:amp|quot|apos|#3[49]);"));

pub(super) struct Decoded {
    pub text: String,
    /// Where `text` starts in the written text.
    start: usize,
    /// Each code or escape: what it became in `text`, and where it ends in the written text.
    swaps: Vec<(Range<usize>, usize)>,
}

impl Decoded {
    fn starting_at(start: usize) -> Self {
        Self {
            text: String::new(),
            start,
            swaps: Vec::new(),
        }
    }

    /// `None` if `text` has no colours.
    pub fn without_colours(text: &str) -> Option<Self> {
        let mut decoded = Self::starting_at(0);
        let mut copied = 0;
        for code in COLOUR.find_iter(text) {
            decoded.text += &text[copied..code.start()];
            decoded.swap(None, code.end());
            copied = code.end();
        }
        if copied == 0 {
            return None;
        }
        decoded.text += &text[copied..];
        Some(decoded)
    }

    /// Each line with a URL's parameter in it that is itself a URL or a document, or with HTML's entities for quotes.
    pub fn encoded_lines_in(text: &str) -> impl Iterator<Item = Self> {
        let mut done = 0;
        std::iter::from_fn(move || {
            let sign = ENCODED_SIGN.find_at(text, done)?;
            let start = text[..sign.start()].rfind('\n').map_or(0, |end| end + 1);
            done = text[start..]
                .find('\n')
                .map_or(text.len(), |end| start + end);
            Some(Self::unencoded(text, start..done))
        })
    }

    fn unencoded(text: &str, line: Range<usize>) -> Self {
        let mut decoded = Self::starting_at(line.start);
        let mut copied = line.start;
        for code in ENCODED.find_iter(&text[line.clone()]) {
            decoded.text += &text[copied..line.start + code.start()];
            copied = line.start + code.end();
            let meaning = match code.as_str() {
                "&amp;" => Some('&'),
                "&quot;" | "&#34;" => Some('"'),
                "&apos;" | "&#39;" => Some('\''),
                percent => u8::from_str_radix(&percent[1..], 16).ok().map(char::from),
            };
            decoded.swap(meaning, copied);
        }
        decoded.text += &text[copied..line.end];
        decoded
    }

    /// The inside of each string of JSON, YAML or Go that has escaped lines.
    pub fn strings_in(text: &str) -> impl Iterator<Item = Self> {
        let strings = strings_with_escapes(text).into_iter();
        strings.map(|inside| Self::unescaped(text, inside))
    }

    fn unescaped(text: &str, inside: Range<usize>) -> Self {
        let mut decoded = Self::starting_at(inside.start);
        let mut rest = &text[inside.clone()];
        while let Some((plain, escape)) = rest.split_once('\\') {
            decoded.text += plain;
            let (meaning, length) = read_escape(escape);
            rest = &escape[length..];
            decoded.swap(meaning, inside.end - rest.len());
        }
        decoded.text += rest;
        decoded
    }

    fn swap(&mut self, meaning: Option<char>, written_end: usize) {
        let start = self.text.len();
        self.text.extend(meaning);
        self.swaps.push((start..self.text.len(), written_end));
    }

    /// Moves edits of [`Self::text`] to the written text. Colour codes at either end of one stay.
    pub fn restore(&self, mut edits: Vec<Edit>) -> Vec<Edit> {
        let written = |at: usize, swaps_before: usize| match self.swaps[..swaps_before].last() {
            Some((swap, written_end)) => written_end + at - swap.end,
            None => self.start + at,
        };
        for Edit { range, .. } in &mut edits {
            let before_start = self.swaps.partition_point(|(it, _)| it.end <= range.start);
            let before_end = self.swaps.partition_point(|(it, _)| it.start < range.end);
            *range = written(range.start, before_start)..written(range.end, before_end);
        }
        edits
    }
}

/// What the text after a backslash means, and how many of its bytes say so.
fn read_escape(escape: &str) -> (Option<char>, usize) {
    match escape.bytes().next() {
        Some(b'n') => (Some('\n'), 1),
        Some(b'r') => (Some('\r'), 1),
        Some(b't') => (Some('\t'), 1),
        Some(byte @ (b'"' | b'\\' | b'/' | b' ')) => (Some(byte.into()), 1),
        Some(b'u') => {
            let number = escape.get(1..5).map(|hex| u32::from_str_radix(hex, 16));
            match number.and_then(Result::ok).and_then(char::from_u32) {
                Some(meaning) => (Some(meaning), 5),
                None => (Some('\\'), 0),
            }
        }
        Some(_) => (Some('\\'), 0),
        // YAML goes on with the string in the next line.
        None => (None, 0),
    }
}

/// The insides of the strings that hold escaped lines or markup, as a file in a ConfigMap's JSON does.
fn strings_with_escapes(text: &str) -> Vec<Range<usize>> {
    let bytes = text.as_bytes();
    let mut strings = Vec::new();
    if memchr::memchr(b'\\', bytes).is_none() {
        return strings;
    }
    let (mut start, mut escaped, mut has_escapes) = (0, None, false);
    for at in memchr::memchr3_iter(b'\\', b'"', b'\n', bytes) {
        if bytes[at] != b'\n' && escaped == Some(at) {
            continue;
        }
        if bytes[at] == b'\\' {
            escaped = Some(at + 1);
            has_escapes |= matches!(bytes.get(at + 1), Some(b'n' | b't' | b'u'));
            continue;
        }
        if has_escapes {
            strings.push(start..at);
        }
        (start, has_escapes) = (at + 1, false);
    }
    if has_escapes {
        strings.push(start..text.len());
    }
    strings
}
