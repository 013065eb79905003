//! Moments as places on the axis, and as words.
//!
//! An age with no anchor cannot be compared with a clock time, so the two must not seem to line up. Ages get a part of
//! the axis of their own, which ends at [`CAPTURE`], far beyond any date.

use crate::model::{Basis, Interval, Micros, Moment, SECOND, Span, spell_duration};
pub(crate) use crate::model::{CAPTURE, is_age};
use crate::web::zone::Zone;

pub(crate) fn place(moment: Moment, age_origin: Micros) -> Micros {
    match moment.basis {
        Basis::Age => CAPTURE - (age_origin - moment.micros),
        Basis::Stated | Basis::Approximate => moment.micros,
    }
}

/// The reverse of [`place`].
pub(crate) fn unplace(time: Micros, age_origin: Micros) -> Micros {
    if is_age(time) {
        age_origin - (CAPTURE - time)
    } else {
        time
    }
}

/// Where a span is drawn. Of one that is half clock time and half age, only the clock time is.
pub(crate) fn extent(span: &Span, age_origin: Micros) -> Option<Interval> {
    let (from, to) = (
        place(span.earliest()?, age_origin),
        place(span.latest()?, age_origin),
    );
    Some(if is_age(from) == is_age(to) {
        Interval {
            from,
            to: to.max(from),
        }
    } else {
        Interval {
            from: from.min(to),
            to: from.min(to),
        }
    })
}

#[derive(Clone, Copy, PartialEq)]
enum Date {
    Shown,
    Omitted,
}

fn spell_time(time: Micros, zone: &Zone, date: Date) -> String {
    if is_age(time) {
        return match CAPTURE - time {
            ..=0 => "capture".to_owned(),
            ago => format!("{} before capture", spell_duration(ago)),
        };
    }
    let date = if date == Date::Shown { "%Y-%m-%d " } else { "" };
    let fraction = if time.rem_euclid(SECOND) < 1000 {
        ""
    } else {
        "%.3f"
    };
    zone.format(time, &format!("{date}%H:%M:%S{fraction}"))
}

pub(crate) fn spell_moment(moment: Moment, age_origin: Micros, zone: &Zone) -> String {
    let about = if moment.basis == Basis::Approximate {
        "about "
    } else {
        ""
    };
    format!(
        "{about}{}",
        spell_time(place(moment, age_origin), zone, Date::Shown)
    )
}

/// For a column of times: the date shows only if it is not the capture's.
pub(crate) fn spell_briefly(moment: Moment, age_origin: Micros, zone: &Zone) -> String {
    if moment.basis == Basis::Age {
        return format!("{} ago", spell_duration(age_origin - moment.micros));
    }
    let about = if moment.is_stated() { "" } else { "~" };
    let pattern = if zone.format(moment.micros, "%F") == zone.format(age_origin, "%F") {
        "%T"
    } else {
        "%b %-d %T"
    };
    format!("{about}{}", zone.format(moment.micros, pattern))
}

fn spell_edge(
    edge: Option<Moment>,
    seen: (&str, Option<Moment>),
    age_origin: Micros,
    zone: &Zone,
) -> String {
    match (edge, seen) {
        (Some(edge), _) => spell_moment(edge, age_origin, zone),
        (None, (which, Some(seen))) => {
            format!("{which} seen {}", spell_moment(seen, age_origin, zone))
        }
        (None, (_, None)) => "not shown".to_owned(),
    }
}

pub(crate) fn spell_start(span: &Span, age_origin: Micros, zone: &Zone) -> String {
    spell_edge(span.start, ("first", span.first_seen), age_origin, zone)
}

pub(crate) fn spell_end(span: &Span, age_origin: Micros, zone: &Zone) -> String {
    spell_edge(span.end, ("last", span.last_seen), age_origin, zone)
}

/// How long a span was seen to last.
pub(super) fn seen_length(span: &Span) -> Option<Micros> {
    span.latest()?
        .since(span.earliest()?)
        .filter(|&length| length > 0)
}

/// The length of a span, as a lower bound where an end of it is not shown.
pub(crate) fn spell_length(span: &Span) -> Option<String> {
    spell_total([span])
}

/// The lengths of spans added up, as a lower bound where an end of any is not shown.
pub(super) fn spell_total<'s>(spans: impl IntoIterator<Item = &'s Span>) -> Option<String> {
    let mut total = 0;
    let mut at_least = "";
    for span in spans {
        total += seen_length(span).unwrap_or(0);
        if span.length().is_none() {
            at_least = "≥ ";
        }
    }
    if total > 0 {
        Some(format!("{at_least}{}", spell_duration(total)))
    } else {
        None
    }
}

pub(crate) fn spell_ends(Interval { from, to }: Interval, zone: &Zone) -> String {
    let date = if zone.format(from, "%F") == zone.format(to, "%F") {
        Date::Omitted
    } else {
        Date::Shown
    };
    // Fractions of a second are noise in a long interval.
    let round = |time: Micros| {
        if to - from > 10 * SECOND && !is_age(time) {
            time - time.rem_euclid(SECOND)
        } else {
            time
        }
    };
    format!(
        "{} – {}",
        spell_time(round(from), zone, date),
        spell_time(round(to), zone, date)
    )
}

/// Its length, if it has one, and its ends.
pub(crate) fn spell_interval(interval @ Interval { from, to }: Interval, zone: &Zone) -> String {
    let ends = spell_ends(interval, zone);
    if is_age(from) == is_age(to) {
        format!("{} · {ends}", spell_duration(to - from))
    } else {
        ends
    }
}

#[cfg(test)]
mod tests {
    use super::super::sample::{at, between};
    use super::*;

    const AGE: Moment = Moment {
        micros: 700 * SECOND,
        basis: Basis::Age,
    };

    #[test]
    fn an_age_is_told_by_its_distance_from_the_capture() {
        let origin = 1000 * SECOND;
        assert_eq!(
            spell_start(&Span::starting_at(Some(AGE)), origin, &Zone::default()),
            "5 m before capture"
        );
        assert_eq!(unplace(place(AGE, origin), origin), AGE.micros);
    }

    #[test]
    fn a_span_never_reaches_from_the_clock_to_the_ages() {
        let span = Span {
            start: at(5),
            end: Some(AGE),
            ..Span::default()
        };
        assert_eq!(
            extent(&span, 0),
            Some(Interval {
                from: 5 * SECOND,
                to: 5 * SECOND
            })
        );
    }

    #[test]
    fn an_open_span_has_only_a_least_length() {
        assert_eq!(spell_length(&between(0, 90)).as_deref(), Some("90 s"));
        assert_eq!(
            spell_length(&Span {
                end: None,
                ..between(0, 90)
            })
            .as_deref(),
            Some("≥ 90 s")
        );
    }
}
