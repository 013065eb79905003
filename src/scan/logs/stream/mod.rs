//! Follows the lines of one stream. It observes the known messages, the crashes and the changes of PID, and as plain
//! lines only the stream's two ends and the neighbours of a sign that the process starts or ends.

mod continuation;

use std::mem::{Discriminant, discriminant};

pub(super) use continuation::Continuation;

use super::crash;
use super::known_lines::{KnownLine, KnownLines};
use super::last_lines::LastLines;
use super::pids::Pids;
use crate::model::{
    CrashKind, Fact, LeadStep, Level, Observation, Place, Process, Stamp, StampPair, limits,
    spell_instant,
};
use crate::read::line::{Entry, Format};
use crate::read::{stamp, trace};
use crate::scan::keywords::KeywordKind;
use crate::scan::output::Output;
use crate::signal::Observer;

/// PostgreSQL logs these as `FATAL`, and only ends the one session.
const POSTGRES_SESSION_ERRORS: [&str; 7] = [
    "password authentication failed for user",
    "the database system is",
    "terminating connection",
    "no pg_hba.conf entry",
    "sorry, too many clients",
    "role \"",
    "database \"",
];

/// A line of a stream: a log line, a line of a trace or a bare line.
pub(super) struct StreamLine<'a> {
    pub entry: Entry<'a>,
    /// As it was written, less its wrappers.
    pub text: &'a str,
    pub place: Place,
    pub pid: Option<u32>,
    pub second_stamp: Option<Stamp>,
    pub keyword: Option<KeywordKind>,
    pub is_kernel: bool,
}

impl StreamLine<'_> {
    /// Whether it may be one of the messages in `signal/`.
    pub fn may_be_signal(&self) -> bool {
        self.keyword >= Some(KeywordKind::ReconcileError)
    }
}

#[derive(Default)]
struct LastEntry {
    place: Place,
    stamp: Option<Stamp>,
    level: Level,
    message: String,
    is_observed: bool,
    /// Whether a usage text has begun under it.
    has_usage: bool,
}

/// A line's format and the kinds of its two stamps.
type StampStyle = (Format, [Option<Discriminant<Stamp>>; 2]);

/// What a stream's last entry means for a line with no header below it.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct StreamSituation {
    level: Option<Level>,
    has_stamps: bool,
    has_usage: bool,
    has_crashed: bool,
    is_in_trace: bool,
    follows_sign: bool,
}

#[derive(Default)]
pub(super) struct OpenStream {
    /// Its position in the source's streams.
    pub id: u32,
    last: Option<LastEntry>,
    /// Whether the last entry held a sign, so that the next is its neighbour.
    follows_sign: bool,
    /// The position in the observations of the crash whose report is being read.
    open_crash: Option<usize>,
    /// That of the last crash, whose closing line may come after other output.
    last_crash: Option<usize>,
    pids: Pids,
    /// One pair of stamps for each style of line is enough to settle its clock.
    paired_styles: Vec<StampStyle>,
    /// That of the last line with a stamp.
    last_style: Option<StampStyle>,
    has_found_year: bool,
    /// That of the last line which had one.
    latest_stamp: Option<Stamp>,
    known_lines: KnownLines,
    last_lines: LastLines,
}

impl OpenStream {
    pub fn new(id: u32) -> Self {
        Self {
            id,
            ..Self::default()
        }
    }

    pub fn is_in_trace(&self) -> bool {
        self.open_crash.is_some()
    }

    pub fn has_crashed(&self) -> bool {
        self.last_crash.is_some()
    }

    pub fn has_stamps(&self) -> bool {
        self.latest_stamp.is_some()
    }

    pub fn last_stamp(&self) -> Option<Stamp> {
        self.last.as_ref()?.stamp
    }

    pub fn last_entry_line(&self) -> Option<u32> {
        Some(self.last.as_ref()?.place.line)
    }

    #[inline]
    pub fn situation(&self) -> StreamSituation {
        StreamSituation {
            level: self.last.as_ref().map(|last| last.level),
            has_stamps: self.has_stamps(),
            has_usage: self.last.as_ref().is_some_and(|last| last.has_usage),
            has_crashed: self.has_crashed(),
            is_in_trace: self.is_in_trace(),
            follows_sign: self.follows_sign,
        }
    }

    /// All that [`Self::read`] would do for a line with no header that tells nothing, below another.
    #[inline]
    pub fn read_routine_line(&mut self, text: &str, place: Place) {
        let text = text.trim_ascii_end();
        self.remember(place, None, Level::None, text);
        self.last_lines.add(place, text);
    }

    /// Reads the stream's next line. Every line of every log comes through here, unless it was quiet.
    pub fn read(
        &mut self,
        line: &StreamLine,
        continuation: Option<Continuation>,
        out: &mut Output,
    ) {
        out.observer.stream = Some(self.id);
        self.latest_stamp = line.entry.stamp.or(self.latest_stamp);
        match continuation {
            Some(continuation) => self.continue_entry(line, continuation, out),
            None => self.begin_entry(line, out),
        }
        out.observer.stream = None;
    }

    /// Returns the last entry's line.
    pub fn finish(mut self, out: &mut Output) -> Option<u32> {
        out.observer.stream = Some(self.id);
        self.observe_last(&mut out.observer);
        self.known_lines.observe_latest(out);
        self.last_lines
            .observe(self.latest_stamp, &mut out.observer);
        out.observer.stream = None;
        self.pids
            .correct_for_threads(&mut out.observer.observations);
        self.last_entry_line()
    }

    /// Observes that the process exited, as a line that was just read has said.
    pub fn observe_exit(&self, code: i32, place: Place, observer: &mut Observer) {
        observer.stream = Some(self.id);
        observer.process(place, None, Process::Exits(Some(code)));
        observer.stream = None;
    }

    fn begin_entry(&mut self, line: &StreamLine, out: &mut Output) {
        self.pair_stamps(line, &mut out.stamp_pairs);
        let message = line.entry.message_and_error();
        let level = level_for_process(&line.entry, &message);
        let first_new = out.observer.observations.len();
        let is_known = line.may_be_signal() && out.observer.log_entry(&line.entry, line.place);
        if is_known {
            self.look_for_year(line, &mut out.stamp_pairs);
        }

        let observer = &mut out.observer;
        let may_open_trace = line.entry.format == Format::Wrapped && !is_known && !line.is_kernel;
        if level == Level::Fatal {
            observe_crash(CrashKind::LastWords, &message, line, observer);
        } else if may_open_trace && let Some(kind) = trace::crash_kind(&message) {
            observe_crash(kind, &message, line, observer);
        }
        self.note_crash(&observer.observations, first_new);

        let has_sign = observer.observations[first_new..].iter().any(is_sign);
        // A new PID shows on a quiet line, so the parallel pass keeps the line before it but not the line after.
        let is_new_process = self.follow_pid(line, observer);
        if has_sign || is_new_process {
            self.observe_last(observer);
        }
        let is_worth_observing =
            has_sign || is_new_process || self.follows_sign || self.last.is_none();
        self.follows_sign = has_sign;
        self.remember(line.place, line.entry.stamp, level, &message);
        if is_worth_observing {
            self.observe_last(observer);
            self.known_lines.observe_latest(out);
        }
        let opens_trace = self.is_in_trace() && level == Level::None;
        self.quote(line, if opens_trace { Level::Error } else { level }, out);
    }

    /// Keeps a line's words as one of the last lines, and as a known line if a cause matches them.
    fn quote(&mut self, line: &StreamLine, level: Level, out: &mut Output) {
        self.last_lines.add(line.place, line.text);
        let omitted = out.omissions.take_before(line.place.line);
        if line.keyword.is_none() {
            return;
        }
        let message = line.entry.full_message();
        let message = message.trim();
        let Some(cause) = out.causes.cause_of(message) else {
            return;
        };
        let known = KnownLine {
            cause,
            place: line.place,
            stamp: self.latest_stamp,
            level,
            message: message.to_owned(),
            count: omitted.saturating_add(1),
        };
        self.known_lines.add(known, out);
    }

    /// A crash's report is open if the entry's last observation is that crash.
    fn note_crash(&mut self, observations: &[Observation], first_new: usize) {
        self.open_crash = None;
        if observations[first_new..]
            .last()
            .and_then(crash::message_of)
            .is_some()
        {
            self.open_crash = Some(observations.len() - 1);
            self.last_crash = self.open_crash;
        }
    }

    fn remember(&mut self, place: Place, stamp: Option<Stamp>, level: Level, message: &str) {
        let last = self.last.get_or_insert_default();
        last.place = place;
        last.stamp = stamp;
        last.level = level;
        last.has_usage = false;
        last.is_observed = false;
        message[..message.floor_char_boundary(limits::MESSAGE_BYTES)].clone_into(&mut last.message);
    }

    fn observe_last(&mut self, observer: &mut Observer) {
        if let Some(last) = &mut self.last
            && !last.is_observed
        {
            last.is_observed = true;
            let message = observer.name(&last.message);
            observer.process(
                last.place,
                last.stamp,
                Process::Line {
                    level: last.level,
                    message,
                },
            );
        }
    }

    /// Returns whether the line is the first of another process.
    fn follow_pid(&mut self, line: &StreamLine, observer: &mut Observer) -> bool {
        let has_uptime_fallen = match (self.last_stamp(), line.entry.stamp) {
            (Some(Stamp::Uptime(before)), Some(Stamp::Uptime(now))) => {
                now < before && !line.is_kernel
            }
            _ => false,
        };
        let is_new_process =
            has_uptime_fallen || line.pid.is_some_and(|pid| self.pids.is_another(pid));
        let mut announcement = None;
        if is_new_process {
            announcement = Some(observer.observations.len());
            // An export lists the newest line first, so there the line before is the later process's first.
            let (place, stamp) = match &self.last {
                Some(last) if is_earlier(line.entry.stamp, last.stamp) => (last.place, last.stamp),
                _ => (line.place, line.entry.stamp),
            };
            observer.process(place, stamp, Process::NewPid);
        }
        if let Some(pid) = line.pid {
            self.pids.note(pid, line.place.line, announcement);
        }
        is_new_process
    }

    /// Pairs a stamp with one of another kind on the same line or the line before, which may give it a year or a zone.
    fn pair_stamps(&mut self, line: &StreamLine, pairs: &mut Vec<StampPair>) {
        let Some(stamp) = line.entry.stamp else {
            return;
        };
        let kinds = [
            Some(discriminant(&stamp)),
            line.second_stamp.as_ref().map(discriminant),
        ];
        let style = (line.entry.format, kinds);
        if self.last_style.replace(style) == Some(style) || self.paired_styles.contains(&style) {
            return;
        }
        self.paired_styles.push(style);
        if let Some(other) = line.second_stamp.or(self.last_stamp())
            && discriminant(&other) != discriminant(&stamp)
        {
            pairs.push(StampPair {
                line: line.place.line,
                stamps: [stamp, other],
            });
        }
    }

    fn look_for_year(&mut self, line: &StreamLine, pairs: &mut Vec<StampPair>) {
        if !self.has_found_year
            && let Some(stamp) = line.entry.stamp
            && let Some(date) = date_on_own_day(&line.entry)
        {
            self.has_found_year = true;
            pairs.push(StampPair {
                line: line.place.line,
                stamps: [date, stamp],
            });
        }
    }
}

/// Whether one stamp with a year is before another. Without years, it may be in the next.
fn is_earlier(one: Option<Stamp>, other: Option<Stamp>) -> bool {
    match (one, other) {
        (Some(Stamp::Exact(one)), Some(Stamp::Exact(other)))
        | (Some(Stamp::Zoneless(one)), Some(Stamp::Zoneless(other))) => one < other,
        _ => false,
    }
}

fn observe_crash(kind: CrashKind, message: &str, line: &StreamLine, observer: &mut Observer) {
    let message = observer.name(trace::ruby_exception(message).unwrap_or(message));
    observer.process(
        line.place,
        line.entry.stamp,
        Process::Crashes { kind, message },
    );
}

/// Whether an observation may mark the start or the end of a run.
fn is_sign(observation: &Observation) -> bool {
    match &observation.fact {
        Fact::Process(_) => true,
        Fact::Lead(lead) => matches!(
            lead.step,
            LeadStep::Campaigns | LeadStep::Loses { .. } | LeadStep::Stops
        ),
        _ => false,
    }
}

/// The entry's level as far as the life of the process goes.
fn level_for_process(entry: &Entry, message: &str) -> Level {
    let is_session_error = entry.format == Format::Plain
        && entry.level > Level::Warning
        && POSTGRES_SESSION_ERRORS
            .iter()
            .any(|known| message.starts_with(known));
    if is_session_error {
        entry.level.min(Level::Warning)
    } else {
        entry.level
    }
}

/// A date in a yearless line's text that falls on the line's own day: `I0301 … renewed at 2024-03-01T10:02:11Z`.
fn date_on_own_day(entry: &Entry) -> Option<Stamp> {
    const YEAR: usize = "2024".len();
    let Stamp::Yearless(wall) = entry.stamp? else {
        return None;
    };
    let spelt = spell_instant(wall);
    let month_and_day = spelt.get(YEAR.."2024-03-01".len())?;
    let values = entry.fields.iter().map(|(_, value)| value);
    std::iter::once(&entry.message)
        .chain(values)
        .find_map(|text| {
            let start = text.find(month_and_day)?.checked_sub(YEAR)?;
            stamp::parse(text.get(start..)?)
        })
}
