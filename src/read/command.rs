//! A shell prompt and the kubectl command after it, which says what the output below is about.

use super::simd::same;
use crate::k8s::Kind;
use crate::k8s::names::{is_name, looks_like_pod};

const VERBS: [&str; 14] = [
    "logs",
    "get",
    "describe",
    "events",
    "delete",
    "drain",
    "rollout",
    "apply",
    "exec",
    "top",
    "version",
    "scale",
    "cordon",
    "cluster-info",
];
const FLAGS_WITH_VALUES: [&str; 23] = [
    "-v",
    "--v",
    "-n",
    "--namespace",
    "-c",
    "--container",
    "-o",
    "--output",
    "-l",
    "--selector",
    "--context",
    "--kubeconfig",
    "--tail",
    "--since",
    "--since-time",
    "--field-selector",
    "--sort-by",
    "--for",
    "--types",
    "--cluster",
    "--max-log-requests",
    "--container-state",
    "-L",
];

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Command {
    /// Empty for a command that is not kubectl's.
    pub verb: &'static str,
    pub namespace: Option<String>,
    /// The kind that it lists, or whose log it prints.
    pub kind: Option<Kind>,
    /// The one object that it names. For events, the object that they are about.
    pub name: Option<String>,
    /// For events, the kind of that object.
    pub subject_kind: Option<Kind>,
    pub container: Option<String>,
    pub previous: bool,
    /// Whether it leaves out a log's start.
    pub tailed: bool,
    /// Whether it may leave out a log's end.
    pub filtered: bool,
    /// Whether it names objects, or passes its output through another program.
    pub is_selective: bool,
    /// Whether it stood in a sentence, and not after a prompt.
    pub is_in_prose: bool,
    /// As they were typed, less their values.
    pub flags: Vec<String>,
}

/// Words that may stand before `kubectl` on a line that has no prompt. The last are a shell's trace of a script.
const LAUNCHERS: [&str; 10] = [
    "sudo", "watch", "time", "microk8s", "k3s", "minikube", "~", "#", "+", "++",
];

/// No command has more, and a line that lost its line breaks has thousands.
const MOST_WORDS: usize = 80;

/// The command on a line, if the line is a prompt or quotes a kubectl command.
pub(crate) fn read(line: &str) -> Option<Command> {
    if !may_be_command(line) {
        return None;
    }
    let words: Vec<&str> = line
        .split_ascii_whitespace()
        .take(MOST_WORDS)
        .map(|word| word.trim_matches(['`', '*']))
        .collect();
    let prompt_width = prompt_width(&words);
    if let Some(command) = find_kubectl(&words, prompt_width) {
        return Some(command);
    }
    // `flux get kustomizations` and `flux get sources git` list objects as kubectl does.
    match &words[prompt_width.unwrap_or(0)..] {
        [
            "flux",
            "get",
            "sources" | "source",
            kind @ ("git" | "helm" | "oci"),
            rest @ ..,
        ] => {
            return kubectl(&[&["get", &format!("{kind}repository")], rest].concat());
        }
        ["flux", "get", "sources" | "source" | "images" | "image", ..] => return kubectl(&["get"]),
        ["flux", rest @ ..] if rest.first() == Some(&"get") => return kubectl(rest),
        _ => {}
    }
    Some(other_command(&words[prompt_width?..]))
}

/// Whether a line has one of kubectl's verbs, or a word that can end a prompt. Few lines of a log have.
fn may_be_command(line: &str) -> bool {
    let is_mark = |byte: &u8| matches!(byte, b'`' | b'*' | b'"' | b'\'' | b':' | b',');
    line.split_ascii_whitespace().take(MOST_WORDS).any(|word| {
        let mut word = word.as_bytes();
        while word.first().is_some_and(is_mark) {
            word = &word[1..];
        }
        while word.last().is_some_and(is_mark) {
            word = &word[..word.len() - 1];
        }
        matches!(word, b"log" | [.., b'$' | b'#' | b'%' | b'>' | 0x80..])
            || VERBS.iter().any(|verb| same(verb.as_bytes(), word))
    })
}

fn find_kubectl(words: &[&str], prompt_width: Option<usize>) -> Option<Command> {
    let first = prompt_width.unwrap_or(0);
    let start =
        (0..words.len()).find(|&position| is_kubectl(words[position], position == first))?;
    let mut command = kubectl(&words[start + 1..])?;
    command.is_in_prose =
        prompt_width.is_none() && !words[..start].iter().all(|word| LAUNCHERS.contains(word));
    if command.is_in_prose {
        // In "kubectl logs shows nothing", `shows` is no pod.
        command.name = command
            .name
            .filter(|name| name.contains('-') || looks_like_pod(name));
    }
    Some(command)
}

/// Of any other command, all that matters is whether it prints only a part of a log.
fn other_command(words: &[&str]) -> Command {
    let runs = |programs: &[&str]| words.iter().any(|word| programs.contains(word));
    let filtered = runs(&["grep", "egrep", "zgrep", "rg", "head"]);
    Command {
        filtered,
        tailed: filtered || runs(&["tail", "journalctl"]),
        ..Command::default()
    }
}

/// How many words the prompt has: `$`, `ops@cp-a:~$`, `(base) [root@lab07 work]#`, `PS C:\Users\ops>`, `➜ ~`.
fn prompt_width(words: &[&str]) -> Option<usize> {
    let first = *words.first()?;
    if matches!(
        first,
        "$" | "%" | "❯" | "➜" | "λ" | "»" | "→" | "╰─$" | "└─$"
    ) {
        return Some(1);
    }
    let end = words
        .iter()
        .take(5)
        .position(|word| word.ends_with(['$', '#', '%', '>', '❯']))?;
    let has_host = words[..=end].iter().any(|word| {
        word.split_once('@')
            .is_some_and(|(user, _)| !user.is_empty())
    });
    let is_path = first.starts_with("~/")
        || first.starts_with("bash-")
        || first.starts_with("sh-")
        || first.get(1..3) == Some(":\\");
    (first == "PS" || first == "PS>" || has_host && !words[end].ends_with('>') || is_path)
        .then_some(end + 1)
}

fn is_kubectl(word: &str, is_first: bool) -> bool {
    let program = word
        .rsplit(['/', '\\', '$', '#', '>'])
        .next()
        .unwrap_or_default();
    let is_misspelt = program.starts_with("kub") && program.ends_with("tl") && program.len() <= 8;
    program.starts_with("kubectl")
        || program.ends_with(".kubectl")
        || program == "oc"
        || is_misspelt
        || is_first && matches!(program, "k" | "kc" | "kubecolor")
}

fn kubectl(words: &[&str]) -> Option<Command> {
    let mut command = Command::default();
    let mut operands = Vec::new();
    let mut words = words
        .iter()
        .map(|word| word.trim_matches(['"', '\'', ':', ',']));
    while let Some(word) = words.next() {
        if word.starts_with(['|', '>', ';', '&', '#']) || word.starts_with("2>") {
            command.read_pipeline(word);
            for word in words {
                command.read_pipeline(word);
            }
            break;
        }
        if !word.starts_with('-') {
            operands.push(word);
            continue;
        }
        let (flag, value) = match word.split_once('=') {
            Some((flag, value)) => (flag, value.trim_matches(['"', '\''])),
            None if FLAGS_WITH_VALUES.contains(&word) => (word, words.next().unwrap_or_default()),
            None if word.starts_with("-n") => word.split_at(2),
            None => (word, ""),
        };
        command.read_flag(flag, value);
    }
    let (verb, operands) = operands.split_first()?;
    command.verb = VERBS
        .into_iter()
        .find(|known| known == verb || *verb == "log" && *known == "logs")?;
    command.is_selective |= operands.len() > 1 || operands.iter().any(|word| word.contains('/'));
    match (command.verb, operands) {
        ("events", _) => command.kind = Some(Kind::Event),
        ("logs", [target, rest @ ..]) => command.read_log_target(target, rest),
        ("get" | "describe" | "delete", [target, rest @ ..])
            if !target.contains(',') && *target != "all" =>
        {
            command.read_resource(target, rest);
        }
        _ => {}
    }
    Some(command)
}

/// A word that can be an object's name. In prose it may end the sentence.
fn as_name(word: &str) -> Option<String> {
    let word = word.trim_end_matches('.');
    if is_name(word) {
        Some(word.to_owned())
    } else {
        None
    }
}

impl Command {
    pub fn is_kubectl(&self) -> bool {
        !self.verb.is_empty()
    }

    /// Whether it passes on what a program in a container prints.
    pub fn prints_program_output(&self) -> bool {
        matches!(self.verb, "logs" | "exec")
    }

    /// Whether it shows every object of its kinds in a namespace.
    pub fn lists_every_object(&self) -> bool {
        let picks = |flag: &String| {
            flag.starts_with("-l")
                || matches!(
                    flag.as_str(),
                    "--selector" | "--field-selector" | "-f" | "-k"
                )
        };
        matches!(self.verb, "get" | "describe")
            && !self.is_in_prose
            && !self.is_selective
            && !self.flags.iter().any(picks)
    }

    pub fn lists_all_namespaces(&self) -> bool {
        self.flags
            .iter()
            .any(|flag| flag == "-A" || flag == "--all-namespaces")
    }

    /// Whether it has `-v5`, `-v=5` or `--v 5`, with which kubectl logs what it does.
    pub fn is_verbose(&self) -> bool {
        let is_verbosity = |flag: &String| {
            matches!(
                flag.trim_end_matches(|c: char| c.is_ascii_digit()),
                "-v" | "--v"
            )
        };
        self.flags.iter().any(is_verbosity)
    }

    /// Reads a word that follows the first `|`, `>` or `;`.
    fn read_pipeline(&mut self, word: &str) {
        self.is_selective |= word.starts_with('|');
        let word = word.trim_start_matches('|');
        let is_search = word.ends_with("grep") || word == "rg";
        self.filtered |= is_search || matches!(word, "head" | "findstr" | "Select-String");
        self.tailed |= is_search || word == "tail";
    }

    /// `api-0`, `api-0 app` or `deploy/api`.
    fn read_log_target(&mut self, target: &str, rest: &[&str]) {
        let (kind, name) = target.split_once('/').unwrap_or(("pod", target));
        self.kind = Some(Kind::of_resource(kind));
        self.name = as_name(name);
        if let [container] = rest
            && self.container.is_none()
        {
            self.container = as_name(container);
        }
    }

    /// `pods`, `pod api-0` or `pod/api-0`. With several names, the command has no one subject.
    fn read_resource(&mut self, target: &str, mut rest: &[&str]) {
        let (kind, name) = match target.split_once('/') {
            Some((kind, name)) => (kind, Some(name)),
            None => (target, rest.split_off_first().copied()),
        };
        self.kind = Some(Kind::of_resource(kind));
        if self.name.is_none() && !rest.iter().any(|word| looks_like_pod(word)) {
            self.name = name.and_then(as_name);
        }
    }

    fn read_flag(&mut self, flag: &str, value: &str) {
        self.flags.push(flag.to_owned());
        let name = || is_name(value).then(|| value.to_owned());
        match flag {
            "-n" | "--namespace" => self.namespace = name(),
            "-c" | "--container" => self.container = name(),
            "-p" | "--previous" => self.previous = value != "false",
            "--tail" | "--since" | "--since-time" | "-l" | "--selector" => {
                self.tailed = value != "-1"
            }
            "--for" => {
                let (kind, name) = value.split_once('/').unzip();
                (self.subject_kind, self.name) =
                    (kind.map(Kind::of_resource), name.map(str::to_owned));
            }
            "--field-selector" => {
                for (field, value) in value
                    .split(',')
                    .filter(|term| !term.contains("!="))
                    .filter_map(|term| term.split_once('='))
                {
                    match (field, value.trim_start_matches('=')) {
                        ("involvedObject.name", name) => self.name = Some(name.to_owned()),
                        ("involvedObject.kind", kind) => {
                            self.subject_kind = Some(Kind::of_resource(kind))
                        }
                        _ => {}
                    }
                }
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn summary(line: &str) -> Option<String> {
        let command = read(line)?;
        let parts = [
            &command.namespace,
            &command.kind.as_ref().map(Kind::resource),
            &command.name,
            &command.container,
        ];
        Some(
            parts
                .into_iter()
                .flatten()
                .fold(command.verb.to_owned(), |all, part| format!("{all} {part}")),
        )
    }

    #[test]
    fn reads_the_command_after_any_prompt() {
        for prompt in [
            "",
            "$ ",
            "❯ ",
            "ops@cp-a:~$ ",
            "(base) [root@lab07 work]# ",
            "PS C:\\Users\\ops> ",
            "sudo ",
        ] {
            let line = format!("{prompt}kubectl -n shop logs -f api-0 -c app | tail");
            assert_eq!(
                summary(&line).as_deref(),
                Some("logs shop pod api-0 app"),
                "{line}"
            );
        }
        assert_eq!(
            summary("% k get po/api-0 -o=yaml").as_deref(),
            Some("get pod api-0")
        );
        assert_eq!(
            summary("$ flux get sources git -n shop").as_deref(),
            Some("get shop gitrepository")
        );
        assert_eq!(summary("$ ls").as_deref(), Some(""));
    }

    #[test]
    fn takes_no_name_from_ordinary_words() {
        assert_eq!(
            summary("I ran kubectl logs again and it hung").as_deref(),
            Some("logs pod")
        );
        assert_eq!(summary("we use kubectl for this"), None);
        assert_eq!(summary("# Heading"), None);
    }
}
