//! Raises the bound, an iteration at a time, until there is a solution.

use super::{
    ends::{End, Found, GROWTH, Purpose, Searcher},
    state::{Bookmark, Progress, Search},
    tree::{BoardOf, Heuristic, MoveGenerator},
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

impl Search<'_> {
    /// Goes on with this heuristic. After any halt, the search's progress says where it stands.
    pub fn run<H: Heuristic>(
        &mut self,
        heuristic: &H,
        move_generator: &H::Moves,
        board: &BoardOf<H>,
    ) -> Result<Solution, Halt> {
        let board = &End::new(heuristic, board.clone())?;
        let stride = move_generator.stride();
        if board.estimate() > self.progress.proved {
            self.progress = Progress { proved: board.estimate(), bookmark: None, ..self.progress };
        }
        let mut searcher = Searcher::new(self, move_generator);
        let mut withheld_nodes = 0;
        while searcher.search.progress.proved <= searcher.search.farthest {
            withheld_nodes += searcher.search.apply_thrift();
            if searcher.search.nodes_to_hand_over == Some(0) {
                return Err(Halt::HandOver);
            }
            let found = searcher.seek_distance(board)?;
            let search = &mut *searcher.search;
            let nodes = search.progress.bookmark.take().map_or(0, |bookmark| bookmark.nodes);
            if let Some(found) = found {
                search.nodes_left = search.nodes_left.map(|nodes| nodes + withheld_nodes);
                return searcher.details(board, found);
            }
            search.progress.proved += stride;
            search.progress.last_iteration_nodes = nodes;
            // The stronger heuristic takes the whole of an iteration that this one is unlikely to finish.
            search.nodes_to_hand_over =
                search.nodes_to_hand_over.map(|left| if nodes * GROWTH > left { 0 } else { left });
        }
        // How far past the bound it has got depends on the heuristic, so the least length of its parity stands for that.
        let past = self.farthest + 1;
        Err(Halt::TooFar { at_least: past + (self.progress.proved - past) % stride })
    }

    /// Gives the nodes that it takes away. A few nodes are worth no stronger heuristic.
    fn apply_thrift(&mut self) -> u64 {
        let Some(thrift) = self.thrift.take_if(|thrift| self.progress.proved > thrift.past) else { return 0 };
        let withheld = self.nodes_left.map_or(0, |nodes| nodes.saturating_sub(thrift.nodes));
        self.nodes_left = self.nodes_left.map(|nodes| nodes - withheld);
        self.nodes_to_hand_over = None;
        withheld
    }
}

impl<H: Heuristic> Searcher<'_, '_, H> {
    /// Runs the next iteration, or the rest of it.
    fn seek_distance(&mut self, board: &End<H>) -> Result<Option<Found>, Halt> {
        let Progress { proved, last_iteration_nodes, bookmark } = self.search.progress;
        let is_long = last_iteration_nodes >= WORTH_REPORTING;
        if is_long {
            (self.search.tell)(SearchStep::LongIteration { bound: proved });
        }
        if bookmark.is_none() {
            // A short spell may end before the iteration proper starts. The next must not spend its time in the same way.
            self.search.progress.bookmark = Some(Bookmark { is_from_goal: self.favours_goal, prefix: 0, nodes: 0 });
            if is_long && let Some(route) = self.shortcut()? {
                return Ok(Some(route));
            }
        }
        self.find(board, proved, if bookmark.is_some() { Purpose::ResumedDistance } else { Purpose::Distance })
    }

    /// A solution of the next iteration's length, if one can be had sooner than by that.
    fn shortcut(&self) -> Result<Option<Found>, Halt> {
        let search = &*self.search;
        let Progress { proved, last_iteration_nodes, .. } = search.progress;
        // From the board, the iteration finds the first solution in move order, which a route does not.
        let saves_work = self.favours_goal || !search.needs_more_than_a_solution();
        let is_shown = search.shows_bounds && last_iteration_nodes >= WORTH_SHOWING_A_ROUTE;
        let Some(upper_bound) = search.upper_bound.filter(|_| saves_work || is_shown) else { return Ok(None) };
        let moves = upper_bound.solution(search.machine, proved, last_iteration_nodes)?;
        let length = moves.len().try_into().unwrap_or(u16::MAX);
        (search.tell)(SearchStep::Routed {
            length,
            iterations_left: length.saturating_sub(proved) / self.move_generator.stride(),
            needs_last_iteration: search.needs_more_than_a_solution(),
        });
        Ok((length == proved).then(|| Found::Any(moves.into_iter().map(Run::from).collect())))
    }
}
