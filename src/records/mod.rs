//! Many boards in, one record out for each, in order.
//!
//! ```text
//! source -> feed -> pipeline -> worker: read -> solver -> grader -> output -> sink
//! bytes     blocks  threads             boards  outcomes  verdicts  lines, columns or totals
//! ```
//!
//! A `source` decodes an input, and `sniff` guesses its `schema` from its first lines, once. The `feed` cuts it into
//! blocks of whole records, and the `pipeline` spreads those over threads. There a `worker` takes a group of records
//! from the format's reader in `read`, asks the solver, and has them written as the `layout` says.
//!
//! `split` has each format's syntax, and `columnar` the way in and out for typed columns, such as those of `parquet`.
//! The values that can be written are in `session/fields.rs`.

pub(crate) mod columnar;
pub(crate) mod compression;
pub(crate) mod contest;
pub(crate) mod cursor;
pub(crate) mod fast_path;
pub(crate) mod feed;
pub(crate) mod flaw;
pub(crate) mod hints;
pub(crate) mod json_list;
pub(crate) mod json_string;
pub(crate) mod layout;
mod output;
pub(crate) mod parquet;
pub(crate) mod pipeline;
pub(crate) mod read;
mod remarks;
pub(crate) mod request;
pub(crate) mod results;
pub(crate) mod schema;
pub(crate) mod single;
pub(crate) mod sniff;
pub(crate) mod source;
pub(crate) mod split;
pub(crate) mod summary;
pub(crate) mod undecoded;
pub(crate) mod worker;
pub(crate) mod writer;

#[cfg(test)]
mod tests;
