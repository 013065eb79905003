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
use super::state::use_app;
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
            <List {driver} />
        </section>
    }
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

/// A shared value that, as a property, counts as changed only when it is another one.
struct Same<T>(Rc<T>);

impl<T> Clone for Same<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Same<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> std::ops::Deref for Same<T> {
    type Target = Rc<T>;

    fn deref(&self) -> &Rc<T> {
        &self.0
    }
}
