//! What the fields of a record are for, going by their names.
//!
//! Names are compared in lower case and without punctuation, since each service spells one name its own way:
//! `kubernetes.pod_name`, `kubernetes.pod.name` and `Kubernetes Pod Name` are all `kubernetespodname`.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::model::Place;
use crate::read::tree::Node;
use crate::read::{line, stamp};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// The whole line, as its program wrote it.
    Text,
    /// The whole line, or only its message if a collector took it apart.
    Message,
    Time,
    Level,
    Namespace,
    Pod,
    Container,
    Node,
    Unit,
    /// Tells apart the programs on one host, where no pod is named.
    Service,
    File,
    Pid,
}

/// Each role's names, the best first. A name with a `?` is one that programs also use for the object that a line is
/// about, so it does not count in a program's own JSON.
const NAMES: [(Role, &str); 12] = [
    (
        Role::Text,
        "textpayload log raw line logentry logmessage logline logs jsonpayloadlog",
    ),
    (
        Role::Message,
        "message msg jsonpayloadmessage jsonpayloadmsg content body output text data payload \
        renderedmessage syslogmessage eventoriginal",
    ),
    (
        Role::Time,
        "timestamp timeunixnano time realtimetimestamp tsns ts date datetime timegenerated \
        eventtime logtime lasttimestamp lastseen observedtimeunixnano receivetimestamp",
    ),
    (
        Role::Level,
        "jsonpayloadlevel level lvl severity severitytext loglevel status",
    ),
    (
        Role::Namespace,
        "kubernetesnamespacename kubernetesnamespace k8snamespacename podnamespace kubenamespace \
        namespacename? namespace? ns?",
    ),
    (
        Role::Pod,
        "kubernetespodname k8spodname podname? pod? pods?",
    ),
    (
        Role::Container,
        "kubernetescontainername k8scontainername kubecontainername containername? container?",
    ),
    (
        Role::Node,
        "kuberneteshost kubernetesnodename k8snodename kubenode jsonpayloadhostname nodename? node? \
        hostname? host? computer?",
    ),
    (
        Role::Unit,
        "syslogidentifier jsonpayloadsyslogidentifier comm systemdunit unit?",
    ),
    (Role::Service, "service? servicename? app?"),
    (
        Role::File,
        "logstreamname logstream logfilepath filename? source?",
    ),
    (Role::Pid, "pid"),
];

/// Keys under which a service keeps a record's labels or fields. They are no part of the names below them.
const FIELD_GROUPS: [&str; 7] = [
    "labels",
    "stream",
    "fields",
    "resource",
    "resources",
    "attributes",
    "properties",
];

/// Keys that begin a longer name.
const NAME_STARTS: [&str; 5] = ["kubernetes", "k8s", "jsonPayload", "log", "host"];

/// As in `fields.resource.labels.pod_name`.
const DEEPEST_NAME: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Meaning {
    pub role: Role,
    /// Of two fields with one role, the lower rank counts.
    pub rank: usize,
    is_ambiguous: bool,
}

static MEANINGS: LazyLock<FxHashMap<&str, Meaning>> = LazyLock::new(|| {
    let mut meanings = FxHashMap::default();
    for (role, names) in NAMES {
        for (rank, name) in names.split_whitespace().enumerate() {
            let is_ambiguous = name.ends_with('?');
            meanings.insert(
                name.trim_end_matches('?'),
                Meaning {
                    role,
                    rank,
                    is_ambiguous,
                },
            );
        }
    }
    meanings
});

/// Adds a key to a name, in lower case and without punctuation.
pub(super) fn push_key(name: &mut String, key: &str) {
    if FIELD_GROUPS.contains(&key) {
        return;
    }
    let start = name.len();
    for byte in key.bytes().filter(|&byte| byte != b'_') {
        if !byte.is_ascii_alphanumeric() {
            name.truncate(start);
            return push_punctuated_key(name, key);
        }
        name.push(char::from(byte.to_ascii_lowercase()));
    }
}

fn push_punctuated_key(name: &mut String, key: &str) {
    // `TimeGenerated [UTC]`, and Elasticsearch's `message.keyword`.
    let key = key.split(['[', '(']).next().unwrap_or(key);
    let key = key.strip_suffix(".keyword").unwrap_or(key);
    for part in key
        .split('.')
        .skip_while(|part| FIELD_GROUPS.contains(part))
    {
        let letters = part.chars().filter(|c| c.is_alphanumeric());
        name.extend(letters.map(|c| c.to_ascii_lowercase()));
    }
}

pub(super) fn meaning_of(key: &str) -> Option<Meaning> {
    let mut name = String::new();
    push_key(&mut name, key);
    MEANINGS.get(name.as_str()).copied()
}

/// What a label or a column of this name is for.
pub(crate) fn role_of(key: &str) -> Option<Role> {
    meaning_of(key).map(|meaning| meaning.role)
}

#[derive(Clone, Copy)]
pub(super) struct Field<'a> {
    pub key: &'a str,
    pub text: &'a str,
    pub place: Place,
    pub parent: Node<'a>,
    rank: usize,
}

/// The best field of a record for each role.
#[derive(Default)]
pub(super) struct Fields<'a> {
    best: [Option<Field<'a>>; NAMES.len()],
    /// A line that was JSON, and that the service has made a part of the record.
    pub parsed_text: Option<Node<'a>>,
}

impl<'a> Fields<'a> {
    pub fn of(record: Node<'a>) -> Self {
        // stern's records have a `podName`, and some have a `level` too.
        let is_programs = record.get("podName").is_none()
            && (record.get("level").is_some() || record.get("msg").is_some());
        let mut fields = Self::default();
        fields.collect(record, &mut String::new(), 1, is_programs);
        fields
    }

    pub fn get(&self, role: Role) -> Option<Field<'a>> {
        self.best[role as usize]
    }

    /// Datadog's CSV has a second pair of quotes around names.
    pub fn text(&self, role: Role) -> Option<&'a str> {
        Some(self.get(role)?.text.trim().trim_matches('"'))
    }

    /// `name` is the start of the names of `parent`'s children.
    fn collect(&mut self, parent: Node<'a>, name: &mut String, depth: usize, is_programs: bool) {
        let start = name.len();
        for child in parent.children() {
            name.truncate(start);
            push_key(name, child.key());
            let meaning = MEANINGS.get(name.as_str()).copied();
            // Elasticsearch's `fields` gives each value as a list.
            let value = match child.children().next() {
                None => child,
                Some(item) if item.key().is_empty() => item,
                Some(_) => {
                    let role = meaning.map(|meaning| meaning.role);
                    if matches!(role, Some(Role::Text | Role::Message)) || name == "logprocessed" {
                        self.parsed_text = Some(child);
                    }
                    let is_group = start == 0 && FIELD_GROUPS.contains(&child.key());
                    let continues_name = start > 0 || NAME_STARTS.contains(&child.key());
                    if depth < DEEPEST_NAME && (is_group || continues_name) {
                        self.collect(child, name, depth + 1, is_programs && !is_group);
                    }
                    continue;
                }
            };
            if let Some(meaning) = meaning
                && !(is_programs && meaning.is_ambiguous)
            {
                let field = Field {
                    key: child.key(),
                    text: value.text(),
                    place: value.place(),
                    parent,
                    rank: meaning.rank,
                };
                self.offer(meaning.role, field);
            }
        }
    }

    fn offer(&mut self, role: Role, field: Field<'a>) {
        let best = &mut self.best[role as usize];
        if best.is_none_or(|best| field.rank < best.rank) && field.can_be(role) {
            *best = Some(field);
        }
    }
}

impl Field<'_> {
    fn can_be(&self, role: Role) -> bool {
        // Kibana writes a dash for a field that a record lacks.
        if matches!(self.text, "" | "-" | "null" | "<none>" | "<nil>") {
            return false;
        }
        match role {
            // `line` is as often a line's number.
            Role::Text => !self.text.bytes().all(|byte| byte.is_ascii_digit()),
            Role::Time => stamp::parse(self.text).is_some(),
            Role::Level => line::level_of_value(self.text.as_bytes()).is_some(),
            Role::File if self.key.eq_ignore_ascii_case("source") => {
                self.text.starts_with("/var/log/")
            }
            // Only the journal's is surely a process's. Others may be a thread's or a worker's.
            Role::Pid => self.key == "_PID",
            _ => true,
        }
    }
}
