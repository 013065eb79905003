//! What the sender asks for, and how much room that leaves.

use serde::{Deserialize, Serialize};

use crate::model::{Citation, View};
use crate::redact::Redaction;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct ShareOptions {
    pub view: View,
    pub redaction: Redaction,
    /// A file that can hold all the input does, whatever is picked.
    pub picked: Pick,
    /// The lines behind the stretches that are selected or carry a note.
    pub cited: Vec<Citation>,
}

/// The findings that a link is for.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) enum Pick {
    #[default]
    Everything,
    /// Positions in the report's findings. The link is as long as they need.
    Findings(Vec<usize>),
    /// A position in the report's stories. The link has as many of its findings as fit in chat.
    Story(usize),
}

/// What carries the payload.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Medium {
    /// A link for chat. So many of its characters go to the address before the fragment.
    Link {
        base: usize,
    },
    /// A link with all of the input, however long that makes it.
    LongLink,
    File,
}

#[derive(Clone, Copy)]
pub(super) struct Budget {
    /// The most bytes of input that are tried whole.
    pub whole_input: u64,
    /// The fragment's length that an excerpt aims for, as far as it can without losing a detail.
    pub aim: usize,
    /// The length that it must get under, even if details are lost. `None` if any will do.
    pub limit: Option<usize>,
    /// The most text that an excerpt may have at any step of the search.
    pub most_bytes: usize,
    /// With more lines of evidence than this, an excerpt is not sought for all findings.
    pub evidence_lines: usize,
}

impl Medium {
    /// The length near which Slack is reported to cut a link.
    pub const CHAT_LENGTH: usize = 4000;
    pub const AIMED_LENGTH: usize = 2000;
    /// The most input that a link holds whole.
    pub const LINK_INPUT: u64 = 1 << 20;
    /// The most input that a saved case holds in its payload. More is attached to it.
    pub const FILE_INPUT: u64 = 16 << 20;
    /// So many lines of evidence make a link about as long as a Jira comment may be.
    const LINK_EVIDENCE_LINES: usize = 1500;
    /// At a few hundred bytes each, they leave room in a file for what they need around them.
    const FILE_EVIDENCE_LINES: usize = 10_000;
    /// With the app, an excerpt of this length is still small enough to mail.
    const AIMED_FILE_LENGTH: usize = 4 << 20;

    pub(super) fn budget(self) -> Budget {
        let after = |base: usize, length: usize| length.saturating_sub(base + "#".len());
        let long_link = Budget {
            whole_input: Self::LINK_INPUT,
            aim: after(0, Self::AIMED_LENGTH),
            limit: None,
            // Decoding can make a text longer.
            most_bytes: 2 * Self::LINK_INPUT as usize,
            evidence_lines: Self::LINK_EVIDENCE_LINES,
        };
        match self {
            Self::Link { base } => Budget {
                aim: after(base, Self::AIMED_LENGTH),
                limit: Some(after(base, Self::CHAT_LENGTH)),
                ..long_link
            },
            Self::LongLink => long_link,
            Self::File => Budget {
                whole_input: Self::FILE_INPUT,
                aim: Self::AIMED_FILE_LENGTH,
                limit: None,
                most_bytes: Self::FILE_INPUT as usize,
                evidence_lines: Self::FILE_EVIDENCE_LINES,
            },
        }
    }
}
