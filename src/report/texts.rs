//! Every text in a report that may come from the input, so that no export redacts fields on its own.

use rustc_hash::FxHashMap;

use super::Tables;
use crate::k8s::{PodStatus, Reason};
use crate::model::{Finding, Leftover, Name, ObjectRef, QuotedLine};
use crate::redact::Redactor;

/// Gives what is to stand for a text, or `None` to leave it as it is. It must keep the number of lines.
pub(crate) type Rewrite<'a> = &'a mut dyn FnMut(&str) -> Option<String>;

impl Tables {
    /// A copy that may leave the machine. Its rows are in the same order.
    pub fn redacted(&self, redactor: &mut Redactor) -> Self {
        let mut tables = self.clone();
        // No written form has these.
        tables.objects.clear();
        for mark in &mut tables.marks {
            mark.parts.clear();
        }
        if redactor.has_aliases() {
            tables.rewrite_texts(&mut |text| {
                redactor.learn_from(text);
                None
            });
        }
        // Names stand in many rows.
        let mut known: FxHashMap<String, Option<String>> = FxHashMap::default();
        tables.rewrite_texts(&mut |text| {
            if let Some(changed) = known.get(text) {
                return changed.clone();
            }
            let changed = redactor.changed(text);
            known.insert(text.to_owned(), changed.clone());
            changed
        });
        tables
    }

    /// Visits the texts in the same order each time.
    pub fn rewrite_texts(&mut self, rewrite: Rewrite) {
        let mut texts = Texts(rewrite);
        texts.of_input(self);
        texts.of_timelines(self);
        texts.of_diagnosis(self);
    }
}

struct Texts<'a>(Rewrite<'a>);

impl Texts<'_> {
    fn of_input(&mut self, tables: &mut Tables) {
        for source in &mut tables.sources {
            self.strings([&mut source.label.name]);
            self.strings(&mut source.label.pod);
            for problem in &mut source.problems {
                self.strings([&mut problem.message]);
            }
        }
        for author in tables.authors.iter_mut().flatten() {
            self.optional([&mut author.namespace, &mut author.pod]);
            self.optional([&mut author.container, &mut author.node]);
        }
        for file in &mut tables.knowledge {
            self.strings([&mut file.name]);
        }
        for assumption in &mut tables.assumptions {
            self.strings([&mut assumption.why]);
        }
    }

    fn of_timelines(&mut self, tables: &mut Tables) {
        for leader in &mut tables.leaders {
            self.names([&mut leader.lock_label, &mut leader.identity]);
            self.optional([&mut leader.lock, &mut leader.pod, &mut leader.remark]);
        }
        for trouble in &mut tables.lock_troubles {
            self.names([&mut trouble.lock_label]);
        }
        for pod in &mut tables.pods {
            self.names([&mut pod.name, &mut pod.workload]);
            self.optional([&mut pod.namespace, &mut pod.node]);
            if let Some(PodStatus::Reason(reason) | PodStatus::InitReason(reason)) = &mut pod.status
            {
                self.reason(Some(reason));
            }
        }
        for run in &mut tables.runs {
            self.names([&mut run.owner]);
            self.optional([&mut run.namespace, &mut run.pod]);
            self.optional([&mut run.container, &mut run.ending]);
            self.reason(run.reason.as_mut());
        }
        for probe in &mut tables.probes {
            self.optional([&mut probe.namespace, &mut probe.pod, &mut probe.container]);
        }
        for condition in &mut tables.conditions {
            self.object(&mut condition.object);
            self.names([&mut condition.type_name]);
            self.names(&mut condition.message);
            self.reason(condition.reason.as_mut());
        }
        for change in &mut tables.changes {
            self.object(&mut change.object);
            self.names([&mut change.path]);
            self.optional([&mut change.before, &mut change.after, &mut change.user]);
        }
        for mark in &mut tables.marks {
            self.object(&mut mark.object);
            self.names([&mut mark.reason, &mut mark.message]);
            self.names(&mut mark.container);
        }
    }

    fn of_diagnosis(&mut self, tables: &mut Tables) {
        for finding in &mut tables.findings {
            self.finding(finding);
        }
        for story in &mut tables.stories {
            self.strings([&mut story.title, &mut story.summary]);
            self.strings(&mut story.affected);
        }
        for muted in &mut tables.muted {
            self.finding(&mut muted.finding);
            self.names(&mut muted.namespaces);
            self.names([&mut muted.file]);
            self.strings(&mut muted.why);
        }
        for leftover in &mut tables.other_warnings {
            self.leftover(leftover);
        }
        for leftover in &mut tables.common_errors {
            self.leftover(leftover);
        }
    }

    fn finding(&mut self, finding: &mut Finding) {
        self.strings([&mut finding.title, &mut finding.next_step]);
        self.strings(&mut finding.command);
        self.strings(&mut finding.confirm_command);
        self.names(&mut finding.subjects);
        for object in &mut finding.objects {
            self.object(object);
        }
        if let Some(cause) = &mut finding.cause {
            self.strings([&mut cause.means]);
            self.users_cause(&mut cause.id, &mut cause.file);
        }
        for step in &mut finding.steps {
            self.strings([&mut step.text]);
        }
        for (_, value) in &mut finding.facts {
            self.strings([value]);
        }
        self.lines(&mut finding.last_lines);
    }

    fn leftover(&mut self, leftover: &mut Leftover) {
        self.strings([&mut leftover.message]);
        self.names(&mut leftover.reason);
        self.names(&mut leftover.subjects);
        if let Some(cause) = &mut leftover.cause {
            self.strings([&mut cause.title]);
            self.users_cause(&mut cause.id, &mut cause.file);
        }
    }

    /// A built-in cause's ID is our own word, which scripts go by.
    fn users_cause(&mut self, id: &mut Name, file: &mut Option<Name>) {
        if let Some(file) = file {
            self.names([id, file]);
        }
    }

    /// The lines go together, since some secrets are known only by the line before.
    fn lines(&mut self, lines: &mut [QuotedLine]) {
        let texts = Vec::from_iter(lines.iter().map(|line| line.text.replace('\n', " ")));
        if let Some(rewritten) = (self.0)(&texts.join("\n")) {
            for (line, text) in lines.iter_mut().zip(rewritten.split('\n')) {
                line.text = text.into();
            }
        }
    }

    fn object(&mut self, object: &mut ObjectRef) {
        self.optional([&mut object.namespace, &mut object.name]);
        if let Some(kind) = &mut object.kind {
            self.names(kind.custom_names_mut());
        }
    }

    fn reason(&mut self, reason: Option<&mut Reason>) {
        if let Some(Reason::Other(word)) = reason {
            self.names([word]);
        }
    }

    fn optional<'n>(&mut self, names: impl IntoIterator<Item = &'n mut Option<Name>>) {
        self.names(names.into_iter().flatten());
    }

    fn names<'n>(&mut self, names: impl IntoIterator<Item = &'n mut Name>) {
        for name in names {
            if let Some(rewritten) = (self.0)(name) {
                *name = rewritten.into();
            }
        }
    }

    fn strings<'s>(&mut self, texts: impl IntoIterator<Item = &'s mut String>) {
        for text in texts {
            if let Some(rewritten) = (self.0)(text) {
                *text = rewritten;
            }
        }
    }
}
