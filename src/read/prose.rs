//! Tells a program's output from a text in which a person wrote something.
//!
//! Prose must never become evidence, so doubt counts against the program. A text that is not taken as all output
//! still has its stamped lines and its traces read.

use std::borrow::Cow;

use super::export::csv::CsvReader;
use super::line::{self, Format};
use super::simd::split_around;
use super::table::Table;
use super::{bare, client, command, describe, json, marker, repair, split, trace, yaml};
use crate::model::Place;

/// Words with which people speak of themselves or to a reader.
const PERSONAL_WORDS: &[&str] = &[
    "i", "i'm", "i've", "i'd", "my", "me", "we", "we're", "we've", "our", "hi", "thanks", "anyone",
    "anybody", "someone", "idea", "ideas",
];

/// Words with which people tell what happened. Programs use them too, but seldom in their first or last line.
const NARRATING_WORDS: &[&str] = &[
    "it",
    "it's",
    "this",
    "these",
    "that",
    "here",
    "there",
    "following",
    "below",
    "above",
    "but",
    "because",
    "since",
    "when",
    "why",
    "then",
    "also",
    "still",
    "again",
    "keeps",
    "seems",
    "looks",
    "happens",
    "says",
    "shows",
    "seeing",
    "getting",
    "tried",
    "upgrade",
    "upgrading",
    "yesterday",
    "pod",
    "pods",
];

/// What a whole text is.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Content {
    /// Anything: a ticket, a terminal session, kubectl's output.
    #[default]
    Mixed,
    /// Nothing but a program's output, some of it with stamps.
    StampedOutput,
    /// Nothing but a program's output, with no stamp.
    BareOutput,
}

/// Who seems to have written a line with no header.
#[derive(Clone, Copy, PartialEq)]
enum Voice {
    /// It says what only a running program says: an error, a trace, a `Starting …`.
    Program,
    /// It has a label, a path or a flag, as a program's lines have, and a form or a table too.
    Machine,
    /// It opens JSON or YAML, which a log may hold and kubectl prints.
    Document,
    /// It is indented, or the edge of a banner, and so goes with the line before.
    Continuation,
    Unknown,
    /// A person, or the shell and kubectl that they ran. Also whoever put words in front of a log line.
    Person,
}

impl Content {
    /// Judges from a text's first lines. Log lines between two others may be missing, and must not change the answer.
    pub fn of(lines: &[&str]) -> Self {
        let mut has_stamps = false;
        let mut has_program_lines = false;
        // Bare lines that could be a program's, less those of an unknown voice.
        let mut balance = 0;
        for (position, line) in lines.iter().enumerate() {
            if line.is_empty() {
                continue;
            }
            if let Some(head) = line::head(line.as_bytes()) {
                if head.format == Format::Envelope {
                    return Self::Mixed;
                }
                has_stamps |= head.stamp.is_some();
                has_program_lines = true;
                continue;
            }
            if CsvReader::from_header(line).is_some() {
                return Self::Mixed;
            }
            match voice_of(line) {
                Voice::Person => return Self::Mixed,
                // Until a logger has spoken, a document is kubectl's.
                Voice::Document if !has_stamps => return Self::Mixed,
                Voice::Document | Voice::Continuation => {}
                Voice::Program | Voice::Machine | Voice::Unknown
                    if stands_as_prose(lines, position) =>
                {
                    return Self::Mixed;
                }
                Voice::Program => {
                    has_program_lines = true;
                    balance += 1;
                }
                Voice::Machine => balance += 1,
                Voice::Unknown => balance -= 1,
            }
        }
        if has_stamps {
            Self::StampedOutput
        } else if has_program_lines && balance >= 0 {
            Self::BareOutput
        } else {
            Self::Mixed
        }
    }
}

/// People write before and after what they paste, and seldom inside it.
fn stands_as_prose(lines: &[&str], position: usize) -> bool {
    let line = lines[position];
    if trace::is_frame(line) || bare::is_unmistakable(line) || is_labelled_error(line) {
        return false;
    }
    let above = lines[..position].last().copied().unwrap_or_default();
    let below = lines.get(position + 1).copied().unwrap_or_default();
    let is_at_edge = above.is_empty() || below.is_empty();
    let is_title =
        above.is_empty() && below.is_empty() && lines.len() > 1 && is_plain_sentence(line);
    // A program follows `Usage:` with indented lines, where a person follows `Logs:` with a log.
    let is_lead_in = is_heading(line) && !below.starts_with([' ', '\t']);
    is_at_edge && is_narration(line) || is_title || is_lead_in
}

/// Whether a line introduces what follows it: `## Logs`, `**Server 1**`, `On the second node:`.
pub(crate) fn is_heading(text: &str) -> bool {
    text.ends_with([':', '：']) || text.starts_with('#') || text.starts_with("**")
}

/// Whether a line is a question, or speaks in the first person.
pub(crate) fn is_personal(text: &str) -> bool {
    !text.starts_with([' ', '\t'])
        && (text.ends_with(['?', '？']) || speaks_of_self(text))
        && !is_labelled_error(text)
}

pub(super) fn speaks_of_self(text: &str) -> bool {
    has_word_of(text, PERSONAL_WORDS)
}

fn voice_of(line: &str) -> Voice {
    if trace::is_frame(line) || bare::is_unmistakable(line) {
        return Voice::Program;
    }
    if is_markdown(line) || is_terminal_session(line) || !split::records(line, None).is_empty() {
        return Voice::Person;
    }
    if json::opens(line) || yaml::opens(line) || describe::opens(line) {
        return Voice::Document;
    }
    if line.starts_with([' ', '\t'])
        || !line.contains(char::is_alphanumeric)
        || marker::read(line).is_some()
    {
        return Voice::Continuation;
    }
    if is_personal(line) {
        return Voice::Person;
    }
    if bare::tells_of_error(line) || reports_progress(line) {
        Voice::Program
    } else if has_machine_marks(line) {
        Voice::Machine
    } else {
        Voice::Unknown
    }
}

fn is_markdown(line: &str) -> bool {
    let is_bold = line.starts_with("**")
        && line.trim_end_matches(':').ends_with("**")
        && !line.starts_with("***");
    let is_title = line.starts_with("##")
        && line.trim_start_matches('#').starts_with(' ')
        && !line.ends_with('#');
    repair::is_fence(line) || is_bold || is_title
}

/// A command, or something that only kubectl prints.
fn is_terminal_session(line: &str) -> bool {
    command::read(line).is_some()
        || client::level_of(line).is_some()
        || describe::is_events_heading(line)
        || Table::from_header(line, None).is_some()
        || Table::from_row(line, Place::default()).is_some()
}

/// `Error: …` or `KeyError: …`, after which any words are the program's.
pub(super) fn is_labelled_error(line: &str) -> bool {
    match split_around(line, ": ") {
        Some((label, _)) => {
            !label.contains(' ') && (bare::tells_of_error(line) || trace::opening(line).is_some())
        }
        None => false,
    }
}

/// `The pod keeps restarting`. Only the words before a colon or a quote count: the rest may be a quoted message.
pub(super) fn is_narration(line: &str) -> bool {
    let own_words = line.split([':', '"', '`']).next().unwrap_or(line);
    has_word_of(own_words, NARRATING_WORDS) || line.ends_with('。')
}

/// Words and nothing else, as the title of a ticket is: `Cannot start on ARM nodes`.
pub(crate) fn is_plain_sentence(line: &str) -> bool {
    !has_machine_marks(line) && !reports_progress(line)
}

/// `Starting worker`, `Loaded 3 rules`, `waiting for the database...`
fn reports_progress(line: &str) -> bool {
    let first_word = line.split(' ').next().unwrap_or_default();
    first_word.ends_with("ing") || first_word.ends_with("ed") || line.ends_with("...")
}

/// A label, a path, a flag, a setting or an address.
pub(super) fn has_machine_marks(line: &str) -> bool {
    let is_machine_word = |word: &str| {
        word.starts_with("--")
            || word.contains(['/', '=', '_', '[', '@'])
            || word.trim_end_matches(':').contains(':')
    };
    line.contains(": ") || line.split(' ').any(is_machine_word)
}

#[inline]
pub(super) fn has_word_of(text: &str, known: &[&str]) -> bool {
    let is_mark = |byte: &u8| matches!(byte, b',' | b'.' | b'!' | b'?' | b':' | b'(' | b')');
    let is_known = |word: &[u8]| {
        let is_it =
            |known: &&str| known.len() == word.len() && word.eq_ignore_ascii_case(known.as_bytes());
        known.iter().any(is_it)
    };
    let text = if text.is_ascii() {
        Cow::Borrowed(text)
    } else {
        text.replace('’', "'").into()
    };
    text.as_bytes().split(|&byte| byte == b' ').any(|word| {
        let start = word.iter().take_while(|byte| is_mark(byte)).count();
        let marks_at_end = word[start..]
            .iter()
            .rev()
            .take_while(|byte| is_mark(byte))
            .count();
        is_known(&word[start..word.len() - marks_at_end])
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    const LOG_LINE: &str = "I0301 10:02:11.123456 1 a.go:1] started";

    fn content(text: &str) -> Content {
        Content::of(&text.lines().collect::<Vec<_>>())
    }

    #[test]
    fn knows_output_with_no_stamps() {
        for text in [
            "exec /app/server: exec format error",
            "Starting worker\nLoaded 3 queues\nError: I cannot open /data/db",
            "shop 2.4.1\nListening on :8080",
            "Error: unknown command \"serv\"\nUsage:\n  shop [command]\n\nRun 'shop --help' for usage.",
            "> shop@1.0.0 start\n\nsh: 1: next: not found",
        ] {
            assert_eq!(content(text), Content::BareOutput, "{text}");
        }
        assert_eq!(
            content(&format!("{LOG_LINE}\nError: no such host")),
            Content::StampedOutput
        );
    }

    #[test]
    fn one_line_of_prose_makes_a_ticket() {
        for text in [
            "",
            "The service is down",
            "Version: 1.28\nCloud: none",
            "Error: no such host\nAny idea?",
            "We get this at start\nError: no such host",
            "Error: no such host\nThe pod then restarts.",
            "error: You must be logged in to the server (Unauthorized)",
            "```\nError: no such host\n```",
            &format!("Cannot start on ARM nodes\n\n{LOG_LINE}"),
            &format!("{LOG_LINE}\nSecond replica:\n{LOG_LINE}"),
            &format!("{LOG_LINE}\n\nLooks like it failed to renew lease shop/lock"),
        ] {
            assert_eq!(content(text), Content::Mixed, "{text}");
        }
    }
}
