//! The state that the three panes share, and every way in which it changes.

use std::rc::Rc;

use yew::prelude::*;

use super::zone::Zone;
use crate::model::{Citation, Interval, Micros, Note, Target, View};
use crate::report::Tables;

pub(crate) type App = UseReducerHandle<State>;

/// The shared state. The calling component is drawn again whenever it changes.
#[hook]
pub(crate) fn use_app() -> App {
    use_context().expect("the app provides its state to every component")
}

#[derive(Clone, Default)]
pub(crate) struct State {
    /// Replaced, never changed: compare with `Rc::ptr_eq`.
    pub tables: Rc<Tables>,
    pub view: View,
    /// `view.zone`, looked up.
    pub zone: Zone,
    /// The lines behind the selection. Each new `Rc` sends the lines pane to the first of them.
    pub cited: Rc<[Citation]>,
    /// The time of the selected line.
    pub cursor: Option<Micros>,
    /// What the open note editor is for. `Some(None)` is the whole case.
    pub note_editor: Option<Option<Target>>,
    /// Whether there is work that no link or saved file holds.
    pub unsaved: bool,
}

/// States are equal only if they are the same one, which spares comparing whole reports.
impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

pub(crate) enum Action {
    ShowReport(Rc<Tables>),
    /// Takes over the view of a link or a saved case.
    Restore(View),
    /// The user picked a line in the lines pane.
    SelectLine(Citation, Option<Micros>),
    SetRange(Option<Interval>),
    SetQuery(String),
    SetTitle(String),
    EditNote(Option<Target>),
    /// An empty text removes the note.
    SaveNote(Note),
    /// A link was copied or a case file saved.
    Saved,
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
    /// Names a line in a way that outlives this report.
    pub fn line_target(&self, citation: Citation) -> Option<Target> {
        let source = self.tables.sources.get(citation.source.0 as usize)?;
        Some(Target::Line { source: source.label.name.clone(), line: citation.place.line })
    }

    fn apply(&mut self, action: Action) {
        match action {
            Action::ShowReport(tables) => self.tables = tables,
            Action::Restore(view) => {
                self.zone = Zone::named(view.zone.as_deref());
                self.view = view;
            }
            Action::SelectLine(citation, time) => {
                self.view.selection = self.line_target(citation);
                self.cursor = time;
            }
            Action::SetRange(range) => self.view.range = range,
            Action::SetQuery(query) => self.view.query = query,
            Action::SetTitle(title) => self.view.title = title,
            Action::EditNote(on) => self.note_editor = Some(on),
            Action::SaveNote(note) => {
                self.view.notes.retain(|other| other.on != note.on);
                self.view.notes.extend(Some(note).filter(|note| !note.text.trim().is_empty()));
                self.note_editor = None;
                self.unsaved = true;
            }
            Action::Saved => self.unsaved = false,
        }
    }
}
