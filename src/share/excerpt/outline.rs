//! What a line needs around it to mean the same on its own: its prompt, its header, the keys that it lies under.
//!
//! Two things show that: indentation, and the *landmarks* that the scan noted, which are lines such
//! as a prompt, a table's header, or a log's first and last line.

use std::io;
use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use super::candidates;
use super::trial::Selection;
use crate::read::line;
use crate::share::line_reader::{BlockText, LineId, LineReader};
use crate::share::original::Original;

/// How many lines are searched for a key's parent or for its closing bracket.
const REACH: u32 = 1500;
/// How far an object is taken to reach each way from a line that lies under no key.
const REACH_WITHOUT_STRUCTURE: u32 = 150;
/// A prompt, a fence and a header may stand this many lines apart and still belong together.
const LANDMARK_SPACING: u32 = 2;
/// Repeats are sought in sources of no more than so many bytes in all.
const MOST_BYTES_FOR_REPEATS: usize = 8 << 20;
/// Longer text before a colon is a sentence, and no key.
const LONGEST_KEY: usize = 39;

/// How deep a line of a document lies. A list item lies deeper than a key in the same column:
///
/// ```yaml
/// containers:
/// - name: app
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Depth {
    column: usize,
    is_list_item: bool,
}

impl Depth {
    const TOP: Self = Self {
        column: 0,
        is_list_item: false,
    };

    /// `None` for a blank line.
    fn of(line: &str) -> Option<Self> {
        let text = line.trim_start_matches([' ', '\t']);
        if text.trim_end().is_empty() {
            return None;
        }
        Some(Self {
            column: line.len() - text.len(),
            is_list_item: text.starts_with("- "),
        })
    }
}

/// Lines with the same key at the same depth, in any object, tend to matter alike.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Shape<'a> {
    depth: Option<Depth>,
    key: &'a str,
}

pub(super) fn shape(line: &str) -> Shape<'_> {
    let start = line.trim_start().split(':').next().unwrap_or_default();
    // With a digit, it is rather the start of a log line: `E0503 10:36:55`.
    let is_key = start.len() <= LONGEST_KEY && !start.contains(|c: char| c.is_ascii_digit());
    Shape {
        depth: Depth::of(line),
        key: if is_key { start } else { "" },
    }
}

fn is_log_line(text: &str) -> bool {
    line::head(text.trim_end().as_bytes()).is_some()
}

fn without_digits(text: &str) -> String {
    text.chars().filter(|c| !c.is_ascii_digit()).collect()
}

pub(super) struct Outline<'a> {
    pub reader: LineReader<'a>,
    original: &'a Original<'a>,
}

impl<'a> Outline<'a> {
    pub fn new(original: &'a Original<'a>) -> Self {
        Self {
            reader: LineReader::new(original),
            original,
        }
    }

    /// The numbers of the lines that `line` cannot do without. Each may need others in turn.
    pub fn needs(&mut self, line: LineId) -> io::Result<Vec<u32>> {
        let mut needs = Vec::new();
        needs.extend(self.parent(line)?.map(|parent| parent.number));
        needs.extend(self.closing_bracket(line)?);
        needs.extend(self.landmark_over(line));
        Ok(needs)
    }

    /// The lines of the object that `line` is part of: an item of a list's `items`, or else the text
    /// between two landmarks. A line of a log is part of none.
    pub fn object_around(&mut self, line: LineId) -> io::Result<Range<u32>> {
        if is_log_line(&self.text(line)?) {
            return Ok(line.number..line.number + 1);
        }
        let mut top = line;
        while let Some(parent) = self.parent(top)? {
            if self
                .text(parent)?
                .trim_start_matches([' ', '"'])
                .starts_with("items")
            {
                let end = self.end_of_branch(top)?;
                return Ok(top.number..end.map_or(top.number + REACH, |end| end.number));
            }
            top = parent;
        }
        let reach = if top == line {
            REACH_WITHOUT_STRUCTURE
        } else {
            REACH
        };
        let landmarks = self.landmarks(line);
        let (before, after) = landmarks.split_at(landmarks.partition_point(|&it| it <= top.number));
        let start = before.last().copied().unwrap_or(1);
        let end = after.first().copied().unwrap_or(u32::MAX);
        let start = start.max(top.number.saturating_sub(reach));
        let end = end.clamp(line.number + 1, line.number + reach);
        Ok(start..end)
    }

    /// The lines that say the same as a log's line in `evidence`, in the same source, but for their numbers.
    pub fn repeats(&mut self, evidence: &Selection) -> io::Result<Vec<LineId>> {
        let mut messages = FxHashSet::default();
        let mut logged = Selection::new();
        for &line in evidence {
            let text = self.text(line)?;
            if is_log_line(&text) {
                messages.insert(without_digits(&text));
                logged.insert(line);
            }
        }
        let sources = candidates::sources_of(&logged);
        let mut repeats = Vec::new();
        for line in candidates::every_line(self.original, &sources, MOST_BYTES_FOR_REPEATS) {
            if messages.contains(&without_digits(&self.text(line)?)) {
                repeats.push(line);
            }
        }
        Ok(repeats)
    }

    /// The key or list item that `line` lies under.
    fn parent(&mut self, line: LineId) -> io::Result<Option<LineId>> {
        let depth = match self.depth(line)? {
            None | Some(Depth::TOP) => return Ok(None),
            Some(depth) => depth,
        };
        let above = (line.number.saturating_sub(REACH)..line.number).rev();
        self.find(above.map(|number| line.with_number(number)), |other| {
            other < depth
        })
    }

    /// The first line after `line` that does not lie under it.
    fn end_of_branch(&mut self, line: LineId) -> io::Result<Option<LineId>> {
        let Some(depth) = self.depth(line)? else {
            return Ok(None);
        };
        let below = line.number + 1..line.number + REACH;
        self.find(below.map(|number| line.with_number(number)), |other| {
            other <= depth
        })
    }

    /// The line that closes the bracket with which `line` ends.
    fn closing_bracket(&mut self, line: LineId) -> io::Result<Option<u32>> {
        if self.text(line)?.trim_end().ends_with(['{', '['])
            && let Some(end) = self.end_of_branch(line)?
            && self.text(end)?.trim_start().starts_with(['}', ']'])
        {
            return Ok(Some(end.number));
        }
        Ok(None)
    }

    /// The last landmark before `line`. A landmark itself needs only one that is right above it.
    fn landmark_over(&self, line: LineId) -> Option<u32> {
        let landmarks = self.landmarks(line);
        let (before, rest) = landmarks.split_at(landmarks.partition_point(|&it| it < line.number));
        let previous = *before.last()?;
        let is_landmark = rest.first() == Some(&line.number);
        if is_landmark && line.number - previous > LANDMARK_SPACING {
            return None;
        }
        Some(previous)
    }

    /// The first of `lines` whose depth is wanted. They must all be of one source.
    fn find(
        &mut self,
        lines: impl Iterator<Item = LineId>,
        is_wanted: impl Fn(Depth) -> bool,
    ) -> io::Result<Option<LineId>> {
        let mut block: Option<Rc<BlockText>> = None;
        for line in lines {
            if !block.as_ref().is_some_and(|block| block.has(line.number)) {
                block = self.reader.block_of(line)?;
            }
            if let Some(block) = &block
                && Depth::of(block.line(line.number)).is_some_and(&is_wanted)
            {
                return Ok(Some(line));
            }
        }
        Ok(None)
    }

    fn depth(&mut self, line: LineId) -> io::Result<Option<Depth>> {
        Ok(Depth::of(&self.text(line)?))
    }

    /// Empty if the source lacks the line.
    fn text(&mut self, line: LineId) -> io::Result<String> {
        Ok(match self.reader.block_of(line)? {
            Some(block) => block.line(line.number).to_owned(),
            None => String::new(),
        })
    }

    fn landmarks(&self, line: LineId) -> &'a [u32] {
        &self.original.scanned(line.source).landmarks
    }
}
