//! Whatever is packed opens as it was.

use proptest::prelude::*;

use super::*;
use crate::analysis::{Analysis, Input, Options};
use crate::model::{CAPTURE, Grouping, Interval, Note, Target, ViewScope};

const PLANTED: &str = include_str!("../../../tests/samples/planted.txt");

const APP: &str = "<!doctype html>\n<html><body><script>app()</script></body></html>";

fn analysis(inputs: Vec<Input>, settings: &Settings) -> Analysis {
    Analysis::run(inputs, settings, &Options::default()).unwrap()
}

fn any_view() -> impl Strategy<Value = View> {
    let time = prop_oneof![0..1i64 << 52, CAPTURE - (1 << 45)..CAPTURE];
    let interval = (time.clone(), 0..1i64 << 40).prop_map(|(from, length)| Interval {
        from,
        to: from + length,
    });
    let target = prop_oneof![
        (".*", any::<u32>()).prop_map(|(source, line)| Target::Line { source, line }),
        (".*", ".*", prop::option::of(time)).prop_map(|(lane, what, start)| Target::Stretch {
            lane,
            what,
            start
        }),
        (".*", ".*").prop_map(|(rule, pod)| Target::Finding {
            rule: rule.into(),
            subjects: vec![pod.into()]
        }),
        ".*".prop_map(|rule| Target::Story {
            rule: rule.into(),
            subjects: Vec::new()
        }),
    ];
    let (interval, target) = (prop::option::of(interval), prop::option::of(target));
    let notes = prop::collection::vec(
        (target.clone(), "(?s).*").prop_map(|(on, text)| Note { on, text }),
        0..3,
    );
    (
        ".*",
        notes,
        interval.clone(),
        interval,
        target,
        prop::option::of(".*"),
        ".*",
        any::<bool>(),
        any_scope(),
        prop::sample::select(vec![Grouping::Workload, Grouping::Node]),
    )
        .prop_map(
            |(title, notes, zoom, range, selection, zone, query, true_scale, scope, grouping)| {
                View {
                    scope,
                    grouping,
                    title,
                    notes,
                    zoom,
                    range,
                    selection,
                    zone,
                    query,
                    true_scale,
                }
            },
        )
}

fn any_scope() -> impl Strategy<Value = ViewScope> {
    let names = || prop::collection::vec("[a-z/-]{1,12}", 0..3);
    (names(), names(), names(), ".*").prop_map(|(namespaces, workloads, nodes, text)| ViewScope {
        namespaces,
        workloads,
        nodes,
        text,
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 64, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn text_clock_and_view_survive_a_wrapped_link_and_a_saved_case(
        tails in prop::collection::vec(r"[\PC\n]{0,200}", 1..4),
        view in any_view(),
        (now, year) in (0..1i64 << 52, prop::option::of(1971..3000i16)),
        width in 20..200usize,
    ) {
        let texts: Vec<_> = tails.iter().map(|tail| format!("{PLANTED}{tail}")).collect();
        let inputs = texts.iter().enumerate().map(|(number, text)| Input::bytes(format!("{number}.log"), text.clone()));
        let sent = analysis(inputs.collect(), &Settings { now, year, ..Settings::default() });
        let options = ShareOptions { view, redaction: Redaction { keep_secrets: true, ..Redaction::default() }, ..ShareOptions::default() };
        let fragment = |medium| package(&sent.original(), &options, medium).unwrap().fragment;

        let link = format!("https://h.example/#{}", fragment(Medium::LongLink)).into_bytes();
        let link = link.chunks(width.max(24)).collect::<Vec<_>>().join(&b"\r\n"[..]);
        let case_file::Frame { before_fragment, after_fragment, end } = case_file::Frame::new(APP, false);
        for bytes in [link, format!("{before_fragment}{}{after_fragment}{end}", fragment(Medium::File)).into_bytes()] {
            let received = analysis(vec![Input::bytes("x", bytes)], &Settings::default());
            assert_eq!((&received.report, &received.settings), (&sent.report, &sent.settings));
            assert_eq!(received.received.unwrap().view, options.view);
            let received = received.sources.iter().map(|source| source.text.read(0..u64::MAX).unwrap());
            assert!(received.eq(texts.iter().map(String::as_bytes)));
        }
    }
}

#[test]
fn the_preview_has_every_line_of_the_payload_and_marks_every_replacement() {
    let sent = analysis(vec![Input::bytes("a.txt", PLANTED)], &Settings::default());
    let package = package(&sent.original(), &ShareOptions::default(), Medium::File).unwrap();
    let lines: Vec<_> = package
        .preview()
        .filter_map(|row| {
            if let share::PreviewRow::Line(_, line) = row {
                Some(line)
            } else {
                None
            }
        })
        .collect();
    let text: String = lines
        .iter()
        .map(|line| format!("{}\n", line.text))
        .collect();
    assert_eq!(
        link::decode(package.fragment.as_bytes()).unwrap().0.sources[0].parts,
        [share::Part::new(1, text)]
    );
    let marked: Vec<_> = lines
        .iter()
        .flat_map(|line| line.marks.iter().map(|(mark, _)| &line.text[mark.clone()]))
        .collect();
    assert_eq!(marked, ["REDACTED"; 12]);
}

#[test]
fn a_link_for_one_story_drops_the_view_of_another() {
    let pods = "NAME READY STATUS RESTARTS AGE\napi-0 0/1 OOMKilled 1 5m\ndb-0 0/1 ImagePullBackOff 0 5m\n";
    let sent = analysis(vec![Input::bytes("a.txt", pods)], &Settings::default());
    let tables = &sent.report.0;
    let selected = &tables.findings[tables.stories[0].headline];
    let titled = View {
        title: "Outage".to_owned(),
        ..View::default()
    };
    let view = View {
        selection: Some(Target::Story {
            rule: selected.rule.clone(),
            subjects: selected.subjects.clone(),
        }),
        query: "OOMKilled".to_owned(),
        ..titled.clone()
    };
    for (story, expected) in [(0, &view), (1, &titled)] {
        let options = ShareOptions {
            view: view.clone(),
            picked: share::Pick::Story(story),
            ..ShareOptions::default()
        };
        let package = package(&sent.original(), &options, Medium::Link { base: 0 }).unwrap();
        let (payload, _) = link::decode(package.fragment.as_bytes()).unwrap();
        assert_eq!(&View::from(payload.view), expected);
    }
}
