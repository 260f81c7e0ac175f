//! What counts as one move.

use super::moves::Move;

/// What counts as one move. A solution is a list of single steps under either metric.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Metric {
    /// Each step.
    #[default]
    Single,
    /// Any number of steps of the blank in one direction, or any rotation of one line of a shift board.
    Multi,
}

impl Metric {
    /// The steps of each move.
    pub fn moves(self, steps: &[Move]) -> impl Iterator<Item = &[Move]> + Clone {
        let turns_line_back = |a: Move, b: Move| a.line().is_some() && a == b.reversed();
        steps.chunk_by(move |&a, &b| self == Metric::Multi && (a == b || turns_line_back(a, b)))
    }

    /// The number of moves that these steps make.
    pub(crate) fn count(self, steps: &[Move]) -> u32 {
        self.moves(steps).count() as u32
    }

    /// The number of steps in the first `count` moves.
    #[inline]
    pub(crate) fn steps_in(self, steps: &[Move], count: usize) -> usize {
        if self == Metric::Single { count } else { self.moves(steps).take(count).map(<[Move]>::len).sum() }
    }
}
