//! What the report says about inputs as a whole: those that gave nothing, and those that repeat another.

use std::collections::BTreeMap;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::cluster;
use crate::model::{Problem, ProblemKind, SourceId};
use crate::report::Tables;
use crate::scan::Scanned;

/// Gives a problem to each file, folder or archive that adds nothing to the report.
///
/// A bundle's members are not named one by one, since a sound must-gather has thousands that are empty or no log.
pub(super) fn note_fruitless_inputs(sources: &[&Scanned], tables: &mut Tables) {
    let muted = tables.muted.iter().map(|muted| &muted.finding);
    let findings = tables.findings.iter().chain(muted);
    let citations = findings.flat_map(|finding| finding.evidence.citations());
    let cited: FxHashSet<SourceId> = citations.map(|citation| citation.source).collect();
    let is_fruitless = |&position: &usize| {
        let scanned = sources[position];
        scanned.source.formats.is_empty()
            && scanned.source.problems.is_empty()
            && scanned.is_whole()
            && !cited.contains(&SourceId(position as u32))
    };

    let mut inputs: BTreeMap<&str, Vec<usize>> = BTreeMap::new();
    for (position, scanned) in sources.iter().enumerate() {
        let name = &scanned.source.label.name;
        let input = name.split('/').next().unwrap_or(name);
        inputs.entry(input).or_default().push(position);
    }
    for (input, members) in inputs {
        if !members.iter().all(is_fruitless) {
            continue;
        }
        let name = match members[..] {
            [only] => &sources[only].source.label.name,
            _ => input,
        };
        let message = if members.iter().all(|&it| sources[it].source.is_empty) {
            format!("{name} is empty.")
        } else {
            format!("{name} has nothing that was recognised as logs or kubectl output.")
        };
        tables.sources[members[0]].problems.push(Problem {
            kind: ProblemKind::NothingRead,
            line: None,
            message,
        });
    }
}

/// The sources whose errors count, each with its ID. A log that was both pasted and given as a file counts once,
/// but two pods that fail in the same words count twice.
pub(super) fn without_copies<'a>(sources: &[&'a Scanned]) -> Vec<(SourceId, &'a Scanned)> {
    let mut by_outline: FxHashMap<_, &Scanned> = FxHashMap::default();
    let mut originals = Vec::new();
    for (source, &scanned) in (0..).map(SourceId).zip(sources) {
        let Some(error) = scanned.errors.first() else {
            continue;
        };
        let stamp = scanned
            .index
            .iter()
            .find_map(|block| block.extremes.first());
        let outline = (
            scanned.source.lines,
            scanned.source.label.shift,
            error.first_line,
            stamp,
        );
        let first = *by_outline.entry(outline).or_insert(scanned);
        if std::ptr::eq(first, scanned) || !is_copy(first, scanned) {
            originals.push((source, scanned));
        }
    }
    originals
}

fn is_copy(a: &Scanned, b: &Scanned) -> bool {
    if a.errors != b.errors || a.streams != b.streams {
        return false;
    }
    let (a, b) = (cluster::authors(a), cluster::authors(b));
    a.is_empty() || b.is_empty() || a == b
}

#[cfg(test)]
mod tests {
    use crate::analysis::scan_text;
    use crate::model::Label;

    #[test]
    fn only_a_sound_source_that_shows_nothing_is_empty() {
        let is_empty = |text: &str| {
            scan_text(Label::named("a"), text.as_bytes())
                .source
                .is_empty
        };
        let list = |items| format!("{{\n  \"kind\": \"PodList\",\n  \"items\": [{items}]\n}}\n");
        let no_log = "==== START logs for container a of pod shop/a ====\n==== END logs for container a of pod shop/a ====\n";
        assert_eq!(["", &list(""), no_log].map(is_empty), [true; 3]);
        let one_pod = list(r#"{"metadata": {"name": "a"}}"#);
        assert_eq!(["hello", r#"{"a": 1}"#, &one_pod].map(is_empty), [false; 3]);
    }
}
