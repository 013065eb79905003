//! A link never says something else: each finding in it is one of the sender's, and those left out are counted.

use std::path::Path;

use kubewake::{Analysis, Input, Link, Options, Redaction, Settings};
use libtest_mimic::Failed;
use serde_json::Value;

use crate::support::{files_in, inputs, rows, settings};
use crate::verdict;

const BASE: &str = "https://tools.example/kubewake/";
const APP: &str = "<!doctype html><html><body></body></html>";

const TIMES: [&str; 5] = ["start", "end", "start_ago_s", "end_ago_s", "approximate"];
const OF_FINDING: [&str; 6] = ["rule", "title", "severity", "confidence", "state", "cause"];
/// The tables that are drawn as bars, each with the fields that say which bar a row is.
const BARS: [(&str, &[&str]); 4] = [
    ("leaders", &["identity", "role"]),
    ("runs", &["owner", "container"]),
    ("probes", &["pod", "container", "probe"]),
    ("conditions", &["name", "type", "status"]),
];

pub fn check(case: &Path) -> Result<(), Failed> {
    let files = files_in(&case.join("input"));
    let sender = Analysis::run(inputs(&files), &settings(), &options())?;
    let sent = report(&sender);
    let redaction = Redaction::default();

    let link = sender.to_link(BASE, &redaction, &[])?;
    let (received, mut faults) = follow(&link, &sent)?;
    if rows(&received, "findings").len() != rows(&sent, "findings").len() {
        faults.push(format!("findings are lost: {:?}", link.remarks));
    }

    // Even of a short paste, this is an excerpt.
    if let Some(story) = rows(&sent, "stories").first() {
        let link = sender.story_to_link(BASE, &redaction, 1)?;
        let (received, of_story) = follow(&link, &sent)?;
        faults.extend(of_story.iter().map(|it| format!("first story: {it}")));
        let mut stories = rows(&received, "stories").iter();
        let size = |story| rows(story, "findings").len();
        if !stories.any(|it| it["title"] == story["title"] && size(it) >= size(story)) {
            faults.push(format!("the first story is not whole: {:?}", link.remarks));
        }
        if link.url.len() > Link::CHAT_LENGTH {
            faults.push(format!("the first story takes {}", link.url.len()));
        }
    }

    let mut file = Vec::new();
    sender.write_case(APP, &redaction, &mut file)?;
    let reopened = report(&open(Input::bytes("case.html", file))?);
    if rows(&reopened, "findings").len() != rows(&sent, "findings").len() {
        faults.push("the saved case has lost findings".to_owned());
    }
    let of_file = differences(&sent, &reopened);
    faults.extend(of_file.iter().map(|it| format!("saved case: {it}")));
    verdict(&faults)
}

fn options() -> Options<'static> {
    Options {
        kept_bytes: u64::MAX,
        ..Options::default()
    }
}

/// The reader's clock is not the sender's.
fn open(input: Input) -> Result<Analysis, Failed> {
    Ok(Analysis::run(
        vec![input],
        &Settings::default(),
        &options(),
    )?)
}

fn report(analysis: &Analysis) -> Value {
    serde_json::from_str(&analysis.report().to_json()).unwrap()
}

/// The reader's report, and what is wrong with it.
fn follow(link: &Link, sent: &Value) -> Result<(Value, Vec<String>), Failed> {
    let reader = open(Input::link(&link.url).ok_or("not a link")?)?;
    let received = report(&reader);
    let mut faults = differences(sent, &received);
    let left_out = rows(sent, "findings")
        .len()
        .saturating_sub(rows(&received, "findings").len());
    for told in [link.remarks[0].clone(), reader.provenance().unwrap()] {
        if left_out > 0 && !told.contains(&format!(" {left_out} finding")) {
            faults.push(format!("{left_out} findings are left out, but: {told}"));
        }
    }
    Ok((received, faults))
}

fn differences(sent: &Value, received: &Value) -> Vec<String> {
    let mut faults = Vec::new();
    let mut unmatched: Vec<_> = rows(sent, "findings").iter().collect();
    for finding in rows(received, "findings") {
        let words = spell(finding, &OF_FINDING);
        let same = unmatched
            .iter()
            .position(|own| spell(own, &OF_FINDING) == words && subjects(own) == subjects(finding));
        let Some(position) = same else {
            faults.push(format!("the sender has no finding {words}"));
            continue;
        };
        let own = unmatched.remove(position);
        for (from, finding, to) in [(sent, own, received), (received, finding, sent)] {
            let lost = bars_that_differ(finding, from, to);
            faults.extend(lost.iter().map(|bar| format!("only one side has {bar}")));
        }
        for step in rows(own, "steps") {
            let text = step["text"].as_str().unwrap();
            let mut steps = rows(finding, "steps").iter();
            if text.contains(" changed its ") && !steps.any(|it| it["text"] == text) {
                faults.push(format!("the step {text:?} is lost"));
            }
        }
    }
    faults
}

/// The bars of `report` that share a line with its `finding`, and that `other` lacks.
fn bars_that_differ(finding: &Value, report: &Value, other: &Value) -> Vec<String> {
    let cited = rows(finding, "evidence");
    let mut lost = Vec::new();
    for (table, fields) in BARS {
        for bar in rows(report, table) {
            let words = spell(bar, fields);
            let is_behind = rows(bar, "evidence").iter().any(|it| cited.contains(it));
            let mut others = rows(other, table).iter();
            if is_behind && !others.any(|it| spell(it, fields) == words) {
                lost.push(format!("{table} {words}"));
            }
        }
    }
    lost
}

/// These `fields` of a row, and its times.
fn spell(row: &Value, fields: &[&str]) -> String {
    let values = fields.iter().chain(&TIMES).map(|&it| row[it].clone());
    Value::from_iter(values).to_string()
}

fn subjects(finding: &Value) -> Vec<&str> {
    let subjects = rows(finding, "subjects").iter();
    let mut subjects: Vec<_> = subjects.filter_map(Value::as_str).collect();
    subjects.sort();
    subjects
}
