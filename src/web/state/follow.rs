//! Keeps notes and the selection on their lines and bars when the report is made again.
//!
//! A target names a line by its source's name, and a bar by its lane, words and start. A rename, a shift, another
//! zone or more input can change any of these. What stays is the source's key, and the lines that prove the bar.

use std::mem::discriminant;

use rustc_hash::FxHashSet;

use crate::model::{Citation, SourceId, Target, View};
use crate::web::chart::Spot;
use crate::web::engine::Outcome;

/// A target that has no counterpart stays as it is, and is found again if its source comes back.
pub(super) fn into_new_report(view: &mut View, old: &Outcome, new: &Outcome) {
    let of_notes = view.notes.iter_mut().flat_map(|note| &mut note.on);
    for target in of_notes.chain(&mut view.selection) {
        if let Some(moved) = counterpart(target, old, new) {
            *target = moved;
        }
    }
}

fn counterpart(target: &Target, old: &Outcome, new: &Outcome) -> Option<Target> {
    match target {
        Target::Line { source, line } => {
            let source = new_id(old.tables.citation(source, *line)?.source, old, new)?;
            Some(Target::Line {
                source: new
                    .tables
                    .sources
                    .get(source.0 as usize)?
                    .label
                    .name
                    .clone(),
                line: *line,
            })
        }
        Target::Stretch { .. } => counterpart_of_stretch(target, old, new),
        Target::Story { .. } | Target::Finding { .. } => None,
    }
}

/// The bar of the same kind whose evidence is most like that of the old one.
fn counterpart_of_stretch(target: &Target, old: &Outcome, new: &Outcome) -> Option<Target> {
    let (old_chart, new_chart) = (old.chart.as_ref()?, new.chart.as_ref()?);
    let fact = old_chart.find(target)?.fact;
    let moved = |citation: &Citation| {
        let source = new_id(citation.source, old, new)?;
        Some(Citation {
            source,
            ..*citation
        })
    };
    let cited = fact.evidence(&old.tables).citations();
    let cited: FxHashSet<Citation> = cited.iter().filter_map(moved).collect();
    let what = fact.what(&old.tables);

    let likeness = |spot: Spot| {
        let citations = spot.fact.evidence(&new.tables).citations();
        let shared = citations.iter().filter(|it| cited.contains(it)).count();
        if shared == 0 {
            return None;
        }
        // One line can prove several bars, as a pod's status does its last two runs.
        let says_the_same = spot.fact.what(&new.tables) == what;
        let is_unchanged = new_chart.target(spot) == *target;
        Some((
            shared,
            says_the_same,
            is_unchanged,
            usize::MAX - citations.len(),
        ))
    };
    let of_its_kind = new_chart
        .spots()
        .filter(|spot| discriminant(&spot.fact) == discriminant(&fact));
    let alike = of_its_kind.filter_map(|spot| Some((likeness(spot)?, spot)));
    let (_, spot) = alike.max_by_key(|&(likeness, _)| likeness)?;
    // A term is drawn on its lock's lane as well as on its holder's, and a note stays on the one that it was put on.
    if new_chart
        .find(target)
        .is_some_and(|same| same.fact == spot.fact)
    {
        return None;
    }
    Some(new_chart.target(spot))
}

fn new_id(source: SourceId, old: &Outcome, new: &Outcome) -> Option<SourceId> {
    let key = old.keys.get(source.0 as usize)?;
    let position = new.keys.iter().position(|other| other == key)?;
    Some(SourceId(position as u32))
}

#[cfg(test)]
mod tests {
    use std::rc::Rc;

    use super::*;
    use crate::model::{Evidence, Label, Note, Place, Run, SECOND, Source};
    use crate::report::Tables;
    use crate::web::chart::sample::{chart, run};
    use crate::web::engine::SourceKey;

    /// The pod that the log is named for runs twice, a minute apart. The sources are in the order of their names.
    fn outcome(name: &str, shift: i64) -> Outcome {
        let mut sources = [(name, SourceKey::nth(0)), ("other", SourceKey::nth(1))];
        sources.sort();
        let source = SourceId(u32::from(sources[1].0 == name));
        let runs = [(1, shift), (2, shift + 60)].map(|(line, start)| Run {
            evidence: Evidence::of(Citation {
                source,
                place: Place::line(line),
            }),
            ..run(name, start, start + 10)
        });
        let named = |(name, _): (&str, _)| Source {
            label: Label::named(name),
            ..Source::default()
        };
        let chart = chart(Tables {
            sources: sources.map(named).into(),
            runs: runs.into(),
            ..Tables::default()
        });
        Outcome {
            tables: chart.tables.clone(),
            keys: sources.map(|(_, key)| key).into(),
            chart: Some(Rc::new(chart)),
            ..Outcome::default()
        }
    }

    #[test]
    fn notes_follow_a_rename_and_a_shift_that_puts_another_bar_in_their_place() {
        let view_of = |name: &str, start: i64| {
            let stretch = Target::Stretch {
                lane: format!("shop / {name} / app"),
                what: "run".into(),
                start: Some(start * SECOND),
            };
            let line = Target::Line {
                source: name.into(),
                line: 2,
            };
            let note = |on| Note {
                on: Some(on),
                text: "look".into(),
            };
            View {
                notes: [stretch, line].map(note).into(),
                ..View::default()
            }
        };
        let mut view = view_of("api", 60);
        into_new_report(&mut view, &outcome("api", 0), &outcome("api", 60));
        assert_eq!(view, view_of("api", 120));
        into_new_report(&mut view, &outcome("api", 60), &outcome("web", 60));
        assert_eq!(view, view_of("web", 120));
    }
}
