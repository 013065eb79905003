//! From scanned sources to the report.

use std::fmt;

use crate::model::{ProblemKind, Settings};
use crate::report::{Report, Tables};
use crate::scan::Scanned;

/// Why there is no report. Its text names the cause and says what to give instead.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unreadable {
    /// The input has no text.
    Empty,
    /// No source could be opened as text. Holds the name and cause of the first.
    NotText(String),
    /// There is text, but no reader understood any of it.
    Unrecognised,
}

impl fmt::Display for Unreadable {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => write!(out, "The input is empty.")?,
            Self::NotText(cause) => write!(out, "{cause}")?,
            Self::Unrecognised => write!(out, "Nothing in the input was recognised as logs or kubectl output.")?,
        }
        write!(out, " Paste or give the output of kubectl logs, get events, get pods, describe or get -o yaml.")
    }
}

impl std::error::Error for Unreadable {}

/// Builds the timelines and runs the rules. The order of `sources` does not matter.
pub(crate) fn conclude(sources: &[&Scanned], _settings: &Settings) -> Result<Report, Unreadable> {
    let mut sources = sources.to_vec();
    sources.sort_by(|a, b| a.source.label.name.cmp(&b.source.label.name));
    if sources.iter().all(|scanned| scanned.source.lines == 0) {
        let mut problems = sources.iter().flat_map(|scanned| &scanned.source.problems);
        let unsupported = problems.find(|problem| problem.kind == ProblemKind::Unsupported);
        return Err(unsupported.map_or(Unreadable::Empty, |problem| Unreadable::NotText(problem.message.clone())));
    }
    Ok(Report(Tables {
        clocks: vec![Default::default(); sources.len()],
        authors: vec![Vec::new(); sources.len()],
        sources: sources.iter().map(|scanned| scanned.source.clone()).collect(),
        ..Tables::default()
    }))
}
