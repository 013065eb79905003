//! The ordered fold: stitches chunks together, numbers their lines and hands them on.

use super::errors::{Checkpoint, ErrorBatch, ErrorCounts};
use super::items::{Items, OpenList};
use super::join::Joiner;
use super::keywords::Keywords;
use super::line_note::{LineNotes, NotedLine};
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

    /// The list whose items come next, as far as the text so far shows.
    pub fn open_list(&self) -> Option<OpenList> {
        self.router.open_list(self.joiner.to_resume()?)
    }

    /// Makes a new fold read `text`, which is whole items of `list`. `None` if it holds anything else.
    pub fn read_items(mut self, text: &[u8], list: &OpenList) -> Option<Items> {
        self.joiner = Joiner::resumed(list.paste);
        self.router.enter(list);
        self.read(sift_lines(text, &self.keywords));
        if !self.is_at_item_of(list) || !self.errors.is_empty() {
            return None;
        }
        Some(Items {
            list: list.clone(),
            blocks: self.index,
            contents: self.router.into_items(list.syntax)?,
        })
    }

    /// Takes the items that come next. Returns whether it could: if not, their text must be pushed instead.
    #[must_use]
    pub fn adopt(&mut self, items: Items) -> bool {
        if !self.is_at_item_of(&items.list) {
            return false;
        }
        let line_above = self.source.lines;
        self.add_blocks(items.blocks);
        let count = self.source.lines - line_above;
        self.router
            .adopt(items.contents, items.list.syntax, line_above, count);
        true
    }

    /// The next line must start an item.
    fn is_at_item_of(&mut self, list: &OpenList) -> bool {
        // The item that ends may change the state.
        self.open_list().is_some()
            && self.router.end_item()
            && self.open_list().as_ref() == Some(list)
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
            self.read_passage(text, passage.first_line, first_line, &sifted.notes);
        }
    }

    /// Appends blocks whose bytes are counted from 0, and numbers their lines.
    fn add_blocks(&mut self, blocks: Vec<Block>) {
        let offset = self.index.last().map_or(0, |last| last.bytes.end);
        for block in blocks {
            let first_line = self.next_line();
            self.source.lines = self.source.lines.saturating_add(block.lines);
            self.index.push(Block {
                bytes: offset + block.bytes.start..offset + block.bytes.end,
                first_line,
                ..block
            });
        }
    }

    /// The passage begins at line `position` of its chunk, whose line 0 is the source's `first_line`.
    fn read_passage(
        &mut self,
        mut text: &[u8],
        mut position: u32,
        first_line: u32,
        notes: &LineNotes,
    ) {
        // The start of `text` that needs no repair. Finding it once spares a document a check on each of its lines.
        let mut plain = "";
        while !text.is_empty() {
            let number = first_line.saturating_add(position);
            let (mut length, mut lines) = (0, 0);
            if plain.is_empty() {
                plain = plain_start(text);
            }
            if self.joiner.is_idle() && self.router.is_in_json() {
                (length, lines) = self.router.continue_json_lines(plain, number);
            }
            if lines == 0 {
                let end = simd::find(text, 0, |bytes| bytes.are(b'\n'));
                let line = NotedLine {
                    number,
                    bytes: &text[..end],
                    note: notes.of(position),
                    next_note: notes.of(position + 1),
                };
                self.read_line(line, plain.get(..end));
                (length, lines) = (text.len().min(end + 1), 1);
            }
            text = &text[length..];
            plain = plain.get(length..).unwrap_or_default();
            position += lines;
        }
    }

    /// `plain` is the same line, if it is known to need no repair.
    #[inline]
    fn read_line(&mut self, line: NotedLine, plain: Option<&str>) {
        if line.bytes.len() > limits::LINE_BYTES {
            self.carried = line.bytes.to_vec();
            self.end_overlong(line.number);
            return;
        }
        if let Some(plain) = plain
            && self.joiner.is_idle()
            && self.router.continue_json(plain, line.number)
        {
            return;
        }
        self.joiner.push(line, plain, &mut self.router);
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
        let line = NotedLine {
            number,
            bytes: start,
            ..NotedLine::default()
        };
        self.joiner.push(line, None, &mut self.router);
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
