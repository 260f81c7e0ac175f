//! The sliding puzzle: its boards, the generator of its tables, and the two ways of answering from them.

pub(crate) mod alignment;
pub(crate) mod complete;
pub(crate) mod gather;
pub(crate) mod graph;
pub(crate) mod patterns;
pub(crate) mod search;
pub(crate) mod sweep;

/// Boards of up to this many cells have a complete table.
pub(crate) const COMPLETE_CELLS: usize = 12;
/// Boards of up to this many cells are solved.
pub(crate) const SOLVED_CELLS: usize = 16;

fn blank_of(cells: &[u8]) -> usize {
    cells.iter().position(|&tile| tile == 0).unwrap_or(0)
}

pub(crate) const fn factorial(n: usize) -> usize {
    if n < 2 { 1 } else { n * factorial(n - 1) }
}
