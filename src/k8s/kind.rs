//! An object's API group and kind.

use serde::{Deserialize, Serialize};

use super::Name;

#[derive(Clone, Copy, PartialEq)]
enum Scope {
    Namespaced,
    Cluster,
}

/// What is known of a kind that has a variant of its own.
struct BuiltIn {
    kind: Kind,
    /// Lower case and singular.
    name: &'static str,
    group: &'static str,
    scope: Scope,
    /// What kubectl also takes for it.
    short_name: Option<&'static str>,
}

/// Makes the enum and its table from one list.
macro_rules! kinds {
    ($($variant:ident: $name:literal in $group:literal, $scope:ident, $short:expr;)+) => {
        /// The kinds that rules know. Longhorn's `Node` is a custom one, and not [`Kind::Node`].
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub(crate) enum Kind {
            $($variant,)+
            /// Any other kind. Events in a table and most commands leave the group out.
            Custom(std::sync::Arc<CustomKind>),
        }

        static BUILT_IN: &[BuiltIn] = &[$(BuiltIn {
            kind: Kind::$variant,
            name: $name,
            group: $group,
            scope: Scope::$scope,
            short_name: $short,
        },)+];
    };
}

kinds! {
    Pod: "pod" in "", Namespaced, Some("po");
    Node: "node" in "", Cluster, Some("no");
    Event: "event" in "", Namespaced, Some("ev");
    Namespace: "namespace" in "", Cluster, Some("ns");
    Service: "service" in "", Namespaced, Some("svc");
    Endpoints: "endpoints" in "", Namespaced, Some("ep");
    EndpointSlice: "endpointslice" in "discovery.k8s.io", Namespaced, None;
    ResourceQuota: "resourcequota" in "", Namespaced, Some("quota");
    ConfigMap: "configmap" in "", Namespaced, Some("cm");
    Secret: "secret" in "", Namespaced, None;
    PersistentVolumeClaim: "persistentvolumeclaim" in "", Namespaced, Some("pvc");
    PersistentVolume: "persistentvolume" in "", Cluster, Some("pv");
    ReplicationController: "replicationcontroller" in "", Namespaced, Some("rc");
    Deployment: "deployment" in "apps", Namespaced, Some("deploy");
    ReplicaSet: "replicaset" in "apps", Namespaced, Some("rs");
    StatefulSet: "statefulset" in "apps", Namespaced, Some("sts");
    DaemonSet: "daemonset" in "apps", Namespaced, Some("ds");
    ControllerRevision: "controllerrevision" in "apps", Namespaced, None;
    Job: "job" in "batch", Namespaced, None;
    CronJob: "cronjob" in "batch", Namespaced, Some("cj");
    HorizontalPodAutoscaler: "horizontalpodautoscaler" in "autoscaling", Namespaced, Some("hpa");
    Lease: "lease" in "coordination.k8s.io", Namespaced, None;
    StorageClass: "storageclass" in "storage.k8s.io", Cluster, Some("sc");
    ApiService: "apiservice" in "apiregistration.k8s.io", Cluster, None;
    ClusterOperator: "clusteroperator" in "config.openshift.io", Cluster, Some("co");
    ClusterVersion: "clusterversion" in "config.openshift.io", Cluster, None;
    MachineConfigPool: "machineconfigpool" in "machineconfiguration.openshift.io", Cluster, Some("mcp");
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub(crate) struct CustomKind {
    name: Name,
    group: Option<Name>,
}

/// Short names of well-known custom kinds, with the kind and its group.
const CUSTOM_SHORT_NAMES: [(&str, &str, &str); 6] = [
    ("hr", "helmrelease", "helm.toolkit.fluxcd.io"),
    ("ks", "kustomization", "kustomize.toolkit.fluxcd.io"),
    ("cert", "certificate", "cert-manager.io"),
    ("certs", "certificate", "cert-manager.io"),
    ("ksvc", "service", "serving.knative.dev"),
    ("ing", "ingress", "networking.k8s.io"),
];

/// Groups that once served built-in kinds, or serve them too.
const FORMER_GROUPS: [&str; 2] = ["extensions", "events.k8s.io"];

/// `v1`, `v1beta2`
fn is_version(text: &str) -> bool {
    text.strip_prefix('v')
        .is_some_and(|rest| rest.starts_with(|first: char| first.is_ascii_digit()))
}

/// `pods` gives `pod`, `ingresses` gives `ingress`, and `redis` stays as it is.
fn singular(resource: &str) -> String {
    if let Some(stem) = resource.strip_suffix("ies") {
        return format!("{stem}y");
    }
    let ends_in = |endings: &[&str]| endings.iter().any(|ending| resource.ends_with(ending));
    let plural_ending = if ends_in(&["sses", "uses", "ises", "ches", "xes"]) {
        "es"
    } else if ends_in(&["ss", "us", "is", "dns", "endpoints", "postgres"]) {
        ""
    } else {
        "s"
    };
    let stem = resource.strip_suffix(plural_ending);
    stem.unwrap_or(resource).to_owned()
}

impl Kind {
    /// The name and the group of a kind that is not built in. They may tell whose it is.
    pub fn custom_names_mut(&mut self) -> Vec<&mut Name> {
        let Self::Custom(custom) = self else {
            return Vec::new();
        };
        let CustomKind { name, group } = std::sync::Arc::make_mut(custom);
        [name].into_iter().chain(group).collect()
    }

    /// With no group, a built-in kind's name stands for that kind.
    fn new(name: &str, group: Option<&str>) -> Self {
        let is_meant = |known: &&BuiltIn| {
            known.name.eq_ignore_ascii_case(name)
                && group.is_none_or(|group| group == known.group || FORMER_GROUPS.contains(&group))
        };
        match BUILT_IN.iter().find(is_meant) {
            Some(known) => known.kind.clone(),
            None => Self::Custom(
                CustomKind {
                    name: name.to_ascii_lowercase().into(),
                    group: group.map(Name::from),
                }
                .into(),
            ),
        }
    }

    /// From an object's `kind` and `apiVersion`: `Deployment` and `apps/v1`.
    pub fn of_object(kind: &str, api_version: Option<&str>) -> Self {
        let group = api_version.and_then(|version| version.split_once('/'));
        Self::new(kind, group.map(|(group, _)| group))
    }

    /// From what kubectl prints before a name: `pod` or `deployment.apps`.
    pub fn printed(kind: &str) -> Self {
        match kind.split_once('.') {
            Some((name, group)) => Self::new(name, Some(group)),
            None => Self::new(kind, None),
        }
    }

    /// From a resource as people type it: `po`, `Nodes`, `deployments.v1.apps`.
    pub fn of_resource(resource: &str) -> Self {
        let resource = resource.to_ascii_lowercase();
        let (name, group) = match resource.split_once('.') {
            None => (resource.as_str(), None),
            Some((name, rest)) => match rest.split_once('.') {
                Some((version, group)) if is_version(version) => (name, Some(group)),
                _ if rest.is_empty() || is_version(rest) => (name, None),
                _ => (name, Some(rest)),
            },
        };
        if let Some(known) = BUILT_IN.iter().find(|known| known.short_name == Some(name)) {
            return Self::new(known.name, group);
        }
        match CUSTOM_SHORT_NAMES.iter().find(|known| known.0 == name) {
            Some((_, name, group)) => Self::new(name, Some(group)),
            None => Self::new(&singular(name), group),
        }
    }

    fn built_in(&self) -> Option<&'static BuiltIn> {
        BUILT_IN.iter().find(|known| known.kind == *self)
    }

    /// Lower case and singular, as the report spells it.
    pub fn name(&self) -> &str {
        match self {
            Self::Custom(custom) => &custom.name,
            _ => self.built_in().map_or("", |known| known.name),
        }
    }

    /// The empty text is the core group. `None` if the input does not say.
    pub fn group(&self) -> Option<&str> {
        match self {
            Self::Custom(custom) => custom.group.as_deref(),
            _ => self.built_in().map(|known| known.group),
        }
    }

    /// For kubectl. Any operator can define a kind of the same name as another's, so a custom kind
    /// comes with its group: `certificate.cert-manager.io`.
    pub fn resource(&self) -> String {
        match (self, self.group()) {
            (Self::Custom(_), Some(group)) => format!("{}.{group}", self.name()),
            _ => self.name().to_owned(),
        }
    }

    /// Whether objects of this kind are known to lie in no namespace.
    pub fn is_cluster_scoped(&self) -> bool {
        self.built_in()
            .is_some_and(|known| known.scope == Scope::Cluster)
    }

    /// Whether the two can be the same kind, one of them given without its group.
    pub fn may_be(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Custom(own), Self::Custom(other)) => {
                own.name == other.name
                    && (own.group == other.group || own.group.is_none() || other.group.is_none())
            }
            _ => self == other,
        }
    }

    pub fn is_custom(&self) -> bool {
        matches!(self, Self::Custom(_))
    }

    /// Whether objects of this kind make pods, or make what does.
    pub fn is_workload(&self) -> bool {
        matches!(
            self,
            Self::Deployment
                | Self::ReplicaSet
                | Self::ReplicationController
                | Self::StatefulSet
                | Self::DaemonSet
                | Self::Job
                | Self::CronJob
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_a_resource_however_it_is_typed() {
        for (typed, resource) in [
            ("po", "pod"),
            ("Nodes", "node"),
            ("deployments.v1.apps", "deployment"),
            ("ingresses", "ingress"),
            ("gitrepositories", "gitrepository"),
            ("redis", "redis"),
            ("leases", "lease"),
            ("prometheuses", "prometheus"),
            ("nodes.longhorn.io", "node.longhorn.io"),
            ("ksvc", "service.serving.knative.dev"),
        ] {
            assert_eq!(Kind::of_resource(typed).resource(), resource);
        }
    }

    #[test]
    fn a_namesake_in_another_group_is_another_kind() {
        let longhorn = Kind::of_object("Node", Some("longhorn.io/v1beta2"));
        assert!(!longhorn.may_be(&Kind::of_object("Node", Some("v1"))));
        assert!(!longhorn.is_cluster_scoped());
        let old_deployment = Kind::of_object("Deployment", Some("extensions/v1beta1"));
        assert_eq!(old_deployment, Kind::Deployment);
    }

    #[test]
    fn a_custom_kind_with_no_group_may_be_that_of_any_group() {
        let [bare, one, other] = ["cluster", "cluster.a.io", "cluster.b.io"].map(Kind::printed);
        assert!(bare.may_be(&one) && bare.may_be(&other) && !one.may_be(&other));
    }
}
