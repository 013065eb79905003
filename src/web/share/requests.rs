//! What sharing asks of the worker that holds the input.

use std::cell::RefCell;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::analysis::shared;
use crate::model::spell_bytes;
use crate::share::{Contents, Medium, Original, Package, PreviewRow, ShareOptions};
use crate::source::Text;
use crate::web::engine::{Attached, Case, Registry, Request, blob_of};

pub(crate) fn register(registry: &mut Registry) {
    registry.add_request::<MakeLink>();
    registry.add_request::<Preview>();
    registry.add_request::<Postmortem>();
    super::redacted::register(registry);
    super::saving::register(registry);
}

/// All that decides what a package holds.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct PackageSpec {
    /// Of the report that the picked findings are in.
    pub revision: u32,
    pub medium: Medium,
    pub options: ShareOptions,
}

/// Something made from a package, with what its sender should know.
#[derive(PartialEq, Serialize, Deserialize)]
pub(crate) struct Made<T> {
    pub product: T,
    pub contents: Contents,
    pub warnings: Vec<String>,
}

pub(super) fn original(case: &Case) -> Original<'_> {
    let sources = case
        .sources
        .iter()
        .map(|source| (&*source.scanned, &source.text as &dyn Text));
    Original {
        tables: &case.report.0,
        settings: &case.settings,
        knowledge: &case.knowledge,
        sources: sources.collect(),
    }
}

impl PackageSpec {
    pub(super) fn make<T>(
        self,
        case: &Case,
        product: impl FnOnce(&Package) -> T,
    ) -> Result<Made<T>, String> {
        thread_local! {
            /// The preview asks for the same package as the link, and again for each further page.
            static LAST: RefCell<Option<(PackageSpec, Result<Package, String>)>> = RefCell::default();
        }
        if self.revision != case.revision {
            return Err("The input has changed.".to_owned());
        }
        let size = original(case).size();
        if self.medium == Medium::File && size > Medium::FILE_INPUT {
            return Err(format!(
                "The file will hold all {} of the input, which is too much to show here. It is redacted as the link is.",
                spell_bytes(size)
            ));
        }
        LAST.with_borrow_mut(|last| {
            last.take_if(|(spec, _)| *spec != self);
            let (_, package) = last.get_or_insert_with(|| {
                let package = shared::package(&original(case), &self.options, self.medium);
                (self, package.map_err(|error| error.to_string()))
            });
            let package = package.as_ref().map_err(String::clone)?;
            Ok(Made {
                product: product(package),
                contents: package.contents.clone(),
                warnings: package.warnings.clone(),
            })
        })
    }
}

/// Gives the fragment.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct MakeLink(pub PackageSpec);

impl Request for MakeLink {
    type Response = Result<Made<String>, String>;

    async fn run(self, case: Rc<Case>) -> Self::Response {
        self.0.make(&case, |package| package.fragment.clone())
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Preview {
    pub spec: PackageSpec,
    pub only_replaced: bool,
    pub rows: std::ops::Range<usize>,
}

impl Request for Preview {
    type Response = Result<Made<Vec<PreviewRow>>, String>;

    async fn run(self, case: Rc<Case>) -> Self::Response {
        let is_shown = |row: &PreviewRow| match row {
            PreviewRow::Field(_, text) | PreviewRow::Line(_, text) => {
                !self.only_replaced || !text.marks.is_empty()
            }
            PreviewRow::Gap(_) => !self.only_replaced,
            PreviewRow::Source(_) => true,
        };
        self.spec.make(&case, |package| {
            package
                .preview()
                .filter(is_shown)
                .take(self.rows.end)
                .skip(self.rows.start)
                .collect()
        })
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Postmortem(pub ShareOptions);

impl Request for Postmortem {
    type Response = Attached;

    async fn run(self, case: Rc<Case>) -> Attached {
        Attached(blob_of(
            shared::postmortem(&original(&case), &self.0.view, &self.0.redaction).as_bytes(),
        ))
    }
}
