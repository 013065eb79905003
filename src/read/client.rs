//! What the programs on the user's own machine print: kubectl, Helm and kubeadm. None of it is a pod's log.

use super::kubectl;
use super::simd::starts_with_one_of;
use crate::model::Level;

/// How Helm and kubeadm begin an error.
const ERRORS: [&str; 12] = [
    "Error: INSTALLATION FAILED",
    "Error: UPGRADE FAILED",
    "Error: ROLLBACK FAILED",
    "Error: Kubernetes cluster unreachable",
    "Error: uninstall: ",
    "Error: uninstallation completed with ",
    "Error: failed pre-",
    "Error: failed post-",
    "Error: rendered manifests contain ",
    "error execution phase ",
    "error: error execution phase ",
    "[ERROR ",
];

/// kubeadm puts one of these in brackets before each line. `upgrade` has parts, as in `[upgrade/config]`.
const KUBEADM_PHASES: [&str; 24] = [
    "init",
    "preflight",
    "certs",
    "kubeconfig",
    "etcd",
    "check-etcd",
    "control-plane",
    "control-plane-check",
    "wait-control-plane",
    "kubelet",
    "kubelet-start",
    "kubelet-check",
    "kubelet-finalize",
    "api-check",
    "apiclient",
    "upload-config",
    "upload-certs",
    "download-certs",
    "mark-control-plane",
    "bootstrap-token",
    "addons",
    "discovery",
    "reset",
    "upgrade",
];

/// The level of a line that is in a client's words. `None` if it is not.
pub(crate) fn level_of(text: &str) -> Option<Level> {
    let text = text.trim_start();
    if kubectl::is_error(text) || starts_with_one_of(text, &ERRORS) {
        return Some(Level::Error);
    }
    let (label, _) = text.strip_prefix('[')?.split_once(']')?;
    if label.starts_with("WARNING ") {
        return Some(Level::Warning);
    }
    let phase = label.split('/').next().unwrap_or(label);
    if KUBEADM_PHASES.contains(&phase) {
        Some(Level::None)
    } else {
        None
    }
}
