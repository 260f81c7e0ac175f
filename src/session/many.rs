//! The session's calls that are about many boards: samples, counts, tables and arrays.

use super::door::Session;
use crate::{
    error::{Result, bad_request},
    platform::room,
    puzzle::{board::Board, moves::Order, size::Size, symbols::Symbol},
    solver::{
        arrays::{Array, Boards},
        sample::request::Sample,
    },
};

/// The least code of a cell that is no number.
pub const FIRST_CHARACTER: u16 = Symbol::NUMBERS as u16;

/// Boards for an array.
pub struct DrawnCells {
    pub size: Size,
    /// The boards' cells, end to end. Each is a number, or [`FIRST_CHARACTER`] plus its place among `characters`.
    pub cells: Vec<u16>,
    pub characters: Vec<String>,
}

impl Session {
    fn size(&self) -> Size {
        self.solver.size_or_default(self.syntax.size)
    }

    /// Draws boards of the session's size.
    pub(crate) fn draw(&self, sample: Sample, emit: &mut dyn FnMut(&Board) -> Result<()>) -> Result<()> {
        self.solver.draw(&Sample { size: self.syntax.size, ..sample }, emit)
    }

    /// The boards as the command prints them, each with a line's end.
    pub fn draw_lines(&self, sample: Sample) -> Result<String> {
        let mut lines = String::new();
        self.draw(sample, &mut |board| {
            let line = format!("{board}\n");
            lines.try_reserve(line.len()).map_err(|error| room::no_memory("hold the boards".into(), error))?;
            lines.push_str(&line);
            Ok(())
        })?;
        Ok(lines)
    }

    /// A shift board has symbols here, never colours.
    pub fn draw_cells(&self, sample: Sample) -> Result<DrawnCells> {
        let size = self.size();
        let mut cells = Vec::new();
        let mut characters = Vec::new();
        let mut code = |symbol: Symbol| {
            if symbol.0 < Symbol::NUMBERS {
                return symbol.0 as u16;
            }
            let place = characters.iter().position(|&other| other == symbol).unwrap_or_else(|| {
                characters.push(symbol);
                characters.len() - 1
            });
            FIRST_CHARACTER + place as u16
        };
        self.draw(Sample { has_symbols: true, ..sample }, &mut |board| {
            cells.try_reserve(size.cells()).map_err(|error| room::no_memory("hold the boards".into(), error))?;
            cells.extend(board.symbols().into_iter().map(&mut code));
            Ok(())
        })?;
        Ok(DrawnCells { size, cells, characters: characters.iter().map(Symbol::to_string).collect() })
    }

    /// The number of boards of the session's size at each distance.
    pub fn stats(&self) -> Result<Vec<u64>> {
        self.solver.stats(self.size())
    }

    /// Stores the fastest tables for a size, or for `shift`.
    pub fn build(&self, name: &str, force: bool) -> Result<()> {
        self.solver.tables_named(name)?.iter().try_for_each(|table| table.build(force).map(drop))
    }

    /// The warning for an array whose blank had to be guessed. It must have a row.
    pub fn guess_in(&self, boards: Boards) -> Option<String> {
        Array { boards, goals: None, syntax: &self.syntax }.guess()?.note(&self.syntax, self.spell)
    }

    /// Writes each row's distance, or -1 if it is unsolvable. A row with no exact answer gets `missing`, or without that
    /// is an error. Any `goals` are as many as the boards.
    pub fn distances(
        &self,
        boards: Boards,
        goals: Option<Boards>,
        missing: Option<i16>,
        out: &mut [i16],
    ) -> Result<()> {
        let encode = |distance: Option<u32>| distance.map_or(-1, |moves| moves as i16);
        self.solver.distances(&Array { boards, goals, syntax: &self.syntax }, encode, missing, out)
    }

    /// As [`Session::distances`], for whether each of the four directions in `columns` leads closer.
    pub fn next_moves(
        &self,
        boards: Boards,
        goals: Option<Boards>,
        missing: Option<bool>,
        columns: &str,
        out: &mut [[bool; 4]],
    ) -> Result<()> {
        let order = columns.parse::<Order>().ok().filter(|order| !order.is_any);
        let order = order.ok_or_else(|| bad_request!("columns must have each of u, d, l and r once, as in udlr"))?;
        let directions = order.directions.map(|direction| self.style.notation.convert(direction));
        self.solver.next_flags(&Array { boards, goals, syntax: &self.syntax }, directions, missing, out)
    }
}
