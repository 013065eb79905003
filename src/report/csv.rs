//! The report's tables as CSV, with the JSON report's names and values.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::json::rows::{
    ChangeRow, ConditionRow, FindingRow, LeaderRow, PodRow, ProbeRow, RunRow, table,
};
use super::text::harmless;
use super::{Report, Tables};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum CsvTable {
    Findings,
    Leaders,
    Pods,
    Runs,
    Probes,
    Conditions,
    Changes,
}

impl CsvTable {
    pub const ALL: [Self; 7] = [
        Self::Findings,
        Self::Leaders,
        Self::Pods,
        Self::Runs,
        Self::Probes,
        Self::Conditions,
        Self::Changes,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Findings => "findings",
            Self::Leaders => "leaders",
            Self::Pods => "pods",
            Self::Runs => "runs",
            Self::Probes => "probes",
            Self::Conditions => "conditions",
            Self::Changes => "changes",
        }
    }

    pub fn is_empty(self, tables: &Tables) -> bool {
        match self {
            Self::Findings => tables.findings.is_empty(),
            Self::Leaders => tables.leaders.is_empty(),
            Self::Pods => tables.pods.is_empty(),
            Self::Runs => tables.runs.is_empty(),
            Self::Probes => tables.probes.is_empty(),
            Self::Conditions => tables.conditions.is_empty(),
            Self::Changes => tables.changes.is_empty(),
        }
    }

    /// The header row. Each column is the field of that name in the JSON report.
    fn header(self) -> &'static str {
        match self {
            Self::Findings => {
                "severity,confidence,rule,title,subjects,next_step,command,evidence,\
                 cause,cause_means,cause_file,objects,last_lines,state,start,end"
            }
            Self::Leaders => {
                "lock,identity,role,ended_by,\
                 start,end,start_ago_s,end_ago_s,approximate,evidence"
            }
            Self::Pods => "namespace,name,node,status,restarts,evidence",
            Self::Runs => {
                "namespace,pod,container,exit_code,reason,\
                 start,end,start_ago_s,end_ago_s,approximate,evidence"
            }
            Self::Probes => "namespace,pod,container,probe,failures,evidence",
            Self::Changes => {
                "kind,namespace,name,path,before,after,user,\
                 start,end,start_ago_s,end_ago_s,approximate,evidence"
            }
            Self::Conditions => {
                "kind,namespace,name,type,status,reason,message,\
                 start,end,start_ago_s,end_ago_s,approximate,evidence"
            }
        }
    }

    /// UTF-8 with a byte order mark, without which Excel takes it for a legacy code page.
    pub fn write(self, report: &Report) -> csv::Result<Vec<u8>> {
        let tables = &report.0;
        let header = self.header();
        match self {
            Self::Findings => write_rows(
                header,
                tables,
                table(&tables.findings, tables, FindingRow::new),
            ),
            Self::Leaders => write_rows(
                header,
                tables,
                table(&tables.leaders, tables, LeaderRow::new),
            ),
            Self::Pods => write_rows(header, tables, table(&tables.pods, tables, PodRow::new)),
            Self::Runs => write_rows(header, tables, table(&tables.runs, tables, RunRow::new)),
            Self::Probes => {
                write_rows(header, tables, table(&tables.probes, tables, ProbeRow::new))
            }
            Self::Changes => write_rows(
                header,
                tables,
                table(&tables.changes, tables, ChangeRow::new),
            ),
            Self::Conditions => write_rows(
                header,
                tables,
                table(&tables.conditions, tables, ConditionRow::new),
            ),
        }
    }
}

/// CSV has no place for a remark, so what is said of an excerpt is a last column.
fn write_rows(header: &str, tables: &Tables, rows: Vec<impl Serialize>) -> csv::Result<Vec<u8>> {
    let excerpt = tables.excerpt.map(|excerpt| excerpt.to_string());
    let mut columns: Vec<_> = header.split(',').collect();
    if excerpt.is_some() {
        columns.push("excerpt");
    }
    let mut out = csv::WriterBuilder::new()
        .terminator(csv::Terminator::CRLF)
        .quote_style(csv::QuoteStyle::NonNumeric)
        .from_writer("\u{feff}".as_bytes().to_vec());
    out.write_record(&columns)?;
    for row in rows {
        let mut fields = serde_json::to_value(row).map_err(std::io::Error::from)?;
        fields["excerpt"] = excerpt.clone().into();
        out.write_record(
            columns
                .iter()
                .map(|&column| cell(&flattened(column, &fields[column]))),
        )?;
    }
    Ok(out.into_inner().map_err(csv::IntoInnerError::into_error)?)
}

/// A list that the page shows, written as the report's tables are.
pub(crate) fn list_as_csv(
    header: &str,
    rows: Vec<Vec<String>>,
    tables: &Tables,
) -> csv::Result<Vec<u8>> {
    let named = |row: Vec<String>| BTreeMap::from_iter(header.split(',').zip(row));
    write_rows(header, tables, rows.into_iter().map(named).collect())
}

/// The text for a column whose value has fields of its own. Any other value stays as it is.
fn flattened(column: &str, value: &Value) -> Value {
    let joined = |separator: &str, spell_item: fn(&Value) -> String| {
        let items = value.as_array().into_iter().flatten();
        items
            .map(spell_item)
            .collect::<Vec<_>>()
            .join(separator)
            .into()
    };
    match column {
        "objects" => joined(" ", |object| {
            let parts = ["kind", "namespace", "name"].map(|part| object[part].as_str());
            parts.into_iter().flatten().collect::<Vec<_>>().join("/")
        }),
        "last_lines" => joined(" ⏎ ", |line| spell(&line["text"])),
        "cause_file" if value["from_sender"] == true => {
            format!("the sender's {}", spell(&value["name"])).into()
        }
        "cause_file" => value["name"].clone(),
        _ => value.clone(),
    }
}

fn cell(value: &Value) -> String {
    let text = harmless(&spell(value));
    // A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first.
    if !value.is_number() && text.trim_start().starts_with(['=', '+', '-', '@']) {
        format!("'{text}")
    } else {
        text
    }
}

/// A list is joined with spaces, and a citation is `source:line`.
fn spell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(items) => items.iter().map(spell).collect::<Vec<_>>().join(" "),
        Value::Object(_) => format!("{}:{}", spell(&value["source"]), value["line"]),
        other => other.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_formula_stays_text_and_a_negative_number_a_number() {
        let cells = [
            json!("=cmd()"),
            json!("\t@SUM(A1)"),
            json!(["-x", "y"]),
            json!(-1),
        ]
        .map(|value| cell(&value));
        assert_eq!(cells, ["'=cmd()", "' @SUM(A1)", "'-x y", "-1"]);
    }
}
