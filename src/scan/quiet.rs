//! Which lines the parallel pass may leave out. The fold must find nothing in such a line that the pass did not.

use super::errors;
use super::keywords::{KeywordKind, Keywords};
use crate::model::{Level, Stamp, limits};
use crate::read::cursor::as_text;
use crate::read::line::{self, Format, Head, Wrappers};
use crate::read::{repair, trace};

/// A longer line is never quiet: it is often many records that lost their line breaks.
pub(super) const LONG_LINE: usize = 16 << 10;

/// First words of the tables, commands and errors that a CI job prints behind its stamps.
const TELLING_FIRST_WORDS: [&[u8]; 8] = [
    b"Normal",
    b"Warning",
    b"NAME",
    b"NAMESPACE",
    b"LAST",
    b"kubectl",
    b"Run",
    b"Error",
];

/// The head of a line as it stands in the source, which is how the pass sees it.
pub(super) fn unrepaired_head(line: &[u8]) -> Option<Head<'_>> {
    line::head(possible_log_line(line)?)
}

/// The line without its carriage return, unless it is indented or too long to be a log line.
#[inline(always)]
pub(super) fn possible_log_line(line: &[u8]) -> Option<&[u8]> {
    let line = line.strip_suffix(b"\r").unwrap_or(line);
    if line.first() == Some(&b' ') || line.len() > limits::LINE_BYTES {
        return None;
    }
    Some(line)
}

/// Whether the pass may leave out this line or its neighbours.
pub(super) fn is_quiet(line: &[u8], keywords: &Keywords) -> bool {
    line.len() <= LONG_LINE
        && unrepaired_head(line).is_some_and(|head| is_self_contained(&head))
        && !has_damaged_character(line)
        && keywords.greatest_in(line) < Some(KeywordKind::Signal)
}

/// Whether the fold will repair a character in this text. That can reveal a keyword, or change the head.
pub(super) fn has_damaged_character(text: &[u8]) -> bool {
    let is_damaged = |character| {
        character == repair::ESCAPE || repair::plain_character(character) != Some(character)
    };
    if text.is_ascii() {
        return text.contains(&(repair::ESCAPE as u8));
    }
    match str::from_utf8(text) {
        Ok(text) => text.contains(is_damaged),
        Err(_) => true,
    }
}

/// Whether a line means nothing beyond itself, if it holds no keyword.
#[inline(always)]
pub(super) fn is_self_contained(head: &Head) -> bool {
    let is_whole_entry = match head.format {
        // `key=<` opens a value of several lines.
        Format::Klog => !head.message.ends_with(b"=<"),
        Format::Json | Format::Logfmt | Format::Plain => true,
        Format::Wrapped => is_a_sentence(head),
        Format::Monitor | Format::Envelope => false,
    };
    // A fall in the seconds since the start marks a new run, so the fold has to see them all.
    let counts_from_start =
        matches!(head.stamp, Some(Stamp::Uptime(_))) && !head.wrappers.has(Wrappers::DMESG);
    is_whole_entry
        && !head.partial
        && head.level != Level::Fatal
        && !counts_from_start
        && !errors::is_left_to_fold(head)
}

/// Whether a log line may hold a command or a marker, and so end the streams above it.
pub(super) fn may_end_section(head: &Head) -> bool {
    may_be_ci_jobs(head) || memchr::memmem::find(head.payload, b"====").is_some()
}

/// A CI job puts a stamp, and nothing else, in front of whatever it prints.
fn may_be_ci_jobs(head: &Head) -> bool {
    head.format == Format::Wrapped && head.wrappers == Wrappers::TIMESTAMP
}

/// Text under a wrapper may instead be part of a trace, or of a table or document in a CI log.
fn is_a_sentence(head: &Head) -> bool {
    let text = head.message;
    let Some(space) = text.iter().position(|&byte| byte == b' ') else {
        return false;
    };
    let first_word = &text[..space];
    let is_word = first_word.first().is_some_and(u8::is_ascii_alphabetic)
        && first_word.iter().all(u8::is_ascii_alphanumeric);
    // A thread's name, as in `[worker-1] done`. In a CI log it may be a phase of kubeadm's.
    let is_label = matches!(first_word, [b'[', b'a'..=b'z', .., b']']) && !may_be_ci_jobs(head);
    if !(is_word || is_label) || TELLING_FIRST_WORDS.contains(&first_word) {
        return false;
    }
    let text = as_text(text);
    let has_columns = text.contains("  ");
    !has_columns && trace::opening(text).is_none() && !trace::is_frame(text)
}
