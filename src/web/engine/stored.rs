//! Bytes that the browser holds outside the wasm's memory, and the ways to read them.
//!
//! They stay in a `Blob` wherever workers can read one. In WebKit, the workers of a page that was opened from disk
//! cannot, not even a blob of their own. There the page reads each input whole, and the bytes travel in the messages.

use std::cell::RefCell;
use std::ops::Range;

use js_sys::{Array, ArrayBuffer, Object, Reflect, Uint8Array};
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, FileReaderSync};

use super::wire::Attached;

/// The most that one read of a stream gives.
const STREAM_BUFFER: u32 = 2 << 20;

/// Where bytes have to be for a worker to read them.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(super) enum Storage {
    Blobs,
    Memory,
}

impl Storage {
    /// Only for workers. The page asks one with `WhichStorage`.
    pub fn of_this_worker() -> Self {
        thread_local! {
            static STORAGE: Storage = match read_blob(&blob_of(b"?")) {
                Ok(_) => Storage::Blobs,
                Err(_) => Storage::Memory,
            };
        }
        STORAGE.with(|storage| *storage)
    }
}

/// Browsers give no cause, or a wrong one such as "network error".
pub(super) struct Unreadable;

impl From<JsValue> for Unreadable {
    fn from(_: JsValue) -> Self {
        Self
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) enum StoredBytes {
    Blob(Attached),
    /// The bytes from `start` on. Every message copies them, so a task should get only its [`Self::part`].
    Memory {
        start: u64,
        bytes: Attached<Uint8Array>,
    },
}

impl StoredBytes {
    /// Only for the page. A blob that cannot be read stays as it is, and the worker that tries it reports that.
    pub async fn for_workers(blob: &Blob, storage: Storage) -> Self {
        if storage == Storage::Memory
            && let Ok(buffer) = JsFuture::from(blob.array_buffer()).await
        {
            return Self::in_memory(Uint8Array::new(&buffer));
        }
        Self::Blob(Attached(blob.clone()))
    }

    /// Only for workers, as is all that follows.
    pub fn copy_of(bytes: &[u8]) -> Self {
        match Storage::of_this_worker() {
            Storage::Blobs => Self::Blob(Attached(blob_of(bytes))),
            Storage::Memory => Self::in_memory(bytes.into()),
        }
    }

    /// Joins what [`Self::copy_of`] gave.
    pub fn join(parts: &[Self]) -> Self {
        let mut blobs = Vec::new();
        let mut arrays = Vec::new();
        for part in parts {
            match part {
                Self::Blob(blob) => blobs.push(&blob.0),
                Self::Memory { bytes, .. } => arrays.push(&bytes.0),
            }
        }
        if arrays.is_empty() {
            return Self::Blob(Attached(blob_from(&Array::from_iter(blobs))));
        }
        let joined = Uint8Array::new_with_length(arrays.iter().map(|array| array.length()).sum());
        let mut offset = 0;
        for array in arrays {
            joined.set(array, offset);
            offset += array.length();
        }
        Self::in_memory(joined)
    }

    fn in_memory(bytes: Uint8Array) -> Self {
        Self::Memory {
            start: 0,
            bytes: Attached(bytes),
        }
    }

    /// A copy that is cheap to send, and need hold only `range`. Offsets keep their meaning.
    pub fn part(&self, range: Range<u64>) -> Self {
        let Self::Memory { start, bytes } = self else {
            return self.clone();
        };
        let from = range.start.max(*start);
        let to = range.end.max(from);
        Self::Memory {
            start: from,
            bytes: Attached(bytes.0.slice(index(from - start), index(to - start))),
        }
    }

    pub fn is_same_blob(&self, other: &Self) -> bool {
        matches!((self, other), (Self::Blob(one), Self::Blob(other)) if one == other)
    }

    /// Fills `buffer` with the bytes from `offset` on.
    pub fn read_at(&self, offset: u64, buffer: &mut [u8]) -> Result<(), Unreadable> {
        let range = offset..offset + buffer.len() as u64;
        let read = match self {
            Self::Blob(blob) => read_blob(&slice(&blob.0, &range)?)?,
            Self::Memory { start, bytes } => view(&bytes.0, *start, &range)?,
        };
        if read.length() as usize != buffer.len() {
            return Err(Unreadable);
        }
        read.copy_to(buffer);
        Ok(())
    }

    /// Gives `take` the bytes in `range`, piece by piece.
    pub async fn stream(
        &self,
        range: Range<u64>,
        mut take: impl FnMut(&Uint8Array),
    ) -> Result<(), Unreadable> {
        let length = match self {
            Self::Blob(blob) => read_stream(&slice(&blob.0, &range)?, take).await?,
            Self::Memory { start, bytes } => {
                let piece = view(&bytes.0, *start, &range)?;
                take(&piece);
                piece.length().into()
            }
        };
        if length != range.end - range.start {
            return Err(Unreadable);
        }
        Ok(())
    }
}

/// An array takes an index past its end for its end.
fn index(offset: u64) -> u32 {
    u32::try_from(offset).unwrap_or(u32::MAX)
}

/// What `bytes`, which begin at `start`, hold of `range`.
fn view(bytes: &Uint8Array, start: u64, range: &Range<u64>) -> Result<Uint8Array, Unreadable> {
    if range.is_empty() {
        return Ok(Uint8Array::new_with_length(0));
    }
    let from = range.start.checked_sub(start).ok_or(Unreadable)?;
    Ok(bytes.subarray(index(from), index(range.end - start)))
}

fn slice(blob: &Blob, range: &Range<u64>) -> Result<Blob, JsValue> {
    blob.slice_with_f64_and_f64(range.start as f64, range.end as f64)
}

fn read_blob(blob: &Blob) -> Result<Uint8Array, JsValue> {
    let buffer = FileReaderSync::new()?.read_as_array_buffer(blob)?;
    Ok(Uint8Array::new(&buffer))
}

#[wasm_bindgen]
extern "C" {
    type Streamable;
    type Stream;
    type Reader;
    type Step;

    #[wasm_bindgen(method)]
    fn stream(this: &Streamable) -> Stream;

    #[wasm_bindgen(method, catch, js_name = getReader)]
    fn get_reader(this: &Stream, options: &Object) -> Result<Reader, JsValue>;

    /// A default reader ignores `view`.
    #[wasm_bindgen(method, catch)]
    async fn read(this: &Reader, view: &Uint8Array) -> Result<JsValue, JsValue>;

    #[wasm_bindgen(method, getter)]
    fn done(this: &Step) -> bool;

    #[wasm_bindgen(method, getter)]
    fn value(this: &Step) -> Option<Uint8Array>;
}

/// Returns the number of bytes. Brings its own buffer where the browser allows, which doubles the speed.
async fn read_stream(blob: &Blob, mut take: impl FnMut(&Uint8Array)) -> Result<u64, JsValue> {
    thread_local! {
        static SPARE: RefCell<Vec<ArrayBuffer>> = RefCell::default();
    }
    let stream = blob.unchecked_ref::<Streamable>().stream();
    let byob = Object::new();
    Reflect::set(&byob, &"mode".into(), &"byob".into())?;
    let reader = stream
        .get_reader(&byob)
        .or_else(|_| stream.get_reader(&Object::new()))?;
    let mut buffer = SPARE
        .with_borrow_mut(Vec::pop)
        .unwrap_or_else(|| ArrayBuffer::new(STREAM_BUFFER));
    let mut length = 0;
    loop {
        let step: Step = reader
            .read(&Uint8Array::new(&buffer))
            .await?
            .unchecked_into();
        if let Some(piece) = step.value() {
            length += u64::from(piece.length());
            take(&piece);
            // The read moved the memory to a new object.
            if buffer.byte_length() == 0 {
                buffer = piece.buffer();
            }
        }
        if step.done() {
            if buffer.byte_length() > 0 {
                SPARE.with_borrow_mut(|spare| spare.push(buffer));
            }
            return Ok(length);
        }
    }
}

pub(crate) fn blob_of(bytes: &[u8]) -> Blob {
    blob_from(&Array::of1(&Uint8Array::from(bytes)))
}

fn blob_from(parts: &Array) -> Blob {
    Blob::new_with_blob_sequence(parts).expect_throw("a blob could not be made")
}
