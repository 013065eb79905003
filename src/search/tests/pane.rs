//! What the user does in the pane.

use super::*;
use crate::model::{Citation, Place};

fn long_log() -> Logs {
    Logs::new(
        &[&(1..=3000)
            .map(|line| at(line, &format!("n{line}.")))
            .collect::<String>()],
        64,
    )
}

fn citations(lines: &[u32]) -> Rc<[Citation]> {
    lines
        .iter()
        .map(|&line| Citation {
            source: SourceId(0),
            place: Place::line(line),
        })
        .collect()
}

fn shown(pane: &Pane) -> String {
    places(pane.shown().rows.iter().map(Rc::as_ref))
}

fn selected(pane: &Pane) -> Option<u32> {
    pane.selected.as_ref().map(|row| row.cursor.line)
}

#[test]
fn scrolling_passes_every_row_and_keeps_few() {
    let (logs, mut pane) = (long_log(), Pane::new(merged("")));
    for line in 1..=3000 {
        logs.serve(&mut pane);
        pane.step_rows(Direction::Forward, |_| true);
        assert_eq!(selected(&pane), Some(line));
        pane.look_at(pane.selected.as_ref().unwrap().cursor);
        assert!(pane.shown().rows.len() <= 220);
    }
    assert!(pane.shown().reaches_end() && pane.shown().share() > 0.99);
}

#[test]
fn counts_every_hit_and_knows_which_one_is_selected() {
    let (logs, mut pane) = (long_log(), Pane::new(merged("0.")));
    pane.go_to(SourceId(0), 2500);
    logs.serve(&mut pane);
    let (window, row) = (pane.shown(), pane.selected.as_ref().unwrap());
    assert_eq!(
        (
            window.tally.hits,
            window.tally.bytes_left,
            window.ordinal(row.cursor)
        ),
        (300, 0, Some(250))
    );
}

#[test]
fn evidence_shows_through_a_filter_until_the_filter_changes() {
    let (logs, mut pane) = (long_log(), Pane::new(merged("n7.")));
    pane.cite(citations(&[2000, 5]));
    logs.serve(&mut pane);
    assert_eq!(
        (shown(&pane).as_str(), selected(&pane)),
        ("(a5) a7 (a2000)", Some(2000))
    );
    assert!(matches!(
        pane.take_arrival(),
        Some(Arrival::Featured(Cursor { line: 2000, .. }))
    ));
    pane.step_evidence(Direction::Backward);
    logs.serve(&mut pane);
    assert_eq!(selected(&pane), Some(5));
    pane.set_filter(merged("n8."));
    logs.serve(&mut pane);
    assert_eq!(
        (shown(&pane).as_str(), pane.steps_through_evidence()),
        ("a8", false)
    );
}

#[test]
fn context_grows_and_clearing_the_query_stays_with_the_line() {
    let (logs, mut pane) = (long_log(), Pane::new(merged("n128.")));
    logs.serve(&mut pane);
    pane.step_rows(Direction::Forward, |_| true);
    let hit = pane.selected.clone().unwrap();
    pane.show_context(&hit);
    logs.serve(&mut pane);
    assert_eq!(
        shown(&pane),
        "(a125) (a126) (a127) a128 (a129) (a130) (a131)"
    );
    pane.show_context(&hit);
    logs.serve(&mut pane);
    assert_eq!(pane.shown().rows.len(), 31);
    pane.set_filter(merged(""));
    logs.serve(&mut pane);
    assert_eq!(selected(&pane), Some(128));
}

#[test]
fn folds_open_and_close_and_never_hide_a_cited_trace_line() {
    let text = [
        at(1, "same"),
        at(2, "same"),
        at(3, "fail"),
        "\tat a.B.c(B.java:1)\n".into(),
    ]
    .concat();
    let (logs, mut pane) = (Logs::new(&[&text], 10), Pane::new(own_order("")));
    logs.serve(&mut pane);
    for expected in ["a1 a2 a3-4", "a1x2 a3-4"] {
        pane.toggle_fold(&pane.shown().rows[0].clone());
        logs.serve(&mut pane);
        assert_eq!(shown(&pane), expected);
    }
    pane.cite(citations(&[1, 2, 4]));
    logs.serve(&mut pane);
    pane.step_evidence(Direction::Forward);
    logs.serve(&mut pane);
    assert_eq!(
        (shown(&pane).as_str(), selected(&pane)),
        ("a1x2 a3 (a4)", Some(4))
    );
}

#[test]
fn shows_the_hits_so_far_until_the_first_is_sure() {
    // Every log begins at the same time and is longer than the first read. The last has the earliest hit.
    let filler = at(1, &"x".repeat(200 << 10));
    let texts = [30, 20, 10].map(|second| filler.clone() + &at(second, "hit"));
    let logs = Logs::new(&texts.each_ref().map(String::as_str), 64);
    let mut pane = Pane::new(merged("hit"));
    let mut pager = Pager::new(logs.corpus.clone(), pane.filter.clone(), Purpose::Display);
    let ask = pane.next_ask().unwrap();
    pane.take(pane.generation, &ask, logs.round(&mut pager, &ask));
    let sources =
        |pane: &Pane| Vec::from_iter(pane.shown().rows.iter().map(|row| row.cursor.source.0));
    assert_eq!((sources(&pane), pane.is_changing()), (vec![0], true));
    logs.serve(&mut pane);
    assert_eq!((sources(&pane), pane.is_changing()), (vec![2, 1, 0], false));
}
