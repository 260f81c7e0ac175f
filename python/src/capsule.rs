//! Arrow's C stream interface, in the capsules that Python's tables pass round.
#![allow(unsafe_code)]

use std::ffi::CStr;

use arrow_array::{
    RecordBatch, RecordBatchIterator, RecordBatchReader,
    ffi_stream::{FFI_ArrowArrayStream, RecordBatchStreamReader},
};
use arrow_schema::{ArrowError, SchemaRef};
use pyo3::{exceptions::PyTypeError, prelude::*, types::PyCapsule};

const NAME: &CStr = c"arrow_array_stream";

/// Shares the table's memory.
pub(crate) fn import(table: &Bound<PyAny>) -> PyResult<(SchemaRef, Vec<RecordBatch>)> {
    let capsule = table.call_method0("__arrow_c_stream__")?;
    let stream = capsule.cast::<PyCapsule>()?.pointer_checked(Some(NAME))?;
    let refused = |error: ArrowError| PyTypeError::new_err(format!("the table cannot be read as Arrow: {error}"));
    // SAFETY: by Arrow's protocol a capsule of this name holds a stream, which its receiver may move out.
    let reader = unsafe { RecordBatchStreamReader::from_raw(stream.as_ptr().cast()) }.map_err(refused)?;
    Ok((reader.schema(), reader.collect::<Result<_, _>>().map_err(refused)?))
}

pub(crate) fn export(py: Python, schema: SchemaRef, batches: Vec<RecordBatch>) -> PyResult<Bound<PyCapsule>> {
    let reader = RecordBatchIterator::new(batches.into_iter().map(Ok), schema);
    PyCapsule::new_with_value(py, FFI_ArrowArrayStream::new(Box::new(reader)), NAME)
}
