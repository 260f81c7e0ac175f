//! Answers a whole array of boards, on every core.

use std::{borrow::Cow, ops::Range};

use super::{
    handle::Solver,
    list::{Case, Cases},
    query::why_lacking,
};
use crate::{
    engine::slide::complete::bulk::Column,
    error::{Error, Result, bad_request},
    kernel::inputs::Cells,
    notation::{
        parse::read_goal,
        reader::scan::BoardReader,
        syntax::{Guess, ParsedBoard, Syntax},
    },
    puzzle::{board::Board, invalid::InvalidBoard, moves::Direction, outcome::Outcome, size::Size},
};

/// Rows in one thread's task, where each is a look-up.
const TASK_ROWS: usize = 4096;

/// An array of integers with a board in each row.
pub trait Rows: Sync {
    /// Appends these rows' cells, with 255 for any that does not fit in a byte.
    fn bytes(&self, rows: Range<usize>, out: &mut Vec<u8>);
    /// A row's cells, or enough of them to show that there are too many.
    fn exact(&self, row: usize) -> Vec<i128>;
}

/// A board, or a goal, for each row.
#[derive(Clone, Copy)]
pub enum Boards<'a> {
    /// With their width, if the array's shape shows it.
    Cells(&'a dyn Rows, Option<usize>),
    /// In any form that is read.
    Texts(&'a [String]),
}

pub(crate) struct Array<'a> {
    pub boards: Boards<'a>,
    /// `None` if the goal is the solver's.
    pub goals: Option<Boards<'a>>,
    pub syntax: &'a Syntax,
}

impl Solver {
    /// Writes each row's distance as `encode` gives it, where `None` is an unsolvable board. A row with no exact answer
    /// gets `missing`, or without that is an error.
    pub(crate) fn distances<T>(
        &self,
        array: &Array,
        encode: fn(Option<u32>) -> T,
        missing: Option<T>,
        values: &mut [T],
    ) -> Result<()>
    where
        T: Copy + Send + Sync,
    {
        self.fill_column(array, &Column::Distance(encode), missing, values)
    }

    /// Writes for each row whether each of these directions of the blank leads closer.
    pub(crate) fn next_flags(
        &self,
        array: &Array,
        directions: [Direction; 4],
        missing: Option<bool>,
        values: &mut [[bool; 4]],
    ) -> Result<()> {
        let by_set = std::array::from_fn(|set| directions.map(|direction| set >> direction as u8 & 1 == 1));
        self.fill_column(array, &Column::Next { by_set }, missing.map(|flag| [flag; 4]), values)
    }

    fn fill_column<T: Copy + Send + Sync>(
        &self,
        array: &Array,
        column: &Column<T>,
        missing: Option<T>,
        values: &mut [T],
    ) -> Result<()> {
        let rows = match self.look_up_in_bulk(array, column, values)? {
            Some(left) => left,
            None => (0..values.len()).collect(),
        };
        let collect = |found: &mut Vec<T>, number: usize, board: &Board, outcome: &Outcome| {
            if board.outline().blanks != 1 && column.wants().next {
                let row = rows[number];
                let kind = if board.slide().is_some() { "a board with several blanks" } else { "a shift board" };
                return Err(bad_request!(
                    "row {row} is {kind}, whose moves are not four directions; `label` takes both"
                ));
            }
            let failure = why_lacking(outcome, board, column.wants());
            let value = column.value(outcome.solution()).filter(|_| failure.is_none());
            found.push(value.or(missing).ok_or_else(|| failure.unwrap_or(Error::Unsupported(board.size())))?);
            Ok(())
        };
        let (found, outcome) = self.answer_cases(&SomeRows { array, rows: &rows }, column.wants(), collect);
        rows.iter().zip(found.into_iter().flatten()).for_each(|(&row, value)| values[row] = value);
        outcome
    }

    /// Gives plain cells straight to a complete table, and returns the rows that are not plain. `None` if the array or
    /// its first board does not allow that.
    fn look_up_in_bulk<T: Copy + Send + Sync>(
        &self,
        array: &Array,
        column: &Column<T>,
        values: &mut [T],
    ) -> Result<Option<Vec<usize>>> {
        let has_plain_blank =
            array.syntax.blank.as_deref().is_none_or(|blank| blank == "0") && array.syntax.wall.is_none();
        let Boards::Cells(rows, _) = array.boards else { return Ok(None) };
        if values.is_empty() || array.goals.is_some() || !has_plain_blank {
            return Ok(None);
        }
        let Ok(ParsedBoard { board: first, .. }) = array.read(&mut BoardReader::new(array.syntax), 0) else {
            return Ok(None);
        };
        let Ok(plan) = self.plan(&first) else { return Ok(None) };
        let query = self.query(&plan);
        if query.look_up(|_| Ok(()))?.is_none() {
            return Ok(None);
        }
        let mut left = vec![Vec::new(); values.len().div_ceil(TASK_ROWS)];
        let tasks = values.chunks_mut(TASK_ROWS).zip(&mut left).enumerate();
        self.runtime.store.cores.for_each(tasks, |(task, (values, left))| {
            self.runtime.control.go_on()?;
            let start = task * TASK_ROWS;
            let boards = unchecked_cells(rows, start..start + values.len(), first.size());
            let unread = query.look_up(|lookup| lookup.column(column, &boards, values))?;
            left.extend(unread.expect("the table is complete").into_iter().map(|number| start + number));
            Ok::<_, Error>(())
        })?;
        Ok(Some(left.concat()))
    }
}

struct SomeRows<'a> {
    array: &'a Array<'a>,
    rows: &'a [usize],
}

impl Cases for SomeRows<'_> {
    fn count(&self) -> usize {
        self.rows.len()
    }

    fn read(&self, numbers: Range<usize>) -> impl Iterator<Item = Result<Case<'_>, InvalidBoard>> {
        let array = self.array;
        let mut reader = BoardReader::new(array.syntax);
        self.rows[numbers].iter().map(move |&row| {
            let goal = array.goals.map(|goals| read_goal(goals.text(row).as_bytes(), &mut reader)).transpose()?;
            let board = reader.for_goal(goal.as_ref(), |reader| array.read(reader, row))?.board;
            Ok(Case { board: Cow::Owned(board), goal: goal.map(Cow::Owned) })
        })
    }

    fn name(&self, number: usize) -> String {
        format!("row {}", self.rows[number])
    }
}

impl Array<'_> {
    /// What is assumed of the first row, which must be there.
    pub fn guess(&self) -> Option<Guess> {
        self.read(&mut BoardReader::new(self.syntax), 0).ok()?.guess
    }

    fn read(&self, reader: &mut BoardReader, row: usize) -> Result<ParsedBoard, InvalidBoard> {
        let token = |number| self.syntax.token_of_number(number);
        match self.boards {
            Boards::Cells(rows, width) => reader.read_cells(rows.exact(row).into_iter().map(token), width),
            Boards::Texts(texts) => reader.read(texts[row].as_bytes()),
        }
    }
}

impl<'a> Boards<'a> {
    fn text(self, row: usize) -> Cow<'a, str> {
        match self {
            Boards::Cells(rows, Some(width)) => {
                format!("{:?}", rows.exact(row).chunks(width.max(1)).collect::<Vec<_>>()).into()
            }
            Boards::Cells(rows, None) => format!("{:?}", rows.exact(row)).into(),
            Boards::Texts(texts) => (&texts[row]).into(),
        }
    }
}

fn unchecked_cells(array: &dyn Rows, rows: Range<usize>, size: Size) -> Vec<Cells> {
    let mut bytes = Vec::with_capacity(rows.len() * size.cells() + size_of::<Cells>());
    array.bytes(rows.clone(), &mut bytes);
    // Each board takes 16 bytes, whatever comes after its own.
    bytes.extend([0; size_of::<Cells>()]);
    (0..rows.len()).map(|row| bytes[row * size.cells()..][..16].as_chunks().0[0]).collect()
}
