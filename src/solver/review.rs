//! Judges someone's answer to a board.
use super::query::Query;
use crate::{
    error::Result,
    notation::reply::{Reply, Step},
    puzzle::{
        board::Board,
        moves::{Direction, Move, MoveList},
        outcome::{Status, Wants},
    },
};

/// How good an answer is. Only where it ends counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// A shortest solution, or the word `unsolvable` for an unsolvable board.
    Optimal,
    /// A solution, but not a shortest one.
    Longer,
    /// A solution to a board whose distance is unknown.
    Solves,
    /// Legal moves that end elsewhere than at the goal.
    Incomplete,
    /// Some move cannot be made.
    Illegal,
    /// The word `unsolvable` for a solvable board.
    Wrong,
    /// Not an answer in any notation.
    Unreadable,
}

impl Verdict {
    pub(crate) fn name(self) -> &'static str {
        ["optimal", "longer", "solves", "incomplete", "illegal", "wrong", "unreadable"][self as usize]
    }

    pub(crate) fn is_right(self) -> bool {
        matches!(self, Verdict::Optimal | Verdict::Longer | Verdict::Solves)
    }
}

impl std::fmt::Display for Verdict {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.pad(self.name())
    }
}

/// What [`Solver::check`](crate::Solver::check) finds. Steps count from 1.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Review {
    /// How good the answer is.
    pub verdict: Verdict,
    /// For an answer that solves the board, its moves over the optimum.
    pub excess: Option<u32>,
    /// The first illegal move.
    pub illegal_step: Option<u32>,
    /// The first move that is illegal or on no shortest solution.
    pub mistake_step: Option<u32>,
    /// The distance left after the last legal move.
    pub remaining: Option<u32>,
    /// The answer fails, but would solve the board if its directions meant the opposite.
    pub(crate) solves_if_opposite: bool,
}

impl Review {
    fn bare(verdict: Verdict) -> Review {
        Review {
            verdict,
            excess: None,
            illegal_step: None,
            mistake_step: None,
            remaining: None,
            solves_if_opposite: false,
        }
    }
}

/// An answer's legal moves, played out.
struct Replay {
    end: Board,
    legal: u32,
    is_cut_short: bool,
    /// As many of the moves as could be on a shortest solution.
    start: MoveList,
}

impl Replay {
    fn new(board: &Board, steps: impl Iterator<Item = Step>) -> Replay {
        let mut replay = Replay { end: board.clone(), legal: 0, is_cut_short: false, start: MoveList::new() };
        replay.is_cut_short = !steps.into_iter().all(|step| replay.take(step));
        replay
    }

    #[inline(always)]
    fn take(&mut self, step: Step) -> bool {
        match step {
            // A run longer than the board soon meets the border.
            Step::Run(step, times) => (0..times).all(|_| self.play(step)),
            Step::Tile(tile) => {
                let is_beside =
                    |&way: &Direction| self.end.slide().and_then(|board| board.tile_towards(way)) == Some(tile);
                Direction::ALL.into_iter().find(is_beside).is_some_and(|direction| self.play(direction.into()))
            }
            Step::Impossible => false,
        }
    }

    #[inline(always)]
    fn play(&mut self, step: Move) -> bool {
        let legal = self.end.play(step);
        if legal {
            self.legal += 1;
            let _ = self.start.try_push(step);
        }
        legal
    }
}

impl Query<'_> {
    /// `status` is the board's own.
    pub fn review(&self, board: &Board, status: Status, reply: Reply) -> Result<Review> {
        let steps = match reply {
            Reply::Unreadable => return Ok(Review::bare(Verdict::Unreadable)),
            Reply::Unsolvable if status == Status::Unsolvable => return Ok(Review::bare(Verdict::Optimal)),
            Reply::Unsolvable => return Ok(Review::bare(Verdict::Wrong)),
            Reply::Steps(steps) => steps,
        };
        let replay = Replay::new(board, steps.iter().copied());
        let at_goal = self.target.is_met(&replay.end);
        let solves = at_goal && !replay.is_cut_short;
        let excess = status.distance().filter(|_| solves).map(|distance| replay.legal.saturating_sub(distance.into()));
        let verdict = match excess {
            Some(0) => Verdict::Optimal,
            Some(_) => Verdict::Longer,
            None if solves => Verdict::Solves,
            None if replay.is_cut_short => Verdict::Illegal,
            None => Verdict::Incomplete,
        };
        let illegal_step = replay.is_cut_short.then_some(replay.legal + 1);
        let remaining = match status {
            _ if at_goal => Some(0),
            Status::Solvable(_) => self.distance(&replay.end)?,
            _ => None,
        };
        let mistake_step = match status {
            Status::Solvable(distance) if remaining.is_some_and(|left| left + replay.legal == u32::from(distance)) => {
                illegal_step
            }
            Status::Solvable(distance) if remaining.is_some() => self.first_detour(board, distance, &replay.start)?,
            // No move is on a shortest solution of an unsolvable board.
            Status::Unsolvable => (!steps.is_empty()).then_some(1),
            _ => illegal_step.filter(|&step| step == 1),
        };
        let solves_if_opposite = !solves && board.slide().is_some() && {
            let opposite = Replay::new(board, steps.iter().map(Step::opposite));
            !opposite.is_cut_short && self.target.is_met(&opposite.end)
        };
        Ok(Review { verdict, excess, illegal_step, mistake_step, remaining, solves_if_opposite })
    }

    fn distance(&self, board: &Board) -> Result<Option<u32>> {
        Ok(self.answer(board, Wants::DISTANCE)?.status.distance().map(u32::from))
    }

    /// The first of these moves that leads no closer; one does. No later move makes up for it, so bisection finds it.
    fn first_detour(&self, board: &Board, distance: u8, moves: &[Move]) -> Result<Option<u32>> {
        let (mut good, mut bad, mut after_good) = (0, moves.len().min(usize::from(distance) + 1), board.clone());
        while bad - good > 1 {
            let (middle, mut probe) = (good.midpoint(bad), after_good.clone());
            moves[good..middle].iter().for_each(|&step| _ = probe.play(step));
            match self.distance(&probe)? {
                Some(left) if left as usize + middle == usize::from(distance) => (good, after_good) = (middle, probe),
                Some(_) => bad = middle,
                None => return Ok(None),
            }
        }
        Ok(Some(bad as u32))
    }
}
