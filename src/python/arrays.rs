//! NumPy arrays of any integer type and any strides, as rows of cells.

use std::ops::Range;

use numpy::{
    PyArray3, PyArrayMethods, PyReadwriteArray1, PyReadwriteArray2,
    ndarray::{ArrayView3, Axis},
};
use pyo3::{exceptions::PyTypeError, prelude::*, types::PyDict};

use super::call::Call;
use crate::{
    error::Result,
    puzzle::{moves::Direction, size::MOST_CELLS},
    solver::{
        arrays::{Array, Rows},
        handle::Solver,
    },
};

impl<T: Copy + Sync + TryInto<u8> + Into<i128>> Rows for ArrayView3<'_, T> {
    fn bytes(&self, rows: Range<usize>, out: &mut Vec<u8>) {
        let (view, narrow) = (self.slice_axis(Axis(0), rows.into()), |&cell: &T| cell.try_into().unwrap_or(u8::MAX));
        match view.as_slice() {
            Some(cells) => out.extend(cells.iter().map(narrow)),
            None => view.iter().for_each(|cell| out.push(narrow(cell))),
        }
    }

    fn exact(&self, row: usize) -> Vec<i128> {
        self.index_axis(Axis(0), row).iter().take(MOST_CELLS + 1).map(|&cell| cell.into()).collect()
    }
}

/// `boards` is (n, height, width), or (n, 1, cells) if the boards show no rows.
fn ask(
    call: &mut Call,
    boards: &Bound<PyAny>,
    work: impl FnOnce(&Solver, &Array) -> Result<()> + Send,
) -> PyResult<()> {
    macro_rules! with_any_of {
        ($($integer:ty),*) => {$(
            if let Ok(boards) = boards.cast::<PyArray3<$integer>>() {
                let borrowed = boards.try_readonly()?;
                let (rows, (count, height, width)) = (borrowed.as_array(), borrowed.as_array().dim());
                let width = (height > 1).then_some(width);
                if count > 0 {
                    call.warn_of(boards.py(), Array { rows: &rows, width, syntax: &call.syntax }.guess())?;
                }
                return call.run(boards.py(), false, |Call { solver, syntax, .. }| {
                    work(solver, &Array { rows: &rows, width, syntax })
                });
            }
        )*};
    }
    with_any_of!(u8, i64, i32, i16, i8, u16, u32, u64);
    Err(PyTypeError::new_err("expected an array of integers"))
}

/// Fills `out`. NumPy allocates it, and so raises `MemoryError` where there is no room.
#[pyfunction]
pub(super) fn distances(
    boards: &Bound<PyAny>,
    mut out: PyReadwriteArray1<i16>,
    options: &Bound<PyDict>,
) -> PyResult<()> {
    let (out, encode) = (out.as_slice_mut()?, |distance: Option<u32>| distance.map_or(-1, |moves| moves as i16));
    ask(&mut Call::for_slides(options)?, boards, |solver, array| solver.distances(array, encode, out))
}

/// Fills `out` with four flags for each board.
#[pyfunction]
pub(super) fn next_moves(
    boards: &Bound<PyAny>,
    mut out: PyReadwriteArray2<bool>,
    options: &Bound<PyDict>,
) -> PyResult<()> {
    let (mut call, out) = (Call::for_slides(options)?, out.as_slice_mut()?.as_chunks_mut().0);
    let columns = Direction::ALL.map(|direction| call.style.notation.convert(direction));
    ask(&mut call, boards, |solver, array| solver.next_flags(array, columns, out))
}
