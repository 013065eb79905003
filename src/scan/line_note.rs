//! What the parallel pass has found out about each line, which spares the fold a second look.

use serde::{Deserialize, Serialize};

use super::keywords::KeywordKind;

/// What a search for keywords found in a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Search {
    NotMade,
    Found(Option<KeywordKind>),
}

const SEARCHES: [Search; 6] = [
    Search::NotMade,
    Search::Found(None),
    Search::Found(Some(KeywordKind::Cause)),
    Search::Found(Some(KeywordKind::ReconcileError)),
    Search::Found(Some(KeywordKind::Signal)),
    Search::Found(Some(KeywordKind::Writer)),
];

impl Search {
    /// What holds for any part of the line.
    pub fn of_part(self) -> Self {
        match self {
            Self::Found(None) => self,
            _ => Self::NotMade,
        }
    }
}

/// Facts about a line as it stands in the source, as bits. One that is not set may still be true.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct LineNote(u8);

impl LineNote {
    /// It is a log line that is surely not the rest of the line before.
    pub const WHOLE_HEADER: Self = Self(1);
    /// It is no log line.
    pub const NO_HEADER: Self = Self(2);
    /// It is JSON that carries another line or an object, with no wrapper in front.
    pub const ENVELOPE: Self = Self(4);
    /// The higher bits are a position in [`SEARCHES`].
    const SEARCH_SHIFT: u32 = 3;

    pub fn has(self, fact: Self) -> bool {
        self.0 & fact.0 != 0
    }

    pub fn add(&mut self, fact: Self) {
        self.0 |= fact.0;
    }

    #[inline(always)]
    pub fn add_search(&mut self, found: Option<KeywordKind>) {
        self.0 |= found.map_or(1, |kind| 2 + kind as u8) << Self::SEARCH_SHIFT;
    }

    #[inline(always)]
    pub fn search(self) -> Search {
        SEARCHES[usize::from(self.0 >> Self::SEARCH_SHIFT)]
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_note_gives_back_each_search() {
        for search in SEARCHES {
            let mut note = LineNote::ENVELOPE;
            if let Search::Found(found) = search {
                note.add_search(found);
            }
            assert_eq!(note.search(), search);
            assert!(note.has(LineNote::ENVELOPE) && !note.has(LineNote::NO_HEADER));
        }
    }
}
