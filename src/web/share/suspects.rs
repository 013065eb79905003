//! Points out the random-looking strings that redaction left, and hides each with one click.

use std::rc::Rc;

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use yew::prelude::*;

use super::reply::use_reply;
use super::requests::PackageSpec;
use crate::model::counted;
use crate::share::PreviewRow;
use crate::web::engine::{Case, Request};
use crate::web::state::{Action, use_app, use_engine};

/// More are counted, and are listed as these are hidden.
const LISTED: usize = 100;
/// How much of its line, in bytes, is shown before a string.
const LEAD_IN: usize = 40;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct FindSuspects(PackageSpec);

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Suspects {
    listed: Vec<Suspect>,
    /// Of distinct strings, listed or not.
    count: u64,
}

#[derive(Serialize, Deserialize)]
struct Suspect {
    /// What stands before it, where it first occurs.
    lead_in: String,
    text: String,
}

impl Request for FindSuspects {
    type Response = Result<Suspects, String>;

    async fn run(self, case: Rc<Case>) -> Self::Response {
        let made = self
            .0
            .make(&case, |package| suspects_in(package.preview()))?;
        Ok(made.product)
    }
}

fn suspects_in(rows: impl Iterator<Item = PreviewRow>) -> Suspects {
    let mut suspects = Suspects::default();
    let mut seen = FxHashSet::default();
    for row in rows {
        let (PreviewRow::Field(_, line) | PreviewRow::Source(line) | PreviewRow::Line(_, line)) =
            row
        else {
            continue;
        };
        for range in line.suspects() {
            let (before, text) = (&line.text[..range.start], &line.text[range]);
            if seen.insert(text.to_owned()) && suspects.listed.len() < LISTED {
                let start = before.ceil_char_boundary(before.len().saturating_sub(LEAD_IN));
                let cut = if start > 0 { "…" } else { "" };
                suspects.listed.push(Suspect {
                    lead_in: format!("{cut}{}", before[start..].trim_start()),
                    text: text.to_owned(),
                });
            }
        }
    }
    suspects.count = seen.len() as u64;
    suspects
}

#[derive(PartialEq, Properties)]
pub(super) struct SuspectListProps {
    pub spec: PackageSpec,
}

#[component]
pub(super) fn SuspectList(props: &SuspectListProps) -> Html {
    let (app, engine) = (use_app(), use_engine());
    // The list stays while the next is made, so that one string after another can be hidden.
    let last_reply = use_mut_ref(|| None);
    if let Some(reply) = use_reply(&engine, FindSuspects(props.spec.clone())) {
        last_reply.replace(Some(reply));
    }
    let reply = last_reply.borrow().clone();
    let Some(Ok(Suspects { listed, count })) = reply.as_deref() else {
        return Html::default();
    };
    if listed.is_empty() {
        return Html::default();
    }
    let row = |Suspect { lead_in, text }: &Suspect| {
        let is_hidden = app.redaction.words.contains(text);
        let (mut redaction, dispatcher) = (app.redaction.clone(), app.dispatcher());
        redaction.words.push(text.clone());
        let onclick = move |_| dispatcher.dispatch(Action::SetRedaction(redaction.clone()));
        html! {
            <li key={text.as_str()}>
                <button class="button" aria-label={format!("Hide {text}")} disabled={is_hidden} {onclick}>{ "Hide" }</button>
                <span class="mono"><span class="muted">{ lead_in }</span><mark class="suspect">{ text }</mark></span>
            </li>
        }
    };
    html! {
        <div class="share-suspects" role="group" aria-label="Possible secrets">
            <p>
                { counted(*count, "string that is left looks", "strings that are left look") }
                { " random, as a secret would." }
                if *count > listed.len() as u64 {
                    { format!(" These are the first {LISTED}.") }
                }
            </p>
            <ul>{ for listed.iter().map(row) }</ul>
        </div>
    }
}
