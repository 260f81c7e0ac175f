//! How much some text resembles a board, for those who must tell boards from titles, headers and other columns.

use super::{
    scan::{BoardReader, SizeAbove},
    scramble::count_directions,
    token::Token,
};
use crate::{
    notation::{
        decoration::{spreadsheet_error, starts_with_date, zero_fraction},
        notations::Notation,
    },
    puzzle::{size::MOST_CELLS, slide::TileKind},
};

/// How much some text resembles a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum TextKind {
    None,
    /// One cell: a small number or a blank.
    Cell,
    /// Meant as a board, but wrong.
    BadBoard,
    /// A board if it had a size.
    Sizeless,
    Board,
}

/// Whether this is how some program writes a value that it does not have.
pub(crate) fn is_missing_value(text: &[u8]) -> bool {
    const MARKERS: [&str; 12] =
        ["\"\"", "''", "?", "n/a", "na", "<na>", "nan", "nat", "nil", "none", "null", "undefined"];
    let text = text.trim_ascii();
    let first_word = text.split(|byte| !byte.is_ascii_alphabetic()).next().unwrap_or_default();
    MARKERS.iter().any(|marker| text.eq_ignore_ascii_case(marker.as_bytes()))
        || spreadsheet_error(text).is_some()
        || matches!(first_word, b"ERROR" | b"Error")
}

impl BoardReader<'_> {
    pub fn classify(&mut self, text: &[u8]) -> TextKind {
        if self.syntax.scramble.is_some() {
            let names_tiles = self.syntax.notation == Notation::Numbers || self.syntax.most_blanks() > 1;
            let has_tiles = names_tiles && text.iter().any(u8::is_ascii_digit);
            // One with an illegal move is a board as far as finding its column goes.
            let is_moves = count_directions(text).is_some() || has_tiles && self.read(text).is_ok();
            return if is_moves { TextKind::Board } else { TextKind::None };
        }
        if self.scan(text, SizeAbove::Possible).is_err() {
            // The words are there even if what stands before a colon is no size.
            self.find_cells();
        } else if self.board().is_ok() {
            // A sentence that ends in a board must not rival a column of boards.
            return if self.words.has_name { TextKind::BadBoard } else { TextKind::Board };
        }
        if self.resembles_alphabet() {
            return TextKind::BadBoard;
        }
        let row = self.row();
        let words = &self.words.list;
        let blanks = usize::from(self.cells.contains(&Token::Blank));
        let is_permutation =
            row.strays == 0 && row.largest <= row.cells && row.numbers.count() + blanks + row.walls == row.cells;
        let are_alike = words.iter().all(|word| word.length == words[0].length);
        let fits_no_size = |size: crate::Size| row.cells != size.width() && row.cells.abs_diff(size.cells()) > 1;
        let has_strange_letters = self.syntax.tiles == TileKind::Lettered && row.strays > 0;
        let is_all_numbers = row.strays == 0 && words.len() == row.cells && row.largest > 0;
        match row.cells {
            _ if starts_with_date(text) && words.len() <= 6 => TextKind::None,
            // Among boards of letters, a header is a word that is about as long as neither a board nor a row.
            _ if has_strange_letters && self.given_size().is_some_and(fits_no_size) => TextKind::None,
            ..8 if self.words.has_name => TextKind::None,
            2.. if self.is_shift && self.has_shift_tile() => TextKind::BadBoard,
            9 if self.is_shift && are_alike => TextKind::BadBoard,
            6.. if self.is_shift && is_all_numbers => TextKind::Sizeless,
            _ if self.is_shift => TextKind::None,
            6.. if is_permutation => TextKind::Sizeless,
            _ if self.is_one_cell() => TextKind::Cell,
            3.. if 3 * row.strays <= row.cells => TextKind::BadBoard,
            8.. if are_alike && words[0].length == 1 => TextKind::BadBoard,
            0 if self.words.has_empty_value => TextKind::BadBoard,
            _ if self.has_packed_board() => TextKind::BadBoard,
            _ => TextKind::None,
        }
    }

    /// Whether a line above the first board is a title, a header or a count, and not a bad board.
    pub fn is_title(&mut self, line: &[u8]) -> bool {
        let line = line.trim_ascii();
        if line.len() > 1000 || line.iter().any(|&byte| byte.is_ascii_control() && byte != b'\t') {
            return false;
        }
        if is_missing_value(line) {
            return false;
        }
        let kind = self.classify(line);
        if self.syntax.scramble.is_some() {
            // A scramble with a slip in it has more short words than a header does.
            return kind == TextKind::None && line.split(|byte| !byte.is_ascii_alphabetic()).any(is_no_move);
        }
        let could_be_board =
            kind == TextKind::Sizeless || self.given_size().is_some_and(|size| line.len() + 1 >= size.cells());
        if !line.iter().all(u8::is_ascii_digit) {
            return kind == TextKind::None;
        }
        // A spreadsheet that rounds a packed board keeps at least three digits, and a board that is cut short repeats
        // none.
        let is_round = line.iter().skip(2).all(|&digit| digit == b'0');
        let is_cut_board = line.len() >= 5 && (1..line.len()).all(|at| !line[..at].contains(&line[at]));
        let is_long_count = line.len() <= 7 && !could_be_board && !is_cut_board;
        line.len() <= 3 || is_round || is_long_count
    }

    /// Whether the text that was read last was meant as a board of letters in order.
    pub fn resembles_alphabet(&mut self) -> bool {
        self.board_of_alphabet().is_some()
    }

    fn is_one_cell(&self) -> bool {
        let word = match self.words.list[..] {
            [word] => word,
            [word, _] if zero_fraction(&self.words.text()[word.span().end..]).is_some() => word,
            _ => return false,
        };
        let cell = self.syntax.token(self.words.bytes(word));
        cell.is_some_and(|cell| cell.number().is_none_or(|number| number as usize <= MOST_CELLS))
    }

    fn has_packed_board(&self) -> bool {
        let mut words = self.words.list.iter().map(|&word| self.words.bytes(word));
        words.any(|word| word.len() == 9 && b"12345678".iter().all(|tile| word.contains(tile)))
    }
}

fn is_no_move(word: &[u8]) -> bool {
    let directions = word.iter().filter(|letter| b"udlrUDLR".contains(letter)).count();
    word.len() >= 4 && 2 * directions <= word.len() && count_directions(word).is_none()
}
