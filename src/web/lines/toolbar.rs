//! The controls above the lines.

use web_sys::HtmlSelectElement;
use yew::prelude::*;

use super::driver::Handle;
use super::keys;
use crate::model::{SourceId, counted, grouped};
use crate::report::Tables;
use crate::search::{Direction, Filter, Pane, Scope};
use crate::web::widgets::Icon;

/// Any other source is reached from one of its lines, or with `source:`.
const MOST_SOURCES_LISTED: u32 = 300;

pub(super) fn toolbar(handle: &Handle, query_box: Html) -> Html {
    let pane = handle.pane();
    let step = |direction, label: &'static str, icon: Icon| {
        let onclick = handle.callback(move |handle| keys::step(handle, direction));
        html! { <button class="button quiet" aria-label={label} title={label} {onclick}>{ icon.html() }</button> }
    };
    html! {
        <div class="pane-head">
            { scope_menu(handle, &handle.app().tables, pane.filter.scope) }
            { query_box }
            <span class="lines-status" role="status">{ status(&pane, &handle.app().tables) }</span>
            if pane.steps_through_evidence() || pane.filter.narrows() {
                <span class="lines-steps">
                    { step(Direction::Backward, "Previous (N)", Icon::Up) }
                    { step(Direction::Forward, "Next (n)", Icon::Down) }
                </span>
            }
            { export_button(handle) }
        </div>
    }
}

fn scope_menu(handle: &Handle, tables: &Tables, scope: Scope) -> Html {
    let count = tables.sources.len() as u32;
    let chosen = if let Scope::Source(SourceId(id)) = scope {
        Some(id)
    } else {
        None
    };
    let listed =
        (0..count.min(MOST_SOURCES_LISTED)).chain(chosen.filter(|&id| id >= MOST_SOURCES_LISTED));
    // Once the user has chosen, a browser heeds `selected` only on a new element. The key makes one.
    let option = |id: Option<u32>, name: &str| {
        let (value, selected) = (
            id.map_or("merged".to_owned(), |id| id.to_string()),
            id == chosen,
        );
        let key = format!("{value} {selected}");
        html! { <option {key} {value} {selected}>{ name }</option> }
    };
    let merged = option(
        None,
        if count == 1 {
            "By time"
        } else {
            "All, by time"
        },
    );
    let options = std::iter::once(merged).chain(listed.filter_map(|id| {
        Some(option(
            Some(id),
            if count == 1 {
                "Input order"
            } else {
                &tables.sources.get(id as usize)?.label.name
            },
        ))
    }));
    let onchange = {
        let handle = handle.clone();
        move |event: Event| {
            let id = event
                .target_unchecked_into::<HtmlSelectElement>()
                .value()
                .parse();
            let scope = id.map_or(Scope::Merged, |id| Scope::Source(SourceId(id)));
            handle.change(|pane| {
                pane.set_filter(Filter {
                    scope,
                    ..pane.filter.clone()
                })
            });
        }
    };
    html! {
        <select aria-label="Source and order" {onchange}>
            { for options }
            if count > MOST_SOURCES_LISTED {
                <option disabled=true>{ "For the others, filter with source:" }</option>
            }
        </select>
    }
}

fn export_button(handle: &Handle) -> Html {
    const LABEL: &str = "Export filtered lines";
    let onclick = handle.callback(Handle::toggle_export);
    match handle.exported() {
        Some(bytes) => {
            html! { <button class="button" {onclick}>{ format!("Stop export ({:.0} MB)", bytes / 1e6) }</button> }
        }
        None => html! {
            <button class="button quiet" aria-label={LABEL} title={LABEL} {onclick}>{ Icon::Download.html() }</button>
        },
    }
}

fn status(pane: &Pane, tables: &Tables) -> String {
    let (window, tally) = (pane.shown(), pane.shown().tally);
    let extent = if !pane.filter.narrows() {
        let sources = tables
            .sources
            .iter()
            .zip(0..)
            .filter(|(_, id)| pane.filter.scope.takes_in(SourceId(*id)));
        counted(
            sources.map(|(source, _)| u64::from(source.lines)).sum(),
            "line",
            "lines",
        )
    } else if pane.is_changing() {
        "Searching…".to_owned()
    } else if tally.bytes_left > 0 {
        format!(
            "{} so far, {}% searched",
            counted(tally.hits, "hit", "hits"),
            100 - (100 * tally.bytes_left).div_ceil(tally.bytes)
        )
    } else {
        let ordinal = pane
            .selected
            .as_ref()
            .and_then(|row| window.ordinal(row.cursor));
        let ordinal = ordinal.filter(|_| !pane.steps_through_evidence());
        ordinal
            .map(|nth| format!("{} of ", grouped(nth)))
            .unwrap_or_default()
            + &counted(tally.hits, "hit", "hits")
    };
    if pane.steps_through_evidence() {
        format!(
            "{extent} · evidence {} of {}",
            pane.step + 1,
            pane.cited.len()
        )
    } else {
        extent
    }
}
