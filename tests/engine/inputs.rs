//! Inputs that give nothing, or nothing new.

use serde_json::Value;

use crate::support::{Files, report, rows};

const LOG: &str = "E0301 10:00:01.000000 1 db.go:12] query 17 took too long
E0301 10:00:02.000000 1 db.go:12] query 18 took too long
I0301 10:09:00.000000 1 db.go:40] all is well
";

fn report_of(files: &[(&str, &str)]) -> Value {
    let files: Files = files
        .iter()
        .map(|&(name, text)| (name.into(), text.into()))
        .collect();
    report(&files)
}

fn problems_beside_a_log(files: &[(&str, &str)]) -> Vec<String> {
    let report = report_of(&[&[("bundle/db.log", LOG)], files].concat());
    let problems = rows(&report, "sources")
        .iter()
        .flat_map(|source| rows(source, "problems"));
    problems
        .map(|problem| problem["message"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn an_input_that_gives_nothing_is_named_beside_those_that_do() {
    let problems = problems_beside_a_log(&[
        ("blank.log", "\n\n"),
        ("core", "\x7fELF\0\0"),
        ("mail.txt", "Dear team, any news?\n"),
        ("none.txt", "No resources found in shop namespace.\n"),
        ("photos/a.txt", "a cat\n"),
        ("photos/b.txt", ""),
    ]);
    let expected = [
        "blank.log is empty.",
        "core is a binary program or core dump, not text.",
        "mail.txt has nothing that was recognised as logs or kubectl output.",
        "none.txt is empty.",
        "photos has nothing that was recognised as logs or kubectl output.",
    ];
    assert_eq!(problems, expected);
}

#[test]
fn the_empty_members_of_a_sound_bundle_and_empty_lists_are_no_problem() {
    let problems = problems_beside_a_log(&[
        ("bundle/previous.log", ""),
        ("bundle/version", "4.14\n"),
        (
            "jobs.yaml",
            "apiVersion: v1\nitems: []\nkind: List\nmetadata: {}\n",
        ),
    ]);
    assert_eq!(problems, [""; 0]);
}

#[test]
fn the_errors_of_a_copy_count_once_and_those_of_a_replica_twice() {
    let count = |names: [&str; 2]| {
        report_of(&names.map(|name| (name, LOG)))["common_errors"][0]["count"].clone()
    };
    assert_eq!(count(["db.log", "db.log"]), 2);
    assert_eq!(count(["db-0.log", "paste.txt"]), 2);
    assert_eq!(count(["db-0.log", "cache-0.log"]), 4);
}
