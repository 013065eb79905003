//! The state of the lines pane, and every way in which the user changes it.

use std::ops::Range;
use std::rc::Rc;

use super::pager::{PageRequest, Reply, Start};
use super::row::{Cursor, Direction, LogRow};
use super::view::{Filter, Reveal, Scope, Why, overlap};
use super::window::Window;
use crate::model::{Citation, SourceId};

const CONTEXT_LINES: u32 = 3;
/// The old rows stay up for this many replies while new ones are fetched, so that a quick change does not flicker.
const PATIENCE: u32 = 4;

/// Where a row is to be put on screen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Arrival {
    Top(Cursor),
    /// Near the top, with a little of what led up to it.
    Featured(Cursor),
    /// In sight, with as little scrolling as that takes.
    InSight(Cursor),
}

/// What to do once a new window is shown.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Intent {
    ShowTop,
    Select,
    Stay,
}

#[derive(Debug)]
pub(crate) struct Pane {
    pub filter: Filter,
    pub reveals: Vec<Reveal>,
    pub selected: Option<Rc<LogRow>>,
    /// The row whose fields and raw text are open.
    pub opened: Option<(SourceId, u32)>,
    pub cited: Rc<[Citation]>,
    /// The citation that was last gone to.
    pub step: usize,
    /// Counts the windows, so that a reply to an earlier one is known.
    pub generation: u32,
    window: Window,
    /// What is shown while `window` fills, with the replies so far and the reason for the change.
    outgoing: Option<(Window, u32, Intent)>,
    arrival: Option<Arrival>,
    /// Where the scrollbar was dragged to while the rows for its last position were on their way.
    dragged_to: Option<f64>,
}

impl Pane {
    pub fn new(filter: Filter) -> Self {
        let window = Window::new(Start::Cursor(Cursor::START), filter.narrows());
        Self {
            filter,
            reveals: Vec::new(),
            selected: None,
            opened: None,
            cited: Rc::default(),
            step: 0,
            generation: 0,
            outgoing: Some((window.clone(), 0, Intent::ShowTop)),
            window,
            arrival: None,
            dragged_to: None,
        }
    }

    pub fn shown(&self) -> &Window {
        self.outgoing
            .as_ref()
            .map_or(&self.window, |(outgoing, ..)| outgoing)
    }

    /// Whether the rows that are shown are about to be replaced.
    pub fn is_changing(&self) -> bool {
        self.outgoing.is_some()
    }

    pub fn next_ask(&self) -> Option<PageRequest> {
        self.window.next_ask()
    }

    pub fn take(&mut self, generation: u32, ask: &PageRequest, mut reply: Reply) {
        if generation != self.generation {
            return;
        }
        let found_so_far = std::mem::take(&mut reply.found_so_far);
        self.window.take(ask, reply);
        // Which hit is the first shows only once every log of that time is read, and a bundle has thousands.
        if let Some(first) = found_so_far.first() {
            self.arrival = Some(Arrival::Top(first.cursor));
            let intent = self.outgoing.as_ref().map_or(Intent::ShowTop, |it| it.2);
            let preview = Window::preview(found_so_far, self.window.tally);
            self.outgoing = Some((preview, 0, intent));
            return;
        }
        let Some((_, replies, intent)) = &mut self.outgoing else {
            return;
        };
        *replies += 1;
        if self.window.lacks_rows() && *replies < PATIENCE {
            return;
        }
        let anchor = self.window.anchor();
        match intent {
            Intent::ShowTop => self.arrival = Some(Arrival::Top(anchor)),
            Intent::Select => {
                self.selected = self.window.rows.get(self.window.position(anchor)).cloned();
                self.arrival = Some(Arrival::Featured(anchor));
            }
            Intent::Stay => {}
        }
        self.outgoing = None;
        if let Some(share) = self.dragged_to.take() {
            self.seek(share);
        }
    }

    pub fn take_arrival(&mut self) -> Option<Arrival> {
        self.arrival.take()
    }

    /// Starts again for a new report, whose sources may have other numbers.
    pub fn restart(&mut self, filter: Filter) {
        *self = Self {
            generation: self.generation + 1,
            ..Self::new(filter)
        };
    }

    /// A narrower view starts at its first hit. A wider one stays with the selected line.
    pub fn set_filter(&mut self, filter: Filter) {
        if filter == self.filter {
            return;
        }
        let stays =
            |row: &Rc<LogRow>| !filter.narrows() && filter.scope.takes_in(row.cursor.source);
        let kept = self.selected.take().filter(stays);
        self.filter = filter;
        self.opened = None;
        self.reveals.clear();
        match kept {
            Some(row) => self.go_to(row.cursor.source, row.cursor.line),
            None => self.open(Start::Cursor(Cursor::START), Intent::ShowTop),
        }
    }

    /// Goes to the first of the citations.
    pub fn cite(&mut self, cited: Rc<[Citation]>) {
        self.cited = cited;
        self.opened = None;
        if !self.cited.is_empty() {
            self.go_to_citation(0);
        } else if self.shows_evidence() {
            self.reveals
                .retain(|reveal| !matches!(reveal.why, Why::Cited | Why::Column(_)));
            self.refresh();
        }
    }

    /// Goes to the next citation that is not in the selected row already, round and round.
    pub fn step_evidence(&mut self, direction: Direction) {
        let count = self.cited.len();
        let stride = if direction == Direction::Forward {
            1
        } else {
            count.saturating_sub(1)
        };
        let is_new = |&step: &usize| {
            let Citation { source, place } = self.cited[step];
            place.column > 0
                || self
                    .selected
                    .as_ref()
                    .is_none_or(|row| !row.holds(source, place.line))
        };
        if let Some(step) = (1..=count)
            .map(|turn| (self.step + turn * stride) % count)
            .find(is_new)
        {
            self.go_to_citation(step);
        }
    }

    /// Whether `n` goes to the next citation and not to the next hit.
    pub fn steps_through_evidence(&self) -> bool {
        !self.cited.is_empty() && (self.shows_evidence() || !self.filter.narrows())
    }

    /// Selects the next row that `wanted` accepts, or the first on screen if none is selected.
    pub fn step_rows(&mut self, direction: Direction, wanted: impl Fn(&LogRow) -> bool) {
        let window = self.shown();
        let selected = self.selected.as_ref().map(|row| row.cursor);
        let at = selected.and_then(|cursor| {
            window
                .rows
                .binary_search_by_key(&cursor, |row| row.cursor)
                .ok()
        });
        let found = match (at, direction) {
            (Some(at), Direction::Backward) => window.rows.range(..at).rfind(|row| wanted(row)),
            (Some(at), Direction::Forward) => window.rows.range(at + 1..).find(|row| wanted(row)),
            (None, _) => window
                .rows
                .range(window.position(window.anchor())..)
                .find(|row| wanted(row)),
        };
        if let Some(row) = found.cloned() {
            self.arrival = Some(Arrival::InSight(row.cursor));
            self.selected = Some(row);
        }
    }

    pub fn toggle_details(&mut self, row: &Rc<LogRow>) {
        let line = Some((row.cursor.source, row.cursor.line));
        self.opened = if self.opened == line { None } else { line };
        self.selected = Some(row.clone());
        self.arrival = self.opened.map(|_| Arrival::InSight(row.cursor));
    }

    pub fn is_unfolded_at(&self, row: &LogRow) -> bool {
        self.reveals.iter().any(|reveal| reveal.unfolds_from(row))
    }

    pub fn toggle_fold(&mut self, row: &LogRow) {
        if self.is_unfolded_at(row) {
            self.reveals.retain(|reveal| !reveal.unfolds_from(row));
        } else {
            self.reveals.push(Reveal {
                source: row.cursor.source,
                lines: row.lines.clone(),
                why: Why::Unfolded,
            });
        }
        self.refresh();
    }

    /// Shows a few lines on each side of the row, and more each time.
    pub fn show_context(&mut self, row: &LogRow) {
        let source = row.cursor.source;
        let around = |it: &mut Reveal| {
            it.why == Why::Context && it.source == source && overlap(&it.lines, &row.lines)
        };
        let hull = |a: Range<u32>, b: Reveal| a.start.min(b.lines.start)..a.end.max(b.lines.end);
        let shown = self
            .reveals
            .extract_if(.., around)
            .fold(row.lines.clone(), hull);
        let more = if shown == row.lines {
            CONTEXT_LINES
        } else {
            4 * CONTEXT_LINES
        };
        let lines = shown.start.saturating_sub(more)..shown.end.saturating_add(more);
        self.reveals.push(Reveal {
            source,
            lines,
            why: Why::Context,
        });
        self.opened = None;
        self.refresh();
    }

    pub fn look_at(&mut self, top: Cursor) {
        if !self.is_changing() {
            self.window.look_at(top);
        }
    }

    pub fn seek(&mut self, share: f64) {
        if self.is_changing() {
            self.dragged_to = Some(share);
        } else {
            self.open(Start::Share(share), Intent::ShowTop);
        }
    }

    /// Selects a line, even one that the filter hides.
    pub fn go_to(&mut self, source: SourceId, line: u32) {
        if !self.filter.scope.takes_in(source) {
            self.filter.scope = Scope::Merged;
        }
        if self.filter.narrows()
            && !self
                .reveals
                .contains(&Reveal::line(source, line, Why::Cited))
        {
            self.reveals.push(Reveal::line(source, line, Why::Cited));
        }
        self.open(Start::Line(source, line), Intent::Select);
    }

    fn go_to_citation(&mut self, step: usize) {
        let Some(&Citation { source, place }) = self.cited.get(step) else {
            return;
        };
        self.step = step;
        self.reveals
            .retain(|reveal| !matches!(reveal.why, Why::Cited | Why::Column(_)));
        self.reveals.extend(
            self.cited
                .iter()
                .map(|it| Reveal::line(it.source, it.place.line, Why::Cited)),
        );
        self.reveals
            .push(Reveal::line(source, place.line, Why::Column(place.column)));
        self.go_to(source, place.line);
    }

    fn shows_evidence(&self) -> bool {
        self.reveals
            .iter()
            .any(|reveal| matches!(reveal.why, Why::Column(_)))
    }

    /// Fetches the rows on screen again, unless others are on their way.
    fn refresh(&mut self) {
        let intent = self
            .outgoing
            .as_ref()
            .map_or(Intent::Stay, |&(.., intent)| intent);
        self.open(self.window.place(), intent);
    }

    fn open(&mut self, start: Start, intent: Intent) {
        let replaced =
            std::mem::replace(&mut self.window, Window::new(start, self.filter.narrows()));
        self.outgoing = Some((
            self.outgoing
                .take()
                .map_or(replaced, |(outgoing, ..)| outgoing),
            0,
            intent,
        ));
        self.generation += 1;
        self.dragged_to = None;
    }
}

impl Reveal {
    fn line(source: SourceId, line: u32, why: Why) -> Self {
        Self {
            source,
            lines: line..line.saturating_add(1),
            why,
        }
    }

    fn unfolds_from(&self, row: &LogRow) -> bool {
        self.why == Why::Unfolded
            && (self.source, self.lines.start) == (row.cursor.source, row.cursor.line)
    }
}
