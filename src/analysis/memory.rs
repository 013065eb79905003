//! Keeps the observations of a whole case within its limit, by cutting the largest sources to one size.
//!
//! That size depends only on how much each source has, and not on the order in which they come.

use crate::model::{Problem, ProblemKind, grouped, limits};
use crate::scan::Scanned;

/// Sources are cut once they are over by one part in so many. Cutting at each further source would take quadratic time.
const SLACK: usize = 8;

/// Gathers sources, each with the key that orders it.
pub(super) struct Allowance<K> {
    limit: usize,
    /// The most observations that one source keeps. It only falls.
    share: usize,
    held: usize,
    sources: Vec<HeldSource<K>>,
}

struct HeldSource<K> {
    key: K,
    scanned: Scanned,
    /// The line of the first observation that was dropped.
    cut_at: Option<u32>,
}

impl<K> HeldSource<K> {
    /// Returns how many observations are left.
    fn cut_to(&mut self, share: usize) -> usize {
        let observations = &mut self.scanned.observations;
        if let Some(first_dropped) = observations.get(share) {
            self.cut_at = Some(first_dropped.place.line);
            observations.truncate(share);
            observations.shrink_to_fit();
        }
        observations.len()
    }
}

impl<K: Ord + Copy> Allowance<K> {
    pub fn new(limit: usize) -> Self {
        Self {
            limit,
            share: limit,
            held: 0,
            sources: Vec::new(),
        }
    }

    pub fn add(&mut self, key: K, scanned: Scanned) {
        let mut source = HeldSource {
            key,
            scanned,
            cut_at: None,
        };
        self.held += source.cut_to(self.share);
        self.sources.push(source);
        if self.held > self.limit + self.limit / SLACK {
            self.cut();
        }
    }

    /// In the order of their keys. Each source that was cut has a problem that says so.
    pub fn finish(mut self) -> Vec<(K, Scanned)> {
        if self.held > self.limit {
            self.cut();
        }
        self.sources.sort_by_key(|source| source.key);
        let mut sources = Vec::new();
        for mut held in self.sources {
            if let Some(line) = held.cut_at {
                let source = &mut held.scanned.source;
                source.problems.push(was_cut(&source.label.name, line));
            }
            sources.push((held.key, held.scanned));
        }
        sources
    }

    fn cut(&mut self) {
        let sources = self.sources.iter();
        let mut sizes: Vec<_> = sources.map(|it| it.scanned.observations.len()).collect();
        sizes.sort_unstable();
        // The small sources keep all that they have, and the others share what that leaves.
        let mut room = self.limit;
        for (position, &size) in sizes.iter().enumerate() {
            let share = room / (sizes.len() - position);
            if size > share {
                self.share = share;
                break;
            }
            room -= size;
        }
        let sources = self.sources.iter_mut();
        self.held = sources.map(|source| source.cut_to(self.share)).sum();
    }
}

fn was_cut(name: &str, line: u32) -> Problem {
    Problem {
        kind: ProblemKind::Limit,
        line: None,
        message: format!(
            "{name} is in the timelines only up to line {line}, since the case has reached its limit of {} \
             observations. To see the rest, open it with fewer other files.",
            grouped(limits::CASE_OBSERVATIONS as u64)
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::analysis::scan_text;
    use crate::model::Label;

    fn events(count: usize) -> Scanned {
        let header = "LAST SEEN   TYPE     REASON   OBJECT      MESSAGE\n";
        let row = "5m          Normal   Odd      pod/api-0   Something happened\n";
        let text = header.to_owned() + &row.repeat(count);
        scan_text(Label::named("events"), text.as_bytes())
    }

    /// How many observations each source keeps, and its problems.
    fn kept(limit: usize, sizes: &[usize]) -> Vec<(usize, Vec<String>)> {
        let mut allowance = Allowance::new(limit);
        for &size in sizes {
            allowance.add(size, events(size));
        }
        let outline = |(_, scanned): (usize, Scanned)| {
            let problems = scanned.source.problems.into_iter();
            let messages = problems.map(|problem| problem.message).collect();
            (scanned.observations.len(), messages)
        };
        allowance.finish().into_iter().map(outline).collect()
    }

    #[test]
    fn a_case_at_its_limit_is_whole() {
        assert_eq!(kept(30, &[20, 10]), [(10, vec![]), (20, vec![])]);
    }

    #[test]
    fn the_largest_sources_are_cut_alike_in_any_order_and_name_the_limit() {
        let cut = vec![
            "events is in the timelines only up to line 15, since the case has reached its limit of 3,000,000 \
             observations. To see the rest, open it with fewer other files."
                .to_owned(),
        ];
        let expected = [(3, vec![]), (13, cut.clone()), (13, cut)];
        for sizes in [[3, 20, 50], [50, 20, 3], [20, 3, 50], [50, 3, 20]] {
            assert_eq!(kept(30, &sizes), expected, "{sizes:?}");
        }
    }
}
