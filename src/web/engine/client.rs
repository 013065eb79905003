//! The page's handle on the analysis. It keeps a journal of what was asked, so that new workers can catch up.

use std::cell::RefCell;
use std::rc::Rc;

use futures_util::future::{AbortHandle, abortable};
use futures_util::stream::{self, StreamExt};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::spawn_local;
use yew::Callback;

use super::case::SourceKey;
use super::input::{Input, SentInput};
use super::job::Request;
use super::news::News;
use super::outcome::{Conclude, Conclusion, Outcome, PartialOutcome, WaitingFile};
use super::peer::Gone;
use super::session::{Change, Load, StaleBatches, WhichStorage};
use super::workers::Workers;
use crate::model::{Label, Settings};
use crate::source::Text;

/// Sizing and posting a file takes the page's thread a moment, and a folder can hold many thousands.
const INPUTS_PER_MESSAGE: usize = 100;
const TABLE_PARTS_IN_FLIGHT: usize = 4;
/// A report on less input than this is made in a moment.
const SLOW_TO_CONCLUDE: f64 = 10e6;
/// Scanning an input takes up to this many times as long as making the report on it.
const RESCAN_FACTOR: f64 = 10.0;
const PROGRESS_INTERVAL_MS: f64 = 250.0;

pub(crate) enum Event {
    Working(Progress),
    /// No further change is waiting.
    Ready(Rc<Outcome>),
    /// No further change is waiting, and there is nothing to show.
    NoReport {
        /// `None` if nothing is wrong, and there just is no source.
        reason: Option<String>,
        waiting: Vec<WaitingFile>,
    },
    /// `Ready` or `NoReport` follows.
    Cancelled,
    /// The inputs are kept for [`Engine::retry`].
    Died(String),
}

/// In bytes of input. The two are equal while the report is being made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Progress {
    pub done: u64,
    pub total: u64,
}

/// An entry of the journal.
#[derive(Clone)]
enum Step {
    Add { batch: u32, inputs: Rc<[Input]> },
    Change(Change),
}

impl Step {
    fn added_batch(&self) -> Option<u32> {
        match self {
            Self::Add { batch, .. } => Some(*batch),
            Self::Change(_) => None,
        }
    }
}

fn bytes_in(steps: &[Step]) -> f64 {
    let bytes = |step: &Step| match step {
        Step::Add { inputs, .. } => inputs.iter().map(|input| input.blob.size()).sum(),
        Step::Change(_) => 0.0,
    };
    steps.iter().map(bytes).sum()
}

#[derive(Default)]
struct State {
    workers: Option<Workers>,
    settings: Settings,
    journal: Vec<Step>,
    /// How many steps the workers have taken.
    taken: usize,
    /// How many steps lay behind the last result.
    shown: usize,
    /// Set while steps are being taken or a result fetched.
    driver: Option<AbortHandle>,
    /// The last number given to a batch or a revision.
    serial: u32,
    progress: Progress,
    progress_told_at: f64,
}

impl State {
    fn next_serial(&mut self) -> u32 {
        self.serial += 1;
        self.serial
    }

    fn count_read(&mut self, bytes: u64) {
        self.progress.done = (self.progress.done + bytes).min(self.progress.total);
    }

    /// No worker tells of the bytes of a link or a saved case.
    fn count_all_as_read(&mut self) {
        self.progress.done = self.progress.total;
    }

    fn is_progress_due(&self) -> bool {
        self.driver.is_some() && js_sys::Date::now() - self.progress_told_at >= PROGRESS_INTERVAL_MS
    }

    fn stop_driver(&mut self) {
        if let Some(driver) = self.driver.take() {
            driver.abort();
        }
    }

    fn end_workers(&mut self) {
        self.stop_driver();
        self.workers = None;
        self.taken = 0;
    }

    fn start_new_journal(&mut self) {
        if self.driver.is_some() {
            self.end_workers();
        }
        self.journal = vec![
            Step::Change(Change::Forget { from_batch: 0 }),
            Step::Change(Change::SetSettings(self.settings.clone())),
        ];
        self.taken = 0;
        self.shown = 0;
    }

    /// Takes the inputs that were added since the last result out of the journal, and stops the work
    /// on them. Returns whether there were any.
    fn drop_unshown_inputs(&mut self) -> bool {
        let is_add = |step: &Step| step.added_batch().is_some();
        let dropped: Vec<_> = self
            .journal
            .extract_if(self.shown.., |step| is_add(step))
            .collect();
        let Some(from_batch) = dropped.first().and_then(Step::added_batch) else {
            return false;
        };
        // A coordinator that holds the earlier sources is kept, so that they need no second scan.
        let holds_earlier_sources = self.taken >= self.shown && self.journal.iter().any(is_add);
        // It cannot be stopped while it makes a report, though.
        let is_concluding = self.taken >= self.journal.len() + dropped.len();
        let is_rescan_quicker = is_concluding
            && bytes_in(&dropped) > SLOW_TO_CONCLUDE.max(RESCAN_FACTOR * bytes_in(&self.journal));
        if holds_earlier_sources
            && !is_rescan_quicker
            && let Some(workers) = &mut self.workers
            && workers.replace_pool().is_ok()
        {
            self.stop_driver();
            let forget = Step::Change(Change::Forget { from_batch });
            self.journal.insert(self.shown, forget);
            self.taken = self.shown;
        } else {
            self.end_workers();
        }
        true
    }
}

#[derive(Clone)]
pub(crate) struct Engine {
    state: Rc<RefCell<State>>,
    on_event: Callback<Event>,
}

impl PartialEq for Engine {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.state, &other.state)
    }
}

impl Engine {
    /// Starts the workers now, so that they are ready for the first input.
    pub fn start(on_event: Callback<Event>) -> Self {
        let engine = Self {
            state: Rc::default(),
            on_event,
        };
        // A failure comes again with the first input, and is told then.
        engine.ensure_workers().ok();
        engine
    }

    /// Replaces all inputs, also those still loading.
    pub fn open(&self, inputs: Vec<Input>) {
        self.state.borrow_mut().start_new_journal();
        self.add(inputs);
    }

    pub fn add(&self, inputs: Vec<Input>) {
        let batch = self.state.borrow_mut().next_serial();
        self.record(Step::Add {
            batch,
            inputs: inputs.into(),
        });
    }

    pub fn clear(&self) {
        self.open(Vec::new());
    }

    /// Drops the inputs that were added since the last result.
    pub fn cancel(&self) {
        let has_dropped = self.state.borrow_mut().drop_unshown_inputs();
        if has_dropped {
            self.on_event.emit(Event::Cancelled);
            self.drive();
        }
    }

    pub fn relabel(&self, key: SourceKey, label: Label) {
        self.record(Step::Change(Change::Relabel(key, label)));
    }

    pub fn remove(&self, key: SourceKey) {
        self.record(Step::Change(Change::Remove(key)));
    }

    pub fn restore(&self, key: SourceKey) {
        self.record(Step::Change(Change::Restore(key)));
    }

    pub fn set_settings(&self, settings: Settings) {
        self.state.borrow_mut().settings = settings.clone();
        self.record(Step::Change(Change::SetSettings(settings)));
    }

    /// After a death, has new workers take every step again.
    pub fn retry(&self) {
        self.drive();
        self.tell_progress();
    }

    /// Sends `request` at once.
    pub fn ask<R: Request>(
        &self,
        request: R,
    ) -> impl Future<Output = Result<R::Response, Gone>> + use<R> {
        let reply = self
            .state
            .borrow()
            .workers
            .as_ref()
            .map(|workers| workers.coordinator.call(&request));
        async { reply.ok_or(Gone)?.await }
    }

    fn record(&self, step: Step) {
        self.state.borrow_mut().journal.push(step);
        self.retry();
    }

    /// Starts to take the steps that are waiting, unless that is under way.
    fn drive(&self) {
        let state = &mut *self.state.borrow_mut();
        if state.driver.is_none() {
            let engine = self.clone();
            let (driver, handle) = abortable(async move {
                match engine.catch_up().await {
                    Ok(result) => engine.on_event.emit(result),
                    Err(cause) => engine.on_death(&cause),
                }
            });
            state.driver = Some(handle);
            state.progress = Progress::default();
            spawn_local(async { driver.await.unwrap_or_default() });
        }
    }

    /// Takes steps until a result reflects them all. An error is why the workers died.
    async fn catch_up(&self) -> Result<Event, String> {
        self.ensure_workers()
            .map_err(|error| error.unchecked_into::<js_sys::Object>().to_string())?;
        let silent = |Gone| "it gave no reply";
        loop {
            while let Some(step) = self.next_step() {
                self.take_step(step).await.map_err(silent)?;
                self.state.borrow_mut().taken += 1;
            }
            self.reload_stale_batches().await.map_err(silent)?;
            let revision = self.state.borrow_mut().next_serial();
            let result = self.conclude(revision).await.map_err(silent)?;
            if self.next_step().is_none() {
                let state = &mut *self.state.borrow_mut();
                state.shown = state.taken;
                state.driver = None;
                return Ok(result);
            }
        }
    }

    fn next_step(&self) -> Option<Step> {
        let state = self.state.borrow();
        state.journal.get(state.taken).cloned()
    }

    async fn take_step(&self, step: Step) -> Result<(), Gone> {
        match step {
            Step::Change(change) => self.ask(change).await,
            Step::Add { batch, inputs } => self.load(batch, &inputs).await,
        }
    }

    /// Scans again what was scanned before a knowledge file came or went.
    async fn reload_stale_batches(&self) -> Result<(), Gone> {
        let stale = self.ask(StaleBatches).await?;
        let journal = self.state.borrow().journal.clone();
        for step in journal {
            if let Step::Add { batch, inputs } = step
                && stale.contains(&batch)
            {
                self.load(batch, &inputs).await?;
            }
        }
        Ok(())
    }

    async fn load(&self, batch: u32, inputs: &[Input]) -> Result<(), Gone> {
        let storage = self.ask(WhichStorage).await?;
        for some in inputs.chunks(INPUTS_PER_MESSAGE) {
            let mut sent = Vec::new();
            for input in some {
                sent.push(SentInput::of(input, storage).await);
            }
            let bytes: u64 = sent.iter().map(|input| input.bytes.size()).sum();
            self.state.borrow_mut().progress.total += bytes;
            self.ask(Change::Stage(sent)).await?;
        }
        let loaded = self.ask(Load { batch });
        self.tell_progress();
        loaded.await??;
        self.state.borrow_mut().count_all_as_read();
        self.tell_progress();
        Ok(())
    }

    /// Asks for a conclusion, and for all its rows.
    async fn conclude(&self, revision: u32) -> Result<Event, Gone> {
        let (mut outcome, parts) = match self.ask(Conclude { revision }).await? {
            Conclusion::NoReport { reason, waiting } => {
                return Ok(Event::NoReport { reason, waiting });
            }
            Conclusion::Ready(outcome, parts) => (PartialOutcome::new(*outcome), parts),
        };
        let mut replies = stream::iter(&parts)
            .map(|part| async move { (part, self.ask(part.clone()).await) })
            .buffered(TABLE_PARTS_IN_FLIGHT);
        while let Some((part, rows)) = replies.next().await {
            outcome.add(part, &rows?);
        }
        Ok(Event::Ready(Rc::new(outcome.finish())))
    }

    fn ensure_workers(&self) -> Result<(), JsValue> {
        if self.state.borrow().workers.is_some() {
            return Ok(());
        }
        // The state owns the workers, and so their callback must not own the state.
        let state = Rc::downgrade(&self.state);
        let on_event = self.on_event.clone();
        let workers = Workers::start(Rc::new(move |news| {
            if let Some(state) = state.upgrade() {
                let on_event = on_event.clone();
                Self { state, on_event }.on_news(news);
            }
        }))?;
        self.state.borrow_mut().workers = Some(workers);
        Ok(())
    }

    fn on_news(&self, news: News) {
        match news {
            News::Died(cause) => self.on_death(&cause),
            News::Read(bytes) => {
                self.state.borrow_mut().count_read(bytes);
                if self.state.borrow().is_progress_due() {
                    self.tell_progress();
                }
            }
        }
    }

    fn on_death(&self, cause: &str) {
        self.state.borrow_mut().end_workers();
        self.state.borrow_mut().shown = 0;
        let message = format!("The worker that runs the analysis stopped: {cause}");
        self.on_event.emit(Event::Died(message));
    }

    fn tell_progress(&self) {
        self.state.borrow_mut().progress_told_at = js_sys::Date::now();
        let progress = self.state.borrow().progress;
        self.on_event.emit(Event::Working(progress));
    }
}
