//! Boards and goals whose tiles are not 1, 2, …: shift boards, letters, other numbers, repeated tiles and open cells.

use super::{
    scan::{BoardReader, SizeAbove},
    shift_tile::tiles_in,
    token::Token,
};
use crate::{
    escape::quote,
    notation::{
        flaw::TextFlaw,
        syntax::{Guess, ParsedBoard, Syntax, TileNumbers},
        words::Word,
    },
    puzzle::{
        board::{Board, Puzzle},
        goal::{Goal, Written},
        invalid::InvalidBoard,
        shift::ShiftBoard,
        size::Size,
        slide::{Numbering, TileKind, first_repeat, first_twin},
        symbols::Symbol,
    },
};

/// Enough cells from one word to say that there are too many.
const MOST_IN_A_WORD: usize = 1024;

fn character(code: u8) -> Token {
    Token::Number(Symbol::of_character(code).0 as u32)
}

fn numbered(tile: u32) -> Result<Symbol, TextFlaw> {
    Some(Symbol(tile.into())).filter(|symbol| symbol.0 < Symbol::NUMBERS).ok_or(TextFlaw::TileTooLarge { tile })
}

/// A word's value as a whole number, which NumPy and pandas may write as `2.` or `2.0`.
fn whole_number(word: &[u8]) -> Option<u64> {
    let digits = word.strip_suffix(b".0").or(word.strip_suffix(b".")).unwrap_or(word);
    let add = |number: u64, digit: &u8| {
        digit.is_ascii_digit().then(|| number.saturating_mul(10).saturating_add((digit - b'0').into()))
    };
    digits.iter().try_fold(0, add).filter(|_| !digits.is_empty())
}

impl BoardReader<'_> {
    /// Gives `read` a reader for the boards that go with a record's own goal, if it has one.
    pub fn for_goal<T>(&mut self, goal: Option<&Goal>, read: impl FnOnce(&mut BoardReader) -> T) -> T {
        let has_other_tiles = |goal: &Written| {
            let is_plain = !goal.has_open_cells() && !goal.has_own_numbers() && goal.tile_kind() == TileKind::Numbered;
            goal.puzzle == Puzzle::Slide && (!is_plain || goal.blanks() > 1)
        };
        let changes_reading = |goal: &&Goal| **goal == Goal::HOME || goal.written().is_some_and(has_other_tiles);
        match goal.filter(|goal| self.syntax.scramble.is_some() || changes_reading(goal)) {
            Some(goal) => read(&mut BoardReader::new(&self.syntax.clone().for_goal(goal))),
            None => read(self),
        }
    }

    /// For a board whose own goal cannot be read. That goal may have been meant to allow its blanks.
    pub fn read_with_any_blanks(&self, text: &[u8]) -> Result<ParsedBoard, InvalidBoard> {
        BoardReader { takes_any_blanks: true, ..BoardReader::new(self.syntax) }.read(text)
    }

    /// Fills the cells and rows word by word. `cells_in` appends a word's cells, and is given the word's number. Each
    /// word is a row if `are_rows`.
    fn find_by_word(&mut self, are_rows: bool, cells_in: impl Fn(&[u8], u32, &mut Vec<Token>)) {
        self.cells.clear();
        self.rows.clear();
        for (number, &word) in (0..).zip(&self.words.list) {
            if word.starts_row || are_rows || self.rows.is_empty() {
                self.rows.push(0);
            }
            let before = self.cells.len();
            cells_in(self.words.bytes(word), number, &mut self.cells);
            *self.rows.last_mut().expect("pushed above") += self.cells.len() - before;
        }
    }

    fn words_are_equally_long(&self) -> bool {
        self.words.list.iter().all(|word| word.length == self.words.list[0].length)
    }

    /// Fills the cells and rows of a board of letters, where each character is a cell.
    pub(super) fn find_letters(&mut self) {
        let blank = self.syntax.blank.as_deref();
        let strange = self.syntax.strange_letters;
        let takes_open_cells = self.takes_open_cells;
        let syntax = self.syntax;
        let is_blank = |word: &[u8]| {
            blank.map_or(matches!(word, [] | [b'_' | b'.' | b'-' | b'*' | b'0']), |blank| {
                word.eq_ignore_ascii_case(blank.as_bytes())
            })
        };
        self.is_packed = self.words.list.iter().all(|word| word.length > 1);
        // Among single letters, a word such as `None` is the blank, as it is among numbers.
        let has_one_word = self.words.list.iter().filter(|word| word.length > 1).count() == 1 && !self.is_packed;
        let is_blank = |word: &[u8]| {
            is_blank(word) || has_one_word && word.len() > 1 && Token::from_word(word, blank) == Some(Token::Blank)
        };
        self.find_by_word(self.is_packed && self.words_are_equally_long(), |word, number, cells| {
            let cell = |&code: &u8| match code {
                _ if syntax.is_wall(&[code]) => Token::Wall,
                _ if is_blank(&[code]) => Token::Blank,
                b'?' if takes_open_cells => Token::Open,
                b'1'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' if strange >> code & 1 == 0 => character(code),
                _ => Token::Stray(number),
            };
            if syntax.is_wall(word) {
                cells.push(Token::Wall)
            } else if is_blank(word) {
                cells.push(Token::Blank)
            } else {
                cells.extend(word.iter().take(MOST_IN_A_WORD).map(cell))
            }
        });
    }

    /// Counts a shift board's rows. For plain symbols it also fills the cells.
    pub(super) fn find_shift_cells(&mut self) {
        self.is_packed = false;
        if self.has_shift_tile() {
            return self.find_by_word(false, |word, _, cells| {
                cells.extend(tiles_in(word).take(MOST_IN_A_WORD).map(|_| Token::Blank))
            });
        }
        let words = &self.words.list;
        let cells = self.words.list.iter().map(|word| word.length as usize).sum::<usize>();
        let is_three_by_three = words.iter().all(|word| matches!(word.length, 1 | 3 | 9)) && cells == 9;
        let has_signs =
            words.iter().any(|&word: &Word| word.length > 1 && whole_number(self.words.bytes(word)).is_none());
        let is_one_line = words.iter().skip(1).all(|word| !word.starts_row);
        let fills_board =
            self.syntax.size.map_or(words.len().pow(2) == cells && cells == 16, |size| size.cells() == cells);
        let are_spaced_rows = is_one_line && fills_board && cells > words.len();
        let are_rows = words.iter().all(|word| word.starts_row && word.length > 1) || are_spaced_rows;
        let is_packed_line = is_three_by_three && is_one_line;
        let shows_names = has_signs && !is_packed_line && self.are_words_cells();
        let has_names = self.syntax.has_names || shows_names;
        let are_packed_rows = (has_signs || are_rows) && self.words_are_equally_long();
        let is_packed = !has_names && (is_three_by_three || are_packed_rows);
        self.find_by_word(is_packed && !is_three_by_three, |word, number, cells| match whole_number(word) {
            _ if word.is_empty() || !word.iter().all(u8::is_ascii_graphic) => cells.push(Token::Stray(number)),
            _ if is_packed || word.len() == 1 => cells.extend(word.iter().take(MOST_IN_A_WORD).copied().map(character)),
            Some(tile) if tile < Symbol::NUMBERS => cells.push(Token::Number(tile as u32)),
            None if has_names && Symbol::of_name(word).is_some() => cells.push(Token::Name(number)),
            _ => cells.push(Token::Stray(number)),
        });
    }

    /// Whether the separators show that each word is a cell, and not a row of them: by rows of several words, or by
    /// just as many words as a board has cells.
    fn are_words_cells(&self) -> bool {
        let words = &self.words.list;
        let rows: Vec<_> = words.chunk_by(|_, word| !word.starts_row).map(<[Word]>::len).collect();
        if rows.len() > 1 {
            return rows[0] > 1 && rows.iter().all(|&row| row == rows[0]);
        }
        match self.stated.or(self.syntax.size).or(self.syntax.likely_size) {
            Some(size) => size.cells() == words.len(),
            None => words.len() >= 9 && Size::square(words.len()).is_some() && words[0].length as usize != words.len(),
        }
    }

    pub(super) fn shift_board(&self) -> Result<Board, InvalidBoard> {
        if self.cells.first() == Some(&Token::Blank) {
            let board =
                ShiftBoard::from_tiles(self.words.list.iter().flat_map(|&word| tiles_in(self.words.bytes(word))))?;
            let found = self.size()?;
            return if found == Size::THREE_BY_THREE {
                Ok(board.into())
            } else {
                Err(TextFlaw::ShiftSize { found }.into())
            };
        }
        if let Some(word) = self.first_stray() {
            let word = self.words.list.get(word as usize).ok_or(TextFlaw::OutOfRange)?;
            let no_symbol = || TextFlaw::NoSymbol { word: quote(self.words.bytes(*word)) };
            return Err(self.uneven_packed_rows().unwrap_or_else(no_symbol).into());
        }
        let symbol = |cell: &Token| match *cell {
            Token::Name(word) => Symbol::of_name(self.words.bytes(self.words.list[word as usize])),
            _ => cell.number().map(|number| Symbol(number.into())),
        };
        let symbols: Vec<_> = self.cells.iter().filter_map(symbol).collect();
        let size = self.size().map_err(|flaw| self.uneven_packed_rows().unwrap_or(flaw))?;
        Board::of_symbols(Puzzle::Shift, size, &symbols)
    }

    /// The flaw of rows that are each one word, if some row has lost or gained a character.
    fn uneven_packed_rows(&self) -> Option<TextFlaw> {
        let words = &self.words.list;
        let is_packed_row = |&word: &Word| {
            word.starts_row && word.length > 1 && self.words.bytes(word).iter().all(u8::is_ascii_alphanumeric)
        };
        let row = words.iter().position(|word| word.length != words[0].length)?;
        let flaw =
            TextFlaw::Ragged { row: row + 1, found: words[row].length as usize, expected: words[0].length as usize };
        words.iter().all(is_packed_row).then_some(flaw)
    }

    /// How tiles are numbered where the cells need not show them all: from 1, unless the blank is a number among them.
    pub(super) fn fixed_numbering(&self) -> Numbering {
        let gap = self.syntax.blank.as_deref().and_then(|blank| blank.parse().ok()).filter(|&gap| gap > 0);
        Numbering { first: u32::from(gap.is_none_or(|gap| gap as usize >= self.cells.len())), gap }
    }

    /// The symbols of a sliding board or goal that has no strays.
    pub(super) fn symbols(&self) -> Result<Vec<Symbol>, TextFlaw> {
        let numbering = self.fixed_numbering();
        let symbol = |&cell: &Token| match cell {
            Token::Open => Ok(Symbol::ANY),
            Token::Wall => Ok(Symbol::WALL),
            Token::Number(code) if self.syntax.tiles == TileKind::Lettered => Ok(Symbol(code.into())),
            Token::Number(0) if self.syntax.blank.is_some() && numbering.first > 0 => Err(TextFlaw::ZeroTile),
            Token::Number(number) => numbered(numbering.tile(number)),
            _ => Ok(Symbol::BLANK),
        };
        self.cells.iter().map(symbol).collect()
    }

    /// The sliding board whose tiles keep the numbers that are written, for cells that have no strays.
    pub(super) fn board_of_own_numbers(&self, size: Size, guess: Option<Guess>) -> Result<ParsedBoard, InvalidBoard> {
        let names_cells = self.syntax.numbers == TileNumbers::OfCells;
        let last_cell = size.cells() as u32;
        let is_largest_blank = names_cells && self.syntax.blank.is_none() && !self.has_explicit_blank();
        let symbol = |cell: &Token| match cell.number() {
            Some(0) if self.syntax.blank.is_some() => Err(TextFlaw::ZeroAmongOwnNumbers),
            Some(tile) if is_largest_blank && tile == last_cell => Ok(Symbol::BLANK),
            Some(tile) if names_cells && tile > last_cell => Err(TextFlaw::NoHome { tile, size }),
            Some(tile) => numbered(tile),
            None if *cell == Token::Wall => Ok(Symbol::WALL),
            None => Ok(Symbol::BLANK),
        };
        let symbols = self.cells.iter().map(symbol).collect::<Result<smallvec::SmallVec<[_; 16]>, _>>()?;
        if let Some(Symbol(tile)) = first_twin(&symbols).filter(|_| self.count_blanks() <= 1) {
            return Err(TextFlaw::Twice { tile }.into());
        }
        Ok(ParsedBoard {
            numbering: Numbering { first: 1, ..self.fixed_numbering() },
            guess: if is_largest_blank { Some(Guess::LargestIsBlank) } else { guess },
            ..self.sliding_board(size, &symbols)?.into()
        })
    }

    /// A sliding goal of numbers that all differ, as a board, and whether it shows its size. `None` if the text has
    /// anything but numbers, blanks and walls, or repeats a number.
    pub fn read_own_numbers(&self, text: &[u8]) -> Option<Result<(Board, bool), InvalidBoard>> {
        let syntax = Syntax { numbers: TileNumbers::Any, ..self.syntax.clone() };
        let mut reader = BoardReader { takes_any_blanks: true, ..BoardReader::new(&syntax) };
        let read = reader.read_any_size(text);
        // Where a packed goal's A to F are not the tiles 10 to 15, they are letters.
        let is_hexadecimal = reader.is_packed && reader.cells.iter().any(|cell| cell.number() > Some(9));
        let are_numbers = !reader.is_shift && !is_hexadecimal && reader.first_stray().is_none();
        let tiles: Vec<_> = reader.cells.iter().filter_map(|cell| cell.number()).filter(|&tile| tile > 0).collect();
        (are_numbers && reader.has_explicit_blank() && first_repeat(&tiles).is_none()).then_some(read)
    }

    /// A sliding goal with open cells, repeated tiles or letters. `None` if the text was not meant as one.
    pub fn read_loose_goal(&self, text: &[u8]) -> Option<Result<Goal, InvalidBoard>> {
        let unchecked = |tiles: TileKind| -> Result<Written, InvalidBoard> {
            let syntax = Syntax { tiles, numbers: TileNumbers::Counted, ..self.syntax.clone() };
            let mut reader =
                BoardReader { takes_open_cells: true, takes_any_blanks: true, ..BoardReader::new(&syntax) };
            reader.scan(text, SizeAbove::Possible)?;
            if let Some(word) = reader.first_stray() {
                return Err(reader.explain_stray(word).into());
            }
            let mut cells = reader.symbols()?;
            let largest = Symbol(cells.len() as u64);
            let has_size = reader.take_any_size();
            let is_numbered = tiles != TileKind::Lettered && cells.contains(&Symbol::ANY);
            if is_numbered && !cells.contains(&Symbol::BLANK) && syntax.blank.is_none() {
                cells
                    .iter_mut()
                    .filter(|symbol| **symbol == largest)
                    .take(1)
                    .for_each(|symbol| *symbol = Symbol::BLANK);
            }
            let goal =
                Written { puzzle: Puzzle::Slide, size: Some(reader.size()?).filter(|_| has_size), cells: cells.into() };
            // Such a goal has been tried with its numbers as they are written.
            if goal.has_own_numbers() && !goal.has_open_cells() {
                return Err(TextFlaw::OutOfRange.into());
            }
            Ok(goal)
        };
        let read = |tiles: TileKind| unchecked(tiles).and_then(|goal| goal.check().map(|()| goal));
        // Without a digit, A to F are letters and not hexadecimal tiles.
        let has_digit = text.iter().any(|code| (b'1'..=b'9').contains(code));
        let is_plausible =
            |goal: &Written| has_digit || goal.cells.iter().all(|&cell| cell == Symbol::ANY || !cell.is_tile());
        let goal = match read(TileKind::Repeated) {
            Ok(goal) if is_plausible(&goal) => Ok(goal),
            Err(error) if !text.iter().any(u8::is_ascii_alphabetic) => Err(error),
            Err(error) if has_digit => read(TileKind::Lettered).map_err(|_| error),
            _ => read(TileKind::Lettered),
        };
        let is_shift = self.is_shift && (self.syntax.puzzle.is_some() || goal.is_err());
        let shows_several_blanks = |tiles: TileKind| unchecked(tiles).is_ok_and(|goal| goal.blanks() > 1);
        let is_meant = goal.is_ok()
            || text.contains(&b'?')
            || [TileKind::Repeated, TileKind::Lettered].into_iter().any(shows_several_blanks);
        (!is_shift && is_meant).then(|| goal.map(Goal::from))
    }
}
