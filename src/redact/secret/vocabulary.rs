//! Which names are secret-like.

use std::sync::LazyLock;

use regex::Regex;

use crate::redact::{has_word, pattern};

/// Every secret-like name holds one of these.
pub(super) static HINT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?i-u)pass|pw|secret|token|key|cred|auth|cookie|dsn|sig|salt|psk|pepper|sess|jwt")
});

pub(super) const LONGEST_NAME: usize = 100;

/// These count also at the end of a longer word, as in `PGPASSWORD`.
const ENDINGS: &str =
    "password passwd passphrase passcode secret token apikey accesskey secretkey privatekey";
/// The settings of Redis, LDAP, Java's key stores and others that are all one word.
const SETTINGS: &str = "requirepass masterauth bindpw rootpw storepass keypass srcstorepass deststorepass dbpass \
    sshpass authkey";
const WORDS: &str = "pass passwords pw pwd psk pepper credential credentials creds auth authorization cookie dsn sig \
    signature salt";
/// Most keys are only those of a map or a queue.
const KEY_KINDS: &str = "access account admin api app application auth cert certificate client consumer deploy \
    encrypt encryption gossip hmac ingest integration licence license master private recovery root secret service \
    session shared signing ssh subscription tls unseal";
/// Variables that end in `_KEY` hold secrets, but for these.
const PLAIN_KEY_KINDS: &str = "annotation cache config foreign group hash idempotency label lock map message \
    object partition primary pub public routing shard sort taint topology";
/// Last words that only tell which one is meant, or how it is written: `client-key-data`, `TOKEN_B64`.
const FORMS: &str = "again b base clear confirm confirmation current data enc encrypted hash hex json new old plain \
    plaintext raw str string text value";
/// Last words of a name that is about a secret, and is none.
const POINTERS: &str = "age algorithm audience days dir enabled endpoint expiration expiry field file fingerprint \
    format header host hours interval issuer length lifetime limit method minutes mode name namespace path policy \
    port prefix provider ref required seconds size store timeout ttl type uid uri url version";
/// First words of a switch: `--enable-auth`.
const SWITCHES: &str = "allow ask disable enable no skip use with without";
/// What these name is a secret only if it looks like one.
const DOUBTFUL: &str = "key keys keyring tokens secrets session sessionid jsessionid phpsessid jwt";

/// What a name says of its value.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Secrecy {
    /// `secretName`, `--token-file`
    None,
    /// `key`, `sessionId`, `tokenForBuilds`
    IfRandom,
    /// `DB_PASSWORD`, `clientSecret`, `--api-key`
    Certain,
}

pub(super) fn secrecy_of(name: &str) -> Secrecy {
    if name.len() > LONGEST_NAME {
        return Secrecy::None;
    }
    let is_variable = !name.bytes().any(|byte| byte.is_ascii_lowercase());
    let words = words_of(name);
    let mut words = Vec::from_iter(words.split_whitespace());
    while words.pop_if(|word| has_word(FORMS, word)).is_some() {}
    let Some((&last, first)) = words.split_last() else {
        return Secrecy::None;
    };
    let kind = first.last().copied();
    let is_switch = name.starts_with('-') && has_word(SWITCHES, words[0]);
    let is_plain_key = last == "key" && kind.is_some_and(|kind| has_word(PLAIN_KEY_KINDS, kind));
    if is_switch || has_word(POINTERS, last) {
        return Secrecy::None;
    }
    let is_certain = if last == "key" {
        let is_header = words[0] == "x";
        kind.is_some_and(|kind| {
            (is_variable || is_header) && !is_plain_key || has_word(KEY_KINDS, kind)
        })
    } else {
        is_strong(last)
            || has_word(WORDS, last)
            || words.ends_with(&["secret", "id"])
            || is_variable && first.iter().any(|word| is_strong(word) || *word == "key")
    };
    if is_certain {
        Secrecy::Certain
    } else if words
        .iter()
        .any(|it| is_strong(it) || has_word(DOUBTFUL, it))
    {
        Secrecy::IfRandom
    } else {
        Secrecy::None
    }
}

/// Whether `word` makes a secret of the word "key" after it, as in `API key: …`.
pub(super) fn is_key_kind(word: &str) -> bool {
    /// In a sentence, "service key" or "client key" is as often the key of a map.
    const KINDS: &str = "access account api encryption licence license master private recovery secret signing unseal";
    has_word(KINDS, &word.to_ascii_lowercase())
}

/// Whether only a configuration file would have this name, and no sentence or table.
pub(super) fn is_setting(name: &str) -> bool {
    name.contains('_') || has_word(SETTINGS, name)
}

fn is_strong(word: &str) -> bool {
    has_word(SETTINGS, word) || ENDINGS.split(' ').any(|ending| word.ends_with(ending))
}

/// `client secret` for `clientSecret` and `CLIENT_SECRET_2`.
fn words_of(name: &str) -> String {
    let mut words = String::with_capacity(2 * name.len());
    let bytes = name.as_bytes();
    for (at, byte) in bytes.iter().enumerate() {
        let begins_word = byte.is_ascii_uppercase()
            && (bytes[..at].last().is_some_and(u8::is_ascii_lowercase)
                || bytes.get(at + 1).is_some_and(u8::is_ascii_lowercase));
        if begins_word || !byte.is_ascii_alphabetic() {
            words.push(' ');
        }
        if byte.is_ascii_alphabetic() {
            words.push(byte.to_ascii_lowercase().into());
        }
    }
    words
}
