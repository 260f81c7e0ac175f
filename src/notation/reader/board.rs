//! The second half of reading a board: from its cells and rows to its size and tiles, or to what is wrong.

use super::{
    columns::{find_gap, without_counting_labels},
    scan::{BoardReader, SizeAbove},
    scramble::count_directions,
    token::Token,
};
use crate::{
    escape::quote,
    notation::{
        flaw::TextFlaw,
        syntax::{Guess, ParsedBoard, TileNumbers},
        words::Word,
    },
    puzzle::{
        board::{Board, Puzzle},
        invalid::InvalidBoard,
        size::{MOST_CELLS, Size},
        slide::{Numbering, SlideBoard, TileKind},
        symbols::Symbol,
    },
};

impl BoardReader<'_> {
    /// Reads text, of one line or several, that is all one board.
    pub fn read(&mut self, text: &[u8]) -> Result<ParsedBoard, InvalidBoard> {
        if let Some(scramble) = &self.syntax.scramble {
            return scramble.read(text, self.syntax);
        }
        self.scan(text, SizeAbove::Possible)?;
        self.board().or_else(|error| self.read_again(text).ok_or(error))
    }

    /// Reads the rows of a grid, from which the caller has taken any line that gives its size.
    pub fn read_rows(&mut self, text: &[u8], stated: Option<Size>) -> Result<ParsedBoard, InvalidBoard> {
        self.scan(text, SizeAbove::Taken(stated))?;
        self.board().or_else(|error| self.read_again(text).filter(|_| stated.is_none()).ok_or(error))
    }

    /// Tries the less likely readings of several lines that are no board as they stand: that what looked like a size is
    /// a row with a gap, and that the rows and columns are numbered or lettered.
    #[cold]
    fn read_again(&mut self, text: &[u8]) -> Option<ParsedBoard> {
        if !text.trim_ascii().contains(&b'\n') {
            return None;
        }
        self.scan(text, SizeAbove::Taken(None)).ok()?;
        if let Ok(parsed) = self.board() {
            return Some(parsed);
        }
        self.scan(&without_counting_labels(&self.words)?, SizeAbove::Taken(None)).ok()?;
        self.board().ok()
    }

    /// As [`BoardReader::read`], but cells that show no size are given one that fits. Says whether the size is their
    /// own.
    pub fn read_any_size(&mut self, text: &[u8]) -> Result<(Board, bool), InvalidBoard> {
        self.scan(text, SizeAbove::Possible)?;
        let has_size = self.take_any_size();
        Ok((self.unchecked_board()?.board, has_size))
    }

    pub(super) fn take_any_size(&mut self) -> bool {
        let count = self.cells.len();
        let has_size = self.rows.len() > 1 || self.stated.or(self.syntax.size).or(Size::square(count)).is_some();
        // Packed digits without a 0 are more likely a board that lost it.
        if !has_size && (self.has_explicit_blank() || !self.is_packed || self.takes_open_cells) {
            self.stated = sizes_with(count).next();
        }
        has_size
    }

    /// Reads cells that need no parsing, in rows of `width` if that is known.
    pub fn read_cells(
        &mut self,
        cells: impl Iterator<Item = Token>,
        width: Option<usize>,
    ) -> Result<ParsedBoard, InvalidBoard> {
        if self.syntax.scramble.is_some() {
            return Err(TextFlaw::ScrambleInArray.into());
        }
        self.forget_text();
        self.cells.extend(cells);
        self.rows.extend(self.cells.chunks(width.unwrap_or(usize::MAX).max(1)).map(<[Token]>::len));
        self.is_shift = self.syntax.puzzle == Some(Puzzle::Shift);
        // A number that is too large must not pass for a character.
        let is_tile = |cell: &Token| cell.number().is_some_and(|number| u64::from(number) < Symbol::NUMBERS);
        if self.syntax.tiles == TileKind::Lettered || self.is_shift && !self.cells.iter().all(is_tile) {
            return Err(if self.is_shift { TextFlaw::OutOfRange } else { TextFlaw::NotLetters }.into());
        }
        self.board()
    }

    /// The board that the scanned cells make.
    pub(super) fn board(&mut self) -> Result<ParsedBoard, InvalidBoard> {
        let parsed = self.unchecked_board().or_else(|error| self.board_with_letters(error))?;
        self.syntax.notation.suits(&parsed.board)?;
        Ok(ParsedBoard { may_have_several_blanks: self.syntax.most_blanks() > 1, ..parsed })
    }

    /// Tries the readings of letters as tiles, for cells that have this `error` as numbers.
    #[cold]
    fn board_with_letters(&mut self, error: InvalidBoard) -> Result<ParsedBoard, InvalidBoard> {
        if let Some(parsed) = self.board_in_hexadecimal() {
            return Ok(parsed);
        }
        let are_numbers = !self.is_shift && self.first_stray().is_none();
        match self.board_of_alphabet() {
            Some(Err(_)) if are_numbers => Err(error),
            other => other.unwrap_or(Err(error)),
        }
    }

    /// Tries the letters A to F among separate cells as the tiles 10 to 15. In a goal they are letters.
    #[cold]
    fn board_in_hexadecimal(&mut self) -> Option<ParsedBoard> {
        let has_a_word_for_each_cell = !self.is_packed && self.words.list.len() == self.cells.len();
        if !has_a_word_for_each_cell || self.is_shift || self.syntax.tiles != TileKind::Numbered {
            return None;
        }
        self.first_stray()?;
        let cell = |(&cell, &word): (&Token, &Word)| match *self.words.bytes(word) {
            [letter] if cell.number().is_none() => char::from(letter).to_digit(16).map_or(cell, Token::Number),
            _ => cell,
        };
        let cells = self.cells.iter().zip(&self.words.list).map(cell).collect();
        let as_written = std::mem::replace(&mut self.cells, cells);
        let parsed = self.unchecked_board().ok();
        self.cells = as_written;
        parsed
    }

    #[inline]
    fn unchecked_board(&mut self) -> Result<ParsedBoard, InvalidBoard> {
        if self.is_shift {
            return self.shift_board().map(ParsedBoard::from);
        }
        if let Some(word) = self.first_stray() {
            return Err(self.explain_stray(word).into());
        }
        // A spreadsheet takes packed digits for a number, and drops a 0 in front.
        let is_one_packed_word = self.is_packed && self.rows.len() == 1 && self.cells.len() < 10;
        let may_be_number = is_one_packed_word && self.syntax.tiles != TileKind::Lettered;
        let is_one_short = self.syntax.size.is_some_and(|size| size.cells() == self.cells.len() + 1);
        let lacks_zero = || {
            let has_other_blank = self.syntax.blank.is_none() && self.has_explicit_blank();
            !has_other_blank && !self.cells.contains(&Token::Number(0))
        };
        if may_be_number && is_one_short && lacks_zero() {
            let zero = Token::from_number(0, self.syntax.blank.as_deref());
            self.cells.insert(0, zero);
        }
        let mut guess = self.restore_blank();
        let size = self.size()?;
        let has_several_blanks = || self.most_blanks() > 1 && self.count_blanks() > 1;
        // The goal is left to say which tiles a board with walls or several blanks must have.
        let has_any_numbers =
            self.syntax.tiles == TileKind::Numbered && (self.cells.contains(&Token::Wall) || has_several_blanks());
        if self.syntax.numbers != TileNumbers::Counted || has_any_numbers {
            return self.board_of_own_numbers(size, guess);
        }
        let mut numbering = if self.syntax.has_fixed_numbering { self.fixed_numbering() } else { Numbering::default() };
        if self.syntax.tiles != TileKind::Numbered {
            return Ok(ParsedBoard { numbering, guess, ..self.sliding_board(size, &self.symbols()?)?.into() });
        }
        let mut blank = None;
        match &self.syntax.blank {
            Some(_) if self.syntax.has_fixed_numbering => _ = self.symbols()?,
            Some(symbol) => {
                numbering.first = u32::from(!self.cells.contains(&Token::Number(0)));
                numbering.gap = symbol.parse().ok().filter(|&gap| gap >= numbering.first);
            }
            None if self.has_explicit_blank() => blank = Some(0),
            None => {
                blank = Some(size.cells() as u32);
                guess = Some(Guess::LargestIsBlank);
            }
        }
        let cells = self.cells.iter().map(|cell| cell.number().filter(|&number| Some(number) != blank));
        Ok(ParsedBoard { numbering, guess, ..Board::from(SlideBoard::new(size, cells, numbering)?).into() })
    }

    fn most_blanks(&self) -> usize {
        if self.takes_any_blanks { MOST_CELLS } else { self.syntax.most_blanks() }
    }

    /// The board of these cells, unless it has more blanks than are allowed.
    pub(super) fn sliding_board(&self, size: Size, symbols: &[Symbol]) -> Result<Board, InvalidBoard> {
        let found = symbols.iter().filter(|&&symbol| symbol == Symbol::BLANK).count();
        if found > self.most_blanks() {
            return Err(TextFlaw::TooManyBlanks { found, most: self.most_blanks() }.into());
        }
        Board::of_symbols(Puzzle::Slide, size, symbols)
    }

    /// Puts in a blank that is written as nothing at all. Returns any guess that this took.
    #[inline]
    pub(super) fn restore_blank(&mut self) -> Option<Guess> {
        if !self.words.open_ends.is_empty() && !self.is_packed && !self.has_explicit_blank() {
            self.restore_edge_blank();
        }
        let is_ragged = self.rows.len() > 1 && self.cells.len() != self.rows.len() * self.rows[0];
        if is_ragged && !self.has_explicit_blank() { self.restore_gap() } else { None }
    }

    /// A spreadsheet's empty cell at either end of a row leaves that row one short, with a separator left over.
    fn restore_edge_blank(&mut self) {
        let count = self.cells.len();
        let row = match self.rows[..] {
            [_] => self
                .syntax
                .size
                .map_or(Size::square(count + 1).is_some(), |size| size.cells() == count + 1)
                .then_some(0),
            _ => self.rows.iter().position(|&row| (row + 1) * self.rows.len() == count + 1),
        };
        let Some(row) = row else { return };
        let start: usize = self.rows[..row].iter().sum();
        if let [(at, _)] = [(start, true), (start + self.rows[row], false)]
            .into_iter()
            .filter(|end| self.words.open_ends.contains(end))
            .collect::<Vec<_>>()[..]
        {
            self.cells.insert(at, Token::Blank);
            self.rows[row] += 1;
        }
    }

    /// Puts the blank where a grid that is laid out in columns has nothing. Returns any guess that this took.
    #[cold]
    fn restore_gap(&mut self) -> Option<Guess> {
        let rows_are_lines = !self.is_packed && self.words.lines().map(<[Word]>::len).eq(self.rows.iter().copied());
        let gap = find_gap(&self.words).filter(|_| rows_are_lines)?;
        self.cells.insert(self.rows[..gap.row].iter().sum::<usize>() + gap.column, Token::Blank);
        self.rows[gap.row] += 1;
        (!gap.is_written).then_some(Guess::ShortRowEndsInBlank)
    }

    /// The size that the rows, the text and the user all agree on.
    pub(super) fn size(&self) -> Result<Size, TextFlaw> {
        let count = self.cells.len();
        let rows = &self.rows;
        if count == 0 {
            return Err(TextFlaw::Nothing);
        }
        if count > MOST_CELLS {
            return Err(TextFlaw::TooManyCells);
        }
        if let Some(row) = rows.iter().position(|&row| row != rows[0]) {
            return Err(TextFlaw::Ragged { row: row + 1, found: rows[row], expected: rows[0] });
        }
        let shown = if rows.len() > 1 { Size::new(rows[0], rows.len()) } else { None };
        if let (Some(shown), Some(stated)) = (shown, self.stated)
            && shown != stated
        {
            return Err(TextFlaw::NotAsStated { shown, stated });
        }
        let Some(size) = shown.or(self.stated).or(self.syntax.size) else {
            let likely = self.syntax.likely_size.filter(|size| size.cells() == count);
            return likely.or(Size::square(count)).ok_or_else(|| self.explain_count());
        };
        match self.syntax.size {
            Some(given) if given != size => {
                let source_of_size = if shown.is_some() { "its rows make it" } else { "it says it is" };
                Err(TextFlaw::NotAsGiven { source_of_size, size, given })
            }
            _ if size.cells() != count => Err(TextFlaw::CountForSize { size, found: count }),
            _ => Ok(size),
        }
    }

    #[cold]
    fn explain_count(&self) -> TextFlaw {
        let count = self.cells.len();
        let sizes: Vec<_> = sizes_with(count).rev().collect();
        let fits = |cell: &Token| cell.number().is_none_or(|number| number as usize <= count);
        let is_distinct =
            (0..count).all(|cell| self.cells[cell] == Token::Wall || !self.cells[..cell].contains(&self.cells[cell]));
        if count == 8 && self.is_packed && !self.has_explicit_blank() {
            TextFlaw::LostZero
        } else if !sizes.is_empty() && is_distinct && self.cells.iter().all(fits) {
            TextFlaw::SeveralSizes { sizes }
        } else {
            TextFlaw::Count { found: count }
        }
    }

    #[cold]
    pub(super) fn explain_stray(&self, word: u32) -> TextFlaw {
        let Some(&word) = self.words.list.get(word as usize) else { return TextFlaw::OutOfRange };
        let bytes = self.words.bytes(word);
        let word = quote(bytes);
        let could_be_blank = self.cells.len() >= 4 && !self.has_explicit_blank() && self.syntax.blank.is_none();
        // Among packed digits, it is one character.
        let signs: Vec<_> = String::from_utf8_lossy(bytes).chars().filter(|sign| !sign.is_ascii_digit()).collect();
        if bytes.iter().any(u8::is_ascii_control) || str::from_utf8(bytes).is_err() {
            TextFlaw::Binary
        } else if bytes.contains(&b'+') && bytes[0].is_ascii_digit() {
            TextFlaw::Rounded { word }
        } else if self.syntax.tiles == TileKind::Lettered {
            TextFlaw::StrangeLetter { word }
        } else if self.has_shift_tile() {
            TextFlaw::OtherPuzzle { word }
        } else if count_directions(self.words.text()) > Some(1) {
            TextFlaw::Moves
        } else if let [sign] = signs[..]
            && self.is_packed
            && could_be_blank
        {
            TextFlaw::UnknownBlank { word: quote(sign.to_string()) }
        } else if self.words.list.len() == 1 {
            TextFlaw::NoBoard { word }
        } else if could_be_blank {
            TextFlaw::UnknownBlank { word }
        } else {
            TextFlaw::NoTile { word }
        }
    }
}

/// Every size with this many cells, the narrowest first.
fn sizes_with(cells: usize) -> impl DoubleEndedIterator<Item = Size> {
    (2..cells)
        .filter(move |&width| cells.is_multiple_of(width))
        .filter_map(move |width| Size::new(width, cells / width))
}
