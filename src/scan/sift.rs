//! The parallel pass. Every line has its time and level read here, and only quiet ones go no further.

use std::mem::discriminant;
use std::ops::Range;

use memchr::{memchr, memrchr};
use serde::{Deserialize, Serialize};

use super::errors::{self, Checkpoint, ErrorBatch, ErrorCounts};
use super::kept_lines::{KeptLines, LineSpan};
use super::keywords::{KeywordKind, KeywordPositions, Keywords};
use super::line_note::{LineNote, LineNotes};
use super::quiet::{self, LONG_LINE};
use super::repeats::{Omission, Repeats};
use crate::model::{Block, Level, Stamp};
use crate::read::line::{self, Format, Head, Wrappers};
use crate::read::repair::ESCAPE;
use crate::read::simd::{self, Lanes};
use crate::read::unwrap;

/// Small enough that the lines view can read one again at once.
const BLOCK_BYTES: usize = 128 << 10;

/// A block with more lines that have neither a header nor an indentation is no document, and worth a search for keywords.
const MOST_KEYS_AT_MARGIN: u32 = 50;

/// What the fold needs of one chunk.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Digest {
    /// Up to and including the first newline, or all of a chunk that has none.
    #[serde(with = "serde_bytes")]
    pub(super) opening: Vec<u8>,
    pub(super) whole_lines: SiftedLines,
    /// After the last newline.
    #[serde(with = "serde_bytes")]
    pub(super) closing: Vec<u8>,
}

impl Digest {
    /// How much of the chunk's text it holds.
    pub fn kept_bytes(&self) -> usize {
        self.opening.len() + self.whole_lines.kept.len() + self.closing.len()
    }
}

/// Lines are numbered from 0, and bytes counted from the first of them.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct SiftedLines {
    #[serde(with = "serde_bytes")]
    pub kept: Vec<u8>,
    /// Divides `kept` wherever lines were left out.
    pub passages: Vec<KeptPassage>,
    pub notes: LineNotes,
    /// The repeats of known messages that were left out.
    pub omissions: Vec<Omission>,
    pub blocks: Vec<Block>,
    pub errors: Vec<ErrorBatch>,
}

/// Kept lines that follow each other in the source.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct KeptPassage {
    pub first_line: u32,
    /// In bytes.
    pub length: usize,
}

/// Digests a chunk of text that may be cut at any byte. Chunks can be sifted in any order, on any thread.
pub(crate) fn sift(chunk: &[u8], keywords: &Keywords) -> Digest {
    let start = memchr(b'\n', chunk).map_or(chunk.len(), |newline| newline + 1);
    let end = memrchr(b'\n', chunk).map_or(chunk.len(), |newline| newline + 1);
    Digest {
        opening: chunk[..start].to_vec(),
        whole_lines: sift_lines(&chunk[start..end], keywords),
        closing: chunk[end..].to_vec(),
    }
}

/// Sifts whole lines. The last may lack its newline.
pub(super) fn sift_lines(text: &[u8], keywords: &Keywords) -> SiftedLines {
    let mut sifter = Sifter::default();
    let mut sifted = SiftedLines::default();
    let mut start = 0;
    while start < text.len() {
        let end = end_of_block(text, start);
        sifted
            .blocks
            .push(sifter.sift_block(&text[..end], start, keywords));
        start = end;
    }
    sifter.end_error_batch(Checkpoint::NotReached);
    sifted.errors = sifter.error_batches;
    sifted.notes = sifter.notes;
    let spans = sifter.kept.finish(sifter.repeats.lines_to_keep());
    sifted.omissions = sifter.repeats.omissions(&spans);
    sifted
        .kept
        .reserve_exact(spans.iter().map(|span| span.bytes.len()).sum());
    for LineSpan { first_line, bytes } in spans {
        sifted.passages.push(KeptPassage {
            first_line,
            length: bytes.len(),
        });
        sifted.kept.extend_from_slice(&text[bytes]);
    }
    sifted
}

fn end_of_block(text: &[u8], start: usize) -> usize {
    let least = (start + BLOCK_BYTES).min(text.len());
    memchr(b'\n', &text[least..]).map_or(text.len(), |newline| least + newline + 1)
}

#[derive(Default)]
struct Sifter<'a> {
    kept: KeptLines<'a>,
    repeats: Repeats,
    notes: LineNotes,
    /// Since the last of `error_batches`.
    errors: ErrorCounts,
    error_batches: Vec<ErrorBatch>,
    next_line: u32,
}

impl<'a> Sifter<'a> {
    /// Sifts `text` from `block_start` to its end, and returns the index's entry for that part.
    fn sift_block(&mut self, text: &'a [u8], block_start: usize, keywords: &Keywords) -> Block {
        let mut block = Block {
            bytes: block_start as u64..text.len() as u64,
            first_line: self.next_line,
            ..Block::default()
        };
        // Found when first needed: a block of a document has no quiet line, and is spared the search.
        let mut positions: Option<KeywordPositions> = None;
        let mut bare_lines = 0;
        let mut start = block_start;
        while start < text.len() {
            let line = RawLine::at(text, start);
            let span = LineSpan {
                first_line: self.next_line,
                bytes: line.bytes.clone(),
            };
            let head = &mut Head::default();
            let has_head = self.tally(&line, head, &mut block);
            let mut note = line.note(has_head.then_some(head));
            if has_head && line.is_sound_log_line(head) {
                let keyword = positions
                    .get_or_insert_with(|| keywords.positions_in(text, start))
                    .greatest_in(&line.bytes);
                note.add_search(keyword);
                self.sort_log_line(span, head, keyword, keywords);
            } else {
                bare_lines += u32::from(line.text.first().is_some_and(u8::is_ascii_alphanumeric));
                if bare_lines > MOST_KEYS_AT_MARGIN && positions.is_none() {
                    positions = Some(keywords.positions_in(text, start));
                }
                if let Some(positions) = &mut positions
                    && !has_head
                {
                    note.add_search(positions.greatest_in(&line.bytes));
                }
                // It may be a command, a fence or a heading.
                self.kept.end_series();
                self.kept.keep_with_neighbours(span);
            }
            self.notes.push(note);
            self.next_line += 1;
            start = line.bytes.end;
        }
        block.lines = self.next_line - block.first_line;
        block
    }

    #[inline(always)]
    fn sort_log_line(
        &mut self,
        line: LineSpan,
        head: &Head<'a>,
        keyword: Option<KeywordKind>,
        keywords: &Keywords,
    ) {
        if !quiet::is_self_contained(head) {
            if keyword == Some(KeywordKind::Writer) || quiet::may_end_section(head) {
                self.kept.end_series();
            }
            return self.kept.keep_with_neighbours(line);
        }
        match keyword {
            None => {
                self.kept.offer_quiet(line, head);
            }
            Some(KeywordKind::Cause) => {
                let position = self.kept.offer_quiet(line.clone(), head);
                self.repeats.add(line, position, head, &keywords.shapes);
            }
            Some(KeywordKind::ReconcileError) => {
                self.kept.offer_quiet(line.clone(), head);
                self.kept.keep(line);
            }
            Some(KeywordKind::Signal) => self.kept.keep_with_neighbours(line),
            Some(KeywordKind::Writer) => {
                self.kept.end_series();
                self.kept.keep_with_neighbours(line);
            }
        }
    }

    fn end_error_batch(&mut self, checkpoint: Checkpoint) {
        let counts = self.errors.take();
        self.error_batches.push(ErrorBatch { counts, checkpoint });
    }

    /// Reads a line's head, and adds the line to the index and the error counts. Returns whether it has a head.
    #[inline(always)]
    fn tally(&mut self, line: &RawLine<'a>, head: &mut Head<'a>, block: &mut Block) -> bool {
        let has_head = match quiet::possible_log_line(line.text) {
            Some(text) => line::read_head(text, head).is_some(),
            None => false,
        };
        if has_head && errors::is_counted(head) && !errors::is_left_to_fold(head) {
            let checkpoint = self.errors.count_for_batch(head, self.next_line);
            if checkpoint == Checkpoint::Reached {
                self.end_error_batch(checkpoint);
            }
        }
        if has_head && !line.is_damaged && head.format != Format::Envelope {
            index(block, head.stamp, head.level);
        } else if has_head && !line.may_hide_head() {
            index(block, head.stamp, line::level_of_envelope(head));
        } else if line::is_part_of_json(line.text) || !has_head && !line.may_hide_head() {
            index(block, None, Level::None);
        } else {
            index_repaired(block, line.text);
        }
        has_head
    }
}

/// A line as it stands in the source.
struct RawLine<'a> {
    /// Without the newline.
    text: &'a [u8],
    /// With the newline.
    bytes: Range<usize>,
    /// Whether the fold will repair a character in it.
    is_damaged: bool,
}

impl<'a> RawLine<'a> {
    #[inline(always)]
    fn at(text: &'a [u8], start: usize) -> Self {
        let unusual = simd::find(text, start, Lanes::are_unusual);
        let (end, is_damaged) = match text.get(unusual) {
            None | Some(b'\n') => (unusual, false),
            Some(_) => end_of_unusual_line(text, unusual),
        };
        Self {
            text: &text[start..end],
            bytes: start..text.len().min(end + 1),
            is_damaged,
        }
    }

    /// Whether an indentation, a quote mark, a frame or a colour may stand before a header.
    #[inline(always)]
    fn may_hide_head(&self) -> bool {
        let is_text = |first: &u8| first.is_ascii_graphic() && !matches!(first, b'>' | b'`');
        self.is_damaged || !self.text.first().is_some_and(is_text)
    }

    /// Whether the fold will take it for the log line that `head` shows.
    #[inline(always)]
    fn is_sound_log_line(&self, head: &Head) -> bool {
        !self.is_damaged && self.text.len() <= LONG_LINE && head.format != Format::Envelope
    }

    #[inline(always)]
    fn note(&self, head: Option<&Head>) -> LineNote {
        match head {
            _ if self.is_damaged => LineNote::default(),
            // The pass does not look for Bitnami's header, which has one space in front.
            None if self.text.starts_with(b" ") && !self.text.starts_with(b"  ") => {
                LineNote::default()
            }
            None => LineNote::NO_HEADER,
            Some(head) if !unwrap::is_whole_header(head) => LineNote::default(),
            Some(head) => {
                let mut note = LineNote::WHOLE_HEADER;
                if head.format == Format::Envelope && head.wrappers == Wrappers::default() {
                    note.add(LineNote::ENVELOPE);
                }
                note
            }
        }
    }
}

/// Where the line ends, and whether it has a damaged character after `from`.
#[inline(never)]
fn end_of_unusual_line(text: &[u8], from: usize) -> (usize, bool) {
    let suspect = simd::find(text, from, |bytes| {
        bytes.are(b'\n') | bytes.are(ESCAPE as u8) | bytes.are_not_ascii()
    });
    let end = simd::find(text, suspect, |bytes| bytes.are(b'\n'));
    (end, quiet::has_damaged_character(&text[suspect..end]))
}

#[inline(always)]
fn index(block: &mut Block, stamp: Option<Stamp>, level: Level) {
    if let Some(stamp) = stamp {
        widen(&mut block.extremes, stamp);
    }
    block.levels[level as usize] += 1;
}

/// The search goes by the index, and must not lose a line that was quoted, indented, coloured or carried by another.
fn index_repaired(block: &mut Block, line: &[u8]) {
    let (stamp, level) = line::with_head(line, |head| (head.stamp, head.level)).unwrap_or_default();
    index(block, stamp, level);
}

/// `extremes` holds a pair for each kind of stamp: the least, then the greatest.
#[inline(always)]
fn widen(extremes: &mut Vec<Stamp>, stamp: Stamp) {
    for [least, greatest] in extremes.as_chunks_mut().0 {
        if discriminant(least) != discriminant(&stamp) {
            continue;
        }
        if position(stamp) > position(*greatest) {
            *greatest = stamp;
        } else if position(stamp) < position(*least) {
            *least = stamp;
        }
        return;
    }
    extremes.extend([stamp, stamp]);
}

/// Orders stamps of one kind.
#[inline(always)]
fn position(stamp: Stamp) -> i64 {
    match stamp {
        Stamp::Exact(micros)
        | Stamp::Zoneless(micros)
        | Stamp::Yearless(micros)
        | Stamp::Uptime(micros) => micros,
        Stamp::Age { ago, .. } => -ago,
    }
}
