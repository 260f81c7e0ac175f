//! Additive pattern tables. The tiles are split into up to three patterns; an entry is the fewest moves *of one
//! pattern's tiles* that bring them home, so the patterns' entries add up to a lower bound on the distance.
//!
//! Entries know which region the blank is in. That raises the bound, and it makes every move change one entry by
//! exactly one, so it is enough to store bit 1 of each: a search that knows the old value can tell which way it went.

use rayon::prelude::*;

use super::{
    alignment::TableShape,
    graph::{CellSet, Directory, Graph, Grid, factorial, level, members, position},
    sweep,
    sweep::Progress,
};
use crate::{
    error::Result,
    kernel::{Kernel, inputs::Cells},
    puzzle::size::Size,
    table::{container::Table, fault::Damage},
};

pub(super) const MOST_PATTERNS: usize = 3;
const MOST_TILES: usize = 8;
/// The payload starts with each tile's pattern, and pads that and each pattern's bits to this many bytes.
const ALIGN: usize = 64;

/// Small tables are made on first use, large ones by `build`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tier {
    Small,
    Large,
}

/// Which tiles make up each pattern. A table records its own, so this release's choice binds no later one.
pub(crate) struct Split {
    shape: TableShape,
    pattern_of_tile: Cells,
}

impl Split {
    /// The split that new tables get.
    pub fn choose(shape: TableShape, tier: Tier) -> Split {
        // A digit for each cell, row by row. Each did best on random boards, of several with a like file size.
        let layout = match (shape.size().width(), shape.size().height(), tier) {
            (2, 6, _) => "00 00 00 11 11 11",
            (3, 4, _) => "000 000 111 111",
            (2, 7, Tier::Small) => "00 00 00 01 11 11 12",
            (2, 7, Tier::Large) => "00 00 00 00 11 11 11",
            (3, 5, Tier::Small) => "000 000 011 111 122",
            (3, 5, Tier::Large) => "000 000 001 111 111",
            (2, 8, Tier::Small) => "00 00 00 00 11 11 11 12",
            (2, 8, Tier::Large) => "00 00 00 00 11 11 11 11",
            (_, _, Tier::Small) => "0011 0011 0011 0222",
            (_, _, Tier::Large) => "0000 0000 1111 1111",
        };
        let mut by_cell: Vec<u8> = layout.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0').collect();
        // The layouts have the blank in the corner. Wherever it is instead, the corner's tile stands in for it.
        by_cell[0] = by_cell[shape.blank()];
        let mut pattern_of_tile = [0; 16];
        for (cell, pattern) in by_cell.into_iter().enumerate().filter(|&(cell, _)| cell != shape.blank()) {
            pattern_of_tile[usize::from(shape.tile(cell))] = pattern;
        }
        Split { shape, pattern_of_tile }
    }

    fn read(shape: TableShape, table: &Table) -> Result<Split, Damage> {
        let split = Split { shape, pattern_of_tile: table.slice(0..16)?.as_chunks().0[0] };
        let sizes: Vec<_> = split.homes().map(|homes| homes.count_ones() as usize).collect();
        let sound =
            sizes.iter().all(|&tiles| tiles <= MOST_TILES) && sizes.iter().sum::<usize>() + 1 == shape.size().cells();
        sound.then_some(split).ok_or(Damage::Contents)
    }

    /// The goal cells of each pattern's tiles.
    fn homes(&self) -> impl Iterator<Item = CellSet> {
        let cells = (0..self.shape.size().cells()).filter(|&cell| cell != self.shape.blank());
        let homes = move |pattern: usize| {
            let own = cells
                .clone()
                .filter(move |&cell| usize::from(self.pattern_of_tile[usize::from(self.shape.tile(cell))]) == pattern);
            own.map(|cell| 1 << cell).sum::<CellSet>()
        };
        (0..MOST_PATTERNS).map(homes).take_while(|&homes| homes != 0)
    }

    fn entries(&self) -> impl Iterator<Item = usize> {
        let tiles = self.homes().map(|homes| homes.count_ones() as usize);
        tiles.map(|tiles| Grid::new(self.shape.size()).nodes(tiles).count() * factorial(tiles))
    }

    /// The payload's length.
    pub fn length(&self) -> usize {
        ALIGN + self.entries().map(packed_length).sum::<usize>()
    }

    /// The bytes that generating or proving needs beside the payload: one for each entry of the largest pattern.
    pub fn scratch(&self) -> usize {
        self.entries().max().unwrap_or(0)
    }

    /// Fills `payload`, which is zeroed. `check` sees each pattern's distances before they are cut down to a bit.
    fn fill(
        &self,
        kernel: Kernel,
        payload: &mut [u8],
        scratch: &mut [u8],
        progress: Progress,
        mut check: impl FnMut(&Graph, &[u8]),
    ) -> Result<()> {
        payload[..16].copy_from_slice(&self.pattern_of_tile);
        let (mut at, total) = (ALIGN, payload.len() as f64);
        for homes in self.homes() {
            let graph = Graph::new(self.shape.size(), homes, self.shape.blank());
            let (distances, length) = (&mut scratch[..graph.len()], packed_length(graph.len()));

            let progress = |share| progress((at as f64 + share * length as f64) / total);
            sweep::find_distances(&graph, kernel, distances, &progress)?;
            check(&graph, distances);
            payload[at..at + length]
                .par_chunks_mut(1 << 12)
                .zip(distances.par_chunks(8 << 12))
                .for_each(|(bits, distances)| pack(distances, bits));
            at += length;
        }
        Ok(())
    }

    pub fn generate(&self, kernel: Kernel, payload: &mut [u8], scratch: &mut [u8], progress: Progress) -> Result<()> {
        self.fill(kernel, payload, scratch, progress, |_, _| ())
    }
}

fn packed_length(entries: usize) -> usize {
    entries.div_ceil(8).next_multiple_of(ALIGN)
}

fn pack(distances: &[u8], bits: &mut [u8]) {
    let (whole, rest) = distances.as_chunks::<8>();
    let last = (!rest.is_empty()).then(|| std::array::from_fn(|i| rest.get(i).copied().unwrap_or(0)));
    for (byte, eight) in bits.iter_mut().zip(whole.iter().chain(&last)) {
        // The product gathers the low bit of every byte into the top one.
        *byte =
            ((u64::from_le_bytes(*eight) >> 1 & 0x0101_0101_0101_0101).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8;
    }
}

/// The order of a pattern's tiles in the cells they occupy, three bits a tile. A pattern of under eight tiles is
/// padded in front with tiles that never move, which leaves its ranks as they are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Placement {
    pub occupied: CellSet,
    pub order: u32,
}

/// The share of the Lehmer rank that comes from the first four tiles, and from the last four.
static RANKS: ([u16; 4096], [u8; 4096]) = {
    let (mut first, mut last, mut four) = ([0; 4096], [0; 4096], 0usize);
    while four < 4096 {
        let mut pair = 0;
        let mut digits: [usize; 4] = [four & 7, four >> 3 & 7, four >> 6 & 7, four >> 9];
        let tiles = digits;
        while pair < 16 {
            let (a, b) = (pair / 4, pair % 4);
            if a < b && tiles[a] < tiles[b] {
                digits[b] = digits[b].saturating_sub(1);
            } else if a < b {
                last[four] += factorial(3 - a) as u8;
            }
            pair += 1;
        }
        first[four] = (digits[0] * 5040 + digits[1] * 720 + digits[2] * 120 + digits[3] * 24) as u16;
        four += 1;
    }
    (first, last)
};

/// One pattern's part of a table.
#[derive(Clone, Copy, Default)]
pub(super) struct Pattern {
    pub homes: CellSet,
    padding: u8,
    block: u32,
    /// In bits, from the payload's start.
    start: u64,
}

impl Pattern {
    /// The placement when each cell holds the tile whose home is `home_of(cell)`.
    pub fn place(&self, cells: usize, home_of: impl Fn(usize) -> usize) -> Placement {
        let own = (0..cells).filter(|&cell| self.homes >> home_of(cell) & 1 == 1);
        let tiles = own.clone().map(|cell| u32::from(self.padding) + position(self.homes, home_of(cell)) as u32);
        let order =
            (0..u32::from(self.padding)).chain(tiles).zip((0..).step_by(3)).map(|(tile, shift)| tile << shift).sum();
        Placement { occupied: own.map(|cell| 1 << cell).sum(), order }
    }

    /// Moves the tile in cell `from` to the free cell `to`.
    #[inline(always)]
    pub fn slide(&self, Placement { occupied, order }: Placement, from: usize, to: usize) -> Placement {
        let after = occupied ^ 1 << from ^ 1 << to;
        let out = 3 * (position(occupied, from) + usize::from(self.padding));
        let into = 3 * (position(after, to) + usize::from(self.padding));
        let (before_out, before_into) = ((1 << out) - 1, (1 << into) - 1);
        let others = order & before_out | order >> 3 & !before_out;
        Placement {
            occupied: after,
            order: others & before_into | (order >> out & 7) << into | (others & !before_into) << 3,
        }
    }
}

/// An open pattern table's layout.
pub(crate) struct Patterns {
    split: Split,
    pub(super) patterns: Vec<Pattern>,
    directory: Directory,
}

impl Patterns {
    pub fn open(shape: TableShape, table: &Table) -> Result<Patterns, Damage> {
        let split = Split::read(shape, table)?;
        let (mut directory, mut patterns, mut at) = (Directory::new(), Vec::new(), ALIGN);
        let mut nodes = [None; MOST_TILES + 1];
        for homes in split.homes() {
            let tiles = homes.count_ones() as usize;
            patterns.push(Pattern {
                homes,
                padding: (MOST_TILES - tiles) as u8,
                block: factorial(tiles) as u32,
                start: 8 * at as u64,
            });
            at += packed_length(
                *nodes[tiles].get_or_insert_with(|| directory.add(shape.size(), tiles)) * factorial(tiles),
            );
        }
        (at == table.len()).then_some(Patterns { split, patterns, directory }).ok_or(Damage::Contents)
    }

    pub fn split(&self) -> &Split {
        &self.split
    }

    fn size(&self) -> Size {
        self.split.shape.size()
    }

    /// Which bit of the payload is this placement's entry.
    #[inline(always)]
    pub(super) fn entry(&self, pattern: &Pattern, placement: Placement, blank: usize) -> u64 {
        let order = placement.order as usize;
        let rank = u64::from(RANKS.0[order & 4095]) + u64::from(RANKS.1[order >> 12 & 4095]);
        pattern.start + self.directory.node(placement.occupied, blank) as u64 * u64::from(pattern.block) + rank
    }

    /// The entry's value from nothing: counts the steps down to the goal, which the bits are enough to follow.
    pub(super) fn value(
        &self,
        table: &Table,
        pattern: &Pattern,
        mut placement: Placement,
        mut blank: usize,
    ) -> Result<u8, Damage> {
        let (size, grid) = (self.size(), Grid::new(self.size()));
        let goal = self.entry(pattern, pattern.place(size.cells(), |cell| cell), self.split.shape.blank());
        let parity = (level(size, placement.occupied) ^ level(size, pattern.homes)) as u8 & 1;
        let low_bits = stored_bit(table, self.entry(pattern, placement, blank))? << 1 | parity;
        'descent: for steps in 0..u8::MAX {
            if self.entry(pattern, placement, blank) == goal {
                return Ok(steps);
            }
            let lower = low_bits.wrapping_sub(steps).wrapping_sub(1) >> 1 & 1;
            for to in members(grid.region(placement.occupied, blank)) {
                for from in members(grid.around(1 << to) & placement.occupied) {
                    let next = pattern.slide(placement, from, to);
                    if stored_bit(table, self.entry(pattern, next, from))? == lower {
                        (placement, blank) = (next, from);
                        continue 'descent;
                    }
                }
            }
            break;
        }
        Err(Damage::Contents)
    }

    /// One bit is too little to prove by itself. So this works the distances out again into `copy`, proves each of
    /// those against its neighbours, and compares their bits with the table's.
    pub fn prove(&self, table: &Table, kernel: Kernel, copy: &mut [u8], scratch: &mut [u8]) -> Result<(), Damage> {
        let mut proved = true;
        let check = |graph: &Graph, distances: &[u8]| proved &= sweep::prove_distances(graph, distances).is_ok();
        let filled = self.split.fill(kernel, copy, scratch, &|_| Ok(()), check).is_ok();
        (filled && proved && table.whole()? == copy).then_some(()).ok_or(Damage::Contents)
    }
}

#[inline(always)]
pub(super) fn stored_bit(table: &Table, entry: u64) -> Result<u8, Damage> {
    Ok(table.byte((entry / 8) as usize)? >> (entry % 8) & 1)
}
