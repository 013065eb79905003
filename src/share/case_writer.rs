//! Writes a saved case step by step, so that a large input is never in memory, and its sender can watch or cancel.

use std::io;
use std::ops::Range;

use super::draft::Draft;
use super::knowledge::Carry;
use super::line_reader::BlockText;
use super::options::{Medium, ShareOptions};
use super::original::Original;
use super::package::{self, Package, Unshareable};
use super::packer::{Analyser, Packer};
use super::redacted::Redacted;
use crate::model::{Block, SourceId, spell_bytes};
use crate::redact::{Passage, Reason, Redactor};
use crate::source::attachment;

/// The most that the attached text may come to, packed. The file is a third larger, and a browser holds all of it
/// while it opens.
const PACKED_LIMIT: u64 = 250_000_000;
/// How much text is read and redacted at once.
const PIECE_BYTES: u64 = 1 << 20;
/// A step takes pieces until it has this much.
const STEP_BYTES: u64 = 2 << 20;
/// What the reading of a piece costs beside its text, as bytes.
const PIECE_COST: u64 = 4 << 10;

/// Adjacent lines of one source.
struct Piece {
    source: SourceId,
    block: Block,
}

impl Piece {
    fn cost(&self) -> u64 {
        self.block.bytes.end - self.block.bytes.start + PIECE_COST
    }

    fn read(&self, original: &Original) -> io::Result<Passage> {
        let text = BlockText::read(original, self.source, &self.block)?;
        let mut passage = Passage::default();
        text.copy(text.lines(), &mut passage);
        Ok(passage)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Pass {
    /// Aliases need every name to be known before the first is replaced.
    LearningNames,
    Writing,
}

pub(crate) struct CaseWriter {
    options: ShareOptions,
    analyser: Analyser,
    /// `None` for an input that is small enough to go in the payload itself.
    attaching: Option<Attaching>,
    packed_limit: u64,
}

/// The state of a case whose text is attached.
struct Attaching {
    /// The sources that are attached have no parts in it.
    draft: Draft,
    redactor: Redactor,
    pieces: Vec<Piece>,
    pass: Pass,
    /// The pieces that are left of this pass.
    left: Range<usize>,
    writer: attachment::Writer,
    /// How many replacements were made in the attached text, for each reason.
    replaced: Replacements,
    /// The cost of the pieces so far, over all passes.
    done: u64,
    total: u64,
}

#[derive(Default)]
struct Replacements {
    secrets: u32,
    names: bool,
    words: bool,
}

pub(crate) struct CaseStep {
    /// More of the attached text.
    pub markup: String,
    /// From 0 to 1.
    pub progress: f64,
    /// With the last step. If it has no attachment, the markup of the earlier steps is not needed.
    pub package: Option<Package>,
}

impl CaseWriter {
    pub fn new(original: &Original, options: ShareOptions, analyser: Analyser) -> io::Result<Self> {
        Self::with_limits(
            original,
            options,
            analyser,
            Medium::FILE_INPUT,
            PACKED_LIMIT,
        )
    }

    /// Text is attached if it is larger than `inline_limit`.
    pub fn with_limits(
        original: &Original,
        options: ShareOptions,
        analyser: Analyser,
        inline_limit: u64,
        packed_limit: u64,
    ) -> io::Result<Self> {
        let mut attaching = None;
        if original.size() > inline_limit {
            let packer = Packer::new(original, &options, analyser, Carry::Everything);
            attaching = Some(Attaching::new(&packer)?);
        }
        Ok(Self {
            options,
            analyser,
            attaching,
            packed_limit,
        })
    }

    /// `original` must be the same each time.
    pub fn step(&mut self, original: &Original) -> Result<CaseStep, Unshareable> {
        let last_step = |markup, package| CaseStep {
            markup,
            progress: 1.0,
            package: Some(package),
        };
        let Some(attaching) = &mut self.attaching else {
            let package = package::package(original, &self.options, Medium::File, self.analyser)?;
            return Ok(last_step(String::new(), package));
        };
        attaching.advance(original)?;
        let markup = attaching.writer.take_markup();
        if attaching.writer.packed_bytes() > self.packed_limit {
            let mut package =
                package::excerpt(original, &self.options, Medium::File, self.analyser)?;
            package.warnings.push(format!(
                "The whole input packs to more than the {} that a saved case can hold.",
                spell_bytes(self.packed_limit)
            ));
            return Ok(last_step(String::new(), package));
        }
        if attaching.is_finished() {
            let packer = Packer::new(original, &self.options, self.analyser, Carry::Everything);
            let package = attaching.package(&packer)?;
            return Ok(last_step(markup, package));
        }
        Ok(CaseStep {
            markup,
            progress: attaching.done as f64 / attaching.total as f64,
            package: None,
        })
    }
}

impl Attaching {
    fn new(packer: &Packer) -> io::Result<Self> {
        let draft = Draft::with_attachment(packer.original)?;
        let mut pieces = Vec::new();
        for source in draft.sources.iter().filter(|source| source.is_attached) {
            add_pieces(
                source.id,
                &packer.original.scanned(source.id).index,
                &mut pieces,
            );
        }
        let (pass, passes) = if packer.options.redaction.aliases {
            (Pass::LearningNames, 2)
        } else {
            (Pass::Writing, 1)
        };
        Ok(Self {
            redactor: packer.redactor_for(&draft),
            draft,
            pass,
            left: 0..pieces.len(),
            total: passes * pieces.iter().map(Piece::cost).sum::<u64>(),
            pieces,
            writer: attachment::Writer::default(),
            replaced: Replacements::default(),
            done: 0,
        })
    }

    fn is_finished(&self) -> bool {
        self.pass == Pass::Writing && self.left.is_empty()
    }

    fn advance(&mut self, original: &Original) -> io::Result<()> {
        let goal = self.done + STEP_BYTES;
        while self.done < goal
            && let Some(position) = self.left.next()
        {
            let passage = self.pieces[position].read(original)?;
            match self.pass {
                Pass::LearningNames => self.redactor.learn_from(passage.text()),
                Pass::Writing => self.write(position, &passage, original)?,
            }
            self.done += self.pieces[position].cost();
        }
        if self.is_finished() {
            self.writer.finish()?;
        } else if self.left.is_empty() {
            self.pass = Pass::Writing;
            self.left = 0..self.pieces.len();
        }
        Ok(())
    }

    /// `passage` is the text of the piece at `position`.
    fn write(&mut self, position: usize, passage: &Passage, original: &Original) -> io::Result<()> {
        let source = self.pieces[position].source;
        let is_of_source = |piece: Option<&Piece>| piece.is_some_and(|it| it.source == source);
        if !is_of_source(self.pieces[..position].last()) {
            let name = &original.scanned(source).source.label.name;
            self.writer.begin_member(&self.redactor.text(name).text)?;
        }
        let redacted = self.redactor.passage(passage);
        for (_, reason) in &redacted.marks {
            match reason {
                Reason::Secret => self.replaced.secrets = self.replaced.secrets.saturating_add(1),
                Reason::Name => self.replaced.names = true,
                Reason::Word => self.replaced.words = true,
            }
        }
        self.writer.write(&redacted.text)?;
        if !is_of_source(self.pieces.get(position + 1)) {
            self.writer.end_member()?;
        }
        Ok(())
    }

    fn package(&mut self, packer: &Packer) -> Result<Package, Unshareable> {
        let Packer {
            original,
            options,
            knowledge,
            ..
        } = packer;
        let mut redacted = Redacted::new(
            &self.draft,
            knowledge,
            original,
            &options.view,
            &mut self.redactor,
        );
        let removed = &mut redacted.payload.removed;
        removed.secrets = removed.secrets.saturating_add(self.replaced.secrets);
        removed.names |= self.replaced.names;
        removed.words |= self.replaced.words;
        let mut warnings = Vec::new();
        if options.redaction.renames() {
            warnings.push(
                "The input is too large to be analysed again with its aliases. Open the file to check its findings."
                    .to_owned(),
            );
        }
        Package::new(redacted, warnings, original).ok_or(Unshareable::NoExcerpt)
    }
}

/// Joins the blocks of a source that has no gaps into larger pieces.
fn add_pieces(source: SourceId, index: &[Block], pieces: &mut Vec<Piece>) {
    for block in index {
        match pieces.last_mut() {
            Some(last) if last.source == source && last.cost() < PIECE_BYTES => {
                last.block.bytes.end = block.bytes.end;
                last.block.lines += block.lines;
            }
            _ => pieces.push(Piece {
                source,
                block: block.clone(),
            }),
        }
    }
}
