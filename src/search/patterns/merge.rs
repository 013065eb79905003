//! Joins the templates that differ only in names with no digit, such as those of namespaces and users.

use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::LinePattern;
use crate::model::Level;

/// Two templates that differ in a name may be two messages, as with `read-only` and `read/write`. Three are not.
const FEWEST_NAMES: usize = 3;
/// A plain word can be a cause, as `refused` and `reset` are, so it takes many to make it a variable.
const FEWEST_WORDS: usize = 8;
/// With fewer fixed words, a pattern would say nothing.
const FEWEST_FIXED: usize = 2;

pub(super) fn merged(patterns: Vec<LinePattern>) -> Vec<LinePattern> {
    let keys = patterns.iter().map(without_names).collect();
    let patterns = joined_by(patterns, keys, FEWEST_NAMES);
    let keys = without_likeliest_variable(&patterns);
    joined_by(patterns, keys, FEWEST_WORDS)
}

/// Patterns with one key are joined, if there are at least `fewest` of them.
fn joined_by(patterns: Vec<LinePattern>, keys: Vec<String>, fewest: usize) -> Vec<LinePattern> {
    let mut groups: FxHashMap<(Level, String), Vec<LinePattern>> = FxHashMap::default();
    for (pattern, key) in patterns.into_iter().zip(keys) {
        groups
            .entry((pattern.level, key))
            .or_default()
            .push(pattern);
    }
    let mut joined = Vec::new();
    for group in groups.into_values() {
        if group.len() < fewest {
            joined.extend(group);
        } else {
            joined.extend(group.into_iter().reduce(|mut all, next| {
                all.text = in_common(&all.text, &next.text);
                all.absorb(next);
                all
            }));
        }
    }
    joined
}

/// `pod=cart` is a name behind the key `pod=`.
fn split_key(word: &str) -> (&str, &str) {
    word.split_at(word.find('=').map_or(0, |sign| sign + 1))
}

fn is_name(word: &str) -> bool {
    let word = word.trim_end_matches([':', ',', '.']);
    let is_enclosed =
        word.starts_with(['"', '\'', '[', '(']) && word.ends_with(['"', '\'', ']', ')']);
    let is_mark = |letter: char| letter.is_ascii_digit() || "*/-_.=".contains(letter);
    is_enclosed || word.contains(is_mark)
}

fn without_names(pattern: &LinePattern) -> String {
    let mut fixed = 0;
    let mut key = String::new();
    for word in pattern.text.split(' ') {
        if is_name(word) {
            let (word_key, _) = split_key(word);
            key.extend([
                if is_name(word_key.trim_end_matches('=')) {
                    ""
                } else {
                    word_key
                },
                "* ",
            ]);
        } else {
            key.extend([word, " "]);
            fixed += 1;
        }
    }
    if fixed < FEWEST_FIXED {
        pattern.text.clone()
    } else {
        key
    }
}

/// For each pattern, its text less the word in which the most other patterns differ from it alone.
fn without_likeliest_variable(patterns: &[LinePattern]) -> Vec<String> {
    let mut variants: FxHashMap<u64, u32> = FxHashMap::default();
    for hash in patterns.iter().flat_map(hashes_without_each_word) {
        *variants.entry(hash).or_default() += 1;
    }
    let key = |pattern: &LinePattern| {
        let mut words: Vec<&str> = pattern.text.split(' ').collect();
        let hashes = hashes_without_each_word(pattern).into_iter().enumerate();
        if words.len() > FEWEST_FIXED
            && let Some((position, _)) = hashes.max_by_key(|(_, hash)| variants[hash])
        {
            words[position] = "*";
        }
        words.join(" ")
    };
    patterns.iter().map(key).collect()
}

/// A sum over the words, so that each can be taken out again at no cost.
fn hashes_without_each_word(pattern: &LinePattern) -> Vec<u64> {
    let words = pattern.text.split(' ').enumerate();
    let hashes: Vec<u64> = words.map(|word| FxBuildHasher.hash_one(word)).collect();
    let sum = hashes.iter().fold(0_u64, |sum, &it| sum.wrapping_add(it));
    hashes.iter().map(|&own| sum.wrapping_sub(own)).collect()
}

/// Both have the same number of words.
fn in_common(a: &str, b: &str) -> String {
    let common = |(a, b): (&str, &str)| {
        if a == b {
            return a.to_owned();
        }
        let (key, other_key) = (split_key(a).0, split_key(b).0);
        let is_end = |mark: &char| ":,".contains(*mark) && b.ends_with(*mark);
        let end = a.chars().next_back().filter(is_end);
        let mut word = if key == other_key { key } else { "" }.to_owned() + "*";
        word.extend(end);
        word
    };
    let words: Vec<String> = a.split(' ').zip(b.split(' ')).map(common).collect();
    words.join(" ")
}
