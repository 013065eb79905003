//! A dry run while the page waits for input.
//!
//! A browser compiles each wasm function at its first call, and optimises it only once it has run for a while. Without
//! this, the user's first input would pay for both.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::load::{Sent, load};
use super::{Case, Engine, Input, Request, blob_of};
use crate::analysis::conclude;
use crate::model::Settings;
use crate::web::chart::{Grouping, lanes_of};

/// Routine lines in the forms that large logs have.
const ROUTINE: [&str; 3] = [
    "I0301 10:02:11.123456       1 sync.go:7] \"Synced\" key=\"shop/api\" took=\"12ms\" by=\"the deployment controller\"\n",
    "[pod/api-0/app] 2024-03-01T10:02:11.123456789Z E0301 10:02:11.123456       1 sync.go:9] no route to 10.0.0.7\n",
    "{\"level\":\"info\",\"ts\":1709287331.123456,\"caller\":\"sync.go:7\",\"msg\":\"Synced\",\"key\":\"shop/api\"}\n",
];
/// Enough for the log to be split among the workers.
const REPEATS: usize = 9000;

impl Engine {
    /// Analyses `samples` and a long log, and throws the result away.
    pub fn rehearse(&self, mut samples: Vec<Input>) {
        let log = ROUTINE.map(|line| line.repeat(REPEATS)).concat();
        samples.push(Input { name: "routine.log".to_owned(), blob: blob_of(log.as_bytes()) });
        drop(self.ask(Rehearse(samples.iter().map(Sent::from).collect())));
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Rehearse(Vec<Sent>);

impl Request for Rehearse {
    type Response = ();

    async fn run(self, _: Rc<Case>) {
        let Ok(sources) = load(self.0).await else { return };
        let scanned: Vec<_> = sources.iter().map(|(scanned, _)| scanned).collect();
        let report = conclude(&scanned, &Settings::default());
        std::hint::black_box(report.map(|report| lanes_of(&report.0, Grouping::default())).ok());
    }
}
