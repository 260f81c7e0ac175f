//! Where records and cells start and end in each format, whatever they mean. That depends only on the text from a
//! record's start, so an input can be cut into blocks for threads before any of it is understood.

mod alike;
mod blocks;
pub(super) mod csv;
pub(crate) mod json;
pub(crate) mod words;
