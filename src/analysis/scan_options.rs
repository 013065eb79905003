//! What every scan of one analysis has in common.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use crate::knowledge::Knowledge;
use crate::model::Label;
use crate::scan::{self, Digest, Fold, Items, Keywords, OpenList};

/// How much text is sifted at once: little enough to stay in a core's cache.
pub(crate) const CHUNK: usize = 512 << 10;

/// All that a scan needs beside its text.
///
/// It is settled before any text is scanned, and goes with the work to each thread or worker.
/// Both passes start only here, so whatever it holds reaches every scan.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct ScanOptions {
    chunk_size: usize,
    #[serde(with = "super::sent_knowledge")]
    knowledge: Knowledge,
    /// Those of `knowledge`, gathered when the first chunk is sifted.
    #[serde(skip)]
    keywords: OnceLock<Keywords>,
}

impl Default for ScanOptions {
    fn default() -> Self {
        Self::with_chunk_size(CHUNK)
    }
}

impl ScanOptions {
    pub fn with_chunk_size(bytes: usize) -> Self {
        Self {
            chunk_size: bytes.max(1),
            knowledge: Knowledge::built_in(),
            keywords: OnceLock::new(),
        }
    }

    /// The same options, with other causes to look for.
    pub fn with_knowledge(&self, knowledge: Knowledge) -> Self {
        Self {
            knowledge,
            ..Self::with_chunk_size(self.chunk_size)
        }
    }

    fn keywords(&self) -> &Keywords {
        self.keywords.get_or_init(|| Keywords::new(&self.knowledge))
    }

    pub fn chunk_size(&self) -> usize {
        self.chunk_size
    }

    /// The parallel pass over one chunk.
    pub fn sift(&self, chunk: &[u8]) -> Digest {
        scan::sift(chunk, self.keywords())
    }

    /// The ordered fold of one source.
    pub fn start_fold(&self, label: Label) -> Fold {
        Fold::new(label, &self.knowledge, self.keywords())
    }

    /// Both passes over whole items of `list`. `None` if `text` holds anything else.
    pub fn read_items(&self, text: &[u8], list: &OpenList) -> Option<Items> {
        self.start_fold(Label::default()).read_items(text, list)
    }

    /// Takes text that is in memory through both passes, on this thread.
    pub fn scan_into(&self, fold: &mut Fold, text: &[u8]) {
        for chunk in text.chunks(self.chunk_size) {
            fold.push(self.sift(chunk));
        }
    }
}

/// Scans a text that needs no unpacking.
#[cfg(test)]
pub(crate) fn scan_text(label: Label, text: &[u8]) -> scan::Scanned {
    let options = ScanOptions::default();
    let mut fold = options.start_fold(label);
    options.scan_into(&mut fold, text);
    fold.finish()
}
