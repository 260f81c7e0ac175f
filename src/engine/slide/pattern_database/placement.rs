//! Where one pattern's tiles are, and which of the table's entries that is.

use crate::engine::{
    bits::move_digit,
    slide::{
        cell_set::{CellSet, position},
        directory::{Directory, MOST_TILES},
        graph::factorial,
    },
};

/// The order of a pattern's tiles in the cells they occupy, three bits a tile. A pattern of under eight tiles is
/// padded in front with tiles that never move, which leaves its ranks as they are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::engine::slide) struct Placement {
    pub occupied: CellSet,
    pub order: u32,
}

impl Placement {
    /// Moves the tile in cell `from` to the free cell `to`, in a pattern with this padding. It keeps to 32 bits and has
    /// no branch, so that a loop over it is vectorised.
    #[inline(always)]
    pub fn slide(self, padding: u32, from: u32, to: u32) -> Placement {
        let Placement { occupied, order } = self;
        let left = 1 << (from % 32);
        let entered = 1 << (to % 32);
        let after = occupied ^ left ^ entered;
        // A tile's place in the order is the number of the pattern's tiles in earlier cells.
        let old_place = (occupied & (left - 1)).count_ones() + padding;
        let new_place = (after & (entered - 1)).count_ones() + padding;
        Placement { occupied: after, order: move_digit(order, old_place, new_place) }
    }
}

/// The share of the Lehmer rank that comes from the first four tiles, and from the last four.
static RANKS: ([u16; 4096], [u8; 4096]) = {
    let mut first = [0; 4096];
    let mut last = [0; 4096];
    let mut four = 0usize;
    while four < 4096 {
        let mut pair = 0;
        let mut digits: [usize; 4] = [four & 7, four >> 3 & 7, four >> 6 & 7, four >> 9];
        let tiles = digits;
        while pair < 16 {
            let a = pair / 4;
            let b = pair % 4;
            if a < b && tiles[a] < tiles[b] {
                digits[b] = digits[b].saturating_sub(1);
            } else if a < b {
                last[four] += factorial(3 - a) as u8;
            }
            pair += 1;
        }
        first[four] = (digits[0] * 5040 + digits[1] * 720 + digits[2] * 120 + digits[3] * 24) as u16;
        four += 1;
    }
    (first, last)
};

/// One pattern's part of a table.
#[derive(Clone, Copy, Default)]
pub(in crate::engine::slide) struct Pattern {
    pub homes: CellSet,
    pub padding: u8,
    block: u32,
    /// In bits, from the payload's start.
    start: u64,
}

impl Pattern {
    /// For the tiles with these homes, whose entries start at this byte of the payload.
    pub fn new(homes: CellSet, start: usize) -> Pattern {
        let tiles = homes.count_ones() as usize;
        Pattern { homes, padding: (MOST_TILES - tiles) as u8, block: factorial(tiles) as u32, start: 8 * start as u64 }
    }

    /// Which bit of the payload is this placement's entry.
    #[inline(always)]
    pub fn entry(&self, directory: &Directory, placement: Placement, blank: usize) -> u64 {
        let order = placement.order as usize;
        let rank = u64::from(RANKS.0[order & 4095]) + u64::from(RANKS.1[order >> 12 & 4095]);
        self.start + directory.node(placement.occupied, blank) as u64 * u64::from(self.block) + rank
    }

    /// The placement when each cell holds the tile whose home is `home_of(cell)`.
    pub fn place(&self, cells: usize, home_of: impl Fn(usize) -> usize) -> Placement {
        let own = (0..cells).filter(|&cell| self.homes >> home_of(cell) & 1 == 1);
        let tiles = own.clone().map(|cell| u32::from(self.padding) + position(self.homes, home_of(cell)) as u32);
        let order =
            (0..u32::from(self.padding)).chain(tiles).zip((0..).step_by(3)).map(|(tile, shift)| tile << shift).sum();
        Placement { occupied: own.map(|cell| 1 << cell).sum(), order }
    }
}
