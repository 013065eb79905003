//! How an object differs from a counterpart, field by field.

use wasm_bindgen_futures::spawn_local;
use yew::prelude::*;

use super::counterparts::Counterpart;
use super::requests::CompareObjects;
use crate::model::counted;
use crate::objects::Difference;
use crate::web::engine::Engine;
use crate::web::share::ExportRedaction;
use crate::web::state::{App, use_app, use_engine};
use crate::web::tabs::export::{export_button, save_list};
use crate::web::widgets::{use_paging, use_response};

#[derive(PartialEq, Properties)]
pub(super) struct ComparisonProps {
    pub name: AttrValue,
    pub counterpart: Counterpart,
}

#[component]
pub(super) fn Comparison(ComparisonProps { name, counterpart }: &ComparisonProps) -> Html {
    let (app, engine, shows_routine) = (use_app(), use_engine(), use_state(|| false));
    let request = CompareObjects {
        before: counterpart.theirs,
        after: counterpart.own,
        redaction: None,
    };
    let response = use_response(request.clone());
    let all = response
        .as_deref()
        .and_then(|it| it.as_deref().ok())
        .unwrap_or_default();
    let listed: Vec<&Difference> = all
        .iter()
        .filter(|it| *shows_routine || !it.is_routine)
        .collect();
    let (shown, more) = use_paging(listed.len(), 100);
    match response.as_deref() {
        None => return html! { <p class="muted">{ "Comparing…" }</p> },
        Some(Err(fault)) => return html! { <p class="notice error" role="alert">{ fault }</p> },
        Some(Ok(_)) => {}
    }
    let routine = all.iter().filter(|it| it.is_routine).count() as u64;
    let is_pressed = *shows_routine;
    html! {
        <div class="comparison">
            <p class="sides">
                <span class="before">{ &counterpart.label }</span>
                <span class="after">{ name }</span>
            </p>
            if listed.is_empty() { <p>{ "No field that matters differs." }</p> }
            <dl>{ for listed.iter().take(shown).map(|it| difference(it)) }</dl>
            { more }
            <p class="actions">
                if routine > 0 {
                    <button class="button quiet" aria-pressed={is_pressed.to_string()} onclick={move |_| shows_routine.set(!is_pressed)}>
                        { format!("{}, such as names, times and addresses", counted(routine, "routine difference", "routine differences")) }
                    </button>
                }
                { export_button("Export these differences", move || export(&request, &app, &engine)) }
            </p>
        </div>
    }
}

fn difference(difference: &Difference) -> Html {
    let side = |class: &'static str, text: &Option<String>| match text.as_deref() {
        Some("") => Html::default(),
        Some(text) => html! { <dd {class}>{ text }</dd> },
        None => html! { <dd class={classes!(class, "unset")}>{ "not set" }</dd> },
    };
    html! {
        <div class="mono">
            <dt>{ &difference.path }</dt>
            { side("before", &difference.before) }
            { side("after", &difference.after) }
        </div>
    }
}

fn export(request: &CompareObjects, app: &App, engine: &Engine) {
    let reply = engine.ask(CompareObjects {
        redaction: Some(ExportRedaction::of(app)),
        ..request.clone()
    });
    let (app, engine) = (app.clone(), engine.clone());
    spawn_local(async move {
        let Ok(Ok(differences)) = reply.await else {
            return;
        };
        let row = |it: Difference| {
            let (before, after) = (it.before.unwrap_or_default(), it.after.unwrap_or_default());
            vec![it.path, before, after, it.is_routine.to_string()]
        };
        let rows = differences.into_iter().map(row).collect();
        save_list(
            "differences",
            "path,before,after,is_routine",
            rows,
            &app,
            &engine,
        );
    });
}
