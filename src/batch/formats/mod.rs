//! What is particular to each format.
//!
//! A format of text has three parts. `split` finds where records and cells start and end, whatever they mean. That depends
//! only on the text from a record's start, so an input can be cut into blocks before any of it is understood. `sniff`
//! guesses the columns, and `read` parses a record. Typed columns, such as those of `parquet`, go through `columnar`.

pub(crate) mod columnar;
pub(crate) mod contest;
pub(crate) mod csv;
pub(crate) mod json;
pub(crate) mod parquet;
pub(crate) mod text;
pub(crate) mod words;
