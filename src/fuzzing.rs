//! The bodies of the targets in `fuzz/`, which reach the crate's private parts through here. Each panics on a fault.

use std::rc::Rc;
use std::sync::LazyLock;

use crate::analysis::{Analysis, Input, Options, ScanOptions, shared};
use crate::model::{Place, Settings};
use crate::read::describe::DescribeReader;
use crate::read::event::EventRecord;
use crate::read::table::Table;
use crate::read::tree::Node;
use crate::read::yaml::YamlReader;
use crate::read::{line, repair as repairs, split, unwrap};
use crate::redact::{self, Redaction};
use crate::search::{
    Corpus, Cursor, Direction, Filter, PageRequest, Pager, Presented, Purpose, Query, Start,
    field_term,
};
use crate::share::link::wrap;

const SAMPLE: &str = include_str!("../tests/samples/planted.txt");

fn analyse(bytes: &[u8], options: &Options) -> Option<Analysis> {
    const NOW: i64 = 1_800_000_000_000_000;
    Analysis::run(
        vec![Input::bytes("input", bytes)],
        &Settings {
            now: NOW,
            ..Settings::default()
        },
        options,
    )
    .ok()
}

/// Any bytes give a report or a reason. The report does not depend on chunk size, and its evidence exists.
pub fn analysis(bytes: &[u8]) {
    let whole = analyse(
        bytes,
        &Options {
            kept_bytes: 1 << 20,
            ..Options::default()
        },
    );
    let in_pieces = analyse(
        bytes,
        &Options {
            chunk_size: 61 + bytes.len() / 3,
            ..Options::default()
        },
    );
    assert_eq!(
        whole.as_ref().map(Analysis::report),
        in_pieces.as_ref().map(Analysis::report)
    );
    if let Some(analysis) = &whole {
        write_out(analysis);
    }
}

fn write_out(analysis: &Analysis) {
    let tables = &analysis.report.0;
    for finding in &tables.findings {
        assert!(!finding.evidence.citations().is_empty());
        for citation in finding.evidence.citations() {
            assert!(
                (1..=tables.sources[citation.source.0 as usize].lines)
                    .contains(&citation.place.line)
            );
        }
    }
    assert!(serde_json::from_str::<serde_json::Value>(&analysis.report.to_json()).is_ok());
    for text in [
        analysis.to_text(false),
        analysis.to_markdown(&Redaction::default()),
    ] {
        assert!(!text.contains(|c: char| c.is_control() && c != '\n'));
    }
}

/// The bytes are tried as a link or a saved case, and then as a payload behind a sound checksum.
pub fn link(bytes: &[u8]) {
    let open = |bytes: Vec<u8>| shared::open("input", Ok(bytes));
    open(bytes.to_vec()).scan(&ScanOptions::default());
    let Some(opened) =
        wrap(3, bytes).and_then(|link| analyse(link.as_bytes(), &Options::default()))
    else {
        return;
    };
    write_out(&opened);
    let redaction = Redaction {
        aliases: bytes.len() % 2 == 1,
        ..Redaction::default()
    };
    if let Ok(again) = opened.to_link("", &redaction, &[]) {
        assert!(open(again.url.into_bytes()).received().is_some());
    }
}

/// Repair and redaction work line by line.
pub fn repair(bytes: &[u8]) {
    let text = crate::source::decode(bytes);
    assert_eq!(
        redact::secrets(&text).matches('\n').count(),
        text.matches('\n').count()
    );
    let cleaned: Vec<_> = bytes
        .split(|&byte| byte == b'\n')
        .map(repairs::clean)
        .collect();
    assert!(cleaned.iter().all(|line| !line.contains('\n')));
    let numbered = (1..)
        .zip(&cleaned)
        .map(|(number, text)| unwrap::SampledLine {
            number,
            text,
            has_header: line::head(text.as_bytes()).is_some(),
        });
    let numbered = Vec::from_iter(numbered);
    assert!(
        unwrap::Layout::of(&numbered)
            .wrap_width
            .is_none_or(|width| width <= bytes.len())
    );
    for (line, next) in cleaned.iter().zip(&cleaned[1..]) {
        unwrap::continues_between_words(line, line, next);
        let records = split::records(line, line::head(line.as_bytes()).as_ref());
        assert!(records.into_iter().all(|record| line.get(record).is_some()));
    }
}

fn lines(text: &str) -> impl Iterator<Item = (&str, Place)> {
    text.lines().zip((1..).map(Place::line))
}

/// Every node of an object must come from a line that there is.
fn check_places(node: Node, text: &str) {
    assert!(node.place().line as usize <= text.len() + 1);
    node.children().for_each(|child| check_places(child, text));
}

/// Feeds the YAML reader, and a new one from each line that it refuses.
pub fn yaml(bytes: &[u8]) {
    let text = crate::source::decode(bytes);
    let (mut reader, mut sink) = (YamlReader::new(1), |object: Node, _: Option<&str>| {
        check_places(object, &text)
    });
    for (line, place) in lines(&text) {
        if !reader.feed(line, place, &mut sink) {
            std::mem::replace(&mut reader, YamlReader::new(place.line)).finish(&mut sink);
        }
    }
    reader.finish(&mut sink);
}

/// Feeds the `describe` reader, and a new one from each line that it refuses.
pub fn describe(bytes: &[u8]) {
    let text = crate::source::decode(bytes);
    let (mut reader, mut sink) = (DescribeReader::new(1), |object: Node, _: Option<&str>| {
        check_places(object, &text)
    });
    for (line, place) in lines(&text) {
        if !reader.feed(line, place) {
            std::mem::replace(&mut reader, DescribeReader::new(place.line)).finish(&mut sink);
        }
    }
    reader.finish(&mut sink);
}

/// Tries each line as a header, as a row under the last header, and as a row with none.
pub fn table(bytes: &[u8]) {
    let mut table = None;
    for (line, place) in lines(&crate::source::decode(bytes)) {
        table = Table::from_header(line, None).or(table);
        let rows = [
            table.as_ref().and_then(|table| table.row(line, place)),
            Table::from_row(line, place).map(|(_, row)| row),
        ];
        for row in rows.iter().flatten() {
            assert!(row.cells().all(|(_, cell)| !cell.contains('\n')));
            EventRecord::from_row(row).tidied();
        }
    }
}

/// A query is refused at a place inside it, or runs. Any text can be made a term.
pub fn query(bytes: &[u8]) {
    static SEARCHED: LazyLock<Analysis> = LazyLock::new(|| {
        analyse(SAMPLE.as_bytes(), &Options::default()).expect("the sample is understood")
    });
    let text = String::from_utf8_lossy(bytes);
    let term = field_term("key", &text);
    assert!(
        text.trim().is_empty() || Query::parse(&term).is_ok(),
        "{term}"
    );
    let query = match Query::parse(&text) {
        Ok(query) => query,
        Err(error) => return assert!(text.get(error.at).is_some()),
    };
    assert!(
        query
            .hits_in(&text)
            .into_iter()
            .all(|hit| text.get(hit).is_some())
    );

    let corpus = Corpus::new(
        &SEARCHED.report.0,
        SEARCHED
            .sources
            .iter()
            .map(|source| &source.scanned.index[..]),
    );
    let mut pager = Pager::new(
        Rc::new(corpus),
        Filter {
            query: text.to_string(),
            ..Filter::default()
        },
        Purpose::Display,
    );
    let ask = PageRequest {
        start: Start::Cursor(Cursor::START),
        direction: Direction::Forward,
        rows: 5,
    };
    for job in pager.plan(&ask) {
        let solve = job.solver();
        let texts = job
            .reads()
            .map(|(_, bytes)| &SAMPLE.as_bytes()[bytes.start as usize..bytes.end as usize]);
        pager.learn(
            texts
                .enumerate()
                .flat_map(|(position, text)| solve(position, text))
                .collect(),
        );
    }
    pager
        .reply(&ask)
        .rows
        .iter()
        .for_each(|row| drop(Presented::new(row, &query, &[Place::line(1)], &[])));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_target_holds_on_the_start_of_a_sample_cut_anywhere() {
        let payload = serde_json::json!({"clock": {"now": 0}, "sources": [{"name": "a", "lines": 99, "parts": [[3, SAMPLE]]}]});
        link(payload.to_string().as_bytes());
        for end in (0..SAMPLE.len()).step_by(97) {
            [analysis, link, repair, yaml, describe, table, query]
                .iter()
                .for_each(|target| target(&SAMPLE.as_bytes()[..end]));
        }
    }
}
