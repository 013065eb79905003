//! The coordinating worker's side of the Patterns tab: it counts in rounds, and the pool reads the blocks.

use std::cell::RefCell;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use crate::search::{Filter, PatternCounter, Patterns};
use crate::web::engine::{Case, Registry, Request};
use crate::web::lines::requests::{corpus, solve};

pub(in crate::web::tabs) fn register(registry: &mut Registry) {
    registry.add_request::<CountPatterns>();
}

thread_local! {
    static UNDER_WAY: RefCell<Option<PatternCounter>> = const { RefCell::new(None) };
}

/// One round of the count.
#[derive(Serialize, Deserialize)]
pub(super) struct CountPatterns(pub Filter);

#[derive(Serialize, Deserialize)]
pub(super) enum Counted {
    /// In per cent.
    Partly(usize),
    All(Patterns),
}

impl Request for CountPatterns {
    type Response = Result<Counted, String>;

    async fn run(self, case: Rc<Case>) -> Self::Response {
        let (corpus, Self(filter)) = (corpus(&case), self);
        let kept = UNDER_WAY.take().filter(|it| it.serves(&corpus, &filter));
        let mut counter = kept.unwrap_or_else(|| PatternCounter::new(corpus, filter));
        let answers = solve(&case, counter.plan()).await?;
        counter.learn(answers);
        let Some(progress) = counter.progress() else {
            return Ok(Counted::All(counter.finish()));
        };
        UNDER_WAY.set(Some(counter));
        Ok(Counted::Partly(progress))
    }
}
