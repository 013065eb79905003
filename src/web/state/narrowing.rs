//! Follows a change of the scope, and chooses the lanes to show.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Focus, State, story_target};
use crate::model::{Interval, Name};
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
            self.lanes_of_story().unwrap_or_default().into()
        } else {
            Rc::default()
        };
        self.narrow_rows();
        let chosen = &self.chosen_lanes;
        let is_chosen = |lane: usize| chosen.get(lane) == Some(&true);
        let lanes = || (0..chosen.len()).filter(|&lane| is_chosen(lane));
        let is_story_in_view = self.inside.is_everything()
            && lanes().any(|lane| self.chart.lanes[lane].is_in_trouble());
        if lanes().count() <= FEW_LANES && !is_story_in_view {
            self.rows = Rc::new(self.rows.revealing(&self.chart, is_chosen));
        }
    }

    /// A finding lights the lanes of all that have its subject's name. These are only those of its own objects.
    fn lanes_of_story(&self) -> Option<Vec<bool>> {
        let tables = &*self.tables;
        let mut lanes = Focus::of(&story_target(tables, self.story_of_lanes)?, &self.chart)?.lit;
        let findings = tables.stories[self.story_of_lanes].findings.iter();
        let references = findings.flat_map(|&row| &tables.findings[row].objects);
        let objects: FxHashSet<usize> = references.filter_map(|it| tables.object_of(it)).collect();
        let names: FxHashSet<&Name> = objects.iter().map(|&it| &tables.objects[it].name).collect();
        let is_namesake =
            |it: usize| !objects.contains(&it) && names.contains(&tables.objects[it].name);
        for (lane, is_lit) in self.chart.lanes.iter().zip(&mut lanes) {
            let object = lane.facts().next().and_then(|fact| fact.object(tables));
            *is_lit &= !object.is_some_and(is_namesake);
        }
        lanes.contains(&true).then_some(lanes)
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
