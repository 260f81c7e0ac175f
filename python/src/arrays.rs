//! NumPy arrays of any integer type and any strides, as rows of cells.

use std::ops::Range;

use numpy::{
    PyArray3, PyArrayMethods, PyReadwriteArray1, PyReadwriteArray2,
    ndarray::{ArrayView3, Axis},
};
use pyo3::{prelude::*, types::PyDict};

use crate::call::{Call, warn};
use tilebase::{
    Error,
    internal::{Boards, MOST_CELLS, Rows, Session},
};

/// Its axes are the boards, their rows and their columns.
struct ArrayRows<'a, T>(ArrayView3<'a, T>);

impl<T: Copy + Sync + TryInto<u8> + Into<i128>> Rows for ArrayRows<'_, T> {
    fn bytes(&self, rows: Range<usize>, out: &mut Vec<u8>) {
        let view = self.0.slice_axis(Axis(0), rows.into());
        let narrow = |&cell: &T| cell.try_into().unwrap_or(u8::MAX);
        match view.as_slice() {
            Some(cells) => out.extend(cells.iter().map(narrow)),
            None => view.iter().for_each(|cell| out.push(narrow(cell))),
        }
    }

    fn exact(&self, row: usize) -> Vec<i128> {
        self.0.index_axis(Axis(0), row).iter().take(MOST_CELLS + 1).map(|&cell| cell.into()).collect()
    }
}

/// `boards` is a list of texts, or an array: (n, height, width), or (n, 1, cells) if the boards show no rows.
fn with_boards(boards: &Bound<PyAny>, work: impl FnOnce(Boards) -> PyResult<()>) -> PyResult<()> {
    macro_rules! with_any_of {
        ($($integer:ty),*) => {$(
            if let Ok(boards) = boards.cast::<PyArray3<$integer>>() {
                let borrowed = boards.try_readonly()?;
                let rows = ArrayRows(borrowed.as_array());
                let (_, height, width) = borrowed.as_array().dim();
                return work(Boards::Cells(&rows, (height > 1).then_some(width)));
            }
        )*};
    }
    with_any_of!(u8, i64, i32, i16, i8, u16, u32, u64);
    work(Boards::Texts(&boards.extract::<Vec<String>>()?))
}

/// Any `goals` are as many as the boards.
fn ask(
    call: &mut Call,
    boards: &Bound<PyAny>,
    goals: Option<&Bound<PyAny>>,
    work: impl FnOnce(&Session, Boards, Option<Boards>) -> Result<(), Error> + Send,
) -> PyResult<()> {
    let py = boards.py();
    let is_empty = boards.is_empty()?;
    let run = |boards: Boards, goals: Option<Boards>| {
        if !is_empty && let Some(guess) = call.session.guess_in(boards) {
            warn(py, guess)?;
        }
        call.run(py, |session| work(session, boards, goals))
    };
    with_boards(boards, |boards| match goals {
        Some(goals) => with_boards(goals, |goals| run(boards, Some(goals))),
        None => run(boards, None),
    })
}

/// Fills `out`. NumPy allocates it, and so raises `MemoryError` where there is no room.
#[pyfunction]
pub(crate) fn distances(
    boards: &Bound<PyAny>,
    goals: Option<&Bound<PyAny>>,
    missing: Option<i16>,
    mut out: PyReadwriteArray1<i16>,
    options: &Bound<PyDict>,
) -> PyResult<()> {
    let out = out.as_slice_mut()?;
    ask(&mut Call::resumable(options)?, boards, goals, |session, boards, goals| {
        session.distances(boards, goals, missing, out)
    })
}

/// Fills `out` with four flags for each board, in the order of the letters in `columns`.
#[pyfunction]
pub(crate) fn next_moves(
    boards: &Bound<PyAny>,
    goals: Option<&Bound<PyAny>>,
    missing: Option<bool>,
    columns: &str,
    mut out: PyReadwriteArray2<bool>,
    options: &Bound<PyDict>,
) -> PyResult<()> {
    let mut call = Call::resumable(options)?;
    let out = out.as_slice_mut()?.as_chunks_mut().0;
    ask(&mut call, boards, goals, |session, boards, goals| session.next_moves(boards, goals, missing, columns, out))
}
