//! The field that searches a tab's list.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::virtual_list::focus_list;
use crate::web::keys::use_shortcuts;

#[derive(PartialEq, Properties)]
pub(super) struct SearchBoxProps {
    pub label: AttrValue,
    pub text: UseStateHandle<String>,
}

#[component]
pub(super) fn SearchBox(SearchBoxProps { label, text }: &SearchBoxProps) -> Html {
    let input = use_node_ref();
    use_shortcuts({
        let input = input.clone();
        move |key| match input.cast::<HtmlInputElement>() {
            Some(input) if key.key() == "/" => {
                input.select();
                input.focus().is_ok()
            }
            _ => false,
        }
    });
    let setter = text.setter();
    let oninput = move |event: InputEvent| {
        setter.set(event.target_unchecked_into::<HtmlInputElement>().value());
    };
    let onkeydown = |event: KeyboardEvent| {
        if matches!(event.key().as_str(), "Enter" | "Escape" | "ArrowDown") && !event.is_composing()
        {
            event.prevent_default();
            focus_list();
        }
    };
    html! {
        <div class="list-search" role="search">
            <input ref={input} aria-label={label} placeholder={format!("{label}: words, -not")} value={(**text).clone()}
                autocomplete="off" autocapitalize="off" spellcheck="false" enterkeyhint="search" {oninput} {onkeydown} />
            <kbd aria-hidden="true">{ "/" }</kbd>
        </div>
    }
}
