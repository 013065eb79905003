//! Short cuts for the lines that make up most of a document or a trace. They are offered to no other reader.

use super::{Record, Router};
use crate::model::Place;
use crate::read::json::JsonReader;
use crate::read::{line, simd, split, trace, yaml};
use crate::scan::documents::{Document, Syntax};
use crate::scan::objects::sink;

/// With no space in it but the one, no record can be glued to it.
fn is_javas(frame: &str) -> bool {
    frame
        .strip_prefix("at ")
        .is_some_and(|call| !simd::holds(call, " "))
}

impl Router {
    /// Reads an indented `key: value` of the open YAML document. Returns whether the line was one.
    pub(super) fn continue_yaml(&mut self, text: &str, place: Place) -> bool {
        let is_member = matches!(self.document, Some(Document::Yaml(_)))
            && !self.logs.is_assembling()
            && yaml::is_indented_member(text)
            && split::records(text, None).is_empty();
        if !is_member || !self.feed_document(text, place) {
            return false;
        }
        self.last_command.note_output();
        true
    }

    /// Reads a JSON object on a line of its own, below another. Returns whether the line was one.
    pub(super) fn continue_json_records(&mut self, text: &str, place: Place) -> bool {
        let is_record = matches!(&self.document, Some(Document::Json(reader)) if !reader.is_open())
            && text.starts_with("{\"")
            && text.ends_with('}');
        if !is_record || !self.feed_document(text, place) {
            return false;
        }
        self.last_command.note_output();
        true
    }

    /// As [`Self::continue_json_records`], for a line that nothing else has looked at.
    pub fn take_json_record(&mut self, text: &str, number: u32) -> bool {
        let is_read =
            self.possible_header.is_none() && self.continue_json_records(text, Place::line(number));
        if is_read {
            self.note_field(text, number);
        }
        is_read
    }

    /// Reads an indented member of the open YAML document or a line of a value, which nothing else has looked at.
    #[inline]
    pub fn take_yaml_line(&mut self, text: &str, number: u32) -> bool {
        if !matches!(self.document, Some(Document::Yaml(_))) || self.possible_header.is_some() {
            return false;
        }
        let place = Place::line(number);
        let is_read = self.continue_yaml(text, place)
            || self.is_inside_value(text) && self.feed_document(text, place);
        if is_read {
            self.note_field(text, number);
        }
        is_read
    }

    #[inline]
    fn note_field(&mut self, text: &str, number: u32) {
        self.keep_loose_line(number, text, true);
        self.last_line = number;
        self.unread.end_range();
    }

    /// Whether a line is an indented frame of Java, Node, .NET or Python below a log line, or the code that Python quotes.
    pub(super) fn is_frame_in_log(&self, text: &str, place: Place) -> bool {
        let frame = text.trim_ascii_start();
        let is_quoted_code = self.code_line == Some(place.line) && text.starts_with("    ");
        let is_call = trace::is_call(frame.as_bytes());
        (is_call || is_quoted_code)
            && frame.len() < text.len()
            && self.document.is_none()
            && self.table.is_none()
            && self.logs.is_below_whole_entry()
            && (is_javas(frame) || split::records(text, None).is_empty())
            && (is_call || line::head(frame.as_bytes()).is_none())
    }

    pub(super) fn read_frame(&mut self, record: &Record) -> bool {
        let Record { text, place, .. } = *record;
        if text.trim_ascii_start().starts_with(trace::PYTHON_FRAME) && self.logs.is_in_trace() {
            self.code_line = place.line.checked_add(1);
        }
        if self.logs.takes_bare_lines() {
            self.last_command.note_output();
        }
        self.take_bare_line(record)
    }

    #[inline]
    pub fn is_in_json(&self) -> bool {
        matches!(&self.document, Some(Document::Json(reader)) if reader.is_open())
    }

    /// Reads an indented line of the open JSON document. Returns whether it was one.
    #[inline]
    pub fn continue_json(&mut self, text: &str, number: u32) -> bool {
        let Some(Document::Json(reader)) = &mut self.document else {
            return false;
        };
        let is_member = text.starts_with(' ')
            && matches!(
                text.trim_ascii_start().as_bytes(),
                [b'"' | b'}' | b']', ..] | [b'{'] | [b'{', b'\r']
            );
        if !is_member || !reader.is_open() {
            return false;
        }
        reader.feed(
            text,
            number,
            false,
            &mut sink(&mut self.out, &mut self.logs, Syntax::Json),
        );
        self.last_line = number;
        self.unread.end_range();
        true
    }

    /// As [`Self::continue_json`] for as many lines as have a common shape. Returns how many bytes and lines.
    pub fn continue_json_lines(&mut self, text: &str, number: u32) -> (usize, u32) {
        let Some(Document::Json(reader)) = &mut self.document else {
            return (0, 0);
        };
        let (bytes, lines) = reader.feed_indented(
            text,
            number,
            &mut sink(&mut self.out, &mut self.logs, Syntax::Json),
        );
        if lines > 0 {
            self.last_line = number.saturating_add(lines - 1);
            self.unread.end_range();
        }
        (bytes, lines)
    }

    /// Reads a piece of a minified document. Returns how many bytes it used.
    pub fn json_piece(&mut self, text: &str, number: u32, more_follows: bool) -> usize {
        if !matches!(self.document, Some(Document::Json(_))) {
            self.close();
        }
        self.last_line = number;
        let opened = || Document::Json(JsonReader::new(number));
        let Document::Json(reader) = self.document.get_or_insert_with(opened) else {
            return text.len();
        };
        reader.feed(
            text,
            number,
            more_follows,
            &mut sink(&mut self.out, &mut self.logs, Syntax::Json),
        )
    }
}
