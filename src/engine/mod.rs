//! The ways of answering a board, each with the generator of its tables.

pub(crate) mod relabel;
pub(crate) mod search;
pub(crate) mod shift;
pub(crate) mod slide;

mod bits;
pub(crate) mod halt;
