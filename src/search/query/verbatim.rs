//! A term as the text that it is.
//!
//! People search for what they copied from a line, and `watch=true` or `reflector.go:3` then looks like a term. It
//! must find that line, wherever the line's own fields begin and end.

use std::ops::Range;

use memchr::memmem::Finder;

use super::pairs::is_in_word;

#[derive(Debug)]
pub(super) struct Verbatim {
    /// In lower case.
    text: Finder<'static>,
    pub extent: Extent,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Extent {
    /// As grep would find it.
    Anywhere,
    /// Not inside a longer key or value: `code=20` is in `?code=20&x`, and not in `code=200` or `exitcode=20`.
    WholeWords,
}

impl Verbatim {
    pub fn new(text: &str, extent: Extent) -> Self {
        let text = Finder::new(&text.to_ascii_lowercase()).into_owned();
        Self { text, extent }
    }

    pub fn find_in<'a>(&'a self, lowered: &'a [u8]) -> impl Iterator<Item = Range<usize>> + 'a {
        let length = self.text.needle().len();
        let found = self.text.find_iter(lowered).map(move |at| at..at + length);
        found.filter(|at| self.extent == Extent::Anywhere || stands_alone(lowered, at))
    }
}

fn stands_alone(text: &[u8], at: &Range<usize>) -> bool {
    let has_longer_key = text[..at.start].last().is_some_and(|&it| is_in_word(it));
    let has_longer_value = match text[at.end..] {
        // As in `1.2`, `shop/api` and `db:5432`. At the end of a sentence these are punctuation.
        [b'.' | b'/' | b':' | b'@' | b'%' | b'+', next, ..] => is_in_word(next),
        [next, ..] => is_in_word(next) || !next.is_ascii(),
        [] => false,
    };
    !has_longer_key && !has_longer_value
}
