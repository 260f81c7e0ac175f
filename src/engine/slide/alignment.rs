//! How any goal maps onto one of a few tables. Tiles can be renamed, and the board flipped or transposed, so a table
//! depends only on the size and on where the goal's blank is, up to symmetry.

use super::symmetry::Symmetry;
use crate::{
    kernel::{inputs::Cells, placement::keys::ByCell},
    puzzle::{moves::Direction, size::Size, slide::SlideBoard},
};

/// Every size of up to this many cells has tables, and so has 5×5.
pub(crate) const TABLE_CELLS: usize = 16;

fn has_tables(size: Size) -> bool {
    size.cells() <= TABLE_CELLS || (size.width(), size.height()) == (5, 5)
}

/// What a table is for: a size no wider than high, and the lowest cell that symmetry can take the goal's blank to.
/// Its goal has the tiles in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TableShape {
    size: Size,
    blank: u8,
}

impl TableShape {
    /// Each shape has a different [slot](TableShape::slot) under this number.
    pub const SLOTS: usize = 4 * 7 * 16;

    /// `None` if there are no tables for this size.
    pub fn of(size: Size, blank: usize) -> Option<TableShape> {
        (has_tables(size) && blank < size.cells()).then(|| TableShape::with_symmetry(size, blank).0)
    }

    /// Every shape of a size, which must be no wider than high.
    pub fn all_of(size: Size) -> impl Iterator<Item = TableShape> {
        (0..size.cells()).filter_map(move |cell| TableShape::of(size, cell).filter(|shape| shape.blank() == cell))
    }

    fn with_symmetry(size: Size, blank: usize) -> (TableShape, Symmetry) {
        let place = size.place(blank);
        let best = Symmetry::upright(size).min_by_key(|symmetry| symmetry.image(size, place)).expect("there are four");
        let shape = TableShape {
            size: if best.transpose { size.transposed() } else { size },
            blank: best.image(size, place) as u8,
        };
        (shape, best)
    }

    pub fn size(self) -> Size {
        self.size
    }

    pub fn blank(self) -> usize {
        self.blank.into()
    }

    pub fn slot(self) -> usize {
        ((self.size.width() - 2) * 7 + self.size.height() - 2) * 16 + self.blank()
    }

    pub fn goal(self) -> SlideBoard {
        SlideBoard::in_order(self.size, self.blank())
    }

    /// The tile that belongs in a cell.
    pub(super) fn tile(self, cell: usize) -> u8 {
        if cell == self.blank() { 0 } else { cell as u8 + u8::from(cell < self.blank()) }
    }
}

/// The translation from boards with one goal to their table's shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Alignment {
    pub shape: TableShape,
    /// The boards' own size.
    pub(super) size: Size,
    /// For each of the shape's cells, the board's cell.
    pub(super) cells: ByCell,
    /// For each of the board's tiles, the shape's tile.
    pub(super) tiles: ByCell,
    /// For each direction on the board, the direction in the shape.
    pub(super) directions: [Direction; 4],
}

impl Alignment {
    /// `None` if there are no tables for this size.
    pub fn new(goal: &SlideBoard) -> Option<Alignment> {
        let size = Some(goal.size()).filter(|&size| has_tables(size))?;
        let (shape, symmetry) = TableShape::with_symmetry(size, goal.blank());
        let mut cells = [0; _];
        let mut tiles = [0; _];
        for (cell, &tile) in goal.cells().iter().enumerate() {
            let image = symmetry.cell(size, cell);
            cells[image] = cell as u8;
            tiles[usize::from(tile)] = shape.tile(image);
        }
        Some(Alignment { shape, size, cells, tiles, directions: Direction::ALL.map(|way| symmetry.direction(way)) })
    }

    /// The board as the table sees it.
    pub(super) fn align(&self, board: &[u8]) -> impl Iterator<Item = u8> {
        self.cells[..board.len()].iter().map(|&cell| self.tiles[usize::from(board[usize::from(cell)])])
    }

    /// The board that the table sees as `aligned`.
    pub(super) fn restore(&self, aligned: &Cells) -> Cells {
        let mut board = [0; 16];
        for (&cell, tile) in self.cells.iter().zip(&aligned[..self.size.cells()]) {
            board[usize::from(cell)] = self.tiles.iter().position(|other| other == tile).unwrap_or(0) as u8;
        }
        board
    }
}
