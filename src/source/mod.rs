//! Bytes in, texts out: compression, archives and encodings, each known by its content and never by its name.

mod archive;
pub(crate) mod attachment;
mod decode;
mod fault;
mod kind;
mod limits;
mod links;
mod names;
mod packed;
mod peek;
#[cfg(test)]
mod tests;
mod text;
mod unpack;
mod zstd;

pub(crate) use decode::{decode, whole_characters};
pub(crate) use fault::problem;
pub(crate) use kind::{HEAD, is_plain_text};
pub(crate) use names::{Names, PASTE_NAME, printable, sort_inputs, unnumbered};
pub(crate) use packed::{Frames, Packed, Store};
pub(crate) use peek::fill;
pub use text::Text;
pub(crate) use text::{is_same_text, read_lines};
pub(crate) use unpack::{Member, Origin, unpack};
