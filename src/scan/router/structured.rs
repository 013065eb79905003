//! Opens, feeds and closes tables and documents.

use super::Router;
use crate::model::Place;
use crate::read::table::Table;
use crate::read::{describe, json, yaml};
use crate::scan::documents::{Document, OpenTable};
use crate::scan::objects::sink;

impl Router {
    /// Reads a line of a table or a document, or the line that opens one.
    pub(super) fn take_structured_output(&mut self, text: &str, place: Place) -> bool {
        if describe::is_events_heading(text) || text.trim() == "---" {
            self.close_at_landmark(place);
            return true;
        }
        if self.open_table_at_header(text, place)
            || self.feed_table(text, place)
            || self.open_headless_table(text, place)
        {
            return true;
        }
        if !self.leaves_description(text) && self.feed_document(text, place) {
            return true;
        }
        !self.continues_trace(text) && self.open_document(text, place)
    }

    /// A description takes nearly any line, so the start of JSON or YAML has to end it.
    fn leaves_description(&self, text: &str) -> bool {
        matches!(self.document, Some(Document::Describe(_)))
            && !text.starts_with(' ')
            && (json::opens(text) || yaml::opens(text))
    }

    fn open_document(&mut self, text: &str, place: Place) -> bool {
        let Some(document) = Document::open(text, place.line) else {
            return false;
        };
        self.close_at_landmark(place);
        self.document = Some(document);
        self.feed_document(text, place)
    }

    pub(super) fn feed_document(&mut self, text: &str, place: Place) -> bool {
        let Some(document) = &mut self.document else {
            return false;
        };
        let mut sink = sink(&mut self.out, &mut self.logs, document.syntax());
        document.feed(text, place, &mut sink)
    }

    fn open_table_at_header(&mut self, text: &str, place: Place) -> bool {
        if text.starts_with(' ') && matches!(self.document, Some(Document::Yaml(_))) {
            return false;
        }
        let Some(table) = Table::from_header(text, self.last_command.listed_kind()) else {
            return false;
        };
        self.open_table(OpenTable::new(table, None), place);
        true
    }

    pub(super) fn open_headless_table(&mut self, text: &str, place: Place) -> bool {
        let found = Table::from_row(text, place).or_else(|| {
            if self.document.is_some() || self.table.is_some() {
                return None;
            }
            Table::from_listed_row(text, place, self.last_command.command())
        });
        let Some((table, row)) = found else {
            return false;
        };
        self.open_table(OpenTable::new(table, Some(row)), place);
        true
    }

    fn open_table(&mut self, mut table: OpenTable, place: Place) {
        self.close_at_landmark(place);
        table.first_observation = self.out.observer.observations.len();
        self.out.formats.insert(table.format());
        self.table = Some(table);
    }

    pub(super) fn feed_table(&mut self, text: &str, place: Place) -> bool {
        match &mut self.table {
            Some(table) => table.feed(text, place, &mut self.out.observer),
            None => false,
        }
    }

    pub(super) fn close_at_landmark(&mut self, place: Place) {
        self.close();
        self.out.landmarks.push(place.line);
    }

    /// Ends the open document or table.
    pub(super) fn close(&mut self) {
        if let Some(table) = self.table.take() {
            let first_observation = table.first_observation;
            table.finish(&mut self.out.observer);
            let observations = &self.out.observer.observations;
            let of_rows = observations.get(first_observation..).unwrap_or_default();
            self.out.object_lines.add_rows(of_rows);
        }
        let Some(document) = self.document.take() else {
            return;
        };
        let syntax = document.syntax();
        let description_start = match &document {
            Document::Describe(reader) => Some(reader.first_line()),
            _ => None,
        };
        let problems = document.finish(
            self.last_line,
            &mut sink(&mut self.out, &mut self.logs, syntax),
        );
        if let Some(start) = description_start {
            let lines = start..self.last_line.saturating_add(1);
            self.out.object_lines.stretch_last(lines);
        }
        for problem in problems {
            self.out.observer.note_gap();
            self.note(problem);
        }
    }
}
