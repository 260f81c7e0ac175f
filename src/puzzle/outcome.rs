//! What a solver is asked about a board, and what it says.
use super::moves::{Choices, MoveList};

/// The parts of an [`Answer`] to work out beside the distance. Each costs nothing unless it is wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Wants {
    pub moves: bool,
    pub next: bool,
    pub count: bool,
}

impl Wants {
    pub const DISTANCE: Wants = Wants { moves: false, next: false, count: false };
    pub const MOVES: Wants = Wants { moves: true, ..Wants::DISTANCE };
    pub const NEXT: Wants = Wants { next: true, ..Wants::DISTANCE };
    pub const COUNT: Wants = Wants { count: true, ..Wants::DISTANCE };
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Status {
    /// With the fewest moves.
    Solvable(u8),
    #[default]
    Unsolvable,
    /// Solvable, but too large to solve.
    Unsupported,
    /// Solvable, but not solved in time.
    Timeout,
}

impl Status {
    pub fn distance(self) -> Option<u8> {
        match self {
            Status::Solvable(distance) => Some(distance),
            _ => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Status::Solvable(_) => "solvable",
            Status::Unsolvable => "unsolvable",
            Status::Unsupported => "unsupported",
            Status::Timeout => "timeout",
        }
    }
}

/// All but `status` have meaning only for a solvable board, and only if they were wanted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Answer {
    pub status: Status,
    /// The first shortest solution.
    pub moves: MoveList,
    /// Every move that starts a shortest solution.
    pub next: Choices,
    /// The number of shortest solutions.
    pub count: u64,
}

impl From<Status> for Answer {
    fn from(status: Status) -> Answer {
        Answer { status, ..Answer::default() }
    }
}
