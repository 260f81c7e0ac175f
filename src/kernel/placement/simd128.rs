//! Placements for NEON and WebAssembly, half a group at a time. `avx2.rs` explains the steps.

use wide::{bytemuck::cast, i8x16, u8x16, u16x8};

use super::keys::{BINOMIAL_BYTES, ByCell, Keys, MOST_TILES, Projected, Projection, Ranks, TILE_BITS, chosen, sort};
use crate::kernel::{
    lanes::group::{GROUP, Group},
    simd128,
};

const LANES: usize = GROUP / 2;

#[inline(always)]
fn pick(table: &ByCell, picks: u8x16) -> u8x16 {
    let halves = table.as_chunks().0;
    simd128::pick(halves[0], picks) | simd128::pick(halves[1], picks - u8x16::splat(16))
}

pub fn project<const CELLS: usize>(projections: (&[Projection], &Group), boards: (&[ByCell], &Group)) -> Projected {
    let mut projected = Projected { keys: [[0; _]; _], notes: [[0; _]; _] };
    for first in [0, LANES] {
        let mut half = [0u64; LANES];
        for (lane, keys) in (first..).zip(&mut half) {
            let projection = chosen(projections, lane);
            let of_tiles = |half: usize| {
                simd128::pick(chosen(boards, lane).as_chunks().0[half], u8x16::new(projection.picks[half]))
            };
            let renumbered = if CELLS <= 16 {
                simd128::pick(projection.cells[0], of_tiles(0))
            } else {
                pick(&cast(projection.cells), of_tiles(0) | of_tiles(1))
            };
            let all = renumbered ^ u8x16::new(projection.numbers);
            [*keys, _] = cast::<u8x16, [u64; 2]>(all);
            [_, _, projected.notes[0][lane], projected.notes[1][lane]] = cast::<u8x16, [u32; 4]>(all);
        }
        let mut keys: [u8x16; MOST_TILES] = cast(half);
        unrolled!(for _round in ..4 {
            let before = keys;
            unrolled!(for at in ..4 {
                keys[2 * at] = u8x16::unpack_low(before[at], before[at + 4]);
                keys[2 * at + 1] = u8x16::unpack_high(before[at], before[at + 4]);
            });
        });
        for (all, half) in projected.keys.iter_mut().zip(keys) {
            all[first..][..LANES].copy_from_slice(half.as_array());
        }
    }
    projected
}

pub fn rank<const TILES: usize>(keys: &Keys) -> Ranks {
    let mut ranks = Ranks::default();
    let outputs = ranks.sets.as_chunks_mut().0.iter_mut().zip(ranks.orders.as_chunks_mut().0);
    for (half, (sets, orders)) in outputs.enumerate() {
        rank_half::<TILES>(std::array::from_fn(|tile| u8x16::new(keys[tile].as_chunks().0[half])), sets, orders);
    }
    ranks
}

#[inline(always)]
fn rank_half<const TILES: usize>(
    mut keys: [u8x16; MOST_TILES],
    all_sets: &mut [u32; LANES],
    all_orders: &mut [u16; LANES],
) {
    sort::<_, TILES>(&mut keys, |one, other| [one.min(other), one.max(other)]);
    let words = |low, high| -> [u16x8; 2] { cast([u8x16::unpack_low(low, high), u8x16::unpack_high(low, high)]) };
    let add = |sums: [u16x8; 2], more: [u16x8; 2]| [sums[0] + more[0], sums[1] + more[1]];
    let tile = |place: usize| -> i8x16 { cast(keys[place] & u8x16::splat(7)) };

    let mut orders = [u16x8::ZERO; 2];
    let mut units = [u16x8::ZERO; 2];
    let mut upper = [u16x8::ZERO; 2];
    unrolled!(for place in [7 6 5 4 3 2 1 0] {
        if place < TILES {
            let digit = (0..place).fold(i8x16::ZERO, |digit, lower| digit - tile(lower).simd_gt(tile(place)));
            let radix = u16x8::splat(place as u16 + 1);
            orders = add([orders[0] * radix, orders[1] * radix], words(cast(digit), u8x16::ZERO));

            let cells = cast::<u16x8, u8x16>(cast::<u8x16, u16x8>(keys[place]) >> TILE_BITS) & u8x16::splat(31);
            let byte = |number: usize| match &BINOMIAL_BYTES[place][number] {
                table if *table == [0; 32] => u8x16::ZERO,
                table => pick(table, cells),
            };
            units = add(units, words(byte(0), u8x16::ZERO));
            upper = add(upper, words(byte(1), byte(2)));
        }
    });
    let units: [u16; LANES] = cast(units);
    let upper: [u16; LANES] = cast(upper);
    *all_sets = std::array::from_fn(|lane| u32::from(upper[lane]) * 256 + u32::from(units[lane]));
    *all_orders = cast(orders);
}
