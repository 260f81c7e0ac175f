//! Which tiles make up each pattern.

use crate::{
    engine::slide::{
        alignment::{ByCell, TABLE_CELLS, TableShape},
        cell_set::CellSet,
        directory::MOST_TILES,
    },
    puzzle::size::Size,
    table::{container::Table, fault::Damage},
};

/// The most patterns in a partition.
const MOST_PATTERNS: u8 = 5;
/// A partition starts with each tile's pattern, and pads that and each pattern's bits to this many bytes.
pub(super) const ALIGN: usize = 64;

/// Small tables are made on first use, and the others by `build`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tier {
    Small,
    Large,
    /// More partitions, which a search adds to the large table's once a board proves hard.
    Extra,
}

/// A table records its own partitions, so this release's choice binds no later one.
#[derive(Clone, Copy)]
pub(crate) struct Partition {
    pub(super) shape: TableShape,
    pub(super) pattern_of_tile: ByCell,
}

/// A digit for each cell, row by row. Up to 16 cells, each did best of several with a like file size: on random boards,
/// or for the extra one on those where the large table does worst.
fn layouts(size: Size, tier: Tier) -> &'static [&'static str] {
    match (size.width(), size.height(), tier) {
        // Tiles that mirror each other share a pattern, so it sees the conflicts of a near-transposed board.
        (4, 4, Tier::Extra) => &["0000 0011 0111 0111"],
        (_, _, Tier::Extra) => &[],
        (2, 6, _) => &["00 00 00 11 11 11"],
        (3, 4, _) => &["000 000 111 111"],
        (2, 7, Tier::Small) => &["00 00 00 01 11 11 12"],
        (2, 7, Tier::Large) => &["00 00 00 00 11 11 11"],
        (3, 5, Tier::Small) => &["000 000 011 111 122"],
        (3, 5, Tier::Large) => &["000 000 001 111 111"],
        (2, 8, Tier::Small) => &["00 00 00 00 11 11 11 12"],
        (2, 8, Tier::Large) => &["00 00 00 00 11 11 11 11"],
        (4, 4, Tier::Small) => &["0011 0011 0011 0222"],
        (4, 4, Tier::Large) => &["0000 0000 1111 1111"],
        (_, _, Tier::Small) => &["00011 00111 22033 22433 24443"],
        // From R. Clausecker and A. Reinefeld.
        (_, _, Tier::Large) => &["00011 00111 00122 33322 33322"],
    }
}

impl Partition {
    /// The partitions that a new table gets. Most sizes have no extra ones.
    pub fn choose(shape: TableShape, tier: Tier) -> Vec<Partition> {
        let partition = |layout: &&str| {
            let mut by_cell: Vec<u8> = layout.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0').collect();
            // The layouts have the blank in the corner. Wherever it is instead, the corner's tile stands in for it.
            by_cell[0] = by_cell[shape.blank()];
            let mut pattern_of_tile = [0; _];
            for (cell, pattern) in by_cell.into_iter().enumerate().filter(|&(cell, _)| cell != shape.blank()) {
                pattern_of_tile[usize::from(shape.tile(cell))] = pattern;
            }
            Partition { shape, pattern_of_tile }
        };
        layouts(shape.size(), tier).iter().map(partition).collect()
    }

    /// The partition that starts at this byte of a table.
    pub(super) fn read(shape: TableShape, table: &Table, at: usize) -> Result<Partition, Damage> {
        let partition =
            Partition { shape, pattern_of_tile: table.slice(at..at + size_of::<ByCell>())?.as_chunks().0[0] };
        // Any more, and the directory would have too many nodes to make.
        let most_tiles = if shape.size().cells() <= TABLE_CELLS { MOST_TILES } else { MOST_TILES - 1 };
        let is_sound = partition.sizes().all(|tiles| tiles <= most_tiles)
            && partition.sizes().sum::<usize>() + 1 == shape.size().cells();
        is_sound.then_some(partition).ok_or(Damage::Contents)
    }

    /// The goal cells of each pattern's tiles.
    pub(super) fn homes(&self) -> impl Iterator<Item = CellSet> {
        let cells = (0..self.shape.size().cells()).filter(|&cell| cell != self.shape.blank());
        let homes = move |pattern: u8| {
            let own =
                cells.clone().filter(move |&cell| self.pattern_of_tile[usize::from(self.shape.tile(cell))] == pattern);
            own.map(|cell| 1 << cell).sum::<CellSet>()
        };
        (0..MOST_PATTERNS).map(homes).take_while(|&homes| homes != 0)
    }

    /// The number of tiles in each pattern.
    pub(super) fn sizes(&self) -> impl Iterator<Item = usize> {
        self.homes().map(|homes| homes.count_ones() as usize)
    }
}

/// The bytes that this many entries take in a table.
pub(super) fn packed_length(entries: usize) -> usize {
    entries.div_ceil(8).next_multiple_of(ALIGN)
}
