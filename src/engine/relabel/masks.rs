//! Rotates some of a packed board's cells with two rotations of the whole word.
//!
//! When `a b c d` becomes `b c d a`, three tiles each move one cell back, and one wraps round. So the cells fall into
//! two groups, within each of which all tiles move by the same number of bits.

use crate::{kernel::multiset::ranker::Nibbles, puzzle::size::Segment};

#[derive(Clone, Copy, Default)]
struct Group {
    /// The cells that the group's tiles end in.
    cells: Nibbles,
    /// How many bits to the right the group's tiles move.
    bits: u32,
}

pub(super) struct RotationMasks {
    /// The cells that keep their tiles.
    kept: Nibbles,
    groups: [Group; 2],
}

impl RotationMasks {
    /// The masks that rotate a segment by this many steps. They mean nothing on a board of over 16 cells.
    pub fn new(segment: Segment, steps: usize) -> RotationMasks {
        let mut masks = RotationMasks { kept: Nibbles::MAX, groups: Default::default() };
        for (place, (cell, source)) in segment.rotation(steps).enumerate() {
            let wraps = place + steps >= segment.length;
            let nibble = 15 << (4 * (cell % 16));
            let group = &mut masks.groups[usize::from(wraps)];
            group.cells |= nibble;
            group.bits = 4 * (source.wrapping_sub(cell) % 16) as u32;
            masks.kept &= !nibble;
        }
        masks
    }

    #[inline(always)]
    pub fn apply(&self, board: Nibbles) -> Nibbles {
        let [first, second] = self.groups;
        board & self.kept
            | board.rotate_right(first.bits) & first.cells
            | board.rotate_right(second.bits) & second.cells
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::multiset::ranker::pack;

    #[test]
    fn the_masks_move_the_tiles_as_a_loop_over_the_cells_does() {
        for (first, stride, length) in [(0, 1, 16), (7, -1, 4), (1, 4, 4), (14, -3, 5), (5, 1, 2)] {
            let segment = Segment { first, stride, length };
            for steps in 1..length {
                let mut cells: Vec<u8> = (0..16).collect();
                segment.rotation(steps).for_each(|(cell, source)| cells[cell] = source as u8);
                assert_eq!(RotationMasks::new(segment, steps).apply(pack(0..16)), pack(cells.into_iter()));
            }
        }
    }
}
