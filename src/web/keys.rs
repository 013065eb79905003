//! Keys that work anywhere on the page.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::document;
use wasm_bindgen::JsCast;
use web_sys::Element;
use yew::prelude::*;

/// Whether an event happened on, or within, an element that matches `selector`.
pub(crate) fn is_within(event: &Event, selector: &str) -> bool {
    let element = event
        .target()
        .and_then(|target| target.dyn_into::<Element>().ok());
    element.is_some_and(|element| matches!(element.closest(selector), Ok(Some(_))))
}

fn is_meant_for_control(key: &KeyboardEvent) -> bool {
    const TAKES_TEXT: &str = "textarea, input:not([type=range], [type=checkbox], [type=radio])";
    // Wherever the focus is, Esc must reach an open dialog.
    let has_dialog = matches!(document().query_selector("dialog[open]"), Ok(Some(_)));
    // In a list of options, letters pick one.
    let picks_option = is_within(key, "select") && !matches!(key.key().as_str(), "Escape" | "/");
    has_dialog || picks_option || is_within(key, TAKES_TEXT) || is_within(key, ".menu.open")
}

/// Gives `handle` each key that is not typed into a field, a menu or a dialog. It returns whether it used the key.
#[hook]
pub(crate) fn use_shortcuts<F>(handle: F)
where
    F: Fn(&KeyboardEvent) -> bool + 'static,
{
    use_effect_with((), |()| {
        let options = EventListenerOptions::enable_prevent_default();
        let listener =
            EventListener::new_with_options(&document(), "keydown", options, move |event| {
                let Some(key) = event.dyn_ref::<KeyboardEvent>() else {
                    return;
                };
                let is_taken =
                    key.default_prevented() || key.ctrl_key() || key.meta_key() || key.alt_key();
                if !is_taken && !is_meant_for_control(key) && handle(key) {
                    key.prevent_default();
                }
            });
        || drop(listener)
    });
}
