//! How the boards of one kind are answered for one goal. Whatever is worked out from a goal lives in its plan, so
//! nothing made for one goal can serve another.

use std::sync::OnceLock;

use crate::{
    engine::slide::{alignment::Alignment, complete::packed::PackedPaths},
    puzzle::{board::Board, goal::Target, moves::Order, regions::ShiftGoal},
};

pub(crate) struct Plan {
    pub(super) target: Target,
    pub(super) order: Order,
    pub(super) engine: Engine,
    /// Every 3×3 solution, once a batch has found it worth working them out. `None` inside if that failed.
    pub(super) packed: OnceLock<Option<PackedPaths>>,
}

pub(super) enum Engine {
    /// A look-up if the table at hand is complete, and otherwise a search.
    Slide(Alignment),
    /// The board is too large for anything but the test of solvability.
    Parity,
    Shift(ShiftGoal),
}

impl Plan {
    pub(super) fn new(target: Target, order: Order) -> Plan {
        let engine = match &target {
            Target::Slide(goal) => Alignment::new(goal).map_or(Engine::Parity, Engine::Slide),
            Target::Shift(goal) => Engine::Shift(*goal),
        };
        Plan { target, order, engine, packed: OnceLock::new() }
    }

    /// Whether the goal that gave this plan gives the same one for `board`.
    pub fn suits(&self, board: &Board) -> bool {
        self.target.suits(board)
    }
}
