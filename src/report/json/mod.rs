//! The report as JSON. Scripts rely on these names: add freely, and never rename or drop one.

mod knowledge;
pub(super) mod rows;

use serde::Serialize;

use self::knowledge::{KnowledgeRow, MutedRow};
use self::rows::{
    AssumptionRow, ChangeRow, ConditionRow, FindingRow, LeaderRow, LeftoverRow, PodRow, ProbeRow,
    RunRow, SourceRow, StoryRow, table,
};
use super::{Tables, in_utc};

const VERSION: u32 = 1;

#[derive(Serialize)]
struct Document<'a> {
    version: u32,
    verdict: String,
    excerpt: Option<String>,
    sources: Vec<SourceRow<'a>>,
    knowledge: Vec<KnowledgeRow<'a>>,
    assumptions: Vec<AssumptionRow<'a>>,
    findings: Vec<FindingRow<'a>>,
    stories: Vec<StoryRow<'a>>,
    muted: Vec<MutedRow<'a>>,
    leaders: Vec<LeaderRow<'a>>,
    pods: Vec<PodRow<'a>>,
    runs: Vec<RunRow<'a>>,
    probes: Vec<ProbeRow<'a>>,
    conditions: Vec<ConditionRow<'a>>,
    changes: Vec<ChangeRow<'a>>,
    other_warnings: Vec<LeftoverRow<'a>>,
    common_errors: Vec<LeftoverRow<'a>>,
}

pub(super) fn write(tables: &Tables) -> String {
    let document = Document {
        version: VERSION,
        verdict: tables.verdict(&in_utc),
        excerpt: tables.excerpt.as_ref().map(ToString::to_string),
        sources: tables.sources.iter().map(SourceRow::new).collect(),
        knowledge: tables.knowledge.iter().map(KnowledgeRow::new).collect(),
        assumptions: table(&tables.assumptions, tables, AssumptionRow::new),
        findings: table(&tables.findings, tables, FindingRow::new),
        stories: table(&tables.stories, tables, StoryRow::new),
        muted: table(&tables.muted, tables, MutedRow::new),
        leaders: table(&tables.leaders, tables, LeaderRow::new),
        pods: table(&tables.pods, tables, PodRow::new),
        runs: table(&tables.runs, tables, RunRow::new),
        probes: table(&tables.probes, tables, ProbeRow::new),
        conditions: table(&tables.conditions, tables, ConditionRow::new),
        changes: table(&tables.changes, tables, ChangeRow::new),
        other_warnings: table(&tables.other_warnings, tables, LeftoverRow::new),
        common_errors: table(&tables.common_errors, tables, LeftoverRow::new),
    };
    let json = serde_json::to_string_pretty(&document)
        .expect("rows hold only text, numbers and lists, which always serialise");
    escape_terminal_controls(&json)
}

/// JSON escapes only the controls below U+0020. A terminal also acts on DEL and on the C1
/// controls: U+009B starts an escape sequence, as `ESC [` does.
fn escape_terminal_controls(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    let mut copied = 0;
    for (start, control) in json.match_indices(|c| ('\u{7f}'..='\u{9f}').contains(&c)) {
        escaped.push_str(&json[copied..start]);
        for unit in control.encode_utf16() {
            escaped.push_str(&format!("\\u{unit:04x}"));
        }
        copied = start + control.len();
    }
    escaped.push_str(&json[copied..]);
    escaped
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_that_json_allows_are_escaped_and_other_text_is_not() {
        assert_eq!(
            escape_terminal_controls("\"a\u{7f}\u{9b}31m café\u{a0}\""),
            "\"a\\u007f\\u009b31m café\u{a0}\""
        );
    }
}
