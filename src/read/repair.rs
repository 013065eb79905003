//! Undoes what terminals, chat and trackers do to a single line. The fold undoes what they do across lines.

use std::borrow::Cow;
use std::sync::LazyLock;

use memchr::memmem;
use regex::Regex;

use super::cursor::trim;
use super::simd;
use crate::source::decode;

pub(crate) const ESCAPE: char = '\u{1b}';

/// A colour code whose escape character has been through a clipboard or a logger.
static SPELT_COLOUR: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?:\x{fffd}|␛|←|\^\[|\\u001b|\\x1b)\[[0-9;?]*[mKJHhl]").expect("a valid pattern")
});

/// The last byte of each such spelling, so that most lines need no search.
const SPELT_ESCAPE_ENDS: [u8; 5] = [0xbd, 0x9b, 0x90, b'[', b'b'];

const OPENING_TAGS: [&str; 2] = ["<pre>", "<code>"];
const CLOSING_TAGS: [&str; 2] = ["</pre>", "</code>"];
const BOX_SIDES: [char; 3] = ['│', '┃', '║'];

/// A line as it is shown and searched: decoded, and without its colour codes, quote marks and frame.
pub(crate) fn clean(bytes: &[u8]) -> Cow<'_, str> {
    fn inside(line: &str) -> &str {
        let unframed = strip_frame(line);
        if opens_code(unframed) {
            strip_margins(line)
        } else {
            unframed
        }
    }
    match plain_characters(decode(bytes)) {
        Cow::Borrowed(text) => Cow::Borrowed(inside(text)),
        Cow::Owned(text) => Cow::Owned(inside(&text).to_owned()),
    }
}

/// Whether a line starts with a backtick that marks it as code. In "`port` is not set" they are the text's own.
pub(crate) fn opens_code(line: &str) -> bool {
    let first_word = line.split_whitespace().next().unwrap_or_default();
    first_word.starts_with('`') && !first_word.trim_start_matches('`').contains('`')
}

/// Drops colour codes and invisible characters, and makes odd spaces and quotes ordinary.
pub(crate) fn plain_characters(mut text: Cow<'_, str>) -> Cow<'_, str> {
    if let Cow::Owned(plain) = without_escapes(&text) {
        text = plain.into();
    }
    if may_have_spelt_colour(text.as_bytes())
        && let Cow::Owned(plain) = SPELT_COLOUR.replace_all(&text, "")
    {
        text = plain.into();
    }
    if text.is_ascii() {
        return text;
    }
    text.chars().filter_map(plain_character).collect()
}

/// Drops a terminal's escape sequences. One that is never closed ends with its line.
pub(crate) fn without_escapes(text: &str) -> Cow<'_, str> {
    if !text.contains(ESCAPE) {
        return Cow::Borrowed(text);
    }
    Cow::Owned(
        text.split_inclusive('\n')
            .flat_map(anstream::adapter::strip_str)
            .collect(),
    )
}

fn may_have_spelt_colour(text: &[u8]) -> bool {
    memchr::memchr_iter(b'[', text)
        .any(|bracket| bracket > 0 && SPELT_ESCAPE_ENDS.contains(&text[bracket - 1]))
}

#[inline]
pub(crate) fn plain_character(character: char) -> Option<char> {
    match character {
        '\u{feff}' | '\u{200b}' => None,
        '\u{a0}' | '\u{2002}' | '\u{2003}' | '\u{2007}' | '\u{202f}' => Some(' '),
        '“' | '”' => Some('"'),
        other => Some(other),
    }
}

/// Whether [`plain_characters`] or [`without_markup`] may change anything in a line. In most they would not.
pub(crate) fn is_damaged(line: &[u8]) -> bool {
    let is_damage = |at: usize| match &line[at..] {
        [b'[', ..] => at > 0 && SPELT_ESCAPE_ENDS.contains(&line[at - 1]),
        // Go prints `&Pod{…}`, `*v1.Pod` and `<nil>`, and Python `**kwargs`.
        [b'&', rest @ ..] => may_be_entity(rest),
        [b'*', b'*', rest @ ..] => memmem::find(rest, b"**")
            .or(memmem::find(line, b": "))
            .is_some(),
        [b'*', ..] => false,
        [b'<', rest @ ..] => matches!(rest, [b'/', ..] | [b'p', b'r', b'e', ..] | [b'c', b'o', ..]),
        _ => true,
    };
    simd::any(line, is_damage, |bytes| {
        let markup = bytes.are(b'&') | bytes.are(b'*') | bytes.are(b'`') | bytes.are(b'<');
        markup | bytes.are_not_ascii() | bytes.are(ESCAPE as u8) | bytes.are(b'[')
    })
}

/// `rest` follows an `&`.
fn may_be_entity(rest: &[u8]) -> bool {
    let mut after_name = rest
        .iter()
        .skip_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'#');
    after_name.next() == Some(&b';')
}

/// A quick test for backticks, and for all that [`without_markup`] changes.
pub(crate) fn may_have_markup(text: &str) -> bool {
    memchr::memchr3(b'&', b'*', b'`', text.as_bytes()).is_some() || text.contains('<')
}

/// Undoes a tracker's HTML, and the bold with which people point at a value. Not for a program's own text.
pub(crate) fn without_markup(line: &str) -> String {
    let mut line = without_marked_key(without_bold(line));
    for tag in OPENING_TAGS.into_iter().chain(CLOSING_TAGS) {
        if simd::holds(&line, tag) {
            line = line.replace(tag, "");
        }
    }
    plain_characters(html_escape::decode_html_entities(&line)).into_owned()
}

/// Someone who marks a YAML key as code, as in `` `renewTime:` now ``, does so to other words in its line too.
fn without_marked_key(line: String) -> String {
    let first_word = line.split_whitespace().next().unwrap_or_default();
    let is_marked_key = line.starts_with(' ')
        && first_word.starts_with('`')
        && (first_word.ends_with(":`") || first_word.ends_with("`:"));
    if is_marked_key {
        line.replace('`', "")
    } else {
        line
    }
}

/// `Reason: **Error**` loses its stars. A heading keeps them, and so do `**/*.yaml` and a masked `****`.
fn without_bold(line: &str) -> String {
    if !simd::holds(line, "**") {
        return line.to_owned();
    }
    let (before, bold, after) = match line.split("**").collect::<Vec<_>>()[..] {
        [before, bold, after] => (before, bold, after),
        // Bold that runs over several fields opens on one line and closes on another.
        [before, after] if line.contains(": ") && !line.contains("***") && !line.contains('/') => {
            let is_at_edge = before.trim().is_empty() || after.trim().is_empty();
            return if is_at_edge {
                [before, after].concat()
            } else {
                line.to_owned()
            };
        }
        _ => return line.to_owned(),
    };
    let is_emphasis = !bold.is_empty() && bold.trim() == bold && !line.contains("***");
    let is_glob = bold.starts_with('/') || bold.ends_with('/');
    let is_whole_line = before.trim().is_empty() && after.trim().trim_end_matches(':').is_empty();
    let is_heading = is_whole_line
        && !bold.trim_end_matches(':').contains(':')
        && !bold.starts_with(char::is_lowercase);
    if is_emphasis && !is_glob && !is_heading {
        [before, bold, after].concat()
    } else {
        line.to_owned()
    }
}

/// Takes off the `>` marks of a mail or a Markdown quote.
pub(crate) fn strip_quote_marks(mut line: &str) -> &str {
    while let Some(quoted) = line
        .strip_prefix('>')
        .filter(|quoted| !quoted.starts_with(['=', '_']))
    {
        line = quoted.strip_prefix(' ').unwrap_or(quoted);
    }
    line
}

/// Takes off quote marks, the sides of a box and the tags of an HTML block. The indentation inside them stays.
pub(crate) fn strip_frame(line: &str) -> &str {
    let is_in_frame = |byte: &u8| matches!(byte, b'<' | b'>') || !byte.is_ascii_graphic();
    let bytes = line.as_bytes();
    let unindented = &bytes[simd::find(bytes, 0, |bytes| !bytes.are_blanks())..];
    if !unindented.first().is_none_or(is_in_frame) && !unindented.last().is_none_or(is_in_frame) {
        return line;
    }
    let mut line = strip_quote_marks(line.trim_end());
    if !line.is_ascii() {
        line = line.trim_end_matches(|c: char| BOX_SIDES.contains(&c) || c == ' ');
        if let Some(inside) = line.trim_start_matches(' ').strip_prefix(BOX_SIDES) {
            line = inside.strip_prefix(' ').unwrap_or(inside);
        }
    }
    if is_fence(line) {
        return line;
    }
    for tag in OPENING_TAGS {
        line = line.strip_prefix(tag).unwrap_or(line);
    }
    for tag in CLOSING_TAGS {
        line = line.strip_suffix(tag).unwrap_or(line);
    }
    line
}

/// As [`strip_frame`], and takes off the backticks with which someone marked the line as code.
pub(crate) fn strip_margins(line: &str) -> &str {
    let mut line = strip_frame(line);
    if is_fence(line) {
        return line;
    }
    if line.trim_start().starts_with('`') {
        line = line.trim_start().trim_start_matches('`');
        if line.starts_with(BOX_SIDES) {
            line = strip_frame(line);
        }
    }
    // A backtick that closes one within the line belongs to the text.
    let inside = line.trim_end_matches('`');
    if inside.len() < line.len() && inside.matches('`').count().is_multiple_of(2) {
        line = inside.trim_end_matches(['│', ' ']);
    }
    line
}

/// Whether a line only opens or closes a block of code, in Markdown, Jira or HTML.
pub(crate) fn is_fence(line: &str) -> bool {
    /// A longer word after the backticks is the first line of the block.
    const LONGEST_LANGUAGE: usize = 16;
    let line = trim(line);
    if line.starts_with("```") || line.starts_with("~~~") {
        let language = line.trim_start_matches(['`', '~']).trim();
        return language.len() <= LONGEST_LANGUAGE
            && language
                .bytes()
                .all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
    }
    matches!(
        line,
        "{noformat}" | "{code}" | "<pre>" | "</pre>" | "<details>" | "</details>"
    ) || line.starts_with("{code:") && line.ends_with('}')
}

/// Whether a line holds nothing but the edge of a box, or a tracker's stray `|`.
pub(crate) fn is_decoration(line: &str) -> bool {
    line.trim_start()
        .starts_with(['┌', '└', '╭', '╰', '╔', '╚'])
        || line.chars().all(|c| matches!(c, ' ' | '\t' | '|' | '─'))
}

/// Whether a line stands for text that was cut out: `...`, `[...]`, `<snip>`.
pub(crate) fn is_elision(line: &str) -> bool {
    let inside = line.trim_matches(['[', ']', '<', '>', '(', ')', ' ', '\t', '#']);
    let is_dots =
        |text: &str| !text.is_empty() && text.chars().all(|c| matches!(c, '.' | '…' | ' '));
    let word = inside.trim_matches(['.', '…', '-', ' ']);
    is_dots(inside)
        || inside.len() < 30
            && ["snip", "snipped", "truncated", "omitted", "redacted"]
                .iter()
                .any(|known| word.eq_ignore_ascii_case(known))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn restores_a_damaged_line() {
        for damaged in [
            "  Reason: Error\r".as_bytes(),
            b"> >   Reason: Error",
            b"<pre><code>  Reason: Error</code></pre>",
            "│   Reason: Error      │".as_bytes(),
            "\u{feff}\u{a0} \u{1b}[1;31mReason:\u{1b}[0m Error".as_bytes(),
            "  Reason: \u{fffd}[31mError".as_bytes(),
            b"`  Reason: Error`",
            b"\xa0 Reason:\xa0Error",
        ] {
            assert_eq!(
                clean(damaged),
                "  Reason: Error",
                "{}",
                damaged.escape_ascii()
            );
        }
    }

    #[test]
    fn undoes_markup_but_not_what_only_looks_like_it() {
        assert_eq!(
            without_markup("&nbsp; Reason: **Error** &#34;a&amp;b&quot;"),
            "  Reason: Error \"a&b\""
        );
        assert_eq!(without_markup("  **Reason: Error"), "  Reason: Error");
        assert_eq!(without_markup("  `a/b:` {\"`c`\": 1}"), "  a/b: {\"c\": 1}");
        for line in [
            "**What happened**:",
            "in **/*.yaml or **/*.json",
            "a/**,b/**",
            "2 ** 3 ** 4",
            "?a=1&copy=2",
        ] {
            assert_eq!(without_markup(line), line);
        }
    }

    #[test]
    fn keeps_backticks_that_belong_to_the_text() {
        assert_eq!(clean(b"cannot run `app`"), "cannot run `app`");
        assert_eq!(clean(b"`app` has a stray `"), "`app` has a stray `");
        assert!(is_fence("``` shell") && !is_fence("```E0301 10:02:11 boom"));
    }

    #[test]
    fn a_line_that_is_not_called_damaged_needs_no_repair() {
        for line in [
            "got &Pod{} of *v1.Pod, err=<nil>",
            "f(*args, **kwargs)",
            "GET /a?b=1&c=2; ok",
        ] {
            assert!(!is_damaged(line.as_bytes()), "{line}");
            assert_eq!(without_markup(line), line);
        }
        for line in [
            "a &amp; b",
            "&#114;",
            "**Reason: Error",
            "a **b** c",
            "<pre>a",
            "a</code>",
            "^[[1ma",
        ] {
            assert!(is_damaged(line.as_bytes()), "{line}");
            assert_ne!(without_markup(line), line);
        }
    }
}
