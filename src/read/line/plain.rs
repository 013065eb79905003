//! Free text with a stamp or a level in front: zap's console, capnslog, Java, Python, .NET and the rest.

use std::borrow::Cow;

use super::level::{level_named, level_of_letter};
use super::{Field, Format, Head, Wrappers, fields, json};
use crate::model::{Level, Stamp};
use crate::read::cursor::{Cursor, as_text, is_blank};
use crate::read::simd::split_around;
use crate::read::stamp;

/// How many words may stand between the stamp and the level, as `[1] [main]` do.
const WORDS_BEFORE_LEVEL: usize = 4;

/// Reads what is left inside the wrappers.
pub(super) fn read<'a>(mut at: Cursor<'a>, head: &mut Head<'a>) -> Option<()> {
    head.message = at.rest;
    if head.stamp.is_some() && is_monitor(at) {
        head.format = Format::Monitor;
        // The monitor's own stamp counts, whatever CI put in front of it.
        if matches!(head.second_stamp, Some(Stamp::Yearless(_))) {
            std::mem::swap(&mut head.stamp, &mut head.second_stamp);
        }
        head.level = at
            .rest
            .split(|&byte| byte == b' ')
            .find_map(single_letter_level)
            .unwrap_or_default();
        return Some(());
    }
    let has_time = head.stamp.is_some()
        || at
            .attempt(clock_only)
            .or_else(|| at.attempt(bitnami_clock))
            .is_some();
    let level = if has_time {
        at.attempt(level_after_stamp)
    } else {
        at.attempt(leading_level)
    };
    if let Some(level) = level {
        if let Some(stamp) = at.attempt(stamp_after_level) {
            head.add_stamp(stamp);
        }
        head.format = Format::Plain;
        head.level = level;
        head.message = at.rest;
    } else if let Some(stamp) = access_log_stamp(at) {
        head.add_stamp(stamp);
        head.format = Format::Plain;
    } else if head.wrappers == Wrappers::default() && head.format != Format::Plain {
        return None;
    }
    if head.wrappers == Wrappers::TIMESTAMP
        && head.format == Format::Plain
        && head.second_stamp.is_none()
    {
        // The only stamp was the logger's own.
        head.wrappers = Wrappers::default();
    }
    Some(())
}

fn single_letter_level(word: &[u8]) -> Option<Level> {
    if let [letter] = word {
        level_of_letter(*letter)
    } else {
        None
    }
}

/// `W ns/shop …` or `- 76s   E clusteroperator/dns …`
fn is_monitor(mut at: Cursor) -> bool {
    if at.eat(b"- ") {
        at.word();
        at.skip_blanks();
    }
    let has_level = at.eat_one_of(b"IWE").is_some() && at.blanks().is_some();
    has_level
        && !at
            .take_while(|byte| byte.is_ascii_lowercase() || byte == b'-')
            .is_empty()
        && at.eat(b"/")
}

/// `10:02:11.123 ` or `10:02AM `: no place on the axis, but the mark of a log line if a level follows.
fn clock_only(at: &mut Cursor) -> Option<()> {
    at.eat(b"[");
    at.number(2)?;
    at.expect(b":")?;
    at.digits(2)?;
    at.word();
    at.blanks()
}

/// `redis 10:02:11.12 `, which Bitnami's scripts put before a level and `==>`.
fn bitnami_clock(at: &mut Cursor) -> Option<()> {
    at.take_while(|byte| byte.is_ascii_lowercase() || byte == b'-');
    at.expect(b" ")?;
    clock_only(at)?;
    let mut after_level = Cursor::new(at.rest.get("DEBUG ".len()..)?);
    after_level.expect(b"==> ")
}

/// capnslog's `E | `.
fn letter_and_bar(at: &mut Cursor) -> Option<Level> {
    let level = single_letter_level(at.word())?;
    if !at.eat(b" | ") {
        at.expect(b"! ")?;
    }
    Some(level)
}

fn level_after_stamp(at: &mut Cursor) -> Option<Level> {
    if let Some(level) = at.attempt(letter_and_bar) {
        return Some(level);
    }
    for index in 0..=WORDS_BEFORE_LEVEL {
        let opener = at.take_while(|byte| {
            matches!(
                byte,
                b' ' | b'\t' | b'[' | b']' | b'<' | b'(' | b'|' | b'-' | b':'
            )
        });
        let word = at.take_while(|byte| {
            !matches!(
                byte,
                b' ' | b'\t' | b'[' | b']' | b'<' | b'>' | b'(' | b')' | b'|' | b':'
            )
        });
        // Apache's level shares its brackets: `[core:error]`.
        let is_bracketed = opener.ends_with(b"[")
            || opener.ends_with(b"<")
            || opener == b":" && at.peek() == Some(b']');
        let is_set_off = matches!(at.rest, [b'\t' | b':', ..] | [b' ', b' ', ..]);
        let is_marked =
            is_bracketed || word.iter().all(u8::is_ascii_uppercase) || index == 0 && is_set_off;
        // `panic:` opens a Go crash, and `Warning` is a cell in a table of events.
        let is_lookalike =
            word == b"panic" || word == b"Warning" || at.rest.starts_with(b" ERROR:");
        if is_marked
            && !is_lookalike
            && let Some(level) = level_named(word)
        {
            at.take_while(|byte| matches!(byte, b' ' | b'\t' | b']' | b'>' | b':' | b'|' | b'-'));
            at.eat(b"==> ");
            return Some(level);
        }
        // Past ordinary words, a level's name is part of the message.
        let is_ordinary = word.iter().all(u8::is_ascii_alphabetic) && !is_bracketed && !is_set_off;
        if is_ordinary && index > 0 {
            return None;
        }
    }
    None
}

/// `[INFO] …`, `ERROR:root:…`, `WARN  …`, .NET's `fail: …` and Ruby's `E, [`.
fn leading_level(at: &mut Cursor) -> Option<Level> {
    if let [letter, b',', b' ', b'[', ..] = at.rest {
        at.take(3);
        return level_of_letter(*letter);
    }
    let is_bracketed = at.eat(b"[");
    let word = at.take_while(|byte| byte.is_ascii_alphabetic());
    let is_marked = match word {
        _ if is_bracketed => at.take_while(is_blank).len() < 3 && at.eat(b"]"),
        b"trce" | b"dbug" | b"info" | b"warn" | b"fail" | b"crit" => {
            at.eat(b": ") && at.rest.ends_with(b"]")
        }
        b"NOTE" | b"LOG" | b"NOTICE" | b"ALERT" | b"FAIL" | b"FINE" => false,
        _ => {
            word.iter().all(u8::is_ascii_uppercase)
                && matches!(at.peek(), Some(b':' | b' ' | b'\t' | b'['))
        }
    };
    // Node's `FATAL ERROR:` opens a crash, which is read as a trace.
    if !is_marked || at.rest.starts_with(b" ERROR:") {
        return None;
    }
    let level = level_named(word)?;
    at.take_while(|byte| is_blank(byte) || byte == b':');
    Some(level)
}

fn stamp_after_level(at: &mut Cursor) -> Option<Stamp> {
    at.eat(b"[");
    let stamp = at.attempt(stamp::numeric_date)?;
    at.take_while(|byte| is_blank(byte) || byte == b']');
    Some(stamp)
}

/// `10.0.0.1 - - [01/Mar/2024:10:02:11 +0000] "GET …`
fn access_log_stamp(mut at: Cursor) -> Option<Stamp> {
    at.take_while(|byte| byte.is_ascii_hexdigit() || byte == b'.' || byte == b':')
        .first()?;
    at.expect(b" - ")?;
    at.word();
    at.expect(b" [")?;
    stamp::any_date(&mut at)
}

/// Splits off zap's trailing JSON. Trailing `key=value` pairs become fields, and stay in the message too.
pub(super) fn contents(body: &[u8]) -> (Cow<'_, str>, Vec<Field<'_>>) {
    let text = as_text(body);
    if let Some((thread, logger, message)) = spring_parts(text) {
        return (
            message.into(),
            vec![
                ("thread".into(), thread.into()),
                ("logger".into(), logger.into()),
            ],
        );
    }
    if let Some(start) = split_around(text, "{\"")
        .map(|(before, _)| before.len())
        .filter(|&start| start > 0 && is_blank(body[start - 1]) && text.ends_with('}'))
    {
        return (
            Cow::Borrowed(text[..start].trim_end()),
            json::members(&body[start..]),
        );
    }
    let first_key = text
        .find('=')
        .and_then(|equals| body[..equals].iter().rposition(|&byte| is_blank(byte)));
    (
        Cow::Borrowed(text),
        first_key.map_or_else(Vec::new, |start| fields::pairs(Cursor::new(&body[start..]))),
    )
}

/// Whether a field that [`contents`] gave adds nothing to its message: it is a part of it, or of Spring's header.
pub(super) fn is_said(key: &str, message: &str) -> bool {
    matches!(key, "thread" | "logger") || message.contains(&format!("{key}="))
}

/// `1 --- [shop] [  main] c.e.Shop  : message`
fn spring_parts(text: &str) -> Option<(&str, &str, &str)> {
    let bracketed = text
        .trim_start_matches(|c: char| c.is_ascii_digit())
        .strip_prefix(" --- [")?;
    let (header, message) = split_around(bracketed, " :")?;
    let (threads, logger) = header.rsplit_once("] ")?;
    Some((
        threads.rsplit('[').next()?.trim(),
        logger.trim(),
        message.trim_start(),
    ))
}
