//! A row of bars in time order, and the pieces that they make on screen.

use serde::{Deserialize, Serialize};

use super::fact::{Fact, Shape, Tone};
use super::scale::Scale;
use super::time::{extent, is_age, place};
use crate::model::{Basis, MINUTE, Micros};
use crate::report::Tables;

/// No piece is narrower than this, in pixels.
pub(super) const FINEST: f64 = 3.0;
/// A track with no more bars than this draws each of them, however close they are.
const FEW: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Bar {
    pub from: Micros,
    pub to: Micros,
    /// From here to `to` the bar is inferred or approximate. `None` if all of it is known.
    pub inferred_from: Option<Micros>,
    pub open_start: bool,
    pub open_end: bool,
    pub shape: Shape,
    pub tone: Tone,
    pub fact: Fact,
}

impl Bar {
    /// `None` for a fact with no times.
    pub fn of(fact: Fact, tables: &Tables) -> Option<Self> {
        let span = fact.span(tables);
        let drawn = extent(&span, tables.age_origin)?;
        let rounded = [span.earliest(), span.latest()]
            .iter()
            .flatten()
            .any(|moment| moment.basis != Basis::Stated);
        let from_logs =
            matches!(fact, Fact::Run(row) | Fact::Stop(row) if tables.runs[row].inferred);
        let last_seen = span
            .last_seen
            .map(|seen| place(seen, tables.age_origin).max(drawn.from));
        let shown = |edge: Option<_>| {
            edge.is_some_and(|edge| is_age(place(edge, tables.age_origin)) == is_age(drawn.from))
        };
        // A condition is written when it changes, so between two changes that are close no other is likely to be missed.
        let trusted = if matches!(fact, Fact::Condition(_)) {
            15 * MINUTE
        } else {
            0
        };
        let (shape, tone) = fact.look(tables);
        Some(Self {
            from: drawn.from,
            to: drawn.to,
            inferred_from: if rounded || from_logs {
                Some(drawn.from)
            } else {
                last_seen.filter(|&seen| seen + trusted < drawn.to)
            },
            open_start: !shown(span.start),
            open_end: !shown(span.end),
            shape,
            tone,
            fact,
        })
    }

    pub fn urgency(&self) -> Tone {
        if self.shape == Shape::Failed {
            Tone::Bad
        } else {
            self.tone
        }
    }
}

/// A bar's place on screen. It may stand for many bars that are finer than the eye can part.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Piece<'a> {
    pub left: f64,
    pub right: f64,
    /// The most urgent of the bars.
    pub bar: &'a Bar,
    pub merged: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Track {
    /// By start. They may overlap.
    bars: Vec<Bar>,
    /// The latest end among `bars[..=i]`, which makes the first visible bar a binary search.
    reach: Vec<Micros>,
}

impl Track {
    pub fn new(mut bars: Vec<Bar>) -> Self {
        bars.sort_by_key(|bar| bar.from);
        let reach = bars.iter().scan(Micros::MIN, |reach, bar| {
            *reach = bar.to.max(*reach);
            Some(*reach)
        });
        Self {
            reach: reach.collect(),
            bars,
        }
    }

    pub fn bars(&self) -> &[Bar] {
        &self.bars
    }

    /// What is on screen, left to right. However many bars are short, they give no more pieces than there are pixels.
    pub fn pieces(&self, scale: &Scale) -> Vec<Piece<'_>> {
        let visible = scale.visible();
        let first = self.reach.partition_point(|&reach| reach < visible.from);
        let mut bars = self.bars[first..]
            .iter()
            .take_while(|bar| bar.from <= visible.to)
            .peekable();
        let mut pieces: Vec<Piece> = Vec::new();
        while let Some(mut bar) = bars.next() {
            if bar.to < visible.from {
                continue;
            }
            let left = scale.x(bar.from).round();
            let right = scale.x(bar.to).round().max(left + FINEST);
            let mut merged = false;
            if right - left <= FINEST && self.bars.len() > FEW {
                let edge = scale.time(right);
                while let Some(next) = bars.next_if(|next| next.to < edge) {
                    merged = true;
                    bar = if next.urgency() > bar.urgency() {
                        next
                    } else {
                        bar
                    };
                }
            }
            match pieces.last_mut() {
                Some(last)
                    if merged
                        && last.merged
                        && last.bar.urgency() == bar.urgency()
                        && left <= last.right + 1.0 =>
                {
                    last.right = right;
                }
                _ => pieces.push(Piece {
                    left,
                    right,
                    bar,
                    merged,
                }),
            }
        }
        pieces
    }
}

#[cfg(test)]
mod tests {
    use super::super::sample::{at, between, condition, run};
    use super::super::{Axis, Window};
    use super::*;
    use crate::model::{Health, Run, SECOND, Span};
    use crate::web::chart::Gaps;

    #[test]
    fn a_bar_is_inferred_after_its_last_sighting() {
        let span = Span {
            last_seen: at(4),
            ..between(0, 10)
        };
        let tables = Tables {
            runs: vec![
                Run {
                    span,
                    ..run("api", 0, 0)
                },
                run("api", 0, 10),
            ],
            ..Tables::default()
        };
        let inferred_from = |row| Bar::of(Fact::Run(row), &tables).unwrap().inferred_from;
        assert_eq!(
            (inferred_from(0), inferred_from(1)),
            (Some(4 * SECOND), None)
        );
    }

    #[test]
    fn fine_bars_merge_and_the_one_bad_bar_among_them_still_shows() {
        let health = |second| {
            if second == 70_000 {
                Health::Bad
            } else {
                Health::Good
            }
        };
        let conditions = (0..100_000)
            .map(|second| condition("dns", health(second), second, second + 1))
            .collect();
        let tables = Tables {
            conditions,
            ..Tables::default()
        };
        let track = Track::new(
            (0..100_000)
                .filter_map(|row| Bar::of(Fact::Condition(row), &tables))
                .collect(),
        );
        let axis = Axis::new(vec![0, 100_000 * SECOND], &[], Gaps::Folded).unwrap();
        let pieces = track.pieces(&Scale::new(&axis, Window::WHOLE, 0.0, 1000.0));
        let tones: Vec<_> = pieces.iter().map(|piece| piece.bar.tone).collect();
        assert_eq!(tones, [Tone::Good, Tone::Bad, Tone::Good]);
    }

    #[test]
    fn a_long_bar_shows_when_later_short_ones_are_off_screen() {
        let tables = Tables {
            runs: vec![run("a", 0, 100), run("a", 1, 2), run("a", 3, 4)],
            ..Tables::default()
        };
        let track = Track::new(
            (0..3)
                .filter_map(|row| Bar::of(Fact::Run(row), &tables))
                .collect(),
        );
        let axis = Axis::new(vec![0, 100 * SECOND], &[], Gaps::Folded).unwrap();
        let pieces = track.pieces(&Scale::new(
            &axis,
            Window { from: 0.5, to: 0.6 },
            0.0,
            1000.0,
        ));
        assert_eq!(
            pieces
                .iter()
                .map(|piece| piece.bar.fact)
                .collect::<Vec<_>>(),
            [Fact::Run(0)]
        );
    }
}
