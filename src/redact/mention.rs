//! Where text shows that a word is the name of a pod, a namespace, a host or a user.

use std::sync::LazyLock;

use regex::Regex;

use super::{domain, has_word, pattern};
use crate::k8s::names::is_name;

const NAME: &str = "([a-z0-9][a-z0-9.-]*)";
const HOST: &str = r"([A-Za-z][A-Za-z0-9-]*(?:\.[A-Za-z0-9-]+)*)";

/// Hosts, Services and users that say nothing of whose they are.
const GENERIC: &str = "admin administrator backend cache client cluster core coredns database db debian dns docker \
    ec2-user frontend gateway git grafana health ingress kafka kube-dns linux metrics mongo mongodb mysql nginx \
    postgres postgresql prometheus proxy public rabbitmq redis registry root runner shared tcp ubuntu udp unix user \
    vault web webhook www";

/// Words before "namespace" in a sentence that are not its name.
const ADJECTIVES: &str =
    "correct current entire first new old other own right same second target whole wrong";

/// Every group is the name of a pod, a node or a namespace.
static OBJECT: LazyLock<Regex> = LazyLock::new(|| {
    let key = "(?i-u:namespace|ns|pod|node|host)(?i-u:_?name)?";
    let forms = [
        format!(r#"\b{key}(?:\\*"?: ?\\*"|=\\*"?| \\*"){NAME}(?:/{NAME})?"#),
        format!(r"(?m)^[ >-]*{key}: +{NAME}(?:/{NAME})?(?:\r?$|/)"),
        format!(r#"\b(?:namespaces|pods|nodes) \\*"{NAME}"#),
        format!(r"(?:^|[\s\[])(?:ns|namespace|pod|node)/{NAME}"),
        r"/namespaces/([a-z0-9-]+)(?:/pods/([a-z0-9.-]+))?|/v1/nodes/([a-z0-9.-]+)".to_owned(),
        r"\bsystem:(?:serviceaccounts?|node):([a-z0-9.-]+)".to_owned(),
        r"\b(?:kubectl|oc|helm|flux|stern) (?:[^|\n]*? )?(?:-n ?|--namespace[ =])([a-z0-9-]+)"
            .to_owned(),
        format!(r"\bassigned {NAME}/{NAME} to {NAME}"),
        // The kubelet's `pod_namespace(uid)`, and its folders of logs.
        format!(r"\b{NAME}_{NAME}\([0-9a-f-]+\)|/log/(?:pods|containers)/{NAME}_{NAME}_"),
    ];
    pattern(&forms.join("|"))
});

/// The kubelet's `pods=["shop/cart-0","shop/db-0"]`.
static POD_LIST: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"\b[Pp]ods\\*"?[=:] ?\[([a-z0-9./ ,"\\-]+)"#));

/// Every group is the name of a host, a Service, a cluster or a user, unless it is a file's.
static HOST_OR_USER: LazyLock<Regex> = LazyLock::new(|| {
    let kind = "[A-Z][A-Za-z]+|configMap|cronjob|daemonSet|deployment|job|lease|lock|object|pvc|replicaSet|secret|statefulSet";
    let user = r"([A-Za-z][\w.-]*)";
    let forms = [
        format!(
            r"\b(?:https?|wss?|grpcs?|tcp|amqps?|rediss?|postgres(?:ql)?|mysql|mongodb(?:\+srv)?|nats|ldaps?|sqlserver|ssh|smtps?)://(?:[^\s/@]*@)?{HOST}"
        ),
        format!(r"\blookup {HOST}(?: on |: )|\b(?:dial (?:tcp|udp) |@tcp\(){HOST}:"),
        format!(
            r#"(?:ENOTFOUND|EAI_AGAIN|UnknownHostException:|resolve host:|host name|server at) \\*["']?{HOST}"#
        ),
        format!(
            r#"(?:_HOST|_HOSTNAME|_ADDR|\b[Hh]ost(?:[Nn]ame)?)(?:=|: +|\n +value: )["']?{HOST}(?:[:"',\r\n]|$)"#
        ),
        format!(
            r#"\b(?:svc|service)/{NAME}|\b[Ss]ervices?(?:Name)?(?:=|: | )\\*"{NAME}(?:/{NAME})?"#
        ),
        format!(r#"\{{\\*"name\\*": ?\\*"{NAME}\\*", ?\\*"namespace\\*": ?\\*"[a-z0-9-]+\\*"\}}"#),
        // A member of etcd, and the namespace in klog's `Certificate="shop/portal"`.
        format!(r"\b{NAME}=https?://{HOST}?[\d.]*:2380"),
        format!(r#"\b(?:{kind})=\\*"([a-z0-9-]+)/(?:[a-uw-z]|v[a-z])[a-z0-9.-]*\\*""#),
        format!(r"--(?:kube-)?(?:context|cluster)[ =]{HOST}"),
        // A shell's prompt, and a home folder.
        format!(r"(?m)^(?:\([^)\n]*\) )?[\[┌─(]*{user}[@㉿]{HOST}(?:[: )][^\n$#%❯]*)?[$#%❯]"),
        format!(r"(?:/home/|/Users/|:\\+Users\\+){user}|\bssh {user}@{HOST}"),
    ];
    pattern(&forms.join("|"))
});

static CERTIFIED: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"certificate is valid for ((?:[\w.*-]+, )+not [\w.-]+)"));

/// `ledger:5432`. A field or a source file can be followed by a number too.
static WITH_PORT: LazyLock<Regex> =
    LazyLock::new(|| pattern(&format!(r#"(?:^|[\s"'=,(@]){HOST}:(\d{{2,5}})\b"#)));
const PORTS: &str = "80 443 1433 1521 2181 2379 3000 3306 4222 4317 5000 5432 5672 6379 6443 8000 8080 8081 8200 8443 \
    8500 9000 9042 9090 9092 9093 9200 11211 27017 50051";

/// `on node worker-3`, `in the billing namespace`
static IN_SENTENCE: LazyLock<Regex> = LazyLock::new(|| {
    let kind = "(?i-u:namespace|ns|pod|node|host|server|service|svc|cluster)";
    pattern(&format!(r"\b{kind}s?:? [`']?{HOST}"))
});
static BEFORE_KIND: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"\b[Tt]he `?([a-z][a-z0-9-]+)`? namespace\b|\bin namespace `?([a-z][a-z0-9-]+)")
});

/// The names that a log or kubectl's output points out, with repeats.
pub(super) fn names_in(text: &str) -> Vec<&str> {
    let mut names = Vec::from_iter(groups(&OBJECT, text));
    for list in groups(&POD_LIST, text) {
        let items = list.split([' ', ',', '"', '\\']);
        let pods = items.filter_map(|item| item.split_once('/'));
        names.extend(pods.flat_map(|(namespace, pod)| [namespace, pod]));
    }
    let certified = groups(&CERTIFIED, text).flat_map(|list| list.split(", "));
    let certified = certified.map(|name| name.trim_start_matches("not ").trim_start_matches("*."));
    let others = groups(&HOST_OR_USER, text).flat_map(|name| name.split('_'));
    for name in others.chain(certified) {
        if is_telling_host(name) {
            names.push(name);
        }
    }
    for captures in WITH_PORT.captures_iter(text) {
        let (_, [host, port]) = captures.extract();
        let has_shape = host.contains('.') || !host.contains(char::is_uppercase);
        if has_shape && has_word(PORTS, port) && is_telling_host(host) {
            names.push(host);
        }
    }
    let is_numbered = |name: &&str| name.contains('-') && name.ends_with(char::is_numeric);
    names.extend(groups(&IN_SENTENCE, text).filter(is_numbered));
    add_table_cells(text, &mut names);
    names
}

/// The further names that a person's own sentences point out.
pub(super) fn names_in_prose(text: &str) -> Vec<&str> {
    let is_no_word = |name: &&str| name.contains(|c: char| c.is_numeric() || c == '-' || c == '.');
    let after_kind = groups(&IN_SENTENCE, text).filter(is_no_word);
    let namespaces = groups(&BEFORE_KIND, text).filter(|word| !has_word(ADJECTIVES, word));
    after_kind.chain(namespaces).collect()
}

/// Whether the name of a host, a Service or a user is worth an alias.
pub(super) fn is_telling_host(name: &str) -> bool {
    /// Settings such as `port:8080` and `timeout:3000`.
    const FIELDS: &str = "code count hostport limit line max port size targetport timeout value";
    let lower = name.to_ascii_lowercase();
    name.len() > 2
        && !has_word(GENERIC, &lower)
        && !has_word(FIELDS, &lower)
        && domain::may_be_host(name)
}

fn groups<'t>(pattern: &'static Regex, text: &'t str) -> impl Iterator<Item = &'t str> {
    pattern.captures_iter(text).flat_map(|captures| {
        let groups = captures.iter().skip(1).flatten();
        Vec::from_iter(groups.map(|group| group.as_str()))
    })
}

/// The cells of kubectl's tables that are under a heading such as `NAMESPACE`.
fn add_table_cells<'t>(text: &'t str, names: &mut Vec<&'t str>) {
    let mut headings: Vec<Cell> = Vec::new();
    let mut columns = Vec::new();
    for line in text.lines() {
        let line = line.trim_start_matches([' ', '>']);
        if columns.is_empty() && !line.starts_with(|c: char| c.is_ascii_uppercase()) {
            continue;
        }
        let cells = cells_of(line);
        if cells.len() > 1 && cells.iter().all(|cell| is_heading(cell.text)) {
            columns = columns_with_names(&Vec::from_iter(cells.iter().map(|cell| cell.text)));
            headings = cells;
            continue;
        }
        if !(2..=headings.len()).contains(&cells.len()) {
            columns.clear();
        }
        for &column in &columns {
            let heading = &headings[column];
            // In a row with a blank cell, only its place tells which heading a cell has.
            let cell = if cells.len() == headings.len() {
                cells.get(column)
            } else {
                cells.iter().find(|cell| cell.start == heading.start)
            };
            let parts = cell
                .into_iter()
                .flat_map(|cell| cell.text.split([',', '/']));
            // Of a claim, only the namespace is such a name.
            let parts = parts.take(if heading.text == "CLAIM" {
                1
            } else {
                usize::MAX
            });
            let parts = parts.map(|part| part.trim_start_matches("*."));
            names.extend(parts.filter(|part| is_name(part)));
        }
    }
}

struct Cell<'t> {
    start: usize,
    text: &'t str,
}

/// A tab or two spaces part them.
fn cells_of(line: &str) -> Vec<Cell<'_>> {
    let mut cells = Vec::new();
    let mut rest = line;
    while !rest.is_empty() {
        let mut gaps = rest.match_indices([' ', '\t']).map(|(at, _)| at);
        let end = gaps.find(|&at| rest[at..].starts_with('\t') || rest[at..].starts_with("  "));
        let text = &rest[..end.unwrap_or(rest.len())];
        cells.push(Cell {
            start: line.len() - rest.len(),
            text: text.trim_end(),
        });
        rest = rest[text.len()..].trim_start();
    }
    cells
}

fn is_heading(cell: &str) -> bool {
    let word = cell.split('(').next().unwrap_or(cell);
    word.starts_with(|c: char| c.is_ascii_uppercase()) && !word.contains(char::is_lowercase)
}

fn columns_with_names(headings: &[&str]) -> Vec<usize> {
    const OF_NAMES: [&str; 9] = [
        "CLAIM",
        "NAMESPACE",
        "NODE",
        "NODENAME",
        "NOMINATED NODE",
        "POD",
        "HOST",
        "HOSTS",
        "HOSTNAMES",
    ];
    // The tables of namespaces, of OpenShift's projects, of nodes, and of `kubectl top`.
    let is_of_names = matches!(
        headings,
        ["NAME", "STATUS", "AGE", ..]
            | ["NAME", "DISPLAY NAME", ..]
            | ["NAME", "STATUS", "ROLES", ..]
    ) || headings.contains(&"CPU(cores)");
    let has_names = |heading: &str| OF_NAMES.contains(&heading) || is_of_names && heading == "NAME";
    (0..headings.len())
        .filter(|&column| has_names(headings[column]))
        .collect()
}
