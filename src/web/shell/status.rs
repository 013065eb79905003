//! What the page has to say about its own work: progress, errors, and a newer version.

use gloo::utils::window;
use js_sys::Date;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use yew::prelude::*;

use super::knowledge::RefusalBanner;
use crate::model::{SECOND, spell_bytes, spell_duration};
use crate::web::engine::Progress;
use crate::web::host;
use crate::web::state::{Action, Phase, use_app, use_engine};
use crate::web::widgets::Icon;

/// An estimate made sooner than this is mostly noise.
const LEAST_SAMPLE_MS: f64 = 300.0;

#[component]
pub(super) fn Status() -> Html {
    let app = use_app();
    html! {
        <>
            if let Phase::Working(progress) = app.phase { <ProgressBar {progress} /> }
            if app.has_report() { <Problem /> }
            <RefusalBanner />
            <AdditionBanner />
            <UpdateOffer />
        </>
    }
}

#[component]
pub(super) fn Problem() -> Html {
    let (app, engine) = (use_app(), use_engine());
    match &app.phase {
        Phase::Failed(message) => {
            let dispatcher = app.dispatcher();
            html! {
                <div class="notice banner error" role="alert">
                    <span>{ message }</span>
                    if app.has_report() {
                        <button class="button quiet" aria-label="Dismiss" onclick={move |_| dispatcher.dispatch(Action::DismissRefusal)}>
                            { Icon::Close.html() }
                        </button>
                    }
                </div>
            }
        }
        Phase::Died(message) => html! {
            <div class="notice banner error" role="alert">
                <span>{ format!("{}. Your input is still here.", message.trim_end_matches('.')) }</span>
                <button class="button" onclick={move |_| engine.retry()}>{ "Try again" }</button>
            </div>
        },
        _ => Html::default(),
    }
}

/// Over an open case, tells of added input that gave nothing, or nothing new.
#[component]
fn AdditionBanner() -> Html {
    let (app, dismissed) = (use_app(), use_state(|| None));
    let Some(addition) = &app.outcome.addition else {
        return Html::default();
    };
    let batch = addition.batch;
    html! {
        if !addition.remarks.is_empty() && *dismissed != Some(batch) {
            <div class="notice banner warning addition" role="alert">
                <span>{ addition.remarks.join(" ") }</span>
                <button class="button quiet" aria-label="Dismiss" onclick={move |_| dismissed.set(Some(batch))}>
                    { Icon::Close.html() }
                </button>
            </div>
        }
    }
}

#[derive(PartialEq, Properties)]
struct ProgressBarProps {
    progress: Progress,
}

#[component]
fn ProgressBar(&ProgressBarProps { progress }: &ProgressBarProps) -> Html {
    let (engine, started) = (use_engine(), use_memo(progress.total, |_| Date::now()));
    // A bar with no value is animated, which takes a core from the workers where there is no GPU.
    let value = progress.done.to_string();
    html! {
        <div class="progress">
            <p>{ spell_progress(progress, Date::now() - *started) }</p>
            <button class="button" onclick={move |_| engine.cancel()}>{ "Cancel" }</button>
            <progress aria-label="Reading the input" max={progress.total.max(1).to_string()} {value} />
        </div>
    }
}

fn spell_progress(Progress { done, total }: Progress, elapsed_ms: f64) -> String {
    if done >= total {
        return if total == 0 {
            "Working…"
        } else {
            "Building the timelines…"
        }
        .to_owned();
    }
    let read = format!("Read {} of {}", spell_bytes(done), spell_bytes(total));
    if done == 0 || elapsed_ms < LEAST_SAMPLE_MS {
        return read;
    }
    let seconds_left = (elapsed_ms / 1000.0 * (total - done) as f64 / done as f64).ceil() as i64;
    format!(
        "{read}, about {} left",
        spell_duration(seconds_left.saturating_mul(SECOND))
    )
}

/// The running page needs nothing more from its server, so a newer version can open beside it.
#[component]
fn UpdateOffer() -> Html {
    let (app, is_offered) = (use_app(), use_state(|| false));
    use_effect_with(is_offered.setter(), |is_offered| {
        let is_offered = is_offered.clone();
        spawn_local(async move { is_offered.set(JsFuture::from(host::updated()).await.is_ok()) });
    });
    let dismiss = {
        let is_offered = is_offered.setter();
        move |_| is_offered.set(false)
    };
    html! {
        if *is_offered {
            <div class="notice banner" role="status">
                <span>{ "A new version of kubewake is ready." }</span>
                if app.phase == Phase::Empty {
                    <button class="button" onclick={|_| drop(window().location().reload())}>{ "Reload" }</button>
                } else {
                    <button class="button" onclick={|_| drop(window().open_with_url("."))}>{ "Open it in a new tab" }</button>
                }
                <button class="button quiet" onclick={dismiss}>{ "Later" }</button>
            </div>
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_time_left_follows_the_rate_so_far() {
        let progress = Progress {
            done: 500_000_000,
            total: 5_000_000_000,
        };
        assert_eq!(spell_progress(progress, 100.0), "Read 500 MB of 5.0 GB");
        assert_eq!(
            spell_progress(progress, 2000.0),
            "Read 500 MB of 5.0 GB, about 18 s left"
        );
    }
}
