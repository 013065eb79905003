//! A small byte parser. It is `Copy`, so trying an alternative is working on a copy.

use super::simd::same;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cursor<'a> {
    pub rest: &'a [u8],
}

impl<'a> Cursor<'a> {
    pub fn new(rest: &'a [u8]) -> Self {
        Self { rest }
    }

    #[inline(always)]
    pub fn peek(&self) -> Option<u8> {
        self.rest.first().copied()
    }

    #[inline(always)]
    pub fn take(&mut self, count: usize) -> &'a [u8] {
        let (taken, rest) = self.rest.split_at(count.min(self.rest.len()));
        self.rest = rest;
        taken
    }

    #[inline(always)]
    pub fn eat(&mut self, text: &[u8]) -> bool {
        match self.rest.split_at_checked(text.len()) {
            Some((start, rest)) if same(start, text) => {
                self.rest = rest;
                true
            }
            _ => false,
        }
    }

    #[inline(always)]
    pub fn expect(&mut self, text: &[u8]) -> Option<()> {
        if self.eat(text) { Some(()) } else { None }
    }

    #[inline(always)]
    pub fn eat_one_of(&mut self, bytes: &[u8]) -> Option<u8> {
        let byte = self
            .peek()
            .filter(|byte| bytes.iter().any(|wanted| wanted == byte))?;
        self.take(1);
        Some(byte)
    }

    #[inline(always)]
    pub fn take_while(&mut self, keep: impl Fn(u8) -> bool) -> &'a [u8] {
        self.take(
            self.rest
                .iter()
                .position(|&byte| !keep(byte))
                .unwrap_or(self.rest.len()),
        )
    }

    /// Takes up to the next blank.
    #[inline(always)]
    pub fn word(&mut self) -> &'a [u8] {
        self.take_while(|byte| !is_blank(byte))
    }

    #[inline(always)]
    pub fn skip_blanks(&mut self) {
        self.take_while(is_blank);
    }

    /// Takes one blank or more.
    #[inline(always)]
    pub fn blanks(&mut self) -> Option<()> {
        if self.take_while(is_blank).is_empty() {
            None
        } else {
            Some(())
        }
    }

    /// Takes exactly `count` digits.
    #[inline(always)]
    pub fn digits(&mut self, count: usize) -> Option<i64> {
        let mut value = 0;
        for &byte in self.rest.get(..count)? {
            if !byte.is_ascii_digit() {
                return None;
            }
            value = value * 10 + i64::from(byte - b'0');
        }
        self.take(count);
        Some(value)
    }

    /// Takes all digits, if there are between one and `most`.
    #[inline(always)]
    pub fn number(&mut self, most: usize) -> Option<i64> {
        let (mut value, mut count) = (0, 0);
        while let Some(digit @ b'0'..=b'9') = self.rest.get(count) {
            if count == most {
                return None;
            }
            value = value * 10 + i64::from(digit - b'0');
            count += 1;
        }
        self.take(count);
        if count == 0 { None } else { Some(value) }
    }

    /// Runs `parse`, and moves only if it succeeds.
    #[inline(always)]
    pub fn attempt<T>(&mut self, parse: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut trial = *self;
        let value = parse(&mut trial)?;
        *self = trial;
        Some(value)
    }
}

#[inline(always)]
pub(crate) fn is_blank(byte: u8) -> bool {
    byte == b' ' || byte == b'\t'
}

/// A slice that was cut from text at ASCII bytes, as text again.
pub(crate) fn as_text(bytes: &[u8]) -> &str {
    std::str::from_utf8(bytes).unwrap_or_default()
}

/// As `str::trim`, which decodes each character that it looks at.
#[inline]
pub(crate) fn trim(text: &str) -> &str {
    let text = text.trim_ascii();
    let is_graphic = |byte: Option<&u8>| byte.is_some_and(u8::is_ascii_graphic);
    if is_graphic(text.as_bytes().first()) && is_graphic(text.as_bytes().last()) {
        text
    } else {
        text.trim()
    }
}
