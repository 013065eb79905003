//! The arguments in which well-known programs take a password, though nothing in their names says so.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::Found;
use super::argument::Argument;
use crate::redact::{has_word, pattern};

struct Client {
    programs: &'static str,
    /// One of these must come before the secret, unless there are none.
    subcommands: &'static str,
    secret: Place,
}

enum Place {
    /// After one of these flags.
    After(&'static str),
    /// The same, if it is `user:password` and not the user alone.
    LoginAfter(&'static str),
    /// Joined to this flag. A word after the flag is something else.
    JoinedTo(&'static str),
    /// This many operands after the subcommand.
    Operand(usize),
}

const fn client(programs: &'static str, subcommands: &'static str, secret: Place) -> Client {
    Client {
        programs,
        subcommands,
        secret,
    }
}

#[rustfmt::skip]
const CLIENTS: &[Client] = &[
    client("redis-cli valkey-cli keydb-cli redis-benchmark", "", Place::After("-a")),
    client("redis-cli valkey-cli keydb-cli", "auth AUTH", Place::Operand(1)),
    client("docker podman buildah skopeo nerdctl helm oras crane cosign oc az cf", "login", Place::After("-p")),
    client("mongo mongosh mongodump mongorestore mongoexport mongoimport", "", Place::After("-p")),
    client("cqlsh rabbitmqadmin sshpass", "", Place::After("-p")),
    client("nodetool", "", Place::After("-pw")),
    client("influx", "", Place::After("-p -t")),
    client("sqlcmd bcp ipmitool mosquitto_pub mosquitto_sub", "", Place::After("-P")),
    client("ldapsearch ldapadd ldapmodify ldapdelete ldapwhoami ldappasswd", "", Place::After("-w")),
    client("snmpget snmpwalk", "", Place::After("-c -A -X")),
    client("mysql mysqldump mysqladmin mysqlsh mariadb mariadb-admin mariadb-dump", "", Place::JoinedTo("-p")),
    client("curl", "", Place::LoginAfter("-u -U -su --user --proxy-user")),
    client("etcdctl ctr", "", Place::LoginAfter("-u --user")),
    client("smbclient", "", Place::LoginAfter("-U --user")),
    client("vault bao", "login unseal", Place::Operand(1)),
    client("rabbitmqctl", "add_user change_password authenticate_user", Place::Operand(2)),
    client("grafana-cli grafana", "reset-admin-password", Place::Operand(1)),
    client("htpasswd", "-nb -nbB -Bbn -bn", Place::Operand(2)),
    client("htpasswd", "-b -bc -cb -bB -Bb", Place::Operand(3)),
    client("mc", "set", Place::Operand(4)),
];

/// How far from its `command`, in bytes, a container has its `args`.
const ARGS_REACH: usize = 600;

static PROGRAM: LazyLock<Regex> = LazyLock::new(|| {
    let programs = Vec::from_iter(CLIENTS.iter().map(|client| client.programs));
    let programs = programs.join(" ").replace(' ', "|");
    pattern(&format!(r#"\b(?:{programs})(?:\.exe)?[\s"'\\,\]]"#))
});
static ARGS: LazyLock<Regex> = LazyLock::new(|| pattern(r#"\b[Aa]rgs\\*"?:"#));

pub(super) fn find(found: &mut Found) {
    let text = found.text;
    for program in PROGRAM.find_iter(text) {
        let end = program.end() - 1;
        // `shop-mysql` is a name, and no program.
        if text[..program.start()].ends_with(['-', '.']) {
            continue;
        }
        let is_in_path = |c: char| c.is_ascii_alphanumeric() || "/._-".contains(c);
        let path = text[..end].trim_end_matches(is_in_path).len()..end;
        let mut arguments = Vec::from_iter(Argument::of(text, path.clone()).and_following(text));
        if let Some(first) = first_of_args(text, path.start) {
            arguments.extend(first.and_following(text));
        }
        let name = text[program.start()..end].trim_end_matches(".exe");
        for client in CLIENTS.iter().filter(|it| has_word(it.programs, name)) {
            for secret in client.secrets(text, &arguments[1..]) {
                found.hide_unless_harmless(secret);
            }
        }
    }
}

/// If the program at `start` is a container's `command`, the first of that container's `args`.
fn first_of_args(text: &str, start: usize) -> Option<Argument> {
    let key = text[..start].trim_end_matches(|c: char| c.is_whitespace() || "-[\"'\\:".contains(c));
    if !key.ends_with("command") && !key.ends_with("Command") {
        return None;
    }
    let from = text.floor_char_boundary(start.saturating_sub(ARGS_REACH));
    let around = &text[from..text.floor_char_boundary(start + ARGS_REACH)];
    let keys = ARGS.find_iter(around).map(|key| from + key.end());
    Argument::first_item(text, keys.min_by_key(|key| key.abs_diff(start))?)
}

impl Client {
    fn secrets(&self, text: &str, mut arguments: &[Argument]) -> Vec<Range<usize>> {
        let word = |argument: &Argument| &text[argument.range.clone()];
        if !self.subcommands.is_empty() {
            // Further on, it is rather a word in a sentence that names the program.
            let is_subcommand = |it: &Argument| has_word(self.subcommands, word(it));
            let Some(position) = arguments.iter().take(8).position(is_subcommand) else {
                return Vec::new();
            };
            arguments = &arguments[position + 1..];
        }
        let values = |flags| {
            arguments
                .iter()
                .filter_map(move |it| value_of(text, it, flags))
        };
        match self.secret {
            Place::After(flags) => values(flags).collect(),
            Place::LoginAfter(flags) => values(flags)
                .filter(|login| text[login.clone()].contains([':', '%']))
                .collect(),
            Place::JoinedTo(flag) => arguments
                .iter()
                .filter(|it| word(it).starts_with(flag))
                .filter_map(|it| Some(Argument::at(text, it.range.start + flag.len())?.range))
                .collect(),
            Place::Operand(number) => {
                let mut operands = arguments.iter().filter(|it| !word(it).starts_with('-'));
                let operand = operands.nth(number - 1);
                // In "vault login failed", the first operand is none.
                let is_prose = |word: &str| {
                    number == 1 && word.chars().all(|c| c.is_lowercase() || ":.=".contains(c))
                };
                let secret = operand.filter(|it| !is_prose(word(it)));
                Vec::from_iter(secret.map(|it| it.range.clone()))
            }
        }
    }
}

/// The value of `argument`, if that is one of `flags`: `-a value`, `-avalue` or `--user=value`.
fn value_of(text: &str, argument: &Argument, flags: &str) -> Option<Range<usize>> {
    let Range { start, end } = argument.range;
    let flag = flags
        .split(' ')
        .find(|it| text[start..end].starts_with(it))?;
    let rest = &text[start + flag.len()..end];
    if rest.is_empty() {
        let value = argument.next(text).or_else(|| Argument::at(text, end))?;
        return (!text[value.range.clone()].starts_with('-')).then_some(value.range);
    }
    // `-port` and `--user-agent` are other flags.
    if rest.chars().all(|c| c.is_lowercase() || c == '-') || rest.starts_with('-') {
        return None;
    }
    let value_start = start + flag.len() + usize::from(rest.starts_with('='));
    Some(Argument::at(text, value_start)?.range)
}
