use std::arch::x86_64::*;

use super::ranker::{DIGITS, MultisetRanker, Nibbles};
use crate::kernel::avx2::narrow;

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub fn rank(ranker: &MultisetRanker, boards: &[Nibbles], places: &mut [u32]) {
    let sources = narrow(&ranker.sources);
    let labels = narrow(&ranker.labels);
    let all = (1 << ranker.cells) - 1;
    for (&board, place) in boards.iter().zip(places) {
        let packed = _mm_cvtsi64_si128(board as i64);
        let tiles = _mm_and_si128(_mm_unpacklo_epi8(packed, _mm_srli_epi64::<4>(packed)), _mm_set1_epi8(15));
        let mut cells = _mm_shuffle_epi8(labels, _mm_shuffle_epi8(tiles, sources));
        let mut free = all;
        *place = ranker.radices.iter().fold(0, |place, radix| {
            let set = _mm_movemask_epi8(_mm_cmpeq_epi8(cells, _mm_setzero_si128())) as u32;
            let [low, high, ..] = _pext_u32(set, free).to_le_bytes();
            cells = _mm_sub_epi8(cells, _mm_set1_epi8(1));
            free &= !set;
            place * radix
                + u32::from(DIGITS[0][usize::from(low)] + DIGITS[1 + low.count_ones() as usize][usize::from(high)])
        });
    }
}
