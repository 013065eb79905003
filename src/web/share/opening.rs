//! Opens the link in the address or the case in the file, and tells the reader what it holds.

use gloo::events::EventListener;
use gloo::utils::window;
use js_sys::{Array, JsString};
use wasm_bindgen::JsValue;
use web_sys::Blob;
use yew::prelude::*;

use crate::analysis::shared::{self, Opened, is_shared};
use crate::model::{Note, View};
use crate::report::spell_target;
use crate::share::case_file::Frame;
use crate::web::engine::Input;
use crate::web::host;
use crate::web::state::{Action, Phase, use_app, use_engine};
use crate::web::widgets::Icon;

fn link_in_address() -> Option<String> {
    window()
        .location()
        .hash()
        .ok()
        .filter(|fragment| is_shared(fragment.as_bytes()))
}

fn pasted(text: &str) -> Input {
    Input::paste(&JsString::from(text))
}

/// The case in this file, as a saved case with no app in it.
fn case_in_file() -> Option<Input> {
    let fragment = host::saved_case()?;
    let attachment = host::attached_text();
    let frame = Frame::new("", attachment.size() > 0.0);
    let start = frame.before_fragment + &fragment + frame.after_fragment;
    Some(Input {
        blob: Blob::new_with_blob_sequence(&Array::of2(&start.into(), &attachment)).ok()?,
        name: "saved case".to_owned(),
    })
}

fn forget_link_in_address() {
    if link_in_address().is_some() {
        let _ = window().history().and_then(|history| {
            history.replace_state_with_url(&JsValue::NULL, "", Some(&super::own_address()))
        });
    }
}

#[hook]
pub(crate) fn use_opening() {
    let (app, engine) = (use_app(), use_engine());
    let latest = use_mut_ref(|| app.clone());
    latest.replace(app.clone());
    let dispatcher = app.dispatcher();
    use_effect_with((), move |()| {
        let open = move |input: Input| {
            dispatcher.dispatch(Action::Reset);
            engine.open(vec![input]);
        };
        if let Some(input) = link_in_address()
            .as_deref()
            .map(pasted)
            .or_else(case_in_file)
        {
            open(input);
        }
        // Following a link to the page that is already open does not load it again.
        let listener = EventListener::new(&window(), "hashchange", move |_| {
            let Some(link) = link_in_address() else {
                return;
            };
            let app = latest.borrow().clone();
            // A link that is cut or altered must not cost the case that is open.
            if app.has_case()
                && let Opened::Unopenable { message, .. } =
                    shared::open("link", Ok(link.clone().into()))
            {
                app.dispatch(Action::Refuse(message));
                forget_link_in_address();
                return;
            }
            if !app.unsaved
                || window().confirm_with_message("Open this link, and lose your unsaved work?")
                    == Ok(true)
            {
                open(pasted(&link));
            } else {
                forget_link_in_address();
            }
        });
        || drop(listener)
    });

    // Once other input is open, a reload must not bring the link back, nor the address pass for that input's link.
    let is_first = use_mut_ref(|| true);
    let shows_other =
        matches!(app.phase, Phase::Empty | Phase::Ready) && app.outcome.shared.is_none();
    use_effect_with(shows_other, move |&shows_other| {
        if !is_first.replace(false) && shows_other {
            forget_link_in_address();
        }
    });
}

#[component]
pub(crate) fn SharedBanner() -> Html {
    let (app, dismissed) = (use_app(), use_state(|| None));
    let Some(shared) = app
        .outcome
        .shared
        .as_ref()
        .filter(|shared| Some(shared.batch) != *dismissed)
    else {
        return Html::default();
    };
    let batch = shared.batch;
    let contents = &shared.received.contents;
    let shows_less =
        contents.is_excerpt() || contents.findings_left_out > 0 || contents.has_mutes();
    html! {
        <div class={classes!("notice", "banner", "shared", shows_less.then_some("warning"))} role="status">
            <div>
                { senders_words(&shared.received.view) }
                <p>{ shared.received.to_string() }</p>
            </div>
            <button class="button quiet" aria-label="Dismiss" onclick={move |_| dismissed.set(Some(batch))}>{ Icon::Close.html() }</button>
        </div>
    }
}

/// The findings' pane has these too, but it scrolls away from them to the sender's selection.
fn senders_words(view: &View) -> Html {
    let note = |note: &Note| {
        html! {
            <li>
                { &note.text }
                if let Some(target) = &note.on { <span class="muted">{ format!(" On {}", spell_target(target)) }</span> }
            </li>
        }
    };
    html! {
        if !view.title.trim().is_empty() || !view.notes.is_empty() {
            <div class="senders-words" role="group" aria-label="From the sender" tabindex="0">
                if !view.title.trim().is_empty() { <h2>{ &view.title }</h2> }
                <ul>{ for view.notes.iter().map(note) }</ul>
            </div>
        }
    }
}
