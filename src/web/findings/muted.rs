//! The findings that a knowledge file mutes, in a fold.

use yew::prelude::*;

use super::muting::{save_button, unmute_button};
use super::{lines_link, severity_icon};
use crate::model::{Muted, counted};
use crate::web::engine::Engine;
use crate::web::state::{App, use_app, use_engine};
use crate::web::widgets::use_paging;

const FIRST_SHOWN: usize = 20;

#[component]
pub(super) fn MutedFindings() -> Html {
    let (app, engine) = (use_app(), use_engine());
    let rows = &app.tables.muted;
    let (shown, more) = use_paging(rows.len(), FIRST_SHOWN);
    html! {
        if !rows.is_empty() {
            <details class="muted-findings">
                <summary class="disclosure">{ counted(rows.len() as u64, "muted finding", "muted findings") }</summary>
                <ul>{ for rows.iter().take(shown).map(|muted| item(muted, &app, &engine)) }</ul>
                { more }
                { save_button(&app, &engine) }
            </details>
        }
    }
}

fn item(muted: &Muted, app: &App, engine: &Engine) -> Html {
    html! {
        <li>
            { severity_icon(muted.finding.severity) }
            <div>
                <p>{ &muted.finding.title }</p>
                <p class="muted">{ app.tables.muted_by(muted) }{ " " }{ unmute_button(muted, app, engine) }</p>
            </div>
            { lines_link(&muted.finding.evidence, app) }
        </li>
    }
}
