//! Someone's answer to a board, and playing it out.
use super::{
    board::Board,
    moves::{Direction, Move},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reply<'a> {
    Steps(&'a [Step]),
    Unsolvable,
    Unreadable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    /// A move, this many times.
    Run(Move, u32),
    /// The tile to slide into the blank.
    Tile(u8),
    /// A tile or a line that the board does not have.
    Impossible,
}

impl Step {
    /// A sliding step, as the other convention means it.
    pub fn opposite(&self) -> Step {
        match *self {
            Step::Run(step, times) => Step::Run(step.direction().opposite().into(), times),
            other => other,
        }
    }
}

/// An answer as it was understood, up to its last legal move. See [`Solver::play`](crate::Solver::play).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Play {
    /// The legal moves.
    pub played: Vec<Move>,
    /// The board after them.
    pub end: Board,
}

impl Play {
    /// `None` unless the reply is moves.
    pub(crate) fn of(board: &Board, reply: Reply) -> Option<Play> {
        let (Reply::Steps(steps), mut played) = (reply, Vec::new()) else { return None };
        let end = Replay::new(board, steps.iter().copied(), |step| played.push(step)).end;
        Some(Play { played, end })
    }
}

/// The board, and then the board after each of these moves, for as long as they are legal.
pub(crate) fn boards_along(board: &Board, moves: &[Move]) -> impl Iterator<Item = Board> {
    let mut moves = moves.iter();
    std::iter::successors(Some(board.clone()), move |board| board.after(*moves.next()?))
}

/// An answer's legal moves, played out.
pub(crate) struct Replay {
    pub end: Board,
    pub legal_moves: u32,
    /// Whether a move that cannot be made came next.
    pub is_cut_short: bool,
}

impl Replay {
    /// `note` is told of each legal move.
    #[inline(always)]
    pub fn new(board: &Board, mut steps: impl Iterator<Item = Step>, mut note: impl FnMut(Move)) -> Replay {
        let mut replay = Replay { end: board.clone(), legal_moves: 0, is_cut_short: false };
        replay.is_cut_short = !steps.all(|step| replay.take(step, &mut note));
        replay
    }

    #[inline(always)]
    fn take(&mut self, step: Step, note: &mut impl FnMut(Move)) -> bool {
        match step {
            // A run longer than the board soon meets the border.
            Step::Run(step, times) => (0..times).all(|_| self.play(step, note)),
            Step::Tile(tile) => {
                let is_beside =
                    |&way: &Direction| self.end.slide().and_then(|board| board.tile_towards(way)) == Some(tile);
                Direction::ALL.into_iter().find(is_beside).is_some_and(|direction| self.play(direction.into(), note))
            }
            Step::Impossible => false,
        }
    }

    #[inline(always)]
    fn play(&mut self, step: Move, note: &mut impl FnMut(Move)) -> bool {
        let is_legal = self.end.play(step);
        if is_legal {
            self.legal_moves += 1;
            note(step);
        }
        is_legal
    }
}
