//! Finds where each board starts and ends in plain text, where some take one line and some a grid of several.
//!
//! The next record depends only on the text from its start, never on how much of it has arrived: when the text so far
//! cannot settle it, the answer is to wait.

use memchr::{memchr, memrchr};

use super::flaw::RecordFlaw;
use crate::{
    error::Result,
    notation::{
        reader::{
            BoardReader, SizeLine,
            classify::TextKind,
            outline::{GridRow, Line, Numbers},
        },
        syntax::ParsedBoard,
        words::LONGEST_RECORD,
    },
    puzzle::{
        invalid::InvalidBoard,
        size::{MOST_CELLS, Size},
    },
};

/// More lines than this above the first board are no title.
const LONGEST_TITLE: usize = 30;

/// Input so far, and whether that is all of it.
#[derive(Clone, Copy)]
pub(crate) struct Text<'a> {
    pub bytes: &'a [u8],
    pub is_complete: bool,
}

impl<'a> Text<'a> {
    /// The line that starts at `at`, without its end, and where the next one starts. `None` if it is not all here.
    pub fn line(self, at: usize) -> Option<(&'a [u8], usize)> {
        let rest = &self.bytes[at..];
        match memchr(b'\n', rest) {
            Some(length) => Some((&rest[..length], at + length + 1)),
            None => (self.is_complete && !rest.is_empty()).then_some((rest, self.bytes.len())),
        }
    }

    pub fn from(self, start: usize) -> Text<'a> {
        Text { bytes: &self.bytes[start..], ..self }
    }

    /// The end of the last whole line.
    pub fn end_of_lines(self) -> usize {
        if self.is_complete { self.bytes.len() } else { memrchr(b'\n', self.bytes).map_or(0, |last| last + 1) }
    }
}

pub(crate) struct Framed {
    /// Where the line with the board's first cells starts.
    pub start: usize,
    pub end: usize,
    pub board: Result<ParsedBoard, InvalidBoard>,
}

pub(crate) struct Framer<'a> {
    pub reader: BoardReader<'a>,
    /// Every line is a record.
    pub strict: bool,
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

impl Framer<'_> {
    /// The next record at or after `at`. If there is none yet, where to look again.
    pub fn next(&mut self, text: Text, mut at: usize) -> Result<Framed, usize> {
        loop {
            let (line, end) = text.line(at).ok_or(at)?;
            if self.strict {
                return Ok(Framed { start: at, end, board: self.reader.read(line) });
            }
            match self.reader.outline(line, self.reader.given_size().map(Size::width), false) {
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
            match self.reader.outline(line, Some(width), size_line.is_some() && at == grid.end) {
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
            let line = self.reader.outline(&text.bytes[start..at - 1], None, false);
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

    /// The lines above the first board that are a title, a header or a count. `None` if it is too early to say.
    pub fn titles(&mut self, text: Text) -> Option<Vec<std::ops::Range<usize>>> {
        let mut titles: Vec<std::ops::Range<usize>> = Vec::new();
        while !self.strict && titles.len() <= LONGEST_TITLE {
            match self.next(text, titles.last().map_or(0, |title| title.end)) {
                Ok(Framed { start, end, board: Err(_) }) if self.is_title(&text.bytes[start..end]) => {
                    titles.push(start..end)
                }
                Ok(_) => return Some(titles),
                Err(_) if !text.is_complete => return None,
                // With no board below them they are bad records, unless they only say that there is none.
                Err(_) if text.bytes.trim_ascii() == b"0" => return Some(titles),
                Err(_) => break,
            }
        }
        Some(Vec::new())
    }

    fn is_title(&mut self, record: &[u8]) -> bool {
        let line = record.trim_ascii();
        if line.len() > 1000 || line.iter().any(|&byte| byte.is_ascii_control() && byte != b'\t') {
            return false;
        }
        let kind = self.reader.classify(line);
        let could_be_board =
            kind == TextKind::Sizeless || self.reader.given_size().is_some_and(|size| line.len() + 1 >= size.cells());
        let is_count = line.iter().all(u8::is_ascii_digit)
            && (line.len() <= 7 && !could_be_board || line.len() <= 3 || line.ends_with(b"000"));
        is_count || kind == TextKind::None
    }
}
