//! The words of a row, before they are dealt out to columns.

use super::TableKind;
use super::column::is_status;
use crate::k8s::names::is_api_uid;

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
    let is_in_fraction = |byte: &u8| matches!(byte, b'0'..=b'9' | b'/');
    Some(match word.as_bytes() {
        // JSON, and no sender's name.
        [b'{', b'"', ..] => return None,
        // An event's type, and the sender of an event that has none.
        b"Normal" | b"Warning" | [b'{', ..] => TableKind::Events,
        _ if ends_in_uuid(word) => TableKind::Leases,
        // `1/2`
        [b'0'..=b'9', rest @ ..] if rest.contains(&b'/') && rest.iter().all(is_in_fraction) => {
            TableKind::Pods
        }
        _ if word.starts_with("Ready") || word.starts_with("NotReady") => TableKind::Nodes,
        _ if is_status(word) => TableKind::Other,
        _ => return None,
    })
}

/// As a lease's holder does: `host_` and a UUID.
fn ends_in_uuid(word: &str) -> bool {
    const UUID: usize = 36;
    let parts = word
        .len()
        .checked_sub(UUID)
        .and_then(|start| word.split_at_checked(start));
    parts.is_some_and(|(host, uuid)| host.ends_with('_') && is_api_uid(uuid))
}
