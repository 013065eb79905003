//! The pane's keys, which work wherever the focus is unless the user is typing.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::document;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlInputElement};
use yew::prelude::*;

use super::driver::Handle;
use crate::search::Direction;

const TAKES_TEXT: &str = "input:not([type=range], [type=checkbox], [type=radio]), textarea, select, dialog";

#[hook]
pub(super) fn use_keys(handle: &Handle, query_input: &NodeRef) {
    use_effect_with((handle.clone(), query_input.clone()), |(handle, input)| {
        let (handle, input) = (handle.clone(), input.clone());
        let options = EventListenerOptions::enable_prevent_default();
        let listener = EventListener::new_with_options(&document(), "keydown", options, move |event| {
            if event.dyn_ref().is_some_and(|event| act(event, &handle, &input)) {
                event.prevent_default();
            }
        });
        move || drop(listener)
    });
}

/// Goes to the next citation while evidence is being read, else to the next hit.
pub(super) fn step(handle: &Handle, direction: Direction) {
    if handle.pane().steps_through_evidence() {
        handle.change(|pane| pane.step_evidence(direction));
    } else {
        handle.pick(|pane| pane.step_rows(direction, |row| row.hits() > 0));
    }
}

/// Tells whether the key was one of the pane's.
fn act(event: &KeyboardEvent, handle: &Handle, input: &NodeRef) -> bool {
    let is_in = |selector| event.target_dyn_into::<Element>().and_then(|it| it.closest(selector).ok()?).is_some();
    if event.ctrl_key() || event.meta_key() || event.alt_key() || is_in(TAKES_TEXT) {
        return false;
    }
    let step_row = |direction| handle.pick(|pane| pane.step_rows(direction, |_| true));
    match event.key().as_str() {
        "/" => input.cast::<HtmlInputElement>().iter().for_each(|input| {
            let _ = input.focus();
            input.select();
        }),
        "j" => step_row(Direction::Forward),
        "k" => step_row(Direction::Backward),
        "n" => step(handle, Direction::Forward),
        "N" => step(handle, Direction::Backward),
        "Home" if is_in(".lines-scroller") => handle.change(|pane| pane.seek(0.0)),
        "End" if is_in(".lines-scroller") => handle.change(|pane| pane.seek(1.0)),
        _ => return false,
    }
    true
}
