//! A batch over a table in memory.

use std::sync::Arc;

use arrow_array::{Array, ArrayRef, RecordBatch, StringArray, cast::AsArray, types::Int64Type};
use arrow_schema::{DataType, SchemaRef};
use pyo3::{
    exceptions::PyValueError,
    prelude::*,
    types::{PyCapsule, PyDict, PyList},
};

use crate::{
    arrow::{ArrowTable, to_array},
    call::{Call, warn},
    capsule,
    convert::raise,
};
use tilebase::internal::{
    Field, table,
    table::{ColumnNames, NamedColumn},
};

/// The fields of each row. There is at least one batch.
#[pyclass(frozen)]
pub(crate) struct Labels(Vec<RecordBatch>);

#[pymethods]
impl Labels {
    #[pyo3(signature = (requested_schema = None))]
    fn __arrow_c_stream__<'py>(
        &self,
        py: Python<'py>,
        requested_schema: Option<Py<PyAny>>,
    ) -> PyResult<Bound<'py, PyCapsule>> {
        // The protocol lets a table keep to its own types.
        drop(requested_schema);
        capsule::export(py, self.0[0].schema(), self.0.clone())
    }

    /// For each field, its name, whether it is a number, and its values.
    fn columns<'py>(&self, py: Python<'py>) -> PyResult<Vec<(String, bool, Bound<'py, PyList>)>> {
        let column = |(number, field): (usize, &arrow_schema::FieldRef)| {
            let list = PyList::empty(py);
            self.0.iter().try_for_each(|batch| append(&list, batch.column(number)))?;
            Ok((field.name().clone(), *field.data_type() == DataType::Int64, list))
        };
        self.0[0].schema().fields().iter().enumerate().map(column).collect()
    }
}

fn append(list: &Bound<PyList>, values: &dyn Array) -> PyResult<()> {
    match values.data_type() {
        DataType::Int64 => values.as_primitive::<Int64Type>().iter().try_for_each(|number| list.append(number)),
        DataType::Utf8 => values.as_string::<i32>().iter().try_for_each(|text| list.append(text)),
        _ => values.as_list::<i32>().iter().try_for_each(|items| {
            list.append(items.as_ref().map(|items| items.as_string::<i32>().iter().collect::<Vec<_>>()))
        }),
    }
}

fn to_batch(fields: &[NamedColumn]) -> RecordBatch {
    let arrays = fields.iter().map(|field| (&field.name, to_array(field), true));
    RecordBatch::try_from_iter_with_nullable(arrays).expect("each field has every row")
}

/// `table` is Arrow's, or a list of columns that each have a name and texts.
fn read_table(table: &Bound<PyAny>) -> PyResult<(SchemaRef, Vec<RecordBatch>)> {
    if !table.is_instance_of::<PyList>() {
        return capsule::import(table);
    }
    let column =
        |(name, texts): (String, Vec<Option<String>>)| (name, Arc::new(StringArray::from(texts)) as ArrayRef, true);
    let batch = RecordBatch::try_from_iter_with_nullable(table.extract::<Vec<_>>()?.into_iter().map(column))
        .map_err(|_| PyValueError::new_err("the columns are not all of one length"))?;
    Ok((batch.schema(), vec![batch]))
}

#[pyfunction]
pub(crate) fn label(
    table: &Bound<PyAny>,
    fields: Vec<String>,
    column: Option<String>,
    answers: Option<String>,
    goal_column: Option<String>,
    options: &Bound<PyDict>,
) -> PyResult<Labels> {
    let mut call = Call::resumable(options)?;
    let (schema, batches) = read_table(table)?;
    let fields = fields.iter().map(|name| Field::read(name)).collect::<Result<_, _>>().map_err(raise)?;
    let columns = ColumnNames { board: column, answers, goal: goal_column };
    let rows = Box::new(ArrowTable { schema, batches });
    let (batches, notes) = call.run(table.py(), |session| table::label(session, rows, columns, fields, to_batch))?;
    notes.into_iter().try_for_each(|note| warn(table.py(), note))?;
    Ok(Labels(batches))
}
