//! The engine from the outside: text in, report out.

mod cases;
mod clock;
mod damage;
mod forms;
mod properties;
mod saving;
mod support;
