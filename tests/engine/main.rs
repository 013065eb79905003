//! The engine from the outside: text in, report out.

mod api;
mod clock;
mod damage;
mod exports;
mod forms;
mod inputs;
mod knowledge;
mod names;
mod properties;
mod receiving;
mod redaction;
mod sharing;
mod support;
