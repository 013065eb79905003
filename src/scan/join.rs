//! Repairs each line, and joins again the lines that a terminal or a mail program broke.

use std::ops::Range;

use super::joined_line::{JoinedLine, KnownHead};
use super::paste::{self, Backticks, PasteRepair};
use super::quiet::{self, LONG_LINE};
use super::router::Router;
use crate::model::limits;
use crate::read::line::{self, Format, Head};
use crate::read::prose::Content;
use crate::read::repair;
use crate::read::unwrap::{self, Layout};

/// A source is judged by this many lines, which wait until its layout is known.
const SAMPLED_LINES: u32 = 4000;

#[derive(Default)]
pub(super) struct Joiner {
    /// Each line's number, and where it is in `sampled_text`.
    sample: Vec<(u32, Range<usize>)>,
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
    /// Whether the next line can go straight to its reader.
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.held.is_none()
            && self
                .layout
                .is_some_and(|layout| layout.wrap_width.is_none())
    }

    pub fn push(&mut self, number: u32, bytes: &[u8], router: &mut Router) {
        if self.layout.is_none() && number <= SAMPLED_LINES && bytes.len() <= LONG_LINE {
            let start = self.sampled_text.len();
            self.sampled_text.extend_from_slice(bytes);
            self.sample.push((number, start..self.sampled_text.len()));
            return;
        }
        let layout = self.settle_layout(router);
        self.read(number, bytes, layout, router);
    }

    pub fn flush(&mut self, router: &mut Router) {
        self.settle_layout(router);
        self.release(false, router);
    }

    /// Judges the source by the sample and reads the sample, unless that has been done.
    fn settle_layout(&mut self, router: &mut Router) -> Layout {
        if let Some(layout) = self.layout {
            return layout;
        }
        let text = std::mem::take(&mut self.sampled_text);
        let sample = std::mem::take(&mut self.sample).into_iter();
        let sample: Vec<_> = sample
            .map(|(number, bytes)| (number, &text[bytes]))
            .collect();
        let texts: Vec<_> = sample
            .iter()
            .map(|(number, bytes)| (*number, paste::plain_text(bytes, router.keywords())))
            .collect();
        let lines: Vec<_> = texts
            .iter()
            .map(|(number, text)| (*number, repair::strip_quote_marks(text)))
            .collect();
        let layout = Layout::of(&lines);
        self.layout = Some(layout);
        let unframed: Vec<_> = lines
            .iter()
            .map(|(_, text)| repair::strip_frame(text))
            .collect();
        router.expect(Content::of(&unframed));
        for (number, bytes) in &sample {
            self.read(*number, bytes, layout, router);
        }
        layout
    }

    fn read(&mut self, number: u32, bytes: &[u8], layout: Layout, router: &mut Router) {
        let repaired = self.paste.repair(
            bytes,
            self.held.is_some() || self.previous.is_envelope || router.is_in_log(),
            router.keywords(),
        );
        let whole = repair::strip_quote_marks(repaired.text.trim_end_matches('\r'));
        let inside = repaired.backticks.strip_margins(whole);
        let head = line::head(inside.as_bytes());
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
            Some(unrepaired) if unrepaired == inside.as_bytes() => head.is_some(),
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
            is_inside_log: is_log_line && (previous.is_log_line || follows_gap),
            head: match &head {
                _ if source_line.is_at_edge => KnownHead::Unknown,
                None => KnownHead::Absent,
                Some(head) => KnownHead::Present(head),
            },
        };
        if source_line.may_be_continued() && !router.expects_csv_row() {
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
            && unwrap::continues_between_words(&self.line.text, next.inside)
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
