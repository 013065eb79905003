//! What the user gives the page, and the form in which it goes to the workers.

use std::io;

use js_sys::{Array, JsString, Reflect};
use serde::{Deserialize, Serialize};
use wasm_bindgen::UnwrapThrowExt;
use web_sys::{Blob, File};

use super::blob::BlobText;
use super::stored::{Storage, StoredBytes};
use crate::analysis::load::Loadable;
use crate::source::{PASTE_NAME, Text};

/// A file, an archive or a paste.
#[derive(Clone, PartialEq)]
pub(crate) struct Input {
    pub name: String,
    pub blob: Blob,
}

impl Input {
    /// Named by its path where it came in a folder.
    pub fn file(file: File) -> Self {
        let path = Reflect::get(&file, &"webkitRelativePath".into())
            .ok()
            .and_then(|path| path.as_string());
        Self {
            name: path
                .filter(|path| !path.is_empty())
                .unwrap_or_else(|| file.name()),
            blob: file.into(),
        }
    }

    pub fn paste(text: &JsString) -> Self {
        Self::text(PASTE_NAME, text)
    }

    pub fn text(name: &str, text: &JsString) -> Self {
        let blob =
            Blob::new_with_str_sequence(&Array::of1(text)).expect_throw("a blob could not be made");
        Self {
            name: name.to_owned(),
            blob,
        }
    }
}

/// An [`Input`] as it is sent to workers.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct SentInput {
    pub name: String,
    pub bytes: BlobText,
}

impl SentInput {
    pub async fn of(input: &Input, storage: Storage) -> Self {
        let stored = StoredBytes::for_workers(&input.blob, storage).await;
        Self {
            name: input.name.clone(),
            bytes: BlobText::plain(stored, input.blob.size() as u64),
        }
    }
}

impl Loadable for SentInput {
    type Text = BlobText;

    fn name(&self) -> &str {
        &self.name
    }

    fn stored(&self) -> Option<&dyn Text> {
        Some(&self.bytes)
    }

    fn peek(&mut self, length: u64) -> io::Result<Vec<u8>> {
        self.bytes.read(0..length)
    }

    fn keep(text: Vec<u8>) -> BlobText {
        BlobText::plain(StoredBytes::copy_of(&text), text.size())
    }
}
