//! Fits one pattern to a message, by way of a regular expression over the message's normal form.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::OnceLock;

use memchr::memmem::Finder;
use regex::bytes::{Regex, RegexBuilder};

use super::normal_form::Message;
use super::pattern::{Pattern, Piece, Shape};

/// What may stand before a first word: no part of a name or path, but an escaped line break or a Java package.
const BEFORE_WORD: &str = r"(?:^|[^\w./-]|\\[nt])(?:[\w.-]*\.)?";
/// What may follow a last word: no part of a name or path, nor a file's extension.
const AFTER_WORD: &str = r"(?:$|[^\w./-]|\.(?:$|\W))";
/// A pattern of one word could also be an image's name, so no version or digest may follow it.
const AFTER_ONLY_WORD: &str = r"(?:$|[^\w./:@-]|\.(?:$|\W)|:v?(?:$|[^\dv]))";
/// What `$` lets follow.
const END_OF_MESSAGE: &str = r#"[ .,;:!?)\]}"]*$"#;

const CLOSING_PUNCTUATION: [char; 6] = ['.', ',', ';', ':', '!', '?'];
const BRACKETS: [(char, char); 4] = [('(', ')'), ('[', ']'), ('{', '}'), ('<', '>')];
/// No real word stands in more brackets than this, and the limit keeps the time linear.
const MOST_WRAPPINGS: usize = 8;

/// Where a pattern fits the original message, and what it captured there.
pub(super) struct Fit {
    pub range: Range<usize>,
    pub captures: Vec<(String, String)>,
}

/// One pattern's regular expression. Most are never needed, so each is compiled when it first is.
#[derive(Debug, Default)]
pub(super) struct Matcher {
    /// For the pattern's fixed texts, the longest first. They spare most messages the regular expression.
    finders: OnceLock<Vec<Finder<'static>>>,
    regex: OnceLock<Regex>,
}

impl Matcher {
    pub fn is_match(&self, pattern: &Pattern, message: &Message) -> bool {
        if pattern.is_at_end && message.is_cut {
            return false;
        }
        let normal = message.normal.as_bytes();
        let finders = self.finders.get_or_init(|| {
            let mut texts: Vec<_> = pattern.texts().collect();
            texts.sort_by_key(|text| Reverse(text.len()));
            texts
                .into_iter()
                .map(|text| Finder::new(text).into_owned())
                .collect()
        });
        finders.iter().all(|finder| finder.find(normal).is_some())
            && self.regex(pattern).is_match(normal)
    }

    pub fn fit(&self, pattern: &Pattern, message: &Message) -> Option<Fit> {
        let groups = self.regex(pattern).captures(message.normal.as_bytes())?;
        let offsets = message.offsets();
        let mut captures = Vec::new();
        for (position, piece) in pattern.pieces.iter().enumerate() {
            let Piece::Capture {
                name: Some(name),
                shape,
            } = piece
            else {
                continue;
            };
            let Some(group) = groups.name(&format!("piece{position}")) else {
                continue;
            };
            let mut value = &message.original[offsets.in_original(group.range())];
            let is_at_edge = position == 0 || position == pattern.pieces.len() - 1;
            if *shape == Shape::Word && is_at_edge {
                value = without_punctuation(value);
            }
            let value = value.split_whitespace().collect::<Vec<_>>().join(" ");
            if !value.is_empty() {
                captures.push((name.clone(), value));
            }
        }
        let range = offsets.in_original(groups.name("all")?.range());
        Some(Fit { range, captures })
    }

    fn regex(&self, pattern: &Pattern) -> &Regex {
        self.regex.get_or_init(|| {
            RegexBuilder::new(&translate(pattern))
                .unicode(false)
                .build()
                .expect("a pattern's text is escaped, and its length is limited")
        })
    }
}

fn translate(pattern: &Pattern) -> String {
    let mut regex = format!("{}(?<all>", what_may_precede(pattern));
    let mut is_space_taken = false;
    for (position, piece) in pattern.pieces.iter().enumerate() {
        let shape = match piece {
            Piece::Text(text) => {
                regex += &regex::escape(if is_space_taken { &text[1..] } else { text });
                is_space_taken = false;
                continue;
            }
            Piece::Capture { shape, .. } => shape,
        };
        let next = pattern.pieces.get(position + 1);
        let body = match (shape, next) {
            (Shape::Digits, _) => r"\d+",
            (Shape::Word, Some(_)) => r#"[^ "]+?"#,
            (Shape::Word, None) => r#"[^ "]+"#,
            (Shape::Anything, Some(_)) => ".*?",
            (Shape::Anything, None) => ".*",
        };
        // `a <_*> b` must fit `a b`, which has one space where the pattern has two.
        is_space_taken = *shape == Shape::Anything
            && regex.ends_with(' ')
            && matches!(next, Some(Piece::Text(text)) if text.starts_with(' '));
        let group = format!("(?<piece{position}>{body})");
        if is_space_taken {
            regex += &format!("(?:{group} )??");
        } else {
            regex += &group;
        }
    }
    format!("{regex}){}", what_may_follow(pattern))
}

fn is_word_character(character: char) -> bool {
    character.is_ascii_alphanumeric()
}

fn what_may_precede(pattern: &Pattern) -> &'static str {
    match pattern.pieces.first() {
        _ if pattern.is_at_start => "^ ?",
        Some(Piece::Text(text)) if text.starts_with(is_word_character) => BEFORE_WORD,
        _ => "",
    }
}

fn what_may_follow(pattern: &Pattern) -> &'static str {
    match pattern.pieces.as_slice() {
        _ if pattern.is_at_end => END_OF_MESSAGE,
        [Piece::Text(text)] if text.chars().all(is_word_character) => AFTER_ONLY_WORD,
        [.., Piece::Text(text)] if text.ends_with(is_word_character) => AFTER_WORD,
        _ => "",
    }
}

/// `(db:5432),` gives `db:5432`. Brackets that belong to the word stay, as in `[::1]:80`.
fn without_punctuation(whole: &str) -> &str {
    let mut word = whole;
    for _ in 0..MOST_WRAPPINGS {
        word = word.trim_end_matches(CLOSING_PUNCTUATION);
        match BRACKETS
            .iter()
            .find_map(|&pair| without_bracket(word, pair))
        {
            Some(inner) => word = inner,
            None => break,
        }
    }
    if word.is_empty() { whole } else { word }
}

/// Takes off a bracket that has no partner, or a pair that encloses the whole word.
fn without_bracket(word: &str, (opening, closing): (char, char)) -> Option<&str> {
    let openings = word.matches(opening).count();
    let closings = word.matches(closing).count();
    if openings > closings {
        return word.strip_prefix(opening);
    }
    if closings > openings {
        return word.strip_suffix(closing);
    }
    let inner = word.strip_prefix(opening)?.strip_suffix(closing)?;
    // In `[a]-[b]`, the outer brackets are no pair.
    if inner.find(closing) < inner.find(opening) {
        return None;
    }
    Some(inner)
}
