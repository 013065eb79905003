//! A timeline as a sortable table, which is also how a screen reader gets it.

use yew::prelude::*;

use crate::web::chart::{
    Column, Sort, Spot, Timeline, sorted_spots, spell_end, spell_inferred, spell_length,
    spell_start,
};
use crate::web::state::{Action, App, use_app};
use crate::web::widgets::{Same, use_paging};

#[derive(PartialEq, Properties)]
pub(super) struct TableProps {
    pub timeline: Timeline,
}

#[component]
pub(super) fn Table(&TableProps { timeline }: &TableProps) -> Html {
    let (app, sort) = (use_app(), use_state(|| None::<Sort>));
    let spots = use_memo((Same(app.rows.clone()), *sort), |(rows, sort)| {
        let mut spots = sorted_spots(&app.chart, timeline, *sort);
        spots.retain(|spot| !rows.is_left_out(spot.lane));
        spots
    });
    let (shown, more) = use_paging(spots.len(), 50);
    let headings = Column::ALL.map(|column| {
        let descending = sort.filter(|sort| sort.column == column).map(|sort| sort.descending);
        let order = descending.map(|descending| if descending { "descending" } else { "ascending" });
        let sort = sort.setter();
        let onclick = move |_| sort.set(Some(Sort { column, descending: descending == Some(false) }));
        html! { <th scope="col" aria-sort={order}><button {onclick}>{ column.name() }</button></th> }
    });
    html! {
        <>
            <table class="table">
                <caption>{ timeline.name() }</caption>
                <thead><tr>{ for headings }</tr></thead>
                <tbody>{ for spots.iter().take(shown).map(|&spot| row(spot, &app)) }</tbody>
            </table>
            { more }
        </>
    }
}

fn row(spot: Spot, app: &App) -> Html {
    let (fact, tables) = (spot.fact, &*app.tables);
    let span = fact.span(tables);
    let is_selected = app.focus.spot.is_some_and(|selected| selected.fact == fact);
    let onclick = {
        let app = app.clone();
        move |_| app.dispatch(Action::Select(Some(app.chart.target(spot))))
    };
    html! {
        <tr class={classes!(is_selected.then_some("selected"), fact.tone(tables).is_trouble().then_some("trouble"))}>
            <td class="name">{ &app.chart.lanes[spot.lane].key }</td>
            <td class="name"><button class="link" aria-pressed={is_selected.to_string()} {onclick}>{ fact.what(tables) }</button></td>
            <td class="time">{ spell_start(&span, tables.age_origin, &app.zone) }</td>
            <td class="time">
                { spell_end(&span, tables.age_origin, &app.zone) }
                if let Some(inferred) = spell_inferred(fact, tables, &app.zone) { { " " }<span class="inferred">{ inferred }</span> }
            </td>
            <td class="number">{ spell_length(&span) }</td>
            <td class="reason">{ fact.why(tables) }</td>
        </tr>
    }
}
