//! Rotates some of a packed board's cells with two rotations of the whole word.
//!
//! When `a b c d` becomes `b c d a`, three tiles each move one cell back, and one wraps round. So the cells fall into
//! two groups, within each of which all tiles move by the same number of bits. Walls are not packed, so among them a
//! column's cells may be unevenly spaced, and need more groups.

use crate::kernel::multiset::ranker::Nibbles;

#[derive(Clone, Copy, Default)]
struct Group {
    /// The cells that the group's tiles end in.
    cells: Nibbles,
    /// How many bits to the right the group's tiles move.
    bits: u32,
}

impl Group {
    #[inline(always)]
    fn moved(self, board: Nibbles) -> Nibbles {
        board.rotate_right(self.bits) & self.cells
    }
}

#[derive(Default)]
pub(super) struct RotationMasks {
    /// The cells that keep their tiles.
    kept: Nibbles,
    groups: [Group; 2],
    more_groups: Box<[Group]>,
}

impl RotationMasks {
    /// The masks that give each of some cells the tile of its source. All are under 16.
    pub fn new(changes: impl Iterator<Item = (usize, usize)>) -> RotationMasks {
        let mut kept = Nibbles::MAX;
        let mut by_cells_moved = [0; 16];
        for (cell, source) in changes {
            let nibble = 15 << (4 * cell);
            by_cells_moved[source.wrapping_sub(cell) % 16] |= nibble;
            kept &= !nibble;
        }
        let every_group = (0..).step_by(4).zip(by_cells_moved).map(|(bits, cells)| Group { cells, bits });
        let mut groups = every_group.filter(|group| group.cells != 0);
        RotationMasks {
            kept,
            groups: [(); 2].map(|()| groups.next().unwrap_or_default()),
            more_groups: groups.collect(),
        }
    }

    #[inline(always)]
    pub fn apply(&self, board: Nibbles) -> Nibbles {
        let [first, second] = self.groups;
        let after = board & self.kept | first.moved(board) | second.moved(board);
        if self.more_groups.is_empty() { after } else { after | self.moved_by_more_groups(board) }
    }

    #[inline(never)]
    fn moved_by_more_groups(&self, board: Nibbles) -> Nibbles {
        self.more_groups.iter().fold(0, |moved, group| moved | group.moved(board))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::kernel::multiset::ranker::pack;

    #[test]
    fn the_masks_move_the_tiles_as_a_loop_over_the_cells_does() {
        let row = Vec::from_iter(0..16);
        for line in [&row[..], &[7, 6, 5, 4], &[1, 5, 9, 13], &[5, 6], &[3, 11], &[14, 12, 9, 5, 4]] {
            for steps in 1..line.len() {
                let changes = line.iter().copied().zip(line.iter().copied().cycle().skip(steps));
                let mut cells: Vec<u8> = (0..16).collect();
                changes.clone().for_each(|(cell, source)| cells[cell] = source as u8);
                assert_eq!(RotationMasks::new(changes).apply(pack(0..16)), pack(cells.into_iter()));
            }
        }
    }
}
