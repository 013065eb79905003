//! Aliases for the names of hosts, nodes, namespaces and pods, wherever in the text they stand.

use std::sync::LazyLock;

use regex::Regex;
use rustc_hash::{FxHashMap, FxHashSet};

use super::edit::{Edit, Reason};
use super::pseudonym::Pseudonyms;
use super::{domain, has_word, mention, pattern};
use crate::k8s::names::workload_of;

/// Every cluster has these, and the engine knows them. They stay, also at the start of a longer name.
const WELL_KNOWN: &str = "default etcd kube-apiserver kube-controller-manager kube-node-lease kube-proxy kube-public \
    kube-scheduler kube-system kube-vip kubelet kubernetes localhost openshift";

/// A name that is just one of these cannot be told from the word, and gives nothing away.
const COMMON_WORDS: &str = "a api app apps container containers containerd controller crio data error event events \
    false host http https id info item items job k3s k8s kernel kind leader lease level lock log logs memory message \
    metadata msg name namespace nil node nodes none null pod pods probe ready reason server service spec state status \
    system time true type unknown v1 warning";

/// A name that shows what it is by its shape: a Deployment's pod, or an EC2 host.
static SHAPED: LazyLock<Regex> = LazyLock::new(|| {
    let generated = "[b-df-hj-np-tv-xz24-9]";
    pattern(&format!(
        r"^(?:[a-z][a-z0-9-]*-{generated}{{8,10}}-{generated}{{5}}|(?:ip|ec2)(?:-\d+){{4}}.*)$"
    ))
});

/// Words joined by `-` and `.`, or an escape or colour code, whose letters are no part of the word after it.
static RUN: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?:\x1b|\\u001b)\[[0-9;]*m|\\u[[:xdigit:]]{4}|\\[nrt]|%[0-9A-F]{2}|[[:alnum:]]+(?:[.-]+[[:alnum:]]+)*",
    )
});

const LONGEST_NAME: usize = 253;

#[derive(Default)]
pub(super) struct Names {
    /// Each name and its leading words in lower case, with whether that much is a name itself.
    prefixes: FxHashMap<String, bool>,
    /// Words that stay as they are inside every name.
    spared: FxHashSet<String>,
    /// A name of one word counts with capitals only in these spellings, since `Ingress` and `STORAGE` are
    /// Kubernetes' own words also where namespaces are called so. A longer name counts in any.
    spellings: FxHashSet<String>,
}

impl Names {
    pub fn add(&mut self, name: &str, pseudonyms: &mut Pseudonyms) {
        let name = name.trim_matches(['.', '-']);
        if name.len() > LONGEST_NAME || !name.contains(char::is_alphabetic) || name.ends_with(".go")
        {
            return;
        }
        if name.contains(char::is_uppercase) {
            self.spellings.insert(name.to_owned());
        }
        let name = &name.to_ascii_lowercase();
        if self.prefixes.get(name) == Some(&true) {
            return;
        }
        if has_word(COMMON_WORDS, name) {
            return self.spare(name);
        }
        for (start, word) in words(name) {
            pseudonyms.reserve(word);
            self.prefixes
                .entry(name[..start + word.len()].to_owned())
                .or_default();
        }
        self.prefixes.insert(name.to_owned(), true);
        if name.contains('.') {
            self.add_short_forms(name, pseudonyms);
        }
    }

    /// Adds the pod's owners too, so that their names still begin its name.
    pub fn add_pod(&mut self, pod: &str, pseudonyms: &mut Pseudonyms) {
        self.add(pod, pseudonyms);
        if let Some(workload) = workload_of(pod) {
            self.add(workload, pseudonyms);
            self.add(
                pod.rsplit_once('-')
                    .map_or(pod, |(replica_set, _)| replica_set),
                pseudonyms,
            );
        }
    }

    /// For a Service or a host, whose name may be as common as `db`.
    pub fn add_host(&mut self, name: &str, pseudonyms: &mut Pseudonyms) {
        if mention::is_telling_host(name) {
            self.add(name, pseudonyms);
        }
    }

    pub fn add_mentioned(&mut self, text: &str, pseudonyms: &mut Pseudonyms) {
        for name in mention::names_in(text) {
            self.add_unless_known(name, pseudonyms);
        }
        for (_, run) in runs(text) {
            let may_be_name = run.len() <= LONGEST_NAME && run.contains(['-', '.']);
            if may_be_name && (SHAPED.is_match(run) || domain::is_host(run)) {
                self.add_unless_known(run, pseudonyms);
            }
        }
    }

    /// For a person's own text, which may begin a name with a capital.
    pub fn add_from_prose(&mut self, text: &str, pseudonyms: &mut Pseudonyms) {
        self.add_mentioned(text, pseudonyms);
        for name in mention::names_in_prose(text) {
            self.add_unless_known(name, pseudonyms);
        }
        let words = text.split(|c: char| !c.is_alphanumeric());
        self.spellings.extend(words.map(str::to_owned));
    }

    /// `ledger` and `shop` for `ledger.shop.svc`, and `worker-1` for `worker-1.example.com`.
    fn add_short_forms(&mut self, name: &str, pseudonyms: &mut Pseudonyms) {
        let labels = Vec::from_iter(name.split('.'));
        if let Some(svc) = labels.iter().position(|label| *label == "svc") {
            for label in &labels[..svc] {
                self.add_host(label, pseudonyms);
            }
        } else if labels.len() > 2 && labels[0].contains(|c: char| c.is_ascii_digit()) {
            self.add_host(labels[0], pseudonyms);
        }
    }

    fn add_unless_known(&mut self, name: &str, pseudonyms: &mut Pseudonyms) {
        if self.prefixes.get(name) != Some(&true) {
            // Only a generated suffix proves a pod: `ip-10-0-0-1` has no workload.
            let is_pod = name
                .rsplit_once('-')
                .is_some_and(|(_, suffix)| suffix.contains(char::is_alphabetic));
            if is_pod {
                self.add_pod(name, pseudonyms)
            } else {
                self.add(name, pseudonyms)
            }
        }
    }

    pub fn spare(&mut self, word: &str) {
        self.spared.insert(word.to_owned());
    }

    /// The names of one word. Unlike longer ones, they can turn up in a message by chance.
    pub fn single_words(&self) -> Vec<String> {
        let names = self
            .prefixes
            .iter()
            .filter(|(name, is_name)| **is_name && !name.contains(['-', '.']));
        let mut names: Vec<_> = names.map(|(name, _)| name.clone()).collect();
        names.sort();
        names
    }

    pub fn find(&self, text: &str, pseudonyms: &mut Pseudonyms, edits: &mut Vec<Edit>) {
        let mut lower = String::new();
        for (offset, run) in runs(text) {
            let mut done = 0;
            lower.replace_range(.., run);
            lower.make_ascii_lowercase();
            for (start, _) in words(run) {
                let Some(known) = self.longest_at_start_of(&lower[start..]) else {
                    continue;
                };
                let name = &run[start..start + known.len()];
                let is_spelt_so =
                    name == known || name.contains(['-', '.']) || self.spellings.contains(name);
                if !is_spelt_so || start + name.len() <= done {
                    continue;
                }
                // Where two names overlap, the words that they share have the same alias in both.
                let fresh = done.saturating_sub(start);
                let alias = self.alias(&name[fresh..], pseudonyms);
                done = start + name.len();
                if alias != name[fresh..] {
                    edits.push(Edit {
                        range: offset + start + fresh..offset + done,
                        with: alias.into(),
                        reason: Reason::Name,
                    });
                }
            }
        }
    }

    fn longest_at_start_of<'a>(&self, run: &'a str) -> Option<&'a str> {
        let prefixes = words(run).map(|(start, word)| &run[..start + word.len()]);
        let known = prefixes.map_while(|prefix| Some((prefix, *self.prefixes.get(prefix)?)));
        known
            .filter(|(_, is_name)| *is_name)
            .last()
            .map(|(name, _)| name)
    }

    fn alias(&self, name: &str, pseudonyms: &mut Pseudonyms) -> String {
        let lower = name.to_ascii_lowercase();
        let begins = |known: &&str| {
            lower
                .strip_prefix(known)
                .is_some_and(|rest| rest.is_empty() || rest.starts_with(['-', '.']))
        };
        let kept = WELL_KNOWN.split(' ').find(begins).map_or(0, str::len);
        let mut alias = name[..kept].to_owned();
        let mut copied = kept;
        for (start, word) in words(name).filter(|(start, _)| *start >= kept) {
            let is_ordinal = word.len() == 1 && word.starts_with(|c: char| c.is_ascii_digit());
            let in_lower = &lower[start..start + word.len()];
            let ends_domain = name[..start].ends_with('.') && domain::is_ending(in_lower);
            alias.push_str(&name[copied..start]);
            if is_ordinal || ends_domain || self.spared.contains(in_lower) {
                alias.push_str(word);
            } else {
                alias.push_str(&pseudonyms.of(word));
            }
            copied = start + word.len();
        }
        alias
    }
}

fn runs(text: &str) -> impl Iterator<Item = (usize, &str)> {
    RUN.find_iter(text)
        .map(|run| (run.start(), run.as_str()))
        .filter(|(_, run)| run.starts_with(char::is_alphanumeric))
}

fn words(name: &str) -> impl Iterator<Item = (usize, &str)> {
    let starts = name.split(['-', '.']).scan(0, |next, word| {
        *next += word.len() + 1;
        Some((*next - word.len() - 1, word))
    });
    starts.filter(|(_, word)| !word.is_empty())
}
