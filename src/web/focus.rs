//! Keeps the keyboard's place when the control that has the focus is removed or disabled.
//!
//! A browser then drops the focus on the page's body, outside the dialog or the list that the user was working in.

use std::cell::RefCell;
use std::rc::Rc;

use gloo::events::EventListener;
use gloo::utils::{body, document};
use js_sys::{JSON, Object};
use wasm_bindgen::prelude::*;
use web_sys::Element;
use yew::prelude::*;

#[wasm_bindgen]
extern "C" {
    type MutationObserver;

    #[wasm_bindgen(constructor)]
    fn new(on_change: &Closure<dyn Fn()>) -> MutationObserver;

    #[wasm_bindgen(method)]
    fn observe(this: &MutationObserver, root: &Element, options: &Object);

    #[wasm_bindgen(method)]
    fn disconnect(this: &MutationObserver);

    type Focusable;

    #[wasm_bindgen(method)]
    fn focus(this: &Focusable, options: &Object);
}

/// The control that last had the focus, and the nearest part of the page around it that can take it over.
struct Place {
    control: Element,
    surroundings: Element,
}

impl Place {
    fn of_focus() -> Option<Self> {
        let control = document().active_element()?;
        let surroundings = control.parent_element()?.closest("[tabindex]").ok()??;
        Some(Self {
            control,
            surroundings,
        })
    }

    fn is_gone(&self) -> bool {
        !self.control.is_connected() || self.control.has_attribute("disabled")
    }

    /// Does nothing if the focus has found another place by now.
    fn focus_surroundings(&self) {
        let focused = document().active_element();
        if focused.is_none_or(|it| it == self.control || it == Element::from(body())) {
            let surroundings: &Focusable = self.surroundings.unchecked_ref();
            surroundings.focus(&options(r#"{"preventScroll": true}"#));
        }
    }
}

fn options(json: &str) -> Object {
    JSON::parse(json).unwrap_throw().unchecked_into()
}

#[hook]
pub(crate) fn use_focus_keeping() {
    use_effect_with((), |()| {
        let place = Rc::new(RefCell::new(None));
        let listener = EventListener::new(&document(), "focusin", {
            let place = Rc::clone(&place);
            move |_| *place.borrow_mut() = Place::of_focus()
        });
        let on_change = Closure::<dyn Fn()>::new(move || {
            let gone = place.borrow_mut().take_if(|place| place.is_gone());
            if let Some(place) = gone {
                place.focus_surroundings();
            }
        });
        let observer = MutationObserver::new(&on_change);
        let watched = r#"{"subtree": true, "childList": true, "attributeFilter": ["disabled"]}"#;
        observer.observe(&body(), &options(watched));
        move || {
            observer.disconnect();
            drop((listener, on_change));
        }
    });
}
