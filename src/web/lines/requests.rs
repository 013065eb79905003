//! The workers' side of the pane: the coordinator keeps the pager, and the pool reads the blocks.

use std::cell::RefCell;
use std::ops::Range;
use std::rc::Rc;
use std::thread::LocalKey;

use serde::{Deserialize, Serialize};

use crate::redact::Redactor;
use crate::search::{
    Answer, Corpus, Cursor, Direction, Filter, Histogram, Job, PageRequest, Pager, Purpose, Reply,
    Reveal, Start, as_text,
};
use crate::web::engine::{Attached, BlobText, Case, Registry, Request, Task, blob_of, pool};
use crate::web::share::ExportRedaction;

pub(crate) fn register(registry: &mut Registry) {
    registry.add_request::<Fetch>();
    registry.add_request::<Export>();
    registry.add_request::<Survey>();
    registry.add_task::<Search>();
}

/// Below this size a plain read is quicker than setting up a stream.
const WORTH_A_STREAM: u64 = 512 << 10;
const MOST_BUFFER_KEPT: usize = 16 << 20;
const ROWS_IN_A_PIECE: usize = 50_000;

type Slot = RefCell<Option<Pager>>;

thread_local! {
    static CORPUS: RefCell<Option<(u32, Rc<Corpus>)>> = const { RefCell::new(None) };
    static ON_SCREEN: Slot = const { RefCell::new(None) };
    static EXPORTING: Slot = const { RefCell::new(None) };
    /// Of the export under way, so that a name has one alias in all its pieces.
    static REDACTOR: RefCell<Option<Redactor>> = const { RefCell::new(None) };
    /// One for each task that a worker has under way at once.
    static BUFFERS: RefCell<Vec<Vec<u8>>> = const { RefCell::new(Vec::new()) };
}

/// One round of the search on screen.
#[derive(Serialize, Deserialize)]
pub(crate) struct Fetch {
    pub filter: Filter,
    pub reveals: Vec<Reveal>,
    pub ask: PageRequest,
}

impl Request for Fetch {
    type Response = Result<Reply, String>;

    async fn run(self, case: Rc<Case>) -> Self::Response {
        round(&ON_SCREEN, Purpose::Display, &case, self).await
    }
}

/// The next piece of the filtered lines as text.
#[derive(Serialize, Deserialize)]
pub(crate) struct Export {
    pub filter: Filter,
    pub from: Cursor,
    pub redaction: ExportRedaction,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Piece {
    pub text: Attached,
    pub next: Option<Cursor>,
}

impl Request for Export {
    type Response = Result<Piece, String>;

    async fn run(self, case: Rc<Case>) -> Self::Response {
        let (scope, start) = (self.filter.scope, Start::Cursor(self.from));
        let ask = PageRequest {
            start,
            direction: Direction::Forward,
            rows: ROWS_IN_A_PIECE,
        };
        let fetch = Fetch {
            filter: self.filter,
            reveals: Vec::new(),
            ask,
        };
        if self.from == Cursor::START {
            // An export that was stopped may have had another redaction.
            EXPORTING.take();
            REDACTOR.take();
        }
        let keep_secrets = self.redaction.redaction.keep_secrets;
        let reply = round(&EXPORTING, Purpose::Export { keep_secrets }, &case, fetch).await?;
        let mut text = as_text(&reply.rows, &corpus(&case), scope);
        REDACTOR.with_borrow_mut(|redactor| {
            let redactor = redactor.get_or_insert_with(|| self.redaction.redactor(&case));
            if redactor.renames() {
                redactor.learn_from(&text);
                text = redactor.renamed(&text);
            }
        });
        if reply.is_last {
            EXPORTING.take();
            REDACTOR.take();
        }
        let text = Attached(blob_of(text.as_bytes()));
        let next = reply.rows.last().map_or(self.from, |row| row.cursor.next());
        Ok(Piece {
            text,
            next: (!reply.is_last).then_some(next),
        })
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Survey;

impl Request for Survey {
    type Response = Histogram;

    async fn run(self, case: Rc<Case>) -> Histogram {
        let corpus = corpus(&case);
        // If the text cannot be read the index still gives a picture, and the lines pane says what is wrong.
        Histogram::new(
            &corpus,
            solve(&case, Histogram::plan(&corpus))
                .await
                .unwrap_or_default(),
        )
    }
}

/// A job, with the text for each of its reads.
#[derive(Serialize, Deserialize)]
pub(crate) struct Search {
    job: Job,
    texts: Vec<(BlobText, Range<u64>)>,
}

impl Task for Search {
    type Output = Result<Vec<Answer>, String>;

    async fn run(self) -> Self::Output {
        let (solve, mut answers) = (self.job.solver(), Vec::new());
        let mut buffer = BUFFERS.with_borrow_mut(Vec::pop).unwrap_or_default();
        let mut short_reads = Vec::new();
        for (at, (text, bytes)) in self.texts.into_iter().enumerate() {
            if bytes.end - bytes.start < WORTH_A_STREAM {
                short_reads.push((at, text, bytes));
            } else {
                text.read_into(bytes, &mut buffer)
                    .await
                    .map_err(|error| error.to_string())?;
                answers.extend(solve(at, &buffer));
            }
        }
        BlobText::read_each(short_reads, |at, text| answers.extend(solve(at, text)))
            .map_err(|error| error.to_string())?;
        if buffer.capacity() <= MOST_BUFFER_KEPT {
            BUFFERS.with_borrow_mut(|spare| spare.push(buffer));
        }
        Ok(answers)
    }
}

pub(crate) fn corpus(case: &Case) -> Rc<Corpus> {
    CORPUS.with_borrow_mut(|kept| {
        kept.take_if(|(revision, _)| *revision != case.revision);
        let indexes = case
            .sources
            .iter()
            .map(|held| held.scanned.index.as_slice());
        kept.get_or_insert_with(|| (case.revision, Rc::new(Corpus::new(&case.report.0, indexes))))
            .1
            .clone()
    })
}

async fn round(
    slot: &'static LocalKey<Slot>,
    purpose: Purpose,
    case: &Case,
    fetch: Fetch,
) -> Result<Reply, String> {
    let corpus = corpus(case);
    let kept = slot
        .take()
        .filter(|pager| pager.serves(&corpus, &fetch.filter));
    let mut pager = kept.unwrap_or_else(|| Pager::new(corpus, fetch.filter, purpose));
    pager.reveal(&fetch.reveals);
    let answers = solve(case, pager.plan(&fetch.ask)).await?;
    pager.learn(answers);
    let reply = pager.reply(&fetch.ask);
    slot.set(Some(pager));
    Ok(reply)
}

pub(crate) async fn solve(case: &Case, jobs: Vec<Job>) -> Result<Vec<Answer>, String> {
    let tasks = jobs.into_iter().map(|job| {
        let texts = job.reads().map(|(source, bytes)| {
            (
                case.sources[source.0 as usize].text.part(bytes.clone()),
                bytes,
            )
        });
        Search {
            texts: texts.collect(),
            job,
        }
    });
    let (mut outputs, mut answers) = (pool::in_order(tasks), Vec::new());
    while let Some(output) = outputs.next().await {
        answers.extend(output.map_err(|gone| gone.to_string())??);
    }
    Ok(answers)
}
