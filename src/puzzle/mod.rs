//! The puzzles as values and rules. Nothing here reads text or files.
//!
//! A `board` is a `slide` board, a `shift` board of colours, or one of `symbols`. Its `outline` is its size, walls and
//! number of blanks, and its `move_set` says how it moves. A `goal` is what the user asks for, such as `last`, and fits many
//! sizes. For one kind of board it becomes a `target`: one board, connected colours, or a `class_goal`, which says what
//! class of tile each cell must have. Parity decides `solvability`, and among walls, the `obstacles` in each of the
//! outline's `blocks`. Solving gives an `outcome`, and a `replay` of an answer a `verdict`, and perhaps a `detour`.

pub(crate) mod blocks;
pub(crate) mod board;
pub(crate) mod class_goal;
pub(crate) mod goal;
pub(crate) mod manhattan;
pub(crate) mod metric;
pub(crate) mod move_set;
pub(crate) mod moves;
pub(crate) mod obstacles;
pub(crate) mod outcome;
pub(crate) mod outline;
pub(crate) mod parity;
pub(crate) mod shift;
pub(crate) mod size;
pub(crate) mod slide;
pub(crate) mod solvability;
pub(crate) mod symbols;
pub(crate) mod target;

pub(crate) mod invalid;
pub(crate) mod regions;

pub(crate) mod detour;
pub(crate) mod replay;
pub(crate) mod verdict;
pub(crate) mod words;
mod wrong_tiles;
