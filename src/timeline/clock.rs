//! Settles years, zones and ages.

use serde::{Deserialize, Serialize};

use crate::model::{Basis, Micros, Moment, Stamp};

/// Turns the stamps of one source into moments.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct SourceClock {
    shift: Micros,
}

impl SourceClock {
    /// The moment of a stamp found on `line`. An uptime has none.
    pub fn settle(&self, _line: u32, stamp: Stamp) -> Option<Moment> {
        match stamp {
            Stamp::Exact(micros) | Stamp::Zoneless(micros) | Stamp::Yearless(micros) => {
                Some(Moment { micros: micros + self.shift, basis: Basis::Stated })
            }
            Stamp::Age { .. } | Stamp::Uptime(_) => None,
        }
    }
}
