//! Decides which reader each line belongs to. One paste mixes many formats, with prose between them.
//!
//! Each `read_` and `take_` method returns whether the line was understood. If not, the caller tries the next reader.

mod csv;
mod familiar;
mod headed;
mod headless;
mod lists;
mod shortcuts;
mod structured;

use std::ops::Range;

pub(super) use familiar::Familiarity;

use super::documents::{Document, OpenTable};
use super::joined_line::{JoinedLine, KnownHead};
use super::keywords::{KeywordKind, Keywords};
use super::last_command::LastCommand;
use super::line_note::Search;
use super::logs::{self, Logs};
use super::loose_lines::{LONGEST_PASTE, LooseLines, Surroundings};
use super::output::Output;
use super::quiet;
use super::repeats::Omission;
use super::scanned::Scanned;
use super::unread::UnreadLines;
use crate::knowledge::Knowledge;
use crate::model::{Place, Problem, ProblemKind, Source, limits};
use crate::read::line::{self, Format, Head};
use crate::read::prose::Content;
use crate::read::{client, json, split};
use familiar::FamiliarLines;

pub(super) struct Router {
    out: Output,
    logs: Logs,
    document: Option<Document>,
    table: Option<OpenTable>,
    /// The line before, if it may be the header of a CSV file. Only the first row can tell.
    possible_header: Option<(String, Place)>,
    last_command: LastCommand,
    last_line: u32,
    /// The line below the last frame of a Python traceback, which may quote its code.
    code_line: Option<u32>,
    unread: UnreadLines,
    /// `None` once the source is known to be too long for them.
    loose_lines: Option<LooseLines>,
    familiar: FamiliarLines,
    problems: Vec<Problem>,
}

/// A line, or one of the records in a line that lost its line breaks.
struct Record<'a> {
    text: &'a str,
    head: Option<Head<'a>>,
    place: Place,
    /// Whether the parallel pass has counted it, if it is an error.
    is_counted: bool,
    search: Search,
}

impl Router {
    pub fn new(source_name: &str, knowledge: &Knowledge, keywords: &Keywords) -> Self {
        Self {
            out: Output::new(knowledge, keywords),
            logs: Logs::new(source_name),
            document: None,
            table: None,
            possible_header: None,
            last_command: LastCommand::default(),
            last_line: 0,
            code_line: None,
            unread: UnreadLines::default(),
            loose_lines: Some(LooseLines::default()),
            familiar: FamiliarLines::default(),
            problems: Vec::new(),
        }
    }

    /// Takes what the source's first lines show it to be. They reach to `last_line`.
    pub fn expect(&mut self, last_line: u32, content: impl FnOnce() -> Content) {
        if last_line > LONGEST_PASTE {
            self.loose_lines = None;
        }
        self.logs.expect(content);
    }

    /// Whether a line with no header would be a program's here.
    pub fn is_in_log(&self) -> bool {
        self.document.is_none() && self.table.is_none() && self.logs.is_open()
    }

    /// Takes the omissions in the text that comes next, whose lines are numbered from 0 at `first_line`.
    pub fn expect_omissions(&mut self, omissions: &[Omission], first_line: u32) {
        self.out.omissions.extend(omissions, first_line);
    }

    pub fn keywords(&self) -> &Keywords {
        &self.out.keywords
    }

    pub fn note(&mut self, problem: Problem) {
        if self.problems.len() < limits::PROBLEMS {
            self.problems.push(problem);
        }
    }

    pub fn read(&mut self, line: &JoinedLine) {
        if line.text.is_empty() {
            if let Some(table) = &mut self.table {
                table.release(&mut self.out.observer);
            }
            self.logs.blank_line();
            return;
        }
        let is_read = self.read_records(line);
        self.keep_loose_line(line.number, &line.text, is_read);
        if is_read {
            self.unread.end_range();
        } else {
            self.unread.add(line.number, line.last_number);
            if self.table.is_some() && line.number == self.last_line.saturating_add(1) {
                // It may be a row that does not fit the columns.
                self.out.observer.note_gap();
            } else {
                self.out.observer.note_unread_line();
            }
        }
        self.last_line = line.last_number;
    }

    #[inline]
    fn keep_loose_line(&mut self, number: u32, text: &str, is_read: bool) {
        let Some(loose_lines) = self
            .loose_lines
            .as_mut()
            .filter(|_| number <= LONGEST_PASTE)
        else {
            return;
        };
        let surroundings = if !is_read && self.logs.is_fenced() {
            Surroundings::Fence
        } else if !is_read {
            Surroundings::Text
        } else if self.document.is_some() {
            Surroundings::Field
        } else if self.table.is_none() {
            Surroundings::Log
        } else {
            return;
        };
        loose_lines.add(number, text, surroundings);
    }

    /// Everything that was read, but for the index and the errors that the parallel pass counted.
    pub fn finish(mut self, mut source: Source) -> Scanned {
        self.close();
        self.out.observer.end_listing();
        let (streams, authors) = self.logs.finish(&mut self.out);
        let Output {
            mut observer,
            formats,
            mut landmarks,
            stamp_pairs,
            object_lines,
            has_objects,
            errors,
            ..
        } = self.out;
        source.problems.append(&mut self.problems);
        source
            .problems
            .extend(observer.overflowed_at.map(too_many_observations));
        let has_only_lists = !has_objects && formats.iter().all(|&it| it == "json" || it == "yaml");
        source.is_empty = has_only_lists && self.unread.count == 0 && source.problems.is_empty();
        source.formats = formats.into_iter().map(str::to_owned).collect();
        source.unread = self.unread.ranges;
        source.unread_lines = self.unread.count;
        landmarks.sort();
        landmarks.dedup();
        observer.observations.shrink_to_fit();
        Scanned {
            loose_lines: self.loose_lines.unwrap_or_default().finish(source.lines),
            source,
            index: Vec::new(),
            landmarks,
            observations: observer.observations,
            streams,
            stamp_pairs,
            authors,
            object_lines: object_lines.finish(),
            errors: errors.finish(),
            sent: None,
        }
    }

    fn read_records(&mut self, line: &JoinedLine) -> bool {
        let text = &*line.text;
        let mut whole = Record {
            text,
            head: None,
            place: Place::line(line.number),
            is_counted: line.is_counted,
            search: line.search,
        };
        if self.take_csv_line(line) {
            return true;
        }
        if self.is_inside_value(text) {
            return self.feed_document(text, whole.place) || self.read_record(whole);
        }
        if self.continue_yaml(text, whole.place) {
            return true;
        }
        if self.is_frame_in_log(text, whole.place) {
            return self.read_frame(&whole);
        }
        whole.head = match line.head {
            KnownHead::Unknown => line::head(text.as_bytes()),
            KnownHead::Absent => None,
            KnownHead::Present(head) => Some(*head),
        };
        let parts = joined_records(line, whole.head.as_ref(), self.keywords());
        if parts.is_empty() {
            return self.read_record(whole);
        }
        let mut is_read = false;
        for (place, part) in line.places(&parts).into_iter().zip(parts) {
            let text = &text[part];
            is_read |= self.read_record(Record {
                text,
                head: line::head(text.as_bytes()),
                place,
                search: whole.search.of_part(),
                ..whole
            });
        }
        is_read
    }

    fn read_record(&mut self, record: Record) -> bool {
        let Record { text, place, .. } = record;
        if self.is_inside_value(text) && self.feed_document(text, place) {
            return true;
        }
        let head = record
            .head
            .or_else(|| self.logs.head_behind_stern_prefix(text))
            .or_else(|| self.indented_head(text));
        match head {
            Some(head) => self.read_headed(&record, &head),
            None => self.read_headless(text, place) || self.take_bare_line(&record),
        }
    }

    fn take_bare_line(&mut self, record: &Record) -> bool {
        let keyword = self.keyword_in(record.text, record.search);
        self.logs
            .take_bare_line(record.text, keyword, record.place, &mut self.out)
    }

    /// `text` is a line, or all of it but its wrappers. `search` is what the parallel pass found in that line.
    #[inline]
    fn keyword_in(&self, text: &str, search: Search) -> Option<KeywordKind> {
        match search {
            Search::Found(keyword) => logs::keyword_that_counts(keyword, text),
            Search::NotMade => logs::keyword_in(text, &self.out.keywords),
        }
    }

    fn is_inside_value(&self, text: &str) -> bool {
        self.document
            .as_ref()
            .is_some_and(|document| document.is_inside_value(text))
    }

    /// A log line may be indented as a block of code. Inside a log, an indented line continues the one before.
    fn indented_head<'a>(&self, text: &'a str) -> Option<Head<'a>> {
        if !text.starts_with(char::is_whitespace) || self.logs.is_assembling() {
            return None;
        }
        line::head(text.trim_start().as_bytes()).filter(|head| {
            head.format == Format::Logfmt || head.stamp.is_some() && head.format != Format::Envelope
        })
    }
}

/// The records in a line that lost its line breaks. Empty if the line is one record.
fn joined_records(
    line: &JoinedLine,
    head: Option<&Head>,
    keywords: &Keywords,
) -> Vec<Range<usize>> {
    let is_document = match head {
        Some(head) => head.format == Format::Envelope,
        None => json::opens(&line.text),
    };
    // kubeadm's errors quote the log lines of the tools that it ran.
    let is_clients = head.is_none() && client::level_of(&line.text).is_some();
    if is_document || is_clients {
        return Vec::new();
    }
    let records = split::records(&line.text, head);
    // The parallel pass may leave such a line out, so its parts must not count when it happens to be kept.
    if !records.is_empty() && line.is_inside_log && quiet::is_quiet(line.text.as_bytes(), keywords)
    {
        return Vec::new();
    }
    records
}

fn too_many_observations(line: u32) -> Problem {
    let message = format!(
        "The limit of {} observations was reached at line {line}. Later lines are not in the timelines.",
        limits::OBSERVATIONS
    );
    Problem {
        kind: ProblemKind::Limit,
        line: Some(line),
        message,
    }
}
