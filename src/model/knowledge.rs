//! What a report says of the users' knowledge files.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Finding, Name, counted};

/// A user's knowledge file that was applied.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct KnowledgeSource {
    /// Unique among the knowledge files of an analysis.
    pub name: String,
    /// It came in a link or a saved case, so its words are not the reader's own.
    pub from_sender: bool,
    pub causes: u32,
    /// The entries under `conditions`.
    pub conditions: u32,
    pub mutes: u32,
}

impl KnowledgeSource {
    pub fn has_only_mutes(&self) -> bool {
        self.causes == 0 && self.conditions == 0
    }

    /// `2 causes and 1 mute`.
    pub fn contents(&self) -> String {
        let kinds = [
            (self.causes, "cause", "causes"),
            (
                self.conditions,
                "entry on conditions",
                "entries on conditions",
            ),
            (self.mutes, "mute", "mutes"),
        ];
        let mut parts = Vec::new();
        for (count, one, many) in kinds {
            if count > 0 {
                parts.push(counted(count.into(), one, many));
            }
        }
        match parts.as_slice() {
            [] => "no entries".to_owned(),
            [only] => only.clone(),
            [others @ .., last] => format!("{} and {last}", others.join(", ")),
        }
    }
}

/// Reads well after "from" or "by".
impl fmt::Display for KnowledgeSource {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let whose = if self.from_sender {
            "the sender's"
        } else {
            "the"
        };
        write!(out, "{whose} knowledge file {}", self.name)
    }
}

/// A finding that a user asked not to be told of.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Muted {
    pub finding: Finding,
    /// Those that the mute was compared with.
    pub namespaces: Vec<Name>,
    /// The name of the knowledge file that mutes it.
    pub file: Name,
    /// The position of the mute in that file.
    pub mute: usize,
    pub why: Option<String>,
}
