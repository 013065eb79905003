//! Everything around the three panes: the top bar, taking input, progress and errors, and the dialogs.

mod about;
mod capture;
mod clock;
mod dropped;
mod examples;
mod explorer;
mod intake;
mod knowledge;
mod sources;
mod start;
mod status;
mod top_bar;

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::{document, window};
use yew::prelude::*;

use self::about::{About, ConfirmNew, Help};
use self::clock::ClockDialog;
use self::explorer::Explorer;
use self::intake::{FilePickers, use_intake};
use self::sources::SourcesDialog;
use self::start::Start;
use self::status::Status;
use self::top_bar::TopBar;
use super::engine::Engine;
use super::findings::NoteEditor;
use super::focus::use_focus_keeping;
use super::host;
use super::keys::use_shortcuts;
use super::share::{ShareDialog, SharedBanner, use_opening};
use super::state::{Action, App, Phase, State, use_app};
use super::widgets::use_steps;

#[derive(Clone, Copy, PartialEq)]
enum Modal {
    About,
    Clock,
    ConfirmNew,
    Help,
    Share,
    Sources,
}

#[component]
pub(super) fn Root() -> Html {
    let app = use_reducer(State::default);
    let engine = use_memo(app.dispatcher(), |app| {
        let app = app.clone();
        Engine::start(Callback::from(move |event| {
            app.dispatch(Action::Hear(event))
        }))
    });
    html! {
        <ContextProvider<App> context={app}>
            <ContextProvider<Engine> context={(*engine).clone()}><Shell /></ContextProvider<Engine>>
        </ContextProvider<App>>
    }
}

#[component]
fn Shell() -> Html {
    let (app, modal, intake) = (use_app(), use_state(|| None), use_intake());
    let step = use_steps(if app.has_report() { explorer::STEPS } else { 0 }, 0);
    use_document(&app, step);
    use_opening();
    use_focus_keeping();
    let setter = modal.setter();
    use_shortcuts(move |key| {
        if key.key() != "?" {
            return false;
        }
        setter.set(Some(Modal::Help));
        true
    });
    let setter = modal.setter();
    let show = Callback::from(move |modal| setter.set(modal));
    let on_close = show.reform(|()| None);
    let dialog = modal.map(|modal| match modal {
        Modal::About => html! { <About {on_close} /> },
        Modal::Clock => html! { <ClockDialog {on_close} /> },
        Modal::ConfirmNew => html! { <ConfirmNew {on_close} intake={intake.clone()} /> },
        Modal::Help => html! { <Help {on_close} /> },
        Modal::Share => html! { <ShareDialog {on_close} /> },
        Modal::Sources => html! { <SourcesDialog {on_close} /> },
    });
    html! {
        <div class="shell">
            <TopBar intake={intake.clone()} show={show.reform(Some)} />
            <Status />
            <SharedBanner />
            if app.has_report() { <Explorer {step} /> } else { <Start intake={intake.clone()} /> }
            <FilePickers {intake} />
            // An `Option` would change the number of children, and Yew would then mount all before it anew.
            { dialog.unwrap_or_default() }
            if let Some(on) = app.note_editor.clone() { <NoteEditor {on} /> }
        </div>
    }
}

/// Keeps the document's state, title and guard against leaving in step with the app.
#[hook]
fn use_document(app: &App, step: usize) {
    let state = match app.phase {
        Phase::Empty if app.waiting.is_empty() => "empty",
        // Something was given and there is no report, as when the command exits with 2.
        Phase::Empty => "error",
        Phase::Ready if step == explorer::STEPS => "ready",
        Phase::Working(_) | Phase::Ready => "working",
        Phase::Failed(_) | Phase::Died(_) => "error",
    };
    use_effect_with(state, |state| host::announce_state(state));
    use_effect_with(app.title().map(str::to_owned), |title| {
        document().set_title(
            &title
                .as_ref()
                .map_or("kubewake".to_owned(), |title| format!("{title} · kubewake")),
        );
    });
    use_effect_with(app.unsaved, |&unsaved| {
        let options = EventListenerOptions::enable_prevent_default();
        let guard = unsaved.then(|| {
            EventListener::new_with_options(
                &window(),
                "beforeunload",
                options,
                Event::prevent_default,
            )
        });
        || drop(guard)
    });
}
