//! Reads the lines of a crash's report into the observation that its first line made.

use crate::model::{CrashKind, Fact, Observation, Place, Process, limits};
use crate::read::cursor::trim;
use crate::read::{frame, simd, trace};

/// Node ends the report of an uncaught exception with its version.
const NODE_VERSION: &str = "Node.js v";
const CAUSED_BY: &str = "Caused by: ";
/// Rust's anyhow and Rake put this on a line of its own.
const CAUSES_HEADING: &str = "Caused by:";

/// A Python server or thread prints what is raised under these, and the process lives on.
const CATCHING_FUNCTIONS: [&str; 5] = [
    "wsgi_app",
    "run_asgi",
    "handle_request",
    "_bootstrap_inner",
    "trace_task",
];
const CATCHING_FILE: &str = "django/core/handlers/exception.py";

/// What a line adds to a crash.
#[derive(Clone, Copy)]
pub(super) enum CrashPart {
    /// Nothing, as a stack frame does.
    Frame,
    /// Words that the crash's message can do without: an indented detail, a hint.
    Detail,
    /// The `KeyError: 'port'` that ends a Python traceback.
    PythonException,
    /// Proof that Node did not catch the exception.
    NodeVersion,
    /// Spring's `Description:`, whose next line is the cause.
    CauseHeading,
    /// [`CAUSES_HEADING`], under which the deepest cause comes last.
    CausesHeading,
    /// The message that Rust and C++ give on the next line, or the root cause that Java gives last.
    Cause,
}

/// The message of an observation that is a crash.
pub(super) fn message_of(observation: &Observation) -> Option<&str> {
    match &observation.fact {
        Fact::Process(Process::Crashes { message, .. }) => Some(message),
        _ => None,
    }
}

/// Notes that the program did not outlive an exception.
pub(super) fn make_last_words(crash: &mut Observation) {
    if let Fact::Process(Process::Crashes { kind, .. }) = &mut crash.fact {
        *kind = CrashKind::LastWords.max(*kind);
    }
}

/// Whether a line ends the report of a crash with this message, even after other output.
pub(super) fn is_closing_line(message: &str, text: &str) -> bool {
    let text = text.trim();
    text.starts_with(NODE_VERSION) || is_traceback(message) && trace::is_exception(text)
}

fn is_catching_frame(text: &str) -> bool {
    let function = simd::split_around(text, ", in ").map_or("", |(_, function)| function);
    simd::starts_with_one_of(function, &CATCHING_FUNCTIONS) || text.contains(CATCHING_FILE)
}

fn is_traceback(message: &str) -> bool {
    message.starts_with(trace::TRACEBACK)
}

impl CrashPart {
    /// What `text` is to the crash with this message. `None` if it is no part of the report.
    pub fn of(message: &str, text: &str) -> Option<Self> {
        let inside = trim(text);
        let is_filler =
            inside.is_empty() || trace::is_continuation(text) || matches!(inside, "}" | "]");
        let names_exception = trace::names_exception(text);
        if is_traceback(message) {
            // A Python exception can have any name: `socket.timeout: timed out`.
            if names_exception || !is_filler && inside.contains(": ") {
                return Some(Self::PythonException);
            }
            if text.starts_with(' ') || trace::opening(text).is_none() {
                return Some(Self::Frame);
            }
        }
        let gives_cause = message.ends_with(':')
            || message.ends_with(" aborted!")
            || inside.starts_with("what():")
            || inside.starts_with("Parameter name: ")
            || trace::cause_in(text).is_some()
            || message.contains(CAUSED_BY) && listed_cause(inside).is_some()
            || names_exception && awaits_exception(message);
        if inside.starts_with(NODE_VERSION) {
            Some(Self::NodeVersion)
        } else if inside == "Description:" {
            Some(Self::CauseHeading)
        } else if inside == CAUSES_HEADING {
            Some(Self::CausesHeading)
        } else if gives_cause && !inside.is_empty() {
            Some(Self::Cause)
        } else if trace::is_only_a_frame(text) || trace::is_banner_edge(inside) {
            Some(Self::Frame)
        } else if is_filler {
            Some(Self::Detail)
        } else {
            None
        }
    }

    pub fn add_to(self, crash: &mut Observation, text: &str, place: Place) {
        let Fact::Process(Process::Crashes { kind, message }) = &mut crash.fact else {
            return;
        };
        let text = trim(text);
        match self {
            Self::Frame if is_traceback(message) => {
                if *kind != CrashKind::Exception && is_catching_frame(text) {
                    *kind = CrashKind::Exception;
                }
                // The exception replaces this, unless the trace is cut off.
                if let Some(frame) = frame::read(text) {
                    *message = [trace::TRACEBACK, ": at ", frame.place].concat().into();
                }
            }
            Self::Frame | Self::Detail => {}
            Self::PythonException => {
                *message = text.into();
                crash.place = place;
            }
            Self::NodeVersion => *kind = CrashKind::Runtime,
            Self::CauseHeading => *message = format!("{message}:").into(),
            Self::CausesHeading => {
                *message = format!("{} {CAUSES_HEADING}", without_cause(message)).into()
            }
            Self::Cause => *message = with_cause(message, text).into(),
        }
    }
}

/// Whether a message is a fatal line of the program's own, which the exception below it explains.
fn awaits_exception(message: &str) -> bool {
    if trace::opening(message) == Some(CrashKind::Runtime) {
        return !message.contains(": ");
    }
    let mut words = message.split(' ');
    // A bare `Error` further on is a word of the sentence.
    let is_name = |word: &str| trace::is_exception(word) && !matches!(word, "Error" | "Exception");
    !words.any(is_name)
}

/// The words of an item in anyhow's list of causes: `1: Connection refused`. Its backtrace is numbered too.
fn listed_cause(text: &str) -> Option<&str> {
    let (number, words) = text.split_once(": ")?;
    let is_cause = number.parse::<u8>().is_ok() && words.contains(' ') && !words.contains("::");
    if is_cause { Some(words) } else { None }
}

fn without_cause(message: &str) -> &str {
    let first = message
        .split_once(" Caused by:")
        .map_or(message, |(first, _)| first);
    first.trim_end_matches([':', '.'])
}

/// Adds a line that tells why. A deeper cause replaces the one before it.
pub(super) fn with_cause(message: &str, line: &str) -> String {
    let line = &line[..line.floor_char_boundary(limits::MESSAGE_BYTES)];
    let first = without_cause(message);
    match trace::cause_in(line).or_else(|| listed_cause(line)) {
        Some(cause) => format!("{first} {CAUSED_BY}{cause}"),
        None if message.ends_with(CAUSES_HEADING) => format!("{first} {CAUSED_BY}{line}"),
        None if first.ends_with('!') => format!("{first} {line}"),
        None => format!("{first}: {line}"),
    }
}
