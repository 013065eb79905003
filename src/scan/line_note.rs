//! What the parallel pass has found out about each line, which spares the fold a second look.

use serde::{Deserialize, Serialize};

/// Facts about a line as it stands in the source, as bits. One that is not set may still be true.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct LineNote(u8);

impl LineNote {
    /// It is a log line that is surely not the rest of the line before.
    pub const WHOLE_HEADER: Self = Self(1);
    /// It is no log line.
    pub const NO_HEADER: Self = Self(2);
    pub const NO_KEYWORD: Self = Self(4);
    /// It is JSON that carries another line or an object, with no wrapper in front.
    pub const ENVELOPE: Self = Self(8);

    pub fn has(self, fact: Self) -> bool {
        self.0 & fact.0 != 0
    }

    pub fn add(&mut self, fact: Self) {
        self.0 |= fact.0;
    }
}

/// One for each line of a chunk, whether it was kept or not.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(super) struct LineNotes(#[serde(with = "serde_bytes")] Vec<u8>);

impl LineNotes {
    #[inline(always)]
    pub fn push(&mut self, note: LineNote) {
        self.0.push(note.0);
    }

    /// Lines are numbered from 0. Nothing is known of one past the end.
    #[inline(always)]
    pub fn of(&self, line: u32) -> LineNote {
        LineNote(self.0.get(line as usize).copied().unwrap_or(0))
    }
}

/// A line of the source without its newline, on its way into the fold.
#[derive(Clone, Copy, Default)]
pub(super) struct NotedLine<'a> {
    pub number: u32,
    pub bytes: &'a [u8],
    pub note: LineNote,
    /// That of the line below it in the source.
    pub next_note: LineNote,
}
