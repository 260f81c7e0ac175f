//! Answers a whole array of sliding boards of one size, on every core.

use std::ops::Range;

use super::handle::Solver;
use crate::{
    engine::slide::complete::bulk::Column,
    error::{Error, Result},
    kernel::inputs::Cells,
    notation::{
        reader::{scan::BoardReader, token::Token},
        syntax::{Guess, ParsedBoard, Syntax},
    },
    puzzle::{invalid::InvalidBoard, moves::Direction, size::Size},
};

/// Rows in one thread's task, where each is a look-up.
const TASK_ROWS: usize = 4096;

/// An array of integers with a board in each row.
pub(crate) trait Rows: Sync {
    /// Appends these rows' cells, with 255 for any that does not fit in a byte.
    fn bytes(&self, rows: Range<usize>, out: &mut Vec<u8>);
    /// A row's cells, or enough of them to show that there are too many.
    fn exact(&self, row: usize) -> Vec<i128>;
}

pub(crate) struct Array<'a> {
    pub rows: &'a dyn Rows,
    /// The boards' width, if the array's shape shows it.
    pub width: Option<usize>,
    pub syntax: &'a Syntax,
}

impl Solver {
    /// Writes each row's distance as `encode` gives it. `None` is an unsolvable board.
    pub(crate) fn distances<T>(&self, array: &Array, encode: fn(Option<u32>) -> T, values: &mut [T]) -> Result<()>
    where
        T: Copy + Send + Sync,
    {
        self.fill_column(array, &Column::Distance(encode), values)
    }

    /// Writes for each row whether each of these directions of the blank leads closer.
    pub(crate) fn next_flags(&self, array: &Array, directions: [Direction; 4], values: &mut [[bool; 4]]) -> Result<()> {
        let by_set = std::array::from_fn(|set| directions.map(|direction| set >> direction as u8 & 1 == 1));
        self.fill_column(array, &Column::Next { by_set }, values)
    }

    fn fill_column<T: Copy + Send + Sync>(&self, array: &Array, column: &Column<T>, values: &mut [T]) -> Result<()> {
        if values.is_empty() {
            return Ok(());
        }
        let first = array.read(&mut BoardReader::new(array.syntax), 0)?.board;
        let plan = self.plan(&first).map_err(|error| error.at("row 0"))?;
        let has_table = self.query(&plan).look_up(|_| Ok(()))?.is_some();
        let has_plain_cells = array.syntax.blank.as_deref().is_none_or(|blank| blank == "0");
        let task_rows = if has_table { TASK_ROWS } else { 1 };

        self.runtime.store.cores.for_each(values.chunks_mut(task_rows).enumerate(), |(task, values)| {
            self.runtime.control.go_on()?;
            let (start, mut unread) = (task * task_rows, None);
            if has_table && has_plain_cells && !self.query(&plan).is_bounded() {
                let boards = array.unchecked_cells(start..start + values.len(), first.size());
                unread = self.query(&plan).look_up(|lookup| lookup.column(column, &boards, values))?;
            }
            let mut reader = BoardReader::new(array.syntax);
            for number in unread.unwrap_or_else(|| (0..values.len()).collect()) {
                let board = array.read(&mut reader, start + number)?.board;
                let solution = self.query(&plan).solve(&board, column.wants())?;
                values[number] = column.value(solution.as_ref()).ok_or(Error::Unsupported(board.size()))?;
            }
            Ok::<_, Error>(())
        })
    }
}

impl Array<'_> {
    /// What is assumed of the first row, which must be there.
    pub fn guess(&self) -> Option<Guess> {
        self.read(&mut BoardReader::new(self.syntax), 0).ok()?.guess
    }

    fn read(&self, reader: &mut BoardReader, row: usize) -> Result<ParsedBoard, InvalidBoard> {
        let cells =
            self.rows.exact(row).into_iter().map(|number| Token::from_number(number, self.syntax.blank.as_deref()));
        reader.read_cells(cells, self.width).map_err(|error| error.at(format!("row {row}")))
    }

    fn unchecked_cells(&self, rows: Range<usize>, size: Size) -> Vec<Cells> {
        let mut bytes = Vec::with_capacity(rows.len() * size.cells() + size_of::<Cells>());
        self.rows.bytes(rows.clone(), &mut bytes);
        // Each board takes 16 bytes, whatever comes after its own.
        bytes.extend([0; size_of::<Cells>()]);
        (0..rows.len()).map(|row| bytes[row * size.cells()..][..16].as_chunks().0[0]).collect()
    }
}
