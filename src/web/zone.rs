//! The zone that times are shown in.

use jiff::Timestamp;
use jiff::tz::TimeZone;

use crate::model::Micros;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Zone(pub TimeZone);

impl Default for Zone {
    fn default() -> Self {
        Self(TimeZone::UTC)
    }
}

impl Zone {
    /// The zone with this IANA name, else UTC.
    pub fn named(name: Option<&str>) -> Self {
        name.and_then(|name| TimeZone::get(name).ok()).map_or_else(Self::default, Self)
    }

    /// Writes an instant with a `strftime` pattern.
    pub fn format(&self, micros: Micros, pattern: &str) -> String {
        match Timestamp::from_microsecond(micros) {
            Ok(time) => time.to_zoned_datetime(self.0.clone()).strftime(pattern).to_string(),
            Err(_) => "out of range".to_owned(),
        }
    }
}
