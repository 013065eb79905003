//! A short cut through a long text whose lines have no header.
//!
//! Every reader is asked about such a line, and nearly always in vain. So once a line has told nothing and changed
//! nothing, the lines that are alike get the same treatment without being offered to any reader.

use rustc_hash::FxHashMap;

use super::Router;
use crate::model::Place;
use crate::read::bare;
use crate::scan::alike::{COMPARED_BYTES, MaskedMessage};
use crate::scan::line_note::Search;
use crate::scan::logs::Situation;
use crate::scan::loose_lines::LONGEST_PASTE;

/// Past this many kinds of line, they hardly repeat, and the memory starts anew.
const MOST_REMEMBERED: usize = 4096;

/// What became of a line that told nothing.
#[derive(Clone, Copy)]
enum Treatment {
    /// It was a routine entry of the open log.
    Entry,
    Unread,
}

#[derive(Default)]
pub(super) struct FamiliarLines {
    by_masked_text: FxHashMap<Vec<u8>, (Situation, Treatment)>,
    /// The line that was looked up last.
    masked: MaskedMessage,
}

/// What a line must leave as it was, if it is to become familiar.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::scan) struct Before {
    situation: Situation,
    observations: usize,
    landmarks: usize,
}

pub(in crate::scan) enum Familiarity {
    /// The line has been read.
    Familiar,
    /// It has to be read in full, and may then be shown to [`Router::learn`].
    New(Before),
    /// Such a line is always read in full.
    Never,
}

impl Router {
    /// Takes a line that has no header and needs no repair.
    #[inline]
    pub fn read_if_familiar(&mut self, text: &str, number: u32, search: Search) -> Familiarity {
        let is_candidate = number > LONGEST_PASTE
            && self.document.is_none()
            && text.len() < COMPARED_BYTES
            && text.as_bytes().first().is_some_and(u8::is_ascii_graphic);
        if !is_candidate {
            return Familiarity::Never;
        }
        let Some(now) = self.before() else {
            return Familiarity::Never;
        };
        if self.keyword_in(text, search).is_some() {
            return Familiarity::Never;
        }
        let familiar = &mut self.familiar;
        familiar.masked.fill(text.as_bytes());
        match familiar.by_masked_text.get(&familiar.masked.text) {
            Some(&(situation, treatment)) if situation == now.situation => {
                self.treat(text, number, treatment);
                Familiarity::Familiar
            }
            _ => Familiarity::New(now),
        }
    }

    /// Remembers what became of the line that was just found to be new, if it told nothing.
    pub fn learn(&mut self, text: &str, number: u32, before: Before) {
        if self.before() != Some(before) {
            return;
        }
        let treatment = if self.unread.ends_with(number) {
            Treatment::Unread
        } else if self.logs.last_entry_line() == Some(number) && !bare::tells_of_error(text) {
            Treatment::Entry
        } else {
            return;
        };
        let FamiliarLines {
            by_masked_text,
            masked,
        } = &mut self.familiar;
        if by_masked_text.len() == MOST_REMEMBERED {
            by_masked_text.clear();
        }
        by_masked_text.insert(masked.text.clone(), (before.situation, treatment));
    }

    /// `None` while anything is open that the next line may belong to.
    #[inline]
    fn before(&self) -> Option<Before> {
        let is_open = self.document.is_some()
            || self.table.is_some()
            || self.possible_header.is_some()
            || self.last_command.awaits_output();
        if is_open {
            return None;
        }
        Some(Before {
            situation: self.logs.situation()?,
            observations: self.out.observer.observations.len(),
            landmarks: self.out.landmarks.len(),
        })
    }

    #[inline]
    fn treat(&mut self, text: &str, number: u32, treatment: Treatment) {
        match treatment {
            Treatment::Entry => {
                self.logs.write_routine_line(text, Place::line(number));
                self.unread.end_range();
            }
            Treatment::Unread => {
                self.unread.add(number, number);
                self.out.observer.note_unread_line();
            }
        }
        self.last_line = number;
    }
}
