//! What can be asked about a board, and how asking can turn out.

use std::ops::BitOr;

use super::{
    metric::Metric,
    moves::{Choices, Move, MoveList, Run},
};

/// What to work out beside the distance. Each part costs nothing unless it is wanted. Join them with `|`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Wants {
    pub(crate) moves: bool,
    pub(crate) next: bool,
    pub(crate) count: bool,
    pub(crate) route: bool,
    pub(crate) lower: bool,
    /// Whether the detours in a reply are wanted.
    pub(crate) detours: bool,
}

impl Wants {
    /// Only the distance, which every answer has.
    pub const DISTANCE: Wants =
        Wants { moves: false, next: false, count: false, route: false, lower: false, detours: false };
    /// The first shortest solution.
    pub const MOVES: Wants = Wants { moves: true, ..Wants::DISTANCE };
    /// Every move that starts a shortest solution.
    pub const NEXT: Wants = Wants { next: true, ..Wants::DISTANCE };
    /// The number of shortest solutions.
    pub const COUNT: Wants = Wants { count: true, ..Wants::DISTANCE };
    /// The first shortest solution, or for a board that is too far for that, the shortest that the router finds.
    pub const ROUTE: Wants = Wants { route: true, ..Wants::MOVES };
    /// A proven lower bound on the distance.
    pub const LOWER: Wants = Wants { lower: true, ..Wants::DISTANCE };

    /// Whether there is more to do for a board that the exact search leaves unsolved.
    pub(crate) fn bounds(self) -> bool {
        self.route || self.lower
    }
}

impl BitOr for Wants {
    type Output = Wants;

    fn bitor(self, other: Wants) -> Wants {
        Wants {
            moves: self.moves | other.moves,
            next: self.next | other.next,
            count: self.count | other.count,
            route: self.route | other.route,
            lower: self.lower | other.lower,
            detours: self.detours | other.detours,
        }
    }
}

/// The fewest moves that solve some board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Distance(u16);

impl Distance {
    pub fn moves(self) -> u32 {
        self.0.into()
    }
}

/// Tables hold distances in bytes.
impl From<u8> for Distance {
    fn from(moves: u8) -> Distance {
        Distance(moves.into())
    }
}

impl From<u16> for Distance {
    fn from(moves: u16) -> Distance {
        Distance(moves)
    }
}

/// How far from the goal the exact search goes. A solvable board that is farther is [`Status::Unsupported`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum MaxDistance {
    /// No bound up to 16 cells. Over that, a fixed amount of work: about a second's, and very little past 60 moves.
    #[default]
    Auto,
    /// This many moves, however long that takes.
    Moves(u32),
    /// No bound.
    Unlimited,
}

/// How much work goes into a route and a lower bound. It is counted, not timed, so it gives the same on any machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Effort {
    /// A few milliseconds for a 5×5 board.
    Quick,
    /// Some thirty times as much.
    #[default]
    Normal,
    /// Some twenty times as much again.
    Thorough,
}

impl Effort {
    pub(crate) const ALL: [Effort; 3] = [Effort::Quick, Effort::Normal, Effort::Thorough];
}

/// What is known of a solvable board that has not been solved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Bounds {
    /// No solution is shorter.
    pub lower: Distance,
    /// A solution, if one was wanted.
    pub route: Option<Vec<Move>>,
    /// The number of moves in `route`.
    pub upper: Option<u32>,
    /// Whether the exact search has spent its whole default work in vain.
    pub is_exhausted: bool,
}

impl Bounds {
    pub fn at_least(lower: impl Into<Distance>) -> Bounds {
        Bounds { lower: lower.into(), route: None, upper: None, is_exhausted: false }
    }
}

/// What is known of a board that has been solved. A part may be missing if it was not wanted, or needed more work or
/// time than the search was allowed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Solution {
    pub distance: Distance,
    /// The first shortest solution.
    pub moves: Option<MoveList>,
    /// In place of `moves`, a shortest solution that need not be the first.
    pub other_route: Option<Vec<Move>>,
    /// Every move that starts a shortest solution.
    pub next: Option<Choices>,
    /// The number of shortest solutions.
    pub count: Option<u64>,
    /// Whether some part is missing for lack of time.
    pub has_timed_out: bool,
}

impl Solution {
    #[inline]
    pub fn at(distance: impl Into<Distance>) -> Solution {
        Solution {
            distance: distance.into(),
            moves: None,
            other_route: None,
            next: None,
            count: None,
            has_timed_out: false,
        }
    }

    /// Whether it has every part that is wanted.
    pub fn has(&self, wants: Wants) -> bool {
        let parts = [
            (wants.moves, self.moves.is_some()),
            (wants.next, self.next.is_some()),
            (wants.count, self.count.is_some()),
        ];
        parts.into_iter().all(|(is_wanted, is_there)| is_there || !is_wanted)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(clippy::large_enum_variant, reason = "a look-up must not allocate")]
pub(crate) enum Outcome {
    Solved(Solution),
    Unsolvable,
    /// Solvable, but farther than the search may go, or in need of more work.
    Unsupported(Bounds),
    /// Solvable, but not solved in time.
    Timeout(Bounds),
}

impl Outcome {
    /// Makes this outcome a solution with only its distance, which the caller can then fill in without moving it.
    #[inline(always)]
    pub fn set_solved(&mut self, distance: u8) -> &mut Solution {
        *self = Outcome::Solved(Solution::at(distance));
        let Outcome::Solved(solution) = self else { unreachable!() };
        solution
    }

    pub fn solution(&self) -> Option<&Solution> {
        if let Outcome::Solved(solution) = self { Some(solution) } else { None }
    }

    pub fn distance(&self) -> Option<Distance> {
        self.solution().map(|solution| solution.distance)
    }

    pub fn moves(&self) -> Option<&[Move]> {
        self.solution()?.moves.as_deref()
    }

    pub fn next(&self) -> Option<&[Run]> {
        self.solution()?.next.as_deref()
    }

    pub fn count(&self) -> Option<u64> {
        self.solution()?.count
    }

    pub fn bounds(&self) -> Option<&Bounds> {
        if let Outcome::Unsupported(bounds) | Outcome::Timeout(bounds) = self { Some(bounds) } else { None }
    }

    pub fn route(&self) -> Option<&[Move]> {
        match self {
            Outcome::Solved(solution) => solution.moves.as_deref().or(solution.other_route.as_deref()),
            _ => self.bounds()?.route.as_deref(),
        }
    }

    pub fn upper(&self) -> Option<u32> {
        self.route().and(self.distance()).map(Distance::moves).or_else(|| self.bounds()?.upper)
    }

    pub fn lower(&self) -> Option<Distance> {
        self.distance().or_else(|| Some(self.bounds()?.lower))
    }

    pub fn bounds_mut(&mut self) -> Option<&mut Bounds> {
        if let Outcome::Unsupported(bounds) | Outcome::Timeout(bounds) = self { Some(bounds) } else { None }
    }

    /// Takes note that no solution is shorter than `lower`. It does nothing for a board that has been solved.
    pub fn raise_lower(&mut self, lower: impl Into<Distance>) {
        if let Some(bounds) = self.bounds_mut() {
            bounds.lower = bounds.lower.max(lower.into());
        }
    }

    /// Keeps this route if it is shorter than any known. It does nothing for a board that has been solved.
    pub fn offer_route(&mut self, route: Vec<Move>, metric: Metric) {
        let length = metric.count(&route);
        if let Some(bounds) = self.bounds_mut().filter(|bounds| bounds.upper.is_none_or(|upper| length < upper)) {
            bounds.route = Some(route);
            bounds.upper = Some(length);
        }
    }

    /// Makes the outcome solved if its bounds meet within `farthest` moves, and unsupported if its distance is more. A
    /// table may have found such a distance, but tables must not change the answer.
    #[inline]
    pub fn settle(&mut self, farthest: u32) {
        match self {
            Outcome::Solved(solution) if solution.distance.moves() > farthest => {
                *self = Outcome::Unsupported(Bounds::at_least(solution.distance));
            }
            Outcome::Unsupported(bounds) | Outcome::Timeout(bounds) => {
                if bounds.upper == Some(bounds.lower.moves()) && bounds.lower.moves() <= farthest {
                    *self =
                        Outcome::Solved(Solution { other_route: bounds.route.take(), ..Solution::at(bounds.lower) });
                }
            }
            Outcome::Solved(_) | Outcome::Unsolvable => {}
        }
    }

    pub fn status(&self) -> Status {
        match self {
            Outcome::Solved(_) => Status::Solvable,
            Outcome::Unsolvable => Status::Unsolvable,
            Outcome::Unsupported(_) => Status::Unsupported,
            Outcome::Timeout(_) => Status::Timeout,
        }
    }
}

/// How asking about a board turned out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// It has been solved.
    Solvable,
    /// It has no solution.
    Unsolvable,
    /// It has a solution, but is beyond the [`MaxDistance`].
    Unsupported,
    /// It has a solution, but the time limit ran out.
    Timeout,
}

/// What [`Solver::answer`](crate::Solver::answer) finds. A field is `None` unless it was wanted, and all but `route`,
/// `upper` and `lower` unless the board was solved. `moves`, `next` and `count` are also `None` if they need
/// more work or time than is allowed; `route` is then some shortest solution.
#[derive(Clone, Debug)]
pub struct Answer {
    /// An engine may work out more than was wanted, which must not show.
    outcome: Outcome,
    wants: Wants,
    /// The first steps of the next moves.
    next_steps: smallvec::SmallVec<[Move; 4]>,
}

/// Each different step that one of these runs is made of.
pub(crate) fn first_steps(runs: &[Run]) -> impl Iterator<Item = Move> {
    runs.chunk_by(|a, b| a.step == b.step).map(|alike| alike[0].step)
}

/// Two answers are equal if their methods give the same values.
impl PartialEq for Answer {
    fn eq(&self, other: &Answer) -> bool {
        (self.status(), self.distance(), self.moves(), self.next_runs(), self.count(), self.route(), self.lower())
            == (
                other.status(),
                other.distance(),
                other.moves(),
                other.next_runs(),
                other.count(),
                other.route(),
                other.lower(),
            )
    }
}

impl Eq for Answer {}

impl Answer {
    pub(crate) fn new(outcome: Outcome, wants: Wants) -> Answer {
        let next_steps = first_steps(outcome.next().unwrap_or_default()).collect();
        Answer { outcome, wants, next_steps }
    }

    /// Whether the board was solved, and if not, why.
    pub fn status(&self) -> Status {
        self.outcome.status()
    }

    /// The fewest moves.
    pub fn distance(&self) -> Option<u32> {
        self.outcome.distance().map(Distance::moves)
    }

    /// The first shortest solution in move order, step by step.
    pub fn moves(&self) -> Option<&[Move]> {
        self.outcome.moves().filter(|_| self.wants.moves)
    }

    /// Every move that starts a shortest solution, in move order.
    pub fn next(&self) -> Option<&[Move]> {
        self.outcome.next().filter(|_| self.wants.next).map(|_| &self.next_steps[..])
    }

    /// Every whole move that starts a shortest solution. Under [`Metric::Multi`](crate::Metric::Multi),
    /// [`Answer::next`] has only their first steps.
    pub fn next_runs(&self) -> Option<&[Run]> {
        self.outcome.next().filter(|_| self.wants.next)
    }

    /// The number of shortest solutions; 1 for a solved board.
    pub fn count(&self) -> Option<u64> {
        self.outcome.count().filter(|_| self.wants.count)
    }

    /// The shortest solution found. It is [`Answer::moves`] wherever that has a value.
    pub fn route(&self) -> Option<&[Move]> {
        self.outcome.route().filter(|_| self.wants.route)
    }

    /// The number of moves in [`Answer::route`].
    pub fn upper(&self) -> Option<u32> {
        self.outcome.upper().filter(|_| self.wants.route)
    }

    /// A proven lower bound on the distance. It is [`Answer::distance`] wherever that has a value.
    pub fn lower(&self) -> Option<u32> {
        self.outcome.lower().filter(|_| self.wants.lower).map(Distance::moves)
    }
}
