//! The chart as a picture that stands alone: a title, every open lane, and the legend.

use super::super::rows::Frame;
use super::super::scale::Scale;
use super::{Font, Ink, Key, Rect, Scene, Surface};

const WIDTH: f64 = 1280.0;
/// At twice the density, a taller picture would be more than browsers' canvases can hold.
const TALLEST: f64 = 8000.0;
const BAND: f64 = 36.0;
const MARGIN: f64 = 14.0;

pub(crate) struct Picture<'a> {
    scene: Scene<'a>,
    title: &'a str,
}

impl<'a> Picture<'a> {
    pub fn new(mut scene: Scene<'a>, title: &'a str) -> Self {
        let mut frame = Frame::new(WIDTH, 0.0);
        if scene.scale.is_some() {
            frame = frame.with_axis();
        }
        let frame = frame.with_heading(BAND);
        let last = scene
            .rows
            .from(0.0, &frame)
            .take_while(|row| row.bottom <= TALLEST)
            .last();
        scene.frame = Frame {
            height: frame.lanes_top + last.map_or(0.0, |row| row.bottom),
            ..frame
        };
        scene.scale = scene.scale.map(|scale| Scale {
            left: frame.plot_left,
            right: frame.plot_right,
            ..scale
        });
        Self { scene, title }
    }

    pub fn size(&self) -> (f64, f64) {
        (WIDTH, self.scene.frame.height + BAND)
    }

    pub fn paint(&self, surface: &mut dyn Surface) {
        let Scene { frame, metrics, .. } = &self.scene;
        self.scene.paint(surface);
        surface.text(
            (MARGIN, BAND / 2.0),
            &metrics.clip(self.title, Font::Heading, WIDTH - 2.0 * MARGIN),
            Font::Heading,
            Ink::Text,
        );

        surface.rect(
            Rect::new(0.0, frame.height, WIDTH, frame.height + BAND),
            Ink::Surface,
        );
        let (mut left, middle) = (MARGIN, frame.height + BAND / 2.0);
        for key in Key::ALL {
            key.draw(left, middle, surface);
            left += Key::SIZE.0 + 6.0;
            surface.text((left, middle), key.meaning(), Font::Small, Ink::Muted);
            left += metrics.width(key.meaning(), Font::Small) + MARGIN;
        }
    }
}
