//! The page before there is a report.

use yew::prelude::*;

use super::capture::CaptureScript;
use super::examples::EXAMPLES;
use super::intake::{IntakeProps, PasteBox, pick};
use super::knowledge::WaitingNotice;
use super::sources::UndoBar;
use super::status::Problem;
use crate::web::widgets::Command;

const COMMANDS: [(&str, &str); 4] = [
    ("Why a pod restarts", "kubectl describe pods -n NAMESPACE"),
    (
        "Its last words",
        "kubectl logs POD -n NAMESPACE --previous --timestamps",
    ),
    ("Who leads", "kubectl get leases -A -o yaml"),
    (
        "What happened lately",
        "kubectl get events,nodes -A -o yaml",
    ),
];

#[component]
pub(super) fn Start(IntakeProps { intake }: &IntakeProps) -> Html {
    let examples = EXAMPLES.iter().map(|example| {
        let intake = intake.clone();
        let onclick = move |event: MouseEvent| {
            let is_second_click = event.detail() > 1;
            if !is_second_click {
                intake.give(example.inputs());
            }
        };
        html! {
            <button class="example" {onclick}>
                <span class="chip">{ example.timeline.name() }</span>
                <strong>{ example.title }</strong>
                <span class="muted">{ example.made_of }</span>
            </button>
        }
    });
    let commands = COMMANDS
        .map(|(purpose, text)| html! { <><dt>{ purpose }</dt><dd><Command {text} /></dd></> });
    html! {
        <main class="start">
            <div>
                <h2>{ "What happened in the cluster?" }</h2>
                <p class="lead">
                    { "Paste what kubectl printed. See who led, what restarted and which conditions changed, with a diagnosis tied to the lines that prove it." }
                </p>
                <Problem />
                <WaitingNotice intake={intake.clone()} />
                <UndoBar />
                <div class="drop-zone">
                    <PasteBox intake={intake.clone()} />
                    <div class="actions">
                        <button class="button" onclick={pick("files")}>{ "Open files" }</button>
                        <button class="button" onclick={pick("folder")}>{ "Open folder" }</button>
                        <span class="spacer" />
                        <span class="muted">{ "It is all read in this tab. Nothing is uploaded or stored." }</span>
                    </div>
                </div>
                <h3>{ "Try a recorded incident" }</h3>
                <div class="examples">{ for examples }</div>
                <h3>{ "Worth capturing" }</h3>
                <dl class="captures"><CaptureScript />{ for commands }</dl>
            </div>
        </main>
    }
}
