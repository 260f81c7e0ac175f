//! Raises the bound, an iteration at a time, until there is a solution.

use super::{
    ends::{End, Found, Purpose, Searcher},
    state::Search,
    tree::{Heuristic, MoveGenerator},
};
use crate::{
    engine::halt::Halt,
    platform::event::SearchStep,
    puzzle::{moves::Run, outcome::Solution},
};

/// An iteration's bound is reported if the one before it expanded this many nodes.
const WORTH_REPORTING: u64 = 200_000;
/// After this many, someone has waited a few tenths of a second.
const WORTH_SHOWING_A_ROUTE: u64 = 2_000_000;

impl<M: MoveGenerator> Search<'_, M> {
    /// Searches with this heuristic. It hands over after an iteration of more than `node_budget` nodes, if there is
    /// one.
    pub fn run<H: Heuristic<Moves = M>>(&mut self, heuristic: &H, node_budget: Option<u64>) -> Result<Solution, Halt> {
        let board = &End::new(heuristic, self.board.clone())?;
        self.proved = self.proved.max(board.estimate());
        let mut searcher = Searcher::new(self);
        while searcher.search.proved <= searcher.search.farthest {
            if let Some(route) = searcher.search.shortcut(searcher.favours_goal)? {
                return searcher.details(board, route);
            }
            let (found, nodes) = searcher.find(board, searcher.search.proved, Purpose::Distance)?;
            if let Some(found) = found {
                return searcher.details(board, found);
            }
            let search = &mut *searcher.search;
            search.proved += search.move_generator.stride();
            search.last_iteration_nodes = nodes;
            if node_budget.is_some_and(|budget| nodes > budget) && search.proved <= search.farthest {
                return Err(Halt::HandOver);
            }
        }
        Err(Halt::TooFar)
    }

    /// Before a long iteration, reports its bound, and gives a solution of that length if one can be had sooner.
    fn shortcut(&self, favours_goal: bool) -> Result<Option<Found>, Halt> {
        if self.last_iteration_nodes < WORTH_REPORTING {
            return Ok(None);
        }
        (self.tell)(SearchStep::LongIteration { bound: self.proved });
        // From the board, the iteration finds the first solution in move order, which a route does not.
        let saves_work = favours_goal || !self.needs_more_than_a_solution();
        let is_shown = self.shows_bounds && self.last_iteration_nodes >= WORTH_SHOWING_A_ROUTE;
        let Some(upper_bound) = self.upper_bound.filter(|_| saves_work || is_shown) else {
            return Ok(None);
        };
        let moves = upper_bound.solution(self.machine, self.proved, self.last_iteration_nodes)?;
        let length = moves.len().try_into().unwrap_or(u16::MAX);
        (self.tell)(SearchStep::Routed {
            length,
            iterations_left: length.saturating_sub(self.proved) / self.move_generator.stride(),
            needs_last_iteration: self.needs_more_than_a_solution(),
        });
        let is_shortest = moves.len() == usize::from(self.proved);
        Ok(is_shortest.then(|| Found::Any(moves.into_iter().map(Run::from).collect())))
    }
}
