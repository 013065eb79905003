//! Sorts log lines into streams: one for each writer in each section of a source.
//!
//! A section is what stands between two commands, fences or markers. Every line that is found to be a log's ends
//! in `OpenStream::read`.

mod assemble;
mod context;
mod crash;
mod known_lines;
mod last_lines;
mod pids;
mod reader;
mod stern;
mod stream;
mod streams;
mod unit_status;

pub(super) use reader::{Logs, Situation, keyword_in, keyword_that_counts};
