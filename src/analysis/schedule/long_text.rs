//! A text of several segments, which any worker may sift and which are folded in order.

use std::collections::VecDeque;
use std::ops::Range;
use std::{io, mem, vec};

use super::piece::Piece;
use super::{Capacity, TextId};
use crate::analysis::{ScanOptions, knowledge_input};
use crate::model::{Label, Problem};
use crate::scan::{Fold, OpenList, Scanned};
use crate::source::{self, HEAD, Text};

/// A file is taken for a log while its digests keep less than one byte in so many.
const LOG_REDUCTION: usize = 4;

/// What is left of a file makes at least so many segments, which keeps every worker busy to the last.
const FEWEST_SEGMENTS_LEFT: u64 = 6;

#[derive(Clone, Copy)]
pub(crate) struct SegmentId {
    pub(super) text: TextId,
    pub(super) number: usize,
}

/// Bytes to read from `text`, and to sift chunk by chunk.
pub(crate) struct Segment<T> {
    pub id: SegmentId,
    pub text: T,
    pub bytes: Range<u64>,
    /// Whether they are an input's own, and so count as progress.
    pub is_of_file: bool,
    /// The list that the fold was last seen in.
    pub list: Option<OpenList>,
}

/// The pieces of a segment, or why it could not be read.
pub(crate) type SiftedSegment = Result<Vec<Piece>, String>;

enum FoldState {
    NotBegun,
    Waiting(Box<Fold>),
    /// A [`Folding`] has it.
    Busy,
    Finished(Box<Scanned>),
}

pub(super) struct LongText<T> {
    name: String,
    is_file: bool,
    /// What no worker has been given yet: the rest of a file, or the parts that were unpacked.
    unsifted: VecDeque<(T, Range<u64>)>,
    /// The segments that were given out and are not being folded yet, each with its text. `None` while one is with its worker.
    unfolded: VecDeque<(T, Option<SiftedSegment>)>,
    /// The number of the first of them.
    first_unfolded: usize,
    /// Known once no more parts will come.
    problems: Option<Vec<Problem>>,
    fold: FoldState,
    /// Why a segment could not be read. Nothing after it is folded, since its lines could not be numbered.
    failure: Option<String>,
    is_log: bool,
    list: Option<OpenList>,
}

impl<T: Clone> LongText<T> {
    pub fn new(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            is_file: false,
            unsifted: VecDeque::new(),
            unfolded: VecDeque::new(),
            first_unfolded: 0,
            problems: None,
            fold: FoldState::NotBegun,
            failure: None,
            is_log: false,
            list: None,
        }
    }

    /// `None` if the file must be unpacked or decoded first.
    pub fn of_plain_file(name: &str, text: &T, bytes: &dyn Text) -> Option<Self> {
        let head = bytes.read(0..HEAD.max(knowledge_input::HEAD) as u64).ok()?;
        if !source::is_plain_text(&head[..head.len().min(HEAD)]) {
            return None;
        }
        let mut file = Self::new(&source::printable(name));
        file.is_file = true;
        let problems = Vec::from_iter(knowledge_input::problem_of_scanned(&head));
        file.extend(text.clone(), bytes.size(), Some(problems));
        Some(file)
    }

    /// With `end`, this part is the last, and those are the text's problems.
    pub fn extend(&mut self, text: T, length: u64, end: Option<Vec<Problem>>) {
        self.unsifted.push_back((text, 0..length));
        self.problems = end;
    }

    pub fn unfolded(&self) -> usize {
        self.unfolded.len()
    }

    pub fn backlog(&self) -> usize {
        if self.is_file { 0 } else { self.unsifted.len() }
    }

    pub fn next_segment(&mut self, id: TextId, capacity: Capacity) -> Option<Segment<T>> {
        let (text, rest) = self.unsifted.pop_front()?;
        let shortest = capacity.segment_bytes as u64;
        let length = if self.is_log {
            ((rest.end - rest.start) / FEWEST_SEGMENTS_LEFT)
                .clamp(shortest, capacity.log_segment_bytes as u64)
        } else {
            shortest
        };
        let end = rest.end.min(rest.start + length);
        if end < rest.end {
            self.unsifted.push_front((text.clone(), end..rest.end));
        }
        let number = self.first_unfolded + self.unfolded.len();
        self.unfolded.push_back((text.clone(), None));
        Some(Segment {
            id: SegmentId { text: id, number },
            text,
            bytes: rest.start..end,
            is_of_file: self.is_file,
            list: self.list.clone(),
        })
    }

    pub fn sifted(&mut self, number: usize, segment: SiftedSegment, options: &ScanOptions) {
        if let Ok(pieces) = &segment {
            let little = options.chunk_size() / LOG_REDUCTION;
            let is_thinned = |piece: &Piece| matches!(piece, Piece::Sifted(digest) if digest.kept_bytes() < little);
            self.is_log = pieces.iter().all(is_thinned);
        }
        self.unfolded[number - self.first_unfolded].1 = Some(segment);
    }

    pub fn next_folding(&mut self, id: TextId, options: &ScanOptions) -> Option<Folding<T>> {
        if matches!(self.fold, FoldState::Busy) {
            return None;
        }
        let (text, segment) = self.unfolded.pop_front_if(|(_, it)| it.is_some())?;
        self.first_unfolded += 1;
        let mut pieces = Vec::new();
        match segment? {
            _ if self.failure.is_some() => {}
            Ok(sifted) => pieces = sifted,
            Err(cause) => self.failure = Some(cause),
        }
        let fold = match mem::replace(&mut self.fold, FoldState::Busy) {
            FoldState::Waiting(fold) => fold,
            _ => Box::new(options.start_fold(Label::named(&self.name))),
        };
        Some(Folding {
            id,
            fold: FoldState::Waiting(fold),
            text,
            pieces: pieces.into_iter(),
            failure: self.failure.take(),
            name: self.name.clone(),
            end: self.take_end(),
        })
    }

    /// The text's problems, if no segment is left.
    fn take_end(&mut self) -> Option<Vec<Problem>> {
        if !self.unsifted.is_empty() || !self.unfolded.is_empty() {
            return None;
        }
        self.problems.take()
    }

    /// Returns the source, if that was its last segment.
    pub fn folded(&mut self, folding: Folding<T>) -> Option<Scanned> {
        match folding.fold {
            FoldState::Finished(scanned) => return Some(*scanned),
            FoldState::Waiting(ref fold) => self.list = fold.open_list(),
            FoldState::NotBegun | FoldState::Busy => {}
        }
        self.fold = folding.fold;
        self.failure = folding.failure;
        None
    }
}

/// The fold of a long text, with the pieces of its next segment.
pub(crate) struct Folding<T> {
    pub(super) id: TextId,
    name: String,
    fold: FoldState,
    /// What the segment was read from.
    text: T,
    pieces: vec::IntoIter<Piece>,
    failure: Option<String>,
    /// The text's problems, if the segment is its last.
    end: Option<Vec<Problem>>,
}

impl<T> Folding<T> {
    /// Folds one piece, so that the caller can look up in between. Returns whether there may be more to do.
    pub fn step(&mut self, options: &ScanOptions, bytes_of: fn(&T) -> &dyn Text) -> bool {
        if let FoldState::Waiting(fold) = &mut self.fold
            && self.failure.is_none()
            && let Some(piece) = self.pieces.next()
        {
            let folded = piece.fold_into(fold, bytes_of(&self.text), options);
            self.failure = folded.err().map(|error| error.to_string());
            return true;
        }
        if let Some(problems) = self.end.take()
            && let FoldState::Waiting(mut fold) = mem::replace(&mut self.fold, FoldState::Busy)
        {
            if let Some(cause) = self.failure.take() {
                fold.note(source::problem(&self.name, &io::Error::other(cause)));
            }
            for problem in problems {
                fold.note(problem);
            }
            self.fold = FoldState::Finished(Box::new(fold.finish()));
        }
        false
    }
}
