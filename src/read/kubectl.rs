//! What kubectl says for itself: its errors, and the klog lines of its own process.

use super::command::Command;
use super::cursor::as_text;
use super::line::Head;
use super::simd::starts_with_one_of;
use crate::k8s::Kind;

/// Whole lines begin so when kubectl cannot reach the API server, or the kubelet has no log to give.
const FAILURES: [&str; 7] = [
    "Error from server",
    "Error in configuration",
    "Unable to connect to the server: ",
    "The connection to the server ",
    "unable to retrieve container logs for ",
    "failed to try resolving symlinks in path \"/var/log/pods/",
    "See 'kubectl ",
];

/// What follows `error: ` when `kubectl logs` fails. A program's own first line can begin with `error: ` too.
const LOGS_ERRORS: [&str; 17] = [
    "error from server",
    "a container name must be specified",
    "You must be logged in to the server",
    "the server doesn't have a resource type",
    "the server has asked for the client to provide credentials",
    "expected 'logs ",
    "expected POD, TYPE/NAME",
    "cannot get the logs from ",
    "only a selector (-l) or a POD name is allowed",
    "only one of -c or an inline",
    "at most one of `sinceTime` or `sinceSeconds`",
    "you are attempting to follow ",
    "arguments in resource/name form ",
    "there is no need to specify a resource type",
    "Missing or incomplete configuration info",
    "current-context ",
    "no context exists with the name",
];

/// As [`LOGS_ERRORS`], for messages that begin with a name.
const LOGS_ERROR_PARTS: [&str; 3] = [" is not valid for pod ", "/containerLogs/", "/.kube/config"];

/// The files in which kubectl logs before it prints anything. All but the last few are client-go's, so a controller
/// logs in them too.
const SOURCE_FILES: [&str; 13] = [
    "loader.go",
    "cert_rotation.go",
    "round_trippers.go",
    "request.go",
    "memcache.go",
    "cached_discovery.go",
    "discovery.go",
    "shortcut.go",
    "envvar.go",
    "merged_client_builder.go",
    "helpers.go",
    "cmd.go",
    "kuberc.go",
];

/// A container counts its PIDs from 1, and on any other machine kubectl's is higher than this.
const HIGHEST_CONTAINER_PID: u32 = 100;

/// Whether a line is in words that only kubectl uses for a failure.
pub(crate) fn is_error(text: &str) -> bool {
    let text = text.trim_start();
    let Some(message) = text.strip_prefix("error: ") else {
        return starts_with_one_of(text, &FAILURES);
    };
    LOGS_ERRORS.iter().any(|start| message.starts_with(start))
        || LOGS_ERROR_PARTS.iter().any(|part| message.contains(part))
}

/// Whether the first line under `command` is kubectl's error, and not the first line that it fetched.
pub(crate) fn is_error_of(command: &Command, text: &str) -> bool {
    if is_error(text) {
        return true;
    }
    let Some(message) = text.trim_start().strip_prefix("error: ") else {
        return false;
    };
    !command.prints_program_output() || is_about_command(command, message)
}

/// Whether an error only says that `command` looked for something that is not there, which is no fault of the cluster.
pub(crate) fn only_misses_object(command: &Command, error: &str) -> bool {
    matches!(command.verb, "get" | "describe" | "logs")
        && error.contains("(NotFound)")
        && error.contains("\" not found")
}

/// A program may print these messages too. They are kubectl's when they name something in the command.
fn is_about_command(command: &Command, message: &str) -> bool {
    if message.starts_with("unknown flag: ") || message.starts_with("unknown shorthand flag: ") {
        return command
            .flags
            .iter()
            .any(|flag| message.split(' ').next_back() == Some(flag));
    }
    if message.starts_with("context \"") {
        return command.flags.iter().any(|flag| flag == "--context");
    }
    // kubectl waits for a workload to have a pod.
    if message == "timed out waiting for the condition" {
        return command.kind.as_ref().is_some_and(|kind| *kind != Kind::Pod);
    }
    command
        .name
        .as_ref()
        .is_some_and(|name| message.contains(&format!("s \"{name}\" not found")))
}

/// Whether the first line under `command`, a klog line, is kubectl's own.
pub(crate) fn is_first_log_line_of(command: &Command, head: &Head) -> bool {
    if !command.is_kubectl() || !may_have_logged(head) {
        return false;
    }
    if command.is_verbose() {
        return true;
    }
    // Unasked, kubectl only logs that discovery failed or was throttled. A pod's log often starts with the latter.
    let may_be_programs = command.prints_program_output() || command.is_in_prose;
    !may_be_programs || source_file(head) == "memcache.go" && head.pid > HIGHEST_CONTAINER_PID
}

/// Whether a klog line has a PID and a source file that can be kubectl's.
#[inline]
pub(crate) fn may_have_logged(head: &Head) -> bool {
    head.pid > 1 && SOURCE_FILES.contains(&source_file(head))
}

/// The `loader.go` of `I0304 10:05:51.220417   48211 loader.go:395] …`.
fn source_file<'a>(head: &Head<'a>) -> &'a str {
    let header = as_text(&head.payload[..head.payload.len() - head.message.len()]);
    let location = header
        .trim_end()
        .rsplit([' ', '\t'])
        .next()
        .unwrap_or_default();
    location.split(':').next().unwrap_or_default()
}
