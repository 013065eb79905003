//! Findings that share a cause, as one card.

use web_sys::Element;
use yew::prelude::*;

use super::finding::{Chapter, cause_means, file_chip, next_step, told};
use super::severity_icon;
use crate::model::{Finding, Severity, Target};
use crate::rules;
use crate::web::state::{Action, story_target, use_app};
use crate::web::widgets::{bring_into_view, use_paging};

#[derive(PartialEq, Properties)]
pub(super) struct StoryCardProps {
    pub index: usize,
    pub is_open: bool,
    pub on_toggle: Callback<bool>,
}

#[component]
pub(super) fn StoryCard(props: &StoryCardProps) -> Html {
    let (app, node, index) = (use_app(), use_node_ref(), props.index);
    let is_focused = app.focus.story == Some(index);
    let is_selected = is_focused
        && matches!(
            app.view.selection,
            Some(Target::Story { .. } | Target::Finding { .. })
        );
    use_effect_with(
        (is_focused && props.is_open, node.clone()),
        |(wanted, node)| {
            // On a phone the pane is part of the page, which must not jump away from what was just tapped.
            let has_own_scroll = |card: &Element| {
                card.closest(".findings-body")
                    .ok()
                    .flatten()
                    .is_some_and(|body| body.scroll_height() > body.client_height())
            };
            if *wanted
                && let Some(card) = node.cast::<Element>()
                && has_own_scroll(&card)
            {
                bring_into_view(&card);
            }
        },
    );
    let Some(story) = app.tables.stories.get(index) else {
        return Html::default();
    };
    let finding = |row: &usize| app.tables.findings.get(*row);
    let rule = |row: &usize| finding(row).map(|finding| &finding.rule);
    let chapters: Vec<&[usize]> = story.findings.chunk_by(|a, b| rule(a) == rule(b)).collect();
    let onclick = {
        let (app, on_toggle) = (app.clone(), props.on_toggle.clone());
        move |_| {
            on_toggle.emit(!is_selected);
            app.dispatch(Action::Select(
                story_target(&app.tables, index).filter(|_| !is_selected),
            ));
            if is_selected {
                app.dispatch(Action::SetZoom(None));
            }
        }
    };
    let rules = chapters
        .iter()
        .filter_map(|rows| Some((finding(rows.first()?)?, rows.len())))
        .map(spell_rule);
    let confidence = story
        .findings
        .first()
        .and_then(finding)
        .map(|cause| cause.confidence.as_str());
    let headline = app.tables.headline_of(story);
    // A story's title can go on where its headline's ends, to count the other pods.
    let headline_title = headline.map_or(&story.title, |finding| &finding.title);
    html! {
        <article ref={node} class={classes!("story", is_focused.then_some("focused"), props.is_open.then_some("open"))}>
            <h3>
                <button class="story-head" aria-pressed={is_selected.to_string()} {onclick}>
                    { severity_icon(story.severity) }
                    <span class="story-title">{ &story.title }</span>
                    if story.severity != Severity::Info {
                        <span class={classes!("story-time", story.state.as_str())}>
                            { app.tables.circumstances(story, &|instant| app.zone.date_and_time(instant)) }
                        </span>
                    }
                    <span class="story-rules">
                        <span class="chip confidence">{ confidence }</span>
                        if let Some(headline) = headline { { file_chip(headline, &app) } }
                        { rules.take(6).collect::<Vec<_>>().join(" · ") }
                    </span>
                </button>
            </h3>
            if props.is_open {
                <Chapters rows={chapters.iter().map(|rows| rows.to_vec()).collect::<Vec<_>>()} story_title={headline_title.clone()} />
            }
        </article>
    }
}

fn spell_rule((finding, count): (&Finding, usize)) -> String {
    let label = rules::label(&finding.rule);
    if count > 1 {
        format!("{label} ×{count}")
    } else {
        label.to_owned()
    }
}

#[derive(PartialEq, Properties)]
struct ChaptersProps {
    rows: Vec<Vec<usize>>,
    story_title: AttrValue,
}

#[component]
fn Chapters(props: &ChaptersProps) -> Html {
    let app = use_app();
    let (shown, more) = use_paging(props.rows.len(), 8);
    let is_titled = |row: &usize| {
        app.tables
            .findings
            .get(*row)
            .is_some_and(|finding| finding.title == *props.story_title)
    };
    let headline = props
        .rows
        .iter()
        .position(|rows| rows.iter().any(is_titled))
        .unwrap_or(0);
    let told_for_headline = props.rows.get(headline).and_then(|rows| told(rows, &app));
    let headline_row = told_for_headline.map(|(row, _)| row);
    let next = told_for_headline
        .map(|(_, finding)| html! { <>{ cause_means(finding) }{ next_step(finding, &app) }</> });
    let chapters = props.rows.iter().take(shown).enumerate().map(|(position, rows)| {
        let (is_headline, among) = (position == headline, props.rows.len());
        html! { <Chapter rows={rows.clone()} story_title={&props.story_title} {is_headline} {among} {headline_row} /> }
    });
    html! { <div class="chapters">{ next }{ for chapters }{ more }</div> }
}
