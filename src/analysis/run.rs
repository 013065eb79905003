//! From inputs to a report, for callers outside the page.

use std::mem;

use super::conclude::{Unreadable, conclude};
use super::input::{Input, SharedText};
use super::knowledge_input;
use super::load::{self, Loaded, LoadedSource};
use super::options::Options;
use super::scan_options::ScanOptions;
use super::shared::{self, Received};
use super::threads;
use crate::knowledge::{Knowledge, KnowledgeFile, MOST_FILES};
use crate::model::Settings;
use crate::report::Report;
use crate::source::Names;

/// Analyses `inputs` together, on the calling thread. Their order does not matter.
pub fn analyse(inputs: Vec<Input>, settings: &Settings) -> Result<Report, Unreadable> {
    Analysis::run(inputs, settings, &Options::default()).map(|analysis| analysis.report)
}

/// A report, with the texts that it cites.
pub struct Analysis {
    pub(crate) report: Report,
    pub(crate) settings: Settings,
    pub(crate) knowledge: Knowledge,
    /// In the order of the report's sources.
    pub(crate) sources: Vec<LoadedSource<SharedText>>,
    /// Of the first link or saved case among the inputs.
    pub(crate) received: Option<Received>,
}

impl Analysis {
    /// As [`analyse`], with a choice of how.
    pub fn run(
        inputs: Vec<Input>,
        settings: &Settings,
        options: &Options<'_>,
    ) -> Result<Self, Unreadable> {
        let mut inspected = load::inspect(inputs);
        if !inspected.knowledge_faults.is_empty() {
            return Err(Unreadable::Knowledge(inspected.knowledge_faults.join(" ")));
        }
        let knowledge = knowledge_of(mem::take(&mut inspected.knowledge_files))?;
        let scan_options =
            ScanOptions::with_chunk_size(options.chunk_size).with_knowledge(knowledge.clone());
        let (loading, to_scan) = inspected.prepare(scan_options, 0);
        let scanned = threads::scan_all(to_scan, options);
        let Loaded {
            mut sources,
            received,
        } = loading.finish(scanned, Names::default());

        let mut settings = match &received {
            Some(received) => settings.over(&received.settings),
            None => settings.clone(),
        };
        sources.sort_by(|a, b| a.name().cmp(b.name()));
        let scanned: Vec<_> = sources.iter().map(|source| &source.scanned).collect();
        settings.now = shared::present(&scanned, settings.now);
        let report = conclude(&scanned, &settings, &knowledge)?;
        Ok(Self {
            report,
            settings,
            knowledge,
            sources,
            received,
        })
    }

    /// The timelines and the diagnosis.
    pub fn report(&self) -> &Report {
        &self.report
    }
}

fn knowledge_of(mut files: Vec<KnowledgeFile>) -> Result<Knowledge, Unreadable> {
    if let Some(file) = files.get(MOST_FILES) {
        return Err(Unreadable::Knowledge(knowledge_input::too_many(file)));
    }
    let mut names = Names::default();
    for file in &mut files {
        file.rename(names.claim(file.name()));
    }
    Ok(Knowledge::with_files(files))
}
