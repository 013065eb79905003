//! What no rule explains: other Warning events, and the commonest error messages.

use yew::prelude::*;

use super::lines_link;
use crate::model::{Leftover, Name, grouped};
use crate::web::state::{App, use_app};
use crate::web::widgets::use_paging;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Warnings,
    Errors,
}

#[derive(PartialEq, Properties)]
pub(super) struct LeftoversProps {
    pub kind: Kind,
}

#[component]
pub(super) fn Leftovers(props: &LeftoversProps) -> Html {
    let app = use_app();
    let (heading, rows) = match props.kind {
        Kind::Warnings => ("Other warnings", &app.tables.other_warnings),
        Kind::Errors => ("Commonest errors", &app.tables.common_errors),
    };
    let rows: Vec<&Leftover> = rows
        .iter()
        .filter(|row| app.inside.has_leftover(row))
        .collect();
    let when = app.view.range.map(|_| ", at any time");
    let (shown, more) = use_paging(rows.len(), 5);
    html! {
        if !rows.is_empty() {
            <div class="leftovers">
                <h3>{ heading }{ when }</h3>
                <ul>{ for rows.iter().take(shown).map(|row| item(row, &app)) }</ul>
                { more }
            </div>
        }
    }
}

fn item(leftover: &Leftover, app: &App) -> Html {
    html! {
        <li>
            <span class="count">{ format!("{}×", grouped(leftover.count)) }</span>
            <div>
                <p class="message" title={leftover.message.clone()}>
                    if let Some(reason) = &leftover.reason { <strong>{ format!("{reason} ") }</strong> }
                    { &leftover.message }
                </p>
                if let Some(label) = leftover.label() { <p class="muted">{ label }</p> }
                <p class="muted">{ spell_subjects(&leftover.subjects) }</p>
            </div>
            { lines_link(&leftover.evidence, app) }
        </li>
    }
}

fn spell_subjects(subjects: &[Name]) -> String {
    match subjects {
        [first, rest @ ..] if rest.len() > 1 => format!("{first} and {} others", rest.len()),
        _ => subjects.join(", "),
    }
}
