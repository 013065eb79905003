//! One object in full: its relatives, its runs, its last lines, its events and its text.

use gloo::utils::document;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::spawn_local;
use web_sys::{HtmlElement, HtmlSelectElement};
use yew::prelude::*;

use super::comparison::Comparison;
use super::counterparts::{Counterpart, best_printing, counterparts};
use super::requests::ReadObject;
use super::{health_class, object_link};
use crate::k8s::Kind;
use crate::model::{Evidence, Health, ListedObject, LogEnd, Printing, QuotedLine, grouped};
use crate::objects::Syntax;
use crate::report::Tables;
use crate::web::chart::{Fact, spell_length};
use crate::web::findings::lines_link;
use crate::web::host;
use crate::web::scope::Facet;
use crate::web::share::ExportRedaction;
use crate::web::state::{Action, App, Dispatch, use_app, use_engine};
use crate::web::tabs::events::{happening, spell_when};
use crate::web::tabs::export::export_button;
use crate::web::tabs::virtual_list::focus_list;
use crate::web::widgets::{Icon, Same, use_paging, use_response};

/// Owners that name each other would otherwise never end.
const MOST_OWNERS: usize = 8;

pub(super) fn focus() {
    if let Ok(Some(details)) = document().query_selector(".object-details") {
        let _ = details.unchecked_into::<HtmlElement>().focus();
    }
}

#[derive(PartialEq, Properties)]
pub(super) struct DetailsProps {
    pub position: usize,
}

#[component]
pub(super) fn Details(&DetailsProps { position }: &DetailsProps) -> Html {
    let (app, node) = (use_app(), use_node_ref());
    use_effect_with((position, node.clone()), |(_, node)| {
        node.cast::<HtmlElement>()
            .inspect(|it| it.set_scroll_top(0));
    });
    // The key makes each object begin with nothing compared and nothing unfolded.
    let key = format!("{} {position}", app.outcome.revision);
    html! {
        <div ref={node} class="object-details" role="group" aria-label="The selected object" tabindex="0">
            <Contents {key} {position} />
        </div>
    }
}

#[component]
fn Contents(&DetailsProps { position }: &DetailsProps) -> Html {
    let (app, compared) = (use_app(), use_state(|| None::<usize>));
    let key = (position, Same(app.tables.clone()));
    let related = use_memo(key, |(position, tables)| Related::of(*position, tables));
    let Some(object) = app.tables.objects.get(position) else {
        return Html::default();
    };
    let close = app.callback(|| Action::OpenObject(None));
    let counterpart = compared.and_then(|it| related.counterparts.get(it));
    let items = |rows: &[usize], item: fn(usize, &App) -> Html| {
        let (rows, app) = (rows.to_vec(), app.clone());
        Callback::from(move |position: usize| item(rows[position], &app))
    };
    let event = {
        let (app, related) = (app.clone(), related.clone());
        move |position: usize| event(related.events[position], &app)
    };
    html! {
        <>
            <div class="object-head">
                <h3><span class="muted">{ object.kind_name() }</span>{ " " }{ object.full_name() }</h3>
                <button class="button quiet" aria-label="Close the object" title="Close" onclick={close.reform(|_: MouseEvent| focus_list())}>
                    { Icon::Close.html() }
                </button>
            </div>
            { summary(object, &related, &app) }
            { compare_control(&related.counterparts, &compared) }
            if let Some(counterpart) = counterpart {
                <Comparison name={object.name.to_string()} counterpart={counterpart.clone()} />
            }
            <Section heading="Pods" count={related.pods.len()} item={items(&related.pods, relative)} />
            <Section heading="Owns" count={related.owned.len()} item={items(&related.owned, relative)} />
            <Section heading="Runs, latest first" count={related.runs.len()} item={items(&related.runs, run)} />
            { for object.log_ends.iter().rev().map(|end| log_end(end, &app)) }
            <Section heading="Events, latest first" count={related.events.len()} item={event} />
            if let Some(printing) = best_printing(object) {
                <Text {printing} />
            } else {
                <p class="muted">{ "The input names this object, and does not print it." }</p>
            }
        </>
    }
}

/// Positions in the report's tables.
struct Related {
    /// Nearest first.
    owners: Vec<usize>,
    /// Those that it owns at any depth, or that run on it. The unhealthy come first.
    pods: Vec<usize>,
    owned: Vec<usize>,
    runs: Vec<usize>,
    events: Vec<happening::Happening>,
    counterparts: Vec<Counterpart>,
}

impl Related {
    fn of(position: usize, tables: &Tables) -> Self {
        let objects = &tables.objects;
        let owners_of = |of: usize| {
            std::iter::successors(objects[of].owner, |&owner| objects[owner].owner)
                .take(MOST_OWNERS)
        };
        let (mut pods, mut owned) = (Vec::new(), Vec::new());
        for (other, object) in objects.iter().enumerate() {
            if !object.is(&Kind::Pod) {
                owned.extend((object.owner == Some(position)).then_some(other));
            } else if object.node == Some(position) || owners_of(other).any(|it| it == position) {
                pods.push(other);
            }
        }
        pods.sort_by_key(|&pod| objects[pod].health != Health::Bad);
        let is_own = |&run: &usize| Fact::Run(run).object(tables) == Some(position);
        let mut runs: Vec<usize> = (0..tables.runs.len()).filter(is_own).collect();
        runs.sort_by_key(|&run| tables.runs[run].span.earliest());
        runs.reverse();
        let mut events = happening::sorted(tables, |it| it.object(tables) == Some(position));
        events.retain(|it| !matches!(it, happening::Happening::RunEnd(_)));
        events.reverse();
        Self {
            owners: owners_of(position).collect(),
            pods,
            owned,
            runs,
            events,
            counterparts: counterparts(position, tables),
        }
    }
}

fn summary(object: &ListedObject, related: &Related, app: &App) -> Html {
    let narrow = |facet: Facet| {
        let scope = facet.added_to(&Default::default(), &facet.of(object, &app.tables)?);
        let onclick = app.callback(move || Action::SetScope(scope.clone()));
        Some(html! { <button class="link" {onclick}>{ format!("its {}", facet.word()) }</button> })
    };
    let narrowings: Vec<Html> = Facet::ALL.into_iter().filter_map(narrow).collect();
    let fact =
        |name: &'static str, value: Html| html! { <div><dt>{ name }</dt><dd>{ value }</dd></div> };
    html! {
        <dl class="object-facts">
            if !object.status.is_empty() { { fact("Status", html! { <span class={health_class(object)}>{ &*object.status }</span> }) } }
            if object.created.is_some() { { fact("Created", spell_when(object.created, app).into()) } }
            if !related.owners.is_empty() { { fact("Owners", related.owners.iter().map(|&it| object_link(it, app)).collect()) } }
            if let Some(node) = object.node { { fact("Runs on", object_link(node, app)) } }
            if !narrowings.is_empty() { { fact("Narrow to", narrowings.into_iter().collect()) } }
        </dl>
    }
}

/// One click compares with the likeliest counterpart. The list then offers the others.
fn compare_control(counterparts: &[Counterpart], compared: &UseStateHandle<Option<usize>>) -> Html {
    let Some(first) = counterparts.first() else {
        return Html::default();
    };
    let setter = compared.setter();
    let Some(chosen) = **compared else {
        return html! {
            <button class="button compare" onclick={move |_| setter.set(Some(0))}>{ format!("Compare with {}", first.label) }</button>
        };
    };
    let onchange = move |event: Event| {
        setter.set(
            event
                .target_unchecked_into::<HtmlSelectElement>()
                .value()
                .parse()
                .ok(),
        );
    };
    let options = counterparts.iter().enumerate().map(|(position, it)| {
        html! { <option value={position.to_string()} selected={position == chosen}>{ &it.label }</option> }
    });
    html! {
        <label class="compare">
            { "Compared with" }
            <select aria-label="Compared with" {onchange}>{ for options }<option value="nothing">{ "nothing" }</option></select>
        </label>
    }
}

#[derive(PartialEq, Properties)]
struct SectionProps {
    heading: &'static str,
    count: usize,
    item: Callback<usize, Html>,
}

#[component]
fn Section(props: &SectionProps) -> Html {
    let (shown, more) = use_paging(props.count, 8);
    html! {
        if props.count > 0 {
            <section>
                <h4>{ props.heading }{ " " }<span class="chip">{ grouped(props.count as u64) }</span></h4>
                <ul>{ for (0..props.count.min(shown)).map(|it| html! { <li>{ props.item.emit(it) }</li> }) }</ul>
                { more }
            </section>
        }
    }
}

fn relative(position: usize, app: &App) -> Html {
    let object = &app.tables.objects[position];
    html! { <p>{ object_link(position, app) }{ " " }<span class={health_class(object)}>{ &*object.status }</span></p> }
}

fn run(row: usize, app: &App) -> Html {
    let run = &app.tables.runs[row];
    let ending = match (&run.ending, run.span.end) {
        (Some(ending), _) => ending,
        (None, Some(_)) => "ended",
        (None, None) => "running",
    };
    html! {
        <>
            <span class="muted time">{ spell_when(run.span.earliest(), app) }</span>
            <p>
                { run.container.as_deref().unwrap_or_default() }{ " " }
                <strong class={classes!(run.failed.then_some("trouble"))}>{ ending }</strong>{ " " }
                <span class="muted">{ spell_length(&run.span) }</span>
            </p>
            { lines_link(&run.evidence, app) }
        </>
    }
}

fn event(happening: happening::Happening, app: &App) -> Html {
    let (told, (count, _)) = (happening.told(&app.tables), happening.repeats(&app.tables));
    html! {
        <>
            <span class="muted time">{ spell_when(happening.moment(&app.tables), app) }</span>
            <p>
                <strong class={classes!(told.is_trouble.then_some("trouble"))}>{ told.reason }</strong>
                if count > 1 { { format!(" ×{}", grouped(count)) } }
                { " " }{ told.message }
            </p>
            { lines_link(happening.evidence(&app.tables), app) }
        </>
    }
}

fn log_end(end: &LogEnd, app: &App) -> Html {
    let whose = end.container.as_deref().unwrap_or("its log");
    let which = if end.has_ended {
        ", in a run that ended"
    } else {
        ""
    };
    let line = |line: &QuotedLine| {
        html! { <li><p class="mono">{ &*line.text }</p>{ lines_link(&Evidence::of(line.citation), app) }</li> }
    };
    html! {
        <section>
            <h4>{ format!("Last lines of {whose}{which}") }</h4>
            <ol>{ for end.lines.iter().map(line) }</ol>
        </section>
    }
}

#[derive(PartialEq, Properties)]
struct TextProps {
    printing: Printing,
}

#[component]
fn Text(&TextProps { printing }: &TextProps) -> Html {
    let (app, engine) = (use_app(), use_engine());
    let response = use_response(ReadObject(printing, None));
    let export = {
        let app = app.clone();
        move || {
            let reply = engine.ask(ReadObject(printing, Some(ExportRedaction::of(&app))));
            spawn_local(async {
                if let Ok(Ok(object)) = reply.await {
                    let name = match object.syntax {
                        Syntax::Json => "kubewake-object.json",
                        Syntax::Yaml => "kubewake-object.yaml",
                        Syntax::Description | Syntax::Row => "kubewake-object.txt",
                    };
                    host::download_text(name, "text/plain", &(object.text + "\n"));
                }
            });
        }
    };
    html! {
        <section>
            <h4>
                { "As given " }{ lines_link(&Evidence::of(printing.citation), &app) }
                { export_button("Export this object", export) }
            </h4>
            { match response.as_deref() {
                None => html! { <p class="muted">{ "Reading…" }</p> },
                Some(Ok(object)) => html! { <pre>{ &object.text }</pre> },
                Some(Err(fault)) => html! { <p class="notice error" role="alert">{ fault }</p> },
            } }
        </section>
    }
}
