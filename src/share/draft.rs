//! The lines that are to be shared, before redaction.

use std::io;
use std::ops::Range;

use super::comparison::Difference;
use super::line_reader::BlockText;
use super::original::{Clock, Original};
use crate::model::{SourceId, Withheld};
use crate::redact::Passage;

pub(super) struct Draft {
    pub clock: Clock,
    /// In order. A source that is not here is left out.
    pub sources: Vec<DraftSource>,
}

pub(super) struct DraftSource {
    pub id: SourceId,
    pub parts: Vec<DraftPart>,
    /// Whether its text is attached to a saved case, in place of parts.
    pub is_attached: bool,
    pub withheld: Vec<Withheld>,
}

/// Adjacent lines.
pub(super) struct DraftPart {
    pub lines: Range<u32>,
    pub passage: Passage,
}

impl Draft {
    pub fn new(clock: Clock) -> Self {
        Self {
            clock,
            sources: Vec::new(),
        }
    }

    pub fn whole(original: &Original) -> io::Result<Self> {
        Self::of_all_sources(original, &|_| false)
    }

    /// The whole input, with no text but that of excerpts, whose gaps an attachment cannot hold.
    pub fn with_attachment(original: &Original) -> io::Result<Self> {
        Self::of_all_sources(original, &|id| {
            let scanned = original.scanned(id);
            scanned.source.lines > 0 && scanned.is_whole()
        })
    }

    fn of_all_sources(
        original: &Original,
        is_attached: &dyn Fn(SourceId) -> bool,
    ) -> io::Result<Self> {
        let mut draft = Self::new(original.clock_of_whole());
        for id in original.ids() {
            let scanned = original.scanned(id);
            let source = draft.source(id);
            if let Some(sent) = &scanned.sent {
                source.withheld.clone_from(&sent.withheld);
            }
            source.is_attached = is_attached(id);
            if source.is_attached {
                continue;
            }
            for block in scanned.index.iter().filter(|block| block.lines > 0) {
                let text = BlockText::read(original, id, block)?;
                text.copy(text.lines(), source.room_for(text.lines()));
            }
        }
        Ok(draft)
    }

    /// `differences` are those of this draft's own report, before redaction.
    pub fn withhold(&mut self, differences: &[Difference], original: &Original) {
        for source in &mut self.sources {
            let name = &original.scanned(source.id).source.label.name;
            let own = differences.iter().filter_map(|it| it.in_source(name));
            source.withheld.extend(own.cloned());
        }
    }

    /// The source to add lines to. Sources must be asked for in order.
    pub fn source(&mut self, id: SourceId) -> &mut DraftSource {
        let last = self.sources.pop_if(|last| last.id == id);
        self.sources.push_mut(last.unwrap_or(DraftSource {
            id,
            parts: Vec::new(),
            is_attached: false,
            withheld: Vec::new(),
        }))
    }

    pub fn passages(&self) -> impl Iterator<Item = &Passage> {
        let parts = self.sources.iter().flat_map(|source| &source.parts);
        parts.map(|part| &part.passage)
    }

    /// In bytes of text.
    pub fn size(&self) -> usize {
        self.passages().map(|passage| passage.text().len()).sum()
    }
}

impl DraftSource {
    /// The passage that `lines` are to be appended to. They must come after all that the source has.
    pub fn room_for(&mut self, lines: Range<u32>) -> &mut Passage {
        let part = match self.parts.pop_if(|last| last.lines.end == lines.start) {
            Some(last) => DraftPart {
                lines: last.lines.start..lines.end,
                passage: last.passage,
            },
            None => DraftPart {
                lines,
                passage: Passage::default(),
            },
        };
        &mut self.parts.push_mut(part).passage
    }
}
