//! The files in a drop, with folders opened all the way down.

use js_sys::Array;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::DataTransfer;

use crate::web::engine::Input;
use crate::web::host;

const UNREADABLE: &str =
    "The browser could not read the dropped folder. Use “Open folder” instead.";

const NO_FILES: &str = "The dropped folder is empty, or has only symbolic links, which the browser hides. “tar -chf” packs the files that links lead to.";

/// A drop can be read only during its event, so its items are taken at once and its folders awaited later.
pub(super) fn inputs(
    data: &DataTransfer,
) -> impl Future<Output = Result<Vec<Input>, String>> + use<> {
    let (items, mut inputs, mut folders) = (data.items(), Vec::new(), Vec::new());
    for item in (0..items.length()).filter_map(|index| items.get(index)) {
        let file = item.get_as_file().ok().flatten();
        match host::dropped_folder(&item) {
            Some(folder) => {
                let name = file.map_or("The folder".to_owned(), |file| file.name());
                folders.push((name, JsFuture::from(folder)));
            }
            None => inputs.extend(file.map(Input::file)),
        }
    }
    async move {
        let mut empty_folders = Vec::new();
        for (name, folder) in folders {
            let files: Array = folder.await.map_err(|_| UNREADABLE)?.unchecked_into();
            if files.length() == 0 {
                empty_folders.push(name);
            }
            inputs.extend(
                files
                    .iter()
                    .map(Array::unchecked_from_js)
                    .map(|pair: Array| Input {
                        name: pair.get(0).as_string().unwrap_or_default(),
                        blob: pair.get(1).unchecked_into(),
                    }),
            );
        }
        if inputs.is_empty() && !empty_folders.is_empty() {
            return Err(NO_FILES.to_owned());
        }
        for name in empty_folders {
            // An input with no text, so that the report calls the folder empty.
            inputs.push(Input::text(&name, &"".into()));
        }
        Ok(inputs)
    }
}
