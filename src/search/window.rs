//! The rows around what the user sees, and what to ask for next to keep a margin on both sides.

use std::collections::VecDeque;
use std::ops::Range;
use std::rc::Rc;

use super::pager::{Estimate, PageRequest, Reply, Start, Tally};
use super::row::{Cursor, Direction, LogRow};

/// Rows from the anchor on: more are fetched below the first figure, up to the second.
const AHEAD: Range<usize> = 110..150;
/// The same for the rows before it.
const BEHIND: Range<usize> = 40..70;

#[derive(Clone, Debug)]
pub(crate) struct Window {
    pub rows: VecDeque<Rc<LogRow>>,
    pub tally: Tally,
    /// Where to open it, until the first reply says which cursor that is.
    start: Option<Start>,
    /// The top row on screen.
    anchor: Cursor,
    /// It holds every row in this range.
    edges: Range<Cursor>,
    /// The hits before its first row.
    before: Estimate,
    counts_hits: bool,
}

impl Window {
    pub(super) fn new(start: Start, counts_hits: bool) -> Self {
        let (anchor, before, tally) = (Cursor::START, Estimate::default(), Tally::default());
        Self {
            rows: VecDeque::new(),
            tally,
            start: Some(start),
            anchor,
            edges: anchor..anchor,
            before,
            counts_hits,
        }
    }

    /// Stands in while the search goes on. Hits may be missing before and between its rows.
    pub(super) fn preview(rows: Vec<LogRow>, tally: Tally) -> Self {
        let first = rows.first().map_or(Cursor::START, |row| row.cursor);
        Self {
            rows: rows.into_iter().map(Rc::new).collect(),
            tally,
            edges: first..first,
            ..Self::new(Start::Cursor(Cursor::START), true)
        }
    }

    pub(super) fn anchor(&self) -> Cursor {
        self.anchor
    }

    /// Where another window would have to start to take this one's place.
    pub(super) fn place(&self) -> Start {
        self.start.unwrap_or(Start::Cursor(self.anchor))
    }

    pub fn reaches_start(&self) -> bool {
        self.edges.start == Cursor::START
    }

    pub fn reaches_end(&self) -> bool {
        self.edges.end == Cursor::END
    }

    pub(super) fn lacks_rows(&self) -> bool {
        self.next_ask().is_some_and(|ask| ask.rows > 0)
    }

    pub(super) fn next_ask(&self) -> Option<PageRequest> {
        let (behind, ahead) = (
            self.position(self.anchor),
            self.rows.len() - self.position(self.anchor),
        );
        let (start, direction, rows) = match self.start {
            Some(start) => (start, Direction::Forward, AHEAD.end),
            None if ahead < AHEAD.start && !self.reaches_end() => (
                Start::Cursor(self.edges.end),
                Direction::Forward,
                AHEAD.end - ahead,
            ),
            None if behind < BEHIND.start && !self.reaches_start() => (
                Start::Cursor(self.edges.start),
                Direction::Backward,
                BEHIND.end - behind,
            ),
            None if self.counts_hits && self.tally.bytes_left > 0 => {
                (Start::Cursor(self.edges.start), Direction::Backward, 0)
            }
            None => return None,
        };
        Some(PageRequest {
            start,
            direction,
            rows,
        })
    }

    pub(super) fn take(&mut self, ask: &PageRequest, reply: Reply) {
        self.tally = reply.tally;
        if self.start.take().is_some() {
            self.anchor = reply.from;
            self.edges = reply.from..reply.from;
        }
        // Scrolling may have trimmed the edge that the reply continues.
        let (edge, hits_to_edge) = match ask.direction {
            Direction::Forward => (self.edges.end, self.hits_in(0..self.rows.len())),
            Direction::Backward => (self.edges.start, 0.0),
        };
        if reply.from != edge {
            return;
        }
        if reply.before.is_exact || !self.before.is_exact {
            self.before = Estimate {
                value: reply.before.value - hits_to_edge,
                ..reply.before
            };
        }
        for row in reply.rows {
            if ask.direction == Direction::Forward {
                self.edges.end = row.cursor.next();
                self.rows.push_back(Rc::new(row));
            } else {
                (self.edges.start, self.before.value) =
                    (row.cursor, self.before.value - f64::from(row.hits()));
                self.rows.push_front(Rc::new(row));
            }
        }
        match ask.direction {
            Direction::Forward if reply.is_last => self.edges.end = Cursor::END,
            Direction::Backward if reply.is_last => self.edges.start = Cursor::START,
            _ => {}
        }
        if self.reaches_start() {
            self.before = Estimate {
                value: 0.0,
                is_exact: true,
            };
        }
        self.trim();
    }

    pub(super) fn look_at(&mut self, top: Cursor) {
        self.anchor = top;
    }

    /// How many rows lie before `cursor`.
    pub fn position(&self, cursor: Cursor) -> usize {
        self.rows.partition_point(|row| row.cursor < cursor)
    }

    /// Which hit of all is the one at `cursor`, from 1, where that is known.
    pub fn ordinal(&self, cursor: Cursor) -> Option<u64> {
        let at = self.position(cursor);
        let is_hit = self
            .rows
            .get(at)
            .is_some_and(|row| row.cursor == cursor && row.hits() > 0);
        (is_hit && self.before.is_exact)
            .then(|| (self.before.value + self.hits_in(0..at)) as u64 + 1)
    }

    /// About how far down the anchor is, from 0 to 1.
    pub fn share(&self) -> f64 {
        let hits = self.before.value + self.hits_in(0..self.position(self.anchor));
        (hits / self.tally.at_most.max(1.0)).clamp(0.0, 1.0)
    }

    fn hits_in(&self, rows: Range<usize>) -> f64 {
        self.rows.range(rows).map(|row| f64::from(row.hits())).sum()
    }

    fn trim(&mut self) {
        let anchor = self.position(self.anchor);
        if let Some(first_cut) = self.rows.get(anchor + AHEAD.end) {
            self.edges.end = first_cut.cursor;
            self.rows.truncate(anchor + AHEAD.end);
        }
        let surplus = anchor.saturating_sub(BEHIND.end);
        if surplus > 0
            && let Some(first_kept) = self.rows.get(surplus)
        {
            self.edges.start = first_kept.cursor;
            self.before.value += self.hits_in(0..surplus);
            self.rows.drain(..surplus);
        }
    }
}
