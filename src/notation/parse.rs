//! Parses the library's values from text: boards, goals, sizes and move orders.

use std::str::FromStr;

use super::{flaw::TextFlaw, letters::DIRECTIONS, reader::scan::BoardReader, syntax::Syntax};
use crate::{
    error::{Error, bad_request},
    escape::quote,
    puzzle::{
        board::{Board, Puzzle},
        goal::{Goal, Written},
        invalid::InvalidBoard,
        moves::{Direction, Order},
        size::{MOST_CELLS, Size},
    },
};

/// The goals that have names.
pub(crate) const NAMED_GOALS: [(&str, Goal); 6] = [
    ("last", Goal::LAST),
    ("first", Goal::FIRST),
    ("snail", Goal::SNAIL),
    ("home", Goal::HOME),
    ("rows", Goal::ROWS),
    ("fringe", Goal::FRINGE),
];

/// The name of the goal that is exactly this sliding board, if there is one.
pub(crate) fn name_as_goal(board: &Board) -> Option<&'static str> {
    let cells = board.slide().filter(|board| board.is_plain())?.cells();
    let width = board.size().width();
    // Every failed answer comes here, so a few cells pick the one goal that is worth laying out.
    let goal = match cells {
        [0, 1, ..] => Goal::FIRST,
        [1, 2, ..] if usize::from(cells[2 * width - 1]) == width + 1 => Goal::SNAIL,
        [1, 2, .., 0] => Goal::LAST,
        _ => return None,
    };
    let is_board = goal.solved(board.outline()).is_ok_and(|solved| solved == *board);
    NAMED_GOALS.iter().find(|(_, named)| is_board && *named == goal).map(|&(name, _)| name)
}

/// Reads a goal's name, or a board. It is loose only if it is no ordinary board.
pub(crate) fn read_goal(text: &[u8], reader: &mut BoardReader) -> Result<Goal, InvalidBoard> {
    let is_named = |(name, _): &(&str, Goal)| text.trim_ascii().eq_ignore_ascii_case(name.as_bytes());
    if let Some((_, goal)) = NAMED_GOALS.into_iter().find(is_named) {
        return Ok(goal);
    }
    let placed = |error: InvalidBoard| error.at("the goal is not last, first, snail, home, rows, fringe or a board");
    match reader.read_any_size(text).or_else(|error| reader.read_own_numbers(text).unwrap_or(Err(error))) {
        Ok((board, false)) => Ok(Written { puzzle: board.puzzle(), size: None, cells: board.symbols() }.into()),
        Ok((board, true)) => Goal::try_from(board),
        Err(error) => {
            let error = if reader.are_letters_without_blank() { TextFlaw::LettersWithoutBlank.into() } else { error };
            reader.read_loose_goal(text).unwrap_or(Err(error)).map_err(placed)
        }
    }
}

impl Goal {
    /// As `parse`, for one puzzle. A shift goal of symbols needs this, because it looks like a sliding one.
    ///
    /// ```
    /// use tilebase::{Goal, Puzzle, Solver};
    /// let solver = Solver::default().with_goal(Goal::read("AAAA/BBBB/CCCC", Puzzle::Shift)?);
    /// assert_eq!(solver.distance(&solver.read("ACAA/BABB/CBCC")?)?, Some(1));
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    pub fn read(text: &str, puzzle: Puzzle) -> Result<Goal, InvalidBoard> {
        read_goal(text.as_bytes(), &mut BoardReader::new(&Syntax { puzzle: Some(puzzle), ..Syntax::default() }))
    }
}

impl FromStr for Board {
    type Err = InvalidBoard;

    fn from_str(text: &str) -> Result<Board, InvalidBoard> {
        BoardReader::new(&Syntax::default()).read(text.as_bytes()).map(|written| written.board)
    }
}

impl FromStr for Order {
    type Err = Error;

    fn from_str(text: &str) -> Result<Order, Error> {
        if text.eq_ignore_ascii_case("any") {
            return Ok(Order::ANY);
        }
        let directions: Option<Vec<_>> = text.bytes().map(|letter| DIRECTIONS[usize::from(letter)]).collect();
        directions
            .and_then(|directions| <[Direction; 4]>::try_from(directions).ok())
            .filter(|directions| Direction::ALL.iter().all(|direction| directions.contains(direction)))
            .map(|directions| Order { directions, is_any: false })
            .ok_or_else(|| {
                bad_request!(
                    "{} is no order: give each of u, d, l and r once, as in rldu, or the word any",
                    quote(text)
                )
            })
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Size, Error> {
        let (width, height) = text
            .split_once(['x', 'X', '×'])
            .and_then(|(width, height)| Some((width.trim().parse().ok()?, height.trim().parse().ok()?)))
            .ok_or_else(|| bad_request!("{} is no size: write WxH, width first, as in 4x3", quote(text)))?;
        Size::new(width, height)
            .ok_or_else(|| bad_request!("{width}x{height} is outside the limits: 2x2 up to {MOST_CELLS} cells"))
    }
}

impl FromStr for Goal {
    type Err = InvalidBoard;

    fn from_str(text: &str) -> Result<Goal, InvalidBoard> {
        read_goal(text.as_bytes(), &mut BoardReader::new(&Syntax::default()))
    }
}
