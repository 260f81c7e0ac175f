//! A board on its way to a goal, and the moves so far.

use crate::puzzle::{
    moves::Move,
    outline::{CellSet, Outline, walk_blank},
};

/// Every tile, blank and wall has a number of its own: the cell where it must end.
pub(super) struct Mover {
    pub outline: Outline,
    pub board: Vec<usize>,
    /// What each cell must have, for now.
    pub goal: Vec<usize>,
    /// The numbers of the blanks.
    pub blanks: CellSet,
    /// The cell of the blank that is being moved. Any others are moved about like tiles, which takes no move.
    pub blank: usize,
    pub moves: Vec<Move>,
}

impl Mover {
    pub fn has_blank(&self, cell: usize) -> bool {
        self.blanks.has(self.board[cell])
    }

    pub fn is_right(&self, cell: usize) -> bool {
        self.board[cell] == self.goal[cell]
    }

    pub fn cell_of(&self, tile: usize) -> usize {
        self.board.iter().position(|&other| other == tile).expect("every tile is somewhere")
    }

    pub fn home_of(&self, tile: usize) -> usize {
        self.goal.iter().position(|&other| other == tile).expect("every tile has a home")
    }

    /// Takes the blank to a neighbouring cell.
    pub fn step(&mut self, next: usize) {
        if !self.has_blank(next) {
            self.moves.push(self.outline.slide_between(self.blank, next));
        }
        self.board.swap(self.blank, next);
        self.blank = next;
    }

    /// Takes the blank along a path that starts in its own cell.
    pub fn walk(&mut self, path: impl IntoIterator<Item = usize>) {
        path.into_iter().skip(1).for_each(|next| self.step(next));
    }

    /// Does `work` with the blank, and its home too, at the end of this path from there. Then it takes both back.
    pub fn at_end_of<T>(&mut self, path: &[usize], work: impl FnOnce(&mut Mover) -> T) -> T {
        self.walk(path.iter().copied());
        walk_blank(&mut self.goal, path);
        let result = work(self);
        let back: Vec<_> = path.iter().rev().copied().collect();
        walk_blank(&mut self.goal, &back);
        self.walk(back);
        result
    }
}
