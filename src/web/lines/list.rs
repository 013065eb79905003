//! The scrolling list of rows.

use std::collections::HashMap;
use std::rc::Rc;

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::Same;
use super::driver::{Driver, Handle};
use super::row::{LineRow, Setting};
use super::scroll::{self, Drawn, Pin};
use crate::model::{Note, Target};
use crate::search::{Arrival, LogRow, Pane, Query, Scope};
use crate::web::state::App;

#[derive(PartialEq, Properties)]
pub(super) struct ListProps {
    pub driver: Driver,
}

/// How to scroll once new rows are in the document.
#[derive(Default)]
struct Scrolling {
    pin: Option<Pin>,
    arrival: Option<Arrival>,
}

#[component]
pub(super) fn List(ListProps { driver }: &ListProps) -> Html {
    let (app, scrollbar) = (driver.app(), use_node_ref());
    let drawn = use_mut_ref(Drawn::default);
    let (text, scope) = (
        driver.pane().filter.query.clone(),
        driver.pane().filter.scope,
    );
    let setting = use_memo(
        (text, scope, Same(app.tables.clone()), app.zone.clone()),
        |(text, scope, tables, zone)| Setting {
            handle: driver.handle.clone(),
            query: Query::parse(text).unwrap_or_default(),
            tables: tables.0.clone(),
            zone: zone.clone(),
            names_sources: *scope == Scope::Merged && tables.sources.len() > 1,
        },
    );
    let follow_scroll = {
        let (drawn, scrollbar) = (drawn.clone(), scrollbar.clone());
        driver.callback(move |handle| {
            let Some(top) = drawn.borrow().top() else {
                return;
            };
            handle.quietly(|pane| pane.look_at(top));
            if !handle.pane().is_changing() {
                scroll::show_share(&scrollbar, handle.pane().shown().share());
            }
        })
    };

    // The document still shows the old rows here, and the new ones by the time that the effect runs.
    // Of two renders in a row only the second has its effect run, so what the first one asked for is kept.
    let selected = driver.pane().selected.as_ref().map(|row| row.cursor);
    let scrolling = use_mut_ref(|| None::<Scrolling>);
    let earlier = scrolling.take().unwrap_or_else(|| Scrolling {
        pin: drawn.borrow().pin(selected),
        arrival: None,
    });
    scrolling.replace(Some(Scrolling {
        arrival: driver.quietly(Pane::take_arrival).or(earlier.arrival),
        ..earlier
    }));
    let cursors: Rc<[_]> = driver
        .pane()
        .shown()
        .rows
        .iter()
        .map(|row| row.cursor)
        .collect();
    use_effect({
        let (drawn, follow_scroll) = (drawn.clone(), follow_scroll.clone());
        move || {
            drawn.borrow_mut().cursors = cursors;
            let drawn = drawn.borrow().clone();
            let Scrolling { pin, arrival } = scrolling.take().unwrap_or_default();
            if let Some(pin) = pin {
                drawn.restore(pin);
            }
            arrival.and_then(|arrival| drawn.place(arrival));
            follow_scroll.emit(());
        }
    });

    let seek = {
        let handle = driver.handle.clone();
        move |event: InputEvent| {
            let share = event
                .target_unchecked_into::<HtmlInputElement>()
                .value_as_number();
            handle.change(|pane| pane.seek(share));
        }
    };
    let (pane, Drawn { scroller, list, .. }) = (driver.pane(), drawn.borrow().clone());
    let is_whole = pane.shown().reaches_start() && pane.shown().reaches_end();
    html! {
        <div class={classes!("lines-body", is_whole.then_some("whole"))}>
            <div ref={scroller} class="lines-scroller mono" role="group" aria-label="Lines of the input" tabindex="0"
                aria-busy={pane.next_ask().is_some().to_string()} onscroll={follow_scroll.reform(drop)}>
                <ol ref={list} style={format!("--digits: {}", digits(&pane))}>{ for rows(&pane, &app, &setting) }</ol>
                { ending(driver, &pane) }
            </div>
            <input ref={scrollbar} class="lines-scrollbar" type="range" min="0" max="1" step="any" hidden={is_whole}
                aria-label="Position in the lines" aria-orientation="vertical" oninput={seek} />
        </div>
    }
}

fn rows(pane: &Pane, app: &App, setting: &Rc<Setting>) -> Vec<Html> {
    let mut notes: HashMap<&str, Vec<(u32, &Note)>> = HashMap::new();
    for note in &app.view.notes {
        if let Some(Target::Line { source, line }) = &note.on {
            notes.entry(source).or_default().push((*line, note));
        }
    }
    let window = pane.shown();
    let mut last_day = None;
    let draw = |row: &Rc<LogRow>| {
        let (source, line) = (row.cursor.source, row.cursor.line);
        let day = row.time.map(|time| app.zone.format(time, "%A %-d %B %Y"));
        let is_new_day =
            day.is_some() && day != last_day && (last_day.is_some() || window.reaches_start());
        last_day = day.clone().or(last_day.take());
        let places = pane
            .cited
            .iter()
            .filter(|it| row.holds(it.source, it.place.line))
            .map(|it| it.place);
        let current = pane
            .cited
            .get(pane.step)
            .filter(|it| row.holds(it.source, it.place.line));
        let notes = notes.get(setting.source_name(source)).into_iter().flatten();
        let notes = notes
            .filter(|(line, _)| row.lines.contains(line))
            .map(|(_, note)| (*note).clone());
        html! {
            <LineRow key={format!("{}:{line}", source.0)} row={Same(row.clone())} setting={Same(setting.clone())}
                places={places.collect::<Vec<_>>()} current_column={current.map(|it| it.place.column)}
                notes={notes.collect::<Vec<_>>()} day={day.filter(|_| is_new_day)}
                is_selected={pane.selected.as_ref().is_some_and(|it| row.holds(it.cursor.source, it.cursor.line))}
                is_open={pane.opened == Some((source, line))} is_unfolded={pane.is_unfolded_at(row)} />
        }
    };
    window.rows.iter().map(draw).collect()
}

fn digits(pane: &Pane) -> u32 {
    pane.shown()
        .rows
        .iter()
        .map(|row| row.cursor.line.max(100).ilog10() + 1)
        .max()
        .unwrap_or(3)
}

fn ending(handle: &Handle, pane: &Pane) -> Option<Html> {
    let window = pane.shown();
    let text = match (window.reaches_end(), window.rows.is_empty()) {
        _ if handle.failure().is_some() => return None,
        (false, _) if pane.filter.narrows() => "Searching…",
        (false, _) => "Reading…",
        (true, true) if pane.filter.range.is_some() => {
            "No log line in this time range matches. What else happened in it is under Events."
        }
        (true, true) if pane.filter.query.trim().is_empty() && pane.filter.narrows() => {
            "No line fits the scope."
        }
        (true, true) if pane.filter.narrows() => {
            "No line matches. Every term must hold; for either of two words, use /one|other/."
        }
        (true, true) => "There are no lines here.",
        (true, false) => return None,
    };
    Some(html! { <p class="lines-ending muted">{ text }</p> })
}
