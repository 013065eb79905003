//! The ordered fold: stitches chunks together, numbers their lines and hands them on.

use super::errors::{Checkpoint, ErrorBatch, ErrorCounts};
use super::join::Joiner;
use super::keywords::Keywords;
use super::router::Router;
use super::scanned::Scanned;
use super::sift::{Digest, SiftedLines, sift_lines};
use crate::knowledge::Knowledge;
use crate::model::{Block, Label, Level, Problem, ProblemKind, Source, limits};
use crate::read::cursor::as_text;
use crate::read::line::{self, Format};
use crate::read::{json, repair, simd};
use crate::source::{decode, whole_characters};

/// No token of a Kubernetes object is this long.
const LONGEST_TOKEN: usize = 16 * limits::LINE_BYTES;

/// Enough of a line to see whether it opens a JSON document.
const OPENING_BYTES: usize = 1024;

/// What is being done with a line that is past the limit.
#[derive(Clone, Copy)]
enum Overlong {
    /// It is a minified document, read piece by piece. The last piece ended in a token of which this much had come.
    Document { unread_bytes: usize },
    /// Its start was read, and the rest is passed over.
    Cut,
}

/// Reads one source's digests in order.
pub(crate) struct Fold {
    source: Source,
    index: Vec<Block>,
    errors: ErrorCounts,
    keywords: Keywords,
    joiner: Joiner,
    router: Router,
    /// What has not been read of the line that the last chunk ended in.
    carried: Vec<u8>,
    /// The whole length of that line so far.
    carried_length: u64,
    overlong: Option<Overlong>,
}

impl Fold {
    pub fn new(label: Label, knowledge: &Knowledge, keywords: &Keywords) -> Self {
        Self {
            router: Router::new(&label.name, knowledge, keywords),
            source: Source {
                label,
                ..Source::default()
            },
            index: Vec::new(),
            errors: ErrorCounts::default(),
            keywords: keywords.clone(),
            joiner: Joiner::default(),
            carried: Vec::new(),
            carried_length: 0,
            overlong: None,
        }
    }

    pub fn push(&mut self, digest: Digest) {
        self.carry(&digest.opening);
        if digest.opening.ends_with(b"\n") {
            self.end_carried_line();
        }
        self.read(digest.whole_lines);
        self.carry(&digest.closing);
    }

    /// Passes over lines that an excerpt left out. The text before must end with a newline.
    pub fn skip_lines(&mut self, count: u32) {
        self.source.lines = self.source.lines.saturating_add(count);
    }

    pub fn note(&mut self, problem: Problem) {
        self.source.problems.push(problem);
    }

    pub fn finish(mut self) -> Scanned {
        self.end_carried_line();
        self.joiner.flush(&mut self.router);
        let mut scanned = self.router.finish(self.source);
        let counted_in_fold = ErrorBatch {
            counts: scanned.errors,
            checkpoint: Checkpoint::NotReached,
        };
        self.errors.merge(counted_in_fold, 0);
        scanned.errors = self.errors.finish();
        let bytes = self.index.last().map_or(0, |block| block.bytes.end);
        scanned.loose_lines = scanned.loose_lines.dropped_if_large(bytes);
        scanned.index = self.index;
        scanned.source.is_empty &= scanned.is_whole();
        scanned
    }

    fn next_line(&self) -> u32 {
        self.source.lines.saturating_add(1)
    }

    fn read(&mut self, sifted: SiftedLines) {
        let first_line = self.next_line();
        self.add_blocks(sifted.blocks);
        for batch in sifted.errors {
            self.errors.merge(batch, first_line);
        }
        self.router.expect_omissions(&sifted.omissions, first_line);
        let mut rest = sifted.kept.as_slice();
        for passage in sifted.passages {
            let Some(text) = rest.split_off(..passage.length) else {
                break;
            };
            self.read_passage(text, first_line.saturating_add(passage.first_line));
        }
    }

    /// Appends blocks whose bytes and lines are counted from 0.
    fn add_blocks(&mut self, blocks: Vec<Block>) {
        let offset = self.index.last().map_or(0, |last| last.bytes.end);
        let first_line = self.next_line();
        for block in blocks {
            self.source.lines = self.source.lines.saturating_add(block.lines);
            self.index.push(Block {
                bytes: offset + block.bytes.start..offset + block.bytes.end,
                first_line: first_line.saturating_add(block.first_line),
                ..block
            });
        }
    }

    fn read_passage(&mut self, mut text: &[u8], mut number: u32) {
        // The start of `text` that needs no repair. Finding it once spares a document a check on each of its lines.
        let mut plain = "";
        while !text.is_empty() {
            if plain.is_empty() {
                plain = plain_start(text);
            }
            let (length, lines) = self.read_some_lines(text, plain, number);
            text = &text[length..];
            plain = plain.get(length..).unwrap_or_default();
            number = number.saturating_add(lines);
        }
    }

    /// Reads the first line of `text`, or many lines of an open JSON document. Returns how many bytes and lines.
    fn read_some_lines(&mut self, text: &[u8], plain: &str, number: u32) -> (usize, u32) {
        if self.joiner.is_idle() {
            let (length, lines) = self.router.continue_json_lines(plain, number);
            if lines > 0 {
                return (length, lines);
            }
        }
        let end = memchr::memchr(b'\n', text).unwrap_or(text.len());
        self.read_line(&text[..end], plain.get(..end), number);
        (text.len().min(end + 1), 1)
    }

    /// `plain` is the same line, if it needs no repair.
    fn read_line(&mut self, line: &[u8], plain: Option<&str>, number: u32) {
        if line.len() > limits::LINE_BYTES {
            self.carried = line.to_vec();
            self.end_overlong(number);
            return;
        }
        if let Some(plain) = plain
            && self.joiner.is_idle()
            && self.router.continue_json(plain, number)
        {
            return;
        }
        self.joiner.push(number, line, &mut self.router);
    }

    /// Takes a part of a line that crosses a chunk's edge.
    fn carry(&mut self, bytes: &[u8]) {
        self.carried_length += bytes.len() as u64;
        let already_tried = match self.overlong {
            Some(Overlong::Cut) => return,
            Some(Overlong::Document { unread_bytes }) => unread_bytes,
            None => 0,
        };
        self.carried.extend_from_slice(bytes);
        let length = self.carried.len() - usize::from(bytes.ends_with(b"\n"));
        if length > already_tried + limits::LINE_BYTES {
            self.continue_overlong(self.next_line());
        }
    }

    fn end_carried_line(&mut self) {
        let length = std::mem::take(&mut self.carried_length);
        if self.overlong.is_some() {
            self.end_overlong(self.next_line());
            let mut block = Block {
                bytes: 0..length,
                lines: 1,
                ..Block::default()
            };
            block.levels[Level::None as usize] = 1;
            self.add_blocks(vec![block]);
        } else if length > 0 {
            let line = sift_lines(&self.carried, &self.keywords);
            self.carried.clear();
            self.read(line);
        }
    }

    /// Reads what has come of an overlong line, of which more follows.
    fn continue_overlong(&mut self, number: u32) {
        if let Overlong::Document { .. } = self.take_overlong(number) {
            // A character that is cut at the end waits for its rest.
            let whole = whole_characters(&self.carried).len();
            let text = decode(&self.carried[..whole]);
            let used = self.router.json_piece(&text, number, true);
            self.carried = [&text.as_bytes()[used..], &self.carried[whole..]].concat();
            if self.carried.len() <= LONGEST_TOKEN {
                self.overlong = Some(Overlong::Document {
                    unread_bytes: self.carried.len(),
                });
                return;
            }
            self.note_cut(number);
        }
        self.overlong = Some(Overlong::Cut);
        self.carried = Vec::new();
    }

    /// Reads the last part of an overlong line, or all of it.
    fn end_overlong(&mut self, number: u32) {
        if let Overlong::Document { .. } = self.take_overlong(number) {
            self.router
                .json_piece(&decode(&self.carried), number, false);
        }
        self.carried = Vec::new();
    }

    /// What is being done with the carried line. The first call for a line decides that by the line's start.
    fn take_overlong(&mut self, number: u32) -> Overlong {
        if let Some(overlong) = self.overlong.take() {
            return overlong;
        }
        let start = whole_characters(&self.carried[..limits::LINE_BYTES]);
        let is_log_line = line::head(start).is_some_and(|head| head.format != Format::Envelope);
        let opening = repair::clean(&start[..OPENING_BYTES]);
        if !is_log_line && json::opens(&opening) {
            self.joiner.flush(&mut self.router);
            return Overlong::Document { unread_bytes: 0 };
        }
        self.joiner.push(number, start, &mut self.router);
        self.note_cut(number);
        Overlong::Cut
    }

    fn note_cut(&mut self, line: u32) {
        let message = format!(
            "Line {line} is longer than the limit of {} MiB, and only its start was read.",
            limits::LINE_BYTES >> 20
        );
        self.router.note(Problem {
            kind: ProblemKind::Limit,
            line: Some(line),
            message,
        });
    }
}

/// The start of `text` that is ASCII and has no colour code.
fn plain_start(text: &[u8]) -> &str {
    let end = simd::find(text, 0, |bytes| {
        bytes.are_not_ascii() | bytes.are(repair::ESCAPE as u8)
    });
    as_text(&text[..end])
}
