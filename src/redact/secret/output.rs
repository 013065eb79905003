//! What a command prints when it is asked for a secret, which stands alone with no key.

use std::sync::LazyLock;

use regex::Regex;

use super::vocabulary::{Secrecy, secrecy_of};
use super::{Found, value};
use crate::redact::{all_captures, pattern};

/// Where a pattern has a group, that is the name of a variable or a file, which must be secret-like.
static COMMAND: LazyLock<Regex> = LazyLock::new(|| {
    let commands = [
        r"\bget (?:[^\n]* )?secrets?[ /][^\n]*(?:[{ ]\.data\b|base64 -)",
        r"\b(?:kubectl|oc|kubeadm) (?:[^\n]* )?(?:create token|token create|whoami (?:-t|--show-token))\b",
        r"\b(?:get-login-password|print-access-token|print-identity-token)\b",
        r#"(?m:\b(?:printenv |echo "?\$\{?|cat [\w./-]*/)([\w.-]+)\}?"?\r?$)"#,
    ];
    pattern(&commands.join("|"))
});

pub(super) fn find(found: &mut Found) {
    let text = found.text;
    for captures in all_captures(&COMMAND, text) {
        let command = captures.get_match();
        let is_harmless = captures
            .get(1)
            .is_some_and(|name| secrecy_of(name.as_str()) != Secrecy::Certain);
        if is_harmless || !follows_prompt(text, command.start()) {
            continue;
        }
        let Some((offset, line)) = value::lines_after(text, command.start()).next() else {
            continue;
        };
        let output = without_prompt(line);
        let is_error = output.to_ascii_lowercase().starts_with("error") || output.contains(": ");
        if !is_error && !output.starts_with("```") && !output.starts_with("kubectl ") {
            found.hide(offset..offset + output.len());
        }
    }
}

/// A script in a manifest or a log can hold the same command, and its next line is no output.
fn follows_prompt(text: &str, at: usize) -> bool {
    const LONGEST_COMMAND: usize = 300;
    let before = &text[text.floor_char_boundary(at.saturating_sub(LONGEST_COMMAND))..at];
    let line = before.rsplit('\n').next().unwrap_or(before);
    let has_prompt = ["$ ", "# ", "% ", "> ", "❯ "]
        .iter()
        .any(|prompt| line.contains(prompt));
    !line.starts_with(' ') && (has_prompt || line.starts_with("kubectl "))
}

/// Such output has no line end, so the next prompt may follow on its line: `hunter2ann@host:~$ kubectl`.
fn without_prompt(line: &str) -> &str {
    let mut ends = ["$ ", "# ", "% "].iter().filter_map(|end| line.find(end));
    let Some(end) = ends.next().or(line.strip_suffix('$').map(str::len)) else {
        return line;
    };
    line[..end]
        .rsplit_once('@')
        .map_or(&line[..end], |(before, _)| before)
}
