//! Finds the boards in plain text, where some take one line and some a grid of several, and titles may stand above them.

pub(crate) mod flaw;
pub(crate) mod framer;
mod grid;
mod odd_grids;
pub(crate) mod precedent;
pub(crate) mod single;
pub(crate) mod text;
