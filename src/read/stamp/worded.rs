//! Dates that are written for people: with the name of a month or a weekday, or in a locale's order.

use super::numeric::{fraction, midnight, numeric_date, time_of_day, yearless, zoned};
use crate::model::{HOUR, MINUTE, Micros, SECOND, Stamp};
use crate::read::cursor::Cursor;

/// Each month's abbreviations in English, German, French, Spanish, Italian, Portuguese, Dutch, Polish, Turkish and Russian.
const MONTHS: [&[&str]; 12] = [
    &["jan", "jän", "ene", "gen", "sty", "oca", "янв"],
    &["feb", "fév", "fev", "lut", "şub", "фев"],
    &["mar", "mär", "mrz", "mrt", "мар"],
    &["apr", "avr", "abr", "kwi", "nis", "апр"],
    &["may", "mai", "mag", "mei", "maj", "мая", "май"],
    &["jun", "juin", "giu", "cze", "haz", "июн"],
    &["jul", "juil", "lug", "lip", "tem", "июл"],
    &["aug", "aoû", "ago", "sie", "ağu", "авг"],
    &["sep", "set", "wrz", "eyl", "сен"],
    &["oct", "okt", "ott", "out", "paź", "eki", "окт"],
    &["nov", "lis", "kas", "ноя"],
    &["dec", "dez", "déc", "dic", "gru", "ara", "дек"],
];
const WEEKDAYS: [&[u8; 3]; 7] = [b"Mon", b"Tue", b"Wed", b"Thu", b"Fri", b"Sat", b"Sun"];

/// What stands where a month would. Its name is looked up last, since hardly any word is followed by the rest of a date.
#[derive(Clone, Copy)]
enum Month<'a> {
    Number(i64),
    Word(&'a [u8]),
}

impl<'a> Month<'a> {
    #[inline]
    fn take(at: &mut Cursor<'a>) -> Option<Self> {
        if let Some(number) = at.number(2) {
            let is_month = at.eat("月".as_bytes()) || at.eat("월".as_bytes());
            return is_month.then_some(Self::Number(number));
        }
        let word = at.take_while(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii());
        at.eat(b".");
        (3..=10).contains(&word.len()).then_some(Self::Word(word))
    }

    fn number(self) -> Option<i64> {
        match self {
            Self::Number(number) => Some(number),
            Self::Word(word) => month_named(word),
        }
    }
}

pub(crate) fn month_named(word: &[u8]) -> Option<i64> {
    let starts = |name: &str| {
        word.get(..name.len())
            .is_some_and(|start| start.eq_ignore_ascii_case(name.as_bytes()))
    };
    let in_english = MONTHS.iter().position(|names| starts(names[0]));
    in_english
        .or_else(|| {
            MONTHS
                .iter()
                .position(|names| names.iter().copied().any(starts))
        })
        .map(|index| index as i64 + 1)
}

/// Dates that name their month or weekday: syslog's `Mar  1 10:02:11`, `Fri Mar 1 10:02:11 2024`,
/// `Fri, 01 Mar 2024 11:02:11 +0100`, `01/Mar/2024:10:02:11 +0000`, `Fri 2024-03-01 10:02:11 UTC`.
pub(crate) fn worded_date(at: &mut Cursor) -> Option<Stamp> {
    let has_weekday =
        at.peek()?.is_ascii_uppercase() && WEEKDAYS.iter().any(|weekday| at.eat(*weekday));
    if has_weekday {
        at.eat(b",");
        at.blanks()?;
        if let Some(stamp) = at.attempt(numeric_date) {
            at.attempt(zone_name);
            return Some(stamp);
        }
    }
    at.attempt(day_first)
        .or_else(|| month_first(at, has_weekday))
}

/// `Mar  1 10:02:11` or `Mar 1, 2024 @ 10:02:11`. After a weekday, the year may follow the time.
fn month_first(at: &mut Cursor, has_weekday: bool) -> Option<Stamp> {
    let month = Month::take(at)?;
    at.blanks()?;
    let day = at.number(2)?;
    at.eat(b",");
    at.blanks()?;
    let mut year = at.attempt(year_before_time);
    let time = clock(at)?;
    let month = month.number()?;
    if year.is_none() && has_weekday {
        year = at.attempt(year_after_time);
    }
    match year {
        Some(year) => Some(Stamp::Zoneless(midnight(year, month, day)? + time)),
        None => yearless(month, day, time),
    }
}

/// `1:02:11 PM` or `01:02:11.5 pm`
fn twelve_hour_time(at: &mut Cursor) -> Option<Micros> {
    let hour = at.number(2).filter(|hour| (1..=12).contains(hour))?;
    at.expect(b":")?;
    let minute = at.digits(2).filter(|&minute| minute < 60)?;
    at.expect(b":")?;
    let second = at.digits(2).filter(|&second| second <= 60)?;
    let has_fraction = matches!(at.rest, [b'.', b'0'..=b'9', ..]);
    let micros = if has_fraction { fraction(at) } else { 0 };
    // Browsers and Node put a narrow no-break space here.
    if !at.eat("\u{202f}".as_bytes()) {
        at.eat(b" ");
    }
    let half_day = match at.take_while(|byte| byte.is_ascii_alphanumeric()) {
        b"AM" | b"am" => 0,
        b"PM" | b"pm" => 12 * HOUR,
        _ => return None,
    };
    Some(half_day + hour % 12 * HOUR + minute * MINUTE + second * SECOND + micros)
}

/// A time of day on a clock of 12 or 24 hours.
fn clock(at: &mut Cursor) -> Option<Micros> {
    at.attempt(twelve_hour_time).or_else(|| time_of_day(at))
}

/// A date as a locale writes it, with the year last: `3/1/2024, 10:02:11 AM` or `01.03.2024 10:02:11`.
/// `None` where nothing tells the day from the month, as in `03/01/2024 10:02:11`.
pub(super) fn local_date(at: &mut Cursor) -> Option<Stamp> {
    let first = at.number(2)?;
    let separator = at.eat_one_of(b"/.")?;
    let second = at.number(2)?;
    at.expect(&[separator])?;
    let year = plausible_year(at)?;
    let has_comma = at.eat(b",");
    at.blanks()?;
    let time_text = at.rest;
    let time = clock(at)?;
    let is_american = time_text[..time_text.len() - at.rest.len()].ends_with(b"M");
    let (month, day) = if first > 12 || separator == b'.' {
        (second, first)
    } else if second > 12 || first == second || is_american {
        (first, second)
    } else if has_comma {
        // JavaScript's `toLocaleString`, outside the United States.
        (second, first)
    } else {
        return None;
    };
    Some(zoned(at, midnight(year, month, day)? + time))
}

fn plausible_year(at: &mut Cursor) -> Option<i64> {
    at.digits(4).filter(|year| (1990..2200).contains(year))
}

fn year_before_time(at: &mut Cursor) -> Option<i64> {
    let year = plausible_year(at)?;
    if !at.eat(b" @ ") {
        at.blanks()?;
    }
    Some(year)
}

fn year_after_time(at: &mut Cursor) -> Option<i64> {
    at.attempt(zone_name);
    at.blanks()?;
    plausible_year(at)
}

/// An abbreviation such as `CST` names several zones, so it is only skipped.
fn zone_name(at: &mut Cursor) -> Option<()> {
    at.blanks()?;
    let name = at.take_while(|byte| byte.is_ascii_uppercase());
    match name {
        [_, _, b'T'] | [_, _, _, b'T'] | b"UTC" => Some(()),
        _ => None,
    }
}

fn day_first(at: &mut Cursor) -> Option<Stamp> {
    let day = at.number(2)?;
    at.eat_one_of(b" /-")?;
    let month = Month::take(at)?;
    at.eat_one_of(b" /-")?;
    let date = midnight(at.digits(4)?, month.number()?, day)?;
    at.eat_one_of(b" :")?;
    let wall = date + time_of_day(at)?;
    Some(zoned(at, wall))
}
