//! A 3×3 shift board of colours, its moves, and which of them the fixed tiles allow.

use super::{
    moves::{Direction, Move},
    size::Size,
};

/// Every move, in move order: `L1 R1 D1 U1 L2 …`.
pub(crate) const MOVES: [Move; 12] = {
    let directions = [Direction::Left, Direction::Right, Direction::Down, Direction::Up];
    let mut moves = [Move::shift(Direction::Left, 1).unwrap(); 12];
    let mut i = 0;
    while i < 12 {
        moves[i] = Move::shift(directions[i % 4], i as u8 / 4 + 1).unwrap();
        i += 1;
    }
    moves
};

/// The triangles that share an edge with this one. Triangle `4 * cell + side` has its sides in [`Direction`]'s order.
pub(crate) fn touching(triangle: usize) -> impl Iterator<Item = usize> {
    let cell = triangle / 4;
    let side = triangle % 4;
    let beside = Size::THREE_BY_THREE.neighbour(cell, Direction::ALL[side]);
    [triangle ^ 2, triangle ^ 3].into_iter().chain(beside.map(|cell| 4 * cell + (side ^ 1)))
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct ShiftBoard {
    /// A plain symbol, or the colours of the up, down, left and right triangles, two bits each from the lowest.
    tiles: [u8; 9],
    /// A bit for each cell that holds a fixed tile.
    fixed: u16,
}

/// A bit for each row that can move, then one for each column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FreeLines(pub u8);

impl FreeLines {
    /// Whether some fixed tiles leave exactly these lines free: each locks a row *and* a column.
    pub fn is_possible(self) -> bool {
        (self.0 & 7 == 7) == (self.0 >> 3 == 7)
    }

    pub fn allows(self, step: Move) -> bool {
        step.line().is_some_and(|line| {
            line <= 3 && self.0 >> (line - 1 + 3 * u8::from(step.direction().is_vertical())) & 1 == 1
        })
    }
}

impl ShiftBoard {
    /// Makes a board from each tile's colours, and whether it is fixed.
    pub fn of_colours(tiles: [([u8; 4], bool); 9]) -> ShiftBoard {
        let fixed = (0..9).map(|cell| u16::from(tiles[cell].1) << cell).sum();
        let tiles = tiles.map(|(colours, _)| colours.iter().rev().fold(0, |tile, colour| tile << 2 | colour & 3));
        ShiftBoard { tiles, fixed }
    }

    /// A board of plain tiles that are told apart by these numbers, so that the search for colours can serve them too.
    pub fn of_symbols(tiles: [u8; 9]) -> ShiftBoard {
        ShiftBoard { tiles, fixed: 0 }
    }

    pub(super) fn tiles_mut(&mut self) -> &mut [u8] {
        &mut self.tiles
    }

    pub(crate) fn tile(&self, cell: usize) -> u8 {
        self.tiles[cell]
    }

    /// A tile's up, down, left and right colours.
    pub fn colours(&self, cell: usize) -> [u8; 4] {
        [0, 2, 4, 6].map(|shift| self.tiles[cell] >> shift & 3)
    }

    pub fn is_fixed(&self, cell: usize) -> bool {
        self.fixed >> cell & 1 == 1
    }

    pub(crate) fn free_lines(&self) -> FreeLines {
        let locks = (0..9).filter(|&cell| self.is_fixed(cell)).map(|cell| 1 << (cell / 3) | 8 << (cell % 3));
        FreeLines(locks.fold(0b111_111, |free, locked| free & !locked))
    }

    /// Makes the move, unless its line is locked or it is no shift, and says whether it did. This is for the search of
    /// 3×3 boards, which works on arrangements.
    pub fn shift(&mut self, step: Move) -> bool {
        let allowed = self.free_lines().allows(step);
        if allowed {
            self.tiles = Arrangement::START.shifted(step).tiles().map(|tile| self.tiles[usize::from(tile)]);
        }
        allowed
    }
}

/// For each cell, four bits that say in which cell its tile started.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Arrangement(pub u64);

impl Arrangement {
    pub const START: Arrangement = Arrangement(0x8_7654_3210);
    pub const BITS: u32 = 36;
    /// A move is a cycle of three tiles, so only the even half of the 9! orders can be reached.
    pub const COUNT: usize = 181_440;

    /// A *masked rotation*: the line's three cells are cut out of the word, and shifted both ways. The mask keeps the
    /// two that stay in the line from one shift, and the one that wraps round from the other.
    #[inline(always)]
    pub fn shifted(self, step: Move) -> Arrangement {
        const FIRST_COLUMN: u64 = 0xf00_f00f;
        const FIRST_ROW: u64 = 0xfff;
        let line = u32::from(step.line().unwrap_or(1) - 1);
        let direction = step.direction() as usize;
        // In bits, from cell to cell along the line, and from line to line.
        let along = [12, 12, 4, 4][direction];
        let across = 16 - along;
        let mask = [FIRST_COLUMN, FIRST_COLUMN, FIRST_ROW, FIRST_ROW][direction] << (across * line);
        // Down or right is up or left twice.
        let back = along << (direction & 1);
        let cells = self.0 & mask;
        let rotated = (cells >> back | cells << (3 * along - back)) & mask;
        Arrangement(self.0 ^ cells | rotated)
    }

    #[inline(always)]
    pub fn tiles(self) -> [u8; 9] {
        std::array::from_fn(|cell| (self.0 >> (4 * cell) & 15) as u8)
    }

    /// Half the Lehmer rank, which is different for each arrangement that can be reached.
    #[inline(always)]
    pub fn rank(self) -> usize {
        // Nibble `t` counts the tiles not yet met that are smaller than tile `t`.
        let mut smaller = Arrangement::START.0;
        let mut rank = 0;
        for cell in 0..7 {
            let nibble = 4 * (self.0 >> (4 * cell) & 15);
            rank = rank * (9 - cell) + (smaller >> nibble & 15);
            smaller = smaller.wrapping_sub(0x1_1111_1110 << nibble);
        }
        rank as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_masked_rotation_moves_one_line_and_wraps_round() {
        for (step, tiles) in [
            ("L1", [1, 2, 0, 3, 4, 5, 6, 7, 8]),
            ("R3", [0, 1, 2, 3, 4, 5, 8, 6, 7]),
            ("U2", [0, 4, 2, 3, 7, 5, 6, 1, 8]),
            ("D3", [0, 1, 8, 3, 4, 2, 6, 7, 5]),
        ] {
            assert_eq!(Arrangement::START.shifted(step.parse().unwrap()).tiles(), tiles, "{step}");
        }
    }
}
