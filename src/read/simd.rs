//! Byte searches for distances too short to repay a call to memchr, sixteen bytes at a time on any target.

use wide::u8x16;

const LANES: usize = 16;

/// Stands in for what lies past the end of a text.
const FILLER: u8 = b'a';

/// The sixteen bytes from `at` on.
#[inline(always)]
fn load(text: &[u8], at: usize) -> u8x16 {
    #[cold]
    fn padded(rest: &[u8]) -> [u8; LANES] {
        let mut bytes = [FILLER; LANES];
        bytes[..rest.len()].copy_from_slice(rest);
        bytes
    }
    let rest = text.get(at..).unwrap_or_default();
    u8x16::from_array(match rest.first_chunk() {
        Some(bytes) => *bytes,
        None => padded(rest),
    })
}

/// Sixteen bytes, to be compared at once.
#[derive(Clone, Copy)]
pub(crate) struct Lanes(u8x16);

impl Lanes {
    #[inline(always)]
    pub fn are(self, byte: u8) -> u8x16 {
        self.0.simd_eq(u8x16::splat(byte))
    }

    #[inline(always)]
    pub fn are_digits(self) -> u8x16 {
        (self.0 - u8x16::splat(b'0')).simd_lt(u8x16::splat(10))
    }

    #[inline(always)]
    pub fn are_not_ascii(self) -> u8x16 {
        self.0
    }
}

/// The position of the first byte from `at` on that is `wanted`, else the length of `text`.
#[inline(always)]
pub(crate) fn find(text: &[u8], mut at: usize, wanted: impl Fn(Lanes) -> u8x16) -> usize {
    while at < text.len() {
        let found = wanted(Lanes(load(text, at))).to_bitmask();
        if found != 0 {
            return text.len().min(at + found.trailing_zeros() as usize);
        }
        at += LANES;
    }
    text.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_first_from_any_start_to_any_end() {
        let text = b"one \"two\"   33 f\xc3\xb6ur five six seven eight nine ten 11  ";
        for (at, end) in (0..=text.len()).flat_map(|end| (0..=end).map(move |at| (at, end))) {
            let text = &text[..end];
            let slowly = |wanted: fn(u8) -> bool| (at..end).find(|&at| wanted(text[at])).unwrap_or(end);
            assert_eq!(find(text, at, |bytes| bytes.are(b'"')), slowly(|byte| byte == b'"'));
            assert_eq!(find(text, at, |bytes| !bytes.are(b' ')), slowly(|byte| byte != b' '));
            assert_eq!(find(text, at, Lanes::are_digits), slowly(|byte| byte.is_ascii_digit()));
            assert_eq!(find(text, at, Lanes::are_not_ascii), slowly(|byte| !byte.is_ascii()));
        }
    }
}
