//! Placements for x86-64 with AVX2. Each half of a vector has half of the group.

use std::{arch::x86_64::*, mem::transmute};

use super::keys::{BINOMIAL_BYTES, ByCell, Keys, MOST_TILES, Projected, Projection, Ranks, TILE_BITS, sort};
use crate::kernel::{
    avx2::{narrow, twice},
    lanes::{
        avx2::{group, offsets},
        group::{GROUP, Group},
    },
};

/// A shuffle reads 16 bytes, and gives zero for a pick whose top bit is set. Adding these to a pick under 32 sets that
/// bit unless the pick is in the first half of a table, or in the second.
const FIRST_HALF: i8 = 0x70;
const SECOND_HALF: i8 = -0x10;

/// A lane's keys and notes.
#[inline]
#[target_feature(enable = "avx2")]
fn project_one<const CELLS: usize>(projection: &Projection, board: &ByCell) -> __m128i {
    let of_tiles = |half: usize| _mm_shuffle_epi8(narrow(&board.as_chunks().0[half]), narrow(&projection.picks[half]));
    let renumbered = if CELLS <= 16 {
        _mm_shuffle_epi8(narrow(&projection.cells[0]), of_tiles(0))
    } else {
        let cells = _mm_or_si128(of_tiles(0), of_tiles(1));
        let from = |half: usize, bias| {
            _mm_shuffle_epi8(narrow(&projection.cells[half]), _mm_add_epi8(cells, _mm_set1_epi8(bias)))
        };
        _mm_or_si128(from(0, FIRST_HALF), from(1, SECOND_HALF))
    };
    _mm_xor_si128(renumbered, narrow(&projection.numbers))
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn project<const CELLS: usize>(projections: (&[Projection], &Group), boards: (&[ByCell], &Group)) -> Projected {
    let offsets = [offsets(projections.0, projections.1), offsets(boards.0, boards.1)];
    // From memory, an offset takes one load; from a register it would take two shuffles.
    let [projection_offsets, board_offsets] = std::hint::black_box(&offsets);
    let projected = |lane: usize| {
        // SAFETY: each offset is that of an item.
        unsafe {
            project_one::<CELLS>(
                &*projections.0.as_ptr().byte_add(projection_offsets[lane] as usize),
                &*boards.0.as_ptr().byte_add(board_offsets[lane] as usize),
            )
        }
    };
    let zero = _mm256_setzero_si256();
    let mut keys = [zero; MOST_TILES];
    let mut notes = [[zero; 4]; 2];
    for four in 0..4 {
        let mut pairs = [zero; 2];
        unrolled!(for pair in [0 1] {
            let lane = 4 * four + 2 * pair;
            let even = _mm256_set_m128i(projected(lane + 16), projected(lane));
            let odd = _mm256_set_m128i(projected(lane + 17), projected(lane + 1));
            keys[2 * four + pair] = _mm256_unpacklo_epi64(even, odd);
            pairs[pair] = _mm256_unpackhi_epi32(even, odd);
        });
        notes[0][four] = _mm256_unpacklo_epi64(pairs[0], pairs[1]);
        notes[1][four] = _mm256_unpackhi_epi64(pairs[0], pairs[1]);
    }
    // SAFETY: the types have one size, and any bits are a value of either.
    let keys = unsafe { transmute::<[__m256i; MOST_TILES], Keys>(transposed(keys)) };
    Projected { keys, notes: [in_order(notes[0]), in_order(notes[1])] }
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn rank<const TILES: usize>(keys: &Keys) -> Ranks {
    // SAFETY: the types have one size, and any bits are a value of either.
    let mut keys = unsafe { transmute::<Keys, [__m256i; MOST_TILES]>(*keys) };
    sort::<_, TILES>(&mut keys, |one, other| [_mm256_min_epu8(one, other), _mm256_max_epu8(one, other)]);
    let zero = _mm256_setzero_si256();
    let words = |low, high| [_mm256_unpacklo_epi8(low, high), _mm256_unpackhi_epi8(low, high)];
    let add = |sums: [__m256i; 2], more: [__m256i; 2]| {
        [_mm256_add_epi16(sums[0], more[0]), _mm256_add_epi16(sums[1], more[1])]
    };
    let tile = |place: usize| _mm256_and_si256(keys[place], _mm256_set1_epi8(7));

    let mut orders = [zero; 2];
    // A set's rank may need more than 16 bits, so its lowest bytes are added apart from the others.
    let mut units = [zero; 2];
    let mut upper = [zero; 2];
    unrolled!(for place in [7 6 5 4 3 2 1 0] {
        if place < TILES {
            // A comparison gives −1 where it holds.
            let higher = (0..place).map(|lower| _mm256_cmpgt_epi8(tile(lower), tile(place)));
            let digit = higher.fold(zero, |digit, is_higher| _mm256_sub_epi8(digit, is_higher));
            let radix = _mm256_set1_epi16(place as i16 + 1);
            let shifted = [_mm256_mullo_epi16(orders[0], radix), _mm256_mullo_epi16(orders[1], radix)];
            orders = add(shifted, words(digit, zero));

            let cells = _mm256_and_si256(_mm256_srli_epi16::<TILE_BITS>(keys[place]), _mm256_set1_epi8(31));
            let byte = |number: usize| pick(&BINOMIAL_BYTES[place][number], cells);
            units = add(units, words(byte(0), zero));
            upper = add(upper, words(byte(1), byte(2)));
        }
    });
    let join = |pairs| _mm256_madd_epi16(pairs, _mm256_set1_epi32(256 << 16 | 1));
    let sets = in_order([
        join(_mm256_unpacklo_epi16(units[0], upper[0])),
        join(_mm256_unpackhi_epi16(units[0], upper[0])),
        join(_mm256_unpacklo_epi16(units[1], upper[1])),
        join(_mm256_unpackhi_epi16(units[1], upper[1])),
    ]);
    // SAFETY: the types have one size, and any bits are a value of either.
    let orders = unsafe { transmute::<[__m256i; 2], [u16; GROUP]>(halves_apart(orders[0], orders[1])) };
    Ranks { sets, orders }
}

#[inline]
#[target_feature(enable = "avx2")]
fn halves_apart(one: __m256i, other: __m256i) -> [__m256i; 2] {
    [_mm256_permute2x128_si256::<0x20>(one, other), _mm256_permute2x128_si256::<0x31>(one, other)]
}

#[inline]
#[target_feature(enable = "avx2")]
fn in_order(fours: [__m256i; 4]) -> Group {
    let early = halves_apart(fours[0], fours[1]);
    let late = halves_apart(fours[2], fours[3]);
    group([early[0], late[0], early[1], late[1]])
}

/// A vector for each key. Interleaving the first four vectors with the last four is a *perfect shuffle*: it rotates the
/// seven bits of each byte's place, and four of them swap the placement's bits with the key's.
#[inline]
#[target_feature(enable = "avx2")]
fn transposed(mut vectors: [__m256i; MOST_TILES]) -> [__m256i; MOST_TILES] {
    unrolled!(for _round in ..4 {
        let before = vectors;
        unrolled!(for at in ..4 {
            vectors[2 * at] = _mm256_unpacklo_epi8(before[at], before[at + 4]);
            vectors[2 * at + 1] = _mm256_unpackhi_epi8(before[at], before[at + 4]);
        });
    });
    vectors
}

#[inline]
#[target_feature(enable = "avx2")]
fn pick(table: &ByCell, picks: __m256i) -> __m256i {
    let halves = table.as_chunks().0;
    let from =
        |half: usize, bias| _mm256_shuffle_epi8(twice(&halves[half]), _mm256_add_epi8(picks, _mm256_set1_epi8(bias)));
    _mm256_or_si256(from(0, FIRST_HALF), from(1, SECOND_HALF))
}
