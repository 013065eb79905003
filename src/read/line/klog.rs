//! klog text: `E0503 10:36:55.720025       1 main.go:49] message`. The header has no year and no zone.

use std::borrow::Cow;

use super::level::level_of_letter;
use super::{Field, Format, Head, fields, unescaped};
use crate::model::Level;
use crate::read::cursor::{Cursor, as_text, is_blank};
use crate::read::{quoted, simd, stamp};

/// A `]` any further on belongs to the message of a line that only begins like klog's.
const LONGEST_LOCATION: usize = 200;

#[inline]
pub(super) fn read<'a>(mut at: Cursor<'a>, head: &mut Head<'a>) -> Option<()> {
    // A copy that starts one character late has lost the level, and nothing else.
    let level = match at.peek()? {
        b'0' | b'1' => Level::None,
        letter => {
            at.take(1);
            level_of_letter(letter)?
        }
    };
    let &[m0, m1, d0, d1] = at.take(4).first_chunk()?;
    let (month, day) = (stamp::two_digits(m0, m1)?, stamp::two_digits(d0, d1)?);
    at.blanks()?;
    let stamp = stamp::yearless(month, day, stamp::time_of_day(&mut at)?)?;
    if !is_blank(at.peek()?) {
        return None;
    }
    at.take(simd::find(at.rest, 0, |bytes| {
        !(bytes.are(b' ') | bytes.are(b'\t'))
    }));
    let pid = at.number(9);
    let header = simd::find(at.rest, 0, |bytes| bytes.are(b']'));
    if header >= at.rest.len().min(LONGEST_LOCATION) {
        return None;
    }
    at.take(header + 1);
    at.eat(b" ");
    head.add_stamp(stamp);
    head.format = Format::Klog;
    head.level = level;
    head.message = at.rest;
    // The journal's PID is the process's; some klog headers hold a thread's.
    if head.pid == 0 {
        head.pid = pid.unwrap_or(0) as u32;
    }
    Some(())
}

/// The message of a structured line, if none of its fields can be an error.
pub(super) fn message_without_error(body: &[u8]) -> Option<Cow<'_, str>> {
    let mut at = Cursor::new(body);
    let message = quoted::take(&mut at)?;
    if simd::holds_word(at.rest, b"err") {
        return None;
    }
    fields::pair(&mut at)?;
    Some(unescaped(message))
}

pub(crate) fn contents(body: &[u8]) -> (Cow<'_, str>, Vec<Field<'_>>) {
    let mut at = Cursor::new(body);
    if let Some(message) = quoted::take(&mut at) {
        let fields = fields::pairs(at);
        if at.rest.trim_ascii().is_empty() || !fields.is_empty() {
            return (unescaped(message), fields);
        }
    }
    // Through klogr, the logger's name comes first and the message is a pair too: `setup "msg"="starting" "key"="value"`.
    let text = as_text(body);
    let Some((before, _)) = simd::split_around(text, "\"msg\"=") else {
        return (Cow::Borrowed(text), Vec::new());
    };
    let start = before.len();
    let mut fields = fields::pairs(Cursor::new(&body[start..]));
    let message = fields::remove(&mut fields, &["msg"]).unwrap_or(Cow::Borrowed(as_text(body)));
    let logger = as_text(&body[..start]).trim_end_matches([' ', ':']);
    if !logger.is_empty() && !logger.contains(' ') {
        fields.push(("logger".into(), logger.into()));
    }
    (message, fields)
}
