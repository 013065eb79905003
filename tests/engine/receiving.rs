//! What the reader of a link or a saved case gets: in a mail, beside other input, and years later.

use std::time::{Duration, SystemTime};

use kubewake::{Analysis, Input, Options, Redaction, Settings};
use serde_json::{Value, json};

use crate::support::rows;

const BASE: &str = "https://tools.example/kubewake/";
const APP: &str = "<!doctype html><html><body></body></html>";
const FROZEN_V1: &str = include_str!("../frozen/v1.link");
const LOST_LEASE: &str = "\
I0301 10:00:05.000000       1 leaderelection.go:260] successfully acquired lease shop/orders
I0301 10:09:00.000000       1 leaderelection.go:285] failed to renew lease shop/orders: timed out
";

fn analyse_on(day: &str, inputs: Vec<Input>) -> Analysis {
    let noon: jiff::Timestamp = format!("{day}T12:00:00Z").parse().unwrap();
    let now = SystemTime::UNIX_EPOCH + Duration::from_secs(noon.as_second() as u64);
    let options = Options {
        kept_bytes: u64::MAX,
        ..Options::default()
    };
    Analysis::run(inputs, &Settings::as_of(now), &options).unwrap()
}

fn open(text: &str) -> Analysis {
    analyse_on("2040-01-01", vec![Input::bytes("received", text)])
}

fn report(analysis: &Analysis) -> Value {
    serde_json::from_str(&analysis.report().to_json()).unwrap()
}

fn starts_of_terms(analysis: &Analysis) -> Vec<Value> {
    let report = report(analysis);
    let terms = rows(&report, "leaders").iter();
    let mut starts: Vec<_> = terms.map(|term| term["start"].clone()).collect();
    starts.sort_by_key(Value::to_string);
    starts
}

#[test]
fn a_link_is_found_in_an_ordinary_mail() {
    let link = FROZEN_V1.trim().as_bytes().chunks(72);
    let link: Vec<_> = link.map(|line| str::from_utf8(line).unwrap()).collect();
    let mail = |link: String| {
        format!(
            "From: Kim <kim@corp.example>\r\nTo: ops@corp.example\r\nDate: Fri, 1 Mar 2024 11:02:00 +0100\r\n\
             Subject: Orders\r\n\r\nHello all,\r\n\r\nthis is what I saw this morning.\r\nPlease have a look:\r\n\r\n\
             {link}\r\n\r\nThanks,\r\nKim\r\n"
        )
    };
    let expected = report(&open(FROZEN_V1));
    for line_end in ["", "\r\n", "=\r\n", "\r\n> "] {
        assert_eq!(report(&open(&mail(link.join(line_end)))), expected);
    }
}

#[test]
fn a_log_that_has_a_link_in_it_is_read_too() {
    let log = LOST_LEASE.replace("shop/orders", "shop/billing");
    let both = open(&format!("{log}\nIt looks like last time:\n{FROZEN_V1}"));
    let report = report(&both);
    let locks = rows(&report, "leaders").iter().map(|term| &term["lock"]);
    let locks: Vec<_> = locks.collect();
    assert!(locks.contains(&&json!("shop/billing")), "{locks:?}");
    assert!(locks.contains(&&json!("shop/orders")), "{locks:?}");
}

#[test]
fn later_logs_do_not_move_a_saved_case_back_a_year() {
    let sender = analyse_on("2024-03-02", vec![Input::bytes("a.log", LOST_LEASE)]);
    let mut file = Vec::new();
    let redaction = Redaction::default();
    sender.write_case(APP, &redaction, &mut file).unwrap();
    let later = LOST_LEASE.replace("I0301", "I0410");
    let inputs = vec![
        Input::bytes("case.html", file),
        Input::bytes("b.log", later),
    ];
    let merged = analyse_on("2026-01-15", inputs);
    let expected = ["2024-03-01T10:00:05Z", "2024-04-10T10:00:05Z"];
    assert_eq!(starts_of_terms(&merged), expected);

    let passed_on = merged.to_link(BASE, &redaction, &[]).unwrap();
    assert_eq!(starts_of_terms(&open(&passed_on.url)), expected);
}

#[test]
fn exports_say_that_they_are_of_an_excerpt_also_beside_other_input() {
    let inputs = vec![
        Input::bytes("link", FROZEN_V1),
        Input::bytes("own.log", LOST_LEASE.replace("orders", "billing")),
    ];
    let merged = analyse_on("2024-03-05", inputs);
    let redaction = Redaction::default();
    let passed_on = open(&merged.to_link(BASE, &redaction, &[]).unwrap().url);
    for analysis in [merged, passed_on] {
        for export in [
            analysis.to_text(false),
            analysis.to_json(&redaction),
            analysis.to_markdown(&redaction),
        ] {
            assert!(export.contains("includes an excerpt"), "{export}");
        }
    }
    assert_eq!(report(&open(LOST_LEASE))["excerpt"], Value::Null);
}

#[test]
fn the_title_and_the_notes_come_before_the_findings() {
    let reader = open(FROZEN_V1);
    for export in [
        reader.to_text(false),
        reader.to_markdown(&Redaction::default()),
    ] {
        let parts = [
            "Orders lost its lease",
            "The API server was slow",
            "failed to renew",
        ];
        let positions = parts.map(|part| export.find(part).expect(part));
        assert!(positions.is_sorted(), "{export}");
    }
}

#[test]
fn the_frozen_link_of_version_3_still_opens() {
    let reader = open(include_str!("../frozen/v3.link"));
    let report = report(&reader);
    // The year and two hours come from the first source's clock, and the moment of capture from the second's.
    assert_eq!(report["leaders"][0]["end"], "2021-03-01T08:09:00Z");
    assert_eq!(report["assumptions"][2]["value"], "2021-03-01T09:00:00Z");
    let findings = report["findings"].to_string();
    assert!(findings.contains("api-0") && !findings.contains("cache-0"));
}

#[test]
fn the_frozen_saved_case_of_version_3_still_opens() {
    let reader = open(include_str!("../frozen/v3.html"));
    let report = report(&reader);
    let leader = &report["leaders"][0];
    // The pod and two seconds come from the payload, and the lines from the attachment.
    assert_eq!(leader["identity"], "orders-0");
    assert_eq!(leader["end"], "2024-03-01T10:09:02Z");
    assert_eq!(report["pods"][0]["name"], "api-0");
    let told = reader.provenance().unwrap();
    assert!(told.contains("the whole input, 4 lines"), "{told}");
}
