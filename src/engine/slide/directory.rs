//! Finds a node's number from its occupied cells and the blank's cell.
//!
//! Here cells are numbered from the last, as if the board were *turned* half way round. The format ranks a block's
//! orders from the first cell, which has the highest digit; so from the last, patterns of any size rank alike.

use std::{collections::HashMap, sync::OnceLock};

use super::cell_set::{BitGrid, CellSet, members};
use crate::{kernel::placement::keys::BINOMIALS, puzzle::size::Size};

/// The low bits of a set's word in a [`Directory`], which number its regions. The other bits number the set's first
/// node.
pub(super) const REGIONS_BITS: u32 = 14;

/// Four bits for each turned cell: how far its region's node is after the set's first.
pub(super) type Regions = [u32; 4];

/// The node numbers of all the sets that have one number of cells.
pub(super) struct Directory {
    cells: usize,
    /// A word for each set, by the set's rank: the number of its first node, above the number of its regions.
    pub words: Vec<u32>,
    /// The different ways that sets divide the board into regions. Sets share them, so that they stay in cache.
    pub regions: Vec<Regions>,
    pub nodes: usize,
}

impl Directory {
    /// The directory for this many tiles, on a size that has tables. Each is made only once.
    pub fn get(size: Size, tiles: usize) -> &'static Directory {
        // An empty slot takes its full size in the binary, so each is only a pointer.
        static MADE: [[[OnceLock<Box<Directory>>; 12]; 7]; 4] =
            [const { [const { [const { OnceLock::new() }; _] }; _] }; _];
        MADE[size.width() - 2][size.height() - 2][tiles].get_or_init(|| Directory::new(size, tiles).into())
    }

    fn new(size: Size, tiles: usize) -> Directory {
        let cells = size.cells();
        let grid = BitGrid::new(size);
        let words = vec![0; BINOMIALS[tiles - 1][cells] as usize];
        let mut directory = Directory { cells, words, regions: vec![[0; _]], nodes: 0 };
        let mut numbers = HashMap::new();
        let mut regions = Vec::new();
        for occupied in grid.sets(tiles) {
            regions.clear();
            regions.extend(grid.regions(occupied));
            let number = if regions.len() == 1 {
                0
            } else {
                // No blank is in an occupied cell. With those in the largest region, many sets have the same regions.
                *regions.iter_mut().max_by_key(|region| region.count_ones()).expect("there are several") |= occupied;
                let mut by_cell = 0u128;
                for (after_first, &region) in (0..).zip(&regions) {
                    members(region).for_each(|cell| by_cell |= after_first << (4 * (cells - 1 - cell)));
                }
                *numbers.entry(by_cell).or_insert_with(|| {
                    directory.regions.push([0, 32, 64, 96].map(|shift| (by_cell >> shift) as u32));
                    directory.regions.len() - 1
                })
            };
            let set = directory.rank(occupied);
            directory.words[set] = u32::try_from(directory.nodes << REGIONS_BITS | number).expect("the nodes fit");
            directory.nodes += regions.len();
        }
        directory
    }

    fn rank(&self, occupied: CellSet) -> usize {
        let turned = occupied.reverse_bits() >> (32 - self.cells);
        members(turned).zip(&BINOMIALS).map(|(cell, binomials)| binomials[cell] as usize).sum()
    }

    pub fn node(&self, occupied: CellSet, blank: usize) -> usize {
        let word = self.words[self.rank(occupied)] as usize;
        let turned = self.cells - 1 - blank;
        let after_first = self.regions[word % (1 << REGIONS_BITS)][turned / 8] >> (4 * (turned % 8)) & 15;
        (word >> REGIONS_BITS) + after_first as usize
    }
}
