//! Folding, presenting and exporting.

use proptest::prelude::*;

use super::*;
use crate::model::Place;

const PANIC: &str = "panic: boom\n\ngoroutine 1 [running]:\nmain.run()\n\t/src/main.go:9 +0x1d\n";

/// The summary of the first row, with `[hits]` and `«cited parts»`.
fn summary(text: &str, query: &str, places: &[Place]) -> String {
    let logs = Logs::new(&[text], 10);
    let row = &logs.rows(&own_order(query))[0];
    let presented = Presented::new(
        row,
        &Query::parse(query).unwrap(),
        places,
        &logs.tables.authors[0],
    );
    let run = |run: &StyledText| {
        if run.mark == TextStyle::Hit {
            format!("[{}]", run.text)
        } else {
            run.text.clone()
        }
    };
    let passages = presented.summary.iter().map(|passage| {
        let text: String = passage.runs.iter().map(run).collect();
        if passage.cited_at.is_some() {
            format!("«{text}»")
        } else {
            text
        }
    });
    passages.collect()
}

#[test]
fn a_trace_is_one_entry_and_yaml_is_not() {
    let text = [
        &at(1, "start"),
        PANIC,
        "metadata:\n  name: main\n",
        &at(2, "a"),
        "  detail\n",
    ]
    .concat();
    let logs = Logs::new(&[&text], 100);
    assert_eq!(places(&logs.rows(&own_order(""))), "a1 a2-6 a7 a8 a9-10");
    assert_eq!(places(&logs.rows(&own_order("boom main.go"))), "a2-6");
    assert_eq!(places(&logs.rows(&own_order("main"))), "a2-6 a8");
}

#[test]
fn an_indented_entry_takes_only_deeper_lines() {
    let text = format!(
        "    {}      detail\n    $ kubectl get pods\n",
        at(1, "quoted")
    );
    assert_eq!(
        places(&Logs::new(&[&text], 100).rows(&own_order(""))),
        "a1-2 a3"
    );
}

#[test]
fn a_wrapped_trace_stays_with_its_own_pod() {
    let text =
        "[pod/a/c] ERROR failed\n[pod/a/c] \tat x.Y.z(Y.java:1)\n[pod/b/c] \tat x.Y.z(Y.java:1)\n";
    assert_eq!(
        places(&Logs::new(&[text], 100).rows(&own_order(""))),
        "a1-2 a3"
    );
}

#[test]
fn only_neighbours_that_differ_in_nothing_but_time_fold() {
    let lines = [
        at(1, "wait 1"),
        "|\n".into(),
        at(2, "wait 1"),
        at(3, "wait 2"),
        at(4, "other"),
        at(5, "wait 2"),
    ];
    let logs = Logs::new(&[&lines.concat()], 100);
    for query in ["wait", "-other"] {
        let rows = logs.rows(&own_order(query));
        assert_eq!(
            (places(&rows).as_str(), rows[0].until),
            ("a1x2 a4 a6", Some(micros(2)))
        );
    }
}

#[test]
fn a_summary_leads_with_message_and_error_and_marks_hits() {
    let line =
        r#"{"level":"error","ts":1709287203.5,"id":"a b","msg":"Lease lost","error":"no lease"}"#;
    assert_eq!(
        summary(line, "lease id=\"a b\"", &[]),
        "[Lease] lost  error=no [lease]  [id=a b]"
    );
}

#[test]
fn a_long_line_is_shown_where_it_matters() {
    let line = format!("{}needle{}", "é".repeat(50_000), "z".repeat(50_000));
    let shown = summary(&line, "needle", &[]);
    assert!(shown.contains("é[needle]z") && shown.len() < 300, "{shown}");
    let cited = [
        Place {
            line: 1,
            column: 5,
            length: 3,
        },
        Place {
            line: 1,
            column: 13,
            length: 99,
        },
    ];
    assert_eq!(
        summary("één: two and three", "", &cited),
        "één:« tw»o and« three»"
    );
}

#[test]
fn an_export_has_every_repeat_and_no_secret() {
    let secret = "data:\n  first: bm90aGluZw==\n  other: aHVudGVyMmh1bnRlcjI=\nkind: Secret\n";
    let logs = Logs::new(
        &[
            &[at(1, "other"), at(2, "other"), at(3, "hidden")].concat(),
            secret,
        ],
        1,
    );
    let rows = logs.walk(
        &merged("other"),
        Purpose::Export {
            keep_secrets: false,
        },
        Direction::Forward,
        2,
    );
    let expected = format!(
        "a:{}a:{}b:  other: REDACTED\n",
        at(1, "other"),
        at(2, "other")
    );
    assert_eq!(as_text(&rows, &logs.corpus, Scope::Merged), expected);
}

proptest! {
    #[test]
    fn leaping_to_clues_finds_what_reading_every_line_finds(picks in prop::collection::vec(0..9_usize, 0..30)) {
        let (plain, hit) = (at(1, "calm"), at(2, "x9"));
        let kinds = [&plain, &hit, "\n", "|\r\n", "  x9: y\n", "  key: y\n", "\tat x9.B(B.java:1)\n", "main.go:1\n", "x9 z\n"];
        let logs = Logs::new(&[&picks.iter().map(|&pick| kinds[pick]).collect::<String>()], 12);
        prop_assert_eq!(logs.rows(&merged("x9")), logs.rows(&merged("/[xy][89]/")));
    }
}
