//! The layout of a pattern database that is open, and reading its entries.

use super::{
    partition::{ALIGN, Partition, packed_length},
    placement::{Pattern, Placement},
};
use crate::{
    engine::slide::{
        alignment::TableShape,
        cell_set::{BitGrid, members},
        directory::{Directory, MOST_TILES},
        graph::{factorial, level},
    },
    table::{container::Table, fault::Damage},
};

/// The most partitions in a table.
const MOST_PARTITIONS: usize = 8;

pub(crate) struct PatternDatabase {
    shape: TableShape,
    pub partitions: Vec<Partition>,
    /// The patterns of each partition.
    pub(in crate::engine::slide) by_partition: Vec<Vec<Pattern>>,
    pub(in crate::engine::slide) directory: Directory,
}

impl PatternDatabase {
    pub fn open(shape: TableShape, table: &Table) -> Result<PatternDatabase, Damage> {
        let mut open = PatternDatabase {
            shape,
            partitions: Vec::new(),
            by_partition: Vec::new(),
            directory: Directory::new(shape.size()),
        };
        let mut at = 0;
        let mut nodes = [None; MOST_TILES + 1];
        while at < table.len() && open.partitions.len() < MOST_PARTITIONS {
            let partition = Partition::read(shape, table, at)?;
            let mut patterns = Vec::new();
            at += ALIGN;
            for (homes, tiles) in partition.homes().zip(partition.sizes()) {
                patterns.push(Pattern::new(homes, at));
                let nodes = *nodes[tiles].get_or_insert_with(|| open.directory.add(shape.size(), tiles));
                at += packed_length(nodes * factorial(tiles));
            }
            open.partitions.push(partition);
            open.by_partition.push(patterns);
        }
        (at == table.len() && at > 0).then_some(open).ok_or(Damage::Contents)
    }

    /// The entry's value from nothing: counts the steps down to the goal, which the bits are enough to follow.
    pub(in crate::engine::slide) fn value(
        &self,
        table: &Table,
        pattern: &Pattern,
        mut placement: Placement,
        mut blank: usize,
    ) -> Result<u8, Damage> {
        let size = self.shape.size();
        let grid = BitGrid::new(self.shape.size());
        let goal = pattern.entry(&self.directory, pattern.place(size.cells(), |cell| cell), self.shape.blank());
        // Bit 0 of the value is that of the tiles' Manhattan distance, and bit 1 is stored.
        let parity = (level(size, placement.occupied) ^ level(size, pattern.homes)) as u8 & 1;
        let low_bits = stored_bit(table, pattern.entry(&self.directory, placement, blank))? << 1 | parity;
        'descent: for steps in 0..u8::MAX {
            if pattern.entry(&self.directory, placement, blank) == goal {
                return Ok(steps);
            }
            let one_closer = low_bits.wrapping_sub(steps + 1);
            for to in members(grid.region(placement.occupied, blank)) {
                for from in members(grid.around(1 << to) & placement.occupied) {
                    let next = placement.slide(pattern.padding.into(), from as u32, to as u32);
                    if stored_bit(table, pattern.entry(&self.directory, next, from))? == bit_to_store(one_closer) {
                        placement = next;
                        blank = from;
                        continue 'descent;
                    }
                }
            }
            break;
        }
        Err(Damage::Contents)
    }
}

#[inline(always)]
pub(in crate::engine::slide) fn stored_bit(table: &Table, entry: u64) -> Result<u8, Damage> {
    Ok(table.byte((entry / 8) as usize)? >> (entry % 8) & 1)
}

#[inline(always)]
fn bit_to_store(value: u8) -> u8 {
    value >> 1 & 1
}

/// A move changes an entry by exactly one, up or down. Those two values differ in bit 1, which is the bit that is
/// stored. So this is how far the entry is below `risen`, its value if it went up: 0 or 2.
#[inline(always)]
pub(in crate::engine::slide) fn fall_from(risen: u8, stored_bit: u8) -> u8 {
    2 * (bit_to_store(risen) ^ stored_bit)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_bit_tells_whether_an_entry_went_up_or_down() {
        for before in 1..u8::MAX {
            for after in [before - 1, before + 1] {
                assert_eq!(before + 1 - fall_from(before + 1, bit_to_store(after)), after);
            }
        }
    }
}
