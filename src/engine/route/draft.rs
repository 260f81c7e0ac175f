//! A route that may be unfinished: moves on from the board, moves back from the goal, and a gap between them.

use super::mechanics::{Mechanics, Tiles, undoing};
use crate::puzzle::{class_goal::ClassGoal, moves::Run};

/// One side of the gap.
pub(super) struct Side {
    /// From the board, or from the goal.
    pub moves: Vec<Run>,
    pub tiles: Tiles,
}

pub(super) struct Draft {
    pub head: Side,
    pub tail: Side,
}

impl Draft {
    /// After these moves from a board that can be solved. A loose goal is only now *settled*: of the boards that meet
    /// it, the draft ends at one that is near where the moves lead.
    pub fn new(mechanics: &Mechanics, goal: &ClassGoal, start: &Tiles, moves: Vec<Run>) -> Draft {
        let tiles = mechanics.after(start, &moves);
        let settled = goal.settled(mechanics.cells(&tiles)).expect("the board can be solved");
        Draft { head: Side { moves, tiles }, tail: Side { moves: Vec::new(), tiles: mechanics.tiles(&settled) } }
    }

    pub fn is_closed(&self) -> bool {
        self.head.tiles == self.tail.tiles
    }

    /// The cells in which the two sides differ.
    pub fn wrong_cells(&self) -> usize {
        self.head.tiles.classes.iter().zip(&self.tail.tiles.classes).filter(|(one, other)| one != other).count()
    }

    /// All its moves, with these across the gap.
    pub fn joined(&self, across: impl IntoIterator<Item = Run>) -> Vec<Run> {
        self.head.moves.iter().copied().chain(across).chain(undoing(&self.tail.moves)).collect()
    }
}
