//! Finds a node's number from its occupied cells and the blank's cell.

use super::cell_set::{BitGrid, CellSet, members};
use crate::puzzle::size::Size;

/// Up to this many cells, a set is its own place in the directory.
const DIRECT_CELLS: usize = 16;
/// Over that, a set has a word for this many cells and a word for the others.
const HALF: usize = 13;
/// The most tiles in a pattern.
pub(super) const MOST_TILES: usize = 8;

/// A word has three bits a cell for which of its set's regions the cell is in, and above those the number of the set's
/// first node. Sets of several sizes share one directory.
pub(super) enum Directory {
    Direct(Box<[u64; 1 << DIRECT_CELLS]>),
    Ranked(Ranked),
}

/// A set's place is its rank among those of its size, which is the sum of a share for each half of it.
pub(super) struct Ranked {
    words: Vec<[u64; 2]>,
    low_shares: Box<[u16; 1 << HALF]>,
    /// By the set's size, then by its high half. They include the place of the first set of that size.
    high_shares: Box<[[u32; 1 << HALF]; MOST_TILES + 1]>,
}

fn binomial(n: usize, k: usize) -> usize {
    (0..k).fold(1, |product, i| product * n.saturating_sub(i) / (i + 1))
}

/// What these cells add to the rank of a set in which `before` others come first.
fn rank_share(cells: CellSet, before: usize) -> usize {
    members(cells).zip(before + 1..).map(|(cell, number)| binomial(cell, number)).sum()
}

impl Ranked {
    #[inline(always)]
    fn place(&self, occupied: CellSet) -> usize {
        let (low, high) = (occupied as usize % (1 << HALF), (occupied >> HALF) as usize % (1 << HALF));
        let tiles = (occupied.count_ones() as usize).min(MOST_TILES);
        usize::from(self.low_shares[low]) + self.high_shares[tiles][high] as usize
    }

    /// Makes room for the sets of one size.
    fn extend(&mut self, cells: usize, tiles: usize) {
        for high in (0..1u32 << (cells - HALF)).filter(|high| high.count_ones() as usize <= tiles) {
            let share = rank_share(high << HALF, tiles - high.count_ones() as usize);
            self.high_shares[tiles][high as usize] = (self.words.len() + share) as u32;
        }
        self.words.resize(self.words.len() + binomial(cells, tiles), [0; 2]);
    }
}

impl Directory {
    pub fn new(size: Size) -> Directory {
        if size.cells() <= DIRECT_CELLS {
            Directory::Direct(vec![0; 1 << DIRECT_CELLS].try_into().expect("the length is right"))
        } else {
            Directory::Ranked(Ranked {
                words: Vec::new(),
                low_shares: Box::new(std::array::from_fn(|low| rank_share(low as CellSet, 0) as u16)),
                high_shares: vec![[0; 1 << HALF]; MOST_TILES + 1].try_into().expect("the length is right"),
            })
        }
    }

    /// Adds the nodes for this many tiles, and counts them.
    pub fn add(&mut self, size: Size, tiles: usize) -> usize {
        if let Directory::Ranked(ranked) = self {
            ranked.extend(size.cells(), tiles);
        }
        let mut current = None;
        let mut first = 0;
        let mut number = 0;
        for (occupied, region) in BitGrid::new(size).nodes(tiles) {
            let (words, cells_in_word): (&mut [u64], _) = match self {
                Directory::Direct(words) => (std::slice::from_mut(&mut words[occupied as usize]), DIRECT_CELLS),
                Directory::Ranked(ranked) => {
                    let place = ranked.place(occupied);
                    (&mut ranked.words[place], HALF)
                }
            };
            if current.replace(occupied) != Some(occupied) {
                first = number;
                words.fill(first << (3 * cells_in_word));
            } else {
                members(region)
                    .for_each(|cell| words[cell / cells_in_word] |= (number - first) << (3 * (cell % cells_in_word)));
            }
            number += 1;
        }
        number as usize
    }

    #[inline(always)]
    pub fn node(&self, occupied: CellSet, blank: usize) -> usize {
        let decode = |word: u64, cells: usize, cell: usize| ((word >> (3 * cells)) + (word >> (3 * cell) & 7)) as usize;
        match self {
            Directory::Direct(words) => decode(words[usize::from(occupied as u16)], DIRECT_CELLS, blank),
            Directory::Ranked(ranked) => {
                let half = usize::from(blank >= HALF);
                decode(ranked.words[ranked.place(occupied)][half], HALF, blank - half * HALF)
            }
        }
    }
}
