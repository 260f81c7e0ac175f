//! The text kernels for NEON.

use std::array::from_fn;

use wide::{bytemuck::cast, u8x16, u64x2};

use super::{
    frames::{Echoes, Found, Frames},
    template::{GapStart, SkipGap, Template},
};
use crate::kernel::{inputs::Cells, simd128::pick};

pub fn read_records(
    template: &Template,
    text: &[u8],
    mut skip_gap: impl SkipGap,
    boards: &mut [Cells],
    ends: &mut [usize],
) -> usize {
    let mut at = 0;
    for (record, (board, end)) in boards.iter_mut().zip(ends).enumerate() {
        let mut symbols = u8x16::ZERO;
        for window in &template.windows {
            if let Some(gap) = window.gap {
                let Some(gap_end) = skip_gap(GapStart { record, gap, at }) else { return record };
                at = gap_end;
            }
            let Some(&bytes) = text[at..].first_chunk() else { return record };
            if ((u8x16::new(bytes) ^ u8x16::new(window.example)) & u8x16::new(window.fixed)) != u8x16::ZERO {
                return record;
            }
            symbols |= pick(bytes, u8x16::new(window.picks));
            at += window.length;
        }
        let from_one = (symbols - u8x16::splat(b'1')).min(u8x16::splat(9));
        let tiles = pick([1, 2, 3, 4, 5, 6, 7, 8, 9, 15, 0, 0, 0, 0, 0, 0], from_one);
        *board = (tiles & symbols.simd_ne(u8x16::splat(template.blank))).to_array();
        *end = at;
    }
    boards.len()
}

pub fn write_records(frames: &Frames, found: Found, echoes: Option<Echoes>, out: &mut Vec<u8>) {
    // Each byte of the path is copied to four lanes, and each of those tests the two bits of its own move.
    let spread = [0, 4].map(|first| u8x16::new(from_fn(|lane| first + lane as u8 / 4)));
    let bits = [1, 2].map(|bit| u8x16::new(from_fn(|lane| bit << (2 * (lane % 4)))));
    let letters = from_fn(|lane| frames.letters[lane % 4]);
    let spell = |bytes: u8x16| {
        let [low, high] = bits.map(|bit| (bytes & bit).min(u8x16::splat(1)));
        pick(letters, low + high + high)
    };
    for (record, (&path, &next)) in found.paths.iter().zip(found.next).enumerate() {
        let frame = frames.around(path, next);
        let moves = spread.map(|lanes| spell(pick(cast(u64x2::splat(path)), lanes)));
        if let Some(echoes) = echoes {
            out.extend_from_slice(echoes.of(record));
        }
        append(out, &frame.head, frame.head_length);
        append(out, &cast::<_, [u8; 32]>(moves), frame.letters);
        append(out, &frame.tail, frame.tail_length);
    }
}

/// Copying all of a piece and taking some back is quicker than copying a length that varies.
#[inline(always)]
fn append<const LONGEST: usize>(out: &mut Vec<u8>, piece: &[u8; LONGEST], length: u8) {
    let end = out.len() + usize::from(length);
    out.extend_from_slice(piece);
    out.truncate(end);
}
