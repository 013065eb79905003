//! Makes tests of every folder under `tests/cases` that has an `expect.json`. `tests/cases/README.md` lists them.

mod chunks;
mod expect;
mod links;
mod names;
mod namespaces;
mod saving;
#[expect(dead_code, reason = "the engine's tests use the rest")]
#[path = "../engine/support.rs"]
mod support;

use std::path::Path;
use std::process::ExitCode;

use kubewake::{Analysis, Options};
use libtest_mimic::{Arguments, Failed, Trial};

use crate::support::{all_cases, files_in, inputs, path, settings};

type Check = fn(&Path) -> Result<(), Failed>;

const CHECKS: [(&str, Check); 6] = [
    ("expect", expect::check),
    ("snapshot", check_snapshot),
    ("chunks", chunks::check),
    ("saving", saving::check),
    ("namespaces", namespaces::check),
    ("links", links::check),
];

fn main() -> ExitCode {
    let mut trials = Vec::new();
    for case in all_cases() {
        let name = case.strip_prefix(path("")).unwrap().display().to_string();
        for (kind, check) in CHECKS {
            let case = case.clone();
            trials.push(Trial::test(format!("{name}::{kind}"), move || check(&case)));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

/// Compares the text report with the case's `report.snap`.
fn check_snapshot(case: &Path) -> Result<(), Failed> {
    // Without this, lines from packed inputs could not be quoted.
    let options = Options {
        kept_bytes: u64::MAX,
        ..Options::default()
    };
    let files = files_in(&case.join("input"));
    let analysis = Analysis::run(inputs(&files), &settings(), &options)?;
    insta::with_settings!(
        { snapshot_path => case, prepend_module_to_snapshot => false, omit_expression => true },
        { insta::assert_snapshot!("report", analysis.to_text(false)) }
    );
    Ok(())
}

/// Fails with every fault, one on each line.
fn verdict(faults: &[String]) -> Result<(), Failed> {
    if faults.is_empty() {
        return Ok(());
    }
    Err(faults.join("\n").into())
}
