//! What one board's search is asked for, and how far it has got.

use super::{
    iteration::Machine,
    progress::{Keeper, Progress},
    share::Share,
    tree::Pruning,
};
use crate::{
    engine::halt::Halt,
    platform::event::SearchStep,
    puzzle::{moves::MoveList, outcome::Wants},
};

/// A quick way to some solution, which need not be shortest.
pub(crate) trait UpperBound {
    /// The best solution that is worth finding after an iteration of this many nodes, given that none is shorter than
    /// `proved`. Each of its steps is one move.
    fn solution(&self, machine: Machine, proved: u16, nodes: u64) -> Result<MoveList, Halt>;

    /// Takes a solution that the search has found, which is shorter than its own.
    fn improve(&self, moves: MoveList);
}

/// The search for one solvable board. It may go through several heuristics, each taking over where the last stopped.
#[derive(Clone)]
pub(crate) struct Search<'a> {
    pub machine: Machine<'a>,
    pub wants: Wants,
    /// No solution is sought that is longer than this.
    pub farthest: u16,
    /// Nodes that may still be expanded, if that is limited. Such a search keeps to one thread and to one end, so that
    /// whether it ends in time does not depend on the machine.
    pub nodes_left: Option<u64>,
    pub thrift: Option<Thrift>,
    /// Nodes that may still be expanded with this heuristic, if a stronger one is waiting to take over.
    pub nodes_to_hand_over: Option<u64>,
    /// The most pruning to use.
    pub pruning: Pruning,
    /// Whether other boards have shown that this one is likely to be hard, so that it is pruned in full from the start.
    pub is_likely_long: bool,
    pub ends: Ends,
    /// The most nodes in a frontier, if that is fewer than fit in its memory.
    pub most_in_frontier: usize,
    /// It is called on the thread that runs the search.
    pub tell: &'a dyn Fn(SearchStep),
    /// Whether someone who waits for a long search may be shown its bounds, so that a route is worth finding just for that.
    pub shows_bounds: bool,
    /// Whether someone follows the lower bound as it rises, so that no iteration may be skipped.
    pub is_followed: bool,
    /// Whether `moves` may be any shortest solution, and not only the first.
    pub takes_any_moves: bool,
    /// Whether time may run out, so that the cheaper fields should be worked out first.
    pub is_timed: bool,
    /// A solution from it spares the search the iteration of that length.
    pub upper_bound: Option<&'a dyn UpperBound>,
    pub progress: Progress,
    /// With one, long iterations pause for their progress to be saved, and none is skipped.
    pub keeper: Option<&'a dyn Keeper>,
    /// With one, the search is only that part of one iteration.
    pub share: Option<Share>,
    /// The nodes that it has expanded.
    pub expanded: u64,
}

/// Past a certain bound, a search with limited nodes is unlikely to end, and gets only a few more.
#[derive(Clone, Copy)]
pub(crate) struct Thrift {
    pub past: u16,
    pub nodes: u64,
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

impl<'a> Search<'a> {
    /// With no limits.
    pub fn new(machine: Machine<'a>, wants: Wants) -> Search<'a> {
        Search {
            machine,
            wants,
            farthest: u16::MAX - 2,
            nodes_left: None,
            thrift: None,
            nodes_to_hand_over: None,
            pruning: Pruning::Long,
            is_likely_long: false,
            ends: Ends::Better,
            most_in_frontier: usize::MAX,
            tell: &drop,
            shows_bounds: false,
            is_followed: false,
            takes_any_moves: false,
            is_timed: false,
            upper_bound: None,
            progress: Progress::default(),
            keeper: None,
            share: None,
            expanded: 0,
        }
    }

    /// Whether something is wanted that just any shortest solution does not give.
    pub(super) fn needs_more_than_a_solution(&self) -> bool {
        self.wants.next || self.wants.count || self.needs_first_moves()
    }

    pub(super) fn needs_first_moves(&self) -> bool {
        self.wants.moves && !self.takes_any_moves
    }
}
