//! One object's text as the input has it, and how two such texts differ.
//!
//! A scan keeps no text, only the place of each object's name. The object around it is found again when it is shown.

mod diff;
mod extent;
mod outline;

use std::io;

use serde::{Deserialize, Serialize};

pub(crate) use diff::{Difference, diff};

use crate::model::{Block, Form, Printing};
use crate::read::repair;
use crate::search::MOST_BYTES_READ;
use crate::source::Text;

/// How far to read on each side of an object's name. etcd takes no object over 1.5 MB, and indentation adds to that.
const REACH: u64 = 4 << 20;

/// How a text is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Syntax {
    Json,
    Yaml,
    Description,
    /// A table's header and one of its rows.
    Row,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ObjectText {
    pub syntax: Syntax,
    pub text: String,
}

/// A line of the input, without its colour codes, quote marks and frame.
struct Line {
    number: u32,
    text: String,
}

impl ObjectText {
    /// `index` and `landmarks` are those of the source that `text` is.
    pub fn read(
        printing: Printing,
        text: &dyn Text,
        index: &[Block],
        landmarks: &[u32],
    ) -> io::Result<Self> {
        let place = printing.citation.place;
        // Most objects are small, and cleaning megabytes of their neighbours would show.
        for reach in [REACH / 32, REACH] {
            let (lines, is_whole_source) = lines_around(place.line, reach, text, index)?;
            let Ok(at) = lines.binary_search_by_key(&place.line, |line| line.number) else {
                break;
            };
            let found = match printing.form {
                Form::Manifest => extent::of_manifest(&lines, at, place.column),
                Form::Description => extent::of_description(&lines, at),
                Form::Row => extent::of_row(&lines, at, landmarks),
            };
            if !found.may_go_on || is_whole_source || reach == REACH {
                return Ok(found.text);
            }
        }
        Err(io::Error::other("The input does not hold that line."))
    }
}

/// The lines within about `reach` bytes of a line, and whether those are all that the source has.
fn lines_around(
    number: u32,
    reach: u64,
    text: &dyn Text,
    index: &[Block],
) -> io::Result<(Vec<Line>, bool)> {
    let own = index.partition_point(|block| block.first_line + block.lines <= number);
    let Some(own) = index.get(own) else {
        return Ok((Vec::new(), true));
    };
    let first = index.partition_point(|block| block.bytes.end + reach <= own.bytes.start);
    let end = index.partition_point(|block| block.bytes.start < own.bytes.end + reach);
    let mut lines = Vec::new();
    for block in &index[first..end] {
        let start = block.bytes.start;
        let bytes = text.read(start..block.bytes.end.min(start + MOST_BYTES_READ))?;
        let numbers = block.first_line..block.first_line + block.lines;
        for (number, line) in numbers.zip(bytes.split(|&byte| byte == b'\n')) {
            let text = repair::clean(line).trim_end().to_owned();
            lines.push(Line { number, text });
        }
    }
    Ok((lines, end - first == index.len()))
}

#[cfg(test)]
mod tests;
