//! A board of either puzzle.
use super::{invalid::InvalidBoard, moves::Move, shift::ShiftBoard, size::Size, slide::SlideBoard};

/// A valid board of the sliding puzzle or the shift puzzle.
///
/// It parses from the forms that people write, and displays as cells joined by spaces and rows by `/`.
///
/// ```
/// let board: tilebase::Board = "[[2, 3, 4], [1, 5, None], [7, 6, 8]]".parse()?;
/// assert_eq!(board.to_string(), "2 3 4/1 5 0/7 6 8");
/// # Ok::<(), tilebase::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Board(pub(crate) Puzzle);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Puzzle {
    Slide(SlideBoard),
    Shift(ShiftBoard),
}

impl Board {
    /// A sliding board from its cells in reading order, with 0 for the blank.
    ///
    /// ```
    /// use tilebase::{Board, Size};
    /// assert!(Board::new(Size::THREE_BY_THREE, &[2, 3, 4, 1, 5, 0, 7, 6, 8]).is_ok());
    /// let error = Board::new(Size::THREE_BY_THREE, &[1, 2, 3, 4, 4, 6, 7, 8, 0]).unwrap_err();
    /// assert_eq!(error.to_string(), "tile 4 appears twice and tile 5 is missing");
    /// ```
    pub fn new(size: Size, cells: &[u8]) -> Result<Board, InvalidBoard> {
        SlideBoard::from_cells(size, cells).map(Board::from)
    }

    /// The board's width and height.
    pub fn size(&self) -> Size {
        self.slide().map_or(Size::THREE_BY_THREE, SlideBoard::size)
    }

    /// A sliding board's cells in reading order, with 0 for the blank. `None` for a shift board.
    pub fn cells(&self) -> Option<&[u8]> {
        self.slide().map(SlideBoard::cells)
    }

    /// The board after a move. `None` if the move leaves the board, is on a locked line, or is of the other puzzle.
    ///
    /// ```
    /// use tilebase::{Board, Direction};
    /// let board: Board = "123456708".parse()?;
    /// assert_eq!(board.after(Direction::Right.into()), Some("123456780".parse()?));
    /// assert_eq!(board.after(Direction::Down.into()), None);
    /// # Ok::<(), tilebase::Error>(())
    /// ```
    #[must_use]
    pub fn after(&self, step: Move) -> Option<Board> {
        let mut board = self.clone();
        board.play(step).then_some(board)
    }

    /// Makes the move if it is legal.
    #[inline(always)]
    pub(crate) fn play(&mut self, step: Move) -> bool {
        match &mut self.0 {
            Puzzle::Slide(board) => step.line().is_none() && board.slide(step.direction()).is_some(),
            Puzzle::Shift(board) => board.shift(step),
        }
    }

    pub(crate) fn slide(&self) -> Option<&SlideBoard> {
        match &self.0 {
            Puzzle::Slide(board) => Some(board),
            Puzzle::Shift(_) => None,
        }
    }
}

impl From<SlideBoard> for Board {
    fn from(board: SlideBoard) -> Board {
        Board(Puzzle::Slide(board))
    }
}

impl From<ShiftBoard> for Board {
    fn from(board: ShiftBoard) -> Board {
        Board(Puzzle::Shift(board))
    }
}
