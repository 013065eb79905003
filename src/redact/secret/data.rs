//! The `data` and `stringData` of a Secret, whose keys can be called anything.

use std::sync::LazyLock;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use regex::Regex;

use super::owner::{self, Owner};
use super::{Found, value};
use crate::redact::pattern;
use crate::redact::random::looks_random;

static DATA: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"(?m)\b(data|stringData)(?:\\*": ?\{|: ?\{|:[ \t]*\r?$)"#));
static SECRET_KIND: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"\bkind\\*"?: *\\*["']?Secret(?:List)?\b|\btype\\*"?: *\\*"?(?:Opaque|kubernetes\.io/)"#,
    )
});
static FLOW_KEY: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"^(?:\\*["'])?[\s,]*\\*["']?[\w.-]+\\*["']?: *"#));
static BLOCK_KEY: LazyLock<Regex> = LazyLock::new(|| pattern(r#"^["']?([\w.-]+)["']?:(?: +|$)"#));

/// Data whose own object does not say what it is counts as a Secret's within so many bytes of one.
const REACH: usize = 4096;

struct Entry {
    value_start: usize,
    /// `None` between braces.
    key_column: Option<usize>,
}

pub(super) fn find(found: &mut Found) {
    let text = found.text;
    let mut kinds: Option<Vec<usize>> = None;
    let mut done = 0;
    while let Some(data) = DATA.find_at(text, done) {
        let column = value::column_if_first(text, data.start());
        let block_column = column.filter(|_| !data.as_str().ends_with('{'));
        let (entries, end) = match block_column {
            Some(column) => block_entries(text, data.start(), column),
            None if data.as_str().ends_with('{') => flow_entries(text, data.end()),
            None => (Vec::new(), data.end()),
        };
        done = end.max(data.end());
        if entries.is_empty() {
            continue;
        }
        let owner = match block_column {
            Some(column) => owner::in_block(text, data.start()..done, column),
            None => owner::in_braces(text, data.start()..done),
        };
        let kinds = kinds.get_or_insert_with(|| {
            SECRET_KIND
                .find_iter(text)
                .map(|kind| kind.start())
                .collect()
        });
        let nearest = kinds.get(kinds.partition_point(|&kind| kind + REACH < data.start()));
        let is_secret = data.as_str().starts_with("stringData")
            || owner == Owner::Secret
            || owner == Owner::Unknown && nearest.is_some_and(|&kind| kind < end + REACH);
        for Entry {
            value_start,
            key_column,
        } in entries
        {
            let stops = if key_column.is_some() { "" } else { ",}" };
            let value = value::quoted(text, value_start)
                .unwrap_or_else(|| value::until(text, value_start, stops));
            if is_secret || is_base64(&text[value.clone()]) {
                match key_column {
                    Some(column) => _ = value::hide_yaml(found, value_start, column),
                    None => found.hide(value),
                }
            }
        }
    }
}

/// The entries between braces, and where they end.
fn flow_entries(text: &str, mut at: usize) -> (Vec<Entry>, usize) {
    let mut entries = Vec::new();
    while let Some(key) = FLOW_KEY.find(&text[at..]) {
        let value_start = at + key.end();
        at = match value::quoted(text, value_start) {
            Some(inside) => inside.end,
            None if key.as_str().contains('"') => break,
            None => value::until(text, value_start, ",}").end,
        };
        entries.push(Entry {
            value_start,
            key_column: None,
        });
    }
    (entries, at)
}

/// The entries on the lines below `data:`, and where they end. They may have lost their indentation.
fn block_entries(text: &str, data: usize, data_column: usize) -> (Vec<Entry>, usize) {
    const SIBLINGS: [&str; 6] = [
        "apiVersion",
        "kind",
        "metadata",
        "type",
        "immutable",
        "stringData",
    ];
    let (mut entries, mut end, mut first_column) = (Vec::new(), data, None);
    for (offset, line) in value::lines_after(text, data) {
        if line == "---" {
            break;
        }
        let column = value::indent(line);
        if matches!(&line[column..], "" | "|") || line[column..].starts_with('#') {
            continue;
        }
        let key_column = *first_column.get_or_insert(column);
        if column <= key_column {
            let Some(key) = BLOCK_KEY.captures(&line[column..]) else {
                break;
            };
            if column < key_column || (column <= data_column && SIBLINGS.contains(&&key[1])) {
                break;
            }
            entries.push(Entry {
                value_start: offset + column + key.get_match().end(),
                key_column: Some(column),
            });
        }
        end = offset + line.len();
    }
    (entries, end)
}

/// Whether it is encoded text or a key. `IfNotPresent` is valid base64 too, but of neither.
fn is_base64(value: &str) -> bool {
    const SHORTEST: usize = 8;
    let Ok(bytes) = STANDARD.decode(value) else {
        return false;
    };
    let is_text = bytes
        .iter()
        .all(|it| it.is_ascii_graphic() || it.is_ascii_whitespace());
    let is_key = value.ends_with('=') || looks_random(value) && value.contains(char::is_uppercase);
    value.len() >= SHORTEST && (is_text || is_key)
}
