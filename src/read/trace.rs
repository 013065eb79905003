//! Stack traces and multi-line values, whose lines belong to the entry before them.

use super::cursor::trim;
use super::simd::{split_around, starts_with_one_of};
use crate::model::CrashKind;

/// How runtimes and shells begin the report of a crash.
const CRASHES: &[(&str, CrashKind)] = &[
    ("panic: ", CrashKind::Runtime),
    ("fatal error: ", CrashKind::Runtime),
    ("Exception in thread \"main\" ", CrashKind::Runtime),
    (
        "Error: Could not find or load main class",
        CrashKind::Runtime,
    ),
    ("Error: Unable to access jarfile", CrashKind::Runtime),
    ("Terminating due to java.lang.", CrashKind::Runtime),
    (
        "# A fatal error has been detected by the Java",
        CrashKind::Runtime,
    ),
    ("FATAL ERROR: ", CrashKind::Runtime),
    ("Unhandled exception. ", CrashKind::Runtime),
    ("Unhandled Exception: ", CrashKind::Runtime),
    ("thread 'main' ", CrashKind::Runtime),
    ("Fatal Python error: ", CrashKind::Runtime),
    ("terminate called after throwing", CrashKind::Runtime),
    ("Kernel pid terminated", CrashKind::Runtime),
    ("Runtime terminating during boot", CrashKind::Runtime),
    ("{\"Kernel pid terminated\"", CrashKind::Runtime),
    ("init terminating in do_boot", CrashKind::Runtime),
    ("{\"init terminating in do_boot\"", CrashKind::Runtime),
    ("** (Mix) ", CrashKind::LastWords),
    ("PHP Fatal error: ", CrashKind::LastWords),
    ("PHP Parse error: ", CrashKind::LastWords),
    ("Fatal error: Uncaught ", CrashKind::LastWords),
    ("rake aborted!", CrashKind::LastWords),
    ("rails aborted!", CrashKind::LastWords),
    ("bin/rails aborted!", CrashKind::LastWords),
    ("nginx: [emerg] ", CrashKind::LastWords),
    ("flag provided but not defined: ", CrashKind::LastWords),
    ("Segmentation fault", CrashKind::LastWords),
    ("APPLICATION FAILED TO START", CrashKind::LastWords),
    (TRACEBACK, CrashKind::LastWords),
    ("Exception in thread ", CrashKind::Exception),
];

/// Python names the exception at the end of its trace.
pub(crate) const TRACEBACK: &str = "Traceback (most recent call last)";

/// The kind of crash whose report starts with this line.
#[inline]
pub(crate) fn opening(text: &str) -> Option<CrashKind> {
    let first = text.as_bytes().first();
    if let Some((_, kind)) = CRASHES
        .iter()
        .find(|(opening, _)| opening.as_bytes().first() == first && text.starts_with(opening))
    {
        return Some(*kind);
    }
    if ruby_exception(text).is_some() {
        return Some(CrashKind::LastWords);
    }
    // Rust's other threads, and Elixir's processes, can die alone.
    let is_rusts = text.starts_with("thread '") && text.contains(" panicked at ");
    let is_elixirs = text.starts_with("** (") && text.contains(") ");
    if is_rusts || is_elixirs {
        Some(CrashKind::Exception)
    } else {
        None
    }
}

/// As [`opening`], for a line that is known to be a program's. There an exception's name opens a report too.
pub(crate) fn crash_kind(text: &str) -> Option<CrashKind> {
    match opening(text) {
        None if is_exception(text) => Some(CrashKind::Exception),
        kind => kind,
    }
}

/// Whether a line of a trace gives an exception, and not a frame.
pub(crate) fn names_exception(text: &str) -> bool {
    let inside = trim(text);
    (is_exception(inside) || may_be_ruby_exception(inside)) && !is_frame(text)
}

/// The exception in Ruby's `app.rb:7:in 'connect': refused (IOError)`.
pub(crate) fn ruby_exception(text: &str) -> Option<&str> {
    text.strip_suffix(')')?;
    let (place, rest) = split_around(text, " ")?;
    if !place.ends_with(":in") {
        return None;
    }
    let (_, exception) = rest.split_once("': ")?;
    Some(exception)
}

/// Whether a line is the row of stars or dashes with which a program frames a banner.
pub(crate) fn is_banner_edge(text: &str) -> bool {
    text.len() >= 8 && text.bytes().all(|byte| b"*#=-".contains(&byte))
}

const FRAME_OPENINGS: &[&str] = &[
    "goroutine ",
    "created by ",
    "[signal ",
    "Caused by: ",
    "Suppressed: ",
    "During handling of the above exception",
    "The above exception was the direct cause",
    "--- End of ",
    "---> ",
    "<--- ",
    "Node.js v",
    "stack backtrace:",
    "note: run with `RUST_BACKTRACE",
    "runtime stack:",
    "exit status ",
    "Require stack:",
    "Emitted 'error' event",
    "[cause]: ",
    "Parameter name: ",
    "Actual value was ",
    "Stack trace:",
    "Stack backtrace:",
    "thrown in /",
    "Tasks: TOP",
    "(See full trace by running task",
    "(Background on this error at: ",
    "Crash dump is being written",
];

pub(crate) const PYTHON_FRAME: &str = "File \"";

/// Whether a line, less its indentation, is a frame of Java, Node, .NET or Python in its usual form.
#[inline]
pub(crate) fn is_call(line: &[u8]) -> bool {
    line.starts_with(b"at ") && line.ends_with(b")") || line.starts_with(PYTHON_FRAME.as_bytes())
}

/// Whether a line continues the entry before it.
pub(crate) fn is_continuation(text: &str) -> bool {
    text.starts_with([' ', '\t']) || is_frame(text)
}

/// The cause that a line of a trace names: `Caused by: …` in Java, `---> …` in .NET, `[cause]: …` in Node.
pub(crate) fn cause_in(text: &str) -> Option<&str> {
    let text = trim(text);
    ["Caused by: ", "---> ", "[cause]: "]
        .iter()
        .find_map(|label| text.strip_prefix(label))
}

/// Whether a line of a trace tells nothing of what went wrong.
pub(crate) fn is_only_a_frame(text: &str) -> bool {
    let has_words = text.bytes().any(|byte| byte.is_ascii_alphanumeric())
        || text.contains(char::is_alphanumeric);
    !has_words || is_frame(text) && cause_in(text).is_none()
}

/// Whether a line is part of a stack trace, even if it has lost its indentation.
pub(crate) fn is_frame(text: &str) -> bool {
    let text = text.trim_start();
    let first_word = split_around(text, " ").map_or(text, |(word, _)| word);
    let is_frame_of_its_kind = match first_word {
        // Java, Node and .NET.
        "at" => text.ends_with(')') || text.contains(':'),
        // Ruby.
        "from" => text.contains(":in "),
        // Python.
        "File" => text.starts_with("File \""),
        "..." => text.ends_with(" more") || text.ends_with(" omitted"),
        _ if first_word.bytes().all(|byte| byte.is_ascii_alphabetic()) => false,
        _ => is_go_frame(text, first_word) || is_marked_frame(text, first_word),
    };
    is_frame_of_its_kind || starts_with_one_of(text, FRAME_OPENINGS)
}

fn is_go_frame(text: &str, first_word: &str) -> bool {
    if !first_word.contains('.') {
        return first_word.starts_with("panic(") && text.ends_with(')');
    }
    let is_file =
        (first_word.contains(".go:") || first_word.contains(".s:")) && !first_word.contains('"');
    let is_call = text.ends_with(')') && first_word.contains('(');
    let is_function = text == first_word
        && (text.starts_with("main.")
            || text.starts_with("runtime.")
            || text.contains(".(*")
            || is_import_path(text));
    is_file || is_call || is_function
}

/// Ruby's `app.rb:7:in 'run'`, PHP's `#3 /app/a.php(4): f()`, a native `12: 0x7f…`, and Python's `~~~^^^`.
fn is_marked_frame(text: &str, first_word: &str) -> bool {
    let is_index = |index: &str| index.parse::<u16>().is_ok();
    let is_ruby = first_word.ends_with(":in") && text.ends_with('\'');
    let is_php = first_word.strip_prefix('#').is_some_and(is_index)
        && (text.contains("): ") || text.contains("]: ") || text.ends_with("{main}"));
    let is_native = text[first_word.len()..].starts_with(" 0x")
        && first_word.strip_suffix(':').is_some_and(is_index);
    is_ruby || is_php || is_native || text.bytes().all(|byte| b"^~".contains(&byte))
}

fn is_import_path(text: &str) -> bool {
    text.split_once('/').is_some_and(|(host, path)| {
        host.contains('.') && path.contains('.') && !text.contains([':', '='])
    })
}

/// Whether a line begins with a Ruby constant, as `PG::ConnectionBad: …` does. So does the log of many a program in
/// C++, so it names an exception only inside a trace.
pub(crate) fn may_be_ruby_exception(text: &str) -> bool {
    let Some((name, _)) = split_around(text, ": ") else {
        return false;
    };
    let is_constant = |part: &str| {
        part.starts_with(char::is_uppercase)
            && part
                .chars()
                .all(|letter| letter.is_alphanumeric() || letter == '_')
    };
    name.contains("::") && name.split("::").all(is_constant)
}

/// Whether a line names an exception and its message: `KeyError: 'port'`, `java.io.IOException: closed`.
pub(crate) fn is_exception(text: &str) -> bool {
    let is_in_name =
        |byte: &u8| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'_' | b'$' | b'\\');
    let (name, rest) = text.split_at(text.bytes().take_while(is_in_name).count());
    let is_followed_well = matches!(rest.as_bytes(), [] | [b':', ..] | [b' ', b'[' | b'(', ..]);
    is_followed_well && (name.ends_with("Error") || name.ends_with("Exception"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn knows_frames_without_their_indentation() {
        for frame in [
            "/src/main.go:104 +0x1d",
            "main.(*Server).run(0xc0004b2150, 0x2)",
            "at com.example.Main.main(Main.java:44)",
            "File \"/app/main.py\", line 3, in <module>",
            "from /app/main.rb:25:in `<main>'",
            "/app/db.rb:87:in `rescue in connect'",
            "#0 /app/index.php(12): connect()",
            "1: 0xb09c10 node::Abort() [node]",
        ] {
            assert!(is_frame(frame), "{frame}");
        }
        assert!(!is_frame("at this point it stops"));
    }
}
