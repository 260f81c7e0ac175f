//! Several tables, read a group of words at a time. As with one table, no word leaves them unchecked.

use std::{
    ops::Range,
    sync::atomic::{AtomicU32, Ordering::Relaxed},
};

use arrayvec::ArrayVec;

use super::{
    container::{BLOCK, Table},
    fault::Damage,
};
use crate::kernel::{
    self, Kernel,
    lanes::group::{GROUP, Group, MOST_SLICES, Slices, each_lane},
};

const WORDS_IN_A_BLOCK: u32 = BLOCK as u32 / 4;

pub(crate) struct Shelf<'a> {
    tables: ArrayVec<&'a Table, MOST_SLICES>,
    payloads: Slices<'a, [u8; 4]>,
    checked: Slices<'a, AtomicU32>,
}

/// A little-endian word for each lane, in a block that has been checked.
#[derive(Clone, Copy)]
pub(crate) struct Words<'a>([&'a [u8; 4]; GROUP]);

impl Default for Words<'_> {
    fn default() -> Self {
        Words([&[0; 4]; _])
    }
}

impl Words<'_> {
    #[inline(always)]
    pub fn prefetch(&self, lanes: Range<usize>) {
        self.0[lanes].iter().for_each(|&word| kernel::prefetch_all(word));
    }

    #[inline(always)]
    pub fn read(&self) -> Group {
        each_lane(|lane| u32::from_le_bytes(*self.0[lane]))
    }
}

impl<'a> Shelf<'a> {
    /// Makes a shelf of from one to [`MOST_SLICES`] tables.
    pub fn new(tables: impl Iterator<Item = &'a Table>) -> Shelf<'a> {
        let tables: ArrayVec<_, _> = tables.collect();
        let payloads = Slices::new(tables.iter().map(|table| table.payload.as_chunks().0));
        let checked = Slices::new(tables.iter().map(|table| &table.checked[..]));
        Shelf { tables, payloads, checked }
    }

    /// Finds a word for each lane. Each lane has the number of a table, and the place of a word that is within its
    /// payload.
    #[inline(always)]
    pub fn words(&self, kernel: Kernel, tables: &Group, places: &Group) -> Result<Words<'a>, Damage> {
        if !self.tables.iter().all(|table| table.is_all_checked()) {
            let blocks = each_lane(|lane| places[lane] / WORDS_IN_A_BLOCK);
            let flags = kernel.point(&self.checked, tables, &each_lane(|lane| blocks[lane] / 32));
            // From memory, an address takes one load; from a register it would take two shuffles.
            let (flags, blocks) = std::hint::black_box((&flags, &blocks));
            if flags.iter().zip(blocks).fold(1, |all, (flags, block)| all & flags.load(Relaxed) >> (block % 32)) == 0 {
                self.check(tables, blocks)?;
            }
        }
        Ok(Words(kernel.point(&self.payloads, tables, places)))
    }

    /// Checks each lane's block. A search that has read half of a table is likely to read the rest. Checking that now
    /// spares it the test of each word's block, which is nearly a tenth of its work.
    #[cold]
    fn check(&self, tables: &Group, blocks: &Group) -> Result<(), Damage> {
        for (&table, &block) in tables.iter().zip(blocks) {
            self.tables[table as usize].check(block as usize)?;
        }
        for table in self.tables.iter().filter(|table| table.is_half_checked() && !table.is_all_checked()) {
            table.check_rest()?;
        }
        Ok(())
    }
}
