//! The pane's keys, which work wherever the focus is unless the user is typing.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::driver::Handle;
use crate::search::Direction;
use crate::web::keys::is_within;
use crate::web::tabs::Tab;

/// Goes to the next citation while evidence is being read, else to the next hit.
pub(super) fn step(handle: &Handle, direction: Direction) {
    if handle.pane().steps_through_evidence() {
        handle.change(|pane| pane.step_evidence(direction));
    } else {
        handle.pick(|pane| pane.step_rows(direction, |row| row.hits() > 0));
    }
}

/// Tells whether the key was one of the pane's.
pub(super) fn act(event: &KeyboardEvent, handle: &Handle, input: &NodeRef) -> bool {
    if handle.app().tab != Tab::Lines {
        return false;
    }
    let step_row = |direction| handle.pick(|pane| pane.step_rows(direction, |_| true));
    match event.key().as_str() {
        "/" => {
            if let Some(input) = input.cast::<HtmlInputElement>() {
                let _ = input.focus();
                input.select();
            }
        }
        "j" => step_row(Direction::Forward),
        "k" => step_row(Direction::Backward),
        "n" => step(handle, Direction::Forward),
        "N" => step(handle, Direction::Backward),
        "Home" if is_within(event, ".lines-scroller") => handle.change(|pane| pane.seek(0.0)),
        "End" if is_within(event, ".lines-scroller") => handle.change(|pane| pane.seek(1.0)),
        _ => return false,
    }
    true
}
