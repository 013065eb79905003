//! A user's wish not to be told of certain findings.

use serde::{Deserialize, Serialize};

use super::wildcard::wildcard_fits;

/// It has at least one of `rule`, `cause`, `namespace` and `subject`. In each, `*` stands for any text.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Mute {
    pub rule: Option<String>,
    pub cause: Option<String>,
    pub namespace: Option<String>,
    pub subject: Option<String>,
    pub why: Option<String>,
    /// The name of the user's file that it comes from.
    pub file: String,
}

impl Mute {
    /// Whether it mutes a finding.
    ///
    /// One subject is enough, since a finding about a pod also lists its container. Every namespace must fit, so that
    /// muting `staging` never hides a finding that is about `prod` too.
    pub fn fits(
        &self,
        rule: &str,
        cause: Option<&str>,
        namespaces: &[&str],
        subjects: &[&str],
    ) -> bool {
        let fits_any = |wanted: &Option<String>, names: &[&str]| match wanted {
            Some(wanted) => names.iter().any(|name| wildcard_fits(wanted, name)),
            None => true,
        };
        fits_any(&self.rule, &[rule])
            && fits_any(&self.cause, cause.as_slice())
            && fits_any(&self.subject, subjects)
            && fits_any(&self.namespace, namespaces)
            && namespaces
                .iter()
                .all(|namespace| fits_any(&self.namespace, &[namespace]))
    }

    pub fn fits_subject(&self, subject: &str) -> bool {
        let wanted = self.subject.as_deref();
        wanted.is_none_or(|wanted| wildcard_fits(wanted, subject))
    }
}
