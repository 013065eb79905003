//! Text in, observations and a block index out: a parallel pass ([`sift`]) and an ordered [`Fold`].

use serde::{Deserialize, Serialize};

use crate::model::{Block, Label, Problem, Source};

/// What the fold needs of one chunk.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct Digest {
    #[serde(with = "serde_bytes")]
    text: Vec<u8>,
}

/// Digests a chunk of text that may be cut at any byte. Chunks can be sifted in any order, on any thread.
pub(crate) fn sift(chunk: &[u8]) -> Digest {
    Digest { text: chunk.to_vec() }
}

/// Everything that is kept of one source once its text is gone.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Scanned {
    pub source: Source,
    pub index: Vec<Block>,
    /// Lines that give others their meaning: prompts, fences, table headers, the ends of each log.
    pub landmarks: Vec<u32>,
}

/// Reads one source's digests in order.
pub(crate) struct Fold {
    scanned: Scanned,
}

impl Fold {
    pub fn new(label: Label) -> Self {
        Self { scanned: Scanned { source: Source { label, ..Source::default() }, ..Scanned::default() } }
    }

    pub fn push(&mut self, digest: Digest) {
        let lines = memchr::memchr_iter(b'\n', &digest.text).count() as u32;
        let start = self.scanned.index.last().map_or(0, |block| block.bytes.end);
        let bytes = start..start + digest.text.len() as u64;
        self.scanned.index.push(Block { bytes, first_line: self.scanned.source.lines + 1, lines, ..Block::default() });
        self.scanned.source.lines += lines;
    }

    /// Passes over lines that an excerpt left out. The text before must end with a newline.
    pub fn skip_lines(&mut self, count: u32) {
        self.scanned.source.lines += count;
    }

    pub fn note(&mut self, problem: Problem) {
        self.scanned.source.problems.push(problem);
    }

    pub fn finish(self) -> Scanned {
        self.scanned
    }
}
