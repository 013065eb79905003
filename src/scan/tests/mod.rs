//! The scan as a whole: text in, observations out.

mod causes;
mod errors;
mod familiar;
mod places;
mod runtimes;

use super::*;
use crate::knowledge::Knowledge;
use crate::model::{Fact, Label, Observation, Process, limits};

fn keywords() -> Keywords {
    Keywords::new(&Knowledge::built_in())
}

fn new_fold() -> Fold {
    Fold::new(
        Label::named("paste.txt"),
        &Knowledge::built_in(),
        &keywords(),
    )
}

fn scan(text: &str, chunk_size: usize) -> Scanned {
    let mut fold = new_fold();
    text.as_bytes()
        .chunks(chunk_size)
        .for_each(|chunk| fold.push(sift(chunk, &keywords())));
    fold.finish()
}

fn crashes(scanned: &Scanned) -> Vec<&str> {
    let message = |observation| match observation {
        &Observation {
            fact: Fact::Process(Process::Crashes { ref message, .. }),
            ..
        } => Some(&**message),
        _ => None,
    };
    scanned.observations.iter().filter_map(message).collect()
}

#[test]
fn a_termination_message_that_starts_with_a_log_line_stays_in_its_pod() {
    let text = r#"kind: Pod
metadata:
  name: api-0
status:
  containerStatuses:
  - lastState:
      terminated:
        message: "W0301 10:00:04.120000       1 main.go:9] no config\nE0301
          10:00:04.130000       1 main.go:41] giving up\n"
        reason: Error
    name: app
    state:
      running: {}
  phase: Running
"#;
    assert_eq!(scan(text, text.len()).source.formats, ["yaml"]);
}

#[test]
fn the_pass_keeps_only_the_lines_around_a_signal() {
    let noise = "I0301 10:02:11.123456 1 a.go:1] synced\n".repeat(100);
    let text = format!("{noise}I0301 10:02:12.123456 1 a.go:1] got SIGTERM\n{noise}");
    let kept: Vec<_> = sift::sift_lines(text.as_bytes(), &keywords())
        .passages
        .iter()
        .map(|passage| passage.first_line)
        .collect();
    assert_eq!(kept, [0, 99, 196]);
    assert_eq!(
        scan(&text, text.len()).observations,
        scan(&text, 1).observations
    );
}

#[test]
fn the_pass_keeps_a_line_whose_characters_will_be_repaired() {
    let kept_lines = |message: &[u8]| {
        let line = |message: &[u8]| [b"I0301 10:02:11.123456 1 a.go:1] ", message, b"\n"].concat();
        let noise = line(b"synced").repeat(10);
        sift::sift_lines(&[&noise[..], &line(message), &noise].concat(), &keywords())
            .passages
            .len()
    };
    assert_eq!(
        ["got SIG\u{200b}TERM".as_bytes(), b"caf\xe9", b"\x1b[1m"].map(kept_lines),
        [3; 3]
    );
    assert_eq!(kept_lines("同步 à".as_bytes()), 2);
}

#[test]
fn an_overlong_line_is_cut_and_flagged() {
    let text = format!(
        "F0301 10:02:11.123456 1 a.go:1] boom {}\nnext",
        "x".repeat(2 * limits::LINE_BYTES)
    );
    for chunk_size in [100_000, text.len()] {
        let scanned = scan(&format!("\n{text}"), chunk_size);
        assert_eq!(scanned.source.lines, 3);
        assert_eq!(
            scanned.source.problems[0].message,
            "Line 2 is longer than the limit of 1 MiB, and only its start was read."
        );
        assert!(crashes(&scanned)[0].starts_with("boom x"));
    }
}

#[test]
fn the_lines_after_a_new_pid_are_observed_alike_in_any_chunks() {
    let text: String = (0..40)
        .map(|at| {
            format!(
                "I0301 10:02:{at:02}.000000 {} a.go:1] step {at}\n",
                1 + at / 10
            )
        })
        .collect();
    assert!(scan(&text, text.len()).observations == scan(&text, 1).observations);
}

#[test]
fn a_cut_csv_row_does_not_swallow_the_log_after_it() {
    let line =
        |level: &str| format!("{{\"level\":\"{level}\",\"ts\":1709287331,\"msg\":\"no disk\"}}\n");
    let text = format!(
        "@timestamp,@message\n2024-03-01 10:00:00,\"cut\n{}{}",
        line("info").repeat(9),
        line("fatal")
    );
    let scanned = scan(&text, text.len());
    assert!(scanned.observations == scan(&text, 1).observations);
    assert_eq!(
        (
            crashes(&scanned),
            scanned.observations.last().unwrap().place.line
        ),
        (vec!["no disk"], 12)
    );
}

#[test]
fn a_joined_line_inside_a_log_reads_alike_in_any_chunks() {
    let noise = "I0301 10:02:11.123456 1 a.go:1] synced\n".repeat(5);
    let joined = "I0301 10:02:11.123456 1 a.go:1] syn F0301 10:02:12.123456 1 a.go:1] boom\n";
    let inside = format!("{noise}{joined}{noise}");
    assert!(scan(&inside, inside.len()).observations == scan(&inside, 1).observations);
    assert_eq!(
        crashes(&scan(&format!("{noise}{joined}"), 1 << 20)),
        ["boom"]
    );
}

#[test]
fn a_minified_document_is_no_long_line() {
    let event = r#"{"involvedObject":{"kind":"Pod","name":"äpi"},"count":12,"message":"Readiness probe failed: é"}"#;
    let text = format!("{{\"items\":[{}]}}", vec![event; 30_000].join(","));
    let (whole, chunked) = (
        scan(&format!("\n{text}\n"), text.len() + 2),
        scan(&format!("\n{text}\n"), 70_001),
    );
    assert_eq!(
        (whole.observations.len(), whole.source.problems.len()),
        (30_000, 0)
    );
    assert!(whole.observations == chunked.observations);
}

#[test]
fn fragments_and_multi_line_values_are_one_entry() {
    let fragments = "2024-03-01T10:02:11Z stderr P panic: out of\n2024-03-01T10:02:11Z stdout F other\n2024-03-01T10:02:11Z stderr F  luck\n";
    assert_eq!(crashes(&scan(fragments, 1000)), ["panic: out of luck"]);
    let value = "F0301 10:02:11.123456 1 a.go:1] \"Bad\" config=<\n\tkind: Pod\n > err=\"no\"\n";
    assert_eq!(crashes(&scan(value, 1000)), ["Bad: no"]);
}

#[test]
fn a_trace_is_one_entry_with_its_exception() {
    let python = "Traceback (most recent call last):\n  File \"a.py\", line 1, in <module>\n    run()\nKeyError: 'port'\n";
    assert_eq!(crashes(&scan(python, 1000)), ["KeyError: 'port'"]);
    let java = "Exception in thread \"main\" a.BadException: no\n\tat a.B.c(B.java:1)\nCaused by: a.IOException: gone\n\t... 3 more\n";
    assert_eq!(
        crashes(&scan(java, 1000)),
        ["Exception in thread \"main\" a.BadException: no Caused by: a.IOException: gone"]
    );
}

/// The messages of the lines that were observed as a log's, crashes aside.
fn log_lines(text: &str) -> Vec<String> {
    let scanned = scan(text, text.len());
    assert!(scanned.observations == scan(text, 1).observations, "{text}");
    let is_clients = |observation: &Observation| {
        observation
            .stream
            .is_some_and(|stream| scanned.streams[stream as usize].is_from_client)
    };
    let message = |observation: &Observation| match &observation.fact {
        Fact::Process(Process::Line { message, .. }) if !is_clients(observation) => {
            Some(message.to_string())
        }
        _ => None,
    };
    scanned.observations.iter().filter_map(message).collect()
}

#[test]
fn a_programs_text_stays_as_written() {
    for message in [
        "no file matches **/*.yaml or **/*.json",
        "the **main** queue is gone",
        "bad query a=1&amp;b=&quot;2&quot;",
        "`port` is followed by a stray `",
    ] {
        let stamped =
            format!("It ends with:\n```\nE0301 10:02:11.123456 1 a.go:1] {message}\n```\n");
        assert_eq!(log_lines(&stamped), [message]);
        assert_eq!(
            log_lines(&format!("$ kubectl logs api-0\n{message}\n")),
            [message]
        );
    }
}

#[test]
fn markup_around_a_log_line_is_undone() {
    for text in [
        "**E0301 10:02:11.123456 1 a.go:1] no disk**",
        "`E0301 10:02:11.123456 1 a.go:1] no disk`",
        "<pre><code>E0301 10:02:11.123456 1 a.go:1] no disk</code></pre>",
        "{&quot;level&quot;:&quot;error&quot;,&quot;ts&quot;:1709287331,&quot;msg&quot;:&quot;no disk&quot;}",
    ] {
        assert_eq!(log_lines(text), ["no disk"], "{text}");
    }
    let span = "`I0301 10:02:11.123456 1 a.go:1] start\nE0301 10:02:12.123456 1 a.go:1] no disk`";
    assert_eq!(log_lines(span), ["start", "no disk"]);
}

#[test]
fn no_repair_finds_a_message_only_at_a_chunks_edge() {
    let noise = "I0301 10:02:11.123456 1 a.go:1] synced\n".repeat(5);
    for word in [
        "**renew**",
        "&#114;enew",
        "<code>renew</code>",
        "^[[1mrenew^[[0m",
        "\\u001b[1mrenew",
        "\x1b[1mrenew",
    ] {
        let text = format!(
            "{noise}I0301 10:02:11.123456 1 a.go:1] failed to {word} lease shop/lock: timed out\n{noise}"
        );
        let whole = scan(&text, text.len()).observations;
        for chunk_size in 1..text.len() {
            assert!(
                scan(&text, chunk_size).observations == whole,
                "{word} in chunks of {chunk_size}"
            );
        }
    }
}

#[test]
fn a_minified_document_is_decoded_as_any_line_is() {
    let event = b"{\"involvedObject\":{\"kind\":\"Pod\",\"name\":\"api\"},\"message\":\"Readiness probe failed: caf\xe9\"},";
    let text = [&b"{\"items\":["[..], &event.repeat(15_000), b"{}]}"].concat();
    let mut fold = new_fold();
    for chunk in text.chunks(70_001) {
        fold.push(sift(chunk, &keywords()));
    }
    let observations = fold.finish().observations;
    assert_eq!(observations.len(), 15_000);
    for observation in observations {
        assert!(matches!(observation.fact, Fact::Event(event) if event.message.ends_with("café")));
    }
}

#[test]
fn kubectls_error_is_no_line_of_the_log() {
    for (command, error) in [
        (
            "logs api-0",
            "error: error from server (NotFound): pods \"api-0\" not found in namespace \"shop\"",
        ),
        (
            "logs api-0 -c ap",
            "error: container ap is not valid for pod api-0",
        ),
        (
            "logs api-0 --previos",
            "error: unknown flag: --previos\nSee 'kubectl logs --help' for usage.",
        ),
        (
            "logs deploy/api",
            "error: timed out waiting for the condition",
        ),
        ("logs api-0", "Unable to connect to the server: EOF"),
        (
            "logs api-0",
            "Error from server (NotFound): pods \"api-0\" not found\ncannot find it anywhere",
        ),
    ] {
        assert_eq!(
            log_lines(&format!("$ kubectl {command}\n{error}\n")),
            [""; 0],
            "{error}"
        );
    }
}

#[test]
fn a_programs_first_line_can_be_an_error() {
    for error in [
        "error: cannot open /data/db",
        "error: unknown flag: --listen",
        "error: timed out waiting for the condition",
        "error: secrets \"db\" not found",
    ] {
        assert_eq!(
            log_lines(&format!("$ kubectl logs api-0 --previous\n{error}\n")),
            [error]
        );
    }
}

#[test]
fn kubectls_klog_lines_are_told_from_the_pods_by_their_pid() {
    let own = "I0304 10:05:51.220417 48211 loader.go:395] Config loaded\n".repeat(4);
    let pods = "I0304 09:00:00.000000 1 request.go:697] Waited for 1s\n";
    let closing = "I0304 10:05:52.220417 48211 logs.go:1] done\n";
    assert_eq!(
        log_lines(&format!("$ kubectl logs api-0 -v 6\n{own}{pods}{closing}")),
        ["Waited for 1s"]
    );
    assert_eq!(
        log_lines(&format!("$ kubectl logs api-0 -v6\n{pods}")),
        ["Waited for 1s"]
    );
    assert_eq!(log_lines(&format!("$ kubectl get pods\n{own}")), [""; 0]);
    // A pod in the host's PID namespace.
    assert_eq!(
        log_lines(&format!("$ kubectl logs api-0\n{own}")),
        ["Config loaded"; 2]
    );
}

#[test]
fn a_question_after_a_long_log_is_not_its_last_line() {
    let text = "Processing job 7\n".repeat(5000) + "Cannot see what is wrong, can anyone help?\n";
    assert_eq!(log_lines(&text), ["Processing job 7"; 2]);
}

#[test]
fn a_few_words_around_a_stamped_log_are_no_part_of_it() {
    let line = "I0301 10:02:11.123456 1 a.go:1] synced";
    for text in [
        format!("Operator log\n{line}\n"),
        format!("Running on EKS 1.28\n{line}\n"),
        format!("{line}\nCannot reproduce on 1.28\n"),
    ] {
        assert_eq!(log_lines(&text), ["synced"], "{text}");
    }
    assert_eq!(
        log_lines(&format!("{line}\nError: no such host\n")),
        ["synced", "Error: no such host"]
    );
}

#[test]
fn a_programs_own_heading_does_not_end_its_log_and_a_persons_does() {
    let last_pod = |between: &str| {
        let line = "2024-03-01 10:02:11,256 INFO: working";
        let text = format!("$ kubectl logs db-0\n{line}\n\n{between}\n\n{line}\n");
        let scanned = scan(&text, text.len());
        scanned.streams.last().unwrap().pod.clone()
    };
    let own = Some("db-0".into());
    assert_eq!(last_pod("==> Started! The log follows:"), own);
    assert_eq!(last_pod("Done. Start it with:\n\n    pg_ctl start"), own);
    assert_eq!(last_pod("On the second node:"), None);
}

#[test]
fn the_pass_keeps_a_controllers_error_without_its_neighbours() {
    let noise = "I0301 10:02:11.123456 1 a.go:1] synced\n".repeat(100);
    let error = r#"E0301 10:02:12.123456 1 a.go:1] "Reconciler error" err="odd page" controllerKind="Widget" name="a""#;
    let text = format!("{noise}{error}\n{noise}");
    let passages = sift::sift_lines(text.as_bytes(), &keywords()).passages;
    assert_eq!(
        (passages[1].first_line, passages[1].length),
        (100, error.len() + 1)
    );
    let observations = scan(&text, text.len()).observations;
    let is_objects =
        |observation: &Observation| matches!(observation.fact, Fact::ReconcileError(_));
    assert!(observations.iter().any(is_objects));
    assert_eq!(observations, scan(&text, 1).observations);
}

#[test]
fn the_pass_keeps_only_the_neighbours_of_an_odd_line_in_a_cri_file() {
    let line = |text: &str| format!("2024-03-01T10:02:11Z stdout F {text}\n");
    let noise = line("order accepted").repeat(20);
    let text = format!("{noise}{}{noise}", line("\tat a.B.c(B.java:1)"));
    let passages = sift::sift_lines(text.as_bytes(), &keywords()).passages;
    let first_lines = Vec::from_iter(passages.iter().map(|it| it.first_line));
    assert_eq!(first_lines, [0, 19, 36]);
    assert_eq!(
        scan(&text, text.len()).observations,
        scan(&text, 1).observations
    );
}
