//! A board of either puzzle.

use super::{
    invalid::InvalidBoard,
    metric::Metric,
    move_set::MoveSet,
    moves::{Move, Order, Run},
    outline::Outline,
    shift::ShiftBoard,
    size::{Segment, Size},
    slide::SlideBoard,
    symbols::{Symbol, SymbolBoard},
};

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
pub struct Board(pub(crate) BoardKind);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum BoardKind {
    Slide(SlideBoard),
    Colours(ShiftBoard),
    Symbols(SymbolBoard),
}

/// Which of the two puzzles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Puzzle {
    /// Tiles slide into the blank.
    Slide,
    /// Rows and columns rotate.
    Shift,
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
        match &self.0 {
            BoardKind::Slide(board) => board.size(),
            BoardKind::Colours(_) => Size::THREE_BY_THREE,
            BoardKind::Symbols(board) => board.size,
        }
    }

    /// A sliding board's cells in reading order, with 0 for the blank and a letter as its ASCII code. If some
    /// tile's number is over 255, each tile is given as its rank among them. A wall is 255, which no tile of such a board
    /// is. `None` for a shift board.
    pub fn cells(&self) -> Option<&[u8]> {
        self.slide().map(SlideBoard::cells)
    }

    /// The board after a move. `None` if the move leaves the board, meets a wall, is on a locked line, or is of the
    /// other puzzle.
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
        let Some(cycle) = self.move_set(Metric::Single).cycle(self.blank(), step.into()) else { return false };
        match &mut self.0 {
            BoardKind::Slide(board) => return board.cycle(cycle),
            BoardKind::Colours(board) => cycle.apply(board.tiles_mut()),
            BoardKind::Symbols(board) => cycle.apply(&mut board.cells),
        }
        true
    }

    /// The moves of this board, and of those that it leads to.
    #[inline(always)]
    pub(crate) fn move_set(&self, metric: Metric) -> MoveSet {
        let free_lines = if let BoardKind::Colours(board) = &self.0 { Some(board.free_lines()) } else { None };
        MoveSet { outline: self.outline(), metric, free_lines }
    }

    #[inline(always)]
    pub(crate) fn outline(&self) -> Outline {
        self.slide().map_or_else(|| Outline::plain(Puzzle::Shift, self.size()), SlideBoard::outline)
    }

    /// Its legal moves, in move order. That takes several blanks in reading order.
    pub(crate) fn moves(&self, metric: Metric, order: Order) -> Vec<Run> {
        let move_set = self.move_set(metric);
        let Some(cells) = self.cells().filter(|_| move_set.outline.has_several_blanks()) else {
            return move_set.moves(self.blank(), order);
        };
        let blanks = (0..=u8::MAX).zip(cells).filter(|&(_, &tile)| tile == 0);
        let is_legal = |&run: &Run| move_set.cycle(0, run).is_some_and(|cycle| cycle.fills_a_blank(cells));
        blanks.flat_map(|(blank, _)| move_set.moves(blank, order)).filter(is_legal).collect()
    }

    /// The cells whose tiles a legal move takes. A slide's start with the blank.
    pub(crate) fn cells_moved_by(&self, run: Run) -> Segment {
        self.move_set(Metric::Multi).cycle(self.blank(), run).expect("the move is legal").segment
    }

    /// The blank's cell, or 0 unless the board has just one blank.
    #[inline(always)]
    pub(crate) fn blank(&self) -> u8 {
        self.slide().map_or(0, |board| board.blank() as u8)
    }

    pub(crate) fn slide(&self) -> Option<&SlideBoard> {
        match &self.0 {
            BoardKind::Slide(board) => Some(board),
            BoardKind::Colours(_) | BoardKind::Symbols(_) => None,
        }
    }

    pub(crate) fn puzzle(&self) -> Puzzle {
        if self.slide().is_some() { Puzzle::Slide } else { Puzzle::Shift }
    }

    /// Makes a board from one symbol for each cell.
    pub(crate) fn of_symbols(puzzle: Puzzle, size: Size, cells: &[Symbol]) -> Result<Board, InvalidBoard> {
        match puzzle {
            Puzzle::Slide => SlideBoard::of_symbols(size, cells).map(Board::from),
            Puzzle::Shift => Ok(Board(BoardKind::Symbols(SymbolBoard { size, cells: cells.into() }))),
        }
    }

    /// The same board, except that each tile of colours becomes a symbol, and locks no line.
    pub(crate) fn in_symbols(&self) -> Board {
        let BoardKind::Colours(board) = &self.0 else { return self.clone() };
        let cells = (0..self.size().cells()).map(|cell| Symbol(board.tile(cell).into())).collect();
        Board(BoardKind::Symbols(SymbolBoard { size: self.size(), cells }))
    }

    /// What is written in each cell. A board of colours has nothing.
    #[inline]
    pub(crate) fn symbols(&self) -> smallvec::SmallVec<[Symbol; 16]> {
        match &self.0 {
            BoardKind::Slide(board) => board.cells().iter().map(|&tile| board.symbol(tile)).collect(),
            BoardKind::Colours(_) => Default::default(),
            BoardKind::Symbols(board) => board.cells[..].into(),
        }
    }
}

impl From<SlideBoard> for Board {
    fn from(board: SlideBoard) -> Board {
        Board(BoardKind::Slide(board))
    }
}

impl From<ShiftBoard> for Board {
    fn from(board: ShiftBoard) -> Board {
        Board(BoardKind::Colours(board))
    }
}
