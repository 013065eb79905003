//! Saves a tab's list as CSV, with the redaction that the user chose.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use crate::model::{Evidence, Moment, spell_duration, spell_instant};
use crate::report::{Tables, list_as_csv};
use crate::web::engine::{Attached, Case, Engine, Registry, Request, blob_of};
use crate::web::host;
use crate::web::share::ExportRedaction;
use crate::web::state::State;
use crate::web::widgets::Icon;

pub(super) fn register(registry: &mut Registry) {
    registry.add_request::<ListAsCsv>();
}

#[derive(Serialize, Deserialize)]
struct ListAsCsv {
    /// The columns, parted by commas.
    header: String,
    rows: Vec<Vec<String>>,
    redaction: ExportRedaction,
}

impl Request for ListAsCsv {
    type Response = Option<Attached>;

    async fn run(mut self, case: Rc<Case>) -> Self::Response {
        let mut redactor = self.redaction.redactor(&case);
        for text in self.rows.iter().flatten() {
            redactor.learn_from(text);
        }
        for text in self.rows.iter_mut().flatten() {
            if let Some(changed) = redactor.changed(text) {
                *text = changed;
            }
        }
        let file = list_as_csv(&self.header, self.rows, &case.report.0).ok()?;
        Some(Attached(blob_of(&file)))
    }
}

/// `what` is a plural, such as `events`.
pub(super) fn save_list(
    what: &str,
    header: &str,
    rows: Vec<Vec<String>>,
    app: &State,
    engine: &Engine,
) {
    let name = format!("kubewake-{what}.csv");
    let reply = engine.ask(ListAsCsv {
        header: header.to_owned(),
        rows,
        redaction: ExportRedaction::of(app),
    });
    spawn_local(async move {
        if let Ok(Some(Attached(file))) = reply.await {
            host::download(&name, &file);
        }
    });
}

pub(super) fn export_button(label: &'static str, onclick: impl Fn() + 'static) -> Html {
    html! {
        <button class="button quiet" aria-label={label} title={label} onclick={move |_| onclick()}>{ Icon::Download.html() }</button>
    }
}

/// In RFC 3339, unless only its age is known.
pub(super) fn time_cell(moment: Option<Moment>, tables: &Tables) -> String {
    match moment {
        Some(moment) if moment.is_clock_time() => spell_instant(moment.micros),
        Some(age) => format!(
            "{} before capture",
            spell_duration(tables.age_origin - age.micros)
        ),
        None => String::new(),
    }
}

/// `pods.yaml:41`
pub(super) fn evidence_cell(evidence: &Evidence, tables: &Tables) -> String {
    let first = evidence.citations().first();
    first.map_or(String::new(), |first| {
        let source = &tables.sources[first.source.0 as usize];
        format!("{}:{}", source.label.name, first.place.line)
    })
}
