//! The inner loops of the fast path, which read and write records of text.

#[cfg(target_arch = "x86_64")]
mod avx2;
pub(crate) mod frames;
mod portable;
#[cfg(simd128)]
mod simd128;
pub(crate) mod template;

use frames::{Echoes, Found, Frames};
use template::{SkipGap, Template};

use super::{Kernel, inputs::Cells};

impl Kernel {
    /// Reads the leading records of `text` that fit the template into `boards`, notes where each ends, and counts them.
    /// It may leave one that ends in the last 16 bytes.
    pub(crate) fn read_records(
        self,
        template: &Template,
        text: &[u8],
        skip_gap: impl SkipGap,
        boards: &mut [Cells],
        ends: &mut [usize],
    ) -> usize {
        assert_eq!(boards.len(), ends.len());
        dispatch!(self.read_records(template, text, skip_gap, boards, ends))
    }

    /// Appends a record for each board.
    pub(crate) fn write_records(self, frames: &Frames, found: Found, echoes: Option<Echoes>, out: &mut Vec<u8>) {
        assert_eq!(found.paths.len(), found.next.len());
        dispatch!(self.write_records(frames, found, echoes, out))
    }
}
