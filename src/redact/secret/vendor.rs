//! Tokens that begin with their issuer's mark.

use std::sync::LazyLock;

use regex::Regex;

use super::Found;
use crate::redact::pattern;
use crate::redact::random::looks_random;

/// Nothing else begins so. In order: Google, GitHub, GitLab, Grafana, Slack, Stripe, Vault, Docker, DigitalOcean,
/// age, OpenShift, Tailscale, New Relic, Shopify, PlanetScale, Sentry, Doppler, Dynatrace, and package registries.
const CERTAIN_MARKS: &str = "AIza ya29. GOCSPX- ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ \
    glpat- glrt- gldt- glptt- glcbt- gloas- glsoat- glffct- glimt- GR1348941 glsa_ glc_ \
    xoxa- xoxb- xoxe- xoxo- xoxp- xoxr- xoxs- xapp-1- sk_live_ sk_test_ sk_prod_ rk_live_ rk_test_ rk_prod_ whsec_ \
    hvs. hvb. hvr. dckr_pat_ dckr_oat_ doo_v1_ dop_v1_ dor_v1_ AGE-SECRET-KEY- sha256~ tskey- NRAK- NRII- \
    shpat_ shpca_ shppa_ shpss_ pscale_tkn_ pscale_pw_ pscale_oauth_ sntrys_ sntryu_ dp.pt. dp.st. dt0c01. \
    pypi-AgE rubygems_ CLOJARS_ xkeysib- PMAK- HRKU- ops_eyJ";

/// A name can begin so too, so what follows must look random. Among the issuers are OpenAI, Anthropic, SendGrid, npm,
/// Hugging Face, Artifactory, Atlassian, Alibaba, Bedrock, Databricks, Pulumi, Fly.io, Harness, Twilio and Square.
const LIKELY_MARKS: &str = "sk- SG. npm_ hf_ api_org_ AKCp cmVmd ATATT ATCTT LTAI ABSK bedrock-api-key- dapi pul- \
    fo1_ fm1a_ fm1r_ fm2_ pat. sat. SK sq0atp- sq0csp- EAAA EAAC EAAM glagent- glft- lin_api_ ntn_ pplx- pnu_ \
    sgp_ ico- rdme_ p8e- API- tk-us- fio-u- EZAK EZTK FLWSECK duffel_ shippo_ sm_pat_ sm_aat_ sm_sat_";

const SHORTEST_BODY: usize = 10;

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let any_of = |marks: &str| regex::escape(marks).replace(' ', "|");
    let (certain, likely) = (any_of(CERTAIN_MARKS), any_of(LIKELY_MARKS));
    pattern(&format!(r"\b(?:{certain}|{likely})[\w.+/-]*[\w+/-]=*"))
});

pub(super) fn find(found: &mut Found) {
    let text = found.text;
    for token in TOKEN.find_iter(text) {
        let body_after = |marks: &'static str| {
            let mut bodies = marks
                .split(' ')
                .filter_map(|mark| token.as_str().strip_prefix(mark));
            bodies.find(|body| body.len() >= SHORTEST_BODY)
        };
        if body_after(CERTAIN_MARKS).is_some() || body_after(LIKELY_MARKS).is_some_and(looks_random)
        {
            found.hide(token.range());
        }
    }
}
