//! Runs iterations from the better end.
//!
//! Moves can be undone, so a search from the goal to the board finds the same solutions, backwards. But the heuristic
//! errs differently on the way, and one end's tree may be fifty times the other's. Their sizes keep much the same
//! ratio from one bound to the next. So a long iteration is first run from both ends at a lower bound, as a *trial*.

use super::{
    progress::Progress,
    searcher::{End, GROWTH, Path, Purpose, Searcher},
    state::Ends,
    tree::{Heuristic, MoveGenerator},
};
use crate::{engine::halt::Halt, puzzle::moves::Run, table::fault::Damage};

/// An iteration has a trial if the one before it expanded this many nodes.
const WORTH_A_TRIAL: u64 = 20_000;
/// A trial's bound is this many strides under its iteration's, which makes it a few hundredths of the work.
const TRIAL_STRIDES: u16 = 2;
/// A solution from the goal is not the first in move order. Where that matters, its tree must be this much smaller.
const GOAL_HANDICAP: f64 = 1.5;

impl<H: Heuristic> Searcher<'_, '_, H> {
    /// Runs `work`, which is an iteration of this bound and purpose, at the board's end or at the goal's.
    pub fn at_better_end<T>(
        &mut self,
        board: &End<H>,
        bound: u16,
        purpose: Purpose,
        work: impl FnOnce(&mut Self, &End<H>) -> Result<T, Halt>,
    ) -> Result<T, Halt> {
        let Progress { proved, last_iteration_nodes, .. } = self.search.progress;
        let skipped = bound.saturating_sub(proved) / self.move_generator.stride();
        self.last_nodes = last_iteration_nodes * GROWTH.pow(skipped.into());
        let end_in_use = purpose.kind().and_then(|kind| self.search.progress.end_in_use(&board.opening, bound, kind));
        self.favours_goal = end_in_use.unwrap_or(self.favours_goal);
        let is_long = self.search.nodes_left.is_none() && (self.favours_goal || self.last_nodes >= WORTH_A_TRIAL);
        let reversed = (is_long && board.estimate() <= bound).then(|| board.heuristic.reversed(&board.board)).flatten();
        let Some((heuristic, goal)) = reversed else { return work(self, board) };
        let goal = &End { is_goal: true, opening: board.opening.clone(), ..End::new(&heuristic, goal)? };
        if self.search.ends == Ends::Better && end_in_use.is_none() {
            self.hold_trial(board, goal, bound)?;
        }
        work(self, if self.favours_goal { goal } else { board })
    }

    /// The last winner goes first, and the other gets only as many nodes as would make it win.
    fn hold_trial(&mut self, board: &End<H>, goal: &End<H>, bound: u16) -> Result<(), Halt> {
        let handicap = if self.search.needs_more_than_a_solution() { GOAL_HANDICAP } else { 1.0 };
        let (favourite, other, odds) =
            if self.favours_goal { (goal, board, handicap) } else { (board, goal, 1.0 / handicap) };
        let mut nodes = self.trial(favourite, bound, u64::MAX)?;
        let to_beat = (nodes as f64 * odds) as u64;
        let others = self.trial(other, bound, to_beat)?;
        if others < to_beat {
            self.favours_goal ^= true;
            nodes = others;
        }
        self.last_nodes = nodes * GROWTH;
        Ok(())
    }

    /// The nodes of the trial for an iteration of this bound, or `most_nodes` if there are more.
    pub fn trial(&mut self, end: &End<H>, bound: u16, most_nodes: u64) -> Result<u64, Halt> {
        let lower = bound.saturating_sub(TRIAL_STRIDES * self.move_generator.stride());
        match self.iterate(end, lower, Purpose::Trial(most_nodes)) {
            Err(Halt::OutOfNodes) => Ok(most_nodes),
            found => Ok(found?.expanded.min(most_nodes)),
        }
    }

    /// The first solution from this end, given its prefix. A node remembers only its first moves. The rest come from a
    /// search, far smaller, from where those end.
    pub fn spell(&mut self, end: &End<H>, mut prefix: u64, mut left: u16) -> Result<Path, Halt> {
        let move_generator = self.move_generator;
        let bits = move_generator.choice_bits();
        let mut path = Path::new();
        let mut board = end.board.clone();
        loop {
            for depth in 0..left.min(bits.moves_in_prefix()) {
                path.push(move_generator.play(&mut board, bits.choice_at(prefix, depth)).ok_or(Damage::Contents)?);
            }
            left = left.saturating_sub(bits.moves_in_prefix());
            if left == 0 {
                return Ok(path);
            }
            let rest = End { is_goal: end.is_goal, ..End::new(end.heuristic, board.clone())? };
            prefix = self.iterate(&rest, left, Purpose::RestOfMoves)?.first_prefix().ok_or(Damage::Contents)?;
        }
    }

    /// Looks for a solution of this board in `bound` moves, given that it has no shorter one.
    pub fn find(&mut self, board: &End<H>, bound: u16, purpose: Purpose) -> Result<Option<Found>, Halt> {
        self.at_better_end(board, bound, purpose, |searcher, end| {
            let findings = searcher.iterate(end, bound, purpose)?;
            let Some(prefix) = findings.first_prefix() else { return Ok(None) };
            let (prefix, moves) = findings.shorter.map_or((prefix, bound), |goal| (goal.prefix, goal.depth));
            if !end.is_goal && purpose != Purpose::ShorterRoute {
                return Ok(Some(Found::FromBoard { prefix, is_first: findings.is_first }));
            }
            let path = searcher.spell(end, prefix, moves)?;
            let backwards = || path.iter().rev().map(|run| run.reversed()).collect();
            Ok(Some(Found::Spelt(if end.is_goal { backwards() } else { path.to_vec() })))
        })
    }
}

/// A shortest solution.
pub(super) enum Found {
    /// By its prefix. Only a search from the board can know that it is the first in move order.
    FromBoard { prefix: u64, is_first: bool },
    /// By its moves.
    Spelt(Vec<Run>),
}
