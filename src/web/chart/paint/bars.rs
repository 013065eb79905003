//! One lane's bars and events, and as many of their captions as fit without touching.

use std::cmp::Reverse;

use super::super::fact::{Fact, Shape, Tone};
use super::super::lanes::{Kind, Lane};
use super::super::rows::Row;
use super::super::scale::Scale;
use super::super::track::{FINEST, Piece};
use super::shapes::{self, CROSS, Figure, HALF, TIP};
use super::{Font, Ink, Rect, Scene, Surface};
use crate::model::counted;

/// The space between a caption and what is next to it.
const PADDING: f64 = 5.0;
/// A track with more pieces than this has no room for words, and making them would slow every frame.
const MOST_CAPTIONED: usize = 60;

/// The parts of a track that already hold a shape or a caption.
#[derive(Default)]
struct Taken(Vec<(f64, f64)>);

impl Taken {
    /// Takes the first of `starts` at which `width` is free and within the plot.
    fn claim(&mut self, starts: &[f64], width: f64, scale: &Scale) -> Option<f64> {
        let is_free = |left: f64| {
            let within = scale.left <= left && left + width <= scale.right - 2.0;
            within && self.0.iter().all(|&(from, to)| to <= left || left + width <= from)
        };
        let left = starts.iter().copied().find(|&left| is_free(left))?;
        self.0.push((left - PADDING, left + width + PADDING));
        Some(left)
    }
}

impl Scene<'_> {
    pub(super) fn paint_shapes(&self, row: Row, scale: &Scale, surface: &mut dyn Surface) {
        let (lane, levels) = (&self.chart.lanes[row.lane], self.levels(row));
        let mut bars = lane.bars.pieces(scale);
        if !lane.bars.bars().is_empty() {
            shapes::no_data(scale.left, scale.right, levels.bars, surface);
        }
        // Lines first and hatching last, with the finest pieces above their wide neighbours.
        bars.sort_by_key(|piece| (piece.bar.shape != Shape::Wait, piece.bar.shape == Shape::Hazard, is_fine(piece)));
        bars.iter().for_each(|piece| paint_piece(piece, levels.bars, scale, surface));
        for piece in bars.iter().filter(|piece| piece.bar.shape == Shape::Failed && !piece.merged) {
            Figure::new(piece.left, piece.right, levels.bars, Tone::Bad).failure(has_cross(piece, &bars), surface);
        }

        let mut events = lane.events.pieces(scale);
        events.sort_by_key(|piece| piece.bar.tone);
        for piece in &events {
            Figure::new(piece.left, piece.right, levels.events, piece.bar.tone).draw(Shape::Event, surface);
        }
    }

    pub(super) fn paint_captions(&self, row: Row, scale: &Scale, ground: Ink, surface: &mut dyn Surface) {
        let (lane, levels) = (&self.chart.lanes[row.lane], self.levels(row));
        let (bars, events) = (lane.bars.pieces(scale), lane.events.pieces(scale));
        if bars.len() <= MOST_CAPTIONED {
            self.caption_bars(lane, &bars, (levels.bars, ground), scale, surface);
        }
        if events.len() <= MOST_CAPTIONED {
            self.caption_events(&events, (levels.events, ground), scale, surface);
        }
        for piece in &bars {
            let area = Rect::new(piece.left, levels.bars - HALF, piece.right, levels.bars + HALF);
            self.paint_emphasis(piece.bar.fact, area, surface);
        }
        for piece in &events {
            let area = Rect::new(piece.left - 5.0, levels.events - 4.0, piece.right + 2.0, levels.events + 5.0);
            self.paint_emphasis(piece.bar.fact, area, surface);
        }
    }

    fn caption_bars(&self, lane: &Lane, pieces: &[Piece], at: (f64, Ink), scale: &Scale, surface: &mut dyn Surface) {
        let blocks = pieces.iter().filter(|piece| piece.bar.shape != Shape::Wait);
        let mut taken = Taken(blocks.map(|piece| reach(piece, pieces)).collect());
        for piece in most_urgent_first(pieces) {
            let captions = piece.bar.fact.captions(&self.chart.tables, lane.kind == Kind::Lock);
            let (left, right) = clear_part(piece, pieces, scale);
            let (outer_left, outer_right) = reach(piece, pieces);
            let tone = piece.bar.urgency();
            for caption in &captions {
                let width = self.metrics.width(caption, Font::Small);
                let fits = width + 2.0 * PADDING <= right - left;
                let centre = (left.midpoint(right) - width / 2.0).round();
                let beside = [outer_right + PADDING / 2.0, outer_left - PADDING - width];
                let start = match piece.bar.shape {
                    Shape::Block | Shape::Failed if fits => {
                        // Words about a bad end go next to that end.
                        let x = if piece.bar.shape == Shape::Failed {
                            right - PADDING - 3.0 - width
                        } else {
                            left + PADDING
                        };
                        surface.text((x, at.0), caption, Font::Small, Ink::Text);
                        break;
                    }
                    Shape::Hazard if fits => {
                        self.paint_words(centre, (at.0, Ink::Pale(tone)), caption, Ink::Text, surface);
                        break;
                    }
                    Shape::Wait if fits => taken.claim(&[centre, right - 2.0 * PADDING - width], width, scale),
                    Shape::Wait if !piece.bar.open_end => None,
                    _ => taken.claim(&beside, width, scale),
                };
                if let Some(start) = start {
                    self.paint_words(start, at, caption, Ink::Word(tone), surface);
                    break;
                }
            }
        }
        let first_run = lane.bars.bars().first().filter(|bar| lane.unseen > 0 && matches!(bar.fact, Fact::Run(_)));
        if let Some(first_run) = first_run {
            let caption = format!("{} not seen", counted(lane.unseen, "restart", "restarts"));
            let width = self.metrics.width(&caption, Font::Small);
            if let Some(start) = taken.claim(&[scale.x(first_run.from) - 3.0 * PADDING - width], width, scale) {
                self.paint_words(start, at, &caption, Ink::Muted, surface);
            }
        }
    }

    fn caption_events(&self, pieces: &[Piece], at: (f64, Ink), scale: &Scale, surface: &mut dyn Surface) {
        let mut taken = Taken(pieces.iter().map(|piece| (piece.left - PADDING, piece.left + PADDING)).collect());
        for piece in most_urgent_first(pieces) {
            let caption = piece.bar.fact.what(&self.chart.tables);
            let width = self.metrics.width(&caption, Font::Small);
            let (left, right) = (piece.left.max(scale.left), piece.right.min(scale.right));
            let mut starts = vec![left + 9.0];
            if right - left > width + 4.0 * PADDING {
                starts.extend([left.midpoint(right) - width / 2.0, right - 2.0 * PADDING - width]);
            }
            starts.extend([right + PADDING, left - 9.0 - width]);
            if let Some(start) = taken.claim(&starts, width, scale) {
                self.paint_words(start, at, &caption, Ink::Word(piece.bar.tone), surface);
            }
        }
    }

    /// Writes over whatever line runs through the place.
    fn paint_words(&self, left: f64, (middle, ground): (f64, Ink), text: &str, ink: Ink, surface: &mut dyn Surface) {
        let right = left + self.metrics.width(text, Font::Small);
        surface.rect(Rect::new(left - 2.0, middle - 6.0, right + 2.0, middle + 6.0), ground);
        surface.text((left, middle), text, Font::Small, ink);
    }
}

fn paint_piece(piece: &Piece, middle: f64, scale: &Scale, surface: &mut dyn Surface) {
    let bar = piece.bar;
    let whole = Figure::new(piece.left, piece.right, middle, bar.tone);
    if piece.merged {
        return surface.rect(whole.rect(if bar.shape == Shape::Wait { 1.0 } else { HALF }), Ink::Edge(bar.urgency()));
    }
    let whole = Figure { open_start: bar.open_start, open_end: bar.open_end && bar.shape != Shape::Failed, ..whole };
    match bar.inferred_from.map(|time| scale.x(time).round()) {
        Some(split) if split < piece.left + FINEST => Figure { inferred: true, ..whole }.draw(bar.shape, surface),
        Some(split) if split < piece.right - FINEST => {
            Figure { left: split - 1.0, inferred: true, open_start: false, ..whole }.draw(bar.shape, surface);
            Figure { right: split, open_end: false, ..whole }.draw(bar.shape, surface);
        }
        _ => whole.draw(bar.shape, surface),
    }
}

fn is_fine(piece: &Piece) -> bool {
    piece.right - piece.left <= FINEST
}

fn most_urgent_first<'a>(pieces: &'a [Piece<'a>]) -> Vec<&'a Piece<'a>> {
    let mut pieces: Vec<_> = pieces.iter().collect();
    pieces.sort_by_key(|piece| Reverse(piece.bar.urgency()));
    pieces
}

/// Whether a failed piece has clear space after it for its cross.
fn has_cross(piece: &Piece, pieces: &[Piece]) -> bool {
    let in_the_way =
        |other: &Piece| other.bar.shape != Shape::Wait && other.left < piece.right + CROSS && other.right > piece.right;
    piece.bar.shape == Shape::Failed && pieces.len() <= MOST_CAPTIONED && !pieces.iter().any(in_the_way)
}

/// From where to where a piece is drawn, with its pointed ends and its cross.
fn reach(piece: &Piece, pieces: &[Piece]) -> (f64, f64) {
    let tip = |open: bool| if open { TIP } else { 0.0 };
    (
        piece.left - tip(piece.bar.open_start),
        piece.right + if has_cross(piece, pieces) { CROSS } else { tip(piece.bar.open_end) },
    )
}

/// The widest part of a piece that is on screen and that no other piece is drawn over.
fn clear_part(piece: &Piece, pieces: &[Piece], scale: &Scale) -> (f64, f64) {
    let (mut left, mut right) = (piece.left.max(scale.left), piece.right.min(scale.right));
    let covers = |other: &&Piece| match other.bar.shape {
        Shape::Wait => false,
        Shape::Hazard => piece.bar.shape != Shape::Hazard,
        _ => piece.bar.shape != Shape::Hazard && other.left > piece.left,
    };
    for other in pieces.iter().filter(covers) {
        if other.left < right && other.right > left {
            (left, right) =
                if other.left - left >= right - other.right { (left, other.left) } else { (other.right, right) };
        }
    }
    (left, right)
}
