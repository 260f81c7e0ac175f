//! The extension module behind the Python package. It converts values and errors; `python/tilebase` has the interface.

mod arrays;
mod call;

use std::ffi::OsString;

use call::{Call, describe};
use numpy::{IntoPyArray, PyArray1};
use pyo3::{exceptions::PyValueError, prelude::*, types::PyDict};

use crate::{
    error::{Error, Result},
    notation::{reader::BoardReader, syntax::ParsedBoard},
    platform::clock::fresh_seed,
    puzzle::outcome::{Distance, Outcome, Wants},
    solver::{
        query::{Cost, Query},
        sample::{draw::read_distances, request::Sample},
    },
};

pyo3::create_exception!(
    tilebase,
    InvalidBoard,
    PyValueError,
    "A board that is not a board, or does not go with the goal."
);

/// Status, distance, moves and board.
type Basics = (&'static str, Option<u32>, Option<String>, String);
/// Verdict, excess, illegal step, mistake step and remaining.
type Judgement = (&'static str, Option<u32>, Option<u32>, Option<u32>, Option<u32>);

impl Call {
    /// Reads a board and runs `work` on it: at once if that is only a look-up, which is quicker than leaving the GIL.
    fn on_board<T: Send>(
        &mut self,
        board: &Bound<PyAny>,
        work: impl FnOnce(&Call, &ParsedBoard, &Query) -> Result<T> + Send,
    ) -> PyResult<T> {
        let written = BoardReader::new(&self.syntax).read(describe(board)?.as_bytes()).map_err(crate::Error::from)?;
        let plan = self.solver.plan(&written.board).map_err(crate::Error::from)?;
        let is_quick = self.solver.query(&plan).cost(&written.board) != Cost::Search;
        self.run(board.py(), is_quick, |call| work(call, &written, &call.solver.query(&plan)))
    }

    fn basics(&self, written: &ParsedBoard, outcome: &Outcome) -> Basics {
        (
            outcome.status().name(),
            outcome.distance().map(Distance::moves),
            outcome.moves().map(|moves| self.style.path_text(written, moves)),
            written.board.to_string(),
        )
    }
}

#[pyfunction]
fn solve(board: &Bound<PyAny>, options: &Bound<PyDict>) -> PyResult<Basics> {
    Call::new(options)?
        .on_board(board, |call, written, query| Ok(call.basics(written, &query.answer(&written.board, Wants::MOVES)?)))
}

/// The fields `next` and `count`, which can cost more than the solution does.
#[pyfunction]
fn choices(board: &Bound<PyAny>, options: &Bound<PyDict>) -> PyResult<(String, u64)> {
    Call::new(options)?.on_board(board, |call, written, query| {
        let answer = query.solve(&written.board, Wants { count: true, ..Wants::NEXT })?.ok_or(Error::Timeout)?;
        let mut next = Vec::new();
        call.style.write_choices(&mut next, written, &answer.next.unwrap_or_default());
        Ok((String::from_utf8_lossy(&next).into(), answer.count.unwrap_or(0)))
    })
}

#[pyfunction]
fn check(board: &Bound<PyAny>, moves: &Bound<PyAny>, options: &Bound<PyDict>) -> PyResult<(Basics, Judgement)> {
    let moves = describe(moves)?;
    Call::new(options)?.on_board(board, |call, written, query| {
        let (answer, review) = query.check(written, moves.as_bytes(), call.style.notation, Wants::MOVES)?;
        Ok((
            call.basics(written, &answer),
            (review.verdict.name(), review.excess, review.illegal_step, review.mistake_step, review.remaining),
        ))
    })
}

/// The boards' cells end to end, their height and their width.
#[pyfunction]
fn sample<'py>(
    count: Option<u64>,
    distance: Option<&str>,
    unsolvable: bool,
    seed: Option<u64>,
    options: &Bound<'py, PyDict>,
) -> PyResult<(Bound<'py, PyArray1<u8>>, usize, usize)> {
    let mut call = Call::for_slides(options)?;
    let (size, distance) = (call.solver.size_or_default(call.syntax.size), distance.map(read_distances).transpose()?);
    let sample =
        Sample { size: Some(size), shift: false, distance, unsolvable, count, seed: seed.unwrap_or_else(fresh_seed) };
    let mut cells = Vec::new();
    call.run(options.py(), false, |call| {
        call.solver.draw(&sample, &mut |board| {
            cells.extend_from_slice(board.cells().unwrap_or_default());
            Ok(())
        })
    })?;
    Ok((cells.into_pyarray(options.py()), size.height(), size.width()))
}

#[pyfunction]
fn stats(options: &Bound<PyDict>) -> PyResult<Vec<u64>> {
    Call::for_slides(options)?
        .run(options.py(), false, |call| call.solver.stats(call.solver.size_or_default(call.syntax.size)))
}

#[pyfunction]
fn build(name: &str, force: bool, options: &Bound<PyDict>) -> PyResult<()> {
    Call::new(options)?.run(options.py(), false, |Call { solver, .. }| solver.table_named(name)?.build(force))?;
    call::close_tables();
    Ok(())
}

#[pyfunction]
fn run_command(py: Python, arguments: Vec<OsString>) -> u8 {
    py.detach(|| crate::cli::run(arguments))
}

#[pymodule(gil_used = true)]
mod _tilebase {
    #[pymodule_export]
    use super::{
        InvalidBoard,
        arrays::{distances, next_moves},
        build, check, choices, run_command, sample, solve, stats,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
