//! The sliding puzzle: the generator of its tables, look-ups in complete ones, and the search.

pub(crate) mod alignment;
pub(crate) mod cell_set;
pub(crate) mod complete;
pub(crate) mod directory;
pub(crate) mod gather;
pub(crate) mod graph;
pub(crate) mod pattern_database;
pub(crate) mod route;
pub(crate) mod search;
pub(crate) mod sweep;
pub(crate) mod symmetry;
