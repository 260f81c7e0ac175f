//! What the user has said about how their boards are written, and what reading a board finds out about it.
use crate::puzzle::{board::Board, size::Size, slide::Numbering};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PuzzleName {
    Slide,
    Shift,
}

/// What the user has said outright about their boards.
#[derive(Clone, Debug, Default)]
pub(crate) struct Syntax {
    pub puzzle: Option<PuzzleName>,
    pub size: Option<Size>,
    /// The goal's size, for boards that show none.
    pub likely_size: Option<Size>,
    pub blank: Option<String>,
}

/// A board, and how its writer numbers the tiles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ParsedBoard {
    pub board: Board,
    pub numbering: Numbering,
}

impl From<Board> for ParsedBoard {
    fn from(board: Board) -> ParsedBoard {
        ParsedBoard { board, numbering: Numbering::default() }
    }
}
