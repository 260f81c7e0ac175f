//! How good someone's answer is.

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
    pub(crate) fn is_right(self) -> bool {
        matches!(self, Verdict::Optimal | Verdict::Longer | Verdict::Solves)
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
    /// The first move that is illegal, or does not lead closer to the goal.
    pub mistake_step: Option<u32>,
    /// The distance left after the last legal move.
    pub remaining: Option<u32>,
    /// The legal moves, plus the distance left, less the board's distance: 0 if every move led closer.
    pub wasted: Option<u32>,
    /// The answer fails, but would solve the board if its directions meant the opposite.
    pub solves_if_opposite: bool,
}

impl Review {
    /// A review with a verdict and no other field.
    pub(crate) fn bare(verdict: Verdict) -> Review {
        Review {
            verdict,
            excess: None,
            illegal_step: None,
            mistake_step: None,
            remaining: None,
            wasted: None,
            solves_if_opposite: false,
        }
    }
}
