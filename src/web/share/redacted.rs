//! The exports that a worker writes, each with the redaction that the user chose in the Share dialog.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::requests::original;
use crate::model::View;
use crate::redact::{Redaction, Redactor};
use crate::report::{CsvTable, Report};
use crate::web::engine::{Attached, Case, Registry, Request, blob_of};
use crate::web::state::State;

pub(super) fn register(registry: &mut Registry) {
    registry.add_request::<Json>();
    registry.add_request::<Csv>();
    registry.add_request::<RedactTexts>();
    registry.add_request::<super::suspects::FindSuspects>();
}

/// What an export is to lose. Every request for an export carries one.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct ExportRedaction {
    pub redaction: Redaction,
    /// Its notes may name more hosts and pods.
    view: View,
}

impl ExportRedaction {
    pub fn of(app: &State) -> Self {
        Self {
            redaction: app.redaction.clone(),
            view: app.view.clone(),
        }
    }

    /// Knows the names of the case, and gives them the same aliases as its link has.
    pub fn redactor(&self, case: &Case) -> Redactor {
        original(case).export_redactor(&self.redaction, &self.view)
    }

    fn report(&self, case: &Case) -> Report {
        Report(case.report.0.redacted(&mut self.redactor(case)))
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Json(pub ExportRedaction);

impl Request for Json {
    type Response = Attached;

    async fn run(self, case: Rc<Case>) -> Attached {
        Attached(blob_of(self.0.report(&case).to_json_as_it_is().as_bytes()))
    }
}

#[derive(Serialize, Deserialize)]
pub(super) struct Csv(pub CsvTable, pub ExportRedaction);

impl Request for Csv {
    type Response = Option<Attached>;

    async fn run(self, case: Rc<Case>) -> Self::Response {
        let Self(table, redaction) = self;
        let file = table.write(&redaction.report(&case)).ok()?;
        Some(Attached(blob_of(&file)))
    }
}

/// For an export that the page writes itself. Gives `None` for each text that stays as it is.
#[derive(Serialize, Deserialize)]
pub(crate) struct RedactTexts(pub Vec<String>, pub ExportRedaction);

impl Request for RedactTexts {
    type Response = Vec<Option<String>>;

    async fn run(self, case: Rc<Case>) -> Self::Response {
        let Self(texts, redaction) = self;
        let mut redactor = redaction.redactor(&case);
        for text in &texts {
            redactor.learn_from(text);
        }
        texts.iter().map(|text| redactor.changed(text)).collect()
    }
}
