//! Selecting, and moving through time and lanes by key or button.

use std::rc::Rc;

use super::{Focus, LaneChoice, State};
use crate::model::Target;
use crate::web::chart::{Axis, Spot, Window, extent};

const ZOOM_STEP: f64 = 1.6;
const PAN_STEP: f64 = 0.2;

/// An `isize` is a direction: -1 or 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Move {
    Zoom(isize),
    Pan(isize),
    Fit,
    /// Zooms to the selection, else to the range.
    Frame,
    Lane(isize),
    /// To the next stretch on the keyboard's lane. With none, it pans.
    Stretch(isize),
    /// Opens or closes the keyboard's lane.
    Toggle,
    /// Makes the selection the range.
    Measure,
    /// Lets go of the range, or else of the selection.
    Escape,
}

impl State {
    pub(super) fn select(&mut self, target: Option<Target>) {
        let is_finding = matches!(target, Some(Target::Story { .. } | Target::Finding { .. }));
        self.view.selection = target;
        self.cursor = None;
        self.refocus();
        if is_finding && self.lane_choice() != Some(LaneChoice::Scope) {
            self.story_of_lanes = self.focus.story.unwrap_or(self.story_of_lanes);
            self.choose_lanes();
        }
        self.cited = self.focus.evidence.iter().copied().collect();
        self.lane = self.focus.spot.map(|spot| spot.lane);
        let wanted = self.focus.extent;
        self.move_window(|window, axis| match wanted {
            Some(wanted) if is_finding => Window::around(wanted, axis),
            None if is_finding => Window::WHOLE,
            Some(wanted)
                if axis.position(wanted.to) < window.from
                    || axis.position(wanted.from) > window.to =>
            {
                window.centred_on(axis.position(wanted.from))
            }
            _ => window,
        });
    }

    /// Looks the selection up, and opens whatever hides its lanes.
    pub(super) fn refocus(&mut self) {
        let focus = self
            .view
            .selection
            .as_ref()
            .and_then(|target| Focus::of(target, &self.chart))
            .unwrap_or_default();
        // A finding about a node lights all its conditions, but only those in trouble are worth unfolding for.
        let lit = |lane: usize| focus.lit.get(lane) == Some(&true);
        let in_trouble = |lane: usize| lit(lane) && self.chart.lanes[lane].is_in_trouble();
        let any_in_trouble = (0..focus.lit.len()).any(in_trouble);
        let wanted = |lane| {
            in_trouble(lane)
                || (lit(lane) && !any_in_trouble)
                || focus.spot.is_some_and(|spot| spot.lane == lane)
        };
        self.rows = Rc::new(self.rows.revealing(&self.chart, wanted));
        self.focus = Rc::new(focus);
        self.narrow_rows();
    }

    pub(super) fn toggle(&mut self, lane: usize) {
        self.rows = Rc::new(self.rows.toggled(&self.chart, lane));
        self.lane = self.lane.map(|_| lane);
    }

    pub(super) fn navigate(&mut self, step: Move) {
        let selected = self.focus.extent;
        match step {
            Move::Zoom(direction) => self.move_window(|window, axis| {
                let middle = selected
                    .map(|times| axis.position(times.from).midpoint(axis.position(times.to)));
                let anchor = middle
                    .map(|middle| (middle - window.from) / window.width())
                    .filter(|share| (0.0..1.0).contains(share));
                window.zoomed(
                    ZOOM_STEP.powi(direction as i32),
                    anchor.unwrap_or(0.5),
                    axis,
                )
            }),
            Move::Pan(direction) => {
                self.move_window(|window, _| window.panned(PAN_STEP * direction as f64))
            }
            Move::Fit => self.view.zoom = None,
            Move::Frame => {
                let wanted = selected.or(self.view.range);
                self.move_window(|window, axis| {
                    wanted.map_or(window, |wanted| Window::around(wanted, axis))
                });
            }
            Move::Lane(direction) => self.lane = self.rows.step(self.lane, direction),
            Move::Stretch(direction) => match self.next_spot(direction) {
                Some(spot) => self.select(Some(self.chart.target(spot))),
                None => self.navigate(Move::Pan(direction)),
            },
            Move::Toggle => {
                if let Some(lane) = self.lane {
                    self.toggle(lane);
                }
            }
            Move::Measure => self.set_range(selected.or(self.view.range)),
            Move::Escape if self.view.range.is_some() => self.set_range(None),
            Move::Escape => self.select(None),
        }
    }

    fn next_spot(&self, direction: isize) -> Option<Spot> {
        let (lane, tables) = (self.lane?, &*self.tables);
        let mut facts: Vec<_> = self.chart.lanes[lane].facts().collect();
        facts.sort_by_cached_key(|fact| {
            extent(&fact.span(tables), tables.age_origin).map_or(i64::MAX, |times| times.from)
        });
        if direction < 0 {
            facts.reverse();
        }
        // Twins have one target, which always finds the first of them, so they are stepped over together.
        let is_selected = |&fact: &_| {
            self.focus
                .spot
                .is_some_and(|spot| spot.lane == lane && self.chart.are_twins(fact, spot.fact))
        };
        let next = facts.iter().rposition(is_selected).map_or(0, |at| at + 1);
        facts
            .get(next)
            .or(facts.last())
            .map(|&fact| Spot { lane, fact })
    }

    pub(super) fn move_window(&mut self, change: impl FnOnce(Window, &Axis) -> Window) {
        let Some(axis) = &self.axis else { return };
        let before = Window::of(self.view.zoom, axis);
        let after = change(before, axis);
        if after != before {
            self.view.zoom = after.zoom(axis);
        }
    }
}
