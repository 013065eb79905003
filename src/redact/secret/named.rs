//! Values that go by a secret-like name: fields, flags, settings, headers and environment variables.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::argument::Argument;
use super::assigned::{self, Key};
use super::vocabulary::{HINT, Secrecy, is_key_kind, is_setting, secrecy_of};
use super::{Found, value};
use crate::redact::random::{is_hex, looks_random};
use crate::redact::{has_word, pattern};

/// What lies between an environment variable's name and its value, in YAML, a diff, JSON, XML or a Go struct.
static THEN_VALUE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"^\\*["']?(?:[\s,|>│]|\s#[^\n]*\n|\n[+-]  )+\\*["']?([Vv]alue)\b"#));
static VALUE_THEN_NAME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"\b(value)\\*"?: ?(?:"(?:[^"\\\n]|\\.)*",?|[^"\n]*\n)(?:\s|#[^\n]*\n)*"?name"?: ?["']?([\w.-]+)"#,
    )
});
/// What follows the name in XML, in `describe configmap`, and in a call such as `define('NAME', 'value')`.
static THEN_TEXT: LazyLock<Regex> = LazyLock::new(|| {
    let forms = [
        r"(?:</\w+>\s*<value)?>(?:<!\[CDATA\[)?([^<>\r\n]+?)(?:\]\]>)?</",
        r":\r?\n----\r?\n([^\r\n]+)",
        r#"', ?b?'([^'\r\n]+)'\)|", ?"([^"\r\n]+)"\)"#,
    ];
    pattern(&format!("^(?:{})", forms.join("|")))
});
/// What a sentence has between the name and the value: `Unseal Key 2: …`, `the token was …`.
static THEN_WORD: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(?: \d+:| +[|│]|(?: for (?:user )?[^\s:]+)?(?: (?:is|was|to|of|set to|changed to))?:?)[ \t]+",
    )
});

/// Words that follow a flag in a sentence about it.
const SENTENCE_WORDS: &str = "and are argument can cannot flag for has if instead is must not option or requires \
    should to was when with";

pub(super) fn find(found: &mut Found) {
    let text = found.text;
    let mut done = 0;
    let mut has_secret_name = false;
    while let Some(hint) = HINT.find_at(text, done) {
        let name = name_around(text, hint.range());
        let end = match secrecy_of(&text[name.clone()]) {
            Secrecy::Certain => {
                has_secret_name = true;
                hide_value_of(found, name.clone())
            }
            Secrecy::IfRandom => hide_random_value_of(found, name.clone()),
            Secrecy::None => None,
        };
        done = end.unwrap_or(name.end).max(name.end);
    }
    if !has_secret_name {
        return;
    }
    for captures in VALUE_THEN_NAME.captures_iter(text) {
        if let (Some(key), Some(name)) = (captures.get(1), captures.get(2))
            && secrecy_of(name.as_str()) == Secrecy::Certain
        {
            assigned::hide(found, key.range(), Key::ValueOfVariable);
        }
    }
}

pub(in crate::redact) fn is_secret_by_name(name: &str, value: &str) -> bool {
    if value.is_empty() || !HINT.is_match(name) {
        return false;
    }
    match secrecy_of(name) {
        Secrecy::Certain => !value::is_harmless(value),
        Secrecy::IfRandom => is_random_value(name, value.trim_end()),
        Secrecy::None => false,
    }
}

fn name_around(text: &str, hint: Range<usize>) -> Range<usize> {
    let is_part = |c: char| c.is_ascii_alphanumeric() || matches!(c, '_' | '-' | '.');
    let mut start = text[..hint.start].trim_end_matches(is_part).len();
    let end = text.len() - text[hint.end..].trim_start_matches(is_part).len();
    if text[start..end].eq_ignore_ascii_case("key")
        && let Some(before) = text[..start].strip_suffix(' ')
    {
        let kind = before.trim_end_matches(is_part).len();
        if is_key_kind(&before[kind..]) {
            start = kind;
        }
    }
    start..end
}

/// Hides what the secret-like `name` stands for. Returns where that ends.
fn hide_value_of(found: &mut Found, name: Range<usize>) -> Option<usize> {
    let text = found.text;
    let (before, rest) = (&text[..name.start], &text[name.end..]);
    if let Some(key) = group_after(&THEN_VALUE, text, name.end) {
        let end = assigned::hide(found, key, Key::ValueOfVariable)?;
        // In a diff, the new value follows the old.
        return match group_after(&THEN_VALUE, text, end) {
            Some(key) if text[end..key.start].contains('+') => {
                assigned::hide(found, key, Key::ValueOfVariable)
            }
            _ => Some(end),
        };
    }
    let secret = if let Some(secret) = group_after(&THEN_TEXT, text, name.end) {
        secret
    } else if let Some(after_sign) = assigned::after_sign(text, name.end) {
        let is_password = text[name.clone()].to_ascii_lowercase().contains("pass");
        hide_items(found, after_sign, |item| is_password || looks_random(item));
        if text[name.clone()].eq_ignore_ascii_case("passwords") {
            hide_members(found, name.start);
        }
        return assigned::hide(found, name, Key::SecretName);
    } else if before.ends_with('{') && rest.starts_with(' ') {
        // An environment variable as older kubelets print it: `{DB_PASSWORD hunter2 nil}`.
        value::until(text, name.end + 1, " }")
    } else if text[name.clone()].starts_with('-') && !before.ends_with(['}', ')', '*', '>']) {
        value_of_flag(text, name)?
    } else {
        value_after_space(text, name)?
    };
    Some(found.hide_unless_harmless(secret))
}

/// As [`hide_value_of`], for a name that is as often a harmless one.
fn hide_random_value_of(found: &mut Found, name: Range<usize>) -> Option<usize> {
    let text = found.text;
    let is_secret = |value: &str| is_random_value(&text[name.clone()], value);
    let key_end = group_after(&THEN_VALUE, text, name.end).map_or(name.end, |key| key.end);
    let value = match assigned::after_sign(text, key_end) {
        Some(after_sign) => {
            hide_items(found, after_sign, is_secret);
            Argument::at(text, after_sign)?
        }
        None => Argument::of(text, name.clone()).next(text)?,
    };
    // In a URL, the next parameter follows.
    let word = text[value.range.clone()].split(['&', ';', ',']).next()?;
    let start = value.range.start;
    let is_password =
        !text[name.clone()].eq_ignore_ascii_case("key") && value::looks_like_password(word);
    (is_secret(word) || is_password).then(|| found.hide_unless_harmless(start..start + word.len()))
}

fn is_random_value(name: &str, value: &str) -> bool {
    let is_token = |c: char| c.is_ascii_alphanumeric() || "+/=_-.~".contains(c);
    // Controllers and runtimes have a `key` for each object, which is its name or its hash.
    let is_object = name == "key" && !value.contains(char::is_uppercase);
    let is_path =
        value.split('/').any(|part| part.len() > 1 && is_hex(part)) && value.contains('/');
    value.chars().all(is_token) && looks_random(value) && !is_object && !is_path
}

/// Hides the secrets in the list after a key, if there is one.
fn hide_items(found: &mut Found, after_sign: usize, is_secret: impl Fn(&str) -> bool) {
    let text = found.text;
    let rest = text[after_sign..].trim_start();
    if !rest.starts_with('[') && !rest.starts_with("- ") {
        return;
    }
    let first = Argument::first_item(text, after_sign);
    for item in first.into_iter().flat_map(|it| it.and_following(text)) {
        let word = &text[item.range.clone()];
        if word.starts_with(['{', '[']) {
            break;
        }
        if is_secret(word) {
            found.hide_unless_harmless(item.range);
        }
    }
}

/// Hides the values of the YAML mapping below the key at `start`.
fn hide_members(found: &mut Found, start: usize) {
    let text = found.text;
    let Some(column) = value::column_if_first(text, start) else {
        return;
    };
    let below = value::lines_after(text, start);
    for (offset, line) in below.take_while(|(_, line)| value::indent(line) > column) {
        if let Some((key, _)) = line.split_once(": ") {
            let value_start = offset + key.len() + ": ".len();
            let value = value::quoted(text, value_start);
            found.hide_unless_harmless(value.unwrap_or(value_start..offset + line.len()));
        }
    }
}

/// The first group that `pattern` finds in the text from `at` on.
fn group_after(pattern: &Regex, text: &str, at: usize) -> Option<Range<usize>> {
    let captures = pattern.captures(&text[at..])?;
    let group = captures.iter().skip(1).flatten().next()?;
    Some(at + group.start()..at + group.end())
}

fn value_of_flag(text: &str, flag: Range<usize>) -> Option<Range<usize>> {
    let value = Argument::of(text, flag).next(text)?.range;
    let word = &text[value.clone()];
    (!word.starts_with('-') && !has_word(SENTENCE_WORDS, word)).then_some(value)
}

/// As in `config set requirepass …`, `ENV API_TOKEN …` and `proxy_set_header X-Api-Key …`.
fn follows_setter(text: &str, name: Range<usize>) -> bool {
    const SETTERS: [&str; 7] = [
        "config set",
        "configure set",
        "CONFIG SET",
        "ENV",
        "SetEnv",
        "_header",
        "-header",
    ];
    let before = text[..name.start].trim_end_matches(' ');
    SETTERS.iter().any(|setter| before.ends_with(setter))
}

/// The value in `requirepass hunter2`, or in "logging in with the password Hunter2!".
fn value_after_space(text: &str, name: Range<usize>) -> Option<Range<usize>> {
    let gap = THEN_WORD.find(&text[name.end..])?;
    let start = name.end + gap.end();
    let value = Argument::at(text, start)?.range;
    let word = &text[value.clone()];
    let rest = text[value.end..].trim_start_matches(['"', '\'', ';', '|', '│', ' ', '\t']);
    let is_last = rest.is_empty() || rest.starts_with(['\r', '\n', '#', '\\']);
    let is_first = value::column_if_first(text, name.start).is_some()
        || text[..name.start]
            .trim_end_matches(' ')
            .ends_with(['"', '\'', '|']);
    let stands_alone = is_last && (is_first || word.contains(|c: char| c.is_ascii_digit()));
    let is_setting = !gap
        .as_str()
        .contains(|c: char| c.is_alphabetic() || c == ':')
        && (is_setting(&text[name.clone()]) && stands_alone || follows_setter(text, name));
    let is_secret = is_setting || value::looks_like_password(word) || is_random_value("", word);
    is_secret.then_some(value)
}
