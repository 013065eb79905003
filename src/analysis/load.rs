//! From inputs to named sources, for both the page and the command.
//!
//! Everything that could change a report is decided here: the order of the inputs, what kind of
//! input each is, and the name of each source. A caller adds only its own way to read bytes and to
//! scan in parallel:
//!
//! 1. [`inspect`] sorts the inputs by kind, and reads the knowledge files, which every scan needs.
//! 2. [`Inspected::prepare`] scans the sources of links, and gives back the other inputs.
//! 3. The caller scans those as its `Scheduler` says, on threads or on workers.
//! 4. [`Loading::finish`] puts the sources in order and names them.

use std::io;

use super::knowledge_input;
use super::memory::Allowance;
use super::scan_options::ScanOptions;
use super::shared::{self, Attachment, Opened, Received};
use crate::knowledge::KnowledgeFile;
use crate::model::limits;
use crate::scan::Scanned;
use crate::source::{Names, Text, is_same_text, sort_inputs};

/// Among more inputs than this, the files of folders are all scanned, since a look at the start of each
/// would double the number of reads.
const MOST_INPUTS_TO_INSPECT: usize = 64;

/// An input, as the page or the command holds it.
pub(crate) trait Loadable {
    /// How the caller keeps a source's text, to read lines from it again.
    type Text;

    fn name(&self) -> &str;

    /// Whether the user has said that it is a knowledge file.
    fn is_given_as_knowledge(&self) -> bool {
        false
    }

    /// The bytes, unless they can be read only once.
    fn stored(&self) -> Option<&dyn Text>;

    /// Up to `length` bytes from the start. They are still there for the next reader.
    fn peek(&mut self, length: u64) -> io::Result<Vec<u8>>;

    /// Keeps a text that came out of a link.
    fn keep(text: Vec<u8>) -> Self::Text;
}

/// A source, with the text that its index refers to.
pub(crate) struct LoadedSource<T> {
    pub scanned: Scanned,
    pub text: T,
}

impl<T> LoadedSource<T> {
    pub fn name(&self) -> &str {
        &self.scanned.source.label.name
    }
}

/// The inputs that the caller is to scan, each with its position.
pub(crate) struct ToScan<I> {
    pub inputs: Vec<(usize, I)>,
    pub options: ScanOptions,
    /// How many observations the case still has room for.
    pub observations: usize,
}

/// What has been read while the scan is still to come.
pub(crate) struct Loading<T> {
    from_links: Vec<LoadedSource<T>>,
    /// Each with the position of its saved case, and a text for a source that is missing from it.
    attachments: Vec<(usize, Attachment, T)>,
    received: Option<Received>,
}

pub(crate) struct Loaded<T> {
    pub sources: Vec<LoadedSource<T>>,
    /// Of the first link or saved case that opened.
    pub received: Option<Received>,
}

/// The inputs, by kind.
pub(crate) struct Inspected<I> {
    /// The user's own, and then those that came in links. Their names can collide.
    pub knowledge_files: Vec<KnowledgeFile>,
    /// A message for each knowledge file that is refused.
    pub knowledge_faults: Vec<String>,
    /// Each with the position of its input.
    links: Vec<(usize, Opened)>,
    to_scan: Vec<(usize, I)>,
}

#[derive(Clone, Copy, PartialEq)]
enum InputKind {
    /// A link or a saved case, sound or not.
    Shared,
    /// Logs or kubectl's output, with a link among them.
    WithLink,
    /// A knowledge file, sound or not.
    Knowledge,
    /// Text, a compressed file or an archive.
    ToScan,
}

impl InputKind {
    fn of(input: &mut impl Loadable, input_count: usize) -> Self {
        if input.is_given_as_knowledge() {
            return Self::Knowledge;
        }
        let is_in_folder = input.name().contains('/');
        if is_in_folder && input_count > MOST_INPUTS_TO_INSPECT {
            return Self::ToScan;
        }
        match input.peek(shared::HEAD.max(knowledge_input::HEAD as u64)) {
            Ok(head) if knowledge_input::is_knowledge_file(&head) => Self::Knowledge,
            Ok(head) if shared::is_shared(&head) && shared::has_own_input(&head) => Self::WithLink,
            Ok(head) if shared::is_shared(&head) => Self::Shared,
            // The scan meets a read error again, and reports it.
            _ => Self::ToScan,
        }
    }
}

/// The same bytes under another name may be another pod's.
fn is_same_input<I: Loadable>(a: &I, b: &I) -> bool {
    match (a.stored(), b.stored()) {
        (Some(a_text), Some(b_text)) => a.name() == b.name() && is_same_text(a_text, b_text),
        _ => false,
    }
}

pub(crate) fn inspect<I: Loadable>(mut inputs: Vec<I>) -> Inspected<I> {
    sort_inputs(&mut inputs, I::name, I::stored);
    inputs.dedup_by(|a, b| is_same_input(a, b));
    let input_count = inputs.len();
    let mut inspected = Inspected {
        knowledge_files: Vec::new(),
        knowledge_faults: Vec::new(),
        links: Vec::new(),
        to_scan: Vec::new(),
    };
    let mut senders_files = Vec::new();
    for (position, mut input) in inputs.into_iter().enumerate() {
        match InputKind::of(&mut input, input_count) {
            InputKind::Knowledge => {
                let bytes = input.peek(knowledge_input::LONGEST);
                match knowledge_input::read(input.name(), bytes) {
                    Ok(file) => inspected.add_knowledge(file),
                    Err(message) => inspected.knowledge_faults.push(message),
                }
            }
            kind @ (InputKind::Shared | InputKind::WithLink) => {
                let bytes = shared::read(&mut |length| input.peek(length));
                let mut link = shared::open(input.name(), bytes);
                if kind == InputKind::WithLink {
                    link.note_that_all_is_read();
                }
                if kind == InputKind::WithLink || link.attachment().is_some() {
                    inspected.to_scan.push((position, input));
                }
                senders_files.extend_from_slice(link.knowledge_files());
                inspected.links.push((position, link));
            }
            InputKind::ToScan => inspected.to_scan.push((position, input)),
        }
    }
    for file in senders_files {
        inspected.add_knowledge(file);
    }
    inspected
}

impl<I: Loadable> Inspected<I> {
    /// A file can be given twice: in a folder and by its own path, say.
    fn add_knowledge(&mut self, file: KnowledgeFile) {
        let mut known = self.knowledge_files.iter();
        if !known.any(|known| known.text() == file.text()) {
            self.knowledge_files.push(file);
        }
    }

    /// Scans the sources of the links and saved cases. The case already has `held` observations.
    pub fn prepare(self, options: ScanOptions, held: usize) -> (Loading<I::Text>, ToScan<I>) {
        let mut loading = Loading {
            from_links: Vec::new(),
            attachments: Vec::new(),
            received: None,
        };
        let mut observations = limits::CASE_OBSERVATIONS.saturating_sub(held);
        let mut allowance = Allowance::new(observations);
        let mut texts = Vec::new();
        for (position, link) in self.links {
            if let Some(attachment) = link.attachment() {
                loading
                    .attachments
                    .push((position, attachment, I::keep(Vec::new())));
            }
            for (scanned, text) in link.scan(&options) {
                allowance.add(texts.len(), scanned);
                texts.push(I::keep(text));
            }
            loading.received = loading.received.or(link.received());
        }
        for ((_, scanned), text) in allowance.finish().into_iter().zip(texts) {
            observations -= scanned.observations.len();
            loading.from_links.push(LoadedSource { scanned, text });
        }
        let to_scan = ToScan {
            inputs: self.to_scan,
            options,
            observations,
        };
        (loading, to_scan)
    }
}

impl<T> Loading<T> {
    /// Each of `scanned` comes with the position of its input. The inputs may come in any order,
    /// but the members of one archive must keep theirs. `names` holds the names already taken.
    pub fn finish(self, mut scanned: Vec<(usize, LoadedSource<T>)>, mut names: Names) -> Loaded<T> {
        scanned.sort_by_key(|&(position, _)| position);
        let mut sources = self.from_links;
        for (position, attachment, text) in self.attachments {
            let of_case = scanned.iter_mut().filter(|(of, _)| *of == position);
            if let Some(missing) = attachment.apply(&mut of_case.map(|(_, it)| &mut it.scanned)) {
                sources.push(LoadedSource {
                    scanned: missing,
                    text,
                });
            }
        }
        sources.extend(scanned.into_iter().map(|(_, source)| source));
        for source in &mut sources {
            source.scanned.source.label.name = names.claim(source.name());
        }
        Loaded {
            sources,
            received: self.received,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::{Input, scan_text};
    use crate::model::Label;

    /// The names and texts that `inputs` end up with, when their scans finish last to first.
    fn load(inputs: &[(&str, &str)], names: Names) -> Vec<String> {
        let inputs = inputs.iter().map(|&(name, text)| Input::bytes(name, text));
        let (loading, to_scan) = inspect(inputs.collect()).prepare(ScanOptions::default(), 0);
        let mut scanned = Vec::new();
        for (position, mut input) in to_scan.inputs.into_iter().rev() {
            let bytes = input.peek(100).unwrap();
            let source = LoadedSource {
                scanned: scan_text(Label::named(input.name()), &bytes),
                text: Input::keep(bytes),
            };
            scanned.push((position, source));
        }
        let spell = |source: &LoadedSource<<Input as Loadable>::Text>| {
            let text = source.text.read(0..100).unwrap();
            format!("{}: {}", source.name(), str::from_utf8(&text).unwrap())
        };
        let loaded = loading.finish(scanned, names);
        loaded.sources.iter().map(spell).collect()
    }

    #[test]
    fn names_depend_on_neither_the_order_given_nor_the_order_scanned() {
        let expected = ["a.log: short", "a.log (2): the longer", "b.log: other"];
        let mut inputs = [
            ("b.log", "other"),
            ("a.log", "the longer"),
            ("a.log", "short"),
        ];
        assert_eq!(load(&inputs, Names::default()), expected);
        inputs.reverse();
        assert_eq!(load(&inputs, Names::default()), expected);
    }

    #[test]
    fn an_input_that_is_given_twice_is_read_once() {
        let inputs = [
            ("a.log", "one"),
            ("a.log", "two"),
            ("a.log", "one"),
            ("b.log", "one"),
        ];
        assert_eq!(load(&inputs, Names::default()).len(), 3);
    }

    #[test]
    fn a_name_from_an_earlier_load_stays_taken() {
        let mut names = Names::default();
        names.claim("a.log");
        assert_eq!(load(&[("a.log", "new")], names), ["a.log (2): new"]);
    }
}
