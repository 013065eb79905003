//! Message patterns that read like the messages: `failed to renew lease <lock>: <error*>`.
//!
//! `<name>` takes part of one word and `<name*>` any text, each up to the first place where the next literal fits.
//! Case is ignored, a space stands for any run of blanks, and text may follow unless the pattern ends in `$`.

use crate::read::simd;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Captures<'a> {
    slots: [(&'static str, &'a str); 7],
    count: usize,
}

impl<'a> Captures<'a> {
    pub fn get(&self, name: &str) -> Option<&'a str> {
        self.slots[..self.count]
            .iter()
            .find(|(slot, _)| *slot == name)
            .map(|(_, text)| *text)
    }
}

/// How many bytes at the start of `text` spell `literal`.
#[inline]
fn literal_length(literal: &[u8], text: &[u8]) -> Option<usize> {
    let mut at = 0;
    for wanted in literal {
        if *wanted == b' ' {
            let blanks = text.len() - at - text[at..].trim_ascii_start().len();
            if blanks == 0 {
                return None;
            }
            at += blanks;
        } else if text.get(at)?.eq_ignore_ascii_case(wanted) {
            at += 1;
        } else {
            return None;
        }
    }
    Some(at)
}

/// Where `literal` first stands in `text`, no later than at `latest`, and its length there.
fn find_literal(literal: &[u8], text: &[u8], latest: usize) -> Option<(usize, usize)> {
    let (first, starts) = (*literal.first()?, &text[..text.len().min(latest + 1)]);
    let mut at = 0;
    while at < starts.len() {
        if first != b' ' {
            at = simd::find(starts, at, |bytes| {
                bytes.are(first.to_ascii_lowercase()) | bytes.are(first.to_ascii_uppercase())
            });
        }
        if at < starts.len()
            && let Some(length) = literal_length(literal, &text[at..])
        {
            return Some((at, length));
        }
        at += 1;
    }
    None
}

/// Whether `text` could match, by its first two bytes. That rules out nearly every pattern, and needs no call.
#[inline(always)]
pub(super) fn could_match(pattern: &str, text: &str) -> bool {
    match (pattern.as_bytes(), text.as_bytes()) {
        ([b'<', ..], _) => true,
        ([first, b'<' | b' ', ..], [seen, ..]) => first | 0x20 == seen | 0x20,
        ([first, second, ..], [seen, next, ..]) => {
            first | 0x20 == seen | 0x20 && second | 0x20 == next | 0x20
        }
        _ => false,
    }
}

/// For a pattern that begins with any text, its longest word. A search for that is much quicker than a match.
pub(super) const fn telling_word(pattern: &'static str) -> &'static [u8] {
    let mut rest = pattern.as_bytes();
    let mut longest: &[u8] = &[];
    let (mut is_in_capture, mut is_first_capture) = (false, true);
    if !matches!(rest, [b'<', ..]) {
        return longest;
    }
    while let [first, others @ ..] = rest {
        match first {
            b'<' => is_in_capture = true,
            b'*' if is_first_capture => is_first_capture = false,
            b'>' if is_first_capture => return &[],
            b'>' => is_in_capture = false,
            _ => {}
        }
        let mut length = 0;
        while !is_in_capture && length < rest.len() && rest[length].is_ascii_lowercase() {
            length += 1;
        }
        if length > longest.len() {
            longest = rest.split_at(length).0;
        }
        rest = others;
    }
    longest
}

/// The text before the first `mark` and the text after it.
#[inline(always)]
fn split_at_mark(text: &str, mark: u8) -> Option<(&str, &str)> {
    let at = simd::find(text.as_bytes(), 0, |bytes| bytes.are(mark));
    Some((text.get(..at)?, text.get(at + 1..)?))
}

pub(super) fn matches<'a>(pattern: &'static str, text: &'a str) -> Option<Captures<'a>> {
    let (pattern, must_end) = pattern
        .strip_suffix('$')
        .map_or((pattern, false), |pattern| (pattern, true));
    let (opening, mut parts) = split_at_mark(pattern, b'<').unwrap_or((pattern, ""));
    let mut rest = &text[literal_length(opening.as_bytes(), text.as_bytes())?..];
    let mut captures = Captures::default();
    while let Some((name, after)) = split_at_mark(parts, b'>') {
        let literal;
        (literal, parts) = split_at_mark(after, b'<').unwrap_or((after, ""));
        let (name, is_word) = name
            .strip_suffix('*')
            .map_or((name, true), |name| (name, false));
        let word_end = || {
            simd::find(rest.as_bytes(), 0, |bytes| {
                bytes.are(b' ') | bytes.are(b'\t') | bytes.are(b'\n')
            })
        };
        let longest = if is_word { word_end() } else { rest.len() };
        let (end, length) = match literal {
            "" => (longest, 0),
            _ => find_literal(literal.as_bytes(), rest.as_bytes(), longest)?,
        };
        if is_word && end == 0 {
            return None;
        }
        *captures.slots.get_mut(captures.count)? = (name, &rest[..end]);
        captures.count += 1;
        rest = &rest[end + length..];
    }
    if must_end && !rest.trim_matches(['.', '!', ' ']).is_empty() {
        return None;
    }
    Some(captures)
}

/// The longest stretch of a pattern that a line must hold as it is, whatever its format escapes.
pub(super) fn keyword(pattern: &'static str) -> &'static str {
    let literals = pattern
        .split('<')
        .map(|part| part.split_once('>').map_or(part, |(_, literal)| literal));
    literals
        .flat_map(|literal| literal.split(['"', '&', '>', '$']))
        .max_by_key(|piece| piece.len())
        .unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn captures_words_and_text() {
        let captures = matches(
            "failed to renew lease <lock>: <error*>",
            "Failed to renew lease  a/b: timed out: x",
        )
        .unwrap();
        assert_eq!(
            (captures.get("lock"), captures.get("error")),
            (Some("a/b"), Some("timed out: x"))
        );
    }

    #[test]
    fn a_word_holds_no_space_and_an_end_holds_no_more() {
        assert!(matches("<id> became leader$", "a became leader").is_some());
        assert!(matches("<id> became leader$", "a b became leader").is_none());
        assert!(matches("<id> became leader$", "a became leader at term 2").is_none());
    }

    #[test]
    fn only_a_pattern_that_begins_with_any_text_has_a_telling_word() {
        assert_eq!(
            telling_word("<anything*>: Lost the <leadership> lease"),
            b"lease"
        );
        assert_eq!(telling_word("<name> became <leader*>"), b"");
        assert_eq!(telling_word("became <leader*>"), b"");
    }
}
