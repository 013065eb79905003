//! Exactly the text that will leave the machine, with each replacement marked.

use yew::prelude::*;

use super::options::checkbox;
use super::reply::use_reply;
use super::requests::{self, PackageSpec};
use super::suspects::SuspectList;
use crate::model::counted;
use crate::redact::{Marked, Reason};
use crate::share::{Medium, PreviewRow};
use crate::web::state::use_engine;

const PAGE: usize = 400;

#[derive(PartialEq, Properties)]
pub(super) struct PreviewProps {
    /// Of the link.
    pub spec: PackageSpec,
}

#[component]
pub(super) fn Preview(props: &PreviewProps) -> Html {
    let (of_file, only_replaced) = (use_state(|| false), use_state(|| false));
    let spec = if *of_file {
        PackageSpec {
            medium: Medium::File,
            ..props.spec.clone()
        }
    } else {
        props.spec.clone()
    };
    // A page number holds only for the text that it was chosen in.
    let turned = use_state(|| None::<(PackageSpec, bool, usize)>);
    let page = turned
        .as_ref()
        .filter(|turned| turned.0 == spec && turned.1 == *only_replaced)
        .map_or(0, |turned| turned.2);
    let request = requests::Preview {
        spec: spec.clone(),
        only_replaced: *only_replaced,
        rows: page * PAGE..(page + 1) * PAGE + 1,
    };
    let engine = use_engine();
    let reply = use_reply(&engine, request);
    let made = reply.as_deref().and_then(|reply| reply.as_ref().ok());
    let rows = made.map_or(&[][..], |made| &made.product);

    let tab = |label: &str, file: bool| {
        let setter = of_file.setter();
        html! { <button class="button quiet" aria-pressed={(*of_file == file).to_string()} onclick={move |_| setter.set(file)}>{ label }</button> }
    };
    let turn = |label: &str, to: Option<usize>| {
        let (setter, next) = (
            turned.setter(),
            to.map(|page| (spec.clone(), *only_replaced, page)),
        );
        html! { <button class="button quiet" disabled={to.is_none()} onclick={move |_| setter.set(next.clone())}>{ label }</button> }
    };
    let filter = only_replaced.setter();
    html! {
        <section class="share-preview" aria-label="Preview">
            <div class="actions">
                <h3>{ "What leaves this machine" }</h3>
                { tab("In the link", false) }
                { tab("In the file", true) }
                <span class="spacer" />
                { checkbox("Only lines with replacements", *only_replaced, move |on| filter.set(on)) }
                if page > 0 || rows.len() > PAGE {
                    { turn("Previous lines", page.checked_sub(1)) }
                    { turn("Next lines", (rows.len() > PAGE).then_some(page + 1)) }
                }
            </div>
            if let Some(made) = made.filter(|_| *of_file) {
                <p>{ format!("The file holds the app and {}", made.contents) }</p>
            }
            <div class="share-text mono" role="group" aria-label="Shared text" tabindex="0" aria-busy={reply.is_none().to_string()}>
                if let Some(Err(cause)) = reply.as_deref() {
                    <p class="gap">{ cause }</p>
                }
                { for rows.iter().take(PAGE).map(row) }
            </div>
            <SuspectList {spec} />
        </section>
    }
}

fn row(row: &PreviewRow) -> Html {
    match row {
        PreviewRow::Field(what, text) => {
            html! { <p><span class="number">{ what }</span><span>{ marked(text) }</span></p> }
        }
        PreviewRow::Source(name) => html! { <h4>{ marked(name) }</h4> },
        PreviewRow::Line(number, text) => {
            html! { <p><span class="number">{ *number }</span><span>{ marked(text) }</span></p> }
        }
        PreviewRow::Gap(lines) => {
            html! { <p class="gap">{ counted((*lines).into(), "line", "lines") }{ " left out" }</p> }
        }
    }
}

fn marked(line: &Marked) -> Html {
    let replaced = line.marks.iter().map(|(mark, reason)| match reason {
        Reason::Secret => (mark.clone(), "secret", "A secret was here"),
        Reason::Name => (mark.clone(), "alias", "An alias for a name or an address"),
        Reason::Word => (mark.clone(), "alias", "An alias for one of your words"),
    });
    let mut marks = Vec::from_iter(replaced);
    for suspect in line.suspects() {
        marks.push((suspect, "suspect", "This looks random, as a secret would"));
    }
    marks.sort_by_key(|(mark, ..)| mark.start);
    let part = |range: std::ops::Range<usize>| line.text.get(range).unwrap_or_default();
    let mut copied = 0;
    let pieces: Html = marks
        .into_iter()
        .map(|(mark, class, title)| {
            let before = part(std::mem::replace(&mut copied, mark.end)..mark.start);
            html! { <>{ before }<mark {class} {title}>{ part(mark) }</mark></> }
        })
        .collect();
    html! { <>{ pieces }{ part(copied..line.text.len()) }</> }
}
