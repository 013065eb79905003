//! What the page's boot script hands over, and the few things that are asked of the browser as a whole.

use gloo::timers::callback::Timeout;
use gloo::utils::{document, document_element};
use wasm_bindgen::prelude::*;
use web_sys::{Blob, BlobPropertyBag, HtmlAnchorElement, Url};

#[wasm_bindgen(js_namespace = kubewake)]
extern "C" {
    /// The compiled `WebAssembly.Module`, to post to workers.
    #[wasm_bindgen(js_name = module)]
    pub(crate) fn module() -> JsValue;

    /// The source of the script that defines `wasm_bindgen`, to start workers from.
    pub(crate) fn glue() -> String;

    /// The whole file as it was before the app mounted, without any saved case.
    pub(crate) fn markup() -> String;

    /// The text of the element `#case`, which a saved case has.
    #[wasm_bindgen(js_name = savedCase)]
    pub(crate) fn saved_case() -> Option<String>;

    /// The elements with the text that is attached to a large saved case. Empty for any other file.
    #[wasm_bindgen(js_name = attachedText)]
    pub(crate) fn attached_text() -> Blob;

    /// Gives pairs of path and `File`, unless the item is no folder.
    #[wasm_bindgen(js_name = droppedFolder)]
    pub(crate) fn dropped_folder(item: &web_sys::DataTransferItem) -> Option<js_sys::Promise>;

    /// Puts text on the clipboard. Browsers allow that only during a click or a key press.
    #[wasm_bindgen(js_name = copyText)]
    pub(crate) fn copy_text(text: &str);

    /// The licence notices of everything that is compiled in.
    pub(crate) fn licences() -> String;

    /// Settles once a hosted copy's service worker has fetched a newer version.
    pub(crate) fn updated() -> js_sys::Promise;
}

/// Sets `data-state` on the root element, which scripts outside the page wait on.
pub(crate) fn announce_state(state: &str) {
    let _ = document_element().set_attribute("data-state", state);
}

pub(crate) fn download_text(name: &str, media_type: &str, text: &str) {
    let options = BlobPropertyBag::new();
    options.set_type(media_type);
    if let Ok(blob) =
        Blob::new_with_str_sequence_and_options(&js_sys::Array::of1(&text.into()), &options)
    {
        download(name, &blob);
    }
}

pub(crate) fn download(name: &str, blob: &Blob) {
    const TIME_TO_START_MS: u32 = 60_000;
    let (Ok(url), Ok(link)) = (
        Url::create_object_url_with_blob(blob),
        document().create_element("a"),
    ) else {
        return;
    };
    let link: HtmlAnchorElement = link.unchecked_into();
    link.set_href(&url);
    link.set_download(name);
    link.click();
    Timeout::new(TIME_TO_START_MS, move || drop(Url::revoke_object_url(&url))).forget();
}
