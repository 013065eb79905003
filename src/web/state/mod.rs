//! The state that the three panes share, and every way in which it changes.

mod focus;
mod follow;
mod narrowing;
mod navigate;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use yew::prelude::*;

pub(crate) use self::focus::{Focus, finding_target, story_target};
pub(crate) use self::narrowing::{ChosenPattern, LaneChoice};
pub(crate) use self::navigate::Move;
use super::chart::{Axis, Chart, Fact, Gaps, Grouping, LaneRows, place, unplace};
use super::engine::{Engine, Event, Outcome, Progress, SourceKey, WaitingFile};
use super::scope::Inside;
use super::tabs::Tab;
use super::zone::Zone;
use crate::model::{
    Basis, Citation, Interval, Label, Micros, Moment, Note, Target, View, ViewScope,
};
use crate::redact::Redaction;
use crate::report::Tables;

pub(crate) type App = UseReducerHandle<State>;

/// Turns an event into an action.
pub(crate) trait Dispatch {
    fn callback<E>(&self, action: impl Fn() -> Action + 'static) -> Callback<E>;
}

impl Dispatch for App {
    fn callback<E>(&self, action: impl Fn() -> Action + 'static) -> Callback<E> {
        let dispatcher = self.dispatcher();
        Callback::from(move |_| dispatcher.dispatch(action()))
    }
}

/// The shared state. The calling component is drawn again whenever it changes.
#[hook]
pub(crate) fn use_app() -> App {
    use_context().expect("the root provides the state")
}

#[hook]
pub(crate) fn use_engine() -> Engine {
    use_context().expect("the root provides the engine")
}

/// What is behind an `Rc` here is replaced, never changed, so `Rc::ptr_eq` tells whether it is new.
#[derive(Clone, Default)]
pub(crate) struct State {
    pub phase: Phase,
    /// The last report. It stays while the next is being made.
    pub outcome: Rc<Outcome>,
    pub tables: Rc<Tables>,
    /// The knowledge files that were given while there is no report. The next input takes them along.
    pub waiting: Rc<[WaitingFile]>,
    pub view: View,
    /// `view.zone`, looked up.
    pub zone: Zone,
    /// `view.selection`, looked up.
    pub focus: Rc<Focus>,
    /// The lines behind the selection. Each new `Rc` sends the lines pane to the first of them.
    pub cited: Rc<[Citation]>,
    /// The time of the selected line, on the axis.
    pub cursor: Option<Micros>,

    /// `view.scope` and `view.range`, looked up.
    pub inside: Rc<Inside>,
    pub tab: Tab,
    /// The object that is open, as a position in the report.
    pub object: Option<usize>,
    pub patterns: Rc<[ChosenPattern]>,

    pub chart: Rc<Chart>,
    pub rows: Rc<LaneRows>,
    /// By lane, whether the scope or the story takes it in. Empty if neither narrows the chart.
    chosen_lanes: Rc<[bool]>,
    /// The story that was last selected. A large chart shows only its lanes.
    story_of_lanes: usize,
    pub shows_all_lanes: bool,
    pub axis: Option<Rc<Axis>>,
    /// The lane that the keyboard is on.
    pub lane: Option<usize>,
    /// The facts that have a note.
    pub noted: Rc<[Fact]>,

    /// What the open note editor is for. `Some(None)` is the whole case.
    pub note_editor: Option<Option<Target>>,
    /// Latest last.
    pub source_edits: Vec<SourceEdit>,
    /// What every link and export of this case loses.
    pub redaction: Redaction,
    /// Whether there is work that no link or saved file holds.
    pub unsaved: bool,
    /// Whether some of that work is a paste, of which an excerpt holds only a part.
    has_unsaved_paste: bool,
}

/// States are equal only if they are the same one, which spares comparing whole reports.
impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Phase {
    #[default]
    Empty,
    Working(Progress),
    Ready,
    /// The input gave no report.
    Failed(String),
    /// A worker stopped, and the engine can try again.
    Died(String),
}

/// A change to a source, with what it takes to undo it.
#[derive(Clone)]
pub(crate) struct SourceEdit {
    pub key: SourceKey,
    pub before: Label,
    /// `None` if it was removed.
    pub after: Option<Label>,
}

pub(crate) enum Action {
    Hear(Event),
    /// Some input could not even be handed to the engine. Any open report stays.
    Refuse(String),
    /// Goes back to the open report after a `Refuse`.
    DismissRefusal,
    /// Forgets the case.
    Reset,
    Select(Option<Target>),
    /// The user picked a line in the lines pane.
    SelectLine(Citation, Option<Micros>),
    /// Shows some lines and leaves the selection as it is.
    Cite(Rc<[Citation]>),
    Move(Move),
    ToggleLane(usize),
    Group(Grouping),
    SetTrueScale(bool),
    /// The first and last time in the logs, which make the axis where no lane has a time.
    SpanLogs(Interval),
    SetZoom(Option<Interval>),
    SetRange(Option<Interval>),
    /// Sets the range, and zooms to it.
    ShowRange(Interval),
    SetScope(ViewScope),
    /// Lets go of the range too.
    ClearScope,
    ShowAllLanes(bool),
    ShowTab(Tab),
    OpenObject(Option<usize>),
    ChoosePattern(ChosenPattern),
    DropPattern(usize),
    SetZone(Option<String>),
    SetQuery(String),
    SetTitle(String),
    SetRedaction(Redaction),
    EditNote(Option<Target>),
    /// An empty text removes the note.
    SaveNote(Note),
    CloseNote,
    EditSource(SourceEdit),
    UndoSourceEdit,
    /// The user typed or set something that only this tab holds.
    MarkUnsaved,
    /// A file is still on its disk and a link with its sender, but a paste may be nowhere else.
    MarkPasted,
    /// A link with all the input was copied, or a case file saved.
    Saved,
    /// A link with the notes and some of the lines was copied.
    SavedExcerpt,
}

impl Reducible for State {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        let mut state = Rc::unwrap_or_clone(self);
        state.apply(action);
        Rc::new(state)
    }
}

impl State {
    pub fn has_report(&self) -> bool {
        !self.tables.sources.is_empty()
    }

    /// A case whose last source was removed is still open: it has its notes, and the removal can be undone.
    pub fn has_case(&self) -> bool {
        self.has_report() || !self.source_edits.is_empty()
    }

    /// Names a line in a way that outlives this report.
    pub fn line_target(&self, citation: Citation) -> Option<Target> {
        let source = self.tables.sources.get(citation.source.0 as usize)?;
        Some(Target::Line {
            source: source.label.name.clone(),
            line: citation.place.line,
        })
    }

    /// `view.range` in the times that lines have.
    pub fn line_range(&self) -> Option<(Micros, Micros)> {
        let range = self.view.range?;
        let range = Interval {
            from: self.unplaced(range.from),
            to: self.unplaced(range.to),
        };
        Some((range.from, range.with_whole_last_second().to))
    }

    /// A time on the axis as a line would have it. The two differ for ages.
    pub fn unplaced(&self, time: Micros) -> Micros {
        unplace(time, self.tables.age_origin)
    }

    fn placed(&self, time: Micros) -> Micros {
        let ages_only = self.axis.as_ref().is_some_and(|axis| !axis.has_clock());
        place(
            Moment {
                micros: time,
                basis: if ages_only { Basis::Age } else { Basis::Stated },
            },
            self.tables.age_origin,
        )
    }

    /// The user's title, else that of the worst story in scope.
    pub fn title(&self) -> Option<&str> {
        let first_story = self
            .inside
            .stories
            .first()
            .map(|&story| &*self.tables.stories[story].title);
        Some(self.view.title.trim())
            .filter(|title| !title.is_empty())
            .or(first_story)
    }

    fn apply(&mut self, action: Action) {
        match action {
            Action::Hear(event) => self.hear(event),
            Action::Refuse(message) => self.phase = Phase::Failed(message),
            Action::DismissRefusal => self.phase = Phase::Ready,
            Action::Reset => {
                *self = Self {
                    phase: self.phase.clone(),
                    waiting: self.waiting.clone(),
                    ..Self::default()
                }
            }
            Action::Select(target) => self.select(target),
            Action::SelectLine(citation, time) => {
                self.view.selection = self.line_target(citation);
                self.cursor = time.map(|time| self.placed(time));
                self.refocus();
            }
            Action::Cite(citations) => {
                self.cited = citations;
                self.tab = Tab::Lines;
            }
            Action::Move(step) => self.navigate(step),
            Action::ToggleLane(lane) if lane < self.chart.lanes.len() => self.toggle(lane),
            Action::ToggleLane(_) => {}
            Action::Group(grouping) => {
                self.view.grouping = grouping;
                self.draw_up();
            }
            Action::SetTrueScale(true_scale) => {
                self.view.true_scale = true_scale;
                self.fit_axis();
            }
            Action::SpanLogs(span) => {
                self.axis = self.axis.take().or_else(|| {
                    self.chart
                        .axis(&[span.from, span.to], Gaps::ToScale)
                        .map(Rc::new)
                });
            }
            Action::SetZoom(zoom) => self.view.zoom = zoom,
            Action::SetRange(range) => self.set_range(range),
            Action::ShowRange(range) => self.show_range(range),
            Action::SetScope(scope) => {
                self.view.scope = scope;
                self.follow_scope();
            }
            Action::ClearScope => {
                self.view.scope = ViewScope::default();
                self.set_range(None);
            }
            Action::ShowAllLanes(shows_all) => {
                self.shows_all_lanes = shows_all;
                self.narrow_rows();
            }
            Action::ShowTab(tab) => self.tab = tab,
            Action::OpenObject(object) => {
                self.object = object.filter(|&it| it < self.tables.objects.len());
                self.tab = Tab::Objects;
            }
            Action::ChoosePattern(pattern) => self.choose_pattern(pattern),
            Action::DropPattern(position) => self.drop_pattern(position),
            Action::SetZone(name) => {
                self.zone = Zone::named(name.as_deref());
                self.view.zone = name;
            }
            Action::SetQuery(query) => self.view.query = query,
            Action::SetTitle(title) => {
                self.unsaved |= self.view.title != title;
                self.view.title = title;
            }
            Action::SetRedaction(redaction) => self.redaction = redaction,
            Action::EditNote(on) => self.note_editor = Some(on),
            Action::SaveNote(note) => self.save_note(note),
            Action::CloseNote => self.note_editor = None,
            Action::EditSource(edit) => {
                self.source_edits.push(edit);
                self.unsaved = true;
            }
            Action::UndoSourceEdit => {
                self.source_edits.pop();
            }
            Action::MarkUnsaved => self.unsaved = true,
            Action::MarkPasted => {
                self.unsaved = true;
                self.has_unsaved_paste = true;
            }
            Action::Saved => {
                self.unsaved = false;
                self.has_unsaved_paste = false;
            }
            Action::SavedExcerpt => self.unsaved = self.has_unsaved_paste,
        }
    }

    fn hear(&mut self, event: Event) {
        let (phase, outcome) = match event {
            Event::Working(progress) => (Phase::Working(progress), None),
            Event::Ready(outcome) => {
                self.waiting = Rc::default();
                (Phase::Ready, Some(outcome))
            }
            Event::NoReport { reason, waiting } => {
                self.waiting = waiting.into();
                (
                    reason.map_or(Phase::Empty, Phase::Failed),
                    Some(Rc::default()),
                )
            }
            Event::Died(message) => (Phase::Died(message), None),
            Event::Cancelled => return,
        };
        self.phase = phase;
        if let Some(outcome) = outcome {
            follow::into_new_report(&mut self.view, &self.outcome, &outcome);
            let known = self.outcome.shared.as_ref().map(|shared| shared.batch);
            if let Some(shared) = outcome
                .shared
                .as_ref()
                .filter(|shared| Some(shared.batch) != known)
            {
                self.take_over(shared.received.view.clone());
            }
            self.object = self.object.and_then(|position| {
                let (namespace, kind, name) = self.tables.objects[position].key();
                outcome.tables.find_object(namespace, kind, name)
            });
            self.tables = outcome.tables.clone();
            self.outcome = outcome;
            self.draw_up();
        }
    }

    /// Takes the view of a link or a saved case. What the user wrote in a case that it is added to stays.
    fn take_over(&mut self, view: View) {
        let own = std::mem::replace(&mut self.view, view);
        self.zone = Zone::named(self.view.zone.as_deref());
        for note in own.notes {
            match self.view.notes.iter_mut().find(|other| other.on == note.on) {
                Some(other) if other.text != note.text => {
                    other.text = format!("{}\n\n{}", note.text, other.text)
                }
                Some(_) => {}
                None => self.view.notes.push(note),
            }
        }
        if !own.title.is_empty() {
            self.view.title = own.title;
        }
    }

    fn draw_up(&mut self) {
        let ready_made = self
            .outcome
            .chart
            .clone()
            .filter(|_| self.view.grouping == Grouping::default());
        self.chart = ready_made
            .unwrap_or_else(|| Rc::new(Chart::new(self.tables.clone(), self.view.grouping)));
        self.rows = Rc::new(LaneRows::new(&self.chart));
        self.lane = None;
        self.chosen_lanes = Rc::default();
        self.fit_axis();
        self.find_again();
        self.story_of_lanes = self.focus.story.unwrap_or(0);
        self.follow_scope();
    }

    fn fit_axis(&mut self) {
        self.axis = match &self.outcome.axis {
            _ if self.view.true_scale => self.chart.axis(&[], Gaps::ToScale).map(Rc::new),
            Some(ready_made) => Some(Rc::clone(ready_made)),
            None => self.chart.axis(&[], Gaps::Folded).map(Rc::new),
        };
    }

    /// Looks up what the view names in a new chart. With nothing selected, the lines show the worst story.
    fn find_again(&mut self) {
        self.refocus();
        self.find_noted();
        let first_story = || Focus::of(&story_target(&self.tables, 0)?, &self.chart);
        self.cited = self
            .focus
            .is_some()
            .then(|| self.focus.evidence.clone())
            .or_else(|| Some(first_story()?.evidence))
            .unwrap_or_default();
        self.cursor = None;
    }

    fn find_noted(&mut self) {
        let spots = self
            .view
            .notes
            .iter()
            .filter_map(|note| self.chart.find(note.on.as_ref()?));
        self.noted = spots.map(|spot| spot.fact).collect();
    }

    fn save_note(&mut self, note: Note) {
        let notes = &mut self.view.notes;
        match notes.iter_mut().find(|other| other.on == note.on) {
            Some(other) => *other = note,
            None => notes.push(note),
        }
        notes.retain(|note| !note.text.trim().is_empty());
        self.note_editor = None;
        self.unsaved = true;
        self.find_noted();
    }
}
