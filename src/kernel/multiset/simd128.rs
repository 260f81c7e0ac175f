//! Ranking for NEON and WebAssembly, which have no instruction that gathers bits. Tables do it a byte at a time.

use wide::{bytemuck::cast, u8x16, u64x2};

use super::ranker::{DIGITS, MultisetRanker, Nibbles};
use crate::kernel::simd128::pick;

/// Each byte's bits, read as digits in base 3.
const TERNARY: [u16; 256] = {
    let mut numbers = [0; 256];
    let mut byte = 1;
    while byte < 256 {
        numbers[byte] = 3 * numbers[byte / 2] + byte as u16 % 2;
        byte += 1;
    }
    numbers
};

/// For eight cells, each with the digit 0 if it is taken, 1 if it is free and 2 if it is in a set: a bit for each that
/// is not taken, which says whether it is in the set.
static GATHERED: [u8; 6561] = {
    let mut sets = [0; 6561];
    let mut cells = 1;
    while cells < sets.len() {
        let later = sets[cells / 3];
        sets[cells] = if cells % 3 == 0 { later } else { later << 1 | (cells % 3 == 2) as u8 };
        cells += 1;
    }
    sets
};

/// The bits of `set` that are in `free`, which has them all, closed up.
#[inline(always)]
fn gather(set: u16, free: u16) -> u16 {
    let byte =
        |set: u8, free: u8| u16::from(GATHERED[usize::from(TERNARY[usize::from(set)] + TERNARY[usize::from(free)])]);
    let set = set.to_le_bytes();
    let free = free.to_le_bytes();
    byte(set[0], free[0]) | byte(set[1], free[1]) << free[0].count_ones()
}

pub fn rank(ranker: &MultisetRanker, boards: &[Nibbles], places: &mut [u32]) {
    let sources = u8x16::new(ranker.sources);
    let all = ((1u32 << ranker.cells) - 1) as u16;
    for (&board, place) in boards.iter().zip(places) {
        let packed = u64x2::splat(board);
        let tiles = u8x16::unpack_low(cast(packed), cast(packed >> 4)) & u8x16::splat(15);
        let mut cells = pick(ranker.labels, tiles.shuffle_zeroing(sources));
        let mut free = all;
        *place = ranker.radices.iter().fold(0, |place, radix| {
            let set = cells.simd_eq(u8x16::ZERO).to_bitmask() as u16 & free;
            let [low, high] = gather(set, free).to_le_bytes();
            cells -= u8x16::splat(1);
            free ^= set;
            place * radix
                + u32::from(DIGITS[0][usize::from(low)] + DIGITS[1 + low.count_ones() as usize][usize::from(high)])
        });
    }
}
