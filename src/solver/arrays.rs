//! Answers a whole array of sliding boards of one size, on every core.

use std::ops::Range;

use super::Solver;
use crate::{
    engine::slide::complete::lookup::Lookup,
    error::{Error, Result},
    kernel::inputs::Cells,
    notation::{
        reader::{BoardReader, cells::Token},
        syntax::Syntax,
    },
    puzzle::outcome::{Answer, Wants},
    table::fault::Damage,
};

/// Rows in one thread's task, where each is a look-up.
const TASK_ROWS: usize = 4096;

/// An array of integers with a board in each row.
pub(crate) trait Rows: Sync {
    /// Appends these rows' cells, with 255 for any that does not fit in a byte.
    fn bytes(&self, rows: Range<usize>, out: &mut Vec<u8>);
    fn exact(&self, row: usize) -> Vec<i128>;
}

pub(crate) struct Array<'a> {
    pub rows: &'a dyn Rows,
    pub count: usize,
    /// The boards' width, if the array's shape shows it.
    pub width: Option<usize>,
    pub syntax: &'a Syntax,
}

type LookUp<T> = fn(&Lookup, &[Cells], &mut [T]) -> Result<(), Damage>;

/// One of the things that can be asked of every row.
struct Question<T> {
    look_up: LookUp<T>,
    /// What `look_up` gives a row that is not the plain tiles and a 0. The general reader takes those.
    unread: T,
    wants: Wants,
    /// Is given `None` for an unsolvable board.
    from_answer: fn(Option<Answer>) -> T,
}

impl Solver {
    /// -1 for an unsolvable board.
    pub(crate) fn distances(&self, array: &Array) -> Result<Vec<i16>> {
        let from_answer =
            |answer: Option<Answer>| answer.and_then(|answer| answer.status.distance()).map_or(-1, i16::from);
        let look_up = |lookup: &Lookup, boards: &[Cells], out: &mut [i16]| lookup.distances(boards, out);
        self.ask_rows(array, &Question { look_up, unread: Lookup::NO_DISTANCE, wants: Wants::DISTANCE, from_answer })
    }

    /// A bit for each of the blank's directions that leads closer.
    pub(crate) fn next_move_sets(&self, array: &Array) -> Result<Vec<u8>> {
        let from_answer = |answer: Option<Answer>| {
            answer.iter().flat_map(|answer| &answer.next).map(|step| 1 << step.direction() as u8).sum()
        };
        let look_up = |lookup: &Lookup, boards: &[Cells], out: &mut [u8]| lookup.next_moves(boards, out);
        self.ask_rows(array, &Question { look_up, unread: Lookup::NO_MOVES, wants: Wants::NEXT, from_answer })
    }

    fn ask_rows<T: Copy + Default + PartialEq + Send + Sync>(
        &self,
        array: &Array,
        question: &Question<T>,
    ) -> Result<Vec<T>> {
        let read = |reader: &mut BoardReader, row: usize| {
            let cells = array
                .rows
                .exact(row)
                .into_iter()
                .map(|number| Token::from_number(number, array.syntax.blank.as_deref()));
            reader
                .read_cells(cells, array.width)
                .map(|written| written.board)
                .map_err(|error| error.at(format!("row {row}")))
        };
        let mut results = vec![T::default(); array.count];
        if array.count == 0 {
            return Ok(results);
        }
        let first = read(&mut BoardReader::new(array.syntax), 0)?;
        let (target, cells) = (self.goal.target(&first).map_err(|error| error.at("row 0"))?, first.size().cells());
        let has_table = self.look_up(&target, |_| Ok(()))?.is_some();
        let is_plain = has_table && array.syntax.blank.as_deref().is_none_or(|blank| blank == "0");
        let task_rows = if has_table { TASK_ROWS } else { 1 };

        self.store.cores.for_each(results.chunks_mut(task_rows).enumerate(), |(task, results)| {
            let (rows, mut reader) =
                (task * task_rows..task * task_rows + results.len(), BoardReader::new(array.syntax));
            self.control.go_on()?;
            if is_plain {
                let mut bytes = Vec::with_capacity(rows.len() * cells + size_of::<Cells>());
                array.rows.bytes(rows.clone(), &mut bytes);
                // Each board takes 16 bytes, whatever comes after its own.
                bytes.extend([0; size_of::<Cells>()]);
                let boards: Vec<Cells> =
                    (0..rows.len()).map(|row| bytes[row * cells..][..16].as_chunks().0[0]).collect();
                self.look_up(&target, |lookup| Ok((question.look_up)(lookup, &boards, results)?))?;
            }
            for (row, result) in rows.zip(results).filter(|(_, result)| !is_plain || **result == question.unread) {
                let answer = self.query(&target).solve(&read(&mut reader, row)?, question.wants);
                *result = (question.from_answer)(answer?);
            }
            Ok::<_, Error>(())
        })?;
        Ok(results)
    }
}
