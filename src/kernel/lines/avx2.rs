//! The text kernels for x86-64 with AVX2.

use std::arch::x86_64::*;

use super::shapes::{Frames, LineShape};
use crate::kernel::{
    avx2::{narrow, twice, wide},
    inputs::Cells,
};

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
    match frames.longest {
        [..=16, 0, 0] => write_pieces::<16, 0, 0>(frames, paths, out),
        [..=16, _, ..=4] => write_pieces::<16, 32, 4>(frames, paths, out),
        _ => write_pieces::<64, 32, 32>(frames, paths, out),
    }
}

/// Stores each piece at its longest, and moves on by its true length.
#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn write_pieces<const HEAD: usize, const MOVES: usize, const TAIL: usize>(
    frames: &Frames,
    paths: &[u64],
    out: &mut Vec<u8>,
) {
    // Each byte of the path is copied to four lanes, which keep two bits each. Folding the high nibble onto the low
    // one leaves a move `m` as `m` or `m << 2`, and the table of letters has it at both.
    let spread = wide(&std::array::from_fn(|lane| lane as u8 / 4));
    let keep = _mm256_set1_epi32(0xc030_0c03u32 as i32);
    let letters = twice(&std::array::from_fn(|i| frames.letters[(i | i >> 2) & 3]));

    out.reserve(paths.len() * (HEAD + MOVES + TAIL));
    let (start, mut length) = (out.as_mut_ptr(), out.len());
    for &path in paths {
        let frame = frames.around(path);
        let bits = _mm256_and_si256(_mm256_shuffle_epi8(_mm256_set1_epi64x(path as i64), spread), keep);
        let moves = _mm256_and_si256(_mm256_or_si256(bits, _mm256_srli_epi16::<4>(bits)), _mm256_set1_epi8(15));
        // SAFETY: the three stores cover at most the bytes reserved for this record, since no piece is longer than
        // `frames.longest` says, and the caller chose the stores by that.
        unsafe {
            start.add(length).copy_from_nonoverlapping(frame.head.as_ptr(), HEAD);
            length += usize::from(frame.head_length);
            if MOVES > 0 {
                _mm256_storeu_si256(start.add(length).cast(), _mm256_shuffle_epi8(letters, moves));
                length += usize::from(frame.letters);
                start.add(length).copy_from_nonoverlapping(frame.tail.as_ptr(), TAIL);
                length += usize::from(frame.tail_length);
            }
        }
    }
    // SAFETY: every byte up to `length` was written above.
    unsafe { out.set_len(length) }
}
