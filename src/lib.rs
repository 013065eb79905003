//! Reads what kubectl printed and tells who led, what restarted and which conditions changed.
//!
//! ```
//! use kubewake::{Input, Settings, Severity, State};
//!
//! let pods = "\
//! NAME                   READY   STATUS      RESTARTS   AGE
//! api-6d5f7c9b84-x2k4p   0/1     OOMKilled   1          5m
//! ";
//! let settings = Settings::as_of(std::time::SystemTime::now());
//! let report = kubewake::analyse(vec![Input::bytes("pods.txt", pods)], &settings)?;
//!
//! assert_eq!(report.worst(), Some(Severity::Error));
//! let story = report.stories().next().unwrap();
//! assert_eq!(story.state(), State::Ongoing);
//! assert_eq!(story.findings().next().unwrap().rule(), "oom-killed");
//! # Ok::<(), kubewake::Unreadable>(())
//! ```

// The page is the only caller of some of the engine; the lint still runs with all features on.
#![cfg_attr(not(feature = "web"), allow(dead_code, unused_imports))]

mod analysis;
mod cluster;
mod diagnosis;
#[cfg(any(fuzzing, test))]
pub mod fuzzing;
mod k8s;
mod knowledge;
mod model;
mod objects;
mod read;
mod redact;
mod report;
mod rules;
mod scan;
mod search;
mod share;
mod signal;
mod source;
mod timeline;
#[cfg(feature = "web")]
pub mod web;

pub use analysis::{Analysis, Input, Link, Options, Unreadable, analyse};
pub use model::{Confidence, InvalidSetting, Settings, Severity, State};
pub use redact::Redaction;
pub use report::{Finding, Report, Story};
pub use share::Unshareable;
pub use source::Text;
