//! The shape of the records that come in.

use std::ops::Range;

use crate::kernel::inputs::{Cells, ZERO};

/// Records that differ only in some *gaps* of any length, and in some one-character cells: digits from 1, and one
/// symbol for the blank.
///
/// ```text
/// {"id": 1234, "board": [2, 4, 3, 1, 5, 6, 7, 8, 0], "reply": "luu"}
///        ^^^^            c  c  c  c  c  c  c  c  c            ^^^^^
/// ```
#[derive(Clone, Debug)]
pub(crate) struct Template {
    pub(super) windows: Vec<Window>,
    pub(super) blank: u8,
}

/// Up to 16 bytes with no gap among them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Window {
    pub example: [u8; 16],
    /// 0xff for each byte that must be the example's.
    pub fixed: [u8; 16],
    /// For each of the board's cells, its offset in this window, or an offset out of range if it is in another.
    pub picks: Cells,
    pub length: usize,
    /// The number of the gap just before the window, if there is one.
    pub gap: Option<usize>,
}

impl Template {
    /// `record` includes its line end. `gaps` are in order and do not touch, and `places` are where its cells are.
    pub fn new(record: &[u8], gaps: &[Range<usize>], places: &[usize], blank: u8) -> Template {
        let mut windows = Vec::new();
        let mut start = 0;
        for (number, next_gap) in gaps.iter().chain([&(record.len()..record.len())]).enumerate() {
            let mut gap = number.checked_sub(1);
            for first in (start..next_gap.start).step_by(16) {
                let length = (next_gap.start - first).min(16);
                let mut window = Window { example: [0; _], fixed: [0; _], picks: [ZERO; _], length, gap: gap.take() };
                window.example[..length].copy_from_slice(&record[first..first + length]);
                window.fixed[..length].fill(0xff);
                for (cell, place) in places.iter().enumerate() {
                    if let Some(offset) = place.checked_sub(first).filter(|&offset| offset < length) {
                        window.fixed[offset] = 0;
                        window.picks[cell] = offset as u8;
                    }
                }
                windows.push(window);
            }
            start = next_gap.end;
        }
        Template { windows, blank }
    }
}

/// Where a gap is met.
#[derive(Clone, Copy)]
pub(crate) struct GapStart {
    pub record: usize,
    pub gap: usize,
    pub at: usize,
}

/// Finds where a gap ends. `None` if the text there is not what a gap may hold.
pub(crate) trait SkipGap: FnMut(GapStart) -> Option<usize> {}

impl<F: FnMut(GapStart) -> Option<usize>> SkipGap for F {}
