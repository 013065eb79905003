//! The files in a drop, with folders opened all the way down.

use futures_util::future::join_all;
use js_sys::{Array, Promise};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{DataTransfer, FileSystemDirectoryEntry, FileSystemEntry, FileSystemFileEntry};

use crate::web::engine::Input;

/// A drop can be read only during its event, so its items are taken at once and its folders walked later.
pub(super) fn inputs(data: &DataTransfer) -> impl Future<Output = Result<Vec<Input>, String>> + use<> {
    let (items, mut inputs, mut folders) = (data.items(), Vec::new(), Vec::new());
    for item in (0..items.length()).filter_map(|index| items.get(index)) {
        match item.webkit_get_as_entry().ok().flatten().filter(FileSystemEntry::is_directory) {
            Some(folder) => folders.push(folder),
            None => inputs.extend(item.get_as_file().ok().flatten().map(Input::file)),
        }
    }
    async move {
        while let Some(folder) = folders.pop() {
            let unreadable = |_| {
                format!("The browser could not read the dropped folder {}. Use “Open folder” instead.", folder.name())
            };
            let (inner, files) = list(folder.unchecked_ref()).await.map_err(unreadable)?;
            folders.extend(inner);
            inputs.extend(files);
        }
        Ok(inputs)
    }
}

/// The folders and the files in one folder.
async fn list(folder: &FileSystemDirectoryEntry) -> Result<(Vec<FileSystemEntry>, Vec<Input>), JsValue> {
    let (reader, mut folders, mut files) = (folder.create_reader(), Vec::new(), Vec::new());
    loop {
        let batch = Promise::new(&mut |resolve, reject| {
            drop(reader.read_entries_with_callback_and_callback(&resolve, &reject))
        });
        let batch: Array = JsFuture::from(batch).await?.unchecked_into();
        if batch.length() == 0 {
            return Ok((folders, files));
        }
        let (inner, plain): (Vec<_>, Vec<_>) =
            batch.iter().map(JsCast::unchecked_into).partition(FileSystemEntry::is_directory);
        folders.extend(inner);
        for input in join_all(plain.iter().map(|entry| open(entry.unchecked_ref()))).await {
            files.push(input?);
        }
    }
}

async fn open(entry: &FileSystemFileEntry) -> Result<Input, JsValue> {
    let file = Promise::new(&mut |resolve, reject| entry.file_with_callback_and_callback(&resolve, &reject));
    Ok(Input {
        name: entry.full_path().trim_start_matches('/').to_owned(),
        blob: JsFuture::from(file).await?.unchecked_into(),
    })
}
