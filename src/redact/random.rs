//! Tells strings that a machine drew at random from words, names and IDs.

use std::ops::Range;

use super::edit::Marked;

/// The random parts of a pod's name are shorter.
const SHORTEST_RANDOM: usize = 12;
/// Shorter runs of hex digits are mostly short IDs and addresses in memory.
const SHORTEST_HEX: usize = 24;
/// The share of a random string that reads as words by chance is nearly always below this.
const WORDY_PERCENT: usize = 60;

/// What comes just before a random string that is known to be no secret.
const ID_LABELS: &str = "id ids uid uuid hash sha sha1 sha256 sha512 digest checksum commit revision version etag \
    container containers containerd cri crio docker o sandbox sandboxes overlay trace span pod pods task mirror fingerprint";

/// Whether some run of letters and digits in `text` looks random.
pub(super) fn looks_random(text: &str) -> bool {
    text.split(|c: char| !c.is_ascii_alphanumeric())
        .any(is_random_run)
}

pub(super) fn is_hex(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

fn is_random_run(run: &str) -> bool {
    if run.len() < SHORTEST_RANDOM || !run.contains(char::is_alphabetic) || run.starts_with("0x") {
        return false;
    }
    if is_hex(run) {
        return run.len() >= SHORTEST_HEX;
    }
    let pieces = pieces(run);
    let wordy: usize = pieces
        .iter()
        .filter(|piece| is_word(piece))
        .map(|word| word.len())
        .sum();
    // `20240301T100211Z` and `ppc64le` change between letters and digits only a few times.
    pieces.len() > 4 && wordy * 100 < run.len() * WORDY_PERCENT
}

/// `Http`, `2`, `Client` and `TLS` for `Http2ClientTLS`.
fn pieces(run: &str) -> Vec<&str> {
    let bytes = run.as_bytes();
    let mut pieces = Vec::new();
    let mut start = 0;
    for at in 1..bytes.len() {
        let (before, byte) = (bytes[at - 1], bytes[at]);
        let begins_word = byte.is_ascii_uppercase()
            && (before.is_ascii_lowercase()
                || bytes.get(at + 1).is_some_and(u8::is_ascii_lowercase));
        if begins_word || before.is_ascii_digit() != byte.is_ascii_digit() {
            pieces.push(&run[start..at]);
            start = at;
        }
    }
    pieces.push(&run[start..]);
    pieces
}

/// Whether it could be spoken: it has vowels, and no long run without one.
fn is_word(piece: &str) -> bool {
    let is_vowel = |c: char| "aeiouyAEIOUY".contains(c);
    piece.len() >= 3
        && piece.contains(is_vowel)
        && piece
            .split(is_vowel)
            .all(|consonants| consonants.len() <= 4)
}

impl Marked {
    /// Where random-looking strings are left that nothing shows to be IDs. They may be secrets that no rule knows.
    pub fn suspects(&self) -> Vec<Range<usize>> {
        let mut suspects = Vec::new();
        let mut start = 0;
        let marks = self.marks.iter().map(|(mark, _)| mark.clone());
        for mark in marks.chain(std::iter::once(self.text.len()..self.text.len())) {
            add_suspects(&self.text[..mark.start], start, &mut suspects);
            start = mark.end;
        }
        suspects
    }
}

fn add_suspects(text: &str, mut at: usize, suspects: &mut Vec<Range<usize>>) {
    let is_part = |c: char| c.is_ascii_alphanumeric() || "+/_-".contains(c);
    while let Some(skipped) = text[at..].find(is_part) {
        let mut start = at + skipped;
        at = text.len() - text[start..].trim_start_matches(is_part).len();
        // The letter of an escape such as `\n`.
        if text[..start].ends_with('\\') {
            start += 1;
        }
        if let Some(random) = random_part(text, start..at)
            && !is_id(&text[..random.start], &text[random.clone()])
        {
            suspects.push(random);
        }
    }
}

/// `run` less the words and numbers at its ends, such as the folders of a path.
fn random_part(text: &str, run: Range<usize>) -> Option<Range<usize>> {
    if !looks_random(&text[run.clone()]) {
        return None;
    }
    let mut part: Option<Range<usize>> = None;
    let mut start = run.start;
    for segment in text[run].split(['+', '/', '_', '-']) {
        let end = start + segment.len();
        if is_random_run(segment) || segment.chars().skip(1).any(char::is_uppercase) {
            part = Some(part.map_or(start, |part| part.start)..end);
        }
        start = end + 1;
    }
    part
}

fn is_id(before: &str, random: &str) -> bool {
    // The end of a generated name, such as a MachineConfig's, or the kubelet's UID for a static pod.
    if before.ends_with(['-', '(']) && is_hex(random) {
        return true;
    }
    let is_runtime_event = before.ends_with(r#""Data":""#) && is_hex(random);
    is_runtime_event || is_labelled_as_id(before)
}

fn is_labelled_as_id(before: &str) -> bool {
    let label = before.trim_end_matches(|c: char| !c.is_ascii_alphanumeric());
    let start = label.trim_end_matches(|c: char| c.is_ascii_alphanumeric());
    let label = &label[start.len()..];
    let last_word = pieces(label).pop().unwrap_or(label);
    ID_LABELS
        .split(' ')
        .any(|known| known.eq_ignore_ascii_case(label) || known.eq_ignore_ascii_case(last_word))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn suspects(text: &str) -> Vec<&str> {
        let ranges = Marked::plain(text).suspects();
        ranges.into_iter().map(|range| &text[range]).collect()
    }

    #[test]
    fn random_strings_are_pointed_out_without_what_surrounds_them() {
        for (text, suspect) in [
            ("signed with FAKEq7Zx2Lw9Rk4T, ok", "FAKEq7Zx2Lw9Rk4T"),
            ("GET /feed/FAKEq7Zx2Lw9Rk4T/all", "FAKEq7Zx2Lw9Rk4T"),
            (r"one\nFAKEq7Zx2Lw9+Rk4T/bB==", "FAKEq7Zx2Lw9+Rk4T/bB"),
            ("x=fa4e0fa4e1fa4e2fa4e3fa4e4", "fa4e0fa4e1fa4e2fa4e3fa4e4"),
            ("é fake0k3j9x2m7q1z8 é", "fake0k3j9x2m7q1z8"),
        ] {
            assert_eq!(suspects(text), [suspect]);
        }
    }

    #[test]
    fn names_words_and_ids_are_not() {
        let text = "checkout-77bb994f95-6gt5x IPv6DualStack CreateContainerConfigError KUBERNETES_PORT_443_TCP \
                    824fba74-b199-4b3c-a5bd-6720e359e57c 20240301T100211Z 0xc000a1b2c3d4e5f6 X509KeyPairLoader \
                    containerd://0123456789abcdef0123456789abcdef app@sha256:0123456789abcdef0123456789abcdef \
                    traceID=\"0123456789abcdef0123456789abcdef\" Machine ID:  0123456789abcdef0123456789abcdef";
        assert_eq!(suspects(text), [""; 0]);
    }
}
