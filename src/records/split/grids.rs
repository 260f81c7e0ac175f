//! Finds where each board starts and ends in plain text, where some take one line and some a grid of several.
//!
//! The next record depends only on the text from its start, never on how much of it has arrived: when the text so far
//! cannot settle it, the answer is to wait.

use memchr::memrchr;

use crate::{
    error::Result,
    notation::{
        reader::{
            line::{GridRow, Line, Numbers},
            scan::BoardReader,
            size_line::SizeLine,
        },
        syntax::{ParsedBoard, Syntax},
        words::LONGEST_RECORD,
    },
    puzzle::{
        invalid::InvalidBoard,
        size::{MOST_CELLS, Size},
    },
    records::{flaw::RecordFlaw, text::Text},
};

pub(crate) struct Framed {
    /// Where the line with the board's first cells starts.
    pub start: usize,
    pub end: usize,
    pub board: Result<ParsedBoard, InvalidBoard>,
}

pub(crate) struct Framer<'a> {
    pub reader: BoardReader<'a>,
    /// Every line is a record.
    strict: bool,
}

/// The rows met so far.
struct Grid {
    start: usize,
    end: usize,
    first: GridRow,
    last: GridRow,
    rows: usize,
    width: usize,
    size: Option<Size>,
    has_blank: bool,
    largest: usize,
    numbers: Numbers,
    depth: isize,
    /// Where it would have ended, had there been no sign that it is taller than wide.
    square_end: Option<usize>,
}

impl Grid {
    fn new(row: GridRow, start: usize, end: usize, size: Option<Size>) -> Grid {
        let GridRow { cells: width, has_blank, largest, numbers, depth, .. } = row;
        Grid {
            start,
            end,
            first: row,
            last: row,
            rows: 1,
            width,
            size,
            has_blank,
            largest,
            numbers,
            depth,
            square_end: None,
        }
    }

    /// A row with a cell too few or too many still belongs, so that one slip makes one bad record, and so does any
    /// inside an open bracket. A row that mostly repeats those above is of another board.
    fn takes(&self, row: &GridRow) -> bool {
        let first = &self.first;
        let repeats = self.numbers.count() + row.numbers.count() - self.numbers.with(row.numbers).count();
        let is_alike = row.cells.min(first.cells) >= 2
            && row.cells.abs_diff(first.cells) <= 1
            && (row.is_packed || !first.is_packed);
        row.is_shift == first.is_shift && (is_alike || self.depth > 0) && (repeats < 2 || 2 * repeats <= row.cells)
    }

    /// Says whether that ends the grid.
    fn add(&mut self, row: GridRow, end: usize) -> bool {
        // The width is what two rows agree on, and until then the wider.
        match self.rows {
            _ if row.cells == self.first.cells => self.width = row.cells,
            1 => self.width = self.width.max(row.cells),
            2 if row.cells == self.last.cells => self.width = row.cells,
            _ => {}
        }
        self.numbers = self.numbers.with(row.numbers);
        (self.rows, self.last, self.end, self.depth) = (self.rows + 1, row, end, self.depth + row.depth);
        (self.has_blank, self.largest) = (self.has_blank || row.has_blank, self.largest.max(row.largest));
        let cells = self.rows * self.width;
        if self.first.depth > 0 && self.depth <= 0 || cells >= MOST_CELLS {
            return true;
        }
        match self.size.filter(|size| [self.first.cells, row.cells].contains(&size.width())) {
            _ if row.is_shift => self.rows == 3,
            Some(size) => self.rows >= size.height(),
            None if self.rows == self.width => {
                self.square_end = Some(end);
                let could_be_top = self.numbers.count() + usize::from(self.has_blank) >= cells
                    && (!self.has_blank || self.largest >= cells);
                !could_be_top && self.depth <= 0
            }
            None => false,
        }
    }
}

impl<'a> Framer<'a> {
    pub fn new(syntax: &'a Syntax, strict: bool) -> Framer<'a> {
        Framer { reader: BoardReader::new(syntax), strict }
    }

    /// The next record at or after `at`. If there is none yet, where to look again.
    pub fn next(&mut self, text: Text, mut at: usize) -> Result<Framed, usize> {
        loop {
            let (line, end) = text.line(at).ok_or(at)?;
            if self.strict {
                return Ok(Framed { start: at, end, board: self.reader.read(line) });
            }
            match self.reader.read_line(line, self.reader.given_size().map(Size::width), false) {
                Line::Empty | Line::Mark => at = end,
                Line::Whole(board) => return Ok(Framed { start: at, end, board }),
                Line::Row(row) => return self.grid(text, Grid::new(row, at, end, self.reader.given_size())).ok_or(at),
            }
        }
    }

    fn grid(&mut self, text: Text, mut grid: Grid) -> Option<Framed> {
        let (top, mut at, mut size_line) = (grid.start, grid.end, grid.first.size_line);
        let mut is_cut_off = false;
        while at - top <= LONGEST_RECORD {
            let Some((line, end)) = text.line(at) else { if text.is_complete { break } else { return None } };
            let width = match size_line {
                Some(SizeLine::Side(width) | SizeLine::Pair(_, width)) => width,
                Some(SizeLine::Spelled(size)) => size.width(),
                None => grid.width,
            };
            match self.reader.read_line(line, Some(width), size_line.is_some() && at == grid.end) {
                Line::Mark => {}
                Line::Row(row) => match size_line.take().and_then(|line| line.above(row.cells, row.is_packed)) {
                    Some(size) => {
                        grid = Grid::new(row, at, end, Some(size));
                        if row.cells == size.cells() {
                            break;
                        }
                    }
                    None if !grid.takes(&row) => {
                        is_cut_off = true;
                        break;
                    }
                    None if grid.add(row, end) => break,
                    None => {}
                },
                Line::Whole(_)
                    if matches!(size_line, Some(SizeLine::Spelled(_)))
                        && self.reader.read(&text.bytes[top..end]).is_ok() =>
                {
                    (grid.start, grid.end) = (at, end);
                    break;
                }
                Line::Whole(board) => {
                    is_cut_off = board.is_err();
                    break;
                }
                Line::Empty => break,
            }
            at = end;
        }
        let mut framed =
            Framed { start: grid.start, end: grid.end, board: self.reader.read(&text.bytes[top..grid.end]) };
        if is_cut_off && framed.board.is_ok() && grid.rows > 1 && grid.rows < grid.width && grid.size.is_none() {
            framed.board = Err(RecordFlaw::BrokenOff { rows: grid.rows }.into());
        } else if framed.board.is_ok() {
            return Some(framed);
        }
        if grid.rows == 1 && grid.start > top && grid.size.is_some_and(|size| size.cells() != grid.width) {
            // The number above one lone line was not its size.
            let (line, end) = text.line(top)?;
            return Some(Framed { start: top, end, board: self.reader.read(line) });
        }
        if let Some(end) = grid.square_end.filter(|&end| end < grid.end) {
            (framed.end, framed.board) = (end, self.reader.read(&text.bytes[top..end]));
        } else if grid.rows == 1
            && (2..=4).contains(&grid.width)
            && self.reader.given_size().is_none()
            && !grid.first.is_shift
        {
            framed.board = Err(RecordFlaw::LoneRow { cells: grid.width }.into());
        }
        Some(framed)
    }

    /// How much of the text is whole records. It looks back for a place that is sure to be between two.
    pub fn end_of_records(&mut self, text: Text) -> usize {
        let (mut at, mut boards_below) = (text.end_of_lines(), 0);
        if self.strict || text.is_complete {
            return at;
        }
        let mut sure = 0;
        while at > 0 {
            let start = memrchr(b'\n', &text.bytes[..at - 1]).map_or(0, |end| end + 1);
            let line = self.reader.read_line(&text.bytes[start..at - 1], None, false);
            // One valid line could be the top row under a size line, but the second of two is not.
            boards_below = if matches!(line, Line::Whole(Ok(_))) { boards_below + 1 } else { 0 };
            if matches!(line, Line::Empty) || boards_below == 2 {
                sure = at;
                break;
            }
            at = start;
        }
        loop {
            match self.next(text, sure) {
                Ok(framed) => sure = framed.end,
                Err(end) => return end,
            }
        }
    }
}
