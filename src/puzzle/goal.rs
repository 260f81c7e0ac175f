//! The goal as the user gives it, and the target that it means for one board.
use super::{
    board::{Board, Puzzle},
    invalid::{Flaw, InvalidBoard},
    regions::ShiftGoal,
    shift::ShiftBoard,
    size::Size,
    slide::SlideBoard,
};

/// What counts as solved in the sliding puzzle: a named layout, which fits any size, or one board.
/// A shift board is solved when each colour is one region, and goes with any named goal.
///
/// ```
/// use tilebase::Goal;
/// assert_eq!("snail".parse(), Ok(Goal::SNAIL));
/// assert!("1 2 3/8 0 4/7 6 5".parse::<Goal>().is_ok());
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Goal(Kind);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
enum Kind {
    #[default]
    Last,
    First,
    Snail,
    Board(Board),
    /// Cells that show no rows. They take the size of each board.
    Cells(SlideBoard),
}

impl Goal {
    /// The tiles in reading order, then the blank. The default.
    pub const LAST: Goal = Goal(Kind::Last);
    /// The blank, then the tiles in reading order.
    pub const FIRST: Goal = Goal(Kind::First);
    /// The tiles in a clockwise spiral from the top left, with the blank at its end.
    pub const SNAIL: Goal = Goal(Kind::Snail);

    /// A goal that shows no rows, and so fits every size with as many cells.
    pub(crate) fn of_cells(cells: SlideBoard) -> Goal {
        Goal(Kind::Cells(cells))
    }

    /// The one size that this goal is for, if it has one.
    pub(crate) fn size(&self) -> Option<Size> {
        if let Kind::Board(board) = &self.0 { Some(board.size()) } else { None }
    }

    /// The solved sliding board of this size.
    pub(crate) fn slide(&self, size: Size) -> Result<SlideBoard, InvalidBoard> {
        match &self.0 {
            Kind::Last => Ok(SlideBoard::in_order(size, size.cells() - 1)),
            Kind::First => Ok(SlideBoard::in_order(size, 0)),
            Kind::Snail => Ok(SlideBoard::snail(size)),
            Kind::Cells(goal) => SlideBoard::from_cells(size, goal.cells())
                .map_err(|_| Mismatch::Cells { board: size, goal: goal.cells().len() }.into()),
            Kind::Board(goal) => match goal.slide() {
                Some(goal) if goal.size() == size => Ok(goal.clone()),
                Some(goal) => Err(Mismatch::Size { board: size, goal: goal.size() }.into()),
                None => Err(Mismatch::ShiftGoal.into()),
            },
        }
    }

    /// The symbols of a shift goal that was given as a board.
    pub(crate) fn symbols(&self) -> Option<[u8; 9]> {
        if let Kind::Board(Board(Puzzle::Shift(goal))) = &self.0 { goal.symbols().copied() } else { None }
    }

    /// What solving means for this board, or why the two do not go together.
    pub(crate) fn target(&self, board: &Board) -> Result<Target, InvalidBoard> {
        let board = match &board.0 {
            Puzzle::Slide(board) => return self.slide(board.size()).map(Target::Slide),
            Puzzle::Shift(board) => board,
        };
        let symbols = match (&self.0, board.symbols()) {
            (Kind::Last | Kind::First | Kind::Snail, None) => return Ok(Target::Shift(ShiftGoal::Connected)),
            (_, None) => {
                return Err(Mismatch::ColoursWithGoal.into());
            }
            (Kind::Last, _) => *b"123456789",
            (Kind::First, _) => *b"012345678",
            (Kind::Snail, _) => *b"123894765",
            _ => self.symbols().ok_or(Mismatch::SlideGoal)?,
        };
        let target = Target::Shift(ShiftGoal::Symbols(symbols));
        if !target.suits(&(*board).into()) {
            return Err(Mismatch::Symbols { goal: ShiftBoard::of_symbols(symbols) }.into());
        }
        Ok(target)
    }
}

/// Fails for a shift board of colours, which has no single solved form.
impl TryFrom<Board> for Goal {
    type Error = InvalidBoard;

    fn try_from(board: Board) -> Result<Goal, InvalidBoard> {
        match &board.0 {
            Puzzle::Shift(board) if board.symbols().is_none() => Err(Mismatch::ColoursAsGoal.into()),
            _ => Ok(Goal(Kind::Board(board))),
        }
    }
}

/// A goal worked out for boards of one puzzle and size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Target {
    Slide(SlideBoard),
    Shift(ShiftGoal),
}

impl Target {
    /// Whether the goal that gave this target gives the same one for `board`.
    pub fn suits(&self, board: &Board) -> bool {
        let sorted = |mut symbols: [u8; 9]| {
            symbols.sort_unstable();
            symbols
        };
        match (self, &board.0) {
            (Target::Slide(goal), Puzzle::Slide(board)) => goal.size() == board.size(),
            (Target::Shift(ShiftGoal::Connected), Puzzle::Shift(board)) => board.symbols().is_none(),
            (Target::Shift(ShiftGoal::Symbols(goal)), Puzzle::Shift(board)) => {
                board.symbols().is_some_and(|own| sorted(*own) == sorted(*goal))
            }
            _ => false,
        }
    }

    pub fn is_met(&self, board: &Board) -> bool {
        match (self, &board.0) {
            (Target::Slide(goal), Puzzle::Slide(board)) => goal.cells() == board.cells(),
            (Target::Shift(goal), Puzzle::Shift(board)) => goal.is_met(board),
            _ => false,
        }
    }
}

/// A board and a goal that do not go together.
#[derive(Debug, thiserror::Error)]
enum Mismatch {
    #[error("the board is {board}, but the goal is {goal}")]
    Size { board: Size, goal: Size },
    #[error("the board is {board}, but the goal has {goal} cells")]
    Cells { board: Size, goal: usize },
    #[error("the board is a sliding board, but the goal is a shift board")]
    ShiftGoal,
    #[error("the board is a shift board, but the goal is a sliding board")]
    SlideGoal,
    #[error("the board's symbols are not those of the goal, {goal}")]
    Symbols { goal: ShiftBoard },
    #[error("a shift board of colours is solved when they connect, and takes no goal board")]
    ColoursWithGoal,
    #[error("a shift board of colours cannot be a goal: it is solved whenever its colours connect")]
    ColoursAsGoal,
}

impl Flaw for Mismatch {
    #[cfg(feature = "cli")]
    fn advice(&self, spell: super::invalid::OptionSpelling) -> Option<String> {
        matches!(self, Mismatch::Symbols { .. }).then(|| format!(": give the goal with {}", spell("goal", None)))
    }
}
