//! What one line of plain text is: nothing, a board, or a row of one. Guessing a file's format and finding its boards
//! both go by this.

use super::{
    scan::{BoardReader, SizeAbove},
    size_line::SizeLine,
    token::Token,
};
use crate::{
    notation::{
        syntax::{ParsedBoard, Syntax},
        words::Brackets,
    },
    puzzle::{
        invalid::InvalidBoard,
        size::{MOST_CELLS, Size},
        slide::TileKind,
        symbols::Symbol,
    },
};

/// Lines of up to this many cells are rows of a grid; longer ones are boards unless something says otherwise.
const WIDEST_PLAIN_ROW: usize = 8;
/// Single digits number at most ten cells, so a packed row has at most five.
const WIDEST_PACKED_ROW: usize = 5;

/// A set of tiles' numbers.
#[derive(Clone, Copy, Default)]
pub(crate) struct Numbers([u64; MOST_CELLS / 64]);

impl Numbers {
    pub fn count(self) -> usize {
        self.0.iter().map(|bits| bits.count_ones() as usize).sum()
    }

    pub fn has_digits(self) -> bool {
        self.0[0].trailing_zeros() < 10
    }

    pub fn with(self, others: Numbers) -> Numbers {
        Numbers(std::array::from_fn(|word| self.0[word] | others.0[word]))
    }
}

pub(crate) enum Line {
    Empty,
    /// A comment, a border or a lone bracket.
    Mark,
    /// A record by itself, unless it is junk in the middle of a grid.
    Whole(Result<ParsedBoard, InvalidBoard>),
    Row(GridRow),
}

#[derive(Clone, Copy, Default)]
pub(crate) struct GridRow {
    pub cells: usize,
    pub is_packed: bool,
    pub is_shift: bool,
    /// Whether A, B, … are among the row's numbers, as 10, 11, ….
    pub has_alphabet: bool,
    pub has_name: bool,
    /// What the line would say of a grid's size, if it were not a row.
    pub size_line: Option<SizeLine>,
    pub strays: usize,
    pub has_blank: bool,
    /// The blanks are counted only if there may be several.
    pub blanks: usize,
    pub walls: usize,
    pub largest: usize,
    pub numbers: Numbers,
}

impl GridRow {
    /// Whether the row has enough cells, and small enough numbers, to be a board by itself.
    pub fn could_be_board(&self) -> bool {
        self.cells >= 6 && self.largest <= self.cells
    }
}

impl BoardReader<'_> {
    /// Reads one line. `width` is that of the grid that this line may belong to.
    pub fn read_line(&mut self, line: &[u8], width: Option<usize>) -> Line {
        if self.syntax.scramble.is_some() {
            self.forget_text();
            return match line.trim_ascii() {
                [] => Line::Empty,
                [b'#', ..] => Line::Mark,
                _ => Line::Whole(self.read(line)),
            };
        }
        if let Err(error) = self.scan(line, SizeAbove::Taken(None)) {
            return Line::Whole(Err(error));
        }
        let cells = self.cells.len();
        if cells == 0 && self.stated.is_none() && !self.words.has_empty_value {
            return if self.words.has_marks { Line::Mark } else { Line::Empty };
        }
        let has_size =
            self.rows.len() != 1 || self.stated.is_some() || self.syntax.size.is_some_and(|size| size.cells() == cells);
        let is_square = cells > WIDEST_PLAIN_ROW && Size::square(cells).is_some() && width != Some(cells);
        if has_size || is_square {
            return Line::Whole(self.board());
        }
        let row = self.row();
        let brackets = self.brackets();
        let is_row = match cells {
            4 if row.strays > 0 && self.is_hexadecimal_row() => true,
            _ if 2 * row.strays >= cells || row.largest >= 10_000 => false,
            _ if self.is_shift && self.has_shift_tile() => cells <= 4,
            _ if self.is_shift || self.syntax.tiles == TileKind::Lettered => {
                cells <= WIDEST_PLAIN_ROW || width == Some(cells)
            }
            _ if self.is_packed => cells <= WIDEST_PACKED_ROW,
            _ if width == Some(cells) || brackets.opened > brackets.closed => true,
            // A board with a cell too few or too many.
            5.. if self.given_size().is_some_and(|size| cells.abs_diff(size.cells()) <= 1) => false,
            ..=WIDEST_PLAIN_ROW => true,
            _ => cells <= MOST_CELLS / 2 && (row.largest > cells + 1 || !row.has_blank),
        };
        if is_row { Line::Row(row) } else { Line::Whole(self.board()) }
    }

    /// Whether the line is a row of four hexadecimal tiles. Letters in order from A only label the columns.
    fn is_hexadecimal_row(&self) -> bool {
        let letters: Vec<_> = self.words.list.iter().flat_map(|&word| self.words.bytes(word)).copied().collect();
        let is_cell = |letter: &u8| {
            letter.is_ascii_hexdigit()
                || Token::from_word(&[*letter], None).is_some()
                || self.syntax.is_wall(&[*letter])
        };
        !self.is_shift && letters.len() == 4 && letters.iter().all(is_cell) && !letters.eq_ignore_ascii_case(b"abcd")
    }

    /// The brackets of the text that was read last.
    pub fn brackets(&self) -> Brackets {
        self.words.brackets
    }

    /// Whether only its rows gave the size of the board that was read last.
    pub fn has_size_from_rows(&self) -> bool {
        self.rows.len() > 1 && self.stated.is_none() && self.given_size().is_none()
    }

    /// The line that was read last, taken as a row.
    pub fn row(&self) -> GridRow {
        let place_in_alphabet = |code: u32| char::from(Symbol(code.into()).character()?).to_digit(36);
        let counted = |code: u32| place_in_alphabet(code).filter(|_| self.syntax.has_alphabet).unwrap_or(code);
        let numbers = self.cells.iter().filter_map(|cell| cell.number()).map(|number| counted(number) as usize);
        let has_characters = self.is_shift || self.syntax.tiles == TileKind::Lettered;
        let numbers = numbers.filter(|&number| !has_characters || (number as u64) < Symbol::NUMBERS);
        // Where tiles may repeat, rows that repeat others say nothing.
        let mut set = [0; _];
        let are_different = self.syntax.tiles == TileKind::Numbered || self.syntax.has_alphabet;
        numbers
            .clone()
            .filter(|&number| number < MOST_CELLS && are_different)
            .for_each(|number| set[number / 64] |= 1 << (number % 64));
        GridRow {
            cells: self.cells.len(),
            is_packed: self.is_packed,
            is_shift: self.is_shift,
            has_alphabet: self.syntax.has_alphabet,
            size_line: self.size_line(&self.words.list),
            strays: self.cells.iter().filter(|cell| matches!(cell, Token::Stray(_))).count(),
            has_blank: self.has_explicit_blank(),
            blanks: if self.syntax.most_blanks() > 1 { self.count_blanks() } else { 0 },
            walls: self.cells.iter().filter(|&&cell| cell == Token::Wall).count(),
            largest: numbers.max().unwrap_or(0),
            numbers: Numbers(set),
            has_name: self.words.has_name,
        }
    }

    pub(crate) fn given_size(&self) -> Option<Size> {
        self.syntax.size.or(self.syntax.likely_size)
    }
}

/// Whether a line above the records says nothing.
pub(crate) fn is_silent(line: &[u8], syntax: &Syntax) -> bool {
    use crate::notation::{decoration::spreadsheet_error, hash_blank::is_board_with_hash};
    match line.trim_ascii() {
        [b'#', ..] if syntax.is_wall(b"#") => false,
        comment @ [b'#', ..] => spreadsheet_error(comment).is_none() && !is_board_with_hash(comment),
        other => matches!(other, [] | [b'/', b'/', ..] | [b'`', b'`', b'`', ..] | [0x1a]),
    }
}
