//! Placements in plain Rust.

use super::keys::{BINOMIALS, ByCell, Keys, MOST_TILES, Projected, Projection, Ranks, TILE_BITS, chosen};
use crate::kernel::lanes::group::{GROUP, Group};

const FACTORIALS: [u16; MOST_TILES] = [1, 1, 2, 6, 24, 120, 720, 5040];

pub fn project<const CELLS: usize>(projections: (&[Projection], &Group), boards: (&[ByCell], &Group)) -> Projected {
    let mut projected = Projected { keys: [[0; _]; _], notes: [[0; _]; _] };
    for lane in 0..GROUP {
        let projection = chosen(projections, lane);
        let board = chosen(boards, lane);
        let byte = |at: usize| {
            let tile = projection.picks[0][at].min(projection.picks[1][at].saturating_add(16));
            let cell = board.get(usize::from(tile)).map_or(0, |cell| cell % 32);
            projection.cells.as_flattened()[usize::from(cell)] ^ projection.numbers[at]
        };
        for (tile, keys) in projected.keys.iter_mut().enumerate() {
            keys[lane] = byte(tile);
        }
        for (number, notes) in projected.notes.iter_mut().enumerate() {
            notes[lane] = u32::from_le_bytes(std::array::from_fn(|at| byte(MOST_TILES + 4 * number + at)));
        }
    }
    projected
}

pub fn rank<const TILES: usize>(keys: &Keys) -> Ranks {
    let mut ranks = Ranks::default();
    // Keys start in the order of their tiles, so they need not be sorted to count those in lower cells.
    for (tile, own) in keys[..TILES].iter().enumerate() {
        let count_lower = |others: &[[u8; GROUP]]| {
            let add = |counts: [u8; GROUP], other: &[u8; GROUP]| {
                std::array::from_fn(|lane| counts[lane] + u8::from(other[lane] < own[lane]))
            };
            others.iter().fold([0; GROUP], add)
        };
        let lower_tiles = count_lower(&keys[..tile]);
        let higher_tiles = count_lower(&keys[tile + 1..TILES]);
        for lane in 0..GROUP {
            let place = usize::from(lower_tiles[lane] + higher_tiles[lane]) % MOST_TILES;
            ranks.sets[lane] += BINOMIALS[place][usize::from(own[lane] >> TILE_BITS)];
            ranks.orders[lane] = ranks.orders[lane].wrapping_add(u16::from(higher_tiles[lane]) * FACTORIALS[place]);
        }
    }
    ranks
}
