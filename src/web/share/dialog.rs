//! The Share dialog.

use std::rc::Rc;

use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::base_url;
use super::exports::{save_case, save_postmortem};
use super::link_field::LinkField;
use super::options::{FindingPicker, RedactionOptions, checkbox};
use super::preview::Preview;
use super::reply::use_reply;
use super::requests::{MakeLink, PackageSpec};
use crate::share::{Medium, ShareOptions};
use crate::web::state::{Action, use_app, use_engine};
use crate::web::widgets::Dialog;

#[derive(PartialEq, Properties)]
pub(crate) struct ShareDialogProps {
    pub on_close: Callback<()>,
}

#[derive(PartialEq)]
enum Saving {
    NotAsked,
    Busy,
    Done(Result<String, String>),
}

#[component]
pub(crate) fn ShareDialog(props: &ShareDialogProps) -> Html {
    let (app, engine) = (use_app(), use_engine());
    let picked = use_state(|| None::<Rc<[usize]>>);
    let wants_whole = use_state(|| false);
    let saving = use_state(|| Saving::NotAsked);

    let stretches = app
        .noted
        .iter()
        .copied()
        .chain(app.focus.spot.map(|spot| spot.fact));
    let options = ShareOptions {
        view: app.view.clone(),
        redaction: app.redaction.clone(),
        picked: picked
            .as_deref()
            .filter(|_| !*wants_whole)
            .map(<[_]>::to_vec),
        cited: stretches
            .flat_map(|fact| fact.evidence(&app.tables).citations())
            .copied()
            .collect(),
        inherited: app
            .outcome
            .shared
            .as_ref()
            .map(|shared| shared.received.contents.clone())
            .unwrap_or_default(),
    };
    let medium = if *wants_whole {
        Medium::LongLink
    } else {
        Medium::Link {
            base: base_url().len(),
        }
    };
    let spec = PackageSpec {
        revision: app.outcome.revision,
        medium,
        options,
    };
    let link = use_reply(&engine, MakeLink(spec.clone()));

    let dispatcher = app.dispatcher();
    let set_title = Callback::from(move |event: InputEvent| {
        dispatcher.dispatch(Action::SetTitle(
            event.target_unchecked_into::<HtmlInputElement>().value(),
        ));
    });
    let dispatcher = app.dispatcher();
    let on_shared = Callback::from(move |()| dispatcher.dispatch(Action::Saved));
    // A button that is disabled loses the focus, so this one only says that it is.
    let is_saving = *saving == Saving::Busy;
    let save_html = {
        let (engine, saving, on_shared) = (engine.clone(), saving.setter(), on_shared.clone());
        let spec = PackageSpec {
            medium: Medium::File,
            ..spec.clone()
        };
        move |_| {
            if is_saving {
                return;
            }
            saving.set(Saving::Busy);
            let (saved, saving, on_shared) = (
                save_case(engine.clone(), spec.clone()),
                saving.clone(),
                on_shared.clone(),
            );
            spawn_local(async move {
                saving.set(Saving::Done(saved.await.inspect(|_| on_shared.emit(()))))
            });
        }
    };
    let save_markdown = {
        let options = spec.options.clone();
        move |_| save_postmortem(&engine, options.clone())
    };
    let can_be_whole = app.outcome.sizes.iter().sum::<u64>() <= Medium::LINK_INPUT;
    let (set_picked, set_whole) = (picked.setter(), wants_whole.setter());
    html! {
        <Dialog title="Share" class="wide share" on_close={&props.on_close}>
            <div class="share-field">
                <label for="share-title">{ "Title" }</label>
                <input id="share-title" value={app.view.title.clone()} oninput={set_title} placeholder="What the reader sees first" />
            </div>
            <LinkField {link} on_copied={on_shared} />
            <div class="share-options">
                <RedactionOptions />
                <fieldset>
                    <legend>{ "In the link" }</legend>
                    if can_be_whole {
                        { checkbox("The whole input, however long", *wants_whole, move |on| set_whole.set(on)) }
                    }
                    if app.tables.findings.len() > 1 && !*wants_whole {
                        <FindingPicker picked={(*picked).clone()} on_change={move |it| set_picked.set(it)} />
                    } else if !can_be_whole {
                        <p class="muted">{ "The input is too large for a link, which holds an excerpt." }</p>
                    }
                </fieldset>
            </div>
            <Preview {spec} />
            <div class="actions">
                <button class="button" aria-disabled={is_saving.to_string()} onclick={save_html}>{ "Save as HTML" }</button>
                <button class="button" onclick={save_markdown}>{ "Save as Markdown" }</button>
                <p class="share-saved" role="status">
                    { match &*saving {
                        Saving::NotAsked => html! { <span class="muted">{ "Nothing is uploaded: the link or the file is the data." }</span> },
                        Saving::Busy => "Writing the file…".into(),
                        Saving::Done(Ok(remark)) => remark.into(),
                        Saving::Done(Err(cause)) => html! { <span class="notice error">{ cause }</span> },
                    } }
                </p>
            </div>
        </Dialog>
    }
}
