//! What the chart is drawn on, and with.

use std::borrow::Cow;

use super::super::fact::Tone;

pub(crate) type Point = (f64, f64);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rect {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}

impl Rect {
    pub fn new(left: f64, top: f64, right: f64, bottom: f64) -> Self {
        Self {
            left,
            top,
            right,
            bottom,
        }
    }

    /// A closed path through the middles of its outermost pixels.
    pub(super) fn outline(self) -> [Point; 5] {
        let (left, top, right, bottom) = (
            self.left + 0.5,
            self.top + 0.5,
            self.right - 0.5,
            self.bottom - 0.5,
        );
        [
            (left, top),
            (right, top),
            (right, bottom),
            (left, bottom),
            (left, top),
        ]
    }
}

pub(crate) trait Surface {
    fn rect(&mut self, rect: Rect, ink: Ink);
    fn polygon(&mut self, points: &[Point], ink: Ink);
    fn line(&mut self, points: &[Point], ink: Ink, pen: Pen);
    /// Draws text that starts at `at` and is centred on it vertically.
    fn text(&mut self, at: Point, text: &str, font: Font, ink: Ink);
    /// Sets the opacity of what is drawn next.
    fn opacity(&mut self, opacity: f64);
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Ink {
    Surface,
    Sunken,
    Line,
    LineStrong,
    Text,
    Muted,
    Accent,
    Fill(Tone),
    Pale(Tone),
    Edge(Tone),
    /// For text in a tone's colour.
    Word(Tone),
}

impl Ink {
    pub fn all() -> impl Iterator<Item = Self> {
        let toned = Tone::ALL
            .into_iter()
            .flat_map(|tone| [Self::Fill, Self::Pale, Self::Edge, Self::Word].map(|ink| ink(tone)));
        [
            Self::Surface,
            Self::Sunken,
            Self::Line,
            Self::LineStrong,
            Self::Text,
            Self::Muted,
            Self::Accent,
        ]
        .into_iter()
        .chain(toned)
    }

    /// Its custom property in `styles/tokens.css`.
    pub fn token(self) -> &'static str {
        match self {
            Self::Surface => "--surface",
            Self::Sunken => "--sunken",
            Self::Line => "--line",
            Self::LineStrong => "--line-strong",
            Self::Text => "--text",
            Self::Muted => "--muted",
            Self::Accent => "--accent",
            Self::Fill(tone) => [
                "--bar-calm",
                "--bar-good",
                "--bar-lead",
                "--bar-warn",
                "--bar-bad",
            ][tone as usize],
            Self::Pale(tone) => [
                "--hover",
                "--good-soft",
                "--accent-soft",
                "--warning-soft",
                "--error-soft",
            ][tone as usize],
            Self::Edge(tone) => [
                "--bar-calm-edge",
                "--bar-good-edge",
                "--bar-lead-edge",
                "--bar-warn-edge",
                "--bar-bad-edge",
            ][tone as usize],
            Self::Word(tone) => {
                ["--muted", "--muted", "--muted", "--warning", "--error"][tone as usize]
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Pen {
    Thin,
    Bold,
    Dashed,
    Dotted,
}

impl Pen {
    pub fn width(self) -> f64 {
        if self == Self::Bold { 2.0 } else { 1.0 }
    }

    /// The lengths of a dash and of the space after it.
    pub fn dashes(self) -> &'static [f64] {
        match self {
            Self::Thin | Self::Bold => &[],
            Self::Dashed => &[3.0, 2.0],
            Self::Dotted => &[1.0, 3.0],
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Font {
    Heading,
    Label,
    Small,
}

impl Font {
    pub fn weight_and_size(self) -> (u32, f64) {
        match self {
            Self::Heading => (600, 12.0),
            Self::Label => (500, 12.0),
            Self::Small => (400, 11.0),
        }
    }

    /// How far below the middle of a line its baseline is.
    pub fn baseline(self) -> f64 {
        (self.weight_and_size().1 * 0.35).round()
    }
}

/// The widths of characters, measured once so that no frame has to ask the browser.
pub(crate) struct Metrics([Vec<f64>; 3]);

impl Metrics {
    /// The characters outside ASCII that the chart itself writes. Any other is taken to be square.
    const SYMBOLS: [char; 5] = ['·', '×', '≥', '−', '…'];

    pub fn new(mut measure: impl FnMut(char, Font) -> f64) -> Self {
        // A browser would look through all its fonts for a control character.
        let characters = || {
            ('\0'..='\x7f')
                .map(|c| if c.is_control() { 'M' } else { c })
                .chain(Self::SYMBOLS)
        };
        Self(
            [Font::Heading, Font::Label, Font::Small]
                .map(|font| characters().map(|c| measure(c, font)).collect()),
        )
    }

    pub fn width(&self, text: &str, font: Font) -> f64 {
        text.chars()
            .map(|character| self.advance(character, font))
            .sum()
    }

    /// Cuts the end off a phrase that is too long, between its parts if it has any.
    pub fn clip<'a>(&self, text: &'a str, font: Font, room: f64) -> Cow<'a, str> {
        if self.width(text, font) <= room {
            return text.into();
        }
        match self.bytes_within(text.chars(), font, room - self.advance('…', font)) {
            0 => "".into(),
            kept => format!(
                "{}…",
                text[..kept]
                    .rsplit_once(" ·")
                    .map_or(text[..kept].trim_end(), |(whole, _)| whole)
            )
            .into(),
        }
    }

    fn bytes_within(
        &self,
        characters: impl Iterator<Item = char>,
        font: Font,
        mut room: f64,
    ) -> usize {
        let fitting = characters.take_while(|&character| {
            room -= self.advance(character, font);
            room >= 0.0
        });
        fitting.map(char::len_utf8).sum()
    }

    fn advance(&self, character: char, font: Font) -> f64 {
        let symbol = || {
            Self::SYMBOLS
                .iter()
                .position(|&symbol| symbol == character)
                .map(|index| 128 + index)
        };
        let index = if character.is_ascii() {
            Some(character as usize)
        } else {
            symbol()
        };
        index.map_or(font.weight_and_size().1, |index| {
            self.0[font as usize][index]
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_ink_has_a_token() {
        let tokens = include_str!("../../../../styles/tokens.css");
        assert_eq!(
            Ink::all().find(|ink| !tokens.contains(&format!("{}:", ink.token()))),
            None
        );
    }
}
