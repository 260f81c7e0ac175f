//! What the user has said about how their boards are written, and what reading a board finds out about it.
use crate::puzzle::{board::Board, size::Size, slide::Numbering};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PuzzleName {
    #[cfg(feature = "cli")]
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
    pub guess: Option<Guess>,
}

impl From<Board> for ParsedBoard {
    fn from(board: Board) -> ParsedBoard {
        ParsedBoard { board, numbering: Numbering::default(), guess: None }
    }
}

/// What the reader assumed about a board that does not show its blank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Guess {
    LargestIsBlank,
    ShortRowEndsInBlank,
}

#[cfg(feature = "cli")]
impl Guess {
    /// What to tell the user, once. `None` if they have said enough to make it no guess.
    pub fn note(self, syntax: &Syntax, spell: crate::puzzle::invalid::OptionSpelling) -> Option<String> {
        match self {
            Guess::LargestIsBlank if syntax.puzzle.is_some() => None,
            Guess::LargestIsBlank => Some(format!(
                "took the largest number for the blank; say so with {}, or give {} if this is the shift puzzle",
                spell("blank", None),
                spell("puzzle", Some("shift"))
            )),
            Guess::ShortRowEndsInBlank => {
                Some("took a row that ends early to end in the blank; write it as 0 or _ to be sure".into())
            }
        }
    }
}
