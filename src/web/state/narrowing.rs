//! Follows a change of the scope, and chooses the lanes to show.

use std::rc::Rc;
use std::sync::Arc;

use super::{Focus, State, story_target};
use crate::model::Interval;
use crate::search::{Filter, PatternFilter, TemplateId};
use crate::web::chart::{Window, extent};
use crate::web::scope::Inside;
use crate::web::tabs::Tab;

/// A chart with more lanes than this opens on those of one story.
const MANY_LANES: usize = 150;
/// If a scope leaves no more lanes than this, the healthy ones among them are unfolded.
const FEW_LANES: usize = 40;

/// A pattern that the lines are filtered by.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct ChosenPattern {
    pub text: String,
    pub templates: Vec<TemplateId>,
    /// If not, its lines are the only ones shown.
    pub is_hidden: bool,
}

/// Why some lanes are not shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum LaneChoice {
    Scope,
    Story,
}

impl State {
    pub(super) fn set_range(&mut self, range: Option<Interval>) {
        self.view.range = range;
        self.follow_scope();
    }

    /// Makes a typed range the scope's, and zooms to it.
    pub(super) fn show_range(&mut self, range: Interval) {
        self.set_range(Some(range));
        self.move_window(|_, axis| Window::around(range, axis));
    }

    pub(super) fn follow_scope(&mut self) {
        self.inside = Rc::new(Inside::new(&self.view, &self.tables));
        self.shows_all_lanes = false;
        self.choose_lanes();
    }

    pub fn lane_choice(&self) -> Option<LaneChoice> {
        if self.chosen_lanes.is_empty() {
            None
        } else if self.inside.is_everything() {
            Some(LaneChoice::Story)
        } else {
            Some(LaneChoice::Scope)
        }
    }

    pub(super) fn choose_lanes(&mut self) {
        self.chosen_lanes = if !self.inside.is_everything() {
            self.inside.lanes(&self.chart).into()
        } else if self.chart.lanes.len() > MANY_LANES {
            let story = story_target(&self.tables, self.story_of_lanes);
            let focus = story.and_then(|story| Focus::of(&story, &self.chart));
            focus.unwrap_or_default().lit.into()
        } else {
            Rc::default()
        };
        self.narrow_rows();
        let chosen = &self.chosen_lanes;
        if chosen.iter().filter(|&&is_chosen| is_chosen).count() <= FEW_LANES {
            let is_chosen = |lane: usize| chosen.get(lane) == Some(&true);
            self.rows = Rc::new(self.rows.revealing(&self.chart, is_chosen));
        }
    }

    /// The lane of a selected bar is shown, wherever it lies.
    pub(super) fn narrow_rows(&mut self) {
        let selected = self.focus.spot.map(|spot| spot.lane);
        let is_wanted = |lane: usize| {
            self.shows_all_lanes
                || self.chosen_lanes.get(lane) != Some(&false)
                || selected == Some(lane)
        };
        self.rows = Rc::new(self.rows.narrowed(&self.chart, is_wanted));
    }

    /// The times of the selected story, else of the most pressing one in scope.
    pub fn times_of_story(&self) -> Option<Interval> {
        let story = self.focus.story.or(self.inside.stories.first().copied())?;
        extent(&self.tables.stories[story].span, self.tables.age_origin)
    }

    /// Choosing a pattern replaces the one that was chosen before. Any number can be hidden.
    pub(super) fn choose_pattern(&mut self, pattern: ChosenPattern) {
        let is_replaced = |old: &ChosenPattern| {
            old.templates == pattern.templates || !(old.is_hidden || pattern.is_hidden)
        };
        let kept = self.patterns.iter().filter(|old| !is_replaced(old));
        self.patterns = kept.cloned().chain([pattern.clone()]).collect();
        if !pattern.is_hidden {
            self.tab = Tab::Lines;
        }
    }

    pub(super) fn drop_pattern(&mut self, position: usize) {
        let others = self
            .patterns
            .iter()
            .enumerate()
            .filter(|(it, _)| *it != position);
        self.patterns = others.map(|(_, pattern)| pattern.clone()).collect();
    }

    /// What the scope asks of a line.
    pub fn line_filter(&self) -> Filter {
        Filter {
            range: self.line_range(),
            within: self.inside.lines.clone(),
            ..Filter::default()
        }
    }

    pub fn pattern_filter(&self) -> Option<Arc<PatternFilter>> {
        if self.patterns.is_empty() {
            return None;
        }
        let (mut only, mut hidden) = (Vec::new(), Vec::new());
        for pattern in self.patterns.iter() {
            let templates = if pattern.is_hidden {
                &mut hidden
            } else {
                &mut only
            };
            templates.extend(&pattern.templates);
        }
        Some(Arc::new(PatternFilter::new(only, hidden)))
    }
}
