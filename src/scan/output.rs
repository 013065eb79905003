//! What the readers of one source share, and add to.

use std::collections::BTreeSet;

use super::causes::CauseFinder;
use super::errors::ErrorCounts;
use super::keywords::Keywords;
use super::object_lines::ObjectLines;
use super::repeats::Omissions;
use crate::knowledge::Knowledge;
use crate::model::StampPair;
use crate::signal::Observer;

pub(super) struct Output {
    pub observer: Observer,
    pub formats: BTreeSet<&'static str>,
    /// Lines that give others their meaning, in any order.
    pub landmarks: Vec<u32>,
    pub stamp_pairs: Vec<StampPair>,
    pub object_lines: ObjectLines,
    /// Whether any document was more than a list with no items.
    pub has_objects: bool,
    /// The errors that the parallel pass could not see: those in repaired lines, bare lines and exports.
    pub errors: ErrorCounts,
    pub keywords: Keywords,
    pub causes: CauseFinder,
    pub omissions: Omissions,
}

impl Output {
    pub fn new(knowledge: &Knowledge, keywords: &Keywords) -> Self {
        Self {
            observer: Observer::default(),
            formats: BTreeSet::new(),
            landmarks: Vec::new(),
            stamp_pairs: Vec::new(),
            object_lines: ObjectLines::default(),
            has_objects: false,
            errors: ErrorCounts::default(),
            keywords: keywords.clone(),
            causes: CauseFinder::new(knowledge, &keywords.shapes),
            omissions: Omissions::default(),
        }
    }
}
