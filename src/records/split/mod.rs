//! Where records and cells start and end in each format, whatever they mean.

mod alike;
pub(super) mod csv;
pub(crate) mod framer;
pub(crate) mod grid;
pub(crate) mod json;
pub(crate) mod precedent;

pub(crate) mod words;
