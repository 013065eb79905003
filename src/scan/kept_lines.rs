//! Picks the lines that the parallel pass hands to the fold.
//!
//! Quiet lines of one writer and style form a series. Any other line is kept, and so is each series' line before and
//! after it. Where a stream may end, the last few lines of each series are kept too.

use std::mem::{Discriminant, discriminant};
use std::ops::Range;

use crate::model::{Stamp, limits};
use crate::read::line::{Format, Head, Wrappers, Writer};

/// Bounds the search for a line's series. Past it all series end, which only keeps a few lines more.
const MOST_SERIES: usize = 128;

/// One line, or several that follow each other.
#[derive(Clone)]
pub(super) struct LineSpan {
    pub first_line: u32,
    pub bytes: Range<usize>,
}

/// Where a quiet line stands among the others.
#[derive(Clone, Copy)]
pub(super) struct Position {
    /// Tells the series of one chunk apart.
    pub series: u32,
    /// Grows at every line where a run of the program may end.
    pub stretch: u32,
}

/// All that the fold can tell of a quiet line, apart from its writer, time, level and words.
#[derive(Clone, Copy, PartialEq)]
struct LineStyle {
    format: Format,
    wrappers: Wrappers,
    pid: u32,
    is_stderr: bool,
    stamp: Option<Discriminant<Stamp>>,
    second_stamp: Option<Discriminant<Stamp>>,
}

impl LineStyle {
    #[inline(always)]
    fn of(head: &Head) -> Self {
        Self {
            format: head.format,
            wrappers: head.wrappers,
            pid: head.pid,
            is_stderr: head.is_stderr,
            stamp: head.stamp.as_ref().map(discriminant),
            second_stamp: head.second_stamp.as_ref().map(discriminant),
        }
    }
}

struct Series<'a> {
    id: u32,
    /// Of its writer.
    tag: u32,
    style: LineStyle,
    writer: Writer<'a>,
    /// Its last lines, of which the newest is at `newest`.
    ring: [Option<LineSpan>; limits::LAST_LINES],
    newest: usize,
    /// The stretch of its newest line.
    stretch: u32,
}

/// Tells most writers apart at once: the names of pods differ at their ends.
#[inline(always)]
fn tag_of(writer: &Writer) -> u32 {
    writer
        .pod
        .last_chunk()
        .map_or(0, |end| u32::from_le_bytes(*end))
}

#[derive(Default)]
pub(super) struct KeptLines<'a> {
    series: Vec<Series<'a>>,
    /// How many series there have been.
    series_count: u32,
    /// Grows at each line that is not quiet, and at the first line of a series, which may be a new process's.
    stretch: u32,
    /// The stretch that the last line which was not quiet began.
    after_signal: u32,
    /// In no order, and they can overlap.
    spans: Vec<LineSpan>,
}

impl<'a> KeptLines<'a> {
    /// Keeps a line, and with it the line before and the line after in every series.
    #[inline(always)]
    pub fn keep_with_neighbours(&mut self, line: LineSpan) {
        self.end_stretch();
        self.after_signal = self.stretch;
        self.keep(line);
    }

    /// Keeps the last lines of every series, since their streams may end here.
    #[inline(always)]
    pub fn end_series(&mut self) {
        for series in self.series.drain(..) {
            self.spans.extend(series.ring.into_iter().flatten());
        }
    }

    /// Keeps a quiet line if it is, or turns out to be, at an end of its series or beside a line that is not quiet.
    #[inline(always)]
    pub fn offer_quiet(&mut self, line: LineSpan, head: &Head<'a>) -> Position {
        let (style, tag) = (LineStyle::of(head), tag_of(&head.writer));
        for series in &mut self.series {
            if series.tag == tag && series.style == style && series.writer.is(&head.writer) {
                if series.stretch < self.after_signal {
                    self.spans.push(line.clone());
                }
                series.newest = if series.newest + 1 < limits::LAST_LINES {
                    series.newest + 1
                } else {
                    0
                };
                series.ring[series.newest] = Some(line);
                series.stretch = self.stretch;
                return Position {
                    series: series.id,
                    stretch: self.stretch,
                };
            }
        }
        self.begin_series(line, style, head.writer)
    }

    /// The kept lines and `others`, in order.
    pub fn finish(mut self, others: Vec<LineSpan>) -> Vec<LineSpan> {
        self.end_series();
        self.spans.extend(others);
        self.spans.sort_by_key(|span| span.first_line);
        self.spans.dedup_by(|span, earlier| {
            let is_joined = span.bytes.start <= earlier.bytes.end;
            if is_joined {
                earlier.bytes.end = earlier.bytes.end.max(span.bytes.end);
            }
            is_joined
        });
        self.spans
    }

    fn begin_series(&mut self, line: LineSpan, style: LineStyle, writer: Writer<'a>) -> Position {
        self.end_stretch();
        if self.series.len() == MOST_SERIES {
            self.end_series();
        }
        self.series_count += 1;
        self.series.push(Series {
            id: self.series_count,
            tag: tag_of(&writer),
            style,
            writer,
            ring: Default::default(),
            newest: 0,
            stretch: self.stretch,
        });
        self.keep(line);
        Position {
            series: self.series_count,
            stretch: self.stretch,
        }
    }

    #[inline(always)]
    fn end_stretch(&mut self) {
        for series in &self.series {
            if series.stretch == self.stretch {
                self.spans.extend(series.ring[series.newest].clone());
            }
        }
        self.stretch += 1;
    }

    /// Keeps a line without its neighbours.
    #[inline(always)]
    pub fn keep(&mut self, line: LineSpan) {
        match self.spans.last_mut() {
            Some(span) if span.bytes.end == line.bytes.start => span.bytes.end = line.bytes.end,
            _ => self.spans.push(line),
        }
    }
}
