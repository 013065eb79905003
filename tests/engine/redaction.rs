//! No planted secret or name is in any output.
//!
//! Every planted secret holds `planted`, and every planted name `quux`. The page's own exports are checked
//! with the same samples in `tests/browser/redaction.test.js`.

use std::collections::BTreeSet;

use kubewake::{Analysis, Input, Options, Redaction};
use regex::Regex;

use crate::sharing::payload;
use crate::support;

const DOCUMENTS: &str = include_str!("../samples/secret-documents.txt");

/// One secret or more on each.
fn secret_lines() -> impl Iterator<Item = String> {
    let lines = include_str!("../samples/secret-lines.txt").lines();
    lines.map(|line| line.replace('␛', "\x1b"))
}

fn analyse(text: &str) -> Analysis {
    let options = Options {
        kept_bytes: u64::MAX,
        ..Options::default()
    };
    let inputs = vec![Input::bytes(Input::UNNAMED, text)];
    Analysis::run(inputs, &support::settings(), &options).unwrap()
}

fn exports(analysis: &Analysis, redaction: &Redaction) -> String {
    [
        analysis.to_json(redaction),
        analysis.to_markdown(redaction),
        analysis.to_redacted_text(false, redaction),
    ]
    .concat()
}

fn in_link(analysis: &Analysis, redaction: &Redaction) -> String {
    payload(&analysis.to_link("", redaction, &[]).unwrap())
}

fn planted_in(text: &str) -> BTreeSet<String> {
    let planted = Regex::new(r"(?i)planted\w*|quux\w*|10\.\d+\.77\.\d+|10\.77\.0\.4").unwrap();
    let found = planted.find_iter(text);
    found.map(|it| it.as_str().to_lowercase()).collect()
}

fn with_aliases() -> Redaction {
    Redaction {
        aliases: true,
        ..Redaction::default()
    }
}

fn keeping_secrets() -> Redaction {
    Redaction {
        keep_secrets: true,
        ..Redaction::default()
    }
}

/// A log for each message, which ends with it.
fn crashes(messages: impl Iterator<Item = String>) -> String {
    let log = |(number, message)| {
        format!("$ kubectl logs job{number}\nF0301 10:00:04.120000       1 main.go:41] {message}\n")
    };
    messages.enumerate().map(log).collect()
}

#[test]
fn no_secret_or_name_in_kubectls_output_leaves() {
    let analysis = analyse(DOCUMENTS);
    let planted = planted_in(DOCUMENTS);
    assert!(planted.len() >= 50, "{}", planted.len());
    assert_eq!(planted_in(&in_link(&analysis, &keeping_secrets())), planted);

    let link = in_link(&analysis, &with_aliases());
    assert_eq!(planted_in(&link), BTreeSet::new());
    let exports = exports(&analysis, &with_aliases());
    assert_eq!(planted_in(&exports), BTreeSet::new());
    for harmless in [
        "harmless-fast",
        "IfNotPresent",
        "harmless-2gb",
        "harmless-10",
    ] {
        assert!(link.contains(harmless), "{harmless}");
    }
}

#[test]
fn no_secret_in_a_message_leaves() {
    let text = crashes(secret_lines());
    let analysis = analyse(&text);
    let planted = planted_in(&text);
    assert!(planted.len() >= 58, "{}", planted.len());
    assert_eq!(planted_in(&in_link(&analysis, &keeping_secrets())), planted);
    assert_eq!(planted_in(&analysis.to_json(&keeping_secrets())), planted);

    let redaction = Redaction::default();
    let outputs = in_link(&analysis, &redaction) + &exports(&analysis, &redaction);
    assert_eq!(planted_in(&outputs), BTreeSet::new());
}

#[test]
fn a_secret_goes_wherever_a_long_message_is_cut() {
    let mut messages = Vec::new();
    for secret in [
        "Authorization: Bearer plantedaa",
        "redis-cli -h cache -a plantedab",
        "password: plantedac1",
    ] {
        // A title keeps the last 96 bytes, a step the last 192, and an observation 500 before its cause.
        for length in [50, 70, 80, 150, 170, 180, 460, 470, 480] {
            for (tries, ending) in [(30, "gave up"), (130, "connection refused")] {
                let (before, after) = ("tried it ".repeat(tries), "so ".repeat(length / 3));
                messages.push(format!("{before}{secret} {after}{ending}"));
            }
        }
    }
    let analysis = analyse(&crashes(messages.into_iter()));
    let outputs = exports(&analysis, &Redaction::default());
    assert!(outputs.contains("… REDACTED"));
    assert_eq!(planted_in(&outputs), BTreeSet::new());
}
