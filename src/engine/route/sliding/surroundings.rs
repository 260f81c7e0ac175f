//! Which of the blank's neighbours would come nearer home by moving. A network could work that out, but it would spend
//! much of itself on it, so it is told.

use crate::{
    engine::route::slides::TileMove,
    puzzle::{moves::Direction, size::Size},
};

/// No network's board has more cells.
pub const CELLS: usize = 64;

/// The kinds of tiles that the blank may have around it.
pub const SURROUNDINGS: usize = 256;

/// Says what lies around the blank: two bits for each direction, which are 0 at the border, and otherwise 1, 2 or 3
/// as the tile there has its home behind the blank, in its own line, or beyond it.
pub struct Surroundings {
    neighbours: [[u8; 4]; CELLS],
    /// For each direction, how far that way each cell is.
    reaches: [[u8; CELLS]; 4],
}

impl Surroundings {
    pub fn new(size: Size) -> Surroundings {
        let mut all = Surroundings { neighbours: size.neighbours(Direction::ALL), reaches: [[0; _]; _] };
        for cell in 0..size.cells() {
            let (row, column) = size.place(cell);
            for (reaches, reach) in all.reaches.iter_mut().zip([CELLS - row, row, CELLS - column, column]) {
                reaches[cell] = reach as u8;
            }
        }
        all
    }

    /// The same surroundings on the transposed board.
    pub fn transposed(kinds: usize) -> usize {
        (kinds as u8).rotate_left(4).into()
    }

    /// The blank's surroundings after a step from a board with these tiles.
    #[inline(always)]
    pub fn after(&self, tiles: &[u8; CELLS], step: TileMove) -> usize {
        let mut kinds = 0;
        for (way, (cell, reaches)) in
            self.neighbours[usize::from(step.from) % CELLS].into_iter().zip(&self.reaches).enumerate()
        {
            let tile = std::hint::select_unpredictable(cell == step.to, step.tile, tiles[usize::from(cell) % CELLS]);
            let home = reaches[usize::from(tile) % CELLS];
            let at = reaches[usize::from(cell) % CELLS];
            let kind = 1 + usize::from(home >= at) + usize::from(home > at);
            kinds |= (kind * usize::from(cell != step.from)) << (2 * way);
        }
        kinds
    }
}
