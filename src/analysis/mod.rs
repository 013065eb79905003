//! The one pipeline that the page and the command both call.

mod conclude;

pub use conclude::Unreadable;
pub(crate) use conclude::conclude;
