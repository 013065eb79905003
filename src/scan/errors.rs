//! Counts the errors and warnings in logs, with alike messages as one.
//!
//! Where there are too many distinct messages, the rarest are dropped. That happens only at *checkpoints*: lines that
//! their own words and stamp single out. So it happens at the same lines however the text was chunked.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::alike::{AlikeMessages, MaskedMessage};
use crate::model::{Level, Stamp, limits};
use crate::read::kubectl;
use crate::read::line::{self, Format, Head, Wrappers};
use crate::source::{decode, whole_characters};

/// One counted line in two to the power of this is a checkpoint.
const CHECKPOINT_BITS: u32 = 11;

/// Enough of a line for a known cause to match it.
const SAMPLE_BYTES: usize = 2 * limits::MESSAGE_BYTES;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct ErrorCount {
    pub messages: AlikeMessages,
    pub is_warning: bool,
    pub count: u64,
    pub first_line: u32,
    pub last_line: u32,
    /// The start of the first line, less its wrappers.
    sample: String,
    /// Of the messages' key.
    hash: u64,
}

impl ErrorCount {
    /// The first line's message, as known causes are matched in it.
    pub fn sample_message(&self) -> String {
        match line::parse(&self.sample) {
            Some(entry) => entry.full_message().into_owned(),
            None => self.sample.clone(),
        }
    }

    fn merge(&mut self, other: Self) {
        self.messages.merge(&other.messages);
        self.count += other.count;
        self.last_line = self.last_line.max(other.last_line);
        if other.first_line < self.first_line {
            self.first_line = other.first_line;
            self.sample = other.sample;
        }
    }
}

/// Whether the rarest messages may be dropped after a line.
#[must_use]
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Checkpoint {
    Reached,
    NotReached,
}

/// What the parallel pass counted up to a checkpoint, or up to the end of its chunk.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct ErrorBatch {
    pub counts: Vec<ErrorCount>,
    pub checkpoint: Checkpoint,
}

#[derive(Debug, Default)]
pub(super) struct ErrorCounts {
    /// Each by its messages' key.
    errors: FxHashMap<Vec<u8>, ErrorCount>,
    warnings: FxHashMap<Vec<u8>, ErrorCount>,
    /// These two are used again for each line, so that a repeated error allocates nothing.
    message_and_error: Vec<u8>,
    masked: MaskedMessage,
}

/// Whether a program logged this line as an error or a warning. OpenShift's monitor rates an interval instead.
#[inline(always)]
pub(super) fn is_counted(head: &Head) -> bool {
    head.level >= Level::Warning && head.format != Format::Monitor
}

/// Whether only the fold can count this line, since kubectl may have written it.
#[inline(always)]
pub(super) fn is_left_to_fold(head: &Head) -> bool {
    is_counted(head)
        && head.format == Format::Klog
        && head.wrappers == Wrappers::default()
        && kubectl::may_have_logged(head)
}

impl ErrorCounts {
    /// Counts a line and, unlike [`Self::count`], never drops a message.
    pub fn count_for_batch(&mut self, head: &Head, line: u32) -> Checkpoint {
        let mut message = head.message;
        if !head.error.is_empty() {
            self.message_and_error.clear();
            for part in [head.message, b": ", head.error] {
                self.message_and_error.extend_from_slice(part);
            }
            message = &self.message_and_error;
        }
        self.masked.fill(message);
        let is_warning = head.level == Level::Warning;
        let counts = if is_warning {
            &mut self.warnings
        } else {
            &mut self.errors
        };
        if let Some(known) = counts.get_mut(&self.masked.text) {
            known.messages.add(&self.masked, message);
            known.count += 1;
            known.last_line = line;
            return checkpoint(known.hash, head.stamp);
        }
        let hash = portable_hash(&self.masked.text);
        let sample = &head.payload[..head.payload.len().min(SAMPLE_BYTES)];
        let count = ErrorCount {
            messages: AlikeMessages::of_masked(&self.masked, message),
            is_warning,
            count: 1,
            first_line: line,
            last_line: line,
            sample: decode(whole_characters(sample)).into_owned(),
            hash,
        };
        counts.insert(self.masked.text.clone(), count);
        checkpoint(hash, head.stamp)
    }

    pub fn count(&mut self, head: &Head, line: u32) {
        if self.count_for_batch(head, line) == Checkpoint::Reached {
            self.drop_rarest();
        }
    }

    /// Adds a batch whose lines are numbered from 0 at `first_line`.
    pub fn merge(&mut self, batch: ErrorBatch, first_line: u32) {
        for mut count in batch.counts {
            count.first_line = count.first_line.saturating_add(first_line);
            count.last_line = count.last_line.saturating_add(first_line);
            let counts = if count.is_warning {
                &mut self.warnings
            } else {
                &mut self.errors
            };
            match counts.get_mut(count.messages.key()) {
                Some(known) => known.merge(count),
                None => {
                    counts.insert(count.messages.key().to_vec(), count);
                }
            }
        }
        if batch.checkpoint == Checkpoint::Reached {
            self.drop_rarest();
        }
    }

    pub fn is_empty(&self) -> bool {
        self.errors.is_empty() && self.warnings.is_empty()
    }

    /// Takes out all that has been counted, in no order.
    pub fn take(&mut self) -> Vec<ErrorCount> {
        let counts = self.errors.drain().chain(self.warnings.drain());
        counts.map(|(_, count)| count).collect()
    }

    /// In the order of first appearance.
    pub fn finish(mut self) -> Vec<ErrorCount> {
        keep_commonest(&mut self.errors);
        keep_commonest(&mut self.warnings);
        let mut counts = self.take();
        counts.sort_by_key(|count| (count.first_line, count.is_warning, count.hash));
        counts
    }

    /// Waits until there are twice as many as are kept, so that a new message has the time to repeat.
    fn drop_rarest(&mut self) {
        for counts in [&mut self.errors, &mut self.warnings] {
            if counts.len() > 2 * limits::ERROR_MESSAGES {
                keep_commonest(counts);
            }
        }
    }
}

/// Of equally common messages, those that were seen last stay.
fn keep_commonest(counts: &mut FxHashMap<Vec<u8>, ErrorCount>) {
    let rank = |count: &ErrorCount| Reverse((count.count, count.last_line, count.hash));
    let mut ranks: Vec<_> = counts.values().map(rank).collect();
    ranks.sort_unstable();
    if let Some(&first_dropped) = ranks.get(limits::ERROR_MESSAGES) {
        counts.retain(|_, count| rank(count) < first_dropped);
    }
}

/// The stamp takes part, so that a message which repeats is not a checkpoint every time.
fn checkpoint(hash: u64, stamp: Option<Stamp>) -> Checkpoint {
    /// 2⁶⁴ divided by the golden ratio, which spreads any pattern over the top bits.
    const SPREAD: u64 = 0x9e37_79b9_7f4a_7c15;
    let micros = match stamp {
        Some(Stamp::Exact(micros) | Stamp::Zoneless(micros) | Stamp::Yearless(micros)) => micros,
        _ => 0,
    };
    let mixed = hash.wrapping_add_signed(micros).wrapping_mul(SPREAD);
    if mixed.leading_zeros() >= CHECKPOINT_BITS {
        Checkpoint::Reached
    } else {
        Checkpoint::NotReached
    }
}

/// It is equal on every platform, so that the page and the command agree.
fn portable_hash(bytes: &[u8]) -> u64 {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum().into()
}
