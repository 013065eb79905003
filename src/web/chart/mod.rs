//! The three timelines as lanes, geometry and drawing. Nothing here knows the browser, so it is all tested natively.

mod axis;
mod fact;
mod hit;
mod lanes;
mod minimap;
mod paint;
mod rows;
#[cfg(test)]
pub(super) mod sample;
mod scale;
mod svg;
mod table;
mod ticks;
mod time;
mod track;

pub(super) use axis::{Axis, Gaps};
pub(super) use fact::{Fact, joined};
pub(super) use hit::Hit;
pub(super) use lanes::{Chart, Grouping, Lane, Spot, Timeline, axis_of, lanes_of, spell_object};
pub(super) use minimap::Minimap;
pub(super) use paint::{
    Emphasis, Font, Ink, Key, Metrics, Pen, Picture, Point, Rect, Scene, Surface,
};
pub(super) use rows::{Frame, LaneRows};
pub(super) use scale::{Scale, Window};
pub(super) use svg::Svg;
pub(super) use table::{Column, Sort, sorted_spots, spell_inferred};
pub(super) use time::{
    extent, place, spell_briefly, spell_end, spell_ends, spell_interval, spell_length,
    spell_moment, spell_start, unplace,
};
