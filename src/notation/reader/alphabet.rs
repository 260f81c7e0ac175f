//! Sliding boards of letters that need no goal: A, B, C, …, or 1 to 9 and then A, B, …. Text is read so only where it is
//! no board of numbers, on which `B` and `X` are the blank and `A` to `F` are 10 to 15.

use super::{scan::BoardReader, token::Token};
use crate::{
    notation::{
        flaw::TextFlaw,
        syntax::{ParsedBoard, TileNumbers},
        words::Word,
    },
    puzzle::{
        board::Puzzle,
        invalid::InvalidBoard,
        size::Size,
        slide::TileKind,
        symbols::{ALPHABET, Symbol, alphabet_for},
    },
};

impl BoardReader<'_> {
    /// Whether nothing that the user said rules out a board of letters in order.
    pub fn may_have_alphabet(&self) -> bool {
        let syntax = self.syntax;
        let has_plain_tiles = syntax.tiles == TileKind::Numbered && syntax.numbers == TileNumbers::Counted;
        has_plain_tiles && !syntax.has_fixed_numbering && syntax.puzzle != Some(Puzzle::Shift)
    }

    /// The board that the words make as letters, or what is wrong with it. `None` if they were not meant as one. It
    /// leaves the scanned cells as they are.
    #[cold]
    pub(super) fn board_of_alphabet(&mut self) -> Option<Result<ParsedBoard, InvalidBoard>> {
        let has_letter = self.words.list.iter().any(|&word| self.words.bytes(word).iter().any(u8::is_ascii_alphabetic));
        if !has_letter || !self.may_have_alphabet() {
            return None;
        }
        let scanned = (std::mem::take(&mut self.cells), std::mem::take(&mut self.rows), self.is_packed);
        self.find_letters();
        self.join_false_rows();
        let board = self.board_of_letters_found();
        (self.cells, self.rows, self.is_packed) = scanned;
        board
    }

    fn board_of_letters_found(&mut self) -> Option<Result<ParsedBoard, InvalidBoard>> {
        if self.cells.len() > 2 * ALPHABET.len() || self.first_stray().is_some() {
            return None;
        }
        let guess = self.restore_blank();
        let symbol = |&cell: &Token| match cell {
            Token::Number(code) => Symbol(code.into()),
            Token::Wall => Symbol::WALL,
            _ => Symbol::BLANK,
        };
        let symbols: Vec<_> = self.cells.iter().map(symbol).collect();
        let wanted = alphabet_for(&symbols);
        let missing: Vec<_> = wanted.iter().filter(|tile| !symbols.contains(tile)).collect();
        let walls = symbols.iter().filter(|&&symbol| symbol == Symbol::WALL).count();
        // One blank too many is a slip, and more are some other text.
        let blanks = self.count_blanks().clamp(1, self.syntax.most_blanks() + 1);
        let is_mostly_alphabet = 4 * missing.len() <= wanted.len() && wanted.len() + blanks + walls == symbols.len();
        if is_mostly_alphabet && self.are_letters_without_blank() {
            return Some(Err(TextFlaw::LettersWithoutBlank.into()));
        }
        if !is_mostly_alphabet || self.is_row_or_heading(&symbols) {
            return None;
        }
        let size = match self.size() {
            Ok(size) => size,
            Err(flaw) => return Some(Err(flaw.into())),
        };
        let board = self.sliding_board(size, &symbols);
        Some(match missing[..] {
            [] => board.map(|board| ParsedBoard { guess, ..board.into() }),
            [missing, ..] => Err(TextFlaw::NotAlphabet { missing: missing.to_string() }.into()),
        })
    }

    /// Whether the scanned words are a full grid of letters, as a shift board's may be, and no puzzle has been named.
    pub fn are_letters_without_blank(&self) -> bool {
        let words = &self.words.list;
        let is_letters = |&word: &Word| word.length > 0 && self.words.bytes(word).iter().all(u8::is_ascii_alphabetic);
        let letters_in = |row: &[Word]| row.iter().map(|word| word.length as usize).sum::<usize>();
        let rows: Vec<_> = words.chunk_by(|_, word| !word.starts_row).map(letters_in).collect();
        let fills_a_board = match rows[..] {
            [] => false,
            [cells] => self.syntax.size.or(Size::square(cells).filter(|_| cells >= 9)).map(Size::cells) == Some(cells),
            [width, ..] => width > 1 && rows.iter().all(|&row| row == width),
        };
        let may_be_shift_board = self.syntax.puzzle.is_none() && self.syntax.blank.is_none();
        may_be_shift_board && fills_a_board && words.iter().all(is_letters)
    }

    /// Whether the cells are one line that is a grid's row, or that labels its columns beside an empty corner.
    fn is_row_or_heading(&self, symbols: &[Symbol]) -> bool {
        let has_size =
            self.rows.len() > 1 || self.stated.or(self.syntax.size).is_some_and(|size| size.cells() == symbols.len());
        let starts_with_cell = self.words.list[0].length > 0 && self.words.open_ends.first() != Some(&(0, true));
        let is_heading = self.rows.len() == 1 && !starts_with_cell && symbols.is_sorted();
        let has_blank = symbols.contains(&Symbol::BLANK);
        let is_row = !has_size && (symbols.len() < 9 || !has_blank);
        is_heading || is_row
    }
}
