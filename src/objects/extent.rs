//! Where an object's text begins and ends, given the line of its name.

use std::ops::Range;

use super::{Line, ObjectText, Syntax};
use crate::read::{command, repair};

pub(super) struct Found {
    pub text: ObjectText,
    /// Whether it touches an end of the lines that were looked at.
    pub may_go_on: bool,
}

fn found(syntax: Syntax, lines: &[Line], extent: Range<usize>) -> Found {
    let own: Vec<&str> = lines[extent.clone()].iter().map(|it| &*it.text).collect();
    Found {
        text: ObjectText {
            syntax,
            text: own.join("\n").trim_matches('\n').to_owned(),
        },
        may_go_on: extent.start == 0 || extent.end == lines.len(),
    }
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

/// `column` is that of the name, where its line holds several values, and else 0.
pub(super) fn of_manifest(lines: &[Line], at: usize, column: u32) -> Found {
    let line = lines[at].text.trim_start();
    let is_member = line.starts_with('"') || line.ends_with("\",");
    if is_member || column > 0 && line.contains("\":") {
        of_json(lines, at, column)
    } else if line.contains("{\"") || line.starts_with('{') {
        // An audit event or a log service's record, which is all that its line holds.
        found(Syntax::Json, lines, at..at + 1)
    } else {
        of_yaml(lines, at)
    }
}

/// The name is in `metadata`, so the object is the second pair of braces around it.
fn of_json(lines: &[Line], at: usize, column: u32) -> Found {
    let texts: Vec<&str> = lines.iter().map(|line| &*line.text).collect();
    let text = texts.join("\n");
    let line_start: usize = texts[..at].iter().map(|line| line.len() + 1).sum();
    let mut characters = texts[at].char_indices();
    let name = line_start + characters.nth(column as usize).map_or(0, |(at, _)| at);

    let mut open = Vec::new();
    let mut braces = braces(&text).peekable();
    while let Some((offset, brace)) = braces.next_if(|&(offset, _)| offset < name) {
        if brace == b'{' {
            open.push(offset);
        } else {
            open.pop();
        }
    }
    // A fragment may begin inside the object.
    let start = open.iter().nth_back(1).copied();
    let mut depth = 2;
    let end = braces.find_map(|(offset, brace)| {
        depth += if brace == b'{' { 1 } else { -1 };
        (depth == 0).then_some(offset + 1)
    });
    let first = start.or(open.last().copied()).unwrap_or(line_start);
    let before_on_line = text[..first].rsplit('\n').next().unwrap_or_default();
    let margin = match before_on_line.trim_start() {
        "" => before_on_line.len(),
        _ => 0,
    };
    Found {
        text: ObjectText {
            syntax: Syntax::Json,
            text: text[first - margin..end.unwrap_or(text.len())].to_owned(),
        },
        may_go_on: start.is_none() || end.is_none(),
    }
}

/// The braces outside of strings, with their offsets. No string goes on past its line.
fn braces(text: &str) -> impl Iterator<Item = (usize, u8)> {
    let mut is_in_string = false;
    let mut is_escaped = false;
    text.bytes().enumerate().filter(move |&(_, byte)| {
        let was_escaped = is_escaped;
        is_escaped = byte == b'\\' && !was_escaped;
        match byte {
            b'\n' => is_in_string = false,
            b'"' if !was_escaped => is_in_string = !is_in_string,
            _ => {}
        }
        !is_in_string && matches!(byte, b'{' | b'}')
    })
}

/// How a line stands to a YAML object whose own keys are at some depth.
#[derive(PartialEq)]
enum Standing<'a> {
    Inside,
    OwnKey(&'a str),
    /// It begins an item of the list that the object is in.
    StartsItem,
    Outside,
}

fn standing(line: &str, depth: usize) -> Standing<'_> {
    let text = line.trim_start();
    let is_item = text == "-" || text.starts_with("- ");
    if text.is_empty() || indent(line) > depth || is_item && indent(line) == depth {
        return Standing::Inside;
    }
    if is_item && indent(line) + "- ".len() == depth {
        return Standing::StartsItem;
    }
    let word = text.split(' ').next().unwrap_or_default();
    match word.strip_suffix(':') {
        Some(key) if indent(line) == depth && key.starts_with(char::is_lowercase) => {
            Standing::OwnKey(key)
        }
        _ => Standing::Outside,
    }
}

fn of_yaml(lines: &[Line], at: usize) -> Found {
    let is_metadata = |line: &Line| line.text.trim_start_matches([' ', '-']) == "metadata:";
    let metadata = lines[..=at].iter().rposition(is_metadata).unwrap_or(at);
    let line = &lines[metadata].text;
    let depth = line.len() - line.trim_start_matches([' ', '-']).len();

    // A watch can print one object after another with nothing between them, so a key that comes again ends one.
    let mut keys = Vec::new();
    let mut start = metadata;
    for (position, line) in lines[..=metadata].iter().enumerate().rev() {
        match standing(&line.text, depth) {
            Standing::Inside if position == 0 => start = 0,
            Standing::Inside => {}
            Standing::OwnKey(key) if !keys.contains(&key) && !follows_metadata(key, &keys) => {
                keys.push(key);
                start = position;
            }
            Standing::StartsItem => {
                start = position;
                break;
            }
            Standing::OwnKey(_) | Standing::Outside => break,
        }
    }
    let belongs = |line: &&Line| match standing(&line.text, depth) {
        Standing::Inside => true,
        Standing::OwnKey(key) => !keys.contains(&key),
        Standing::StartsItem | Standing::Outside => false,
    };
    let end = at + 1 + lines[at + 1..].iter().take_while(belongs).count();
    found(Syntax::Yaml, lines, start..end)
}

/// Whether a key above `apiVersion` is the end of the object before.
fn follows_metadata(key: &str, keys_below: &[&str]) -> bool {
    keys_below.contains(&"apiVersion") && matches!(key, "spec" | "status" | "type")
}

/// It goes on through its events, to the next description or to whatever else follows a blank line.
pub(super) fn of_description(lines: &[Line], at: usize) -> Found {
    let margin = indent(&lines[at].text);
    let is_end = |pair: &[Line]| {
        let (before, line) = (&pair[0].text, &pair[1].text);
        let text = line.trim_start();
        if text.is_empty() || indent(line) > margin {
            return false;
        }
        let is_field = text.split_once(':').is_some_and(|(key, _)| key.len() < 40);
        repair::is_fence(text)
            || command::read(text).is_some()
            || before.is_empty() && (text.starts_with("Name:") || !is_field)
    };
    let length = lines[at..].windows(2).position(is_end);
    let end = length.map_or(lines.len(), |length| at + 1 + length);
    Found {
        may_go_on: length.is_none(),
        ..found(Syntax::Description, lines, at..end)
    }
}

/// A table's header is among the landmarks.
pub(super) fn of_row(lines: &[Line], at: usize, landmarks: &[u32]) -> Found {
    let row = &lines[at];
    let above = &landmarks[..landmarks.partition_point(|&line| line < row.number)];
    let position = above
        .last()
        .and_then(|number| lines.binary_search_by_key(number, |it| it.number).ok());
    let header = position.map(|position| &lines[position].text);
    let text = match header.filter(|header| header.contains("NAME")) {
        Some(header) => format!("{header}\n{}", row.text),
        None => row.text.clone(),
    };
    Found {
        text: ObjectText {
            syntax: Syntax::Row,
            text,
        },
        may_go_on: !above.is_empty() && position.is_none(),
    }
}
