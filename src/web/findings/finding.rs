//! One rule's part of a story: a finding in full, and its like on other replicas as a list.

use yew::prelude::*;

use super::muting::MuteButton;
use super::{ALL_OPEN, lines_link};
use crate::model::{Evidence, Finding, QuotedLine, Severity, grouped};
use crate::report::credit_for_advice;
use crate::rules;
use crate::web::state::{Action, App, finding_target, use_app};
use crate::web::tabs::object_link;
use crate::web::widgets::{Command, use_paging};

#[derive(PartialEq, Properties)]
pub(super) struct ChapterProps {
    /// Findings of one rule.
    pub rows: Vec<usize>,
    pub story_title: AttrValue,
    /// Whether the story is named for it. The story then gives its next step.
    pub is_headline: bool,
    /// How many chapters the story has.
    pub among: usize,
    /// The finding that is told in full for the story's headline.
    pub headline_row: Option<usize>,
}

/// The one of `rows` that is told in full: the selected one, else the first.
pub(super) fn told<'a>(rows: &[usize], app: &'a App) -> Option<(usize, &'a Finding)> {
    let row = app
        .focus
        .finding
        .filter(|row| rows.contains(row))
        .or(rows.first().copied())?;
    Some((row, app.tables.findings.get(row)?))
}

#[component]
pub(super) fn Chapter(props: &ChapterProps) -> Html {
    let (app, is_listed) = (use_app(), use_state(|| false));
    let (shown, more) = use_paging(props.rows.len(), 30);
    let Some((row, finding)) = told(&props.rows, &app) else {
        return Html::default();
    };
    let replicas = props
        .rows
        .iter()
        .take(shown)
        .filter_map(|&row| Some((row, app.tables.findings.get(row)?)));
    let toggle = {
        let is_listed = is_listed.clone();
        move |_| is_listed.set(!*is_listed)
    };
    let meaning = html! {
        <p class="muted">{ rules::explain(&finding.rule) }{ " The rule is " }<code>{ &*finding.rule }</code>{ "." }</p>
    };
    // A long story, or one of many, shows only its headline's steps at first.
    let shows_steps =
        props.is_headline || (props.among <= 2 && app.tables.stories.len() <= ALL_OPEN);
    let headline = props
        .headline_row
        .and_then(|row| app.tables.findings.get(row));
    let repeats_headline =
        !props.is_headline && headline.is_some_and(|it| it.last_lines == finding.last_lines);
    let evidence = html! { <>{ steps(finding, &app) } if !repeats_headline { { last_lines(finding, &app) } }</> };
    html! {
        <div class="chapter">
            if finding.title != *props.story_title {
                <h4>{ select_button(row, finding, &app) }</h4>
            } else if props.among > 1 {
                <h4 class="muted">{ rules::label(&finding.rule) }</h4>
            }
            if !props.is_headline {
                if finding.severity != Severity::Info {
                    <p class="muted finding-time">
                        { app.tables.when(finding.state, &finding.span, &|instant| app.zone.date_and_time(instant)) }
                    </p>
                }
                { cause_means(finding) }
            }
            if shows_steps { { evidence.clone() } }
            if props.is_headline {
                { facts(finding) }
                { finding_actions(row, finding, &app) }
                <details><summary class="disclosure">{ "What this means" }</summary>{ meaning }</details>
            } else {
                <details>
                    <summary class="disclosure">{ if shows_steps { "Facts and next step" } else { "Evidence and next step" } }</summary>
                    if !shows_steps { { evidence } }
                    { facts(finding) }{ meaning }{ next_step(finding, &app) }{ finding_actions(row, finding, &app) }
                </details>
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
        </div>
    }
}

/// Links to the first few of its objects, and the way to mute it.
fn finding_actions(row: usize, finding: &Finding, app: &App) -> Html {
    const MOST_LINKS: usize = 3;
    let others = finding.objects.len().saturating_sub(MOST_LINKS);
    let objects = finding
        .objects
        .iter()
        .filter_map(|it| app.tables.object_of(it));
    html! {
        <div class="finding-actions">
            { for objects.take(MOST_LINKS).map(|position| object_link(position, app)) }
            if others > 0 { <span class="muted">{ format!("and {} more", grouped(others as u64)) }</span> }
            <MuteButton {row} />
        </div>
    }
}

fn select_button(row: usize, finding: &Finding, app: &App) -> Html {
    let (dispatcher, target) = (app.dispatcher(), finding_target(finding));
    let onclick = move |_| dispatcher.dispatch(Action::Select(Some(target.clone())));
    html! {
        <button class="finding-title" aria-pressed={(app.focus.finding == Some(row)).to_string()} {onclick}>
            { &finding.title }{ " " }<span class="chip">{ finding.confidence.as_str() }</span>{ file_chip(finding, app) }
        </button>
    }
}

/// Goes with a title whose words come from a user's knowledge file.
pub(super) fn file_chip(finding: &Finding, app: &App) -> Html {
    let Some(file) = app.tables.file_of_cause(finding) else {
        return Html::default();
    };
    let whose = if file.from_sender {
        "the sender's "
    } else {
        ""
    };
    html! { <span class="chip from-file">{ format!("from {whose}{}", file.name) }</span> }
}

pub(super) fn cause_means(finding: &Finding) -> Html {
    match &finding.cause {
        Some(cause) if !cause.means.is_empty() => html! { <p class="means">{ &cause.means }</p> },
        _ => Html::default(),
    }
}

fn last_lines(finding: &Finding, app: &App) -> Html {
    let item = |line: &QuotedLine| {
        let link = lines_link(&Evidence::of(line.citation), app);
        html! { <li><code title={line.text.to_string()}>{ &*line.text }</code>{ link }</li> }
    };
    html! {
        if !finding.last_lines.is_empty() {
            <figure class="last-lines">
                <figcaption>{ "Its log ends with" }</figcaption>
                <ol>{ for finding.last_lines.iter().map(item) }</ol>
            </figure>
        }
    }
}

fn steps(finding: &Finding, app: &App) -> Html {
    let step = |text: &str, evidence| html! { <li><span title={text.to_owned()}>{ text }</span>{ lines_link(evidence, app) }</li> };
    html! {
        <ol class="steps">
            { for finding.steps.iter().map(|one| step(&one.text, &one.evidence)) }
            if finding.steps.is_empty() { { step("Evidence", &finding.evidence) } }
        </ol>
    }
}

fn facts(finding: &Finding) -> Html {
    let facts = &finding.facts;
    let items = facts
        .iter()
        .map(|(name, value)| html! { <div><dt>{ name }</dt>{ " " }<dd>{ value }</dd></div> });
    html! { if !facts.is_empty() { <dl class="facts run-in">{ for items }</dl> } }
}

pub(super) fn next_step(finding: &Finding, app: &App) -> Html {
    let to_be_sure = finding
        .confirm_command
        .as_ref()
        .filter(|&command| Some(command) != finding.command.as_ref());
    html! {
        <div class="next">
            <p><strong>{ "Next: " }</strong>{ &finding.next_step }</p>
            if let Some(command) = &finding.command { <Command text={command.clone()} /> }
            if let Some(file) = app.tables.file_of_cause(finding) {
                <p class="credit">{ credit_for_advice(file, finding) }</p>
            }
            if let Some(command) = to_be_sure {
                <p><strong>{ "To be sure, " }</strong>{ "paste the output of" }</p>
                <Command text={command.clone()} />
            }
        </div>
    }
}
