//! Runs the scheduler's tasks on one thread or several. The page has workers in place of this.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::{io, thread};

use super::input::{Input, SharedText};
use super::load::{LoadedSource, ToScan};
use super::options::Options;
use super::scan_options::ScanOptions;
use super::schedule::{
    Batch, Capacity, Contents, Folding, Opener, Opening, Outlet, Scheduler, Segment, SegmentSifter,
    TextId, length_of,
};
use crate::source::{Frames, Packed, Store, Text};

/// How many deliveries for each thread may wait before the thread that unpacks them lends a hand.
const BACKLOG_PER_THREAD: usize = 4;

/// Gives each source with the position of its input.
pub(super) fn scan_all(
    to_scan: ToScan<Input>,
    options: &Options<'_>,
) -> Vec<(usize, LoadedSource<SharedText>)> {
    let capacity = Capacity {
        tasks: options.threads.max(1),
        segment_bytes: to_scan.options.chunk_size(),
        log_segment_bytes: to_scan.options.chunk_size(),
    };
    let mut scheduler = Scheduler::new(&to_scan.options, capacity, to_scan.observations);
    let mut texts = BTreeMap::new();
    for (position, input) in to_scan.inputs {
        if let Some(text) = input.text() {
            texts.insert(TextId::first_of(position), Arc::clone(text));
            if scheduler.add_if_long_file(position, &input.name, text, &**text) {
                continue;
            }
        }
        let size = input.size();
        scheduler.add_input(position, input, size);
    }
    let pool = Pool {
        scheduler: Mutex::new(scheduler),
        changed: Condvar::new(),
        has_panicked: AtomicBool::new(false),
        texts: Mutex::new(texts),
        kept_bytes: AtomicU64::new(0),
        capacity,
        scan_options: &to_scan.options,
        options,
    };
    thread::scope(|scope| {
        for _ in 1..capacity.tasks {
            scope.spawn(|| pool.work());
        }
        pool.work();
    });
    pool.finish()
}

enum Task {
    Fold(Folding<SharedText>),
    Sift(Segment<SharedText>),
    Scan(Batch, SharedText),
    Open(Opening<Input>),
}

type Tasks = Scheduler<Input, SharedText>;

/// What the threads share.
struct Pool<'a> {
    scheduler: Mutex<Tasks>,
    changed: Condvar,
    has_panicked: AtomicBool,
    /// Where each source's lines can be read again.
    texts: Mutex<BTreeMap<TextId, SharedText>>,
    /// Over the stores of all inputs.
    kept_bytes: AtomicU64,
    capacity: Capacity,
    scan_options: &'a ScanOptions,
    options: &'a Options<'a>,
}

/// A thread that panics takes the scope down with it, so what it left behind is never reported.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The next task that makes no further work.
fn next_scanning(tasks: &mut Tasks) -> Option<Task> {
    if let Some(folding) = tasks.next_folding() {
        return Some(Task::Fold(folding));
    }
    if let Some(segment) = tasks.next_segment() {
        return Some(Task::Sift(segment));
    }
    let (batch, text) = tasks.next_batch()?;
    Some(Task::Scan(batch, text))
}

impl Pool<'_> {
    fn work(&self) {
        let _alarm = PanicAlarm(self);
        self.work_until(Tasks::is_done, |tasks| {
            next_scanning(tasks).or_else(|| tasks.next_opening().map(Task::Open))
        });
    }

    fn work_until(&self, is_enough: impl Fn(&Tasks) -> bool, next: fn(&mut Tasks) -> Option<Task>) {
        let mut buffer = Vec::new();
        let mut tasks = lock(&self.scheduler);
        while !is_enough(&tasks) && !self.has_panicked.load(Ordering::Relaxed) {
            if let Some(task) = next(&mut tasks) {
                // Taking a task can make room for another, or end a backlog.
                self.changed.notify_all();
                drop(tasks);
                self.run(task, &mut buffer);
                tasks = lock(&self.scheduler);
            } else {
                let woken = self.changed.wait(tasks);
                tasks = woken.unwrap_or_else(PoisonError::into_inner);
            }
        }
    }

    fn tell(&self, news: impl FnOnce(&mut Tasks)) {
        news(&mut lock(&self.scheduler));
        self.changed.notify_all();
    }

    fn run(&self, task: Task, buffer: &mut Vec<u8>) {
        match task {
            Task::Fold(mut folding) => {
                while folding.step(self.scan_options, |text| &**text) {}
                self.tell(|tasks| tasks.folded(folding));
            }
            Task::Sift(segment) => {
                let mut sifter = SegmentSifter::new(
                    segment.bytes.start,
                    segment.list.as_ref(),
                    self.scan_options,
                );
                let pieces = match read_into(buffer, &*segment.text, &segment.bytes) {
                    Ok(chunk) => {
                        sifter.push(chunk);
                        Ok(sifter.finish())
                    }
                    Err(error) => Err(error.to_string()),
                };
                if segment.is_of_file {
                    (self.options.progress)(segment.bytes.end - segment.bytes.start);
                }
                self.tell(|tasks| tasks.sifted(segment.id, pieces));
            }
            Task::Scan(batch, text) => {
                let bytes = read_into(buffer, &*text, &(0..text.size()));
                let sources = batch.scan(bytes, self.scan_options);
                self.tell(|tasks| tasks.end_task(sources));
            }
            Task::Open(inputs) => self.open(inputs),
        }
    }

    fn open(&self, inputs: Opening<Input>) {
        let mut outlet = MemoryOutlet {
            pool: self,
            store: Vec::new(),
        };
        let mut opener = Opener::new(self.scan_options, self.capacity.segment_bytes, &mut outlet);
        for (position, mut input) in inputs {
            let name = input.name.clone();
            opener.open(position, &name, input.origin(), self.options.progress);
        }
        let (sources, kept) = opener.finish();
        let store = Arc::new(outlet.store);
        for (id, frames) in kept {
            let store = Arc::clone(&store);
            lock(&self.texts).insert(id, Arc::new(Packed { frames, store }));
        }
        self.tell(|tasks| tasks.end_task(sources));
    }

    fn finish(self) -> Vec<(usize, LoadedSource<SharedText>)> {
        let texts = lock(&self.texts);
        let scheduler = self.scheduler.into_inner();
        let mut sources = Vec::new();
        for (id, scanned) in scheduler.unwrap_or_else(PoisonError::into_inner).finish() {
            let text = Arc::clone(&texts[&id]);
            sources.push((id.input, LoadedSource { scanned, text }));
        }
        sources
    }
}

fn read_into<'a>(
    buffer: &'a mut Vec<u8>,
    text: &dyn Text,
    bytes: &Range<u64>,
) -> io::Result<&'a [u8]> {
    let length = length_of(bytes);
    buffer.resize(buffer.len().max(length), 0);
    text.read_at(bytes.start, &mut buffer[..length])?;
    Ok(&buffer[..length])
}

/// Wakes the other threads if this one panics, since they would wait for its task for ever.
struct PanicAlarm<'a>(&'a Pool<'a>);

impl Drop for PanicAlarm<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            let pool = self.0;
            pool.tell(|_| pool.has_panicked.store(true, Ordering::Relaxed));
        }
    }
}

/// Keeps the texts that cannot be read again from their input, as far as there is room.
struct MemoryOutlet<'a> {
    pool: &'a Pool<'a>,
    store: Vec<u8>,
}

impl Store for MemoryOutlet<'_> {
    fn has_room(&self) -> bool {
        self.pool.kept_bytes.load(Ordering::Relaxed) < self.pool.options.kept_bytes
    }

    fn append(&mut self, bytes: &[u8]) -> Range<u64> {
        let start = self.store.size();
        self.store.extend_from_slice(bytes);
        let kept_bytes = &self.pool.kept_bytes;
        kept_bytes.fetch_add(bytes.size(), Ordering::Relaxed);
        start..self.store.size()
    }
}

impl Outlet for MemoryOutlet<'_> {
    fn hand_over(&mut self, contents: Contents, text: Vec<u8>, _: Frames) {
        let pool = self.pool;
        pool.tell(|tasks| tasks.unpacked(contents, Arc::new(text)));
        let most = pool.capacity.tasks * BACKLOG_PER_THREAD;
        pool.work_until(|tasks| tasks.backlog() <= most, next_scanning);
    }
}
