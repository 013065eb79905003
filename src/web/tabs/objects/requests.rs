//! The coordinating worker's side of the Objects tab: it reads an object's text again, and compares two.

use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::model::Printing;
use crate::objects::{Difference, ObjectText, diff};
use crate::web::engine::{Case, Registry, Request};
use crate::web::share::ExportRedaction;

pub(in crate::web::tabs) fn register(registry: &mut Registry) {
    registry.add_request::<ReadObject>();
    registry.add_request::<CompareObjects>();
}

/// With a redaction, the text is for an export.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct ReadObject(pub Printing, pub Option<ExportRedaction>);

impl Request for ReadObject {
    type Response = Result<ObjectText, String>;

    async fn run(self, case: Rc<Case>) -> Self::Response {
        read(self.0, self.1.as_ref(), &case)
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct CompareObjects {
    pub before: Printing,
    pub after: Printing,
    /// Secrets go before the comparison, since a value alone does not show that it is one.
    pub redaction: Option<ExportRedaction>,
}

impl Request for CompareObjects {
    type Response = Result<Vec<Difference>, String>;

    async fn run(self, case: Rc<Case>) -> Self::Response {
        let read = |printing| read(printing, self.redaction.as_ref(), &case);
        diff(&read(self.before)?, &read(self.after)?)
    }
}

fn read(
    printing: Printing,
    redaction: Option<&ExportRedaction>,
    case: &Case,
) -> Result<ObjectText, String> {
    let source = case.sources.get(printing.citation.source.0 as usize);
    let source = source.ok_or("The input has changed.")?;
    let (index, landmarks) = (&source.scanned.index, &source.scanned.landmarks);
    let mut object = ObjectText::read(printing, &source.text, index, landmarks)
        .map_err(|error| error.to_string())?;
    if let Some(redaction) = redaction {
        let mut redactor = redaction.redactor(case);
        redactor.learn_from(&object.text);
        object.text = redactor.changed(&object.text).unwrap_or(object.text);
    }
    Ok(object)
}
