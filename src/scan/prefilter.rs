//! Finds many keywords at once, in any case, by looking at every fourth byte.
//!
//! A keyword of eleven bytes covers one whole eight-byte window at a multiple of four, wherever it stands. So the
//! search hashes only those windows, and looks further only where a bit in a small table is set. Nibble masks, the
//! usual SIMD method, pass nearly every position once there are this many keywords.

const WINDOW: usize = 8;
const STRIDE: usize = 4;
const SHORTEST_KEYWORD: usize = WINDOW + STRIDE - 1;

/// The table stays in the first-level cache, and passes one window in two hundred by chance.
const TABLE_BITS: u32 = 17;
const HOLDER_BITS: u32 = 11;
const LOW_FACTOR: u32 = 0x9e37_79b1;
const HIGH_FACTOR: u32 = 0x85eb_ca6b;

/// Setting this bit makes a letter lower case. What it does to other bytes, the final comparison undoes.
const CASE_BIT: u8 = 0x20;

pub(super) struct Prefilter {
    table: Box<[u8; 1 << (TABLE_BITS - 3)]>,
    /// By the top bits of a window's hash.
    holders: Vec<Vec<Holder>>,
}

/// A keyword, and where it holds a window.
#[derive(Clone)]
struct Holder {
    window: u64,
    keyword: &'static [u8],
    offset: usize,
}

#[inline(always)]
fn window_at(text: &[u8], at: usize) -> Option<u64> {
    Some(u64::from_le_bytes(*text.get(at..)?.first_chunk()?) | u64::from_le_bytes([CASE_BIT; WINDOW]))
}

#[inline(always)]
fn hash(window: u64) -> u32 {
    (window as u32).wrapping_mul(LOW_FACTOR).wrapping_add(((window >> 32) as u32).wrapping_mul(HIGH_FACTOR))
        >> (32 - TABLE_BITS)
}

fn bucket(window: u64) -> usize {
    (hash(window) >> (TABLE_BITS - HOLDER_BITS)) as usize
}

impl Prefilter {
    pub fn new(keywords: impl Iterator<Item = &'static str>) -> Self {
        let mut prefilter = Self { table: Box::new([0; _]), holders: vec![Vec::new(); 1 << HOLDER_BITS] };
        for keyword in keywords {
            debug_assert!(keyword.len() >= SHORTEST_KEYWORD, "{keyword:?} is too short to be found");
            // Many messages open with the same words, and differ towards their end.
            let start = keyword.len().saturating_sub(SHORTEST_KEYWORD);
            for (offset, window) in
                (start..start + STRIDE).filter_map(|offset| Some((offset, window_at(keyword.as_bytes(), offset)?)))
            {
                prefilter.table[hash(window) as usize / 8] |= 1 << (hash(window) % 8);
                prefilter.holders[bucket(window)].push(Holder { window, keyword: keyword.as_bytes(), offset });
            }
        }
        prefilter
    }

    #[inline(always)]
    fn passes(&self, hash: u32) -> u8 {
        self.table[hash as usize / 8 % self.table.len()] >> (hash % 8) & 1
    }

    #[cold]
    fn is_keyword_around(&self, text: &[u8], at: usize) -> bool {
        let Some(seen) = window_at(text, at) else { return false };
        self.holders[bucket(seen)].iter().any(|&Holder { window, keyword, offset }| {
            let found = || at.checked_sub(offset).and_then(|start| text.get(start..start + keyword.len()));
            window == seen && found().is_some_and(|found| found.eq_ignore_ascii_case(keyword))
        })
    }

    /// Calls `found` with a position inside each keyword in `text`, in order.
    #[inline(never)]
    pub fn find(&self, text: &[u8], mut found: impl FnMut(usize)) {
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        let from = self.find_simd(text, &mut found);
        #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
        let from = 0;
        self.find_scalar(text, from, &mut found);
    }

    pub fn is_in(&self, text: &[u8]) -> bool {
        let mut is_found = false;
        self.find(text, |_| is_found = true);
        is_found
    }

    fn find_scalar(&self, text: &[u8], from: usize, found: &mut impl FnMut(usize)) {
        let mut at = from;
        while let Some(window) = window_at(text, at) {
            if self.passes(hash(window)) != 0 && self.is_keyword_around(text, at) {
                found(at);
            }
            at += STRIDE;
        }
    }

    /// Hashes four windows at a time. Returns where the last few bytes begin, which are left to the scalar twin.
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    fn find_simd(&self, text: &[u8], found: &mut impl FnMut(usize)) -> usize {
        use std::arch::wasm32::*;

        let load = |bytes: &[u8]| {
            let half = |at: usize| bytes[at..].first_chunk().map_or(0, |half| u64::from_le_bytes(*half));
            v128_or(u64x2(half(0), half(8)), u8x16_splat(CASE_BIT))
        };
        let mut at = 0;
        while let Some(bytes) = text[at..].first_chunk::<20>() {
            let low = u32x4_mul(load(bytes), u32x4_splat(LOW_FACTOR));
            let high = u32x4_mul(load(&bytes[STRIDE..]), u32x4_splat(HIGH_FACTOR));
            let hashes = u32x4_shr(u32x4_add(low, high), 32 - TABLE_BITS);
            let lanes = [
                u32x4_extract_lane::<0>(hashes),
                u32x4_extract_lane::<1>(hashes),
                u32x4_extract_lane::<2>(hashes),
                u32x4_extract_lane::<3>(hashes),
            ];
            if lanes.iter().fold(0, |any, &hash| any | self.passes(hash)) != 0 {
                let passing = (at..).step_by(STRIDE).zip(lanes).filter(|&(_, hash)| self.passes(hash) != 0);
                passing.filter(|&(at, _)| self.is_keyword_around(text, at)).for_each(|(at, _)| found(at));
            }
            at += 4 * STRIDE;
        }
        at
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const KEYWORDS: [&str; 3] = ["failed to renew lease", "got sigterm", "\"textPayload\""];

    #[test]
    fn finds_a_keyword_at_every_offset_and_in_any_case() {
        let prefilter = Prefilter::new(KEYWORDS.into_iter());
        for keyword in KEYWORDS {
            for (before, after) in (0..40).flat_map(|before| (0..24).map(move |after| (before, after))) {
                let text =
                    |keyword: &str| format!("{}{}{}", "x".repeat(before), keyword.to_uppercase(), "y".repeat(after));
                assert!(prefilter.is_in(text(keyword).as_bytes()), "{}", text(keyword));
                assert!(!prefilter.is_in(text(&keyword[1..]).as_bytes()));
            }
        }
    }

    #[cfg(target_arch = "wasm32")]
    #[test]
    fn simd_finds_what_its_scalar_twin_finds() {
        let prefilter = Prefilter::new(KEYWORDS.into_iter());
        let (mut text, mut seed) = (Vec::new(), 1_u32);
        while text.len() < 200_000 {
            seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let keyword = KEYWORDS[(seed >> 24) as usize % KEYWORDS.len()].as_bytes();
            text.extend(&keyword[(seed >> 20) as usize % 3..]);
            text.extend(&seed.to_be_bytes()[(seed >> 16) as usize % 5..]);
        }
        for start in 0..20 {
            let (mut simd, mut scalar) = (Vec::new(), Vec::new());
            prefilter.find(&text[start..], |at| simd.push(at));
            prefilter.find_scalar(&text[start..], 0, &mut |at| scalar.push(at));
            assert!(scalar.len() > 1000);
            assert_eq!(simd, scalar);
        }
    }
}
