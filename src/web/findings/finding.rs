//! One rule's part of a story: a finding in full, and its like on other replicas as a list.

use yew::prelude::*;

use super::lines_link;
use crate::model::{Finding, grouped};
use crate::rules;
use crate::web::state::{Action, App, finding_target, use_app};
use crate::web::widgets::{Command, use_paging};

#[derive(PartialEq, Properties)]
pub(super) struct ChapterProps {
    /// Findings of one rule.
    pub rows: Vec<usize>,
    pub story_title: AttrValue,
    pub is_cause: bool,
}

#[component]
pub(super) fn Chapter(props: &ChapterProps) -> Html {
    let (app, is_listed) = (use_app(), use_state(|| false));
    let (shown, more) = use_paging(props.rows.len(), 30);
    let row = app.focus.finding.filter(|row| props.rows.contains(row)).or(props.rows.first().copied());
    let Some((row, finding)) = row.and_then(|row| Some((row, app.tables.findings.get(row)?))) else {
        return Html::default();
    };
    let replicas = props.rows.iter().take(shown).filter_map(|&row| Some((row, app.tables.findings.get(row)?)));
    let toggle = {
        let is_listed = is_listed.clone();
        move |_| is_listed.set(!*is_listed)
    };
    html! {
        <div class="chapter">
            if finding.title != *props.story_title {
                <h4>{ select_button(row, finding, &app) }</h4>
            }
            { steps(finding, &app) }
            if !finding.facts.is_empty() {
                <dl class="facts">{ for finding.facts.iter().map(|(name, value)| html! { <><dt>{ name }</dt><dd>{ value }</dd></> }) }</dl>
            }
            if props.rows.len() > 1 {
                <button class="disclosure" aria-expanded={is_listed.to_string()} onclick={toggle}>
                    { format!("{} more like this", grouped(props.rows.len() as u64 - 1)) }
                </button>
                if *is_listed {
                    <ul class="replicas">{ for replicas.map(|(row, finding)| html! { <li>{ select_button(row, finding, &app) }</li> }) }</ul>
                    { more }
                }
            }
            { advice(finding, props.is_cause) }
        </div>
    }
}

fn select_button(row: usize, finding: &Finding, app: &App) -> Html {
    let (dispatcher, target) = (app.dispatcher(), finding_target(finding));
    let onclick = move |_| dispatcher.dispatch(Action::Select(Some(target.clone())));
    html! {
        <button class="finding-title" aria-pressed={(app.focus.finding == Some(row)).to_string()} {onclick}>
            { &finding.title }{ " " }<span class="chip">{ finding.confidence.as_str() }</span>
        </button>
    }
}

fn steps(finding: &Finding, app: &App) -> Html {
    let step = |text: &str, evidence| html! { <li><span>{ text }</span>{ lines_link(evidence, app) }</li> };
    html! {
        <ol class="steps">
            { for finding.steps.iter().map(|one| step(&one.text, &one.evidence)) }
            if finding.steps.is_empty() { { step("Evidence", &finding.evidence) } }
        </ol>
    }
}

/// It is the cause that needs mending, so a consequence keeps its advice folded.
fn advice(finding: &Finding, is_cause: bool) -> Html {
    let next = html! {
        <div class="next">
            <p><strong>{ "Next " }</strong>{ &finding.next_step }</p>
            if let Some(command) = &finding.command { <Command text={command.clone()} /> }
            if let Some(command) = finding.confirm_command.as_ref().filter(|&command| Some(command) != finding.command.as_ref()) {
                <p><strong>{ "To be sure " }</strong>{ "paste the output of" }</p>
                <Command text={command.clone()} />
            }
        </div>
    };
    let meaning = rules::explain(&finding.rule).map(|meaning| html! { <p class="muted">{ meaning }</p> });
    html! {
        if is_cause {
            { next }
            if meaning.is_some() { <details><summary class="disclosure">{ format!("What {} means", finding.rule) }</summary>{ meaning }</details> }
        } else {
            <details><summary class="disclosure">{ "Meaning and next step" }</summary>{ meaning }{ next }</details>
        }
    }
}
