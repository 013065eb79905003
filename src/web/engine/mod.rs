//! Runs the analysis off the page's thread.
//!
//! The page's [`Engine`] starts one coordinating worker, which folds, concludes and holds the sources, and a [`pool`]
//! of workers that read and sift. They share no memory: each call is a message with a reply.

mod addition;
mod blob;
mod case;
mod client;
mod input;
mod job;
mod knowledge;
mod news;
mod outcome;
mod peer;
pub(crate) mod pool;
mod registry;
mod scan;
mod scan_tasks;
mod session;
mod stored;
mod wire;
mod workers;

pub(crate) use blob::BlobText;
pub(crate) use case::{Case, SourceKey};
pub(crate) use client::{Engine, Event, Progress};
pub(crate) use input::Input;
pub(crate) use job::{Request, Task};
pub(crate) use outcome::{Outcome, WaitingFile};
pub(crate) use registry::Registry;
pub(crate) use stored::blob_of;
pub(crate) use wire::Attached;
pub(crate) use workers::port_of_worker;
