//! Small pieces that several panes use.

use std::rc::Rc;

use gloo::timers::callback::Timeout;
use wasm_bindgen_futures::spawn_local;
use web_sys::{HtmlDialogElement, HtmlInputElement, HtmlSelectElement};
use yew::prelude::*;

use super::engine::Request;
use super::host;
use super::state::use_engine;
use crate::model::grouped;

/// Line drawings on a grid of 16.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Icon {
    Check,
    Close,
    Copy,
    Down,
    Download,
    Error,
    Info,
    Minus,
    Note,
    Plus,
    Up,
    Warning,
}

impl Icon {
    pub fn html(self) -> Html {
        let path = match self {
            Self::Check => "M3 8.5l3.2 3L13 4.5",
            Self::Close => "M4 4l8 8M12 4l-8 8",
            Self::Copy => "M5.5 5.5h8v8h-8zM10.5 3V2.5h-8v8H3",
            Self::Down => "M4 6l4 4 4-4",
            Self::Download => "M8 2v8M4.5 7L8 10.5 11.5 7M2.5 13.5h11",
            Self::Error => {
                "M5.3 1.5h5.4l3.8 3.8v5.4l-3.8 3.8H5.3l-3.8-3.8V5.3zM5.8 5.8l4.4 4.4M10.2 5.8l-4.4 4.4"
            }
            Self::Info => "M8 1.5a6.5 6.5 0 100 13 6.5 6.5 0 000-13zM8 7.5V11M8 5v.1",
            Self::Minus => "M3 8h10",
            Self::Note => "M2.5 2.5h11v8H7l-3 3v-3H2.5z",
            Self::Plus => "M3 8h10M8 3v10",
            Self::Up => "M4 10l4-4 4 4",
            Self::Warning => "M8 1.8l6.8 12H1.2zM8 6.5v3M8 11.6v.1",
        };
        html! { <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d={path} /></svg> }
    }
}

#[derive(PartialEq, Properties)]
pub(crate) struct DialogProps {
    pub title: AttrValue,
    #[prop_or_default]
    pub class: Classes,
    pub on_close: Callback<()>,
    pub children: Html,
}

/// A modal dialog that is open for as long as it is mounted.
#[component]
pub(crate) fn Dialog(props: &DialogProps) -> Html {
    let node = use_node_ref();
    use_effect_with(node.clone(), |node| {
        let dialog = node.cast::<HtmlDialogElement>();
        if let Some(dialog) = &dialog {
            let _ = dialog.show_modal();
        }
        // One that ends by its own Save button gives the focus back too.
        move || {
            if let Some(dialog) = dialog {
                dialog.close();
            }
        }
    });
    let close = {
        let node = node.clone();
        // Closing the element, and not just removing it, gives the focus back to where it was.
        move |_| {
            if let Some(dialog) = node.cast::<HtmlDialogElement>() {
                dialog.close();
            }
        }
    };
    html! {
        <dialog ref={node} class={props.class.clone()} aria-label={&props.title} onclose={props.on_close.reform(drop)}>
            <div class="dialog-head">
                <h2>{ &props.title }</h2>
                <button class="button quiet" aria-label="Close" onclick={close}>{ Icon::Close.html() }</button>
            </div>
            <div class="dialog-body" tabindex="-1">{ props.children.clone() }</div>
        </dialog>
    }
}

#[derive(PartialEq, Properties)]
pub(crate) struct FieldProps {
    pub label: AttrValue,
    pub value: AttrValue,
    #[prop_or_default]
    pub placeholder: AttrValue,
    /// Takes the text, or says what is wrong with it.
    pub on_commit: Callback<String, Result<(), String>>,
}

/// A text field that takes effect on Enter or on leaving it.
#[component]
pub(crate) fn Field(props: &FieldProps) -> Html {
    let (node, fault) = (use_node_ref(), use_state_eq(|| None));
    // Setting the value at every render would undo what is being typed.
    use_effect_with((node.clone(), props.value.clone()), |(node, value)| {
        node.cast::<HtmlInputElement>()
            .inspect(|field| field.set_value(value));
    });
    let onchange = {
        let (on_commit, fault) = (props.on_commit.clone(), fault.setter());
        move |event: Event| {
            fault.set(
                on_commit
                    .emit(event.target_unchecked_into::<HtmlInputElement>().value())
                    .err(),
            )
        }
    };
    html! {
        <div class="field">
            <input ref={node} aria-label={&props.label} aria-invalid={fault.is_some().to_string()} placeholder={&props.placeholder}
                spellcheck="false" {onchange} />
            if let Some(fault) = &*fault { <p class="fault" role="alert">{ fault }</p> }
        </div>
    }
}

/// Counts from 0 to `last`, each step in a task of its own, so that a large render can be spread out. A `last` of 0
/// starts the count anew.
#[hook]
pub(crate) fn use_steps(last: usize, pause_ms: u32) -> usize {
    let step = use_state_eq(|| 0);
    let setter = step.setter();
    use_effect_with((*step, last), move |&(step, last)| {
        if last == 0 {
            setter.set(0);
        }
        let next = (step < last).then(|| Timeout::new(pause_ms, move || setter.set(step + 1)));
        || drop(next)
    });
    last.min(*step)
}

/// How many items of a long list to show, and the button that shows more, if there are more.
#[hook]
pub(crate) fn use_paging(total: usize, first: usize) -> (usize, Html) {
    const MORE: usize = 100;
    let shown = use_state(|| first);
    let count = *shown;
    let more = html! {
        if count < total {
            <button class="link more" onclick={move |_| shown.set(count + MORE)}>
                { format!("Show more ({} left)", grouped((total - count) as u64)) }
            </button>
        }
    };
    (count, more)
}

#[derive(PartialEq, Properties)]
pub(crate) struct CommandProps {
    pub text: AttrValue,
}

/// A shell command with a button that copies it.
#[component]
pub(crate) fn Command(props: &CommandProps) -> Html {
    const TICK_SHOWN_MS: u32 = 1500;
    let copied = use_state(|| false);
    let onclick = {
        let (text, copied) = (props.text.clone(), copied.setter());
        move |_| {
            host::copy_text(&text);
            copied.set(true);
            let copied = copied.clone();
            Timeout::new(TICK_SHOWN_MS, move || copied.set(false)).forget();
        }
    };
    let (label, icon) = if *copied {
        ("Copied", Icon::Check)
    } else {
        ("Copy command", Icon::Copy)
    };
    html! {
        <div class="command">
            // Each word is a box of its own, so that a line does not break at the dashes of a flag.
            <code>{ for props.text.split_inclusive(' ').map(|word| html! { <span>{ word }</span> }) }</code>
            <button class="button quiet" aria-label={label} title={label} {onclick}>{ icon.html() }</button>
        </div>
    }
}

/// Scrolls no further than it takes to show an element.
pub(crate) fn bring_into_view(element: &web_sys::Element) {
    let options = web_sys::ScrollIntoViewOptions::new();
    options.set_block(web_sys::ScrollLogicalPosition::Nearest);
    element.scroll_into_view_with_scroll_into_view_options(&options);
}

/// A part of a filter, as a button that removes it. `kind` is a word such as `namespace`.
pub(crate) fn removable_chip(
    kind: &'static str,
    value: &str,
    on_remove: Callback<MouseEvent>,
) -> Html {
    html! {
        <button class="button removable" data-kind={kind} aria-label={format!("Remove {kind} {value}")} title={value.to_owned()} onclick={on_remove}>
            <span class="kind">{ kind }</span>{ " " }<span class="value">{ value }</span>{ Icon::Close.html() }
        </button>
    }
}

/// A choice among `names`, kept as a position.
pub(crate) fn select(
    label: &'static str,
    names: &[&'static str],
    chosen: &UseStateHandle<usize>,
) -> Html {
    let setter = chosen.setter();
    let onchange = move |event: Event| {
        let position = event
            .target_unchecked_into::<HtmlSelectElement>()
            .selected_index();
        setter.set(position.max(0) as usize);
    };
    let options = names.iter().enumerate().map(|(position, &name)| {
        html! { <option selected={position == **chosen}>{ name }</option> }
    });
    html! { <select aria-label={label} {onchange}>{ for options }</select> }
}

/// The worker's answer to `request`, once it has come.
#[hook]
pub(crate) fn use_response<R>(request: R) -> Option<Rc<R::Response>>
where
    R: Request + Clone + PartialEq,
{
    let engine = use_engine();
    let answered = use_state(|| None::<(R, Rc<R::Response>)>);
    let setter = answered.setter();
    use_effect_with(request.clone(), move |request| {
        let (reply, request) = (engine.ask(request.clone()), request.clone());
        spawn_local(async move {
            if let Ok(response) = reply.await {
                setter.set(Some((request, Rc::new(response))));
            }
        });
    });
    match &*answered {
        Some((asked, response)) if *asked == request => Some(response.clone()),
        _ => None,
    }
}

/// A shared value that, as a property or a dependency, counts as changed only when it is another one.
pub(crate) struct Same<T>(pub Rc<T>);

impl<T> Clone for Same<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Same<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> std::ops::Deref for Same<T> {
    type Target = Rc<T>;

    fn deref(&self) -> &Rc<T> {
        &self.0
    }
}
