//! The timelines' pane: its controls and keys, and the chart or the tables.

mod canvas;
mod footer;
mod gestures;
mod images;
mod plot;
mod stage;
mod table;
mod tooltip;

use web_sys::HtmlSelectElement;
use yew::prelude::*;

pub(super) use self::images::{save_png, save_svg};
use self::plot::Plot;
use self::table::Table;
use super::chart::{Grouping, Timeline, spell_interval};
use super::keys::{is_within, use_shortcuts};
use super::lines::use_histogram;
use super::state::{Action, App, Dispatch, LaneChoice, Move, use_app, use_engine};
use super::widgets::Icon;
use crate::model::{DAY, Interval, grouped};

#[component]
pub(super) fn TimelinesPane() -> Html {
    let (app, engine, as_table) = (use_app(), use_engine(), use_state(|| false));
    let histogram = use_histogram(&engine, app.outcome.revision);
    let dispatcher = app.dispatcher();
    use_effect_with(
        (histogram.span(), app.axis.is_none()),
        move |&(span, lacks_axis)| {
            // Ages with no anchor count back from the epoch.
            if let Some((from, to)) = span.filter(|&(from, _)| lacks_axis && from > DAY) {
                dispatcher.dispatch(Action::SpanLogs(Interval { from, to }));
            }
        },
    );
    let dispatcher = app.dispatcher();
    use_shortcuts(move |key| {
        move_for(key)
            .map(|step| dispatcher.dispatch(Action::Move(step)))
            .is_some()
    });

    let has_lanes = !app.chart.lanes.is_empty();
    let is_table = *as_table && has_lanes;
    let tables = Timeline::ALL
        .into_iter()
        .filter(|&timeline| app.chart.has(timeline));
    html! {
        <section class="pane timelines" aria-label="Timelines">
            <div class="pane-head">
                <h2>{ "Timelines" }</h2>
                <span class="window muted">{ spell_window(&app) }</span>
                if !is_table { { chart_controls(&app) } }
                if has_lanes {
                    <button class="button quiet" aria-pressed={is_table.to_string()} onclick={move |_| as_table.set(!is_table)}>
                        { "Table" }
                    </button>
                }
            </div>
            if is_table {
                <div class="tables">{ for tables.map(|timeline| html! { <Table key={timeline.name()} {timeline} /> }) }</div>
            } else if has_lanes || app.axis.is_some() {
                <Plot {histogram} />
            }
            { lanes_note(&app) }
            { footer::hints(&app.chart) }
            { footer::footer(&app, !is_table && has_lanes && app.axis.is_some()) }
        </section>
    }
}

/// The arrows and Enter mean other things in the other panes.
fn move_for(key: &KeyboardEvent) -> Option<Move> {
    let in_chart = is_within(key, ".plot") || !is_within(key, "#app");
    let sideways = |direction| {
        if key.shift_key() {
            Move::Pan(direction)
        } else {
            Move::Stretch(direction)
        }
    };
    Some(match &*key.key() {
        "+" | "=" => Move::Zoom(1),
        "-" => Move::Zoom(-1),
        "0" => Move::Fit,
        "f" => Move::Frame,
        "m" => Move::Measure,
        "Escape" => Move::Escape,
        "ArrowUp" if in_chart => Move::Lane(-1),
        "ArrowDown" if in_chart => Move::Lane(1),
        "ArrowLeft" if in_chart => sideways(-1),
        "ArrowRight" if in_chart => sideways(1),
        "Enter" | " " if in_chart => Move::Toggle,
        _ => return None,
    })
}

/// Says so if some lanes are left out.
fn lanes_note(app: &App) -> Html {
    let (kept, all) = app.rows.count(&app.chart);
    let shows_all = app.shows_all_lanes;
    let Some(choice) = app.lane_choice().filter(|_| shows_all || kept < all) else {
        return Html::default();
    };
    let which = match choice {
        LaneChoice::Scope => "those in scope",
        LaneChoice::Story => "those of the story",
    };
    let (note, button) = if shows_all {
        (
            format!("All {} lanes.", grouped(all)),
            format!("Show only {which}"),
        )
    } else {
        (
            format!("{} of {} lanes: {which}.", grouped(kept), grouped(all)),
            "Show all lanes".to_owned(),
        )
    };
    html! {
        <p class="lanes-note muted">
            { note }{ " " }<button class="link" onclick={app.callback(move || Action::ShowAllLanes(!shows_all))}>{ button }</button>
        </p>
    }
}

fn spell_window(app: &App) -> Option<String> {
    let zoom = stage::window_of(app).zoom(app.axis.as_ref()?)?;
    Some(spell_interval(zoom, &app.zone))
}

fn chart_controls(app: &App) -> Html {
    let dispatcher = app.dispatcher();
    let dispatch = Callback::from(move |action| dispatcher.dispatch(action));
    let go = |step: Move| dispatch.reform(move |_| Action::Move(step));
    let group = dispatch.reform(|event: Event| {
        let by_node = event.target_unchecked_into::<HtmlSelectElement>().value() == "node";
        Action::Group(if by_node {
            Grouping::Node
        } else {
            Grouping::Workload
        })
    });
    let (folded, is_whole) = (!app.view.true_scale, app.view.zoom.is_none());
    html! {
        <>
            if app.tables.pods.len() > 1 && app.tables.pods.iter().any(|pod| pod.node.is_some()) {
                <select class="quiet" aria-label="Group containers" onchange={group}>
                    <option value="workload" selected={app.view.grouping == Grouping::Workload}>{ "By workload" }</option>
                    <option value="node" selected={app.view.grouping == Grouping::Node}>{ "By node" }</option>
                </select>
            }
            if let Some(axis) = &app.axis {
                if axis.foldable {
                    <button class="button quiet" aria-pressed={folded.to_string()} title="Narrow the long gaps in which nothing changes"
                        onclick={dispatch.reform(move |_| Action::SetTrueScale(folded))}>{ "Fold gaps" }</button>
                }
                <div class="zoom">
                    <button class="button quiet" aria-label="Zoom out" title="Zoom out (-)" disabled={is_whole} onclick={go(Move::Zoom(-1))}>
                        { Icon::Minus.html() }
                    </button>
                    <button class="button quiet" aria-label="Zoom in" title="Zoom in (+)" onclick={go(Move::Zoom(1))}>{ Icon::Plus.html() }</button>
                    <button class="button quiet" title="Show everything (0)" disabled={is_whole} onclick={go(Move::Fit)}>{ "Fit" }</button>
                </div>
            }
        </>
    }
}
