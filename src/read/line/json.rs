//! One JSON object per line, as zap, klog, logrus, slog, zerolog, pino, Serilog and MongoDB write it.

use std::borrow::Cow;

use super::level::level_of_value;
use super::{Field, Format, Head, fields};
use crate::model::{Level, Stamp};
use crate::read::cursor::{Cursor, as_text};
use crate::read::{quoted, simd, stamp};

#[derive(Clone, Copy, PartialEq)]
enum Key {
    Time,
    Level,
    Message,
    Error,
    /// klog's `v`, which only information has.
    Verbosity,
    /// Holds another line.
    Carrier,
    /// Holds another line, in a record with no level and no message of its own.
    Text,
    /// Marks an API object or an export.
    Document,
    Other,
}

impl Key {
    fn may_carry_line(self) -> bool {
        matches!(self, Self::Carrier | Self::Text | Self::Message)
    }
}

#[inline(always)]
fn meaning(key: &[u8]) -> Key {
    match key {
        b"ts"
        | b"time"
        | b"timestamp"
        | b"@timestamp"
        | b"@t"
        | b"T"
        | b"t"
        | b"asctime"
        | b"__REALTIME_TIMESTAMP" => Key::Time,
        b"level" | b"severity" | b"lvl" | b"log.level" | b"levelname" | b"@level" | b"@l"
        | b"L" | b"s" => Key::Level,
        b"msg" | b"message" | b"@message" | b"@m" | b"@mt" | b"M" | b"event" => Key::Message,
        b"err" | b"error" => Key::Error,
        b"v" => Key::Verbosity,
        b"log" | b"MESSAGE" | b"textPayload" | b"line" => Key::Carrier,
        b"output" | b"text" | b"content" | b"body" | b"raw" | b"data" | b"payload" => Key::Text,
        b"apiVersion" | b"auditID" | b"involvedObject" | b"jsonPayload" | b"protoPayload"
        | b"insertId" => Key::Document,
        b"locator" | b"kubernetes" | b"logStreamName" | b"lastTransitionTime" => Key::Document,
        _ => Key::Other,
    }
}

/// Takes one `"key": value,`. A string comes without its quotes and still escaped.
#[inline(always)]
fn member<'a>(at: &mut Cursor<'a>) -> Option<(&'a [u8], &'a [u8])> {
    at.skip_blanks();
    let key = quoted::take(at)?;
    at.skip_blanks();
    at.expect(b":")?;
    at.skip_blanks();
    let value = match at.peek()? {
        b'"' => quoted::take(at)?,
        b'{' | b'[' => quoted::take_bracketed(at),
        _ => at.take(simd::find(at.rest, 0, |bytes| {
            bytes.are(b',') | bytes.are(b'}')
        })),
    };
    at.eat(b",");
    Some((key, value))
}

/// A shortcut for most lines of most JSON logs.
#[inline(always)]
fn routine_zap_opening(mut at: Cursor) -> Option<(Level, Stamp)> {
    let level = match at.eat(br#""level":"info","ts":"#) {
        true => Level::Info,
        false => at
            .expect(br#""level":"debug","ts":"#)
            .map(|()| Level::Debug)?,
    };
    Some((
        level,
        if at.eat(b"\"") {
            stamp::any_date(&mut at)
        } else {
            stamp::epoch(&mut at)
        }?,
    ))
}

/// Stops at the time and level, except in an error or a warning, whose words are counted.
#[inline]
pub(super) fn read<'a>(mut at: Cursor<'a>, head: &mut Head<'a>) -> Option<()> {
    at.expect(b"{")?;
    if let Some((level, stamp)) = routine_zap_opening(at) {
        head.add_stamp(stamp);
        (head.format, head.level) = (Format::Json, level);
        return Some(());
    }
    let (mut stamp, mut level, mut message, mut error) = (None, None, None, None);
    let (mut is_envelope, mut has_verbosity, mut is_klog) = (false, false, false);
    let mut has_text = false;
    let mut carriers = at.rest;
    let mut has_carrier = false;
    while let Some((key, value)) = member(&mut at) {
        let meaning = meaning(key);
        has_carrier |= meaning.may_carry_line();
        if !has_carrier {
            carriers = at.rest;
        }
        match meaning {
            Key::Time if stamp.is_none() => {
                stamp = stamp::any_date(&mut Cursor::new(
                    value.strip_prefix(br#"{"$date":""#).unwrap_or(value),
                ));
                is_klog = key == b"ts" && simd::find(value, 0, |bytes| !bytes.are_digits()) == 13;
            }
            Key::Level => level = level.or_else(|| level_of_value(value)),
            Key::Message => message = message.or(Some(value)),
            Key::Error => error = Some(value),
            Key::Text => has_text |= !value.starts_with(b"{") || value.starts_with(b"{\\"),
            Key::Verbosity if is_klog => {
                has_verbosity = true;
                level = level.or(error.is_none().then_some(if value == b"0" {
                    Level::Info
                } else {
                    Level::Debug
                }));
            }
            Key::Carrier | Key::Document if message.is_none() || (level.is_none() && !is_klog) => {
                is_envelope = true
            }
            _ => {}
        }
        if stamp.is_some()
            && level
                .is_some_and(|level| level < Level::Warning || error.is_some() && message.is_some())
        {
            break;
        }
    }
    if is_klog && level.is_none() && (!has_verbosity || error.is_some()) {
        level = Some(Level::Error);
    }
    if level.is_none() {
        is_envelope |= message.map_or(has_text, is_log_line);
    }
    let marks = u8::from(stamp.is_some()) + u8::from(level.is_some()) + u8::from(message.is_some());
    let has_enough_marks = marks >= 2 || is_envelope && stamp.is_some();
    if !has_enough_marks {
        return None;
    }
    if let Some(stamp) = stamp {
        head.add_stamp(stamp);
    }
    head.first_carrier = head.payload.len().saturating_sub(carriers.len()) as u32;
    head.format = if is_envelope {
        Format::Envelope
    } else {
        Format::Json
    };
    (head.level, head.message, head.error) = (
        level.unwrap_or_default(),
        message.unwrap_or_default(),
        error.unwrap_or_default(),
    );
    Some(())
}

/// Whether a string, still escaped, is a whole line of another log.
fn is_log_line(text: &[u8]) -> bool {
    // A header comes before any quote. Stopping there also keeps nested values from recursing.
    let start = &text[..memchr::memchr(b'"', text).unwrap_or(text.len())];
    start == b"{\\"
        || super::head(start.trim_ascii_start()).is_some_and(|head| head.stamp.is_some())
}

/// The level of the line that the `members` of a record such as Docker's carry.
pub(super) fn carried_level(members: &[u8]) -> Level {
    let mut at = Cursor::new(members);
    std::iter::from_fn(|| member(&mut at))
        .filter(|(key, _)| meaning(key).may_carry_line())
        .find_map(|(_, text)| {
            Some(super::head(super::unescaped(text).trim_start().as_bytes())?.level)
        })
        .unwrap_or_default()
}

/// A record's message or, if it has none, the line that it carries. It is still escaped.
pub(super) fn message(record: &[u8]) -> Option<&[u8]> {
    let mut at = Cursor::new(record);
    at.take(1);
    let mut carried = None;
    while let Some((key, value)) = member(&mut at) {
        match meaning(key) {
            Key::Message => return Some(value),
            Key::Carrier | Key::Text => carried = carried.or(Some(value)),
            _ => {}
        }
    }
    carried
}

pub(super) fn members(object: &[u8]) -> Vec<Field<'_>> {
    let mut at = Cursor::new(object);
    at.take(1);
    std::iter::from_fn(|| member(&mut at))
        .map(|(key, value)| (Cow::Borrowed(as_text(key)), fields::value_text(value)))
        .collect()
}

pub(super) fn contents(line: &[u8]) -> (Cow<'_, str>, Vec<Field<'_>>) {
    let mut fields = members(line);
    let mut remove = |wanted: Key| {
        let position = fields
            .iter()
            .position(|(key, _)| meaning(key.as_bytes()) == wanted)?;
        Some(fields.remove(position).1)
    };
    remove(Key::Time);
    remove(Key::Level);
    (
        remove(Key::Message)
            .or_else(|| remove(Key::Carrier))
            .or_else(|| remove(Key::Text))
            .unwrap_or_default(),
        fields,
    )
}
