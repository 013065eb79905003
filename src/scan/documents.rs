//! The readers that span lines. At most one is open at a time.

use serde::{Deserialize, Serialize};

use super::csv_rows::OpenCsv;
use crate::model::{Place, Problem, ProblemKind, limits};
use crate::read::describe::{self, DescribeReader};
use crate::read::json::{self, JsonReader};
use crate::read::table::{self, Table, TableKind, TableRow};
use crate::read::tree::{Flaw, ObjectSink};
use crate::read::yaml::{self, YamlReader};
use crate::signal::{Observer, TableState};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Syntax {
    Json,
    Yaml,
    Describe,
    Csv,
}

impl Syntax {
    /// As the report lists it among a source's formats.
    pub fn name(self) -> &'static str {
        match self {
            Self::Json => "json",
            Self::Yaml => "yaml",
            Self::Describe => "describe",
            Self::Csv => "csv",
        }
    }
}

pub(super) enum Document {
    Json(JsonReader),
    Yaml(YamlReader),
    Describe(DescribeReader),
    Csv(Box<OpenCsv>),
}

impl Document {
    /// The reader for a document that starts on this line.
    pub fn open(text: &str, line: u32) -> Option<Self> {
        if json::opens(text) {
            Some(Self::Json(JsonReader::new(line)))
        } else if yaml::opens(text) {
            Some(Self::Yaml(YamlReader::new(line)))
        } else if describe::opens(text) {
            Some(Self::Describe(DescribeReader::new(line)))
        } else {
            None
        }
    }

    pub fn syntax(&self) -> Syntax {
        match self {
            Self::Json(_) => Syntax::Json,
            Self::Yaml(_) => Syntax::Yaml,
            Self::Describe(_) => Syntax::Describe,
            Self::Csv(_) => Syntax::Csv,
        }
    }

    /// Whether a line is inside a value, even if it looks like a prompt or a log line.
    pub fn is_inside_value(&self, text: &str) -> bool {
        match self {
            Self::Yaml(reader) => reader.is_inside_value(text),
            Self::Describe(reader) => reader.is_in_text() && text.starts_with(' '),
            Self::Csv(csv) => csv.reader.is_in_cell(text),
            Self::Json(reader) => {
                reader.is_open() && text.trim_start().starts_with('"')
                    || reader.takes_in_flow_style(text)
            }
        }
    }

    /// Reads a non-blank line, or refuses it.
    pub fn feed(&mut self, text: &str, place: Place, sink: &mut impl ObjectSink) -> bool {
        match self {
            Self::Json(reader) => {
                let fits = if reader.is_open() {
                    json::continues(text.as_bytes())
                } else {
                    json::opens(text)
                };
                (fits || reader.takes_in_flow_style(text))
                    && reader.feed(text, place.line, false, sink) == text.len()
            }
            Self::Yaml(reader) => reader.feed(text, place, sink),
            Self::Describe(reader) => reader.feed(text, place),
            // Its rows are taken before a line is tried as anything else.
            Self::Csv(csv) => csv.reader.is_header(text),
        }
    }

    pub fn has_flaws(&self) -> bool {
        match self {
            Self::Json(reader) => !reader.flaws.is_empty(),
            Self::Yaml(reader) => !reader.flaws.is_empty(),
            Self::Describe(_) | Self::Csv(_) => false,
        }
    }

    /// Hands over what is left, and says what was left out and where.
    pub fn finish(self, line: u32, sink: &mut impl ObjectSink) -> Vec<Problem> {
        let flaws = match self {
            Self::Json(mut reader) => {
                reader.finish(line, sink);
                reader.flaws
            }
            Self::Yaml(mut reader) => {
                reader.finish(sink);
                reader.flaws
            }
            Self::Describe(mut reader) => {
                reader.finish(sink);
                Vec::new()
            }
            Self::Csv(csv) => return csv.finish(sink),
        };
        flaws
            .into_iter()
            .map(|(flaw, line)| problem(flaw, line))
            .collect()
    }
}

fn problem(flaw: Flaw, line: u32) -> Problem {
    let kind = match flaw {
        Flaw::CutOff | Flaw::Broken => ProblemKind::Damaged,
        Flaw::TooDeep | Flaw::TooLarge => ProblemKind::Limit,
    };
    let message = match flaw {
        Flaw::CutOff => {
            format!("A JSON document is cut off at line {line}. What came before the cut was read.")
        }
        Flaw::Broken => format!("A JSON string on line {line} has no closing quote."),
        Flaw::TooDeep => format!(
            "A document nests deeper than the limit of {} levels at line {line}. The deeper part was left out.",
            limits::DOCUMENT_DEPTH
        ),
        Flaw::TooLarge => format!(
            "An object has more than the limit of {} values at line {line}. The rest of it was left out.",
            limits::OBJECT_VALUES
        ),
    };
    Problem {
        kind,
        line: Some(line),
        message,
    }
}

pub(super) struct OpenTable {
    table: Table,
    state: TableState,
    /// The last row, whose message the next line may continue.
    held: Option<TableRow>,
    /// How many observations its source had before it.
    pub first_observation: usize,
}

impl OpenTable {
    pub fn new(table: Table, held: Option<TableRow>) -> Self {
        Self {
            table,
            state: TableState::default(),
            held,
            first_observation: 0,
        }
    }

    pub fn format(&self) -> &'static str {
        match self.table.kind {
            TableKind::Events => "events-table",
            TableKind::Pods => "pods-table",
            TableKind::Nodes => "nodes-table",
            TableKind::Leases => "leases-table",
            TableKind::Other => "table",
        }
    }

    pub fn feed(&mut self, text: &str, place: Place, observer: &mut Observer) -> bool {
        let Some(row) = self.table.row(text, place) else {
            return table::is_rule(text);
        };
        self.release(observer);
        let row = self.table.settle_kind(text, place).unwrap_or(row);
        self.held = Some(row);
        true
    }

    /// Takes a line as the rest of the last event's message, which `describe` and `events` let run on.
    pub fn continue_message(&mut self, text: &str) -> bool {
        match &mut self.held {
            Some(row) if self.table.kind == TableKind::Events => {
                row.continue_message(text);
                true
            }
            _ => false,
        }
    }

    /// Observes the last row, now that nothing continues it.
    pub fn release(&mut self, observer: &mut Observer) {
        if let Some(row) = self.held.take() {
            observer.row(&self.table, &row, &mut self.state);
        }
    }

    pub fn finish(mut self, observer: &mut Observer) {
        self.release(observer);
        observer.end_table(&self.state);
    }
}
