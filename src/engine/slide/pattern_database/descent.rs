//! Finds entries' values from nothing, by following the stored bits down to the goal and counting the steps.
//!
//! Bit 0 of a value is that of the tiles' Manhattan distance, and bit 1 is stored. That is enough to tell which of the
//! pattern's moves lead closer. Each step waits for memory, so all the patterns descend together.

use super::{
    lookups::{Located, Lookups},
    views::Image,
};
use crate::{
    engine::{
        bits::without_lowest_bit,
        slide::cell_set::{BitGrid, CellSet, members},
    },
    kernel::{
        lanes::group::{GROUP, Group, each_lane},
        placement::keys::{ByCell, MOST_TILES},
    },
    puzzle::moves::Direction,
    table::fault::Damage,
};

/// What is the same for every descent to one goal.
struct Descents<'a> {
    lookups: Lookups<'a>,
    grid: BitGrid,
    neighbours: [[u8; 4]; 32],
    /// Each cell's row and column.
    places: [(u8, u8); 32],
}

/// One pattern on its way down.
struct Descent {
    number: usize,
    image: Image,
    /// Each tile's cell. Only the cells of the pattern's tiles matter.
    cells: ByCell,
    occupied: CellSet,
    /// The value, modulo 4.
    value: u8,
    /// The pattern's tiles, and four bits for each: the directions that are still to be tried. The low half has those
    /// that take a tile nearer its home, which usually lead closer.
    tiles: [u8; MOST_TILES],
    untried: u64,
}

/// The value of each image, for the board whose tiles and blank are in these cells.
pub(in crate::engine::slide) fn values(lookups: Lookups, cells: &ByCell) -> Result<Vec<u8>, Damage> {
    let size = lookups.views.size;
    let places = std::array::from_fn(|cell| (size.place(cell).0 as u8, size.place(cell).1 as u8));
    let descents = Descents { lookups, grid: BitGrid::new(size), neighbours: size.neighbours(Direction::ALL), places };
    let mut values = vec![0; lookups.views.images.len()];
    for (images, values) in lookups.views.images.chunks(GROUP).zip(values.chunks_mut(GROUP)) {
        lookups.kernel.compiled(
            #[inline(always)]
            || descents.descend(images, cells, values),
        )?;
    }
    Ok(values)
}

impl Descents<'_> {
    /// Finds the values of up to one group of images.
    #[inline(always)]
    fn descend(&self, images: &[Image], cells: &ByCell, values: &mut [u8]) -> Result<(), Damage> {
        let blank = self.lookups.views.blank;
        let mut boards = [*cells; GROUP];
        let mut probes = each_lane(|lane| images.get(lane).map_or(0, |image| image.probe()));
        let bits = self.stored_bits(&probes, &boards[..images.len()])?;
        let mut descents = Vec::with_capacity(images.len());
        for (number, &image) in images.iter().enumerate() {
            let value = (bits[number] as u8) << 1;
            let mut descent = Descent { number, image, cells: *cells, occupied: 0, value, tiles: [0; _], untried: 0 };
            for (own, tile) in descent.tiles.iter_mut().zip(members(image.homes)) {
                let (row, column) = self.places[usize::from(cells[tile])];
                *own = tile as u8;
                descent.occupied |= 1 << cells[tile];
                descent.value ^= (row + column + self.places[tile].0 + self.places[tile].1) % 2;
            }
            if !self.arrive(&mut descent, cells[blank]) {
                descents.push(descent);
            }
        }
        while !descents.is_empty() {
            for (lane, descent) in descents.iter().enumerate() {
                let (tile, _, to) = self.next_move(descent).ok_or(Damage::Contents)?;
                boards[lane] = descent.cells;
                boards[lane][blank] = to;
                probes[lane] = descent.image.probe_after(tile);
            }
            let bits = self.stored_bits(&probes, &boards[..descents.len()])?;
            for lane in (0..descents.len()).rev() {
                let descent = &mut descents[lane];
                let one_less = descent.value.wrapping_sub(1) % 4;
                if bits[lane] as u8 != one_less >> 1 {
                    descent.untried = without_lowest_bit(descent.untried);
                    continue;
                }
                let (tile, from, to) = self.next_move(descent).expect("it was tried");
                descent.cells[tile] = to;
                descent.occupied ^= 1 << from | 1 << to;
                descent.value = one_less;
                values[descent.number] = values[descent.number].checked_add(1).ok_or(Damage::Contents)?;
                if self.arrive(descent, from) {
                    descents.swap_remove(lane);
                }
            }
        }
        Ok(())
    }

    /// Bit 1 of the value that each lane's probe finds. Each lane has a board of its own.
    #[inline(never)]
    fn stored_bits(&self, probes: &Group, boards: &[ByCell]) -> Result<Group, Damage> {
        self.lookups.kernel.compiled(
            #[inline(always)]
            || {
                let mut located = Located::default();
                self.lookups.locate(
                    probes,
                    (boards, &each_lane(|lane| lane as u32)),
                    boards.len(),
                    &Located::default(),
                    &mut located,
                )?;
                Ok(located.stored_bits())
            },
        )
    }

    /// Lists the moves that the blank can make from this cell, and says whether the pattern is at its goal.
    #[inline(always)]
    fn arrive(&self, descent: &mut Descent, blank: u8) -> bool {
        let region = self.grid.region(descent.occupied, blank.into());
        let mut is_home = true;
        descent.untried = 0;
        for (number, tile) in members(descent.image.homes).enumerate() {
            let cell = usize::from(descent.cells[tile % 32] % 32);
            let at = self.places[cell];
            let home = self.places[tile % 32];
            let is_nearer = [home.0 < at.0, home.0 > at.0, home.1 < at.1, home.1 > at.1];
            for (direction, next) in self.neighbours[cell].into_iter().enumerate() {
                let half = if is_nearer[direction] { 0 } else { 32 };
                descent.untried |= u64::from(region >> next & 1) << (half + 4 * number + direction);
            }
            is_home &= cell == tile;
        }
        is_home && region >> self.lookups.views.blank & 1 == 1
    }

    /// The next move to try: the tile, its cell, and the cell that it goes to.
    #[inline(always)]
    fn next_move(&self, descent: &Descent) -> Option<(usize, u8, u8)> {
        let bit = (descent.untried != 0).then(|| descent.untried.trailing_zeros() as usize % 32)?;
        let tile = usize::from(descent.tiles[bit / 4] % 32);
        let from = descent.cells[tile];
        Some((tile, from, self.neighbours[usize::from(from % 32)][bit % 4]))
    }
}
