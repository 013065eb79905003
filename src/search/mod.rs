//! Finds lines again: the query language, the merge by time, and the histogram.
//!
//! No text is kept. A [`Pager`] plans [`Job`]s from the block index, workers run them, and a [`Pane`] holds the
//! few hundred rows around what the user sees.

mod block_state;
mod corpus;
mod entries;
mod export;
mod histogram;
mod job;
mod pager;
mod pane;
mod patterns;
mod present;
mod query;
mod row;
mod select;
mod slice;
#[cfg(test)]
mod tests;
mod undated;
mod view;
mod window;
mod within;

pub(crate) use corpus::{Corpus, MOST_BYTES_READ};
pub(crate) use export::as_text;
pub(crate) use histogram::Histogram;
pub(crate) use job::{Answer, Job};
pub(crate) use pager::{PageRequest, Pager, Reply, Start};
pub(crate) use pane::{Arrival, Pane};
pub(crate) use patterns::{
    LinePattern, PatternCounter, PatternFilter, Patterns, SPARKLINE_BARS, TemplateId, Trend,
};
pub(crate) use present::{Presented, StyledText, TextStyle, marked};
pub(crate) use query::{Query, QueryError, field_term, line_field_term, unread_query, with_term};
pub(crate) use row::{Cursor, Direction, LogRow, Role};
pub(crate) use view::{Filter, Purpose, Reveal, Scope};
pub(crate) use within::LineScope;
