//! The files that sharing saves: the case as HTML, the postmortem, the report and its tables.

use js_sys::Array;
use wasm_bindgen_futures::spawn_local;
use web_sys::Blob;
use yew::prelude::*;

use super::redacted::{Csv, ExportRedaction, Json};
use super::requests::{Made, MakeCase, PackageSpec, Postmortem};
use crate::redact::Redaction;
use crate::report::CsvTable;
use crate::share::{ShareOptions, case_file};
use crate::web::engine::{Attached, Engine};
use crate::web::host;
use crate::web::state::{State, use_app, use_engine};

/// Returns what the sender should know.
pub(super) async fn save_case(engine: Engine, spec: PackageSpec) -> Result<String, String> {
    const NAME: &str = "kubewake-case.html";
    let Made {
        product,
        contents,
        warnings,
    } = engine
        .ask(MakeCase(spec))
        .await
        .map_err(|gone| gone.to_string())??;
    let (before, after) = case_file::around_fragment(&host::markup());
    let file = Blob::new_with_blob_sequence(&Array::of3(&before.into(), &product.0, &after.into()));
    host::download(
        NAME,
        &file.map_err(|_| "The browser has no room for the file.")?,
    );
    Ok(format!(
        "{NAME} holds the app and {contents} {}",
        warnings.join(" ")
    ))
}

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
