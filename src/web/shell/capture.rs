//! Offers the script that captures a namespace or a cluster.

use yew::prelude::*;

use crate::web::host;
use crate::web::widgets::{Command, Icon};

const NAME: &str = "kubewake-capture.sh";
const SCRIPT: &str = include_str!("../../../scripts/kubewake-capture.sh");

/// A term and its description, for the list of what is worth capturing.
#[component]
pub(super) fn CaptureScript() -> Html {
    let onclick = |_| host::download_text(NAME, "application/x-sh", SCRIPT);
    html! {
        <>
            <dt>{ "All of it" }</dt>
            <dd class="capture-script">
                <div class="actions">
                    <button class="button" {onclick}>{ Icon::Download.html() }{ "Download the capture script" }</button>
                    <span class="muted">{ "Events, objects and logs in one archive. It only reads, and takes no Secrets." }</span>
                </div>
                <Command text={format!("sh {NAME} -n NAMESPACE")} />
            </dd>
        </>
    }
}
