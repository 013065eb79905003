//! The objects of a case, as the page lists them.

use serde::{Deserialize, Serialize};

use super::{Citation, Form, Health, Moment, Name, QuotedLine};
use crate::k8s::Kind;

/// One object, as last seen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ListedObject {
    pub namespace: Option<Name>,
    pub kind: Option<Kind>,
    /// For one with no name, what it goes by: `paste.txt`, `kubelet on w1`.
    pub name: Name,
    /// `CrashLoopBackOff`, `Available=False`, `1 of 3 ready`. Empty if the input shows none.
    pub status: Name,
    pub health: Health,
    pub created: Option<Moment>,
    /// A position among the objects, as is `node`.
    pub owner: Option<usize>,
    pub node: Option<usize>,
    /// The workload that it is, or belongs to.
    pub workload: Option<Name>,
    /// The places where the input prints it, in the input's order.
    pub printings: Vec<Printing>,
    pub log_ends: Vec<LogEnd>,
}

/// One place where the input prints an object.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Printing {
    /// Its name in a document, or its row in a table.
    pub citation: Citation,
    pub form: Form,
}

/// How the log of one run of a container ends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LogEnd {
    pub container: Option<Name>,
    pub has_ended: bool,
    pub lines: Vec<QuotedLine>,
}

impl ListedObject {
    pub fn is(&self, kind: &Kind) -> bool {
        self.kind.as_ref() == Some(kind)
    }

    /// Empty if the input does not say.
    pub fn kind_name(&self) -> &str {
        self.kind.as_ref().map_or("", Kind::name)
    }

    /// What a case's objects are sorted by.
    pub fn key(&self) -> (Option<&str>, &str, &str) {
        (self.namespace.as_deref(), self.kind_name(), &self.name)
    }

    /// `shop/api-0`
    pub fn full_name(&self) -> String {
        in_namespace(self.namespace.as_deref(), &self.name)
    }
}

/// `shop/api-0`, or only the name.
pub(crate) fn in_namespace(namespace: Option<&str>, name: &str) -> String {
    match namespace {
        Some(namespace) => format!("{namespace}/{name}"),
        None => name.to_owned(),
    }
}
