//! One row of the list.

use std::hash::BuildHasher;
use std::rc::Rc;

use gloo::utils::window;
use rustc_hash::FxBuildHasher;
use yew::prelude::*;

use super::driver::Handle;
use super::{Same, details};
use crate::model::{Level, Note, Place, SourceId, counted, grouped, spell_duration};
use crate::report::Tables;
use crate::search::{LogRow, Presented, Query, Role, StyledText, TextStyle};
use crate::web::keys::is_within;
use crate::web::state::Action;
use crate::web::widgets::Icon;
use crate::web::zone::Zone;

/// A hit that comes after this many characters could be cut off, so its row wraps.
const SURELY_IN_SIGHT: usize = 50;
const WRITER_COLOURS: u64 = 6;
/// The end of a writer's name that is always shown: a pod's five letters, and some of the hash before them.
const WRITER_END: usize = 9;

/// What all rows share.
pub(super) struct Setting {
    pub handle: Handle,
    pub query: Query,
    pub tables: Rc<Tables>,
    pub zone: Zone,
    pub names_sources: bool,
}

impl Setting {
    pub fn source_name(&self, source: SourceId) -> &str {
        self.tables
            .sources
            .get(source.0 as usize)
            .map_or("", |source| &source.label.name)
    }
}

#[derive(PartialEq, Properties)]
pub(super) struct RowProps {
    pub row: Same<LogRow>,
    pub setting: Same<Setting>,
    /// Where the selection's evidence cites this row.
    pub places: Vec<Place>,
    pub current_column: Option<u32>,
    pub notes: Vec<Note>,
    /// Set on the first row of a day.
    pub day: Option<String>,
    pub is_selected: bool,
    pub is_open: bool,
    pub is_unfolded: bool,
}

#[component]
pub(super) fn LineRow(props: &RowProps) -> Html {
    let RowProps { row, setting, .. } = props;
    let authors = setting
        .tables
        .authors
        .get(row.cursor.source.0 as usize)
        .map_or(&[][..], Vec::as_slice);
    let shown = Presented::new(row, &setting.query, &props.places, authors);
    let onclick = {
        let (handle, row) = (setting.handle.clone(), row.0.clone());
        move |event: MouseEvent| {
            let ends_a_drag = event.detail() > 0
                && window()
                    .get_selection()
                    .ok()
                    .flatten()
                    .is_some_and(|it| !it.is_collapsed());
            if !is_within(&event, ".line-fold") && !ends_a_drag {
                handle.pick(|pane| pane.toggle_details(&row));
            }
        }
    };
    let is_cited = !props.places.is_empty();
    let wraps = !shown.is_structured
        || is_cited
        || shown.first_hit().is_some_and(|at| at > SURELY_IN_SIGHT);
    let has_parts = shown
        .summary
        .iter()
        .any(|passage| passage.cited_at.is_some());
    let class = classes!(
        "line",
        level_name(row.level),
        props.is_selected.then_some("selected"),
        is_cited.then_some("cited"),
        (row.role == Role::Context && !is_cited).then_some("context"),
        wraps.then_some("wraps"),
        has_parts.then_some("has-parts"),
    );
    let passages = shown.summary.iter().map(|passage| match passage.cited_at {
        Some(column) => {
            let class = classes!(
                "part",
                (props.current_column == Some(column)).then_some("current")
            );
            html! { <span {class}>{ runs(&passage.runs) }</span> }
        }
        None => runs(&passage.runs),
    });
    let label = format!(
        "{} {}",
        if is_cited { "Evidence, line" } else { "Line" },
        row.cursor.line
    );
    html! {
        <li>
            { left_out(row.left_out.0) }
            if let Some(day) = &props.day { <p class="lines-divider">{ day }</p> }
            <div {class} {onclick}>
                <button class="line-number" aria-label={label} aria-expanded={props.is_open.to_string()}
                    tabindex={tab_index(props)}>{ row.cursor.line }</button>
                { heading(row, &shown, setting) }
                <span class="line-text">{ for passages }</span>
                { fold_button(props, &shown) }
            </div>
            { for props.notes.iter().map(|it| note(it, &setting.handle)) }
            if props.is_open { { details::details(row, &shown, setting) } }
            { left_out(row.left_out.1) }
        </li>
    }
}

pub(super) fn runs(runs: &[StyledText]) -> Html {
    let run = |StyledText { text, mark }: &StyledText| match mark {
        TextStyle::Plain => html! { { text } },
        TextStyle::Key => html! { <span class="key">{ text }</span> },
        TextStyle::Value => html! { <span class="value">{ text }</span> },
        TextStyle::Hit => html! { <mark>{ text }</mark> },
    };
    runs.iter().map(run).collect()
}

pub(super) fn level_name(level: Level) -> Option<&'static str> {
    [
        None,
        Some("debug"),
        Some("info"),
        Some("warn"),
        Some("error"),
        Some("fatal"),
    ][level as usize]
}

/// Only the selected row is a stop for the Tab key.
fn tab_index(props: &RowProps) -> &'static str {
    if props.is_selected { "0" } else { "-1" }
}

/// Time, writer and level. Prose and tables keep the whole width where nothing has to line up with them.
fn heading(row: &LogRow, shown: &Presented, setting: &Setting) -> Html {
    let source = setting.source_name(row.cursor.source);
    let own = shown.written_by("pod").or(shown.written_by("node"));
    let file = source.rsplit('/').next().unwrap_or(source);
    let stem = [".gz", ".zst", ".txt", ".log"]
        .iter()
        .fold(file, |name, it| name.strip_suffix(it).unwrap_or(name));
    let writer = if setting.names_sources {
        own.or(Some(stem))
    } else {
        own.filter(|_| shown.is_structured)
    };
    let in_full = shown
        .writer
        .iter()
        .map(|(key, name)| format!("{key} {name}\n"))
        .collect::<String>()
        + source;
    let colour = (FxBuildHasher.hash_one(&in_full) >> 8) % WRITER_COLOURS;
    let time = row.time.map(|time| setting.zone.format(time, "%T%.3f"));
    html! {
        <>
            if time.is_some() || setting.names_sources { <span class="line-time">{ time }</span> }
            if let Some(writer) = writer {
                <span class="line-writer" title={in_full} data-colour={colour.to_string()}>{ writer_name(writer) }</span>
            }
            if shown.is_structured { <span class="line-level">{ level_name(row.level) }</span> }
        </>
    }
}

/// Replicas differ at the ends of their names, so it is the start that gives way where the room is short.
fn writer_name(name: &str) -> Html {
    let (start, end) =
        name.split_at(name.floor_char_boundary(name.len().saturating_sub(WRITER_END)));
    html! { <><span class="gives-way">{ start }</span><span>{ end }</span></> }
}

fn fold_button(props: &RowProps, shown: &Presented) -> Option<Html> {
    let row = props.row.0.clone();
    let (text, title) = if props.is_unfolded {
        ("fold".to_owned(), "Fold these lines again")
    } else if row.repeats > 1 {
        let length = row
            .time
            .zip(row.until)
            .map(|(first, last)| format!(" in {}", spell_duration(last - first)));
        (
            format!(
                "×{}{}",
                grouped(row.repeats.into()),
                length.unwrap_or_default()
            ),
            "Show each repeat",
        )
    } else if row.trace_lines > 0 {
        (
            format!("+{}", counted(row.trace_lines.into(), "line", "lines")),
            "Show the lines that belong to this entry",
        )
    } else {
        return None;
    };
    let onclick = props
        .setting
        .handle
        .callback(move |handle| handle.change(|pane| pane.toggle_fold(&row)));
    Some(html! {
        <button class={classes!("line-fold", shown.trace_has_hit.then_some("has-hit"))} {title} {onclick}
            aria-expanded={props.is_unfolded.to_string()} tabindex={tab_index(props)}>{ text }</button>
    })
}

fn note(note: &Note, handle: &Handle) -> Html {
    let on = note.on.clone();
    let onclick =
        handle.callback(move |handle| handle.app().dispatch(Action::EditNote(on.clone())));
    html! { <button class="line-note" title="Edit this note" {onclick}>{ Icon::Note.html() }{ &note.text }</button> }
}

fn left_out(lines: u32) -> Option<Html> {
    (lines > 0).then(|| html! { <p class="lines-divider gap">{ counted(lines.into(), "line", "lines") }{ " left out of the excerpt" }</p> })
}
