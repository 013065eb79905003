//! The text of a link: `v`, its version and a dot, then a length, a checksum and the deflated payload in base64url.

use std::fmt;
use std::io::{Read, Write};
use std::sync::LazyLock;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use flate2::{Compression, Crc, read::DeflateDecoder, write::DeflateEncoder};
use regex::bytes::Regex;

use super::payload::Payload;

/// The most bytes that a payload may unpack to.
pub(crate) const UNPACKED_LIMIT: usize = 64 << 20;

/// The bytes of the length and the checksum, four each.
const HEADER: usize = 8;
/// The fewest whole groups of base64 digits that hold the length.
const LENGTH_DIGITS: usize = 8;
/// From this size on the result is a file, where time counts for more than the last few per cent.
const LARGE_PAYLOAD: usize = 1 << 20;
const LEVEL_FOR_LARGE_PAYLOAD: Compression = Compression::new(4);

/// A few words may come before a link. A body starts with `A`, which an anchor like `#v1.28.0` does not.
static START: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?-u)^\s*(?:(?:[^\n]{0,300}\n){0,2}?[^\n]{0,300}?(?:#|%23))?v([0-9]{1,9})\.[\s>]*(A[A-Z]|[\w-]{24}|A?$)";
    Regex::new(pattern).expect("a constant pattern")
});

/// Further down in a text, more of a link must be there to tell it from an anchor. `AA` stands for a length below 1 MiB.
static WITHIN: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?-u)(?:#|%23)v([0-9]{1,9})\.[\s>=]*(A[\s>=]*A(?:[\s>=]*[\w-]){22})";
    Regex::new(pattern).expect("a constant pattern")
});

/// Why a link or a saved case does not open.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Unopenable {
    /// In characters of data.
    Cut {
        found: usize,
        expected: usize,
    },
    /// Too little is left to tell how much there should be.
    CutInHeader,
    Altered,
    Newer(String),
    TooLarge,
    /// The checksum holds, but the content does not follow the format.
    Malformed(String),
}

impl fmt::Display for Unopenable {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        const ASK: &str =
            "Ask the sender for the whole link as a text attachment, or for a saved HTML file.";
        match self {
            Self::Cut { found, expected } => write!(
                out,
                "This link or saved case is cut short: {found} of its {expected} characters of data arrived. {ASK}"
            ),
            Self::CutInHeader => write!(
                out,
                "This link or saved case is cut short: almost none of it arrived. {ASK}"
            ),
            Self::Altered => write!(
                out,
                "This link or saved case was altered: its checksum does not match. {ASK}"
            ),
            Self::Newer(version) => write!(
                out,
                "This link or saved case is from a newer kubewake: it has format version {version}, and this copy \
                 reads versions 1 to 3. Open it in a newer copy."
            ),
            Self::TooLarge => {
                write!(
                    out,
                    "This link or saved case unpacks to more than the limit of {} MiB.",
                    UNPACKED_LIMIT >> 20
                )
            }
            Self::Malformed(cause) => write!(
                out,
                "This link or saved case does not follow the link format: {cause}."
            ),
        }
    }
}

/// The fragment of a link, without its `#`. `None` if the payload is past [`UNPACKED_LIMIT`].
pub(crate) fn encode(payload: &Payload) -> Option<String> {
    let json = serde_json::to_vec(payload).ok()?;
    if json.len() > UNPACKED_LIMIT {
        return None;
    }
    wrap(payload.version(), &json)
}

/// Makes a fragment of any bytes.
pub(crate) fn wrap(version: u32, json: &[u8]) -> Option<String> {
    let level = if json.len() < LARGE_PAYLOAD {
        Compression::best()
    } else {
        LEVEL_FOR_LARGE_PAYLOAD
    };
    let mut deflater = DeflateEncoder::new(Vec::new(), level);
    deflater.write_all(json).ok()?;
    let mut body = deflater.finish().ok()?;
    // This makes the last character an `A`. Chat programs leave a final `-` or `_` out of a link.
    body.push(0);
    let frame = [
        &u32::try_from(body.len()).ok()?.to_be_bytes(),
        &checksum(&body),
        &body[..],
    ]
    .concat();
    Some(format!("v{version}.{}", URL_SAFE_NO_PAD.encode(frame)))
}

/// Whether `text` starts with a link, sound or not.
pub(crate) fn is_link(text: &[u8]) -> bool {
    START.is_match(text)
}

/// Whether `text` has a link anywhere, as a mail may, sound or not.
pub(crate) fn has_link(text: &[u8]) -> bool {
    is_link(text) || WITHIN.is_match(text)
}

/// Reads the first link in `text`. Also returns the text after it.
pub(crate) fn decode(text: &[u8]) -> Result<(Payload, &[u8]), Unopenable> {
    let start = START
        .captures(text)
        .or_else(|| WITHIN.captures(text))
        .ok_or(Unopenable::Altered)?;
    let version = match &start[1] {
        b"1" => 1,
        b"2" => 2,
        b"3" => 3,
        [b'0', ..] => return Err(Unopenable::Altered),
        version => {
            return Err(Unopenable::Newer(
                String::from_utf8_lossy(version).into_owned(),
            ));
        }
    };
    let data_start = start.get(2).map_or(0, |data| data.start());
    let mut digits = Digits(&text[data_start..]);
    let frame = read_frame(&mut digits)?;
    let (header, body) = frame.split_at(HEADER);
    if !header.ends_with(&checksum(body)) {
        return Err(Unopenable::Altered);
    }
    let payload = Payload::from_json(&inflate(body)?).map_err(Unopenable::Malformed)?;
    // The checksum does not cover the version.
    if payload.version() > version {
        return Err(Unopenable::Altered);
    }
    Ok((payload, digits.0))
}

/// Decodes the header and the body. It takes only as many digits as the header says, since text may follow.
fn read_frame(digits: &mut Digits) -> Result<Vec<u8>, Unopenable> {
    let mut encoded: Vec<u8> = digits.take(LENGTH_DIGITS).collect();
    if encoded.len() < LENGTH_DIGITS {
        return Err(Unopenable::CutInHeader);
    }
    let start = URL_SAFE_NO_PAD.decode(&encoded).unwrap_or_default();
    let length = start.first_chunk().ok_or(Unopenable::CutInHeader)?;
    let length = u32::from_be_bytes(*length) as usize;
    if length > UNPACKED_LIMIT {
        return Err(Unopenable::Altered);
    }
    // Four digits hold three bytes.
    let expected = ((HEADER + length) * 4).div_ceil(3);
    encoded.extend(digits.take(expected - encoded.len()));
    let found = encoded.len();
    if found == expected {
        return URL_SAFE_NO_PAD
            .decode(&encoded)
            .map_err(|_| Unopenable::Altered);
    }
    // A stray character in place of a digit stops the reading too, but then the rest follows it.
    if let [_stray, rest @ ..] = digits.0 {
        let following = rest.iter().take_while(|&&byte| is_digit(byte)).count();
        if found + 1 + following >= expected {
            return Err(Unopenable::Altered);
        }
    }
    Err(Unopenable::Cut { found, expected })
}

fn inflate(body: &[u8]) -> Result<Vec<u8>, Unopenable> {
    let mut json = Vec::new();
    let read = DeflateDecoder::new(body)
        .take(UNPACKED_LIMIT as u64 + 1)
        .read_to_end(&mut json);
    match read.map_err(|error| Unopenable::Malformed(error.to_string()))? {
        0..=UNPACKED_LIMIT => Ok(json),
        _ => Err(Unopenable::TooLarge),
    }
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    let mut crc = Crc::new();
    crc.update(bytes);
    crc.sum().to_be_bytes()
}

fn is_digit(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'-' || byte == b'_'
}

/// The base64url digits of a text, without what mail and chat put between them.
struct Digits<'a>(&'a [u8]);

impl Iterator for Digits<'_> {
    type Item = u8;

    fn next(&mut self) -> Option<u8> {
        const NOISE: [&str; 15] = [
            "\n", "\r", " ", "\t", ">", "=", "\\", "%20", "%0A", "%0D", "%09", "%3E", "\u{a0}",
            "\u{ad}", "\u{200b}",
        ];
        loop {
            let (&byte, rest) = self.0.split_first()?;
            if is_digit(byte) {
                self.0 = rest;
                return Some(byte);
            }
            self.0 = NOISE
                .iter()
                .find_map(|noise| self.0.strip_prefix(noise.as_bytes()))?;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const JSON: &str =
        r#"{"clock":{"now":0},"sources":[{"name":"a","lines":1,"parts":[[1,"some text\n"]]}]}"#;

    fn link_to(json: &[u8]) -> String {
        format!("https://tools.example/kubewake/#{}", wrap(1, json).unwrap())
    }

    fn error(text: &str) -> Unopenable {
        decode(text.as_bytes()).unwrap_err()
    }

    #[test]
    fn survives_what_mail_and_chat_do() {
        let link = link_to(JSON.as_bytes());
        let wrapped = |with| {
            link.as_bytes()
                .chunks(40)
                .map(|line| str::from_utf8(line).unwrap())
                .collect::<Vec<_>>()
                .join(with)
        };
        let forms = [
            wrapped("\r\n"),
            wrapped("\n> "),
            wrapped("=\n"),
            wrapped("%20"),
            format!("Have a look:\n<{link}>\n\nThanks"),
            link.replace('#', "%23"),
            link.split_once('#').unwrap().1.to_owned(),
        ];
        for form in forms {
            assert_eq!(
                decode(form.as_bytes()).unwrap().0,
                decode(link.as_bytes()).unwrap().0,
                "{form}"
            );
        }
    }

    #[test]
    fn a_cut_anywhere_is_called_a_cut() {
        let link = link_to(JSON.as_bytes());
        for end in link.find("#v1.").unwrap() + 4..link.len() {
            assert!(
                matches!(
                    error(&link[..end]),
                    Unopenable::Cut { .. } | Unopenable::CutInHeader
                ),
                "{}",
                &link[..end]
            );
        }
    }

    #[test]
    fn a_change_anywhere_after_the_length_is_called_an_alteration() {
        let link = link_to(JSON.as_bytes());
        for at in link.find("#v1.").unwrap() + 12..link.len() {
            for other in ["B", "x", "!"]
                .into_iter()
                .filter(|other| **other != link[at..=at])
            {
                assert_eq!(
                    error(&format!("{}{other}{}", &link[..at], &link[at + 1..])),
                    Unopenable::Altered
                );
            }
        }
    }

    #[test]
    fn names_a_newer_version_a_bomb_and_a_foreign_payload() {
        assert_eq!(
            error(&link_to(JSON.as_bytes()).replace("#v1.", "#v4.")),
            Unopenable::Newer("4".into())
        );
        assert_eq!(
            error(&link_to(&vec![b' '; UNPACKED_LIMIT + 1])),
            Unopenable::TooLarge
        );
        assert!(matches!(error(&link_to(b"[1]")), Unopenable::Malformed(_)));
    }

    #[test]
    fn knowledge_needs_version_2() {
        let json = br#"{"clock":{"now":0},"sources":[],"knowledge":[{"name":"k","text":""}]}"#;
        assert_eq!(error(&link_to(json)), Unopenable::Altered);
        let (payload, _) = decode(wrap(2, json).unwrap().as_bytes()).unwrap();
        assert!(encode(&payload).unwrap().starts_with("v2."));
    }

    #[test]
    fn an_anchor_in_a_paste_is_not_a_link() {
        assert!(!is_link(
            b"https://example.org/CHANGELOG.md#v1.28.0\nI0503 10:36:55.586271 1 main.go:1] up"
        ));
        assert!(!is_link(b"v1.28.0\nNAME READY"));
    }
}
