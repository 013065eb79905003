//! The Events tab: everything that happened, in time order.

pub(super) mod happening;

use std::rc::Rc;

use yew::prelude::*;

use self::happening::Happening;
use super::export::{evidence_cell, export_button, save_list, time_cell};
use super::search_box::SearchBox;
use super::virtual_list::{VirtualList, cell, name_cell};
use super::{Tab, object_link};
use crate::model::{Moment, counted, grouped};
use crate::report::Tables;
use crate::web::chart::{spell_briefly, spell_moment};
use crate::web::findings::lines_link;
use crate::web::state::{Action, App, State, use_app, use_engine};
use crate::web::widgets::{Same, select};
use crate::web::words::Words;

type Test = fn(Happening, &Tables) -> bool;

/// The choices of what to list.
const SORTS: [(&str, Test); 7] = [
    ("Everything", |_, _| true),
    ("Trouble", Happening::is_trouble),
    ("Changes", |it, _| matches!(it, Happening::Change(_))),
    ("Events", |it, _| matches!(it, Happening::Event(..))),
    ("Conditions", |it, _| matches!(it, Happening::Transition(_))),
    ("Leader changes", |it, _| {
        matches!(it, Happening::TermStart(_) | Happening::TermEnd(_))
    }),
    ("Run ends", |it, _| matches!(it, Happening::RunEnd(_))),
];

#[component]
pub(super) fn EventsPane() -> Html {
    let (app, engine) = (use_app(), use_engine());
    let (search, sort) = (use_state_eq(String::new), use_state_eq(|| 0));
    // The row that the user picked. It counts for as long as it is what is selected, in the same report.
    let picked = use_state(|| None::<(Happening, Same<Tables>)>);
    let is_shown = app.tab == Tab::Events;
    let all = use_memo(is_shown.then(|| Same(app.tables.clone())), |tables| {
        tables
            .as_ref()
            .map(|it| happening::sorted(it, |_| true))
            .unwrap_or_default()
    });
    let rows = use_memo(
        (
            Same(all.clone()),
            Same(app.inside.clone()),
            (*search).clone(),
            *sort,
        ),
        |(all, inside, search, sort)| {
            let (words, (_, is_of_sort)) = (Words::new(search), SORTS[*sort]);
            let is_listed = |it: &Happening| {
                is_of_sort(*it, &app.tables) && it.is_shown(inside, &words, &app.tables)
            };
            all.iter().copied().filter(is_listed).collect::<Vec<_>>()
        },
    );
    if !is_shown {
        return Html::default();
    }

    let picked_row = picked
        .as_ref()
        .filter(|(it, tables)| Rc::ptr_eq(tables, &app.tables) && is_selected(*it, &app));
    let picked_row = picked_row.and_then(|(it, _)| rows.iter().position(|row| row == it));
    let current = picked_row.or_else(|| row_of_selection(&rows, &app));
    let pick = {
        let (app, rows) = (app.clone(), rows.clone());
        Callback::from(move |row: usize| {
            picked.set(Some((rows[row], Same(app.tables.clone()))));
            select_in_chart(rows[row], &app);
        })
    };
    let on_key = {
        let (app, rows) = (app.clone(), rows.clone());
        move |(row, key): (usize, String)| {
            if key == "Enter" {
                app.dispatch(Action::Cite(
                    rows[row].evidence(&app.tables).citations().into(),
                ));
            }
            key == "Enter"
        }
    };
    let cells = {
        let (app, rows) = (app.clone(), rows.clone());
        move |row: usize| cells(rows[row], &app)
    };
    let export = {
        let (app, rows) = (app.clone(), rows.clone());
        move || {
            let rows = rows.iter().map(|&it| as_csv(it, &app.tables)).collect();
            let header = "time,last_time,count,sort,is_trouble,object,reason,message,evidence";
            save_list("events", header, rows, &app, &engine);
        }
    };
    let status = if rows.len() == all.len() {
        counted(rows.len() as u64, "row", "rows")
    } else {
        format!(
            "{} of {}",
            grouped(rows.len() as u64),
            grouped(all.len() as u64)
        )
    };
    html! {
        <section class="pane events" aria-label="Events">
            <div class="pane-head">
                { select("What to list", &SORTS.map(|(name, _)| name), &sort) }
                <SearchBox label="Search events" text={search} />
                <span class="list-status" role="status">{ status }</span>
                { export_button("Export these events", export) }
            </div>
            if all.is_empty() {
                <p class="list-ending muted">{ "The input shows no events. Add the output of " }<code>{ "kubectl get events -A -o yaml" }</code></p>
            } else if rows.is_empty() {
                <p class="list-ending muted">{ "Nothing that happened fits the scope and the search." }</p>
            } else {
                <VirtualList label="Events" count={rows.len()} {cells} {current} on_move={pick.clone()} on_click={pick} {on_key} />
            }
            if let Some(row) = picked_row { { details(rows[row], &app) } }
        </section>
    }
}

/// A change has no bar, and is selected by its line.
fn select_in_chart(happening: Happening, app: &App) {
    let spot = app
        .chart
        .spots()
        .find(|spot| Some(spot.fact) == happening.fact());
    let first_line = happening.evidence(&app.tables).citations().first();
    let target = match spot {
        Some(spot) => Some(app.chart.target(spot)),
        None => first_line.and_then(|&line| app.line_target(line)),
    };
    app.dispatch(Action::Select(target));
}

fn is_selected(happening: Happening, app: &State) -> bool {
    let first_line = happening.evidence(&app.tables).citations().first();
    let is_its_line = |&line| app.line_target(line) == app.view.selection;
    let is_its_bar = |spot: crate::web::chart::Spot| {
        happening
            .fact()
            .is_some_and(|fact| app.chart.are_twins(fact, spot.fact))
    };
    app.focus.spot.is_some_and(is_its_bar) || first_line.is_some_and(is_its_line)
}

/// The row of the selected bar, else the one at which the selection or the most pressing story begins.
fn row_of_selection(rows: &[Happening], app: &State) -> Option<usize> {
    let fact = app.focus.spot.map(|spot| spot.fact);
    if let Some(row) = rows
        .iter()
        .position(|it| fact.is_some() && it.fact() == fact)
    {
        return Some(row);
    }
    let start = app.focus.extent.or(app.times_of_story())?.from;
    let row = rows.partition_point(|it| it.place(&app.tables) < start);
    Some(row.min(rows.len().checked_sub(1)?))
}

pub(super) fn spell_when(moment: Option<Moment>, app: &State) -> String {
    moment.map_or("no time".to_owned(), |it| {
        spell_briefly(it, app.tables.age_origin, &app.zone)
    })
}

fn cells(happening: Happening, app: &State) -> Html {
    let told = happening.told(&app.tables);
    let message = match happening.repeats(&app.tables) {
        (count @ 2.., _) => format!("×{} {}", grouped(count), told.message),
        _ => told.message,
    };
    let is_change = matches!(happening, Happening::Change(_));
    html! {
        <>
            { cell("time", spell_when(happening.moment(&app.tables), app)) }
            { cell(classes!("reason", told.is_trouble.then_some("trouble"), is_change.then_some("change")), told.reason) }
            { name_cell("object", &told.object) }
            { cell("message", message) }
        </>
    }
}

fn details(happening: Happening, app: &App) -> Html {
    let (tables, told) = (&*app.tables, happening.told(&app.tables));
    let spell = |moment| spell_moment(moment, tables.age_origin, &app.zone);
    let mut when = happening.moment(tables).map(spell).unwrap_or_default();
    match happening.repeats(tables) {
        (count @ 2.., Some(last)) => {
            when += &format!(" · {} times, until {}", grouped(count), spell(last))
        }
        (count @ 2.., None) => when += &format!("{} times", grouped(count)),
        _ => {}
    }
    html! {
        <div class="row-details" role="group" aria-label="The selected row" tabindex="0">
            <p class="actions">
                <strong>{ told.reason }</strong>
                if let Some(object) = happening.object(tables) { { object_link(object, app) } } else { { told.object } }
                <span class="muted">{ when }</span>
                { lines_link(happening.evidence(tables), app) }
            </p>
            <p>{ told.message }</p>
        </div>
    }
}

fn as_csv(happening: Happening, tables: &Tables) -> Vec<String> {
    let (told, (count, last)) = (happening.told(tables), happening.repeats(tables));
    vec![
        time_cell(happening.moment(tables), tables),
        time_cell(last, tables),
        count.to_string(),
        happening.sort().to_owned(),
        told.is_trouble.to_string(),
        told.object,
        told.reason,
        told.message,
        evidence_cell(happening.evidence(tables), tables),
    ]
}
