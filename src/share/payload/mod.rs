//! What a link holds. These types are the format: fields may be added, and none may change.

mod field;
mod view;

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use self::field::{is_default, is_time_in_range};
pub(crate) use self::view::StoredView;
use crate::knowledge::{KnowledgeFile, MOST_FILES};
use crate::model::{
    InputEnds, Label, Micros, Name, Omissions, PinnedClock, Sent, SentCase, Settings, Withheld,
};
use crate::source::{Names, printable};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Payload {
    pub clock: Clock,
    #[serde(default, skip_serializing_if = "is_default")]
    pub view: StoredView,
    #[serde(default, skip_serializing_if = "is_default")]
    pub removed: Removed,
    pub sources: Vec<StoredSource>,
    /// Since version 2.
    #[serde(default, skip_serializing_if = "is_default")]
    pub knowledge: Vec<StoredKnowledge>,
}

/// A knowledge file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredKnowledge {
    pub name: String,
    pub text: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Clock {
    now: Micros,
    #[serde(default, skip_serializing_if = "is_default")]
    year: Option<i16>,
    #[serde(default, skip_serializing_if = "is_default")]
    zone: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    captured_at: Option<Micros>,
    /// The latest time in the whole input, and the latest that rests on no assumed zone. Since version 3.
    #[serde(default, skip_serializing_if = "is_default")]
    ends: Option<[Micros; 2]>,
}

/// See [`PinnedClock`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct SourceClock {
    #[serde(skip_serializing_if = "is_default")]
    year_from: Option<Micros>,
    #[serde(skip_serializing_if = "is_default")]
    utc_offset: Option<Micros>,
    #[serde(skip_serializing_if = "is_default")]
    captured_at: Option<Micros>,
}

/// What the sender took out, apart from the lines between a source's parts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Removed {
    #[serde(skip_serializing_if = "is_default")]
    pub findings: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub sources: u32,
    /// The lines of those sources.
    #[serde(skip_serializing_if = "is_default")]
    pub lines: u64,
    #[serde(skip_serializing_if = "is_default")]
    pub secrets: u32,
    #[serde(skip_serializing_if = "is_default")]
    pub names: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub words: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct StoredSource {
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub pod: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub shift: Micros,
    /// How many lines the whole source has.
    pub lines: u32,
    pub parts: Vec<Part>,
    /// Why the sender could not read it, or not all of it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub problems: Vec<String>,
    /// Since version 3, as are the fields below.
    #[serde(default, skip_serializing_if = "is_default")]
    pub clock: SourceClock,
    /// Each a rule and a line. See [`Withheld`].
    #[serde(default, skip_serializing_if = "is_default")]
    pub withheld: Vec<(Name, u32)>,
    /// Whether its text is attached to the saved case.
    #[serde(default, skip_serializing_if = "is_default")]
    pub attached: bool,
}

/// Adjacent lines, and the number of the first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Part(u32, String);

/// Leaves room to add to a line number without overflow.
const LINE_LIMIT: u32 = 4_000_000_000;
const SOURCE_LIMIT: usize = 200_000;

impl Payload {
    /// The oldest version that can hold it. An older reader would pass over the later fields, and show
    /// other findings than the sender saw.
    pub(super) fn version(&self) -> u32 {
        let is_of_version_3 = |source: &StoredSource| {
            !is_default(&source.clock) || !source.withheld.is_empty() || source.attached
        };
        if self.clock.ends.is_some() || self.sources.iter().any(is_of_version_3) {
            3
        } else if self.knowledge.is_empty() {
            1
        } else {
            2
        }
    }

    pub fn has_attachment(&self) -> bool {
        self.sources.iter().any(|source| source.attached)
    }

    pub fn omissions(&self) -> Omissions {
        let lines_kept = self.sources.iter().map(StoredSource::lines_kept).sum();
        let with_gaps: u64 = self.sources.iter().map(|it| u64::from(it.lines)).sum();
        Omissions {
            lines_kept,
            lines_in_gaps: with_gaps.saturating_sub(lines_kept),
            sources: self.removed.sources,
            lines_of_sources: self.removed.lines,
            findings: self.removed.findings,
            secrets: self.removed.secrets,
            names: self.removed.names,
            words: self.removed.words,
        }
    }

    pub fn sent_case(&self) -> Arc<SentCase> {
        let ends = self.clock.ends;
        Arc::new(SentCase {
            settings: self.clock.clone().into(),
            ends: ends.map(|[latest, present]| InputEnds { latest, present }),
            omissions: self.omissions(),
        })
    }

    /// Its knowledge files, marked as the sender's. An error says which has a fault, and where.
    pub fn knowledge_files(&self) -> Result<Vec<KnowledgeFile>, String> {
        let mut names = Names::default();
        let mut files = Vec::new();
        for StoredKnowledge { name, text } in &self.knowledge {
            let name = names.claim(&printable(name));
            match KnowledgeFile::parse(&name, text) {
                Ok(file) => files.push(file.received()),
                Err(fault) => {
                    return Err(format!(
                        "This link or saved case brings the knowledge file {name}, which has a fault on line {}. {}",
                        fault.line,
                        printable(&fault.message)
                    ));
                }
            }
        }
        Ok(files)
    }

    /// Reads a payload, or says which rule of the format it breaks.
    pub(super) fn from_json(json: &[u8]) -> Result<Self, String> {
        // serde's own message may quote the input, which is not to be trusted on a terminal.
        let payload: Self = serde_json::from_slice(json)
            .map_err(|error| format!("its content is not valid at byte {}", error.column()))?;
        let mut sources = payload.sources.iter();
        if !payload.clock.is_in_range() || !sources.all(StoredSource::has_times_in_range) {
            return Err("a time is out of range".into());
        }
        if payload.sources.len() > SOURCE_LIMIT {
            return Err(format!("it has more than {SOURCE_LIMIT} sources"));
        }
        if payload.knowledge.len() > MOST_FILES {
            return Err(format!("it has more than {MOST_FILES} knowledge files"));
        }
        if !payload.sources.iter().all(StoredSource::is_in_order) {
            return Err("the parts of a source overlap, or lie outside it".into());
        }
        Ok(payload)
    }
}

impl StoredSource {
    pub fn label(&self) -> Label {
        Label {
            name: printable(&self.name),
            pod: self.pod.clone(),
            shift: self.shift,
        }
    }

    pub fn sent(&self, case: &Arc<SentCase>) -> Sent {
        let withheld = self.withheld.iter().cloned();
        Sent {
            case: Arc::clone(case),
            clock: PinnedClock {
                year_from: self.clock.year_from,
                utc_offset: self.clock.utc_offset,
                captured_at: self.clock.captured_at,
            },
            withheld: withheld
                .map(|(rule, line)| Withheld { rule, line })
                .collect(),
        }
    }

    pub fn withhold(&mut self, withheld: &Withheld) {
        let stored = (withheld.rule.clone(), withheld.line);
        if !self.withheld.contains(&stored) {
            self.withheld.push(stored);
        }
    }

    fn lines_kept(&self) -> u64 {
        if self.attached {
            return self.lines.into();
        }
        self.parts
            .iter()
            .map(|part| u64::from(part.line_count()))
            .sum()
    }

    fn has_times_in_range(&self) -> bool {
        let SourceClock {
            year_from,
            utc_offset,
            captured_at,
        } = self.clock;
        let times = [Some(self.shift), year_from, utc_offset, captured_at];
        times.into_iter().flatten().all(is_time_in_range)
    }

    /// Counts in `u64`, since the numbers are not known to be in range yet.
    fn is_in_order(&self) -> bool {
        let mut next_line = 1;
        for part in &self.parts {
            let first_line = u64::from(part.first_line());
            if first_line < next_line {
                return false;
            }
            next_line = first_line + u64::from(part.line_count());
        }
        next_line <= u64::from(self.lines) + 1 && self.lines <= LINE_LIMIT
    }
}

impl Part {
    pub fn new(first_line: u32, text: String) -> Self {
        Self(first_line, text)
    }

    pub fn first_line(&self) -> u32 {
        self.0
    }

    pub fn text(&self) -> &str {
        &self.1
    }

    pub fn line_count(&self) -> u32 {
        self.text().split_inclusive('\n').count() as u32
    }

    /// The number of the line after the last.
    pub fn next_line(&self) -> u32 {
        self.first_line() + self.line_count()
    }
}

impl From<PinnedClock> for SourceClock {
    fn from(clock: PinnedClock) -> Self {
        Self {
            year_from: clock.year_from,
            utc_offset: clock.utc_offset,
            captured_at: clock.captured_at,
        }
    }
}

impl Clock {
    pub fn new(settings: &Settings, ends: Option<InputEnds>) -> Self {
        Self {
            now: settings.now,
            year: settings.year,
            zone: settings.zone.clone(),
            captured_at: settings.captured_at,
            ends: ends.map(|ends| [ends.latest, ends.present]),
        }
    }

    fn is_in_range(&self) -> bool {
        is_time_in_range(self.now)
            && self.captured_at.is_none_or(is_time_in_range)
            && self.ends.into_iter().flatten().all(is_time_in_range)
            && self.year.is_none_or(|year| (1..=9999).contains(&year))
    }
}

impl From<Clock> for Settings {
    fn from(clock: Clock) -> Self {
        Self {
            now: clock.now,
            year: clock.year,
            zone: clock.zone,
            captured_at: clock.captured_at,
            ..Self::default()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(source: &str) -> Result<Payload, String> {
        Payload::from_json(
            format!(r#"{{"clock":{{"now":0}},"later":1,"sources":[{{"name":"a",{source}}}]}}"#)
                .as_bytes(),
        )
    }

    #[test]
    fn parts_must_follow_each_other_inside_their_source() {
        assert!(read(r#""lines":9,"parts":[[2,"a\nb\n"],[4,"c\n"],[9,"d"]]"#).is_ok());
        assert!(read(r#""lines":9,"parts":[[2,"a\nb\n"],[3,"c\n"]]"#).is_err());
        assert!(read(r#""lines":9,"parts":[[9,"a\nb\n"]]"#).is_err());
        assert!(read(r#""lines":9,"parts":[[0,"a\n"]]"#).is_err());
        assert!(read(r#""lines":9,"shift":9223372036854775807,"parts":[]"#).is_err());
    }
}
