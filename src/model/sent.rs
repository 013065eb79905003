//! What a link or a saved case says about its sources, beside their text.
//!
//! It stays with each source, so that it holds when other input is added, and goes when the source does.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Change, Citation, Finding, Micros, Name, Settings, counted, grouped};

/// Of one source that came in a link or a saved case.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Sent {
    /// The same for all sources that came together.
    pub case: Arc<SentCase>,
    pub clock: PinnedClock,
    pub withheld: Vec<Withheld>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SentCase {
    pub settings: Settings,
    pub ends: Option<InputEnds>,
    pub omissions: Omissions,
}

/// What the sender's whole input settled about a source's stamps, and an excerpt may lack the lines to show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct PinnedClock {
    /// The start of the twelve months in which stamps with no year lie.
    pub year_from: Option<Micros>,
    pub utc_offset: Option<Micros>,
    pub captured_at: Option<Micros>,
}

/// Where the sender's whole input ended. Whether a fault still goes on is judged from there.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct InputEnds {
    /// The latest time of any kind.
    pub latest: Micros,
    /// The latest time that rests on no assumed zone.
    pub present: Micros,
}

/// A finding or a change that the lines of an excerpt give, and that its sender did not see so. It is not shown.
///
/// It is named by a line and not by its subjects, so that it needs no alias.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Withheld {
    /// A finding's rule, or [`Self::CHANGE`].
    pub rule: Name,
    /// The last line that it cites.
    pub line: u32,
}

impl Withheld {
    pub const CHANGE: &str = "change";

    /// A finding goes by its last step, since a story may put steps before the others.
    pub fn line_of_finding(finding: &Finding) -> Option<Citation> {
        let mut steps = finding.steps.iter().rev();
        steps.find_map(|step| step.evidence.citations().last().copied())
    }

    pub fn line_of_change(change: &Change) -> Option<Citation> {
        change.evidence.citations().last().copied()
    }
}

/// What senders took out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Omissions {
    pub lines_kept: u64,
    pub lines_in_gaps: u64,
    pub sources: u32,
    pub lines_of_sources: u64,
    pub findings: u32,
    pub secrets: u32,
    pub names: bool,
    pub words: bool,
}

impl Omissions {
    /// Over all links and saved cases that `sources` came in.
    pub fn of<'s>(sources: impl Iterator<Item = &'s Sent>) -> Self {
        let mut cases = Vec::new();
        let mut total = Self::default();
        for Sent { case, .. } in sources {
            if !cases.contains(&case) {
                cases.push(case);
                total.add(&case.omissions);
            }
        }
        total
    }

    /// The counts are a stranger's, and may be as large as their types allow.
    fn add(&mut self, other: &Self) {
        self.lines_kept = self.lines_kept.saturating_add(other.lines_kept);
        self.lines_in_gaps = self.lines_in_gaps.saturating_add(other.lines_in_gaps);
        self.sources = self.sources.saturating_add(other.sources);
        self.lines_of_sources = self.lines_of_sources.saturating_add(other.lines_of_sources);
        self.findings = self.findings.saturating_add(other.findings);
        self.secrets = self.secrets.saturating_add(other.secrets);
        self.names |= other.names;
        self.words |= other.words;
    }

    pub fn lines_left_out(&self) -> u64 {
        self.lines_in_gaps.saturating_add(self.lines_of_sources)
    }

    pub fn is_excerpt(&self) -> bool {
        self.lines_left_out() > 0 || self.findings > 0
    }
}

/// What every export of an excerpt says.
impl fmt::Display for Omissions {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let whole = self.lines_kept.saturating_add(self.lines_left_out());
        write!(
            out,
            "The input includes an excerpt from a link or a saved case: {} of its sender's {}",
            grouped(self.lines_kept),
            counted(whole, "line", "lines")
        )?;
        if self.findings > 0 {
            let findings = counted(self.findings.into(), "finding", "findings");
            write!(out, ", with {findings} left out")?;
        }
        write!(out, ".")
    }
}
