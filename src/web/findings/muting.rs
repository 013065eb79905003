//! Muting a finding. The page keeps the mutes in a knowledge file of its own, which is an input like any other.

use std::rc::Rc;

use serde::{Deserialize, Serialize};
use wasm_bindgen_futures::spawn_local;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::mute_file::file_of_mutes;
use crate::knowledge::Mute;
use crate::model::{Finding, KnowledgeSource, Muted, Name, counted};
use crate::report::Tables;
use crate::web::engine::{Case, Engine, Input, Registry, Request};
use crate::web::host;
use crate::web::state::{Action, App, use_app, use_engine};
use crate::web::widgets::Dialog;

pub(crate) fn register(registry: &mut Registry) {
    registry.add_request::<MutesOf>();
}

/// The mutes of the knowledge file with this name.
#[derive(Serialize, Deserialize)]
struct MutesOf(String);

impl Request for MutesOf {
    type Response = Vec<Mute>;

    async fn run(self, case: Rc<Case>) -> Vec<Mute> {
        let mut files = case.knowledge.files().iter();
        let file = files.find(|file| file.name() == self.0);
        file.map(|file| file.mutes().to_vec()).unwrap_or_default()
    }
}

/// The name of the page's own file. It never writes over a sender's, or over one that has more than mutes.
fn own_file(tables: &Tables) -> String {
    let is_others = |file: &KnowledgeSource| file.from_sender || !file.has_only_mutes();
    let mut name = "kubewake-mutes.yaml".to_owned();
    let mut number = 1;
    while tables
        .knowledge
        .iter()
        .any(|file| file.name == name && is_others(file))
    {
        number += 1;
        name = format!("kubewake-mutes-{number}.yaml");
    }
    name
}

fn change_mutes(app: &App, engine: &Engine, change: impl FnOnce(&mut Vec<Mute>) + 'static) {
    let (app, engine, name) = (app.clone(), engine.clone(), own_file(&app.tables));
    spawn_local(async move {
        let Ok(mut mutes) = engine.ask(MutesOf(name.clone())).await else {
            return;
        };
        change(&mut mutes);
        let mut files = app.tables.knowledge.iter().zip(&app.outcome.knowledge_keys);
        match files.find(|(file, _)| file.name == name) {
            Some((_, &key)) if mutes.is_empty() => engine.remove(key),
            _ => engine.add(vec![Input::text(&name, &file_of_mutes(&mutes).into())]),
        }
        app.dispatch(Action::MarkUnsaved);
    });
}

/// Only for what the page's own file mutes.
pub(super) fn unmute_button(muted: &Muted, app: &App, engine: &Engine) -> Html {
    if *muted.file != own_file(&app.tables) {
        return Html::default();
    }
    let (app, engine, position) = (app.clone(), engine.clone(), muted.mute);
    let onclick = move |_| {
        change_mutes(&app, &engine, move |mutes| {
            if position < mutes.len() {
                mutes.remove(position);
            }
        });
    };
    html! { <button class="link" {onclick}>{ "Unmute" }</button> }
}

pub(super) fn save_button(app: &App, engine: &Engine) -> Html {
    let name = own_file(&app.tables);
    if app.tables.knowledge.iter().all(|file| file.name != name) {
        return Html::default();
    }
    let engine = engine.clone();
    let onclick = move |_| {
        let (reply, name) = (engine.ask(MutesOf(name.clone())), name.clone());
        spawn_local(async move {
            if let Ok(mutes) = reply.await {
                host::download_text(&name, "application/yaml", &file_of_mutes(&mutes));
            }
        });
    };
    html! { <button class="button" {onclick}>{ "Save mutes as a knowledge file" }</button> }
}

/// How far a mute reaches beyond the finding that it was made for.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Reach {
    Subject,
    Workload,
    Namespace,
    Everywhere,
}

impl Reach {
    const ALL: [Self; 4] = [
        Self::Subject,
        Self::Workload,
        Self::Namespace,
        Self::Everywhere,
    ];

    /// `None` if the finding has no such subject, workload or namespace. A mute names the cause, so it hides no other.
    fn mute(self, finding: &Finding, tables: &Tables) -> Option<Mute> {
        let mut namespaces: Vec<&Name> = finding
            .objects
            .iter()
            .flat_map(|it| &it.namespace)
            .collect();
        namespaces.dedup();
        let namespace = match namespaces[..] {
            [only] => Some(only.to_string()),
            _ => None,
        };
        let (namespace, subject) = match self {
            Self::Subject => (namespace, Some(finding.subjects.first()?.to_string())),
            Self::Workload => {
                let object = &tables.objects[tables.object_of(finding.objects.first()?)?];
                let prefix = format!("{}-", object.workload.as_ref()?);
                object.name.strip_prefix(&prefix)?;
                (namespace, Some(prefix + "*"))
            }
            Self::Namespace => (Some(namespace?), None),
            Self::Everywhere => (None, None),
        };
        Some(Mute {
            rule: Some(finding.rule.to_string()),
            cause: finding.cause.as_ref().map(|cause| cause.id.to_string()),
            namespace,
            subject,
            ..Mute::default()
        })
    }
}

fn spell_reach(mute: &Mute) -> String {
    match (&mute.subject, &mute.namespace) {
        (Some(subject), Some(namespace)) => format!("For {subject} in {namespace}"),
        (Some(subject), None) => format!("For {subject}"),
        (None, Some(namespace)) => format!("For everything in {namespace}"),
        (None, None) => "Everywhere".to_owned(),
    }
}

/// One mute for each of the findings, less those that repeat another.
fn mutes_of(rows: &[usize], reach: Reach, tables: &Tables) -> Vec<Mute> {
    let mut mutes = Vec::new();
    for finding in rows.iter().filter_map(|&row| tables.findings.get(row)) {
        let mut reaches = [reach].into_iter().chain(Reach::ALL);
        let mute = reaches.find_map(|reach| reach.mute(finding, tables));
        mutes.extend(mute.filter(|mute| !mutes.contains(mute)));
    }
    mutes
}

#[derive(PartialEq, Properties)]
pub(super) struct MuteProps {
    /// A position among the report's findings.
    pub row: usize,
}

#[component]
pub(super) fn MuteButton(&MuteProps { row }: &MuteProps) -> Html {
    let is_open = use_state(|| false);
    let show = |show: bool| {
        let setter = is_open.setter();
        Callback::from(move |()| setter.set(show))
    };
    html! {
        <>
            <button class="link mute" title="Set this finding apart, as one that you know of" onclick={show(true).reform(drop)}>{ "Mute" }</button>
            if *is_open { <MuteDialog {row} on_close={show(false)} /> }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct MuteDialogProps {
    row: usize,
    on_close: Callback<()>,
}

#[component]
fn MuteDialog(MuteDialogProps { row, on_close }: &MuteDialogProps) -> Html {
    let (app, engine, why) = (use_app(), use_engine(), use_node_ref());
    let (chosen, takes_story) = (use_state(|| 0), use_state(|| true));
    let story = app
        .tables
        .stories
        .iter()
        .find(|it| it.findings.contains(row));
    let (Some(finding), Some(story)) = (app.tables.findings.get(*row), story) else {
        return Html::default();
    };
    let with_mute = |reach: Reach| Some((reach, reach.mute(finding, &app.tables)?));
    let reaches: Vec<(Reach, Mute)> = Reach::ALL.into_iter().filter_map(with_mute).collect();
    let options = reaches.iter().enumerate().map(|(position, (_, mute))| {
        let setter = chosen.setter();
        html! {
            <label class="choice">
                <input type="radio" name="reach" checked={position == *chosen} onchange={move |_| setter.set(position)} />
                { spell_reach(mute) }
            </label>
        }
    });
    let others = story.findings.len() as u64 - 1;
    let offers_story = others > 0 && story.headline == *row;
    let rows = if offers_story && *takes_story {
        &story.findings[..]
    } else {
        &[*row]
    };
    let reach = reaches
        .get(*chosen)
        .map_or(Reach::Subject, |(reach, _)| *reach);
    let onclick = {
        let (app, why, on_close) = (app.clone(), why.clone(), on_close.clone());
        let new = mutes_of(rows, reach, &app.tables);
        move |_| {
            let why = why
                .cast::<HtmlInputElement>()
                .map(|field| field.value().trim().to_owned());
            let why = why.filter(|why| !why.is_empty());
            let new = new.clone().into_iter().map(move |mute| Mute {
                why: why.clone(),
                ..mute
            });
            change_mutes(&app, &engine, |mutes| mutes.extend(new));
            on_close.emit(());
        }
    };
    let is_checked = *takes_story;
    html! {
        <Dialog title="Mute a finding" {on_close}>
            <p><strong>{ &finding.title }</strong></p>
            <p class="muted">{ "A muted finding is listed apart, and is in no story. The same symptom with another cause is still told." }</p>
            <div role="radiogroup" aria-label="How far the mute reaches">{ for options }</div>
            if offers_story {
                <label class="choice">
                    <input type="checkbox" checked={is_checked} onchange={move |_| takes_story.set(!is_checked)} />
                    { format!("Also mute the story's {}", counted(others, "other finding", "other findings")) }
                </label>
            }
            <div class="form"><label>{ "Why" }<input ref={why} maxlength="300" placeholder="Optional" /></label></div>
            <div class="actions"><button class="button primary" {onclick}>{ "Mute" }</button></div>
        </Dialog>
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::tables;

    #[test]
    fn replicas_take_one_mute_for_their_workload_and_one_each_for_themselves() {
        let tables = tables(
            "$ kubectl get pods -n shop
NAME                    READY   STATUS             RESTARTS   AGE
cart-6ddb6cf9cc-czthg   0/1     ImagePullBackOff   0          9m
cart-6ddb6cf9cc-x2k4p   0/1     ImagePullBackOff   0          9m
",
        );
        let spelt =
            |reach| Vec::from_iter(mutes_of(&[0, 1], reach, &tables).iter().map(spell_reach));
        assert_eq!(spelt(Reach::Subject).len(), 2);
        assert_eq!(spelt(Reach::Workload), ["For cart-* in shop"]);
        assert_eq!(spelt(Reach::Namespace), ["For everything in shop"]);
    }
}
