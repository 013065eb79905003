//! One log line: zero or more wrappers around one logger's format.
//!
//! [`head`] is what every line costs. [`parse`] is for the few that carry a signal, and for the lines on screen.

mod fields;
mod gist;
mod json;
mod klog;
mod labels;
mod level;
mod logfmt;
mod plain;
mod wrapper;

use std::borrow::Cow;

pub(crate) use fields::embedded_value;
pub(crate) use klog::contents as klog_contents;
pub(crate) use labels::label_set;
pub(crate) use level::level_of_value;

use super::cursor::{Cursor, as_text};
use super::simd::{self, same};
use super::{quoted, repair, trace};
use crate::k8s::names::split_namespace;
use crate::model::{Level, MINUTE, Micros, SECOND, Stamp, limits};

/// A line that wraps more than this is not a log line.
const MOST_WRAPPERS: usize = 6;

/// Keys by which a program names its own pod. A bare `pod` key names the pod that the line is about.
pub(crate) const OWN_POD_KEY: &str = "knative.dev/pod";

/// The innermost format of a line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Format {
    /// Free text with a stamp or a level in front.
    Plain,
    /// Text with neither, known as a log line only by its wrapper.
    #[default]
    Wrapped,
    Klog,
    Json,
    Logfmt,
    /// A line of OpenShift's test monitor.
    Monitor,
    /// JSON that carries another line, or an object. It is read as a document.
    Envelope,
}

impl Format {
    pub fn name(self) -> &'static str {
        match self {
            Self::Plain | Self::Wrapped => "text-log",
            Self::Klog => "klog",
            Self::Json | Self::Envelope => "json-log",
            Self::Logfmt => "logfmt",
            Self::Monitor => "openshift-monitor",
        }
    }
}

/// Whether one of a source's formats is that of a log line, or a wrapper around one.
pub(crate) fn is_format_name(name: &str) -> bool {
    use Format::*;
    let formats = [Plain, Klog, Json, Logfmt, Monitor].map(Format::name);
    formats.contains(&name) || Wrappers::NAMES.contains(&name)
}

/// The wrappers found on a line, as bits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Wrappers(u8);

impl Wrappers {
    pub const PREFIX: Self = Self(1);
    pub const STERN: Self = Self(2);
    pub const TIMESTAMP: Self = Self(4);
    pub const CRI: Self = Self(8);
    pub const JOURNAL: Self = Self(16);
    pub const DMESG: Self = Self(32);
    pub const GREP: Self = Self(64);
    const NAMES: [&str; 7] = [
        "prefix",
        "stern",
        "timestamps",
        "cri",
        "journal",
        "dmesg",
        "grep",
    ];

    pub fn has(self, wrapper: Self) -> bool {
        self.0 & wrapper.0 != 0
    }

    pub fn add(&mut self, wrapper: Self) {
        self.0 |= wrapper.0;
    }

    pub fn names(self) -> impl Iterator<Item = &'static str> {
        Self::NAMES
            .into_iter()
            .enumerate()
            .filter(move |(bit, _)| self.0 >> bit & 1 == 1)
            .map(|(_, name)| name)
    }
}

/// Who a line's wrappers say wrote it. A part that they do not give is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Writer<'a> {
    pub namespace: &'a [u8],
    pub pod: &'a [u8],
    pub container: &'a [u8],
    pub host: &'a [u8],
    pub unit: &'a [u8],
    pub file: &'a [u8],
}

impl Writer<'_> {
    /// As `==`, without a call to compare each of the parts that both leave empty.
    #[inline(always)]
    pub fn is(&self, other: &Self) -> bool {
        same(self.pod, other.pod)
            && same(self.container, other.container)
            && same(self.namespace, other.namespace)
            && same(self.host, other.host)
            && same(self.unit, other.unit)
            && same(self.file, other.file)
    }
}

/// What can be read of a line without allocating.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Head<'a> {
    pub format: Format,
    pub wrappers: Wrappers,
    pub writer: Writer<'a>,
    /// 0 where the line gives none.
    pub pid: u32,
    pub stamp: Option<Stamp>,
    /// The stamp that lost to `stamp`, where the line has two. Together they can give a year or a zone.
    pub second_stamp: Option<Stamp>,
    pub level: Level,
    /// Whether this is a CRI fragment, which the stream's next record continues.
    pub partial: bool,
    pub is_stderr: bool,
    /// All that the wrappers hold.
    pub payload: &'a [u8],
    /// The message, still quoted and with any fields after it. In JSON it is only found for errors and warnings.
    pub message: &'a [u8],
    /// A JSON error's `error` field.
    pub error: &'a [u8],
    /// In an envelope's payload, no member before this offset carries a line.
    pub first_carrier: u32,
}

impl<'a> Head<'a> {
    /// The head of a line that is all message.
    pub fn bare(line: &'a [u8]) -> Self {
        Self {
            payload: line,
            message: line,
            ..Self::default()
        }
    }

    /// The head of a line that is known to be a log's, with or without a header.
    pub fn of_any_line(line: &'a [u8]) -> Self {
        head(line).unwrap_or_else(|| Self::bare(line))
    }

    /// Takes a stamp found inside the ones already seen, and keeps the better.
    #[inline(always)]
    pub fn add_stamp(&mut self, inner: Stamp) {
        let Some(outer) = self.stamp.replace(inner) else {
            return;
        };
        if is_outer_better(outer, inner) {
            self.stamp = Some(outer);
            self.second_stamp = Some(inner);
        } else {
            self.second_stamp = Some(outer);
        }
    }
}

/// A wrapper's stamp is the fuller one, but counts only if it is of the same moment as the logger's own. Otherwise it
/// is the time at which an old log was printed, as in CI.
#[inline(always)]
fn is_outer_better(outer: Stamp, inner: Stamp) -> bool {
    /// How long a runtime may take to stamp a line.
    const DELAY: Micros = 2 * SECOND;
    /// Every zone's offset is a multiple of this.
    const ZONE_STEP: Micros = 15 * MINUTE;
    /// How far from such a multiple two stamps of one moment may be.
    const ZONE_SLACK: Micros = 5 * SECOND;
    match (outer, inner) {
        (Stamp::Exact(outer), Stamp::Exact(inner)) => (outer - inner).abs() < DELAY,
        (Stamp::Exact(outer), Stamp::Zoneless(inner) | Stamp::Yearless(inner))
        | (Stamp::Zoneless(outer), Stamp::Yearless(inner)) => {
            (outer - inner + ZONE_SLACK).rem_euclid(ZONE_STEP) < 2 * ZONE_SLACK
        }
        (_, inner) => matches!(inner, Stamp::Uptime(_)),
    }
}

/// Reads a line's wrappers, stamp and level. `None` if it is not a log line.
#[inline]
pub(crate) fn head(line: &[u8]) -> Option<Head<'_>> {
    if is_indented(line) {
        None
    } else {
        unindented_head(line)
    }
}

/// No header is indented by more than the one space of Bitnami's.
#[inline(always)]
fn is_indented(line: &[u8]) -> bool {
    matches!(line, [] | [b'\t', ..] | [b' ', b' ', ..])
}

fn unindented_head(line: &[u8]) -> Option<Head<'_>> {
    let mut head = Head::default();
    read_head(line, &mut head).map(|()| head)
}

/// As [`head`], into a default `head` where it lies: it is too large to move once for each line.
#[inline(always)]
pub(crate) fn read_head<'a>(line: &'a [u8], head: &mut Head<'a>) -> Option<()> {
    if is_like_yaml(line) {
        return None;
    }
    let mut at = Cursor::new(line);
    for _ in 0..MOST_WRAPPERS {
        head.payload = at.rest;
        if read_format(at, head).is_some() {
            return Some(());
        }
        if !wrapper::peel(&mut at, head) {
            break;
        }
    }
    head.payload = at.rest;
    plain::read(at, head)
}

/// Rules out most lines of YAML at once: `name: api`, `- app.kubernetes.io/name: api`, and words with no number.
#[inline(always)]
fn is_like_yaml(line: &[u8]) -> bool {
    let ([b'-', b' ', text @ ..] | text) = line;
    // Of all headers, only .NET's begins as a key does: `info: Shop.Worker[0]`.
    if !text.first().is_some_and(u8::is_ascii_lowercase) || line.ends_with(b"]") {
        return false;
    }
    let key_end = simd::find(text, 0, |bytes| {
        bytes.are(b':') | bytes.are(b'=') | bytes.are_blanks()
    });
    // What follows a name in front of a log line has a stamp, a field or a prefix.
    let first_mark = || {
        simd::find(text, 0, |bytes| {
            bytes.are_digits() | bytes.are(b'=') | bytes.are(b'"') | bytes.are(b'[')
        })
    };
    matches!(text[key_end..], [b':'] | [b':', b' ', ..]) || first_mark() == text.len()
}

/// Looks at the head of a log line that may have been indented, quoted, framed or coloured.
/// The index and the search both go by this, so that they agree on every line's time and level.
#[inline]
pub(crate) fn with_head<T>(line: &[u8], look: impl FnOnce(&Head<'_>) -> T) -> Option<T> {
    const REPAIRED_BYTES: usize = 2048;
    let line = line.trim_ascii_start();
    let line = line.strip_suffix(b"\r").unwrap_or(line);
    if is_part_of_json(line) || trace::is_call(line) || line.len() > limits::LINE_BYTES {
        return None;
    }
    let mut as_it_stands = head(line);
    if let Some(head) = as_it_stands
        .as_mut()
        .filter(|head| head.format == Format::Envelope)
    {
        head.level = level_of_envelope(head);
    }
    let start = &line[..line.len().min(REPAIRED_BYTES)];
    let is_damaged = as_it_stands.is_none_or(|head| head.level == Level::None)
        && (matches!(line.first(), Some(b'>' | b'`' | 0x80..))
            || memchr::memchr(0x1B, start).is_some());
    if is_damaged {
        head(repair::clean(start).trim_start().as_bytes())
            .as_ref()
            .map(look)
    } else {
        as_it_stands.as_ref().map(look)
    }
}

/// The greater of a record's own level and that of the line which it carries.
pub(crate) fn level_of_envelope(head: &Head) -> Level {
    head.level.max(json::carried_level(
        &head.payload[head.first_carrier as usize..],
    ))
}

/// Whether a line is blank, or is plainly from the inside of a JSON document.
#[inline(always)]
pub(crate) fn is_part_of_json(line: &[u8]) -> bool {
    matches!(
        line[simd::find(line, 0, |bytes| !bytes.are(b' '))..],
        [] | [b'"' | b'}' | b']', ..] | [b'{']
    )
}

/// The formats that are known by their first bytes.
#[inline(always)]
fn read_format<'a>(at: Cursor<'a>, head: &mut Head<'a>) -> Option<()> {
    match at.peek()? {
        b'I' | b'W' | b'E' | b'F' | b'0' | b'1' => klog::read(at, head),
        b'{' => json::read(at, head),
        b't' | b'l' | b'c' => logfmt::read(at, head),
        _ => None,
    }
}

pub(crate) type Field<'a> = (Cow<'a, str>, Cow<'a, str>);

/// A log line, read in full.
#[derive(Clone, Debug, Default)]
pub(crate) struct Entry<'a> {
    pub format: Format,
    pub stamp: Option<Stamp>,
    pub level: Level,
    pub message: Cow<'a, str>,
    /// In the line's order, less its time, level and message. A nested value stays as it was written.
    pub fields: Vec<Field<'a>>,
    pub namespace: Option<Cow<'a, str>>,
    pub pod: Option<Cow<'a, str>>,
    pub container: Option<Cow<'a, str>>,
    pub node: Option<Cow<'a, str>>,
}

impl<'a> Entry<'a> {
    /// Finishes reading a line of valid UTF-8 whose head is known.
    pub fn from_head(head: &Head<'a>) -> Self {
        let (message, fields) = match head.format {
            Format::Json | Format::Envelope => json::contents(head.payload),
            Format::Logfmt => logfmt::contents(head.payload),
            Format::Klog => klog::contents(head.message),
            Format::Plain => plain::contents(head.message),
            Format::Wrapped | Format::Monitor => (Cow::Borrowed(as_text(head.message)), Vec::new()),
        };
        let mut entry = Self::new(head, message, fields);
        if let Some(pod) = entry.field(OWN_POD_KEY).map(str::to_owned) {
            entry.pod.get_or_insert(pod.into());
            if entry.namespace.is_none() {
                entry.namespace = entry
                    .knative_namespace()
                    .map(|namespace| namespace.to_owned().into());
            }
        }
        entry
    }

    /// As [`Self::from_head`], but any field other than the error may be missing.
    pub fn with_error_field(head: &Head<'a>) -> Self {
        if head.format == Format::Klog
            && let Some(message) = klog::message_without_error(head.message)
        {
            return Self::new(head, message, Vec::new());
        }
        Self::from_head(head)
    }

    fn new(head: &Head<'a>, message: Cow<'a, str>, fields: Vec<Field<'a>>) -> Self {
        let part = |bytes: &'a [u8]| (!bytes.is_empty()).then(|| Cow::Borrowed(as_text(bytes)));
        Self {
            format: head.format,
            stamp: head.stamp,
            level: head.level,
            message,
            fields,
            namespace: part(head.writer.namespace),
            pod: part(head.writer.pod),
            container: part(head.writer.container),
            node: part(head.writer.host),
        }
    }

    /// Only a queue-proxy's key is its own revision. A controller's is the object that it is working on.
    fn knative_namespace(&self) -> Option<&str> {
        if !self.field("logger")?.contains("queueproxy") {
            return None;
        }
        split_namespace(self.field("knative.dev/key")?).0
    }

    pub fn field(&self, key: &str) -> Option<&str> {
        self.fields
            .iter()
            .find(|(name, _)| name == key)
            .map(|(_, value)| value.as_ref())
    }

    pub fn error(&self) -> Option<&str> {
        self.field("err")
            .or_else(|| self.field("error"))
            .filter(|error| !error.is_empty())
    }

    /// The message, followed by its error field.
    pub fn message_and_error(&self) -> Cow<'_, str> {
        match self.error() {
            Some(error) if self.message.is_empty() => Cow::Borrowed(error),
            // The length is asked first, since a search takes long to set up and an error is mostly the longer.
            Some(error) if error.len() > self.message.len() || !self.message.contains(error) => {
                Cow::Owned([&self.message, ": ", error].concat())
            }
            _ => Cow::Borrowed(&self.message),
        }
    }

    /// As [`Self::message_and_error`], followed by the other fields as `key=value`. Known causes are matched in this.
    pub fn full_message(&self) -> Cow<'_, str> {
        let mut text = self.message_and_error();
        let error = self.error();
        for (key, value) in &self.fields {
            let is_said = Some(value.as_ref()) == error
                || self.format == Format::Plain && plain::is_said(key, &self.message);
            if !is_said {
                text.to_mut().extend([" ", key, "=", value]);
            }
        }
        text
    }
}

/// Reads a log line in full. `None` if it is not one.
pub(crate) fn parse(line: &str) -> Option<Entry<'_>> {
    head(line.as_bytes()).map(|head| Entry::from_head(&head))
}

fn unescaped(bytes: &[u8]) -> Cow<'_, str> {
    quoted::unescape(as_text(bytes))
}

#[cfg(test)]
mod tests;
