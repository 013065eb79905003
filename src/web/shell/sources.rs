//! The list of sources: what each was read as, and renaming, shifting and removing it.

use jiff::SignedDuration;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::about::CloseProps;
use super::knowledge::KnowledgeList;
use crate::model::{Label, Micros, Source, counted, grouped, spell_bytes};
use crate::read::path;
use crate::search::unread_query;
use crate::source::unnumbered;
use crate::web::engine::{Engine, SourceKey};
use crate::web::state::{Action, App, SourceEdit, use_app, use_engine};
use crate::web::widgets::{Dialog, Field, Icon, use_paging};

const FIRST_SHOWN: usize = 30;
const PROBLEMS_SHOWN: usize = 5;
const LONGEST_SHIFT: SignedDuration = SignedDuration::from_hours(24 * 366 * 10);

#[component]
pub(super) fn SourcesDialog(props: &CloseProps) -> Html {
    let (app, engine, filter) = (use_app(), use_engine(), use_state(String::new));
    let sources = app
        .tables
        .sources
        .iter()
        .zip(&app.outcome.keys)
        .zip(&app.outcome.sizes);
    let mut listed: Vec<_> = sources
        .filter(|((source, _), _)| source.label.name.contains(&*filter))
        .collect();
    listed.sort_by_key(|((source, _), _)| source.problems.is_empty());
    let (shown, more) = use_paging(listed.len(), FIRST_SHOWN);
    let rows = listed.iter().take(shown).map(|&((source, &key), &size)| {
        Editor {
            key,
            label: source.label.clone(),
            app: app.clone(),
            engine: engine.clone(),
        }
        .row(source, size, &props.on_close)
    });
    let is_filtered = !filter.is_empty();
    let oninput = move |event: InputEvent| {
        filter.set(event.target_unchecked_into::<HtmlInputElement>().value())
    };
    html! {
        <Dialog title="Sources" class="wide" on_close={&props.on_close}>
            <p class="muted">
                { "A name such as " }<code>{ "shop/api-7d9" }</code>{ " says which pod wrote a log that does not say so itself. A shift such as " }
                <code>{ "-90s" }</code>{ " or " }<code>{ "2h" }</code>{ " mends a clock that was wrong." }
            </p>
            <UndoBar />
            <KnowledgeList />
            if is_filtered || app.tables.sources.len() > FIRST_SHOWN { <input aria-label="Filter sources" placeholder="Filter by name" {oninput} /> }
            <ul class="sources" tabindex="-1">{ for rows }</ul>
            if is_filtered && listed.is_empty() { <p class="muted">{ "No source has that in its name." }</p> }
            { more }
        </Dialog>
    }
}

#[component]
pub(super) fn UndoBar() -> Html {
    let (app, engine) = (use_app(), use_engine());
    let Some(SourceEdit { key, before, after }) = app.source_edits.last().cloned() else {
        return Html::default();
    };
    let done = match &after {
        None if !app.has_report() && !app.view.notes.is_empty() => {
            format!(
                "Removed {}. Your notes are kept for the next input.",
                before.name
            )
        }
        None => format!("Removed {}.", before.name),
        Some(after) if after.name != before.name => {
            format!("Renamed {} to {}.", before.name, after.name)
        }
        Some(_) => format!("Shifted the clock of {}.", before.name),
    };
    let undo = move |_| {
        if after.is_some() {
            engine.relabel(key, before.clone())
        } else {
            engine.restore(key)
        }
        app.dispatch(Action::UndoSourceEdit);
    };
    html! { <div class="notice banner" role="status"><span>{ done }</span><button class="button" onclick={undo}>{ "Undo" }</button></div> }
}

#[derive(Clone)]
struct Editor {
    key: SourceKey,
    label: Label,
    app: App,
    engine: Engine,
}

impl Editor {
    fn row(self, source: &Source, size: u64, on_close: &Callback<()>) -> Html {
        let name = &source.label.name;
        let (renamer, shifter, remover) = (self.clone(), self.clone(), self.clone());
        let show_unread = {
            let (app, query) = (self.app.dispatcher(), unread_query(Some(name)));
            on_close.reform(move |_| app.dispatch(Action::SetQuery(query.clone())))
        };
        let formats = spell_formats(source);
        let problems = source.problems.iter().take(PROBLEMS_SHOWN).map(|problem| {
            let place = problem.line.map(|line| format!("Line {line}: "));
            html! { <p class="notice warning">{ place }{ &problem.message }</p> }
        });
        html! {
            <li key={format!("{:?}", self.key)}>
                <Field label={format!("Name of {name}")} value={name.clone()} on_commit={move |text: String| renamer.rename(&text)} />
                <Field label={format!("Clock shift of {name}")} value={spell_shift(source.label.shift)} placeholder="Shift clock"
                    on_commit={move |text: String| shifter.shift(&text)} />
                <button class="button quiet" aria-label={format!("Remove {name}")} title="Remove" onclick={move |_| remover.change(None)}>
                    { Icon::Close.html() }
                </button>
                <p class="muted">
                    { format!("{formats} · {} · {}", counted(source.lines.into(), "line", "lines"), spell_bytes(size)) }
                    if source.unread_lines > 0 {
                        { " · " }<button class="link" onclick={show_unread}>{ format!("{} unread", grouped(source.unread_lines.into())) }</button>
                    }
                </p>
                { for problems }
                if source.problems.len() > PROBLEMS_SHOWN {
                    <p class="muted">{ format!("Export JSON lists all {} problems.", source.problems.len()) }</p>
                }
            </li>
        }
    }

    fn rename(&self, name: &str) -> Result<(), String> {
        let name = name.trim();
        if name.is_empty() {
            return Err("A source needs a name.".to_owned());
        }
        // A name that is taken gets a number, and names the same pod.
        if name != self.label.name {
            self.change(Some(Label {
                name: name.to_owned(),
                pod: pod_named_by(name),
                ..self.label.clone()
            }));
        }
        Ok(())
    }

    fn shift(&self, text: &str) -> Result<(), String> {
        let shift = parse_shift(text).ok_or("Give a length such as -90s or 1h30m.")?;
        if shift != self.label.shift {
            self.change(Some(Label {
                shift,
                ..self.label.clone()
            }));
        }
        Ok(())
    }

    fn change(&self, after: Option<Label>) {
        match &after {
            Some(label) => self.engine.relabel(self.key, label.clone()),
            None => self.engine.remove(self.key),
        }
        self.app.dispatch(Action::EditSource(SourceEdit {
            key: self.key,
            before: self.label.clone(),
            after,
        }));
    }
}

fn spell_formats(source: &Source) -> String {
    match (source.is_empty, source.formats.is_empty()) {
        (true, true) => "empty".to_owned(),
        (true, false) => format!("an empty list in {}", source.formats.join(", ")),
        (false, true) if source.lines == 0 => "not read".to_owned(),
        (false, true) => "nothing recognised".to_owned(),
        (false, false) => source.formats.join(", "),
    }
}

/// `namespace/pod` or `pod`, from the last parts of a name. `None` for a bundle's path, which says that by itself.
fn pod_named_by(name: &str) -> Option<String> {
    if path::origin(name).is_certain {
        return None;
    }
    let mut stem = unnumbered(name);
    for ending in [".gz", ".log", ".txt", ".previous"] {
        stem = stem.strip_suffix(ending).unwrap_or(stem);
    }
    let is_kind = |part: &str| matches!(part.to_ascii_lowercase().as_str(), "pod" | "pods" | "po");
    let parts: Vec<_> = stem.split('/').collect();
    Some(match parts[..] {
        // As kubectl writes it: `pod/api-0`, or `pod/api-0/app` before a line.
        [kind, pod] | [kind, pod, _] if is_kind(kind) => pod.to_owned(),
        [.., namespace, kind, pod] | [.., namespace, kind, pod, _] if is_kind(kind) => {
            format!("{namespace}/{pod}")
        }
        [.., namespace, pod] => format!("{namespace}/{pod}"),
        _ => stem.to_owned(),
    })
}

fn parse_shift(text: &str) -> Option<Micros> {
    match text.trim() {
        "" | "0" => Some(0),
        text => text
            .parse()
            .ok()
            .filter(|shift| (-LONGEST_SHIFT..=LONGEST_SHIFT).contains(shift))
            .map(|shift| shift.as_micros() as Micros),
    }
}

fn spell_shift(shift: Micros) -> String {
    let sign = if shift < 0 { '-' } else { '+' };
    if shift == 0 {
        String::new()
    } else {
        format!("{sign}{:#}", SignedDuration::from_micros(shift.abs()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::{HOUR, SECOND};

    #[test]
    fn a_name_names_a_pod() {
        for name in ["api-1", "api-1 (2)", "pod/api-1", "pods/api-1/app.log"] {
            assert_eq!(pod_named_by(name).as_deref(), Some("api-1"), "{name}");
        }
        for name in ["shop/api-1.previous.log", "a/shop/api-1", "shop/pod/api-1"] {
            assert_eq!(pod_named_by(name).as_deref(), Some("shop/api-1"), "{name}");
        }
        assert_eq!(pod_named_by("dump/shop/api-1/logs.txt"), None);
    }

    #[test]
    fn a_shift_reads_back_as_it_is_written() {
        for shift in [0, -90 * SECOND, 26 * HOUR, 1500] {
            assert_eq!(parse_shift(&spell_shift(shift)), Some(shift));
        }
        assert_eq!(["soon", "90", "99999999h"].map(parse_shift), [None; 3]);
    }
}
