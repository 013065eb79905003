//! Links, saved cases and postmortems, as a caller of the library meets them.

use std::io::Read;
use std::time::{Duration, SystemTime};

use base64::Engine;
use kubewake::{Analysis, Input, Link, Options, Redaction, Settings};
use serde_json::{Value, json};

use crate::support::{self, files_in, inputs};

const BASE: &str = "https://tools.example/kubewake/";
const PLANTED: &str = include_str!("../samples/planted.txt");

fn analyse_in(year: u64, inputs: Vec<Input>) -> Analysis {
    let settings = Settings::as_of(
        SystemTime::UNIX_EPOCH + Duration::from_secs((year - 1969) * 31_556_952 - 86_400),
    );
    Analysis::run(
        inputs,
        &settings,
        &Options {
            kept_bytes: u64::MAX,
            ..Options::default()
        },
    )
    .unwrap()
}

fn analyse(text: &str) -> Analysis {
    analyse_in(2026, vec![Input::bytes(Input::UNNAMED, text)])
}

/// As a reader would, years later.
fn open(link: &Link) -> Analysis {
    analyse_in(2040, vec![Input::link(&link.url).unwrap()])
}

fn link(analysis: &Analysis, redaction: &Redaction) -> Link {
    analysis.to_link(BASE, redaction, &[]).unwrap()
}

fn report(analysis: &Analysis) -> Value {
    serde_json::from_str(&analysis.report().to_json()).unwrap()
}

/// These fields of each finding, sorted.
fn findings(analysis: &Analysis, fields: &[&str]) -> Vec<String> {
    let mut report = report(analysis);
    let mut findings = Vec::new();
    for finding in report["findings"].as_array_mut().unwrap() {
        finding["subjects"]
            .as_array_mut()
            .unwrap()
            .sort_by_key(Value::to_string);
        findings.push(
            fields
                .iter()
                .map(|field| finding[field].to_string())
                .collect::<String>(),
        );
    }
    findings.sort();
    findings
}

fn diagnosis(analysis: &Analysis) -> Vec<String> {
    findings(analysis, &["rule", "severity", "subjects"])
}

/// Decodes a link by `docs/link-format.md` alone.
pub fn payload(link: &Link) -> String {
    let body = base64::engine::general_purpose::URL_SAFE_NO_PAD
        .decode(link.url.rsplit_once('.').unwrap().1)
        .unwrap();
    let mut json = String::new();
    flate2::read::DeflateDecoder::new(&body[8..])
        .read_to_string(&mut json)
        .unwrap();
    json
}

fn cases(group: &str) -> impl Iterator<Item = (String, Analysis)> {
    support::cases(group).into_iter().map(|case| {
        let files = files_in(&case.join("input"));
        (case.display().to_string(), analyse_in(2026, inputs(&files)))
    })
}

/// Lines that say nothing and do not compress.
fn noise(lines: u64) -> String {
    let id = |line: u64| (line + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (0..lines)
        .map(|line| {
            format!(
                "I0301 10:00:06.{line:06}       1 sync.go:12] Synced {:x}\n",
                id(line)
            )
        })
        .collect()
}

#[test]
fn a_paste_comes_back_whole_from_a_short_link() {
    for (name, sent) in cases("field") {
        let link = link(&sent, &Redaction::default());
        assert!(link.url.len() <= Link::CHAT_LENGTH, "{name}");
        assert_eq!(report(&open(&link)), report(&sent), "{name}");
    }
}

#[test]
fn aliases_hide_pods_and_keep_the_diagnosis() {
    for (name, sent) in cases("field") {
        let link = link(
            &sent,
            &Redaction {
                aliases: true,
                ..Redaction::default()
            },
        );
        assert_eq!(
            findings(&open(&link), &["rule", "severity"]),
            findings(&sent, &["rule", "severity"]),
            "{name}"
        );
        assert!(
            !link.remarks.concat().contains("change the diagnosis"),
            "{name}"
        );
        for pod in report(&sent)["pods"]
            .as_array()
            .unwrap()
            .iter()
            .filter_map(|pod| pod["name"].as_str())
        {
            assert!(
                !pod.contains('-') || !payload(&link).contains(pod),
                "{name}: {pod}"
            );
        }
    }
}

#[test]
fn an_excerpt_keeps_line_numbers_and_the_year_and_tells_its_reader() {
    let log = format!(
        "I0301 10:00:05.000000       1 leaderelection.go:260] successfully acquired lease shop/orders\n{}\
         I0301 10:09:00.000000       1 leaderelection.go:285] failed to renew lease shop/orders: timed out\n",
        noise(20_000)
    );
    let dated = Input::bytes("other.log", "2021-03-01T10:00:00Z INFO up\n");
    let sent = analyse_in(2026, vec![Input::bytes("a.log", log), dated]);
    let link = link(&sent, &Redaction::default());
    let received = open(&link);
    assert!(link.url.len() <= 2000 && !diagnosis(&sent).is_empty());
    assert_eq!(
        report(&received)["leaders"][0]["start"],
        "2021-03-01T10:00:05Z"
    );
    assert_eq!(
        findings(&received, &["title", "evidence"]),
        findings(&sent, &["title", "evidence"])
    );
    assert!(received.provenance().unwrap().contains("of 20,003 lines"));
    assert!(link.remarks[0].contains("of 20,003 lines"));
}

#[test]
fn a_link_that_gives_up_details_keeps_what_changed() {
    let revision = |hash: &str, created: &str, args: &str| {
        format!(
            "---\nkind: ReplicaSet\nmetadata:\n  name: api-{hash}\n  creationTimestamp: \"2024-03-01T{created}Z\"\n\
             spec:\n  template:\n    spec:\n      containers:\n      - name: app\n        args:\n        - {args}\n"
        )
    };
    let pod = "---
kind: Pod
metadata:
  name: api-5d8f7c6b49-w3j8n
  creationTimestamp: \"2024-03-01T10:00:00Z\"
status:
  containerStatuses:
  - name: app
    restartCount: 1
    state:
      waiting:
        reason: CrashLoopBackOff
    lastState:
      terminated:
        exitCode: 1
        startedAt: \"2024-03-01T10:00:05Z\"
        finishedAt: \"2024-03-01T10:00:07Z\"
";
    // The finding quotes these last lines, which alone are too long for chat.
    let noise = noise(480);
    let ids: Vec<_> = noise.lines().flat_map(|it| it.rsplit(' ').next()).collect();
    let mut log = "$ kubectl logs api-5d8f7c6b49-w3j8n --previous\n".to_owned();
    for ids in ids.chunks(96) {
        log += &format!(
            "I0301 10:00:06.000000       1 sync.go:12] Synced {}\n",
            ids.join(" ")
        );
    }
    let old = revision("7f5c6d7b9d", "08:00:00", "server");
    let new = revision("5d8f7c6b49", "10:00:00", "serve-all");
    let sent = analyse(&format!("{old}{new}{pod}{log}"));
    let link = link(&sent, &Redaction::default());
    let received = open(&link);
    assert!(link.url.len() <= Link::CHAT_LENGTH, "{:?}", link.remarks);
    assert_ne!(
        findings(&received, &["last_lines"]),
        findings(&sent, &["last_lines"])
    );
    let steps = findings(&received, &["steps"]).concat();
    assert!(
        steps.contains("changed its args: server → serve-all"),
        "{steps}"
    );
}

#[test]
fn picking_a_finding_leaves_the_others_out_and_says_so() {
    let sent = analyse(&format!("{PLANTED}$ kubectl logs other\n{}", noise(100)));
    let received = open(
        &sent
            .to_link(BASE, &Redaction::default(), &["portal".into()])
            .unwrap(),
    );
    assert!(
        findings(&received, &["subjects"])
            .iter()
            .any(|subjects| subjects.contains("portal"))
    );
    assert!(
        diagnosis(&received)
            .iter()
            .all(|finding| diagnosis(&sent).contains(finding))
    );
    assert!(
        sent.to_link(BASE, &Redaction::default(), &["nothing".into()])
            .is_err()
    );
}

#[test]
fn planted_secrets_are_in_no_share_or_export() {
    for text in [
        PLANTED.to_owned(),
        format!("$ kubectl logs other\n{}{PLANTED}", noise(2000)),
    ] {
        let sent = analyse(&text);
        let link = link(&sent, &Redaction::default());
        assert_eq!(diagnosis(&open(&link)), diagnosis(&sent));
        for output in [
            payload(&link),
            sent.to_markdown(&Redaction::default()),
            sent.report().to_json(),
        ] {
            assert!(
                output.contains("REDACTED")
                    && !output.contains("PLANTED")
                    && !output.contains("UExBTlRF"),
                "{output}"
            );
        }
    }
    let kept = link(
        &analyse(PLANTED),
        &Redaction {
            keep_secrets: true,
            ..Redaction::default()
        },
    );
    assert_eq!(
        payload(&kept).matches("PLANTED").count(),
        PLANTED.matches("PLANTED").count()
    );
}

#[test]
fn aliases_and_own_words_reach_the_link_and_the_postmortem() {
    let (sent, redaction) = (
        analyse(PLANTED),
        Redaction {
            aliases: true,
            words: vec!["Portal".into()],
            ..Redaction::default()
        },
    );
    for output in [
        payload(&link(&sent, &redaction)),
        sent.to_markdown(&redaction),
    ] {
        for name in [
            "checkout",
            "6gt5x",
            "shop",
            "rack7",
            "10.20.30.40",
            "acme",
            "portal",
        ] {
            assert!(!output.contains(name), "{name} in {output}");
        }
    }
}

#[test]
fn a_name_that_the_diagnosis_rests_on_stays_and_the_sender_is_told() {
    let sent = analyse(
        "$ kubectl logs orders-0 -n renew\n\
         I0301 10:00:05.000000       1 leaderelection.go:260] successfully acquired lease renew/orders\n\
         I0301 10:09:00.000000       1 leaderelection.go:285] failed to renew lease renew/orders: timed out\n",
    );
    let link = link(
        &sent,
        &Redaction {
            aliases: true,
            ..Redaction::default()
        },
    );
    assert!(
        link.remarks[1].ends_with("same words: renew."),
        "{:?}",
        link.remarks
    );
    assert_eq!(
        findings(&open(&link), &["rule"]),
        findings(&sent, &["rule"])
    );
    assert!(!payload(&link).contains("orders"));

    let spoilt = self::link(
        &sent,
        &Redaction {
            words: vec!["renew".into()],
            ..Redaction::default()
        },
    );
    assert!(spoilt.remarks[1].contains("change the diagnosis"));
}

#[test]
fn markup_in_a_log_is_escaped_or_fenced_in_the_postmortem() {
    let markdown = analyse(PLANTED).to_markdown(&Redaction::default());
    let (mut fence, mut fenced, mut prose) = (None, String::new(), String::new());
    for line in markdown.lines().map(str::trim_start) {
        let ticks = line.len() - line.trim_start_matches('`').len();
        match fence {
            None if ticks >= 3 => fence = Some(ticks),
            None => prose += line,
            Some(length) if ticks >= length => fence = None,
            Some(_) => fenced += line,
        }
    }
    assert!(
        fenced.contains("</script><b>bold</b> ``` $(touch x)"),
        "{markdown}"
    );
    assert!(
        prose.contains("&lt;/script&gt;") && !prose.contains('<') && !prose.contains("[a]("),
        "{markdown}"
    );
}

#[test]
fn the_frozen_link_and_saved_case_still_open() {
    for frozen in [
        &include_bytes!("../frozen/v1.link")[..],
        include_bytes!("../frozen/v1.html"),
    ] {
        let opened = analyse_in(2040, vec![Input::bytes("frozen", frozen)]);
        let leader = &report(&opened)["leaders"][0];
        assert_eq!(
            (&leader["identity"], &leader["ended_by"]),
            (&json!("orders-0"), &json!("lost"))
        );
        // The year comes from the sender's present, an hour from the zone and two seconds from the shift.
        assert_eq!(leader["end"], "2024-03-01T09:09:02Z");
        assert!(
            leader["evidence"]
                .as_array()
                .unwrap()
                .contains(&json!({"source": "orders.log", "line": 900}))
        );
        let markdown = opened.to_markdown(&Redaction::default());
        assert!(
            markdown.starts_with("# Orders lost its lease")
                && markdown.contains("> The API server was slow")
        );
        let told = opened.provenance().unwrap();
        assert!(
            told.contains("2 of 1,050 lines") && told.contains("1 source and 2 findings"),
            "{told}"
        );
    }
}
