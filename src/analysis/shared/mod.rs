//! Opens links and saved cases, and makes them. What is made is checked by opening it.

use std::sync::Arc;
use std::{fmt, io};

use serde::{Deserialize, Serialize};

use super::conclude::conclude;
use super::scan_options::ScanOptions;
use crate::knowledge::{Knowledge, KnowledgeFile};
use crate::model::{
    Citation, Label, Micros, Problem, ProblemKind, SentCase, Settings, View, counted,
};
use crate::redact::Redaction;
use crate::report::{Tables, markdown};
use crate::scan::Scanned;
use crate::share::link::{self, Unopenable};
use crate::share::{
    self, CaseWriter, Contents, LineId, LineReader, Medium, Original, Package, Payload,
    ShareOptions, StoredSource, Unshareable, case_file,
};
use crate::source::printable;

/// How much of an input [`is_shared`] needs: the headers of a mail, and its text up to the link.
pub(crate) const HEAD: u64 = 32 << 10;
/// How much of an input [`open`] mostly needs. Text that is attached to a saved case comes after this part.
const USUAL: u64 = 8 << 20;
/// How much it may need: the app, and a payload that did not shrink.
const LONGEST: u64 = 2 * link::UNPACKED_LIMIT as u64;
/// So many bytes after a link are taken for the end of a mail. More may be a log that was meant to be read.
const LONGEST_SIGN_OFF: usize = 200;

/// A link or a saved case whose sources are still to be scanned.
pub(crate) enum Opened {
    Sound {
        sources: Vec<StoredSource>,
        case: Arc<SentCase>,
        knowledge_files: Vec<KnowledgeFile>,
        received: Box<Received>,
    },
    Unopenable {
        name: String,
        message: String,
    },
}

impl Opened {
    pub fn knowledge_files(&self) -> &[KnowledgeFile] {
        match self {
            Self::Sound {
                knowledge_files, ..
            } => knowledge_files,
            Self::Unopenable { .. } => &[],
        }
    }

    /// The text around the link is scanned too, so the reader need not be told to add it.
    pub fn note_that_all_is_read(&mut self) {
        if let Self::Sound { received, .. } = self {
            received.form = Form::Link;
        }
    }

    pub fn received(self) -> Option<Received> {
        match self {
            Self::Sound { received, .. } => Some(*received),
            Self::Unopenable { .. } => None,
        }
    }

    /// The sources whose text is attached to the file, which is to be scanned as an archive is.
    pub fn attachment(&self) -> Option<Attachment> {
        let Self::Sound { sources, case, .. } = self else {
            return None;
        };
        let sources: Vec<_> = sources.iter().filter(|it| it.attached).cloned().collect();
        if sources.is_empty() {
            return None;
        }
        let case = Arc::clone(case);
        Some(Attachment { sources, case })
    }

    /// Each other source with the text that its index refers to. If the link did not open, the only source has
    /// no text, and a problem that says why.
    pub fn scan(&self, options: &ScanOptions) -> Vec<(Scanned, Vec<u8>)> {
        match self {
            Self::Sound { sources, case, .. } => {
                let inline = sources.iter().filter(|source| !source.attached);
                inline.map(|source| scan(source, case, options)).collect()
            }
            Self::Unopenable { name, message } => {
                let mut fold = options.start_fold(Label::named(name));
                fold.note(Problem {
                    kind: ProblemKind::Link,
                    line: None,
                    message: message.clone(),
                });
                vec![(fold.finish(), Vec::new())]
            }
        }
    }
}

/// What the payload of a saved case says about the sources whose text is attached, in their order.
pub(crate) struct Attachment {
    sources: Vec<StoredSource>,
    case: Arc<SentCase>,
}

impl Attachment {
    /// Completes the `scanned` members of the file. If some did not arrive, gives a source that says so.
    pub fn apply(&self, scanned: &mut dyn Iterator<Item = &mut Scanned>) -> Option<Scanned> {
        let mut expected = self.sources.iter().peekable();
        for member in scanned {
            let name = &member.source.label.name;
            if let Some(stored) = expected.next_if(|stored| stored.label().name == *name) {
                member.source.label = stored.label();
                add_what_was_sent(member, stored, &self.case);
            }
        }
        let mut missing = Scanned::default();
        missing.source.label = expected.next()?.label();
        missing.source.problems.push(Problem {
            kind: ProblemKind::Link,
            line: None,
            message: format!(
                "This saved case is cut short or damaged: it lacks the text of {}. Ask the sender for it again.",
                counted(1 + expected.count() as u64, "source", "sources")
            ),
        });
        Some(missing)
    }
}

/// What a link or a saved case holds beside its input.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Received {
    pub settings: Settings,
    pub view: View,
    pub contents: Contents,
    form: Form,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Form {
    Link,
    LinkWithTextAfter,
    SavedCase,
}

/// What the reader is told.
impl fmt::Display for Received {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let contents = &self.contents;
        match self.form {
            Form::Link => write!(out, "This link holds {contents}"),
            Form::LinkWithTextAfter => write!(
                out,
                "This link holds {contents} \
                 The text after the link was not read: add it as an input of its own."
            ),
            Form::SavedCase => write!(out, "This saved case holds {contents}"),
        }
    }
}

/// Whether an input that starts with `head` is or has a link, or is a saved case, sound or not.
pub(crate) fn is_shared(head: &[u8]) -> bool {
    let head = usable_head(head);
    case_file::is_case_file(head) || link::has_link(head)
}

/// Whether an input that has a link further down is also input itself, and not just a mail around the link.
pub(crate) fn has_own_input(head: &[u8]) -> bool {
    let head = usable_head(head);
    if case_file::is_case_file(head) || link::is_link(head) {
        return false;
    }
    let options = ScanOptions::default();
    let mut fold = options.start_fold(Label::default());
    options.scan_into(&mut fold, head);
    !fold.finish().observations.is_empty()
}

fn usable_head(bytes: &[u8]) -> &[u8] {
    without_byte_order_mark(&bytes[..bytes.len().min(HEAD as usize)])
}

/// As much of an input as [`open`] needs. `peek` gives up to so many bytes from its start.
pub(crate) fn read(peek: &mut dyn FnMut(u64) -> io::Result<Vec<u8>>) -> io::Result<Vec<u8>> {
    let start = peek(USUAL)?;
    if (start.len() as u64) < USUAL || case_file::has_whole_fragment(&start) {
        return Ok(start);
    }
    peek(LONGEST)
}

/// The present, for settling years. What came in one link and has had nothing added is read as of when it was made.
pub(crate) fn present(sources: &[&Scanned], now: Micros) -> Micros {
    let mut made = sources
        .iter()
        .map(|it| Some(it.sent.as_ref()?.case.settings.now));
    match made.next() {
        Some(Some(first)) if made.all(|other| other == Some(first)) => first,
        _ => now,
    }
}

pub(crate) fn open(name: &str, bytes: io::Result<Vec<u8>>) -> Opened {
    try_open(bytes).unwrap_or_else(|message| Opened::Unopenable {
        name: printable(name),
        message,
    })
}

fn try_open(bytes: io::Result<Vec<u8>>) -> Result<Opened, String> {
    let bytes =
        bytes.map_err(|error| format!("This link or saved case could not be read: {error}"))?;
    let (payload, form) =
        decode(without_byte_order_mark(&bytes)).map_err(|error| error.to_string())?;
    // Without its knowledge files, the link would show other findings than its sender saw.
    let knowledge_files = payload.knowledge_files()?;
    let case = payload.sent_case();
    let received = Received {
        contents: Contents::of(&payload, &knowledge_files),
        settings: payload.clock.into(),
        view: payload.view.into(),
        form,
    };
    Ok(Opened::Sound {
        sources: payload.sources,
        case,
        knowledge_files,
        received: Box::new(received),
    })
}

fn decode(bytes: &[u8]) -> Result<(Payload, Form), Unopenable> {
    if case_file::is_case_file(bytes) {
        let fragment = case_file::fragment(bytes).ok_or(Unopenable::CutInHeader)?;
        let (payload, _) = link::decode(fragment)?;
        return Ok((payload, Form::SavedCase));
    }
    let (payload, text_after) = link::decode(bytes)?;
    if text_after.len() > LONGEST_SIGN_OFF {
        Ok((payload, Form::LinkWithTextAfter))
    } else {
        Ok((payload, Form::Link))
    }
}

fn without_byte_order_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

/// Scans the parts of a source under their original line numbers. Also gives their text, joined.
fn scan(source: &StoredSource, case: &Arc<SentCase>, options: &ScanOptions) -> (Scanned, Vec<u8>) {
    let mut fold = options.start_fold(source.label());
    let mut text = Vec::new();
    let mut next_line = 1;
    for part in &source.parts {
        if part.first_line() > next_line {
            fold.skip_lines(part.first_line() - next_line);
        }
        next_line = part.next_line();
        let start = text.len();
        text.extend_from_slice(part.text().as_bytes());
        let is_unterminated = !part.text().is_empty() && !part.text().ends_with('\n');
        if is_unterminated && next_line <= source.lines {
            text.push(b'\n');
        }
        options.scan_into(&mut fold, &text[start..]);
    }
    if next_line <= source.lines {
        fold.skip_lines(source.lines + 1 - next_line);
    }
    let mut scanned = fold.finish();
    add_what_was_sent(&mut scanned, source, case);
    (scanned, text)
}

fn add_what_was_sent(scanned: &mut Scanned, stored: &StoredSource, case: &Arc<SentCase>) {
    scanned.sent = Some(Box::new(stored.sent(case)));
    let problems = &mut scanned.source.problems;
    for message in stored
        .problems
        .iter()
        .rev()
        .map(|message| printable(message))
    {
        if !problems.iter().any(|found| found.message == message) {
            let problem = Problem {
                kind: ProblemKind::Damaged,
                line: None,
                message,
            };
            problems.insert(0, problem);
        }
    }
}

pub(crate) fn package(
    original: &Original,
    options: &ShareOptions,
    medium: Medium,
) -> Result<Package, Unshareable> {
    share::package(original, options, medium, report_of)
}

pub(crate) fn case_writer(original: &Original, options: ShareOptions) -> io::Result<CaseWriter> {
    CaseWriter::new(original, options, report_of)
}

/// The report that the reader of `payload` will see.
fn report_of(payload: &Payload) -> Option<Tables> {
    let knowledge = Knowledge::with_files(payload.knowledge_files().ok()?);
    let options = ScanOptions::default().with_knowledge(knowledge.clone());
    let case = payload.sent_case();
    let sources: Vec<_> = payload
        .sources
        .iter()
        .map(|source| scan(source, &case, &options).0)
        .collect();
    let sources: Vec<_> = sources.iter().collect();
    Some(conclude(&sources, &case.settings, &knowledge).ok()?.0)
}

pub(crate) fn postmortem(original: &Original, view: &View, redaction: &Redaction) -> String {
    let mut reader = LineReader::new(original);
    let mut quote = |citation: Citation| reader.passage(LineId::from(citation)).ok().flatten();
    let mut redactor = original.export_redactor(redaction, view);
    if redaction.aliases {
        // The quoted lines name hosts and pods that the report does not.
        let mut without_aliases = original.redactor(&Redaction::default(), view);
        redactor.learn_from(&markdown(
            original.tables,
            view,
            &mut without_aliases,
            &mut quote,
        ));
    }
    markdown(original.tables, view, &mut redactor, &mut quote)
}

#[cfg(test)]
mod attachment_tests;
#[cfg(test)]
mod tests;
