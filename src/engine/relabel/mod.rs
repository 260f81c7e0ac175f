//! The engine for every other rule: multi-tile moves, loose goals, and shift boards of any size.
//!
//! A `labelling` makes several tiles look alike, until their arrangements are few enough to list. The `generator` searches
//! those backwards from the goal with the puzzle's own `move_generator` of moving, and the result is stored in `parts`. A `heuristic`
//! looks a board up under each symmetry. If the labelling loses nothing, the guide's `descent` is the answer, and it has a
//! `census`. Otherwise the guide is a lower bound for the search, as `displacement` is where there is no table.

pub(crate) mod census;
pub(crate) mod descent;
pub(crate) mod displacement;
mod expansion;
mod generator;
mod graph;
pub(crate) mod heuristic;
pub(crate) mod labelling;
mod masks;
pub(crate) mod moves;
pub(crate) mod parts;
