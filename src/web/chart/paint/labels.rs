//! The name of a lane, and what it has to say in sum.

use super::super::lanes::LaneKind;
use super::super::rows::{Frame, LaneRow};
use super::{Font, Ink, Pen, Scene, Surface};

const INDENT: f64 = 12.0;
const MARGIN: f64 = 10.0;
/// A label must differ from so many lanes on each side, which is more than a screen shows.
const NEIGHBOURS: usize = 100;

impl Scene<'_> {
    pub(super) fn paint_label(&self, row: LaneRow, surface: &mut dyn Surface) {
        let lane = &self.chart.lanes[row.lane];
        let Frame {
            stacked,
            width,
            plot_left,
            ..
        } = self.frame;
        let has_facts = lane.facts().next().is_some();
        let left = 26.0 + INDENT * lane.depth.saturating_sub(1) as f64;
        let room = if stacked || !has_facts {
            width
        } else {
            plot_left
        } - MARGIN
            - left;
        let two_lines = !stacked && lane.has_times() && !lane.detail.is_empty();
        let middle = row.top.midpoint(row.bottom).floor();
        let y = match (stacked && has_facts, two_lines) {
            (true, _) => row.top + 10.0,
            (_, true) => middle - 7.0,
            _ => middle,
        };

        if self.chart.has_children(row.lane) {
            let x = left - 10.0;
            let open = [(x - 3.5, y - 2.0), (x, y + 1.5), (x + 3.5, y - 2.0)];
            let closed = [(x - 1.5, y - 3.5), (x + 2.0, y), (x - 1.5, y + 3.5)];
            surface.line(
                if self.rows.is_open(row.lane) {
                    &open
                } else {
                    &closed
                },
                Ink::Muted,
                Pen::Thin,
            );
        }
        let (font, ink) = match lane.kind {
            LaneKind::Section => (Font::Heading, Ink::Text),
            LaneKind::Group => (Font::Label, Ink::Muted),
            LaneKind::Lock | LaneKind::Tally | LaneKind::Plain => (Font::Label, Ink::Text),
        };
        let shares_line = !lane.detail.is_empty()
            && (!has_facts || (stacked && (lane.has_times() || lane.kind == LaneKind::Tally)));
        let detail_room = if shares_line {
            self.metrics
                .width(&lane.detail, Font::Small)
                .min(room * 0.45)
                + MARGIN
        } else {
            0.0
        };
        let whole_label = self.rows.label(self.chart, row.lane);
        let first_neighbour = row.lane.saturating_sub(NEIGHBOURS);
        let around = self.chart.lanes[first_neighbour..]
            .iter()
            .take(2 * NEIGHBOURS);
        let peers =
            around.filter(|other| other.timeline == lane.timeline && other.kind == lane.kind);
        let mut others = peers.map(|other| other.label.as_str());
        let label = self
            .metrics
            .fit_among(&whole_label, &mut others, font, room - detail_room);
        surface.text((left, y), &label, font, ink);

        let detail_ink = if lane.kind == LaneKind::Tally {
            Ink::Muted
        } else {
            Ink::Word(lane.tone)
        };
        if two_lines {
            surface.text(
                (left, middle + 7.0),
                &self.metrics.clip(&lane.detail, Font::Small, room),
                Font::Small,
                detail_ink,
            );
        } else if shares_line {
            let used = self.metrics.width(&label, font) + MARGIN;
            surface.text(
                (left + used, y),
                &self.metrics.clip(&lane.detail, Font::Small, room - used),
                Font::Small,
                detail_ink,
            );
        }
    }
}
