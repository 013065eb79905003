//! Routes the lines of a CSV file, whose rows have whole log lines in them and must not be read as such.

use super::Router;
use crate::model::Place;
use crate::read::export::csv::{self, CsvReader};
use crate::read::line;
use crate::read::table::{Table, TableKind};
use crate::scan::csv_rows::OpenCsv;
use crate::scan::documents::{Document, Syntax};
use crate::scan::joined_line::{JoinedLine, KnownHead};
use crate::scan::objects::sink;
use crate::scan::{errors, quiet};

impl Router {
    /// The line after a row is the next row, and never the rest of a log line that was wrapped.
    pub fn expects_csv_row(&self) -> bool {
        matches!(self.document, Some(Document::Csv(_)))
    }

    /// Reads a header or a row.
    pub(super) fn take_csv_line(&mut self, line: &JoinedLine) -> bool {
        let (text, place) = (&*line.text, Place::line(line.number));
        let header = self.possible_header.take();
        if self.feed_csv(line) {
            return true;
        }
        // Only the first row under a header can be indented.
        if header.is_none() && text.starts_with([' ', '\t']) || self.is_inside_value(text) {
            return false;
        }
        if !line.is_counted
            && let Some(reader) = CsvReader::from_header(text)
        {
            // kubectl's table of events has a time and a message too, and a paste may give it tabs.
            if Table::from_header(text, None).is_some_and(|table| table.kind == TableKind::Events) {
                return false;
            }
            self.open_csv(reader, place);
            return true;
        }
        let header_text = header.as_ref().map(|(text, _)| text.as_str());
        let is_lone_log_line = header.is_none() && matches!(line.head, KnownHead::Present(_));
        if self.table.is_none()
            && !is_lone_log_line
            && let Some(reader) = CsvReader::from_first_row(header_text, text, place.line)
        {
            let start = header.map_or(place, |(_, place)| place);
            self.unread.take_back(start.line);
            self.open_csv(reader, start);
            return self.feed_csv(line);
        }
        // A sentence has a space after its commas.
        if !line.is_counted && csv::may_be_header(text) && !text.contains(", ") {
            self.possible_header = Some((text.to_owned(), place));
        }
        false
    }

    fn open_csv(&mut self, reader: CsvReader, header: Place) {
        self.close_at_landmark(header);
        self.last_command.note_output();
        self.document = Some(Document::Csv(Box::new(OpenCsv::new(reader))));
    }

    fn feed_csv(&mut self, line: &JoinedLine) -> bool {
        let (text, place) = (&*line.text, Place::line(line.number));
        let Some(Document::Csv(csv)) = &mut self.document else {
            return false;
        };
        if !csv.takes(text) {
            return false;
        }
        let head = line::head(text.as_bytes());
        if line.is_counted && head.is_some_and(|head| errors::is_counted(&head)) {
            self.logs.note_counted_row(place.line);
        }
        let is_quiet =
            quiet::is_quiet(text.as_bytes(), &self.out.keywords) && !csv.reader.is_in_cell(text);
        let has_keyword = self.out.keywords.greatest_in(text.as_bytes()).is_some();
        let mut sink = sink(&mut self.out, &mut self.logs, Syntax::Csv);
        if is_quiet {
            csv.feed_quiet(text, place, has_keyword, &mut sink);
        } else {
            csv.feed(text, place, &mut sink);
        }
        true
    }
}
