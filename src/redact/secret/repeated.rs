//! A secret that is known in one place goes also where it stands with nothing to give it away.

use aho_corasick::{AhoCorasick, AhoCorasickKind, MatchKind};

use super::Found;
use crate::redact::random::{is_hex, looks_random};

/// A longer secret is a key or a JWT, which are known by their shape.
const LENGTHS: std::ops::RangeInclusive<usize> = 8..=200;

pub(super) fn find(found: &mut Found) {
    let text = found.text;
    let mut secrets: Vec<&str> = found
        .edits
        .iter()
        // The password of `user:password`, and the token of `Bearer token`.
        .filter_map(|edit| text[edit.range.clone()].rsplit([':', ' ']).next())
        .filter(|secret| is_distinctive(secret))
        .collect();
    if secrets.is_empty() {
        return;
    }
    secrets.sort_unstable();
    secrets.dedup();
    let Ok(searcher) = AhoCorasick::builder()
        .kind(Some(AhoCorasickKind::NoncontiguousNFA))
        .match_kind(MatchKind::LeftmostLongest)
        .build(secrets)
    else {
        return;
    };
    let is_in_name = |c: char| c.is_ascii_alphanumeric() || c == '-';
    for again in searcher.find_iter(text) {
        if !text[..again.start()].ends_with(is_in_name)
            && !text[again.end()..].starts_with(is_in_name)
        {
            found.hide(again.range());
        }
    }
}

/// Whether it can be nothing else. The password `postgres` is also a word, and 64 hex digits also a container's ID.
fn is_distinctive(secret: &str) -> bool {
    if !LENGTHS.contains(&secret.len()) || secret.len() == 64 && is_hex(secret) {
        return false;
    }
    looks_random(secret) || super::value::looks_like_password(secret)
}
