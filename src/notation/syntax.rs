//! What the user has said about how their boards are written, and what reading a board finds out about it.
use super::words;
use crate::{
    error::{Result, bad_request},
    escape::quote,
    puzzle::{board::Board, size::Size, slide::Numbering},
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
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

/// Checks a symbol for the blank: one word, with none of the punctuation that separates cells.
pub(crate) fn read_blank(symbol: &str) -> Result<String> {
    let mut plain = Vec::new();
    words::plain_copy(symbol.as_bytes(), &mut plain);
    if plain.is_empty() || !plain.iter().all(|&byte| words::is_letter(byte)) {
        return Err(bad_request!("{} cannot be the blank's symbol, because it would separate cells", quote(symbol)));
    }
    Ok(String::from_utf8_lossy(&plain).into())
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
