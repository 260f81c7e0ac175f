//! Frames the records whose lines `odd_grids` tells apart: one with a cell on each line, and one under its count of tiles.

use super::{
    framer::{Framed, Framer},
    odd_grids::{end_of_lone_cells, is_lone_cell},
    text::{Settled, Text, Wait},
};
use crate::{notation::reader::size_line::size_of_count, puzzle::size::Size};

impl Framer<'_> {
    /// The board of the size that the user gave, if it starts here and has one cell on each line.
    pub(super) fn lone_cells(&mut self, text: Text, start: usize, size: Size) -> Settled<Option<Framed>> {
        let syntax = self.reader.syntax();
        let Some(end) = end_of_lone_cells(text, start, size, syntax)? else { return Ok(None) };
        let board = self.reader.read_rows(&text.bytes[start..end], Some(size));
        let (first, second) = text.line(start).ok_or(Wait)?;
        let first = first.trim_ascii();
        let could_be_side = size.width() == size.height() && first == size.width().to_string().as_bytes();
        let could_be_count = board.is_err() && first.iter().all(u8::is_ascii_digit);
        if (could_be_side || could_be_count)
            && let Some(later_end) = end_of_lone_cells(text, second, size, syntax)?
            && self.reader.read_rows(&text.bytes[second..later_end], Some(size)).is_ok()
        {
            // Either the first line is a size or a count, or the last is the first cell of the next board. Then the
            // line after it is another cell, and no size.
            let next = text.line_or_end(later_end)?;
            let goes_on = is_lone_cell(next, size, syntax) && next.trim_ascii() != first;
            if board.is_err() || !goes_on {
                return Ok(None);
            }
        }
        Ok(Some(Framed::new(start, end, board)))
    }

    /// The record below this line and a `-1`, if the line is its number of tiles.
    #[cold]
    pub(super) fn under_count(&mut self, text: Text, count: &[u8], below: usize) -> Settled<Option<Framed>> {
        let Some(size) = size_of_count(count, text.line_or_end(below)?) else { return Ok(None) };
        if std::mem::replace(&mut self.is_under_count, true) {
            return Ok(None);
        }
        let framed = self.record_of_size(text, text.line(below).ok_or(Wait)?.1, size);
        self.is_under_count = false;
        Ok(framed?.filter(|framed| framed.board.as_ref().map_or(true, |parsed| parsed.board.size() == size)))
    }
}
