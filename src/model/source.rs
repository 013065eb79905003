//! What is known about one file, archive member or paste, apart from its facts.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Micros, Stamp};

/// The parts of a source that the user can change without reading it again.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Label {
    /// Unique in an analysis: a base name, a path from the folder or archive given, or `paste.txt`.
    pub name: String,
    /// The pod that wrote the lines which name none themselves: `name` or `namespace/name`.
    pub pod: Option<String>,
    /// Added to every time in the source.
    pub shift: Micros,
}

impl Label {
    pub fn named(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            ..Self::default()
        }
    }
}

/// Something that kept a source, or a part of it, from being read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Problem {
    pub kind: ProblemKind,
    pub line: Option<u32>,
    /// A whole sentence that names the cause.
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum ProblemKind {
    /// Not text, or a file type that is not read.
    Unsupported,
    /// Cut off, corrupt or unreadable.
    Damaged,
    /// It can be read in more than one way, and the message says which was taken.
    Ambiguous,
    /// Past one of the stated limits.
    Limit,
    /// A link or a saved case that does not open.
    Link,
    /// A whole input that is empty, or in which nothing was recognised.
    NothingRead,
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub(crate) enum Level {
    /// The line gives no level.
    #[default]
    None,
    Debug,
    Info,
    Warning,
    Error,
    Fatal,
}

impl Level {
    pub const COUNT: usize = 6;
}

/// An entry of a source's index: whole lines that can be read again on their own.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Block {
    /// Offsets in the source's unpacked text. A source's blocks follow each other without a gap.
    pub bytes: Range<u64>,
    pub first_line: u32,
    pub lines: u32,
    /// The least and greatest stamp of each kind that the block holds.
    pub extremes: Vec<Stamp>,
    /// Lines by `Level as usize`.
    pub levels: [u32; Level::COUNT],
}

/// One row of the report's `sources` table.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Source {
    pub label: Label,
    pub lines: u32,
    pub formats: Vec<String>,
    /// How many non-blank lines no reader understood.
    pub unread_lines: u32,
    /// Line numbers. The ranges may take in blank lines.
    pub unread: Vec<Range<u32>>,
    pub problems: Vec<Problem>,
    /// Whether it is sound and shows nothing: no text, a list with no items, or only kubectl's words for that.
    pub is_empty: bool,
}

/// Who wrote some of a source's lines, or which object they show. A line's own prefix or fields outrank this.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Authorship {
    pub lines: Range<u32>,
    pub namespace: Option<super::Name>,
    pub pod: Option<super::Name>,
    pub container: Option<super::Name>,
    pub node: Option<super::Name>,
}
