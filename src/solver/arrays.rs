//! Answers a whole array of boards, on every core.

use std::{borrow::Cow, ops::Range};

use super::{
    handle::Solver,
    many::{PlanNumber, Planner},
    plan::Engine,
    query::why_unanswered,
};
use crate::{
    engine::slide::complete::bulk::Column,
    error::{Error, Result, bad_request},
    kernel::inputs::Cells,
    notation::{
        parse::read_goal,
        reader::{scan::BoardReader, token::Token},
        syntax::{Guess, ParsedBoard, Syntax},
    },
    puzzle::{board::Board, invalid::InvalidBoard, moves::Direction, size::Size},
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

/// A board, or a goal, for each row.
#[derive(Clone, Copy)]
pub(crate) enum Boards<'a> {
    /// With their width, if the array's shape shows it.
    Cells(&'a dyn Rows, Option<usize>),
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
        if values.is_empty() {
            return Ok(());
        }
        let mut planner = Planner::new(self);
        let (first, plan) = array.plan(&mut BoardReader::new(array.syntax), &mut planner, 0)?;
        let query = planner.query(plan);
        let has_table = query.look_up(|_| Ok(()))?.is_some()
            || matches!(&query.plan.engine, Engine::Relabel(plan) if plan.small_complete().is_some());
        let has_plain_cells = array.syntax.blank.as_deref().is_none_or(|blank| blank == "0");
        let is_bulk = has_table
            && query.plan.plain().is_some()
            && has_plain_cells
            && array.goals.is_none()
            && !query.is_bounded();
        let task_rows = if has_table { TASK_ROWS } else { 1 };

        self.runtime.store.cores.for_each(values.chunks_mut(task_rows).enumerate(), |(task, values)| {
            self.runtime.control.go_on()?;
            let start = task * task_rows;
            let mut unread = None;
            if let (true, Boards::Cells(rows, _)) = (is_bulk, array.boards) {
                let boards = unchecked_cells(rows, start..start + values.len(), first.size());
                unread = query.look_up(|lookup| lookup.column(column, &boards, values))?;
            }
            let mut reader = BoardReader::new(array.syntax);
            let mut planner = Planner::new(self);
            for number in unread.unwrap_or_else(|| (0..values.len()).collect()) {
                planner.start_group();
                let (board, plan) = array.plan(&mut reader, &mut planner, start + number)?;
                if board.slide().is_none() && column.wants().next {
                    return Err(bad_request!(
                        "row {} is a shift board, whose moves are not four directions; `label` takes both",
                        start + number
                    ));
                }
                let outcome = planner.query(plan).answer(&board, column.wants())?;
                let failure = why_unanswered(&outcome, &board);
                let value = column.value(outcome.solution()).filter(|_| failure.is_none());
                values[number] =
                    value.or(missing).ok_or_else(|| failure.unwrap_or(Error::Unsupported(board.size())))?;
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

    fn plan(&self, reader: &mut BoardReader, planner: &mut Planner, row: usize) -> Result<(Board, PlanNumber)> {
        let placed = |error: InvalidBoard| error.at(format!("row {row}"));
        let goal = self.goals.map(|goals| read_goal(goals.text(row).as_bytes(), reader)).transpose().map_err(placed)?;
        let board = reader.for_goal(goal.as_ref(), |reader| self.read(reader, row)).map_err(placed)?.board;
        let plan = planner.choose(&board, goal.as_ref()).map_err(placed)?;
        Ok((board, plan))
    }

    fn read(&self, reader: &mut BoardReader, row: usize) -> Result<ParsedBoard, InvalidBoard> {
        let token = |number| Token::from_number(number, self.syntax.blank.as_deref());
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
