//! The bar that narrows every pane to a time, to names and to a text, and that jumps to an object.

mod inside;
mod names;
mod picker;
mod times;

use std::rc::Rc;

use yew::prelude::*;

pub(super) use self::inside::Inside;
use self::names::Choice;
pub(super) use self::names::Facet;
use self::picker::{MOST_SUGGESTIONS, Picker, Suggestion};
use super::chart::spell_ends;
use super::state::{Action, App, Dispatch, use_app};
use super::tabs::reveal_lower_pane;
use super::widgets::{Icon, Same, removable_chip};
use super::words::Words;
use crate::model::{Health, Interval, ViewScope, grouped};

#[component]
pub(super) fn ScopeBar() -> Html {
    let app = use_app();
    let choices = use_memo(Same(app.tables.clone()), |tables| names::choices(tables));
    let times = {
        let app = app.clone();
        Callback::from(move |text: String| suggest_times(&text, &app))
    };
    let names = {
        let (app, choices) = (app.clone(), Rc::clone(&choices));
        Callback::from(move |text: String| Ok(suggest_names(&text, &choices, &app)))
    };
    let objects = {
        let app = app.clone();
        Callback::from(move |text: String| suggest_objects(&text, &app))
    };
    html! {
        <section class="scope-bar" aria-label="Scope">
            <Picker id="pick-time" label="Time range" placeholder="Time range" shortcut="t" suggest={times} />
            <Picker id="pick-names" label="Narrow to a namespace, workload, node or text"
                placeholder="Namespace, workload, node or text" shortcut="s" suggest={names} />
            <div class="scope-chips">{ chips(&app) }</div>
            <Picker id="pick-object" label="Jump to an object" placeholder="Jump to an object" shortcut="g" suggest={objects} />
        </section>
    }
}

fn chips(app: &App) -> Html {
    let scope = &app.view.scope;
    let on_remove = |without: ViewScope| app.callback(move || Action::SetScope(without.clone()));
    let mut chips = Vec::new();
    if let Some(range) = app.view.range {
        let on_remove = app.callback(|| Action::SetRange(None));
        chips.push(removable_chip(
            "time",
            &spell_ends(range, &app.zone),
            on_remove,
        ));
    }
    for facet in Facet::ALL {
        for name in facet.names(&mut scope.clone()) {
            let without = facet.removed_from(scope, name);
            chips.push(removable_chip(facet.word(), name, on_remove(without)));
        }
    }
    if !scope.text.is_empty() {
        let without = ViewScope {
            text: String::new(),
            ..scope.clone()
        };
        chips.push(removable_chip("text", &scope.text, on_remove(without)));
    }
    let has_several = chips.len() > 1;
    html! {
        <>
            { for chips }
            if has_several {
                <button class="button quiet" onclick={app.callback(|| Action::ClearScope)}>{ Icon::Close.html() }{ "Clear all" }</button>
            }
        </>
    }
}

fn suggest_times(text: &str, app: &App) -> Result<Vec<Suggestion>, String> {
    let suggestion = |name: &str, range: Interval| Suggestion {
        kind: String::new(),
        text: name.to_owned(),
        remark: spell_ends(range, &app.zone),
        is_trouble: false,
        on_pick: app.callback(move || Action::ShowRange(range)),
    };
    let typed = times::Reference::of(app).read(text);
    if let Ok(range) = typed {
        return Ok(vec![suggestion(text.trim(), range)]);
    }
    let words = Words::new(text);
    let presets = times::presets(app).into_iter();
    let presets = presets.filter(|(name, _)| words.are_in(&[name]));
    let presets: Vec<_> = presets
        .map(|(name, range)| suggestion(name, range))
        .collect();
    match typed {
        Err(fault) if presets.is_empty() => Err(fault),
        _ => Ok(presets),
    }
}

fn suggest_names(text: &str, choices: &[Choice], app: &App) -> Vec<Suggestion> {
    let on_pick = |scope: ViewScope| app.callback(move || Action::SetScope(scope.clone()));
    let of_name = |choice: &Choice| Suggestion {
        kind: choice.facet.word().to_owned(),
        text: choice.name.clone(),
        remark: match choice.unhealthy {
            0 => String::new(),
            count => format!("{} unhealthy", grouped(count)),
        },
        is_trouble: true,
        on_pick: on_pick(choice.facet.added_to(&app.view.scope, &choice.name)),
    };
    let fitting = names::fitting_choices(choices, &Words::new(text)).into_iter();
    let mut suggestions: Vec<_> = fitting.take(MOST_SUGGESTIONS).map(of_name).collect();
    let text = text.trim().to_owned();
    if !text.is_empty() {
        suggestions.push(Suggestion {
            kind: "text".to_owned(),
            text: text.clone(),
            remark: "in any name or message".to_owned(),
            is_trouble: false,
            on_pick: on_pick(ViewScope {
                text,
                ..app.view.scope.clone()
            }),
        });
    }
    suggestions
}

fn suggest_objects(text: &str, app: &App) -> Result<Vec<Suggestion>, String> {
    let suggestion = |position: usize| {
        let object = &app.tables.objects[position];
        let open = app.callback(move || Action::OpenObject(Some(position)));
        Suggestion {
            kind: object.kind_name().to_owned(),
            text: object.full_name(),
            remark: object.status.to_string(),
            is_trouble: object.health == Health::Bad,
            on_pick: open.reform(|()| reveal_lower_pane()),
        }
    };
    let fitting = names::fitting_objects(&app.tables, &Words::new(text));
    if fitting.is_empty() {
        return Err("No object in the input has such a name.".to_owned());
    }
    Ok(fitting
        .into_iter()
        .take(MOST_SUGGESTIONS)
        .map(suggestion)
        .collect())
}
