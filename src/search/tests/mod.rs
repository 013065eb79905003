//! Searches from text to rows, with blocks of any size and no worker.

mod merging;
mod pane;
mod patterns;
mod queries;
mod rows;

use std::cell::Cell;
use std::rc::Rc;

use super::*;
use crate::model::{Block, Label, Source, SourceId, Stamp};
use crate::read::line::with_head;
use crate::report::Tables;

struct Logs {
    texts: Vec<String>,
    tables: Tables,
    corpus: Rc<Corpus>,
    bytes_read: Cell<u64>,
}

impl Logs {
    /// The sources are named `a`, `b` and so on.
    fn new(texts: &[&str], lines_in_a_block: usize) -> Self {
        Self::adjusted(texts, lines_in_a_block, |_| ())
    }

    fn adjusted(texts: &[&str], lines_in_a_block: usize, adjust: impl FnOnce(&mut Tables)) -> Self {
        let source = |(text, name): (&&str, char)| Source {
            label: Label::named(name),
            lines: text.lines().count() as u32,
            ..Source::default()
        };
        let mut tables = Tables {
            sources: texts.iter().zip('a'..).map(source).collect(),
            clocks: vec![Default::default(); texts.len()],
            authors: vec![Vec::new(); texts.len()],
            ..Tables::default()
        };
        adjust(&mut tables);
        let indexes: Vec<_> = texts
            .iter()
            .map(|text| index(text, lines_in_a_block))
            .collect();
        let corpus = Rc::new(Corpus::new(&tables, indexes.iter().map(Vec::as_slice)));
        Self {
            texts: texts.iter().map(|&text| text.to_owned()).collect(),
            tables,
            corpus,
            bytes_read: Cell::new(0),
        }
    }

    fn run(&self, jobs: Vec<Job>) -> Vec<Answer> {
        let mut answers = Vec::new();
        for job in jobs {
            let solve = job.solver();
            for (at, (source, bytes)) in job.reads().enumerate() {
                self.bytes_read
                    .set(self.bytes_read.get() + bytes.end - bytes.start);
                let text = self.texts[source.0 as usize].as_bytes();
                answers.extend(solve(at, &text[bytes.start as usize..bytes.end as usize]));
            }
        }
        answers
    }

    fn round(&self, pager: &mut Pager, ask: &PageRequest) -> Reply {
        let answers = self.run(pager.plan(ask));
        pager.learn(answers);
        pager.reply(ask)
    }

    fn walk(
        &self,
        filter: &Filter,
        purpose: Purpose,
        direction: Direction,
        rows: usize,
    ) -> Vec<LogRow> {
        let mut pager = Pager::new(self.corpus.clone(), filter.clone(), purpose);
        let mut all: Vec<LogRow> = Vec::new();
        loop {
            let from = match direction {
                Direction::Forward => all.last().map_or(Cursor::START, |row| row.cursor.next()),
                Direction::Backward => all.last().map_or(Cursor::END, |row| row.cursor),
            };
            let reply = self.round(
                &mut pager,
                &PageRequest {
                    start: Start::Cursor(from),
                    direction,
                    rows,
                },
            );
            all.extend(reply.rows);
            if reply.is_last {
                return all;
            }
        }
    }

    fn rows(&self, filter: &Filter) -> Vec<LogRow> {
        self.walk(filter, Purpose::Display, Direction::Forward, 50)
    }

    /// Answers the pane until it asks for nothing more.
    fn serve(&self, pane: &mut Pane) {
        let mut pager = Pager::new(self.corpus.clone(), pane.filter.clone(), Purpose::Display);
        pager.reveal(&pane.reveals);
        while let Some(ask) = pane.next_ask() {
            pane.take(pane.generation, &ask, self.round(&mut pager, &ask));
        }
    }
}

fn index(text: &str, lines_in_a_block: usize) -> Vec<Block> {
    let lines: Vec<_> = text.split_inclusive('\n').collect();
    let (mut offset, mut first_line) = (0, 1);
    let block = |lines: &[&str]| {
        let bytes = offset..offset + lines.concat().len() as u64;
        let mut block = Block {
            bytes,
            first_line,
            lines: lines.len() as u32,
            ..Block::default()
        };
        for line in lines {
            let (stamp, level) = with_head(line.trim_end().as_bytes(), |it| (it.stamp, it.level))
                .unwrap_or_default();
            block.extremes.extend(stamp);
            block.levels[level as usize] += 1;
        }
        block.extremes.sort_by_key(|stamp| {
            if let Stamp::Exact(at) | Stamp::Yearless(at) = stamp {
                *at
            } else {
                0
            }
        });
        block.extremes = block
            .extremes
            .first()
            .into_iter()
            .chain(block.extremes.last())
            .copied()
            .collect();
        (offset, first_line) = (block.bytes.end, first_line + block.lines);
        block
    };
    lines.chunks(lines_in_a_block).map(block).collect()
}

fn merged(query: &str) -> Filter {
    Filter {
        query: query.to_owned(),
        ..Filter::default()
    }
}

fn own_order(query: &str) -> Filter {
    Filter {
        scope: Scope::Source(SourceId(0)),
        ..merged(query)
    }
}

/// A log line at this second of 1 March 2024.
fn at(second: u32, message: &str) -> String {
    let (hour, minute, second) = (second / 3600, second / 60 % 60, second % 60);
    format!("time=2024-03-01T{hour:02}:{minute:02}:{second:02}Z level=info msg=\"{message}\"\n")
}

fn micros(second: u32) -> i64 {
    (1_709_251_200 + i64::from(second)) * 1_000_000
}

/// `a1` is line 1 of source `a`. A fold reads `a1-3`, a repeat `a1x3`, and a row that is no hit `(a1)`.
fn places<'a>(rows: impl IntoIterator<Item = &'a LogRow>) -> String {
    let place = |row: &LogRow| {
        let start = format!(
            "{}{}",
            char::from(b'a' + row.cursor.source.0 as u8),
            row.cursor.line
        );
        match row {
            LogRow {
                role: Role::Context | Role::Trace,
                ..
            } => format!("({start})"),
            LogRow { repeats: 2.., .. } => format!("{start}x{}", row.repeats),
            LogRow {
                trace_lines: 1.., ..
            } => format!("{start}-{}", row.lines.end - 1),
            _ => start,
        }
    };
    rows.into_iter().map(place).collect::<Vec<_>>().join(" ")
}
