//! The one pipeline that the page and the command both call.

mod conclude;
mod export;
mod input;
pub(crate) mod knowledge_input;
pub(crate) mod load;
mod memory;
mod options;
mod remarks;
mod run;
mod scan_options;
pub(crate) mod schedule;
mod sent_knowledge;
pub(crate) mod shared;
mod threads;

pub use conclude::Unreadable;
pub(crate) use conclude::conclude;
pub use export::Link;
pub use input::Input;
pub use options::Options;
pub use run::{Analysis, analyse};
pub(crate) use scan_options::ScanOptions;
#[cfg(test)]
pub(crate) use scan_options::scan_text;
