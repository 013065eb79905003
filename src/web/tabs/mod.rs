//! The lower pane: lines, events, objects and patterns, one at a time.

mod events;
mod export;
mod objects;
mod patterns;
mod search_box;
mod virtual_list;

use gloo::utils::document;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;
use yew::prelude::*;

use self::events::EventsPane;
use self::objects::ObjectsPane;
pub(super) use self::objects::object_link;
use self::patterns::PatternsPane;
use super::engine::Registry;
use super::keys::use_shortcuts;
use super::lines::LinesPane;
use super::state::{Action, Dispatch, use_app, use_engine};
use super::widgets::bring_into_view;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Tab {
    #[default]
    Lines,
    Events,
    Objects,
    Patterns,
}

impl Tab {
    const ALL: [Self; 4] = [Self::Lines, Self::Events, Self::Objects, Self::Patterns];

    fn name(self) -> &'static str {
        match self {
            Self::Lines => "Lines",
            Self::Events => "Events",
            Self::Objects => "Objects",
            Self::Patterns => "Patterns",
        }
    }

    fn key(self) -> String {
        (self as usize + 1).to_string()
    }

    fn id(self) -> String {
        format!("tab-{}", self.key())
    }
}

pub(super) fn register(registry: &mut Registry) {
    export::register(registry);
    objects::requests::register(registry);
    patterns::requests::register(registry);
}

/// On a phone the lower pane is further down the page.
pub(super) fn reveal_lower_pane() {
    if let Ok(Some(pane)) = document().query_selector(".lower-pane") {
        bring_into_view(&pane);
    }
}

#[component]
pub(super) fn LowerPane() -> Html {
    let (app, engine) = (use_app(), use_engine());
    let dispatcher = app.dispatcher();
    use_shortcuts(move |key| {
        let tab = Tab::ALL.into_iter().find(|tab| tab.key() == key.key());
        tab.map(|tab| dispatcher.dispatch(Action::ShowTab(tab)))
            .is_some()
    });
    let onkeydown = {
        let app = app.clone();
        move |event: KeyboardEvent| {
            let step = match event.key().as_str() {
                "ArrowRight" => 1,
                "ArrowLeft" => Tab::ALL.len() - 1,
                _ => return,
            };
            let tab = Tab::ALL[(app.tab as usize + step) % Tab::ALL.len()];
            app.dispatch(Action::ShowTab(tab));
            if let Some(button) = document().get_element_by_id(&tab.id()) {
                let _ = button.unchecked_into::<HtmlElement>().focus();
            }
        }
    };
    let tabs = Tab::ALL.map(|tab| {
        let is_shown = app.tab == tab;
        html! {
            <button role="tab" id={tab.id()} aria-selected={is_shown.to_string()} tabindex={if is_shown { "0" } else { "-1" }}
                title={format!("{} ({})", tab.name(), tab.key())} onclick={app.callback(move || Action::ShowTab(tab))}>
                { tab.name() }
            </button>
        }
    });
    // Every pane stays mounted, so that it keeps its place and its search.
    html! {
        <div class="lower-pane">
            <div role="tablist" aria-label="Lower pane" {onkeydown}>{ for tabs }</div>
            <div class={classes!("tab-panel", (app.tab != Tab::Lines).then_some("hides-lines"))}
                role="tabpanel" aria-labelledby={app.tab.id()}>
                <LinesPane {engine} />
                <EventsPane />
                <ObjectsPane />
                <PatternsPane />
            </div>
        </div>
    }
}
