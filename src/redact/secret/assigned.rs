//! The value after a key and its `:` or `=`.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::vocabulary::LONGEST_NAME;
use super::{Found, value};
use crate::redact::pattern;

static ASSIGNS: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"^(\\*["']\]?)?(?:[ \t]*(=>|->|:=|=|:|：)|(\\u003d|%3D))[ \t]*"#));
/// The start of a mapping, a template, a Go struct or a pointer to one, or a YAML anchor with its value below it.
static OPENS_OBJECT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"^(?:\{(?:[\s"'\\{}]|$|[\w.-]+[:= ])|&[\w.]*\{|&[a-zA-Z_-]+\r?\n)"#)
});
/// What a language prints before the quote of a string: `b'…'`, `Some("…")`, `[]string{"…"}`.
static WRAPPER: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"^([bu]|(?:\*?[A-Za-z]+\()+|\]string\{)\\*["']"#));
static OBJECT_NAME: LazyLock<Regex> = LazyLock::new(|| pattern(r"^[a-z0-9-]+/[a-z0-9.-]+$"));

/// Why what is assigned to a key is a secret.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Key {
    /// `password: hunter2`
    SecretName,
    /// `name: DB_PASSWORD`, and then `value: hunter2`
    ValueOfVariable,
}

/// Where the value starts, if the key that ends at `key_end` is given one.
pub(super) fn after_sign(text: &str, key_end: usize) -> Option<usize> {
    Some(key_end + ASSIGNS.find(&text[key_end..])?.end())
}

/// How a key is joined to its value, as in `"token": [`.
struct Assignment {
    key: Range<usize>,
    value_start: usize,
    is_key_quoted: bool,
    /// Otherwise the sign is `=`, plain or escaped, an arrow, or a full-width colon.
    is_colon: bool,
    /// Whether a space comes before the value.
    is_spaced: bool,
    /// Whether the value is the first of a list in brackets.
    is_listed: bool,
}

impl Assignment {
    /// `None` if `key` is given no value.
    fn after(text: &str, key: Range<usize>) -> Option<Self> {
        let rest = &text[key.end..];
        let assigns = ASSIGNS.captures(rest)?;
        let length = assigns.get_match().end();
        let is_listed = rest[length..].starts_with('[');
        let mut value_start = key.end + length + usize::from(is_listed);
        let is_spaced = text[..value_start].ends_with([' ', '\t']);
        if let Some(wrapper) = WRAPPER.captures(&text[value_start..]) {
            value_start += wrapper[1].len();
        }
        // `token= next=1`: the value is empty.
        if is_spaced && rest.starts_with("= ") && value::column_if_first(text, key.start).is_none()
        {
            return None;
        }
        Some(Self {
            key,
            value_start,
            is_key_quoted: assigns.get(1).is_some(),
            is_colon: assigns.get(2).is_some_and(|sign| sign.as_str() == ":"),
            is_spaced,
            is_listed,
        })
    }

    /// The key's column, if this is a `key: value` line of YAML.
    fn yaml_column(&self, text: &str) -> Option<usize> {
        if !self.is_colon || !self.is_spaced || self.is_key_quoted || self.is_listed {
            return None;
        }
        value::column_if_first(text, self.key.start)
    }

    /// The value where nothing quotes it. `None` if it is rather the rest of a sentence.
    fn bare_value(&self, text: &str, kind: Key) -> Option<Range<usize>> {
        let start = self.value_start;
        if is_header(&text[self.key.clone()]) {
            return Some(value::until(text, start, "\"'\\]"));
        }
        if kind == Key::ValueOfVariable {
            // Go prints a variable as `{Name:DB_PASSWORD Value:hunter2 ValueFrom:nil}`.
            let field = &text[value::until(text, start, ",}\"\\")];
            return Some(start..start + field.find(" ValueFrom:").unwrap_or(field.len()));
        }
        // A line of an INI or properties file.
        if self.is_spaced
            && !self.is_colon
            && value::column_if_first(text, self.key.start).is_some()
        {
            return Some(value::until(text, start, "\"\\"));
        }
        let stops = match text[..self.key.start].chars().next_back() {
            Some('?' | '&') => " \t\"'\\&",
            // In a connection string, a value with a semicolon has braces.
            Some(';') if !text[start..].starts_with('{') => "\t\"'\\;",
            Some(',' | '{') if self.is_colon => " \t\"'\\,",
            _ => " \t\"'\\",
        };
        let word = text[value::until(text, start, stops)].trim_end_matches(value::CLOSERS);
        let word = start..start + word.len();
        if self.is_colon && is_prose(text, &self.key, &word) {
            return None;
        }
        Some(word)
    }
}

/// Hides what follows `key` and a `:` or `=`. Returns where that ends.
pub(super) fn hide(found: &mut Found, key: Range<usize>, kind: Key) -> Option<usize> {
    let text = found.text;
    let name = &text[key.clone()];
    let assignment = Assignment::after(text, key)?;
    let start = assignment.value_start;
    // An object or a pointer, whose own fields are judged by their own names.
    // But all of a variable is one secret, whatever it starts with.
    let is_variable = kind == Key::ValueOfVariable || !name.contains(char::is_lowercase);
    let is_object = OPENS_OBJECT.is_match(&text[start..])
        || !assignment.is_spaced && assignment.is_colon && text[start..].starts_with('{');
    if is_object && !(is_variable && assignment.yaml_column(text).is_some()) {
        return None;
    }
    let quoted = value::quoted(text, start);
    if let Some(column) = assignment.yaml_column(text) {
        let value = &text[quoted.unwrap_or_else(|| value::until(text, start, ""))];
        let is_message = column == 0 && !is_variable && is_sentence(name, value);
        if value.is_empty() || value.starts_with("# ") || value::is_harmless(value) || is_message {
            return None;
        }
        return Some(value::hide_yaml(found, start, column));
    }
    let secret = match quoted {
        // The quote closes a string that ends with the key: `"msg":"no token:","next":1`.
        Some(inside)
            if !assignment.is_key_quoted && matches!(&text[inside.clone()], "," | ", " | "}") =>
        {
            return None;
        }
        Some(inside) => inside,
        None if assignment.is_key_quoted && assignment.is_colon => {
            return hide_json_number(found, start);
        }
        None => assignment.bare_value(text, kind)?,
    };
    // `secret="shop/db-login"` names a Secret, and does not show it.
    if name.eq_ignore_ascii_case("secret") && OBJECT_NAME.is_match(&text[secret.clone()]) {
        return None;
    }
    Some(found.hide_unless_harmless(secret))
}

/// Only a number can stand bare in JSON, and a bare word in its place would break the document.
fn hide_json_number(found: &mut Found, start: usize) -> Option<usize> {
    let number = value::until(found.text, start, ",}] \\\"'");
    found.text[number.clone()].parse::<f64>().ok()?;
    found.replace(number.clone(), "null");
    Some(number.end)
}

/// Whether the value has spaces in it though it has no quotes: `Authorization: Digest a=1, b=2`.
fn is_header(name: &str) -> bool {
    [
        "Authorization",
        "Proxy-Authorization",
        "Cookie",
        "Set-Cookie",
    ]
    .contains(&name)
}

/// Whether a line that looks like YAML is an error, as `token: cannot be renewed` is. A passphrase looks the same.
fn is_sentence(name: &str, value: &str) -> bool {
    let words = Vec::from_iter(value.split(' ').take(3));
    words.len() == 3
        && words[0].chars().all(char::is_lowercase)
        && !name.to_ascii_lowercase().contains("pass")
}

/// Whether `word` goes on a sentence, as in `failed to get token: connection refused`.
fn is_prose(text: &str, key: &Range<usize>, word: &Range<usize>) -> bool {
    /// Short words may have capitals and digits: `EOF`, `401`.
    const SHORT_WORD: usize = 3;
    const LONGEST_WORD: usize = 15;
    if word.len() > LONGEST_NAME {
        return false;
    }
    let rest = &text[word.end..];
    let ends_line = rest.starts_with('"')
        || rest
            .trim_start_matches(' ')
            .chars()
            .next()
            .is_none_or(char::is_control);
    let name = text[key.clone()].to_ascii_lowercase();
    let is_spaced = text[..word.start].ends_with(' ');
    let word = &text[word.clone()];
    let is_plain = word.len() <= SHORT_WORD
        || (word.len() <= LONGEST_WORD
            && word.chars().skip(1).all(|c| c.is_lowercase() || c == '.'));
    let is_password = name.contains("pass") && (ends_line || !is_spaced);
    // An image with its tag, a host with its port, or a lock in an error message; but not an annotation.
    let is_object = if text[..key.start].ends_with('/') {
        !(is_spaced && ends_line)
    } else {
        !is_spaced && name.ends_with("auth")
    };
    word.ends_with(':') || is_object || (is_plain && !is_password)
}
