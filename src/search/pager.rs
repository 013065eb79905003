//! Merges the blocks of a corpus under one filter, and plans the reads that this needs.
//!
//! It does no reading itself: run what [`Pager::plan`] gives, [`Pager::learn`] the answers, then take the
//! [`Pager::reply`]. One such round is short, so a long search is many rounds and can stop between any two.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::block_state::BlockState;
use super::corpus::Corpus;
use super::job::{Answer, Around, Found, Job, Want};
use super::query::Query;
use super::row::{Cursor, Direction, LogRow};
use super::view::{Filter, Purpose, Reveal};
use crate::model::{Micros, SourceId};

const ROUND_BYTES: u64 = 64 << 20;
const ROUND_BLOCKS: usize = 2048;
const FIRST_READ_AHEAD: u64 = 128 << 10;
const READ_AHEAD_GROWTH: u64 = 4;
/// Bytes of rows on one side of the cursor, shared out among the blocks that overlap there.
const ROOM: usize = 8 << 20;
const MOST_KEPT: usize = 6 * ROOM;
const MOST_ROOM_FOR_A_BLOCK: usize = 256 << 10;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Start {
    Cursor(Cursor),
    Line(SourceId, u32),
    /// A share of the way through the hits, from 0 to 1.
    Share(f64),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PageRequest {
    pub start: Start,
    pub direction: Direction,
    /// With 0, the round goes to counting hits.
    pub rows: usize,
}

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Reply {
    /// Where the start turned out to be.
    pub from: Cursor,
    /// Nearest first. There may be fewer than were asked for, or none, although more will come.
    pub rows: Vec<LogRow>,
    /// While a search from the top has no row that is sure to be its first: the earliest hits so far.
    pub found_so_far: Vec<LogRow>,
    /// Whether there are no rows beyond these.
    pub is_last: bool,
    /// The hits before `from`.
    pub before: Estimate,
    pub tally: Tally,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Estimate {
    pub value: f64,
    pub is_exact: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tally {
    /// Hits found so far.
    pub hits: u64,
    /// Those, and the lines that are still to be searched.
    pub at_most: f64,
    pub bytes_left: u64,
    pub bytes: u64,
}

/// The row nearest to the last line that was asked for.
#[derive(Clone, Copy)]
struct Landing {
    source: SourceId,
    line: u32,
    cursor: Cursor,
}

pub(crate) struct Pager {
    corpus: Rc<Corpus>,
    filter: Filter,
    purpose: Purpose,
    reveals: Vec<Reveal>,
    /// One for each block of the corpus.
    states: Vec<BlockState>,
    landing: Option<Landing>,
    /// Grows with each round that falls short, so that a rare word soon has every worker reading.
    read_ahead: u64,
}

impl Pager {
    pub fn new(corpus: Rc<Corpus>, filter: Filter, purpose: Purpose) -> Self {
        let query = Query::parse(&filter.query).unwrap_or_default();
        let states = corpus.blocks.iter().map(|placed| {
            let may_have_hits = filter.scope.takes_in(placed.source)
                && filter
                    .range_for(corpus.origin(placed))
                    .is_none_or(|(start, end)| start <= placed.bounds.1 && placed.bounds.0 <= end)
                && filter.may_hold(corpus.origin(placed), &placed.block)
                && query
                    .matcher(corpus.origin(placed), &placed.block)
                    .is_some();
            BlockState::new(placed, filter.scope, (!may_have_hits).then_some(0), false)
        });
        let states = states.collect();
        Self {
            corpus,
            filter,
            purpose,
            reveals: Vec::new(),
            states,
            landing: None,
            read_ahead: FIRST_READ_AHEAD,
        }
    }

    pub fn serves(&self, corpus: &Rc<Corpus>, filter: &Filter) -> bool {
        Rc::ptr_eq(&self.corpus, corpus) && self.filter == *filter
    }

    /// Forgets the rows that the change touches. The counts stand.
    pub fn reveal(&mut self, reveals: &[Reveal]) {
        let old = std::mem::replace(&mut self.reveals, reveals.to_vec());
        let changed = old
            .iter()
            .filter(|it| !reveals.contains(it))
            .chain(reveals.iter().filter(|it| !old.contains(it)));
        for id in changed.flat_map(|reveal| self.corpus.blocks_of(reveal.source, &reveal.lines)) {
            let placed = &self.corpus.blocks[id];
            let has_reveals = reveals.iter().any(|reveal| placed.holds_any(reveal));
            self.states[id] =
                BlockState::new(placed, self.filter.scope, self.states[id].hits, has_reveals);
            self.landing = None;
        }
    }

    /// The reads that would bring `ask` nearer to its answer. Empty if there is something to reply with already.
    pub fn plan(&mut self, ask: &PageRequest) -> Vec<Job> {
        let rows = |around, room| Want::Rows {
            around,
            room,
            purpose: self.purpose,
        };
        let (ids, want) = match ask.start {
            _ if ask.rows == 0 => {
                let uncounted = (0..self.states.len()).filter(|&id| self.states[id].hits.is_none());
                (self.one_round(uncounted, ROUND_BYTES), Want::Count)
            }
            Start::Line(source, line) => {
                let ids = self
                    .corpus
                    .blocks_of(source, &(line..line.saturating_add(1)));
                (
                    ids.filter(|&id| self.states[id].extent.is_some()).collect(),
                    rows(Around::Line(line), MOST_ROOM_FOR_A_BLOCK),
                )
            }
            start => {
                let from = self.resolve(start);
                let (ids, room) = self.blocking(from, ask.direction);
                (
                    ids,
                    Want::Rows {
                        around: Around::Cursor(from),
                        room,
                        purpose: self.purpose,
                    },
                )
            }
        };
        Job::deal(&self.corpus, ids, &self.filter, &self.reveals, want)
    }

    pub fn learn(&mut self, answers: Vec<Answer>) {
        for Answer { id, found } in answers {
            let (Some(state), Some(placed)) = (self.states.get_mut(id), self.corpus.blocks.get(id))
            else {
                continue;
            };
            match found {
                Found::Count(hits) => {
                    let has_reveals = self.reveals.iter().any(|reveal| placed.holds_any(reveal));
                    *state = BlockState::new(placed, self.filter.scope, Some(hits), has_reveals);
                }
                Found::Rows {
                    hits,
                    extent,
                    slice,
                    landing,
                } => {
                    state.hits = Some(hits);
                    state.extent = extent;
                    state.slice = Some(slice);
                    if let Some((line, cursor)) = landing {
                        let source = placed.source;
                        self.landing = Some(Landing {
                            source,
                            line,
                            cursor,
                        });
                    }
                }
                Found::Bins(_) | Found::Patterns(_) => {}
            }
        }
    }

    pub fn reply(&mut self, ask: &PageRequest) -> Reply {
        let from = self.resolve(ask.start);
        let (mut rows, horizon) = self.known_rows(from, ask.direction, ask.rows + 1);
        let is_last = horizon.is_none() && rows.len() <= ask.rows;
        rows.truncate(ask.rows);
        let rows: Vec<LogRow> = rows.into_iter().cloned().collect();
        if rows.len() == ask.rows && self.purpose == Purpose::Display {
            self.read_ahead = FIRST_READ_AHEAD;
        }
        let awaits_first_hit = rows.is_empty()
            && (from, ask.direction) == (Cursor::START, Direction::Forward)
            && self.purpose == Purpose::Display
            && self.filter.narrows();
        let mut found_so_far = Vec::new();
        if awaits_first_hit {
            let known = self.rows_until(from, None, ask.direction, ask.rows);
            found_so_far.extend(known.into_iter().cloned());
        }
        Reply {
            from,
            rows,
            found_so_far,
            is_last,
            before: self.hits_before(from),
            tally: self.tally(),
        }
    }

    /// Up to `count` rows that are certain to come next, and the cursor past which nothing is certain.
    fn known_rows(
        &self,
        from: Cursor,
        direction: Direction,
        count: usize,
    ) -> (Vec<&LogRow>, Option<Cursor>) {
        let limits = self
            .states
            .iter()
            .filter_map(|state| state.known_until(from, direction));
        let horizon = limits.min_by(|a, b| direction.order(*a, *b));
        (self.rows_until(from, horizon, direction, count), horizon)
    }

    /// The nearest `count` of the rows that have been read, short of `horizon`.
    fn rows_until(
        &self,
        from: Cursor,
        horizon: Option<Cursor>,
        direction: Direction,
        count: usize,
    ) -> Vec<&LogRow> {
        let mut rows = Vec::new();
        for state in &self.states {
            match direction {
                Direction::Forward => rows.extend(
                    state
                        .rows_in(&(from..horizon.unwrap_or(Cursor::END)))
                        .iter()
                        .take(count),
                ),
                Direction::Backward => {
                    rows.extend(
                        state
                            .rows_in(&(horizon.unwrap_or(Cursor::START)..from))
                            .iter()
                            .rev()
                            .take(count),
                    );
                }
            }
        }
        let nearer = |a: &&LogRow, b: &&LogRow| direction.order(a.cursor, b.cursor);
        if rows.len() > count {
            rows.select_nth_unstable_by(count, nearer);
            rows.truncate(count);
        }
        rows.sort_by(nearer);
        rows
    }

    /// The blocks that stand between `from` and the next row, with some beyond them, and the room for each.
    fn blocking(&mut self, from: Cursor, direction: Direction) -> (Vec<usize>, usize) {
        if !self.known_rows(from, direction, 1).0.is_empty() {
            return (Vec::new(), 0);
        }
        self.make_room(from);
        let unknown = self.states.iter().enumerate().filter_map(|(id, state)| {
            let limit = state.known_until(from, direction)?;
            let ahead = if direction == Direction::Forward {
                from..limit
            } else {
                limit..from
            };
            state.rows_in(&ahead).is_empty().then_some((limit, id))
        });
        let mut unknown: Vec<_> = unknown.collect();
        unknown.sort_by(|a, b| direction.order(a.0, b.0));
        let at_the_cursor = &unknown[..unknown.partition_point(|&(limit, _)| limit == from)];
        let pressing: u64 = at_the_cursor
            .iter()
            .map(|&(_, id)| self.corpus.blocks[id].size())
            .sum();
        let ids = self.one_round(
            unknown.iter().map(|&(_, id)| id),
            pressing.max(self.read_ahead).min(ROUND_BYTES),
        );
        let room = ROOM / ids.len().max(at_the_cursor.len()).max(1);
        // An export keeps every row that it reads, so it reads no further than it has room for.
        let (most_read_ahead, room) = match self.purpose {
            Purpose::Export { .. } => (ROOM as u64 / 2, room),
            Purpose::Display => (ROUND_BYTES, room.min(MOST_ROOM_FOR_A_BLOCK)),
        };
        self.read_ahead = (self.read_ahead * READ_AHEAD_GROWTH).min(most_read_ahead);
        (ids, room)
    }

    fn one_round(&self, ids: impl Iterator<Item = usize>, bytes: u64) -> Vec<usize> {
        let mut taken = 0;
        let fits = |id: &usize| {
            let has_room = taken < bytes;
            taken += self.corpus.blocks[*id].size();
            has_room
        };
        ids.take(ROUND_BLOCKS).take_while(fits).collect()
    }

    fn make_room(&mut self, cursor: Cursor) {
        let kept: usize = self
            .states
            .iter()
            .filter_map(|state| Some(state.slice.as_ref()?.weight()))
            .sum();
        if kept <= MOST_KEPT {
            return;
        }
        let at_the_cursor = self.states.iter().filter(|state| state.straddles(cursor));
        let room = ROOM / at_the_cursor.count().max(1);
        for state in &mut self.states {
            if !state.straddles(cursor) {
                state.slice = None;
            } else if let Some(slice) = &mut state.slice {
                slice.shrink(cursor, room);
            }
        }
    }

    fn resolve(&self, start: Start) -> Cursor {
        match start {
            Start::Cursor(cursor) => cursor,
            Start::Line(source, line) => match self.landing {
                Some(landing) if landing.source == source && landing.line == line => landing.cursor,
                _ => Cursor::START,
            },
            Start::Share(share) if share <= 0.0 => Cursor::START,
            Start::Share(share) if share >= 1.0 => Cursor::END,
            Start::Share(share) => self.cursor_at(share * self.tally().at_most),
        }
    }

    /// The last cursor that is thought to have at most `hits` before it, found bit by bit.
    fn cursor_at(&self, hits: f64) -> Cursor {
        let cursor = |bits: u128| Cursor {
            time: Micros::MIN.wrapping_add_unsigned((bits >> 64) as u64),
            source: SourceId((bits >> 32) as u32),
            line: bits as u32,
        };
        let fits = |bits| {
            self.states
                .iter()
                .map(|state| state.guess_before(cursor(bits)))
                .sum::<f64>()
                <= hits
        };
        let mut bits = 0;
        for bit in (0..u128::BITS).rev() {
            if fits(bits | 1 << bit) {
                bits |= 1 << bit;
            }
        }
        cursor(bits)
    }

    fn hits_before(&self, cursor: Cursor) -> Estimate {
        let mut sum = Estimate {
            value: 0.0,
            is_exact: true,
        };
        for state in &self.states {
            if let Some(hits) = state.hits_before(cursor) {
                sum.value += f64::from(hits);
            } else {
                sum.value += state.guess_before(cursor);
                sum.is_exact = false;
            }
        }
        sum
    }

    fn tally(&self) -> Tally {
        let mut tally = Tally::default();
        for (state, placed) in self.states.iter().zip(&self.corpus.blocks) {
            match state.hits {
                Some(hits) => tally.hits += u64::from(hits),
                None => tally.bytes_left += placed.size(),
            }
            tally.at_most += state.size();
            tally.bytes += placed.size();
        }
        tally
    }
}
