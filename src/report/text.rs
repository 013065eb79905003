//! The report for a terminal: the verdict, then the stories, each told cause first.

use super::words::{repeats_last_lines, spell_target};
use super::{Report, Tables, credit_for_advice, facts_of, in_utc};
use crate::model::{
    AssumptionKind, Citation, Evidence, Finding, Leftover, ProblemKind, Severity, State, Story,
    View, counted,
};
use crate::read::repair::without_escapes;

const STORIES_IN_FULL: usize = 10;
const FEW_STORIES: usize = 3;
/// Of a story's rules, this many are told step by step.
const RULES_IN_FULL: usize = 4;
/// More findings of one rule than this are counted, and not named.
const NAMED_ALIKE: usize = 3;
/// With no more findings than this, each shows in its story.
const TOLD_WITHOUT_TALLY: usize = 10;
const LISTED: usize = 10;
const QUOTED_CHARS: usize = 200;

/// The parameters of an ANSI colour sequence.
type Style = &'static str;
const PLAIN: Style = "";
const BOLD: Style = "1";
const DIM: Style = "2";
const COMMAND: Style = "36";

impl Report {
    /// The severity of the worst finding that is not muted.
    pub fn worst(&self) -> Option<Severity> {
        self.0.findings.iter().map(|finding| finding.severity).min()
    }

    /// `quote` gives the cited part of a line, where it can be had.
    pub(crate) fn to_text(
        &self,
        view: &View,
        colour: bool,
        quote: &mut dyn FnMut(Citation) -> Option<String>,
    ) -> String {
        let mut page = Page {
            tables: &self.0,
            colour,
            quote,
            text: String::new(),
        };
        page.preface(view);
        page.verdict();
        page.stories();
        page.muted();
        page.leftovers("Other warning events", &self.0.other_warnings);
        page.leftovers("Commonest errors", &self.0.common_errors);
        page.assumptions();
        page.problems();
        page.summary();
        page.text
    }
}

struct Page<'a> {
    tables: &'a Tables,
    colour: bool,
    quote: &'a mut dyn FnMut(Citation) -> Option<String>,
    text: String,
}

impl Page<'_> {
    /// What the sender of a link or a saved case wrote, and whether it is an excerpt.
    fn preface(&mut self, view: &View) {
        if !view.title.trim().is_empty() {
            self.line(0, &[(BOLD, view.title.trim())]);
        }
        for note in &view.notes {
            let target = note.on.as_ref().map(spell_target);
            let heading = target.map_or("Note:".to_owned(), |on| format!("Note on {on}:"));
            self.line(0, &[(DIM, &heading)]);
            for line in note.text.lines() {
                self.line(2, &[(PLAIN, line)]);
            }
        }
        if let Some(excerpt) = self.tables.excerpt {
            self.line(0, &[(DIM, &excerpt.to_string())]);
        }
        self.gap();
    }

    fn verdict(&mut self) {
        if self.tables.stories.is_empty() {
            self.line(
                0,
                &[
                    (BOLD, "No findings."),
                    (PLAIN, self.tables.why_no_findings()),
                ],
            );
            return;
        }
        self.line(0, &[(BOLD, &self.tables.verdict(&in_utc))]);
        if self.tables.findings.len() > TOLD_WITHOUT_TALLY {
            let tally = self.tables.tally();
            let width = tally.iter().map(|kind| kind.rule.len()).max().unwrap_or(0);
            self.gap();
            for kind in &tally {
                self.line(
                    2,
                    &[
                        (PLAIN, &format!("{:width$}", kind.rule)),
                        (DIM, &kind.counts()),
                    ],
                );
            }
        }
    }

    /// What goes on is told in full. What has ended, or is healthy, is too only while there is little else.
    fn stories(&mut self) {
        let stories = &self.tables.stories;
        let open = stories
            .iter()
            .take_while(|story| story.is_pressing())
            .count();
        let in_full = match open {
            0 => FEW_STORIES,
            _ if stories.len() <= FEW_STORIES
                && stories.iter().all(|it| it.state != State::Ended) =>
            {
                FEW_STORIES
            }
            _ => open.min(STORIES_IN_FULL),
        };
        let (told, rest) = stories.split_at(in_full.min(stories.len()));
        for story in told {
            self.story(story);
        }
        let (healthy, faults): (Vec<_>, Vec<_>) =
            rest.iter().partition(|it| it.severity == Severity::Info);
        let (ended, open): (Vec<_>, Vec<_>) =
            faults.into_iter().partition(|it| it.state == State::Ended);
        self.list("Also found", open.into_iter(), Self::headline);
        self.list("Ended", ended.into_iter(), Self::headline);
        self.list("Healthy", healthy.into_iter(), Self::headline);
    }

    fn headline(&mut self, story: &Story) {
        let credit = self.tables.cause_credit(self.tables.headline_of(story));
        let style = match story.severity {
            Severity::Error => "1;31",
            Severity::Warning => "1;33",
            Severity::Info => "1;34",
        };
        self.line(
            0,
            &[
                (style, &format!("{}:", story.severity.as_str())),
                (BOLD, &story.title),
                (DIM, credit.trim_start()),
            ],
        );
        if story.severity != Severity::Info {
            self.line(2, &[(DIM, &self.tables.circumstances(story, &in_utc))]);
        }
    }

    fn story(&mut self, story: &Story) {
        self.gap();
        self.headline(story);
        let findings: Vec<_> = story
            .findings
            .iter()
            .filter_map(|&index| self.tables.findings.get(index))
            .collect();
        let chapters = findings.chunk_by(|a, b| a.rule == b.rule);
        for (position, alike) in chapters.enumerate() {
            let is_headline = self
                .tables
                .headline_of(story)
                .is_some_and(|it| it.rule == alike[0].rule);
            if findings.len() > 1 && position <= RULES_IN_FULL {
                self.gap();
            }
            self.chapter_head(alike[0], story);
            if position < RULES_IN_FULL || is_headline {
                self.finding(alike[0], &findings);
            }
            self.others(&alike[1..]);
        }
    }

    fn chapter_head(&mut self, finding: &Finding, story: &Story) {
        let mut labels = vec![finding.rule.to_string()];
        labels.extend(
            finding
                .cause
                .as_ref()
                .map(|cause| format!("cause {}", cause.id)),
        );
        labels.push(finding.confidence.as_str().to_owned());
        if finding.state != story.state {
            labels.push(self.tables.when(finding.state, &finding.span, &in_utc));
        }
        let title = if self
            .tables
            .headline_of(story)
            .is_some_and(|it| std::ptr::eq(it, finding))
        {
            ""
        } else {
            &finding.title
        };
        self.line(
            2,
            &[(PLAIN, title), (DIM, &format!("[{}]", labels.join(", ")))],
        );
    }

    /// The further findings of a rule.
    fn others(&mut self, others: &[&Finding]) {
        if others.len() > NAMED_ALIKE {
            let count = format!("and {} more like this, which --json lists", others.len());
            return self.line(4, &[(DIM, &count)]);
        }
        for &other in others {
            let credit = self.tables.cause_credit(Some(other));
            self.line(
                4,
                &[
                    (DIM, "Likewise:"),
                    (PLAIN, &other.title),
                    (DIM, credit.trim_start()),
                ],
            );
        }
    }

    fn finding(&mut self, finding: &Finding, story: &[&Finding]) {
        if let Some(cause) = &finding.cause
            && !cause.means.is_empty()
        {
            self.line(4, &[(PLAIN, &cause.means)]);
        }
        for (number, step) in (1..).zip(&finding.steps) {
            self.line(4, &[(DIM, &format!("{number}.")), (PLAIN, &step.text)]);
            self.cite(7, &step.evidence);
        }
        if finding.steps.is_empty() {
            self.cite(4, &finding.evidence);
        }
        if !repeats_last_lines(finding, story) {
            self.last_lines(finding);
        }
        for (label, value) in &facts_of(finding) {
            self.line(4, &[(DIM, &format!("{label}:")), (PLAIN, value)]);
        }
        self.line(4, &[(BOLD, "Next:"), (PLAIN, &finding.next_step)]);
        if let Some(command) = &finding.command {
            self.line(6, &[(COMMAND, command)]);
        }
        if let Some(file) = self.tables.file_of_cause(finding) {
            self.line(4, &[(DIM, &credit_for_advice(file, finding))]);
        }
        if let Some(command) = finding
            .confirm_command
            .as_ref()
            .filter(|&it| Some(it) != finding.command.as_ref())
        {
            self.line(4, &[(BOLD, "To confirm:")]);
            self.line(6, &[(COMMAND, command)]);
        }
    }

    fn last_lines(&mut self, finding: &Finding) {
        if !finding.last_lines.is_empty() {
            self.line(4, &[(DIM, "Its log ends with:")]);
        }
        for line in &finding.last_lines {
            let place = self.place(&Evidence::of(line.citation));
            self.line(
                7,
                &[(DIM, &place), (PLAIN, &clip(&line.text, QUOTED_CHARS))],
            );
        }
    }

    fn muted(&mut self) {
        let muted = &self.tables.muted;
        let heading = counted(muted.len() as u64, "muted finding", "muted findings");
        self.list(&heading, muted.iter(), |page, muted| {
            let severity = format!("{}:", muted.finding.severity.as_str());
            page.line(2, &[(DIM, &severity), (PLAIN, &muted.finding.title)]);
            page.line(4, &[(DIM, &page.tables.muted_by(muted))]);
        });
    }

    /// Quotes the first line of the evidence.
    fn cite(&mut self, indent: usize, evidence: &Evidence) {
        let Some(&citation) = evidence.citations().first() else {
            return;
        };
        let part = (self.quote)(citation).unwrap_or_default();
        self.line(
            indent,
            &[
                (DIM, &self.place(evidence)),
                (DIM, &clip(&part, QUOTED_CHARS)),
            ],
        );
    }

    fn place(&self, evidence: &Evidence) -> String {
        let Some(citation) = evidence.citations().first() else {
            return String::new();
        };
        let source = self
            .tables
            .sources
            .get(citation.source.0 as usize)
            .map_or("", |source| &source.label.name);
        match evidence.count() {
            0 | 1 => format!("{source}:{}", citation.place.line),
            count => format!("{source}:{} (+{})", citation.place.line, count - 1),
        }
    }

    fn leftovers(&mut self, heading: &str, leftovers: &[Leftover]) {
        self.list(heading, leftovers.iter(), |page, leftover| {
            let (count, reason) = (
                format!("{:>6}×", leftover.count),
                leftover.reason.as_deref().unwrap_or_default(),
            );
            let place = page.place(&leftover.evidence);
            page.line(
                0,
                &[
                    (PLAIN, &count),
                    (BOLD, reason),
                    (PLAIN, &clip(&leftover.message, QUOTED_CHARS)),
                    (DIM, &place),
                ],
            );
            if let Some(label) = leftover.label() {
                page.line(count.chars().count() + 1, &[(DIM, &label)]);
            }
        });
    }

    fn assumptions(&mut self) {
        self.list(
            "Assumed",
            self.tables.assumptions.iter(),
            |page, assumption| {
                let flag = match assumption.kind {
                    AssumptionKind::Year => "--year",
                    AssumptionKind::Zone => "--tz",
                    AssumptionKind::Capture => "--captured-at",
                };
                page.line(
                    2,
                    &[
                        (COMMAND, flag),
                        (COMMAND, &assumption.value),
                        (PLAIN, &assumption.why),
                    ],
                );
            },
        );
    }

    fn problems(&mut self) {
        self.problem_list("In doubt", |kind| kind == ProblemKind::Ambiguous);
        self.problem_list("Not read", |kind| kind != ProblemKind::Ambiguous);
    }

    fn problem_list(&mut self, title: &str, is_listed: fn(ProblemKind) -> bool) {
        let sources = self.tables.sources.iter();
        let problems = sources.flat_map(|source| {
            source
                .problems
                .iter()
                .filter(move |problem| is_listed(problem.kind))
                .map(|problem| (&source.label.name, problem))
        });
        self.list(title, problems, |page, (name, problem)| {
            let place = match problem.line {
                Some(line) => format!("{name}:{line}"),
                None if problem.message.starts_with(name) => String::new(),
                None => format!("{name}:"),
            };
            page.line(2, &[(DIM, &place), (PLAIN, &problem.message)]);
        });
    }

    fn summary(&mut self) {
        let Tables {
            sources,
            leaders,
            runs,
            conditions,
            ..
        } = self.tables;
        let lines = sources.iter().map(|source| u64::from(source.lines)).sum();
        let unread: u64 = sources
            .iter()
            .map(|source| u64::from(source.unread_lines))
            .sum();
        let summary = format!(
            "{}, {}, {unread} unread. Timelines: {}, {}, {}.",
            counted(sources.len() as u64, "source", "sources"),
            counted(lines, "line", "lines"),
            counted(leaders.len() as u64, "leader stretch", "leader stretches"),
            counted(runs.len() as u64, "run", "runs"),
            counted(
                conditions.len() as u64,
                "condition stretch",
                "condition stretches"
            ),
        );
        self.gap();
        self.line(0, &[(DIM, &summary)]);
        for file in &self.tables.knowledge {
            self.line(
                0,
                &[(DIM, &format!("Applied {file}, with {}.", file.contents()))],
            );
        }
    }

    fn list<T>(
        &mut self,
        heading: &str,
        items: impl Iterator<Item = T>,
        write: impl Fn(&mut Self, T),
    ) {
        let mut items = items.peekable();
        if items.peek().is_some() {
            self.gap();
            self.line(0, &[(BOLD, heading)]);
            items
                .by_ref()
                .take(LISTED)
                .for_each(|item| write(self, item));
            self.more(2, items.count());
        }
    }

    fn more(&mut self, indent: usize, count: usize) {
        if count > 0 {
            self.line(
                indent,
                &[(DIM, &format!("and {count} more, which --json lists"))],
            );
        }
    }

    fn gap(&mut self) {
        if !self.text.is_empty() {
            self.text.push('\n');
        }
    }

    /// The only way onto the page, so that nothing from the input reaches a terminal as a control character.
    fn line(&mut self, indent: usize, parts: &[(Style, &str)]) {
        let parts = parts
            .iter()
            .filter(|(_, text)| !text.is_empty())
            .map(|&(style, text)| match harmless(text) {
                text if self.colour && style != PLAIN => format!("\x1b[{style}m{text}\x1b[0m"),
                text => text,
            });
        self.text += &format!("{:indent$}{}\n", "", parts.collect::<Vec<_>>().join(" "));
    }
}

/// Drops escape sequences, and shows other control characters and changes of writing direction as U+FFFD.
pub(super) fn harmless(text: &str) -> String {
    let shown = |c: char| match c {
        '\t' | '\n' | '\r' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    without_escapes(text).chars().map(shown).collect()
}

/// Closes up a table's padding, and leaves out the middle of a long line: errors end in their cause.
pub(super) fn clip(line: &str, chars: usize) -> String {
    let line = harmless(line)
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ");
    let head = line.char_indices().nth(chars / 2).map(|(offset, _)| offset);
    let tail = line
        .char_indices()
        .nth_back(chars / 2)
        .map(|(offset, _)| offset);
    match head.zip(tail) {
        Some((head, tail)) if head < tail => format!("{}…{}", &line[..head], &line[tail..]),
        _ => line,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_control_character_survives() {
        assert_eq!(
            harmless("\x1b[31mred\x1b[0m\t\x1b]0;title\x07\u{9b}2J\u{202e}"),
            "red �2J�"
        );
    }

    #[test]
    fn a_long_line_keeps_both_ends() {
        let clipped = clip(&format!("begin   {} cause", "é".repeat(1000)), QUOTED_CHARS);
        assert!(
            clipped.starts_with("begin é")
                && clipped.ends_with("é cause")
                && clipped.chars().count() < 210
        );
    }
}
