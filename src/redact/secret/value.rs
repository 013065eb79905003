//! Where a value ends, in any of the syntaxes that logs and kubectl use.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::Found;
use crate::redact::pattern;

/// What sets a line in: white space, and the marks of a quotation or a frame.
pub(super) const MARGIN: [char; 5] = [' ', '\t', '\u{a0}', '>', '│'];
/// At the end of a bare word, these belong to what surrounds it.
pub(super) const CLOSERS: [char; 5] = [',', ';', ')', ']', '}'];

static HARMLESS: LazyLock<Regex> = LazyLock::new(|| {
    let kinds = [
        r"(?i-u:\*?(?:true|false)|yes|no|on|off|enabled|disabled|required|optional)",
        r"(?i-u:null|nil|none|<nil>|<none>)|\[\]|\*+|\d+ bytes",
        r"<set to .*|\$\{\w+\}?|\$\([A-Z_]+\)?|\$[A-Z]+_[A-Z_]+|\$\(cat\b.*|\{\{.*\}\}",
        r"(?:/[a-z0-9_.-]+){2,}|/[\w./-]+\.(?:key|pem|crt|json)",
    ];
    pattern(&format!("^(?:{})$", kinds.join("|")))
});

/// Whether it is a switch, an empty value, or a pointer to where the secret is kept.
pub(super) fn is_harmless(value: &str) -> bool {
    HARMLESS.is_match(value)
}

/// Whether a word is made as people make passwords, and as no name, number, time, path or field is.
pub(super) fn looks_like_password(word: &str) -> bool {
    const SHORTEST: usize = 8;
    let has_digit = word.contains(|c: char| c.is_ascii_digit());
    let has_both_cases = word.contains(char::is_uppercase) && word.contains(char::is_lowercase);
    let has_symbol = word.contains(['!', '#', '$', '%', '^', '&', '*']);
    word.len() >= SHORTEST
        && word.starts_with(char::is_alphabetic)
        && !word.contains([' ', '/', ':', '=', '(', '[', '{', '.'])
        && has_digit
        && (has_both_cases || has_symbol)
}

pub(super) fn is_blank_or_comment(line: &str) -> bool {
    let text = line.trim_start_matches(MARGIN);
    text.is_empty() || text == "#" || text.starts_with("# ")
}

/// The inside of the string that opens at `start`. Its quote may be escaped, as in JSON inside JSON.
/// A string that is not closed ends with its line.
pub(super) fn quoted(text: &str, start: usize) -> Option<Range<usize>> {
    let bytes = text.as_bytes();
    let escapes = bytes
        .get(start..)?
        .iter()
        .take_while(|&&byte| byte == b'\\')
        .count();
    let quote = *bytes
        .get(start + escapes)
        .filter(|byte| matches!(byte, b'"' | b'\''))?;
    let inside = start + escapes + 1;
    let mut backslashes = 0;
    for (at, &byte) in bytes.iter().enumerate().skip(inside) {
        match byte {
            b'\r' | b'\n' => return Some(inside..at),
            // At this depth, a backslash of the value's own takes `2 * (escapes + 1)` of them.
            _ if byte == quote && backslashes % (2 * escapes + 2) <= escapes => {
                return Some(inside..at - backslashes.min(escapes));
            }
            b'\\' => backslashes += 1,
            _ => backslashes = 0,
        }
    }
    Some(inside..text.len())
}

/// From `start` to the first of `stops`, or to the end of the line.
pub(super) fn until(text: &str, start: usize, stops: &str) -> Range<usize> {
    let rest = &text[start..];
    let length = rest
        .find(|c| c == '\n' || c == '\r' || stops.contains(c))
        .unwrap_or(rest.len());
    start..start + rest[..length].trim_end().len()
}

/// How far the text of `line` is set in, counting the marks of a quotation or a list.
pub(super) fn indent(line: &str) -> usize {
    line.len()
        - line
            .trim_start_matches([' ', '\t', '\u{a0}', '>', '-', '│'])
            .len()
}

/// The column of `at`, if nothing but indentation comes before it on its line.
pub(super) fn column_if_first(text: &str, at: usize) -> Option<usize> {
    let before = text[..at].trim_end_matches([' ', '\t', '\u{a0}', '>', '-', '+', '│']);
    (before.is_empty() || before.ends_with('\n')).then_some(at - before.len())
}

/// The lines after the one that holds `at`, each with its offset and without trailing space.
pub(super) fn lines_after(text: &str, at: usize) -> impl Iterator<Item = (usize, &str)> {
    let offsets = text[at..].split_inclusive('\n').scan(at, |next, line| {
        *next += line.len();
        Some((*next - line.len(), line.trim_end()))
    });
    offsets.skip(1)
}

/// Hides the YAML value at `start`, with the lines below it that are set in further than its key. Returns its end.
pub(super) fn hide_yaml(found: &mut Found, start: usize, key_column: usize) -> usize {
    let text = found.text;
    let line = until(text, start, "");
    let mut end = line.end;
    if !matches!(&text[line.clone()], "|" | "|-" | "|+" | ">" | ">-" | ">+") {
        found.hide(quoted(text, start).unwrap_or(line));
    }
    for (offset, line) in lines_after(text, start).filter(|(_, line)| !line.is_empty()) {
        let column = line.len() - line.trim_start_matches([' ', '\t', '\u{a0}', '>']).len();
        if column <= key_column {
            break;
        }
        end = offset + line.len();
        let closes = line.len() > column
            && text[start..].starts_with(['"', '\''])
            && line.ends_with(&text[start..=start]);
        found.hide(offset + column..end - usize::from(closes));
    }
    end
}
