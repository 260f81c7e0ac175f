//! Raises the bound, an iteration at a time, until there is a solution.

use super::{
    ends::Found,
    progress::Progress,
    searcher::{End, GROWTH, Purpose, Searcher},
    state::{Search, UpperBound},
    tree::{BoardOf, Heuristic, MoveGenerator},
};
use crate::{
    engine::halt::Halt,
    platform::event::SearchStep,
    puzzle::{
        moves::{Move, MoveList, Run},
        outcome::Solution,
    },
};

/// An iteration's bound is reported if the one before it expanded this many nodes.
const WORTH_REPORTING: u64 = 200_000;
/// After this many, someone has waited a few tenths of a second.
const WORTH_SHOWING_A_ROUTE: u64 = 2_000_000;
/// The router cannot be paused. After an iteration of this many nodes, it takes a few seconds.
const ROUTED_BETWEEN_SAVES: u64 = 500_000_000;
/// The most iterations that are skipped. A route that is longer still is likely to be improved.
const MOST_SKIPPED: u16 = 2;

impl Search<'_> {
    /// Goes on with this heuristic. After any halt, the search's progress says where it stands.
    pub fn run<H: Heuristic>(
        &mut self,
        heuristic: &H,
        move_generator: &H::Moves,
        board: &BoardOf<H>,
    ) -> Result<Solution, Halt> {
        let board = &End::new(heuristic, board.clone())?;
        if let Some(share) = self.share {
            return Searcher::new(self, move_generator).search_share(board, share);
        }
        let stride = move_generator.stride();
        if board.estimate() > self.progress.proved {
            self.progress.raise_to(board.estimate(), self.progress.last_iteration_nodes);
        }
        let mut searcher = Searcher::new(self, move_generator);
        let mut withheld_nodes = 0;
        while searcher.search.progress.proved <= searcher.search.farthest {
            withheld_nodes += searcher.search.apply_thrift();
            if searcher.search.nodes_to_hand_over == Some(0) {
                return Err(Halt::HandOver);
            }
            let found = searcher.seek_distance(board)?;
            let nodes = std::mem::take(&mut searcher.distance_nodes);
            let search = &mut *searcher.search;
            if let Some(found) = found {
                search.nodes_left = search.nodes_left.map(|nodes| nodes + withheld_nodes);
                return searcher.details(board, found);
            }
            search.progress.raise_to(search.progress.proved + stride, nodes);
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
        let Progress { proved, last_iteration_nodes, .. } = self.search.progress;
        let is_long = last_iteration_nodes >= WORTH_REPORTING;
        if is_long {
            (self.search.tell)(SearchStep::LongIteration { bound: proved });
        }
        let was_begun = std::mem::replace(&mut self.search.progress.is_begun, true);
        if is_long && !was_begun {
            self.search.progress.shortest_route = self.shortcut(board)?;
        }
        if let Some(route) = &self.search.progress.shortest_route {
            return Ok(Some(Found::Spelt(route.iter().copied().map(Run::from).collect())));
        }
        self.find(board, proved, if was_begun { Purpose::ResumedDistance } else { Purpose::Distance })
    }

    /// A shortest solution, if a route and less work than the next iterations show one.
    fn shortcut(&mut self, board: &End<H>) -> Result<Option<Vec<Move>>, Halt> {
        let search = &*self.search;
        let Progress { proved, last_iteration_nodes, .. } = search.progress;
        let stride = self.move_generator.stride();
        // From the board, the iteration finds the first solution in move order, which a route does not.
        let saves_work = self.favours_goal || !search.needs_more_than_a_solution();
        let is_shown = search.shows_bounds && last_iteration_nodes >= WORTH_SHOWING_A_ROUTE;
        let Some(upper_bound) = search.upper_bound.filter(|_| saves_work || is_shown) else { return Ok(None) };
        let most_effort = if search.keeper.is_some() { ROUTED_BETWEEN_SAVES } else { u64::MAX };
        let mut route = upper_bound.solution(search.machine, proved, last_iteration_nodes.min(most_effort))?;
        (search.tell)(SearchStep::Routed {
            length: length_of(&route),
            iterations_left: length_of(&route).saturating_sub(proved) / stride,
            needs_last_iteration: search.needs_more_than_a_solution(),
        });
        if self.may_skip() {
            // Each iteration that is to be skipped first earns the router the effort that would have followed it.
            let to_skip = |route: &MoveList| (length_of(route).saturating_sub(proved) / stride).saturating_sub(1);
            let mut earned = 0;
            while earned < to_skip(&route) && to_skip(&route) <= MOST_SKIPPED {
                earned += 1;
                route =
                    upper_bound.solution(search.machine, proved, last_iteration_nodes * GROWTH.pow(earned.into()))?;
            }
            if (1..=earned).contains(&to_skip(&route)) && length_of(&route) <= search.farthest {
                route = self.skip_to(board, route, upper_bound)?;
            }
        }
        let is_shortest = length_of(&route) == self.search.progress.proved;
        Ok(is_shortest.then(|| route.to_vec()))
    }

    /// Whether nobody loses by a lower bound that stands still for longer.
    fn may_skip(&self) -> bool {
        let search = &*self.search;
        // The tree is cut into subtrees within a prefix's moves, where no solution is looked for.
        let is_deep = search.progress.proved > self.move_generator.choice_bits().moves_in_prefix();
        let may_be_stopped = search.is_timed || search.keeper.is_some();
        is_deep && !search.is_followed && !may_be_stopped && search.nodes_to_hand_over.is_none()
    }

    /// Runs only the iteration just under the route's length. The ones below it would be a sixth as much work, and prove
    /// nothing more if it fails. Gives the same route, which is then a shortest one, or else a shorter.
    fn skip_to(&mut self, board: &End<H>, route: MoveList, upper_bound: &dyn UpperBound) -> Result<MoveList, Halt> {
        let length = length_of(&route);
        let before = self.search.expanded;
        match self.find(board, length - self.move_generator.stride(), Purpose::ShorterRoute)? {
            Some(Found::Spelt(path)) => {
                let shorter: MoveList = path.into_iter().flat_map(Run::steps).collect();
                upper_bound.improve(shorter.clone());
                Ok(shorter)
            }
            Some(Found::FromBoard { .. }) => unreachable!("a route is spelt"),
            None => {
                self.search.progress.raise_to(length, self.search.expanded - before);
                Ok(route)
            }
        }
    }
}

fn length_of(route: &MoveList) -> u16 {
    route.len().try_into().unwrap_or(u16::MAX)
}
