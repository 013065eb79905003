//! The Objects tab: every object by namespace and kind, and one of them in full.

mod comparison;
mod counterparts;
mod details;
pub(super) mod requests;

use yew::prelude::*;

use self::details::Details;
use super::export::{export_button, save_list, time_cell};
use super::search_box::SearchBox;
use super::virtual_list::{VirtualList, cell, name_cell};
use super::{Tab, reveal_lower_pane};
use crate::model::{Health, ListedObject, counted, grouped};
use crate::report::Tables;
use crate::web::state::{Action, App, Dispatch, use_app, use_engine};
use crate::web::widgets::Same;
use crate::web::words::Words;

#[component]
pub(super) fn ObjectsPane() -> Html {
    let (app, engine) = (use_app(), use_engine());
    let (search, only_unhealthy) = (use_state_eq(String::new), use_state_eq(|| false));
    let is_shown = app.tab == Tab::Objects;
    let key = (Same(app.inside.clone()), (*search).clone(), *only_unhealthy);
    let rows = use_memo(is_shown.then_some(key), |key| {
        let Some((inside, search, only_unhealthy)) = key else {
            return Vec::new();
        };
        let words = Words::new(search);
        let is_listed = |&position: &usize| {
            let object = &app.tables.objects[position];
            (!only_unhealthy || object.health == Health::Bad)
                && inside.has_listed(position, &app.tables)
                && words.are_in(&[object.kind_name(), &object.full_name(), &object.status])
        };
        (0..app.tables.objects.len()).filter(is_listed).collect()
    });
    if !is_shown {
        return Html::default();
    }

    let current = app
        .object
        .and_then(|object| rows.binary_search(&object).ok());
    let open = {
        let (app, rows) = (app.clone(), rows.clone());
        Callback::from(move |row: usize| app.dispatch(Action::OpenObject(Some(rows[row]))))
    };
    let on_key = {
        let open = open.clone();
        move |(row, key): (usize, String)| {
            if key == "Enter" {
                open.emit(row);
                details::focus();
            }
            key == "Enter"
        }
    };
    let cells = {
        let (tables, rows) = (app.tables.clone(), rows.clone());
        move |row: usize| cells(&tables.objects[rows[row]])
    };
    let export = {
        let (app, rows) = (app.clone(), rows.clone());
        move || {
            let rows = rows.iter().map(|&it| as_csv(it, &app.tables)).collect();
            save_list(
                "objects",
                "namespace,kind,name,status,health,created,owner,node",
                rows,
                &app,
                &engine,
            );
        }
    };
    let all = app.tables.objects.len() as u64;
    let status = match rows.len() as u64 {
        listed if listed == all => counted(all, "object", "objects"),
        listed => format!("{} of {}", grouped(listed), grouped(all)),
    };
    let is_pressed = *only_unhealthy;
    html! {
        <section class={classes!("pane", "objects", app.object.map(|_| "has-details"))} aria-label="Objects">
            <div class="pane-head">
                <button class="button quiet" aria-pressed={is_pressed.to_string()} onclick={move |_| only_unhealthy.set(!is_pressed)}>
                    { "Unhealthy" }
                </button>
                <SearchBox label="Search objects" text={search} />
                <span class="list-status" role="status">{ status }</span>
                { export_button("Export these objects", export) }
            </div>
            <div class="objects-body">
                if all == 0 {
                    <p class="list-ending muted">{ "The input shows no objects. Add the output of " }<code>{ "kubectl get all -A -o yaml" }</code></p>
                } else if rows.is_empty() {
                    <p class="list-ending muted">{ "No object fits the scope and the search." }</p>
                } else {
                    <VirtualList label="Objects" count={rows.len()} {cells} {current} on_move={open.clone()} on_click={open} {on_key} />
                }
                if let Some(position) = app.object { <Details {position} /> }
            </div>
        </section>
    }
}

fn health_class(object: &ListedObject) -> &'static str {
    match object.health {
        Health::Bad => "trouble",
        Health::Good => "good",
        Health::Neutral => "muted",
    }
}

fn cells(object: &ListedObject) -> Html {
    html! {
        <>
            { name_cell("namespace", object.namespace.as_deref().unwrap_or_default()) }
            { cell("kind", object.kind_name().to_owned()) }
            { name_cell("name", &object.name) }
            { cell(classes!("status", health_class(object)), object.status.to_string()) }
        </>
    }
}

/// Opens the object at this position in the report.
pub(crate) fn object_link(position: usize, app: &App) -> Html {
    let object = &app.tables.objects[position];
    let open = app.callback(move || Action::OpenObject(Some(position)));
    html! {
        <button class="link object-link" onclick={open.reform(|_: MouseEvent| reveal_lower_pane())}>
            { format!("{} {}", object.kind_name(), object.name).trim_start() }
        </button>
    }
}

fn as_csv(position: usize, tables: &Tables) -> Vec<String> {
    let object = &tables.objects[position];
    let name_of = |other: Option<usize>| other.map(|it| tables.objects[it].name.to_string());
    vec![
        object.namespace.as_deref().unwrap_or_default().to_owned(),
        object.kind_name().to_owned(),
        object.name.to_string(),
        object.status.to_string(),
        object.health.as_str().to_owned(),
        time_cell(object.created, tables),
        name_of(object.owner).unwrap_or_default(),
        name_of(object.node).unwrap_or_default(),
    ]
}
