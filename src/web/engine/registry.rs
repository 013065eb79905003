//! A worker's side of a call: finds the request or task by the name of its type, runs it and replies.

use std::any::type_name;

use futures_util::future::LocalBoxFuture;
use rustc_hash::FxHashMap;
use wasm_bindgen_futures::spawn_local;
use web_sys::MessagePort;

use super::job::{Request, Task};
use super::peer::{answer_on, listen};
use super::wire::Message;
use super::{news, outcome, pool, scan_tasks, session};

type Handler = fn(Message) -> LocalBoxFuture<'static, Message>;

/// Everything that a worker can be asked to do.
pub(crate) struct Registry(FxHashMap<&'static str, Handler>);

impl Registry {
    /// Holds the engine's own requests and tasks. The panes add theirs.
    pub fn new() -> Self {
        let mut registry = Self(FxHashMap::default());
        registry.add_request::<pool::UsePool>();
        registry.add_request::<session::WhichStorage>();
        registry.add_request::<session::Change>();
        registry.add_request::<session::Load>();
        registry.add_request::<session::StaleBatches>();
        registry.add_request::<outcome::Conclude>();
        registry.add_request::<outcome::TablePart>();
        registry.add_task::<scan_tasks::OpenInputs>();
        registry.add_task::<scan_tasks::ScanBatch>();
        registry.add_task::<scan_tasks::SiftSegment>();
        registry
    }

    pub fn add_request<R: Request>(&mut self) {
        self.0.insert(type_name::<R>(), |call| {
            Box::pin(async {
                let id = call.id;
                Message::reply(id, &call.value::<R>().run(session::case()).await)
            })
        });
    }

    pub fn add_task<T: Task>(&mut self) {
        self.0.insert(type_name::<T>(), |call| {
            Box::pin(async {
                let id = call.id;
                Message::reply(id, &call.value::<T>().run().await)
            })
        });
    }

    /// Answers the calls on `port` for as long as this worker lives.
    pub fn serve(self, port: MessagePort) {
        news::tell_panics();
        answer_on(&port);
        let calls = listen(&port.clone(), move |call| {
            let Some(handler) = self.0.get(call.name.as_str()) else {
                wasm_bindgen::throw_str(&format!("{} is not in the registry", call.name));
            };
            let reply = handler(call);
            let port = port.clone();
            spawn_local(async move { reply.await.post(&port) });
        });
        calls.forget();
    }
}
