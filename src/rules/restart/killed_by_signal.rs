//! A runtime reports death by a signal as exit code 128 plus the signal's number.

use super::{add_run_facts, clues_at_end, is_stable};
use crate::k8s::Reason;
use crate::model::{Confidence, EventKind};
use crate::rules::symptom::error_if;
use crate::rules::wording::who;
use crate::rules::{Command, Role, Rule, Symptom, Symptoms};
use crate::timeline::{PodHistory, Timelines};

pub(super) static RULE: Rule = Rule {
    name: "killed-by-signal",
    label: "Killed by a signal",
    means: "A signal ended the process: a crash in native code, or a SIGKILL that nothing in the input accounts for.",
    role: Role::Cause,
    check: |timelines, symptoms| symptoms.check_each_pod(timelines, check),
};

const SIGKILL: i32 = 137;

struct Signal {
    exit_code: i32,
    name: &'static str,
    means: &'static str,
    advice: &'static str,
}

const SIGNALS: [Signal; 8] = [
    Signal {
        exit_code: 132,
        name: "SIGILL",
        means: "it uses an instruction that this CPU lacks",
        advice: "Use a build for older CPUs, or nodes with the instruction set that it needs, as a rule AVX. A virtual machine may hide it.",
    },
    Signal {
        exit_code: 133,
        name: "SIGTRAP",
        means: "its runtime stopped it on a failed check",
        advice: "Its last lines name the check. Node.js and Chromium end this way when they run out of memory.",
    },
    Signal {
        exit_code: 134,
        name: "SIGABRT",
        means: "it aborted itself",
        advice: "Its last lines say why: a failed assertion, an unhandled exception in .NET or C++, or a full heap in Node.js.",
    },
    Signal {
        exit_code: 135,
        name: "SIGBUS",
        means: "it touched mapped memory that is not there",
        advice: "Check whether /dev/shm or a volume is full, and whether the node has huge pages that the pod does not request.",
    },
    Signal {
        exit_code: 136,
        name: "SIGFPE",
        means: "it divided by zero in native code",
        advice: "This is a bug in the program or a library. Check whether it reads a CPU count or a limit of zero.",
    },
    Signal {
        exit_code: SIGKILL,
        name: "SIGKILL",
        means: "the input does not show who sent it",
        advice: "Look in the pod's events for a failed liveness probe. If there is none, look in the node's kernel log for the OOM killer, which is not always reported as OOMKilled.",
    },
    Signal {
        exit_code: 139,
        name: "SIGSEGV",
        means: "a segmentation fault in native code",
        advice: "Run the same image outside the cluster. Suspect a native library that does not fit the base image, an image too old for the node's kernel, or a .NET exception at start.",
    },
    Signal {
        exit_code: 159,
        name: "SIGSYS",
        means: "it made a system call that its seccomp profile forbids",
        advice: "Find the call in the node's audit log, and allow it in the pod's seccompProfile.",
    },
];

fn check(pod: &PodHistory, timelines: &Timelines, symptoms: &Symptoms) -> Option<Symptom> {
    if symptoms.has_cause(pod.id) || pod.has_quit_leading() || is_stable(pod, timelines) {
        return None;
    }
    let run = pod
        .runs
        .iter()
        .filter(|run| run.row.exit_code.is_some_and(|code| code != 0))
        .max_by_key(|run| run.row.span.latest())?;
    let signal = SIGNALS
        .iter()
        .find(|signal| Some(signal.exit_code) == run.row.exit_code)?;
    if !matches!(run.row.reason, None | Some(Reason::Error)) {
        return None;
    }
    let is_down = pod.is_backing_off(run.container())
        || pod.has_event(EventKind::BackOff)
        || pod.status_reason().is_some();
    // A pod that is deleted, or whose node restarts, gets SIGKILL as a matter of course.
    if signal.exit_code == SIGKILL && (pod.is_deleted || !is_down) {
        return None;
    }
    let headline = format!(
        "{} was ended by {}, exit code {}",
        who(pod.id, timelines),
        signal.name,
        signal.exit_code
    );
    // A program can choose the same code by itself.
    let mut symptom = RULE.finds(error_if(is_down), Confidence::Likely, headline);
    symptom.about_pod(pod, run.container(), timelines);
    symptom.detail = Some(signal.means.to_owned());
    symptom.step(
        format!(
            "The run ends with {}, the code of {}",
            signal.exit_code, signal.name
        ),
        &run.row.evidence,
    );
    symptom.happened_at(run.row.span.latest());
    add_run_facts(&mut symptom, pod, Some(run), timelines);
    let command = if signal.exit_code == SIGKILL {
        Command::events(pod.id, timelines)
    } else {
        symptom.clues = clues_at_end(run.log.as_ref(), timelines);
        Command::failure_log(pod, run.container(), timelines)
    };
    symptom.next(signal.advice, command);
    Some(symptom)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::*;

    #[test]
    fn names_the_signal_unless_the_kill_is_explained() {
        let title = "error likely: api-0 was ended by SIGSEGV, exit code 139: a segmentation fault in native code";
        assert_fires(&RULE, &last_state("Error", 139, 4), title);
        assert_silent(&RULE, &last_state("Error", 1, 4));
        assert_silent(&RULE, &last_state("OOMKilled", 137, 4));
    }
}
