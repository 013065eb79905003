//! Routes the lines that have no header: commands, kubectl's remarks, fences, and the lines of its output.

use super::Router;
use crate::model::{Level, Place};
use crate::read::command::{self, Command};
use crate::read::marker::{self, Marker};
use crate::read::{kubectl, repair};
use crate::scan::documents::Document;
use crate::scan::last_command::LastCommand;

impl Router {
    /// Reads anything but a log line.
    pub(super) fn read_headless(&mut self, text: &str, place: Place) -> bool {
        if self.continue_json_records(text, place)
            || self.logs.continue_klog_value(text, &mut self.out)
            || self.take_kubectl_message(text, place)
            || self.take_layout_line(text, place)
            || self.document.is_none() && self.logs.take_unit_status(text, place, &mut self.out)
        {
            return true;
        }
        if let Some(command) = self.command_in(text) {
            let is_in_prose = command.is_in_prose;
            // An event's message can advise a kubectl command.
            if is_in_prose && self.feed_table(text, place) {
                return true;
            }
            self.begin_command(command, place);
            return !is_in_prose;
        }
        let is_read =
            self.take_structured_output(text, place) || self.take_loose_message(text, place);
        if is_read || self.logs.takes_bare_lines() {
            self.last_command.note_output();
        }
        is_read
    }

    /// Reads what kubectl or a log viewer says around the output.
    fn take_kubectl_message(&mut self, text: &str, place: Place) -> bool {
        let has_failed = self.last_command.take_error(text);
        if has_failed {
            self.logs.refuse_bare_lines();
        }
        let marker = marker::read(text);
        let is_error = match marker {
            Some(Marker::Remark) => self.document.is_none() && kubectl::is_error(text),
            Some(_) => false,
            None => has_failed,
        };
        if is_error && !kubectl::only_misses_object(self.last_command.command(), text) {
            self.logs
                .write_clients_line(text.trim_start(), Level::Error, place, &mut self.out);
        }
        if let Some(marker) = marker {
            self.read_marker(marker, place);
            return true;
        }
        if has_failed || self.last_command.continues_own_log(text) {
            self.note_kubectl_message(place);
            return true;
        }
        false
    }

    /// An excerpt has to keep the line: without it, what follows would pass for the start of the output.
    pub(super) fn note_kubectl_message(&mut self, place: Place) {
        self.out.formats.insert("kubectl-message");
        self.out.landmarks.push(place.line);
    }

    fn read_marker(&mut self, marker: Marker, place: Place) {
        self.close_at_landmark(place);
        if let Marker::WaitingToStart(container, reason) = marker {
            self.out.formats.insert("kubectl-message");
            self.out.observer.waiting_to_start(container, reason, place);
        }
        self.logs.marker(marker, &mut self.out);
    }

    /// Reads the edge of a box, a `[...]` or a fence.
    fn take_layout_line(&mut self, text: &str, place: Place) -> bool {
        if repair::is_decoration(text) {
            return true;
        }
        if repair::is_elision(text) && !self.logs.is_in_trace() {
            self.out.landmarks.push(place.line);
            self.out.observer.note_gap();
            self.logs.elision();
            if let Some(Document::Yaml(reader)) = &mut self.document {
                reader.skip_lines();
            }
            return true;
        }
        if repair::is_fence(text) {
            self.close_at_landmark(place);
            self.logs
                .fence(self.last_command.has_printed(), &mut self.out);
            return true;
        }
        false
    }

    /// The command on a line, unless a document only mentions it.
    fn command_in(&self, text: &str) -> Option<Command> {
        let is_in_document = self.document.is_some() || text.starts_with('{');
        command::read(text).filter(|command| !(command.is_in_prose && is_in_document))
    }

    pub(super) fn begin_command(&mut self, command: Command, place: Place) {
        self.close_at_landmark(place);
        self.logs.command(&command, &mut self.out);
        self.out.observer.command(&command, place);
        self.last_command = LastCommand::new(command);
    }

    /// Reads a line that stands for itself: a test's summary, the rest of an event's message, or a known event.
    fn take_loose_message(&mut self, text: &str, place: Place) -> bool {
        if self.continues_trace(text) {
            return false;
        }
        if let Some(format) = self.out.observer.summary_line(text.trim_start(), place) {
            self.out.formats.insert(format);
            return true;
        }
        if let Some(table) = &mut self.table
            && table.continue_message(text)
        {
            return true;
        }
        if !self.logs.is_named_log() && self.out.observer.bare_event(text.trim_start(), place) {
            self.out.formats.insert("event-message");
            return true;
        }
        false
    }

    pub(super) fn continues_trace(&self, text: &str) -> bool {
        text.starts_with([' ', '\t']) && self.logs.is_in_trace()
    }
}
