//! stern announces each container that it follows, and then puts that container's names before its lines.

use rustc_hash::FxHashMap;

use crate::read::line::{Head, Wrappers};
use crate::read::marker::Container;

/// Bounds the search among the prefixes that share a first word, as those of one namespace do.
const MOST_PREFIXES: usize = 1000;

#[derive(Default)]
pub(super) struct SternPrefixes {
    /// Each prefix is `[namespace] pod container`.
    by_first_word: FxHashMap<String, Vec<Vec<String>>>,
}

impl SternPrefixes {
    pub fn add(&mut self, container: Container) {
        let words = [container.namespace, Some(container.pod), container.name];
        let prefix: Vec<String> = words.into_iter().flatten().map(str::to_owned).collect();
        let known = self.by_first_word.entry(prefix[0].clone()).or_default();
        if !known.contains(&prefix) && known.len() < MOST_PREFIXES {
            known.push(prefix);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.by_first_word.is_empty()
    }

    /// The head of a line that has nothing but one of the prefixes to mark it.
    pub fn head<'a>(&self, text: &'a str) -> Option<Head<'a>> {
        if self.is_empty() {
            return None;
        }
        let candidates = self.by_first_word.get(text.split(' ').next()?)?;
        let prefix = candidates
            .iter()
            .find(|prefix| text.split(' ').take(prefix.len()).eq(prefix.iter()))?;
        let mut words = text.splitn(prefix.len() + 1, ' ').map(str::as_bytes);
        let namespace = if prefix.len() == 3 {
            words.next()?
        } else {
            &[]
        };
        let pod = words.next()?;
        let container = words.next()?;
        let mut head = Head::of_any_line(words.next().unwrap_or_default());
        head.writer.namespace = namespace;
        head.writer.pod = pod;
        head.writer.container = container;
        head.wrappers.add(Wrappers::STERN);
        Some(head)
    }
}
