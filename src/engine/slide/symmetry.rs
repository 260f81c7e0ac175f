//! The eight ways to flip and transpose a board.

use crate::puzzle::{moves::Direction, size::Size};

/// Flips, then a transposition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry {
    flip_rows: bool,
    flip_columns: bool,
    pub(super) transpose: bool,
}

impl Symmetry {
    pub const TRANSPOSITION: Symmetry = Symmetry { flip_rows: false, flip_columns: false, transpose: true };

    /// The four symmetries that do not transpose. Each undoes itself.
    pub fn flips() -> impl Iterator<Item = Symmetry> {
        (0..4).map(Symmetry::from_bits)
    }

    /// The symmetries that take a board of one size to one of the other.
    pub fn between(from: Size, to: Size) -> impl Iterator<Item = Symmetry> {
        (0..8)
            .map(Symmetry::from_bits)
            .filter(move |symmetry| to == if symmetry.transpose { from.transposed() } else { from })
    }

    fn from_bits(bits: u8) -> Symmetry {
        Symmetry { flip_rows: bits & 1 != 0, flip_columns: bits & 2 != 0, transpose: bits & 4 != 0 }
    }

    /// The symmetries that leave a board no wider than high, starting with the identity if it does.
    pub(super) fn upright(size: Size) -> impl Iterator<Item = Symmetry> {
        // Symmetries 4 to 7 transpose.
        let first = if size.width() > size.height() { 4 } else { 0 };
        let end = if size.width() < size.height() { 4 } else { 8 };
        (first..end).map(Symmetry::from_bits)
    }

    pub(super) fn image(self, size: Size, (row, column): (usize, usize)) -> usize {
        let row = if self.flip_rows { size.height() - 1 - row } else { row };
        let column = if self.flip_columns { size.width() - 1 - column } else { column };
        if self.transpose { column * size.height() + row } else { row * size.width() + column }
    }

    pub fn cell(self, size: Size, cell: usize) -> usize {
        self.image(size, size.place(cell))
    }

    pub fn direction(self, direction: Direction) -> Direction {
        let flip = if direction.is_vertical() { self.flip_rows } else { self.flip_columns };
        // A direction's low bit tells it from its opposite, and its high bit is its axis.
        Direction::from_bits(direction as u8 ^ u8::from(flip) ^ u8::from(self.transpose) << 1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_step_leads_to_the_same_cell_before_a_symmetry_and_after_it() {
        let size = Size::new(4, 3).unwrap();
        for symmetry in (0..8).map(Symmetry::from_bits) {
            let image = if symmetry.transpose { size.transposed() } else { size };
            for (cell, direction) in (0..12).flat_map(|cell| Direction::ALL.map(|direction| (cell, direction))) {
                assert_eq!(
                    size.neighbour(cell, direction).map(|next| symmetry.cell(size, next)),
                    image.neighbour(symmetry.cell(size, cell), symmetry.direction(direction))
                );
            }
        }
    }
}
