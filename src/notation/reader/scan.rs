//! The first half of reading a board: from its words to its cells and rows.

use std::hint::select_unpredictable;

use super::{
    shift_tile::is_like_shift_tile,
    size_line::{SizeLine, size_of_count, size_of_sixteen},
    token::Token,
};
use crate::{
    escape::quote,
    notation::{
        flaw::TextFlaw,
        syntax::Syntax,
        words::{Word, Words},
    },
    puzzle::{board::Puzzle, invalid::InvalidBoard, size::Size, slide::TileKind},
};

/// Whether the text may start with a line that gives its size.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SizeAbove {
    Possible,
    /// The caller has taken any such line off, and this is what it said.
    Taken(Option<Size>),
}

/// Reads boards from text or cells. It keeps its buffers from one board to the next.
pub(crate) struct BoardReader<'a> {
    pub(super) syntax: &'a Syntax,
    pub(super) words: Words,
    /// The size that the text gives in so many words.
    pub(super) stated: Option<Size>,
    pub(super) cells: Vec<Token>,
    /// The number of cells in each row.
    pub(super) rows: Vec<usize>,
    /// Whether each character is a cell.
    pub(super) is_packed: bool,
    pub(super) is_shift: bool,
    /// Whether `?` is a cell, as in a goal.
    pub(super) takes_open_cells: bool,
    /// Whether there may be any number of blanks, as in a goal.
    pub(super) takes_any_blanks: bool,
}

impl<'a> BoardReader<'a> {
    pub fn new(syntax: &'a Syntax) -> BoardReader<'a> {
        BoardReader {
            syntax,
            words: Words::default(),
            stated: None,
            cells: Vec::new(),
            rows: Vec::new(),
            is_packed: false,
            is_shift: false,
            takes_open_cells: false,
            takes_any_blanks: false,
        }
    }

    pub fn syntax(&self) -> &'a Syntax {
        self.syntax
    }

    pub(super) fn forget_text(&mut self) {
        self.words.clear();
        self.cells.clear();
        self.rows.clear();
        self.stated = None;
        self.is_packed = false;
        self.is_shift = false;
    }

    /// Takes the text as far as cells and rows.
    pub(super) fn scan(&mut self, text: &[u8], size_line: SizeAbove) -> Result<(), InvalidBoard> {
        self.forget_text();
        if let SizeAbove::Taken(size) = size_line {
            self.stated = size;
        }
        if self.find_plain_cells(text) {
            return Ok(());
        }
        self.words.split(text, self.syntax)?;
        let mut puzzle = self.syntax.puzzle;
        if let Some(label) = self.words.label {
            let label = self.words.bytes(label);
            let text = String::from_utf8_lossy(label);
            let of_sixteen = size_of_sixteen(&text).filter(|_| puzzle != Some(Puzzle::Slide));
            puzzle = of_sixteen.map(|_| Puzzle::Shift).or(puzzle);
            let size = of_sixteen.or_else(|| text.parse().ok());
            self.stated = Some(size.ok_or_else(|| TextFlaw::NoSuchSize { label: quote(label) })?);
        } else if size_line == SizeAbove::Possible {
            self.take_size_line();
        }
        let starts_with_tile = self.words.list.first().is_some_and(|&word| is_like_shift_tile(self.words.bytes(word)));
        let has_letters = self.syntax.tiles == TileKind::Lettered;
        self.is_shift = puzzle.map_or(starts_with_tile && !has_letters, |puzzle| puzzle == Puzzle::Shift);
        if has_letters {
            self.find_letters();
        } else if !self.is_shift {
            self.find_cells();
            self.is_shift = self.syntax.puzzle.is_none() && self.first_stray().is_some() && self.has_shift_tile();
        }
        if self.is_shift {
            self.find_shift_cells();
        }
        self.join_false_rows();
        Ok(())
    }

    /// Makes one row of rows that are none. Cells joined by `;` or `/` are no rows, and nor are the lines that one long
    /// list is wrapped over.
    pub(super) fn join_false_rows(&mut self) {
        let is_wrapped =
            self.words.lists == 1 && self.rows.last() < self.rows.first() && Size::square(self.cells.len()).is_some();
        if (self.rows.len() == self.cells.len() || is_wrapped) && self.rows.len() > 1 {
            self.rows.splice(.., [self.cells.len()]);
        }
    }

    pub(super) fn size_line(&self, line: &[Word]) -> Option<SizeLine> {
        match *line {
            [Word { small: Some(side), .. }] => Some(SizeLine::Side(side.into())),
            [Word { small: Some(a), .. }, Word { small: Some(b), .. }] => Some(SizeLine::Pair(a.into(), b.into())),
            // Some courses put the blank's place in the goal after the side, with -1 for the last.
            [Word { small: Some(side @ 3..), .. }, last] if self.words.bytes(last) == b"-1" => {
                Some(SizeLine::Side(side.into()))
            }
            [word] if word.length <= 5 => {
                str::from_utf8(self.words.bytes(word)).ok()?.parse().ok().map(SizeLine::Spelled)
            }
            _ => None,
        }
    }

    fn take_size_line(&mut self) {
        let words = &self.words.list;
        if let [count, below, ref cells @ ..] = words[..]
            && below.starts_line
            && let Some(size) = size_of_count(self.words.bytes(count), self.words.bytes(below))
            && cells.len() == size.cells()
        {
            self.stated = Some(size);
            self.words.list.drain(..2);
            return;
        }
        let Some(first) = (1..words.len().min(3)).find(|&word| words[word].starts_line) else { return };
        let row = words[first..].chunk_by(|_, word| !word.starts_line).next().unwrap_or_default();
        let cells = if let [packed] = row { packed.length as usize } else { row.len() };
        self.stated = match self.size_line(&words[..first]) {
            Some(SizeLine::Side(side)) if words.len() == 1 + side * side => Size::new(side, side),
            line => line.and_then(|line| line.above(cells, row.len() == 1)),
        };
        if self.stated.is_some() {
            self.words.list.drain(..first);
        }
    }

    pub(super) fn first_stray(&self) -> Option<u32> {
        self.cells.iter().find_map(|cell| if let Token::Stray(word) = cell { Some(*word) } else { None })
    }

    pub(super) fn has_explicit_blank(&self) -> bool {
        self.cells.iter().any(|&cell| cell == Token::Blank || cell == Token::Number(0))
    }

    pub(super) fn count_blanks(&self) -> usize {
        let is_blank =
            |&&cell: &&Token| cell == Token::Blank || cell == Token::Number(0) && self.syntax.blank.is_none();
        self.cells.iter().filter(is_blank).count()
    }

    /// A short cut past the words for the commonest form: nine or more small numbers, each followed by one space, comma
    /// or slash. If the text is anything else it says so, and leaves no cells.
    fn find_plain_cells(&mut self, text: &[u8]) -> bool {
        const LONGEST: usize = 64;
        let text = text.trim_ascii();
        let has_other_cells = self.syntax.blank.is_some() || self.syntax.wall.is_some() || self.syntax.has_symbols();
        if !(17..LONGEST).contains(&text.len()) || has_other_cells {
            return false;
        }
        // Numbers of one and two digits come in no order, so this keeps or overwrites instead of branching.
        let mut numbers = [0; LONGEST];
        let mut count = 0;
        let mut number = 0u32;
        let mut digits = 0;
        let mut row_ends = 0u64;
        let mut is_plain = true;
        for &byte in text {
            let is_digit = byte.is_ascii_digit();
            is_plain &= select_unpredictable(is_digit, digits < 2, (digits > 0) & matches!(byte, b' ' | b',' | b'/'));
            number = select_unpredictable(is_digit, number.wrapping_mul(10).wrapping_add(u32::from(byte & 15)), 0);
            digits = select_unpredictable(is_digit, digits + 1, 0);
            count += usize::from(!is_digit);
            numbers[count % LONGEST] = number;
            row_ends |= u64::from(byte == b'/') << count;
        }
        // Several zeros may be the fractions after decimal commas.
        let zeros = numbers[..=count].iter().filter(|&&number| number == 0).count();
        let is_whole_list = is_plain && digits > 0 && count >= 8;
        let has_only_slashes = row_ends.count_ones() as usize == count;
        if !is_whole_list || zeros > 1 || has_only_slashes {
            return false;
        }
        self.cells.extend(numbers[..=count].iter().map(|&number| Token::Number(number)));
        row_ends |= 2 << count;
        while row_ends != 0 {
            self.rows.push(row_ends.trailing_zeros() as usize);
            row_ends = (row_ends >> row_ends.trailing_zeros()) ^ 1;
        }
        true
    }

    pub(super) fn find_cells(&mut self) {
        let words = &self.words;
        let blank = self.syntax.blank.as_deref();
        let token =
            |word: &[u8]| self.syntax.token(word).or((self.takes_open_cells && word == b"?").then_some(Token::Open));
        self.is_packed = self.words_are_packed();
        let is_hexadecimal = self.is_packed && words.list.iter().map(|word| word.length).sum::<u32>() > 10;
        for (number, &word) in (0..).zip(&words.list) {
            if word.starts_row || self.is_packed || self.rows.is_empty() {
                self.rows.push(0);
            }
            let before = self.cells.len();
            if self.is_packed {
                let cell = |symbol: &u8| match char::from(*symbol).to_digit(if is_hexadecimal { 16 } else { 10 }) {
                    _ if self.syntax.is_wall(&[*symbol]) => Some(Token::Wall),
                    Some(digit) if blank.is_none() => Some(Token::Number(digit)),
                    Some(digit) if symbol.is_ascii_alphabetic() => {
                        Token::from_word(&[*symbol], blank).or(Some(Token::Number(digit)))
                    }
                    _ => token(&[*symbol]),
                };
                let bytes = words.bytes(word);
                // A column of packed boards that was read as floats.
                let bytes = bytes
                    .strip_suffix(b".0")
                    .filter(|digits| words.list.len() == 1 && digits.len() >= 8 && digits.len() != 14)
                    .unwrap_or(bytes);
                let bytes = if words.list.len() == 1 { without_base(bytes, &mut self.cells) } else { bytes };
                self.cells.extend(bytes.iter().take(1024).map(|symbol| cell(symbol).unwrap_or(Token::Stray(number))));
            } else {
                self.cells.push(match word.small {
                    Some(small) if blank.is_none() && self.syntax.wall.is_none() => Token::Number(small.into()),
                    _ => token(words.bytes(word)).unwrap_or(Token::Stray(number)),
                });
            }
            *self.rows.last_mut().expect("pushed above") += self.cells.len() - before;
        }
    }

    /// Whether each character is a cell, as in `234150768`, `234/150/768` and `234 150 768`. No board has so few cells
    /// as those have words.
    fn words_are_packed(&self) -> bool {
        let words = &self.words.list;
        if words.len() > 5 || self.syntax.has_names || words.iter().all(|word| word.length < 2) {
            return false;
        }
        let is_large = self.stated.or(self.syntax.size).is_some_and(|size| size.cells() > 16);
        let is_float = |&word: &Word| self.words.bytes(word).contains(&b'.');
        let are_alike = words.iter().all(|word| word.length == words[0].length)
            && words[0].length >= 3
            && words.len() * words[0].length as usize <= 16;
        let are_spaced_rows = are_alike && !is_large && !words.iter().all(is_float);
        words.iter().all(|word| word.starts_row) || are_spaced_rows
    }

    pub(super) fn has_shift_tile(&self) -> bool {
        // Unless there are nine, words such as `BBBB` are rows of symbols, and not tiles that lack their last digit.
        let may_be_row = self.syntax.puzzle == Some(Puzzle::Shift) && self.words.list.len() != 9;
        self.words
            .list
            .iter()
            .any(|&word| is_like_shift_tile(self.words.bytes(word)) && !(may_be_row && word.length == 4))
    }
}

/// The digits of a board that is written as a hexadecimal number, as in `0x123456789abcde0f`. A number has no 0 in
/// front, so this puts that among the `cells`.
fn without_base<'a>(word: &'a [u8], cells: &mut Vec<Token>) -> &'a [u8] {
    let [b'0', b'x' | b'X', digits @ ..] = word else { return word };
    if digits.len() < 11 || !digits.iter().all(u8::is_ascii_hexdigit) {
        return word;
    }
    if !digits.contains(&b'0') {
        cells.push(Token::Number(0));
    }
    digits
}
