//! The shapes of the lines that come in, and of the records that go out.

use crate::kernel::inputs::{Cells, ZERO};

/// Lines that differ only in some one-character cells: digits from 1, and one symbol for the blank.
#[derive(Clone, Debug)]
pub(crate) struct LineShape {
    pub(super) length: usize,
    pub(super) example: [u8; LineShape::LONGEST],
    /// 0xff for each byte that must be the example's.
    pub(super) fixed: [u8; LineShape::LONGEST],
    /// For each 16 bytes of the line, where in them each cell is.
    pub(super) picks: [Cells; LineShape::LONGEST / 16],
    pub(super) blank: u8,
}

impl LineShape {
    pub const LONGEST: usize = 64;

    /// `line` includes its line end, and `places` are where its cells are.
    pub fn new(line: &[u8], places: &[usize], blank: u8) -> LineShape {
        assert!((1..=Self::LONGEST).contains(&line.len()));
        let mut shape = LineShape { length: line.len(), example: [0; _], fixed: [0; _], picks: [[ZERO; 16]; _], blank };
        shape.example[..line.len()].copy_from_slice(line);
        shape.fixed[..line.len()].fill(0xff);
        for (cell, &place) in places.iter().enumerate() {
            shape.fixed[place] = 0;
            shape.picks[place / 16][cell] = (place % 16) as u8;
        }
        shape
    }

    pub fn length(&self) -> usize {
        self.length
    }
}

/// The text around the moves in a record, which depends only on the distance.
pub(crate) struct Frames {
    /// From distance 31 down to 0, then an unsolvable board's.
    by_distance: [Frame; 33],
    /// The letter for each two-bit move.
    pub(super) letters: [u8; 4],
    /// The most bytes in any head, moves and tail.
    pub(super) longest: [u8; 3],
}

#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub head: [u8; 64],
    pub tail: [u8; 32],
    pub head_length: u8,
    pub letters: u8,
    pub tail_length: u8,
}

impl Frames {
    /// `around(distance)` gives the text before the moves, whether they are written, and the text after.
    /// `None` if some of it is too long.
    pub fn new(letters: [u8; 4], mut around: impl FnMut(Option<u8>) -> (Vec<u8>, bool, Vec<u8>)) -> Option<Frames> {
        let mut by_distance = [Frame { head: [0; _], tail: [0; _], head_length: 0, letters: 0, tail_length: 0 }; 33];
        let mut longest = [0; 3];
        for (distance, frame) in (0..32).rev().map(Some).chain([None]).zip(&mut by_distance) {
            let (head, with_moves, tail) = around(distance);
            frame.head.get_mut(..head.len())?.copy_from_slice(&head);
            frame.tail.get_mut(..tail.len())?.copy_from_slice(&tail);
            (frame.head_length, frame.tail_length) = (head.len() as u8, tail.len() as u8);
            frame.letters = distance.filter(|_| with_moves).unwrap_or(0);
            let lengths = [frame.head_length, frame.letters, frame.tail_length];
            longest = [0, 1, 2].map(|piece| longest[piece].max(lengths[piece]));
        }
        Some(Frames { by_distance, letters, longest })
    }

    #[inline(always)]
    pub(super) fn around(&self, path: u64) -> &Frame {
        &self.by_distance[path.leading_zeros() as usize / 2]
    }
}
