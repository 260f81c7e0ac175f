//! Counts the boards of a complete table by distance, and picks the n-th of those in a range of distances.

use std::ops::RangeInclusive;

use super::layout;
use crate::{
    engine::slide::{
        alignment::Alignment,
        gather::{digits, has_odd_inversions},
        graph::odd_blanks,
    },
    kernel::inputs::Cells,
    platform::parallel,
    table::{container::Table, fault::Damage},
};

/// Boards are counted in stretches of this many, so that picking one scans only its stretch.
const STRETCH: usize = 1024;

pub(crate) struct Census<'a> {
    distances: &'a [u8],
    alignment: &'a Alignment,
}

/// The boards in a range of distances, in table order.
pub(crate) struct Selection<'a> {
    census: &'a Census<'a>,
    range: RangeInclusive<u8>,
    /// The number of selected boards up to the end of each stretch.
    running: Vec<u32>,
}

impl<'a> Census<'a> {
    pub fn new(table: &'a Table, alignment: &'a Alignment) -> Result<Census<'a>, Damage> {
        Ok(Census { distances: table.slice(0..layout::boards(alignment.shape))?, alignment })
    }

    /// The number of boards at each distance from 0.
    pub fn counts(&self) -> Vec<u64> {
        let count = |chunk: &[u8]| {
            let mut counts = vec![0; 256];
            chunk.iter().for_each(|&distance| counts[usize::from(distance)] += 1);
            counts
        };
        let add = |a: Vec<u64>, b: Vec<u64>| a.iter().zip(b).map(|(a, b)| a + b).collect();
        let mut counts = parallel::map(self.distances.chunks(1 << 20), count).into_iter().fold(vec![0; 256], add);
        counts.truncate(counts.iter().rposition(|&count| count > 0).map_or(0, |last| last + 1));
        counts
    }

    pub fn select(&self, range: RangeInclusive<u8>) -> Selection<'_> {
        let (nearest, farthest) = range.clone().into_inner();
        let count = |stretch: &[u8]| {
            stretch.iter().map(|&distance| u32::from(nearest <= distance && distance <= farthest)).sum()
        };
        let mut running: Vec<u32> = self.distances.chunks(STRETCH).map(count).collect();
        for stretch in 1..running.len() {
            running[stretch] += running[stretch - 1];
        }
        Selection { census: self, range, running }
    }

    /// A key that sorts boards into table order, with no table: by the blank's cell, and then by the tiles.
    pub fn order(alignment: &Alignment, board: &[u8]) -> u64 {
        let blank = alignment.align(board).position(|tile| tile == 0).expect("a sliding board has a blank");
        alignment.align(board).fold(blank as u64, |key, tile| key << 4 | u64::from(tile))
    }

    /// The board at this place in the table, which is the inverse of ranking.
    fn board(&self, place: usize) -> Cells {
        let shape = self.alignment.shape;
        let tiles = shape.size().cells() - 1;
        let block = layout::block(shape);
        let blank = place / block;
        let mut digits = digits(2 * (place % block), 1..=tiles);
        if has_odd_inversions(&digits) != (odd_blanks(shape.size(), shape.blank()) >> blank & 1 == 1) {
            digits[tiles - 2] = 1;
        }
        let mut unused = (1..=tiles as u8).collect::<arrayvec::ArrayVec<_, 16>>();
        let mut cells = [0; 16];
        for (position, &digit) in digits[..tiles].iter().enumerate() {
            cells[position + usize::from(position >= blank)] = unused.remove(digit.into());
        }
        self.alignment.restore(&cells)
    }
}

impl Selection<'_> {
    pub fn len(&self) -> u64 {
        self.running.last().map_or(0, |&count| count.into())
    }

    /// The selected board that has this number, which is under [`Selection::len`].
    pub fn get(&self, number: u64) -> Cells {
        let stretch = self.running.partition_point(|&count| u64::from(count) <= number);
        let before = stretch.checked_sub(1).map_or(0, |previous| self.running[previous]);
        let mut places = (stretch * STRETCH..).filter(|&place| self.range.contains(&self.census.distances[place]));
        self.census.board(places.nth(number as usize - before as usize).expect("the stretch was counted"))
    }
}
