//! One struct for each table of the JSON report. Its fields are the names that scripts see.
//!
//! Rows are made from tables that have been redacted. A new text must be named in `report/texts.rs`.

use serde::Serialize;

use super::knowledge::FileFields;
use crate::k8s::{Kind, PodStatus, Reason};
use crate::model::{
    Assumption, Basis, Change, Citation, Condition, Evidence, Finding, Leader, Leftover, Moment,
    Name, ObjectRef, Pod, Probe, QuotedLine, Run, SECOND, Source, Span, Step, Story, spell_instant,
};
use crate::report::Tables;

/// One row for each of `items`.
pub(in crate::report) fn table<'a, Item, Row>(
    items: &'a [Item],
    tables: &'a Tables,
    row: fn(&'a Item, &'a Tables) -> Row,
) -> Vec<Row> {
    items.iter().map(|item| row(item, tables)).collect()
}

#[derive(Serialize)]
pub(super) struct SourceRow<'a> {
    name: &'a str,
    lines: u32,
    formats: &'a [String],
    unread_lines: u32,
    problems: Vec<ProblemRow<'a>>,
}

#[derive(Serialize)]
struct ProblemRow<'a> {
    line: Option<u32>,
    message: &'a str,
}

impl<'a> SourceRow<'a> {
    pub fn new(source: &'a Source) -> Self {
        let problems = source.problems.iter().map(|problem| ProblemRow {
            line: problem.line,
            message: &problem.message,
        });
        Self {
            name: &source.label.name,
            lines: source.lines,
            formats: &source.formats,
            unread_lines: source.unread_lines,
            problems: problems.collect(),
        }
    }
}

#[derive(Serialize)]
pub(super) struct AssumptionRow<'a> {
    kind: &'static str,
    value: &'a str,
    why: &'a str,
    #[serde(flatten)]
    evidence: EvidenceFields<'a>,
}

impl<'a> AssumptionRow<'a> {
    pub fn new(assumption: &'a Assumption, tables: &'a Tables) -> Self {
        Self {
            kind: assumption.kind.as_str(),
            value: &assumption.value,
            why: &assumption.why,
            evidence: EvidenceFields::new(&assumption.evidence, tables),
        }
    }
}

#[derive(Serialize)]
pub(in crate::report) struct FindingRow<'a> {
    rule: &'a str,
    severity: &'static str,
    confidence: &'static str,
    state: &'static str,
    title: &'a str,
    subjects: &'a [Name],
    objects: Vec<ObjectFields<'a>>,
    cause: Option<&'a str>,
    cause_means: Option<&'a str>,
    cause_file: Option<FileFields<'a>>,
    steps: Vec<StepRow<'a>>,
    facts: Vec<FactRow<'a>>,
    last_lines: Vec<LineRow<'a>>,
    next_step: &'a str,
    command: Option<&'a str>,
    confirm_command: Option<&'a str>,
    #[serde(flatten)]
    times: TimeFields,
    #[serde(flatten)]
    evidence: EvidenceFields<'a>,
}

#[derive(Serialize)]
struct FactRow<'a> {
    label: &'a str,
    value: &'a str,
}

impl<'a> FindingRow<'a> {
    pub fn new(finding: &'a Finding, tables: &'a Tables) -> Self {
        let facts = finding
            .facts
            .iter()
            .map(|(label, value)| FactRow { label, value });
        Self {
            rule: &finding.rule,
            severity: finding.severity.as_str(),
            confidence: finding.confidence.as_str(),
            state: finding.state.as_str(),
            title: &finding.title,
            subjects: &finding.subjects,
            objects: finding.objects.iter().map(ObjectFields::new).collect(),
            cause: finding.cause.as_ref().map(|cause| &*cause.id),
            cause_means: finding.cause.as_ref().map(|cause| &*cause.means),
            cause_file: tables.file_of_cause(finding).map(FileFields::new),
            steps: table(&finding.steps, tables, StepRow::new),
            facts: facts.collect(),
            last_lines: table(&finding.last_lines, tables, LineRow::new),
            next_step: &finding.next_step,
            command: finding.command.as_deref(),
            confirm_command: finding.confirm_command.as_deref(),
            times: TimeFields::new(finding.span, tables),
            evidence: EvidenceFields::new(&finding.evidence, tables),
        }
    }
}

#[derive(Serialize)]
struct ObjectFields<'a> {
    group: Option<&'a str>,
    kind: Option<&'a str>,
    namespace: Option<&'a str>,
    name: Option<&'a str>,
}

impl<'a> ObjectFields<'a> {
    fn new(object: &'a ObjectRef) -> Self {
        Self {
            group: object.kind.as_ref().and_then(Kind::group),
            kind: object.kind.as_ref().map(Kind::name),
            namespace: object.namespace.as_deref(),
            name: object.name.as_deref(),
        }
    }
}

#[derive(Serialize)]
struct LineRow<'a> {
    text: String,
    source: Option<&'a str>,
    line: u32,
}

impl<'a> LineRow<'a> {
    fn new(line: &QuotedLine, tables: &'a Tables) -> Self {
        let source = tables.sources.get(line.citation.source.0 as usize);
        Self {
            text: line.text.replace('\n', " "),
            source: source.map(|source| &*source.label.name),
            line: line.citation.place.line,
        }
    }
}

#[derive(Serialize)]
struct StepRow<'a> {
    text: &'a str,
    #[serde(flatten)]
    evidence: EvidenceFields<'a>,
}

impl<'a> StepRow<'a> {
    fn new(step: &'a Step, tables: &'a Tables) -> Self {
        Self {
            text: &step.text,
            evidence: EvidenceFields::new(&step.evidence, tables),
        }
    }
}

#[derive(Serialize)]
pub(super) struct StoryRow<'a> {
    title: &'a str,
    severity: &'static str,
    state: &'static str,
    findings: &'a [usize],
    affected: Option<&'a str>,
    #[serde(flatten)]
    times: TimeFields,
    #[serde(flatten)]
    evidence: EvidenceFields<'a>,
}

impl<'a> StoryRow<'a> {
    pub fn new(story: &'a Story, tables: &'a Tables) -> Self {
        let evidence: Evidence = story
            .findings
            .iter()
            .filter_map(|&position| tables.findings.get(position))
            .map(|finding| &finding.evidence)
            .collect();
        Self {
            title: &story.title,
            severity: story.severity.as_str(),
            state: story.state.as_str(),
            findings: &story.findings,
            affected: story.affected.as_deref(),
            times: TimeFields::new(story.span, tables),
            evidence: EvidenceFields::new(&evidence, tables),
        }
    }
}

#[derive(Serialize)]
pub(in crate::report) struct LeaderRow<'a> {
    lock: Option<&'a str>,
    identity: &'a str,
    pod: Option<&'a str>,
    role: &'static str,
    ended_by: Option<&'static str>,
    #[serde(flatten)]
    times: TimeFields,
    #[serde(flatten)]
    evidence: EvidenceFields<'a>,
}

impl<'a> LeaderRow<'a> {
    pub fn new(leader: &'a Leader, tables: &'a Tables) -> Self {
        Self {
            lock: leader.lock.as_deref(),
            identity: &leader.identity,
            pod: leader.pod.as_deref(),
            role: leader.role.as_str(),
            ended_by: leader.ended_by.map(|ended_by| ended_by.as_str()),
            times: TimeFields::new(leader.span, tables),
            evidence: EvidenceFields::new(&leader.evidence, tables),
        }
    }
}

#[derive(Serialize)]
pub(in crate::report) struct PodRow<'a> {
    namespace: Option<&'a str>,
    name: &'a str,
    node: Option<&'a str>,
    status: Option<String>,
    restarts: Option<u32>,
    #[serde(flatten)]
    evidence: EvidenceFields<'a>,
}

impl<'a> PodRow<'a> {
    pub fn new(pod: &'a Pod, tables: &'a Tables) -> Self {
        Self {
            namespace: pod.namespace.as_deref(),
            name: &pod.name,
            node: pod.node.as_deref(),
            status: pod.status.as_ref().map(PodStatus::to_string),
            restarts: pod.restarts,
            evidence: EvidenceFields::new(&pod.evidence, tables),
        }
    }
}

#[derive(Serialize)]
pub(in crate::report) struct RunRow<'a> {
    namespace: Option<&'a str>,
    pod: Option<&'a str>,
    container: Option<&'a str>,
    owner: &'a str,
    exit_code: Option<i32>,
    reason: Option<&'a str>,
    inferred: bool,
    back_off_s: Option<i64>,
    #[serde(flatten)]
    times: TimeFields,
    #[serde(flatten)]
    evidence: EvidenceFields<'a>,
}

impl<'a> RunRow<'a> {
    pub fn new(run: &'a Run, tables: &'a Tables) -> Self {
        let back_off = run.back_off.and_then(|wait| wait.length());
        Self {
            namespace: run.namespace.as_deref(),
            pod: run.pod.as_deref(),
            container: run.container.as_deref(),
            owner: &run.owner,
            exit_code: run.exit_code,
            reason: run.reason.as_ref().map(Reason::as_str),
            inferred: run.inferred,
            back_off_s: back_off.map(|micros| micros / SECOND),
            times: TimeFields::new(run.span, tables),
            evidence: EvidenceFields::new(&run.evidence, tables),
        }
    }
}

#[derive(Serialize)]
pub(in crate::report) struct ProbeRow<'a> {
    namespace: Option<&'a str>,
    pod: Option<&'a str>,
    container: Option<&'a str>,
    probe: &'static str,
    failures: u64,
    #[serde(flatten)]
    evidence: EvidenceFields<'a>,
}

impl<'a> ProbeRow<'a> {
    pub fn new(probe: &'a Probe, tables: &'a Tables) -> Self {
        Self {
            namespace: probe.namespace.as_deref(),
            pod: probe.pod.as_deref(),
            container: probe.container.as_deref(),
            probe: probe.kind.as_str(),
            failures: probe.failures,
            evidence: EvidenceFields::new(&probe.evidence, tables),
        }
    }
}

#[derive(Serialize)]
pub(in crate::report) struct ConditionRow<'a> {
    #[serde(flatten)]
    object: ObjectFields<'a>,
    #[serde(rename = "type")]
    type_name: &'a str,
    status: &'static str,
    health: &'static str,
    reason: Option<&'a str>,
    message: Option<&'a str>,
    #[serde(flatten)]
    times: TimeFields,
    #[serde(flatten)]
    evidence: EvidenceFields<'a>,
}

impl<'a> ConditionRow<'a> {
    pub fn new(condition: &'a Condition, tables: &'a Tables) -> Self {
        Self {
            object: ObjectFields::new(&condition.object),
            type_name: &condition.type_name,
            status: condition.status.as_str(),
            health: condition.health.as_str(),
            reason: condition.reason.as_ref().map(Reason::as_str),
            message: condition.message.as_deref(),
            times: TimeFields::new(condition.span, tables),
            evidence: EvidenceFields::new(&condition.evidence, tables),
        }
    }
}

#[derive(Serialize)]
pub(in crate::report) struct ChangeRow<'a> {
    #[serde(flatten)]
    object: ObjectFields<'a>,
    path: &'a str,
    before: Option<&'a str>,
    after: Option<&'a str>,
    user: Option<&'a str>,
    #[serde(flatten)]
    times: TimeFields,
    #[serde(flatten)]
    evidence: EvidenceFields<'a>,
}

impl<'a> ChangeRow<'a> {
    pub fn new(change: &'a Change, tables: &'a Tables) -> Self {
        Self {
            object: ObjectFields::new(&change.object),
            path: &change.path,
            before: change.before.as_deref(),
            after: change.after.as_deref(),
            user: change.user.as_deref(),
            times: TimeFields::new(change.span, tables),
            evidence: EvidenceFields::new(&change.evidence, tables),
        }
    }
}

#[derive(Serialize)]
pub(super) struct LeftoverRow<'a> {
    reason: Option<&'a str>,
    message: &'a str,
    cause: Option<&'a str>,
    harmless: bool,
    subjects: &'a [Name],
    count: u64,
    #[serde(flatten)]
    evidence: EvidenceFields<'a>,
}

impl<'a> LeftoverRow<'a> {
    pub fn new(leftover: &'a Leftover, tables: &'a Tables) -> Self {
        Self {
            reason: leftover.reason.as_deref(),
            message: &leftover.message,
            cause: leftover.cause.as_ref().map(|cause| &*cause.id),
            harmless: leftover.is_harmless(),
            subjects: &leftover.subjects,
            count: leftover.count,
            evidence: EvidenceFields::new(&leftover.evidence, tables),
        }
    }
}

/// The fields of a row that has a span. An end that is known only as an age, such as `5m`, has no
/// clock time: it is `"start": null, "start_ago_s": 300`.
#[derive(Serialize)]
struct TimeFields {
    start: Option<String>,
    end: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    start_ago_s: Option<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    end_ago_s: Option<i64>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    approximate: bool,
}

impl TimeFields {
    fn new(span: Span, tables: &Tables) -> Self {
        let clock_time = |moment: Moment| match moment.basis {
            Basis::Age => None,
            _ => Some(spell_instant(moment.micros)),
        };
        let seconds_ago = |moment: Moment| match moment.basis {
            Basis::Age => Some((tables.age_origin - moment.micros) / SECOND),
            _ => None,
        };
        let is_approximate = |moment: Moment| moment.basis == Basis::Approximate;
        Self {
            start: span.start.and_then(clock_time),
            end: span.end.and_then(clock_time),
            start_ago_s: span.start.and_then(seconds_ago),
            end_ago_s: span.end.and_then(seconds_ago),
            approximate: span.start.is_some_and(is_approximate)
                || span.end.is_some_and(is_approximate),
        }
    }
}

/// The fields of a row that cites lines. The count includes citations that a long list dropped.
#[derive(Serialize)]
struct EvidenceFields<'a> {
    evidence: Vec<CitationRow<'a>>,
    evidence_count: u64,
}

impl<'a> EvidenceFields<'a> {
    fn new(evidence: &Evidence, tables: &'a Tables) -> Self {
        let citations = evidence.citations().iter();
        Self {
            evidence: citations
                .map(|&citation| CitationRow::new(citation, tables))
                .collect(),
            evidence_count: evidence.count(),
        }
    }
}

#[derive(Serialize)]
struct CitationRow<'a> {
    source: Option<&'a str>,
    line: u32,
    /// Absent where the whole line is cited.
    #[serde(flatten)]
    part: Option<LinePart>,
}

#[derive(Serialize)]
struct LinePart {
    column: u32,
    length: u32,
}

impl<'a> CitationRow<'a> {
    fn new(Citation { source, place }: Citation, tables: &'a Tables) -> Self {
        let source = tables.sources.get(source.0 as usize);
        let part = match place.column {
            0 => None,
            column => Some(LinePart {
                column,
                length: place.length.max(1),
            }),
        };
        Self {
            source: source.map(|source| source.label.name.as_str()),
            line: place.line,
            part,
        }
    }
}
