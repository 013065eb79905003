//! Links and saved cases: input, clock and view in one versioned payload. See `docs/link-format.md`.

pub(crate) mod case_file;
mod contents;
mod draft;
mod excerpt;
pub(crate) mod link;
mod original;
mod package;
mod payload;
mod verdict;
mod view;

pub(crate) use contents::Contents;
pub(crate) use draft::Row;
pub(crate) use original::{Original, Reader};
pub use package::Unshareable;
pub(crate) use package::{Medium, Package, Wishes, package};
pub(crate) use payload::{Part, Payload, StoredSource};
