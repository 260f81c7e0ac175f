//! NumPy arrays of any integer type and any strides, as rows of cells.

use std::ops::Range;

use numpy::{
    IntoPyArray, PyArray1, PyArray3, PyArrayMethods,
    ndarray::{ArrayView3, Axis},
};
use pyo3::{exceptions::PyTypeError, prelude::*, types::PyDict};

use super::call::Call;
use crate::{
    error::Result,
    puzzle::moves::Direction,
    solver::{
        Solver,
        arrays::{Array, Rows},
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
        self.index_axis(Axis(0), row).iter().map(|&cell| cell.into()).collect()
    }
}

/// `boards` is (n, height, width), or (n, 1, cells) if the boards show no rows.
fn ask<T: Send>(
    call: &mut Call,
    boards: &Bound<PyAny>,
    work: fn(&Solver, &Array) -> Result<Vec<T>>,
) -> PyResult<Vec<T>> {
    macro_rules! with_any_of {
        ($($integer:ty),*) => {$(
            if let Ok(boards) = boards.cast::<PyArray3<$integer>>() {
                let borrowed = boards.try_readonly()?;
                let (rows, (count, height, width)) = (borrowed.as_array(), borrowed.as_array().dim());
                let width = (height > 1).then_some(width);
                return call.run(boards.py(), false, |Call { solver, syntax, .. }| {
                    work(solver, &Array { rows: &rows, count, width, syntax })
                });
            }
        )*};
    }
    with_any_of!(u8, i64, i32, i16, i8, u16, u32, u64);
    Err(PyTypeError::new_err("expected an array of integers"))
}

#[pyfunction]
pub(super) fn distances<'py>(
    boards: &Bound<'py, PyAny>,
    options: &Bound<PyDict>,
) -> PyResult<Bound<'py, PyArray1<i16>>> {
    Ok(ask(&mut Call::for_slides(options)?, boards, Solver::distances)?.into_pyarray(boards.py()))
}

/// Four flags for each board, end to end.
#[pyfunction]
pub(super) fn next_moves<'py>(
    boards: &Bound<'py, PyAny>,
    options: &Bound<PyDict>,
) -> PyResult<Bound<'py, PyArray1<bool>>> {
    let mut call = Call::for_slides(options)?;
    let sets = ask(&mut call, boards, Solver::next_move_sets)?;
    let columns = Direction::ALL.map(|direction| call.style.notation.convert(direction) as u8);
    let flags: Vec<_> = boards.py().detach(|| sets.iter().map(|set| columns.map(|bit| set >> bit & 1 == 1)).collect());
    Ok(flags.into_flattened().into_pyarray(boards.py()))
}
