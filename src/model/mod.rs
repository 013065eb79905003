//! The types that the other modules pass down the pipeline.

mod evidence;
mod finding;
mod settings;
mod source;
mod stretch;
mod time;
mod view;

pub(crate) use evidence::*;
pub(crate) use finding::*;
pub use settings::Settings;
pub(crate) use source::*;
pub(crate) use stretch::*;
pub(crate) use time::*;
pub(crate) use view::*;

/// A name or short text that many rows share.
pub(crate) type Name = std::sync::Arc<str>;
