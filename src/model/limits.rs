//! The engine's limits, each set above what people bring.

/// Bytes of one line that are read. The rest is cut and flagged, unless the line is a JSON document.
pub(crate) const LINE_BYTES: usize = 1 << 20;

/// Levels of nesting in a JSON or YAML document. Anything deeper is left out and flagged.
pub(crate) const DOCUMENT_DEPTH: usize = 128;

/// Values in one object. A list of objects is read item by item and has no such limit.
pub(crate) const OBJECT_VALUES: usize = 1_000_000;

/// Observations kept for one source.
pub(crate) const OBSERVATIONS: usize = 3_000_000;

/// Observations kept for all sources together. Twice as many overflow the 4 GB that a browser gives a worker.
pub(crate) const CASE_OBSERVATIONS: usize = 3_000_000;

/// Distinct errors that are kept for one source, and as many warnings. Past it, the rarest are dropped.
pub(crate) const ERROR_MESSAGES: usize = 2_000;

/// Problems listed for one source.
pub(crate) const PROBLEMS: usize = 100;

/// Bytes of a message that an observation keeps.
pub(crate) const MESSAGE_BYTES: usize = 1_000;

/// Lines that are kept of each log's end, for a finding to show.
pub(crate) const LAST_LINES: usize = 5;
