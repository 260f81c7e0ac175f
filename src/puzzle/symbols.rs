//! What can be written on a tile, and the shift board whose tiles are such symbols.

use super::{moves::Move, size::Size};

/// A number, or a printable ASCII character that is no digit. On a sliding board, 0 is the blank.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Symbol(pub u16);

impl Symbol {
    pub const BLANK: Symbol = Symbol(0);
    /// In a goal, any tile.
    pub const ANY: Symbol = Symbol::of_character(b'?');
    /// Numbers are under this, and a character is this much more than its code.
    pub const NUMBERS: u16 = 1000;

    pub const fn of_character(character: u8) -> Symbol {
        match character {
            b'0'..=b'9' => Symbol((character - b'0') as u16),
            _ => Symbol(Symbol::NUMBERS + character.to_ascii_uppercase() as u16),
        }
    }

    /// `None` for a number.
    pub fn character(self) -> Option<u8> {
        self.0.checked_sub(Symbol::NUMBERS).map(|code| code as u8)
    }
}

/// A shift board of any size. Symbols may repeat.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SymbolBoard {
    pub size: Size,
    pub cells: Box<[Symbol]>,
}

impl SymbolBoard {
    /// Makes the move, unless the board has no such line or it is no shift.
    pub fn shift(&mut self, step: Move) -> bool {
        let Some(line) = self.size.line(step) else { return false };
        (1..line.length).for_each(|place| self.cells.swap(line.cell(place - 1), line.cell(place)));
        true
    }
}
