//! Gathers the rows of one grid, until whatever marks its end.

use super::text::{Settled, Text, Wait};
use crate::{
    notation::{
        reader::{
            line::{GridRow, Line, Numbers},
            scan::BoardReader,
            size_line::SizeLine,
        },
        syntax::{Syntax, TileNumbers},
        words::{Brackets, LONGEST_RECORD},
    },
    puzzle::size::{MOST_CELLS, Size},
};

/// A line that has been read, and where it is.
#[derive(Clone, Copy)]
pub(super) struct PlacedRow {
    pub row: GridRow,
    pub start: usize,
    pub end: usize,
    /// The line's brackets. The openers include any on the lines just above it.
    pub brackets: Brackets,
}

/// What is trusted to end a grid. Inside a size line's rows or a bracket, even junk belongs to the grid.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Bound {
    SizeLine(SizeLine, Size),
    Brackets,
    /// Only the rows themselves, and any size that the user gave.
    Shape(Option<Size>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    /// The grid has all its rows.
    Full,
    /// At a closing bracket.
    Closed,
    /// Before an empty line, a size line, a whole board, or the end of the input.
    Marked,
    /// Before a line that does not go with the grid.
    CutOff,
}

pub(super) struct Grid {
    pub first: PlacedRow,
    pub end: usize,
    pub rows: usize,
    pub width: usize,
    /// Where the grid would have ended, had there been no sign that it is taller than wide.
    pub square_end: Option<usize>,
    /// The first later line that may be the size line of another grid.
    pub possible_size_line: Option<PlacedRow>,
    bound: Bound,
    last_cells: usize,
    has_blank: bool,
    blanks: usize,
    walls: usize,
    pub largest: usize,
    numbers: Numbers,
    /// Rows under a size line that repeat others, and so may be rows too many.
    repeated_rows: usize,
    /// The brackets round each row, 1 or 0, once the second row has shown that. Any more are the grid's own.
    row_brackets: Option<usize>,
    /// The brackets since the last row's last cell.
    between: Brackets,
}

impl Grid {
    pub fn new(first: PlacedRow, bound: Bound) -> Grid {
        let GridRow { cells, has_blank, blanks, walls, largest, numbers, .. } = first.row;
        Grid {
            first,
            end: first.end,
            rows: 1,
            width: if let Bound::SizeLine(_, size) = bound { size.width() } else { cells },
            square_end: None,
            possible_size_line: None,
            bound,
            last_cells: cells,
            has_blank,
            blanks,
            walls,
            largest,
            numbers,
            repeated_rows: 0,
            row_brackets: None,
            between: Brackets { opened: 0, closed: first.brackets.closed },
        }
    }

    /// Takes lines until the grid ends.
    pub fn gather(&mut self, reader: &mut BoardReader, text: Text) -> Settled<Ending> {
        let mut at = self.end;
        while self.between.closed <= self.row_brackets.unwrap_or(1) {
            let Some((line, end)) = text.line(at) else {
                return if text.is_complete { Ok(self.ending_at_mark()) } else { Err(Wait) };
            };
            if end - self.first.start > LONGEST_RECORD || self.rows * self.width > 2 * MOST_CELLS {
                return Ok(Ending::CutOff);
            }
            let line = reader.read_line(line, Some(self.width));
            let brackets = reader.brackets();
            self.between.opened += brackets.opened;
            let ending = match line {
                Line::Empty | Line::Whole(Ok(_)) => Some(self.ending_at_mark()),
                Line::Mark => {
                    self.between.closed += brackets.closed;
                    self.end = if brackets.closed > 0 { end } else { self.end };
                    None
                }
                Line::Whole(Err(_)) => self.take(None, end, brackets, reader.syntax()),
                Line::Row(row) => {
                    self.take(Some(PlacedRow { row, start: at, end, brackets }), end, brackets, reader.syntax())
                }
            };
            if let Some(ending) = ending {
                return Ok(ending);
            }
            at = end;
        }
        Ok(Ending::Closed)
    }

    /// How the grid ends at an empty line or its like. One row in one pair of brackets shows no more than that it is a
    /// list.
    fn ending_at_mark(&self) -> Ending {
        if self.rows == 1 && self.between.closed > 0 { Ending::Closed } else { Ending::Marked }
    }

    /// Adds a row, or junk in place of one, if it belongs. Returns the ending, if the grid ends before or after it.
    fn take(&mut self, placed: Option<PlacedRow>, end: usize, brackets: Brackets, syntax: &Syntax) -> Option<Ending> {
        let opens_inner_list = self.first.brackets.opened >= 2 && self.between.opened == 1;
        let has_own_brackets = self.between.closed > 0 || opens_inner_list;
        let row_brackets = *self.row_brackets.get_or_insert(usize::from(has_own_brackets));
        let was_never_opened = self.bound == Bound::Brackets && self.first.brackets.opened <= row_brackets;
        let opens_another = matches!(self.bound, Bound::Shape(_)) && brackets.opened > brackets.closed;
        if self.between.opened > row_brackets || was_never_opened || opens_another {
            return Some(Ending::CutOff);
        }
        match placed {
            Some(PlacedRow { row, .. }) if self.is_size_line(&row) => return Some(Ending::Marked),
            Some(PlacedRow { row, .. }) if !self.takes(&row) => return Some(Ending::CutOff),
            Some(placed) => self.add(placed),
            None if matches!(self.bound, Bound::Shape(_)) => return Some(Ending::CutOff),
            None => {}
        }
        self.rows += 1;
        self.end = end;
        self.between = Brackets { opened: 0, closed: brackets.closed };
        if self.rows == self.width {
            self.square_end = Some(end);
        }
        self.is_full(syntax).then_some(Ending::Full)
    }

    /// Whether the line can only be the size of the next grid.
    fn is_size_line(&self, row: &GridRow) -> bool {
        let could_be_row = row.cells == self.width && row.is_packed == self.first.row.is_packed;
        match (row.size_line, self.bound) {
            (None, _) | (_, Bound::Brackets) => false,
            (Some(line), Bound::SizeLine(own, _)) if line == own && !(could_be_row && row.is_packed) => true,
            (Some(SizeLine::Pair(a, b)), _) => a == b && !could_be_row,
            (Some(SizeLine::Side(side)), _) => side == self.width && !could_be_row,
            (Some(SizeLine::Spelled(_)), _) => !could_be_row,
        }
    }

    fn mostly_repeats(&self, row: &GridRow) -> bool {
        let repeats = self.numbers.count() + row.numbers.count() - self.numbers.with(row.numbers).count();
        repeats >= 2 && 2 * repeats > row.cells
    }

    /// Whether a row belongs to the grid. A row with a cell too few or too many still belongs, so that one slip makes
    /// one bad record. With nothing else to go by, a row that mostly repeats those above is of another board; so is any
    /// that could be a board itself.
    fn takes(&self, row: &GridRow) -> bool {
        let first = &self.first.row;
        if row.has_name && !first.has_name {
            return false;
        }
        if !matches!(self.bound, Bound::Shape(_)) {
            return !(row.could_be_board() && self.mostly_repeats(row));
        }
        let is_about_as_wide = row.cells.min(first.cells) >= 2 && row.cells.abs_diff(first.cells) <= 1;
        let is_written_alike = (row.is_packed || !first.is_packed) && row.is_shift == first.is_shift;
        is_about_as_wide && is_written_alike && !self.mostly_repeats(row)
    }

    fn add(&mut self, placed: PlacedRow) {
        let row = placed.row;
        // The width is what two rows agree on, and until then the wider.
        match self.rows {
            _ if matches!(self.bound, Bound::SizeLine(..)) => {
                self.repeated_rows += usize::from(self.mostly_repeats(&row))
            }
            _ if row.cells == self.first.row.cells => self.width = row.cells,
            1 => self.width = self.width.max(row.cells),
            2 if row.cells == self.last_cells => self.width = row.cells,
            _ => {}
        }
        if row.size_line.is_some() && row.cells != self.width {
            self.possible_size_line.get_or_insert(placed);
        }
        self.numbers = self.numbers.with(row.numbers);
        self.last_cells = row.cells;
        self.has_blank = self.has_blank || row.has_blank;
        self.blanks += row.blanks;
        self.walls += row.walls;
        self.largest = self.largest.max(row.largest);
    }

    fn is_full(&self, syntax: &Syntax) -> bool {
        let cells = self.rows * self.width;
        match self.bound {
            Bound::Brackets => false,
            Bound::SizeLine(_, size) => self.rows >= size.height() + self.repeated_rows.min(1),
            Bound::Shape(_) if cells >= MOST_CELLS => true,
            Bound::Shape(Some(size)) if [self.first.row.cells, self.last_cells].contains(&size.width()) => {
                self.rows >= size.height()
            }
            // With no blank to miss, only 3×3 is taken to be whole. Any other goes on until a mark or a row that
            // repeats.
            Bound::Shape(_) if self.first.row.is_shift => (self.width, self.rows) == (3, 3) && self.largest <= cells,
            Bound::Shape(_) => {
                // The top of a taller grid has all its cells, but no blank or a tile too large.
                let other_cells = self.blanks.max(self.has_blank.into()) + self.walls;
                let has_every_cell = self.numbers.count() + other_cells >= cells;
                let starts_from_a = self.first.row.has_alphabet && !self.numbers.has_digits();
                let largest_tile = if starts_from_a { self.largest.saturating_sub(9) } else { self.largest };
                let most_tiles =
                    if syntax.numbers == TileNumbers::Counted { cells.saturating_sub(other_cells) } else { cells - 1 };
                let lacks_blanks = self.blanks.max(self.has_blank.into()) < syntax.most_blanks();
                let is_top_of_taller = has_every_cell && (lacks_blanks || largest_tile > most_tiles);
                self.rows == self.width && !is_top_of_taller
            }
        }
    }
}
