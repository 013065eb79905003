//! Parses a pattern, which reads like the message that it fits: `dial tcp <address>: connection refused`.

use serde::{Deserialize, Serialize};

use super::normal_form::normalise;

/// In characters.
pub(super) const LONGEST_PATTERN: usize = 500;
pub(super) const MOST_CAPTURES: usize = 12;
/// The scan's prefilter cannot look for fewer bytes than this.
pub(super) const SHORTEST_KEYWORD: usize = 11;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Pattern {
    /// Never empty, and with some fixed text.
    pub pieces: Vec<Piece>,
    /// It began with `^`.
    pub is_at_start: bool,
    /// It ended with `$`.
    pub is_at_end: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Piece {
    /// In normal form.
    Text(String),
    /// `<_>` has no name.
    Capture { name: Option<String>, shape: Shape },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Shape {
    /// `<name>`
    Word,
    /// `<name#>`
    Digits,
    /// `<name*>`
    Anything,
}

/// A run of letters and digits in a pattern's fixed text.
pub(crate) struct Word<'a> {
    pub text: &'a str,
    /// If it does, it may be only the end of a message's word.
    pub follows_capture: bool,
    /// If it does, it may be only the start of one.
    pub precedes_capture: bool,
}

impl Pattern {
    pub fn parse(source: &str) -> Result<Self, String> {
        if source.chars().count() > LONGEST_PATTERN {
            return Err(format!(
                "A pattern may have {LONGEST_PATTERN} characters at most."
            ));
        }
        let source = source.trim();
        let body = source.strip_prefix('^').unwrap_or(source);
        let body = body.strip_suffix('$').unwrap_or(body);
        let pattern = Self {
            pieces: parse_pieces(body.trim())?,
            is_at_start: source.starts_with('^'),
            is_at_end: source.ends_with('$'),
        };
        if pattern.texts().all(|text| text.trim().is_empty()) {
            return Err("A pattern needs some fixed text, or it would fit every message.".into());
        }
        if pattern.pieces.len() - pattern.texts().count() > MOST_CAPTURES {
            return Err(format!(
                "A pattern may have {MOST_CAPTURES} captures at most."
            ));
        }
        for name in pattern.names() {
            if pattern.names().filter(|other| *other == name).count() > 1 {
                return Err(format!(
                    "The pattern captures <{name}> twice. Write <_> for one of them."
                ));
            }
        }
        Ok(pattern)
    }

    /// The runs of fixed text, in normal form.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        self.pieces.iter().filter_map(|piece| match piece {
            Piece::Text(text) => Some(text.as_str()),
            Piece::Capture { .. } => None,
        })
    }

    pub fn words_with_digits(&self) -> Vec<Word<'_>> {
        let mut words = Vec::new();
        for (position, piece) in self.pieces.iter().enumerate() {
            let Piece::Text(text) = piece else {
                continue;
            };
            if !text.bytes().any(|byte| byte.is_ascii_digit()) {
                continue;
            }
            let runs: Vec<&str> = text
                .split(|character: char| !character.is_ascii_alphanumeric())
                .collect();
            for (nth, run) in runs.iter().enumerate() {
                let follows_capture = nth == 0 && position > 0;
                let precedes_capture = nth + 1 == runs.len() && position + 1 < self.pieces.len();
                if run.bytes().any(|byte| byte.is_ascii_digit()) {
                    words.push(Word {
                        text: run,
                        follows_capture,
                        precedes_capture,
                    });
                }
            }
        }
        words
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.pieces.iter().filter_map(|piece| match piece {
            Piece::Text(_) => None,
            Piece::Capture { name, .. } => name.as_deref(),
        })
    }

    /// The longest run of fixed text that stands in a log line as it does in the line's message.
    pub fn longest_plain_run(&self) -> &str {
        longest(self.plain_runs())
    }

    /// The longest fixed text that a log line holds even where its message was put together from several fields.
    ///
    /// The message `Sync failed: disk full` may come from `msg="Sync failed" err="disk full"`, so that pattern's
    /// keyword is `sync failed`.
    pub fn keyword(&self) -> &str {
        let clauses = self.plain_runs().flat_map(split_into_clauses);
        longest(clauses.flat_map(split_at_keys).map(str::trim))
    }

    /// The longest word of the fixed text that is not in `keyword`. It is empty if there is none.
    pub fn companion_of(&self, keyword: &str) -> &str {
        let mut companion = "";
        for text in self.texts() {
            for word in text.split(|character: char| !character.is_ascii_alphabetic()) {
                if word.len() >= companion.len() && !keyword.contains(word) {
                    companion = word;
                }
            }
        }
        companion
    }

    fn plain_runs(&self) -> impl Iterator<Item = &str> {
        // JSON loggers escape these marks, and the scan ignores case only in ASCII.
        let may_differ = |character: char| {
            matches!(character, '"' | '<' | '>' | '&' | '\\')
                || (!character.is_ascii() && character.is_lowercase())
        };
        self.texts().flat_map(move |text| text.split(may_differ))
    }
}

/// As `split(": ")`, whose search takes longer to set up than these short texts take to read.
fn split_into_clauses(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = Some(text);
    std::iter::from_fn(move || {
        let text = rest?;
        let end = text.as_bytes().windows(2).position(|pair| pair == b": ");
        rest = end.map(|end| &text[end + 2..]);
        Some(&text[..end.unwrap_or(text.len())])
    })
}

/// `sync failed reason=quota` gives `sync failed` and `quota`.
fn split_at_keys(text: &str) -> impl Iterator<Item = &str> {
    text.split_inclusive('=').map(|part| {
        if !part.ends_with('=') {
            return part;
        }
        match part.rsplit_once(' ') {
            Some((before_key, _)) => before_key,
            None => part.trim_end_matches('='),
        }
    })
}

fn longest<'a>(texts: impl Iterator<Item = &'a str>) -> &'a str {
    texts.max_by_key(|text| text.len()).unwrap_or_default()
}

fn parse_pieces(mut rest: &str) -> Result<Vec<Piece>, String> {
    let mut pieces = Vec::new();
    let mut text = String::new();
    while let Some((before, after)) = rest.split_once('<') {
        text.push_str(before);
        if let Some(after) = after.strip_prefix('<') {
            text.push('<');
            rest = after;
            continue;
        }
        let Some((inside, after)) = after.split_once('>') else {
            return Err("The pattern has a < with no > after it. Write << for a literal <.".into());
        };
        if !text.is_empty() {
            pieces.push(Piece::Text(normalise(&text)));
            text.clear();
        }
        pieces.push(parse_capture(inside)?);
        rest = after;
    }
    text.push_str(rest);
    if !text.is_empty() {
        pieces.push(Piece::Text(normalise(&text)));
    }
    Ok(pieces)
}

fn parse_capture(inside: &str) -> Result<Piece, String> {
    let (name, shape) = if let Some(name) = inside.strip_suffix('#') {
        (name, Shape::Digits)
    } else if let Some(name) = inside.strip_suffix('*') {
        (name, Shape::Anything)
    } else {
        (inside, Shape::Word)
    };
    if !is_name(name) {
        return Err(format!(
            "<{inside}> is not a capture. Write <name>, <name#> or <name*>, with letters, digits and _ in the name, \
             or << for a literal <."
        ));
    }
    let name = match name {
        "_" => None,
        _ => Some(name.to_owned()),
    };
    Ok(Piece::Capture { name, shape })
}

/// Whether `text` can be the name of a capture.
pub(super) fn is_name(text: &str) -> bool {
    let is_allowed = |character: char| character.is_ascii_alphanumeric() || character == '_';
    text.starts_with(|first: char| !first.is_ascii_digit()) && text.chars().all(is_allowed)
}
