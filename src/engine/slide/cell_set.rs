//! Sets of cells as bits, and the regions that some tiles cut the other cells into.

use crate::{
    engine::bits::{next_combination, without_lowest_bit},
    puzzle::size::Size,
};

/// A set of cells, a bit for each.
pub(super) type CellSet = u32;

pub(super) fn members(mut set: CellSet) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (set != 0).then_some(set.trailing_zeros() as usize);
        set = without_lowest_bit(set.into()) as CellSet;
        cell
    })
}

/// How many of the set's cells come before this cell.
#[inline(always)]
pub(super) fn position(set: CellSet, cell: usize) -> usize {
    (set & ((1 << cell) - 1)).count_ones() as usize
}

/// A board's cells as bits.
#[derive(Clone, Copy)]
pub(super) struct BitGrid {
    width: usize,
    pub all: CellSet,
    first_column: u32,
}

impl BitGrid {
    pub fn new(size: Size) -> BitGrid {
        let first_column = (0..size.height()).map(|row| 1 << (row * size.width())).sum();
        BitGrid { width: size.width(), all: (1 << size.cells()) - 1, first_column }
    }

    /// The cells next to any of `set`.
    pub fn around(self, set: CellSet) -> CellSet {
        // A step sideways must not wrap round to another row.
        let left = (set & !self.first_column) >> 1;
        let right = set << 1 & !self.first_column;
        let above = set >> self.width;
        let below = set << self.width;
        (left | right | above | below) & self.all
    }

    /// The cells that the blank can reach from `cell` without moving a tile in `occupied`.
    pub fn region(self, occupied: CellSet, cell: usize) -> CellSet {
        let mut region = 1 << cell;
        while let more = self.around(region) & !occupied & !region
            && more != 0
        {
            region |= more;
        }
        region
    }

    /// Every set of this many cells, by ascending set of the others.
    pub fn sets(self, tiles: usize) -> impl Iterator<Item = CellSet> {
        let next = move |&free: &u32| Some(next_combination(free)).filter(|&free| free <= self.all);
        std::iter::successors(Some(self.all >> tiles), next).map(move |free| self.all ^ free)
    }

    /// The regions that these cells leave, by their lowest cells.
    pub fn regions(self, occupied: CellSet) -> impl Iterator<Item = CellSet> {
        let mut left = self.all ^ occupied;
        std::iter::from_fn(move || {
            let region = self.region(occupied, members(left).next()?);
            left ^= region;
            Some(region)
        })
    }

    /// Every node for this many tiles, in order, as (occupied, region).
    pub fn nodes(self, tiles: usize) -> impl Iterator<Item = (CellSet, CellSet)> {
        self.sets(tiles).flat_map(move |occupied| self.regions(occupied).map(move |region| (occupied, region)))
    }
}
