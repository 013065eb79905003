//! The third pane: the input's lines, merged, filtered and searched.

mod details;
mod driver;
mod keys;
mod list;
mod query_box;
pub(crate) mod requests;
mod row;
mod scroll;
mod toolbar;

use std::rc::Rc;

use yew::prelude::*;

use self::driver::use_driver;
use self::list::List;
use self::query_box::QueryBox;
use super::engine::Engine;
use super::keys::use_shortcuts;
use super::state::{Action, App, Dispatch, use_app};
use super::widgets::{Same, removable_chip};
use crate::search::{Histogram, Query};

#[derive(PartialEq, Properties)]
pub(crate) struct LinesPaneProps {
    pub engine: Engine,
}

#[component]
pub(crate) fn LinesPane(props: &LinesPaneProps) -> Html {
    let app = use_app();
    let driver = use_driver(props.engine.clone(), &app);
    let input = use_node_ref();
    use_shortcuts({
        let (handle, input) = (driver.handle.clone(), input.clone());
        move |event| keys::act(event, &handle, &input)
    });
    let fault = use_memo(app.view.query.clone(), |query| Query::parse(query).err());
    let query_box = html! {
        <QueryBox handle={driver.handle.clone()} query={app.view.query.clone()} is_wrong={fault.is_some()} {input} />
    };
    html! {
        <section class="pane lines" aria-label="Lines">
            { toolbar::toolbar(&driver, query_box) }
            if let Some(fault) = fault.as_ref() { { query_box::fault(&app.view.query, fault) } }
            if let Some(failure) = driver.failure() { <p class="notice error" role="alert">{ failure }</p> }
            { chosen_patterns(&app) }
            <List {driver} />
        </section>
    }
}

fn chosen_patterns(app: &App) -> Html {
    let chips = app.patterns.iter().enumerate().map(|(position, pattern)| {
        let kind = if pattern.is_hidden { "without" } else { "only" };
        removable_chip(
            kind,
            &pattern.text,
            app.callback(move || Action::DropPattern(position)),
        )
    });
    html! { if !app.patterns.is_empty() { <div class="chosen-patterns">{ for chips }</div> } }
}

/// Lines by time and level. It is empty until the workers have answered for this `revision`.
#[hook]
pub(crate) fn use_histogram(engine: &Engine, revision: u32) -> Rc<Histogram> {
    let histogram = use_state(Rc::<Histogram>::default);
    let (engine, setter) = (engine.clone(), histogram.setter());
    use_effect_with(revision, move |_| {
        let is_current = Rc::new(());
        let still_wanted = Rc::downgrade(&is_current);
        yew::platform::spawn_local(async move {
            let answer = engine.ask(requests::Survey).await;
            if still_wanted.strong_count() > 0 {
                setter.set(Rc::new(answer.unwrap_or_default()));
            }
        });
        move || drop(is_current)
    });
    (*histogram).clone()
}
