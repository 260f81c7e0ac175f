//! Finds a grid of letters that has no goal. Line by line, its rows cannot be told from titles or junk, so it is sought
//! only where a record is bad, and taken only if it has most of the letters from A on.

use super::{
    framer::{Framed, Framer},
    text::{Settled, Text, Wait, count_lines},
};
use crate::{
    notation::{reader::line::Line, syntax::Syntax},
    puzzle::slide::{TileKind, first_repeat},
};

impl Framer<'_> {
    /// The grid of letters to take in place of the `bad` record, which was read from `top`.
    #[cold]
    pub(super) fn letter_grid(&mut self, text: Text, top: usize, bad: &Framed) -> Settled<Option<Framed>> {
        let (first_line, second_start) = text.line(bad.start).ok_or(Wait)?;
        let may_be_letters = self.reader.may_have_alphabet() && self.reader.syntax().scramble.is_none();
        if !may_be_letters || is_plainly_something_else(&text.bytes[bad.start..bad.end]) {
            return Ok(None);
        }
        let syntax = Syntax { tiles: TileKind::Lettered, has_alphabet: true, ..self.reader.syntax().clone() };
        let mut of_letters = Framer::new(&syntax, false);
        let starts_grid = match of_letters.reader.read_line(first_line, None) {
            Line::Row(row) => row.strays == 0,
            _ => false,
        };
        if !starts_grid {
            return Ok(None);
        }
        let Some(grid) = of_letters.record_at(text, top)?.filter(|grid| grid.end >= bad.end) else { return Ok(None) };
        let board = self.reader.read(&text.bytes[top..grid.end]);
        // A title may be as wide as the rows below it.
        let is_grid = self.reader.resembles_alphabet() && (board.is_ok() || !self.is_sound_at(text, second_start)?);
        Ok(is_grid.then(|| Framed::new(grid.start, grid.end, board)))
    }
}

/// Whether a bad record is junk such as `oops`, or meant as a board of numbers. It is answered with no wait for the
/// lines below it.
fn is_plainly_something_else(record: &[u8]) -> bool {
    let record = record.trim_ascii();
    let is_word = record.iter().all(u8::is_ascii_lowercase) && first_repeat(record).is_some();
    // Six digits may also be the top row of 6×6, unless they are those of a board.
    let largest_digit = if record.len() == 6 { b'5' } else { b'9' };
    let is_packed_board = record.len() >= 6 && record.iter().all(|byte| (b'0'..=largest_digit).contains(byte));
    let is_grid_of_numbers = count_lines(record) >= 2 && !record.iter().any(u8::is_ascii_alphabetic);
    is_word || is_packed_board || is_grid_of_numbers
}
