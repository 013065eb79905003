//! The rows about users' knowledge files, and about what they mute.

use serde::Serialize;

use super::rows::FindingRow;
use crate::model::{KnowledgeSource, Muted};
use crate::report::Tables;

#[derive(Serialize)]
pub(super) struct FileFields<'a> {
    name: &'a str,
    from_sender: bool,
}

impl<'a> FileFields<'a> {
    pub fn new(file: &'a KnowledgeSource) -> Self {
        Self {
            name: &file.name,
            from_sender: file.from_sender,
        }
    }
}

#[derive(Serialize)]
pub(super) struct KnowledgeRow<'a> {
    #[serde(flatten)]
    file: FileFields<'a>,
    causes: u32,
    conditions: u32,
    mutes: u32,
}

impl<'a> KnowledgeRow<'a> {
    pub fn new(file: &'a KnowledgeSource) -> Self {
        Self {
            file: FileFields::new(file),
            causes: file.causes,
            conditions: file.conditions,
            mutes: file.mutes,
        }
    }
}

#[derive(Serialize)]
pub(super) struct MutedRow<'a> {
    #[serde(flatten)]
    finding: FindingRow<'a>,
    file: Option<FileFields<'a>>,
    why: Option<&'a str>,
}

impl<'a> MutedRow<'a> {
    pub fn new(muted: &'a Muted, tables: &'a Tables) -> Self {
        Self {
            finding: FindingRow::new(&muted.finding, tables),
            file: tables.knowledge_file(&muted.file).map(FileFields::new),
            why: muted.why.as_deref(),
        }
    }
}
