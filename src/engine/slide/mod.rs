//! The sliding puzzle: its boards, the generator of its tables, and the two ways of answering from them.

pub(crate) mod alignment;
pub(crate) mod complete;
pub(crate) mod gather;
pub(crate) mod graph;
pub(crate) mod patterns;
pub(crate) mod search;
pub(crate) mod sweep;
