//! The kernels for NEON and WebAssembly. `portable.rs` says what each one computes.

use std::array::from_fn;

use wide::{bytemuck::cast, i16x8, i32x4, u8x16};

use super::{
    inputs::{Cells, EdgeTest, GROUP, GROUP_BYTES, INNER_EDGES, Permutation, Ranker, WITHOUT_BLANK, ZERO},
    portable,
};

/// The bytes of `table` that `picks` name, and zero for a pick of [`ZERO`].
#[inline(always)]
pub fn pick(table: Cells, picks: u8x16) -> u8x16 {
    u8x16::new(table).shuffle_zeroing(picks)
}

/// A tile's Lehmer digit counts the smaller tiles after it. Digits fold into pairs, and pairs into the rank.
pub fn rank(ranker: &Ranker, boards: &[Cells], places: &mut [u32]) {
    let tiles = ranker.count - 1;
    let radix = |digit: usize| tiles.saturating_sub(digit).max(1) as i32;
    let weight = |digit: usize| (digit + 1..tiles).map(radix).product::<i32>();
    let by_pair =
        [0, 8].map(|first| i16x8::new(from_fn(|at| if at % 2 == 0 { radix(first + at + 1) as i16 } else { 1 })));
    let by_all = [0, 8].map(|first| i32x4::new(from_fn(|pair| weight(first + 2 * pair + 1))));
    // A bit for each tile. As many powers of two as there are tiles make all ones only if they all differ.
    let low_bits = [0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0];
    let high_bits = [0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 0, 0, 0, 0];
    let one_later = u8x16::new(from_fn(|at| if at < 15 { at as u8 + 1 } else { ZERO }));

    for (&board, place) in boards.iter().zip(places) {
        let board = pick(board, u8x16::new(ranker.cells));
        let blank = board.simd_eq(u8x16::ZERO).to_bitmask().trailing_zeros() & 15;
        let order =
            pick(ranker.tiles, board.min(u8x16::splat(15))).shuffle_zeroing(u8x16::new(WITHOUT_BLANK[blank as usize]));
        let (low, high) = (pick(low_bits, order), pick(high_bits, order));
        let seen = cast::<_, i16x8>(u8x16::unpack_low(low, high)) + cast::<_, i16x8>(u8x16::unpack_high(low, high));

        // Counted from the largest, the zeros past the last tile stay the least, and so never count.
        let reversed = (u8x16::splat(16) - order) & order.simd_ne(u8x16::ZERO);
        let mut later = reversed;
        let mut digits = u8x16::ZERO;
        for _ in 1..tiles {
            later = later.shuffle_zeroing(one_later);
            digits -= later.simd_gt(reversed);
        }
        let pairs = [i16x8::from_u8x16_low(digits).dot(by_pair[0]), i16x8::from_u8x16_high(digits).dot(by_pair[1])];
        let rank = (pairs[0] * by_all[0] + pairs[1] * by_all[1]).reduce_add() as u32;

        *place = if seen.reduce_add() != (1 << tiles) - 1 || blank as usize > tiles {
            Ranker::INVALID
        } else if u16::from(digits.reduce_add() & 1) != ranker.odd_blanks >> blank & 1 {
            Ranker::UNSOLVABLE
        } else {
            blank * ranker.block + rank / 2
        };
    }
}

pub fn permute(permutation: &Permutation, source: &[u8], out: &mut [u8]) {
    if permutation.steps.is_empty() {
        return portable::permute(permutation, source, out);
    }
    let mut halves = [u8x16::ZERO; 2];
    for step in &permutation.steps {
        for ((half, window), picks) in halves.iter_mut().zip(step.windows).zip(cast::<_, [u8x16; 2]>(step.picks)) {
            let window = source[window.into()..].first_chunk().expect("a window is inside the source");
            *half |= pick(*window, picks);
        }
        if step.last {
            out[step.to.into()..][..32].copy_from_slice(&cast::<_, [u8; 32]>(std::mem::take(&mut halves)));
        }
    }
}

/// The first group in which some arrangements pass. `test` is given each cell's tiles for half a group at a time, and
/// gives a bit for each that passes.
#[inline(always)]
fn find(groups: &[u8], test: impl Fn(&[u8x16; 9]) -> u32) -> Option<(usize, u32)> {
    groups.as_chunks::<GROUP_BYTES>().0.iter().enumerate().find_map(|(number, group)| {
        let half = |half: usize| test(&from_fn(|cell| u8x16::new(group.as_chunks().0[cell * GROUP / 16 + half])));
        let passed = half(0) | half(1) << 16;
        (passed != 0).then_some((number, passed))
    })
}

pub fn find_matching(test: &EdgeTest, groups: &[u8]) -> Option<(usize, u32)> {
    find(groups, |tiles| {
        let mut count = u8x16::ZERO;
        let mut sides = [u8x16::splat(EdgeTest::ANY_SIDE); 9];
        let matches = |edge: usize| {
            let (cell, side, beside) = INNER_EDGES[edge];
            pick(test.colours[side], tiles[cell]).simd_eq(pick(test.colours[side ^ 1], tiles[beside]))
        };
        unrolled!(for edge in ..12 {
            count -= matches(edge);
        });
        let mut passed = count.simd_ge(u8x16::splat(test.needed));
        if !passed.any() {
            return 0;
        }
        unrolled!(for edge in ..12 {
            let (cell, side, beside) = INNER_EDGES[edge];
            sides[cell] |= matches(edge) & u8x16::splat(1 << side);
            sides[beside] |= matches(edge) & u8x16::splat(1 << (side ^ 1));
        });
        for region in test.regions {
            unrolled!(for cell in ..9 {
                passed &= (pick(region, tiles[cell]) & sides[cell]).simd_ne(u8x16::ZERO);
            });
        }
        passed.to_bitmask()
    })
}

pub fn find_equal(symbols: &Cells, goal: &[u8; 9], groups: &[u8]) -> Option<(usize, u32)> {
    find(groups, |tiles| {
        let mut equal = u8x16::splat(u8::MAX);
        unrolled!(for cell in ..9 {
            equal &= pick(*symbols, tiles[cell]).simd_eq(u8x16::splat(goal[cell]));
        });
        equal.to_bitmask()
    })
}
