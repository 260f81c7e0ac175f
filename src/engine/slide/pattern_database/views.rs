//! The partitions of one goal that can be put together from a library. A tile goes by its home cell.

use arrayvec::ArrayVec;

use super::layout::{ALIGN, MOST_PATTERNS, Pattern};
use crate::{
    engine::slide::{
        cell_set::{BitGrid, CellSet, members},
        graph::factorial,
        symmetry::Symmetry,
    },
    kernel::placement::keys::{ByCell, MOST_TILES, Projection, TILE_BITS},
    puzzle::size::Size,
};

/// Any more views of a goal are left out.
const MOST_VIEWS: usize = 128;
/// A view has a probe for each tile's move, and after those one for each pattern as it is.
const MOST_HOMES: u32 = 25;
const PROBES_IN_A_VIEW: usize = 32;
/// A directory starts at a multiple of this many words, so that its place takes few bits.
pub(super) const SETS_ALIGN: usize = 1024;

/// One pattern's entries.
pub(super) struct Database {
    pub pattern: Pattern,
    /// The number of the table that holds the entries.
    pub table: usize,
    /// The place of the pattern's directory among the library's words.
    pub first_set: usize,
}

/// A database under one symmetry, which makes it the database of some of the goal's tiles.
#[derive(Clone, Copy)]
pub(in crate::engine::slide) struct Image {
    pub homes: CellSet,
    /// A view that has this image, and the image's place among that view's.
    view: u32,
    place: u32,
}

impl Image {
    /// The number of the probe that finds this image's entry for the board as it is.
    pub fn probe(self) -> u32 {
        probe_after(self.view, MOST_HOMES + self.place)
    }

    pub fn probe_after(self, tile: usize) -> u32 {
        probe_after(self.view, tile as u32)
    }
}

/// The number of the probe that finds this view's entry for a tile's pattern, once the tile has moved into the blank's
/// cell.
#[inline(always)]
pub(in crate::engine::slide) fn probe_after(view: u32, tile: u32) -> u32 {
    view * PROBES_IN_A_VIEW as u32 + tile
}

/// One view's images, by their numbers. Their homes are all the cells but the blank's, once each.
pub(in crate::engine::slide) type Partition = ArrayVec<usize, MOST_PATTERNS>;

pub(in crate::engine::slide) struct Views {
    pub size: Size,
    pub blank: usize,
    /// The images that are in some view.
    pub images: Vec<Image>,
    pub partitions: Vec<Partition>,
    /// A *probe* finds one entry from a board. Its notes are [`Notes`].
    pub(super) probes: Vec<Projection>,
    /// The most tiles in any of the images.
    pub(super) most_tiles: usize,
}

/// What a probe says of its database, in the two words that a projection carries.
#[derive(Clone, Copy)]
pub(super) struct Notes(pub [u32; 2]);

impl Notes {
    fn new(Database { pattern, table, first_set }: &Database, place: usize) -> Notes {
        let first = factorial(pattern.tiles()) << 16 | (first_set / SETS_ALIGN) << 8;
        Notes([first as u32, ((pattern.start / ALIGN) << 6 | place << 3 | table) as u32])
    }

    /// The blank's cell, numbered from the table's last cell. The kernel puts it in.
    #[inline(always)]
    pub fn blank(self) -> u32 {
        (self.0[0] & 255) >> TILE_BITS
    }

    #[inline(always)]
    pub fn first_set(self) -> u32 {
        (self.0[0] >> 8 & 255) * SETS_ALIGN as u32
    }

    /// The number of entries in each node's block.
    #[inline(always)]
    pub fn block(self) -> u32 {
        self.0[0] >> 16
    }

    #[inline(always)]
    pub fn table(self) -> u32 {
        self.0[1] & 7
    }

    /// The pattern's place among its view's patterns.
    #[inline(always)]
    pub fn place(self) -> u32 {
        self.0[1] >> 3 & 7
    }

    /// Where the pattern's bits start in its table, in words of 32 bits.
    #[inline(always)]
    pub fn start(self) -> u32 {
        (self.0[1] >> 6) * (ALIGN as u32 / 4)
    }
}

/// An image that may be in no view.
struct Candidate<'a> {
    database: &'a Database,
    homes: CellSet,
    /// The pattern's tiles, from the table's last to its first. `cells` has each cell's number in the table, counted
    /// from the last.
    tiles: ArrayVec<u8, MOST_TILES>,
    cells: ByCell,
}

impl Views {
    pub(super) fn new(databases: &[Database], table_size: Size, size: Size, blank: usize) -> Views {
        let candidates = candidates(databases, table_size, size, blank);
        let mut partitions = Vec::new();
        cover(BitGrid::new(size).all ^ 1 << blank, &candidates, &mut Partition::new(), &mut partitions);
        unlike_last(&mut partitions);
        let mut images = Vec::new();
        let mut probes = vec![Projection::default(); PROBES_IN_A_VIEW * partitions.len()];
        let mut numbers = vec![None; candidates.len()];
        for (view, partition) in (0..).zip(&mut partitions) {
            for (place, number) in partition.iter_mut().enumerate() {
                let Candidate { database, homes, tiles, cells } = &candidates[*number];
                let image = Image { homes: *homes, view, place: place as u32 };
                let Notes(notes) = Notes::new(database, place);
                let blank = blank as u8;
                probes[image.probe() as usize] = Projection::new(tiles, blank, cells, notes);
                for (at, &moved) in tiles.iter().enumerate() {
                    // The tile and the blank change places, so each is read where the other was.
                    let mut swapped = tiles.clone();
                    swapped[at] = blank;
                    probes[image.probe_after(moved.into()) as usize] = Projection::new(&swapped, moved, cells, notes);
                }
                *number = *numbers[*number].get_or_insert_with(|| {
                    images.push(image);
                    images.len() - 1
                });
            }
        }
        let most_tiles = images.iter().map(|image| image.homes.count_ones() as usize).max().unwrap_or(0);
        Views { size, blank, images, partitions, probes, most_tiles }
    }
}

/// A candidate for each set of homes that some database serves.
fn candidates(databases: &[Database], table_size: Size, size: Size, blank: usize) -> Vec<Candidate<'_>> {
    let last = size.cells() - 1;
    let mut candidates = Vec::<Candidate>::new();
    for symmetry in Symmetry::between(size, table_size) {
        let mut cells = [0; _];
        let mut on_board: ByCell = [0; _];
        for cell in 0..=last {
            cells[cell] = (last - symmetry.cell(size, cell)) as u8;
            on_board[symmetry.cell(size, cell)] = cell as u8;
        }
        for database in
            databases.iter().filter(|database| database.pattern.region >> symmetry.cell(size, blank) & 1 == 1)
        {
            let mut tiles: ArrayVec<_, _> = members(database.pattern.homes).map(|cell| on_board[cell]).collect();
            let homes = tiles.iter().map(|&tile| 1 << tile).sum();
            tiles.reverse();
            if candidates.iter().all(|other| other.homes != homes) {
                candidates.push(Candidate { database, homes, tiles, cells });
            }
        }
    }
    candidates
}

/// Lists each way of adding images to those `chosen` so that they have the cells that are `left`: an *exact cover*.
/// Some image must have the lowest of those cells, so trying only such images finds each way once.
fn cover(left: CellSet, candidates: &[Candidate], chosen: &mut Partition, partitions: &mut Vec<Partition>) {
    let Some(lowest) = members(left).next() else { return partitions.push(chosen.clone()) };
    for (number, candidate) in candidates.iter().enumerate() {
        let fits = candidate.homes >> lowest & 1 == 1 && candidate.homes & !left == 0;
        if fits && !chosen.is_full() && partitions.len() < MOST_VIEWS {
            chosen.push(number);
            cover(left ^ candidate.homes, candidates, chosen, partitions);
            chosen.pop();
        }
    }
}

/// Orders the views so that the last ones differ most. Of views that are equally tight, a node keeps the later ones,
/// and two that share patterns rule out much the same moves. So from the last back, each view is the one whose patterns
/// are in the fewest views after it.
fn unlike_last(partitions: &mut [Partition]) {
    let mut uses = std::collections::HashMap::new();
    for last in (0..partitions.len()).rev() {
        let shared = |view: &usize| partitions[*view].iter().filter_map(|image| uses.get(image)).sum::<usize>();
        let least_like = (0..=last).min_by_key(shared).expect("there is one");
        partitions.swap(least_like, last);
        partitions[last].iter().for_each(|&image| *uses.entry(image).or_default() += 1);
    }
}
