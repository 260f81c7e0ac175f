//! The text kernels in plain Rust.

use super::{
    frames::{Echoes, Found, Frames},
    template::{GapStart, SkipGap, Template},
};
use crate::kernel::inputs::Cells;

pub fn read_records(
    template: &Template,
    text: &[u8],
    mut skip_gap: impl SkipGap,
    boards: &mut [Cells],
    ends: &mut [usize],
) -> usize {
    let mut at = 0;
    for (record, (board, end)) in boards.iter_mut().zip(&mut *ends).enumerate() {
        let mut symbols = [0; 16];
        for window in &template.windows {
            if let Some(gap) = window.gap {
                let Some(gap_end) = skip_gap(GapStart { record, gap, at }) else { return record };
                at = gap_end;
            }
            let Some(bytes) = text[at..].first_chunk::<16>() else { return record };
            let [found, example, fixed] = [*bytes, window.example, window.fixed].map(u128::from_ne_bytes);
            if (found ^ example) & fixed != 0 {
                return record;
            }
            for (symbol, &pick) in symbols.iter_mut().zip(&window.picks) {
                *symbol |= bytes.get(usize::from(pick)).unwrap_or(&0);
            }
            at += window.length;
        }
        *end = at;
        *board = symbols.map(|symbol| match symbol {
            _ if symbol == template.blank => 0,
            b'1'..=b'9' => symbol - b'0',
            _ => 15,
        });
    }
    boards.len()
}

pub fn write_records(frames: &Frames, found: Found, echoes: Option<Echoes>, out: &mut Vec<u8>) {
    for (record, (&path, &next)) in found.paths.iter().zip(found.next).enumerate() {
        let frame = frames.around(path, next);
        out.extend_from_slice(echoes.map_or(&[], |echoes| echoes.of(record)));
        out.extend_from_slice(&frame.head[..frame.head_length.into()]);
        out.extend((0..frame.letters).map(|step| frames.letters[(path >> (2 * step) & 3) as usize]));
        out.extend_from_slice(&frame.tail[..frame.tail_length.into()]);
    }
}
