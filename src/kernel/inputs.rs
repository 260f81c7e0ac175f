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

/// For each cell of the blank, the shuffle that closes the gap.
#[cfg(any(target_arch = "x86_64", simd128))]
pub(super) static WITHOUT_BLANK: [Cells; 16] = {
    let mut shuffles = [[ZERO; 16]; 16];
    let mut i = 0;
    while i < 16 * 15 {
        let blank = i / 15;
        let tile = i % 15;
        shuffles[blank][tile] = tile as u8 + (tile >= blank) as u8;
        i += 1;
    }
    shuffles
};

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
    /// The number of places for each cell of the blank.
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
#[cfg_attr(not(any(target_arch = "x86_64", simd128)), allow(dead_code))]
pub(crate) struct Permutation {
    pub(super) sources: Vec<u16>,
    /// The same rearrangement as byte shuffles, sorted by `to`. Empty if there are under 32 bytes.
    pub(super) steps: Vec<Shuffle>,
}

/// Two windows of 16 source bytes, shuffled into some of the 32 bytes at `to`.
#[cfg_attr(not(any(target_arch = "x86_64", simd128)), allow(dead_code))]
pub(super) struct Shuffle {
    pub picks: [u8; 32],
    pub windows: [u16; 2],
    pub to: u16,
    /// Whether this is the last shuffle into the 32 bytes at `to`.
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
