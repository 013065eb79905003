//! The Patterns tab: log lines grouped into patterns, with what is new in the range first.

pub(super) mod requests;
mod row;

use std::rc::Rc;

use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use self::requests::{CountPatterns, Counted};
use super::Tab;
use super::export::{export_button, save_list};
use super::search_box::SearchBox;
use super::virtual_list::VirtualList;
use crate::model::{Level, counted, grouped};
use crate::search::{Filter, LinePattern, Patterns, Trend};
use crate::web::engine::Engine;
use crate::web::state::{Action, App, ChosenPattern, use_app, use_engine};
use crate::web::widgets::{Same, select};
use crate::web::words::Words;

const LEVELS: [(&str, Level); 3] = [
    ("All levels", Level::None),
    ("Warnings and errors", Level::Warning),
    ("Errors", Level::Error),
];

/// The revision of a report, and the lines of it that are counted.
type Question = (u32, Filter);

enum Count {
    /// In per cent.
    UnderWay(usize),
    Done(Rc<Patterns>),
    Failed(String),
}

/// Counts only while the tab is shown, and keeps the last answer.
#[hook]
fn use_count(question: Question, is_shown: bool, engine: Engine) -> Rc<Count> {
    let known = use_state(|| None::<(Question, Rc<Count>)>);
    let count = match &*known {
        Some((asked, count)) if *asked == question => count.clone(),
        _ => Rc::new(Count::UnderWay(0)),
    };
    let is_wanted = is_shown && matches!(*count, Count::UnderWay(_));
    let setter = known.setter();
    use_effect_with(is_wanted.then_some(question), move |question| {
        let guard = Rc::new(());
        let still_wanted = Rc::downgrade(&guard);
        if let Some(question) = question.clone() {
            spawn_local(async move {
                let mut goes_on = true;
                while goes_on {
                    let reply = engine.ask(CountPatterns(question.1.clone())).await;
                    let count = match reply.map_err(|gone| gone.to_string()).flatten() {
                        Ok(Counted::Partly(progress)) => Count::UnderWay(progress),
                        Ok(Counted::All(patterns)) => Count::Done(Rc::new(patterns)),
                        Err(failure) => Count::Failed(failure),
                    };
                    if still_wanted.strong_count() == 0 {
                        return;
                    }
                    goes_on = matches!(count, Count::UnderWay(_));
                    setter.set(Some((question.clone(), Rc::new(count))));
                }
            });
        }
        move || drop(guard)
    });
    count
}

#[component]
pub(super) fn PatternsPane() -> Html {
    let (app, engine) = (use_app(), use_engine());
    let (search, level, current) = (
        use_state_eq(String::new),
        use_state_eq(|| 0),
        use_state_eq(|| None),
    );
    let is_shown = app.tab == Tab::Patterns;
    let count = use_count(
        (app.outcome.revision, app.line_filter()),
        is_shown,
        engine.clone(),
    );
    let nothing = use_memo((), |()| Patterns::default());
    let patterns = match &*count {
        Count::Done(patterns) => patterns.clone(),
        Count::UnderWay(_) | Count::Failed(_) => nothing,
    };
    let rows = use_memo(
        (Same(patterns.clone()), (*search).clone(), *level),
        |(patterns, search, level)| {
            let words = Words::new(search);
            let is_listed = |&position: &usize| {
                let pattern = &patterns.listed[position];
                pattern.level >= LEVELS[*level].1
                    && words.are_in(&[&pattern.text, &pattern.sample.text])
            };
            (0..patterns.listed.len())
                .filter(is_listed)
                .collect::<Vec<_>>()
        },
    );
    use_effect_with(Same(rows.clone()), {
        let current = current.setter();
        move |_| current.set(None)
    });
    if !is_shown {
        return Html::default();
    }

    let at = {
        let (patterns, rows) = (patterns.clone(), rows.clone());
        move |row: usize| patterns.listed[rows[row]].clone()
    };
    let cells = {
        let (app, at, span) = (app.clone(), at.clone(), patterns.span);
        move |row: usize| row::cells(&at(row), span, &app)
    };
    let on_click = {
        let (app, at, current) = (app.clone(), at.clone(), current.setter());
        Callback::from(move |row: usize| {
            current.set(Some(row));
            app.dispatch(Action::ChoosePattern(chosen(&at(row), false)));
        })
    };
    let on_key = {
        let (app, at, on_click) = (app.clone(), at.clone(), on_click.clone());
        move |(row, key): (usize, String)| {
            match key.as_str() {
                "Enter" => on_click.emit(row),
                "x" => toggle_hiding(&at(row), &app),
                _ => return false,
            }
            true
        }
    };
    let export = {
        let (app, at, count) = (app.clone(), at.clone(), rows.len());
        move || {
            let rows = (0..count)
                .map(|it| row::as_csv(&at(it), &app.tables))
                .collect();
            save_list("patterns", row::CSV_HEADER, rows, &app, &engine);
        }
    };
    let on_move = {
        let current = current.setter();
        move |row| current.set(Some(row))
    };
    let current = current.filter(|&row| row < rows.len());
    let body = match &*count {
        Count::UnderWay(progress) => {
            html! { <p class="list-ending muted" aria-busy="true">{ format!("Reading the logs… {progress}%") }</p> }
        }
        Count::Failed(failure) => html! { <p class="notice error" role="alert">{ failure }</p> },
        Count::Done(_) if rows.is_empty() => {
            html! { <p class="list-ending muted">{ "No log line fits the scope and the search." }</p> }
        }
        Count::Done(_) => html! {
            <VirtualList label="Patterns" count={rows.len()} {cells} {current} {on_move} {on_click} {on_key} />
        },
    };
    html! {
        <section class="pane patterns" aria-label="Patterns">
            <div class="pane-head">
                { select("Levels", &LEVELS.map(|(name, _)| name), &level) }
                <SearchBox label="Search patterns" text={search} />
                <span class="list-status" role="status">
                    if matches!(*count, Count::Done(_)) { { status(&patterns, &rows, &app) } }
                </span>
                { export_button("Export these patterns", export) }
            </div>
            { body }
            if let Some(row) = current { { row::details(&at(row), &app) } }
            if patterns.undated_lines > 0 {
                <p class="row-details muted">
                    { format!("The range leaves out {} with no time.", counted(patterns.undated_lines, "line", "lines")) }
                </p>
            }
            if patterns.lines_left_out > 0 {
                <p class="row-details muted">
                    { format!("{} in patterns too rare to be listed. Narrow the scope to see them.", counted(patterns.lines_left_out, "more line is", "more lines are")) }
                </p>
            }
        </section>
    }
}

fn status(patterns: &Patterns, rows: &[usize], app: &App) -> String {
    let all = counted(rows.len() as u64, "pattern", "patterns");
    if app.view.range.is_none() {
        return all;
    }
    let trends = || rows.iter().map(|&row| patterns.listed[row].trend);
    let new = trends().filter(|&trend| trend == Trend::New).count() as u64;
    let risen = trends()
        .filter(|trend| matches!(trend, Trend::Risen(_)))
        .count() as u64;
    format!("{all}: {} new, {} risen", grouped(new), grouped(risen))
}

fn chosen(pattern: &LinePattern, is_hidden: bool) -> ChosenPattern {
    let mut templates = pattern.templates.clone();
    templates.sort_unstable();
    ChosenPattern {
        text: pattern.text.clone(),
        templates,
        is_hidden,
    }
}

/// Its position among the chosen patterns, if its lines are hidden.
fn hiding_of(pattern: &LinePattern, app: &App) -> Option<usize> {
    let first = pattern.templates.first()?;
    let hides = |it: &ChosenPattern| it.is_hidden && it.templates.binary_search(first).is_ok();
    app.patterns.iter().position(hides)
}

fn toggle_hiding(pattern: &LinePattern, app: &App) {
    app.dispatch(match hiding_of(pattern, app) {
        Some(position) => Action::DropPattern(position),
        None => Action::ChoosePattern(chosen(pattern, true)),
    });
}
