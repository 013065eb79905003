//! Long texts whose lines have no header, most of which the fold does not read in full.

use super::{crashes, scan};
use crate::model::{Fact, Process};
use crate::scan::Scanned;

fn routine(lines: std::ops::Range<u32>) -> String {
    lines.map(|nth| format!("Processing job {nth}\n")).collect()
}

/// The same in any chunks.
fn scanned(text: &str) -> Scanned {
    let whole = scan(text, text.len());
    let chunked = scan(text, 97);
    assert!(whole.observations == chunked.observations);
    assert_eq!(whole.source, chunked.source);
    whole
}

fn last_lines(scanned: &Scanned) -> Vec<(u32, &str)> {
    let lines = scanned.observations.iter().find_map(|it| match &it.fact {
        Fact::Process(Process::LastLines(lines)) => Some(lines),
        _ => None,
    });
    Vec::from_iter(
        lines
            .unwrap()
            .iter()
            .map(|(place, text)| (place.line, &**text)),
    )
}

#[test]
fn a_long_bare_log_ends_on_its_own_last_lines() {
    let scanned = scanned(&routine(1..1001));
    assert_eq!(scanned.source.unread_lines, 0);
    let expected = Vec::from_iter((996..1001).map(|nth| (nth, format!("Processing job {nth}"))));
    let found = last_lines(&scanned)
        .into_iter()
        .map(|(line, text)| (line, text.to_owned()));
    assert_eq!(Vec::from_iter(found), expected);
}

#[test]
fn every_error_and_crash_counts_however_often_it_comes() {
    let round = routine(0..100) + "error: cannot open job 7\nKeyError: 'job-7'\n";
    let scanned = scanned(&round.repeat(10));
    let counts = Vec::from_iter(scanned.errors.iter().map(|error| error.count));
    assert!(counts.contains(&10), "{counts:?}");
    let scanned = self::scanned(&(routine(0..100) + "panic: job 7 is odd\n").repeat(10));
    assert_eq!(crashes(&scanned).len(), 10);
}

#[test]
fn a_known_cause_is_found_among_lines_that_differ_only_in_a_number() {
    let line = |status: u32| {
        format!("Asked the ledger, and the server returned error: HTTP/1.1 {status}\n")
    };
    let known = |status| {
        let text = line(200).repeat(600) + &line(status) + &line(200).repeat(20);
        let observations = scanned(&text).observations;
        let is_known = |it: &&crate::model::Observation| {
            matches!(it.fact, Fact::Process(Process::KnownMessage { .. }))
        };
        Vec::from_iter(observations.iter().filter(is_known).map(|it| it.place.line))
    };
    assert_eq!((known(201), known(503)), (vec![], vec![601]));
}

#[test]
fn a_familiar_line_means_something_else_below_a_command() {
    let pairs: String = (0..500).map(|nth| format!("order: {nth}\n")).collect();
    let scanned = scanned(&format!("{pairs}$ kubectl logs api-0\n{pairs}"));
    assert_eq!(scanned.source.unread, vec![1..501; 1]);
    assert_eq!(last_lines(&scanned).last(), Some(&(1001, "order: 499")));
}
