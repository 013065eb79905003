//! The last few lines of one stream.

use crate::model::{Place, Process, Stamp, limits};
use crate::read::cursor::trim;
use crate::signal::Observer;

#[derive(Default)]
pub(super) struct LastLines {
    /// The oldest is at `next`. One with no text has not come yet.
    ring: [(Place, String); limits::LAST_LINES],
    next: usize,
}

impl LastLines {
    pub fn add(&mut self, place: Place, text: &str) {
        let text = trim(text);
        if text.is_empty() {
            return;
        }
        let (kept_place, kept) = &mut self.ring[self.next];
        *kept_place = place;
        text[..text.floor_char_boundary(limits::MESSAGE_BYTES)].clone_into(kept);
        self.next = (self.next + 1) % limits::LAST_LINES;
    }

    /// `stamp` is the last that the stream has.
    pub fn observe(&self, stamp: Option<Stamp>, observer: &mut Observer) {
        let (newer, older) = self.ring.split_at(self.next);
        let lines = older
            .iter()
            .chain(newer)
            .filter(|(_, text)| !text.is_empty());
        let lines: Vec<_> = lines
            .map(|(place, text)| (*place, observer.name(text)))
            .collect();
        if let Some(&(last_place, _)) = lines.last() {
            observer.process(last_place, stamp, Process::LastLines(lines));
        }
    }
}
