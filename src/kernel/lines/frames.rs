//! The shapes of the records that go out.

/// What there is to say of a 3×3 board.
#[derive(Clone, Copy, Default)]
pub(crate) struct Found<'a> {
    /// For each board: two bits a move, first move lowest, under a marker bit; 0 if it is unsolvable.
    pub paths: &'a [u64],
    /// For each board, a bit for each direction that leads closer; 0 if the frames do not depend on that.
    pub next: &'a [u8],
}

/// Records that come back before their frames.
#[derive(Clone, Copy)]
pub(crate) struct Echoes<'a> {
    pub text: &'a [u8],
    /// Where each record ends, and the next starts.
    pub ends: &'a [usize],
    /// The number of bytes that are left out at the end of each record.
    pub cut: usize,
}

impl<'a> Echoes<'a> {
    #[inline(always)]
    pub(super) fn of(&self, record: usize) -> &'a [u8] {
        let start = record.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.text[start..self.ends[record] - self.cut]
    }
}

/// The number of frames for each set of next moves: one for each distance from 31 down to 0, then one for an unsolvable
/// board.
const DISTANCES: usize = 33;

/// The text around the moves in a record, which depends only on the distance and the next moves.
pub(crate) struct Frames {
    by_next: Vec<[Frame; DISTANCES]>,
    /// The letter for each two-bit move.
    pub(super) letters: [u8; 4],
    /// The most bytes in any head, moves and tail.
    #[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
    pub(super) longest: [u8; 3],
}

#[derive(Clone, Copy)]
pub(super) struct Frame {
    pub head: [u8; 96],
    pub tail: [u8; 64],
    pub head_length: u8,
    pub letters: u8,
    pub tail_length: u8,
}

/// A record's text before its moves, whether they are written, and its text after them.
pub(crate) type Around = (Vec<u8>, bool, Vec<u8>);

impl Frames {
    /// Makes every frame. `around` is given a distance, and each set of next moves under `sets`. `None` if some of its
    /// text is too long.
    pub fn new(letters: [u8; 4], sets: u8, mut around: impl FnMut(Option<u8>, u8) -> Around) -> Option<Frames> {
        let empty = Frame { head: [0; _], tail: [0; _], head_length: 0, letters: 0, tail_length: 0 };
        let mut by_next = vec![[empty; DISTANCES]; sets.into()];
        let mut longest = [0; 3];
        for (next, by_distance) in (0..).zip(&mut by_next) {
            for (distance, frame) in (0..32).rev().map(Some).chain([None]).zip(by_distance) {
                let (head, with_moves, tail) = around(distance, next);
                frame.head.get_mut(..head.len())?.copy_from_slice(&head);
                frame.tail.get_mut(..tail.len())?.copy_from_slice(&tail);
                frame.head_length = head.len() as u8;
                frame.tail_length = tail.len() as u8;
                frame.letters = distance.filter(|_| with_moves).unwrap_or(0);
                let lengths = [frame.head_length, frame.letters, frame.tail_length];
                longest = [0, 1, 2].map(|piece| longest[piece].max(lengths[piece]));
            }
        }
        Some(Frames { by_next, letters, longest })
    }

    #[inline(always)]
    pub(super) fn around(&self, path: u64, next: u8) -> &Frame {
        &self.by_next[usize::from(next)][path.leading_zeros() as usize / 2]
    }
}
