//! What one board's search is asked for, and how far it has got.

use super::{
    iteration::Machine,
    tree::{MoveGenerator, Pruning},
};
use crate::{
    engine::halt::Halt,
    platform::event::SearchStep,
    puzzle::{moves::MoveList, outcome::Wants},
};

/// A quick way to some solution, which need not be shortest.
pub(crate) trait UpperBound {
    /// The best that is worth finding after an iteration of this many nodes, given that none is shorter than `proved`.
    /// Each of its steps is one move.
    fn solution(&self, machine: Machine, proved: u16, nodes: u64) -> Result<MoveList, Halt>;
}

/// The search for one solvable board. It may go through several heuristics, each taking over where the last stopped.
pub(crate) struct Search<'a, M: MoveGenerator> {
    pub(super) machine: Machine<'a>,
    pub(super) move_generator: &'a M,
    pub board: &'a M::Board,
    pub wants: Wants,
    /// No solution is sought that is longer than this.
    pub farthest: u16,
    /// Nodes that may still be expanded, if that is limited. Such a search keeps to one thread and to one end, so that
    /// whether it ends in time does not depend on the machine.
    pub nodes_left: Option<u64>,
    /// The most pruning to use.
    pub pruning: Pruning,
    pub ends: Ends,
    /// It is called on the thread that runs the search.
    pub tell: &'a dyn Fn(SearchStep),
    /// Whether someone who waits for a long search is shown its bounds, so that a route is worth finding just for that.
    pub shows_bounds: bool,
    /// Whether `moves` may be any shortest solution, and not only the first.
    pub takes_any_moves: bool,
    /// A solution from it spares the search the iteration of that length.
    pub upper_bound: Option<&'a dyn UpperBound>,
    /// No solution is shorter.
    pub proved: u16,
    /// Those of the last iteration that raised the bound.
    pub(super) last_iteration_nodes: u64,
}

/// Which end of its path a search starts from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ends {
    /// The board, until the search is long, and then whichever is cheaper.
    Better,
    /// The goal, wherever the heuristic allows.
    #[cfg(test)]
    Goal,
}

impl<M: MoveGenerator> Clone for Search<'_, M> {
    fn clone(&self) -> Self {
        Search { ..*self }
    }
}

impl<'a, M: MoveGenerator> Search<'a, M> {
    pub fn new(machine: Machine<'a>, move_generator: &'a M, board: &'a M::Board, wants: Wants) -> Search<'a, M> {
        Search {
            machine,
            move_generator,
            board,
            wants,
            farthest: u16::MAX - 2,
            nodes_left: None,
            pruning: Pruning::Long,
            ends: Ends::Better,
            tell: &drop,
            shows_bounds: false,
            takes_any_moves: false,
            upper_bound: None,
            proved: 0,
            last_iteration_nodes: 0,
        }
    }

    /// Once the bound has passed `farthest`: the least length past that which has the board's parity.
    pub fn first_length_too_far(&self) -> u16 {
        let past = self.farthest + 1;
        past + (self.proved - past) % self.move_generator.stride()
    }

    /// Whether something is wanted that just any shortest solution does not give.
    pub(super) fn needs_more_than_a_solution(&self) -> bool {
        self.wants.next || self.wants.count || self.wants.moves && !self.takes_any_moves
    }
}
