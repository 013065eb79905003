//! Which lanes are open, and where each part of the picture lies.

use std::borrow::Cow;

use super::lanes::{Chart, Lane, LaneKind, Timeline};
use crate::model::grouped;

/// The lanes that are neither left out nor inside a closed one.
#[derive(Clone, Debug, Default)]
pub(crate) struct LaneRows {
    /// By lane, as is `left_out`.
    open: Vec<bool>,
    left_out: Vec<bool>,
    shown: Vec<usize>,
    /// The top of each shown lane and the bottom of the last, with labels beside and above the bars.
    tops: Vec<[f64; 2]>,
}

/// One lane's place, counted from the top of the first lane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LaneRow {
    pub lane: usize,
    pub top: f64,
    pub bottom: f64,
}

impl LaneRows {
    pub fn new(chart: &Chart) -> Self {
        let open = chart.lanes.iter().map(|lane| lane.starts_open).collect();
        Self::laid_out(chart, open, vec![false; chart.lanes.len()])
    }

    /// Leaves out all lanes but those that are `wanted`, and the headings above them.
    pub fn narrowed(&self, chart: &Chart, wanted: impl Fn(usize) -> bool) -> Self {
        let mut left_out = vec![true; chart.lanes.len()];
        let mut next_wanted = usize::MAX;
        for (index, lane) in chart.lanes.iter().enumerate().rev() {
            next_wanted = if wanted(index) { index } else { next_wanted };
            left_out[index] = next_wanted >= lane.end;
        }
        Self::laid_out(chart, self.open.clone(), left_out)
    }

    pub fn toggled(&self, chart: &Chart, lane: usize) -> Self {
        let mut open = self.open.clone();
        open[lane] = !open[lane];
        Self::laid_out(chart, open, self.left_out.clone())
    }

    /// Opens whatever hides the lanes that are `wanted`.
    pub fn revealing(&self, chart: &Chart, wanted: impl Fn(usize) -> bool) -> Self {
        let mut open = self.open.clone();
        let mut next_wanted = usize::MAX;
        for (index, lane) in chart.lanes.iter().enumerate().rev() {
            open[index] |= next_wanted < lane.end;
            next_wanted = if wanted(index) { index } else { next_wanted };
        }
        Self::laid_out(chart, open, self.left_out.clone())
    }

    fn laid_out(chart: &Chart, open: Vec<bool>, left_out: Vec<bool>) -> Self {
        let mut rows = Self {
            open,
            left_out,
            shown: Vec::new(),
            tops: Vec::new(),
        };
        let (mut index, mut top) = (0, [0.0; 2]);
        while let Some(lane) = chart.lanes.get(index) {
            if rows.left_out[index] {
                index = lane.end;
                continue;
            }
            rows.shown.push(index);
            rows.tops.push(top);
            top = [
                top[0] + height_beside_label(lane),
                top[1] + stacked_height(lane),
            ];
            index = if rows.open[index] {
                index + 1
            } else {
                lane.end
            };
        }
        rows.tops.push(top);
        rows
    }

    pub fn is_open(&self, lane: usize) -> bool {
        self.open[lane]
    }

    pub fn is_left_out(&self, lane: usize) -> bool {
        self.left_out[lane]
    }

    /// How many lanes with bars are not left out, and how many there are.
    pub fn count(&self, chart: &Chart) -> (u64, u64) {
        let (mut kept, mut all) = (0, 0);
        for (lane, &is_left_out) in chart.lanes.iter().zip(&self.left_out) {
            if lane.facts().next().is_some() {
                kept += u64::from(!is_left_out);
                all += 1;
            }
        }
        (kept, all)
    }

    /// The heading of the healthy lanes counts only those that are not left out.
    pub(super) fn label<'a>(&self, chart: &'a Chart, index: usize) -> Cow<'a, str> {
        let heading = &chart.lanes[index];
        if heading.kind != LaneKind::Group || heading.starts_open {
            return heading.label.as_str().into();
        }
        let counted_kind = match heading.timeline {
            Timeline::Leader => LaneKind::Lock,
            Timeline::Restarts | Timeline::Conditions => LaneKind::Plain,
        };
        let is_counted =
            |&lane: &usize| !self.left_out[lane] && chart.lanes[lane].kind == counted_kind;
        let count = (index..heading.end).filter(is_counted).count();
        format!("{} healthy", grouped(count as u64)).into()
    }

    /// The shown lane that is `step` rows from `lane`, or the nearest to that.
    pub fn step(&self, lane: Option<usize>, step: isize) -> Option<usize> {
        let row = lane.map_or(0, |lane| {
            self.shown
                .partition_point(|&shown| shown < lane)
                .saturating_add_signed(step)
        });
        self.shown.get(row).or(self.shown.last()).copied()
    }

    pub fn height(&self, frame: &Frame) -> f64 {
        self.tops
            .last()
            .map_or(0.0, |top| top[usize::from(frame.stacked)])
    }

    pub fn of_lane(&self, lane: usize, frame: &Frame) -> Option<LaneRow> {
        self.shown
            .binary_search(&lane)
            .ok()
            .map(|row| self.row(row, frame))
    }

    /// The rows that reach below `top`.
    pub fn from(&self, top: f64, frame: &Frame) -> impl Iterator<Item = LaneRow> {
        let first = self
            .tops
            .partition_point(|tops| tops[usize::from(frame.stacked)] <= top)
            .saturating_sub(1);
        (first..self.shown.len()).map(move |row| self.row(row, frame))
    }

    fn row(&self, row: usize, frame: &Frame) -> LaneRow {
        let top = |row: usize| self.tops[row][usize::from(frame.stacked)];
        LaneRow {
            lane: self.shown[row],
            top: top(row),
            bottom: top(row + 1),
        }
    }
}

fn height_beside_label(lane: &Lane) -> f64 {
    match lane.kind {
        LaneKind::Group => 22.0,
        LaneKind::Tally => 21.0,
        LaneKind::Lock | LaneKind::Plain if lane.has_two_lines() => 40.0,
        LaneKind::Lock | LaneKind::Plain if lane.has_times() => 36.0,
        LaneKind::Section | LaneKind::Lock | LaneKind::Plain => 24.0,
    }
}

fn stacked_height(lane: &Lane) -> f64 {
    match lane.kind {
        LaneKind::Section => height_beside_label(lane),
        LaneKind::Group if !lane.has_times() => height_beside_label(lane),
        // Beside its bars, such a lane's label takes two lines and needs more height than they do.
        LaneKind::Lock | LaneKind::Plain if lane.has_times() && !lane.has_two_lines() => {
            26.0 + Frame::LABEL_LINE
        }
        _ => height_beside_label(lane) + Frame::LABEL_LINE,
    }
}

/// The parts of the picture, in CSS pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Frame {
    pub width: f64,
    pub height: f64,
    /// On a narrow screen, labels are above their bars and not beside them.
    pub(super) stacked: bool,
    pub plot_left: f64,
    pub plot_right: f64,
    pub(super) minimap_bottom: f64,
    pub lanes_top: f64,
}

impl Frame {
    pub(super) const LABEL_LINE: f64 = 16.0;
    const MINIMAP: f64 = 28.0;
    const AXIS: f64 = 32.0;

    pub fn new(width: f64, height: f64) -> Self {
        let stacked = width < 600.0;

        let plot_left = if stacked {
            0.0
        } else {
            (width * 0.31).clamp(200.0, 380.0).round()
        };
        Self {
            width,
            height,
            stacked,
            plot_left,
            plot_right: width,
            minimap_bottom: 0.0,
            lanes_top: 0.0,
        }
    }

    /// Makes room for the minimap and the axis above the lanes.
    pub fn with_axis(self) -> Self {
        Self {
            minimap_bottom: Self::MINIMAP,
            lanes_top: Self::MINIMAP + Self::AXIS,
            ..self
        }
    }

    /// Gives the minimap's place to a heading of this height.
    pub(super) fn with_heading(self, height: f64) -> Self {
        Self {
            minimap_bottom: height,
            lanes_top: self.lanes_top - self.minimap_bottom + height,
            ..self
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::sample::{chart, pod};
    use super::*;
    use crate::report::Tables;

    fn one_broken_among_healthy() -> Chart {
        let mut pods = ["a-1", "b-1", "c-1"]
            .map(|name| pod(name, "Running", 0))
            .to_vec();
        pods.push(pod("z-1", "Error", 0));
        chart(Tables {
            pods,
            ..Tables::default()
        })
    }

    fn labels(chart: &Chart, rows: &LaneRows) -> String {
        rows.shown
            .iter()
            .map(|&lane| rows.label(chart, lane))
            .collect::<Vec<_>>()
            .join(", ")
    }

    #[test]
    fn a_closed_lane_hides_its_descendants() {
        let chart = one_broken_among_healthy();
        let rows = LaneRows::new(&chart);
        assert_eq!(labels(&chart, &rows), "Restarts, shop, z-1, 3 healthy");
        assert_eq!(
            labels(&chart, &rows.toggled(&chart, 1)),
            "Restarts, shop, 3 healthy"
        );
    }

    #[test]
    fn narrowing_keeps_the_headings_above_a_lane_and_counts_anew() {
        let chart = one_broken_among_healthy();
        let rows = LaneRows::new(&chart).narrowed(&chart, |lane| chart.lanes[lane].label == "b-1");
        assert_eq!(labels(&chart, &rows), "Restarts, 1 healthy");
        assert_eq!(rows.count(&chart), (1, 4));
    }

    #[test]
    fn revealing_a_lane_opens_only_its_ancestors() {
        let chart = one_broken_among_healthy();
        let rows = LaneRows::new(&chart)
            .toggled(&chart, 1)
            .revealing(&chart, |lane| chart.lanes[lane].label == "b-1");
        assert_eq!(
            labels(&chart, &rows),
            "Restarts, shop, 3 healthy, shop, a-1, b-1, c-1"
        );
    }
}
