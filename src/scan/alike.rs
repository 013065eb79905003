//! Messages that are alike: they differ only in words that hold a digit, such as addresses, counts and pods' names.

use std::fmt;
use std::ops::Range;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use crate::read::repair;
use crate::read::simd::{self, Lanes};
use crate::source::{decode, whole_characters};

/// Messages that agree this far, once masked, are alike. The cause at the end of a chain of errors is seldom later.
pub(super) const COMPARED_BYTES: usize = 400;

/// Stands for a word with a digit. No text in UTF-8 has this byte.
const MASK: u8 = 0xff;

/// A message with a mask for each word that holds a digit. It can be filled again, and then allocates nothing.
#[derive(Debug, Default)]
pub(crate) struct MaskedMessage {
    pub text: Vec<u8>,
    /// Where the masked words stand in the message.
    words: Vec<Range<usize>>,
}

impl MaskedMessage {
    fn of(message: &[u8]) -> Self {
        let mut masked = Self::default();
        masked.fill(message);
        masked
    }

    pub fn fill(&mut self, message: &[u8]) {
        self.text.clear();
        self.words.clear();
        let mut copied = 0;
        while copied < message.len() && self.text.len() < COMPARED_BYTES {
            let window_end = message.len().min(copied + COMPARED_BYTES);
            let digit = simd::find(&message[..window_end], copied, Lanes::are_digits);
            if digit == window_end {
                self.text.extend_from_slice(&message[copied..window_end]);
                break;
            }
            let before = message[copied..digit].iter().rev();
            let start = digit - before.take_while(|&&byte| is_in_word(byte)).count();
            let end = digit
                + message[digit..]
                    .iter()
                    .take_while(|&&byte| is_in_word(byte))
                    .count();
            self.text.extend_from_slice(&message[copied..start]);
            if self.text.len() < COMPARED_BYTES {
                self.text.push(MASK);
                self.words.push(start..end);
            }
            copied = end;
        }
        self.text.truncate(COMPARED_BYTES);
    }
}

/// What some alike messages have in common. It is shown as one of them, with a `*` for each word that varies.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct AlikeMessages {
    #[serde(with = "serde_bytes")]
    masked: Vec<u8>,
    /// For each mask, the word that all have there. It is empty where they differ.
    words: Vec<String>,
}

impl AlikeMessages {
    pub fn of(message: &str) -> Self {
        Self::of_masked(&MaskedMessage::of(message.as_bytes()), message.as_bytes())
    }

    pub fn of_masked(masked: &MaskedMessage, message: &[u8]) -> Self {
        let words = masked.words.iter();
        Self {
            masked: masked.text.clone(),
            words: words
                .map(|word| decode(&message[word.clone()]).into_owned())
                .collect(),
        }
    }

    /// `others` must be alike `first`.
    pub fn of_all<'m>(first: &str, others: impl Iterator<Item = &'m str>) -> Self {
        let mut alike = Self::of(first);
        let mut masked = MaskedMessage::default();
        for other in others {
            masked.fill(other.as_bytes());
            alike.add(&masked, other.as_bytes());
        }
        alike
    }

    /// Equal for all messages that are alike.
    pub fn key(&self) -> &[u8] {
        &self.masked
    }

    /// Takes in a message with the same key.
    pub fn add(&mut self, masked: &MaskedMessage, message: &[u8]) {
        for (common, word) in self.words.iter_mut().zip(&masked.words) {
            if !simd::same(common.as_bytes(), &message[word.clone()]) {
                common.clear();
            }
        }
    }

    /// Takes in messages with the same key.
    pub fn merge(&mut self, other: &Self) {
        for (common, word) in self.words.iter_mut().zip(&other.words) {
            if common != word {
                common.clear();
            }
        }
    }
}

impl fmt::Display for AlikeMessages {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut words = self.words.iter();
        let mut text = Vec::new();
        for &byte in &self.masked {
            if byte != MASK {
                text.push(byte);
                continue;
            }
            match words.next().map(String::as_str) {
                None | Some("") => text.push(b'*'),
                Some(word) => text.extend(word.as_bytes()),
            }
        }
        if self.masked.len() == COMPARED_BYTES {
            // It may have been cut inside a character.
            text.truncate(whole_characters(&text).len());
            text.extend("…".as_bytes());
        }
        out.write_str(repair::plain_characters(decode(&text)).trim_end())
    }
}

/// Groups `items` whose messages are alike, in the order of each group's first item.
pub(crate) fn group_alike<T>(
    items: impl IntoIterator<Item = T>,
    message_of: impl Fn(&T) -> &str,
) -> Vec<Vec<T>> {
    let mut groups: Vec<Vec<T>> = Vec::new();
    let mut positions: FxHashMap<Vec<u8>, usize> = FxHashMap::default();
    let mut masked = MaskedMessage::default();
    for item in items {
        masked.fill(message_of(&item).trim_ascii_end().as_bytes());
        match positions.get(&masked.text) {
            Some(&position) => groups[position].push(item),
            None => {
                positions.insert(masked.text.clone(), groups.len());
                groups.push(vec![item]);
            }
        }
    }
    groups
}

/// The start of `text`, with a `*` for each word that holds a digit.
pub(crate) fn masked(text: &str) -> String {
    let all_vary = AlikeMessages {
        masked: MaskedMessage::of(text.as_bytes()).text,
        words: Vec::new(),
    };
    all_vary.to_string()
}

/// Goes by a table, since the processor would mispredict tests for ranges at every other digit of a hexadecimal ID.
#[inline(always)]
fn is_in_word(byte: u8) -> bool {
    const TABLE: [bool; 256] = {
        let mut table = [false; 256];
        let mut byte = 0_u8;
        while byte.is_ascii() {
            table[byte as usize] =
                byte.is_ascii_alphanumeric() || matches!(byte, b'-' | b'.' | b'_');
            byte += 1;
        }
        table
    };
    TABLE[usize::from(byte)]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn masks_every_word_with_a_digit() {
        assert_eq!(
            masked("dial 10.0.0.1:443 for shop/api-6d5f-x2 took 3s"),
            "dial *:* for shop/* took *"
        );
    }

    #[test]
    fn shows_the_words_that_never_vary() {
        let mut alike = AlikeMessages::of("ip6tables failed for 10.0.0.1:443");
        assert_eq!(alike.to_string(), "ip6tables failed for 10.0.0.1:443");
        alike.merge(&AlikeMessages::of("ip6tables failed for 10.0.0.2:443"));
        alike.merge(&AlikeMessages::of("ip6tables failed for 10.0.0.1:443"));
        assert_eq!(alike.to_string(), "ip6tables failed for *:443");
    }

    #[test]
    fn cuts_a_long_message_between_characters() {
        assert_eq!(masked(&"語".repeat(200)), "語".repeat(133) + "…");
    }
}
