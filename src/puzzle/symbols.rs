//! What can be written on a tile, and the shift board whose tiles are such symbols.

use super::size::Size;

/// A number, a printable ASCII character that is no digit, or on a shift board a *name* of several such characters,
/// which are its bytes. On a sliding board, 0 is the blank.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Symbol(pub u64);

impl Symbol {
    pub const BLANK: Symbol = Symbol(0);
    /// In a goal, any tile.
    pub const ANY: Symbol = Symbol::of_character(b'?');
    /// On a sliding board, a cell that nothing enters or leaves. It has the code of a character that is not printable.
    pub const WALL: Symbol = Symbol(Symbol::CHARACTERS - 1);
    /// Numbers are under this, and a character is this much more than its code.
    pub const NUMBERS: u64 = 1000;
    /// Numbers and characters are under this. Any name is over this, since its first character is not 0.
    const CHARACTERS: u64 = Symbol::NUMBERS + 128;

    pub const fn of_character(character: u8) -> Symbol {
        match character {
            b'0'..=b'9' => Symbol((character - b'0') as u64),
            _ => Symbol(Symbol::NUMBERS + character.to_ascii_uppercase() as u64),
        }
    }

    /// The symbol for a name of two or more printable characters. `None` if they are too many.
    pub fn of_name(name: &[u8]) -> Option<Symbol> {
        let packed = name.iter().fold(0, |packed, byte| packed << 8 | u64::from(byte.to_ascii_uppercase()));
        (name.len() <= size_of::<Symbol>()).then_some(Symbol(packed))
    }

    pub fn is_name(self) -> bool {
        self.0 >= Symbol::CHARACTERS
    }

    /// The symbol's ASCII code. `None` for a number, a name or a wall.
    pub fn character(self) -> Option<u8> {
        self.0.checked_sub(Symbol::NUMBERS).filter(|_| self < Symbol::WALL).map(|code| code as u8)
    }

    /// On a sliding board, whether it is neither a blank nor a wall.
    pub fn is_tile(self) -> bool {
        self != Symbol::BLANK && self != Symbol::WALL
    }
}

/// The tiles that a sliding board of letters has in this order, from the 1 or from the A, unless a goal says otherwise.
pub(crate) const ALPHABET: &[u8] = b"123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// As many tiles of the [`ALPHABET`] as a board of these cells has, if there are so many. They start from the 1 if the
/// board has more digits than a slip would make. Nine or fewer from the 1 have no letter, so then there are none.
pub(crate) fn alphabet_for(cells: &[Symbol]) -> Vec<Symbol> {
    const DIGITS: usize = 9;
    let has_digits = cells.iter().filter(|symbol| (1..=DIGITS as u64).contains(&symbol.0)).count() > 1;
    let tiles = cells.iter().filter(|symbol| symbol.is_tile()).count().min(cells.len().saturating_sub(1));
    let alphabet = match has_digits {
        true if tiles <= DIGITS => &[],
        true => ALPHABET,
        false => &ALPHABET[DIGITS..],
    };
    alphabet.iter().take(tiles).copied().map(Symbol::of_character).collect()
}

/// A shift board of any size. Symbols may repeat.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct SymbolBoard {
    pub size: Size,
    pub cells: Box<[Symbol]>,
}
