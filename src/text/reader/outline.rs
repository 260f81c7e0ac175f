//! What a line or a cell looks like, for those who must decide where boards are before they can read them.

use super::{Cell, Reader, SizeLine};
use crate::{
    error::InvalidBoard,
    slide::{MOST_CELLS, Size},
    text::Written,
};

/// Lines of up to this many cells are rows of a grid; longer ones are boards unless something says otherwise.
const WIDEST_PLAIN_ROW: usize = 8;
/// Single digits number at most ten cells, so a packed row has at most five.
const WIDEST_PACKED_ROW: usize = 5;

pub(in crate::text) enum Line {
    Empty,
    /// A comment, a border or a lone bracket.
    Mark,
    /// A record by itself.
    Whole(Result<Written, InvalidBoard>),
    Row(Row),
}

#[derive(Clone, Copy)]
pub(in crate::text) struct Row {
    pub cells: usize,
    pub is_packed: bool,
    pub is_shift: bool,
    pub size_line: Option<SizeLine>,
    pub has_blank: bool,
    pub largest: usize,
    /// A bit for each number in the row.
    pub numbers: [u64; MOST_CELLS / 64],
    /// Brackets opened less brackets closed.
    pub depth: isize,
}

/// How much some text resembles a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Likeness {
    None,
    /// One cell: a small number or a blank.
    Cell,
    /// Meant as a board, but wrong.
    Attempt,
    /// A board if it had a size.
    Sizeless,
    Board,
}

fn is_packed_board(word: &[u8]) -> bool {
    word.len() == 9 && b"12345678".iter().all(|tile| word.contains(tile))
}

impl Reader<'_> {
    /// `width` is that of the grid that this line may belong to, and `below_size` whether a size line came just before.
    pub(in crate::text) fn outline(&mut self, line: &[u8], width: Option<usize>, below_size: bool) -> Line {
        if let Err(error) = self.scan(line) {
            return Line::Whole(Err(error));
        }
        let cells = self.cells.len();
        if cells == 0 && self.stated.is_none() && !self.words.has_empty_list {
            return if self.words.has_marks { Line::Mark } else { Line::Empty };
        }
        let is_whole =
            self.rows.len() != 1 || self.stated.is_some() || self.syntax.size.is_some_and(|size| size.cells() == cells);
        if is_whole || (cells > WIDEST_PLAIN_ROW && Size::square(cells).is_some()) {
            // Under a size line, 1 to 9 is the top row of a 9x9 grid, not a board with 9 for its blank.
            let is_top_row = below_size && width == Some(cells) && !self.has_explicit_blank();
            let board = self.board();
            if is_whole || board.is_ok() && !is_top_row || width != Some(cells) {
                return Line::Whole(board);
            }
        }
        let row = self.row();
        let strays = self.cells.iter().filter(|cell| matches!(cell, Cell::Stray(_))).count();
        let is_row = match cells {
            _ if 2 * strays >= cells || row.largest >= 10_000 => false,
            _ if self.is_shift => cells <= 4,
            _ if self.is_packed => cells <= WIDEST_PACKED_ROW,
            _ if width == Some(cells) || row.depth > 0 => true,
            _ if self
                .syntax
                .size
                .or(self.syntax.likely_size)
                .is_some_and(|size| cells >= 5 && cells.abs_diff(size.cells()) <= 1) =>
            {
                false
            }
            ..=WIDEST_PLAIN_ROW => true,
            _ => cells <= MOST_CELLS / 2 && (row.largest > cells + 1 || !row.has_blank),
        };
        if is_row { Line::Row(row) } else { Line::Whole(self.board()) }
    }

    fn row(&self) -> Row {
        let numbers =
            self.cells.iter().filter_map(|cell| cell.number()).map(|number| number as usize).filter(|_| !self.is_shift);
        let mut set = [0; _];
        numbers.clone().filter(|&number| number < MOST_CELLS).for_each(|number| set[number / 64] |= 1 << (number % 64));
        Row {
            cells: self.cells.len(),
            is_packed: self.is_packed,
            is_shift: self.is_shift,
            size_line: self.size_line(&self.words.list),
            has_blank: self.has_explicit_blank(),
            largest: numbers.max().unwrap_or(0),
            numbers: set,
            depth: self.words.depth,
        }
    }

    pub fn likeness(&mut self, text: &[u8]) -> Likeness {
        let scanned = self.scan(text).is_ok();
        if scanned && self.board().is_ok() {
            return Likeness::Board;
        }
        if !scanned {
            // The words are there even if what stands before the colon is no size.
            self.find_cells();
        }
        let (count, row) = (self.cells.len(), self.row());
        let strays = self.cells.iter().filter(|cell| matches!(cell, Cell::Stray(_))).count();
        let different: usize = row.numbers.iter().map(|bits| bits.count_ones() as usize).sum();
        let is_permutation =
            strays == 0 && row.largest <= count && different + usize::from(self.cells.contains(&Cell::Blank)) == count;
        let is_date = matches!(text.trim_ascii(), [_, _, _, _, b'-' | b'/' | b'.', _, _, b'-' | b'/' | b'.', _, _, ..])
            && self.words.list.len() <= 6;
        match count {
            _ if is_date => Likeness::None,
            _ if self.is_shift && self.has_shift_tile() && count > 1 => Likeness::Attempt,
            _ if self.is_shift => {
                if count == 9 && self.words.list.iter().all(|word| word.length == self.words.list[0].length) {
                    Likeness::Attempt
                } else {
                    Likeness::None
                }
            }
            6.. if is_permutation => Likeness::Sizeless,
            _ if self.words.list.len() == 1
                && (self.words.list[0].small.is_some()
                    || Cell::from_word(self.words.bytes(self.words.list[0]), self.syntax.blank.as_deref())
                        .is_some_and(|cell| cell.number().is_none_or(|number| number <= 256))) =>
            {
                Likeness::Cell
            }
            3.. if 3 * strays <= count => Likeness::Attempt,
            0 if self.words.has_empty_list => Likeness::Attempt,
            _ if self.words.list.iter().any(|&word| is_packed_board(self.words.bytes(word))) => Likeness::Attempt,
            8.. if self.words.list.iter().all(|word| word.length == 1) => Likeness::Attempt,
            _ => Likeness::None,
        }
    }

    pub(in crate::text) fn given_size(&self) -> Option<Size> {
        self.syntax.size.or(self.syntax.likely_size)
    }
}
