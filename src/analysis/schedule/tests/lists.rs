//! A list whose items other workers read gives what it gives in one piece.

use serde::Serialize;
use serde_json::{Value, json};

use super::analyse;
use crate::analysis::schedule::SegmentSifter;
use crate::analysis::schedule::piece::Piece;
use crate::analysis::{Input, ScanOptions};
use crate::model::{Fact, Label};
use crate::scan::Scanned;

const CHUNK: usize = 6000;
const ITEMS: usize = 900;

fn item(nth: usize) -> Value {
    let pod = format!("api-{}", nth / 10);
    if !nth.is_multiple_of(10) {
        return json!({
            "apiVersion": "v1",
            "involvedObject": { "kind": "Pod", "name": pod },
            "kind": "Event",
            "lastTimestamp": "2024-03-01T10:02:11Z",
            "message": format!("Readiness probe failed: {nth} entries behind"),
            "metadata": { "name": format!("{pod}.{nth}") },
            "reason": "Unhealthy",
            "type": "Warning",
        });
    }
    json!({
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": { "labels": { "app": "api" }, "name": pod, "namespace": format!("team-{}", nth / 200) },
        "spec": { "containers": [{ "image": "api:1", "name": "app", "ports": [{ "containerPort": 80 }] }] },
        "status": {
            "containerStatuses": [{ "name": "app", "restartCount": 3, "state": { "waiting": { "reason": "CrashLoopBackOff" } } }],
            "phase": "Running",
        },
    })
}

fn list() -> Value {
    json!({ "apiVersion": "v1", "items": Vec::from_iter((0..ITEMS).map(item)), "kind": "PodList" })
}

fn as_json(value: &Value, indent: &str) -> String {
    let mut text = Vec::new();
    let format = serde_json::ser::PrettyFormatter::with_indent(indent.as_bytes());
    value
        .serialize(&mut serde_json::Serializer::with_formatter(
            &mut text, format,
        ))
        .unwrap();
    String::from_utf8(text).unwrap() + "\n"
}

fn as_yaml(mapping: &Value) -> String {
    let nested = |value| as_yaml(value).trim_end().replace('\n', "\n  ") + "\n";
    let mut text = String::new();
    for (key, value) in mapping.as_object().unwrap() {
        match value {
            Value::Object(_) => text += &format!("{key}:\n  {}", nested(value)),
            Value::Array(items) => {
                text += &format!("{key}:\n");
                text.extend(items.iter().map(|item| format!("- {}", nested(item))));
            }
            _ => text += &format!("{key}: {value}\n"),
        }
    }
    text
}

/// All of a source but the cuts in its index.
fn outline(mut scanned: Scanned) -> String {
    let index = std::mem::take(&mut scanned.index);
    assert!(index.windows(2).all(|pair| {
        pair[0].bytes.end == pair[1].bytes.start
            && pair[0].first_line + pair[0].lines == pair[1].first_line
    }));
    format!(
        "{scanned:#?} {:?}",
        index.last().map(|block| block.bytes.end)
    )
}

#[derive(Debug, Default)]
struct Outcome {
    /// How many runs of items were read apart.
    read_apart: usize,
    /// How many of those the fold had to read again.
    read_again: usize,
}

/// Counts its reads.
struct Watched<'a>(&'a [u8], std::cell::Cell<usize>);

impl crate::source::Text for Watched<'_> {
    fn size(&self) -> u64 {
        self.0.size()
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> std::io::Result<()> {
        self.1.update(|reads| reads + 1);
        self.0.read_at(offset, buffer)
    }
}

/// Scans `text` with the workers some chunks ahead of the fold, and checks the result against a scan in one piece.
fn spread(text: &str) -> (Outcome, Scanned) {
    let options = ScanOptions::with_chunk_size(CHUNK);
    let watched = Watched(text.as_bytes(), 0.into());
    let mut fold = options.start_fold(Label::named("list"));
    let mut outcome = Outcome::default();
    for (nth, segment) in text.as_bytes().chunks(8 * CHUNK).enumerate() {
        let list = fold.open_list();
        let mut sifter = SegmentSifter::new((nth * 8 * CHUNK) as u64, list.as_ref(), &options);
        segment.chunks(CHUNK).for_each(|chunk| sifter.push(chunk));
        for piece in sifter.finish() {
            outcome.read_apart += usize::from(matches!(piece, Piece::Items(..)));
            piece.fold_into(&mut fold, &watched, &options).unwrap();
        }
    }
    outcome.read_again = watched.1.get();
    let scanned = fold.finish();
    let mut whole = options.start_fold(Label::named("list"));
    whole.push(options.sift(text.as_bytes()));
    let (found, expected) = (outline(scanned.clone()), outline(whole.finish()));
    let difference = found.lines().zip(expected.lines()).find(|(a, b)| a != b);
    assert_eq!(difference, None);
    assert_eq!(found.len(), expected.len());
    (outcome, scanned)
}

#[test]
fn the_lists_of_kubectl_and_jq_are_read_apart() {
    let kubectls = as_json(&list(), "    ");
    let forms = [
        kubectls.replace('\n', "\r\n"),
        format!("$ kubectl -n shop get pods,events -o json\n{kubectls}"),
        kubectls
            .replacen("\"apiVersion\": \"v1\"", "\"kind\": \"PodList\"", 1)
            .replace("\"kind\": \"Pod\",\n            \"meta", "\"meta"),
        kubectls,
        as_json(&list(), "  "),
        as_yaml(&list()),
    ];
    for text in forms {
        let (outcome, scanned) = spread(&text);
        assert!(
            outcome.read_apart > 10 && outcome.read_again == 0,
            "{outcome:?} for {}",
            &text[..200]
        );
        let count = |is_it: fn(&Fact) -> bool| {
            scanned
                .observations
                .iter()
                .filter(|it| is_it(&it.fact))
                .count()
        };
        assert_eq!(count(|fact| matches!(fact, Fact::Pod(_))), ITEMS / 10);
        assert_eq!(count(|fact| matches!(fact, Fact::Event(_))), ITEMS / 10 * 9);
        assert_eq!(count(|fact| matches!(fact, Fact::ListedInFull(_))), 5);
    }
}

#[test]
fn what_only_looks_like_more_items_is_read_again() {
    let mut document = list();
    document["spares"] = document["items"].clone();
    for text in [as_json(&document, "    "), as_yaml(&document)] {
        let (outcome, scanned) = spread(&text);
        assert!(outcome.read_again > 0, "{outcome:?}");
        let pods = scanned
            .observations
            .iter()
            .filter(|it| matches!(it.fact, Fact::Pod(_)));
        assert_eq!(pods.count(), ITEMS / 10);
    }
}

#[test]
fn anything_between_two_items_counts_as_it_would_in_one_piece() {
    for text in [as_json(&list(), "    "), as_yaml(&list())] {
        for stray in [
            "...",
            "Can anyone see what is wrong?",
            "E0301 10:02:11.123456 1 a.go:1] no disk",
            "$ kubectl -n other get events -o json",
            "  message: \"never closed",
            "        }",
            "  note: a stray ` mark",
        ] {
            let at = text.len() * 3 / 4;
            let (above, below) = text.split_at(at + text[at..].find('\n').unwrap());
            let (outcome, _) = spread(&format!("{above}\n{stray}{below}"));
            assert!(outcome.read_apart > 0, "{stray}");
        }
    }
}

#[test]
fn threads_share_a_list_in_a_file_and_in_a_stream() {
    let text = as_json(&list(), "    ");
    let expected = analyse(vec![Input::bytes("list", text.clone())], 1, text.len() + 1)
        .report
        .to_json();
    assert!(expected.contains("crash-loop"));
    for input in [
        Input::bytes("list", text.clone()),
        Input::stream("list", std::io::Cursor::new(text.clone())),
    ] {
        assert!(analyse(vec![input], 3, CHUNK).report.to_json() == expected);
    }
}
