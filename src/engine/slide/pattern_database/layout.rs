//! Where each pattern's bits are in a table. The payload is a run of *headings*, each followed by the bits of the
//! patterns that it names: a partition's, or in a library one.

use super::choice::{Tier, pictures};
use crate::{
    engine::slide::{
        alignment::{TABLE_CELLS, TableShape},
        cell_set::{BitGrid, CellSet},
        directory::Directory,
        graph::factorial,
    },
    kernel::placement::keys::{ByCell, MOST_TILES},
    puzzle::size::Size,
    table::{container::Table, fault::Damage},
};

/// The most patterns in a partition.
pub(in crate::engine::slide) const MOST_PATTERNS: usize = 5;
const MOST_HEADINGS: usize = 64;
/// In a longer payload, a pattern's place would not fit the bits that a search has for it.
const LONGEST: usize = u32::MAX as usize;
/// A heading, and each pattern's bits, are padded to this many bytes.
pub(super) const ALIGN: usize = 64;
/// What a library's heading has for a cell that is a tile's home, and for the blank's.
const HOME: u8 = 1;
const BLANK: u8 = 2;

/// Some tiles of a table's goal.
#[derive(Clone, Copy)]
pub(in crate::engine::slide) struct Pattern {
    pub homes: CellSet,
    /// The region that the blank must end in, among those that the homes wall off.
    pub region: CellSet,
    /// The pattern's bits are `length` bytes of the payload, from `start`.
    pub start: usize,
    pub length: usize,
}

impl Pattern {
    pub fn tiles(&self) -> usize {
        self.homes.count_ones() as usize
    }
}

pub(crate) struct PatternLayout {
    pub(in crate::engine::slide) size: Size,
    /// Each heading's place in the payload, and its bytes.
    pub(super) headings: Vec<(usize, ByCell)>,
    pub(in crate::engine::slide) patterns: Vec<Pattern>,
    /// The bytes in the payload.
    pub length: usize,
}

impl PatternLayout {
    /// Whether this release has such a table.
    pub fn exists(shape: TableShape, tier: Tier) -> bool {
        !pictures(shape.size(), tier).is_empty()
    }

    /// The layout that this release gives a new table.
    pub fn choose(shape: TableShape, tier: Tier) -> PatternLayout {
        PatternLayout::of(shape, tier, pictures(shape.size(), tier))
    }

    pub(in crate::engine::slide) fn of(shape: TableShape, tier: Tier, pictures: &[&str]) -> PatternLayout {
        let mut layout = PatternLayout::empty(shape.size());
        for picture in pictures {
            layout.add(shape, tier, heading(shape, tier, picture)).expect("the picture is sound");
        }
        layout
    }

    pub fn read(shape: TableShape, tier: Tier, table: &Table) -> Result<PatternLayout, Damage> {
        let mut layout = PatternLayout::empty(shape.size());
        while layout.length < table.len() && layout.headings.len() < MOST_HEADINGS {
            let heading = table.slice(layout.length..layout.length + size_of::<ByCell>())?;
            layout.add(shape, tier, heading.as_chunks().0[0])?;
        }
        (layout.length == table.len() && (1..=LONGEST).contains(&layout.length))
            .then_some(layout)
            .ok_or(Damage::Contents)
    }

    fn empty(size: Size) -> PatternLayout {
        PatternLayout { size, headings: Vec::new(), patterns: Vec::new(), length: 0 }
    }

    fn add(&mut self, shape: TableShape, tier: Tier, heading: ByCell) -> Result<(), Damage> {
        let (all_homes, blank) = named_by(shape, tier, &heading).ok_or(Damage::Contents)?;
        self.headings.push((self.length, heading));
        self.length += ALIGN;
        for homes in all_homes {
            let tiles = homes.count_ones() as usize;
            if !(1..=most_tiles(self.size)).contains(&tiles) {
                return Err(Damage::Contents);
            }
            let length = self.entries(tiles).div_ceil(8).next_multiple_of(ALIGN);
            let region = BitGrid::new(self.size).region(homes, blank);
            self.patterns.push(Pattern { homes, region, start: self.length, length });
            self.length += length;
        }
        Ok(())
    }

    /// The number of entries in the database of a pattern of this many tiles.
    pub(super) fn entries(&self, tiles: usize) -> usize {
        Directory::get(self.size, tiles).nodes * factorial(tiles)
    }
}

/// The most tiles in a pattern. With any more, the directory would have too many nodes.
pub(super) fn most_tiles(size: Size) -> usize {
    if size.cells() <= TABLE_CELLS { MOST_TILES } else { 6 }
}

fn heading(shape: TableShape, tier: Tier, picture: &str) -> ByCell {
    let mut marks: Vec<u8> = picture.bytes().filter(|&mark| mark != b' ').collect();
    let mut heading = [0; _];
    if tier == Tier::Library {
        for (byte, mark) in heading.iter_mut().zip(marks) {
            *byte = match mark {
                b'#' => HOME,
                b'b' => BLANK,
                _ => 0,
            };
        }
        return heading;
    }
    // The pictures have the blank in the corner. Wherever it is instead, the corner's tile stands in for it.
    marks[0] = marks[shape.blank()];
    for (cell, digit) in marks.into_iter().enumerate().filter(|&(cell, _)| cell != shape.blank()) {
        heading[usize::from(shape.tile(cell))] = digit - b'0';
    }
    heading
}

/// The homes of each of a heading's patterns, and that of the blank. `None` if it is not sound.
fn named_by(shape: TableShape, tier: Tier, heading: &ByCell) -> Option<(Vec<CellSet>, usize)> {
    let cells = shape.size().cells();
    let cells_where =
        |holds: &dyn Fn(usize) -> bool| (0..cells).filter(|&cell| holds(cell)).map(|cell| 1 << cell).sum();
    if tier == Tier::Library {
        let blank = heading[..cells].iter().position(|&byte| byte == BLANK)?;
        return Some((vec![cells_where(&|cell| heading[cell] == HOME)], blank));
    }
    let homes =
        |pattern: u8| cells_where(&|cell| cell != shape.blank() && heading[usize::from(shape.tile(cell))] == pattern);
    let all_homes: Vec<CellSet> = (0..MOST_PATTERNS as u8).map(homes).take_while(|&homes| homes != 0).collect();
    let has_every_tile = all_homes.iter().sum::<CellSet>().count_ones() as usize + 1 == cells;
    has_every_tile.then_some((all_homes, shape.blank()))
}
