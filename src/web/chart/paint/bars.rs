//! One lane's bars and events.

use std::ops::Range;

use super::super::fact::{Shape, Tone};
use super::super::rows::LaneRow;
use super::super::scale::Scale;
use super::super::track::{FINEST, Piece};
use super::shapes::{self, CROSS, Figure, HALF};
use super::{Ink, Scene, Surface};

/// A track with more pieces than this has no room for words or crosses, and placing them would slow every frame.
pub(super) const CROWDED: usize = 60;

impl Scene<'_> {
    pub(super) fn paint_shapes(&self, row: LaneRow, scale: &Scale, surface: &mut dyn Surface) {
        let (lane, levels) = (&self.chart.lanes[row.lane], self.levels(row));
        let mut bars = lane.bars.pieces(scale);
        if !lane.bars.bars().is_empty() {
            shapes::no_data(scale.left, scale.right, levels.bars, surface);
        }
        // Lines first and hatching last, with the finest pieces above their wide neighbours.
        bars.sort_by_key(|piece| {
            (
                piece.bar.shape != Shape::Wait,
                piece.bar.shape == Shape::Hazard,
                is_fine(piece),
            )
        });
        for piece in &bars {
            let left = drawn_left(piece, &bars);
            if left < piece.right {
                paint_piece(&Piece { left, ..*piece }, levels.bars, scale, surface);
            }
        }
        for piece in bars
            .iter()
            .filter(|piece| piece.bar.shape == Shape::Failed && !piece.merged)
        {
            let figure = Figure::new(piece.left, piece.right, levels.bars, Tone::Bad);
            figure.failed_edge(surface);
            if has_cross(piece, &bars) {
                figure.cross(surface);
            }
        }

        let mut events = lane.events.pieces(scale);
        events.sort_by_key(|piece| piece.bar.tone);
        for piece in &events {
            Figure::new(piece.left, piece.right, levels.events, piece.bar.tone)
                .draw(Shape::Event, surface);
        }
    }
}

/// A back-off begins where its run failed, and must not strike out the cross.
fn drawn_left(piece: &Piece, pieces: &[Piece]) -> f64 {
    let follows_cross =
        |run: &Piece| (run.right - piece.left).abs() <= FINEST && has_cross(run, pieces);
    if piece.bar.shape == Shape::Wait && pieces.len() <= CROWDED && pieces.iter().any(follows_cross)
    {
        (piece.left + CROSS + 2.0).min(piece.right)
    } else {
        piece.left
    }
}

/// Where a piece is seen, with its cross if it has one. Empty if another's cross hides it.
pub(in crate::web::chart) fn drawn_extent(piece: &Piece, pieces: &[Piece]) -> Range<f64> {
    let cross = if has_cross(piece, pieces) { CROSS } else { 0.0 };
    drawn_left(piece, pieces)..piece.right + cross
}

fn paint_piece(piece: &Piece, middle: f64, scale: &Scale, surface: &mut dyn Surface) {
    let bar = piece.bar;
    let whole = Figure::new(piece.left, piece.right, middle, bar.tone);
    if piece.merged {
        return surface.rect(
            whole.rect(if bar.shape == Shape::Wait { 1.0 } else { HALF }),
            Ink::Edge(bar.urgency()),
        );
    }
    let whole = Figure {
        open_start: bar.open_start,
        open_end: bar.open_end && bar.shape != Shape::Failed,
        ..whole
    };
    match bar.inferred_from.map(|time| scale.x(time).round()) {
        Some(split) if split < piece.left + FINEST => Figure {
            inferred: true,
            ..whole
        }
        .draw(bar.shape, surface),
        Some(split) if split < piece.right - FINEST => {
            Figure {
                left: split - 1.0,
                inferred: true,
                open_start: false,
                ..whole
            }
            .draw(bar.shape, surface);
            Figure {
                right: split,
                open_end: false,
                ..whole
            }
            .draw(bar.shape, surface);
        }
        _ => whole.draw(bar.shape, surface),
    }
}

fn is_fine(piece: &Piece) -> bool {
    piece.right - piece.left <= FINEST
}

/// Whether a failed piece has clear space after it for its cross.
pub(super) fn has_cross(piece: &Piece, pieces: &[Piece]) -> bool {
    let in_the_way = |other: &Piece| {
        other.bar.shape != Shape::Wait
            && other.left < piece.right + CROSS
            && other.right > piece.right
    };
    piece.bar.shape == Shape::Failed && pieces.len() <= CROWDED && !pieces.iter().any(in_the_way)
}
