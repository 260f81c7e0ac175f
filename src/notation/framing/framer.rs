//! Finds where each board starts and ends in plain text, where some take one line and some a grid of several.
//!
//! A grid ends where its size line says, else at its closing bracket, else by its shape. The next record depends only
//! on the text from its start, never on how much of it has arrived: when the text so far cannot settle it, the answer
//! is to [`Wait`].

use super::{
    flaw::FramingFlaw,
    grid::{Bound, Ending, Grid, PlacedRow},
    odd_grids::{LONGEST_LONE_CELL, end_of_grid_with_hash, end_of_lone_cells},
    precedent::Precedent,
    text::{Settled, Text, Wait},
};
use crate::{
    notation::{
        reader::{
            line::{GridRow, Line},
            scan::BoardReader,
            size_line::{SizeLine, square_with_tiles},
        },
        syntax::{ParsedBoard, Syntax},
        words::{Brackets, LONGEST_RECORD},
    },
    puzzle::{invalid::InvalidBoard, size::Size},
};

pub(crate) struct Framed {
    /// Where the line with the board's first cells starts.
    pub start: usize,
    pub end: usize,
    pub board: Result<ParsedBoard, InvalidBoard>,
    /// Whether only the board's own rows say how large it is, and it may have had more.
    could_be_cut: bool,
}

impl Framed {
    /// A record that cannot have been cut short.
    pub(super) fn new(start: usize, end: usize, board: Result<ParsedBoard, InvalidBoard>) -> Framed {
        Framed { start, end, board, could_be_cut: false }
    }
}

pub(crate) struct Framer<'a> {
    pub reader: BoardReader<'a>,
    pub precedent: Precedent,
    /// Every line is a record.
    pub strict: bool,
    /// Whether this is a trial, on behalf of a damaged grid, of what comes after it. A trial makes none of its own.
    is_trying: bool,
    /// Whether this is the record below a number of tiles, which has no second such number.
    pub(super) is_under_count: bool,
}

impl<'a> Framer<'a> {
    pub fn new(syntax: &'a Syntax, strict: bool) -> Framer<'a> {
        Framer {
            reader: BoardReader::new(syntax),
            precedent: Precedent::default(),
            strict,
            is_trying: false,
            is_under_count: false,
        }
    }

    /// The next record at or after `at`. If there is none yet, where to look again.
    #[inline]
    pub fn next(&mut self, text: Text, at: usize) -> Result<Framed, usize> {
        if self.strict {
            let (line, end) = text.line(at).ok_or(at)?;
            return Ok(Framed::new(at, end, self.reader.read(line)));
        }
        let mut framed = self.frame(text, at)?;
        self.precedent.follow(&mut framed.board, framed.could_be_cut);
        Ok(framed)
    }

    pub fn given_width(&self) -> Option<usize> {
        self.reader.given_size().map(Size::width)
    }

    #[inline]
    pub fn frame(&mut self, text: Text, at: usize) -> Result<Framed, usize> {
        let framed = self.frame_by_rows(text, at)?;
        if framed.board.is_ok() {
            return Ok(framed);
        }
        Ok(self.letter_grid(text, at, &framed).map_err(|Wait| at)?.unwrap_or(framed))
    }

    #[inline]
    fn frame_by_rows(&mut self, text: Text, mut at: usize) -> Result<Framed, usize> {
        // Lone opening brackets belong to a grid below them. `top` is where the first of them is.
        let mut top = at;
        let mut opened = 0;
        loop {
            let (line, end) = text.line(at).ok_or(top)?;
            if line.trim_ascii().len() <= LONGEST_LONE_CELL
                && let Some(framed) = self.below_lone_word(text, at).map_err(|Wait| top)?
            {
                return Ok(framed);
            }
            let has_hash = line.contains(&b'#');
            let line = self.reader.read_line(line, self.given_width());
            let brackets = self.reader.brackets();
            if has_hash
                && !matches!(line, Line::Whole(Ok(_)))
                && let Some(framed) = self.grid_with_hash(text, at).map_err(|Wait| top)?
            {
                return Ok(framed);
            }
            let placed = |row| PlacedRow {
                row,
                start: at,
                end,
                brackets: Brackets { opened: opened + brackets.opened, ..brackets },
            };
            match line {
                Line::Whole(Err(error)) if opened + brackets.opened > brackets.closed.min(1) => {
                    let grid = self.under_junk(text, top, placed(self.reader.row())).map_err(|Wait| top)?;
                    return Ok(grid.unwrap_or(Framed::new(at, end, Err(error))));
                }
                Line::Whole(board) => {
                    let is_oblong =
                        board.as_ref().is_ok_and(|parsed| parsed.board.size().width() != parsed.board.size().height());
                    return Ok(Framed {
                        start: at,
                        end,
                        board,
                        could_be_cut: is_oblong && self.reader.has_size_from_rows(),
                    });
                }
                Line::Row(row) => {
                    let grid = self.grid(text, top, placed(row)).map_err(|Wait| top)?;
                    // A row that starts with the blank was passed over as a comment, so the grid may have run on.
                    let is_suspect = !matches!(grid.board, Ok(ParsedBoard { guess: None, .. }));
                    return Ok(if is_suspect {
                        self.grid_with_hash(text, at).map_err(|Wait| top)?.unwrap_or(grid)
                    } else {
                        grid
                    });
                }
                Line::Mark if brackets.closed == 0 && end - top < LONGEST_RECORD => opened += brackets.opened,
                Line::Mark => {
                    top = at;
                    opened = brackets.opened;
                }
                Line::Empty => opened = 0,
            }
            at = end;
            top = if opened == 0 { at } else { top };
        }
    }

    /// The record that starts with this short line, if that is its first cell or its number of tiles.
    fn below_lone_word(&mut self, text: Text, start: usize) -> Settled<Option<Framed>> {
        let (line, end) = text.line(start).ok_or(Wait)?;
        if let Some(size) = self.reader.given_size()
            && let Some(framed) = self.lone_cells(text, start, size)?
        {
            return Ok(Some(framed));
        }
        if square_with_tiles(line).is_some() { self.under_count(text, line, end) } else { Ok(None) }
    }

    /// The record that starts with this row.
    fn grid(&mut self, text: Text, top: usize, first: PlacedRow) -> Settled<Framed> {
        if first.brackets.opened > first.brackets.closed.min(1)
            && let Some(framed) = self.in_brackets(text, top, first)?
        {
            return Ok(framed);
        }
        let Some(sized) = self.under_size_line(text, first)? else { return self.by_shape(text, first) };
        if sized.board.is_ok() || first.row.cells != 2 {
            return Ok(sized);
        }
        // Two numbers may be a row of three with a gap.
        let unsized_grid = self.by_shape(text, first)?;
        Ok(if unsized_grid.board.is_ok() { unsized_grid } else { sized })
    }

    /// The grid that starts here, if its blank is `#`.
    #[cold]
    fn grid_with_hash(&mut self, text: Text, start: usize) -> Settled<Option<Framed>> {
        let end = end_of_grid_with_hash(text, start)?;
        Ok(end.map(|end| Framed::new(start, end, self.reader.read(&text.bytes[start..end]))))
    }

    fn read(&mut self, text: Text, top: usize, grid: &Grid, stated: Option<Size>) -> Framed {
        let board = self.reader.read_rows(&text.bytes[top..grid.end], stated);
        Framed { start: grid.first.start, end: grid.end, board, could_be_cut: self.reader.has_size_from_rows() }
    }

    /// Runs `work` as a trial. Inside another trial it finds nothing.
    fn trial<T>(&mut self, work: impl FnOnce(&mut Self) -> Settled<Option<T>>) -> Settled<Option<T>> {
        if self.is_trying {
            return Ok(None);
        }
        self.is_trying = true;
        let found = work(self);
        self.is_trying = false;
        found
    }

    /// The record at `at`, whatever came before it. `None` if there are no more.
    pub(super) fn record_at(&mut self, text: Text, at: usize) -> Settled<Option<Framed>> {
        match self.frame(text, at) {
            Ok(framed) => Ok(Some(framed)),
            Err(_) if text.is_complete => Ok(None),
            Err(_) => Err(Wait),
        }
    }

    pub(super) fn is_sound_at(&mut self, text: Text, at: usize) -> Settled<bool> {
        let framed = self.trial(|framer| framer.record_at(text, at))?;
        Ok(framed.is_some_and(|framed| framed.board.is_ok()))
    }

    /// All that one bracket holds, unless it is never closed or holds a stack of grids.
    fn in_brackets(&mut self, text: Text, top: usize, first: PlacedRow) -> Settled<Option<Framed>> {
        let mut grid = Grid::new(first, Bound::Brackets);
        if grid.gather(&mut self.reader, text)? != Ending::Closed {
            return Ok(None);
        }
        let framed = self.read(text, top, &grid, None);
        if framed.board.is_err() && grid.rows >= 4 {
            let upper = self.by_shape(text, first)?;
            let inside = Text { bytes: &text.bytes[..grid.end], is_complete: true };
            if upper.board.is_ok() && upper.end < grid.end && self.is_sound_at(inside, upper.end)? {
                return Ok(None);
            }
        }
        Ok(Some(framed))
    }

    /// All that a bracket holds, where junk stands in place of the first row of a grid.
    fn under_junk(&mut self, text: Text, top: usize, junk: PlacedRow) -> Settled<Option<Framed>> {
        if junk.row.cells == 0 || junk.row.could_be_board() {
            return Ok(None);
        }
        let mut grid = Grid::new(junk, Bound::Brackets);
        let is_grid = grid.gather(&mut self.reader, text)? == Ending::Closed && grid.rows > 1 && grid.largest > 0;
        Ok(is_grid.then(|| self.read(text, top, &grid, None)))
    }

    /// The record at `at`, read if possible as a square grid of this size.
    pub(super) fn record_of_size(&mut self, text: Text, at: usize, size: Size) -> Settled<Option<Framed>> {
        // What follows an empty line must read the same whatever is above it.
        if !text.line_or_end(at)?.trim_ascii().is_empty() {
            let row = GridRow { size_line: Some(SizeLine::Side(size.width())), ..GridRow::default() };
            let size_line = PlacedRow { row, start: at, end: at, brackets: Brackets::default() };
            if let Some(framed) = self.under_size_line(text, size_line)? {
                return Ok(Some(framed));
            }
        }
        self.record_at(text, at)
    }

    /// The grid below this line, if the line is its size.
    fn under_size_line(&mut self, text: Text, above: PlacedRow) -> Settled<Option<Framed>> {
        let Some(size_line) = above.row.size_line else { return Ok(None) };
        if let SizeLine::Side(side) = size_line
            && let Some(size) = Size::new(side, side)
            && let Some(end) = end_of_lone_cells(text, above.end, size, self.reader.syntax())?
            && let board @ Ok(_) = self.reader.read_rows(&text.bytes[above.end..end], Some(size))
        {
            return Ok(Some(Framed::new(above.end, end, board)));
        }
        let width = size_line.widths().into_iter().find(|&width| Size::square(width).is_some());
        let mut below = self.line_below(text, above.end, width)?;
        let is_apart = matches!(below.line, Line::Empty);
        if is_apart {
            below = self.line_below(text, below.end, width)?;
        }
        let first = match below {
            Below { line: Line::Row(row), start, end, brackets } => PlacedRow { row, start, end, brackets },
            Below { line: Line::Whole(_), start, end, .. } if matches!(size_line, SizeLine::Spelled(_)) => {
                let board = self.reader.read(&text.bytes[above.start..end]);
                return Ok(board.is_ok().then_some(Framed::new(start, end, board)));
            }
            _ => return Ok(None),
        };
        let mut size = size_line.above(first.row.cells, first.row.is_packed);
        // A slip in the first row must not cost the grid its size line, so the second row may confirm it.
        let could_be_rows =
            above.row.cells == 2 && first.row.cells == 2 && size_line.widths()[0] != size_line.widths()[1];
        let may_have_slip = size.is_none() && !could_be_rows && !is_apart;
        if may_have_slip
            && let Below { line: Line::Row(second), .. } = self.line_below(text, first.end, width)?
            && !self.is_sound_at(text, first.start)?
        {
            size = size_line.above(second.cells, second.is_packed).filter(|size| size.width() == second.cells);
        }
        let Some(size) = size else { return Ok(None) };
        let mut grid = Grid::new(first, Bound::SizeLine(size_line, size));
        if first.row.cells != size.cells() {
            grid.gather(&mut self.reader, text)?;
        }
        let mut framed = self.read(text, first.start, &grid, Some(size));
        if framed.board.is_ok() {
            return Ok(Some(framed));
        }
        // A number above boards that each take a line is their count.
        let is_above_one_line = grid.rows == 1 && first.row.cells != size.cells();
        let is_above_small_boards = first.row.could_be_board() && grid.largest <= size.width();
        let is_count = is_above_one_line || is_above_small_boards;
        if is_apart || is_count {
            return Ok(None);
        }
        framed.end = self.next_size_line(text, &grid)?.unwrap_or(framed.end);
        Ok(Some(framed))
    }

    /// The next line that is not a mark. The end of the input is an empty line.
    fn line_below(&mut self, text: Text, from: usize, width: Option<usize>) -> Settled<Below> {
        let mut start = from;
        while start - from < LONGEST_RECORD && (start < text.bytes.len() || !text.is_complete) {
            let (line, end) = text.line(start).ok_or(Wait)?;
            match self.reader.read_line(line, width) {
                Line::Mark => start = end,
                line => return Ok(Below { line, start, end, brackets: self.reader.brackets() }),
            }
        }
        Ok(Below { line: Line::Empty, start, end: start, brackets: Brackets::default() })
    }

    /// Where a damaged grid has run into the size line of a sound one.
    fn next_size_line(&mut self, text: Text, grid: &Grid) -> Settled<Option<usize>> {
        let Some(line) = grid.possible_size_line else { return Ok(None) };
        if !line.row.size_line.is_some_and(|size| size.widths().contains(&grid.width)) {
            return Ok(None);
        }
        let next = self.trial(|framer| framer.under_size_line(text, line))?;
        Ok(next.is_some_and(|next| next.board.is_ok()).then_some(line.start))
    }

    /// The grid that starts with this row, where only its rows can show where it ends.
    fn by_shape(&mut self, text: Text, first: PlacedRow) -> Settled<Framed> {
        let given = self.reader.given_size();
        let mut grid = Grid::new(first, Bound::Shape(given));
        let ending = grid.gather(&mut self.reader, text)?;
        let mut framed = self.read(text, first.start, &grid, None);
        let is_broken_off = matches!(ending, Ending::CutOff | Ending::Closed) && grid.rows < grid.width;
        if framed.board.is_ok() {
            let may_lack_rows = is_broken_off && grid.rows > 1 && given.is_none();
            if !may_lack_rows {
                return Ok(framed);
            }
            framed.board = Err(FramingFlaw::BrokenOff { rows: grid.rows }.into());
        }

        let is_short_lone_row = grid.rows == 1 && (2..=4).contains(&grid.width);
        let should_be_square = given.is_none() && !first.row.is_shift;
        if first.row.has_name && grid.rows > 1 && self.is_sound_at(text, first.end)? {
            grid.end = first.end;
        } else if let Some(start) = self.next_size_line(text, &grid)? {
            grid.end = start;
        } else if let Some(end) = grid.square_end.filter(|&end| end < grid.end) {
            grid.end = end;
        } else if is_broken_off && let Some(end) = self.trial(|framer| framer.rest_of_paragraph(text, &grid))? {
            grid.end = end;
        } else if is_short_lone_row && should_be_square {
            framed.board = Err(FramingFlaw::LoneRow { cells: grid.width }.into());
        }
        Ok(if grid.end == framed.end { framed } else { self.read(text, first.start, &grid, None) })
    }

    /// Where a grid that broke off really ends, if just enough bad lines to finish it come next, and then an empty
    /// line.
    fn rest_of_paragraph(&mut self, text: Text, grid: &Grid) -> Settled<Option<usize>> {
        let mut end = grid.end;
        let mut lines = grid.rows;
        let mut junk = 0;
        loop {
            let below = self.line_below(text, end, Some(grid.width))?;
            match below.line {
                Line::Empty => break,
                Line::Row(row) if row.cells.abs_diff(grid.width) <= 1 && row.cells > 1 => {}
                Line::Whole(Ok(_)) => return Ok(None),
                _ => junk += 1,
            }
            end = below.end;
            lines += 1;
            if junk > 1 || lines > grid.width + 1 || grid.first.row.could_be_board() {
                return Ok(None);
            }
        }
        let mut at = grid.end;
        while at < end
            && let Some(next) = self.record_at(text, at)?
        {
            if next
                .board
                .is_ok_and(|parsed| parsed.board.size().height() >= grid.width.min(parsed.board.size().width()))
            {
                return Ok(None);
            }
            at = next.end;
        }
        Ok((lines >= grid.width && lines - junk >= 2).then_some(end))
    }
}

/// A line further down.
struct Below {
    line: Line,
    start: usize,
    end: usize,
    brackets: Brackets,
}
