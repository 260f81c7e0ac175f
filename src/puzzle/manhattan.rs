//! A tile's *Manhattan distance* is the rows and columns between it and its home, its cell in the goal. A move takes
//! one tile one step, so the sum over the tiles is a lower bound on the moves.

use super::{size::MOST_CELLS, slide::SlideBoard};

/// The row and column of each tile's home.
#[derive(Clone)]
pub(crate) struct Homes([(u8, u8); MOST_CELLS]);

impl Homes {
    pub fn of(goal: &SlideBoard) -> Homes {
        let mut homes = [(0, 0); _];
        for_each_tile(goal, |tile, place| homes[usize::from(tile)] = place);
        Homes(homes)
    }

    #[inline]
    pub fn estimates(&self, board: &SlideBoard) -> Estimates {
        let mut estimates = Estimates::default();
        for_each_tile(board, |tile, (row, column)| {
            let (home_row, home_column) = self.0[usize::from(tile)];
            let distance = u32::from(row.abs_diff(home_row)) + u32::from(column.abs_diff(home_column));
            estimates.add_tile(if tile == 0 { 0 } else { distance });
        });
        estimates
    }
}

/// Visits each tile with its row and column, which are found without dividing.
#[inline(always)]
fn for_each_tile(board: &SlideBoard, mut visit: impl FnMut(u8, (u8, u8))) {
    for (row, tiles) in (0..).zip(board.cells().chunks(board.size().width())) {
        (0..).zip(tiles).for_each(|(column, &tile)| visit(tile, (row, column)));
    }
}

/// The two textbook heuristics. Neither counts the blank.
#[derive(Clone, Copy, Default)]
pub(crate) struct Estimates {
    pub manhattan: u32,
    /// The tiles that are not at home.
    pub misplaced: u32,
}

impl Estimates {
    #[inline(always)]
    pub(super) fn add_tile(&mut self, distance: u32) {
        self.manhattan += distance;
        self.misplaced += u32::from(distance > 0);
    }
}
