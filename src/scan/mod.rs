//! Text in, observations and a block index out: a parallel pass ([`sift`]) and an ordered [`Fold`].
//!
//! The pass leaves out quiet lines: log lines that carry no signal and stand between two others like them.
//! Where a known cause may match them, it counts them (`repeats`).
//! The fold finds the same in what is left as it would in the whole, so chunk size never changes a report.
//!
//! In the fold, a line goes down these modules:
//!
//! | module | does |
//! |---|---|
//! | `fold` | stitches the chunks together and numbers the lines |
//! | `join`, `paste` | undo what a terminal or a tracker did to the text |
//! | `router` | decides what the line is a part of |
//! | `documents`, `objects` | read tables, JSON, YAML, `describe` and CSV |
//! | `logs` | sorts log lines into streams, and follows each stream |
//!
//! The items of a long list can also be folded apart from their source (`items`).

mod alike;
mod causes;
mod csv_rows;
mod documents;
mod errors;
mod fold;
mod items;
mod join;
mod joined_line;
mod kept_lines;
mod keywords;
mod last_command;
mod line_note;
mod logs;
mod loose_lines;
mod object_lines;
mod objects;
mod output;
mod paste;
mod prefilter;
mod quiet;
mod repeats;
mod router;
mod scanned;
mod shape;
mod sift;
mod unread;

pub(crate) use alike::{AlikeMessages, MaskedMessage, group_alike, masked};
pub(crate) use errors::ErrorCount;
pub(crate) use fold::Fold;
pub(crate) use items::{Items, OpenList};
pub(crate) use keywords::Keywords;
pub(crate) use loose_lines::{LooseLine, LooseLines, Surroundings};
pub(crate) use scanned::Scanned;
pub(crate) use sift::{Digest, sift};

#[cfg(test)]
mod tests;
