//! Finds lines again: the query language, the merge by time, and the histogram.
//!
//! No text is kept. A [`Pager`] plans [`Job`]s from the block index, workers run them, and a [`Pane`] holds the
//! few hundred rows around what the user sees.

mod corpus;
mod entries;
mod export;
mod histogram;
mod job;
mod pager;
mod pane;
mod present;
mod query;
mod row;
mod select;
mod shelf;
mod slice;
#[cfg(test)]
mod tests;
mod view;
mod window;

pub(crate) use corpus::{Corpus, MOST_BYTES_READ};
pub(crate) use export::as_text;
pub(crate) use histogram::Histogram;
pub(crate) use job::{Answer, Job};
pub(crate) use pager::{Ask, Pager, Reply, Start};
pub(crate) use pane::{Arrival, Pane};
pub(crate) use present::{Mark, Presented, Run, marked};
pub(crate) use query::{Query, QueryError, field_term, line_field_term, unread_query, with_term};
pub(crate) use row::{Cursor, Direction, Role, Row};
pub(crate) use view::{Filter, Purpose, Reveal, Scope};
