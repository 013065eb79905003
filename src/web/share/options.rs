//! What is redacted in a share.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::redact::Redaction;
use crate::web::state::{Action, use_app};

pub(super) fn checkbox(
    label: impl Into<Html>,
    checked: bool,
    on_change: impl Fn(bool) + 'static,
) -> Html {
    let onchange =
        move |event: Event| on_change(event.target_unchecked_into::<HtmlInputElement>().checked());
    html! { <label class="share-check"><input type="checkbox" {checked} {onchange} />{ label.into() }</label> }
}

/// The choice lasts as long as the case is open, and holds for every export.
#[component]
pub(super) fn RedactionOptions() -> Html {
    let app = use_app();
    let (redaction, dispatcher) = (&app.redaction, app.dispatcher());
    let on_change = Callback::from(move |it| dispatcher.dispatch(Action::SetRedaction(it)));
    let switch = |label: &str, checked: bool, set: fn(&mut Redaction, bool)| {
        let (redaction, on_change) = (redaction.clone(), on_change.clone());
        checkbox(label, checked, move |checked| {
            let mut redaction = redaction.clone();
            set(&mut redaction, checked);
            on_change.emit(redaction);
        })
    };
    let words = redaction.words.join(",");
    let oninput = {
        let redaction = redaction.clone();
        on_change.reform(move |event: InputEvent| {
            let text = event.target_unchecked_into::<HtmlInputElement>().value();
            let words = if text.is_empty() {
                Vec::new()
            } else {
                text.split(',').map(str::to_owned).collect()
            };
            Redaction {
                words,
                ..redaction.clone()
            }
        })
    };
    html! {
        <fieldset>
            <legend>{ "Redaction, here and in every export" }</legend>
            { switch("Remove secrets", !redaction.keep_secrets, |redaction, on| redaction.keep_secrets = !on) }
            { switch("Alias addresses, hosts, nodes, namespaces and pods", redaction.aliases, |redaction, on| redaction.aliases = on) }
            <div class="share-field">
                <label for="share-words">{ "Also hide" }</label>
                <input id="share-words" value={words} {oninput} placeholder="words, with commas between" spellcheck="false" />
            </div>
        </fieldset>
    }
}
