//! Tells the names of hosts from those of files, fields and packages, which have dots too.

use super::has_word;

/// Endings that make a host of any name. Country codes that are also the endings of files or fields are not here.
const ENDINGS: &str = "com net org io dev cloud ai co edu gov mil biz xyz tech online internal intranet intra local \
    localdomain lan corp svc consul example invalid arpa ae ar at au be bg br ca ch cl cn cz de dk ee es eu fi fr gr \
    hk hr hu ie il in it jp kr lt lu lv mx my ng nl no nz ph pt ro ru se sg si sk th tr tv tw ua uk us vn za";

/// Endings that are also words. They need two labels before them.
const WORD_ENDINGS: &str = "agency app bank biz business company digital email energy finance global group health \
    home host info int link live me media network one page pl private pro prod run services shop site social software \
    solutions space store studio systems team test tools top works world zone";

/// With one of these in it, a name is a host's under any ending.
const INNER_LABELS: &str = "corp dmz intra intranet internal lan prod staging";

const FILE_ENDINGS: &str = "bak bin c cc cfg conf cpp crt cs css csv db dll erl ex exe exs gz go h hpp html ini \
    jar java js json jsx key kt lock log lua md mjs out pem php pid properties proto py rb rs s scala service sh so \
    sock sql tar tf tgz toml ts tsx txt xml yaml yml zip";

/// The first labels of fields, metrics and packages: `spec.tls.host`, `java.lang.run`.
const PATH_STARTS: &str = "cgroup com cpu io java javax k8s kubernetes memory metadata net org self spec status sun this values";

/// The domains of API groups, labels, Go packages and public registries, and the API server in every cluster.
const PUBLIC_DOMAINS: &str = "k8s.io kubernetes.io x-k8s.io openshift.io etcd.io k3s.io knative.dev fluxcd.io \
    cert-manager.io istio.io coreos.com github.com golang.org uber.org google.com googleapis.com docker.io gcr.io \
    ghcr.io quay.io gopkg.in asp.net kubernetes.default kubernetes.default.svc kubernetes.default.svc.cluster.local";

/// Whether `name` is a host's by its labels alone.
pub(super) fn is_host(name: &str) -> bool {
    let Some((_, ending)) = name.rsplit_once('.') else {
        return false;
    };
    // `System.IO` is a package, where `DB.EXAMPLE.IO` and `Db.Example.io` are hosts.
    let is_package = ending.contains(char::is_uppercase) && name.contains(char::is_lowercase);
    let has_capitals = name.contains(char::is_uppercase) && name.contains(char::is_lowercase);
    let name = name.to_ascii_lowercase();
    let labels = Vec::from_iter(name.split('.'));
    let (first, ending) = (labels[0], labels[labels.len() - 1]);
    let is_long = labels.len() > 2 && !has_word(PATH_STARTS, first);
    let is_known = has_word(ENDINGS, ending) || is_long && has_word(WORD_ENDINGS, ending);
    // In `jdk.internal.reflect.Method`, a class ends the name.
    let is_likely = is_long
        && !has_capitals
        && is_word(ending)
        && !has_word(FILE_ENDINGS, ending)
        && (is_numbered(first) || labels[1..].iter().any(|it| has_word(INNER_LABELS, it)));
    (is_known || is_likely) && !is_package && !is_public(&name)
}

fn is_word(label: &str) -> bool {
    label.bytes().all(|byte| byte.is_ascii_lowercase())
}

/// `db01` and `web-3`, but neither `v1beta1` nor `10`.
fn is_numbered(label: &str) -> bool {
    let stem = label.trim_end_matches(|c: char| c.is_ascii_digit());
    (2..label.len()).contains(&stem.len()) && !stem.contains(|c: char| c.is_ascii_digit())
}

/// For a name that stands where a host would, as `main.go` does in `main.go:41`.
pub(super) fn may_be_host(name: &str) -> bool {
    let name = name.to_ascii_lowercase();
    let ending = name.rsplit_once('.').map(|(_, ending)| ending);
    let is_file = ending.is_some_and(|ending| has_word(FILE_ENDINGS, ending));
    !is_file && !is_public(&name)
}

/// Whether a label after a dot says nothing of whose host it is.
pub(super) fn is_ending(label: &str) -> bool {
    label == "cluster" || has_word(ENDINGS, label)
}

fn is_public(name: &str) -> bool {
    PUBLIC_DOMAINS.split(' ').any(|domain| {
        name.strip_suffix(domain)
            .is_some_and(|host| host.is_empty() || host.ends_with('.'))
    })
}
