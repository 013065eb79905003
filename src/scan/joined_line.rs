//! A line as it was meant, and the way back to where its parts stand in the source.

use std::borrow::Cow;
use std::ops::Range;

use super::line_note::Search;
use crate::model::Place;
use crate::read::line::Head;

/// A repaired line, which may have been several in the source.
pub(super) struct JoinedLine<'a> {
    pub number: u32,
    pub last_number: u32,
    pub text: Cow<'a, str>,
    /// How many characters were taken off in front.
    pub margin: u32,
    pub joints: Vec<Joint>,
    /// Whether the parallel pass could read it as a log line, and so has counted it if it is an error or a warning.
    pub is_counted: bool,
    /// The parallel pass's.
    pub search: Search,
    /// Whether it stands between log lines. Only such a line can be left out by the parallel pass.
    pub is_inside_log: bool,
    pub head: KnownHead<'a>,
}

/// What the joiner has found out about a line's header, which spares the router a second look.
#[derive(Clone, Copy)]
pub(super) enum KnownHead<'a> {
    Unknown,
    Absent,
    Present(&'a Head<'a>),
}

/// Where a further line of the source begins in the text.
pub(super) struct Joint {
    pub offset: usize,
    pub line: u32,
}

impl JoinedLine<'_> {
    pub fn into_owned(self) -> JoinedLine<'static> {
        JoinedLine {
            text: self.text.into_owned().into(),
            head: KnownHead::Unknown,
            ..self
        }
    }

    pub fn append(&mut self, separator: &str, tail: &str, line: u32) {
        self.text.to_mut().push_str(separator);
        self.joints.push(Joint {
            offset: self.text.len(),
            line,
        });
        self.text.to_mut().push_str(tail);
        self.last_number = line;
        self.search = Search::NotMade;
    }

    /// What came from its last line in the source.
    pub fn last_part(&self) -> &str {
        &self.text[self.joints.last().map_or(0, |joint| joint.offset)..]
    }

    /// Where each of the records in this line stands in the source. `records` are in order.
    pub fn places(&self, records: &[Range<usize>]) -> Vec<Place> {
        let mut places = Vec::with_capacity(records.len());
        let mut joints = self.joints.iter().peekable();
        let mut line = self.number;
        // The column of the byte at `offset`.
        let mut column = self.margin + 1;
        let mut offset = 0;
        for record in records {
            while let Some(joint) = joints.next_if(|joint| joint.offset <= record.start) {
                line = joint.line;
                column = 1;
                offset = joint.offset;
            }
            column += self.characters(offset..record.start);
            offset = record.start;
            let end = joints
                .peek()
                .map_or(record.end, |next| record.end.min(next.offset));
            places.push(Place {
                line,
                column,
                length: self.characters(record.start..end),
            });
        }
        places
    }

    fn characters(&self, bytes: Range<usize>) -> u32 {
        self.text
            .get(bytes)
            .map_or(0, |text| text.chars().count() as u32)
    }
}
