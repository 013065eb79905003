//! Finds the records in a line that lost its line breaks, as text does in some trackers and in chat.

use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::{Regex, RegexBuilder};

use super::cursor::Cursor;
use super::line::{self, Format, Head};
use super::{quoted, simd};

/// Shorter lines hold one record at most.
const SHORTEST: usize = 60;

fn regex(pattern: &str) -> Regex {
    RegexBuilder::new(pattern)
        .unicode(false)
        .ignore_whitespace(true)
        .build()
        .expect("a valid pattern")
}

/// Starts that are unmistakable, even once in the middle of a sentence.
static STAMPED: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r#"(?: (?:INFO|WARN|ERRO)\[\d{4}-\S+\]\x20 )? [A-Z][a-z]{2}\x20\d\d\x20\d\d:\d\d:\d\d\.\d{3}\x20 (?:-\x20\S+\x20+)? [IWE]\x20[a-z0-9-]+/
        | (?:INFO|WARN|ERRO)\[\d{4}-\S+\]\x20
        | \b [A-Z][a-z]{2}\x20+\d\d?\x20\d\d:\d\d:\d\d(?:\.\d+)?\x20[\w.-]+\x20(?:[\w.-]+\[\d+\]|kernel): (?:\x20[IWEF]\d{4}\x20\d\d:)?
        | (?:\[pod/\S+\]\x20)? (?:\d{4}-\d\d-\d\dT\S+\x20(?:std(?:out|err)\x20[FP]\x20)?)? \b[IWEF]\d{4}\x20\d\d:\d\d:\d\d\.\d{6}\x20+\d+\x20\S+:\d+\]
        | (?:\[pod/\S+\]\x20)? \b\d{4}-\d\d-\d\dT[\d:.]+Z[\x20\t]+(?:DEBUG|INFO|WARN|ERROR|FATAL)\b
        | \[pod/[\w.-]+/[\w.-]+\]\x20
        | \btime="\d{4}-\S+"\x20level=
        | \{"(?:level|ts|severity)":
        | \b[a-z][a-z0-9-]*\x20was\x20[A-Z]\w+=\w+,\x20but\x20became
        | \b\d+[\x20\t]+(?:Liveness|Readiness|Startup)[\x20\t]+(?:failed|errored)[\x20\t]+[\w.-]+/[\w.-]+
        | ====\x20(?:END|START)\x20logs"#,
    )
});

/// Starts of table rows and of a description's keys. It takes several to show that a line was joined.
static LISTED: LazyLock<Regex> = LazyLock::new(|| {
    regex(
        r"\b(?:\d+[smhd])+\x20+(?:\(x\d+\x20over\x20\w+\)\x20+)?(?:Normal|Warning)\x20+\w+\x20+[\w.]+/
        | \b(?:Normal|Warning)\x20+[A-Z]\w+\x20+(?:(?:\d+[smhd])+\b|<unknown>|<invalid>)
        | \b[a-z][a-z0-9.-]+\x20+\d+/\d+\x20+[A-Z][\w:/]+\x20+\d+\b
        | \b(?:Last\x20State|State|Reason|Exit\x20Code|Started|Finished|Ready|Restart\x20Count|Name|Namespace|Node|Status|Message|Limits|Requests|Events|Conditions|Containers|Priority|Labels|Start\x20Time|Image|Liveness|Readiness|Environment):\x20",
    )
});

/// Whether `text` holds one of the marks that every match of [`STAMPED`] has. This takes a fifth of the search's time.
fn may_be_stamped(text: &[u8]) -> bool {
    let is_mark = |at: usize| match &text[at..] {
        [b':', b'0'..=b'9', b'0'..=b'9', b':', ..]
        | [b'[', b'0'..=b'9', _, _, _, b'-', ..]
        | [b'Z', b' ' | b'\t', ..]
        | [b'{', b'"', b'l' | b't' | b's', ..] => true,
        [b'[', rest @ ..] => rest.starts_with(b"pod/"),
        [b'=', rest @ ..] => rest.starts_with(b"=== ") || text[..at].ends_with(b" level"),
        [b',', rest @ ..] => rest.starts_with(b" but became"),
        rest => [&b"Liveness"[..], b"Readiness", b"Startup"]
            .iter()
            .any(|probe| rest.starts_with(probe)),
    };
    simd::any(text, is_mark, |bytes| {
        let punctuation =
            bytes.are(b':') | bytes.are(b'[') | bytes.are(b'{') | bytes.are(b'=') | bytes.are(b',');
        punctuation | bytes.are(b'Z') | bytes.are(b'L') | bytes.are(b'R') | bytes.are(b'S')
    })
}

/// The same for the rows of [`LISTED`], and the keys without which the others do not count.
fn may_be_listed(text: &[u8]) -> bool {
    let words = [&b"Normal "[..], b"Warning ", b"State: ", b"Namespace: "];
    let is_mark = |at: usize| match &text[at..] {
        [b'/', b'0'..=b'9', ..] => text[..at].last().is_some_and(u8::is_ascii_digit),
        rest => words.iter().any(|word| rest.starts_with(word)),
    };
    simd::any(text, is_mark, |bytes| {
        bytes.are(b'/') | bytes.are(b'N') | bytes.are(b'W') | bytes.are(b'S')
    })
}

/// The byte ranges of a line's records, in order. Empty if the line is one record, or none.
pub(crate) fn records(text: &str, head: Option<&Head>) -> Vec<Range<usize>> {
    if text.len() < SHORTEST {
        return Vec::new();
    }
    let bytes = text.as_bytes();
    let mut starts = stamped_starts(bytes, head);
    if head.is_none() && starts.is_empty() && may_be_listed(bytes) {
        starts = listed_starts(text);
    }
    starts.retain(|&start| !bytes[..start].iter().all(u8::is_ascii_whitespace));
    if starts.is_empty() {
        return Vec::new();
    }
    starts.insert(0, 0);
    starts.push(text.len());
    let record =
        |&[start, end]: &[usize; 2]| start..start + without_trailing_prose(&text[start..end]).len();
    starts.array_windows().map(record).collect()
}

/// Where the rows of a table or the keys of a description start, if there are enough of them to be sure.
fn listed_starts(text: &str) -> Vec<usize> {
    const FEWEST_KEYS: usize = 4;
    const FEWEST_ROWS: usize = 2;
    /// After one of these, one row is enough.
    const HEADERS: [&str; 2] = ["READY STATUS RESTARTS", "Type Reason Age"];
    let mut all = Vec::new();
    let mut rows = Vec::new();
    for found in LISTED.find_iter(text.as_bytes()) {
        all.push(found.start());
        if !found.as_bytes().ends_with(b": ") {
            rows.push(found.start());
        }
    }
    let has_telling_key = text.contains("State: ") || text.contains("Namespace: ");
    if has_telling_key && all.len() - rows.len() >= FEWEST_KEYS {
        all
    } else if rows.len() >= FEWEST_ROWS || HEADERS.iter().any(|header| text.contains(header)) {
        rows
    } else {
        Vec::new()
    }
}

/// In a ticket, what follows a monitor's line is often a link, a footnote or the next command.
fn without_trailing_prose(record: &str) -> &str {
    let is_monitors = record.contains("clusteroperator/") || record.contains(", but became ");
    if !is_monitors
        || line::head(record.as_bytes()).is_some_and(|head| head.format != Format::Monitor)
    {
        return record.trim_end();
    }
    let end = [" http", " [1]", " $ "]
        .iter()
        .filter_map(|prose| record.find(prose))
        .min();
    record[..end.unwrap_or(record.len())].trim_end()
}

fn stamped_starts(bytes: &[u8], head: Option<&Head>) -> Vec<usize> {
    let mut starts = Vec::new();
    let mut from = head.map_or(0, |head| own_length(bytes, head));
    if !may_be_stamped(&bytes[from.min(bytes.len())..]) {
        return starts;
    }
    let mut quotes_counted_to = from;
    let mut is_in_quotes = false;
    while let Some(found) = STAMPED.find_at(bytes, from) {
        is_in_quotes ^= simd::unescaped_quotes(&bytes[quotes_counted_to..found.start()]) % 2 == 1;
        quotes_counted_to = found.start();
        from = found.end();
        // A record quoted inside another's text is part of that text.
        let is_in_record = head.is_some() || !starts.is_empty();
        if is_in_record && is_in_quotes {
            continue;
        }
        starts.push(found.start());
        is_in_quotes = false;
        if let Some(length) = json_record_length(&bytes[found.start()..]) {
            from = found.start() + length;
            quotes_counted_to = from;
        }
    }
    starts
}

/// The length of the JSON log line that `text` starts with.
fn json_record_length(text: &[u8]) -> Option<usize> {
    /// Enough to hold a record's time and level. Reading to the end each time would take quadratic time.
    const HEAD_BYTES: usize = 4096;
    let head = line::head(&text[..text.len().min(HEAD_BYTES)])?;
    if head.format != Format::Json {
        return None;
    }
    Some(quoted::take_bracketed(&mut Cursor::new(text)).len())
}

/// How much of a line is surely its first record's: its wrappers and header, or its whole JSON object.
fn own_length(line: &[u8], head: &Head) -> usize {
    match head.format {
        Format::Json | Format::Envelope => {
            line.len() - head.payload.len()
                + quoted::take_bracketed(&mut Cursor::new(head.payload)).len()
        }
        _ => (line.len() - head.message.len()).max(1),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn split(text: &str) -> Vec<&str> {
        records(text, line::head(text.as_bytes()).as_ref())
            .into_iter()
            .map(|range| &text[range])
            .collect()
    }

    #[test]
    fn splits_joined_records() {
        for pieces in [
            &[
                "It says:",
                "I0301 10:02:11.123456 1 a.go:1] one",
                "E0301 10:02:12.123456 1 a.go:1] two",
            ][..],
            &[
                r#"{"level":"info","ts":1709287331,"msg":"one"}"#,
                r#"{"level":"info","ts":1709287332,"msg":"two"}"#,
            ],
            &[
                "Warning BackOff 2m (x3 over 5m) kubelet Back-off",
                "Normal Pulled 5m kubelet Pulled it",
            ],
        ] {
            assert_eq!(split(&pieces.join(" ")), pieces);
        }
    }

    #[test]
    fn leaves_a_quoted_record_in_its_line() {
        let line = r#"I0301 10:02:11.123456 1 a.go:1] "Probe failed" output="E0301 10:02:10.123456 1 b.go:2] down""#;
        assert_eq!(split(line), [""; 0]);
    }
}
