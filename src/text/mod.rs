//! Boards and answers as people write them, and moves as they want them written. `docs/input.md` lists the forms.

mod attempt;
#[cfg(feature = "cli")]
pub(crate) mod framing;
#[cfg(feature = "cli")]
pub(crate) mod picture;
mod reader;
#[cfg(feature = "cli")]
pub(crate) mod record;
mod spelling;
mod words;

pub(crate) use attempt::{Attempt, AttemptReader, Step};
#[cfg(feature = "cli")]
pub(crate) use reader::likeness::Likeness;
pub(crate) use reader::{Cell, Reader};
pub(crate) use spelling::{Notation, Spell, Style};
pub(crate) use words::{DEEPEST, LONGEST_RECORD};

use crate::{
    board::Board,
    error::{InvalidBoard, Result, bad_request, quote},
    goal::Goal,
    slide::{Numbering, Size},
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

impl Syntax {
    /// Reads a goal, whose size then goes for boards that show none.
    pub fn adopt_goal(&mut self, text: &str) -> Result<Goal, InvalidBoard> {
        let goal = Goal::read(text.as_bytes(), &mut Reader::new(self))?;
        self.likely_size = goal.size();
        Ok(goal)
    }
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
pub(crate) struct Written {
    pub board: Board,
    pub numbering: Numbering,
}

impl From<Board> for Written {
    fn from(board: Board) -> Written {
        Written { board, numbering: Numbering::default() }
    }
}
