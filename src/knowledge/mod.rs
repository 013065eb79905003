//! What messages mean, as data: known causes, harmless messages, bad conditions, and the findings that users mute.
//!
//! The built-in causes are the files in `topics/`. `build.rs` digests them, so no YAML is parsed at start.
//! A user's file has the same schema, which `docs/knowledge.md` describes.

mod catalogue;
mod cause;
mod condition_entry;
mod conditions;
mod file;
mod gate;
mod matcher;
mod mute;
mod normal_form;
mod pattern;
mod schema;
mod template;
mod user_file;
mod wildcard;
mod written;

use std::ops::Range;
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use crate::k8s::Kind;
use catalogue::Catalogue;
pub(crate) use catalogue::{Keyword, Strength};
pub(crate) use cause::{Alone, AtFault, Cause, During, Rank};
use condition_entry::ConditionEntry;
pub(crate) use condition_entry::{Polarity, ReasonMeaning};
pub(crate) use conditions::ConditionMeanings;
pub(crate) use file::LARGEST_FILE;
pub(crate) use mute::Mute;
use normal_form::Message;
use pattern::{Pattern, Word};
pub(crate) use user_file::{KnowledgeFile, MOST_FILES, is_knowledge_file};
pub(crate) use written::{Written, WrittenCause, WrittenFields, WrittenValue};

static BUILT_IN: LazyLock<Catalogue> = LazyLock::new(|| {
    let digest = include_bytes!(concat!(env!("OUT_DIR"), "/causes.postcard"));
    Catalogue::new(postcard::from_bytes(digest).expect("build.rs wrote these very types"))
});

static BUILT_IN_CONDITIONS: LazyLock<Vec<ConditionEntry>> = LazyLock::new(|| {
    let digest = include_bytes!(concat!(env!("OUT_DIR"), "/conditions.postcard"));
    postcard::from_bytes(digest).expect("build.rs wrote these very types")
});

/// The built-in causes, and those of the users' files. A clone is cheap, and shares the compiled patterns.
#[derive(Clone, Debug, Default)]
pub(crate) struct Knowledge {
    files: Arc<[KnowledgeFile]>,
    users_causes: Arc<Catalogue>,
}

/// Stands for one cause in every `Knowledge` that is made from the same files, in any order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct CauseId(Position);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
enum Position {
    BuiltIn(usize),
    UsersFiles(usize),
}

/// A cause that a message shows.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Match {
    pub cause: CauseId,
    /// Names and values, in the pattern's order. A capture of no text is left out.
    pub captures: Vec<(String, String)>,
    /// The bytes of the message that the pattern fits.
    pub range: Range<usize>,
    /// Of several matches, the one with the greatest strength is the best.
    pub strength: Strength,
}

impl Match {
    pub fn capture(&self, name: &str) -> Option<&str> {
        let (_, value) = self.captures.iter().find(|(own, _)| own == name)?;
        Some(value)
    }
}

impl Knowledge {
    pub fn built_in() -> Self {
        Self::default()
    }

    /// The built-in causes and those of `files`, whose order does not matter.
    pub fn with_files(mut files: Vec<KnowledgeFile>) -> Self {
        files.sort_by(|a, b| (a.name(), a.text()).cmp(&(b.name(), b.text())));
        let causes = files.iter().flat_map(KnowledgeFile::causes).cloned();
        Self {
            users_causes: Arc::new(Catalogue::new(causes.collect())),
            files: files.into(),
        }
    }

    /// The users' files, by name.
    pub fn files(&self) -> &[KnowledgeFile] {
        &self.files
    }

    /// The best match in `message`. `during` is the symptom whose message it is, or `None` for a log line.
    pub fn find(&self, message: &str, during: Option<During>) -> Option<Match> {
        let message = Message::new(message);
        let (position, best) = match self.users_causes.best(&message, during) {
            Some(best) => (Position::UsersFiles(best.position), best),
            None => {
                let best = BUILT_IN.best(&message, during)?;
                (Position::BuiltIn(best.position), best)
            }
        };
        Some(Match {
            cause: CauseId(position),
            captures: best.fit.captures,
            range: best.fit.range,
            strength: best.strength,
        })
    }

    /// The cause that [`Self::find`] gives for a log line. It is much quicker, since it leaves out the captures.
    pub fn cause_of_line(&self, message: &str) -> Option<CauseId> {
        let message = Message::new(message);
        let position = match self.users_causes.strongest(&message, None) {
            Some(strongest) => Position::UsersFiles(strongest.position),
            None => Position::BuiltIn(BUILT_IN.strongest(&message, None)?.position),
        };
        Some(CauseId(position))
    }

    /// Panics if `id` comes from a `Knowledge` with other files.
    pub fn cause(&self, id: CauseId) -> &Cause {
        match id.0 {
            Position::BuiltIn(position) => &BUILT_IN.causes()[position],
            Position::UsersFiles(position) => &self.users_causes.causes()[position],
        }
    }

    /// Lower-case texts with single spaces. A log line that a cause can match holds one of them, in any ASCII case.
    ///
    /// Those of built-in causes have 11 bytes or more. Those of users' causes can have any length, and one that is
    /// empty means that every line must be tried. The same keyword can come more than once.
    pub fn keywords(&self) -> impl Iterator<Item = Keyword<'_>> {
        BUILT_IN.keywords().chain(self.users_causes.keywords())
    }

    /// The words with a digit that any pattern names, in lower case. No other number changes what a message matches.
    pub fn words_with_digits(&self) -> impl Iterator<Item = Word<'_>> {
        let causes = BUILT_IN.causes().iter().chain(self.users_causes.causes());
        causes
            .flat_map(|cause| cause.patterns.iter().chain(&cause.unless))
            .flat_map(Pattern::words_with_digits)
    }

    /// What the conditions of a kind mean. A fragment of no known kind gets the general meanings.
    pub fn conditions_of(&self, kind: Option<&Kind>) -> ConditionMeanings<'_> {
        let users_entries = self.files.iter().flat_map(KnowledgeFile::conditions);
        ConditionMeanings::new(kind, users_entries, &BUILT_IN_CONDITIONS)
    }

    pub fn mutes(&self) -> impl Iterator<Item = &Mute> {
        self.files.iter().flat_map(KnowledgeFile::mutes)
    }
}

#[cfg(test)]
mod tests;
