//! The Share dialog.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::base_url;
use super::exports::save_postmortem;
use super::link_field::LinkField;
use super::options::{RedactionOptions, checkbox};
use super::picker::{PickedStories, StoryPicker};
use super::preview::Preview;
use super::reply::use_reply;
use super::requests::{MakeLink, PackageSpec};
use super::saving::SaveActions;
use crate::share::{Medium, Pick, ShareOptions, can_link_all};
use crate::web::state::{Action, use_app, use_engine};
use crate::web::widgets::Dialog;

#[derive(PartialEq, Properties)]
pub(crate) struct ShareDialogProps {
    pub on_close: Callback<()>,
}

#[component]
pub(crate) fn ShareDialog(props: &ShareDialogProps) -> Html {
    let (app, engine) = (use_app(), use_engine());
    let size = app.outcome.sizes.iter().sum::<u64>();
    let selected_story = app.focus.story.unwrap_or(0);
    let picked = use_state(|| {
        if can_link_all(&app.tables, size) {
            PickedStories::All
        } else {
            PickedStories::one(selected_story)
        }
    });
    let wants_whole = use_state(|| false);

    let stretches = app
        .noted
        .iter()
        .copied()
        .chain(app.focus.spot.map(|spot| spot.fact));
    let options = ShareOptions {
        view: app.view.clone(),
        redaction: app.redaction.clone(),
        picked: if *wants_whole {
            Pick::Everything
        } else {
            picked.to_pick(&app.tables)
        },
        cited: stretches
            .flat_map(|fact| fact.evidence(&app.tables).citations())
            .copied()
            .collect(),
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
    let on_saved = Callback::from(move |()| dispatcher.dispatch(Action::Saved));
    let on_copied = match link.as_deref() {
        Some(Ok(made)) if made.contents.is_excerpt() => {
            let dispatcher = app.dispatcher();
            Callback::from(move |()| dispatcher.dispatch(Action::SavedExcerpt))
        }
        _ => on_saved.clone(),
    };
    let save_markdown = {
        let options = spec.options.clone();
        move |_| save_postmortem(&engine, options.clone())
    };
    let can_be_whole = size <= Medium::LINK_INPUT;
    let (set_picked, set_whole) = (picked.setter(), wants_whole.setter());
    let story = app.tables.stories.get(selected_story);
    let offer = match story {
        Some(story) if !matches!(spec.options.picked, Pick::Story(_)) => {
            let (set_picked, set_whole) = (set_picked.clone(), set_whole.clone());
            let onclick = move |_| {
                set_whole.set(false);
                set_picked.set(PickedStories::one(selected_story));
            };
            let which = if app.focus.story.is_some() {
                "selected"
            } else {
                "first"
            };
            html! {
                <span class="share-offer">
                    <button class="button" {onclick}>{ format!("Link only the {which} story") }</button>
                    <span>{ &story.title }</span>
                </span>
            }
        }
        _ => Html::default(),
    };
    html! {
        <Dialog title="Share" class="wide share" on_close={&props.on_close}>
            <div class="share-field">
                <label for="share-title">{ "Title" }</label>
                <input id="share-title" value={app.view.title.clone()} oninput={set_title} placeholder="What the reader sees first" />
            </div>
            <LinkField {link} {offer} {on_copied} />
            <div class="share-options">
                <RedactionOptions />
                <fieldset>
                    <legend>{ "In the link" }</legend>
                    if can_be_whole {
                        { checkbox("The whole input, however long", *wants_whole, move |on| set_whole.set(on)) }
                    }
                    if app.tables.stories.len() > 1 && !*wants_whole {
                        <StoryPicker picked={(*picked).clone()} on_change={move |it| set_picked.set(it)} />
                    } else if !can_be_whole {
                        <p class="muted">{ "The input is too large for a link, which holds an excerpt." }</p>
                    }
                </fieldset>
            </div>
            <Preview spec={spec.clone()} />
            <SaveActions {spec} {on_saved}>
                <button class="button" onclick={save_markdown}>{ "Save as Markdown" }</button>
            </SaveActions>
        </Dialog>
    }
}
