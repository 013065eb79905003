//! The commands that findings suggest. One is offered only if it names its object, would work, and
//! would print something that the input lacks.

use std::fmt;

use crate::cluster::{Identity, ObjectId};
use crate::k8s::names::is_name;
use crate::k8s::{Kind, PodStatus};
use crate::model::{EventKind, Form, Name, ObjectRef};
use crate::read;
use crate::timeline::{PodHistory, RunLog, Timelines};

/// A program and its arguments.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Command(Vec<String>);

/// As a shell takes it.
impl fmt::Display for Command {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let words: Vec<String> = self.0.iter().map(|argument| shell_word(argument)).collect();
        out.write_str(&words.join(" "))
    }
}

fn shell_word(argument: &str) -> String {
    let word = argument.replace(char::is_control, " ");
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"-_./:=,@".contains(&byte);
    if !word.is_empty() && word.bytes().all(is_plain) {
        word
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

/// A name from the input, which must not be taken for an option.
fn operand(name: &str) -> &str {
    name.trim_start_matches('-')
}

impl Command {
    pub fn new(arguments: &[&str]) -> Self {
        Self(
            arguments
                .iter()
                .map(|&argument| argument.to_owned())
                .collect(),
        )
    }

    pub fn kubectl(namespace: Option<&Name>, arguments: &[&str]) -> Self {
        let mut command = Self::new(&["kubectl"]);
        if let Some(namespace) = namespace {
            command = command.with(&["-n", operand(namespace)]);
        }
        command.with(arguments)
    }

    pub fn with(mut self, arguments: &[&str]) -> Self {
        self.0.extend(Self::new(arguments).0);
        self
    }

    /// Whether an argument is this name, or ends in it as `pod/api-0` does.
    pub fn names(&self, name: &str) -> bool {
        let mut arguments = self.0.iter();
        arguments.any(|argument| argument.rsplit(['/', '=']).next() == Some(name))
    }

    /// `kubectl -n shop VERB pod api-0`. `None` if the object's kind or name is not known.
    pub fn on(verb: &str, object: &ObjectRef) -> Option<Self> {
        let (resource, name) = (object.kind.as_ref()?.resource(), object.name.as_ref()?);
        Some(Self::kubectl(
            object.namespace.as_ref(),
            &[verb, operand(&resource), operand(name)],
        ))
    }

    pub fn manifest(object: &ObjectRef) -> Option<Self> {
        Some(Self::on("get", object)?.with(&["-o", "yaml"]))
    }

    pub fn describe(id: ObjectId, timelines: &Timelines) -> Option<Self> {
        let object = &timelines.cluster[id];
        let is_shown = object.is_shown_as(Form::Description)
            || object.is_shown_as(Form::Manifest) && !timelines.events_of(id).is_empty();
        if is_shown || object.is_replaced {
            None
        } else {
            Self::on("describe", &object.reference)
        }
    }

    pub fn events(id: ObjectId, timelines: &Timelines) -> Option<Self> {
        let object = &timelines.cluster[id];
        let is_of_api = |channel| channel != crate::model::Channel::NodeLog;
        if timelines
            .events_of(id)
            .iter()
            .any(|event| is_of_api(event.tally.channel))
        {
            return None;
        }
        let target = format!(
            "{}/{}",
            object.reference.kind.as_ref()?.resource(),
            object.name()?
        );
        Some(Self::kubectl(
            object.namespace(),
            &["events", "--for", operand(&target)],
        ))
    }

    /// The log that shows how a container failed: that of its last run if it has restarted, else its only one.
    pub fn failure_log(
        pod: &PodHistory,
        container: Option<&Name>,
        timelines: &Timelines,
    ) -> Option<Self> {
        if has_failure_log(pod, container) || pod.is_replaced {
            return None;
        }
        let command = Self::log(pod, container, timelines)?;
        Some(if has_previous_run(pod, container) {
            command.with(&["--previous"])
        } else {
            command
        })
    }

    /// The log of a container's present run.
    pub fn present_log(
        pod: &PodHistory,
        container: Option<&Name>,
        timelines: &Timelines,
    ) -> Option<Self> {
        if logs_of(pod, container).any(|log| !log.is_over) || pod.is_replaced {
            return None;
        }
        Self::log(pod, container, timelines)
    }

    fn log(pod: &PodHistory, container: Option<&Name>, timelines: &Timelines) -> Option<Self> {
        if matches!(timelines.cluster[pod.id].identity, Identity::Unit { .. }) {
            return None;
        }
        let command = Self::kubectl(pod.row.namespace.as_ref(), &["logs", operand(pod.name()?)]);
        Some(match container {
            Some(container) => command.with(&["-c", operand(container)]),
            // kubectl would pick a container that has not started. Those fail, which must not stop the others.
            None if pod.status().is_some_and(PodStatus::is_in_init) => {
                command.with(&["--all-containers", "--prefix", "--ignore-errors"])
            }
            None => command,
        })
    }

    pub fn journal(unit: ObjectId, timelines: &Timelines) -> Option<Self> {
        match &timelines.cluster[unit].identity {
            Identity::Unit { name, .. } if is_name(name) => Some(Self::new(&[
                "journalctl",
                "-u",
                name,
                "-n",
                "100",
                "--no-pager",
            ])),
            _ => None,
        }
    }

    /// A command from a knowledge file, held to the same tests as the rules' own.
    pub fn vetted(
        arguments: Vec<String>,
        subject: Option<ObjectId>,
        timelines: &Timelines,
    ) -> Option<Self> {
        let command = Self(arguments);
        let Some(asked) = read::command::read(&command.0.join(" ")) else {
            let is_journal = command
                .0
                .first()
                .is_some_and(|program| program == "journalctl");
            let is_subjects = |id: ObjectId| match &timelines.cluster[id].identity {
                Identity::Unit { name, .. } => {
                    command.0.iter().any(|argument| **name == **argument)
                }
                _ => false,
            };
            return if is_journal && subject.is_some_and(is_subjects) {
                None
            } else {
                Some(command)
            };
        };
        let Some(kind) = &asked.kind else {
            return Some(command);
        };
        let namespace = asked.namespace.as_deref().map(Name::from);
        let find = |name| timelines.cluster.named(kind, namespace.as_ref(), name);
        let Some(id) = asked.name.as_deref().and_then(find) else {
            return Some(command);
        };
        let adds_something = match asked.verb {
            "logs" => {
                let Some(pod) = timelines.pods.get(id) else {
                    return Some(command);
                };
                let container = asked.container.as_deref().map(Name::from);
                return match asked.previous {
                    true => Self::failure_log(pod, container.as_ref(), timelines),
                    false => Self::present_log(pod, container.as_ref(), timelines),
                };
            }
            "describe" => Self::describe(id, timelines).is_some(),
            "get" => !timelines.cluster[id].is_shown_as(Form::Manifest),
            _ if *kind == Kind::Event => Self::events(id, timelines).is_some(),
            _ => true,
        };
        if adds_something { Some(command) } else { None }
    }
}

fn logs_of<'p>(
    pod: &'p PodHistory,
    container: Option<&'p Name>,
) -> impl Iterator<Item = &'p RunLog<'p>> {
    let runs = pod.runs.iter().filter(move |run| {
        container.is_none() || run.container().is_none() || run.container() == container
    });
    runs.filter_map(|run| run.log.as_ref())
}

/// `--previous` fails for a container that has only had one run.
fn has_previous_run(pod: &PodHistory, container: Option<&Name>) -> bool {
    match pod
        .container(container)
        .and_then(|container| container.restarts)
        .or(pod.row.restarts)
    {
        Some(restarts) => restarts > 0 || pod.is_backing_off(container),
        None => {
            let was_restarted = |kind| matches!(kind, EventKind::BackOff | EventKind::ProbeKill(_));
            pod.is_backing_off(container)
                || pod.runs.iter().any(|run| run.is_restart)
                || !pod.events_of(was_restarted).is_empty()
        }
    }
}

/// Whether the input has the log of a run of this container that has ended.
pub(super) fn has_failure_log(pod: &PodHistory, container: Option<&Name>) -> bool {
    // During a back-off, and with no restart at all, the present log is that of the run that failed.
    let is_any_enough = pod.is_backing_off(container) || !has_previous_run(pod, container);
    logs_of(pod, container)
        .any(|log| is_any_enough || log.has_ended() || log.last_error().is_some())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_stays_one_word_and_never_becomes_an_option() {
        let delete = |namespace: &str, name: &str| {
            let pod = ObjectRef::new(Kind::Pod, Some(namespace.into()), name.into());
            Command::on("delete", &pod).unwrap().to_string()
        };
        assert_eq!(
            delete("a b", "$(x)';\nrm"),
            r"kubectl -n 'a b' delete pod '$(x)'\''; rm'"
        );
        assert_eq!(delete("a", "--all"), "kubectl -n a delete pod all");
    }

    #[test]
    fn a_custom_kind_comes_with_its_group_and_no_name_gives_no_command() {
        let kind = Kind::of_object("Node", Some("longhorn.io/v1beta2"));
        let node = ObjectRef::new(kind, None, "w1".into());
        assert_eq!(
            Command::on("describe", &node).unwrap().to_string(),
            "kubectl describe node.longhorn.io w1"
        );
        assert_eq!(
            Command::on("describe", &ObjectRef { name: None, ..node }),
            None
        );
    }
}
