//! The shape of a message: its text less the numbers and IDs that no pattern cares about.
//!
//! `order 17 timed out` and `order 52 timed out` have one shape, so what a known cause says of one holds for the other.
//! `status 403` and `status 503` have two, because some pattern names each number.

use rustc_hash::FxHashSet;

use crate::knowledge::Knowledge;
use crate::read::simd::{self, Lanes};

/// What stands for a run of digits, and for a hexadecimal ID. No text in UTF-8 has these bytes.
const NUMBER: u8 = 0xfe;
const ID: u8 = 0xff;

/// The words with digits that the patterns name, such as `403` and `x509`. All are in lower case.
#[derive(Default)]
pub(super) struct Shapes {
    whole_words: FxHashSet<Box<[u8]>>,
    /// Those that touch a capture, as `50` does in `HTTP/1.1 50<_#>`.
    word_parts: Vec<Box<[u8]>>,
    longest_word: usize,
    /// A [`bit_of`] each for the first bytes of `word_parts`, and for the last.
    part_ends: [u64; 2],
}

/// Tells letters and digits apart, in any case.
#[inline(always)]
fn bit_of(byte: u8) -> u64 {
    1 << (byte.to_ascii_uppercase() % 64)
}

#[inline(always)]
fn is_at_an_end(part: &[u8], word: &[u8]) -> bool {
    let Some(last_start) = word.len().checked_sub(part.len()) else {
        return false;
    };
    let is_at = |start: usize| {
        word[start].to_ascii_lowercase() == part[0]
            && word[start..][..part.len()].eq_ignore_ascii_case(part)
    };
    is_at(0) || is_at(last_start)
}

impl Shapes {
    pub fn new(knowledge: &Knowledge) -> Self {
        let mut shapes = Self::default();
        for word in knowledge.words_with_digits() {
            let bytes: Box<[u8]> = word.text.as_bytes().into();
            shapes.longest_word = shapes.longest_word.max(bytes.len());
            if !word.touches_capture {
                shapes.whole_words.insert(bytes);
            } else if !shapes.word_parts.contains(&bytes) {
                shapes.part_ends[0] |= bit_of(bytes[0]);
                shapes.part_ends[1] |= bit_of(bytes[bytes.len() - 1]);
                shapes.word_parts.push(bytes);
            }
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
        if self.is_named(word, shape) {
            shape.extend_from_slice(word);
        } else if word.iter().all(u8::is_ascii_digit) {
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

    /// Whether a pattern names `word`. The end of `scratch` is used, and left as it was.
    fn is_named(&self, word: &[u8], scratch: &mut Vec<u8>) -> bool {
        let [firsts, lasts] = self.part_ends;
        let may_have_part =
            firsts & bit_of(word[0]) != 0 || lasts & bit_of(word[word.len() - 1]) != 0;
        if may_have_part && self.word_parts.iter().any(|part| is_at_an_end(part, word)) {
            return true;
        }
        if word.len() > self.longest_word {
            return false;
        }
        let length = scratch.len();
        scratch.extend(word.iter().map(u8::to_ascii_lowercase));
        let is_named = self.whole_words.contains(&scratch[length..]);
        scratch.truncate(length);
        is_named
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
