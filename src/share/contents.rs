//! What a link or saved case holds and lacks, in the same words for its sender and its reader.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::payload::Payload;
use crate::knowledge::KnowledgeFile;
use crate::model::{KnowledgeSource, counted, grouped};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Contents {
    pub lines: u64,
    pub lines_left_out: u64,
    pub sources_left_out: u32,
    pub findings_left_out: u32,
    pub secrets: u32,
    pub aliases: bool,
    pub own_words: bool,
    pub knowledge: Vec<KnowledgeSource>,
}

impl Contents {
    /// `knowledge` is the payload's own, parsed.
    pub fn of(payload: &Payload, knowledge: &[KnowledgeFile]) -> Self {
        let removed = payload.omissions();
        Self {
            lines: removed.lines_kept,
            lines_left_out: removed.lines_left_out(),
            sources_left_out: removed.sources,
            findings_left_out: removed.findings,
            secrets: removed.secrets,
            aliases: removed.names,
            own_words: removed.words,
            knowledge: knowledge.iter().map(KnowledgeFile::source).collect(),
        }
    }

    pub fn is_excerpt(&self) -> bool {
        self.lines_left_out > 0
    }

    pub fn has_mutes(&self) -> bool {
        self.knowledge.iter().any(|file| file.mutes > 0)
    }

    fn write_excerpt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kept = grouped(self.lines);
        let whole = counted(
            self.lines.saturating_add(self.lines_left_out),
            "line",
            "lines",
        );
        write!(
            out,
            "an excerpt: {kept} of {whole}, with their original numbers."
        )?;
        let mut left_out = Vec::new();
        if self.sources_left_out > 0 {
            left_out.push(counted(self.sources_left_out.into(), "source", "sources"));
        }
        if self.findings_left_out > 0 {
            left_out.push(counted(
                self.findings_left_out.into(),
                "finding",
                "findings",
            ));
        }
        if !left_out.is_empty() {
            write!(out, " Left out altogether: {}.", left_out.join(" and "))?;
        }
        write!(out, " Timelines and lists cover only the lines kept.")
    }
}

/// Goes on from "The link holds".
impl fmt::Display for Contents {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_excerpt() {
            self.write_excerpt(out)?;
        } else {
            write!(
                out,
                "the whole input, {}.",
                counted(self.lines, "line", "lines")
            )?;
            if self.findings_left_out > 0 {
                let findings = counted(self.findings_left_out.into(), "finding", "findings");
                write!(
                    out,
                    " Left out, since the replacements change them: {findings}."
                )?;
            }
        }
        for file in &self.knowledge {
            write!(out, " It brings {file}, with {}.", file.contents())?;
        }
        if self.has_mutes() {
            write!(out, " Muted findings are listed apart.")?;
        }
        if self.secrets > 0 {
            write!(
                out,
                " {} replaced by REDACTED.",
                counted(self.secrets.into(), "secret is", "secrets are")
            )?;
        }
        match (self.aliases, self.own_words) {
            (true, true) => write!(
                out,
                " Names, addresses and words of the sender's choice are aliases."
            ),
            (true, false) => write!(out, " Names and addresses are aliases."),
            (false, true) => write!(out, " Words of the sender's choice are aliases."),
            (false, false) => Ok(()),
        }
    }
}
