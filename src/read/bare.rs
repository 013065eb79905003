//! Bare lines: a program's output with no stamp and no level, where only the words show what it is.

use super::simd::split_around;
use super::{npm, trace};

const ERROR_STARTS: [&str; 7] = [
    "error:",
    "error ",
    "fatal:",
    "exec ",
    "failed to ",
    "cannot ",
    "unable to ",
];

const ERROR_ENDS: [&str; 4] = [
    "not found",
    "permission denied",
    "no such file or directory",
    "exec format error",
];

/// How the kernel's OOM killer begins its lines, which people copy without dmesg's stamp.
const KERNEL_STARTS: [&str; 3] = [
    "Memory cgroup out of memory: Kill",
    "Out of memory: Kill",
    "oom-kill:",
];

/// Whether a line begins or ends as the errors of shells and runtimes do: `sh: app: not found`.
pub(crate) fn is_error(text: &str) -> bool {
    let unquoted = text.trim_end_matches('"');
    let ends_with = |end: &&str| {
        let part = unquoted.get(unquoted.len().saturating_sub(end.len())..);
        part.is_some_and(|part| part.eq_ignore_ascii_case(end))
    };
    begins_as_error(text) || ERROR_ENDS.iter().any(ends_with)
}

pub(super) fn begins_as_error(text: &str) -> bool {
    starts_with_any(text, &ERROR_STARTS) || is_signed_error(text) || npm::words_of(text).is_some()
}

pub(super) fn starts_with_any(text: &str, starts: &[&str]) -> bool {
    starts.iter().any(|start| {
        text.get(..start.len())
            .is_some_and(|part| part.eq_ignore_ascii_case(start))
    })
}

/// An error behind its program's name: `mkdir: cannot create …`, `/start.sh: line 12: …`, `sh: 1: …`.
fn is_signed_error(text: &str) -> bool {
    let Some((program, message)) = text.split_once(' ') else {
        return false;
    };
    let Some(program) = program.strip_suffix(':') else {
        return false;
    };
    if !program.starts_with(|first: char| first.is_ascii_lowercase() || "./".contains(first))
        || program.starts_with("warn")
    {
        return false;
    }
    let is_shell = program.ends_with("sh");
    let line_number =
        split_around(message, ": ").and_then(|(place, _)| match place.strip_prefix("line ") {
            None if is_shell => Some(place),
            number => number,
        });
    let names_line = line_number.is_some_and(|number| number.parse::<u32>().is_ok());
    names_line && !message.contains(": warning: ")
        || starts_with_any(message, &["cannot ", "can't ", "error: ", "fatal: "])
}

/// Whether a line is an error or names an exception.
pub(crate) fn tells_of_error(text: &str) -> bool {
    is_error(text) || trace::is_exception(text)
}

/// `java.io.InvalidClassException: …`. People who only mention an exception leave out its package or its message.
fn is_qualified_exception(text: &str) -> bool {
    trace::is_exception(text)
        && text
            .split_once(": ")
            .is_some_and(|(name, _)| name.contains('.') && !name.contains(' '))
}

/// Whether only a runtime, npm or the kernel writes such a line, so that it is a log's wherever it stands.
pub(crate) fn is_unmistakable(text: &str) -> bool {
    trace::opening(text).is_some()
        || npm::words_of(text).is_some()
        || is_qualified_exception(text)
        || KERNEL_STARTS.iter().any(|start| text.starts_with(start))
}
