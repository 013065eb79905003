//! What the user can say about the clock.

use serde::{Deserialize, Serialize};

use super::Micros;

/// How to settle times that lack a year, a zone or an anchor.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    /// The present. It only serves to pick the latest year that is not in the future.
    pub(crate) now: Micros,
    pub(crate) year: Option<i16>,
    /// An IANA name or an offset such as `+05:30`.
    pub(crate) zone: Option<String>,
    pub(crate) captured_at: Option<Micros>,
}
