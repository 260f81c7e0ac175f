//! Records of several lines that the framer's rows cannot describe: a board with one cell on each line, and a grid
//! whose blank is a `#`.

use super::text::{Settled, Text, Wait};
use crate::{
    notation::{hash_blank::is_board_with_hash, reader::token::Token},
    puzzle::size::Size,
};

/// Where the cells of a board of this size end, if each of the lines from `start` on has just one.
pub(super) fn end_of_lone_cells(text: Text, start: usize, size: Size, blank: Option<&str>) -> Settled<Option<usize>> {
    let is_cell = |line: &[u8]| {
        let word = line.trim_ascii();
        matches!(word.len(), 1..=3) && Token::from_word(word, blank).is_some()
    };
    end_of_lines(text, start, size.cells(), is_cell)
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
