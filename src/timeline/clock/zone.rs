//! Gives wall-clock stamps their zone: UTC, unless the user or a fuller stamp beside one says otherwise.

use serde::{Deserialize, Serialize};

use super::{AS_SENT, assume, cite, nearest, pinned_clock};
use crate::model::{
    Assumption, AssumptionKind, DAY, HOUR, MINUTE, Micros, SECOND, Settings, Stamp, StampPair,
};
use crate::scan::Scanned;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Zone {
    /// Offsets by line. None at all is UTC.
    Shown(Vec<(u32, Micros)>),
    /// Offsets by the wall-clock time from which they hold, worked out once so that no line needs the zone database.
    Given(Vec<(Micros, Micros)>),
}

impl Default for Zone {
    fn default() -> Self {
        Self::Shown(Vec::new())
    }
}

impl Zone {
    pub fn instant(&self, line: u32, wall: Micros) -> Micros {
        let offset = match self {
            Self::Shown(offsets) => nearest(offsets, line),
            Self::Given(offsets) => offsets
                .get(
                    offsets
                        .partition_point(|(from, _)| *from <= wall)
                        .saturating_sub(1),
                )
                .map(|(_, offset)| offset),
        };
        wall - offset.unwrap_or(&0)
    }

    /// The offset that the input itself shows near `line`, unless that is UTC.
    pub fn shown_offset(&self, line: u32) -> Option<Micros> {
        match self {
            Self::Shown(offsets) => nearest(offsets, line).copied().filter(|&it| it != 0),
            Self::Given(_) => None,
        }
    }

    fn given(zone: &jiff::tz::TimeZone) -> Self {
        const YEARS: std::ops::Range<Micros> = 44 * 365 * DAY..70 * 365 * DAY;
        let micros = |offset: jiff::tz::Offset| i64::from(offset.seconds()) * SECOND;
        let start = jiff::Timestamp::from_microsecond(YEARS.start).unwrap_or_default();
        let changes = zone.following(start).map(|change| {
            (
                change.timestamp().as_microsecond() + micros(change.offset()),
                micros(change.offset()),
            )
        });
        Self::Given(
            [(Micros::MIN, micros(zone.to_offset(start)))]
                .into_iter()
                .chain(changes.take_while(|(from, _)| *from < YEARS.end))
                .collect(),
        )
    }
}

/// The offset at which a pair's two stamps are the same moment, if there is one.
fn offset_of(pair: &StampPair) -> Option<Micros> {
    let ([
        Stamp::Exact(exact),
        Stamp::Zoneless(wall) | Stamp::Yearless(wall),
    ]
    | [
        Stamp::Zoneless(wall) | Stamp::Yearless(wall),
        Stamp::Exact(exact),
    ]) = pair.stamps
    else {
        return None;
    };
    let difference = (wall - exact + 11 * HOUR).rem_euclid(DAY) - 11 * HOUR;
    let offset = (difference + 2 * SECOND).div_euclid(15 * MINUTE) * 15 * MINUTE;
    let is_a_zone = offset % (30 * MINUTE) == 0 || offset == 5 * HOUR + 45 * MINUTE;
    (is_a_zone && (difference - offset).abs() <= 2 * SECOND).then_some(offset)
}

fn spell_offset(offset: Micros) -> String {
    format!(
        "{}{:02}:{:02}",
        if offset < 0 { '-' } else { '+' },
        offset.abs() / HOUR,
        offset.abs() % HOUR / MINUTE
    )
}

pub(super) fn settle(
    index: usize,
    scanned: &Scanned,
    settings: &Settings,
    assumptions: &mut Vec<Assumption>,
) -> Zone {
    let is_wall = |stamp: Stamp| matches!(stamp, Stamp::Zoneless(_) | Stamp::Yearless(_));
    let Some(first) = scanned
        .observations
        .iter()
        .find(|observation| observation.stamp.is_some_and(is_wall))
    else {
        return Zone::default();
    };
    if let Some(zone) = settings.time_zone() {
        return Zone::given(&zone);
    }
    if let Some(offset) = pinned_clock(scanned).utc_offset {
        let (value, line) = (spell_offset(offset), cite(index, first.place.line));
        assume(assumptions, AssumptionKind::Zone, value, AS_SENT, line);
        return Zone::Shown(vec![(0, offset)]);
    }
    let mut offsets: Vec<_> = scanned
        .stamp_pairs
        .iter()
        .filter_map(|pair| Some((pair.line, offset_of(pair)?)))
        .collect();
    offsets.sort();
    match offsets.iter().find(|(_, offset)| *offset != 0) {
        Some(&(line, offset)) => assume(
            assumptions,
            AssumptionKind::Zone,
            spell_offset(offset),
            "Taken from a stamp with a zone beside one without.",
            cite(index, line),
        ),
        None if offsets.is_empty() => assume(
            assumptions,
            AssumptionKind::Zone,
            "UTC".to_owned(),
            "The stamps have no zone.",
            cite(index, first.place.line),
        ),
        None => {}
    }
    Zone::Shown(offsets)
}
