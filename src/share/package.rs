//! Chooses between the whole input and an excerpt, redacts it, and checks that the diagnosis survives.

use std::{fmt, io};

use super::contents::Contents;
use super::draft::Draft;
use super::knowledge::Carry;
use super::options::{Medium, Pick, ShareOptions};
use super::original::Original;
use super::packer::{Analyser, Packer};
use super::payload::Removed;
use super::redacted::{PreviewRow, Redacted};
use super::{excerpt, link};
use crate::model::{Omissions, View, counted};
use crate::report::Tables;

/// So many of the findings that are left out are named to the sender.
const NAMED_AS_LOST: usize = 3;

pub(crate) struct Package {
    /// From the `v` of its version on.
    pub fragment: String,
    pub contents: Contents,
    /// Sentences for the sender.
    pub warnings: Vec<String>,
    redacted: Redacted,
}

/// Why no link or saved case could be made.
#[derive(Debug)]
#[non_exhaustive]
pub enum Unshareable {
    /// The input could not be read again.
    Unread(io::Error),
    /// The input is too large to go whole, and no excerpt of it can be made.
    NoExcerpt,
    /// No finding has this rule or subject.
    NoSuchFinding(String),
    /// The report has fewer stories than this number, or it is 0.
    NoSuchStory(usize),
    /// A saved case could not be written.
    Unwritten(io::Error),
}

impl fmt::Display for Unshareable {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unread(error) => write!(out, "The input could not be read again: {error}."),
            Self::NoExcerpt => write!(
                out,
                "The input is too large to share whole, and no excerpt of it is small enough and true to it. \
                 A JSON document on one line cannot be cut. Pick fewer findings, or save the case as HTML."
            ),
            Self::NoSuchFinding(name) => {
                write!(out, "No finding has the rule or subject {name:?}.")
            }
            Self::NoSuchStory(number) => write!(out, "The report has no story number {number}."),
            Self::Unwritten(error) => write!(out, "The saved case could not be written: {error}."),
        }
    }
}

impl std::error::Error for Unshareable {}

impl From<io::Error> for Unshareable {
    fn from(error: io::Error) -> Self {
        Self::Unread(error)
    }
}

impl Package {
    /// `None` if the payload is too large to be opened again.
    pub(super) fn new(
        mut redacted: Redacted,
        warnings: Vec<String>,
        original: &Original,
    ) -> Option<Self> {
        add_inherited(&mut redacted.payload.removed, &original.inherited());
        let knowledge = redacted.payload.knowledge_files().ok()?;
        Some(Self {
            fragment: link::encode(&redacted.payload)?,
            contents: Contents::of(&redacted.payload, &knowledge),
            warnings,
            redacted,
        })
    }

    /// Every text that the package holds, but for an attachment.
    pub fn preview(&self) -> impl Iterator<Item = PreviewRow> {
        self.redacted.preview()
    }

    pub fn has_attachment(&self) -> bool {
        self.redacted.payload.has_attachment()
    }
}

/// The result can be longer than the medium's limit, where nothing shorter has the findings that were picked.
///
/// A file that is too large to go whole gets an excerpt. [`super::CaseWriter`] attaches its text instead.
pub(crate) fn package(
    original: &Original,
    options: &ShareOptions,
    medium: Medium,
    analyser: Analyser,
) -> Result<Package, Unshareable> {
    let budget = medium.budget();
    let is_whole_wanted = options.picked == Pick::Everything || medium == Medium::File;
    let mut whole = None;
    if is_whole_wanted && original.size() <= budget.whole_input {
        let packer = Packer::new(original, options, analyser, Carry::Everything);
        whole = finish(&packer, &Draft::whole(original)?, original.tables);
    }
    let Some(whole) = whole else {
        return excerpt(original, options, medium, analyser);
    };
    let fits = budget
        .limit
        .is_none_or(|limit| whole.fragment.len() <= limit);
    if fits || excerpt::has_too_much_evidence(original.tables, budget) {
        return Ok(whole);
    }
    match excerpt(original, options, medium, analyser) {
        Ok(excerpt)
            if excerpt.fragment.len() < whole.fragment.len()
                && excerpt.contents.findings_left_out <= whole.contents.findings_left_out =>
        {
            Ok(excerpt)
        }
        _ => Ok(whole),
    }
}

/// Whether a link can have all findings of an input of so many bytes, however long that makes it.
pub(crate) fn can_link_all(tables: &Tables, size: u64) -> bool {
    size <= Medium::LINK_INPUT || !excerpt::has_too_much_evidence(tables, Medium::LongLink.budget())
}

pub(super) fn excerpt(
    original: &Original,
    options: &ShareOptions,
    medium: Medium,
    analyser: Analyser,
) -> Result<Package, Unshareable> {
    let mut options = options.clone();
    if medium != Medium::File && excerpt::is_other_story_selected(original.tables, &options) {
        // The zoom, the scope and the query are that story's, and would hide the one that is sent.
        options.view = View {
            title: options.view.title,
            notes: options.view.notes,
            zone: options.view.zone,
            ..View::default()
        };
    }
    // A knowledge file can be far longer than a link, so only what the findings use goes along. A finding that one
    // of its other causes keeps away is withheld.
    let packer = Packer::new(original, &options, analyser, Carry::WhatIsUsed);
    let excerpt = excerpt::find(&packer, medium.budget())?.ok_or(Unshareable::NoExcerpt)?;
    let mut package =
        finish(&packer, &excerpt.draft, &excerpt.tables).ok_or(Unshareable::NoExcerpt)?;
    let is_cut_to_one_story = options.picked == Pick::Everything
        && medium != Medium::File
        && !can_link_all(original.tables, original.size());
    if is_cut_to_one_story {
        let warning = "The findings have too many lines for any link, so this one is for a single story. A saved case holds them all.";
        package.warnings.push(warning.to_owned());
    }
    if !excerpt.lost.is_empty() {
        package
            .warnings
            .push(tell_of_lost(&excerpt.lost, original.tables));
    }
    Ok(package)
}

/// `lost` are positions in the report's findings.
fn tell_of_lost(lost: &[usize], tables: &Tables) -> String {
    let mut titles = Vec::new();
    for &position in lost.iter().take(NAMED_AS_LOST) {
        titles.push(format!("“{}”", tables.findings[position].title));
    }
    if lost.len() > NAMED_AS_LOST {
        titles.push(format!("{} more", lost.len() - NAMED_AS_LOST));
    }
    format!(
        "{} left out, since there is no room for the lines that it takes to show the same: {}.",
        counted(lost.len() as u64, "finding is", "findings are"),
        titles.join(", ")
    )
}

/// Redacts and encodes `draft`, whose report is `tables`.
fn finish(packer: &Packer, draft: &Draft, tables: &Tables) -> Option<Package> {
    let original = packer.original;
    let (mut redacted, warning) = packer.redact_checked(draft, tables);
    let cut = original
        .tables
        .findings
        .len()
        .saturating_sub(tables.findings.len());
    redacted.payload.removed.findings += cut as u32;
    Package::new(redacted, Vec::from_iter(warning), original)
}

/// A link made from a link still tells what the first sender took out.
fn add_inherited(removed: &mut Removed, inherited: &Omissions) {
    // These counts are a stranger's, and may be as large as their types allow.
    removed.lines = removed.lines.saturating_add(inherited.lines_of_sources);
    removed.findings = removed.findings.saturating_add(inherited.findings);
    removed.sources = removed.sources.saturating_add(inherited.sources);
    removed.secrets = removed.secrets.max(inherited.secrets);
    removed.names |= inherited.names;
    removed.words |= inherited.words;
}
