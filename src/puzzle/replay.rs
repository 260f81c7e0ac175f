//! Someone's answer to a board, and playing it out.

use super::{
    board::{Board, BoardKind},
    detour::Shortening,
    metric::Metric,
    moves::{Direction, Move, Run},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Reply<'a> {
    Steps(&'a [Step]),
    Unsolvable,
    Unreadable,
    /// An unreadable reply of numbers among which is the blank's own, as in a list of codes for the four directions.
    ActionCodes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    /// A move, this many times.
    Run(Move, u32),
    /// The tile to slide into the blank.
    Tile(u8),
    /// The tile to slide into the blank, and the way that the tile goes.
    TileTo(u8, Direction),
    /// A move that means the same in every notation: the move to the next board of a sequence, or a move that names the
    /// blank.
    Shown(Run),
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
    /// The legal moves, step by step.
    pub played: Vec<Move>,
    /// The board after them.
    pub end: Board,
    /// The detours of a legal answer, if they were wanted.
    pub(crate) shortening: Option<Shortening>,
}

impl Play {
    /// Plays a reply out. `None` unless the reply is moves.
    pub(crate) fn of(board: &Board, reply: Reply, metric: Metric) -> Option<Play> {
        let Reply::Steps(steps) = reply else { return None };
        let mut played = Vec::new();
        let end = Replay::new(board, steps.iter().copied(), metric, |step| played.push(step)).end;
        Some(Play { played, end, shortening: None })
    }
}

/// The board, and then the board after each move that these steps make, for as long as they are legal.
pub(crate) fn boards_along(board: &Board, steps: &[Move], metric: Metric) -> impl Iterator<Item = Board> {
    let mut moves = metric.moves(steps);
    let after = move |board: &Board| moves.next()?.iter().try_fold(board.clone(), |board, &step| board.after(step));
    std::iter::successors(Some(board.clone()), after)
}

/// An answer's legal moves, played out.
pub(crate) struct Replay {
    pub end: Board,
    pub legal_moves: u32,
    /// Whether a move that cannot be made came next.
    pub is_cut_short: bool,
}

impl Replay {
    /// Plays the steps until one cannot be made. `note` is told of each step of each legal move.
    #[inline(always)]
    pub fn new(
        board: &Board,
        mut steps: impl Iterator<Item = Step> + Clone,
        metric: Metric,
        mut note: impl FnMut(Move),
    ) -> Replay {
        if metric == Metric::Multi {
            return Replay::in_runs(board, &mut steps, &mut note);
        }
        let mut end = board.clone();
        let mut legal_moves = 0;
        if let BoardKind::Slide(board) = &mut end.0
            && board.outline().is_plain()
        {
            // Most answers are single directions throughout, which are far quicker to play in one go.
            let single = |step| {
                if let Step::Run(step, 1) = step { Some(step).filter(|step| step.is_direction_alone()) } else { None }
            };
            let played = board.slide_along(steps.clone().map_while(single).map(Move::direction));
            steps.by_ref().take(played).filter_map(single).for_each(&mut note);
            legal_moves = played as u32;
        }
        let is_cut_short = !steps.all(|step| {
            // A run longer than the board soon meets the border.
            let Some((step, times)) = resolve(&end, step, 1) else { return false };
            (0..times).all(|_| {
                let is_legal = end.play(step);
                if is_legal {
                    legal_moves += 1;
                    note(step);
                }
                is_legal
            })
        });
        Replay { end, legal_moves, is_cut_short }
    }

    fn in_runs(board: &Board, steps: &mut dyn Iterator<Item = Step>, note: &mut dyn FnMut(Move)) -> Replay {
        let mut end = board.clone();
        let mut played = Vec::new();
        let mut is_cut_short = false;
        for step in steps {
            let run = resolve(&end, step, u8::MAX);
            is_cut_short = run
                .is_none_or(|(step, times)| !(0..times).all(|_| end.play(step).then(|| played.push(step)).is_some()));
            if is_cut_short {
                // A run that leaves the board is illegal as a whole.
                while let Some(step) = played.pop_if(|last| run.is_some_and(|(step, _)| step == *last)) {
                    end.play(step.reversed());
                }
                break;
            }
        }
        played.iter().copied().for_each(note);
        Replay { end, legal_moves: Metric::Multi.count(&played), is_cut_short }
    }
}

/// What to play, and how many times. One tile or one board of a sequence may stand for up to `longest` steps.
#[inline(always)]
fn resolve(board: &Board, step: Step, longest: u8) -> Option<(Move, u32)> {
    match step {
        Step::Run(step, times) => Some((step, times)),
        Step::Shown(run) => (run.times <= longest).then_some((run.step, run.times.into())),
        Step::Tile(tile) => Direction::ALL.into_iter().find_map(|way| towards(board, tile, way, longest)),
        Step::TileTo(tile, direction) => towards(board, tile, direction.opposite(), longest),
        Step::Impossible => None,
    }
}

/// A blank's steps up to a tile, if that lies this way from one, and within `longest` of them.
fn towards(board: &Board, tile: u8, way: Direction, longest: u8) -> Option<(Move, u32)> {
    let board = board.slide()?;
    let outline = board.outline();
    if outline.has_several_blanks() {
        let cell = board.cells().iter().position(|&other| other == tile)?;
        let blank = outline.neighbour(cell, way.opposite()).filter(|&blank| board.cells()[blank] == 0)?;
        return Some((outline.slide(blank, way), 1));
    }
    let cells = std::iter::successors(Some(board.blank()), |&cell| outline.neighbour(cell, way));
    let steps = cells.skip(1).take(longest.into()).position(|cell| board.cells()[cell] == tile)?;
    Some((way.into(), steps as u32 + 1))
}

/// Each step with the board that it finds, up to and with the first that cannot be made.
pub(crate) fn step_by_step(board: &Board, steps: &[Step], metric: Metric) -> impl Iterator<Item = (Board, Step)> {
    let mut next = Some(board.clone());
    steps.iter().map_while(move |&step| {
        let board = next.take()?;
        let replay = Replay::new(&board, [step].into_iter(), metric, drop);
        next = (!replay.is_cut_short).then_some(replay.end);
        Some((board, step))
    })
}
