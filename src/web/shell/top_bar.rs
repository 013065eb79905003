//! The bar across the top: input on the left, the clock in the middle, and the ways out on the right.

use yew::prelude::*;

use super::Modal;
use super::about::save_app;
use super::clock::{ZonePicker, spell_assumptions};
use super::intake::{Intake, PasteBox, pick};
use crate::model::{counted, grouped};
use crate::web::engine::Engine;
use crate::web::menu::Menu;
use crate::web::share::{ExportItems, save_json};
use crate::web::state::{App, State, use_app, use_engine};
use crate::web::timelines::{save_png, save_svg};
use crate::web::widgets::Icon;

#[derive(PartialEq, Properties)]
pub(super) struct TopBarProps {
    pub intake: Intake,
    pub show: Callback<Modal>,
}

#[component]
pub(super) fn TopBar(TopBarProps { intake, show }: &TopBarProps) -> Html {
    let app = use_app();
    let open = |modal| show.reform(move |_: MouseEvent| modal);
    let start_afresh = {
        let (intake, show, unsaved) = (intake.clone(), show.clone(), app.unsaved);
        move |_| {
            if unsaved {
                show.emit(Modal::ConfirmNew)
            } else {
                intake.start_afresh()
            }
        }
    };
    html! {
        <header class="top-bar">
            <h1>{ logo() }<span>{ "kubewake" }</span></h1>
            if app.has_case() {
                <button class="button" title="Close this case and start another" onclick={start_afresh}>{ "New" }</button>
            }
            if app.has_report() {
                <Menu label="Add input">
                    <button role="menuitem" onclick={pick("files")}>{ "Open files" }</button>
                    <button role="menuitem" onclick={pick("folder")}>{ "Open folder" }</button>
                    <p class="muted">{ "Or paste or drop anywhere" }</p>
                </Menu>
                <PasteBox intake={intake.clone()} />
                <div class="case-summary">
                    <button class="button quiet sources-button" title="Sources" onclick={open(Modal::Sources)}>{ sources_summary(&app) }</button>
                    <span class="spacer" />
                    <button class="button quiet clock-button" title="Year, zone and moment of capture" onclick={open(Modal::Clock)}>
                        { spell_assumptions(&app) }
                    </button>
                    <ZonePicker />
                </div>
                <button class="button primary" onclick={open(Modal::Share)}>{ "Share" }</button>
                <ExportMenu />
            } else {
                <span class="spacer" />
                <button class="button quiet" title="The whole app as one file, which works with no network" onclick={|_| save_app()}>
                    { "Download for offline use" }
                </button>
            }
            <div class="help-buttons">
                <button class="button quiet" aria-label="Keys and gestures" title="Keys and gestures (?)" onclick={open(Modal::Help)}>
                    <kbd>{ "?" }</kbd>
                </button>
                <button class="button quiet" aria-label="About" title="About" onclick={open(Modal::About)}>{ Icon::Info.html() }</button>
            </div>
        </header>
    }
}

fn logo() -> Html {
    html! { <span class="logo" aria-hidden="true">{ Html::from_html_unchecked(include_str!("../static/icon.svg").trim().into()) }</span> }
}

fn sources_summary(app: &App) -> Html {
    let sources = &app.tables.sources;
    let total = |count: fn(&crate::model::Source) -> u64| sources.iter().map(count).sum::<u64>();
    let (lines, unread) = (
        total(|source| source.lines.into()),
        total(|source| source.unread_lines.into()),
    );
    let problems = total(|source| source.problems.len() as u64);
    html! {
        <>
            { format!("{} · {}", counted(sources.len() as u64, "source", "sources"), counted(lines, "line", "lines")) }
            if !app.tables.knowledge.is_empty() {
                <span class="chip">{ counted(app.tables.knowledge.len() as u64, "knowledge file", "knowledge files") }</span>
            }
            if unread > 0 { <span class="chip">{ format!("{} unread", grouped(unread)) }</span> }
            if problems > 0 { <span class="chip warning">{ counted(problems, "problem", "problems") }</span> }
        </>
    }
}

#[component]
fn ExportMenu() -> Html {
    let (app, engine) = (use_app(), use_engine());
    let saving = |save: fn(&State, &Engine)| {
        let (app, engine) = (app.clone(), engine.clone());
        move |_| save(&app, &engine)
    };
    let picture = |label: &'static str, save| {
        html! { <button role="menuitem" disabled={app.chart.lanes.is_empty()} onclick={saving(save)}>{ label }</button> }
    };
    html! {
        <Menu label="Export">
            <button role="menuitem" onclick={saving(save_json)}>{ "Export JSON" }</button>
            { picture("Export timelines as SVG", save_svg) }
            { picture("Export timelines as PNG", save_png) }
            <ExportItems />
        </Menu>
    }
}
