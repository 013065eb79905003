//! Names for sources: unique, printable, and the same in whatever order the inputs came.

use std::io;

use rustc_hash::FxHashMap;

use super::limits::MAX_NAME_CHARS;
use super::text::{Text, TextReader};

/// The name of a paste, and of standard input.
pub(crate) const PASTE_NAME: &str = "paste.txt";

/// The names that are taken, each with the last number that was put after it.
#[derive(Default)]
pub(crate) struct Names(FxHashMap<String, u32>);

impl Names {
    /// `name` if it is free, else `name (2)`, `name (3)` and so on.
    pub fn claim(&mut self, name: &str) -> String {
        let mut number = self.0.get(name).copied().unwrap_or(1);
        let mut free = name.to_owned();
        while self.0.contains_key(&free) {
            number += 1;
            free = format!("{name} ({number})");
        }
        self.0.insert(free.clone(), 1);
        self.0.insert(name.to_owned(), number);
        free
    }
}

/// A name as it was before [`Names::claim`] gave it a number.
pub(crate) fn unnumbered(name: &str) -> &str {
    match name
        .strip_suffix(')')
        .and_then(|rest| rest.rsplit_once(" ("))
    {
        Some((name, number)) if number.parse::<u32>().is_ok() => name,
        _ => name,
    }
}

/// Puts inputs in the order in which they claim their names: by name, then by content.
pub(crate) fn sort_inputs<T>(
    inputs: &mut [T],
    name: fn(&T) -> &str,
    stored: fn(&T) -> Option<&dyn Text>,
) {
    let size = |input: &T| stored(input).map(Text::size);
    inputs.sort_by(|a, b| (name(a), size(a)).cmp(&(name(b), size(b))));
    for twins in inputs.chunk_by_mut(|a, b| (name(a), size(a)) == (name(b), size(b))) {
        if twins.len() > 1 {
            twins.sort_by_cached_key(|input| stored(input).and_then(checksum));
        }
    }
}

fn checksum(text: &dyn Text) -> Option<u32> {
    let mut sum = flate2::CrcWriter::new(io::sink());
    io::copy(
        &mut io::BufReader::with_capacity(1 << 20, TextReader::new(text)),
        &mut sum,
    )
    .ok()?;
    Some(sum.crc().sum())
}

pub(super) fn member_name(archive: &str, path: &str) -> String {
    let parts = path
        .split(['/', '\\'])
        .filter(|part| !matches!(*part, "" | "."));
    printable(
        &std::iter::once(archive)
            .chain(parts)
            .collect::<Vec<_>>()
            .join("/"),
    )
}

pub(crate) fn printable(name: &str) -> String {
    name.chars()
        .take(MAX_NAME_CHARS)
        .map(|c| {
            if c.is_control() {
                char::REPLACEMENT_CHARACTER
            } else {
                c
            }
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_taken_name_gets_the_next_free_number() {
        let mut names = Names::default();
        let claimed = ["a", "a (2)", "a", "a (3)", "a"].map(|name| names.claim(name));
        assert_eq!(claimed, ["a", "a (2)", "a (3)", "a (3) (2)", "a (4)"]);
    }
}
