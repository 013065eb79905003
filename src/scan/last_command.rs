//! Follows the command above a line, to tell kubectl's own words from the output that it fetched.

use crate::k8s::Kind;
use crate::read::command::Command;
use crate::read::kubectl;
use crate::read::line::{Format, Head, Wrappers};

#[derive(Clone, Copy, Default, PartialEq)]
enum Printed {
    #[default]
    Nothing,
    /// Only kubectl's own errors and log lines.
    OwnWords,
    Output,
}

#[derive(Default)]
pub(super) struct LastCommand {
    command: Command,
    printed: Printed,
    /// The PID in kubectl's own klog lines, once one was seen.
    kubectl_pid: Option<u32>,
}

impl LastCommand {
    pub fn new(command: Command) -> Self {
        Self {
            command,
            ..Self::default()
        }
    }

    /// The kind of object that it lists.
    pub fn listed_kind(&self) -> Option<&Kind> {
        self.command.kind.as_ref()
    }

    pub fn command(&self) -> &Command {
        &self.command
    }

    pub fn has_printed(&self) -> bool {
        self.printed != Printed::Nothing
    }

    pub fn note_output(&mut self) {
        self.printed = Printed::Output;
    }

    pub fn awaits_output(&self) -> bool {
        self.command.is_kubectl() && self.printed != Printed::Output
    }

    /// Takes a line in which kubectl says that the command failed. Returns whether it was one.
    pub fn take_error(&mut self, text: &str) -> bool {
        let is_error = self.awaits_output() && kubectl::is_error_of(&self.command, text);
        if is_error {
            self.printed = Printed::OwnWords;
        }
        is_error
    }

    /// Takes a klog line that kubectl wrote itself, as it does with `-v5`. Returns whether it was one.
    ///
    /// The first line decides, and the others go by its PID. Deciding for each line would make the result depend on
    /// which of them the parallel pass left out.
    pub fn take_log_line(&mut self, head: &Head) -> bool {
        if head.format != Format::Klog || head.wrappers != Wrappers::default() {
            return false;
        }
        if self.printed == Printed::Nothing && kubectl::is_first_log_line_of(&self.command, head) {
            self.printed = Printed::OwnWords;
            self.kubectl_pid = Some(head.pid);
        }
        self.kubectl_pid == Some(head.pid)
    }

    /// Whether a line is part of a response that kubectl logged over several lines.
    pub fn continues_own_log(&self, text: &str) -> bool {
        self.kubectl_pid.is_some()
            && self.awaits_output()
            && text.starts_with([' ', '\t', '}', ']'])
    }
}
