//! Lines with a header.

use std::borrow::Cow;

use super::{Logs, keyword_in, searched_line};
use crate::model::{Micros, Place, SECOND, Stamp, StampPair, limits};
use crate::read::cursor::as_text;
use crate::read::export::Carried;
use crate::read::line::{self, Format, Head, Writer};
use crate::read::monitor::Interval;
use crate::read::repair;
use crate::scan::errors;
use crate::scan::keywords::KeywordKind;
use crate::scan::logs::assemble::{Assembly, Fit};
use crate::scan::logs::context::Interruption;
use crate::scan::logs::stream::OpenStream;
use crate::scan::logs::streams::WriterKey;
use crate::scan::output::Output;

/// Bounds the search for a line's unfinished entry. Past it they are all read as far as they got.
const MOST_ASSEMBLIES: usize = 100;

/// The threads of one process can write their lines this far out of order.
const STAMP_JITTER: Micros = SECOND;

impl Logs {
    /// `keyword` is what the head's payload holds.
    pub fn read_line(
        &mut self,
        text: &str,
        head: &Head,
        keyword: Option<KeywordKind>,
        place: Place,
        out: &mut Output,
    ) {
        if self.is_assembling() && self.add_to_assembly(head, out) {
            return;
        }
        if self.assemblies.len() > MOST_ASSEMBLIES {
            self.release_assemblies(out);
        }
        match Assembly::begin(text, head, place) {
            Some(assembly) => self.assemblies.push(assembly),
            None => self.read_searched_line(head, keyword, place, out),
        }
    }

    pub fn note_counted_row(&mut self, line: u32) {
        self.counted_rows.insert(line);
    }

    /// Reads the lines inside an export's record, as if the record's fields were their wrappers.
    pub fn read_carried(&mut self, carried: &Carried, out: &mut Output) {
        let has_room = self.docker_fragments.len() < limits::LINE_BYTES;
        self.docker_fragments.push_str(&carried.text);
        if carried.partial && has_room {
            return;
        }
        for text in std::mem::take(&mut self.docker_fragments).lines() {
            let text = repair::plain_characters(Cow::Borrowed(text));
            let head = carried_head(carried, &text);
            if errors::is_counted(&head) && !self.counted_rows.remove(&carried.place.line) {
                out.errors.count(&head, carried.place.line);
            }
            self.read_whole_line(&head, carried.place, out);
        }
    }

    /// Takes a line with no header as a part of klog's multi-line value, if one is open.
    pub fn continue_klog_value(&mut self, text: &str, out: &mut Output) -> bool {
        self.is_assembling()
            && text.starts_with(['\t', ' '])
            && self.add_to_assembly(&Head::bare(text.as_bytes()), out)
    }

    /// Returns whether the line was a part of its writer's unfinished entry.
    fn add_to_assembly(&mut self, head: &Head, out: &mut Output) -> bool {
        let writer = WriterKey::of(&head.writer);
        let is_writers = |assembly: &Assembly| assembly.is_written_by(&writer, head.is_stderr);
        let Some(position) = self.assemblies.iter().position(is_writers) else {
            return false;
        };
        let is_part = match self.assemblies[position].add(head) {
            Fit::Part => return true,
            Fit::LastPart => true,
            Fit::NoPart => false,
        };
        let assembly = self.assemblies.remove(position);
        self.read_assembled(&assembly, out);
        is_part
    }

    pub(super) fn release_assemblies(&mut self, out: &mut Output) {
        for assembly in std::mem::take(&mut self.assemblies) {
            self.read_assembled(&assembly, out);
        }
    }

    fn read_assembled(&mut self, assembly: &Assembly, out: &mut Output) {
        if let Some(head) = line::head(assembly.text.as_bytes()) {
            self.read_whole_line(&head, assembly.place, out);
        }
    }

    fn read_whole_line(&mut self, head: &Head, place: Place, out: &mut Output) {
        let keyword = keyword_in(as_text(head.payload), &out.keywords);
        self.read_searched_line(head, keyword, place, out);
    }

    pub(super) fn read_searched_line(
        &mut self,
        head: &Head,
        keyword: Option<KeywordKind>,
        place: Place,
        out: &mut Output,
    ) {
        let formats = (head.wrappers, head.format);
        if self.last_formats.replace(formats) != Some(formats) {
            out.formats.extend(head.wrappers.names());
            out.formats.insert(head.format.name());
        }
        if head.format == Format::Monitor {
            read_monitor_line(head, place, out);
            return;
        }
        let interruption = self.context.resume();
        if self.begins_another_log(interruption, head.stamp) {
            self.end_section(out);
        }
        self.context.is_clients_turn = false;
        let mut writer = head.writer;
        let mut line = searched_line(head, as_text(head.payload), keyword, place);
        if let Some(unit) = unit_that_exited(head) {
            writer.unit = unit.as_bytes();
            line.pid = None;
            self.unit_status.take_if(|status| status.unit == unit);
        }
        self.streams.write(&writer, &line, out);
    }

    /// People paste several logs with no command between them, only a heading or a few words.
    fn begins_another_log(&self, interruption: Interruption, stamp: Option<Stamp>) -> bool {
        match interruption {
            Interruption::None => false,
            Interruption::Prose => self.streams.section.pod.is_none() && self.runs_backwards(stamp),
            Interruption::Heading => self.streams.has_lines(),
        }
    }

    fn runs_backwards(&self, stamp: Option<Stamp>) -> bool {
        match (
            self.streams.current().and_then(OpenStream::last_stamp),
            stamp,
        ) {
            (Some(Stamp::Exact(before)), Some(Stamp::Exact(now)))
            | (Some(Stamp::Yearless(before)), Some(Stamp::Yearless(now))) => {
                now < before - STAMP_JITTER
            }
            _ => false,
        }
    }
}

/// systemd tells of a unit's exit under its own name: `systemd[1]: k3s.service: Main process exited, …`.
fn unit_that_exited<'a>(head: &Head<'a>) -> Option<&'a str> {
    if head.writer.unit != b"systemd" {
        return None;
    }
    let (unit, _) = as_text(head.message).split_once(".service: Main process exited")?;
    Some(unit)
}

/// OpenShift's test monitor tells of the cluster, and is no stream.
fn read_monitor_line(head: &Head, place: Place, out: &mut Output) {
    if let (Some(first), Some(second)) = (head.stamp, head.second_stamp) {
        out.stamp_pairs.push(StampPair {
            line: place.line,
            stamps: [first, second],
        });
    }
    if let Some(interval) = Interval::from_line(as_text(head.message), head.stamp, place) {
        out.observer.interval(&interval);
    }
}

/// The head of one line of an export's record, with the record's fields as its outermost wrapper.
fn carried_head<'a>(carried: &'a Carried, text: &'a str) -> Head<'a> {
    let part = |field: Option<&'a str>| field.unwrap_or_default().as_bytes();
    // Some programs indent every line, as Consul did.
    let inner = line::head(text.trim_start().as_bytes())
        .filter(|head| head.stamp.is_some())
        .unwrap_or_else(|| Head::of_any_line(text.as_bytes()));
    let mut head = Head {
        writer: Writer {
            namespace: part(carried.namespace),
            pod: part(carried.pod),
            container: part(carried.container),
            host: part(carried.node),
            unit: part(carried.unit),
            file: part(carried.file),
        },
        stamp: carried.stamp,
        second_stamp: None,
        pid: carried.pid.max(inner.pid),
        ..inner
    };
    if let Some(stamp) = inner.stamp {
        head.add_stamp(stamp);
    }
    head
}
