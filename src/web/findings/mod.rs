//! The findings' pane: the user's notes, the stories, and what no rule explains.

mod finding;
mod leftovers;
mod lines_link;
mod mute_file;
mod muted;
mod muting;
mod notes;
mod story;

use yew::prelude::*;

use self::leftovers::{Kind, Leftovers};
pub(super) use self::lines_link::lines_link;
use self::muted::MutedFindings;
pub(super) use self::muting::register;
pub(super) use self::notes::NoteEditor;
use self::story::StoryCard;
use super::state::{Action, App, Dispatch, use_app};
use super::widgets::{Icon, use_paging};
use crate::model::{Severity, Story, counted, grouped};

/// With no more stories than this, all are open. With more, one is.
const ALL_OPEN: usize = 2;

#[component]
pub(super) fn FindingsPane() -> Html {
    let app = use_app();
    let listed = &app.inside.stories;
    let stories: Vec<&Story> = listed.iter().map(|&it| &app.tables.stories[it]).collect();
    let pressing = stories
        .iter()
        .take_while(|story| story.is_pressing())
        .count();
    let faults = stories
        .iter()
        .take_while(|story| story.severity != Severity::Info)
        .count();
    let open = use_state_eq(|| Some(0));
    use_effect_with((app.focus.story, app.outcome.revision), {
        let open = open.setter();
        move |&(story, _)| {
            if story.is_some() {
                open.set(story);
            }
        }
    });
    use_effect_with(listed.clone(), {
        let open = open.clone();
        move |listed| {
            if open.is_some_and(|story| !listed.contains(&story)) {
                open.set(listed.first().copied());
            }
        }
    });
    let list =
        |stories: &[usize]| html! { <StoryList stories={stories.to_vec()} open={open.clone()} /> };
    let ended = counted(
        (faults - pressing) as u64,
        "ended incident",
        "ended incidents",
    );
    let is_ended_shown =
        pressing == 0 || open.is_some_and(|story| listed[pressing..faults].contains(&story));
    let dispatcher = app.dispatcher();
    html! {
        <section class="pane findings" aria-label="Findings">
            <div class="pane-head">
                <h2>{ "Findings" }</h2>
                { tally(&stories, app.tables.muted.len()) }
                <span class="spacer" />
                <button class="button quiet" aria-label="Note on the case" title="Give the case a title or a note"
                    onclick={move |_| dispatcher.dispatch(Action::EditNote(None))}>{ Icon::Note.html() }{ "Note" }</button>
            </div>
            <div class="findings-body">
                { notes::list(&app) }
                if !app.inside.is_everything() {
                    { scoped_verdict(&stories, &app) }
                } else if faults > 0 {
                    <p class="verdict">{ app.tables.verdict(&|instant| app.zone.date_and_time(instant)) }</p>
                } else {
                    <div class="no-fault">
                        <h3>{ if app.tables.muted.is_empty() { "No fault found in this input" } else { "No fault found but what is muted" } }</h3>
                        <p class="muted">
                            { "That is not a clean bill of health: the rules see only what was given. More output can be pasted at any time." }
                        </p>
                    </div>
                }
                { list(&listed[..pressing]) }
                if faults > pressing {
                    <details class="ended" open={is_ended_shown}>
                        <summary class="disclosure">{ ended }</summary>
                        { list(&listed[pressing..faults]) }
                    </details>
                }
                { list(&listed[faults..]) }
                <MutedFindings />
                <Leftovers kind={Kind::Warnings} />
                <Leftovers kind={Kind::Errors} />
            </div>
        </section>
    }
}

#[derive(PartialEq, Properties)]
struct StoryListProps {
    /// Positions among the report's stories.
    stories: Vec<usize>,
    /// The one story that is open, in this list or in another.
    open: UseStateHandle<Option<usize>>,
}

#[component]
fn StoryList(StoryListProps { stories, open }: &StoryListProps) -> Html {
    let are_all_open = use_app().tables.stories.len() <= ALL_OPEN;
    let (shown, more) = use_paging(stories.len(), 40);
    let (first, rest) = stories.split_at(shown.min(stories.len()));
    // A story that another pane selects is listed even if it is beyond the first page.
    let selected = open.filter(|story| rest.contains(story));
    let cards = first.iter().copied().chain(selected).map(|index| {
        let setter = open.setter();
        let on_toggle = move |is_open: bool| setter.set(is_open.then_some(index));
        html! { <StoryCard key={index} {index} is_open={are_all_open || **open == Some(index)} {on_toggle} /> }
    });
    html! { <><div>{ for cards }</div>{ more }</> }
}

/// What is left out is counted, so that a scope never passes for a healthy cluster.
fn scoped_verdict(stories: &[&Story], app: &App) -> Html {
    let nothing_broken = "Nothing in this scope is broken at capture.";
    let verdict = app.tables.verdict_on(stories, nothing_broken, &|instant| {
        app.zone.date_and_time(instant)
    });
    let is_fault = |story: &&Story| story.severity != Severity::Info;
    let faults = app.tables.stories.iter().filter(is_fault).count();
    let outside = (faults - stories.iter().copied().filter(is_fault).count()) as u64;
    html! {
        <>
            <p class="verdict">{ verdict }</p>
            if outside > 0 {
                <p class="scope-note">
                    { counted(outside, "more fault lies", "more faults lie") }{ " outside the scope. " }
                    <button class="link" onclick={app.callback(|| Action::ClearScope)}>{ "Show all findings" }</button>
                </p>
            }
        </>
    }
}

fn tally(stories: &[&Story], muted: usize) -> Html {
    let chips = [(Severity::Error, "errors"), (Severity::Warning, "warnings")].into_iter().filter_map(|(severity, plural)| {
        let count = stories.iter().filter(|story| story.severity == severity).count() as u64;
        (count > 0).then(|| html! { <span class={classes!("chip", severity.as_str())}>{ counted(count, severity.as_str(), plural) }</span> })
    });
    html! {
        <>
            { for chips }
            if muted > 0 {
                <span class="chip">{ format!("{} muted", grouped(muted as u64)) }</span>
            }
        </>
    }
}

fn severity_icon(severity: Severity) -> Html {
    let icon = match severity {
        Severity::Error => Icon::Error,
        Severity::Warning => Icon::Warning,
        Severity::Info => Icon::Info,
    };
    html! { <span class={classes!("severity", severity.as_str())} role="img" aria-label={severity.as_str()}>{ icon.html() }</span> }
}
