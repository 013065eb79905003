//! Opens inputs. A plain file is scanned on the spot; what has to be unpacked is handed to the other workers.

use std::io::{self, Read};
use std::mem;

use serde::{Deserialize, Serialize};

use super::{Sources, TextId};
use crate::analysis::{ScanOptions, knowledge_input};
use crate::model::{Label, Problem};
use crate::source::{self, Frames, Member, Origin, Store};

/// What a source costs beside its text, as bytes scanned.
const MEMBER_COST: usize = 2 << 10;

/// Where an [`Opener`] puts what it unpacks. As a store it keeps the texts, so that their lines can be shown later.
pub(crate) trait Outlet: Store {
    /// `text` is what `contents` describes. `frames` hold the same: they are all that was stored since the last call.
    fn hand_over(&mut self, contents: Contents, text: Vec<u8>, frames: Frames);
}

/// What some unpacked bytes are.
#[derive(Serialize, Deserialize)]
pub(crate) enum Contents {
    Batch(Batch),
    Part(Part),
}

/// Whole texts that follow each other.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Batch(Vec<ShortText>);

#[derive(Serialize, Deserialize)]
struct ShortText {
    id: TextId,
    name: String,
    length: usize,
    problems: Vec<Problem>,
}

/// The next segment of a long text.
#[derive(Serialize, Deserialize)]
pub(crate) struct Part {
    pub(super) id: TextId,
    pub(super) name: String,
    pub(super) length: usize,
    /// The text's problems, if this part is its last.
    pub(super) end: Option<Vec<Problem>>,
}

/// Where an unpacked text lies in the outlet's store.
pub(crate) type KeptText = (TextId, Frames);

impl Batch {
    /// `bytes` are those that were handed over with it, or why they could not be read again.
    pub fn scan(self, bytes: io::Result<&[u8]>, options: &ScanOptions) -> Sources {
        let mut rest = *bytes.as_ref().unwrap_or(&&[][..]);
        let mut sources = Vec::new();
        for text in self.0 {
            let mut fold = options.start_fold(Label::named(&text.name));
            options.scan_into(&mut fold, rest.split_off(..text.length).unwrap_or_default());
            if let Err(error) = &bytes {
                fold.note(source::problem(&text.name, error));
            }
            for problem in text.problems {
                fold.note(problem);
            }
            sources.push((text.id, fold.finish()));
        }
        sources
    }
}

/// Runs one [`super::Opening`].
pub(crate) struct Opener<'a> {
    options: &'a ScanOptions,
    outlet: &'a mut dyn Outlet,
    /// As long as a segment.
    buffer: Vec<u8>,
    /// The short texts that have not been handed over yet.
    batch: Batch,
    batch_text: Vec<u8>,
    batch_frames: Frames,
    scanned: Sources,
    kept: Vec<KeptText>,
}

impl<'a> Opener<'a> {
    pub fn new(options: &'a ScanOptions, segment_bytes: usize, outlet: &'a mut dyn Outlet) -> Self {
        Self {
            options,
            outlet,
            buffer: vec![0; segment_bytes],
            batch: Batch::default(),
            batch_text: Vec::new(),
            batch_frames: Frames::default(),
            scanned: Vec::new(),
            kept: Vec::new(),
        }
    }

    pub fn open(
        &mut self,
        position: usize,
        name: &str,
        origin: Origin<'_>,
        progress: &dyn Fn(u64),
    ) {
        let mut id = TextId::first_of(position);
        source::unpack(name, origin, progress, &mut |member| {
            if member.verbatim {
                self.scan(id, member);
            } else {
                self.hand_over(id, member);
            }
            id.member += 1;
        });
    }

    /// The sources that it scanned itself, whose text is their input, and where the other texts are kept.
    pub fn finish(mut self) -> (Sources, Vec<KeptText>) {
        self.end_batch();
        (self.scanned, self.kept)
    }

    fn scan(&mut self, id: TextId, member: Member<'_>) {
        let mut fold = self.options.start_fold(Label::named(member.name));
        let mut reader = SegmentReader::new(member);
        loop {
            let (length, end) = reader.read(&mut self.buffer);
            self.options.scan_into(&mut fold, &self.buffer[..length]);
            if let Some(problems) = end {
                for problem in problems {
                    fold.note(problem);
                }
                return self.scanned.push((id, fold.finish()));
            }
        }
    }

    fn hand_over(&mut self, id: TextId, member: Member<'_>) {
        let mut reader = SegmentReader::new(member);
        let (mut length, mut end) = reader.read(&mut self.buffer);
        if let Some(problems) = end {
            return self.add_to_batch(ShortText {
                id,
                name: reader.name.to_owned(),
                length,
                problems,
            });
        }
        self.end_batch();
        let mut all_frames = Frames::default();
        loop {
            let frames = Frames::of(&self.buffer[..length], self.outlet);
            all_frames.append(&frames);
            let is_last = end.is_some();
            let part = Part {
                id,
                name: reader.name.to_owned(),
                length,
                end,
            };
            let text = self.buffer[..length].to_vec();
            self.outlet.hand_over(Contents::Part(part), text, frames);
            if is_last {
                return self.kept.push((id, all_frames));
            }
            (length, end) = reader.read(&mut self.buffer);
        }
    }

    /// The text is at the start of the buffer.
    fn add_to_batch(&mut self, text: ShortText) {
        let bytes = &self.buffer[..text.length];
        let frames = Frames::of(bytes, self.outlet);
        self.batch_text.extend_from_slice(bytes);
        self.batch_frames.append(&frames);
        self.kept.push((text.id, frames));
        self.batch.0.push(text);
        if self.batch_text.len() + self.batch.0.len() * MEMBER_COST >= self.buffer.len() / 2 {
            self.end_batch();
        }
    }

    fn end_batch(&mut self) {
        if !self.batch.0.is_empty() {
            self.outlet.hand_over(
                Contents::Batch(mem::take(&mut self.batch)),
                mem::take(&mut self.batch_text),
                mem::take(&mut self.batch_frames),
            );
        }
    }
}

/// Reads a member segment by segment, and gathers its problems.
struct SegmentReader<'a> {
    name: &'a str,
    text: &'a mut dyn Read,
    head: Vec<u8>,
}

impl<'a> SegmentReader<'a> {
    fn new(member: Member<'a>) -> Self {
        Self {
            name: member.name,
            text: member.text,
            head: Vec::new(),
        }
    }

    /// Returns how much of `buffer` it filled and, if that was the end, the text's problems.
    fn read(&mut self, buffer: &mut [u8]) -> (usize, Option<Vec<Problem>>) {
        let (length, error) = source::fill(self.text, buffer);
        let wanted = length.min(knowledge_input::HEAD - self.head.len());
        self.head.extend_from_slice(&buffer[..wanted]);
        if length == buffer.len() {
            return (length, None);
        }
        let mut problems = Vec::from_iter(error.map(|error| source::problem(self.name, &error)));
        problems.extend(knowledge_input::problem_of_scanned(&self.head));
        (length, Some(problems))
    }
}
