//! The text kernels in plain Rust.

use super::shapes::{Frames, LineShape};
use crate::kernel::inputs::{Cells, ZERO};

pub fn read_lines(shape: &LineShape, text: &[u8], boards: &mut [Cells]) -> usize {
    let place = |cell: usize| (0..).zip(&shape.picks).find(|(_, picks)| picks[cell] != ZERO);
    let places: [_; 16] = std::array::from_fn(|cell| place(cell).map(|(part, picks)| 16 * part + picks[cell]));
    for (number, (line, board)) in text.chunks(shape.length).zip(boards.iter_mut()).enumerate() {
        let expected = shape.example.iter().zip(&shape.fixed);
        if line.iter().zip(expected).fold(0, |differs, (byte, (same, fixed))| differs | (byte ^ same) & fixed) != 0 {
            return number;
        }
        *board = places.map(|place| match place.map_or(0, |place| line[usize::from(place)]) {
            symbol if symbol == shape.blank => 0,
            digit @ b'1'..=b'9' => digit - b'0',
            _ => 15,
        });
    }
    boards.len()
}

pub fn write_records(frames: &Frames, paths: &[u64], out: &mut Vec<u8>) {
    for &path in paths {
        let frame = frames.around(path);
        out.extend_from_slice(&frame.head[..frame.head_length.into()]);
        out.extend((0..frame.letters).map(|step| frames.letters[(path >> (2 * step) & 3) as usize]));
        out.extend_from_slice(&frame.tail[..frame.tail_length.into()]);
    }
}
