//! The kernels for x86-64 with AVX2. `portable.rs` says what each one computes.

use std::{arch::x86_64::*, hint::select_unpredictable};

use super::{
    inputs::{Cells, EdgeTest, GROUP_BYTES, INNER_EDGES, Permutation, Ranker, WITHOUT_BLANK},
    portable,
};

pub fn is_supported() -> bool {
    is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
        && is_x86_feature_detected!("lzcnt")
        && is_x86_feature_detected!("popcnt")
}

#[inline(always)]
pub fn narrow(bytes: &[u8; 16]) -> __m128i {
    // SAFETY: any 16 bytes are a vector.
    unsafe { std::mem::transmute(*bytes) }
}

#[inline(always)]
pub fn wide(bytes: &[u8; 32]) -> __m256i {
    // SAFETY: any 32 bytes are a vector.
    unsafe { std::mem::transmute(*bytes) }
}

#[inline]
#[target_feature(enable = "avx2")]
pub fn twice(bytes: &[u8; 16]) -> __m256i {
    _mm256_broadcastsi128_si256(narrow(bytes))
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub fn compiled<T>(work: impl FnOnce() -> T) -> T {
    work()
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub fn rank(ranker: &Ranker, boards: &[Cells], places: &mut [u32]) {
    match ranker.count - 1 {
        3 => rank_tiles::<3>(ranker, boards, places),
        5 => rank_tiles::<5>(ranker, boards, places),
        7 => rank_tiles::<7>(ranker, boards, places),
        8 => {
            let (fours, rest) = boards.as_chunks();
            let (four_places, rest_places) = places.as_chunks_mut();
            rank_nine_cells(ranker, fours, four_places);
            rank_tiles::<8>(ranker, rest, rest_places);
        }
        9 => rank_tiles::<9>(ranker, boards, places),
        11 => rank_tiles::<11>(ranker, boards, places),
        _ => portable::rank(ranker, boards, places),
    }
}

/// The method of [`rank_tiles`], three times as fast where the tiles fit in a 64-bit lane: four boards at a time, and
/// no step outside the vectors.
#[inline]
#[target_feature(enable = "avx2")]
fn rank_nine_cells(ranker: &Ranker, boards: &[[Cells; 4]], places: &mut [[u32; 4]]) {
    let zero = _mm256_setzero_si256();
    let tiles = twice(&ranker.tiles);
    // Cells 0 to 7, then cells 1 to 8.
    let halves = twice(&std::array::from_fn(|i| ranker.cells[i % 8 + i / 8]));
    let bits = twice(&[0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0]);
    for (four, places) in boards.iter().zip(places) {
        let pairs = four.as_flattened().as_chunks().0;
        let ab = _mm256_shuffle_epi8(wide(&pairs[0]), halves);
        let cd = _mm256_shuffle_epi8(wide(&pairs[1]), halves);
        let early = _mm256_unpacklo_epi64(ab, cd);
        let late = _mm256_unpackhi_epi64(ab, cd);
        let zeros = _mm256_cmpeq_epi8(early, zero);
        let from_blank = _mm256_or_si256(zeros, _mm256_sub_epi64(zero, zeros));
        let blank = _mm256_sad_epu8(_mm256_andnot_si256(from_blank, _mm256_set1_epi8(1)), zero);
        let board = _mm256_min_epu8(_mm256_blendv_epi8(early, late, from_blank), _mm256_set1_epi8(15));
        let board = _mm256_shuffle_epi8(tiles, board);

        let mut later = board;
        let mut digits = zero;
        for _ in 1..8 {
            later = _mm256_srli_epi64::<8>(later);
            digits = _mm256_sub_epi8(digits, _mm256_cmpgt_epi8(later, board));
        }
        let fours = _mm256_maddubs_epi16(digits, _mm256_set1_epi64x(0x0101_0103_0105_0107));
        let fours = _mm256_madd_epi16(fours, _mm256_set1_epi64x(0x0001_0002_0001_001e));
        let from_end =
            _mm256_add_epi64(_mm256_mul_epu32(fours, _mm256_set1_epi64x(24)), _mm256_srli_epi64::<32>(fours));
        let last = _mm256_add_epi64(_mm256_mul_epu32(blank, _mm256_set1_epi64x(20_160)), _mm256_set1_epi64x(20_159));
        let place = _mm256_sub_epi64(last, _mm256_srli_epi64::<1>(from_end));

        // The width is odd, so the solvable orders are the even ones wherever the blank is.
        let is_odd = _mm256_castsi256_pd(_mm256_slli_epi64::<63>(_mm256_sad_epu8(digits, zero)));
        let unsolvable = _mm256_castsi256_pd(_mm256_set1_epi64x(Ranker::UNSOLVABLE.into()));
        let place = _mm256_castpd_si256(_mm256_blendv_pd(_mm256_castsi256_pd(place), unsolvable, is_odd));
        let has_all =
            _mm256_cmpeq_epi64(_mm256_sad_epu8(_mm256_shuffle_epi8(bits, board), zero), _mm256_set1_epi64x(255));
        let no_blank = _mm256_cmpeq_epi64(_mm256_or_si256(zeros, _mm256_cmpeq_epi8(late, zero)), zero);
        let invalid = _mm256_or_si256(no_blank, _mm256_cmpeq_epi64(has_all, zero));
        let place =
            _mm256_permutevar8x32_epi32(_mm256_or_si256(place, invalid), _mm256_setr_epi32(0, 4, 2, 6, 0, 0, 0, 0));
        // SAFETY: any 16 bytes are four numbers.
        *places = unsafe { std::mem::transmute::<__m128i, [u32; 4]>(_mm256_castsi256_si128(place)) };
    }
}

/// Ranks two boards at a time. It counts the *larger* tiles after each tile, so that the zeros past the last never
/// count; those digits make the rank counted from the far end.
#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn rank_tiles<const TILES: usize>(ranker: &Ranker, boards: &[Cells], places: &mut [u32]) {
    // Digits fold into pairs, pairs into fours, and fours into the rank.
    let radix = |digit: usize| TILES.saturating_sub(digit).max(1) as i32;
    let weight = |digit: usize| (digit + 1..TILES).map(radix).product::<i32>();
    let by_pair = twice(&std::array::from_fn(|i| if i % 2 == 0 { radix(i + 1) as u8 } else { 1 }));
    let four = |i: usize| 1 << 16 | (radix(i + 2) * radix(i + 3));
    let by_four = _mm256_broadcastsi128_si256(_mm_setr_epi32(four(0), four(4), four(8), 0));
    let by_all = _mm256_broadcastsi128_si256(_mm_setr_epi32(weight(3), weight(7), 1, 0));
    // A bit for each tile. As many powers of two as there are tiles make all ones only if they all differ.
    let low_bits = twice(&[0, 1, 2, 4, 8, 16, 32, 64, 128, 0, 0, 0, 0, 0, 0, 0]);
    let high_bits = twice(&[0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 0, 0, 0, 0]);
    let every_tile = ((1u32 << TILES) - 1) & 0xff | ((1 << TILES) - 1) >> 8 << 12;
    let cells = twice(&ranker.cells);
    let tiles = twice(&ranker.tiles);
    let zero = _mm256_setzero_si256();

    let finish = |sums: i64, blank: u32| {
        let from_end = sums as u32;
        let checks = (sums >> 32) as u32;
        let place = (blank * ranker.block + ranker.block - 1).wrapping_sub(from_end / 2);
        let wrong_parity = (checks >> 24) ^ (TILES * (TILES - 1) / 2) as u32 ^ u32::from(ranker.odd_blanks) >> blank;
        let place = select_unpredictable(wrong_parity & 1 == 0, place, Ranker::UNSOLVABLE);
        if checks & 0xff_ffff == every_tile && blank as usize <= TILES { place } else { Ranker::INVALID }
    };
    let both = |first: &Cells, second: &Cells| {
        let board = _mm256_shuffle_epi8(_mm256_set_m128i(narrow(second), narrow(first)), cells);
        let zeros = _mm256_movemask_epi8(_mm256_cmpeq_epi8(board, zero)) as u32;
        let blanks = [zeros.trailing_zeros() & 15, (zeros >> 16).trailing_zeros() & 15];
        let [close_first, close_second] = blanks.map(|blank| narrow(&WITHOUT_BLANK[blank as usize]));
        let board = _mm256_shuffle_epi8(tiles, _mm256_min_epu8(board, _mm256_set1_epi8(15)));
        let board = _mm256_shuffle_epi8(board, _mm256_set_m128i(close_second, close_first));

        let mut later = board;
        let mut digits = zero;
        for _ in 1..TILES {
            later = _mm256_srli_si256::<1>(later);
            digits = _mm256_sub_epi8(digits, _mm256_cmpgt_epi8(later, board));
        }
        let ranks = _mm256_mullo_epi32(_mm256_madd_epi16(_mm256_maddubs_epi16(digits, by_pair), by_four), by_all);
        let mut checks = _mm256_sad_epu8(_mm256_shuffle_epi8(low_bits, board), zero);
        if TILES > 8 {
            let high = _mm256_sad_epu8(_mm256_shuffle_epi8(high_bits, board), zero);
            checks = _mm256_add_epi32(checks, _mm256_slli_epi32::<12>(high));
        }
        checks = _mm256_add_epi32(checks, _mm256_slli_epi32::<24>(_mm256_sad_epu8(digits, zero)));
        let ranks = _mm256_add_epi32(ranks, _mm256_srli_epi64::<32>(ranks));
        let sums = _mm256_blend_epi32::<0b1010_1010>(ranks, _mm256_slli_epi64::<32>(checks));
        let sums = _mm256_add_epi32(sums, _mm256_srli_si256::<8>(sums));
        [finish(_mm256_extract_epi64::<0>(sums), blanks[0]), finish(_mm256_extract_epi64::<2>(sums), blanks[1])]
    };
    for pair in (0..boards.len()).step_by(2) {
        let other = (pair + 1).min(boards.len() - 1);
        [places[pair], places[other]] = both(&boards[pair], &boards[other]);
    }
}

#[target_feature(enable = "avx2")]
pub fn permute(permutation: &Permutation, source: &[u8], out: &mut [u8]) {
    if permutation.steps.is_empty() {
        return portable::permute(permutation, source, out);
    }
    let mut bytes = _mm256_setzero_si256();
    for step in &permutation.steps {
        // SAFETY: `Permutation::new` keeps the windows and `to` inside its length, and `Kernel::permute` has checked
        // that both slices are that long.
        unsafe {
            let [low, high] = step.windows.map(|window| source.as_ptr().add(window.into()).cast());
            bytes = _mm256_or_si256(bytes, _mm256_shuffle_epi8(_mm256_loadu2_m128i(high, low), wide(&step.picks)));
            if step.last {
                _mm256_storeu_si256(out.as_mut_ptr().add(step.to.into()).cast(), bytes);
                bytes = _mm256_setzero_si256();
            }
        }
    }
}

#[inline(always)]
fn cell_of(group: &[u8; GROUP_BYTES], cell: usize) -> __m256i {
    wide(&group.as_chunks().0[cell])
}

/// All ones in the lanes where this inner edge has one colour on both sides.
#[inline]
#[target_feature(enable = "avx2")]
fn edge_matches(colours: &[__m256i; 4], group: &[u8; GROUP_BYTES], edge: usize) -> __m256i {
    let (cell, side, beside) = INNER_EDGES[edge];
    let own = _mm256_shuffle_epi8(colours[side], cell_of(group, cell));
    _mm256_cmpeq_epi8(own, _mm256_shuffle_epi8(colours[side ^ 1], cell_of(group, beside)))
}

#[target_feature(enable = "avx2")]
pub fn find_matching(test: &EdgeTest, groups: &[u8]) -> Option<(usize, u32)> {
    let colours = [twice(&test.colours[0]), twice(&test.colours[1]), twice(&test.colours[2]), twice(&test.colours[3])];
    // Each match adds -1, so the count turns negative with the last match needed.
    let start = _mm256_set1_epi8(test.needed as i8 - 1);
    for (number, group) in groups.as_chunks().0.iter().enumerate() {
        let mut count = start;
        unrolled!(for edge in ..12 {
            count = _mm256_add_epi8(count, edge_matches(&colours, group, edge));
        });
        let enough = _mm256_movemask_epi8(count) as u32;
        if enough != 0
            && let passed @ 1.. = enough & !find_cut_off(test, &colours, group)
        {
            return Some((number, passed));
        }
    }
    None
}

/// A bit for each arrangement in which some region has no matching side.
#[inline(never)]
#[target_feature(enable = "avx2")]
fn find_cut_off(test: &EdgeTest, colours: &[__m256i; 4], group: &[u8; GROUP_BYTES]) -> u32 {
    let mut sides = [_mm256_set1_epi8(EdgeTest::ANY_SIDE as i8); 9];
    unrolled!(for edge in ..12 {
        let (cell, side, beside) = INNER_EDGES[edge];
        let matches = edge_matches(colours, group, edge);
        sides[cell] = _mm256_or_si256(sides[cell], _mm256_and_si256(matches, _mm256_set1_epi8(1 << side)));
        sides[beside] = _mm256_or_si256(sides[beside], _mm256_and_si256(matches, _mm256_set1_epi8(1 << (side ^ 1))));
    });
    let mut least = _mm256_set1_epi8(1);
    for region in &test.regions {
        unrolled!(for cell in ..9 {
            let own = _mm256_shuffle_epi8(twice(region), cell_of(group, cell));
            least = _mm256_min_epu8(least, _mm256_and_si256(own, sides[cell]));
        });
    }
    _mm256_movemask_epi8(_mm256_cmpeq_epi8(least, _mm256_setzero_si256())) as u32
}

#[target_feature(enable = "avx2")]
pub fn find_equal(symbols: &Cells, goal: &[u8; 9], groups: &[u8]) -> Option<(usize, u32)> {
    for (number, group) in groups.as_chunks().0.iter().enumerate() {
        let mut equal = _mm256_set1_epi8(-1);
        unrolled!(for cell in ..9 {
            let own = _mm256_shuffle_epi8(twice(symbols), cell_of(group, cell));
            equal = _mm256_and_si256(equal, _mm256_cmpeq_epi8(own, _mm256_set1_epi8(goal[cell] as i8)));
        });
        if let passed @ 1.. = _mm256_movemask_epi8(equal) as u32 {
            return Some((number, passed));
        }
    }
    None
}
