//! Which kind of object a `data` field belongs to, by the fields beside it.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::value;
use crate::redact::pattern;

/// How far from its data, in bytes, an object is searched for its kind. Annotations can lie between the two.
const REACH: usize = 16 << 10;

/// In a list from the API an item has no `kind`, but only a Secret has such a `type`.
static KIND_OR_TYPE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r#"^(?:kind\\*"?: *\\*["']?(\w+)|type\\*"?: *\\*["']?(?:Opaque|[\w.]+\.(?:io|sh)/))"#)
});

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Owner {
    Unknown,
    Other,
    Secret,
}

fn owner_by(field: &str) -> Owner {
    if !field.starts_with(['k', 't']) {
        return Owner::Unknown;
    }
    match KIND_OR_TYPE.captures(field).map(|field| field.get(1)) {
        None => Owner::Unknown,
        Some(Some(kind)) if kind.as_str() != "Secret" => Owner::Other,
        Some(_) => Owner::Secret,
    }
}

/// The text that is searched before and after `data`.
fn surroundings(text: &str, data: &Range<usize>) -> (Range<usize>, Range<usize>) {
    let start = text.floor_char_boundary(data.start.saturating_sub(REACH));
    let end = text.floor_char_boundary(data.end + REACH);
    (start..data.start, data.end..end)
}

/// For YAML. `data` runs from the key, which is in `column`, to the end of the last entry.
pub(super) fn in_block(text: &str, data: Range<usize>, column: usize) -> Owner {
    let (before, after) = surroundings(text, &data);
    let ends_object = |line: &str| {
        let is_other_data = line.get(column..) == Some("data:");
        line.starts_with("---") || value::indent(line) < column || is_other_data
    };
    let begins_item = |line: &str| value::indent(line) == column && line[..column].contains('-');
    let has_field = |line: &&str| !value::is_blank_or_comment(line) && *line != "|";
    let mut owner = Owner::Unknown;

    let mut has_passed_version = false;
    for line in text[before].lines().rev().filter(has_field) {
        if ends_object(line) {
            break;
        }
        let field = line.get(column..).unwrap_or_default();
        // Where nothing parts two objects, `apiVersion` is the first field or the second.
        if has_passed_version && !field.starts_with("kind:") {
            break;
        }
        owner = owner.max(owner_by(field));
        has_passed_version = field.starts_with("apiVersion:");
        if begins_item(line) {
            break;
        }
    }
    // What was found above belongs to the item before.
    if text[..data.start].ends_with("- ") {
        owner = Owner::Unknown;
    }
    for line in text[after].lines().skip(1).filter(has_field) {
        let field = line.get(column..).unwrap_or_default();
        if ends_object(line) || begins_item(line) || field.starts_with("apiVersion:") {
            break;
        }
        owner = owner.max(owner_by(field));
    }
    owner
}

/// For JSON. `data` runs from the key to the end of the last entry, which is inside the braces.
pub(super) fn in_braces(text: &str, data: Range<usize>) -> Owner {
    let (before, after) = surroundings(text, &data);
    let above = among_siblings(text, before.rev(), 0, [b'}', b'{']);
    above.max(among_siblings(text, after, 1, [b'{', b'}']))
}

/// Goes through `offsets` to the end of the object, from `depth` levels inside it.
fn among_siblings(
    text: &str,
    offsets: impl Iterator<Item = usize>,
    mut depth: usize,
    [enters, leaves]: [u8; 2],
) -> Owner {
    let mut owner = Owner::Unknown;
    for at in offsets {
        match text.as_bytes()[at] {
            byte if byte == enters => depth += 1,
            byte if byte == leaves && depth == 0 => break,
            byte if byte == leaves => depth -= 1,
            b'k' | b't' if depth == 0 && !text[..at].ends_with(char::is_alphanumeric) => {
                owner = owner.max(owner_by(&text[at..]));
            }
            _ => {}
        }
    }
    owner
}
