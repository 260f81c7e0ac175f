//! The one reader of boards. It takes words to cells, works out the size, and says what is wrong if they are no board.

pub(crate) mod cells;
#[cfg(feature = "cli")]
pub(crate) mod classify;
#[cfg(feature = "cli")]
pub(crate) mod outline;
pub(crate) mod shift;
use cells::Token;

use super::{
    flaw::TextFlaw,
    syntax::{ParsedBoard, PuzzleName, Syntax},
    words::{Word, Words},
};
use crate::{
    error::Result,
    escape::quote,
    puzzle::{
        board::Board,
        invalid::InvalidBoard,
        size::{MOST_CELLS, Size},
        slide::{Numbering, SlideBoard},
    },
};

/// Keeps its buffers from one board to the next.
pub(crate) struct BoardReader<'a> {
    syntax: &'a Syntax,
    words: Words,
    /// The size that the text gives in so many words.
    stated: Option<Size>,
    cells: Vec<Token>,
    /// The cells in each row.
    rows: Vec<usize>,
    /// Whether each character is a cell.
    is_packed: bool,
    is_shift: bool,
}

/// What a line of one or two words could say about the size of a grid below it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum SizeLine {
    /// `3`
    Side(usize),
    /// `4 3`, in either order.
    Pair(usize, usize),
    /// `4x3`
    Spelled(Size),
}

impl SizeLine {
    /// The size, if it goes with a next line of this many cells. Otherwise the line is a row like any other.
    pub fn above(self, cells: usize, is_packed: bool) -> Option<Size> {
        let (a, b) = match self {
            SizeLine::Side(side) => (side, side),
            SizeLine::Pair(a, b) if a == b || cells > 2 => (a, b),
            SizeLine::Spelled(size) if cells == size.cells() => return Some(size),
            SizeLine::Spelled(size) if size.width() == size.height() || !is_packed => (size.width(), size.height()),
            _ => return None,
        };
        if cells == a { Size::new(a, b) } else { Size::new(b, a).filter(|_| cells == b) }
    }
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
        }
    }

    /// Reads text, of one line or several, that is all one board.
    pub fn read(&mut self, text: &[u8]) -> Result<ParsedBoard, InvalidBoard> {
        self.scan(text)?;
        self.board()
    }

    /// As [`BoardReader::read`], but cells that show no size are given one that fits. Says whether the size is their own.
    pub fn read_any_size(&mut self, text: &[u8]) -> Result<(Board, bool), InvalidBoard> {
        self.scan(text)?;
        let count = self.cells.len();
        let has_size = self.rows.len() > 1 || self.stated.or(self.syntax.size).or(Size::square(count)).is_some();
        // Packed digits without a 0 are more likely a board that lost it.
        if !has_size && (self.has_explicit_blank() || !self.is_packed) {
            self.stated = sizes_with(count).next();
        }
        Ok((self.board()?.board, has_size))
    }

    /// Reads cells that need no parsing, in rows of `width` if that is known.
    pub fn read_cells(
        &mut self,
        cells: impl Iterator<Item = Token>,
        width: Option<usize>,
    ) -> Result<ParsedBoard, InvalidBoard> {
        self.words.clear();
        self.cells.clear();
        self.cells.extend(cells);
        self.rows.clear();
        self.rows.extend(self.cells.chunks(width.unwrap_or(usize::MAX).max(1)).map(<[Token]>::len));
        (self.stated, self.is_packed, self.is_shift) = (None, false, false);
        self.board()
    }

    /// Takes the text as far as cells and rows.
    fn scan(&mut self, text: &[u8]) -> Result<(), InvalidBoard> {
        self.cells.clear();
        self.rows.clear();
        (self.stated, self.is_packed, self.is_shift) = (None, false, false);
        if self.find_plain_cells(text) {
            self.words.clear();
            return Ok(());
        }
        self.words.split(text, self.syntax.blank.as_deref() != Some("#"))?;
        if let Some(label) = self.words.label {
            let label = self.words.bytes(label);
            let size = String::from_utf8_lossy(label).parse().ok();
            self.stated = Some(size.ok_or_else(|| TextFlaw::NoSuchSize { label: quote(label) })?);
        } else {
            self.take_size_line();
        }
        let starts_with_tile = self.words.list.first().is_some_and(|&word| self.is_like_shift_tile(word));
        self.is_shift = self.syntax.puzzle.map_or(starts_with_tile, |puzzle| puzzle == PuzzleName::Shift);
        if !self.is_shift {
            self.find_cells();
            self.is_shift = self.syntax.puzzle.is_none() && self.first_stray().is_some() && self.has_shift_tile();
        }
        if self.is_shift {
            self.find_shift_cells();
        }
        // Cells joined by `;` or `/` are no rows, and nor are the lines that one long list is wrapped over.
        let is_wrapped =
            self.words.lists == 1 && self.rows.last() < self.rows.first() && Size::square(self.cells.len()).is_some();
        if (self.rows.len() == self.cells.len() || is_wrapped) && self.rows.len() > 1 {
            self.rows.splice(.., [self.cells.len()]);
        }
        Ok(())
    }

    fn size_line(&self, line: &[Word]) -> Option<SizeLine> {
        match *line {
            [Word { small: Some(side), .. }] => Some(SizeLine::Side(side.into())),
            [Word { small: Some(a), .. }, Word { small: Some(b), .. }] => Some(SizeLine::Pair(a.into(), b.into())),
            [word] if word.length <= 5 => {
                str::from_utf8(self.words.bytes(word)).ok()?.parse().ok().map(SizeLine::Spelled)
            }
            _ => None,
        }
    }

    fn take_size_line(&mut self) {
        let words = &self.words.list;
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

    fn first_stray(&self) -> Option<u32> {
        self.cells.iter().find_map(|cell| if let Token::Stray(word) = cell { Some(*word) } else { None })
    }

    fn has_explicit_blank(&self) -> bool {
        self.cells.iter().any(|&cell| cell == Token::Blank || cell == Token::Number(0))
    }

    /// The board that the scanned cells make.
    fn board(&mut self) -> Result<ParsedBoard, InvalidBoard> {
        if self.is_shift {
            return self.shift_board().map(|board| Board::from(board).into());
        }
        if let Some(word) = self.first_stray() {
            return Err(self.explain_stray(word).into());
        }
        // A spreadsheet takes packed digits for a number, and drops a 0 in front.
        let may_lack_zero =
            self.is_packed && self.rows.len() == 1 && self.cells.len() < 10 && !self.cells.contains(&Token::Number(0));
        if may_lack_zero
            && self.syntax.size.is_some_and(|size| size.cells() == self.cells.len() + 1)
            && (self.syntax.blank.is_some() || !self.has_explicit_blank())
        {
            let zero = Token::from_number(0, self.syntax.blank.as_deref());
            self.cells.insert(0, zero);
        }
        if !self.words.open_ends.is_empty() && !self.is_packed && !self.has_explicit_blank() {
            self.restore_edge_blank();
        }
        let size = self.size()?;
        let mut numbering = Numbering::default();
        let mut blank = None;
        match &self.syntax.blank {
            Some(symbol) => {
                numbering.first = u32::from(!self.cells.contains(&Token::Number(0)));
                numbering.gap = symbol.parse().ok().filter(|&gap| gap >= numbering.first);
            }
            None => blank = Some(if self.has_explicit_blank() { 0 } else { size.cells() as u32 }),
        }
        let cells = self.cells.iter().map(|cell| cell.number().filter(|&number| Some(number) != blank));
        Ok(ParsedBoard { board: SlideBoard::new(size, cells, numbering)?.into(), numbering })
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

    /// The size that the rows, the text and the user all agree on.
    fn size(&self) -> Result<Size, TextFlaw> {
        let (count, rows) = (self.cells.len(), &self.rows);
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
        let is_distinct = (0..count).all(|cell| !self.cells[..cell].contains(&self.cells[cell]));
        if count == 8 && self.is_packed && !self.has_explicit_blank() {
            TextFlaw::LostZero
        } else if !sizes.is_empty() && is_distinct && self.cells.iter().all(fits) {
            TextFlaw::SeveralSizes { sizes }
        } else {
            TextFlaw::Count { found: count }
        }
    }

    #[cold]
    fn explain_stray(&self, word: u32) -> TextFlaw {
        let Some(&word) = self.words.list.get(word as usize) else { return TextFlaw::OutOfRange };
        let bytes = self.words.bytes(word);
        let word = quote(bytes);
        if bytes.iter().any(u8::is_ascii_control) || str::from_utf8(bytes).is_err() {
            TextFlaw::Binary
        } else if bytes.contains(&b'+') && bytes[0].is_ascii_digit() {
            TextFlaw::Rounded { word }
        } else if self.has_shift_tile() {
            TextFlaw::OtherPuzzle { word }
        } else if self.words.list.len() == 1 {
            TextFlaw::NoBoard { word }
        } else if self.cells.len() < 4 || self.has_explicit_blank() {
            TextFlaw::NoTile { word }
        } else {
            TextFlaw::UnknownBlank { word }
        }
    }
}

/// Every size with this many cells, the narrowest first.
fn sizes_with(cells: usize) -> impl DoubleEndedIterator<Item = Size> {
    (2..cells)
        .filter(move |&width| cells.is_multiple_of(width))
        .filter_map(move |width| Size::new(width, cells / width))
}
