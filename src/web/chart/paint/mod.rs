//! Draws the chart on any [`Surface`]. Nothing is clipped: the labels cover the bars, and the header covers both.

mod bars;
mod captions;
mod header;
mod labels;
mod names;
mod picture;
mod shapes;
mod surface;
mod untimed;

pub(super) use bars::drawn_extent;
pub(crate) use picture::Picture;
pub(crate) use shapes::Key;
pub(crate) use surface::{Font, Ink, Metrics, Pen, Point, Rect, Surface};

use super::fact::{Fact, Tone};
use super::lanes::{Chart, LaneKind};
use super::minimap::Minimap;
use super::rows::{Frame, LaneRow, LaneRows};
use super::scale::Scale;
use super::ticks::{self, Fold, Tick};
use crate::model::{Interval, Micros, counted};
use crate::web::zone::Zone;

const DIMMED: f64 = 0.3;

/// What stands out.
#[derive(Clone, Copy, Default)]
pub(crate) struct Emphasis<'a> {
    /// By lane. The others are dimmed. If it is empty, none is.
    pub lit: &'a [bool],
    /// The lane that the keyboard is on.
    pub lane: Option<usize>,
    pub selected: Option<Fact>,
    pub hovered: Option<Fact>,
    pub noted: &'a [Fact],
    pub range: Option<Interval>,
    /// The time of the selected line.
    pub cursor: Option<Micros>,
}

/// Everything that one picture depends on.
pub(crate) struct Scene<'a> {
    pub chart: &'a Chart,
    pub rows: &'a LaneRows,
    pub frame: Frame,
    /// `None` if nothing has a time.
    pub scale: Option<Scale<'a>>,
    pub zone: &'a Zone,
    pub metrics: &'a Metrics,
    pub scroll: f64,
    pub emphasis: Emphasis<'a>,
    pub minimap: Option<&'a Minimap>,
}

/// Heights within a row.
#[derive(Clone, Copy)]
pub(super) struct Levels {
    /// The top of the tracks, which is below the label on a narrow screen.
    pub top: f64,
    pub bars: f64,
    pub events: f64,
}

impl<'a> Scene<'a> {
    pub fn new(
        chart: &'a Chart,
        rows: &'a LaneRows,
        frame: Frame,
        scale: Option<Scale<'a>>,
        zone: &'a Zone,
        metrics: &'a Metrics,
    ) -> Self {
        Self {
            chart,
            rows,
            frame,
            scale,
            zone,
            metrics,
            scroll: 0.0,
            emphasis: Emphasis::default(),
            minimap: None,
        }
    }

    pub fn paint(&self, surface: &mut dyn Surface) {
        let Frame { width, height, .. } = self.frame;
        let ticks = self
            .scale
            .map(|scale| ticks::ticks(&scale, self.zone))
            .unwrap_or_default();
        let folds = self.scale.as_ref().map(ticks::folds).unwrap_or_default();
        surface.rect(Rect::new(0.0, 0.0, width, height), Ink::Surface);
        for row in self.visible_rows() {
            self.paint_row(row, &ticks, &folds, surface);
        }
        if let Some(scale) = &self.scale {
            self.paint_header(scale, &ticks, &folds, surface);
            self.paint_range_and_cursor(scale, surface);
        }
        self.paint_lanes_below(surface);
    }

    /// Many systems hide their scrollbars, and a picture has none.
    fn paint_lanes_below(&self, surface: &mut dyn Surface) {
        let Frame {
            width,
            height,
            lanes_top,
            ..
        } = self.frame;
        let below = self
            .rows
            .from(self.scroll + height - lanes_top + 2.0, &self.frame)
            .count();
        if below > 0 {
            let text = format!("{} below", counted(below as u64, "more lane", "more lanes"));
            let area = Rect::new(
                (width - self.metrics.width(&text, Font::Small) - 16.0).round(),
                height - 18.0,
                width + 1.0,
                height + 1.0,
            );
            surface.rect(area, Ink::Sunken);
            surface.line(&area.outline(), Ink::LineStrong, Pen::Thin);
            surface.text(
                (area.left + 8.0, height - 9.0),
                &text,
                Font::Small,
                Ink::Muted,
            );
        }
    }

    /// With their tops and bottoms in the picture's own pixels.
    pub(super) fn visible_rows(&self) -> impl Iterator<Item = LaneRow> {
        let offset = self.frame.lanes_top - self.scroll.round();
        let rows = self.rows.from(self.scroll, &self.frame);
        let rows = rows.map(move |row| LaneRow {
            top: row.top + offset,
            bottom: row.bottom + offset,
            ..row
        });
        rows.take_while(|row| row.top < self.frame.height)
    }

    pub(super) fn levels(&self, row: LaneRow) -> Levels {
        let lane = &self.chart.lanes[row.lane];
        let top = if self.frame.stacked {
            row.top + Frame::LABEL_LINE
        } else {
            row.top
        };
        let middle = top.midpoint(row.bottom).floor();
        if lane.has_two_lines() {
            Levels {
                top,
                bars: middle - 8.0,
                events: middle + 9.0,
            }
        } else {
            Levels {
                top,
                bars: middle,
                events: middle,
            }
        }
    }

    fn paint_row(&self, row: LaneRow, ticks: &[Tick], folds: &[Fold], surface: &mut dyn Surface) {
        let lane = &self.chart.lanes[row.lane];
        let Frame {
            width,
            plot_left,
            stacked,
            ..
        } = self.frame;
        let ground = match lane.kind {
            _ if self.emphasis.lane == Some(row.lane) => Ink::Pale(Tone::Lead),
            LaneKind::Section => Ink::Sunken,
            _ => Ink::Surface,
        };
        let opacity = if self.is_dimmed(row.lane) {
            DIMMED
        } else {
            1.0
        };
        surface.rect(Rect::new(0.0, row.top, width, row.bottom), ground);

        match self.scale.filter(|_| lane.has_times()) {
            Some(scale) => {
                let top = self.levels(row).top;
                for tick in ticks {
                    surface.rect(Rect::new(tick.x, top, tick.x + 1.0, row.bottom), Ink::Line);
                }
                surface.opacity(opacity);
                self.paint_shapes(row, &scale, surface);
                for fold in folds {
                    header::veil(fold, top, row.bottom, surface);
                }
                surface.opacity(opacity);
                self.paint_captions(row, &scale, ground, surface);
            }
            None => {
                surface.opacity(opacity);
                self.paint_untimed(row, surface);
            }
        }

        surface.opacity(1.0);
        if !stacked && lane.facts().next().is_some() {
            surface.rect(Rect::new(0.0, row.top, plot_left, row.bottom), ground);
        }
        if lane.kind != LaneKind::Tally {
            surface.rect(
                Rect::new(0.0, row.bottom - 1.0, width, row.bottom),
                Ink::Line,
            );
        }
        surface.opacity(opacity.sqrt());
        self.paint_label(row, surface);
        surface.opacity(1.0);
    }

    fn is_dimmed(&self, lane: usize) -> bool {
        let family = self.emphasis.lit.get(lane..self.chart.lanes[lane].end);
        family.is_some_and(|family| !family.contains(&true))
    }

    /// Rings a fact that is selected or under the pointer, and flags one that has a note.
    fn paint_emphasis(&self, fact: Fact, area: Rect, surface: &mut dyn Surface) {
        let ring = Rect::new(
            area.left - 2.0,
            area.top - 2.0,
            area.right + 2.0,
            area.bottom + 2.0,
        );
        if self.emphasis.selected == Some(fact) {
            surface.line(&ring.outline(), Ink::Text, Pen::Bold);
        } else if self.emphasis.hovered == Some(fact) {
            surface.line(&ring.outline(), Ink::Muted, Pen::Thin);
        }
        if self.emphasis.noted.contains(&fact) {
            let (x, y) = (area.left.max(self.frame.plot_left), area.top - 3.0);
            surface.polygon(&[(x, y), (x + 10.0, y), (x, y + 10.0)], Ink::Accent);
        }
    }
}
