//! The report as a postmortem in Markdown: findings with their lines, what happened when, and the notes.

mod chronology;
mod escape;

use super::words::repeats_last_lines;
use super::{Tables, credit_for_advice, facts_of, in_utc};
use crate::k8s::Kind;
use crate::model::{
    Basis, Change, Citation, Evidence, Finding, Leftover, Moment, Place, QuotedLine, Severity,
    SourceId, Story, Target, View, counted, spell_duration, spell_instant,
};
use crate::redact::{Passage, Redactor};

const STORIES_IN_FULL: usize = 30;
const LISTED: usize = 20;
const HAPPENINGS: usize = 200;
const CHANGES: usize = 50;
const QUOTED_LINES: usize = 4;
const QUOTED_CHARS: usize = 600;

/// Gives a line of the input, where it can be had.
pub(crate) type Quote<'a> = &'a mut dyn FnMut(Citation) -> Option<Passage>;

pub(crate) fn markdown(
    tables: &Tables,
    view: &View,
    redactor: &mut Redactor,
    quote: Quote,
) -> String {
    let mut page = Page {
        tables,
        redactor,
        quote,
        out: String::new(),
    };
    page.head(view);
    page.notes(view);
    page.stories();
    page.muted();
    page.changes();
    page.chronology();
    page.leftovers("Other warning events", &tables.other_warnings);
    page.leftovers("Commonest errors", &tables.common_errors);
    page.input();
    page.out
}

impl Tables {
    /// A line of the source with this name.
    pub fn citation(&self, source: &str, line: u32) -> Option<Citation> {
        let position = self
            .sources
            .binary_search_by(|other| other.label.name.as_str().cmp(source))
            .ok()?;
        Some(Citation {
            source: SourceId(position as u32),
            place: Place::line(line),
        })
    }
}

fn credited_title(story: &Story, tables: &Tables) -> String {
    story.title.clone() + &tables.cause_credit(tables.headline_of(story))
}

struct Page<'a, 'q> {
    tables: &'a Tables,
    redactor: &'a mut Redactor,
    quote: Quote<'q>,
    out: String,
}

impl Page<'_, '_> {
    fn head(&mut self, view: &View) {
        let worst = self
            .tables
            .stories
            .first()
            .map(|story| credited_title(story, self.tables));
        let title = self.text(
            Some(view.title.trim())
                .filter(|title| !title.is_empty())
                .or(worst.as_deref())
                .unwrap_or("Postmortem"),
        );
        self.block(0, [format!("# {title}")]);
        if let Some(excerpt) = self.tables.excerpt {
            self.block(0, [excerpt.to_string()]);
        }
    }

    fn stories(&mut self) {
        self.block(0, ["## Findings"]);
        if self.tables.stories.is_empty() {
            self.block(0, [self.tables.why_no_findings()]);
        } else {
            let verdict = self.text(&self.tables.verdict(&in_utc));
            self.block(0, [verdict]);
        }
        let (told, rest) = self
            .tables
            .stories
            .split_at(self.tables.stories.len().min(STORIES_IN_FULL));
        told.iter().for_each(|story| self.story(story));
        let tables = self.tables;
        self.list(
            "### Also found",
            rest.iter().map(|story| {
                format!(
                    "{}, {}: {}",
                    story.severity.as_str(),
                    tables.when(story.state, &story.span, &in_utc),
                    credited_title(story, tables)
                )
            }),
        );
    }

    fn story(&mut self, story: &Story) {
        let title = self.text(&credited_title(story, self.tables));
        self.block(0, [format!("### {title}")]);
        if story.severity != Severity::Info {
            let circumstances = self.text(&self.tables.circumstances(story, &in_utc));
            self.block(0, [circumstances]);
        }
        let findings: Vec<_> = story
            .findings
            .iter()
            .filter_map(|&index| self.tables.findings.get(index))
            .collect();
        for alike in findings.chunk_by(|a, b| a.rule == b.rule) {
            let [first, others @ ..] = alike else {
                continue;
            };
            let title = if first.title == story.title {
                String::new()
            } else {
                format!("**{}.** ", self.text(&first.title))
            };
            let (severity, confidence) = (first.severity.as_str(), first.confidence.as_str());
            self.block(
                0,
                [format!(
                    "{title}`{}`: {severity}, {confidence}.",
                    first.rule
                )],
            );
            self.finding(first, &findings);
            let tables = self.tables;
            let titles = others
                .iter()
                .map(|&other| other.title.clone() + &tables.cause_credit(Some(other)));
            self.list("Likewise:", titles);
        }
    }

    fn finding(&mut self, finding: &Finding, story: &[&Finding]) {
        if let Some(cause) = &finding.cause {
            // A user's id can hold a name that is to be hidden.
            let id = match cause.file {
                Some(_) => self.redactor.text(&cause.id).text,
                None => cause.id.to_string(),
            };
            let means = self.text(&cause.means);
            self.block(0, [format!("**Cause:** `{id}`. {means}").trim_end()]);
        }
        for (number, step) in (1..).zip(&finding.steps) {
            let (marker, text) = (format!("{number}. "), self.text(&step.text));
            self.block(0, [format!("{marker}{text}")]);
            self.cite(marker.len(), &step.evidence);
        }
        if finding.steps.is_empty() {
            self.cite(0, &finding.evidence);
        }
        if !repeats_last_lines(finding, story) {
            self.last_lines(&finding.last_lines);
        }
        self.list(
            "",
            facts_of(finding)
                .iter()
                .map(|(label, value)| format!("{label}: {value}")),
        );
        let next_step = self.text(&finding.next_step);
        self.block(0, [format!("**Next:** {next_step}")]);
        if let Some(command) = &finding.command {
            self.command(command);
        }
        if let Some(file) = self.tables.file_of_cause(finding) {
            let credit = self.text(&credit_for_advice(file, finding));
            self.block(0, [format!("_{credit}_")]);
        }
        if let Some(command) = finding
            .confirm_command
            .as_ref()
            .filter(|&it| Some(it) != finding.command.as_ref())
        {
            self.block(0, ["**To confirm:**"]);
            self.command(command);
        }
    }

    fn last_lines(&mut self, lines: &[QuotedLine]) {
        if lines.is_empty() {
            return;
        }
        let mut quoted = Vec::new();
        for line in lines {
            // The input's own line is better, since it knows the secrets that only the lines around it show.
            let passage =
                (self.quote)(line.citation).unwrap_or_else(|| Passage::new(line.text.to_string()));
            quoted.push(self.with_place(line.citation, &passage));
        }
        self.block(0, ["Its log ends with:"]);
        self.block(0, escape::fenced("text", &quoted));
    }

    fn muted(&mut self) {
        let tables = self.tables;
        let heading = counted(tables.muted.len() as u64, "muted finding", "muted findings");
        let items = tables.muted.iter().map(|muted| {
            let (severity, title) = (muted.finding.severity.as_str(), &muted.finding.title);
            format!("{severity}: {title}. {}", tables.muted_by(muted))
        });
        self.list(&format!("### {heading}"), items);
    }

    fn command(&mut self, command: &str) {
        let command = self.redactor.text(command).text;
        self.block(0, escape::fenced("sh", &[command]));
    }

    /// Quotes the first lines of the evidence, and its last.
    fn cite(&mut self, indent: usize, evidence: &Evidence) {
        let Some((&last, before)) = evidence.citations().split_last() else {
            return;
        };
        let before = &before[..before.len().min(QUOTED_LINES - 1)];
        let mut lines: Vec<_> = before
            .iter()
            .map(|&citation| self.quoted(citation))
            .collect();
        let unquoted = evidence.count().saturating_sub(before.len() as u64 + 1);
        lines.extend(
            (unquoted > 0).then(|| format!("… {}", counted(unquoted, "more line", "more lines"))),
        );
        lines.push(self.quoted(last));
        self.block(indent, escape::fenced("text", &lines));
    }

    fn quoted(&mut self, citation: Citation) -> String {
        let mut line = (self.quote)(citation).unwrap_or_default();
        if let Some(skipped) = citation.place.column.checked_sub(1) {
            line = line.chars(skipped as usize, citation.place.length as usize);
        }
        self.with_place(citation, &line)
    }

    fn with_place(&mut self, citation: Citation, line: &Passage) -> String {
        let (place, line) = (self.place(citation), self.redactor.passage(line).text);
        format!(
            "{}: {}",
            self.redactor.text(&place).text,
            super::text::clip(&line, QUOTED_CHARS)
        )
    }

    fn place(&self, citation: Citation) -> String {
        let source = self.tables.sources.get(citation.source.0 as usize);
        format!(
            "{}:{}",
            source.map_or("", |source| &source.label.name),
            citation.place.line
        )
    }

    /// The latest ones. ReplicaSets' counts go up and down in every rollout, and are left out.
    fn changes(&mut self) {
        let all = self.tables.changes.iter();
        let changes: Vec<&Change> = all.filter(|it| !it.object.is(&Kind::ReplicaSet)).collect();
        if changes.is_empty() {
            return;
        }
        let mut rows = vec![
            "| By (UTC) | Object | Change | Line |".to_owned(),
            "|---|---|---|---|".to_owned(),
        ];
        let (earlier, latest) = changes.split_at(changes.len().saturating_sub(CHANGES));
        if !earlier.is_empty() {
            rows.push(format!(
                "| … | | {} left out | |",
                counted(earlier.len() as u64, "row", "rows")
            ));
        }
        for change in latest {
            let when = change.span.end.map(|end| self.when(end));
            let place = change
                .evidence
                .citations()
                .last()
                .map(|&line| self.place(line));
            rows.push(format!(
                "| {} | {} | {} | {} |",
                when.unwrap_or_default(),
                self.text(&chronology::object(&change.object)),
                self.text(&change.summary()),
                self.text(&place.unwrap_or_default())
            ));
        }
        self.block(0, ["## What changed"]);
        self.block(0, rows);
    }

    fn chronology(&mut self) {
        let happenings = chronology::of(self.tables);
        if happenings.is_empty() {
            return;
        }
        let skipped = HAPPENINGS / 2..happenings.len().saturating_sub(HAPPENINGS / 2);
        let mut rows = vec![
            "| When (UTC) | What | Line |".to_owned(),
            "|---|---|---|".to_owned(),
        ];
        for (position, happening) in happenings.iter().enumerate() {
            if !skipped.contains(&position) {
                let place = happening
                    .citation
                    .map(|citation| self.place(citation))
                    .unwrap_or_default();
                let what =
                    super::text::clip(&self.redactor.text(&happening.what).text, QUOTED_CHARS / 2);
                rows.push(format!(
                    "| {} | {} | {} |",
                    self.when(happening.when),
                    escape::inline(&what),
                    self.text(&place)
                ));
            } else if position == skipped.start {
                rows.push(format!(
                    "| … | {} left out | |",
                    counted(skipped.len() as u64, "row", "rows")
                ));
            }
        }
        self.block(0, ["## What happened when"]);
        self.block(0, rows);
    }

    fn when(&self, moment: Moment) -> String {
        let clock = |micros: i64| {
            spell_instant(micros - micros.rem_euclid(1000))
                .replace('T', " ")
                .replace('Z', "")
        };
        match moment.basis {
            Basis::Stated => clock(moment.micros),
            Basis::Approximate => format!("about {}", clock(moment.micros)),
            Basis::Age => format!(
                "{} before capture",
                spell_duration(self.tables.age_origin - moment.micros)
            ),
        }
    }

    fn notes(&mut self, view: &View) {
        if !view.notes.is_empty() {
            self.block(0, ["## Notes"]);
        }
        for note in &view.notes {
            match &note.on {
                None => {}
                Some(Target::Story { rule, subjects } | Target::Finding { rule, subjects }) => {
                    self.note_head(&format!("{rule} ({})", subjects.join(", ")));
                }
                Some(Target::Stretch { lane, what, .. }) => {
                    self.note_head(&format!("{lane}, {what}"))
                }
                Some(Target::Line { source, line }) => {
                    self.note_head(&format!("{source}:{line}"));
                    if let Some(citation) = self.tables.citation(source, *line) {
                        self.cite(0, &Evidence::of(citation));
                    }
                }
            }
            let text = self.redactor.text(&note.text).text;
            self.block(
                0,
                text.lines()
                    .map(|line| format!("> {}  ", escape::inline(line))),
            );
        }
    }

    fn note_head(&mut self, target: &str) {
        let target = self.text(target);
        self.block(0, [format!("On {target}:")]);
    }

    fn leftovers(&mut self, heading: &str, leftovers: &[Leftover]) {
        let line = |leftover: &Leftover| {
            let reason = leftover
                .reason
                .as_ref()
                .map(|reason| format!("{reason}: "))
                .unwrap_or_default();
            let line = format!("{}× {reason}{}", leftover.count, leftover.message);
            match leftover.label() {
                Some(label) => format!("{line} ({label})"),
                None => line,
            }
        };
        self.list(&format!("## {heading}"), leftovers.iter().map(line));
    }

    fn input(&mut self) {
        let sources = self.tables.sources.iter().map(|source| {
            let lines = counted(source.lines.into(), "line", "lines");
            format!(
                "{}: {lines}, {} unread",
                source.label.name, source.unread_lines
            )
        });
        self.list("## Input", sources);
        let files = self.tables.knowledge.iter();
        self.list(
            "Applied:",
            files.map(|file| format!("{file}, with {}", file.contents())),
        );
        let assumptions = self.tables.assumptions.iter();
        self.list(
            "Assumed:",
            assumptions.map(|it| format!("{} {}: {}", it.kind.as_str(), it.value, it.why)),
        );
    }

    /// `heading` is Markdown, and `items` are text.
    fn list(&mut self, heading: &str, mut items: impl ExactSizeIterator<Item = String>) {
        let mut lines: Vec<_> = items
            .by_ref()
            .take(LISTED)
            .map(|item| format!("- {}", self.text(&item)))
            .collect();
        lines.extend((items.len() > 0).then(|| format!("- and {} more", items.len())));
        if !lines.is_empty() {
            if !heading.is_empty() {
                self.block(0, [heading]);
            }
            self.block(0, lines);
        }
    }

    fn text(&mut self, text: &str) -> String {
        escape::inline(&self.redactor.text(text).text)
    }

    fn block(&mut self, indent: usize, lines: impl IntoIterator<Item = impl AsRef<str>>) {
        if !self.out.is_empty() {
            self.out.push('\n');
        }
        lines
            .into_iter()
            .for_each(|line| self.out += &format!("{:indent$}{}\n", "", line.as_ref()));
    }
}
