//! Text in, records out. A reader knows one syntax and nothing about what the text means.

pub(crate) mod cursor;
pub(crate) mod line;
pub(crate) mod names;
pub(crate) mod quoted;
pub(crate) mod repair;
pub(crate) mod stamp;
pub(crate) mod trace;
