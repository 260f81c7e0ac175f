//! When a shift board is solved: when its symbols match, or when a flood fill finds each colour in one region.

use super::shift::{Arrangement, ShiftBoard};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ShiftGoal {
    /// Each colour is one region.
    Connected,
    Symbols([u8; 9]),
}

impl ShiftGoal {
    pub fn is_met(self, board: &ShiftBoard) -> bool {
        match self {
            ShiftGoal::Connected => Triangles::new(board).are_connected(Arrangement::START.tiles()),
            ShiftGoal::Symbols(goal) => (0..9).all(|cell| board.tile(cell) == goal[cell]),
        }
    }
}

/// For each tile and colour, the triangles of that colour when the tile is in cell 0. A triangle is bit
/// `9 * side + cell`, so shifting puts the tile in another cell.
pub(crate) struct Triangles([[u64; 4]; 16]);

impl Triangles {
    pub fn new(board: &ShiftBoard) -> Triangles {
        let mut triangles = [[0; 4]; 16];
        for (tile, by_colour) in triangles[..9].iter_mut().enumerate() {
            for (side, colour) in board.colours(tile).into_iter().enumerate() {
                by_colour[usize::from(colour)] |= 1 << (9 * side);
            }
        }
        Triangles(triangles)
    }

    /// Floods all four colours at once, each from one of its triangles.
    #[inline(always)]
    pub fn are_connected(&self, tiles: [u8; 9]) -> bool {
        const SIDE: u64 = 0x1ff;
        const NOT_LAST_COLUMN: u64 = 0b011_011_011;
        let mut colours = [0; 4];
        for (cell, tile) in tiles.into_iter().enumerate() {
            for (triangles, own) in colours.iter_mut().zip(self.0[usize::from(tile & 15)]) {
                *triangles |= own << cell;
            }
        }
        let mut flooded = colours.map(|triangles| triangles & triangles.wrapping_neg());
        loop {
            let grown: [u64; 4] = std::array::from_fn(|colour| {
                let [up, down, left, right] = [0, 9, 18, 27].map(|side| flooded[colour] >> side & SIDE);
                let upright = up | down;
                let sideways = left | right;
                let into_up = sideways | down << 3 & SIDE;
                let into_down = sideways | up >> 3;
                let into_left = upright | (right & NOT_LAST_COLUMN) << 1;
                let into_right = upright | left >> 1 & NOT_LAST_COLUMN;
                flooded[colour] | (into_up | into_down << 9 | into_left << 18 | into_right << 27) & colours[colour]
            });
            if grown == flooded {
                return flooded == colours;
            }
            flooded = grown;
        }
    }
}
