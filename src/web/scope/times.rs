//! Ranges of time that are typed, and those that are offered.

use jiff::civil::{DateTime, Time};
use jiff::{Span, SpanRelativeTo, Timestamp, Unit};

use crate::model::{CAPTURE, DAY, HOUR, Interval, MINUTE, Micros, is_age};
use crate::web::chart::Window;
use crate::web::state::State;
use crate::web::zone::Zone;

pub(super) const EXAMPLES: &str = "15m, 14:30 to 14:45, since 2024-03-01 14:30, 30m to 10m";

/// The times that typed words are relative to, on the axis.
pub(super) struct Reference<'a> {
    pub first: Micros,
    pub capture: Micros,
    pub zone: &'a Zone,
}

impl<'a> Reference<'a> {
    pub fn of(app: &'a State) -> Self {
        let has_clock = app.axis.as_ref().is_none_or(|axis| axis.has_clock());
        let capture = if has_clock && app.tables.age_origin > 0 {
            app.tables.age_origin
        } else {
            CAPTURE
        };
        // A log can begin before the first bar does.
        let first = if is_age(capture) {
            capture - 3650 * DAY
        } else {
            0
        };
        Self {
            first,
            capture,
            zone: &app.zone,
        }
    }

    /// An error says what is wrong with the text.
    pub fn read(&self, text: &str) -> Result<Interval, String> {
        let text = text.trim();
        let separators = [" to ", "..", "–", " - "];
        let ends = separators.iter().find_map(|it| text.split_once(it));
        // `14:30-14:45`. With two dashes it would be a date.
        let ends = ends.or(text
            .split_once('-')
            .filter(|(from, _)| from.contains(':') && from.len() <= 8));
        let range = if let Some((from, to)) = ends {
            let from = self.instant(from.trim_start_matches("from "), self.capture)?;
            let to = self.instant(to, from + DAY - 1)?;
            Interval { from, to }
        } else if let Some(end) = text.strip_prefix("until ") {
            Interval {
                from: self.first,
                to: self.instant(end, self.capture)?,
            }
        } else {
            let start = text
                .trim_start_matches("last ")
                .trim_start_matches("since ");
            Interval {
                from: self.instant(start, self.capture)?,
                to: self.capture,
            }
        };
        if range.from > range.to {
            return Err("That range ends before it begins.".to_owned());
        }
        Ok(range)
    }

    /// A time of day is the last such one up to `latest`, and a length counts back from the capture.
    fn instant(&self, text: &str, latest: Micros) -> Result<Micros, String> {
        let text = text.trim();
        if let Some(length) = length(text) {
            return Ok(self.capture - length);
        }
        let instant = self.date_and_time(text).or(self.time_of_day(text, latest));
        match instant {
            Some(_) if is_age(self.capture) => Err(
                "This input has ages and no clock times. Give a length such as 15m, or set the moment of capture."
                    .to_owned(),
            ),
            Some(instant) => Ok(instant.as_microsecond()),
            None => Err(format!("{text:?} is not a time. Try {EXAMPLES}.")),
        }
    }

    fn date_and_time(&self, text: &str) -> Option<Timestamp> {
        let zoneless = || self.zone.0.to_timestamp(text.parse().ok()?).ok();
        text.parse().ok().or_else(zoneless)
    }

    fn time_of_day(&self, text: &str, latest: Micros) -> Option<Timestamp> {
        let (hour, _) = text.split_once(':')?;
        let padding = if hour.len() == 1 { "0" } else { "" };
        let time: Time = format!("{padding}{text}").parse().ok()?;
        let latest = Timestamp::from_microsecond(latest).unwrap_or_default();
        let day = self.zone.0.to_datetime(latest).date();
        let on = |day| {
            self.zone
                .0
                .to_timestamp(DateTime::from_parts(day, time))
                .ok()
        };
        match on(day)? {
            instant if instant <= latest => Some(instant),
            _ => on(day.yesterday().ok()?),
        }
    }
}

/// `15m`, `2 hours`, `10m ago`, `now`.
fn length(text: &str) -> Option<Micros> {
    if matches!(text, "now" | "capture") {
        return Some(0);
    }
    // jiff would read `14:30:00` as a length too.
    if text.contains(':') {
        return None;
    }
    let span: Span = text.trim_end_matches(" before capture").parse().ok()?;
    let days = (Unit::Day, SpanRelativeTo::days_are_24_hours());
    Some((span.abs().total(days).ok()? * DAY as f64).round() as Micros)
}

/// The ranges that people ask for most, each with its name.
pub(super) fn presets(app: &State) -> Vec<(&'static str, Interval)> {
    let capture = Reference::of(app).capture;
    let before = |end: Micros, length: Micros| Interval {
        from: end - length,
        to: end,
    };
    let mut presets = vec![
        ("Last 10 minutes", before(capture, 10 * MINUTE)),
        ("Last hour", before(capture, HOUR)),
    ];
    if let Some(story) = app.times_of_story() {
        // What set it off can show a little later than its first sign.
        let lead_up = before(story.from + MINUTE, 11 * MINUTE);
        presets.push(("Just before the story began", lead_up));
        if story.from < story.to {
            presets.push(("During the story", story));
        }
    }
    let axis = app.axis.as_ref();
    let zoom = axis.and_then(|axis| Window::of(app.view.zoom, axis).zoom(axis));
    presets.extend(zoom.map(|zoom| ("What the chart shows", zoom)));
    presets
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::spell_instant;

    fn read(text: &str, zone: &str) -> Result<String, String> {
        let capture: Timestamp = "2024-03-02T00:10:00Z".parse().unwrap();
        let reference = Reference {
            first: 0,
            capture: capture.as_microsecond(),
            zone: &Zone::named(Some(zone)),
        };
        let Interval { from, to } = reference.read(text)?;
        Ok(format!(
            "{} {}",
            &spell_instant(from)[8..16],
            &spell_instant(to)[8..16]
        ))
    }

    #[test]
    fn reads_lengths_times_of_day_and_dates() {
        for (text, range) in [
            ("15m", "01T23:55 02T00:10"),
            ("last 2 hours", "01T22:10 02T00:10"),
            ("30m to 10m", "01T23:40 02T00:00"),
            ("23:50-0:05", "01T23:50 02T00:05"),
            ("from 9:00 to 09:30:00", "01T09:00 01T09:30"),
            ("since 00:02", "02T00:02 02T00:10"),
            ("2024-03-01 14:30 – 14:45", "01T14:30 01T14:45"),
            ("2024-03-01T14:30:00+01:00..now", "01T13:30 02T00:10"),
        ] {
            assert_eq!(read(text, "UTC").as_deref(), Ok(range), "{text}");
        }
    }

    #[test]
    fn a_time_is_in_the_zone_that_is_shown() {
        assert_eq!(read("9:00", "Asia/Tokyo").unwrap(), "02T00:00 02T00:10");
    }

    #[test]
    fn names_what_is_wrong() {
        let fault = |text| read(text, "UTC").unwrap_err();
        assert!(fault("14:30 to lunch").starts_with("\"lunch\" is not a time"));
        assert_eq!(fault("10m to 30m"), "That range ends before it begins.");
    }
}
