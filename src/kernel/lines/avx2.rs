//! The text kernels for x86-64 with AVX2.

use std::arch::x86_64::*;

use super::{
    frames::{Echoes, Found, Frames},
    template::{GapStart, SkipGap, Template, Window},
};
use crate::kernel::{
    avx2::{narrow, twice, wide},
    inputs::Cells,
};

#[target_feature(enable = "avx2")]
pub fn read_records(
    template: &Template,
    text: &[u8],
    skip_gap: impl SkipGap,
    boards: &mut [Cells],
    ends: &mut [usize],
) -> usize {
    // Short lines with no gap are read twice as fast when their windows stay in registers.
    match template.windows[..] {
        [only @ Window { gap: None, .. }] => read_windows([only], template.blank, text, skip_gap, boards, ends),
        [first @ Window { gap: None, .. }, second @ Window { gap: None, .. }] => {
            read_windows([first, second], template.blank, text, skip_gap, boards, ends)
        }
        ref windows => read_windows(windows, template.blank, text, skip_gap, boards, ends),
    }
}

#[inline]
#[target_feature(enable = "avx2")]
fn read_windows(
    windows: impl AsRef<[Window]>,
    blank: u8,
    text: &[u8],
    mut skip_gap: impl SkipGap,
    boards: &mut [Cells],
    ends: &mut [usize],
) -> usize {
    let mut at = 0;
    for (record, (board, end)) in boards.iter_mut().zip(ends).enumerate() {
        let mut symbols = _mm_setzero_si128();
        for window in windows.as_ref() {
            if let Some(gap) = window.gap {
                let Some(gap_end) = skip_gap(GapStart { record, gap, at }) else { return record };
                at = gap_end;
            }
            let Some(bytes) = text[at..].first_chunk().map(narrow) else { return record };
            if _mm_testz_si128(_mm_xor_si128(bytes, narrow(&window.example)), narrow(&window.fixed)) == 0 {
                return record;
            }
            symbols = _mm_or_si128(symbols, _mm_shuffle_epi8(bytes, narrow(&window.picks)));
            at += window.length;
        }
        let from_one = _mm_min_epu8(_mm_sub_epi8(symbols, _mm_set1_epi8(b'1' as i8)), _mm_set1_epi8(9));
        let tiles = _mm_shuffle_epi8(narrow(&[1, 2, 3, 4, 5, 6, 7, 8, 9, 15, 0, 0, 0, 0, 0, 0]), from_one);
        let cells = _mm_andnot_si128(_mm_cmpeq_epi8(symbols, _mm_set1_epi8(blank as i8)), tiles);
        // SAFETY: a vector is any 16 bytes.
        *board = unsafe { std::mem::transmute::<__m128i, Cells>(cells) };
        *end = at;
    }
    boards.len()
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
pub fn write_records(frames: &Frames, found: Found, echoes: Option<Echoes>, out: &mut Vec<u8>) {
    match frames.longest {
        [..=16, 0, 0] => write_pieces::<16, 0, 0>(frames, found, echoes, out),
        [..=16, _, ..=4] => write_pieces::<16, 32, 4>(frames, found, echoes, out),
        [..=48, _, ..=4] => write_pieces::<48, 32, 4>(frames, found, echoes, out),
        _ => write_pieces::<96, 32, 64>(frames, found, echoes, out),
    }
}

/// Stores each piece at its longest, and moves on by its true length.
#[inline]
#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn write_pieces<const HEAD: usize, const MOVES: usize, const TAIL: usize>(
    frames: &Frames,
    found: Found,
    echoes: Option<Echoes>,
    out: &mut Vec<u8>,
) {
    // Each byte of the path is copied to four lanes, which keep two bits each. Folding the high nibble onto the low
    // one leaves a move `m` as `m` or `m << 2`, and the table of letters has it at both.
    let spread = wide(&std::array::from_fn(|lane| lane as u8 / 4));
    let keep = _mm256_set1_epi32(0xc030_0c03u32 as i32);
    let letters = twice(&std::array::from_fn(|i| frames.letters[(i | i >> 2) & 3]));

    let echoed = echoes.map_or(0, |echoes| echoes.ends.last().copied().unwrap_or(0));
    out.reserve(echoed + found.paths.len() * (HEAD + MOVES + TAIL));
    let start = out.as_mut_ptr();
    let mut length = out.len();
    let mut echoes_left = echoed;
    for (record, (&path, &next)) in found.paths.iter().zip(found.next).enumerate() {
        if let Some(echoes) = &echoes {
            let echo = echoes.of(record);
            echoes_left = echoes_left.checked_sub(echo.len()).expect("the records are in order");
            // SAFETY: the echoes so far fit in the bytes reserved for them.
            unsafe { start.add(length).copy_from_nonoverlapping(echo.as_ptr(), echo.len()) };
            length += echo.len();
        }
        let frame = frames.around(path, next);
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
