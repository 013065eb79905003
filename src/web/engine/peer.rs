//! Calls to a worker, and their replies.

use std::cell::{Cell, RefCell};
use std::fmt;
use std::rc::Rc;

use futures_channel::oneshot;
use gloo::events::EventListener;
use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsCast;
use web_sys::{MessageEvent, MessagePort};

use super::wire::Message;

/// There will be no reply: the worker died, or was replaced in order to cancel its work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Gone;

impl fmt::Display for Gone {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("The worker stopped before it had finished.")
    }
}

impl std::error::Error for Gone {}

thread_local! {
    /// In a worker: the port on which it is called.
    static CALLER: RefCell<Option<MessagePort>> = const { RefCell::new(None) };
}

pub(super) fn answer_on(port: &MessagePort) {
    CALLER.set(Some(port.clone()));
}

/// In a task that was sent with [`Peer::call_alone`]: sends something ahead of the reply.
pub(super) fn tell_caller<N: Serialize>(note: &N) {
    if let Some(port) = CALLER.with_borrow(Clone::clone) {
        Message::call(0, note).post(&port);
    }
}

type NoteHandler = RefCell<Option<Box<dyn Fn(Message)>>>;

/// The calling end of a port. Dropping it ends the open calls with [`Gone`].
pub(super) struct Peer {
    port: MessagePort,
    last_id: Cell<u32>,
    waiting: Rc<RefCell<FxHashMap<u32, oneshot::Sender<Message>>>>,
    /// Set while a call has the worker to itself.
    on_note: Rc<NoteHandler>,
    _replies: EventListener,
}

impl Peer {
    pub fn new(port: MessagePort) -> Self {
        let waiting = Rc::<RefCell<FxHashMap<u32, oneshot::Sender<Message>>>>::default();
        let callers = Rc::clone(&waiting);
        let on_note = Rc::<NoteHandler>::default();
        let handler = Rc::clone(&on_note);
        let _replies = listen(&port, move |reply| {
            if !reply.name.is_empty() {
                if let Some(handle) = &*handler.borrow() {
                    handle(reply);
                }
                return;
            }
            handler.take();
            let caller = callers.borrow_mut().remove(&reply.id);
            if let Some(caller) = caller {
                // A caller may have stopped waiting.
                caller.send(reply).ok();
            }
        });
        Self {
            port,
            last_id: Cell::new(0),
            waiting,
            on_note,
            _replies,
        }
    }

    /// Sends `job` at once, whether or not the reply is awaited.
    pub fn call<J: Serialize, R: DeserializeOwned>(
        &self,
        job: &J,
    ) -> impl Future<Output = Result<R, Gone>> + use<J, R> {
        let (caller, reply) = oneshot::channel();
        self.last_id.update(|id| id.wrapping_add(1));
        self.waiting.borrow_mut().insert(self.last_id.get(), caller);
        Message::call(self.last_id.get(), job).post(&self.port);
        async { reply.await.map(Message::value).map_err(|_| Gone) }
    }

    /// As [`Self::call`], for a job that keeps an idle worker busy for long and meanwhile uses [`tell_caller`].
    pub fn call_alone<
        J: Serialize,
        R: DeserializeOwned,
        N: DeserializeOwned,
        F: Fn(N) + 'static,
    >(
        &self,
        job: &J,
        on_note: F,
    ) -> impl Future<Output = Result<R, Gone>> + use<J, R, N, F> {
        let handler = move |note: Message| on_note(note.value());
        self.on_note.replace(Some(Box::new(handler)));
        self.call(job)
    }

    pub fn is_taken(&self) -> bool {
        self.on_note.borrow().is_some()
    }

    pub fn open_calls(&self) -> usize {
        self.waiting.borrow().len()
    }
}

impl Drop for Peer {
    fn drop(&mut self) {
        self.port.close();
    }
}

pub(super) fn listen(port: &MessagePort, receive: impl Fn(Message) + 'static) -> EventListener {
    port.start();
    EventListener::new(port, "message", move |event| {
        receive(Message::received(
            event.unchecked_ref::<MessageEvent>().data(),
        ));
    })
}
