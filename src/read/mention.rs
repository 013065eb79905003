//! Tells a pasted error from a sentence that mentions one. Both hold the words of a known cause.
//!
//! `dial tcp 10.4.0.9:5432: connect: connection refused` is a program's. "I get connection refused when it starts"
//! is a person's, and is no evidence. Doubt counts against the program.

use std::ops::Range;

use super::simd::split_around;
use super::{bare, prose};

/// With no label, path or address in it, a line needs this many words to be more than a ticket's title.
const FEWEST_PLAIN_WORDS: usize = 5;

/// What people write before a colon.
const PERSONAL_LABELS: [&str; 16] = [
    "actual",
    "bug",
    "edit",
    "expected",
    "fix",
    "issue",
    "note",
    "problem",
    "question",
    "re",
    "solution",
    "subject",
    "summary",
    "title",
    "update",
    "workaround",
];

/// Words with which a sentence begins, and a program's error hardly ever does.
const SENTENCE_OPENERS: [&str; 16] = [
    "a",
    "after",
    "all",
    "an",
    "and",
    "every",
    "if",
    "in",
    "maybe",
    "now",
    "on",
    "our",
    "see",
    "so",
    "sometimes",
    "the",
];

/// Where a line stands.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Setting {
    /// In a fence, or among a program's other lines.
    Code,
    Text,
}

/// Whether a program wrote `line`, of which a known cause matches the bytes `matched`.
pub(crate) fn is_programs(line: &str, matched: Range<usize>, setting: Setting) -> bool {
    let (before, after) = (&line[..matched.start], &line[matched.end..]);
    // After `Error: `, any words are the program's, a question too.
    if prose::is_labelled_error(line) {
        return !prose::speaks_of_self(after);
    }
    let asks = after.ends_with(['?', '？']) && after.contains(char::is_alphabetic);
    let is_personal = asks || prose::speaks_of_self(before) || prose::speaks_of_self(after);
    if is_personal || has_personal_label(line) {
        return false;
    }
    let begins_as_error = bare::begins_as_error(line);
    if !begins_as_error && leads_in(before) {
        return false;
    }
    if setting == Setting::Code {
        return true;
    }
    if is_markdown_item(line)
        || comments(after)
        || line.ends_with(['?', '？']) && !prose::has_machine_marks(line)
    {
        return false;
    }
    if !prose::has_machine_marks(line) {
        let is_whole_line =
            !before.contains(char::is_alphabetic) && !after.contains(char::is_alphabetic);
        return is_whole_line && line.split(' ').count() >= FEWEST_PLAIN_WORDS;
    }
    begins_as_error || !ends_in_plain_word(before) || before.contains(": ")
}

/// Whether a line that no cause matches is a program's error all the same: `Error: open /data/db: is locked`.
pub(crate) fn is_programs_error(line: &str, setting: Setting) -> bool {
    let Some((_, message)) = split_around(line, ": ") else {
        return false;
    };
    let is_machine_made = || {
        prose::has_machine_marks(message)
            && !prose::is_personal(message)
            && !prose::is_narration(message)
    };
    prose::is_labelled_error(line) && (setting == Setting::Code || is_machine_made())
}

/// `Workaround: …`, `Expected behaviour: …`
pub(super) fn has_personal_label(line: &str) -> bool {
    let Some((label, _)) = line.split_once(':') else {
        return false;
    };
    let label = label.trim_matches('*');
    label.starts_with(char::is_uppercase)
        && label.split(' ').count() <= 2
        && prose::has_word_of(label, &PERSONAL_LABELS)
}

/// Whether the words before a match tell of it: `The pod logs `, `After the upgrade: `.
pub(super) fn leads_in(before: &str) -> bool {
    let own_words = before
        .split([':', '"', '`'])
        .next()
        .unwrap_or(before)
        .trim();
    // One word is a label or a subject, as in `pods "api-0" is forbidden`.
    let Some((first_word, _)) = own_words.split_once(' ') else {
        return false;
    };
    // In `The Service "api" is invalid`, the API server names a kind.
    let names_kind = before.starts_with("The ")
        && own_words["The".len()..]
            .trim_start()
            .starts_with(char::is_uppercase)
        && before[own_words.len()..].starts_with(" \"");
    !names_kind
        && (prose::has_word_of(first_word, &SENTENCE_OPENERS) || prose::is_narration(own_words))
}

/// Whether the words after a match go on about it: ` happens when the node is new`.
fn comments(after: &str) -> bool {
    let is_same_sentence = !after.starts_with(['.', ':', ';', '(']) && !after.starts_with(" (");
    let sentence = after.split(": ").next().unwrap_or(after);
    is_same_sentence && prose::is_narration(&sentence.replace(':', ""))
}

/// A heading, an item of a list or a row of a table.
pub(super) fn is_markdown_item(line: &str) -> bool {
    let marker = line.split(' ').next().unwrap_or_default();
    let is_number = marker
        .strip_suffix('.')
        .is_some_and(|number| number.parse::<u8>().is_ok());
    is_number
        || matches!(marker, "-" | "*" | "|")
        || marker.starts_with('#')
        || marker.starts_with("**")
}

/// Programs set off the parts of an error with colons, quotes and brackets. A sentence runs into it.
fn ends_in_plain_word(before: &str) -> bool {
    let last_word = before
        .trim_end_matches([' ', '`', '"'])
        .rsplit(' ')
        .next()
        .unwrap_or_default();
    before.trim_end().contains(' ') && last_word.chars().all(char::is_alphabetic)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The matched words stand between `«` and `»`.
    fn is_programs_in_text(marked: &str) -> bool {
        let start = marked.find('«').unwrap();
        let end = marked.find('»').unwrap() - '«'.len_utf8();
        is_programs(&marked.replace(['«', '»'], ""), start..end, Setting::Text)
    }

    #[test]
    fn knows_an_error_that_was_pasted_alone() {
        for line in [
            "«dial tcp 10.4.0.9:5432: connect: connection refused»",
            "mkdir: cannot create directory '/data': «Permission denied»",
            "«no space left on device»",
            "pods \"api-0\" «is forbidden: exceeded quota»: compute",
            "The Service \"api\" «is invalid: spec.ports: Required value»",
            "error when creating \"a.yaml\": «admission webhook denied the request»",
            "Error: «Cannot connect to the daemon». Is it running?",
            "psql: error: connection to server failed: «Connection refused»",
        ] {
            assert!(is_programs_in_text(line), "{line}");
        }
    }

    #[test]
    fn an_unknown_error_in_a_text_needs_a_machines_marks() {
        assert!(is_programs_error(
            "Error: open /data/db: is odd",
            Setting::Text
        ));
        assert!(is_programs_error("Error: something odd", Setting::Code));
        for line in [
            "Error: something odd",
            "Error: the pod cannot read /data",
            "Path: /data/db",
        ] {
            assert!(!is_programs_error(line, Setting::Text), "{line}");
        }
    }

    #[test]
    fn knows_a_sentence_that_mentions_one() {
        for line in [
            "I get «connection refused» when I call db:5432",
            "is this «out of memory»?",
            "«Connection refused»",
            "«Connection refused» errors appear after a minute",
            "«Connection refused» on db:5432 keeps coming back",
            "The service at db:5432 gives «connection refused» every morning",
            "Nginx at /healthz returns «connection refused»",
            "Logs show `«dial tcp 10.4.0.9:5432: connect: connection refused»` at start",
            "After the upgrade: «x509: certificate has expired»",
            "Expected: no «connection refused» from db:5432",
            "## «x509: certificate signed by unknown authority»",
            "- check for «no space left on device» in /var/log",
            "Error: «connection refused», and I do not know why",
        ] {
            assert!(!is_programs_in_text(line), "{line}");
        }
    }
}
