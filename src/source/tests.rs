//! Inputs as people save and pack them, and as they break.

use std::io::{Cursor, Write};

use flate2::Compression;
use flate2::write::GzEncoder;
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use zip::write::SimpleFileOptions;

use super::*;
use crate::model::ProblemKind;

const LOG: &str =
    "I0301 10:00:00.000000 1 main.go:1] första raden\nE0301 10:00:01.000000 1 main.go:2] second\n";

#[derive(Debug, PartialEq)]
struct Found {
    name: String,
    text: Vec<u8>,
    problem: Option<(ProblemKind, String)>,
}

impl Found {
    fn whole(name: &str, text: &str) -> Self {
        Self {
            name: name.to_owned(),
            text: text.into(),
            problem: None,
        }
    }

    #[track_caller]
    fn assert_problem(&self, kind: ProblemKind, words: &str) {
        let (found, message) = self.problem.as_ref().expect("a problem");
        assert!(
            *found == kind && message.starts_with(&self.name) && message.contains(words),
            "{found:?}: {message}"
        );
    }
}

fn walk(origin: Origin<'_>) -> Vec<Found> {
    let mut found = Vec::new();
    unpack("in", origin, &|_| {}, &mut |member| {
        let mut text = Vec::new();
        let problem = member
            .text
            .read_to_end(&mut text)
            .err()
            .map(|error| problem(member.name, &error));
        found.push(Found {
            name: member.name.to_owned(),
            text,
            problem: problem.map(|it| (it.kind, it.message)),
        });
    });
    found
}

/// Opens the bytes as a file and as a pipe, which must agree.
fn open(bytes: &[u8]) -> Vec<Found> {
    let stored = walk(Origin::Stored(&bytes.to_vec()));
    assert!(
        stored == walk(Origin::Stream(&mut &bytes[..])),
        "a file and a pipe differ"
    );
    stored
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn zstd(bytes: &[u8]) -> Vec<u8> {
    compress_to_vec(bytes, CompressionLevel::Fastest)
}

fn tar(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = tar::Builder::new(Vec::new());
    for (path, bytes) in members {
        let mut header = tar::Header::new_gnu();
        header.set_size(bytes.len() as u64);
        archive.append_data(&mut header, path, *bytes).unwrap();
    }
    let mut link = tar::Header::new_gnu();
    link.set_entry_type(tar::EntryType::Symlink);
    link.set_size(0);
    archive
        .append_link(&mut link, "link.log", members[0].0)
        .unwrap();
    archive.into_inner().unwrap()
}

fn zip(members: &[(&str, &[u8])]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (path, bytes) in members {
        archive
            .start_file(*path, SimpleFileOptions::default())
            .unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive
        .add_symlink("link.log", members[0].0, SimpleFileOptions::default())
        .unwrap();
    archive
        .add_directory("empty", SimpleFileOptions::default())
        .unwrap();
    archive.finish().unwrap().into_inner()
}

fn long_log() -> String {
    (0..20_000u32)
        .map(|line| format!("line {line} holds {:x}\n", line.wrapping_mul(0x9e37_79b9)))
        .collect()
}

#[test]
fn every_encoding_gives_the_same_text() {
    let utf16 = |text: &str, pair: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(pair).collect::<Vec<_>>()
    };
    let (marked, returns) = (format!("\u{feff}{LOG}"), LOG.replace('\n', "\r"));
    let saved = [
        utf16(&marked, u16::to_le_bytes),
        utf16(&marked, u16::to_be_bytes),
        utf16(LOG, u16::to_le_bytes),
        utf16(LOG, u16::to_be_bytes),
        utf16(&returns, u16::to_le_bytes),
        format!("{returns}\n").into_bytes(),
        gzip(&utf16(&marked, u16::to_le_bytes)),
    ];
    saved
        .iter()
        .for_each(|bytes| assert_eq!(open(bytes), [Found::whole("in", LOG)]));
}

#[test]
fn text_with_colours_a_run_of_zeros_or_another_code_page_is_left_alone() {
    let crashed = format!("{LOG}{}{LOG}", "\0".repeat(3000));
    for text in [
        b"\x1b[31mred\x1b[0m\r\n",
        &b"f\xf6rsta raden\n"[..],
        crashed.as_bytes(),
        b"",
    ] {
        assert_eq!(
            open(text),
            [Found {
                name: "in".into(),
                text: text.to_vec(),
                problem: None
            }]
        );
    }
}

#[test]
fn says_what_an_unsupported_file_is() {
    let noise: Vec<u8> = (1..2000u32)
        .map(|n| (n.wrapping_mul(0x9e37_79b9) >> 24) as u8)
        .collect();
    for (bytes, words) in [
        (&noise[..], "binary"),
        (&[0; 9000], "binary"),
        (b"\x89PNG\r\n", "PNG"),
        (b"\xfd7zXZ\0", "xz"),
    ] {
        open(bytes)[0].assert_problem(ProblemKind::Unsupported, words);
    }
}

#[test]
fn joined_gzip_members_and_zstd_frames_are_one_text() {
    let skippable = b"\x50\x2a\x4d\x18\x02\0\0\0hi".to_vec();
    for joined in [
        gzip(LOG.as_bytes()).repeat(2),
        [skippable, zstd(LOG.as_bytes())].concat().repeat(2),
    ] {
        assert_eq!(open(&joined), [Found::whole("in", &LOG.repeat(2))]);
    }
}

#[test]
fn archives_nest_and_their_links_are_not_read() {
    let inner = zip(&[
        ("logs\\app.log", LOG.as_bytes()),
        ("old.log.zst", &zstd(b"old\n")),
    ]);
    let outer = gzip(&tar(&[("./ns/pods.txt", b"NAME\n"), ("node.zip", &inner)]));
    let expected = [
        ("in/ns/pods.txt", "NAME\n"),
        ("in/node.zip/logs/app.log", LOG),
        ("in/node.zip/old.log.zst", "old\n"),
    ];
    assert_eq!(
        open(&outer),
        expected.map(|(name, text)| Found::whole(name, text))
    );
}

#[test]
fn an_archive_says_that_it_has_no_files_or_lacks_the_target_of_a_link() {
    let only_entry = |kind, target| {
        let mut header = tar::Header::new_gnu();
        header.set_entry_type(kind);
        header.set_size(0);
        let mut archive = tar::Builder::new(Vec::new());
        archive
            .append_link(&mut header, "logs/api", target)
            .unwrap();
        archive.into_inner().unwrap()
    };
    let options = SimpleFileOptions::default();
    let new_zip = || zip::ZipWriter::new(Cursor::new(Vec::new()));
    let mut linked = new_zip();
    linked
        .add_symlink("logs/api", "../gone.log", options)
        .unwrap();
    for (archive, words) in [
        (only_entry(tar::EntryType::Directory, "x"), "with no files"),
        (new_zip().finish().unwrap().into_inner(), "with no files"),
        (
            only_entry(tar::EntryType::Symlink, "../gone.log"),
            "logs/api, whose target ../gone.log",
        ),
        (
            linked.finish().unwrap().into_inner(),
            "logs/api, whose target ../gone.log",
        ),
    ] {
        open(&archive)[0].assert_problem(ProblemKind::Damaged, words);
    }
}

#[test]
fn a_cut_file_keeps_its_beginning() {
    let log = long_log();
    let member = [("a.log", log.as_bytes())];
    for packed in [
        gzip(log.as_bytes()),
        zstd(log.as_bytes()),
        tar(&member),
        gzip(&tar(&member)),
        zip(&member),
    ] {
        let found = &open(&packed[..packed.len() * 3 / 4])[0];
        found.assert_problem(ProblemKind::Damaged, "cut off");
        assert!(found.text.len() > log.len() / 3 && log.as_bytes().starts_with(&found.text));
    }
}

#[test]
fn a_broken_member_costs_only_itself() {
    let log = long_log();
    let members = [
        ("a.log", LOG.as_bytes()),
        ("b.log", log.as_bytes()),
        ("c.log", LOG.as_bytes()),
    ];
    for (mut archive, offset, broken) in [
        (tar(&members), 1030, "in"),
        (zip(&members), 5000, "in/b.log"),
    ] {
        archive[offset] ^= 0xff;
        let found = open(&archive);
        assert!(
            found.contains(&Found::whole("in/a.log", LOG))
                && found.contains(&Found::whole("in/c.log", LOG))
        );
        found
            .iter()
            .find(|found| found.name == broken)
            .unwrap()
            .assert_problem(ProblemKind::Damaged, "corrupt");
    }
}

#[test]
fn no_cut_or_changed_byte_panics_or_hangs() {
    let inner = zip(&[
        ("a.log.gz", &gzip(LOG.as_bytes())),
        ("b.zst", &zstd(LOG.as_bytes())),
    ]);
    let archive = tar(&[("inner.zip", &inner)]);
    for offset in 0..archive.len() - 1024 {
        let mut changed = archive.clone();
        changed[offset] ^= 0x81;
        assert!(!open(&changed).is_empty() && !open(&archive[..offset]).is_empty());
    }
}

#[test]
fn refuses_deep_nesting() {
    let nested = |layers| (0..layers).fold(LOG.as_bytes().to_vec(), |bytes, _| gzip(&bytes));
    assert_eq!(open(&nested(limits::MAX_LAYERS)), [Found::whole("in", LOG)]);
    open(&nested(limits::MAX_LAYERS + 1))[0].assert_problem(ProblemKind::Limit, "8 layers");
}

#[test]
fn stops_a_bomb_early_and_keeps_what_came_before() {
    for (repeated, limit, most) in [
        (b"aa", "500 times", 100 << 20),
        (b"a\n", "10 lines", 8 << 20),
    ] {
        let bomb = gzip(&gzip(&repeated.repeat(1 << 19)).repeat(1000));
        let found = walk(Origin::Stored(&tar(&[
            ("first.log", LOG.as_bytes()),
            ("bomb.gz", &bomb),
        ])));
        assert_eq!(found[0], Found::whole("in/first.log", LOG));
        found[1].assert_problem(ProblemKind::Limit, limit);
        assert!(found[1].text.len() < most);
    }
}

#[test]
fn stops_at_too_many_members() {
    let link = &tar(&[("a", b"")])[512..1024];
    let found = walk(Origin::Stored(
        &[
            &tar(&[("a.log", LOG.as_bytes())])[..1024],
            &link.repeat(200_000),
        ]
        .concat(),
    ));
    assert_eq!(found[0], Found::whole("in/a.log", LOG));
    found[1].assert_problem(ProblemKind::Limit, "200000 members");
}

impl Store for Vec<u8> {
    fn append(&mut self, bytes: &[u8]) -> std::ops::Range<u64> {
        self.extend(bytes);
        (self.len() - bytes.len()) as u64..self.size()
    }
}

#[test]
fn a_packed_text_reads_back_at_any_offset() {
    let (log, mut frames, mut store) = (long_log().into_bytes(), Frames::default(), vec![7; 10]);
    log.chunks(300_000)
        .for_each(|chunk| frames.push(chunk, &mut store));
    let packed = Packed {
        frames,
        store: store.into(),
    };
    for range in [
        0..log.size(),
        5..9,
        262_100..300_100,
        log.size() - 1..u64::MAX,
        70..70,
    ] {
        assert_eq!(
            packed.read(range.clone()).unwrap(),
            Text::read(&log, range).unwrap()
        );
    }
}
