//! The inner loops of the fast path, which read lines of text and write records.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod portable;
pub(crate) mod shapes;

use shapes::{Frames, LineShape};

use super::{Kernel, inputs::Cells};

impl Kernel {
    /// Reads the leading lines of `text` that have this shape into `boards`, and counts them. It leaves the last
    /// [`LineShape::LONGEST`] bytes for the caller.
    pub fn read_lines(self, shape: &LineShape, text: &[u8], boards: &mut [Cells]) -> usize {
        let lines = (text.len().saturating_sub(LineShape::LONGEST) / shape.length).min(boards.len());
        dispatch!(self.read_lines(shape, text, &mut boards[..lines]))
    }

    /// Appends a record for each packed path: two bits a move, first move lowest, under a marker bit; 0 if unsolvable.
    pub fn write_records(self, frames: &Frames, paths: &[u64], out: &mut Vec<u8>) {
        dispatch!(self.write_records(frames, paths, out))
    }
}
