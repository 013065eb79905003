//! What lies under the pointer.

use std::ops::Range;

use super::fact::Shape;
use super::lanes::Spot;
use super::paint::{Point, Scene, drawn_extent};
use super::rows::LaneRow;
use crate::model::Micros;

/// How far from a bar or an edge the pointer may be, in pixels.
const SLACK: f64 = 5.0;
/// A piece that is wider than this is easy to hit, and can spare its edges to a neighbour that is not.
const WIDE: f64 = 4.0 * SLACK;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Hit {
    Minimap,
    Axis,
    Label(usize),
    Spot(Spot),
    Nothing,
}

impl Scene<'_> {
    pub fn hit(&self, (x, y): Point) -> Hit {
        if y < self.frame.lanes_top {
            return if x < self.frame.plot_left {
                Hit::Nothing
            } else if y < self.frame.minimap_bottom {
                Hit::Minimap
            } else {
                Hit::Axis
            };
        }
        let Some(row) = self.visible_rows().find(|row| y < row.bottom) else {
            return Hit::Nothing;
        };
        let has_facts = self.chart.lanes[row.lane].facts().next().is_some();
        if x < self.frame.plot_left || y < self.levels(row).top || !has_facts {
            return Hit::Label(row.lane);
        }
        self.spot_at(row, (x, y)).map_or(Hit::Nothing, Hit::Spot)
    }

    /// The time at `x`, or that of a bar's edge close by.
    pub fn snapped_time(&self, x: f64) -> Option<Micros> {
        let scale = self.scale?;
        let x = x.clamp(scale.left, scale.right);
        let pieces = self
            .visible_rows()
            .flat_map(|row| self.chart.lanes[row.lane].bars.pieces(&scale));
        let edges = pieces.flat_map(|piece| [piece.bar.from, piece.bar.to]);
        let near = edges
            .map(|time| ((scale.x(time) - x).abs(), time))
            .filter(|(distance, _)| *distance <= SLACK);
        Some(
            near.min_by(|a, b| a.0.total_cmp(&b.0))
                .map_or(scale.time(x), |(_, time)| time),
        )
    }

    fn spot_at(&self, row: LaneRow, (x, y): Point) -> Option<Spot> {
        let lane = &self.chart.lanes[row.lane];
        let spot = |fact| Spot {
            lane: row.lane,
            fact,
        };
        let Some(scale) = self.scale.filter(|_| lane.has_times()) else {
            return self
                .chips(lane)
                .iter()
                .find(|chip| (chip.left..=chip.right).contains(&x))
                .map(|chip| spot(chip.fact));
        };
        let levels = self.levels(row);
        let is_low = y > levels.bars.midpoint(levels.events) && !lane.events.bars().is_empty();
        let on_events = is_low || lane.bars.bars().is_empty();
        let pieces = if on_events { &lane.events } else { &lane.bars }.pieces(&scale);
        let seen = pieces
            .iter()
            .map(|piece| (piece.bar, drawn_extent(piece, &pieces)));
        let near = seen
            .filter(|(_, at)| !at.is_empty() && (at.start - SLACK..=at.end + SLACK).contains(&x));
        let best = near.min_by_key(|(bar, at)| rank(bar.shape, at, x));
        best.map(|(bar, _)| spot(bar.fact))
    }
}

/// How surely the pointer means a piece, surest first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Aim {
    OnNarrow,
    BesideNarrow,
    OnWide,
    Beside,
}

/// The least wins. Of equals that is the narrowest, since a wide piece can be reached elsewhere.
fn rank(shape: Shape, at: &Range<f64>, x: f64) -> (Aim, u32, u32) {
    let mut width = at.end - at.start;
    if shape == Shape::Hazard {
        // Hatching lies over other bars, however wide it is.
        width = width.min(WIDE);
    }
    let distance = (at.start - x).max(x - at.end).max(0.0);
    let aim = match shape {
        _ if distance == 0.0 && width <= WIDE => Aim::OnNarrow,
        _ if distance == 0.0 => Aim::OnWide,
        // A line that begins where a run ends takes nothing from the run.
        Shape::Wait => Aim::Beside,
        _ if width <= WIDE / 2.0 => Aim::BesideNarrow,
        _ => Aim::Beside,
    };
    (aim, distance as u32, width as u32)
}

#[cfg(test)]
mod tests {
    use super::super::sample::{between, chart, run};
    use super::super::{Fact, Frame, LaneRows, Metrics, Scale, Window};
    use super::*;
    use crate::model::{Run, SECOND};
    use crate::report::Tables;
    use crate::web::chart::Gaps;
    use crate::web::zone::Zone;

    #[test]
    fn finds_what_is_drawn_at_a_point() {
        let runs = vec![run("api", 0, 50), run("api", 50, 50), run("api", 80, 100)];
        let chart = chart(Tables {
            runs,
            ..Tables::default()
        });
        let (axis, rows, frame) = (
            chart.axis(&[], Gaps::Folded).unwrap(),
            LaneRows::new(&chart),
            Frame::new(1000.0, 400.0).with_axis(),
        );
        let scale = Scale::new(&axis, Window::WHOLE, frame.plot_left, frame.plot_right);
        let (zone, metrics) = (Zone::default(), Metrics::new(|_, _| 6.0));
        let scene = Scene::new(&chart, &rows, frame, Some(scale), &zone, &metrics);
        let y = frame.lanes_top + rows.of_lane(2, &frame).unwrap().top + 18.0;
        let run_at = |second: i64| match scene.hit((scale.x(second * SECOND), y)) {
            Hit::Spot(Spot {
                lane: 2,
                fact: Fact::Run(row),
            }) => Some(row),
            _ => None,
        };
        assert_eq!(
            [20, 50, 65, 90].map(run_at),
            [Some(0), Some(1), None, Some(2)]
        );
        assert_eq!(
            [(20.0, y), (500.0, 5.0), (500.0, 40.0)].map(|at| scene.hit(at)),
            [Hit::Label(2), Hit::Minimap, Hit::Axis]
        );
        assert_eq!(
            scene.snapped_time(scale.x(80 * SECOND) - 3.0),
            Some(80 * SECOND)
        );
    }

    #[test]
    fn a_short_run_and_its_cross_are_not_lost_to_the_back_off_beside_it() {
        let crash = |back_off_until| Run {
            failed: true,
            back_off: Some(between(503, back_off_until)),
            ..run("api", 500, 503)
        };
        for (until, further_on) in [(503, None), (600, Some(Fact::BackOff(0)))] {
            let chart = chart(Tables {
                runs: vec![crash(until), run("api", 0, 10), run("api", 900, 1000)],
                ..Tables::default()
            });
            let axis = chart.axis(&[], Gaps::ToScale).unwrap();
            let (rows, frame) = (LaneRows::new(&chart), Frame::new(1000.0, 400.0).with_axis());
            let scale = Scale::new(&axis, Window::WHOLE, frame.plot_left, frame.plot_right);
            let (zone, metrics) = (Zone::default(), Metrics::new(|_, _| 6.0));
            let scene = Scene::new(&chart, &rows, frame, Some(scale), &zone, &metrics);
            let y = frame.lanes_top + rows.of_lane(2, &frame).unwrap().top + 18.0;
            let fact_at = |offset: f64| match scene.hit((scale.x(500 * SECOND) + offset, y)) {
                Hit::Spot(spot) => Some(spot.fact),
                _ => None,
            };
            assert_eq!([-2.0, 1.0, 3.0, 9.0].map(fact_at), [Some(Fact::Run(0)); 4]);
            assert_eq!(fact_at(30.0), further_on);
        }
    }
}
