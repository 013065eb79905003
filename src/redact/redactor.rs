//! One redaction of many texts, in which a name gets the same alias everywhere.

use regex::{Captures, Regex, RegexBuilder};
use serde::{Deserialize, Serialize};

use super::address::Addresses;
use super::edit::{self, Edit, Marked, Reason};
use super::names::Names;
use super::passage::Passage;
use super::pseudonym::Pseudonyms;
use super::random::looks_random;
use super::secret;

/// What to take out of a share or an export. The default takes out secrets.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Redaction {
    /// Leaves secrets in.
    pub keep_secrets: bool,
    /// Gives addresses, hosts, nodes, namespaces and pods stable aliases.
    pub aliases: bool,
    /// More text to replace, in any case and also inside longer words.
    pub words: Vec<String>,
}

impl Redaction {
    /// Whether more than secrets is replaced.
    pub(crate) fn renames(&self) -> bool {
        self.aliases || !self.words.is_empty()
    }
}

pub(crate) struct Redactor {
    keep_secrets: bool,
    aliases: Option<(Names, Addresses)>,
    words: Vec<Regex>,
    pseudonyms: Pseudonyms,
}

impl Redactor {
    pub fn new(redaction: &Redaction) -> Self {
        let words = redaction
            .words
            .iter()
            .flat_map(|words| words.lines())
            .map(str::trim);
        let words = words.filter(|word| word.contains(char::is_alphanumeric));
        let compile = |word| {
            RegexBuilder::new(&regex::escape(word))
                .case_insensitive(true)
                .size_limit(usize::MAX)
                .build()
        };
        Self {
            keep_secrets: redaction.keep_secrets,
            aliases: redaction.aliases.then(Default::default),
            words: words.flat_map(compile).collect(),
            pseudonyms: Pseudonyms::default(),
        }
    }

    /// Whether more than secrets is replaced.
    pub fn renames(&self) -> bool {
        self.aliases.is_some() || !self.words.is_empty()
    }

    /// Whether there is any use in learning names.
    pub fn has_aliases(&self) -> bool {
        self.aliases.is_some()
    }

    /// Learns the name of a node, a namespace or a leader. All learning must come before the first redaction.
    pub fn learn_name(&mut self, name: &str) {
        if let Some((names, _)) = &mut self.aliases {
            names.add(name, &mut self.pseudonyms);
        }
    }

    pub fn learn_pod(&mut self, pod: &str) {
        if let Some((names, _)) = &mut self.aliases {
            names.add_pod(pod, &mut self.pseudonyms);
        }
    }

    /// Learns the name of a Service or a host, unless it is as common as `db`.
    pub fn learn_host(&mut self, name: &str) {
        if let Some((names, _)) = &mut self.aliases {
            names.add_host(name, &mut self.pseudonyms);
        }
    }

    /// As [`Self::learn_from`], for a title or a note.
    pub fn learn_from_prose(&mut self, text: &str) {
        if let Some((names, _)) = &mut self.aliases {
            names.add_from_prose(text, &mut self.pseudonyms);
        }
    }

    /// Learns whatever `text` shows to be a name.
    pub fn learn_from(&mut self, text: &str) {
        if let Some((names, _)) = &mut self.aliases {
            names.add_mentioned(text, &mut self.pseudonyms);
        }
    }

    /// The learnt names that could also be words of a message.
    pub fn single_word_names(&self) -> Vec<String> {
        self.aliases
            .as_ref()
            .map(|(names, _)| names.single_words())
            .unwrap_or_default()
    }

    /// Leaves one of [`Self::single_word_names`] as it is.
    pub fn spare(&mut self, word: &str) {
        if let Some((names, _)) = &mut self.aliases {
            names.spare(word);
        }
    }

    pub fn text(&mut self, text: &str) -> Marked {
        edit::apply(text, &self.edits(text, || secret::find(text)))
    }

    /// As [`Self::text`], but `None` if nothing is replaced.
    pub fn changed(&mut self, text: &str) -> Option<String> {
        let edits = self.edits(text, || secret::find(text));
        if edits.is_empty() {
            return None;
        }
        Some(edit::apply(text, &edits).text)
    }

    /// For a text whose secrets have been seen to.
    pub fn renamed(&mut self, text: &str) -> String {
        edit::apply(text, &self.edits(text, Vec::new)).text
    }

    pub fn passage(&mut self, passage: &Passage) -> Marked {
        let text = passage.text();
        edit::apply(text, &self.edits(text, || passage.secrets.clone()))
    }

    fn edits(&mut self, text: &str, secrets: impl FnOnce() -> Vec<Edit>) -> Vec<Edit> {
        let mut edits = if self.keep_secrets {
            Vec::new()
        } else {
            secrets()
        };
        if let Some((names, addresses)) = &mut self.aliases {
            addresses.find(text, &mut edits);
            names.find(text, &mut self.pseudonyms, &mut edits);
        }
        for word in &self.words {
            // An alias keeps some parts of its name.
            for alias in edits.iter_mut().filter(|edit| edit.reason == Reason::Name) {
                let with =
                    word.replace_all(&alias.with, |word: &Captures| self.pseudonyms.of(&word[0]));
                alias.with = with.into_owned().into();
            }
            for word in word.find_iter(text) {
                // An alias has the shape of its word, which would tell much of a secret.
                let (with, reason) = if looks_random(word.as_str()) {
                    (secret::PLACEHOLDER.into(), Reason::Secret)
                } else {
                    (self.pseudonyms.of(word.as_str()).into(), Reason::Word)
                };
                edits.push(Edit {
                    range: word.range(),
                    with,
                    reason,
                });
            }
        }
        edit::settle(&mut edits);
        edits
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn aliased(text: &str) -> String {
        let mut redactor = Redactor::new(&Redaction {
            aliases: true,
            ..Redaction::default()
        });
        redactor.learn_from(text);
        redactor.text(text).text
    }

    #[test]
    fn a_pod_keeps_its_length_and_its_tie_to_its_workload_and_node() {
        let text = "pod/checkout-77bb994f95-6gt5x checkout-77bb994f95 checkout node/cp-1 kube-scheduler-cp-1";
        let aliased = aliased(text);
        let [pod, replica_set, workload, node, static_pod] =
            aliased.split(' ').collect::<Vec<_>>()[..]
        else {
            panic!()
        };
        assert_eq!(aliased.len(), text.len());
        assert!(
            ["checkout", "77bb994f95", "6gt5x", "cp-1"]
                .iter()
                .all(|name| !aliased.contains(name)),
            "{aliased}"
        );
        assert_eq!(crate::k8s::names::workload_of(&pod[4..]), Some(workload));
        assert!(pod[4..].starts_with(replica_set));
        assert_eq!(static_pod, format!("kube-scheduler-{}", &node[5..]));
    }

    #[test]
    fn names_go_wherever_they_stand() {
        let text = r#"namespace="billing" "\nbilling" %2Fbilling BILLINGS https://vault.acme.com ip-10-11-12-13"#;
        let aliased = aliased(&format!("{text} \x1b[32mbilling"));
        assert!(
            ["billing", "vault", "acme", "10-11"]
                .iter()
                .all(|name| !aliased.contains(name)),
            "{aliased}"
        );
    }

    #[test]
    fn hosts_and_objects_are_known_by_their_labels_or_their_place() {
        for text in [
            "db01.acme.gmbh answered",
            "mail.corp.acme.museum answered",
            "Db.Acme.com answered",
            "certificate is valid for a-1, *.acme, not b-2",
            r#"object={"name":"acme","namespace":"default"}"#,
            "NAME   CLAIM       REASON   AGE\npv-1   acme/data            5d",
            r#""Reconciler error" Certificate="acme/portal""#,
            "--initial-cluster=acme=https://10.0.0.1:2380",
            "NAME   STATUS   AGE\nacme   Active   5d",
        ] {
            assert!(!aliased(text).to_lowercase().contains("acme"), "{text}");
        }
    }

    #[test]
    fn files_fields_and_packages_are_no_hosts() {
        let text = "main.go:443 System.IO jdk.internal.reflect.Method spec.tls.host memory.oom.group python3.11.so \
                    redis:6379 port:8080 https://kubernetes.default.svc";
        assert_eq!(aliased(text), text);
    }

    #[test]
    fn a_name_of_one_word_goes_with_a_capital_only_where_a_note_has_it_so() {
        let mut redactor = Redactor::new(&Redaction {
            aliases: true,
            ..Redaction::default()
        });
        redactor.learn_from("ns/ingress ns/billing");
        redactor.learn_from_prose("Billing is down");
        let text = redactor.text("Billing kind: Ingress").text;
        assert!(text.ends_with("Ingress") && !text.contains("Billing"));
    }

    #[test]
    fn an_address_keeps_its_alias() {
        let text = "10.1.2.3:443 [fd00:10::a]:53 fd00:10::a: 10.1.2.3 0a:58:0a:f4:00:01 ann@k8s.io";
        let expected =
            "240.0.0.1:443 [2001:db8::2]:53 2001:db8::2: 240.0.0.1 02:00:00:00:00:03 user4@k8s.io";
        assert_eq!(aliased(text), expected);
    }

    #[test]
    fn what_every_cluster_has_stays() {
        let text = "2024-03-01T10:02:11Z ns/kube-system ns/default node.kubernetes.io/not-ready 127.0.0.1 v1.2.3.4 \
                    failed to get pod: not found pod=api /api/v1 std::io::Error";
        assert_eq!(aliased(text), text);
    }

    #[test]
    fn the_users_words_go_in_any_case_and_are_marked() {
        let mut redactor = Redactor::new(&Redaction {
            words: vec!["acme".into(), " ".into()],
            ..Redaction::default()
        });
        let Marked { text, marks } = redactor.text("AcmeCorp acme token=acme1234");
        assert_eq!(
            text.to_lowercase(),
            format!("{0}corp {0} token=redacted", &text[9..13])
        );
        assert_eq!(
            marks,
            [
                (0..4, Reason::Word),
                (9..13, Reason::Word),
                (20..28, Reason::Secret)
            ]
        );
        assert!(!text.to_lowercase().contains("acme"));
    }

    #[test]
    fn a_secret_stays_known_when_its_line_is_taken_alone() {
        let (whole, mut line) = (
            Passage::new("- name: API_TOKEN\n  value: abc\n".into()),
            Passage::default(),
        );
        line.extend(&whole, 18..31);
        assert_eq!(
            Redactor::new(&Redaction::default()).passage(&line).text,
            "  value: REDACTED\n"
        );
    }
}
