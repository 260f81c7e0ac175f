//! The fast path's reader and writer in plain Rust, against which the vector versions are tested.
//!
//! The reader matches a record against a [`Template`], one [`Window`] of 16 bytes at a time. The writer puts a board's
//! moves between the head and the tail of a ready-made frame.

use super::{
    frames::{Echoes, Found, Frames},
    template::{GapStart, SkipGap, Template, Window},
};
use crate::kernel::inputs::Cells;

/// What a cell holds if its character is no tile. No board has it, so the record is left to the general reader.
const NO_TILE: u8 = 15;

pub fn read_records(
    template: &Template,
    text: &[u8],
    mut skip_gap: impl SkipGap,
    boards: &mut [Cells],
    ends: &mut [usize],
) -> usize {
    let mut at = 0;
    for (record, (board, end)) in boards.iter_mut().zip(&mut *ends).enumerate() {
        // Each window that holds some of the board's cells adds their characters.
        let mut characters = [0; 16];
        for window in &template.windows {
            if let Some(gap) = window.gap {
                let Some(gap_end) = skip_gap(GapStart { record, gap, at }) else { return record };
                at = gap_end;
            }
            let Some(bytes) = text[at..].first_chunk::<16>() else { return record };
            if !fits(window, bytes) {
                return record;
            }
            for (character, &offset) in characters.iter_mut().zip(&window.picks) {
                // The offset of a cell that is in another window is out of range.
                if let Some(&byte) = bytes.get(usize::from(offset)) {
                    *character = byte;
                }
            }
            at += window.length;
        }
        *end = at;
        *board = characters.map(|character| tile_of(character, template.blank));
    }
    boards.len()
}

/// Whether the bytes are the example's, wherever the window fixes them.
fn fits(window: &Window, bytes: &[u8; 16]) -> bool {
    let differences = u128::from_ne_bytes(*bytes) ^ u128::from_ne_bytes(window.example);
    differences & u128::from_ne_bytes(window.fixed) == 0
}

fn tile_of(character: u8, blank: u8) -> u8 {
    match character {
        _ if character == blank => 0,
        b'1'..=b'9' => character - b'0',
        _ => NO_TILE,
    }
}

pub fn write_records(frames: &Frames, found: Found, echoes: Option<Echoes>, out: &mut Vec<u8>) {
    for (record, (&path, &next)) in found.paths.iter().zip(found.next).enumerate() {
        let frame = frames.around(path, next);
        if let Some(echoes) = echoes {
            out.extend_from_slice(echoes.of(record));
        }
        out.extend_from_slice(&frame.head[..frame.head_length.into()]);
        for step in 0..frame.letters {
            // A path has two bits for each move, and its first move is lowest.
            let direction = (path >> (2 * step)) & 0b11;
            out.push(frames.letters[direction as usize]);
        }
        out.extend_from_slice(&frame.tail[..frame.tail_length.into()]);
    }
}
