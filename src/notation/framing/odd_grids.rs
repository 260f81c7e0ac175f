//! Records of several lines that the framer's rows cannot describe: a board with one cell on each line, a board under
//! its count of tiles, and a grid whose blank is a `#`.

use super::{
    framer::{Framed, Framer},
    text::{Settled, Text, Wait},
};
use crate::{
    notation::{
        hash_blank::is_board_with_hash,
        reader::{size_line::size_of_count, token::Token},
        syntax::Syntax,
    },
    puzzle::size::Size,
};

/// The most bytes in a cell that is alone on its line, as in `blank` or `100.0`.
pub(super) const LONGEST_LONE_CELL: usize = 5;

/// Whether the line is just one cell of a board of this size. A number that is too large, or starts with 0 and
/// is as long as a row, is a packed row.
fn is_lone_cell(line: &[u8], size: Size, syntax: &Syntax) -> bool {
    let word = line.trim_ascii();
    match syntax.token(word) {
        _ if !matches!(word.len(), 1..=LONGEST_LONE_CELL) => false,
        _ if matches!(word, [b'0', b'0'..=b'9', ..]) && size.width() == word.len() => false,
        Some(Token::Number(number)) => syntax.has_names || number as usize <= size.cells(),
        Some(_) => true,
        None => matches!(word, [letter] if letter.is_ascii_alphabetic()),
    }
}

/// Where the cells of a board of this size end, if each of the lines from `start` on has just one.
pub(super) fn end_of_lone_cells(text: Text, start: usize, size: Size, syntax: &Syntax) -> Settled<Option<usize>> {
    end_of_lines(text, start, size.cells(), |line| is_lone_cell(line, size, syntax))
}

/// Where the square grid that starts here ends, if it is a board whose blank is `#`.
pub(super) fn end_of_grid_with_hash(text: Text, start: usize) -> Settled<Option<usize>> {
    let width_of = |line: &[u8]| {
        let words = line.split(|&byte| !byte.is_ascii_digit() && byte != b'#').filter(|word| !word.is_empty());
        match words.collect::<Vec<_>>()[..] {
            _ if line.iter().any(u8::is_ascii_alphabetic) => 0,
            [packed] => packed.len(),
            ref words => words.len(),
        }
    };
    let width = width_of(text.line(start).ok_or(Wait)?.0);
    if !(3..=16).contains(&width) {
        return Ok(None);
    }
    let end = end_of_lines(text, start, width, |line| width_of(line) == width)?;
    Ok(end.filter(|&end| is_board_with_hash(&text.bytes[start..end])))
}

/// Where the next `count` lines end, if all are `wanted`.
fn end_of_lines(text: Text, start: usize, count: usize, wanted: impl Fn(&[u8]) -> bool) -> Settled<Option<usize>> {
    let mut end = start;
    for _ in 0..count {
        match text.line(end) {
            Some((line, next)) if wanted(line) => end = next,
            None if !text.is_complete => return Err(Wait),
            _ => return Ok(None),
        }
    }
    Ok(Some(end))
}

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
