//! An analysis as a link, a saved case, a postmortem, JSON or text, for callers outside the page.

use std::io::Write;

use super::run::Analysis;
use super::shared;
use crate::model::{Citation, Finding, View, grouped};
use crate::redact::{Passage, Redaction};
use crate::report::Report;
use crate::share::case_file::Frame;
use crate::share::{Medium, Original, Pick, ShareOptions, StoredView, Unshareable, public_address};
use crate::source::{Text, decode, read_lines};

/// So many lines before a quoted one are read too, since they may show that it holds a secret.
const LINES_BEFORE_QUOTE: u32 = 20;

/// A link, and what its sender should know.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Link {
    /// The base address, `#`, and the data.
    pub url: String,
    /// Whole sentences: what the link holds, and any warning.
    pub remarks: Vec<String>,
}

impl Analysis {
    /// A link to the copy of the app at `base_url`. It is longer than chat allows only if it must be.
    /// If `base_url` is a path on this machine, the link is the fragment alone.
    ///
    /// Where the findings have too many lines for any link, it holds the first story.
    /// With any names in `only`, it holds an excerpt for the findings that have one of them as rule or subject.
    pub fn to_link(
        &self,
        base_url: &str,
        redaction: &Redaction,
        only: &[String],
    ) -> Result<Link, Unshareable> {
        self.link(base_url, redaction, self.findings_named(only)?)
    }

    /// A link that fits in chat, with as many as fit of the findings of one story. The first story's `number` is 1.
    pub fn story_to_link(
        &self,
        base_url: &str,
        redaction: &Redaction,
        number: usize,
    ) -> Result<Link, Unshareable> {
        if !(1..=self.report.0.stories.len()).contains(&number) {
            return Err(Unshareable::NoSuchStory(number));
        }
        self.link(base_url, redaction, Pick::Story(number - 1))
    }

    /// Writes a saved case: `app`, which is the text of the page's `index.html`, with all of the input in it.
    ///
    /// Returns whole sentences: what the file holds, and any warning.
    pub fn write_case(
        &self,
        app: &str,
        redaction: &Redaction,
        out: &mut dyn Write,
    ) -> Result<Vec<String>, Unshareable> {
        let original = self.original();
        let mut writer =
            shared::case_writer(&original, self.share_options(redaction, Pick::Everything))?;
        // The payload comes first in the file, and is known last.
        let mut attachment = Vec::new();
        let package = loop {
            let step = writer.step(&original)?;
            attachment.push(step.markup);
            if let Some(package) = step.package {
                break package;
            }
        };
        if !package.has_attachment() {
            attachment.clear();
        }
        let frame = Frame::new(app, package.has_attachment());
        let mut texts = vec![
            &*frame.before_fragment,
            &package.fragment,
            frame.after_fragment,
        ];
        texts.extend(attachment.iter().map(String::as_str));
        texts.push(&frame.end);
        for text in texts {
            out.write_all(text.as_bytes())
                .map_err(Unshareable::Unwritten)?;
        }
        let mut remarks = vec![format!("The file holds the app and {}", package.contents)];
        remarks.extend(package.warnings);
        Ok(remarks)
    }

    fn share_options(&self, redaction: &Redaction, picked: Pick) -> ShareOptions {
        ShareOptions {
            view: self.view(),
            redaction: redaction.clone(),
            picked,
            cited: Vec::new(),
        }
    }

    fn link(
        &self,
        base_url: &str,
        redaction: &Redaction,
        picked: Pick,
    ) -> Result<Link, Unshareable> {
        let options = self.share_options(redaction, picked);
        let base = public_address(base_url);
        let medium = Medium::Link { base: base.len() };
        let package = shared::package(&self.original(), &options, medium)?;
        let url = format!("{base}#{}", package.fragment);
        let mut remarks = vec![format!(
            "The link has {} characters and holds {}",
            grouped(url.len() as u64),
            package.contents
        )];
        remarks.extend(package.warnings);
        if base.is_empty() && !base_url.is_empty() {
            remarks.push(
                "A path on this machine is left out of the link. Paste the link into any copy of the page."
                    .to_owned(),
            );
        }
        Ok(Link { url, remarks })
    }

    /// A postmortem: the findings with their lines, and a table of what happened when.
    pub fn to_markdown(&self, redaction: &Redaction) -> String {
        shared::postmortem(&self.original(), &self.view(), redaction)
    }

    /// The report as JSON. [`Report::to_json`] is the same with the default redaction.
    pub fn to_json(&self, redaction: &Redaction) -> String {
        let mut redactor = self.original().export_redactor(redaction, &self.view());
        Report(self.report.0.redacted(&mut redactor)).to_json_as_it_is()
    }

    /// The diagnosis for a terminal, with the lines that prove it and without secrets.
    pub fn to_text(&self, colour: bool) -> String {
        self.to_redacted_text(colour, &Redaction::default())
    }

    /// As [`Self::to_text`], with a choice of what is taken out.
    pub fn to_redacted_text(&self, colour: bool, redaction: &Redaction) -> String {
        let mut view = self.view();
        let mut redactor = self.original().export_redactor(redaction, &view);
        if redaction.aliases {
            // The quoted lines name hosts and pods that the report does not.
            self.report.to_text(&view, colour, &mut |citation| {
                redactor.learn_from(self.quote(citation)?.text());
                None
            });
        }
        let report = Report(self.report.0.redacted(&mut redactor));
        // The view is stored and read again, since that passes each of its texts through the redactor.
        view = StoredView::new(&view, &mut |_, text| redactor.text(text).text).into();
        report.to_text(&view, colour, &mut |citation| {
            Some(redactor.passage(&self.quote(citation)?).text)
        })
    }

    /// The part of a line that is cited.
    fn quote(&self, Citation { source, place }: Citation) -> Option<Passage> {
        let source = self.sources.get(source.0 as usize)?;
        let first = place.line.saturating_sub(LINES_BEFORE_QUOTE).max(1);
        let wanted = Vec::from_iter(first..=place.line);
        let mut lines = read_lines(&*source.text, &source.scanned.index, &wanted).ok()?;
        let (_, line) = lines.pop_if(|(number, _)| *number == place.line)?;
        let mut text = String::new();
        for (_, before) in lines {
            text.extend([&*decode(&before), "\n"]);
        }
        let (line, line_start) = (decode(&line), text.len());
        text += &line;
        let offset = |chars: u32| match line.char_indices().nth(chars as usize) {
            Some((offset, _)) => line_start + offset,
            None => text.len(),
        };
        let part = match place.column.checked_sub(1) {
            Some(skipped) => offset(skipped)..offset(skipped.saturating_add(place.length)),
            None => line_start..text.len(),
        };
        Some(Passage::part_of(&text, part))
    }

    /// If a link or a saved case was among the inputs, what it holds and what its sender left out.
    pub fn provenance(&self) -> Option<String> {
        self.received.as_ref().map(ToString::to_string)
    }

    /// The findings that have one of `names` as rule or subject. With no names, all.
    fn findings_named(&self, names: &[String]) -> Result<Pick, Unshareable> {
        if names.is_empty() {
            return Ok(Pick::Everything);
        }
        let findings = &self.report.0.findings;
        for name in names {
            if !findings.iter().any(|finding| is_named(finding, name)) {
                return Err(Unshareable::NoSuchFinding(name.clone()));
            }
        }
        let is_picked = |&at: &usize| names.iter().any(|name| is_named(&findings[at], name));
        Ok(Pick::Findings(
            (0..findings.len()).filter(is_picked).collect(),
        ))
    }

    fn view(&self) -> View {
        match &self.received {
            Some(received) => received.view.clone(),
            None => View::default(),
        }
    }

    pub(super) fn original(&self) -> Original<'_> {
        let sources = self
            .sources
            .iter()
            .map(|source| (&source.scanned, &*source.text as &dyn Text));
        Original {
            tables: &self.report.0,
            settings: &self.settings,
            knowledge: &self.knowledge,
            sources: sources.collect(),
        }
    }
}

fn is_named(finding: &Finding, name: &str) -> bool {
    *finding.rule == *name || finding.subjects.iter().any(|subject| **subject == *name)
}

impl Link {
    /// The length near which Slack is reported to cut a link.
    pub const CHAT_LENGTH: usize = Medium::CHAT_LENGTH;
}
