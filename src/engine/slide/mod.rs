//! The sliding puzzle, in single steps to one goal: `complete` tables for small boards, and a `search` on a
//! `pattern_database` for larger ones.
//!
//! # One table for many goals
//!
//! Renaming the tiles changes no distance, and nor does a `symmetry` of the board. So a table depends only on the size
//! and on where the goal's blank is, and an `alignment` translates any goal to it.
//!
//! # The index
//!
//! Both kinds of table number a position in two parts: *which cells* the tiles are in, and *in what order* they stand
//! when the cells are read row by row. Those cells may wall the others off into *regions*. The cells, with the region
//! that the blank is in, are a node of the table's `graph`, which is not the search's tree. The orders are that node's
//! *block* of entries, each at its *Lehmer rank*, which is its place among all the orders when they are sorted.
//!
//! ```text
//! . A .     cells {1, 3, 8}      B slides right:  cells {1, 4, 8}, order A B C
//! B . .     order A B C          A slides down:   cells {3, 4, 8}, order B A C
//! . . C
//! ```
//!
//! A sideways move keeps the order, and a vertical one takes a tile past a few others. So a move does the same simple
//! thing to a whole block: it copies long runs of entries, or applies one fixed byte shuffle (`gather`).
//!
//! # The sweep
//!
//! A breadth-first search from the goal would fill the table an entry at a time, all over memory. The `sweep` instead
//! sets `entry = min(entry, neighbour + 1)` for whole blocks, 32 entries an instruction, and repeats that until nothing
//! changes. By then each entry is one more than its least neighbour, which holds only of the true distances.

pub(crate) mod alignment;
pub(crate) mod cell_set;
pub(crate) mod complete;
pub(crate) mod directory;
pub(crate) mod gather;
pub(crate) mod graph;
pub(crate) mod pattern_database;
pub(crate) mod search;
pub(crate) mod sweep;
pub(crate) mod symmetry;
