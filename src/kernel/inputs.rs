//! What the kernels are given to work from. Only the constructors here fill these, so the kernels can trust them.

/// Up to 16 cells in reading order.
pub(crate) type Cells = [u8; 16];

/// Shift arrangements are stored in groups of this many: all their first cells, then all their second cells, …
pub(crate) const GROUP: usize = 32;
pub(crate) const GROUP_BYTES: usize = 9 * GROUP;

/// What a shift board's inner edges must be like for its colours to connect.
#[derive(Clone, Copy, Debug)]
pub(crate) struct EdgeTest {
    /// The colour of each tile's up, down, left and right triangle.
    pub colours: [Cells; 4],
    /// How many of the 12 inner edges must match.
    pub needed: u8,
    /// Up to four sets of sides for each tile, a bit a side. Each set must have a side that matches its neighbour.
    pub regions: [Cells; 4],
}

impl EdgeTest {
    /// A side that always matches, for the places in `regions` that ask nothing.
    pub const ANY_SIDE: u8 = 0x10;
}

/// A cell, its down or right side, and the cell on that side.
#[rustfmt::skip]
pub(super) const INNER_EDGES: [(usize, usize, usize); 12] = [
    (0, 3, 1), (0, 1, 3), (1, 3, 2), (1, 1, 4), (2, 1, 5), (3, 3, 4),
    (3, 1, 6), (4, 3, 5), (4, 1, 7), (5, 1, 8), (6, 3, 7), (7, 3, 8),
];

/// A byte shuffle writes zero for this index.
pub(super) const ZERO: u8 = 0x80;

/// How boards of up to 12 cells map to places in a complete table.
#[derive(Clone, Debug)]
pub(crate) struct Ranker {
    pub(super) count: usize,
    /// For each of the table's cells, the board's cell.
    pub(super) cells: Cells,
    /// For each of the board's tiles, the table's tile; 0 for the blank and for what is no tile.
    pub(super) tiles: Cells,
    /// The blank's cells at which a solvable board's tiles are an odd permutation.
    pub(super) odd_blanks: u16,
    /// Places for each cell of the blank.
    pub(super) block: u32,
}

impl Ranker {
    pub const UNSOLVABLE: u32 = u32::MAX - 1;
    pub const INVALID: u32 = u32::MAX;

    pub fn new(count: usize, mut cells: Cells, mut tiles: Cells, odd_blanks: u16) -> Ranker {
        assert!((4..=12).contains(&count) && (count != 9 || odd_blanks == 0));
        cells[count..].fill(ZERO);
        tiles[count..].fill(0);
        Ranker { count, cells, tiles, odd_blanks, block: (3..count as u32).product() }
    }
}

/// A fixed rearrangement of some bytes.
pub(crate) struct Permutation {
    pub(super) sources: Vec<u16>,
    /// The same as byte shuffles, sorted by `to`. Empty if there are under 32 bytes.
    pub(super) steps: Vec<Shuffle>,
}

/// Two windows of 16 source bytes, shuffled into some of the 32 bytes at `to`.
pub(super) struct Shuffle {
    pub picks: [u8; 32],
    pub windows: [u16; 2],
    pub to: u16,
    /// Whether this completes those 32 bytes.
    pub last: bool,
}

impl Permutation {
    /// Byte `i` of the result comes from byte `sources[i]`.
    pub fn new(sources: Vec<u16>) -> Permutation {
        let length = sources.len();
        assert!(length <= 1 << 16 && sources.iter().all(|&source| usize::from(source) < length));
        let mut steps = Vec::new();
        for start in (0..length).step_by(32).filter(|_| length >= 32) {
            let to = start.min(length - 32);
            let mut missing: [Option<u16>; 32] = std::array::from_fn(|i| Some(sources[to + i]));
            while missing.iter().any(Option::is_some) {
                let mut step = Shuffle { picks: [ZERO; 32], windows: [0; 2], to: to as u16, last: false };
                for (half, wanted) in missing.chunks_mut(16).enumerate() {
                    let window = wanted.iter().flatten().min().map_or(0, |&lowest| lowest.min((length - 16) as u16));
                    step.windows[half] = window;
                    for (pick, source) in step.picks[16 * half..].iter_mut().zip(wanted) {
                        if let Some(source) = source.take_if(|source| *source - window < 16) {
                            *pick = (source - window) as u8;
                        }
                    }
                }
                step.last = missing.iter().all(Option::is_none);
                steps.push(step);
            }
        }
        Permutation { sources, steps }
    }
}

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
