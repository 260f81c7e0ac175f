//! Records of several lines that the framer's rows cannot describe: a board with one cell on each line, and a grid
//! whose blank is a `#`.

use super::text::{Settled, Text, Wait};
use crate::{
    notation::{hash_blank::is_board_with_hash, reader::token::Token, syntax::Syntax},
    puzzle::size::Size,
};

/// The most bytes in a cell that is alone on its line, as in `blank` or `100.0`.
pub(super) const LONGEST_LONE_CELL: usize = 5;

/// Whether the line is just one cell of a board of this size. A number that is too large, or starts with 0 and
/// is as long as a row, is a packed row.
pub(super) fn is_lone_cell(line: &[u8], size: Size, syntax: &Syntax) -> bool {
    let word = line.trim_ascii();
    match Token::from_word(word, syntax.blank.as_deref()) {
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
