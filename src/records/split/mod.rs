//! Where records and cells start and end in each format, whatever they mean.

mod alike;
mod blocks;
pub(super) mod csv;
pub(crate) mod json;
pub(crate) mod words;
