//! Every way in which input arrives: the box, Ctrl+V and drops anywhere, and the file pickers.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gloo::events::{EventListener, EventListenerOptions};
use gloo::timers::callback::Timeout;
use gloo::utils::{body, document};
use js_sys::JsString;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::{
    ClipboardEvent, DataTransfer, File, FileList, HtmlElement, HtmlInputElement,
    HtmlTextAreaElement,
};
use yew::prelude::*;

use super::dropped;
use crate::analysis::shared::{self, is_shared};
use crate::model::Settings;
use crate::web::engine::{Engine, Event as Heard, Input, Progress};
use crate::web::keys::is_within;
use crate::web::state::{Action, App, Phase, use_app, use_engine};

const BOX_ID: &str = "paste";
/// Laying out more text than this would stall the page, so a longer paste goes past the box.
const LONGEST_IN_BOX: u32 = 100_000;
/// A longer text on the clipboard is no list of the files that are there with it.
const LONGEST_FILE_LIST: u32 = 100_000;
const TYPING_PAUSE_MS: u32 = 700;

// These give the text as JavaScript holds it, where web-sys would copy all of it into the page's wasm memory.
#[wasm_bindgen]
extern "C" {
    type HasText;

    #[wasm_bindgen(method, js_name = getData)]
    fn data(this: &HasText, format: &str) -> JsString;

    #[wasm_bindgen(method, getter)]
    fn value(this: &HasText) -> JsString;

    #[wasm_bindgen(method, setter)]
    fn set_value(this: &HasText, value: &JsString);
}

/// The case that some input goes to.
#[derive(Clone, Copy, PartialEq)]
enum Destination {
    OpenCase,
    NewCase,
}

#[derive(Clone)]
pub(super) struct Intake {
    engine: Engine,
    /// The latest state, since listeners outlive a render.
    app: Rc<RefCell<App>>,
    /// Whether the case is nothing but the text in the start screen's box, so that a change there may replace it.
    is_case_in_box: Rc<Cell<bool>>,
    /// How often input was given.
    given: Rc<Cell<u32>>,
}

impl PartialEq for Intake {
    fn eq(&self, other: &Self) -> bool {
        self.engine == other.engine
    }
}

impl Intake {
    /// Adds to the case that is open or loading, or starts one.
    pub fn give(&self, inputs: Vec<Input>) {
        self.give_to(self.destination(), inputs);
    }

    fn give_to(&self, destination: Destination, inputs: Vec<Input>) {
        self.is_case_in_box.set(false);
        self.given.update(|given| given + 1);
        if destination == Destination::OpenCase {
            self.engine.add(inputs);
            return;
        }
        let waiting = self.app.borrow().waiting.clone();
        let waiting = waiting
            .iter()
            .map(|file| Input::text(&file.source.name, &file.text.as_str().into()));
        self.app.borrow().dispatch(Action::Reset);
        // They go first and by themselves, so that a newer version among `inputs` replaces its older one.
        self.engine.open(waiting.collect());
        self.engine.add(inputs);
    }

    pub fn start_afresh(&self) {
        self.app.borrow().dispatch(Action::Reset);
        self.engine.set_settings(Settings::default());
        self.engine.clear();
    }

    fn has_report(&self) -> bool {
        self.app.borrow().has_report()
    }

    fn destination(&self) -> Destination {
        let app = self.app.borrow();
        if app.has_case() || matches!(app.phase, Phase::Working(_) | Phase::Died(_)) {
            Destination::OpenCase
        } else {
            Destination::NewCase
        }
    }

    /// A change in the start screen's box replaces the box's earlier text, and nothing else.
    fn destination_of_box(&self) -> Destination {
        if self.is_case_in_box.get() && !self.app.borrow().has_case() {
            Destination::NewCase
        } else {
            self.destination()
        }
    }

    /// The start screen's box keeps its text, so that input which gave no report can be mended there.
    fn give_text(&self, destination: Destination, text: &JsString) {
        let keeps = destination == Destination::NewCase && text.length() <= LONGEST_IN_BOX;
        if let Some(field) = document().get_element_by_id(BOX_ID) {
            let kept = if keeps {
                text.clone()
            } else {
                JsString::from("")
            };
            if field.unchecked_ref::<HasText>().value() != kept {
                field.unchecked_ref::<HasText>().set_value(&kept);
            }
        }
        if text.length() > 0 {
            self.give_to(destination, vec![Input::paste(text)]);
            let head = String::from(text.slice(0, shared::HEAD as u32));
            if !is_shared(head.as_bytes()) {
                self.app.borrow().dispatch(Action::MarkPasted);
            }
        } else if destination == Destination::NewCase {
            self.give_to(destination, Vec::new());
        }
        self.is_case_in_box.set(keeps);
    }

    fn give_files(&self, files: Vec<File>) {
        if !files.is_empty() {
            self.give(files.into_iter().map(Input::file).collect());
        }
    }

    fn paste(&self, event: &ClipboardEvent) {
        let Some(data) = event.clipboard_data() else {
            return;
        };
        let in_box = is_within(event, &format!("#{BOX_ID}"));
        if !in_box && is_within(event, "input, textarea, dialog") {
            return;
        }
        let (text, files) = clipboard_contents(&data);
        // In the start screen's box a paste goes in at the caret, and the box then tells of its change.
        let stays_in_box = in_box && self.destination_of_box() == Destination::NewCase;
        if stays_in_box && files.is_empty() && (1..=LONGEST_IN_BOX).contains(&text.length()) {
            return;
        }
        event.prevent_default();
        let mut destination = self.destination();
        if !files.is_empty() {
            self.give_files(files);
            destination = Destination::OpenCase;
        }
        if text.length() > 0 {
            self.give_text(destination, &text);
        }
    }

    fn drop(&self, event: &DragEvent) {
        let Some(data) = event.data_transfer() else {
            return;
        };
        if !has_files(event) {
            if !self.has_report() {
                event.prevent_default();
                self.give_text(self.destination(), &text_of(&data));
            }
            return;
        }
        event.prevent_default();
        let (intake, destination, inputs) =
            (self.clone(), self.destination(), dropped::inputs(&data));
        self.is_case_in_box.set(false);
        let given_before = self.given.get();
        self.app
            .borrow()
            .dispatch(Action::Hear(Heard::Working(Progress::default())));
        spawn_local(async move {
            match inputs.await {
                // What was pasted while the folders were being listed has begun the case.
                Ok(inputs) if intake.given.get() != given_before => intake.engine.add(inputs),
                Ok(inputs) => intake.give_to(destination, inputs),
                Err(message) => intake.app.borrow().dispatch(Action::Refuse(message)),
            }
        });
    }

    fn drag_over(&self, event: &DragEvent) {
        if has_files(event) || !self.has_report() {
            event.prevent_default();
            let _ = body().set_attribute("data-dropping", "");
        }
    }
}

fn files_in(list: Option<FileList>) -> Vec<File> {
    let Some(list) = list else {
        return Vec::new();
    };
    (0..list.length())
        .filter_map(|index| list.get(index))
        .collect()
}

/// The text and the files that a paste means. Each can come with a stand-in of the other kind: a file manager adds the
/// names of its files as text, and an office program or a terminal adds a picture of its text.
fn clipboard_contents(data: &DataTransfer) -> (JsString, Vec<File>) {
    let text = text_of(data);
    let mut files = files_in(data.files());
    if files.is_empty()
        || text.length() > LONGEST_FILE_LIST
        || !only_names(&String::from(&text), &files)
    {
        files.retain(|file| !file.type_().starts_with("image/"));
        return (text, files);
    }
    (JsString::from(""), files)
}

fn only_names(text: &str, files: &[File]) -> bool {
    let names: Vec<_> = files.iter().map(File::name).collect();
    let is_a_name =
        |line: &str| line.starts_with("file://") || names.iter().any(|name| line.ends_with(name));
    text.trim().lines().all(is_a_name)
}

fn text_of(data: &DataTransfer) -> JsString {
    data.unchecked_ref::<HasText>().data("text/plain")
}

fn has_files(event: &DragEvent) -> bool {
    event
        .data_transfer()
        .is_some_and(|data| data.types().includes(&"Files".into(), 0))
}

#[hook]
pub(super) fn use_intake() -> Intake {
    let app = use_app();
    let latest = use_mut_ref(|| app.clone());
    latest.replace(app);
    let intake = Intake {
        engine: use_engine(),
        app: latest,
        is_case_in_box: use_memo((), |()| Cell::new(false)),
        given: use_memo((), |()| Cell::new(0)),
    };
    use_effect_with(intake.clone(), |intake| {
        let on = |kind, handle: fn(&Intake, &Event)| {
            let (intake, options) = (
                intake.clone(),
                EventListenerOptions::enable_prevent_default(),
            );
            EventListener::new_with_options(&document(), kind, options, move |event| {
                handle(&intake, event)
            })
        };
        let end_drag = |_: &Intake, _: &Event| drop(body().remove_attribute("data-dropping"));
        let listeners = [
            on("paste", |intake, event| intake.paste(event.unchecked_ref())),
            on("dragover", |intake, event| {
                intake.drag_over(event.unchecked_ref())
            }),
            on("drop", |intake, event| intake.drop(event.unchecked_ref())),
            on("drop", end_drag),
            on("dragleave", end_drag),
        ];
        || drop(listeners)
    });
    intake
}

#[derive(PartialEq, Properties)]
pub(super) struct IntakeProps {
    pub intake: Intake,
}

/// The box on the start screen, or the small one in the top bar once there is a report.
#[component]
pub(super) fn PasteBox(IntakeProps { intake }: &IntakeProps) -> Html {
    let (node, pause, is_small) = (use_node_ref(), use_mut_ref(|| None), intake.has_report());
    use_effect_with(node.clone(), move |node| {
        if !is_small && let Some(field) = node.cast::<HtmlElement>() {
            let _ = field.focus();
        }
    });
    let app = use_app();
    // A knowledge file that was taken leaves the box, to make room for the logs.
    use_effect_with((node.clone(), app.waiting.clone()), |(node, waiting)| {
        if let Some(field) = node.cast::<HtmlTextAreaElement>()
            && waiting.iter().any(|file| file.text == field.value())
        {
            HtmlTextAreaElement::set_value(&field, "");
        }
    });
    let oninput = {
        let intake = intake.clone();
        move |event: InputEvent| {
            let (intake, field) = (
                intake.clone(),
                event.target_unchecked_into::<HtmlTextAreaElement>(),
            );
            let give = move || {
                let text = field.unchecked_ref::<HasText>().value();
                intake.give_text(intake.destination_of_box(), &text)
            };
            // A report takes the box away, which must not happen in the middle of a word.
            if is_typing(&event) {
                pause.replace(Some(Timeout::new(TYPING_PAUSE_MS, give)));
            } else {
                pause.take();
                give();
            }
        }
    };
    let placeholder = if is_small {
        "Paste more…"
    } else {
        "Paste a terminal scroll or a whole bug report, or drop files, folders and archives anywhere."
    };
    html! { <textarea id={BOX_ID} ref={node} aria-label="Paste logs" {placeholder} spellcheck="false" autocomplete="off" wrap={if is_small { "off" } else { "soft" }} {oninput} /> }
}

fn is_typing(event: &InputEvent) -> bool {
    let Some(event) = event.dyn_ref::<InputEvent>() else {
        return false;
    };
    event.input_type() == "insertLineBreak"
        || event
            .data()
            .is_some_and(|typed| typed.chars().nth(1).is_none())
}

/// Hidden; [`pick`] opens them.
#[component]
pub(super) fn FilePickers(IntakeProps { intake }: &IntakeProps) -> Html {
    let intake = intake.clone();
    let onchange = Callback::from(move |event: Event| {
        let picker = event.target_unchecked_into::<HtmlInputElement>();
        intake.give_files(files_in(picker.files()));
        // Else choosing the same file again would be no change.
        picker.set_value("");
    });
    html! {
        <>
            <input type="file" id="files" multiple=true hidden=true onchange={&onchange} />
            <input type="file" id="folder" webkitdirectory=true hidden=true {onchange} />
        </>
    }
}

/// Opens the picker `files` or `folder`.
pub(super) fn pick(id: &'static str) -> Callback<MouseEvent> {
    Callback::from(move |_| {
        if let Some(picker) = document().get_element_by_id(id) {
            picker.unchecked_ref::<HtmlElement>().click();
        }
    })
}
