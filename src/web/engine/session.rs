//! What the coordinating worker holds: the sources, the knowledge files, the settings and the last conclusion.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::mem::take;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::addition::Addition;
use super::blob::BlobText;
use super::case::{Case, OpenSource, Position, SourceKey};
use super::input::SentInput;
use super::job::Request;
use super::knowledge::KnowledgeFiles;
use super::peer::Gone;
use super::scan::scan_all;
use super::stored::Storage;
use crate::analysis::ScanOptions;
use crate::analysis::load::{self, Inspected, Loaded, LoadedSource};
use crate::analysis::shared::Received;
use crate::model::{Label, Settings};
use crate::scan::Scanned;
use crate::source::Names;

/// A removed source with fewer observations is not worth the second scan that undoing its removal would take.
const WORTH_EMPTYING: usize = 50_000;

thread_local! {
    pub(super) static SESSION: RefCell<Session> = RefCell::default();
}

#[derive(Default)]
pub(super) struct Session {
    /// The inputs of the next [`Load`].
    staged: Vec<SentInput>,
    pub sources: Vec<OpenSource>,
    /// These keep their names, so that they can come back.
    removed: Vec<OpenSource>,
    /// The removed sources that gave their memory back. To come back they must be scanned again.
    emptied: BTreeSet<SourceKey>,
    pub knowledge_files: KnowledgeFiles,
    /// For each batch that was loaded, the knowledge files that were in force for its scan.
    scanned_with: BTreeMap<u32, Vec<SourceKey>>,
    pub refusal: Option<Refusal>,
    /// Of the last batch, unless that began the case.
    pub addition: Option<Addition>,
    pub settings: Settings,
    pub shared: Option<Shared>,
    pub case: Rc<Case>,
}

/// The last link or saved case that was opened.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shared {
    /// Differs each time that one is opened.
    pub batch: u32,
    pub received: Received,
}

/// Why knowledge files of the last batch were not taken.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Refusal {
    pub batch: u32,
    pub message: String,
}

pub(super) fn case() -> Rc<Case> {
    SESSION.with_borrow(|session| Rc::clone(&session.case))
}

/// Reads the staged inputs into the session. For a batch that it has already, it scans the sources again.
#[derive(Serialize, Deserialize)]
pub(super) struct Load {
    pub batch: u32,
}

impl Request for Load {
    type Response = Result<(), Gone>;

    async fn run(self, _: Rc<Case>) -> Self::Response {
        let inputs = SESSION.with_borrow_mut(|session| take(&mut session.staged));
        let mut inspected = load::inspect(inputs);
        let (knowledge, knowledge_keys) = SESSION.with_borrow_mut(|session| {
            if !session.scanned_with.contains_key(&self.batch) {
                session.add_knowledge(self.batch, &mut inspected);
            }
            let files = &session.knowledge_files;
            (files.knowledge(), files.keys_for_scan())
        });
        let held = SESSION.with_borrow_mut(|session| session.make_room_for(self.batch));
        let (loading, to_scan) =
            inspected.prepare(ScanOptions::default().with_knowledge(knowledge), held);
        let scanned = scan_all(to_scan).await?;
        SESSION.with_borrow_mut(|session| {
            let loaded = loading.finish(scanned, session.names_except(None));
            match session.scanned_with.insert(self.batch, knowledge_keys) {
                None => session.add(self.batch, loaded),
                Some(_) => session.replace_sources(self.batch, loaded.sources),
            }
        });
        Ok(())
    }
}

/// Asks where inputs have to be for the workers to read them.
#[derive(Serialize, Deserialize)]
pub(super) struct WhichStorage;

impl Request for WhichStorage {
    type Response = Storage;

    async fn run(self, _: Rc<Case>) -> Storage {
        Storage::of_this_worker()
    }
}

/// Asks which batches were scanned with other knowledge files than are in force now, or have an emptied source back.
///
/// They must be loaded again before a conclusion: a scan keeps only the lines that it knows to look for,
/// and names causes by their place among all that it knew.
#[derive(Serialize, Deserialize)]
pub(super) struct StaleBatches;

impl Request for StaleBatches {
    type Response = Vec<u32>;

    async fn run(self, _: Rc<Case>) -> Vec<u32> {
        SESSION.with_borrow(|session| {
            let in_force = session.knowledge_files.keys_for_scan();
            let batches = session.scanned_with.iter();
            let stale = batches.filter(|(_, scanned_with)| **scanned_with != in_force);
            let open = session.sources.iter().map(|source| source.key);
            let emptied = open.filter(|key| session.emptied.contains(key));
            stale
                .map(|(&batch, _)| batch)
                .chain(emptied.map(|key| key.batch))
                .collect()
        })
    }
}

/// All but `Stage` are idempotent, so they are safe to replay after a cancel.
#[derive(Clone, Serialize, Deserialize)]
pub(super) enum Change {
    /// Some of the inputs of the next [`Load`].
    Stage(Vec<SentInput>),
    /// Drops this batch, the later ones and what is staged.
    Forget {
        from_batch: u32,
    },
    Relabel(SourceKey, Label),
    Remove(SourceKey),
    Restore(SourceKey),
    SetSettings(Settings),
}

impl Request for Change {
    type Response = ();

    async fn run(self, _: Rc<Case>) {
        SESSION.with_borrow_mut(|session| match self {
            Self::Stage(inputs) => session.staged.extend(inputs),
            Self::Forget { from_batch } => session.forget(from_batch),
            Self::Relabel(key, label) => session.relabel(key, label),
            Self::Remove(key) => {
                move_source(key, &mut session.sources, &mut session.removed);
                session.knowledge_files.remove(key);
            }
            Self::Restore(key) => {
                move_source(key, &mut session.removed, &mut session.sources);
                session.knowledge_files.restore(key);
            }
            Self::SetSettings(settings) => session.settings = settings,
        });
    }
}

impl Session {
    /// Empties the large sources that were removed. Returns how many observations the other batches then hold.
    fn make_room_for(&mut self, batch: u32) -> usize {
        for source in &mut self.removed {
            if source.scanned.observations.len() >= WORTH_EMPTYING {
                source.scanned = Rc::new(Scanned {
                    source: source.scanned.source.clone(),
                    ..Scanned::default()
                });
                self.emptied.insert(source.key);
            }
        }
        let sources = self.sources.iter().chain(&self.removed);
        let others = sources.filter(|source| source.key.batch != batch);
        others.map(|source| source.scanned.observations.len()).sum()
    }

    fn add_knowledge(&mut self, batch: u32, inspected: &mut Inspected<SentInput>) {
        let mut messages = take(&mut inspected.knowledge_faults);
        let files = take(&mut inspected.knowledge_files);
        messages.extend(self.knowledge_files.add(batch, files));
        self.refusal = None;
        if !messages.is_empty() {
            let message = messages.join(" ");
            self.refusal = Some(Refusal { batch, message });
        }
    }

    /// Each source stays as the user left it: renamed, shifted or removed.
    fn replace_sources(&mut self, batch: u32, sources: Vec<LoadedSource<BlobText>>) {
        let is_of_batch = |source: &mut OpenSource| source.key.batch == batch;
        self.emptied.retain(|key| key.batch != batch);
        let mut labels = BTreeMap::new();
        let mut removed_keys = BTreeSet::new();
        for old in self.sources.extract_if(.., is_of_batch) {
            labels.insert(old.key, old.scanned.source.label.clone());
        }
        for old in self.removed.extract_if(.., is_of_batch) {
            labels.insert(old.key, old.scanned.source.label.clone());
            removed_keys.insert(old.key);
        }
        for mut source in opened(batch, sources) {
            // One with no label was a copy of another, and was never opened.
            let Some(label) = labels.remove(&source.key) else {
                continue;
            };
            Rc::make_mut(&mut source.scanned).source.label = label;
            if removed_keys.contains(&source.key) {
                self.removed.push(source);
            } else {
                self.sources.push(source);
            }
        }
    }

    fn add(&mut self, batch: u32, loaded: Loaded<BlobText>) {
        let mut sources = opened(batch, loaded.sources).collect();
        self.addition = None;
        if !self.sources.is_empty() {
            self.addition = Some(Addition::without_copies(batch, &mut sources, &self.sources));
        }
        self.sources.append(&mut sources);
        if let Some(received) = loaded.received {
            self.settings = received.settings.clone();
            self.shared = Some(Shared { batch, received });
        }
    }

    fn forget(&mut self, from_batch: u32) {
        self.staged.clear();
        self.knowledge_files.forget(from_batch);
        self.scanned_with.retain(|&batch, _| batch < from_batch);
        self.refusal.take_if(|refusal| refusal.batch >= from_batch);
        self.addition
            .take_if(|addition| addition.batch >= from_batch);
        self.shared.take_if(|shared| shared.batch >= from_batch);
        self.sources.retain(|source| source.key.batch < from_batch);
        self.removed.retain(|source| source.key.batch < from_batch);
        self.emptied.retain(|key| key.batch < from_batch);
    }

    fn relabel(&mut self, key: SourceKey, label: Label) {
        let name = self.names_except(Some(key)).claim(&label.name);
        if let Some(source) = self.sources.iter_mut().find(|source| source.key == key) {
            Rc::make_mut(&mut source.scanned).source.label = Label { name, ..label };
        }
    }

    fn names_except(&self, key: Option<SourceKey>) -> Names {
        let mut names = Names::default();
        for source in self.sources.iter().chain(&self.removed) {
            if Some(source.key) != key {
                names.claim(source.name());
            }
        }
        names
    }
}

fn opened(batch: u32, sources: Vec<LoadedSource<BlobText>>) -> impl Iterator<Item = OpenSource> {
    let positions = (0..).map(Position::Source);
    positions
        .zip(sources)
        .map(move |(position, source)| OpenSource {
            key: SourceKey { batch, position },
            scanned: Rc::new(source.scanned),
            text: source.text,
        })
}

fn move_source(key: SourceKey, from: &mut Vec<OpenSource>, to: &mut Vec<OpenSource>) {
    to.extend(from.extract_if(.., |source| source.key == key));
}
