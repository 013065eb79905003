//! Keeps track of the lines that no reader understood.

use std::ops::Range;

#[derive(Default)]
pub(super) struct UnreadLines {
    /// A range takes in the blank lines between two unread ones.
    pub ranges: Vec<Range<u32>>,
    pub count: u32,
    is_range_open: bool,
}

impl UnreadLines {
    pub fn add(&mut self, first: u32, last: u32) {
        self.count += last - first + 1;
        let end = last.saturating_add(1);
        match self.ranges.last_mut() {
            Some(range) if self.is_range_open => range.end = end,
            _ => self.ranges.push(first..end),
        }
        self.is_range_open = true;
    }

    /// Takes back `line`, if it was the last to be added: the line after it has shown what it is.
    pub fn take_back(&mut self, line: u32) {
        let Some(range) = self.ranges.last_mut() else {
            return;
        };
        if range.end != line.saturating_add(1) {
            return;
        }
        self.count -= 1;
        range.end = line;
        if range.start == line {
            self.ranges.pop();
        }
        self.end_range();
    }

    pub fn ends_with(&self, line: u32) -> bool {
        let last = self.ranges.last();
        last.is_some_and(|range| range.end == line.saturating_add(1))
    }

    /// A line was understood.
    pub fn end_range(&mut self) {
        self.is_range_open = false;
    }
}
