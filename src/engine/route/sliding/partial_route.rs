//! A board on its way to the goal: the part that is still unsolved, and the moves so far.

use crate::{
    engine::slide::symmetry::Symmetry,
    puzzle::{moves::Direction, size::Size, slide::SlideBoard},
};

#[derive(Clone)]
pub(super) struct PartialRoute {
    /// Each tile's number is its home cell, and the blank's home is cell 0.
    board: SlideBoard,
    /// Whether `board` is seen transposed from how it started.
    is_transposed: bool,
    /// The moves so far, in the directions of the board as it started.
    pub moves: Vec<Direction>,
}

impl PartialRoute {
    pub fn new(board: SlideBoard) -> PartialRoute {
        PartialRoute { board, is_transposed: false, moves: Vec::new() }
    }

    pub fn board(&self) -> &SlideBoard {
        &self.board
    }

    /// Whether every tile from this cell on is at home.
    pub fn is_solved_from(&self, first: usize) -> bool {
        (first..).zip(&self.board.cells()[first..]).all(|(cell, &tile)| cell == usize::from(tile))
    }

    pub fn play(&mut self, moves: impl Iterator<Item = Direction>) {
        for direction in moves {
            self.board.slide(direction).expect("the move was found on this board");
            self.moves.push(if self.is_transposed { Symmetry::TRANSPOSITION.direction(direction) } else { direction });
        }
    }

    pub fn transpose(&mut self) {
        let size = self.board.size();
        let image = |cell: usize| Symmetry::TRANSPOSITION.cell(size, cell);
        let mut cells = vec![0; size.cells()];
        for (cell, &tile) in self.board.cells().iter().enumerate() {
            cells[image(cell)] = image(tile.into()) as u8;
        }
        self.board = SlideBoard::from_cells(size.transposed(), &cells).expect("the same tiles");
        self.is_transposed ^= true;
    }

    /// Removes the last row, which must be solved and must leave at least two rows.
    pub fn drop_last_row(&mut self) {
        let size = Size::new(self.board.size().width(), self.board.size().height() - 1).expect("two rows are left");
        self.board = SlideBoard::from_cells(size, &self.board.cells()[..size.cells()]).expect("the row is solved");
    }
}
