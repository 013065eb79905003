//! Looks for a piece of every pattern in one pass, so that only a few causes have to be tried on a message.

use rustc_hash::FxHashMap;

use super::cause::Cause;
use super::normal_form::Message;

/// A piece is found by its last bytes, which tell more than its start: that is often "failed to".
const WINDOW: usize = 8;
const LONGEST_PIECE: usize = 24;
/// The built-in patterns have some thousand windows, so about one other window in a hundred meets a mark.
const HASH_BITS: u32 = 18;

#[derive(Debug)]
pub(super) struct Gate {
    /// A bit for each hash, set if some piece's window has it.
    marks: Box<[u64; (1 << HASH_BITS) / 64]>,
    by_window: FxHashMap<[u8; WINDOW], Vec<Piece>>,
    /// The positions of the causes that have a pattern with no text as long as a window.
    always: Vec<usize>,
}

/// The end of a pattern's longest text.
#[derive(Debug)]
struct Piece {
    text: Box<[u8]>,
    /// The positions of the causes that have it.
    causes: Vec<usize>,
}

#[inline(always)]
fn hash(window: [u8; WINDOW]) -> usize {
    /// 2⁶⁴ divided by the golden ratio, which spreads any pattern over the top bits.
    const FACTOR: u64 = 0x9e37_79b9_7f4a_7c15;
    (u64::from_le_bytes(window).wrapping_mul(FACTOR) >> (u64::BITS - HASH_BITS)) as usize
}

impl Gate {
    pub fn new(causes: &[Cause]) -> Self {
        let mut gate = Self {
            marks: Box::new([0; _]),
            by_window: FxHashMap::default(),
            always: Vec::new(),
        };
        for (position, cause) in causes.iter().enumerate() {
            for pattern in &cause.patterns {
                let text = pattern.texts().max_by_key(|text| text.len());
                let text = text.unwrap_or_default().as_bytes();
                gate.add(&text[text.len().saturating_sub(LONGEST_PIECE)..], position);
            }
        }
        gate.always.dedup();
        gate
    }

    fn add(&mut self, text: &[u8], cause: usize) {
        let Some(&window) = text.last_chunk() else {
            return self.always.push(cause);
        };
        self.marks[hash(window) / 64] |= 1 << (hash(window) % 64);
        let pieces = self.by_window.entry(window).or_default();
        match pieces.iter_mut().find(|piece| *piece.text == *text) {
            Some(piece) => piece.causes.push(cause),
            None => pieces.push(Piece {
                text: text.into(),
                causes: vec![cause],
            }),
        }
    }

    /// The positions of the causes that may match, in order.
    pub fn candidates(&self, message: &Message) -> Vec<usize> {
        let text = message.normal.as_bytes();
        let mut found: Vec<&Piece> = Vec::new();
        for (start, &window) in text.array_windows().enumerate() {
            if self.marks[hash(window) / 64] >> (hash(window) % 64) & 1 == 0 {
                continue;
            }
            for piece in self.by_window.get(&window).into_iter().flatten() {
                let is_new = || !found.iter().any(|known| std::ptr::eq(*known, piece));
                if text[..start + WINDOW].ends_with(&piece.text) && is_new() {
                    found.push(piece);
                }
            }
        }
        let mut causes = self.always.clone();
        causes.extend(found.iter().flat_map(|piece| &piece.causes));
        causes.sort_unstable();
        causes.dedup();
        causes
    }
}
