//! A route that may be unfinished: moves on from the board, moves back from the goal, and a gap between them.

use super::mechanics::{Mechanics, Tiles, undoing};
use crate::puzzle::{class_goal::ClassGoal, moves::Run};

/// One side of the gap.
pub(super) struct Side {
    /// The moves to this side, from the board for the head and from the goal for the tail.
    pub moves: Vec<Run>,
    pub tiles: Tiles,
}

pub(super) struct Draft {
    pub head: Side,
    pub tail: Side,
}

impl Draft {
    /// The draft that starts with these moves, from a board that can be solved. A loose goal is only now *settled*: of
    /// the boards that meet it, the draft ends at one that is near where the moves lead.
    pub fn new(mechanics: &Mechanics, goal: &ClassGoal, start: &Tiles, moves: Vec<Run>) -> Draft {
        let tiles = mechanics.after(start, &moves);
        let settled = goal.settled(mechanics.cells(&tiles)).expect("the board can be solved");
        Draft { head: Side { moves, tiles }, tail: Side { moves: Vec::new(), tiles: mechanics.tiles(&settled) } }
    }

    pub fn is_closed(&self) -> bool {
        self.head.tiles == self.tail.tiles
    }

    /// The number of cells in which the two sides differ.
    pub fn wrong_cells(&self) -> usize {
        self.head.tiles.classes.iter().zip(&self.tail.tiles.classes).filter(|(one, other)| one != other).count()
    }

    /// All the draft's moves, with `across` to bridge the gap.
    pub fn joined(&self, across: impl IntoIterator<Item = Run>) -> Vec<Run> {
        self.head.moves.iter().copied().chain(across).chain(undoing(&self.tail.moves)).collect()
    }
}
