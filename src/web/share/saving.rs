//! Save as HTML: the page asks the worker for one step of the file after another, until it is whole or cancelled.

use std::cell::RefCell;
use std::rc::Rc;

use futures_util::future::{AbortHandle, abortable};
use js_sys::Array;
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Blob, HtmlElement};
use yew::prelude::*;

use super::requests::{PackageSpec, original};
use crate::analysis::shared;
use crate::share::case_file::Frame;
use crate::share::{CaseStep, CaseWriter};
use crate::web::engine::{Case, Engine, Registry, Request};
use crate::web::host;
use crate::web::state::use_engine;

const FILE_NAME: &str = "kubewake-case.html";

pub(super) fn register(registry: &mut Registry) {
    registry.add_request::<WriteCase>();
}

#[derive(Serialize, Deserialize)]
enum WriteCase {
    /// Drops a case that was cancelled.
    Begin(Box<PackageSpec>),
    GoOn {
        revision: u32,
    },
}

#[derive(Serialize, Deserialize)]
struct Written {
    /// More of the attached text.
    markup: String,
    /// From 0 to 1.
    progress: f64,
    end: Option<End>,
}

#[derive(Serialize, Deserialize)]
struct End {
    fragment: String,
    has_attachment: bool,
    /// What the sender should know.
    remark: String,
}

impl Request for WriteCase {
    type Response = Result<Written, String>;

    async fn run(self, case: Rc<Case>) -> Self::Response {
        thread_local! {
            static WRITER: RefCell<Option<CaseWriter>> = RefCell::default();
        }
        const CHANGED: &str = "The input has changed.";
        let original = original(&case);
        let mut writer = match (self, WRITER.take()) {
            (Self::Begin(spec), _) if spec.revision == case.revision => {
                shared::case_writer(&original, spec.options).map_err(|error| error.to_string())?
            }
            (Self::GoOn { revision }, Some(writer)) if revision == case.revision => writer,
            _ => return Err(CHANGED.to_owned()),
        };
        let CaseStep {
            markup,
            progress,
            package,
        } = writer.step(&original).map_err(|error| error.to_string())?;
        let end = package.map(|package| End {
            has_attachment: package.has_attachment(),
            remark: format!(
                "{FILE_NAME} holds the app and {} {}",
                package.contents,
                package.warnings.join(" ")
            ),
            fragment: package.fragment,
        });
        if end.is_none() {
            WRITER.set(Some(writer));
        }
        Ok(Written {
            markup,
            progress,
            end,
        })
    }
}

/// Returns what the sender should know.
async fn save(
    engine: Engine,
    spec: PackageSpec,
    on_progress: impl Fn(f64),
) -> Result<String, String> {
    let revision = spec.revision;
    let mut request = WriteCase::Begin(Box::new(spec));
    // As blobs, which the browser can keep on disk.
    let attachment = Array::new();
    let end = loop {
        let written = engine
            .ask(request)
            .await
            .map_err(|gone| gone.to_string())??;
        let markup = blob(&Array::of1(&written.markup.into()))?;
        attachment.push(&markup);
        match written.end {
            Some(end) => break end,
            None => on_progress(written.progress),
        }
        request = WriteCase::GoOn { revision };
    };
    let frame = Frame::new(&host::markup(), end.has_attachment);
    let mut parts = Array::of3(
        &frame.before_fragment.into(),
        &end.fragment.into(),
        &frame.after_fragment.into(),
    );
    if end.has_attachment {
        parts = parts.concat(&attachment);
    }
    parts.push(&frame.end.into());
    host::download(FILE_NAME, &blob(&parts)?);
    Ok(end.remark)
}

fn blob(parts: &JsValue) -> Result<Blob, String> {
    Blob::new_with_blob_sequence(parts)
        .map_err(|_| "The browser has no room for the file.".to_owned())
}

#[derive(PartialEq)]
enum Saving {
    NotAsked,
    /// Holds the progress, from 0 to 1.
    Busy(f64),
    Cancelled,
    Done(Result<String, String>),
}

/// Stops the saving when it is dropped, as it is when the dialog closes.
struct Running(AbortHandle);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.abort();
    }
}

#[derive(PartialEq, Properties)]
pub(super) struct SaveActionsProps {
    pub spec: PackageSpec,
    pub on_saved: Callback<()>,
    /// The other buttons of the row.
    pub children: Html,
}

#[component]
pub(super) fn SaveActions(props: &SaveActionsProps) -> Html {
    let engine = use_engine();
    let saving = use_state(|| Saving::NotAsked);
    let running = use_mut_ref(|| None::<Running>);
    use_effect_with((), {
        let running = Rc::clone(&running);
        move |()| move || drop(running.take())
    });
    // A button that is disabled loses the focus, so this one only says that it is.
    let is_busy = matches!(*saving, Saving::Busy(_));
    let start = {
        let (saving, running) = (saving.setter(), Rc::clone(&running));
        let (spec, on_saved) = (props.spec.clone(), props.on_saved.clone());
        move |_| {
            if is_busy {
                return;
            }
            saving.set(Saving::Busy(0.0));
            let (saving, on_saved) = (saving.clone(), on_saved.clone());
            let show_progress = {
                let saving = saving.clone();
                move |progress| saving.set(Saving::Busy(progress))
            };
            let (saved, handle) = abortable(save(engine.clone(), spec.clone(), show_progress));
            running.replace(Some(Running(handle)));
            spawn_local(async move {
                let Ok(result) = saved.await else { return };
                if result.is_ok() {
                    on_saved.emit(());
                }
                saving.set(Saving::Done(result));
            });
        }
    };
    let save_button = use_node_ref();
    let cancel = {
        let (saving, save_button) = (saving.setter(), save_button.clone());
        move |_| {
            running.take();
            // The button that has the focus is about to go.
            if let Some(button) = save_button.cast::<HtmlElement>() {
                let _ = button.focus();
            }
            saving.set(Saving::Cancelled);
        }
    };
    let status = match &*saving {
        Saving::NotAsked => {
            html! { <span class="muted">{ "Nothing is uploaded: the link or the file is the data." }</span> }
        }
        Saving::Busy(progress) => html! {
            <span class="share-progress">
                { "Writing the file…" }
                <progress aria-label="Writing the file" max="1" value={progress.to_string()} />
                <button class="button" onclick={cancel}>{ "Cancel" }</button>
            </span>
        },
        Saving::Cancelled => "Cancelled. No file was saved.".into(),
        Saving::Done(Ok(remark)) => remark.into(),
        Saving::Done(Err(cause)) => html! { <span class="notice error">{ cause }</span> },
    };
    html! {
        <div class="actions">
            <button ref={save_button} class="button" aria-disabled={is_busy.to_string()} onclick={start}>{ "Save as HTML" }</button>
            { props.children.clone() }
            <p class="share-saved" role="status">{ status }</p>
        </div>
    }
}
