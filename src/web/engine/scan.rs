//! Runs the scheduler's tasks on the pool. Only the folds of long texts stay on this worker.

use std::collections::BTreeMap;

use futures_channel::mpsc::{self, UnboundedSender};
use futures_util::{FutureExt, StreamExt};
use wasm_bindgen_futures::spawn_local;

use super::blob::BlobText;
use super::input::SentInput;
use super::peer::Gone;
use super::pool::{self, Turn};
use super::scan_tasks::{OpenInputs, Opened, SEGMENT, ScanBatch, SiftSegment, Unpacked};
use crate::analysis::ScanOptions;
use crate::analysis::load::{LoadedSource, ToScan};
use crate::analysis::schedule::{Capacity, Scheduler, SegmentId, SiftedSegment, Sources, TextId};
use crate::source::Text;

/// Each stream has a price, so a log is read in longer ones. A document is not, since its digests hold all its text.
const LOG_SEGMENT: usize = 16 << 20;

/// What a worker has sent.
enum Report {
    Unpacked(Unpacked),
    Opened(Opened),
    Scanned(Sources),
    Sifted(SegmentId, SiftedSegment),
}

struct Scan {
    scheduler: Scheduler<SentInput, BlobText>,
    options: ScanOptions,
    /// Where each source's lines can be read again.
    texts: BTreeMap<TextId, BlobText>,
    reports: UnboundedSender<Result<Report, Gone>>,
}

/// Gives each source with the position of its input.
pub(super) async fn scan_all(
    to_scan: ToScan<SentInput>,
) -> Result<Vec<(usize, LoadedSource<BlobText>)>, Gone> {
    let (sender, mut reports) = mpsc::unbounded();
    let mut turn = Turn::begin();
    let mut scan = Scan::new(to_scan, sender);
    while !scan.scheduler.is_done() {
        scan.deal_tasks();
        if let Some(mut folding) = scan.scheduler.next_folding() {
            scan.deal_tasks();
            while folding.step(&scan.options, |text| text) {
                turn.pause_if_long().await?;
                while let Some(Some(report)) = reports.next().now_or_never() {
                    scan.take(report?);
                    scan.deal_tasks();
                }
            }
            scan.scheduler.folded(folding);
        } else {
            scan.take(reports.next().await.ok_or(Gone)??);
            turn.pause_if_long().await?;
        }
    }
    let mut sources = Vec::new();
    for (id, scanned) in scan.scheduler.finish() {
        let text = scan.texts[&id].clone();
        sources.push((id.input, LoadedSource { scanned, text }));
    }
    Ok(sources)
}

impl Scan {
    fn new(to_scan: ToScan<SentInput>, reports: UnboundedSender<Result<Report, Gone>>) -> Self {
        let capacity = Capacity {
            tasks: pool::capacity(),
            segment_bytes: SEGMENT,
            log_segment_bytes: LOG_SEGMENT,
        };
        let mut scheduler = Scheduler::new(&to_scan.options, capacity, to_scan.observations);
        let mut texts = BTreeMap::new();
        for (position, input) in to_scan.inputs {
            texts.insert(TextId::first_of(position), input.bytes.clone());
            if !scheduler.add_if_long_file(position, &input.name, &input.bytes, &input.bytes) {
                let size = input.bytes.size();
                scheduler.add_input(position, input, Some(size));
            }
        }
        Self {
            scheduler,
            options: to_scan.options,
            texts,
            reports,
        }
    }

    fn deal_tasks(&mut self) {
        while pool::has_room() && (self.deal_segment() || self.deal_batch()) {}
        while pool::has_idle_worker() && self.deal_opening() {}
    }

    fn deal_segment(&mut self) -> bool {
        let Some(segment) = self.scheduler.next_segment() else {
            return false;
        };
        let reply = pool::run(SiftSegment {
            text: segment.text.part(segment.bytes.clone()),
            bytes: segment.bytes,
            is_of_file: segment.is_of_file,
            list: segment.list,
            options: self.options.clone(),
        });
        self.expect(reply, move |pieces| Report::Sifted(segment.id, pieces));
        true
    }

    fn deal_batch(&mut self) -> bool {
        let Some((batch, text)) = self.scheduler.next_batch() else {
            return false;
        };
        let options = self.options.clone();
        let task = ScanBatch {
            batch,
            text,
            options,
        };
        self.expect(pool::run(task), Report::Scanned);
        true
    }

    fn deal_opening(&mut self) -> bool {
        let Some(inputs) = self.scheduler.next_opening() else {
            return false;
        };
        let options = self.options.clone();
        let reports = self.reports.clone();
        let reply = pool::run_alone(OpenInputs { inputs, options }, move |unpacked| {
            reports.unbounded_send(Ok(Report::Unpacked(unpacked))).ok();
        });
        self.expect(reply, Report::Opened);
        true
    }

    fn expect<T>(
        &self,
        reply: impl Future<Output = Result<T, Gone>> + 'static,
        report: impl FnOnce(T) -> Report + 'static,
    ) {
        let reports = self.reports.clone();
        spawn_local(async move {
            // Nobody listens once the scan was cancelled.
            reports.unbounded_send(reply.await.map(report)).ok();
        });
    }

    fn take(&mut self, report: Report) {
        match report {
            Report::Unpacked(Unpacked { contents, text }) => {
                self.scheduler.unpacked(contents, text)
            }
            Report::Opened(opened) => {
                for (id, frames) in opened.kept {
                    let text = BlobText::packed(&opened.store, frames);
                    self.texts.insert(id, text);
                }
                self.scheduler.end_task(opened.sources);
            }
            Report::Scanned(sources) => self.scheduler.end_task(sources),
            Report::Sifted(id, pieces) => self.scheduler.sifted(id, pieces),
        }
    }
}
