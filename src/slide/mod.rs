//! The sliding puzzle: its boards, the generator of its tables, and the two ways of answering from them.

mod alignment;
mod board;
pub(crate) mod complete;
mod gather;
mod graph;
pub(crate) mod patterns;
pub(crate) mod search;
mod size;
mod sweep;

pub(crate) use alignment::{Alignment, Shape};
pub(crate) use board::{Board, Numbering};
pub use size::Size;
pub(crate) use sweep::Progress;

/// Boards of up to this many cells have a complete table.
pub(crate) const COMPLETE_CELLS: usize = 12;
/// Boards of up to this many cells are solved.
pub(crate) const SOLVED_CELLS: usize = 16;
/// Boards of up to this many cells are read, tested for solvability and checked.
pub(crate) const MOST_CELLS: usize = 256;

fn blank_of(cells: &[u8]) -> usize {
    cells.iter().position(|&tile| tile == 0).unwrap_or(0)
}

pub(crate) const fn factorial(n: usize) -> usize {
    if n < 2 { 1 } else { n * factorial(n - 1) }
}
