//! The head of `systemctl status`, above the lines from the unit's journal.

use super::simd::split_around;

const BULLETS: [char; 6] = ['●', '○', '×', '↻', '*', ' '];

const OTHER_KEYS: [&str; 14] = [
    "CGroup",
    "CPU",
    "Docs",
    "Drop-In",
    "Duration",
    "IO",
    "IP",
    "Invocation",
    "Loaded",
    "Mem peak",
    "Memory",
    "Status",
    "Tasks",
    "TriggeredBy",
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Field {
    /// `Active: failed (Result: exit-code)`, or `activating (auto-restart)` between two failures.
    Failed,
    /// `Main PID: 812 (code=exited, status=1/FAILURE)`, or the same under `Process:`. The status is not 0.
    Exited(i32),
    Other,
}

/// The unit in `● kubelet.service - kubelet: The Kubernetes Node Agent`.
pub(crate) fn unit_in_title(text: &str) -> Option<&str> {
    let (unit, _) = split_around(text.trim_start_matches(BULLETS), ".service - ")?;
    let is_name = !unit.is_empty() && !unit.contains(char::is_whitespace);
    if is_name { Some(unit) } else { None }
}

/// Reads a line below the title.
pub(crate) fn field(text: &str) -> Option<Field> {
    let text = text.trim_start();
    if text.starts_with(['├', '└']) {
        return Some(Field::Other);
    }
    let (key, value) = text.split_once(": ")?;
    match key {
        "Active" if value.starts_with("failed") || value.contains("(auto-restart)") => {
            Some(Field::Failed)
        }
        "Active" => Some(Field::Other),
        "Main PID" | "Process" => match exit_status(value) {
            None | Some(0) => Some(Field::Other),
            Some(status) => Some(Field::Exited(status)),
        },
        _ if OTHER_KEYS.contains(&key) => Some(Field::Other),
        _ => None,
    }
}

fn exit_status(value: &str) -> Option<i32> {
    let (_, status) = value.rsplit_once("(code=exited, status=")?;
    status.split(['/', ')']).next()?.parse().ok()
}
