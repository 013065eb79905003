//! The query language: its terms, and what each asks of an entry. `docs/queries.md` is the user's side of it.

mod matching;
mod pairs;
mod pattern;
mod syntax;
mod verbatim;

use std::ops::Range;

use memchr::memmem::Finder;

pub(crate) use matching::{Candidate, Matcher};
use pairs::Pair;
use pattern::{Pattern, ValueTest};
use verbatim::{Extent, Verbatim};

use crate::model::Level;

/// Terms that must all hold. The empty query matches everything.
#[derive(Debug, Default)]
pub(crate) struct Query {
    terms: Vec<Term>,
}

/// Why a query cannot be run, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct QueryError {
    /// Bytes of the query, on character boundaries.
    pub at: Range<usize>,
    pub message: String,
}

#[derive(Debug)]
struct Term {
    negated: bool,
    test: Test,
}

#[derive(Debug)]
enum Test {
    Source(ValueTest),
    Unread,
    Text(Pattern),
    /// The levels that pass, by `Level as usize`.
    Level([bool; Level::COUNT]),
    Field(Box<Key>, ValueTest),
    /// Holds for the line's writer, and for a field with one of these keys.
    Author(Part, Vec<Key>, ValueTest),
}

#[derive(Debug)]
struct Key {
    /// In lower case.
    name: String,
    /// Finds the key's last dotted part, which is how a nested key is written in the line.
    leaf: Finder<'static>,
    /// The whole term, if this is the key that was typed in it.
    verbatim: Option<Verbatim>,
}

/// A part of the answer to "who wrote this line".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Part {
    Namespace,
    Pod,
    Container,
    Node,
}

impl Query {
    pub fn parse(text: &str) -> Result<Self, QueryError> {
        let mut terms = syntax::terms(text)?;
        terms.sort_by_key(|term| term.test.cost());
        Ok(Self { terms })
    }

    /// The parts of `text` that the query asked for, unsorted and perhaps overlapping.
    pub fn hits_in(&self, text: &str) -> Vec<Range<usize>> {
        let patterns = self.wanted().filter_map(|test| match test {
            Test::Text(pattern) => Some(pattern),
            _ => None,
        });
        let mut hits: Vec<_> = patterns
            .flat_map(|pattern| pattern.find_all(text))
            .collect();
        for (key, test) in self.wanted_fields() {
            let lowered = text.to_ascii_lowercase();
            hits.extend(key.verbatim_in(lowered.as_bytes()));
            let pairs = key.pairs_in(lowered.as_bytes());
            let passing = pairs.filter(|pair| test.passes(&text.as_bytes()[pair.value.clone()]));
            hits.extend(passing.map(|pair| pair.key_start..pair.value.end));
        }
        hits
    }

    /// Whether a term asked for this field with this value.
    pub fn wants_field(&self, name: &str, value: &str) -> bool {
        self.wanted_fields()
            .any(|(key, test)| key.names(name) && test.passes(value.as_bytes()))
    }

    fn wanted_fields(&self) -> impl Iterator<Item = (&Key, &ValueTest)> {
        let fields = self.wanted().filter_map(|test| match test {
            Test::Field(key, value) => Some((std::slice::from_ref(key.as_ref()), value)),
            Test::Author(_, keys, value) => Some((keys, value)),
            _ => None,
        });
        fields.flat_map(|(keys, value)| keys.iter().map(move |key| (key, value)))
    }

    fn wanted(&self) -> impl Iterator<Item = &Test> {
        self.terms
            .iter()
            .filter(|term| !term.negated)
            .map(|term| &term.test)
    }
}

impl Test {
    /// Cheap tests run first, so that most lines are turned away without a parse.
    fn cost(&self) -> u8 {
        match self {
            Self::Source(_) | Self::Unread => 0,
            Self::Text(_) => 1,
            Self::Level(_) => 2,
            Self::Field(..) => 3,
            Self::Author(..) => 4,
        }
    }
}

impl Key {
    fn new(name: &str) -> Self {
        let leaf = match name.rsplit_once('.') {
            Some((_, leaf)) if !leaf.is_empty() => leaf,
            _ => name,
        };
        Self {
            name: name.to_owned(),
            leaf: Finder::new(leaf).into_owned(),
            verbatim: None,
        }
    }

    fn verbatim_in<'a>(&'a self, lowered: &'a [u8]) -> impl Iterator<Item = Range<usize>> + 'a {
        self.verbatim.iter().flat_map(|term| term.find_in(lowered))
    }

    /// The pairs whose value is to be tested. `main.go:3` is the start of `main.go:358`, and no part of `main.go:436`.
    fn pairs_in<'a>(&'a self, lowered: &'a [u8]) -> impl Iterator<Item = Pair> + 'a {
        let extent = self.verbatim.as_ref().map(|term| term.extent);
        pairs::written(lowered, &self.leaf)
            .filter(move |pair| extent != Some(Extent::Anywhere) || !pair.is_numbered_name(lowered))
    }

    /// The key `name` stands for the fields `name` and `object.name`.
    fn names(&self, field: &str) -> bool {
        let parts = field
            .len()
            .checked_sub(self.name.len())
            .and_then(|length| field.split_at_checked(length));
        parts.is_some_and(|(parent, rest)| {
            rest.eq_ignore_ascii_case(&self.name) && (parent.is_empty() || parent.ends_with('.'))
        })
    }
}

/// The term that keeps the lines whose `key` is exactly `value`. The key may be one of the language's own.
pub(crate) fn field_term(key: &str, value: &str) -> String {
    let is_bare = |letter: char| letter.is_alphanumeric() || "-_.".contains(letter);
    if !value.is_empty() && value.chars().all(is_bare) {
        format!("{key}={value}")
    } else {
        format!("{key}={}", syntax::quote(value))
    }
}

/// The same for a field of a line, whatever it is called: `source` here is no file's name.
pub(crate) fn line_field_term(key: &str, value: &str) -> String {
    if key.is_empty() {
        syntax::quote(value)
    } else if syntax::is_field_key(key) {
        field_term(key, value)
    } else {
        field_term(&syntax::quote(key), value)
    }
}

/// `query` with one more term.
pub(crate) fn with_term(query: &str, term: &str) -> String {
    let query = query.trim();
    if format!(" {query} ").contains(&format!(" {term} ")) {
        query.to_owned()
    } else {
        format!("{query} {term}").trim_start().to_owned()
    }
}

/// The query for the lines that no reader understood, in one source or in all.
pub(crate) fn unread_query(source: Option<&str>) -> String {
    with_term(
        &source
            .map(|name| field_term("source", name))
            .unwrap_or_default(),
        "is:unread",
    )
}
