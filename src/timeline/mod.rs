//! Observations in, stretches out.

mod clock;

pub(crate) use clock::SourceClock;
