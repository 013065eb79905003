//! `systemctl status` and the journal's own lines show that a unit exits, and often not why.

use super::{add_run_facts, clues_at_end};
use crate::cluster::Identity;
use crate::model::{Confidence, Evidence, Severity, Span};
use crate::rules::wording::{if_repeated, who};
use crate::rules::{Command, Role, Rule, Symptom, Symptoms};
use crate::timeline::{ContainerRun, PodHistory, Timelines};

pub(super) static RULE: Rule = Rule {
    name: "unit-failed",
    label: "Systemd unit failed",
    means: "A node's kubelet, container runtime or other systemd unit exits with an error, and has not been seen to run since.",
    role: Role::Surroundings,
    check: |timelines, symptoms| symptoms.check_each_pod(timelines, check),
};

fn check(unit: &PodHistory, timelines: &Timelines, symptoms: &Symptoms) -> Option<Symptom> {
    if !matches!(timelines.cluster[unit.id].identity, Identity::Unit { .. })
        || symptoms.explains(unit.id)
    {
        return None;
    }
    let last = unit.runs.last()?;
    let Some(code @ 1..) = last.row.exit_code else {
        return None;
    };
    let failed: Vec<&ContainerRun> = unit
        .runs
        .iter()
        .filter(|run| run.row.exit_code == Some(code))
        .collect();
    let headline = format!(
        "{} exits with status {code}{}",
        who(unit.id, timelines),
        if_repeated(failed.len() as u64)
    );
    let mut symptom = RULE.finds(Severity::Error, Confidence::Certain, headline);
    symptom.about_pod(unit, None, timelines);
    let exits: Evidence = failed
        .iter()
        .filter_map(|run| Some(run.log.as_ref()?.last.citation))
        .collect();
    symptom.step("systemd records the exit", &exits);
    for run in failed {
        symptom.during(Span::seen_at(run.row.span.latest()));
    }
    symptom.once_ended(format!(
        "{} exited with status {code}",
        who(unit.id, timelines)
    ));
    symptom.clues = clues_at_end(last.log.as_ref(), timelines);
    add_run_facts(&mut symptom, unit, Some(last), timelines);
    symptom.next(
        "Its own last line before each exit has the reason. Read its whole journal on that node.",
        Command::journal(unit.id, timelines),
    );
    Some(symptom)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::*;

    #[test]
    fn a_unit_that_runs_again_is_well() {
        let exits = "Apr 03 06:12:41 w1 systemd[1]: kubelet.service: Main process exited, code=exited, status=1/FAILURE\n";
        assert_fires(
            &RULE,
            exits,
            "error certain: kubelet on w1 exits with status 1",
        );
        assert_command(
            &RULE,
            exits,
            Some("journalctl -u kubelet -n 100 --no-pager"),
        );
        let starts = "Apr 03 06:12:52 w1 kubelet[92]: I0403 06:12:52.100000 92 server.go:1] \"Started kubelet\"\n";
        assert_silent(&RULE, &format!("{exits}{starts}"));
    }
}
