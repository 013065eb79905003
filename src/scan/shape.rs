//! The shape of a message: its text less the numbers and IDs that no pattern cares about.
//!
//! `order 17 timed out` and `order 52 timed out` have one shape, so what a known cause says of one holds for the other.
//! `status 403` and `status 503` have two, because some pattern names each number.

use rustc_hash::FxHashSet;

use crate::knowledge::Knowledge;
use crate::read::simd::{self, Lanes};

/// What stands for a run of digits, for a hexadecimal ID, and around a named part of a word. No text in UTF-8 has these bytes.
const NUMBER: u8 = 0xfe;
const ID: u8 = 0xff;
const WORD_START: u8 = 0xfc;
const WORD_END: u8 = 0xfd;

/// The words with digits that the patterns name, such as `403` and `x509`. All are in lower case.
pub(super) struct Shapes {
    whole_words: FxHashSet<Box<[u8]>>,
    /// Those that a capture follows, as it does `50` in `HTTP/1.1 50<_#>`.
    word_starts: Vec<Box<[u8]>>,
    /// Those that follow a capture.
    word_ends: Vec<Box<[u8]>>,
    /// By [`outline`], whether a whole word has it. This spares most numbers a search.
    outlines: Box<[bool; OUTLINES]>,
}

const OUTLINES: usize = 1 << 14;

/// A hash of a word's length and its ends, in any case.
#[inline(always)]
fn outline(word: &[u8]) -> usize {
    let low_bits = |at: usize| usize::from(word[at] & 0x1f);
    (word.len() << 10 ^ low_bits(0) << 5 ^ low_bits(word.len() / 2) << 9 ^ low_bits(word.len() - 1))
        % OUTLINES
}

/// Whether `word` has `part` at `start`, in any case.
#[inline(always)]
fn has_at(word: &[u8], start: usize, part: &[u8]) -> bool {
    let own = word.get(start..start + part.len());
    own.is_some_and(|own| own[0].to_ascii_lowercase() == part[0] && own.eq_ignore_ascii_case(part))
}

impl Shapes {
    pub fn new(knowledge: &Knowledge) -> Self {
        let mut shapes = Self {
            whole_words: FxHashSet::default(),
            word_starts: Vec::new(),
            word_ends: Vec::new(),
            outlines: Box::new([false; _]),
        };
        for word in knowledge.words_with_digits() {
            let bytes: Box<[u8]> = word.text.as_bytes().into();
            if word.precedes_capture && !shapes.word_starts.contains(&bytes) {
                shapes.word_starts.push(bytes.clone());
            }
            if word.follows_capture && !shapes.word_ends.contains(&bytes) {
                shapes.word_ends.push(bytes.clone());
            }
            shapes.outlines[outline(&bytes)] = true;
            shapes.whole_words.insert(bytes);
        }
        shapes
    }

    /// Appends the shape of `text`.
    pub fn append(&self, shape: &mut Vec<u8>, text: &[u8]) {
        let mut copied = 0;
        loop {
            let digit = simd::find(text, copied, Lanes::are_digits);
            if digit == text.len() {
                shape.extend_from_slice(&text[copied..]);
                return;
            }
            let letters = text[copied..digit].iter().rev();
            let start = digit
                - letters
                    .take_while(|byte| byte.is_ascii_alphabetic())
                    .count();
            let end = simd::find(text, digit, |bytes| {
                !(bytes.are_digits() | bytes.are_letters())
            });
            shape.extend_from_slice(&text[copied..start]);
            self.append_word(shape, &text[start..end]);
            copied = end;
        }
    }

    fn append_word(&self, shape: &mut Vec<u8>, word: &[u8]) {
        if self.outlines[outline(word)] {
            let start = shape.len();
            shape.extend(word.iter().map(u8::to_ascii_lowercase));
            if self.whole_words.contains(&shape[start..]) {
                return;
            }
            shape.truncate(start);
        }
        self.append_named_parts(shape, word);
        if word.iter().all(u8::is_ascii_digit) {
            shape.push(NUMBER);
        } else if simd::find(word, 0, Lanes::are_letters_past_f) == word.len() {
            shape.push(ID);
        } else {
            for &byte in word {
                if !byte.is_ascii_digit() {
                    shape.push(byte);
                } else if shape.last() != Some(&NUMBER) {
                    shape.push(NUMBER);
                }
            }
        }
    }

    #[inline(always)]
    fn append_named_parts(&self, shape: &mut Vec<u8>, word: &[u8]) {
        for part in &self.word_starts {
            if has_at(word, 0, part) {
                shape.extend_from_slice(part);
                shape.push(WORD_START);
            }
        }
        for part in &self.word_ends {
            if has_at(word, word.len().saturating_sub(part.len()), part) {
                shape.extend_from_slice(part);
                shape.push(WORD_END);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shape(text: &str) -> Vec<u8> {
        let mut shape = Vec::new();
        Shapes::new(&Knowledge::built_in()).append(&mut shape, text.as_bytes());
        shape
    }

    #[test]
    fn numbers_and_ids_do_not_count() {
        assert_eq!(
            shape("order-1717 took 25ms, id 7f3a9c"),
            shape("order-86 took 777ms, id c4b2")
        );
        assert_eq!(shape("took 5071 or 7750"), shape("took 5098 or 7777"));
    }

    #[test]
    fn a_number_that_a_pattern_names_counts() {
        for (one, other) in [
            ("status 403", "status 777"),
            ("X509: bad", "X777: bad"),
            ("HTTP/1.1 507", "HTTP/1.1 707"),
            ("took 77ms", "took 77s"),
            ("code 77", "code 7f"),
        ] {
            assert_ne!(shape(one), shape(other), "{one}");
        }
    }
}
