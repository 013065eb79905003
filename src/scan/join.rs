//! Repairs each line, and joins again the lines that a terminal or a mail program broke.

use std::ops::Range;

use super::joined_line::{JoinedLine, KnownHead};
use super::line_note::{LineNote, NotedLine};
use super::paste::{self, Backticks, PasteRepair, RepairedLine};
use super::quiet::{self, LONG_LINE};
use super::router::{Familiarity, Router};
use crate::model::limits;
use crate::read::cursor::as_text;
use crate::read::line::{self, Format, Head};
use crate::read::prose::Content;
use crate::read::repair;
use crate::read::unwrap::{self, Layout, SampledLine};

/// A source is judged by this many lines, which wait until its layout is known.
const SAMPLED_LINES: u32 = 4000;

#[derive(Default)]
pub(super) struct Joiner {
    /// Each line, and where its bytes are in `sampled_text`.
    sample: Vec<(NotedLine<'static>, Range<usize>)>,
    sampled_text: Vec<u8>,
    layout: Option<Layout>,
    paste: PasteRepair,
    held: Option<HeldLine>,
    previous: PreviousLine,
}

/// A line that the next may continue.
struct HeldLine {
    line: JoinedLine<'static>,
    /// Whether its last part ends at the terminal's edge.
    is_at_edge: bool,
    backticks: Backticks,
}

#[derive(Clone, Copy, Default)]
struct PreviousLine {
    number: u32,
    is_log_line: bool,
    has_text: bool,
    is_envelope: bool,
}

/// One line of the source, repaired.
struct SourceLine<'a> {
    number: u32,
    /// With its frame and its trailing space, which at a terminal's edge belong to the text.
    whole: &'a str,
    /// Without them.
    inside: &'a str,
    /// Of `inside`.
    head: Option<&'a Head<'a>>,
    is_at_edge: bool,
    backticks: Backticks,
}

impl Joiner {
    /// One that begins in the middle of a source which was neither wrapped nor double-spaced.
    pub fn resumed(paste: PasteRepair) -> Self {
        Self {
            layout: Some(Layout::default()),
            paste,
            ..Self::default()
        }
    }

    /// What [`Self::resumed`] needs to go on as this one would.
    pub fn to_resume(&self) -> Option<PasteRepair> {
        (self.held.is_none() && self.layout == Some(Layout::default())).then_some(self.paste)
    }

    /// Whether the next line can go straight to its reader.
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.held.is_none()
            && self
                .layout
                .is_some_and(|layout| layout.wrap_width.is_none())
    }

    /// `plain` is the same line, if it is known to be ASCII.
    #[inline]
    pub fn push(&mut self, line: NotedLine, plain: Option<&str>, router: &mut Router) {
        let layout = match self.layout {
            Some(layout) => layout,
            None if line.number <= SAMPLED_LINES && line.bytes.len() <= LONG_LINE => {
                let start = self.sampled_text.len();
                self.sampled_text.extend_from_slice(line.bytes);
                let without_bytes = NotedLine { bytes: &[], ..line };
                self.sample
                    .push((without_bytes, start..self.sampled_text.len()));
                return;
            }
            None => self.settle_layout(router),
        };
        self.read(line, undamaged(line.bytes, plain), layout, router);
    }

    pub fn flush(&mut self, router: &mut Router) {
        if self.layout.is_none() {
            self.settle_layout(router);
        }
        self.release(false, router);
    }

    /// Judges the source by the sample, and reads the sample.
    fn settle_layout(&mut self, router: &mut Router) -> Layout {
        let text = std::mem::take(&mut self.sampled_text);
        let valid = as_text(&text);
        let mut sample = Vec::with_capacity(self.sample.len());
        for (line, bytes) in std::mem::take(&mut self.sample) {
            let line = NotedLine {
                bytes: &text[bytes.clone()],
                ..line
            };
            sample.push((line, undamaged(line.bytes, valid.get(bytes))));
        }
        let layout = judge(&sample, router);
        self.layout = Some(layout);
        for (line, undamaged) in sample {
            self.read(line, undamaged, layout, router);
        }
        layout
    }

    /// `undamaged` is the line's text, if it needs no repair.
    #[inline]
    fn read(
        &mut self,
        line: NotedLine,
        undamaged: Option<&str>,
        layout: Layout,
        router: &mut Router,
    ) {
        let Some(text) = undamaged.filter(|_| self.is_idle()) else {
            return self.repair_and_read(line, undamaged, layout, router);
        };
        let mut as_read = PreviousLine {
            number: line.number,
            has_text: true,
            ..PreviousLine::default()
        };
        if line.note.has(LineNote::ENVELOPE)
            && unwrap::is_closed_record(text)
            && router.take_json_record(text, line.number)
        {
            (as_read.is_log_line, as_read.is_envelope) = (true, true);
            self.previous = as_read;
            return;
        }
        let is_indented_text = matches!(line.bytes, [b' ', b' ', .., b'!'..=b'~']);
        if is_indented_text && router.take_yaml_line(text, line.number) {
            self.previous = as_read;
            return;
        }
        let familiarity = if line.note.has(LineNote::NO_HEADER) {
            router.read_if_familiar(text, line.number, line.note.search())
        } else {
            Familiarity::Never
        };
        match familiarity {
            Familiarity::Familiar => self.previous = as_read,
            Familiarity::Never => self.repair_and_read(line, undamaged, layout, router),
            Familiarity::New(before) => {
                self.repair_and_read(line, undamaged, layout, router);
                if self.held.is_none() && repair::strip_frame(text) == text.trim_ascii_end() {
                    router.learn(text, line.number, before);
                }
            }
        }
    }

    fn repair_and_read(
        &mut self,
        raw: NotedLine,
        undamaged: Option<&str>,
        layout: Layout,
        router: &mut Router,
    ) {
        let NotedLine { number, bytes, .. } = raw;
        let repaired = match undamaged {
            Some(text) => RepairedLine::undamaged(text),
            None => self.paste.repair(
                bytes,
                self.held.is_some() || self.previous.is_envelope || router.is_in_log(),
                router.keywords(),
            ),
        };
        let whole = repair::strip_quote_marks(without_carriage_returns(&repaired.text));
        let inside = repaired.backticks.strip_margins(whole);
        let is_unchanged = undamaged
            .is_some_and(|text| text.strip_suffix('\r').unwrap_or(text).len() == inside.len());
        // The note is of the line as it stands.
        let note = if is_unchanged {
            raw.note
        } else {
            LineNote::default()
        };
        let head = if note.has(LineNote::NO_HEADER) {
            None
        } else {
            line::head(inside.as_bytes())
        };
        let source_line = SourceLine {
            number,
            whole,
            inside,
            head: head.as_ref(),
            is_at_edge: layout
                .wrap_width
                .is_some_and(|width| unwrap::width(whole) == width),
            backticks: repaired.backticks,
        };
        let is_log_line = match quiet::possible_log_line(bytes) {
            None => false,
            Some(_) if raw.note.has(LineNote::WHOLE_HEADER) => true,
            Some(_) if raw.note.has(LineNote::NO_HEADER) => false,
            Some(unrepaired) => line::head(unrepaired).is_some(),
        };
        let has_text = !source_line.inside.is_empty() || source_line.is_at_edge;
        let previous = std::mem::replace(
            &mut self.previous,
            PreviousLine {
                number,
                is_log_line,
                has_text,
                is_envelope: head.is_some_and(|head| head.format == Format::Envelope),
            },
        );
        if layout.is_double_spaced && previous.has_text && !has_text {
            return;
        }
        if let Some(held) = &mut self.held
            && held.take_tail(&source_line, layout)
        {
            return;
        }

        // What the parallel pass left out were log lines.
        let follows_gap = number.saturating_sub(previous.number) > 1;
        self.release(is_log_line || follows_gap, router);
        let text = if source_line.is_at_edge {
            whole
        } else {
            source_line.inside
        };
        let line = JoinedLine {
            number,
            last_number: number,
            text: text.into(),
            margin: characters_before(source_line.inside, &repaired.text),
            joints: Vec::new(),
            is_counted: is_log_line,
            search: note.search(),
            is_inside_log: is_log_line && (previous.is_log_line || follows_gap),
            head: match &head {
                _ if source_line.is_at_edge => KnownHead::Unknown,
                None => KnownHead::Absent,
                Some(head) => KnownHead::Present(head),
            },
        };
        // No log line is the rest of another, so this one need not wait for it.
        let precedes_log_line =
            is_unchanged && !source_line.is_at_edge && raw.next_note.has(LineNote::WHOLE_HEADER);
        if !precedes_log_line && source_line.may_be_continued() && !router.expects_csv_row() {
            self.held = Some(HeldLine {
                line: line.into_owned(),
                is_at_edge: source_line.is_at_edge,
                backticks: source_line.backticks,
            });
        } else {
            router.read(&line);
        }
    }

    /// Hands on the held line, now that nothing continues it.
    fn release(&mut self, precedes_log_line: bool, router: &mut Router) {
        let Some(HeldLine {
            line, backticks, ..
        }) = self.held.take()
        else {
            return;
        };
        router.read(&JoinedLine {
            text: backticks.strip_margins(&line.text).into(),
            is_inside_log: line.is_inside_log && precedes_log_line && line.joints.is_empty(),
            ..line
        });
    }
}

impl SourceLine<'_> {
    /// A terminal breaks any line at its edge. A mail program breaks between words, which shows only in a log line or an error.
    fn may_be_continued(&self) -> bool {
        self.is_at_edge
            || match self.head {
                Some(head) if head.format == Format::Envelope && !head.partial => {
                    !unwrap::is_closed_record(self.inside)
                }
                Some(head) => head.format != Format::Wrapped && !head.partial,
                None => unwrap::is_bare_error(self.inside),
            }
    }
}

impl HeldLine {
    /// Appends `next` if it is the rest of this line. Returns whether it was.
    fn take_tail(&mut self, next: &SourceLine, layout: Layout) -> bool {
        let line_spacing = if layout.is_double_spaced { 2 } else { 1 };
        let length = self.line.text.len();
        if next.number - self.line.last_number > line_spacing || length >= limits::LINE_BYTES {
            return false;
        }
        if next.head.is_some_and(unwrap::is_whole_header) {
            return false;
        }
        if self.is_at_edge && !unwrap::begins_record(next.inside) {
            self.line.append("", next.whole, next.number);
        } else if layout.wrap_width.is_none()
            && length < LONG_LINE
            && unwrap::continues_between_words(&self.line.text, self.line.last_part(), next.inside)
        {
            self.line.append(" ", next.inside.trim_start(), next.number);
        } else {
            return false;
        }
        self.is_at_edge = next.is_at_edge;
        if next.backticks == Backticks::Markup {
            self.backticks = Backticks::Markup;
        }
        true
    }
}

/// Tells the router what the sample shows the source to be, and returns its layout.
fn judge(sample: &[(NotedLine, Option<&str>)], router: &mut Router) -> Layout {
    let mut texts = Vec::with_capacity(sample.len());
    for &(line, undamaged) in sample {
        texts.push(match undamaged {
            Some(text) => text.into(),
            None => paste::plain_text(line.bytes, router.keywords()),
        });
    }
    let mut lines = Vec::with_capacity(sample.len());
    for ((line, _), text) in sample.iter().zip(&texts) {
        let text = repair::strip_quote_marks(text);
        let is_unchanged = text.len() == line.bytes.len();
        let has_header = match line.note {
            note if is_unchanged && note.has(LineNote::WHOLE_HEADER) => true,
            note if is_unchanged && note.has(LineNote::NO_HEADER) => false,
            _ => line::head(text.as_bytes()).is_some(),
        };
        lines.push(SampledLine {
            number: line.number,
            text,
            has_header,
        });
    }
    let last_line = lines.last().map_or(0, |line| line.number);
    router.expect(last_line, || {
        let unframed = lines.iter().map(|line| repair::strip_frame(line.text));
        Content::of(&Vec::from_iter(unframed))
    });
    Layout::of(&lines)
}

/// A line's text, if it needs no repair. `text` is the same line where a longer text was found valid, which is quicker.
#[inline]
fn undamaged<'a>(bytes: &'a [u8], text: Option<&'a str>) -> Option<&'a str> {
    if repair::is_damaged(bytes) {
        return None;
    }
    text.or_else(|| str::from_utf8(bytes).ok())
}

fn without_carriage_returns(mut line: &str) -> &str {
    while let Some(shorter) = line.strip_suffix('\r') {
        line = shorter;
    }
    line
}

/// How many characters of `whole` stand before `part`, which is a slice of it.
fn characters_before(part: &str, whole: &str) -> u32 {
    let offset = part.as_ptr().addr().wrapping_sub(whole.as_ptr().addr());
    if offset == 0 {
        return 0;
    }
    whole
        .get(..offset)
        .map_or(0, |before| before.chars().count() as u32)
}
