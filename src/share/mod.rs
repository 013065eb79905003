//! Links and saved cases: input, clock and view in one versioned payload. See `docs/link-format.md`.

mod address;
mod bars;
pub(crate) mod case_file;
mod case_writer;
mod comparison;
mod contents;
mod draft;
mod excerpt;
mod knowledge;
mod learning;
mod line_reader;
pub(crate) mod link;
mod options;
mod original;
mod package;
mod packer;
mod payload;
mod redacted;

pub(crate) use address::public_address;
pub(crate) use case_writer::{CaseStep, CaseWriter};
pub(crate) use contents::Contents;
pub(crate) use line_reader::{LineId, LineReader};
pub(crate) use options::{Medium, Pick, ShareOptions};
pub(crate) use original::Original;
pub use package::Unshareable;
pub(crate) use package::{Package, can_link_all, package};
#[cfg(test)]
pub(crate) use payload::Part;
pub(crate) use payload::{Payload, StoredSource, StoredView};
pub(crate) use redacted::PreviewRow;
