//! Concludes in the coordinating worker, and brings the tables to the page in parts too small to stall it.

use std::mem::take;
use std::ops::Range;
use std::rc::Rc;

use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;
use wasm_bindgen::UnwrapThrowExt;

use super::addition::Addition;
use super::case::{Case, SourceKey};
use super::job::Request;
use super::session::{Refusal, SESSION, Session, Shared};
use super::wire::encode;
use crate::analysis::{conclude, shared};
use crate::knowledge::Knowledge;
use crate::model::{KnowledgeSource, Micros, Settings};
use crate::report::Tables;
use crate::source::Text;
use crate::web::chart::{Axis, Chart, Gaps, Grouping, Lane, axis_of, lanes_of};

const ROWS_PER_PART: usize = 2000;
/// A lane takes as long to decode as a row, and so do this many of the facts on it.
const FACTS_PER_ROW: usize = 10;
/// The chart's lanes travel as one more table.
const LANES: &str = "lanes";

/// A report, as the page has it.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Outcome {
    pub tables: Rc<Tables>,
    /// One for each of the report's sources, as are `sizes`.
    pub keys: Vec<SourceKey>,
    /// Unpacked, in bytes.
    pub sizes: Vec<u64>,
    /// One for each of the report's knowledge files.
    pub knowledge_keys: Vec<SourceKey>,
    pub refusal: Option<Refusal>,
    pub addition: Option<Addition>,
    pub settings: Settings,
    pub shared: Option<Shared>,
    /// Differs from that of every earlier outcome.
    pub revision: u32,
    /// The chart in its default grouping, and its folded axis. Making them would stall the page's thread.
    #[serde(skip)]
    pub chart: Option<Rc<Chart>>,
    pub axis: Option<Rc<Axis>>,
}

impl PartialEq for Outcome {
    fn eq(&self, other: &Self) -> bool {
        self.revision == other.revision
    }
}

/// In the page: an outcome whose long tables are still arriving.
pub(super) struct PartialOutcome {
    outcome: Outcome,
    lanes: Vec<Lane>,
}

impl PartialOutcome {
    pub fn new(outcome: Outcome) -> Self {
        let lanes = Vec::new();
        Self { outcome, lanes }
    }

    /// Takes the reply to `part`. Parts must come in order.
    pub fn add(&mut self, part: &TablePart, rows: &[u8]) {
        let tables = Rc::make_mut(&mut self.outcome.tables);
        add_rows(tables, &mut self.lanes, &part.table, rows).expect_throw("rows did not decode");
    }

    pub fn finish(mut self) -> Outcome {
        let chart = Chart::with_lanes(self.lanes, Rc::clone(&self.outcome.tables));
        self.outcome.chart = Some(Rc::new(chart));
        self.outcome
    }
}

/// Makes a new report of the session's sources.
#[derive(Serialize, Deserialize)]
pub(super) struct Conclude {
    pub revision: u32,
}

#[derive(Serialize, Deserialize)]
pub(super) enum Conclusion {
    NoReport {
        /// `None` if nothing is wrong, and there just is no source.
        reason: Option<String>,
        waiting: Vec<WaitingFile>,
    },
    /// The long tables are empty, and the parts are what to ask for to fill them.
    Ready(Box<Outcome>, Vec<TablePart>),
}

/// One of the user's own knowledge files, while there is no report for it to apply to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct WaitingFile {
    pub source: KnowledgeSource,
    pub text: String,
}

fn no_report(reason: Option<String>, knowledge: &Knowledge) -> Conclusion {
    let own = knowledge
        .files()
        .iter()
        .filter(|file| !file.is_from_sender());
    let waiting = own.map(|file| WaitingFile {
        source: file.source(),
        text: file.text().to_owned(),
    });
    Conclusion::NoReport {
        reason,
        waiting: waiting.collect(),
    }
}

impl Request for Conclude {
    type Response = Conclusion;

    async fn run(self, earlier: Rc<Case>) -> Conclusion {
        // Wasm memory never shrinks, so the old report goes before the new one is made.
        drop(earlier);
        SESSION.with_borrow_mut(|session| {
            session.case = Rc::default();
            conclude_session(session, self.revision)
        })
    }
}

fn conclude_session(session: &mut Session, revision: u32) -> Conclusion {
    let knowledge = session.knowledge_files.knowledge();
    let refusal = session.refusal.as_ref().map(|it| it.message.clone());
    if session.sources.is_empty() {
        return no_report(refusal, &knowledge);
    }
    let mut sources = session.sources.clone();
    sources.sort_by(|a, b| a.name().cmp(b.name()));
    let scanned: Vec<_> = sources.iter().map(|source| &*source.scanned).collect();
    let settings = Settings {
        now: shared::present(&scanned, js_sys::Date::now() as Micros * 1000),
        ..session.settings.clone()
    };
    let mut report = match conclude(&scanned, &settings, &knowledge) {
        Ok(report) => report,
        Err(unreadable) => {
            let reason = refusal.unwrap_or_else(|| unreadable.to_string());
            return no_report(Some(reason), &knowledge);
        }
    };

    let lanes = lanes_of(&report.0, Grouping::default());
    let (short_tables, mut parts) = split_off_long_tables(&mut report.0);
    parts.extend(parts_of_lanes(&lanes));
    let keys: Vec<_> = sources.iter().map(|source| source.key).collect();
    let addition = session.addition.clone();
    let outcome = Outcome {
        tables: Rc::new(short_tables),
        addition: addition.map(|it| it.with_problems(&report.0.sources, &keys)),
        keys,
        sizes: sources.iter().map(|source| source.text.size()).collect(),
        knowledge_keys: session.knowledge_files.keys(),
        refusal: session.refusal.clone(),
        settings: settings.clone(),
        shared: session.shared.clone(),
        revision,
        chart: None,
        axis: axis_of(&lanes, &[], Gaps::Folded).map(Rc::new),
    };
    session.case = Rc::new(Case {
        revision,
        report,
        lanes,
        settings,
        knowledge,
        sources,
    });
    Conclusion::Ready(Box::new(outcome), parts)
}

/// Asks for some rows of a long table.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct TablePart {
    table: String,
    range: Range<usize>,
}

impl Request for TablePart {
    type Response = ByteBuf;

    async fn run(self, case: Rc<Case>) -> ByteBuf {
        encode_rows(&case.report.0, &case.lanes, self)
            .expect_throw("rows did not encode")
            .into()
    }
}

fn parts_of(table: &str, rows: usize) -> impl Iterator<Item = TablePart> {
    (0..rows)
        .step_by(ROWS_PER_PART)
        .map(move |start| TablePart {
            table: table.to_owned(),
            range: start..rows.min(start + ROWS_PER_PART),
        })
}

fn parts_of_lanes(lanes: &[Lane]) -> Vec<TablePart> {
    let mut parts = Vec::new();
    let mut start = 0;
    let mut rows = 0;
    for (lane, end) in lanes.iter().zip(1..) {
        rows += 1 + lane.facts().count() / FACTS_PER_ROW;
        if rows >= ROWS_PER_PART || end == lanes.len() {
            parts.push(TablePart {
                table: LANES.to_owned(),
                range: start..end,
            });
            start = end;
            rows = 0;
        }
    }
    parts
}

macro_rules! long_tables {
    ($($table:ident),*) => {
        /// A copy of `tables` without the long ones, and the parts that make those up. `tables` is left as it was.
        fn split_off_long_tables(tables: &mut Tables) -> (Tables, Vec<TablePart>) {
            $(let $table = take(&mut tables.$table);)*
            let short = tables.clone();
            let mut parts = Vec::new();
            $(
                parts.extend(parts_of(stringify!($table), $table.len()));
                tables.$table = $table;
            )*
            (short, parts)
        }

        fn encode_rows(tables: &Tables, lanes: &[Lane], TablePart { table, range }: TablePart) -> Option<Vec<u8>> {
            match table.as_str() {
                $(stringify!($table) => Some(encode(tables.$table.get(range).unwrap_or_default(), Vec::new())),)*
                LANES => Some(encode(lanes.get(range).unwrap_or_default(), Vec::new())),
                _ => None,
            }
        }

        fn add_rows(tables: &mut Tables, lanes: &mut Vec<Lane>, table: &str, rows: &[u8]) -> postcard::Result<()> {
            match table {
                $(stringify!($table) => tables.$table.append(&mut postcard::from_bytes(rows)?),)*
                LANES => lanes.append(&mut postcard::from_bytes(rows)?),
                _ => return Err(postcard::Error::SerdeDeCustom),
            }
            Ok(())
        }
    };
}

long_tables!(
    sources,
    clocks,
    authors,
    leaders,
    lock_troubles,
    pods,
    runs,
    probes,
    conditions,
    changes,
    marks,
    objects,
    findings,
    stories,
    muted
);
