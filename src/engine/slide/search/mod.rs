//! What the search needs for a sliding board: its `moves`, and two heuristics. `manhattan` needs no table, though a
//! `perimeter` helps it with many near boards. `additive` adds up pattern databases, and keeps a `tally` of each view.
//!
//! # Duplicate pruning
//!
//! IDA* remembers no boards, so it searches below one again each time that other moves lead to it. Many such
//! *duplicates* can be known in advance, whatever the tiles are:
//!
//! ```text
//! left, right     is the same as no move at all
//! d r u l d r     is the same as r d l u r d: one and a half times round a 2×2 square, either way
//! ```
//!
//! Of sequences with the same effect, only the first in move order is kept. `pruning` compiles the others, of up to 13
//! moves, into an automaton. A node carries its state, so ruling a move out takes one look-up. The first shortest
//! solution contains no duplicate, but later ones may, so a search for all of them prunes only moves that undo the
//! last.

pub(crate) mod additive;
#[cfg(test)]
mod duplicates;
pub(crate) mod manhattan;
pub(crate) mod moves;
pub(crate) mod perimeter;
pub(crate) mod pruning;
mod tally;
#[cfg(test)]
mod tests;
