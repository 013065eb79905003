//! Finds `key=value`, `key: value` and `"key":"value"` in raw text.
//! That is far cheaper than a parse, and also serves YAML, `describe` and pairs inside a message.

use std::ops::Range;

use memchr::memmem::Finder;

pub(super) struct Pair {
    pub key_start: usize,
    /// Without its quotes, and with its escapes as they were written.
    pub value: Range<usize>,
}

impl Pair {
    /// Whether it reads as `main.go:41` or `db:5432` do: a line, a port or a tag, and no field.
    pub fn is_numbered_name(&self, text: &[u8]) -> bool {
        let is_tight = matches!(text[..self.value.start], [.., last, b':'] if last != b'"');
        is_tight && text.get(self.value.start).is_some_and(u8::is_ascii_digit)
    }

    /// Whether the log's own reader may take more for the value, as with `{"a": 1}`, `&{a b}` and `ids=1,2`.
    pub fn may_go_on(&self, text: &[u8]) -> bool {
        let is_nested = matches!(
            text[self.value.clone()],
            [b'{' | b'[', ..] | [b'&', b'{', ..]
        );
        let follows_equals = text[..self.value.start].ends_with(b"=");
        let next = text.get(self.value.end);
        is_nested || (follows_equals && next.is_some_and(|byte| !byte.is_ascii_whitespace()))
    }
}

/// The pairs in `text` whose key is the one that `key` finds.
pub(super) fn written<'a>(
    text: &'a [u8],
    key: &'a Finder<'static>,
) -> impl Iterator<Item = Pair> + 'a {
    let mut from = 0;
    std::iter::from_fn(move || {
        loop {
            let key_start = from + key.find(text.get(from..)?)?;
            from = key_start + key.needle().len();
            let continues_a_word = text[..key_start]
                .last()
                .is_some_and(|&byte| is_in_word(byte));
            if !continues_a_word && let Some(value) = value_after(text, from) {
                from = value.end;
                return Some(Pair { key_start, value });
            }
        }
    })
}

/// The text up to the end of the key of the object that is open at the end of `text`.
pub(super) fn before_enclosing_object(text: &[u8]) -> Option<&[u8]> {
    const FURTHEST_BACK: usize = 4096;
    let mut depth = 0;
    let distance = text.iter().rev().take(FURTHEST_BACK).position(|byte| {
        depth += i32::from(*byte == b'}') - i32::from(*byte == b'{');
        depth < 0
    })?;
    let before = &text[..text.len() - distance - 1];
    Some(&before[..=before.iter().rposition(|byte| !b"\":= ".contains(byte))?])
}

pub(super) fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'-'
}

fn value_after(text: &[u8], key_end: usize) -> Option<Range<usize>> {
    let (rest, is_json) = match &text[key_end..] {
        [b'"', b':', rest @ ..] => (rest.trim_ascii_start(), true),
        [b':', rest @ ..] => (rest.trim_ascii_start(), false),
        [b'=', rest @ ..] | [b'"', b'=', rest @ ..] => (rest, false),
        _ => return None,
    };
    let start = text.len() - rest.len();
    if let [b'"', quoted @ ..] = rest {
        let is_closing = |&at: &usize| {
            quoted[..at]
                .iter()
                .rev()
                .take_while(|&&byte| byte == b'\\')
                .count()
                % 2
                == 0
        };
        let length = memchr::memchr_iter(b'"', quoted)
            .find(is_closing)
            .unwrap_or(quoted.len());
        return Some(start + 1..start + 1 + length);
    }
    let ends = |byte: &u8| {
        byte.is_ascii_whitespace() || b",}]".contains(byte) || (*byte == b'"' && !is_json)
    };
    Some(start..start + rest.iter().position(ends).unwrap_or(rest.len()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_a_key_in_every_spelling_but_not_inside_a_word() {
        let text = r#"code=1 code="a \"b\" c" exitcode=9 {"code": 2,"code":"x"} code:   3 code"#;
        let key = Finder::new("code");
        let values: Vec<_> = written(text.as_bytes(), &key)
            .map(|pair| &text[pair.value])
            .collect();
        assert_eq!(values, ["1", r#"a \"b\" c"#, "2", "x", "3"]);
    }
}
