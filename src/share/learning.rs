//! Teaches a redactor the names that the input has beside those in the report's rows.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::original::Original;
use crate::k8s::Kind;
use crate::model::{Fact, Spec, View};
use crate::redact::{Redaction, Redactor};
use crate::scan::Scanned;
use crate::source::decode;

/// How much of the input an export reads for names. It is far more than a paste has, and is read in about half a second.
const READ_BYTES: u64 = 4 << 20;

impl Original<'_> {
    /// For an export, which has names without the lines that show them to be names. So those lines are read too,
    /// in the smallest sources first, since these are kubectl's output and the largest are logs.
    pub fn export_redactor(&self, redaction: &Redaction, view: &View) -> Redactor {
        let mut redactor = self.redactor(redaction, view);
        if !redaction.aliases {
            return redactor;
        }
        let mut sources = Vec::from_iter(self.ids());
        sources.sort_by_key(|&source| self.size_of(source));
        let mut left = READ_BYTES;
        for source in sources {
            let length = self.size_of(source).min(left);
            // Text that was not kept cannot be quoted either.
            if length > 0
                && let Ok(bytes) = self.text(source).read(0..length)
            {
                redactor.learn_from(&decode(&bytes));
                left -= length;
            }
        }
        redactor
    }
}

/// Learns the objects that a source shows, also those that are well and so have no row in the report.
pub(super) fn learn_objects(scanned: &Scanned, redactor: &mut Redactor) {
    let mut known = FxHashSet::default();
    for observation in &scanned.observations {
        learn_addresses(&observation.fact, redactor);
        let Some(object) = observation.fact.object() else {
            continue;
        };
        if !known.insert(Arc::as_ptr(object)) {
            continue;
        }
        if let Some(namespace) = &object.namespace {
            redactor.learn_name(namespace);
        }
        match (&object.kind, &object.name) {
            (Some(Kind::Pod), Some(name)) => redactor.learn_pod(name),
            (Some(Kind::Node | Kind::Namespace), Some(name)) => redactor.learn_name(name),
            (Some(Kind::Service | Kind::Endpoints), Some(name)) => redactor.learn_host(name),
            _ => {}
        }
    }
}

/// Learns the hosts that environment variables name.
fn learn_addresses(fact: &Fact, redactor: &mut Redactor) {
    let Fact::Object(snapshot) = fact else {
        return;
    };
    let containers = match snapshot.spec.as_deref() {
        Some(Spec::Pod(pod)) => &pod.containers,
        Some(Spec::Workload(workload)) => &workload.template.containers,
        _ => return,
    };
    for variable in containers.iter().flat_map(|it| &it.addresses) {
        redactor.learn_host(&variable.address.host);
    }
}
