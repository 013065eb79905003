//! Follows the PIDs in one stream. A new PID is a new process, unless the PIDs turn out to take turns.

use rustc_hash::FxHashMap;

use crate::model::{Fact, Observation, Process};

struct PidLines {
    first: u32,
    last: u32,
    /// The position of the observation that announced it.
    announcement: Option<usize>,
}

#[derive(Default)]
pub(super) struct Pids {
    /// That of the last line. Most streams have no other.
    current: Option<(u32, PidLines)>,
    others: FxHashMap<u32, PidLines>,
}

impl Pids {
    /// Whether `pid` is new, and not the stream's first.
    pub fn is_another(&self, pid: u32) -> bool {
        self.current
            .as_ref()
            .is_some_and(|(current, _)| *current != pid && !self.others.contains_key(&pid))
    }

    pub fn note(&mut self, pid: u32, line: u32, announcement: Option<usize>) {
        if let Some((other, lines)) = self.current.take_if(|(current, _)| *current != pid) {
            self.others.insert(other, lines);
        }
        let (_, lines) = self.current.get_or_insert_with(|| {
            let new = PidLines {
                first: line,
                last: line,
                announcement,
            };
            (pid, self.others.remove(&pid).unwrap_or(new))
        });
        lines.last = line;
    }

    /// PIDs that take turns are threads or workers, and not one process after another.
    pub fn correct_for_threads(&self, observations: &mut [Observation]) {
        let current = self.current.iter().map(|(_, lines)| lines);
        let mut pids: Vec<_> = self.others.values().chain(current).collect();
        pids.sort_by_key(|lines| (lines.first, lines.last));
        let take_turns = pids.windows(2).any(|pair| pair[0].last > pair[1].first);
        if !take_turns {
            return;
        }
        for position in pids.iter().filter_map(|lines| lines.announcement) {
            if let Some(observation) = observations.get_mut(position)
                && observation.fact == Fact::Process(Process::NewPid)
            {
                observation.fact = Fact::Process(Process::OtherPid);
            }
        }
    }
}
