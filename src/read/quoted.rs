//! Double-quoted strings, in JSON's and Go's dialects.

use std::borrow::Cow;

use super::cursor::Cursor;
use super::simd;

/// The position of the quote that closes a string whose contents start at `text[0]`.
#[inline(always)]
pub(crate) fn closing_quote(text: &[u8]) -> Option<usize> {
    let mut at = 0;
    loop {
        at = simd::find(text, at, |bytes| bytes.are(b'"') | bytes.are(b'\\'));
        if *text.get(at)? == b'"' {
            return Some(at);
        }
        at += 2;
    }
}

/// Takes a quoted string and gives its contents, still escaped. One that was cut off runs to the end.
#[inline(always)]
pub(crate) fn take<'a>(at: &mut Cursor<'a>) -> Option<&'a [u8]> {
    at.expect(b"\"")?;
    let contents = at.take(closing_quote(at.rest).unwrap_or(usize::MAX));
    at.take(1);
    Some(contents)
}

pub(crate) fn unescape(text: &str) -> Cow<'_, str> {
    if simd::find(text.as_bytes(), 0, |bytes| bytes.are(b'\\')) == text.len() {
        return Cow::Borrowed(text);
    }
    let mut plain = String::with_capacity(text.len());
    let mut rest = text;
    while let Some((before, escape)) = simd::split_around(rest, "\\") {
        plain.push_str(before);
        let (character, length) = match escape.chars().next() {
            Some('n') => ('\n', 1),
            Some('t') => ('\t', 1),
            Some('r') => ('\r', 1),
            Some('u') => utf16_escape(escape).unwrap_or(('\u{fffd}', 1)),
            Some('x') => hex(escape, 1..3).map_or(('x', 1), |code| (char::from(code as u8), 3)),
            Some(other) => (other, other.len_utf8()),
            None => ('\\', 0),
        };
        plain.push(character);
        rest = &escape[length..];
    }
    Cow::Owned(plain + rest)
}

fn hex(text: &str, range: std::ops::Range<usize>) -> Option<u16> {
    u16::from_str_radix(text.get(range)?, 16).ok()
}

fn utf16_escape(escape: &str) -> Option<(char, usize)> {
    let low = escape
        .get(5..7)
        .filter(|&next| next == "\\u")
        .and_then(|_| hex(escape, 7..11));
    let character = char::decode_utf16([hex(escape, 1..5)?].into_iter().chain(low))
        .next()?
        .ok()?;
    Some((character, if character.len_utf16() == 2 { 11 } else { 5 }))
}

/// Takes a bracketed value with all that nests in it. One that was cut off runs to the end.
pub(crate) fn take_bracketed<'a>(at: &mut Cursor<'a>) -> &'a [u8] {
    let (mut inner, mut depth) = (*at, 0_usize);
    loop {
        inner.take(simd::find(inner.rest, 0, |bytes| {
            bytes.are(b'"') | bytes.are(b'{') | bytes.are(b'}') | bytes.are(b'[') | bytes.are(b']')
        }));
        let Some(byte) = inner.peek() else { break };
        if take(&mut inner).is_some() {
            continue;
        }
        inner.take(1);
        match byte {
            b'{' | b'[' => depth += 1,
            b'}' | b']' if depth <= 1 => break,
            b'}' | b']' => depth -= 1,
            _ => {}
        }
    }
    at.take(at.rest.len() - inner.rest.len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unescapes_both_dialects() {
        assert_eq!(unescape(r#"a\"b\n\x41\u00e9\ud83d\ude00\"#), "a\"b\nAé😀\\");
    }

    #[test]
    fn an_escaped_quote_does_not_close() {
        assert_eq!(
            closing_quote(br#"0123456789\"ab\\" tail and more"#),
            Some(16)
        );
        assert_eq!(closing_quote(br#"cut off \"#), None);
    }
}
