//! The words of a row, before they are dealt out to columns.

use super::TableKind;
use super::column::is_status;

/// Without the bars of a Markdown table.
pub(super) fn words_of(line: &str) -> Vec<&str> {
    let mut words: Vec<&str> = line.split_ascii_whitespace().collect();
    if words.first() == Some(&"|") {
        words.retain(|word| *word != "|");
    }
    words
}

/// The kind of table of which this word can be the cell that makes a row convincing without a header.
///
/// A line is tried only in the layouts of the kinds that its words tell of, and most lines in none.
pub(super) fn kind_told_by(word: &str) -> Option<TableKind> {
    /// `host_` and a UUID.
    const SHORTEST_HOLDER: usize = 37;
    Some(match word.as_bytes() {
        // JSON, and no sender's name.
        [b'{', b'"', ..] => return None,
        // An event's type, and the sender of an event that has none.
        b"Normal" | b"Warning" | [b'{', ..] => TableKind::Events,
        bytes if bytes.len() >= SHORTEST_HOLDER && bytes.contains(&b'_') => TableKind::Leases,
        // `1/2`
        [b'0'..=b'9', rest @ ..] if rest.contains(&b'/') => TableKind::Pods,
        _ if word.starts_with("Ready") || word.starts_with("NotReady") => TableKind::Nodes,
        _ if is_status(word) => TableKind::Other,
        _ => return None,
    })
}
