//! However the work is cut and shared, the sources are the same.

mod lists;

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::analysis::{Analysis, Input, Options};
use crate::model::Settings;
use crate::source::Text;

fn log(pod: usize, lines: usize) -> String {
    let line = |second| {
        format!(
            "E0301 10:02:{second:02}.000000       1 main.go:7] pod {pod} cannot read the ledger\n"
        )
    };
    (0..lines).map(line).collect()
}

/// Short, empty and long members, and two of one name.
fn archive() -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    for (pod, lines) in [3, 0, 50, 1, 2, 40, 5].into_iter().enumerate() {
        let text = log(pod, lines);
        let mut header = tar::Header::new_gnu();
        header.set_size(text.len() as u64);
        let path = format!("api-{}.log", pod % 6);
        tar.append_data(&mut header, path, text.as_bytes()).unwrap();
    }
    let mut gzip = GzEncoder::new(Vec::new(), Compression::fast());
    gzip.write_all(&tar.into_inner().unwrap()).unwrap();
    gzip.finish().unwrap()
}

fn analyse(inputs: Vec<Input>, threads: usize, chunk_size: usize) -> Analysis {
    let options = Options {
        threads,
        chunk_size,
        kept_bytes: u64::MAX,
        ..Options::default()
    };
    Analysis::run(inputs, &Settings::default(), &options).unwrap()
}

#[test]
fn any_number_of_threads_gives_the_same_report_and_texts() {
    let outline = |threads, chunk_size| {
        let inputs = vec![
            Input::bytes("a.tar.gz", archive()),
            Input::stream("b.tar.gz", io::Cursor::new(archive())),
            Input::bytes("long.log", log(8, 60)),
            Input::bytes("short.log", log(9, 1)),
        ];
        let analysis = analyse(inputs, threads, chunk_size);
        let texts = analysis.sources.iter();
        let texts: Vec<_> = texts.map(|it| it.text.read(0..1 << 20).unwrap()).collect();
        (analysis.report.to_json(), texts)
    };
    let expected = outline(1, 1 << 20);
    assert_eq!(expected.1.len(), 16);
    assert_eq!(expected.1[3], log(2, 50).as_bytes());
    // One size is a line's length, so that a text ends where a segment does.
    for chunk_size in [log(0, 1).len(), 500, 8000] {
        for threads in [1, 2, 5] {
            assert_eq!(
                outline(threads, chunk_size),
                expected,
                "{threads} threads, {chunk_size} bytes"
            );
        }
    }
}

/// A file of which one stretch cannot be read.
struct Scratched(Vec<u8>, u64);

impl Text for Scratched {
    fn size(&self) -> u64 {
        self.0.size()
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        if offset == self.1 {
            return Err(io::Error::other("bad sector"));
        }
        self.0.read_at(offset, buffer)
    }
}

#[test]
fn a_long_file_is_read_up_to_its_first_bad_segment() {
    let ten_lines = log(0, 10).len();
    for threads in [1, 3] {
        let file = Scratched(log(0, 50).into(), 2 * ten_lines as u64);
        let analysis = analyse(vec![Input::stored("a.log", file)], threads, ten_lines);
        let source = &analysis.sources[0].scanned.source;
        let problems: Vec<_> = source.problems.iter().map(|it| &*it.message).collect();
        assert_eq!(source.lines, 20);
        assert_eq!(problems, ["a.log could not be read: bad sector."]);
    }
}
