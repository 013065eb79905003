//! A text field with suggestions below it.

use web_sys::{Element, HtmlInputElement};
use yew::prelude::*;

use crate::web::keys::use_shortcuts;
use crate::web::widgets::bring_into_view;

/// Typing narrows the rest sooner than scrolling would reach them.
pub(super) const MOST_SUGGESTIONS: usize = 50;

pub(super) struct Suggestion {
    /// What sort of thing it is: `namespace`, `pod`.
    pub kind: String,
    pub text: String,
    pub remark: String,
    pub is_trouble: bool,
    pub on_pick: Callback<()>,
}

#[derive(PartialEq, Properties)]
pub(super) struct PickerProps {
    /// Unique on the page.
    pub id: &'static str,
    pub label: AttrValue,
    pub placeholder: AttrValue,
    /// The key that brings the focus here.
    pub shortcut: &'static str,
    /// Gives what fits the text, or says why nothing does.
    pub suggest: Callback<String, Result<Vec<Suggestion>, String>>,
}

#[component]
pub(super) fn Picker(props: &PickerProps) -> Html {
    let (input, active_option) = (use_node_ref(), use_node_ref());
    // `None` while the field lacks the focus.
    let text = use_state_eq(|| None::<String>);
    let active = use_state_eq(|| 0);
    use_shortcuts({
        let (input, shortcut) = (input.clone(), props.shortcut);
        move |key| {
            let field = input.cast::<HtmlInputElement>();
            key.key() == shortcut && field.is_some_and(|field| field.focus().is_ok())
        }
    });
    use_effect_with((*active, active_option.clone()), |(_, option)| {
        option.cast::<Element>().inspect(bring_into_view);
    });

    let found = text.as_ref().map(|text| props.suggest.emit(text.clone()));
    let (suggestions, fault) = match found {
        Some(Ok(suggestions)) => (suggestions, None),
        Some(Err(fault)) => (Vec::new(), Some(fault)),
        None => (Vec::new(), None),
    };
    let leave = {
        let input = input.clone();
        Callback::from(move |()| {
            if let Some(field) = input.cast::<HtmlInputElement>() {
                field.set_value("");
                let _ = field.blur();
            }
        })
    };
    let pick = {
        let leave = leave.clone();
        Callback::from(move |on_pick: Callback<()>| {
            leave.emit(());
            on_pick.emit(());
        })
    };
    let follow_text = {
        let (input, text, active) = (input.clone(), text.setter(), active.setter());
        Callback::from(move |()| {
            text.set(input.cast::<HtmlInputElement>().map(|field| field.value()));
            active.set(0);
        })
    };
    let onkeydown = {
        let (active, pick, suggest) = (active.clone(), pick.clone(), props.suggest.clone());
        let count = suggestions.len().max(1);
        move |event: KeyboardEvent| {
            match event.key().as_str() {
                _ if event.is_composing() => return,
                "ArrowDown" => active.set((*active + 1) % count),
                "ArrowUp" => active.set((*active + count - 1) % count),
                "Enter" => {
                    // The list on screen can lag behind quick typing.
                    let text = event.target_unchecked_into::<HtmlInputElement>().value();
                    if let Some(suggestion) = suggest.emit(text).into_iter().flatten().nth(*active)
                    {
                        pick.emit(suggestion.on_pick);
                    }
                }
                "Escape" => leave.emit(()),
                _ => return,
            }
            event.prevent_default();
        }
    };

    let list_id = format!("{}-suggestions", props.id);
    let option_id = |position: usize| format!("{}-{position}", props.id);
    let options = suggestions.iter().enumerate().map(|(position, suggestion)| {
        let on_pick = suggestion.on_pick.clone();
        let is_active = position == *active;
        let node = if is_active { active_option.clone() } else { NodeRef::default() };
        html! {
            <li ref={node} id={option_id(position)} role="option" aria-selected={is_active.to_string()} onclick={pick.reform(move |_| on_pick.clone())}>
                if !suggestion.kind.is_empty() { <span class="muted kind">{ &suggestion.kind }</span> }
                <span class="name">{ &suggestion.text }</span>
                <span class={if suggestion.is_trouble { "trouble" } else { "muted" }}>{ &suggestion.remark }</span>
            </li>
        }
    });
    let is_open = !suggestions.is_empty();
    html! {
        <div class={classes!("picker", props.id)}>
            <input ref={input} role="combobox" aria-label={&props.label} placeholder={&props.placeholder}
                aria-autocomplete="list" aria-expanded={is_open.to_string()} aria-controls={list_id.clone()}
                aria-activedescendant={is_open.then(|| option_id(*active))}
                autocomplete="off" autocapitalize="off" spellcheck="false" enterkeyhint="go"
                onfocus={follow_text.reform(drop)} oninput={follow_text.reform(drop)}
                onblur={move |_| text.set(None)} {onkeydown} />
            <kbd aria-hidden="true">{ props.shortcut }</kbd>
            // A press on the list must not take the focus, or the list would close before the click.
            <ul class="suggestions" id={list_id} role="listbox" aria-label={&props.label} hidden={!is_open}
                onmousedown={|event: MouseEvent| event.prevent_default()}>
                { for options }
            </ul>
            if let Some(fault) = fault { <p class="suggestions muted" role="status">{ fault }</p> }
        </div>
    }
}
