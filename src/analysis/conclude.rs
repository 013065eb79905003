//! From scanned sources to the report.

use std::fmt;

use super::remarks;
use crate::cluster;
use crate::diagnosis::{self, Diagnosis};
use crate::knowledge::{Knowledge, KnowledgeFile};
use crate::model::{Omissions, ProblemKind, Settings};
use crate::report::{Report, Tables};
use crate::scan::Scanned;
use crate::timeline::{self, Timelines};

/// Why there is no report. Its text names the cause and says what to give instead.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unreadable {
    /// The input has no text.
    Empty,
    /// No source could be opened as text. Holds the name and cause of the first.
    NotText(String),
    /// There is text, but no reader understood any of it.
    Unrecognised,
    /// A link or a saved case does not open. Holds the cause.
    Link(String),
    /// A knowledge file has a fault, or has no input to apply to. Holds the cause, with the file's name and line.
    Knowledge(String),
}

impl fmt::Display for Unreadable {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => write!(out, "The input is empty.")?,
            Self::Link(cause) | Self::Knowledge(cause) => return write!(out, "{cause}"),
            Self::NotText(cause) => write!(out, "{cause}")?,
            Self::Unrecognised => write!(
                out,
                "Nothing in the input was recognised as logs or kubectl output."
            )?,
        }
        write!(
            out,
            " Paste or give the output of kubectl logs, get events, get pods, describe or get -o yaml."
        )
    }
}

impl std::error::Error for Unreadable {}

/// Builds the timelines and runs the rules. The order of `sources` does not matter.
pub(crate) fn conclude(
    sources: &[&Scanned],
    settings: &Settings,
    knowledge: &Knowledge,
) -> Result<Report, Unreadable> {
    let mut sources = sources.to_vec();
    sources.sort_by(|a, b| a.source.label.name.cmp(&b.source.label.name));
    let mut timelines = Timelines::of(&sources, settings, knowledge);
    diagnosis::drop_withheld_changes(&mut timelines);
    let omissions = Omissions::of(timelines.sent.iter().flatten().copied());
    let Diagnosis {
        findings,
        stories,
        muted,
        other_warnings,
    } = diagnosis::diagnose(&timelines, &settings.scope);
    let has_no_format = |scanned: &&Scanned| scanned.source.formats.is_empty();
    // An excerpt may hold no more than the lines that its notes are on.
    let has_no_result = findings.is_empty() && muted.is_empty() && !omissions.is_excerpt();
    if sources.iter().all(has_no_format) && has_no_result {
        return Err(
            match (why_unreadable(&sources), knowledge.files().first()) {
                (Unreadable::Empty, Some(file)) => Unreadable::Knowledge(format!(
                    "{} is a knowledge file, and needs input to apply to. Give logs or kubectl's output with it.",
                    file.name()
                )),
                (unreadable, _) => unreadable,
            },
        );
    }
    let marks = timeline::marks(&timelines);
    let objects = timeline::inventory(&timelines);
    let leaders = timelines
        .locks
        .iter()
        .flat_map(|lock| lock.rows(&timelines.pods))
        .collect();
    let Timelines {
        clocks,
        cluster,
        pods,
        locks,
        conditions,
        changes,
        ..
    } = timelines;
    let mut pods = pods.into_vec();
    pods.sort_by_cached_key(|pod| {
        (
            pod.row.namespace.clone(),
            pod.row.name.clone(),
            !pod.is_replaced,
        )
    });
    // A pod that was made again shares its lanes with the one before it, and comes after that one.
    let mut conditions: Vec<_> = conditions.into_iter().collect();
    conditions.sort_by_key(|(id, _)| !cluster[*id].is_replaced);
    let all_series = conditions.into_iter().flat_map(|(_, series)| series);
    let mut conditions: Vec<_> = all_series.flat_map(|series| series.stretches).collect();
    conditions.sort_by(|a, b| (&a.object, &a.type_name).cmp(&(&b.object, &b.type_name)));
    let mut changes: Vec<_> = changes.into_values().flatten().collect();
    changes.sort_by_cached_key(|it| (it.span.end.is_none(), it.span.end, it.object.clone()));
    let mut tables = Tables {
        changes,
        sources: sources
            .iter()
            .map(|scanned| scanned.source.clone())
            .collect(),
        clocks: clocks.by_source,
        authors: sources
            .iter()
            .map(|scanned| cluster::authors(scanned))
            .collect(),
        age_origin: clocks.age_origin,
        present: clocks.present,
        excerpt: omissions.is_excerpt().then_some(omissions),
        knowledge: knowledge
            .files()
            .iter()
            .map(KnowledgeFile::source)
            .collect(),
        assumptions: clocks.assumptions,
        leaders,
        lock_troubles: locks.into_iter().flat_map(|lock| lock.troubles).collect(),
        conditions,
        marks,
        objects,
        findings,
        stories,
        muted,
        other_warnings,
        common_errors: diagnosis::common_errors(&remarks::without_copies(&sources), knowledge),
        ..Tables::default()
    };
    diagnosis::drop_muted_leftovers(&mut tables.other_warnings, &tables.muted);
    diagnosis::drop_muted_leftovers(&mut tables.common_errors, &tables.muted);
    for pod in pods {
        tables.runs.extend(pod.runs.into_iter().map(|run| run.row));
        tables.probes.extend(pod.probes);
        if pod.is_listed {
            tables.pods.push(pod.row);
        }
    }
    remarks::note_fruitless_inputs(&sources, &mut tables);
    tables.narrow(&settings.scope);
    Ok(Report(tables))
}

fn why_unreadable(sources: &[&Scanned]) -> Unreadable {
    let has_text = sources
        .iter()
        .any(|scanned| scanned.source.unread_lines > 0 || !scanned.landmarks.is_empty());
    let mut problems = sources.iter().flat_map(|scanned| &scanned.source.problems);
    if let Some(problem) = problems.clone().find(|it| it.kind == ProblemKind::Link) {
        return Unreadable::Link(problem.message.clone());
    }
    match problems.next() {
        Some(problem) if !has_text || problem.kind == ProblemKind::Limit => {
            Unreadable::NotText(problem.message.clone())
        }
        _ if has_text => Unreadable::Unrecognised,
        _ => Unreadable::Empty,
    }
}
