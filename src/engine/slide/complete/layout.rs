//! The sizes of a complete table's parts.

use crate::engine::slide::{alignment::TableShape, graph::factorial};

/// Boards of up to this many cells have a complete table.
pub(crate) const COMPLETE_CELLS: usize = 12;

/// The number of solvable boards with the blank in any one cell.
pub(super) fn block(shape: TableShape) -> usize {
    factorial(shape.size().cells() - 1) / 2
}

/// The number of solvable boards.
pub(super) fn boards(shape: TableShape) -> usize {
    shape.size().cells() * block(shape)
}

pub(crate) fn length(shape: TableShape) -> usize {
    boards(shape) + shape.size().cells().div_ceil(2) * block(shape)
}
