//! Finds the boards in plain text, where some take one line and some a grid of several, and titles may stand above
//! them.
//!
//! The `framer` reads a line. If that is only a row, it gathers a `grid` until a bracket, a size or the shape ends it.
//! The input may not all be here yet (`text`), so each question has three answers: found, no, and wait for more.

pub(crate) mod flaw;
pub(crate) mod framer;
mod grid;
mod letter_grid;
mod odd_grids;
pub(crate) mod precedent;
pub(crate) mod single;
pub(crate) mod text;
