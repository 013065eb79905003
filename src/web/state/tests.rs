//! Actions in, state out.

use super::*;
use crate::model::{
    Confidence, Evidence, Finding, Place, Run, SECOND, Severity, Source, SourceId, Story,
};
use crate::web::chart::sample::{between, run};

fn line(line: u32) -> Citation {
    Citation {
        source: SourceId(0),
        place: Place::line(line),
    }
}

/// `api` runs twice, and a finding is about its second run, on line 2. `web` runs once.
fn opened() -> State {
    let cited = |run: Run, number| Run {
        evidence: Evidence::of(line(number)),
        ..run
    };
    let finding = Finding {
        rule: "oom-killed".into(),
        severity: Severity::Error,
        confidence: Confidence::Certain,
        state: crate::model::State::Ended,
        title: "api was killed".into(),
        subjects: vec!["api".into()],
        objects: Vec::new(),
        cause: None,
        last_lines: Vec::new(),
        steps: Vec::new(),
        facts: Vec::new(),
        next_step: String::new(),
        command: None,
        confirm_command: None,
        span: between(50, 60),
        evidence: Evidence::of(line(2)),
    };
    let tables = Tables {
        sources: vec![Source {
            label: Label::named("paste.txt"),
            ..Source::default()
        }],
        runs: vec![
            cited(run("api", 0, 10), 1),
            cited(run("api", 50, 60), 2),
            cited(run("web", 0, 100), 3),
        ],
        stories: vec![Story {
            title: finding.title.clone(),
            severity: Severity::Error,
            summary: finding.title.clone(),
            state: finding.state,
            span: finding.span,
            findings: vec![0],
            headline: 0,
            affected: None,
        }],
        findings: vec![finding],
        ..Tables::default()
    };
    let outcome = Outcome {
        tables: Rc::new(tables),
        ..Outcome::default()
    };
    after(
        State::default(),
        [Action::Hear(Event::Ready(Rc::new(outcome)))],
    )
}

fn after(mut state: State, actions: impl IntoIterator<Item = Action>) -> State {
    actions.into_iter().for_each(|action| state.apply(action));
    state
}

fn select_story() -> Action {
    Action::Select(story_target(&opened().tables, 0))
}

#[test]
fn a_new_report_shows_the_lines_of_its_worst_story_and_dims_nothing() {
    let state = opened();
    assert_eq!((&*state.cited, state.focus.lit.len()), (&[line(2)][..], 0));
}

#[test]
fn selecting_a_story_zooms_to_it_and_lights_its_lanes() {
    let state = after(opened(), [select_story()]);
    assert_eq!(
        state.view.zoom,
        Some(Interval {
            from: 47 * SECOND,
            to: 63 * SECOND
        })
    );
    let lit = state
        .chart
        .lanes
        .iter()
        .zip(&state.focus.lit)
        .filter(|(_, lit)| **lit)
        .map(|(lane, _)| &lane.key);
    assert_eq!(lit.collect::<Vec<_>>(), ["shop / api / app"]);
}

#[test]
fn selecting_a_line_finds_its_bar_and_its_story() {
    let state = after(opened(), [Action::SelectLine(line(2), None)]);
    assert_eq!(
        (state.focus.spot.map(|spot| spot.fact), state.focus.story),
        (Some(Fact::Run(1)), Some(0))
    );
}

#[test]
fn the_keyboard_steps_through_a_lane_and_measures_a_stretch() {
    let moves = [
        Move::Lane(1),
        Move::Lane(1),
        Move::Lane(1),
        Move::Stretch(1),
        Move::Stretch(1),
        Move::Measure,
    ];
    let state = after(opened(), moves.map(Action::Move));
    assert_eq!(
        (&*state.cited, state.line_range()),
        (&[line(2)][..], Some((50 * SECOND, 61 * SECOND - 1)))
    );

    let state = after(state, [Action::Move(Move::Escape)]);
    assert_eq!(
        (state.view.range, state.view.selection.is_some()),
        (None, true)
    );
    assert_eq!(
        after(state, [Action::Move(Move::Escape)]).view.selection,
        None
    );
}

#[test]
fn a_restored_view_keeps_its_own_zoom() {
    let view = after(opened(), [select_story(), Action::Move(Move::Zoom(1))]).view;
    let mut state = opened();
    state.take_over(view.clone());
    state.draw_up();
    assert_eq!((state.view, state.focus.story), (view, Some(0)));
}

#[test]
fn a_note_is_unsaved_work_and_an_empty_one_is_removed() {
    let note = |text: &str| {
        Action::SaveNote(Note {
            on: None,
            text: text.to_owned(),
        })
    };
    let state = after(opened(), [note("first"), note("second")]);
    assert_eq!(
        (
            state.view.notes.len(),
            &*state.view.notes[0].text,
            state.unsaved
        ),
        (1, "second", true)
    );
    assert!(after(state, [note(" ")]).view.notes.is_empty());
}

#[test]
fn an_excerpt_saves_the_notes_but_not_a_paste() {
    let is_unsaved = |work, saving| after(opened(), [work, saving]).unsaved;
    assert!(!is_unsaved(Action::MarkUnsaved, Action::SavedExcerpt));
    assert!(is_unsaved(Action::MarkPasted, Action::SavedExcerpt));
    assert!(!is_unsaved(Action::MarkPasted, Action::Saved));
}
