//! Byte searches for distances too short to repay a call to memchr, sixteen bytes at a time on any target.

use wide::{i8x16, u8x16};

const LANES: usize = 16;

/// Stands in for what lies past the end of a text.
const FILLER: u8 = b'a';

#[cold]
fn padded(rest: &[u8]) -> [u8; LANES] {
    let mut bytes = [FILLER; LANES];
    bytes[..rest.len()].copy_from_slice(rest);
    bytes
}

/// Sixteen bytes, to be compared at once.
#[derive(Clone, Copy)]
pub(crate) struct Lanes(u8x16);

impl Lanes {
    #[inline(always)]
    pub fn are(self, byte: u8) -> u8x16 {
        self.0.simd_eq(u8x16::splat(byte))
    }

    /// Spaces and tabs.
    #[inline(always)]
    pub fn are_blanks(self) -> u8x16 {
        self.are(b' ') | self.are(b'\t')
    }

    #[inline(always)]
    pub fn are_digits(self) -> u8x16 {
        (self.0 - u8x16::splat(b'0')).simd_lt(u8x16::splat(10))
    }

    /// In ASCII, of either case.
    #[inline(always)]
    pub fn are_letters(self) -> u8x16 {
        self.are_letters_from(b'a')
    }

    /// The letters that are no hexadecimal digits.
    #[inline(always)]
    pub fn are_letters_past_f(self) -> u8x16 {
        self.are_letters_from(b'g')
    }

    #[inline(always)]
    fn are_letters_from(self, first: u8) -> u8x16 {
        let lowered = self.0 | u8x16::splat(0x20);
        (lowered - u8x16::splat(first)).simd_lt(u8x16::splat(b'z' - first + 1))
    }

    /// Control characters, and all outside ASCII.
    #[inline(always)]
    pub fn are_unusual(self) -> u8x16 {
        self.0
            .cast_signed()
            .simd_lt(i8x16::splat(0x20))
            .cast_unsigned()
    }

    #[inline(always)]
    pub fn are_not_ascii(self) -> u8x16 {
        self.0
    }
}

/// The position of the first byte from `at` on that is `wanted`, else the length of `text`.
#[inline(always)]
pub(crate) fn find(text: &[u8], at: usize, wanted: impl Fn(Lanes) -> u8x16) -> usize {
    let mut rest = text.get(at..).unwrap_or_default();
    while let Some((bytes, later)) = rest.split_first_chunk() {
        let found = wanted(Lanes(u8x16::from_array(*bytes))).to_bitmask();
        if found != 0 {
            return text.len() - rest.len() + found.trailing_zeros() as usize;
        }
        rest = later;
    }
    // Reading some bytes again is quicker than padding.
    let found = match text.last_chunk() {
        Some(last) => wanted(Lanes(u8x16::from_array(*last))).to_bitmask() >> (LANES - rest.len()),
        None => wanted(Lanes(u8x16::from_array(padded(rest)))).to_bitmask(),
    };
    text.len() - rest.len() + rest.len().min(found.trailing_zeros() as usize)
}

/// Whether `is_it` holds at the position of any byte that is `wanted`.
#[inline(always)]
pub(crate) fn any(
    text: &[u8],
    is_it: impl Fn(usize) -> bool,
    wanted: impl Fn(Lanes) -> u8x16,
) -> bool {
    let mut start = 0;
    while start < text.len() {
        let rest = &text[start..];
        let mut found = match (rest.first_chunk(), text.last_chunk()) {
            (Some(bytes), _) => wanted(Lanes(u8x16::from_array(*bytes))).to_bitmask(),
            (None, Some(last)) => {
                wanted(Lanes(u8x16::from_array(*last))).to_bitmask() >> (LANES - rest.len())
            }
            (None, None) => {
                wanted(Lanes(u8x16::from_array(padded(rest)))).to_bitmask()
                    & ((1 << rest.len()) - 1)
            }
        };
        while found != 0 {
            if is_it(start + found.trailing_zeros() as usize) {
                return true;
            }
            found &= found - 1;
        }
        start += LANES;
    }
    false
}

/// How many double quotes have no backslash before them.
pub(crate) fn unescaped_quotes(text: &[u8]) -> usize {
    let escaped = memchr::memchr_iter(b'\\', text).filter(|&at| text.get(at + 1) == Some(&b'"'));
    memchr::memchr_iter(b'"', text).count() - escaped.count()
}

/// As `str::contains`, and quick in the way that [`split_around`] is. `part` is not empty.
#[inline]
pub(crate) fn holds(text: &str, part: &str) -> bool {
    let (text, part) = (text.as_bytes(), part.as_bytes());
    let is_at = |at: usize| {
        text.get(at..at + part.len())
            .is_some_and(|it| same(it, part))
    };
    any(text, is_at, |bytes| bytes.are(part[0]))
}

/// As `str::split_once`, whose search for several bytes takes longer to set up than a line takes to read.
#[inline]
pub(crate) fn split_around<'a>(text: &'a str, separator: &str) -> Option<(&'a str, &'a str)> {
    let first = *separator.as_bytes().first()?;
    let mut at = 0;
    loop {
        at = find(text.as_bytes(), at, |bytes| bytes.are(first));
        let end = at + separator.len();
        if same(text.as_bytes().get(at..end)?, separator.as_bytes()) {
            return Some((&text[..at], &text[end..]));
        }
        at += 1;
    }
}

/// Whether `text` starts with one of `starts`, none of which is empty. Their first bytes rule out nearly all.
#[inline]
pub(crate) fn starts_with_one_of(text: &str, starts: &[&str]) -> bool {
    let first = text.as_bytes().first();
    starts
        .iter()
        .any(|start| start.as_bytes().first() == first && text.starts_with(start))
}

/// Whether `text` holds `word` in any case. The word is one or more lower-case letters.
#[inline(never)]
pub(crate) fn holds_word(text: &[u8], word: &[u8]) -> bool {
    let last = word.len() - 1;
    let starts = text.len().saturating_sub(last);
    if starts < LANES {
        return is_word_at_any(text, word, 0, (1 << starts) - 1);
    }
    let (first_letter, last_letter) = (u8x16::splat(word[0]), u8x16::splat(word[last]));
    let candidates = |firsts: &[u8; LANES], lasts: &[u8; LANES]| {
        let lowered = |bytes: &[u8; LANES]| u8x16::from_array(*bytes) | u8x16::splat(0x20);
        (lowered(firsts).simd_eq(first_letter) & lowered(lasts).simd_eq(last_letter)).to_bitmask()
    };
    let (firsts, lasts) = (&text[..starts], &text[last..]);
    let chunks = firsts.as_chunks().0.iter().zip(lasts.as_chunks().0);
    for (nth, (firsts, lasts)) in chunks.enumerate() {
        let offsets = candidates(firsts, lasts);
        if offsets != 0 && is_word_at_any(text, word, nth * LANES, offsets) {
            return true;
        }
    }
    // Reading some bytes again is quicker than going on byte by byte.
    let ends = firsts.last_chunk().zip(lasts.last_chunk());
    ends.is_some_and(|(firsts, lasts)| {
        is_word_at_any(text, word, starts - LANES, candidates(firsts, lasts))
    })
}

/// `offsets` has a bit for each place after `from` that is to be tried.
#[cold]
fn is_word_at_any(text: &[u8], word: &[u8], from: usize, mut offsets: u32) -> bool {
    while offsets != 0 {
        let start = from + offsets.trailing_zeros() as usize;
        if text[start..start + word.len()].eq_ignore_ascii_case(word) {
            return true;
        }
        offsets &= offsets - 1;
    }
    false
}

/// As `to_ascii_lowercase`, which a build for size does byte by byte.
pub(crate) fn lowered(text: &[u8]) -> Vec<u8> {
    let mut lowered = text.to_vec();
    let (chunks, rest) = lowered.as_chunks_mut();
    for chunk in chunks {
        let bytes = u8x16::from_array(*chunk);
        let capitals = (bytes - u8x16::splat(b'A')).simd_lt(u8x16::splat(26));
        *chunk = (bytes | capitals & u8x16::splat(0x20)).to_array();
    }
    rest.make_ascii_lowercase();
    lowered
}

/// As `==` for short texts, which in wasm compares byte by byte.
#[inline(always)]
pub(crate) fn same(a: &[u8], b: &[u8]) -> bool {
    if a.len() != b.len() {
        return false;
    }
    let word = |bytes: Option<&[u8; 8]>| bytes.copied().map(u64::from_ne_bytes);
    let half = |bytes: Option<&[u8; 4]>| bytes.copied().map(u32::from_ne_bytes);
    match a.len() {
        0 => true,
        1..4 => a[0] == b[0] && a[a.len() / 2] == b[a.len() / 2] && a.last() == b.last(),
        4..8 => {
            half(a.first_chunk()) == half(b.first_chunk())
                && half(a.last_chunk()) == half(b.last_chunk())
        }
        _ => {
            let mut words = a.as_chunks().0.iter().zip(b.as_chunks().0);
            word(a.last_chunk()) == word(b.last_chunk())
                && words.all(|(a, b)| word(Some(a)) == word(Some(b)))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_first_from_any_start_to_any_end() {
        let text = b"one \"two\"   33 f\xc3\xb6ur five\tsix seven eight nine ten 11  ";
        for (at, end) in (0..=text.len()).flat_map(|end| (0..=end).map(move |at| (at, end))) {
            let text = &text[..end];
            let slowly =
                |wanted: fn(u8) -> bool| (at..end).find(|&at| wanted(text[at])).unwrap_or(end);
            assert_eq!(
                find(text, at, |bytes| bytes.are(b'"')),
                slowly(|byte| byte == b'"')
            );
            assert_eq!(
                find(text, at, |bytes| !bytes.are(b' ')),
                slowly(|byte| byte != b' ')
            );
            assert_eq!(
                find(text, at, Lanes::are_digits),
                slowly(|byte| byte.is_ascii_digit())
            );
            assert_eq!(
                find(text, at, Lanes::are_unusual),
                slowly(|byte| !(0x20..0x80).contains(&byte))
            );
            assert_eq!(
                find(text, at, Lanes::are_not_ascii),
                slowly(|byte| !byte.is_ascii())
            );
        }
    }

    #[test]
    fn finds_a_word_at_every_offset_and_in_any_case() {
        for (before, after) in (0..40).flat_map(|before| (0..20).map(move |after| (before, after)))
        {
            let text = |word: &str| format!("{}{word}{}", "f".repeat(before), "d".repeat(after));
            assert!(holds_word(text("FounD").as_bytes(), b"found"));
            assert!(!holds_word(text("fouxd").as_bytes(), b"found"));
        }
        assert!(!holds_word(b"f", b"found"));
    }

    #[test]
    fn lowers_every_byte_as_std_does() {
        let text: Vec<u8> = (0..=255).chain(*b"AZ[").collect();
        assert_eq!(lowered(&text), text.to_ascii_lowercase());
    }

    #[test]
    fn texts_are_the_same_unless_any_byte_or_the_length_differs() {
        for length in 0..40 {
            let text = vec![b'a'; length];
            assert!(same(&text, &text.clone()) && !same(&text, &vec![b'a'; length + 1]));
            for at in 0..length {
                assert!(!same(&text, &[&text[..at], b"b", &text[at + 1..]].concat()));
            }
        }
    }
}
