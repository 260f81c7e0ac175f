//! The kernels for x86-64 with AVX2. `portable.rs` says what each one computes.

use std::{arch::x86_64::*, hint::select_unpredictable};

use super::{
    plans::{Cells, Frames, GROUP_BYTES, LineShape, Permutation, Ranker, TileColours, ZERO},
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
fn narrow(bytes: &[u8; 16]) -> __m128i {
    // SAFETY: any 16 bytes are a vector.
    unsafe { std::mem::transmute(*bytes) }
}

#[inline(always)]
fn wide(bytes: &[u8; 32]) -> __m256i {
    // SAFETY: any 32 bytes are a vector.
    unsafe { std::mem::transmute(*bytes) }
}

#[inline]
#[target_feature(enable = "avx2")]
fn twice(bytes: &[u8; 16]) -> __m256i {
    _mm256_broadcastsi128_si256(narrow(bytes))
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub fn compiled<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// For each cell of the blank, the shuffle that closes the gap.
static WITHOUT_BLANK: [Cells; 16] = {
    let mut shuffles = [[ZERO; 16]; 16];
    let mut i = 0;
    while i < 16 * 15 {
        let (blank, tile) = (i / 15, i % 15);
        shuffles[blank][tile] = tile as u8 + (tile >= blank) as u8;
        i += 1;
    }
    shuffles
};

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub fn rank(ranker: &Ranker, boards: &[Cells], places: &mut [u32]) {
    match ranker.count - 1 {
        3 => rank_tiles::<3>(ranker, boards, places),
        5 => rank_tiles::<5>(ranker, boards, places),
        7 => rank_tiles::<7>(ranker, boards, places),
        8 => rank_tiles::<8>(ranker, boards, places),
        9 => rank_tiles::<9>(ranker, boards, places),
        11 => rank_tiles::<11>(ranker, boards, places),
        _ => portable::rank(ranker, boards, places),
    }
}

/// Two boards at a time. It counts the *larger* tiles after each tile, so that the zeros past the last never count;
/// those digits make the rank counted from the far end.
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
    let (cells, tiles, zero) = (twice(&ranker.cells), twice(&ranker.tiles), _mm256_setzero_si256());

    let finish = |sums: i64, blank: u32| {
        let (from_end, checks) = (sums as u32, (sums >> 32) as u32);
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

        let (mut later, mut digits) = (board, zero);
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

#[inline]
#[target_feature(enable = "avx2")]
fn find(groups: &[u8], test: impl Fn(&[__m256i; 9]) -> __m256i) -> Option<(usize, u32)> {
    for (number, group) in groups.as_chunks::<GROUP_BYTES>().0.iter().enumerate() {
        let passed = _mm256_movemask_epi8(test(&std::array::from_fn(|cell| wide(&group.as_chunks().0[cell]))));
        if passed != 0 {
            return Some((number, passed as u32));
        }
    }
    None
}

#[target_feature(enable = "avx2")]
pub fn find_matching(colours: &TileColours, needed: u8, groups: &[u8]) -> Option<(usize, u32)> {
    let [up, down, left, right] = [twice(&colours[0]), twice(&colours[1]), twice(&colours[2]), twice(&colours[3])];
    // Each match adds -1, so the count turns negative with the last match needed.
    let start = _mm256_set1_epi8(needed as i8 - 1);
    find(groups, |tiles| {
        let edge = |one, cell: usize, other, beside: usize| {
            _mm256_cmpeq_epi8(_mm256_shuffle_epi8(one, tiles[cell]), _mm256_shuffle_epi8(other, tiles[beside]))
        };
        let mut count = start;
        for i in 0..6 {
            let edges = _mm256_add_epi8(edge(right, i + i / 2, left, i + i / 2 + 1), edge(down, i, up, i + 3));
            count = _mm256_add_epi8(count, edges);
        }
        count
    })
}

#[target_feature(enable = "avx2")]
pub fn find_equal(symbols: &Cells, goal: &[u8; 9], groups: &[u8]) -> Option<(usize, u32)> {
    let (symbols, goal) = (twice(symbols), goal.map(|symbol| wide(&[symbol; 32])));
    find(groups, |tiles| {
        let mut equal = _mm256_set1_epi8(-1);
        for cell in 0..9 {
            equal = _mm256_and_si256(equal, _mm256_cmpeq_epi8(_mm256_shuffle_epi8(symbols, tiles[cell]), goal[cell]));
        }
        equal
    })
}

#[target_feature(enable = "avx2")]
pub fn read_lines(shape: &LineShape, text: &[u8], boards: &mut [Cells]) -> usize {
    match shape.length.div_ceil(16) {
        1 | 2 => read_parts::<2>(shape, text, boards),
        _ => read_parts::<4>(shape, text, boards),
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn read_parts<const PARTS: usize>(shape: &LineShape, text: &[u8], boards: &mut [Cells]) -> usize {
    let (example, fixed) = (shape.example.as_chunks().0, shape.fixed.as_chunks().0);
    for (number, board) in boards.iter_mut().enumerate() {
        let line = text[number * shape.length..][..16 * PARTS].as_chunks().0;
        let (mut differs, mut symbols) = (_mm_setzero_si128(), _mm_setzero_si128());
        for part in 0..PARTS {
            let bytes = narrow(&line[part]);
            let changed = _mm_xor_si128(bytes, narrow(&example[part]));
            differs = _mm_or_si128(differs, _mm_and_si128(changed, narrow(&fixed[part])));
            symbols = _mm_or_si128(symbols, _mm_shuffle_epi8(bytes, narrow(&shape.picks[part])));
        }
        if _mm_testz_si128(differs, differs) == 0 {
            return number;
        }
        let from_one = _mm_min_epu8(_mm_sub_epi8(symbols, _mm_set1_epi8(b'1' as i8)), _mm_set1_epi8(9));
        let tiles = _mm_shuffle_epi8(narrow(&[1, 2, 3, 4, 5, 6, 7, 8, 9, 15, 0, 0, 0, 0, 0, 0]), from_one);
        let cells = _mm_andnot_si128(_mm_cmpeq_epi8(symbols, _mm_set1_epi8(shape.blank as i8)), tiles);
        // SAFETY: a vector is any 16 bytes.
        *board = unsafe { std::mem::transmute::<__m128i, Cells>(cells) };
    }
    boards.len()
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub fn write_records(frames: &Frames, paths: &[u64], out: &mut Vec<u8>) {
    // Each byte of the path is copied to four lanes, which keep two bits each. Folding the high nibble onto the low
    // one leaves a move `m` as `m` or `m << 2`, and the table of letters has it at both.
    let spread = wide(&std::array::from_fn(|lane| lane as u8 / 4));
    let keep = _mm256_set1_epi32(0xc030_0c03u32 as i32);
    let letters = twice(&std::array::from_fn(|i| frames.letters[(i | i >> 2) & 3]));

    out.reserve(paths.len() * (64 + 32 + 32));
    let mut length = out.len();
    for &path in paths {
        let frame = frames.around(path);
        let bits = _mm256_and_si256(_mm256_shuffle_epi8(_mm256_set1_epi64x(path as i64), spread), keep);
        let moves = _mm256_and_si256(_mm256_or_si256(bits, _mm256_srli_epi16::<4>(bits)), _mm256_set1_epi8(15));
        // SAFETY: the three stores cover at most the 128 bytes reserved for this record, since `Frames::new` keeps
        // each length within its store.
        unsafe {
            let start = out.as_mut_ptr();
            start.add(length).cast::<[u8; 64]>().write(frame.head);
            length += usize::from(frame.head_length);
            _mm256_storeu_si256(start.add(length).cast(), _mm256_shuffle_epi8(letters, moves));
            length += usize::from(frame.letters);
            start.add(length).cast::<[u8; 32]>().write(frame.tail);
            length += usize::from(frame.tail_length);
        }
    }
    // SAFETY: every byte up to `length` was written above.
    unsafe { out.set_len(length) }
}
