//! Saved cases whose text is attached. The limits are lowered, so that a small input is too large.

use super::*;
use crate::analysis::{Analysis, Input, Options};
use crate::model::Note;
use crate::share::case_file::Frame;

const PLANTED: &str = include_str!("../../../tests/samples/planted.txt");
const LOST_LEASE: &str = "\
I0301 10:00:05.000000       1 leaderelection.go:260] successfully acquired lease shop/orders
I0301 10:09:00.000000       1 leaderelection.go:285] failed to renew lease shop/orders: timed out
";

fn analyse(inputs: Vec<Input>) -> Analysis {
    let options = Options {
        kept_bytes: u64::MAX,
        ..Options::default()
    };
    Analysis::run(inputs, &Settings::default(), &options).unwrap()
}

fn sender() -> Analysis {
    analyse(vec![
        Input::bytes("empty.log", ""),
        Input::bytes("logs/orders.log", LOST_LEASE),
        Input::bytes("planted.txt", PLANTED),
    ])
}

fn save(sender: &Analysis, options: ShareOptions, packed_limit: u64) -> (String, Package) {
    let original = sender.original();
    let mut writer =
        CaseWriter::with_limits(&original, options, report_of, 0, packed_limit).unwrap();
    let mut attachment = String::new();
    let package = loop {
        let step = writer.step(&original).unwrap();
        attachment += &step.markup;
        if let Some(package) = step.package {
            break package;
        }
    };
    let frame = Frame::new("<html><body></body></html>", package.has_attachment());
    let parts = [
        &frame.before_fragment,
        &package.fragment,
        frame.after_fragment,
        &attachment,
        &frame.end,
    ];
    (parts.concat(), package)
}

fn open(file: &str) -> Analysis {
    analyse(vec![Input::bytes("case.html", file)])
}

fn all_text(analysis: &Analysis) -> String {
    let texts = analysis.sources.iter();
    let texts = texts.flat_map(|source| source.text.read(0..u64::MAX).unwrap());
    String::from_utf8(texts.collect()).unwrap()
}

#[test]
fn attached_text_gives_the_same_report() {
    let sender = sender();
    let mut options = ShareOptions::default();
    options.redaction.keep_secrets = true;
    let (file, package) = save(&sender, options, u64::MAX);
    assert!(package.has_attachment() && !package.contents.is_excerpt());
    let reader = open(&file);
    assert_eq!(reader.report, sender.report);
    assert_eq!(all_text(&reader), all_text(&sender));
}

#[test]
fn attached_text_is_redacted() {
    let mut options = ShareOptions::default();
    options.redaction.aliases = true;
    let (file, package) = save(&sender(), options, u64::MAX);
    let text = all_text(&open(&file));
    for hidden in ["PLANTED", "shop", "rack7", "10.20.30.40"] {
        assert!(!text.contains(hidden), "{hidden} in {text}");
    }
    assert!(text.contains("failed to renew lease"));
    assert!(package.contents.secrets > 0 && package.contents.aliases);
}

#[test]
fn past_the_limit_the_notes_the_view_and_an_excerpt_are_saved() {
    let noise = "I0301 10:00:06.000000       1 sync.go:12] Synced\n".repeat(200);
    let (acquired, lost) = LOST_LEASE.split_once('\n').unwrap();
    let log = format!("{acquired}\n{noise}{lost}");
    let sender = analyse(vec![Input::bytes("orders.log", log)]);
    let mut options = ShareOptions::default();
    options.view.title = "Orders outage".to_owned();
    options.view.notes.push(Note {
        on: None,
        text: "Rolled back at ten".to_owned(),
    });
    let (file, package) = save(&sender, options.clone(), 10);
    assert!(!package.has_attachment() && package.contents.is_excerpt());
    assert!(package.warnings.concat().contains("packs to more than"));
    let reader = open(&file);
    assert_eq!(
        reader.report.0.findings[0].title,
        sender.report.0.findings[0].title
    );
    assert_eq!(reader.received.unwrap().view, options.view);
}

#[test]
fn a_file_that_is_cut_in_its_attachment_says_so() {
    let (file, _) = save(&sender(), ShareOptions::default(), u64::MAX);
    let attachment = file.find("case-text").unwrap();
    for end in [attachment - 20, attachment + 100, file.len() - 100] {
        let inputs = vec![Input::bytes("case.html", &file[..end])];
        let told = match Analysis::run(inputs, &Settings::default(), &Options::default()) {
            Ok(analysis) => analysis.to_text(false),
            Err(unreadable) => unreadable.to_string(),
        };
        assert!(told.contains("cut short"), "{told}");
    }
}
