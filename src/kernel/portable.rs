//! The kernels in plain Rust: what runs without vectors, and what the tests hold the vector forms to.

use super::inputs::{Cells, EdgeTest, GROUP, GROUP_BYTES, INNER_EDGES, Permutation, Ranker};

pub fn rank(ranker: &Ranker, boards: &[Cells], places: &mut [u32]) {
    for (board, place) in boards.iter().zip(places) {
        let mut blank = 0;
        let mut seen = 0u32;
        let mut rank = 0u64;
        let mut inversions = 0;
        let mut radix = ranker.count as u64;
        // Nibble `t` counts the tiles not yet met that are smaller than tile `t + 1`.
        let mut smaller = 0xfedc_ba98_7654_3210u64;
        for (cell, &source) in (0..).zip(&ranker.cells[..ranker.count]) {
            let tile = board[usize::from(source)].min(15);
            seen |= 1 << tile;
            if tile == 0 {
                blank = cell;
                continue;
            }
            let nibble = 4 * (ranker.tiles[usize::from(tile)].wrapping_sub(1) & 15);
            let digit = smaller >> nibble & 15;
            smaller = smaller.wrapping_sub(0x1111_1111_1111_1110 << nibble);
            radix -= 1;
            rank = rank * radix + digit;
            inversions += digit;
        }
        *place = if seen != (1 << ranker.count) - 1 {
            Ranker::INVALID
        } else if inversions & 1 != u64::from(ranker.odd_blanks >> blank & 1) {
            Ranker::UNSOLVABLE
        } else {
            blank * ranker.block + rank as u32 / 2
        };
    }
}

pub fn permute(permutation: &Permutation, source: &[u8], out: &mut [u8]) {
    for (byte, &from) in out.iter_mut().zip(&permutation.sources) {
        *byte = source[usize::from(from)];
    }
}

/// The first group in which some arrangement passes `test`, which is given the tile in each cell.
fn find(groups: &[u8], test: impl Fn([usize; 9]) -> bool) -> Option<(usize, u32)> {
    groups.as_chunks::<GROUP_BYTES>().0.iter().enumerate().find_map(|(number, group)| {
        let tiles = |lane| std::array::from_fn(|cell| usize::from(group[cell * GROUP + lane] & 15));
        let passed = (0..GROUP).fold(0, |passed, lane| passed | u32::from(test(tiles(lane))) << lane);
        (passed != 0).then_some((number, passed))
    })
}

pub fn find_matching(test: &EdgeTest, groups: &[u8]) -> Option<(usize, u32)> {
    find(groups, |tiles| {
        let mut count = 0;
        let mut sides = [EdgeTest::ANY_SIDE; 9];
        for (cell, side, beside) in INNER_EDGES {
            let matches = u8::from(test.colours[side][tiles[cell]] == test.colours[side ^ 1][tiles[beside]]);
            count += matches;
            sides[cell] |= matches << side;
            sides[beside] |= matches << (side ^ 1);
        }
        count >= test.needed
            && test.regions.iter().all(|region| (0..9).all(|cell| region[tiles[cell]] & sides[cell] != 0))
    })
}

pub fn find_equal(symbols: &Cells, goal: &[u8; 9], groups: &[u8]) -> Option<(usize, u32)> {
    find(groups, |tiles| tiles.map(|tile| symbols[tile]) == *goal)
}
