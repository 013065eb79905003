//! What requests work on in the coordinating worker: the last report, and the sources behind it.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::blob::BlobText;
use crate::knowledge::Knowledge;
use crate::model::Settings;
use crate::report::Report;
use crate::scan::Scanned;
use crate::web::chart::Lane;

/// One conclusion, with what it was drawn from.
#[derive(Default)]
pub(crate) struct Case {
    pub revision: u32,
    pub report: Report,
    pub lanes: Vec<Lane>,
    pub settings: Settings,
    pub knowledge: Knowledge,
    /// In the order of the report's sources.
    pub sources: Vec<OpenSource>,
}

#[derive(Clone)]
pub(crate) struct OpenSource {
    pub key: SourceKey,
    pub scanned: Rc<Scanned>,
    pub text: BlobText,
}

impl OpenSource {
    pub(super) fn name(&self) -> &str {
        &self.scanned.source.label.name
    }
}

/// Names a source or a knowledge file for as long as it is open, whatever its label and its place in the report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct SourceKey {
    /// A batch is the inputs of one drop, paste or choice of files.
    pub(super) batch: u32,
    pub(super) position: Position,
}

#[cfg(test)]
impl SourceKey {
    pub(crate) fn nth(position: u32) -> Self {
        let position = Position::Source(position);
        Self { batch: 0, position }
    }
}

/// A place among the sources of a batch, or among its knowledge files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(super) enum Position {
    Source(u32),
    KnowledgeFile(u32),
}
