//! Tells a grid that has been cut short from a small board whose blank is its largest number, by the board before it.

use super::flaw::FramingFlaw;
use crate::{
    notation::syntax::{Guess, ParsedBoard},
    puzzle::{invalid::InvalidBoard, size::Size},
};

/// The number of bad records in a row that a board is remembered across. The limit lets a block be read without all the
/// text before.
pub(crate) const MEMORY: u8 = 16;

/// The size of the last valid board, if that had a symbol for its blank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Precedent {
    size: Option<Size>,
    records_since: u8,
}

impl Precedent {
    pub fn of(board: &ParsedBoard) -> Precedent {
        let has_symbol = board.board.slide().is_some() && board.guess != Some(Guess::LargestIsBlank);
        Precedent { size: has_symbol.then(|| board.board.size()), records_since: 0 }
    }

    pub fn is_known(self) -> bool {
        self.size.is_some()
    }

    /// Takes note of the next record, and refuses it if it is a grid that seems to have lost its blank with its last
    /// rows.
    #[inline]
    pub fn follow(&mut self, record: &mut Result<ParsedBoard, InvalidBoard>, could_be_cut: bool) {
        if let (Ok(ParsedBoard { board, guess: Some(Guess::LargestIsBlank), .. }), Some(before)) = (&*record, self.size)
            && could_be_cut
            && board.size().cells() < before.cells()
        {
            *record = Err(FramingFlaw::CutShort { size: board.size(), before }.into());
        }
        *self = match record {
            Ok(board) => Precedent::of(board),
            Err(_) if self.records_since == MEMORY => Precedent::default(),
            Err(_) => Precedent { records_since: self.records_since + 1, ..*self },
        };
    }
}
