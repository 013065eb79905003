//! What the user can say about the clock, and about the part of a case that matters.

use std::fmt;

use jiff::Timestamp;
use jiff::tz::{Offset, TimeZone};
use serde::{Deserialize, Serialize};

use super::{Bound, DAY, Micros, Scope};
use crate::k8s::names::is_name;

/// How to settle times that lack a year, a zone or an anchor, and what to report on.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    /// The present. It only serves to pick the latest year that is not in the future.
    pub(crate) now: Micros,
    pub(crate) year: Option<i16>,
    /// An IANA name or an offset such as `+05:30`.
    pub(crate) zone: Option<String>,
    pub(crate) captured_at: Option<Micros>,
    /// It does not travel in a link.
    #[serde(default)]
    pub(crate) scope: Scope,
}

/// Why a value cannot be a setting. Its text says what would do.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InvalidSetting(String);

impl fmt::Display for InvalidSetting {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for InvalidSetting {}

impl Settings {
    /// Settings that overrule nothing. A stamp with no year is taken to lie before `now`.
    pub fn as_of(now: std::time::SystemTime) -> Self {
        Self {
            now: Timestamp::try_from(now).map_or(0, Timestamp::as_microsecond),
            ..Self::default()
        }
    }

    /// Sets the year of stamps that have none.
    pub fn with_year(self, year: Option<i16>) -> Result<Self, InvalidSetting> {
        match year {
            Some(year @ (..1971 | 9999..)) => Err(InvalidSetting(format!(
                "{year} is not a usable year. Give all four digits, such as 2024."
            ))),
            _ => Ok(Self { year, ..self }),
        }
    }

    /// Sets the zone of stamps that have none: an IANA name, or an offset such as `+05:30`.
    pub fn with_zone(self, zone: Option<&str>) -> Result<Self, InvalidSetting> {
        match zone.map(str::trim) {
            Some(zone) if parse_zone(zone).is_none() => Err(InvalidSetting(format!(
                "{zone:?} is not a time zone. Give a name such as Europe/Berlin or an offset such as +05:30."
            ))),
            zone => Ok(Self {
                zone: zone.map(str::to_owned),
                ..self
            }),
        }
    }

    /// Sets the moment that ages count back from, in RFC 3339. With no offset, it is in the zone that is set.
    pub fn with_captured_at(self, time: Option<&str>) -> Result<Self, InvalidSetting> {
        let parse = |text: &str| {
            self.instant(text).ok_or_else(|| {
                InvalidSetting(format!(
                    "{text:?} is not a time. Give one such as 2024-03-01T10:02:11Z."
                ))
            })
        };
        Ok(Self {
            captured_at: time.map(str::trim).map(parse).transpose()?,
            ..self
        })
    }

    /// Narrows the report to these namespaces, and to what explains a fault in them. With none, it has all.
    pub fn with_namespaces(mut self, namespaces: &[String]) -> Result<Self, InvalidSetting> {
        if let Some(name) = namespaces.iter().find(|name| !is_name(name)) {
            return Err(InvalidSetting(format!(
                "{name:?} is not the name of a namespace."
            )));
        }
        self.scope.namespaces = namespaces.to_vec();
        Ok(self)
    }

    /// Leaves out what ended before a time: one in RFC 3339, or a length before the capture such as `30m`.
    pub fn with_since(mut self, time: Option<&str>) -> Result<Self, InvalidSetting> {
        self.scope.since = time.map(|time| self.bound(time)).transpose()?;
        self.check_range()
    }

    /// Leaves out what began after a time, which is given as for [`Self::with_since`].
    pub fn with_until(mut self, time: Option<&str>) -> Result<Self, InvalidSetting> {
        self.scope.until = time.map(|time| self.bound(time)).transpose()?;
        self.check_range()
    }

    fn check_range(self) -> Result<Self, InvalidSetting> {
        let is_empty = match (self.scope.since, self.scope.until) {
            (Some(Bound::At(since)), Some(Bound::At(until))) => since > until,
            (Some(Bound::BeforeCapture(since)), Some(Bound::BeforeCapture(until))) => since < until,
            _ => false,
        };
        if is_empty {
            return Err(InvalidSetting(
                "The range of time ends before it begins.".to_owned(),
            ));
        }
        Ok(self)
    }

    fn bound(&self, text: &str) -> Result<Bound, InvalidSetting> {
        let text = text.trim();
        let length = || {
            let span: jiff::Span = text.parse().ok()?;
            let days = (jiff::Unit::Day, jiff::SpanRelativeTo::days_are_24_hours());
            Some((span.abs().total(days).ok()? * DAY as f64).round() as Micros)
        };
        let bound = self
            .instant(text)
            .map(Bound::At)
            .or_else(|| length().map(Bound::BeforeCapture));
        bound.ok_or_else(|| {
            InvalidSetting(format!(
                "{text:?} is not a time. Give one such as 2024-03-01T10:02:11Z, or a length before the capture such as 30m."
            ))
        })
    }

    /// A time in RFC 3339. With no offset, it is in the zone that is set.
    fn instant(&self, text: &str) -> Option<Micros> {
        let zoneless = || {
            self.time_zone()
                .unwrap_or(TimeZone::UTC)
                .to_timestamp(text.parse()?)
        };
        let time: Timestamp = text.parse().or_else(|_| zoneless()).ok()?;
        Some(time.as_microsecond())
    }

    /// The year, zone and capture of a link, but for what these settings overrule.
    pub(crate) fn over(&self, link: &Self) -> Self {
        let zone = self.zone.clone().or_else(|| link.zone.clone());
        Self {
            now: self.now,
            year: self.year.or(link.year),
            zone,
            captured_at: self.captured_at.or(link.captured_at),
            scope: self.scope.clone(),
        }
    }

    pub(crate) fn time_zone(&self) -> Option<TimeZone> {
        parse_zone(self.zone.as_deref()?)
    }
}

/// Reads an IANA name, `Z`, or an offset: `+05:30`, `-0800`, `+2`, `UTC+2`.
fn parse_zone(text: &str) -> Option<TimeZone> {
    let offset = text.strip_prefix("UTC").unwrap_or(text);
    let (sign, digits) = match offset.split_at_checked(1) {
        Some(("+", digits)) => (1, digits),
        Some(("-", digits)) => (-1, digits),
        _ if text == "Z" || text == "UTC" => return Some(TimeZone::UTC),
        _ => return TimeZone::get(text).ok().filter(|zone| !zone.is_unknown()),
    };
    let (hours, minutes) = match digits.split_once(':') {
        Some(parts) => parts,
        None if digits.len() == "0530".len() => digits.split_at_checked(2)?,
        None => (digits, "0"),
    };
    let number = |text: &str, most: u8| {
        text.parse()
            .ok()
            .filter(|&number: &u8| number <= most)
            .map(i32::from)
    };
    let seconds = sign * (number(hours, 18)? * 3600 + number(minutes, 59)? * 60);
    Offset::from_seconds(seconds).ok().map(TimeZone::fixed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_moment_of_capture_with_no_offset_is_in_the_zone() {
        let captured = |zone, time| {
            Settings::default()
                .with_zone(zone)?
                .with_captured_at(Some(time))
        };
        let noon = captured(None, "2024-03-01T12:00:00Z").unwrap().captured_at;
        for (zone, time) in [
            ("+05:30", "17:30"),
            ("-0800", "04:00"),
            ("UTC+2", "14:00"),
            ("Europe/Berlin", "13:00"),
        ] {
            let time = format!("2024-03-01 {time}");
            let settings = Settings::default()
                .with_zone(Some(zone))
                .unwrap()
                .with_captured_at(Some(&time));
            assert_eq!(settings.unwrap().captured_at, noon, "{zone}");
        }
    }

    #[test]
    fn refuses_what_is_no_year_zone_or_time() {
        assert!(Settings::default().with_year(Some(24)).is_err());
        assert!(
            Settings::default()
                .with_captured_at(Some("yesterday"))
                .is_err()
        );
        for zone in ["Mars/Olympus", "+25:00", "+", ""] {
            assert!(Settings::default().with_zone(Some(zone)).is_err(), "{zone}");
        }
    }
}
