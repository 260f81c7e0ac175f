//! What the kernels for placements take and give, and the constants that their vector forms share.

use crate::kernel::lanes::group::{GROUP, Group};

/// The most tiles in a pattern.
pub(crate) const MOST_TILES: usize = 8;
pub(crate) const TILE_BITS: i32 = 3;
/// The key of a tile that a small pattern lacks. It sorts last, and adds nothing to either rank.
const ABSENT: u8 = u8::MAX;
/// A byte shuffle gives zero for this pick.
const NO_PICK: u8 = 0x80;

/// Something for each cell or tile of any board that has tables.
pub(crate) type ByCell = [u8; 32];
/// For each tile, its key in each lane.
pub(crate) type Keys = [[u8; GROUP]; MOST_TILES];

/// Picks one pattern's tiles out of a board, and renumbers them and their cells as its database does.
#[derive(Clone, Copy, Default)]
#[repr(C, align(16))]
pub(crate) struct Projection {
    /// A byte shuffle for each half of a board. Together they give each tile's cell, and then the blank's.
    pub(super) picks: [[u8; 16]; 2],
    /// Each cell's part of a key.
    pub(super) cells: [[u8; 16]; 2],
    /// Each tile's part of its key, and then the notes, each to be combined with a cell's part by exclusive or.
    pub(super) numbers: [u8; 16],
}

impl Projection {
    /// For these of a board's tiles, in the order of their new numbers. `cells` has each cell's new number. The
    /// notes are the caller's, and come back with the ranks; the first has its low byte clear.
    pub fn new(tiles: &[u8], blank: u8, cells: &ByCell, notes: [u32; 2]) -> Projection {
        let mut picks = [[NO_PICK; 16]; 2];
        for (at, &tile) in tiles.iter().enumerate().chain([(MOST_TILES, &blank)]) {
            picks[usize::from(tile / 16)][at] = tile % 16;
        }
        let cells: [[u8; 16]; 2] =
            std::array::from_fn(|half| std::array::from_fn(|cell| cells[16 * half + cell] << TILE_BITS));
        let own: [u8; MOST_TILES] = std::array::from_fn(|at| if at < tiles.len() { at as u8 } else { ABSENT });
        let mut numbers = [0; 16];
        numbers[..MOST_TILES].copy_from_slice(&own);
        numbers[MOST_TILES..].copy_from_slice(notes.map(u32::to_le_bytes).as_flattened());
        // What is not picked is cell 0, whose part of a key must not get into the notes.
        let first_cell: u8 = cells[0][0];
        numbers[MOST_TILES + 1..].iter_mut().for_each(|byte| *byte ^= first_cell);
        numbers[tiles.len()..MOST_TILES].iter_mut().for_each(|byte| *byte ^= first_cell);
        Projection { picks, cells, numbers }
    }
}

/// The projection or the board for a lane.
#[inline(always)]
pub(super) fn chosen<'a, T>((items, numbers): (&'a [T], &Group), lane: usize) -> &'a T {
    &items[(numbers[lane] as usize).min(items.len() - 1)]
}

/// A group of boards, each cut down to one pattern by its projection.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Projected {
    pub keys: Keys,
    /// Each projection's two notes. The first has the blank's new cell in its low byte, as a key would.
    pub notes: [Group; 2],
}

/// The two ranks of each placement in a group: that of its set of cells, and that of its tiles' order.
#[derive(Debug, Default, PartialEq, Eq)]
pub(crate) struct Ranks {
    pub sets: Group,
    pub orders: [u16; GROUP],
}

/// `BINOMIALS[k][cell]` is C(cell, k + 1): what a cell adds to the rank of a set in which k cells are lower.
pub(crate) const BINOMIALS: [[u32; 32]; 16] = {
    let mut binomials = [[0; 32]; 16];
    let mut at = 0;
    while at < 16 * 32 {
        let lower = at / 32;
        let cell = at % 32;
        // No board has the last cell, which is that of an absent tile.
        if 0 < cell && cell < 31 {
            binomials[lower][cell] =
                binomials[lower][cell - 1] + if lower == 0 { 1 } else { binomials[lower - 1][cell - 1] };
        }
        at += 1;
    }
    binomials
};

/// Each of the three bytes of each binomial, as tables for a byte shuffle. Those that cannot occur are zero, so that
/// the compiler drops the tables that have nothing else.
#[cfg(any(target_arch = "x86_64", simd128))]
pub(super) const BINOMIAL_BYTES: [[ByCell; 3]; MOST_TILES] = {
    let mut bytes = [[[0; 32]; 3]; MOST_TILES];
    let mut at = 0;
    while at < MOST_TILES * 3 * 32 {
        let lower = at / 96;
        let byte = at / 32 % 3;
        let cell = at % 32;
        if cell < if lower < 6 { 25 } else { 16 } {
            bytes[lower][byte][cell] = BINOMIALS[lower][cell].to_le_bytes()[byte];
        }
        at += 1;
    }
    bytes
};

/// Sorts the first `TILES` items by Batcher's odd-even merge. `exchange` gives the lower of two, then the higher.
#[cfg(any(target_arch = "x86_64", simd128))]
#[inline(always)]
pub(super) fn sort<T: Copy, const TILES: usize>(items: &mut [T; MOST_TILES], exchange: impl Fn(T, T) -> [T; 2]) {
    macro_rules! network {
        ($($low:literal - $high:literal)*) => {
            $(if $high < TILES { [items[$low], items[$high]] = exchange(items[$low], items[$high]) })*
        };
    }
    network!(0-1 2-3 4-5 6-7   0-2 1-3 4-6 5-7 1-2 5-6   0-4 1-5 2-6 3-7 2-4 3-5 1-2 3-4 5-6);
}
