//! Takes the lines that the router found to be a log's, and the commands, fences and markers that divide them.

mod bare_lines;
mod headed_lines;
mod sections;

use rustc_hash::FxHashSet;

use super::assemble::Assembly;
use super::context::{BareLines, Context, Interruption};
use super::stern::SternPrefixes;
use super::stream::{OpenStream, StreamLine, StreamSituation};
use super::streams::Streams;
use super::unit_status::UnitStatus;
use crate::model::{Authorship, Level, Place, Stream};
use crate::read::cursor::as_text;
use crate::read::line::{Entry, Format, Head, Wrappers};
use crate::read::prose::Content;
use crate::read::{bare, npm};
use crate::scan::keywords::{KeywordKind, Keywords};
use crate::scan::output::Output;

#[derive(Default)]
pub(in crate::scan) struct Logs {
    streams: Streams,
    context: Context,
    assemblies: Vec<Assembly>,
    /// The start of a long line that Docker cut into several records.
    docker_fragments: String,
    /// Rows of an export that the parallel pass took for log lines, and has counted as errors.
    counted_rows: FxHashSet<u32>,
    stern_prefixes: SternPrefixes,
    is_under_logs_command: bool,
    /// A line that names an exception, and is a log line if a trace follows.
    possible_exception: Option<(String, Place)>,
    unit_status: Option<UnitStatus>,
    /// Those of the last line, which are among the source's formats already.
    last_formats: Option<(Wrappers, Format)>,
}

/// All that decides, beside its own words, what becomes of a line with no header and no indentation.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::scan) struct Situation {
    bare_lines: BareLines,
    interruption: Interruption,
    is_fenced: bool,
    is_clients_turn: bool,
    keeps_stream: bool,
    stream: Option<StreamSituation>,
}

impl Logs {
    pub fn new(source_name: &str) -> Self {
        Self {
            context: Context::of_source(source_name),
            ..Self::default()
        }
    }

    pub fn expect(&mut self, content: impl FnOnce() -> Content) {
        self.context.expect(content);
    }

    pub fn takes_bare_lines(&self) -> bool {
        self.context.takes_bare_lines()
    }

    pub fn refuse_bare_lines(&mut self) {
        self.context.bare_lines = BareLines::Refused;
    }

    pub fn is_named_log(&self) -> bool {
        self.context.is_named_log()
    }

    /// Whether a line with no header would go on with a log.
    pub fn is_open(&self) -> bool {
        self.takes_bare_lines() || self.is_in_trace() || self.is_assembling()
    }

    pub fn is_fenced(&self) -> bool {
        self.context.is_fenced
    }

    pub fn is_assembling(&self) -> bool {
        !self.assemblies.is_empty()
    }

    /// Whether the section has had a log line.
    pub fn has_lines(&self) -> bool {
        self.streams.has_lines()
    }

    /// Whether the section has had a log line, and no entry is waiting for its other parts.
    pub fn is_below_whole_entry(&self) -> bool {
        self.has_lines() && !self.is_assembling()
    }

    pub fn is_in_trace(&self) -> bool {
        self.streams.current().is_some_and(OpenStream::is_in_trace)
    }

    /// `None` while the next line may complete something, or have a prefix that only stern's markers tell.
    #[inline]
    pub fn situation(&self) -> Option<Situation> {
        let is_waiting = self.is_assembling()
            || self.possible_exception.is_some()
            || self.unit_status.is_some()
            || !self.stern_prefixes.is_empty();
        if is_waiting {
            return None;
        }
        Some(Situation {
            bare_lines: self.context.bare_lines,
            interruption: self.context.interruption,
            is_fenced: self.context.is_fenced,
            is_clients_turn: self.context.is_clients_turn,
            keeps_stream: self.streams.keeps_current(),
            stream: self.streams.current().map(OpenStream::situation),
        })
    }

    /// Where the last entry of the last stream begins.
    pub fn last_entry_line(&self) -> Option<u32> {
        self.streams.current()?.last_entry_line()
    }

    pub fn head_behind_stern_prefix<'a>(&self, text: &'a str) -> Option<Head<'a>> {
        self.stern_prefixes.head(text)
    }

    pub fn finish(mut self, out: &mut Output) -> (Vec<Stream>, Vec<Authorship>) {
        self.end_section(out);
        self.streams.finish(out)
    }
}

fn stream_line<'a>(head: &Head<'a>, place: Place, keywords: &Keywords) -> StreamLine<'a> {
    let text = as_text(head.payload);
    searched_line(head, text, keyword_in(text, keywords), place)
}

/// `text` is the head's payload, and `keyword` what it holds.
fn searched_line<'a>(
    head: &Head<'a>,
    text: &'a str,
    keyword: Option<KeywordKind>,
    place: Place,
) -> StreamLine<'a> {
    let mut entry = match keyword {
        Some(_) => Entry::from_head(head),
        None => Entry::with_error_field(head),
    };
    if head.format == Format::Wrapped {
        // Prose has these words too, but no stamp.
        let is_stamped_error = head.stamp.is_some() && entry.message.contains(" error: ");
        if is_stamped_error || bare::is_error(&entry.message) {
            entry.level = entry.level.max(Level::Error);
        }
    }
    StreamLine {
        entry,
        text,
        place,
        pid: if head.pid == 0 { None } else { Some(head.pid) },
        second_stamp: head.second_stamp,
        keyword,
        is_kernel: head.wrappers.has(Wrappers::DMESG) || head.writer.unit == b"kernel",
    }
}

pub(in crate::scan) fn keyword_in(text: &str, keywords: &Keywords) -> Option<KeywordKind> {
    keyword_that_counts(keywords.greatest_in(text.as_bytes()), text)
}

/// npm's `command failed` is a line of its report, and not the message that Kubernetes' programs end on.
#[inline]
pub(in crate::scan) fn keyword_that_counts(
    found: Option<KeywordKind>,
    text: &str,
) -> Option<KeywordKind> {
    if found.is_some() && npm::is_routine(text) {
        Some(KeywordKind::Cause)
    } else {
        found
    }
}
