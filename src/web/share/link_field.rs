//! The link, its length, where it fits and what it holds.

use std::rc::Rc;

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::base_url;
use super::requests::Made;
use crate::model::grouped;
use crate::share::Medium;
use crate::web::host;
use crate::web::widgets::Icon;

const PLACES: [(&str, usize); 2] = [("Slack", Medium::CHAT_LENGTH), ("Jira comment", 32_767)];

#[derive(PartialEq, Properties)]
pub(super) struct LinkFieldProps {
    /// `None` while it is being made.
    pub link: Option<Rc<Result<Made<String>, String>>>,
    /// A way to a shorter link, shown where this one is too long for chat.
    pub offer: Html,
    pub on_copied: Callback<()>,
}

#[component]
pub(super) fn LinkField(props: &LinkFieldProps) -> Html {
    let made = props.link.as_deref().and_then(|link| link.as_ref().ok());
    let url = AttrValue::from(
        made.map(|made| format!("{}#{}", base_url(), made.product))
            .unwrap_or_default(),
    );
    let copied = use_state(AttrValue::default);
    let copy = {
        let (url, copied) = (url.clone(), copied.setter());
        props.on_copied.reform(move |_| {
            host::copy_text(&url);
            copied.set(url.clone());
        })
    };
    let select = |event: FocusEvent| event.target_unchecked_into::<HtmlInputElement>().select();
    let (icon, label) = if made.is_some() && *copied == url {
        (Icon::Check, "Copied")
    } else {
        (Icon::Copy, "Copy link")
    };
    html! {
        <>
            <div class="share-field">
                <label for="share-link">{ "Link" }</label>
                if made.is_some() {
                    <input id="share-link" class="mono" readonly=true value={&url} onfocus={select} oncopy={props.on_copied.reform(drop)} />
                } else {
                    <p class="muted spacer">{ if props.link.is_none() { "Making it, and checking its findings…" } else { "None" } }</p>
                }
                <button class="button primary" disabled={made.is_none()} onclick={copy}>{ icon.html() }{ label }</button>
            </div>
            <div class="share-status" role="status">
                { match props.link.as_deref() {
                    None => Html::default(),
                    Some(Err(cause)) => html! { <p class="notice error">{ cause }</p> },
                    Some(Ok(made)) => status(made, &url, &props.offer),
                } }
            </div>
        </>
    }
}

fn status(made: &Made<String>, url: &str, offer: &Html) -> Html {
    let place = |(name, limit): (&str, usize)| {
        let (class, icon, verdict) = if url.len() <= limit {
            ("fits", Icon::Check, "Fits")
        } else {
            ("too-long", Icon::Close, "Too long for")
        };
        html! { <span class={classes!("chip", class)}>{ icon.html() }{ format!("{verdict} {name} ({})", grouped(limit as u64)) }</span> }
    };
    html! {
        <>
            <p class="actions">
                <strong>{ format!("{} characters", grouped(url.len() as u64)) }</strong>
                { for PLACES.map(place) }
            </p>
            <p>
                { format!("The link holds {}", made.contents) }
                if made.contents.is_excerpt() {
                    { " It was analysed again: each finding in it reads as it does here, and its bars lie at the same times." }
                }
                if url.starts_with('#') {
                    { " This copy runs from disk, so the link has no address: others paste it into their own copy." }
                }
            </p>
            if url.len() > Medium::CHAT_LENGTH {
                <p class="notice warning">
                    { "Chat may cut a link this long. Pick fewer stories, send it some other way, or save a file." }
                    { offer.clone() }
                </p>
            }
            for warning in &made.warnings {
                <p class="notice warning">{ warning }</p>
            }
        </>
    }
}
