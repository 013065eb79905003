//! Finds, among many causes, the one that explains a message best.

use std::cmp::Reverse;
use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

use super::cause::{Cause, During, Rank};
use super::gate::Gate;
use super::matcher::{Fit, Matcher};
use super::normal_form::Message;
use super::pattern::{Pattern, SHORTEST_KEYWORD};

/// How well a match explains its message. The fields are compared in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct Strength {
    is_from_user: bool,
    rank: Rank,
    /// In bytes.
    fixed_text: usize,
}

#[derive(Debug, Default)]
pub(super) struct Catalogue {
    causes: Vec<Cause>,
    /// One for each cause.
    matchers: Vec<CauseMatcher>,
    /// Built when the first message is looked up.
    gate: OnceLock<Gate>,
}

/// What a log line must hold for one pattern to match it, in any ASCII case.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Keyword<'a> {
    pub text: &'a str,
    /// A word that stands near it, or nothing. A healthy kubelet logs `orphaned pod` all day, and never with `found`.
    pub companion: &'a str,
}

pub(super) struct Best {
    /// In `Catalogue::causes`.
    pub position: usize,
    pub strength: Strength,
    pub fit: Fit,
}

/// As [`Best`], before its captures are read.
pub(super) struct Strongest {
    pub position: usize,
    /// In the cause's patterns.
    pattern: usize,
    strength: Strength,
}

impl Catalogue {
    pub fn new(causes: Vec<Cause>) -> Self {
        Self {
            matchers: causes.iter().map(CauseMatcher::new).collect(),
            causes,
            gate: OnceLock::new(),
        }
    }

    pub fn causes(&self) -> &[Cause] {
        &self.causes
    }

    pub fn best(&self, message: &Message, during: Option<During>) -> Option<Best> {
        let Strongest {
            position,
            pattern,
            strength,
        } = self.strongest(message, during)?;
        let matcher = &self.matchers[position].patterns[pattern];
        Some(Best {
            position,
            strength,
            fit: matcher.fit(&self.causes[position].patterns[pattern], message)?,
        })
    }

    /// Of two equally strong causes, the earlier one wins.
    pub fn strongest(&self, message: &Message, during: Option<During>) -> Option<Strongest> {
        if self.causes.is_empty() {
            return None;
        }
        let gate = self.gate.get_or_init(|| Gate::new(&self.causes));
        let mut fitting = Vec::new();
        for position in gate.candidates(message) {
            let cause = &self.causes[position];
            if cause.applies(during)
                && let Some(pattern) = self.matchers[position].first_fitting(cause, message)
            {
                let strength = strength(cause, &cause.patterns[pattern]);
                fitting.push((strength, Reverse(position), pattern));
            }
        }
        let (strength, Reverse(position), pattern) = fitting.into_iter().max()?;
        Some(Strongest {
            position,
            pattern,
            strength,
        })
    }

    /// One for each pattern that can match a log line.
    pub fn keywords(&self) -> impl Iterator<Item = Keyword<'_>> {
        let for_log_lines = self.causes.iter().filter(|cause| cause.applies(None));
        for_log_lines.flat_map(|cause| cause.patterns.iter().map(|pattern| keyword(cause, pattern)))
    }
}

fn strength(cause: &Cause, pattern: &Pattern) -> Strength {
    Strength {
        is_from_user: cause.file.is_some(),
        rank: cause.rank,
        fixed_text: pattern.texts().map(str::len).sum(),
    }
}

fn keyword<'a>(cause: &Cause, pattern: &'a Pattern) -> Keyword<'a> {
    let mut text = pattern.keyword();
    if cause.file.is_some() {
        return Keyword {
            text,
            companion: "",
        };
    }
    // One short keyword slows every scan. So a built-in pattern such as `tls: bad record` is looked for as a whole,
    // and is missed only in a line that has `tls` and `bad record` in different fields.
    if text.len() < SHORTEST_KEYWORD {
        text = pattern.longest_plain_run();
    }
    Keyword {
        text,
        companion: pattern.companion_of(text),
    }
}

/// The matchers for one cause's `match` and `unless`.
#[derive(Debug)]
pub(super) struct CauseMatcher {
    patterns: Vec<Matcher>,
    unless: Vec<Matcher>,
}

impl CauseMatcher {
    pub fn new(cause: &Cause) -> Self {
        let matchers = |patterns: &[Pattern]| patterns.iter().map(|_| Matcher::default()).collect();
        Self {
            patterns: matchers(&cause.patterns),
            unless: matchers(&cause.unless),
        }
    }

    /// The position of the first of the cause's patterns that fits, if none of its `unless` does.
    pub fn first_fitting(&self, cause: &Cause, message: &Message) -> Option<usize> {
        let fits = |(matcher, pattern): (&Matcher, &Pattern)| matcher.is_match(pattern, message);
        let first = self.patterns.iter().zip(&cause.patterns).position(fits)?;
        if self.unless.iter().zip(&cause.unless).any(fits) {
            return None;
        }
        Some(first)
    }
}
