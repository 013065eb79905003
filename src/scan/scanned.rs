//! The result of a scan.

use serde::{Deserialize, Serialize};

use super::errors::ErrorCount;
use super::loose_lines::LooseLines;
use crate::model::{Authorship, Block, Observation, Sent, Source, StampPair, Stream};

/// Everything that the analysis needs of one source, apart from the lines that it quotes.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Scanned {
    pub source: Source,
    pub index: Vec<Block>,
    /// Lines that give others their meaning: prompts, fences, table headers, the ends of each log. Sorted.
    pub landmarks: Vec<u32>,
    pub observations: Vec<Observation>,
    pub streams: Vec<Stream>,
    pub stamp_pairs: Vec<StampPair>,
    pub authors: Vec<Authorship>,
    /// The lines of documents and tables, each with the pod, node or namespace that it shows.
    pub object_lines: Vec<Authorship>,
    pub errors: Vec<ErrorCount>,
    pub loose_lines: LooseLines,
    /// If it came in a link or a saved case.
    pub sent: Option<Box<Sent>>,
}

impl Scanned {
    /// Whether all its lines are there, as they may not be in an excerpt.
    pub fn is_whole(&self) -> bool {
        let held: u64 = self.index.iter().map(|block| u64::from(block.lines)).sum();
        held >= u64::from(self.source.lines)
    }
}
