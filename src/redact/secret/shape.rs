//! Secrets that can be told by their look alone.

use std::sync::LazyLock;

use regex::Regex;

use super::Found;
use crate::redact::random::looks_random;
use crate::redact::{all_captures, pattern};

/// Where a pattern has a group, only that is the secret.
const SHAPES: &[&str] = &[
    // JSON Web Tokens, service account tokens among them; also one that was cut short.
    r"\beyJ[\w-]{8,}\.[\w.-]*",
    r"\beyJ[\w+/-]{30,}=*",
    // The same in base64, and a PEM file in base64, as in a kubeconfig.
    r"\b(?:ZXlKaGJHY2lP|LS0tLS1CRUdJTi)[\w+/]+=*",
    // AWS, Azure, Terraform Cloud, Vault before 1.10, k3s, Rancher, Ceph and 1Password.
    r"\b(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}\b",
    r"[\w~.]{3}\dQ~[\w~.-]{30,}",
    r"\b\w+\.atlasv1\.[\w=-]+",
    r"\bs\.[A-Za-z0-9]*[0-9][a-z]*[A-Z][A-Za-z0-9]*[0-9][A-Za-z0-9]{8,}",
    r"\bK10[0-9a-f]{20,}::[\w:.-]+",
    r"\b(?:token|kubeconfig-u(?:ser)?)-[a-z0-9-]+:([a-z0-9]{40,})",
    r"\bAQ[A-D][A-Za-z0-9+/]{35}==",
    r"\bA3-[A-Z0-9]{6}-[A-Z0-9-]{20,}",
    // Hashes of passwords, as htpasswd, /etc/shadow and PostgreSQL keep them.
    r"\$(?:2[aby]|apr1|[156y]|argon2id?)\$[\w./$=,+]{16,}",
    r"\bSCRAM-SHA-256\$[\w+/=$:]+|\bmd5[0-9a-f]{32}\b",
    // Whoever has a webhook's address can post to it.
    r"hooks\.slack\.com/(?:services|workflows|triggers)/([\w/]+)",
    r"(?:discord(?:app)?\.com/api/webhooks|office\.com/webhook(?:b2)?|hooks\.zapier\.com/hooks|hc-ping\.com)/([\w/@-]+)",
    r"/bot(\d+:[\w-]{20,})",
    // HTTP credentials. A plain word after the scheme is prose: "bearer token has expired".
    r"\b(?:[Bb]earer|BEARER)(?: |%20)+([\w.~+/-]*[0-9_][\w.~+/-]{4,}=*|[\w.~+/-]{16,}=*)",
    r#"\b(?i-u:authorization)[\\"':=\[ ]+(?i-u:bearer|basic|token|apikey|splunk|negotiate) +([^\s"'\\\],]+)"#,
    r"\bBasic +([A-Za-z0-9+/]{3,}[A-Z0-9+/][A-Za-z0-9+/]{3,}=*)",
    // Logins in URLs, also in one that was cut short, and in the addresses of Go's MySQL driver and of Oracle.
    r#"://([^ \t\r\n/:@"'\\]*:[^ \t\r\n/"\\]+|[\w-]{20,})@"#,
    r#"://([\w.-]*:[^ \t\r\n"'\\@0-9/][^ \t\r\n"'\\@]*)@[\w.-]+"#,
    r#"://([\w.-]*:[^ \t\r\n"'\\@0-9/][^ \t\r\n"'\\@/]*)…"#,
    r#"\b[\w.-]+:([^ \t\r\n"'\\:]+)@(?:tcp[46]?|unix)\("#,
    r#"\b(?:jdbc:oracle:\w+:|sqlplus (?:-\w+ )*)\w+/([^\s@]+)@"#,
    // SQL.
    r#"\b(?i-u:identified (?:with \w+ )?(?:by|as) (?:password )?|set password for [[:graph:]]+ ?= ?|password ?\(|password [en]?)\\*["']+([^"'\\\r\n]+)"#,
    r#"\bIDENTIFIED BY ([^\s"'\\;]+)"#,
    // Settings whose secret is not their first value: Redis, Sentinel, HAProxy, .netrc and .pgpass.
    r#"\bsentinel auth-pass [\w.-]+ ([^\s"\\]+)"#,
    r#"\b(?:user|SETUSER|setuser) [\w.-]+ on [^\r\n>\\]*>([^\s"\\]+)"#,
    r#"\b(?:stats auth [\w.-]+:|insecure-password |login [^\s]+ password )([^\s"\\]+)"#,
    r"(?m)^[ \t]*[\w.*-]+:(?:[56]432|\*):[\w*-]+:[\w*-]+:([^\s]+)",
    // Vault's and Consul's tables, and the key of their gossip.
    r"\bSecret ID: +([\w-]+)",
    r#"\bencrypt"? ?[=:] ?"?([\w+/]{20,}=+)"#,
    // As Redis shows its commands, and as ZooKeeper takes a login.
    r#""(?:AUTH|auth)"(?: "[^"\r\n]+")? "([^"\r\n]+)""#,
    r#"\baddauth digest [\w.-]+:([^\s"'\\]+)"#,
    // On a command line.
    r#"--from-literal[= ]["']?[\w.-]+=["']?([^\s"'\\]+)"#,
    r#"\becho (?:-n )?["']?([^\s"'\\$]+)["']? ?\| ?(?:base64\b|sudo -S|chpasswd|\w+ (?:registry )?login\b)"#,
    // In a sentence.
    r#"\b[Pp]assword (?:is |was )?(?:\\*["']([^"'\\\r\n]+)|([[:alpha:]]+[0-9!@#$%^&*][^\s"'\\,]*))"#,
    r"\b(?:[Tt]oken|(?:API|api) key) (?:is |was )?([[:alpha:]_]*[0-9]\w{15,}|[a-z0-9]{6}\.[a-z0-9]{16}\b)",
];

static SHAPE: LazyLock<Regex> = LazyLock::new(|| pattern(&SHAPES.join("|")));
/// Any service's webhook, if its last part looks random.
static WEBHOOK: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"/(?:web)?hooks?/([\w/-]+)|[?&]code=([\w%/=-]+)"));
static KEY_START: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"-----BEGIN [A-Z ]*PRIVATE KEY[A-Z ]*-----"));
static BASE64: LazyLock<Regex> = LazyLock::new(|| pattern(r"\\+[nr]|-----END|[A-Za-z0-9+/]+=*"));
static KEY_LINE: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?m)^[ \t>]*([A-Za-z0-9+/]{64,76})\r?$"));

/// Longer than an RSA key of 8,192 bits.
const LONGEST_KEY: usize = 8192;
/// Inside a key, a run of base64 this long is one of its lines if it looks random,
const SHORT_KEY_LINE: usize = 16;
/// and one this long is so whatever it looks like.
const LONG_KEY_LINE: usize = 40;
/// A shorter secret is not taken to be wrapped, nor a shorter word to be the rest of one.
const SHORTEST_WRAPPED: usize = 12;

pub(super) fn find(found: &mut Found) {
    let text = found.text;
    for captures in all_captures(&SHAPE, text) {
        // `docker-pullable://nginx:1.25@sha256:…` is an image.
        if let Some(secret) = captures.iter().flatten().last()
            && !text[secret.end()..].starts_with("@sha256:")
        {
            found.hide_unless_harmless(secret.range());
        }
    }
    for captures in all_captures(&WEBHOOK, text) {
        if let Some(path) = captures.iter().flatten().last()
            && looks_random(path.as_str())
        {
            found.hide(path.range());
        }
    }
    let mut done = 0;
    for start in KEY_START.find_iter(text) {
        if start.end() > done {
            done = hide_private_key(found, start.end());
        }
    }
    // The middle of a key whose first line was cut off.
    for line in all_captures(&KEY_LINE, text).filter_map(|captures| captures.get(1)) {
        if is_mixed(line.as_str()) {
            found.hide(line.range());
        }
    }
}

/// Hides the body of a key, whose lines may each carry a log prefix or be joined by `\n`. Returns where it ends.
fn hide_private_key(found: &mut Found, start: usize) -> usize {
    let text = found.text;
    let body = &text[start..text.floor_char_boundary(start + LONGEST_KEY)];
    let mut end = start;
    let mut after_full_line = false;
    for run in BASE64
        .find_iter(body)
        .filter(|run| !run.as_str().starts_with('\\'))
    {
        let word = run.as_str();
        if word == "-----END" {
            break;
        }
        let rest = body[run.end()..].trim_start_matches(['\\', 'n', 'r', '\r', '\n', ' ']);
        let is_last = rest.starts_with("-----END") || (after_full_line && word.ends_with('='));
        after_full_line =
            word.len() >= SHORT_KEY_LINE && word.bytes().any(|byte| byte.is_ascii_uppercase());
        if is_last || (after_full_line && (word.len() >= LONG_KEY_LINE || is_mixed(word))) {
            end = start + run.end();
            found.hide(start + run.start()..end);
        }
    }
    end
}

/// Hides the rest of each long secret that a terminal wrapped onto the following lines.
pub(super) fn find_wrapped_ends(found: &mut Found) {
    let text = found.text;
    let ends: Vec<_> = found
        .edits
        .iter()
        .filter(|edit| edit.range.len() >= SHORTEST_WRAPPED)
        .map(|edit| edit.range.end)
        .collect();
    let mut done = 0;
    for mut end in ends {
        while end > done
            && let Some(rest) = text[end..]
                .strip_prefix("\r\n")
                .or_else(|| text[end..].strip_prefix('\n'))
        {
            let length = rest
                .find(|c: char| !c.is_ascii_alphanumeric() && !"_-.+/".contains(c))
                .unwrap_or(rest.len());
            if length < SHORTEST_WRAPPED
                || !is_mixed(&rest[..length])
                || rest[length..].starts_with([':', '='])
            {
                break;
            }
            let start = text.len() - rest.len();
            done = end;
            end = start + length;
            found.hide(start..end);
        }
    }
}

/// Whether `word` mixes digits and both cases, as names, hashes and prose do not.
fn is_mixed(word: &str) -> bool {
    [
        u8::is_ascii_uppercase,
        u8::is_ascii_lowercase,
        u8::is_ascii_digit,
    ]
    .iter()
    .all(|is| word.as_bytes().iter().any(is))
}
