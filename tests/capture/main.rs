//! The capture script, as the command prints it, run against the mock `kubectl` in this folder.

#![cfg(all(unix, feature = "cli"))]

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::{env, fs};

use serde_json::Value;

const KUBEWAKE: &str = env!("CARGO_BIN_EXE_kubewake");
const MOCK_FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/capture");

/// One run of the script, in a folder of its own.
struct Capture {
    folder: PathBuf,
    output: Output,
}

impl Capture {
    fn run(test: &str, args: &[&str]) -> Self {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("capture {test}"));
        fs::remove_dir_all(&folder).ok();
        fs::create_dir_all(folder.join("tmp")).unwrap();
        let script = Command::new(KUBEWAKE).arg("--capture-script").output();
        fs::write(folder.join("capture.sh"), script.unwrap().stdout).unwrap();
        fs::write(folder.join("calls"), "").unwrap();
        // Were the mock to lose its mode, the shell would go on to a real kubectl.
        let mock = fs::metadata(Path::new(MOCK_FOLDER).join("kubectl")).unwrap();
        assert_ne!(mock.permissions().mode() & 0o100, 0, "the mock cannot run");

        let path = format!("{MOCK_FOLDER}:{}", env::var("PATH").unwrap());
        let output = Command::new("sh")
            .arg("capture.sh")
            .args(args)
            .current_dir(&folder)
            .env("PATH", path)
            .env("CALLS", folder.join("calls"))
            .env("TMPDIR", folder.join("tmp"))
            .output()
            .unwrap();
        let left_behind = fs::read_dir(folder.join("tmp")).unwrap().count();
        assert_eq!(left_behind, 0, "temporary files are left");
        Self { folder, output }
    }

    fn calls(&self) -> String {
        fs::read_to_string(self.folder.join("calls")).unwrap()
    }

    fn said(&self) -> String {
        String::from_utf8_lossy(&self.output.stderr).into_owned()
    }

    #[track_caller]
    fn archive(&self) -> PathBuf {
        assert!(self.output.status.success(), "{}", self.said());
        let name = String::from_utf8_lossy(&self.output.stdout);
        self.folder.join(name.trim_end())
    }

    /// The text of all files in the archive.
    fn content(&self) -> String {
        let tar = Command::new("tar")
            .arg("-xzOf")
            .arg(self.archive())
            .output();
        String::from_utf8(tar.unwrap().stdout).unwrap()
    }

    fn report(&self) -> Value {
        let command = Command::new(KUBEWAKE)
            .arg("--json")
            .arg(self.archive())
            .output();
        serde_json::from_slice(&command.unwrap().stdout).unwrap()
    }

    #[track_caller]
    fn assert_refused(&self, reason: &str) {
        assert_eq!(self.output.status.code(), Some(2));
        assert!(self.said().contains(reason), "{}", self.said());
        let mut files = fs::read_dir(&self.folder).unwrap();
        assert!(!files.any(|file| file.unwrap().path().extension() == Some("gz".as_ref())));
    }
}

/// Each finding as its rule and subjects, sorted.
fn findings(report: &Value) -> Vec<String> {
    let findings = report["findings"].as_array().unwrap().iter();
    let mut lines: Vec<_> = findings
        .map(|finding| {
            let subjects = finding["subjects"].as_array().unwrap();
            let words = [&finding["rule"]].into_iter().chain(subjects);
            let words: Vec<_> = words.map(|word| word.as_str().unwrap()).collect();
            words.join(" ")
        })
        .collect();
    lines.sort();
    lines
}

#[test]
fn its_archive_gives_the_crash_and_what_only_a_whole_list_shows() {
    for (test, args) in [("default", &[][..]), ("cluster", &["-A"])] {
        let capture = Capture::run(test, args);
        assert_eq!(
            findings(&capture.report()),
            [
                "crash-loop api-0 app",
                "fatal-error api-0 app",
                "known-cause api-0 audit-log",
                "service-selects-nothing api api-0"
            ]
        );
        let mode = capture.archive().metadata().unwrap().permissions().mode();
        assert_eq!(mode & 0o077, 0, "others can read the archive");
    }
}

#[test]
fn only_reads_and_stays_in_one_context() {
    let args = [
        "-n",
        "shop",
        "--namespace=pay",
        "--since",
        "1h30m",
        "--also",
        "externalsecrets",
    ];
    let capture = Capture::run("reads", &args);
    assert!(!capture.said().contains("Skipped"), "{}", capture.said());
    let calls = capture.calls();
    // The first call asks for the context, and an indented line is the rest of a template.
    for call in calls.lines().skip(1).filter(|line| !line.starts_with(' ')) {
        let words: Vec<_> = call.split(' ').collect();
        assert_eq!(words[0], "--context=admin", "{call}");
        match words[2] {
            "version" => {}
            "logs" => assert!(words.contains(&"--since=1h30m"), "{call}"),
            "get" => assert!(!words[3].starts_with("secret") && words[3] != "configmaps"),
            _ => panic!("{call}"),
        }
    }
    for namespace in ["shop", "pay"] {
        for resource in ["events", "pods", "externalsecrets"] {
            let call = format!("get {resource} --namespace={namespace} --output=yaml");
            assert!(calls.contains(&call), "{call}");
        }
    }
}

#[test]
fn carries_on_past_what_fails_and_names_it() {
    let capture = Capture::run(
        "forbidden",
        &["--context", "dev", "-n", "pay", "-n", "shop"],
    );
    let content = capture.content();
    for skipped in [
        "Skipped get nodes --output=yaml: Error from server (Forbidden)",
        "Skipped logs --namespace=pay: Error from server (Forbidden)",
        "--previous: error: unexpected EOF",
    ] {
        assert!(capture.said().contains(skipped), "{skipped}");
        assert!(content.contains(skipped), "{skipped}");
    }
    assert!(
        !content.contains("cut sho"),
        "half a log would seem to end early"
    );
    // The capturer's lack of rights is no fault of the cluster.
    assert_eq!(
        findings(&capture.report()),
        [
            "crash-loop api-0 app",
            "known-cause api-0 audit-log",
            "service-selects-nothing api api-0"
        ]
    );
}

#[test]
fn writes_no_archive_if_nothing_can_be_read() {
    Capture::run("gone", &["--context=gone"]).assert_refused("cannot reach the cluster");
    Capture::run("no rights", &["--context=dev", "-A"]).assert_refused("Name a namespace");
}

#[test]
fn refuses_wrong_options_before_it_calls_kubectl() {
    for (args, reason) in [
        (&["--also", "secrets"][..], "Secrets are never captured"),
        (&["--also=secret.v1."], "Secrets are never captured"),
        (&["--also", "Secrets"], "one resource, in lower case"),
        (&["--also", "pods,secrets"], "one resource, in lower case"),
        (&["--also", "pods\nsecrets"], "one resource, in lower case"),
        (&["-n"], "needs a namespace's name"),
        (&["-n", "-A"], "needs a namespace's name"),
        (&["--since", "1d"], "needs a duration"),
        (&["--tail=5"], "Unknown option --tail"),
        (&["shop"], "Unknown argument shop"),
    ] {
        let capture = Capture::run("options", args);
        capture.assert_refused(reason);
        assert_eq!(capture.calls(), "");
    }
}
