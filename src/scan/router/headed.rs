//! Routes the lines that have a stamp, a level or a wrapper.

use super::{Record, Router};
use crate::model::Place;
use crate::read::command::{self, Command};
use crate::read::cursor::as_text;
use crate::read::event::EventRecord;
use crate::read::export;
use crate::read::line::{Format, Head, Wrappers};
use crate::read::table::Table;
use crate::scan::documents::Document;
use crate::scan::{errors, objects};

impl Router {
    /// Reads a line that has a stamp, a level or a wrapper. Most such lines are a log's.
    pub(super) fn read_headed(&mut self, record: &Record, head: &Head) -> bool {
        let Record { text, place, .. } = *record;
        if self.last_command.take_log_line(head) {
            self.note_kubectl_message(place);
            return true;
        }
        self.last_command.note_output();
        let is_export = head.format == Format::Envelope
            || head.format == Format::Json && export::is_carrier(text);
        if is_export {
            let has_writer = !head.writer.pod.is_empty() || !head.writer.unit.is_empty();
            if has_writer && objects::read_behind_prefix(head, place, &mut self.out, &mut self.logs)
            {
                return true;
            }
            return self.read_headless(as_text(head.payload).trim_end_matches(','), place);
        }
        if self.take_stamped_output(text, head, place) {
            return true;
        }
        // A description can quote log lines, in a termination message.
        if !matches!(self.document, Some(Document::Describe(_))) {
            self.close();
        }
        // Free text that was cut out of a longer line may run on into prose.
        let is_whole = place.column == 0 || head.format != Format::Plain;
        let is_uncounted = !record.is_counted || errors::is_left_to_fold(head);
        if is_uncounted && is_whole && errors::is_counted(head) {
            self.out.errors.count(head, place.line);
        }
        let keyword = self.keyword_in(as_text(head.payload), record.search);
        self.logs
            .read_line(text, head, keyword, place, &mut self.out);
        true
    }

    /// A table may have times in its first column, and a CI log has them in front of everything.
    fn take_stamped_output(&mut self, text: &str, head: &Head, place: Place) -> bool {
        // An event's namespace and time look like stern's prefix: `team-1  2024-03-01T10:02:11Z  Warning`.
        if head.wrappers.has(Wrappers::STERN) && starts_with_event_type(as_text(head.payload)) {
            return self.feed_table(text, place) || self.open_headless_table(text, place);
        }
        if head.wrappers != Wrappers::TIMESTAMP
            || !matches!(head.format, Format::Wrapped | Format::Plain)
        {
            return false;
        }
        if self.feed_table(text, place) {
            return true;
        }
        let after_stamp = as_text(head.payload);
        if head.format == Format::Wrapped && self.take_ci_job_line(after_stamp, place) {
            return true;
        }
        if !self.logs.is_named_log()
            && let Some(event) = EventRecord::from_relayed(head, place)
        {
            self.out.formats.insert("event-message");
            self.out.observer.event(&event, 0);
            return true;
        }
        starts_with_event_type(after_stamp) && self.open_headless_table(text, place)
    }

    /// Reads what stands after a CI job's stamp, if it is a kubectl command or its output.
    fn take_ci_job_line(&mut self, text: &str, place: Place) -> bool {
        match command::read(text).filter(Command::is_kubectl) {
            Some(command) if !command.is_in_prose => {
                // Both the lines before the command and those after its output are the job's own.
                self.logs.credit_to_ci_job(&mut self.out);
                self.begin_command(command, place);
                self.logs.credit_to_ci_job(&mut self.out);
                true
            }
            Some(_) => self.read_headless(text, place),
            None if text.is_empty() => false,
            None => {
                let is_output =
                    self.document.is_some() || self.table.is_some() || opens_kubectl_output(text);
                is_output && self.read_headless(text, place)
            }
        }
    }
}

fn starts_with_event_type(text: &str) -> bool {
    matches!(
        text.split_ascii_whitespace().next(),
        Some("Normal" | "Warning")
    )
}

fn opens_kubectl_output(text: &str) -> bool {
    text.starts_with("Name: ")
        || text.starts_with("apiVersion: ")
        || Table::from_header(text, None).is_some()
}
