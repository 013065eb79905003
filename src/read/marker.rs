//! What kubectl and log viewers print around a log: lines that are not the program's own.

use super::cursor::{Cursor, as_text};
use super::line;
use super::simd::starts_with_one_of;
use crate::k8s::names::split_namespace;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Marker<'a> {
    /// `cluster-info dump` starts a container's log.
    LogStart(Container<'a>),
    LogEnd,
    /// stern follows a container. Its names are a prefix from here on.
    Following(Container<'a>),
    /// k9s names the log above.
    StreamClosed(Container<'a>),
    /// k9s's title bar names the log below.
    Title(Container<'a>),
    /// The labels that all of Loki's lines below share. The pod is empty if they are of several.
    CommonLabels(Container<'a>),
    DefaultedContainer(&'a str),
    /// The kubelet has no log to give, for this reason.
    WaitingToStart(Container<'a>, &'a str),
    /// tail's `==> file <==`.
    File(&'a str),
    /// Says nothing that a rule needs.
    Remark,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Container<'a> {
    pub namespace: Option<&'a str>,
    pub pod: &'a str,
    pub name: Option<&'a str>,
}

const REMARKS: [&str; 13] = [
    "Error from server",
    "Request log error: ",
    "unable to retrieve container logs for ",
    "No resources found",
    "Warning: v1 ",
    "-- Logs begin at",
    "-- Journal begins at",
    "-- No entries --",
    "-- Boot ",
    "-- Reboot --",
    "Cluster info dumped to",
    "To further debug and diagnose cluster problems",
    "^C",
];

fn qualified<'a>(pod: &'a str, name: Option<&'a str>) -> Container<'a> {
    let (namespace, pod) = split_namespace(pod);
    Container {
        namespace,
        pod,
        name,
    }
}

pub(crate) fn read(line: &str) -> Option<Marker<'_>> {
    let line = line.trim_start();
    dump_marker(line)
        .or_else(|| stern_marker(line))
        .or_else(|| k9s_stream_closed(line))
        .or_else(|| k9s_title(line))
        .or_else(|| common_labels(line))
        .or_else(|| tail_banner(line))
        .or_else(|| waiting_to_start(line))
        .or_else(|| remark(line))
}

/// `==== START logs for container app of pod shop/api-0 ====`
fn dump_marker(line: &str) -> Option<Marker<'_>> {
    if line.starts_with("==== END logs for") {
        return Some(Marker::LogEnd);
    }
    let names = line.strip_prefix("==== START logs for container ")?;
    let (name, pod) = names.trim_end_matches([' ', '=']).split_once(" of pod ")?;
    Some(Marker::LogStart(qualified(pod, Some(name))))
}

/// `+ shop api-0 › app`
fn stern_marker(line: &str) -> Option<Marker<'_>> {
    let (pod, name) = line
        .strip_prefix(['+', '-'])?
        .trim_start()
        .split_once(" › ")?;
    let (namespace, pod) = match pod.split_once(' ') {
        Some((namespace, pod)) => (Some(namespace), pod),
        None => (None, pod),
    };
    Some(Marker::Following(Container {
        namespace,
        pod,
        name: Some(name),
    }))
}

/// `Stream closed EOF for shop/api-0 (app)`
fn k9s_stream_closed(line: &str) -> Option<Marker<'_>> {
    const START: &str = "stream closed";
    if !line.get(..START.len())?.eq_ignore_ascii_case(START) {
        return None;
    }
    let (_, names) = line.split_once(" for ")?;
    let (pod, name) = names.trim_end_matches(')').split_once(" (")?;
    Some(Marker::StreamClosed(qualified(pod, Some(name))))
}

/// `┌── Logs(shop/api-0:app)[tail] ──┐`
fn k9s_title(line: &str) -> Option<Marker<'_>> {
    let (_, rest) = line.strip_prefix(['┌', '─'])?.split_once("Logs(")?;
    let (names, _) = rest.split_once(')')?;
    let container = match names.split_once(':') {
        Some((pod, name)) => qualified(pod, Some(name)),
        None => qualified(names, None),
    };
    Some(Marker::Title(container))
}

/// `Common labels: {namespace="shop", pod="api-0"}`, from logcli or Grafana.
fn common_labels<'a>(line: &'a str) -> Option<Marker<'a>> {
    let labels = line.strip_prefix("Common labels: ")?;
    let writer = line::label_set(&mut Cursor::new(labels.as_bytes()))?;
    let name = |label: &'a [u8]| Some(as_text(label)).filter(|name| !name.is_empty());
    Some(Marker::CommonLabels(Container {
        namespace: name(writer.namespace),
        pod: as_text(writer.pod),
        name: name(writer.container),
    }))
}

/// `==> app.log <==`
fn tail_banner(line: &str) -> Option<Marker<'_>> {
    Some(Marker::File(
        line.strip_prefix("==> ")?.strip_suffix(" <==")?,
    ))
}

/// `Error from server (BadRequest): container "app" in pod "api-0" is waiting to start: ContainerCreating`
fn waiting_to_start(line: &str) -> Option<Marker<'_>> {
    let parts: Vec<_> = line
        .strip_prefix("Error from server")?
        .splitn(5, '"')
        .collect();
    let [_, name, _, pod, ending] = parts[..] else {
        return None;
    };
    let reason = ending.strip_prefix(" is waiting to start: ")?;
    Some(Marker::WaitingToStart(
        Container {
            namespace: None,
            pod,
            name: Some(name),
        },
        reason,
    ))
}

fn remark(line: &str) -> Option<Marker<'_>> {
    if let Some(rest) = line.strip_prefix("Defaulted container \"") {
        return Some(Marker::DefaultedContainer(rest.split('"').next()?));
    }
    if starts_with_one_of(line, &REMARKS) {
        Some(Marker::Remark)
    } else {
        None
    }
}
