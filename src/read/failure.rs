//! Finds a program's error in a line of no known format, by its wording alone.
//!
//! This is guesswork, so what it finds is only told where nothing else says what is wrong.

use super::cursor::trim;
use super::line::{self, embedded_value};
use super::mention::{self, Setting};
use super::{bare, prose, trace};
use crate::k8s::Reason;
use crate::model::Level;

const FAILURE_WORDS: &[&str] = &[
    "aborted",
    "aborting",
    "back-off",
    "can't",
    "cannot",
    "couldn't",
    "denied",
    "erro",
    "error",
    "exceeded",
    "exception",
    "fail",
    "failed",
    "failure",
    "fatal",
    "forbidden",
    "illegal",
    "invalid",
    "missing",
    "panic",
    "refused",
    "rejected",
    "unable",
    "unauthorized",
    "unavailable",
    "unexpected",
    "unreachable",
    "unrecognized",
    "unsupported",
];

const FAILURE_PHRASES: &[&str] = &[
    "already exists",
    "can not",
    "could not",
    "didn't match",
    "didn't trigger",
    "does not exist",
    "has unbound",
    "doesn't exist",
    "exiting due to",
    "no such",
    "not allowed",
    "not found",
    "not permitted",
    "not ready",
    "not supported",
    "timed out",
];

/// These deny, count or only announce what they name.
const ALL_CLEAR_PHRASES: &[&str] = &[
    " deprecated",
    " 0 error",
    " 0 fail",
    "error: null",
    "error=\"\"",
    "error=<nil>",
    "error=null",
    "failed: 0",
    "failed=0",
    "no error",
    "without error",
];

/// How loggers mark an error, whatever else is in their header.
const LEVELS: &[&str] = &["CRITICAL", "ERR", "ERROR", "FAILED", "FATAL", "SEVERE"];

/// A logger's header has no more words than this before its level.
const WORDS_BEFORE_LEVEL: usize = 8;

/// How lines of scripts and programs begin. They name errors to handle them.
const CODE_STARTS: &[&str] = &[
    "$ ",
    "#",
    "//",
    "/*",
    "- ",
    "catch",
    "description:",
    "summary:",
    "echo ",
    "except",
    "expr:",
    "func ",
    "if ",
    "import ",
    "raise ",
    "return ",
    "throw ",
    "} ",
];

/// Fewer words say no more than that something failed.
const FEWEST_WORDS: usize = 4;

/// Whether a text says that something failed.
pub(crate) fn is_failure(text: &str) -> bool {
    let lower = text.to_lowercase().replace('’', "'");
    let is_in_word = |letter: char| letter.is_alphanumeric() || "'-_/.".contains(letter);
    let mut words = lower.split(|letter| !is_in_word(letter));
    let has_word = words.any(|word| FAILURE_WORDS.contains(&word.trim_matches(['\'', '.'])));
    let has_any = |phrases: &[&str]| phrases.iter().any(|phrase| lower.contains(phrase));
    // An access log's `"GET / HTTP/1.1" 502`.
    let has_bad_status = has_any(&["/1.1\" 50", "/2.0\" 50"]);
    (has_word || has_bad_status || has_any(FAILURE_PHRASES) || has_exception(text))
        && !has_any(ALL_CLEAR_PHRASES)
}

/// `KeyError: 'port'`, or a class with its package anywhere: `{"type":"a.b.SyncException"`.
fn has_exception(text: &str) -> bool {
    let is_class = |word: &str| word.contains('.') && word.ends_with("Exception");
    let is_named = trace::is_exception(text) && text.contains(": ") && !text.starts_with("Error");
    is_named || text.split([' ', ':', '"', '(']).any(is_class)
}

/// Whether a level stands behind nothing but the rest of a header: `web_1 | 10:02 [main] ERROR …`.
fn has_level(text: &str) -> bool {
    let mut plain_words = 0;
    for word in text.split_whitespace().take(WORDS_BEFORE_LEVEL) {
        let inside = word.trim_matches(|letter: char| !letter.is_alphanumeric());
        if LEVELS.contains(&inside) || word.contains("[error]") || word == "level=error" {
            return plain_words < 2;
        }
        if word.chars().all(char::is_alphabetic) {
            plain_words += 1;
        }
    }
    false
}

/// An event in no known layout: `Warning SyncFailed odd page`.
fn is_warning_event(text: &str) -> bool {
    let cells = text.find("  Warning  ").map_or(text, |at| &text[at..]);
    let mut words = cells.split_whitespace();
    let is_reason = |word: &str| {
        let has_second_capital = word.chars().skip(1).any(char::is_uppercase);
        word.starts_with(char::is_uppercase)
            && word.chars().all(char::is_alphanumeric)
            && (has_second_capital || Reason::known(word).is_some())
    };
    words.next() == Some("Warning") && words.next().is_some_and(is_reason)
}

fn is_code(text: &str) -> bool {
    CODE_STARTS.iter().any(|start| text.starts_with(start))
        || text.ends_with(['{', '\\', ';'])
        || trace::is_only_a_frame(text)
}

fn begins_as_error(text: &str) -> bool {
    const STARTS: [&str; 7] = [
        "warn ",
        "back-off ",
        "could not ",
        "couldn't ",
        "exception ",
        "failed ",
        "timed out ",
    ];
    bare::begins_as_error(text) || bare::starts_with_any(text, &STARTS)
}

/// Whether a person seems to speak, at least in the words before the first colon or quote.
pub(crate) fn is_sentence(text: &str) -> bool {
    let opening = text.split([':', '"', '`']).next().unwrap_or(text);
    let is_foreign = opening
        .chars()
        .any(|letter| letter.is_alphabetic() && !letter.is_ascii());
    is_foreign
        || prose::speaks_of_self(opening)
        || prose::is_personal(text) && !begins_as_error(text)
        || mention::has_personal_label(text)
        || mention::is_markdown_item(text) && !text.starts_with("** ")
        || !begins_as_error(text) && mention::leads_in(text)
}

/// Whether all of `text` reads as a program's error.
pub(crate) fn is_error(text: &str, setting: Setting) -> bool {
    !text.ends_with(':')
        && is_worded_as_error(text, setting)
        && !is_code(text)
        && !is_sentence(text)
}

fn is_worded_as_error(text: &str, setting: Setting) -> bool {
    let is_long = text.split_whitespace().count() >= FEWEST_WORDS;
    if has_exception(text) && (text.contains(": ") || text.contains("\":"))
        || is_long && (has_level(text) || is_warning_event(text))
    {
        return true;
    }
    is_long && (setting == Setting::Code || is_built_as_error(text)) && is_failure(text)
}

fn is_built_as_error(text: &str) -> bool {
    // Programs wrap one error in another, and go on in lower case.
    let links = text.split(": ").skip(1);
    let links = links
        .filter(|link| {
            !link.starts_with(|first: char| first.is_uppercase() || first.is_ascii_digit())
        })
        .count();
    let names_something = text.contains(": ") || text.contains('"');
    begins_as_error(text) && names_something
        || links >= 2
        || links == 1 && text.starts_with(char::is_lowercase)
}

/// Whether a log line tells of a failure, though its level does not say so.
pub(crate) fn is_logged_failure(text: &str) -> bool {
    let Some(entry) = line::parse(text) else {
        return is_error(text, Setting::Code);
    };
    let message = entry.message_and_error();
    let is_routine = matches!(entry.level, Level::Debug | Level::Info)
        || ["INFO ", "DEBUG "]
            .iter()
            .any(|level| message.starts_with(level));
    if is_routine {
        // Healthy programs say `not found, creating it` and `error handler registered`.
        let lower = message.to_lowercase();
        let admits_failure = ["can't be ", "could not ", "failed to ", "unable to "]
            .iter()
            .any(|words| lower.contains(words));
        is_failure(&message)
            && (admits_failure || entry.error().is_some() || is_error(&message, Setting::Text))
    } else {
        is_failure(&message) && entry.level != Level::Warning
    }
}

/// The parts of a sentence that may be quotations: what stands in backticks, after a colon, or in quote marks.
pub(crate) fn quotations(sentence: &str) -> Vec<&str> {
    /// A lead-in may have a colon of its own, as in `On Monday: the event says: …`.
    const MOST_LEAD_INS: usize = 3;
    /// What follows these is an example, and has not happened.
    const SUPPOSING_WORDS: &[&str] = &["check", "e.g", "expected", "if", "look", "should"];

    let opening = sentence.split([':', '"', '`']).next().unwrap_or(sentence);
    if sentence.starts_with(['#', '|']) || prose::has_word_of(opening, SUPPOSING_WORDS) {
        return Vec::new();
    }
    let mut parts: Vec<&str> = sentence.split('`').skip(1).step_by(2).collect();
    // A log line can follow with nothing to set it off.
    let log_starts = ["level=", "[ERROR]", "ERROR "].into_iter();
    parts.extend(
        log_starts
            .filter_map(|start| Some(&sentence[sentence.find(start)?..]))
            .filter(|rest| rest.contains(['"', ':'])),
    );
    parts.extend(list_item(sentence));
    let event = sentence.find("Warning ").map(|at| &sentence[at..]);
    parts.extend(event.filter(|event| is_warning_event(event)));
    let colons = sentence.match_indices([':', '：']);
    let rests = colons.filter_map(|(at, colon)| {
        let rest = &sentence[at + colon.len()..];
        let is_lead_in = rest.starts_with(' ') || !sentence[..at + colon.len()].is_ascii();
        if is_lead_in { Some(rest) } else { None }
    });
    parts.extend(rests.take(MOST_LEAD_INS));
    if let (Some(first), Some(last)) = (sentence.find('"'), sentence.rfind('"'))
        && first < last
    {
        parts.push(&sentence[first + 1..last]);
    }
    parts.into_iter().map(unquoted).collect()
}

/// What follows the bullet or the number of a list.
fn list_item(line: &str) -> Option<&str> {
    let (marker, item) = line.split_once(' ')?;
    let is_number = marker.trim_end_matches(['.', ')']).parse::<u8>().is_ok();
    if is_number || matches!(marker, "-" | "*" | "•") {
        Some(item)
    } else {
        None
    }
}

/// A text without the quote marks around it. The closing one may have been cut off.
pub(crate) fn unquoted(text: &str) -> &str {
    let text = text.trim().trim_end_matches(',');
    for mark in ['"', '\'', '`'] {
        if let Some(inside) = text.strip_prefix(mark) {
            return inside.strip_suffix(mark).unwrap_or(inside);
        }
    }
    text
}

/// The value in a line of YAML, JSON or `describe` whose key says that it tells why: `message: …`.
pub(crate) fn message_in_field(line: &str) -> Option<&str> {
    if line.starts_with('{') {
        return embedded_value(line, "message");
    }
    let (key, value) = super::simd::split_around(line, ": ")?;
    // One word is a status, which other readers know.
    if !trim(value).bytes().any(|byte| byte == b' ') {
        return None;
    }
    // `binascii.Error: …` ends a traceback.
    if key.contains('.') && trace::is_exception(line) {
        return None;
    }
    let key = key.trim_matches([' ', '-', '"']).to_lowercase();
    let is_telling = ["message", "error", "msg", "details", "reason"]
        .iter()
        .any(|ending| key.ends_with(ending));
    if is_telling && key.is_ascii() && !key.contains(' ') {
        Some(unquoted(value))
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn knows_an_error_of_any_program() {
        for line in [
            "failed to fold ledger: odd page",
            "fold ledger: page 7: checksum is invalid",
            "web_1 | 10:02 [main] ERROR the ledger has an odd page",
            "KeyError: 'port'",
            "ledger.Error: Odd page",
            "Warning FoldFailed the ledger has an odd page",
        ] {
            assert!(is_error(line, Setting::Text), "{line}");
        }
        assert!(is_error("The_ledger cannot be folded", Setting::Code));
    }

    #[test]
    fn an_exception_is_no_field() {
        assert_eq!(message_in_field("lastError: odd page"), Some("odd page"));
        assert_eq!(message_in_field("ledger.Error: odd page"), None);
    }

    #[test]
    fn takes_no_sentence_setting_or_code_for_one() {
        for line in [
            "The pod failed to start: it has no ledger",
            "Cannot start on ARM nodes",
            "I see ERROR lines all day",
            "Workaround: ignore the error: it passes",
        ] {
            assert!(!is_error(line, Setting::Text), "{line}");
        }
        for line in [
            "failureThreshold: 3",
            "echo \"failed to fold the ledger\"",
            "node1 : ok=7 changed=1 failed=0",
            "pulled registry/error-pages:1 in 3 s",
        ] {
            assert!(!is_error(line, Setting::Code), "{line}");
        }
    }

    #[test]
    fn finds_what_a_sentence_quotes_and_not_what_it_supposes() {
        assert_eq!(quotations("We get `odd page` daily"), ["odd page"]);
        assert_eq!(quotations("The event says: odd page"), ["odd page"]);
        assert_eq!(quotations("If you see `odd page`, fold it"), [""; 0]);
    }
}
