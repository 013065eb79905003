//! What surrounds a line. For a line with no stamp and no level, little else tells a program's from a person's.

use crate::read::mention::Setting;
use crate::read::prose::{self, Content};
use crate::read::{bare, path};

/// What stands between the last log line and this one.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Interruption {
    #[default]
    None,
    Prose,
    /// Such as `On the second node:`. What follows is another log.
    Heading,
}

/// Whether a line with no stamp and no level is a log line, as it is right after `kubectl logs`.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum BareLines {
    Taken,
    /// An earlier line of this fence was a program's, so the rest is too.
    TakenInFence,
    #[default]
    Refused,
}

#[derive(Default)]
pub(super) struct Context {
    /// Whether the source's path names a pod, so that all of it is a log whatever it looks like.
    is_container_log: bool,
    content: Content,
    pub bare_lines: BareLines,
    pub interruption: Interruption,
    pub is_fenced: bool,
    /// Whether kubectl, Helm or kubeadm has the word, so that an error with no header is theirs.
    pub is_clients_turn: bool,
}

impl Context {
    pub fn of_source(name: &str) -> Self {
        if !is_container_log(name) {
            return Self::default();
        }
        Self {
            is_container_log: true,
            bare_lines: BareLines::Taken,
            ..Self::default()
        }
    }

    pub fn expect(&mut self, content: impl FnOnce() -> Content) {
        if self.is_container_log {
            return;
        }
        let content = content();
        if content != Content::Mixed {
            self.content = content;
            self.bare_lines = BareLines::Taken;
        }
    }

    fn is_all_one_log(&self) -> bool {
        self.is_container_log || self.content != Content::Mixed
    }

    pub fn takes_bare_lines(&self) -> bool {
        self.bare_lines != BareLines::Refused
    }

    /// Whether a command, a marker or a path says that this is a log, and not just the look of its lines.
    pub fn is_named_log(&self) -> bool {
        self.bare_lines == BareLines::Taken && self.content == Content::Mixed
    }

    /// Whether `text` may be a line of the log. Only a source's start was judged, and a question may follow it.
    pub fn admits(&self, text: &str) -> bool {
        if !self.takes_bare_lines() {
            return false;
        }
        let looks_like_prose = match self.content {
            Content::Mixed => {
                self.bare_lines == BareLines::TakenInFence && prose::is_personal(text)
            }
            Content::BareOutput => prose::is_personal(text),
            Content::StampedOutput => prose::is_personal(text) || prose::is_plain_sentence(text),
        };
        !looks_like_prose
    }

    /// Whether a line begins an entry of the log. Among lines with stamps only an error does: a banner or a dump of
    /// settings says nothing about the process.
    pub fn admits_entry(&self, text: &str, is_below_stamps: bool) -> bool {
        if is_below_stamps {
            return bare::tells_of_error(text) && (self.is_fenced || self.admits(text));
        }
        (self.content != Content::StampedOutput || bare::tells_of_error(text)) && self.admits(text)
    }

    pub fn setting(&self) -> Setting {
        if self.is_fenced || self.is_all_one_log() {
            Setting::Code
        } else {
            Setting::Text
        }
    }

    /// Notes that the words of a line showed it to be a program's.
    pub fn expect_more_output(&mut self) {
        if self.is_fenced && self.bare_lines == BareLines::Refused {
            self.bare_lines = BareLines::TakenInFence;
        }
    }

    /// Outside a fence, a blank line or a line of prose ends a pasted log.
    pub fn end_paragraph(&mut self) {
        if !self.is_all_one_log() && !self.is_fenced {
            self.bare_lines = BareLines::Refused;
        }
    }

    /// Notes a line that is no log's.
    pub fn interrupt(&mut self, text: &str) {
        if self.interruption == Interruption::Heading && text.starts_with([' ', '\t']) {
            // The heading was for this line, as initdb's `… start the database server using:` is for a command.
            self.interruption = Interruption::Prose;
        } else if !self.is_fenced && may_introduce_log(text.trim_start()) {
            self.interruption = Interruption::Heading;
        } else {
            self.interruption = self.interruption.max(Interruption::Prose);
        }
        self.end_paragraph();
    }

    /// Returns what stood before the log line that has now come. In a source that is all one log, nothing counts.
    pub fn resume(&mut self) -> Interruption {
        let interruption = std::mem::take(&mut self.interruption);
        if self.is_all_one_log() {
            Interruption::None
        } else {
            interruption
        }
    }
}

/// HashiCorp's programs write their own headings: `==> Vault server started! Log data will stream in below:`.
fn may_introduce_log(text: &str) -> bool {
    !text.starts_with("==> ") && (prose::is_heading(text) || is_title_of_log(text))
}

/// `kubelet logs`, `POD LOGS api-0`
fn is_title_of_log(text: &str) -> bool {
    const MOST_WORDS: usize = 5;
    let names_log =
        |word: &str| word.eq_ignore_ascii_case("log") || word.eq_ignore_ascii_case("logs");
    !text.ends_with('.')
        && !text.bytes().any(|byte| matches!(byte, b':' | b'='))
        && text.split_whitespace().nth(MOST_WORDS).is_none()
        && text.split_whitespace().any(names_log)
}

/// `api-0.yaml` names a pod too, and is its manifest.
fn is_container_log(name: &str) -> bool {
    let file = name.rsplit('/').next().unwrap_or(name);
    let is_manifest = [".json", ".yaml", ".yml"]
        .iter()
        .any(|extension| file.contains(extension))
        && !file.contains(".log");
    path::origin(name).pod.is_some() && !is_manifest
}
