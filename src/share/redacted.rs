//! The payload that redaction makes of a draft, and the preview of it.

use serde::{Deserialize, Serialize};

use super::draft::{Draft, DraftSource};
use super::knowledge::{CarriedFile, MarkedFile};
use super::original::{Clock, Original};
use super::payload::{self, Part, Payload, Removed, StoredKnowledge, StoredSource, StoredView};
use crate::model::{ProblemKind, View};
use crate::redact::{Marked, Reason, Redactor};

/// A payload, with every replacement that was made in it.
pub(super) struct Redacted {
    pub payload: Payload,
    /// The texts of the view, each with what it is, such as `Title`.
    fields: Vec<(&'static str, Marked)>,
    /// One for each of the payload's sources.
    sources: Vec<MarkedSource>,
    knowledge: Vec<MarkedFile>,
}

struct MarkedSource {
    name: Marked,
    pod: Option<Marked>,
    problems: Vec<Marked>,
    parts: Vec<Marked>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum PreviewRow {
    Field(String, Marked),
    Source(Marked),
    Line(u32, Marked),
    /// So many lines are left out here.
    Gap(u32),
}

impl Redacted {
    pub fn new(
        draft: &Draft,
        knowledge: &[CarriedFile],
        original: &Original,
        view: &View,
        redactor: &mut Redactor,
    ) -> Self {
        let (stored, sources): (Vec<_>, Vec<_>) = draft
            .sources
            .iter()
            .map(|source| redact_source(source, draft.clock, original, redactor))
            .unzip();
        let knowledge: Vec<_> = knowledge
            .iter()
            .filter_map(|file| file.redact(redactor))
            .collect();
        let mut fields = Vec::new();
        let view = StoredView::new(view, &mut |what, text| {
            let marked = redactor.text(text);
            let text = marked.text.clone();
            fields.push((what, marked));
            text
        });
        let replacements = |reason: Reason| {
            let fields = fields.iter().map(|(_, field)| field);
            let parts = sources.iter().flat_map(|source| &source.parts);
            let files = knowledge.iter().map(|file| &file.text);
            let marks = fields
                .chain(parts)
                .chain(files)
                .flat_map(|text| &text.marks);
            marks.filter(|(_, why)| *why == reason).count() as u32
        };
        let stored_lines = stored.iter().map(|source| u64::from(source.lines)).sum();
        let removed = Removed {
            // Only an analysis of the payload can tell.
            findings: 0,
            sources: (original.sources.len() - stored.len()) as u32,
            lines: original.line_count().saturating_sub(stored_lines),
            secrets: replacements(Reason::Secret),
            names: replacements(Reason::Name) > 0,
            words: replacements(Reason::Word) > 0,
        };
        let ends = (draft.clock == Clock::Pinned).then(|| original.ends());
        let payload = Payload {
            clock: payload::Clock::new(original.settings, ends),
            view,
            removed,
            sources: stored,
            knowledge: knowledge.iter().map(stored_knowledge).collect(),
        };
        Self {
            payload,
            fields,
            sources,
            knowledge,
        }
    }

    /// Every text of the payload, in order. Rows are made as they are asked for, since a saved case
    /// can have a million lines.
    pub fn preview(&self) -> impl Iterator<Item = PreviewRow> {
        let fields = self
            .fields
            .iter()
            .filter(|(_, field)| !field.text.is_empty())
            .map(|(what, field)| PreviewRow::Field((*what).to_owned(), field.clone()));
        let sources = self.sources.iter().zip(&self.payload.sources);
        fields
            .chain(self.knowledge.iter().flat_map(preview_knowledge))
            .chain(sources.flat_map(|(marked, stored)| preview_source(marked, stored)))
    }
}

fn stored_knowledge(file: &MarkedFile) -> StoredKnowledge {
    StoredKnowledge {
        name: file.name.text.clone(),
        text: file.text.text.clone(),
    }
}

fn preview_knowledge(file: &MarkedFile) -> impl Iterator<Item = PreviewRow> {
    let numbered = (1..).zip(file.text.lines());
    let lines = numbered.map(|(number, line)| PreviewRow::Line(number, line));
    [PreviewRow::Source(file.name.clone())]
        .into_iter()
        .chain(lines)
}

fn redact_source(
    draft: &DraftSource,
    clock: Clock,
    original: &Original,
    redactor: &mut Redactor,
) -> (StoredSource, MarkedSource) {
    let source = &original.scanned(draft.id).source;
    let mut marked = MarkedSource {
        name: redactor.text(&source.label.name),
        pod: source.label.pod.as_ref().map(|pod| redactor.text(pod)),
        problems: Vec::new(),
        parts: Vec::new(),
    };
    let mut stored = StoredSource {
        name: marked.name.text.clone(),
        pod: marked.pod.as_ref().map(|pod| pod.text.clone()),
        shift: source.label.shift,
        lines: source.lines,
        attached: draft.is_attached,
        ..StoredSource::default()
    };
    if clock == Clock::Pinned {
        let first_line = draft.parts.first().map_or(1, |part| part.lines.start);
        stored.clock = original.pinned_clock(draft.id, first_line).into();
    }
    for withheld in &draft.withheld {
        stored.withhold(withheld);
    }
    for problem in &source.problems {
        // The reader's copy finds those of a line by itself.
        if problem.line.is_none() && problem.kind != ProblemKind::Ambiguous {
            let message = redactor.text(&problem.message);
            stored.problems.push(message.text.clone());
            marked.problems.push(message);
        }
    }
    for part in &draft.parts {
        let text = redactor.passage(&part.passage);
        stored.lines = stored.lines.max(part.lines.end - 1);
        stored
            .parts
            .push(Part::new(part.lines.start, text.text.clone()));
        marked.parts.push(text);
    }
    (stored, marked)
}

fn preview_source(
    marked: &MarkedSource,
    stored: &StoredSource,
) -> impl Iterator<Item = PreviewRow> {
    let mut heading = vec![PreviewRow::Source(marked.name.clone())];
    if let Some(pod) = &marked.pod {
        heading.push(PreviewRow::Field("Pod".to_owned(), pod.clone()));
    }
    for problem in &marked.problems {
        heading.push(PreviewRow::Field("Problem".to_owned(), problem.clone()));
    }
    let mut next_line = 1;
    let mut parts = Vec::new();
    for (part, text) in stored.parts.iter().zip(&marked.parts) {
        let numbered = (part.first_line()..).zip(text.lines());
        let lines = numbered.map(|(number, line)| PreviewRow::Line(number, line));
        parts.push(gap(next_line, part.first_line()).into_iter().chain(lines));
        next_line = part.next_line();
    }
    heading
        .into_iter()
        .chain(parts.into_iter().flatten())
        .chain(gap(next_line, stored.lines + 1))
}

fn gap(from: u32, to: u32) -> Option<PreviewRow> {
    (from < to).then(|| PreviewRow::Gap(to - from))
}
