//! The small dialogs: keys, about, and the question before unsaved work is closed.

use yew::prelude::*;

use super::intake::Intake;
use crate::web::host;
use crate::web::widgets::Dialog;

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// Each entry is keys, parted by spaces, and what they do.
const KEYS: [(&str, &[(&str, &str)]); 4] = [
    (
        "Timelines",
        &[
            ("+ -", "Zoom in, zoom out"),
            ("0", "Fit everything"),
            ("f", "Zoom to the selection"),
            ("↑ ↓", "Previous or next lane"),
            ("← →", "Previous or next stretch; with Shift, pan"),
            ("Enter", "Open or close the lane"),
            ("m", "Make the selection the range"),
        ],
    ),
    (
        "Lower pane",
        &[
            ("1 2 3 4", "Lines, events, objects, patterns"),
            ("/", "Search"),
            ("j k", "Next or previous row"),
            ("n N", "Next or previous hit or evidence"),
            ("Enter", "Open the row, or show its lines"),
            ("x", "Hide the pattern's lines"),
        ],
    ),
    (
        "Scope",
        &[
            ("t", "Choose or type a time range"),
            ("s", "Narrow to a namespace, workload, node or text"),
            ("g", "Jump to an object"),
        ],
    ),
    (
        "Anywhere",
        &[
            ("Esc", "Let go of the range, then the selection"),
            ("Ctrl+V", "Add a paste to the case"),
            ("?", "This list"),
        ],
    ),
];

const GESTURES: [(&str, &str); 6] = [
    (
        "Wheel or pinch",
        "Zoom at the pointer. Over the labels, the wheel scrolls.",
    ),
    ("Drag", "Pan"),
    (
        "Drag on the axis",
        "Measure a range, and narrow every pane to it",
    ),
    ("Drag on the overview", "Move the window"),
    ("Double-click", "Fit everything"),
    ("Click a bar", "Show its lines"),
];

#[derive(PartialEq, Properties)]
pub(super) struct CloseProps {
    pub on_close: Callback<()>,
}

pub(super) fn save_app() {
    host::download_text(
        &format!("kubewake-{VERSION}.html"),
        "text/html",
        &host::markup(),
    );
}

#[component]
pub(super) fn Help(props: &CloseProps) -> Html {
    let groups = KEYS.map(|(heading, entries)| {
        let entries = entries.iter().map(|(keys, effect)| {
            html! { <><dt>{ for keys.split(' ').map(|key| html! { <kbd>{ key }</kbd> }) }</dt><dd>{ *effect }</dd></> }
        });
        html! { <div><h3>{ heading }</h3><dl>{ for entries }</dl></div> }
    });
    html! {
        <Dialog title="Keys and gestures" class="keys" on_close={&props.on_close}>
            <div class="key-groups">{ for groups }</div>
            <div>
                <h3>{ "In the chart" }</h3>
                <dl>{ for GESTURES.map(|(gesture, effect)| html! { <><dt class="muted">{ gesture }</dt><dd>{ effect }</dd></> }) }</dl>
            </div>
        </Dialog>
    }
}

#[component]
pub(super) fn About(props: &CloseProps) -> Html {
    html! {
        <Dialog title={format!("kubewake {VERSION}")} on_close={&props.on_close}>
            <p>
                { "A log explorer for Kubernetes incidents. Your input is read in this tab and is not stored. " }
                { "The page's Content-Security-Policy forbids every connection, so it cannot be sent anywhere." }
            </p>
            <div class="actions">
                <button class="button" onclick={|_| save_app()}>{ "Download for offline use" }</button>
                <span class="muted">{ "One file, with none of your input in it." }</span>
            </div>
            <details>
                <summary class="disclosure">{ "Licences" }</summary>
                <pre class="licences" tabindex="0">{ host::licences() }</pre>
            </details>
        </Dialog>
    }
}

#[derive(PartialEq, Properties)]
pub(super) struct ConfirmNewProps {
    pub intake: Intake,
    pub on_close: Callback<()>,
}

#[component]
pub(super) fn ConfirmNew(ConfirmNewProps { intake, on_close }: &ConfirmNewProps) -> Html {
    let intake = intake.clone();
    html! {
        <Dialog title="Close this case?" {on_close}>
            <p>{ "What you pasted, wrote or changed here is in no link or saved file yet. Share keeps it." }</p>
            <div class="actions">
                <button class="button primary" onclick={on_close.reform(drop)}>{ "Keep working" }</button>
                <button class="button" onclick={on_close.reform(move |_| intake.start_afresh())}>{ "Close without saving" }</button>
            </div>
        </Dialog>
    }
}
