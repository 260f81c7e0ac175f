//! The stretches of someone's moves that could have been fewer.

use super::{metric::Metric, moves::Move};

/// A stretch of moves, and fewer that lead between the same two boards. Moves count from 1, as the metric counts them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Detour {
    /// The stretch's first move.
    pub first: u32,
    /// The stretch's last move.
    pub last: u32,
    /// What would do instead, step by step. It is empty if the stretch ends where it began.
    pub moves: Vec<Move>,
}

/// What [`Solver::shorten`](crate::Solver::shorten) finds.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shortening {
    /// The detours in order. No two have a move in common.
    pub detours: Vec<Detour>,
    /// All the moves, with each detour replaced by its shorter way.
    pub shortened: Vec<Move>,
}

impl Shortening {
    pub(crate) fn new(steps: &[Move], metric: Metric, detours: Vec<Detour>) -> Shortening {
        let mut moves = metric.moves(steps);
        let mut shortened = Vec::new();
        let mut done = 0;
        for Detour { first, last, moves: instead } in &detours {
            shortened.extend(moves.by_ref().take((first - 1 - done) as usize).flatten());
            moves.nth((last - first) as usize);
            shortened.extend(instead);
            done = *last;
        }
        shortened.extend(moves.flatten());
        Shortening { shortened, detours }
    }
}
