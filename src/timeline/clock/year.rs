//! Gives klog's and the journal's stamps their year, across New Year too.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{AS_SENT, assume, cite, each_stamp, nearest, pinned_clock};
use crate::model::{
    Assumption, AssumptionKind, Citation, DAY, Micros, PLACEHOLDER_YEAR, Settings, Stamp,
};
use crate::read::stamp::midnight;
use crate::scan::Scanned;

/// The twelve months in which yearless stamps lie.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Window {
    year: i64,
    pub start: Micros,
}

fn new_year(year: i64) -> Micros {
    midnight(year, 1, 1).unwrap_or(0)
}

fn year_of(micros: Micros) -> i64 {
    jiff::Timestamp::from_microsecond(micros).map_or(1970, |time| {
        jiff::tz::Offset::UTC.to_datetime(time).year().into()
    })
}

fn in_year(yearless: Micros, year: i64) -> Micros {
    let since_new_year = yearless - new_year(PLACEHOLDER_YEAR.into());
    let skips_leap_day =
        since_new_year >= 60 * DAY && new_year(year + 1) - new_year(year) == 365 * DAY;
    new_year(year) + since_new_year - if skips_leap_day { DAY } else { 0 }
}

impl Window {
    fn starting(start: Micros) -> Self {
        Self {
            year: year_of(start),
            start: start / DAY * DAY,
        }
    }

    pub fn place(&self, yearless: Micros) -> Micros {
        Some(in_year(yearless, self.year))
            .filter(|&wall| wall >= self.start)
            .unwrap_or_else(|| in_year(yearless, self.year + 1))
    }
}

/// What one source's stamps offer and need.
#[derive(Default)]
struct Stamps {
    /// Dated lines, by line, one for each change of day.
    dated: Vec<(u32, Micros)>,
    /// The latest date of any kind, with its line.
    latest: Option<(Micros, u32)>,
    /// The first yearless stamp, with its line.
    first_yearless: Option<(u32, Micros)>,
}

fn stamps_of(scanned: &Scanned, yearless_days: &mut [bool; 367]) -> Stamps {
    let mut stamps = Stamps::default();
    let mut visit = |line: u32, stamp: Stamp, is_own: bool| match stamp {
        Stamp::Exact(micros) | Stamp::Zoneless(micros) => {
            stamps.latest = stamps.latest.max(Some((micros, line)));
            if is_own
                && stamps
                    .dated
                    .last()
                    .is_none_or(|(_, last)| last / DAY != micros / DAY)
            {
                stamps.dated.push((line, micros));
            }
        }
        Stamp::Yearless(wall) => {
            stamps.first_yearless = stamps
                .first_yearless
                .into_iter()
                .chain([(line, wall)])
                .min();
            yearless_days
                [((wall - new_year(PLACEHOLDER_YEAR.into())) / DAY).clamp(0, 366) as usize] = true;
        }
        Stamp::Age { .. } | Stamp::Uptime(_) => {}
    };
    for observation in &scanned.observations {
        each_stamp(observation, |stamp, is_own| {
            visit(observation.place.line, stamp, is_own)
        });
    }
    for pair in &scanned.stamp_pairs {
        for stamp in pair.stamps {
            visit(pair.line, stamp, true);
        }
    }
    stamps.dated.sort();
    stamps
}

/// The first and last day of the year on which yearless stamps lie. The first is the greater if they cross New Year.
fn first_and_last_day(yearless_days: &[bool; 367]) -> (i64, i64) {
    let days: Vec<i64> = (0..)
        .zip(yearless_days)
        .filter_map(|(day, is_seen)| is_seen.then_some(day))
        .collect();
    let crossing = days
        .windows(2)
        .find(|pair| pair[1] - pair[0] > 240)
        .map(|pair| (pair[1], pair[0]));
    crossing.unwrap_or((
        days.first().copied().unwrap_or(0),
        days.last().copied().unwrap_or(0),
    ))
}

/// A source's windows by line.
type Windows = Vec<(u32, Window)>;

/// A date in another source, near which the stamps of a source with no date of its own are placed.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Anchor {
    date: Micros,
    line: u32,
    source: usize,
    /// An object's dates are of things past, so a log beside it is more likely to be later than earlier.
    /// So is a log that is added to a case.
    is_past: bool,
}

impl Anchor {
    fn days_before(self) -> i64 {
        if self.is_past { 90 } else { HALF_A_YEAR }
    }
}

/// In days.
const HALF_A_YEAR: i64 = 183;

/// For each source, its windows.
///
/// The sources of a link or a saved case are settled by themselves, as of when it was made, so that nothing
/// that is added moves them.
pub(super) fn settle(
    sources: &[&Scanned],
    settings: &Settings,
    assumptions: &mut Vec<Assumption>,
) -> Vec<Windows> {
    let mut own = Vec::new();
    let mut received = BTreeMap::<Micros, Vec<usize>>::new();
    for (index, scanned) in sources.iter().enumerate() {
        match &scanned.sent {
            Some(sent) => received
                .entry(sent.case.settings.now)
                .or_default()
                .push(index),
            None => own.push(index),
        }
    }
    let mut years = Years {
        sources,
        given: settings.year,
        assumptions,
        windows: vec![Windows::new(); sources.len()],
    };
    let mut end_of_received = None;
    for (now, group) in received {
        end_of_received = end_of_received.max(years.settle(&group, now, None));
    }
    years.settle(&own, settings.now, end_of_received);
    years.windows
}

struct Years<'a> {
    sources: &'a [&'a Scanned],
    given: Option<i16>,
    assumptions: &'a mut Vec<Assumption>,
    windows: Vec<Windows>,
}

impl Years<'_> {
    /// Settles the sources at the positions in `group`. Returns an anchor for sources that are added to them.
    fn settle(&mut self, group: &[usize], now: Micros, outside: Option<Anchor>) -> Option<Anchor> {
        let mut yearless_days = [false; 367];
        let mut all_stamps = Vec::new();
        let mut anchor = None;
        for &source in group {
            let stamps = stamps_of(self.sources[source], &mut yearless_days);
            anchor = anchor.max(stamps.latest.map(|(date, line)| Anchor {
                date,
                line,
                source,
                is_past: stamps.dated.is_empty(),
            }));
            all_stamps.push(stamps);
        }
        let days = first_and_last_day(&yearless_days);
        let near = |date: Micros, days_before: i64| {
            Window::starting((date - days_before * DAY).min(date.max(now) - 363 * DAY))
        };

        let mut end = anchor;
        for (&source, stamps) in group.iter().zip(&all_stamps) {
            const FROM_DATED_LINE: &str = "Taken from the nearest dated line.";
            let first_line = stamps.first_yearless.map_or(0, |(line, _)| line);
            let here = cite(source, first_line);
            let (windows, why, citation): (Windows, &str, Citation) = if let Some(year) = self.given
            {
                self.windows[source] = vec![(0, window_from(year.into(), days))];
                continue;
            } else if let Some(start) = pinned_clock(self.sources[source]).year_from {
                (vec![(0, Window::starting(start))], AS_SENT, here)
            } else if !stamps.dated.is_empty() {
                let dated = stamps.dated.iter();
                let lines: Vec<_> = dated.clone().map(|&(line, _)| (line, line)).collect();
                let line = nearest(&lines, first_line).copied().unwrap_or(1);
                let windows = dated.map(|&(line, date)| (line, near(date, HALF_A_YEAR)));
                (windows.collect(), FROM_DATED_LINE, cite(source, line))
            } else if let Some(anchor) = anchor.or(outside) {
                let window = near(anchor.date, anchor.days_before());
                (
                    vec![(0, window)],
                    FROM_DATED_LINE,
                    cite(anchor.source, anchor.line),
                )
            } else {
                let why =
                    "The stamps have no year, so this is the latest one that is not in the future.";
                (vec![(0, latest_window(now, days))], why, here)
            };
            if let Some((line, wall)) = stamps.first_yearless
                && let Some(window) = nearest(&windows, line)
            {
                let date = window.place(wall);
                let year = year_of(date).to_string();
                assume(self.assumptions, AssumptionKind::Year, year, why, citation);
                end = end.max(Some(Anchor {
                    date,
                    line,
                    source,
                    is_past: true,
                }));
            }
            self.windows[source] = windows;
        }
        end
    }
}

fn day_in(day: i64, year: i64) -> Micros {
    in_year(new_year(PLACEHOLDER_YEAR.into()) + day * DAY, year)
}

/// The window that puts the first of the days in `year`.
fn window_from(year: i64, (first_day, last_day): (i64, i64)) -> Window {
    Window::starting(if first_day > last_day {
        day_in(first_day, year) - 30 * DAY
    } else {
        new_year(year)
    })
}

/// The latest window that puts none of the days in the future.
fn latest_window(now: Micros, (first_day, last_day): (i64, i64)) -> Window {
    // A zone can put a stamp up to a day ahead.
    let tomorrow = now + DAY;
    let year = year_of(tomorrow);
    let last_year = year - i64::from(day_in(last_day, year) > tomorrow);
    window_from(
        last_year - i64::from(first_day > last_day),
        (first_day, last_day),
    )
}
