//! The files that sharing saves: the postmortem, the report and its tables.

use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::redacted::{Csv, ExportRedaction, Json};
use super::requests::Postmortem;
use crate::redact::Redaction;
use crate::report::CsvTable;
use crate::share::ShareOptions;
use crate::web::engine::{Attached, Engine};
use crate::web::host;
use crate::web::state::{State, use_app, use_engine};

pub(super) fn save_postmortem(engine: &Engine, options: ShareOptions) {
    let reply = engine.ask(Postmortem(options));
    spawn_local(async {
        if let Ok(Attached(file)) = reply.await {
            host::download("kubewake-postmortem.md", &file);
        }
    });
}

pub(crate) fn save_json(app: &State, engine: &Engine) {
    let reply = engine.ask(Json(ExportRedaction::of(app)));
    spawn_local(async {
        if let Ok(Attached(file)) = reply.await {
            host::download("kubewake-report.json", &file);
        }
    });
}

fn save_table(app: &State, engine: &Engine, table: CsvTable) {
    let (reply, name) = (
        engine.ask(Csv(table, ExportRedaction::of(app))),
        format!("kubewake-{}.csv", table.name()),
    );
    spawn_local(async move {
        if let Ok(Some(Attached(file))) = reply.await {
            host::download(&name, &file);
        }
    });
}

/// Items for the Export menu.
#[component]
pub(crate) fn ExportItems() -> Html {
    let (app, engine) = (use_app(), use_engine());
    let tables = CsvTable::ALL.into_iter().filter(|table| !table.is_empty(&app.tables)).map(|table| {
        let (app, engine) = (app.clone(), engine.clone());
        html! { <button role="menuitem" onclick={move |_| save_table(&app, &engine, table)}>{ format!("Export {} as CSV", table.name()) }</button> }
    });
    let postmortem = {
        let (app, engine) = (app.clone(), engine.clone());
        move |_| {
            save_postmortem(
                &engine,
                ShareOptions {
                    view: app.view.clone(),
                    redaction: app.redaction.clone(),
                    ..ShareOptions::default()
                },
            )
        }
    };
    html! {
        <>
            <button role="menuitem" onclick={postmortem}>{ "Export Markdown" }</button>
            { for tables }
            <p class="muted">{ spell_redaction(&app.redaction) }</p>
        </>
    }
}

/// `Secrets removed, names aliased. Change this under Share.`
fn spell_redaction(redaction: &Redaction) -> String {
    let mut parts = vec![if redaction.keep_secrets {
        "Secrets kept"
    } else {
        "Secrets removed"
    }];
    if redaction.aliases {
        parts.push("names aliased");
    }
    if !redaction.words.is_empty() {
        parts.push("your words hidden");
    }
    format!("{}. Change this under Share.", parts.join(", "))
}
