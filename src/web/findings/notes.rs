//! The user's title and notes, and the dialog that edits them.

use std::cell::Cell;

use web_sys::{HtmlElement, HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

use crate::model::{Note, Target};
use crate::report::spell_target;
use crate::web::state::{Action, App, use_app};
use crate::web::widgets::{Dialog, Icon};

pub(super) fn list(app: &App) -> Html {
    let (title, notes) = (app.view.title.trim(), &app.view.notes);
    html! {
        if !title.is_empty() || !notes.is_empty() {
            <div class="notes">
                if !title.is_empty() { <h3>{ title }</h3> }
                <ul>{ for notes.iter().map(|note| item(note, app)) }</ul>
            </div>
        }
    }
}

fn item(note: &Note, app: &App) -> Html {
    let send = |action: fn(Option<Target>) -> Action| {
        let (app, on) = (app.dispatcher(), note.on.clone());
        move |_| app.dispatch(action(on.clone()))
    };
    html! {
        <li>
            <div>
                <p>{ &note.text }</p>
                if let Some(target) = &note.on { <button class="link" onclick={send(Action::Select)}>{ spell_target(target) }</button> }
            </div>
            <button class="button quiet" aria-label="Edit note" title="Edit" onclick={send(Action::EditNote)}>{ Icon::Note.html() }</button>
        </li>
    }
}

#[derive(PartialEq, Properties)]
pub(crate) struct NoteEditorProps {
    /// `None` for the whole case.
    pub on: Option<Target>,
}

#[component]
pub(crate) fn NoteEditor(NoteEditorProps { on }: &NoteEditorProps) -> Html {
    let (app, title, text) = (use_app(), use_node_ref(), use_node_ref());
    let is_edited = use_memo((), |()| Cell::new(false));
    let existing = app
        .view
        .notes
        .iter()
        .find(|note| note.on == *on)
        .map(|note| note.text.clone());
    // The fields are filled once and then left to the user: a value set at every render would undo their typing.
    use_effect_with((), {
        let (title, text, values) = (
            title.clone(),
            text.clone(),
            (app.view.title.clone(), existing.clone()),
        );
        move |()| {
            title
                .cast::<HtmlInputElement>()
                .inspect(|field| field.set_value(&values.0));
            text.cast::<HtmlTextAreaElement>()
                .inspect(|field| field.set_value(&values.1.unwrap_or_default()));
            let _ = text.cast::<HtmlElement>().map(|field| field.focus());
        }
    });
    let save = {
        let (app, on, title) = (app.dispatcher(), on.clone(), title.clone());
        Callback::from(move |text: String| {
            title
                .cast::<HtmlInputElement>()
                .inspect(|field| app.dispatch(Action::SetTitle(field.value())));
            app.dispatch(Action::SaveNote(Note {
                on: on.clone(),
                text,
            }));
        })
    };
    let onsubmit = save.reform({
        let text = text.clone();
        move |event: SubmitEvent| {
            event.prevent_default();
            text.cast::<HtmlTextAreaElement>()
                .map(|field| field.value())
                .unwrap_or_default()
        }
    });
    let dispatch = {
        let app = app.dispatcher();
        Callback::from(move |action| app.dispatch(action))
    };
    // Esc is easily pressed, so it keeps what was typed. Only a button drops any of it.
    let on_close = {
        let (text, save, dispatch, is_edited) = (
            text.clone(),
            save.clone(),
            dispatch.clone(),
            is_edited.clone(),
        );
        let existing = existing.clone().unwrap_or_default();
        move |()| match text
            .cast::<HtmlTextAreaElement>()
            .map(|field| field.value())
        {
            Some(typed) if is_edited.get() && typed.trim().is_empty() => {
                save.emit(existing.clone())
            }
            Some(typed) if is_edited.get() => save.emit(typed),
            _ => dispatch.emit(Action::CloseNote),
        }
    };
    let oninput = dispatch.reform(move |_| {
        is_edited.set(true);
        Action::MarkUnsaved
    });
    html! {
        <Dialog title={if on.is_some() { "Add a note" } else { "About this case" }} {on_close}>
            <form class="form" {onsubmit} {oninput}>
                if let Some(target) = on {
                    <p class="muted">{ spell_target(target) }</p>
                } else {
                    <label>{ "Title" }<input ref={title} /></label>
                }
                <label>{ "Note" }<textarea ref={text} rows="5" /></label>
                <div class="actions">
                    <button class="button primary">{ "Save note" }</button>
                    <button class="button" type="button" onclick={dispatch.reform(|_| Action::CloseNote)}>{ "Discard changes" }</button>
                    if existing.is_some() {
                        <button class="button" type="button" onclick={save.reform(|_| String::new())}>{ "Delete note" }</button>
                    }
                    <span class="muted">{ "Notes travel in links, saved cases and the postmortem." }</span>
                </div>
            </form>
        </Dialog>
    }
}
