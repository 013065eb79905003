//! Applies a query to the entries of one block, doing as little as it can for each.

use std::ops::Range;

use memchr::memmem::Finder;

use super::pattern::ValueTest;
use super::{Key, Part, Query, Term, Test, pairs};
use crate::model::{Authorship, Block, Level, Name};
use crate::read::line::{self, Writer, with_head};
use crate::read::repair;
use crate::search::corpus::Origin;
use crate::search::entries::line_end;

/// A query with everything that the index can answer taken out of it.
pub(crate) struct Matcher<'a> {
    /// Each term, with the lines for which it is known to hold without a look at their text.
    terms: Vec<(&'a Term, Vec<Range<u32>>)>,
}

/// An entry to be tested.
pub(crate) struct Candidate<'a> {
    pub line: u32,
    pub level: Level,
    pub text: &'a [u8],
    /// `text` with its ASCII letters in lower case. May be empty unless [`Matcher::reads_text`].
    pub lowered: &'a [u8],
}

impl Query {
    /// `None` if no line of the block can match.
    pub fn matcher<'a>(&'a self, origin: &Origin, block: &Block) -> Option<Matcher<'a>> {
        let mut terms = Vec::new();
        for term in &self.terms {
            let known = match &term.test {
                Test::Source(name) if name.passes(origin.name.as_bytes()) == term.negated => {
                    return None;
                }
                Test::Source(_) => continue,
                Test::Level(passing) => {
                    let mut present = block
                        .levels
                        .iter()
                        .zip(passing)
                        .filter(|(count, _)| **count > 0);
                    if present.all(|(_, passes)| *passes == term.negated) {
                        return None;
                    }
                    Vec::new()
                }
                Test::Unread if origin.unread_in(block).is_empty() && !term.negated => return None,
                Test::Unread => origin.unread_in(block).to_vec(),
                Test::Author(part, _, value) => {
                    let passes = |author: &&Authorship| {
                        part.of(author)
                            .is_some_and(|it| value.passes(it.as_bytes()))
                    };
                    origin
                        .authors_in(block)
                        .iter()
                        .filter(passes)
                        .map(|author| author.lines.clone())
                        .collect()
                }
                Test::Text(_) | Test::Field(..) => Vec::new(),
            };
            terms.push((term, known));
        }
        Some(Matcher { terms })
    }
}

impl<'a> Matcher<'a> {
    pub fn reads_text(&self) -> bool {
        self.terms
            .iter()
            .any(|(term, _)| !matches!(term.test, Test::Level(_) | Test::Unread))
    }

    /// The most telling set of words of which every match holds one. Empty if there is none.
    pub fn clues(&self) -> &'a [Finder<'static>] {
        let required = self
            .terms
            .iter()
            .filter(|(term, known)| !term.negated && known.is_empty());
        let sets = required.flat_map(|&(term, _)| match &term.test {
            Test::Text(pattern) => [&pattern.clues[..], &[]],
            Test::Field(key, value) if !key.may_be_unwritten() => {
                [std::slice::from_ref(&key.leaf), value.clues()]
            }
            Test::Field(_, value) | Test::Author(_, _, value) => [value.clues(), &[]],
            Test::Source(_) | Test::Unread | Test::Level(_) => [&[][..], &[]],
        });
        sets.max_by_key(|set| set.iter().map(|clue| clue.needle().len()).min())
            .unwrap_or_default()
    }

    pub fn matches(&self, entry: &Candidate<'_>) -> bool {
        self.terms.iter().all(|(term, known)| {
            let after = known.partition_point(|lines| lines.end <= entry.line);
            let is_known = known
                .get(after)
                .is_some_and(|lines| lines.contains(&entry.line));
            (is_known || entry.passes(&term.test)) != term.negated
        })
    }
}

impl Candidate<'_> {
    fn passes(&self, test: &Test) -> bool {
        match test {
            Test::Source(_) | Test::Unread => false,
            Test::Text(pattern) => pattern.is_in(self.text, self.lowered),
            Test::Level(passing) => passing[self.level as usize],
            Test::Field(_, value) | Test::Author(_, _, value) if !self.has_any(value.clues()) => {
                false
            }
            Test::Field(key, value) => self.has_field(key, |found| value.passes(found)),
            Test::Author(part, keys, value) => {
                self.was_written_by(*part, value) || {
                    // klog writes a pod as `namespace/name`.
                    let passes = |found: &[u8]| {
                        value.passes(found)
                            || found
                                .rsplit(|&byte| byte == b'/')
                                .next()
                                .is_some_and(|it| value.passes(it))
                    };
                    keys.iter().any(|key| self.has_field(key, passes))
                }
            }
        }
    }

    fn has_any(&self, clues: &[Finder<'_>]) -> bool {
        clues.is_empty() || clues.iter().any(|clue| clue.find(self.lowered).is_some())
    }

    fn first_line(&self) -> &[u8] {
        &self.text[..line_end(self.text, 0)]
    }

    fn was_written_by(&self, part: Part, value: &ValueTest) -> bool {
        let passes = |name: &[u8]| !name.is_empty() && value.passes(name);
        with_head(self.first_line(), |head| {
            passes(part.of_writer(&head.writer))
        }) == Some(true)
    }

    fn has_field(&self, key: &Key, passes: impl Fn(&[u8]) -> bool) -> bool {
        if key.verbatim_in(self.lowered).next().is_some() {
            return true;
        }
        // Only a value that is nested or escaped needs the parser.
        let mut needs_parse = key.may_be_unwritten();
        for pair in key.pairs_in(self.lowered) {
            let value = &self.text[pair.value.clone()];
            if passes(value) && key.has_parent_at_end_of(&self.lowered[..pair.key_start]) {
                return true;
            }
            needs_parse |= pair.may_go_on(self.text);
        }
        needs_parse |=
            memchr::memchr(b'\\', self.text).is_some() && key.leaf.find(self.lowered).is_some();
        let is_inside = |text: &str| {
            let lowered = text.to_ascii_lowercase();
            let lowered = lowered.as_bytes();
            key.verbatim_in(lowered).next().is_some()
                || key.pairs_in(lowered).any(|pair| {
                    passes(&text.as_bytes()[pair.value])
                        && key.has_parent_at_end_of(&lowered[..pair.key_start])
                })
        };
        needs_parse
            && line::parse(repair::clean(self.first_line()).trim_start()).is_some_and(|line| {
                (key.is_message() && passes(line.message.as_bytes()))
                    || is_inside(&line.message)
                    || line.fields.iter().any(|(name, value)| {
                        (key.names(name) && passes(value.as_bytes())) || is_inside(value)
                    })
            })
    }
}

impl Key {
    fn is_message(&self) -> bool {
        matches!(self.name.as_str(), "msg" | "message")
    }

    /// Whether a line can have the field by its place alone, with no key written before it.
    fn may_be_unwritten(&self) -> bool {
        self.is_message() || self.name == "logger"
    }

    /// Whether the text before a `name` makes it the key `object.name`, by a dot or by nesting.
    fn has_parent_at_end_of(&self, before: &[u8]) -> bool {
        let leaf_start = self.name.len() - self.leaf.needle().len();
        let Some(path) = self.name[..leaf_start].strip_suffix('.') else {
            return true;
        };
        let parent = path.rsplit('.').next().unwrap_or(path);
        before
            .strip_suffix(b".")
            .or_else(|| pairs::before_enclosing_object(before))
            .is_some_and(|it| it.ends_with(parent.as_bytes()))
    }
}

impl Part {
    fn of(self, author: &Authorship) -> Option<&Name> {
        match self {
            Self::Namespace => author.namespace.as_ref(),
            Self::Pod => author.pod.as_ref(),
            Self::Container => author.container.as_ref(),
            Self::Node => author.node.as_ref(),
        }
    }

    fn of_writer<'a>(self, writer: &Writer<'a>) -> &'a [u8] {
        match self {
            Self::Namespace => writer.namespace,
            Self::Pod => writer.pod,
            Self::Container => writer.container,
            Self::Node => writer.host,
        }
    }
}
