//! The coordinating worker's view of the workers that read and sift.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use futures_util::stream::{self, LocalBoxStream, StreamExt};
use js_sys::{Date, Promise};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use web_sys::{MessageChannel, MessagePort};

use super::case::Case;
use super::job::{Request, Task};
use super::peer::{Gone, Peer};
use super::wire::Attached;

/// While one task waits for its bytes, the other has work to do.
const TASKS_PER_WORKER: usize = 2;

/// How long a [`Turn`] keeps the coordinating worker from its messages.
const LONGEST_TURN_MS: f64 = 20.0;

thread_local! {
    /// How many pools there have been.
    static GENERATION: Cell<u32> = const { Cell::new(0) };
    static PEERS: RefCell<Vec<Peer>> = RefCell::default();
}

/// Replaces the pool. What the old one was doing ends in [`Gone`].
#[derive(Serialize, Deserialize)]
pub(super) struct UsePool(pub Vec<Attached<MessagePort>>);

impl Request for UsePool {
    type Response = ();

    async fn run(self, _: Rc<Case>) {
        GENERATION.set(GENERATION.get() + 1);
        PEERS.set(self.0.into_iter().map(|port| Peer::new(port.0)).collect());
    }
}

/// Long work on the coordinating worker, which must end when it is cancelled.
pub(super) struct Turn {
    generation: u32,
    began_at: f64,
}

impl Turn {
    pub fn begin() -> Self {
        Self {
            generation: GENERATION.get(),
            began_at: Date::now(),
        }
    }

    /// Lets waiting messages in from time to time. Fails once one of them has replaced the pool.
    pub async fn pause_if_long(&mut self) -> Result<(), Gone> {
        if Date::now() - self.began_at >= LONGEST_TURN_MS {
            // A timer would wait for 4 ms at least.
            let channel = MessageChannel::new().map_err(|_| Gone)?;
            let echo =
                Promise::new(&mut |resolve, _| channel.port1().set_onmessage(Some(&resolve)));
            channel
                .port2()
                .post_message(&JsValue::NULL)
                .map_err(|_| Gone)?;
            JsFuture::from(echo).await.map_err(|_| Gone)?;
            channel.port1().close();
            self.began_at = Date::now();
        }
        if GENERATION.get() == self.generation {
            Ok(())
        } else {
            Err(Gone)
        }
    }
}

/// How many tasks keep the pool busy.
pub(super) fn capacity() -> usize {
    PEERS.with_borrow(Vec::len).max(1) * TASKS_PER_WORKER
}

/// Whether a further task would be begun soon.
pub(super) fn has_room() -> bool {
    let has_room = |peer: &Peer| !peer.is_taken() && peer.open_calls() < TASKS_PER_WORKER;
    PEERS.with_borrow(|peers| peers.iter().any(has_room))
}

pub(super) fn has_idle_worker() -> bool {
    PEERS.with_borrow(|peers| peers.iter().any(|peer| peer.open_calls() == 0))
}

/// Sends `task` to an idle worker, and keeps other tasks off that one. `on_note` takes what it tells on the way.
pub(super) fn run_alone<T: Task, N: DeserializeOwned>(
    task: T,
    on_note: impl Fn(N) + 'static,
) -> impl Future<Output = Result<T::Output, Gone>> {
    let reply = PEERS.with_borrow(|peers| {
        let idle = peers.iter().find(|peer| peer.open_calls() == 0)?;
        Some(idle.call_alone(&task, on_note))
    });
    async { reply.ok_or(Gone)?.await }
}

/// Sends `task` at once to the least busy worker.
pub(crate) fn run<T: Task>(task: T) -> impl Future<Output = Result<T::Output, Gone>> {
    let reply = PEERS.with_borrow(|peers| {
        let least_busy = peers
            .iter()
            .min_by_key(|peer| (peer.is_taken(), peer.open_calls()))?;
        Some(least_busy.call(&task))
    });
    async { reply.ok_or(Gone)?.await }
}

/// Keeps the pool busy with tasks of like size, and gives their outputs in order.
pub(crate) fn in_order<'a, T: Task>(tasks: impl Iterator<Item = T> + 'a) -> InOrder<'a, T> {
    InOrder(
        stream::iter(tasks)
            .map(run)
            .buffered(capacity())
            .boxed_local(),
    )
}

pub(crate) struct InOrder<'a, T: Task>(LocalBoxStream<'a, Result<T::Output, Gone>>);

impl<T: Task> InOrder<'_, T> {
    pub async fn next(&mut self) -> Option<Result<T::Output, Gone>> {
        self.0.next().await
    }
}
