//! Teaches a redactor the names that the input has beside those in the report's rows.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::k8s::Kind;
use crate::model::{Fact, Spec};
use crate::redact::Redactor;
use crate::scan::Scanned;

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
