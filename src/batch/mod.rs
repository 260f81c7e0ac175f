//! Many boards in, one record out for each, in order.
//!
//! ```text
//! source -> feed -> threads -> worker: read -> solver -> grader -> output -> sink
//! bytes     blocks             boards         outcomes  verdicts  lines, columns or totals
//! ```
//!
//! `input` decodes each input, guesses its schema once, and cuts it into blocks of whole records. The `pipeline` spreads
//! those over threads, where a worker reads a group of records, asks the solver, and hands the answers to `output`.
//! `formats` has what is particular to each format. The values that can be written are in `session/fields.rs`.

pub(crate) mod formats;
pub(crate) mod in_memory;
pub(crate) mod input;
pub(crate) mod output;
pub(crate) mod pipeline;
pub(crate) mod request;
