//! The lines with no header that belong to the entry before them: traces, details and usage texts.

use super::{OpenStream, StreamLine};
use crate::model::{CrashKind, Level, Observation, Place, Process, limits};
use crate::read::cursor::trim;
use crate::read::{npm, trace, usage};
use crate::scan::logs::crash::{self, CrashPart};
use crate::scan::output::Output;
use crate::signal::Observer;

/// How many lines below an error its exception may stand. Java's loggers leave a blank line between them.
const LINES_TO_EXCEPTION: u32 = 2;

/// How a line with no header belongs to the entry before it.
#[derive(Clone, Copy)]
pub(in crate::scan::logs) enum Continuation {
    /// It is a part of the crash at this position in the observations.
    Crash { position: usize, part: CrashPart },
    /// It goes on with the entry's message.
    Message { separator: &'static str },
    /// It names a deeper cause of the entry's exception.
    Cause,
    /// It begins the usage text with which a program gives up.
    Usage,
    /// It says something, and leaves the entry's message as it is: an indented detail, a hint.
    Detail,
    /// It adds nothing, as a stack frame under a logged error does.
    Filler,
}

impl OpenStream {
    /// How a line with no header would continue the last entry, if it would.
    pub fn continuation(
        &self,
        text: &str,
        place: Place,
        observations: &[Observation],
    ) -> Option<Continuation> {
        let last = self.last.as_ref()?;
        let is_failure = last.level >= Level::Error || self.is_in_trace();
        if last.has_usage && usage::continues(text, &last.message) {
            return Some(Continuation::Filler);
        }
        if is_failure && usage::opens(text) {
            return Some(Continuation::Usage);
        }
        if is_failure && npm::words_of(text).is_some() {
            return Some(npm_continuation(text, &last.message));
        }
        if let Some((position, message)) = self.crash_for(text, observations) {
            let part = CrashPart::of(message, text)?;
            return Some(Continuation::Crash { position, part });
        }
        let is_under_error =
            last.level >= Level::Error && place.line <= last.place.line + LINES_TO_EXCEPTION;
        if is_under_error && trace::names_exception(text) {
            return Some(Continuation::Message { separator: ": " });
        }
        if is_failure && trace::cause_in(text).is_some() {
            return Some(Continuation::Cause);
        }
        let is_filler = trim(text).is_empty() || trace::is_continuation(text);
        // .NET puts the message under a header such as `fail: Shop.Worker[0]`.
        if is_filler && last.message.ends_with(']') && !trace::is_frame(text) {
            return Some(Continuation::Message { separator: " " });
        }
        if trace::is_only_a_frame(text) || trace::is_banner_edge(text.trim()) {
            return Some(Continuation::Filler);
        }
        if is_filler {
            return Some(Continuation::Detail);
        }
        None
    }

    /// The position and message of the crash that a line may be a part of.
    fn crash_for<'a>(
        &self,
        text: &str,
        observations: &'a [Observation],
    ) -> Option<(usize, &'a str)> {
        let position = self.last_crash?;
        let message = crash::message_of(observations.get(position)?)?;
        if self.is_in_trace() || crash::is_closing_line(message, text) {
            Some((position, message))
        } else {
            None
        }
    }

    pub(super) fn continue_entry(
        &mut self,
        line: &StreamLine,
        continuation: Continuation,
        out: &mut Output,
    ) {
        let text = &line.entry.message;
        let entry_level = self.last.as_ref().map_or(Level::None, |last| last.level);
        match continuation {
            Continuation::Filler
            | Continuation::Usage
            | Continuation::Crash {
                part: CrashPart::Frame,
                ..
            } => {}
            Continuation::Crash { .. } => self.quote(line, Level::Error, out),
            _ if entry_level == Level::None && trace::cause_in(text).is_some() => {
                self.quote(line, Level::Error, out)
            }
            _ => self.quote(line, entry_level, out),
        }
        match continuation {
            Continuation::Crash { position, part } => {
                part.add_to(&mut out.observer.observations[position], text, line.place);
            }
            Continuation::Message { separator } => {
                if let Some(last) = &mut self.last
                    && last.message.len() < limits::MESSAGE_BYTES
                {
                    let words = npm::words_of(text).unwrap_or(text);
                    last.message.extend([separator, words.trim()]);
                    last.is_observed = false;
                }
            }
            Continuation::Cause => {
                if let Some(last) = &mut self.last {
                    last.message = crash::with_cause(&last.message, text.trim());
                    last.is_observed = false;
                }
            }
            Continuation::Usage => self.begin_usage(&mut out.observer),
            Continuation::Detail | Continuation::Filler => {}
        }
    }

    /// A program prints its usage only on its way out, so the error above was its last words.
    fn begin_usage(&mut self, observer: &mut Observer) {
        let Some(last) = &mut self.last else {
            return;
        };
        last.has_usage = true;
        if let Some(position) = self.open_crash {
            crash::make_last_words(&mut observer.observations[position]);
            return;
        }
        let first_new = observer.observations.len();
        let crashes = Process::Crashes {
            kind: CrashKind::LastWords,
            message: observer.name(&last.message),
        };
        observer.process(last.place, last.stamp, crashes);
        self.note_crash(&observer.observations, first_new);
        self.observe_last(observer);
        self.follows_sign = true;
    }
}

/// npm's report follows a script's own error, or else is one entry.
fn npm_continuation(text: &str, message: &str) -> Continuation {
    if npm::is_routine(text) {
        Continuation::Filler
    } else if npm::words_of(message).is_some() {
        Continuation::Message { separator: " " }
    } else {
        Continuation::Detail
    }
}
