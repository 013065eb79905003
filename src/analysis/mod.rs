//! The one pipeline that the page and the command both call.

mod conclude;
mod crew;
mod export;
mod input;
mod run;
mod scanner;
pub(crate) mod shared;

pub use conclude::Unreadable;
pub(crate) use conclude::conclude;
pub use export::Link;
pub use input::Input;
pub use run::{Analysis, Options, analyse};
#[cfg(test)]
pub(crate) use scanner::scan_text;
pub(crate) use scanner::{CHUNK, Scanner};
