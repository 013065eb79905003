//! An object's whole text as a tree of values, whatever its syntax.
//!
//! The scan's readers keep what the rules need, in the API's shape. A diff needs every line, as it was printed.

use serde_json::{Map, Value};

use super::{ObjectText, Syntax};
use crate::model::limits;
use crate::read::quoted;

#[derive(Clone, Copy)]
struct Line<'a> {
    indent: usize,
    text: &'a str,
}

impl<'a> Line<'a> {
    fn new(line: &'a str) -> Self {
        let text = line.trim_start();
        Self {
            indent: line.len() - text.len(),
            text,
        }
    }

    fn is_item(&self) -> bool {
        self.text == "-" || self.text.starts_with("- ")
    }

    fn pair(&self) -> Option<(&'a str, &'a str)> {
        let (key, value) = match self.text.split_once(": ") {
            Some(pair) => pair,
            None => (self.text.strip_suffix(':')?, ""),
        };
        let is_in_quotes = key.starts_with(['"', '\'']) && !key[1..].ends_with(['"', '\'']);
        if is_in_quotes || key.contains("  ") {
            return None;
        }
        Some((key.trim_matches(['"', '\'']), value.trim()))
    }
}

pub(super) fn outline(object: &ObjectText) -> Result<Value, String> {
    match object.syntax {
        Syntax::Json => serde_json::from_str(&object.text).map_err(|_| {
            "One of the two is not whole JSON, so they cannot be compared.".to_owned()
        }),
        Syntax::Row => Ok(cells(&object.text)),
        Syntax::Yaml | Syntax::Description => {
            let lines = object.text.lines().map(Line::new);
            let lines: Vec<Line> = lines.filter(|line| !line.text.is_empty()).collect();
            Ok(match block(&lines, object.syntax, 0) {
                Value::Array(mut items) if items.len() == 1 => items.remove(0),
                whole => whole,
            })
        }
    }
}

/// Columns are at least two spaces apart, and a cell such as `7 (2m ago)` has single ones.
fn cells(header_and_row: &str) -> Value {
    let split = |line: &str| -> Vec<String> {
        let cells = line.split("  ").flat_map(|part| part.split('\t'));
        let cells = cells.map(str::trim).filter(|cell| !cell.is_empty());
        cells.map(str::to_owned).collect()
    };
    let Some((header, row)) = header_and_row.split_once('\n') else {
        return Value::from(split(header_and_row).join("  "));
    };
    let cells = split(row).into_iter().map(Value::from);
    Value::Object(split(header).into_iter().zip(cells).collect())
}

fn block(lines: &[Line], syntax: Syntax, depth: usize) -> Value {
    let Some((first, rest)) = lines.split_first() else {
        return Value::from("");
    };
    if depth >= limits::DOCUMENT_DEPTH {
        scalar(first.text, rest, syntax)
    } else if first.is_item() && syntax == Syntax::Yaml {
        let items = lines.chunk_by(|_, next| !next.is_item() || next.indent > first.indent);
        let item = |lines: &[Line]| {
            let mut lines = lines.to_vec();
            lines[0] = Line {
                indent: lines[0].indent + "- ".len(),
                text: lines[0].text[1..].trim_start(),
            };
            block(&lines, syntax, depth + 1)
        };
        items.map(item).collect()
    } else if first.pair().is_some() {
        let is_part = |next: &Line| next.indent > first.indent || next.is_item();
        let mut members = Map::new();
        for member in lines.chunk_by(|_, next| is_part(next)) {
            let (key, value) = member[0].pair().unwrap_or((member[0].text, ""));
            let value = match value {
                "" => block(&member[1..], syntax, depth + 1),
                _ => scalar(value, &member[1..], syntax),
            };
            members.insert(key.to_owned(), value);
        }
        Value::Object(members)
    } else {
        scalar(first.text, rest, syntax)
    }
}

fn scalar(first: &str, rest: &[Line], syntax: Syntax) -> Value {
    let rest = rest.iter().map(|line| line.text);
    let lines: Vec<&str> = std::iter::once(first).chain(rest).collect();
    if syntax == Syntax::Description {
        return lines.join("\n").into();
    }
    if first.starts_with(['|', '>']) && first.len() <= "|2-".len() {
        return lines[1..].join("\n").into();
    }
    let text = lines.join(" ");
    let inside = |quote: char| text.strip_prefix(quote)?.strip_suffix(quote);
    if let Some(inside) = inside('"') {
        quoted::unescape(inside).into()
    } else if let Some(inside) = inside('\'') {
        inside.replace("''", "'").into()
    } else {
        text.into()
    }
}
